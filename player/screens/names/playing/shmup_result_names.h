// The names that a skin may use on a shmup run's result. The table says what each means.
#pragma once

#include "screens/names/playing/run_names.h"

enum {
    SHMUP_RESULT_REVEAL = RUN_NAMES_END,
    SHMUP_RESULT_NEW_BEST,
    SHMUP_RESULT_FIRST_CLEAR,
    SHMUP_RESULT_HAS_FEWEST_HITS,
    SHMUP_RESULT_FEWEST_HITS,
    SHMUP_RESULT_RUNS,
    SHMUP_RESULT_SAVE_PROBLEM,
    SHMUP_RESULT_RETRY_KEY,
    SHMUP_RESULT_LEAVE_KEY,
    SHMUP_RESULT_NAME_COUNT,
};

extern const SkinScene shmup_result_names;
