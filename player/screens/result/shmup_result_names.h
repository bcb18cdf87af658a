// The names that a skin may use on a shmup run's result.
#pragma once

#include "screens/shmup/run_names.h"

enum { SHMUP_RESULT_HITS = 16 };

// clang-format off
#define SHMUP_RESULT_NAMES(NAME, ARRAY) \
    NAME(SHMUP_RESULT_REVEAL, SKIN_NUMBER, "reveal", "Rises from 0 to 1 as the screen opens, for counting up.") \
    NAME(SHMUP_RESULT_NEW_BEST, SKIN_FLAG, "new_best", "The score is the stage's new best.") \
    NAME(SHMUP_RESULT_FIRST_CLEAR, SKIN_FLAG, "first_clear", "The run is the stage's first clear.") \
    NAME(SHMUP_RESULT_HAS_FEWEST_HITS, SKIN_FLAG, "has_fewest_hits", "An earlier run reached the end.") \
    NAME(SHMUP_RESULT_FEWEST_HITS, SKIN_NUMBER, "fewest_hits", "The fewest hits of an earlier run that reached the end.") \
    NAME(SHMUP_RESULT_RUNS, SKIN_NUMBER, "runs", "Stored runs of the stage, with this one.") \
    NAME(SHMUP_RESULT_SAVE_PROBLEM, SKIN_TEXT, "save_problem", "Why the run could not be stored, if so.") \
    ARRAY(SHMUP_RESULT_HIT_AT, SHMUP_RESULT_HITS, SKIN_NUMBER, "hit_at", "Where in the stage one of the first hits came, 0 to 1.") \
    NAME(SHMUP_RESULT_HAS_TROUBLE, SKIN_FLAG, "has_trouble", "The ship was hit, and one key practises the worst stretch.") \
    NAME(SHMUP_RESULT_TROUBLE_FROM, SKIN_NUMBER, "trouble_from", "Where in the stage that stretch begins, 0 to 1.") \
    NAME(SHMUP_RESULT_TROUBLE_TO, SKIN_NUMBER, "trouble_to", "Where it ends.") \
    NAME(SHMUP_RESULT_PRACTISE, SKIN_BUTTON, "practise", "Practises that stretch.") \
    NAME(SHMUP_RESULT_PRACTISE_KEY, SKIN_TEXT, "practise_key", "The control that does so.") \
    NAME(SHMUP_RESULT_RETRY_KEY, SKIN_TEXT, "retry_key", "The control that retries.") \
    NAME(SHMUP_RESULT_LEAVE_KEY, SKIN_TEXT, "leave_key", "The control that leaves.")
// clang-format on

SKIN_ENUM(SHMUP_RESULT_NAMES, RUN_NAMES_END, SHMUP_RESULT_NAME_COUNT);

extern const SkinScene shmup_result_names;
