// A session's passes as a list for a skin, which the practice screen and the study overlay share.
#pragma once

#include "screens/song/song_screen.h"

// clang-format off
#define PASS_FIELDS(NAME, ARRAY) \
    NAME(PASS_FROM, SKIN_NUMBER, "from", "The pass's first measure.") \
    NAME(PASS_TO, SKIN_NUMBER, "to", "The pass's last measure.") \
    NAME(PASS_SPEED, SKIN_NUMBER, "speed", "The pass's speed, in percent.") \
    NAME(PASS_SCORE, SKIN_NUMBER, "score", "The pass's EX score, or its score on a stage.") \
    NAME(PASS_RATE, SKIN_NUMBER, "rate", "The pass's score rate in percent; -1 on a stage.") \
    NAME(PASS_MISSES, SKIN_NUMBER, "misses", "The pass's BP, or the hits that the ship took.") \
    NAME(PASS_HAS_ERROR, SKIN_FLAG, "has_error", "Some note was hit in the pass.") \
    NAME(PASS_MEAN_ERROR, SKIN_NUMBER, "mean_error", "The pass's mean error in milliseconds; late is positive.") \
    NAME(PASS_IS_NEW, SKIN_FLAG, "new", "The pass was made since the song was opened.") \
    NAME(PASS_IS_ALIKE, SKIN_FLAG, "alike", "The pass was of the measures that are chosen now.") \
    NAME(PASS_IS_BEST, SKIN_FLAG, "best", "The pass beat every earlier one of its measures and speed.")
// clang-format on

SKIN_ENUM(PASS_FIELDS, 0, PASS_FIELD_COUNT);
extern const SkinName PASS_NAME_TABLE[PASS_FIELD_COUNT];

typedef struct {
    const PassLog *log; // may be NULL
    PracticeRange range;
} PassList;

// Borrows `passes`.
SkinList pass_list_show(PassList *passes);
