#include "screens/names/playing/shmup_result_names.h"

static const SkinName NAMES[SHMUP_RESULT_NAME_COUNT] = {
    SKIN_COMMON_NAMES,
    SONG_NAMES,
    RUN_NAMES,
    [SHMUP_RESULT_REVEAL] = {SKIN_NUMBER, "reveal", .doc = "0 to 1, for numbers that count up."},
    [SHMUP_RESULT_NEW_BEST] = {SKIN_FLAG, "new_best", .doc = "The score is the stage's new best."},
    [SHMUP_RESULT_FIRST_CLEAR] = {SKIN_FLAG, "first_clear",
                                  .doc = "It is the stage's first clear."},
    [SHMUP_RESULT_HAS_FEWEST_HITS] = {SKIN_FLAG, "has_fewest_hits",
                                      .doc = "An earlier run reached the end."},
    [SHMUP_RESULT_FEWEST_HITS] = {SKIN_NUMBER, "fewest_hits",
                                  .doc = "The fewest hits of such a run."},
    [SHMUP_RESULT_RUNS] = {SKIN_NUMBER, "runs", .doc = "Stored runs of the stage, with this one."},
    [SHMUP_RESULT_SAVE_PROBLEM] = {SKIN_TEXT, "save_problem",
                                   .doc = "Why the run could not be stored, if so."},
    [SHMUP_RESULT_RETRY_KEY] = {SKIN_TEXT, "retry_key", .doc = "The control that retries."},
    [SHMUP_RESULT_LEAVE_KEY] = {SKIN_TEXT, "leave_key", .doc = "The one that leaves."},
};

const SkinScene shmup_result_names = {
    .name = "shmup_result",
    .doc = "The result of a shmup run.",
    .names = NAMES,
    .name_count = SHMUP_RESULT_NAME_COUNT,
};
