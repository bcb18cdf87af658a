#include "screens/names/levels_names.h"

// clang-format off
#define OR_BETTER(first, lamp, name)                                                               \
    [(first) + LEVELS_ROW_OR_BETTER + (lamp)] = {SKIN_NUMBER, name "_or_better",                   \
        .doc = "Its charts whose best lamp is at least `" name "`."}

#define ROW_NAMES(first)                                                                           \
    [(first) + LEVELS_ROW_TABLE] = {SKIN_TEXT, "table",                                            \
        .doc = "The level's difficulty table, or for a `#PLAYLEVEL` its key mode."},               \
    [(first) + LEVELS_ROW_NAME] = {SKIN_TEXT, "level", .doc = "Its name, such as sl3."},           \
    [(first) + LEVELS_ROW_DATE] = {SKIN_TEXT, "date", .doc = "The UTC day of these figures."},     \
    [(first) + LEVELS_ROW_CHARTS] = {SKIN_NUMBER, "charts",                                        \
        .doc = "Its charts: all that a table lists, or those with a score."},                      \
    [(first) + LEVELS_ROW_RATE] = {SKIN_NUMBER, "rate",                                            \
        .doc = "The mean of their best score rates, in percent; -1 if there is none."},            \
    [(first) + LEVELS_ROW_MISS_COUNT] = {SKIN_NUMBER, "miss_count",                                \
        .doc = "The mean of their lowest BP; -1 if there is none."},                               \
    OR_BETTER(first, LAMP_FAILED, "failed"), OR_BETTER(first, LAMP_ASSIST, "assist"),              \
    OR_BETTER(first, LAMP_EASY, "easy"), OR_BETTER(first, LAMP_NORMAL, "normal"),                  \
    OR_BETTER(first, LAMP_HARD, "hard"), OR_BETTER(first, LAMP_EXHARD, "exhard"),                  \
    OR_BETTER(first, LAMP_FULL_COMBO, "full_combo"), OR_BETTER(first, LAMP_PERFECT, "perfect"),    \
    OR_BETTER(first, LAMP_MAX, "max")
// clang-format on

static const SkinName ROW_FIELDS[LEVELS_ROW_FIELD_COUNT] = {ROW_NAMES(0)};

static const SkinName NAMES[LEVELS_NAME_COUNT] = {
    SKIN_COMMON_NAMES,
    ROW_NAMES(LEVELS_CHOSEN),
    [LEVELS_LEVELS] = {SKIN_LIST, "levels", .doc = "The levels that have a lamp, as they stand.",
                       .fields = ROW_FIELDS, .field_count = LEVELS_ROW_FIELD_COUNT},
    [LEVELS_LOADING] = {SKIN_FLAG, "loading", .doc = "The scores are being read."},
    [LEVELS_PROBLEM] = {SKIN_TEXT, "problem", .doc = "Why they could not be read."},
    [LEVELS_DAYS] = {SKIN_LIST, "days",
                     .doc = "The chosen level on up to 12 days evenly apart, oldest first.",
                     .fields = ROW_FIELDS, .field_count = LEVELS_ROW_FIELD_COUNT},
    [LEVELS_FIRST_DATE] = {SKIN_TEXT, "first_date", .doc = "The first of those days."},
    [LEVELS_RATE_HISTORY] = {SKIN_SERIES, "rate_history", .doc = "Its `rate` on them."},
    [LEVELS_RATE_LOW] = {SKIN_NUMBER, "rate_low", .doc = "The bottom of that graph."},
    [LEVELS_RATE_HIGH] = {SKIN_NUMBER, "rate_high", .doc = "Its top."},
    [LEVELS_MISS_HISTORY] = {SKIN_SERIES, "miss_history", .doc = "Its `miss_count` on them."},
    [LEVELS_MISS_LOW] = {SKIN_NUMBER, "miss_low", .doc = "The bottom of that graph."},
    [LEVELS_MISS_HIGH] = {SKIN_NUMBER, "miss_high", .doc = "Its top."},
    [LEVELS_LEAVE] = {SKIN_BUTTON, "leave", .doc = "Leaves the screen."},
};

const SkinScene levels_names = {
    .name = "levels",
    .doc = "Lamps, BP and score rate by level over time. The names of a row also describe the "
           "chosen one.",
    .names = NAMES,
    .name_count = LEVELS_NAME_COUNT,
};
