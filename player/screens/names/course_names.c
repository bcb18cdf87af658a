#include "screens/names/course_names.h"

// clang-format off
const SkinName COURSE_CHART_FIELDS[COURSE_CHART_FIELD_COUNT] = {
    [COURSE_CHART_TITLE] = {SKIN_TEXT, "title", .doc = "The chart's title, or words that say that it is not known."},
    [COURSE_CHART_SUBTITLE] = {SKIN_TEXT, "subtitle", .doc = "Its subtitle."},
    [COURSE_CHART_LEVEL] = {SKIN_NUMBER, "level", .doc = "Its level."},
    [COURSE_CHART_DIFFICULTY] = {SKIN_NUMBER, "difficulty", .doc = "0 not known, 1 beginner to 5 insane."},
    [COURSE_CHART_IS_MISSING] = {SKIN_FLAG, "missing", .doc = "It is not in the library."},
    [COURSE_CHART_IS_PLAYED] = {SKIN_FLAG, "played", .doc = "It has been played in this attempt."},
    [COURSE_CHART_IS_CLEARED] = {SKIN_FLAG, "cleared", .doc = "The gauge lasted through it."},
    [COURSE_CHART_EX_SCORE] = {SKIN_NUMBER, "ex_score", .doc = "Its EX score."},
    [COURSE_CHART_MISS_COUNT] = {SKIN_NUMBER, "miss_count", .doc = "Its BP."},
    [COURSE_CHART_GAUGE] = {SKIN_NUMBER, "gauge", .doc = "The gauge at its end, in percent."},
};

const SkinName TROPHY_FIELDS[TROPHY_FIELD_COUNT] = {
    [TROPHY_NAME] = {SKIN_TEXT, "name", .doc = "The trophy's name."},
    [TROPHY_MISS_RATE] = {SKIN_NUMBER, "miss_rate", .doc = "The most BP that it allows, in percent of the notes."},
    [TROPHY_SCORE_RATE] = {SKIN_NUMBER, "score_rate", .doc = "The least EX score that it needs, in percent."},
    [TROPHY_IS_EARNED] = {SKIN_FLAG, "earned", .doc = "It has been earned."},
};

static const SkinName NAMES[COURSE_NAME_COUNT] = {
    SKIN_COMMON_NAMES,
    [COURSE_TITLE] = {SKIN_TEXT, "title", .doc = "The course's name."},
    [COURSE_TABLE] = {SKIN_TEXT, "table", .doc = "The difficulty table that it is from."},
    [COURSE_CONSTRAINTS] = {SKIN_TEXT, "constraints", .doc = "Its constraints, in words."},
    [COURSE_CHARTS] = {SKIN_LIST, "course_charts", .doc = "Its charts. The next to be played is selected.",
                       .fields = COURSE_CHART_FIELDS, .field_count = COURSE_CHART_FIELD_COUNT},
    [COURSE_TROPHIES] = {SKIN_LIST, "trophies", .doc = "Its trophies, as this attempt has earned them.",
                         .fields = TROPHY_FIELDS, .field_count = TROPHY_FIELD_COUNT},
    [COURSE_IS_OVER] = {SKIN_FLAG, "over", .doc = "It has been cleared or failed."},
    [COURSE_IS_AUTO] = {SKIN_FLAG, "auto", .doc = "It is an autoplay."},
    [COURSE_STARTS_IN] = {SKIN_NUMBER, "starts_in", .doc = "Seconds until the next chart."},
    [COURSE_LAMP] = {SKIN_NUMBER, "lamp", .doc = "0 until it is over, then 1 failed to 9 max."},
    [COURSE_TROPHY] = {SKIN_TEXT, "trophy", .doc = "The hardest trophy earned, or nothing."},
    [COURSE_EX_SCORE] = {SKIN_NUMBER, "ex_score", .doc = "The EX score so far."},
    [COURSE_MAX_EX_SCORE] = {SKIN_NUMBER, "max_ex_score", .doc = "The most that the whole course gives."},
    [COURSE_MISS_COUNT] = {SKIN_NUMBER, "miss_count", .doc = "BP so far; at the end, the notes not reached too."},
    [COURSE_MAX_COMBO] = {SKIN_NUMBER, "max_combo", .doc = "The longest combo, across charts."},
    [COURSE_GAUGE] = {SKIN_NUMBER, "gauge", .doc = "The gauge, in percent."},
    [COURSE_HAS_BEST] = {SKIN_FLAG, "has_best", .doc = "It has been tried before."},
    [COURSE_BEST_LAMP] = {SKIN_NUMBER, "best_lamp", .doc = "The best earlier attempt's lamp."},
    [COURSE_BEST_EX_SCORE] = {SKIN_NUMBER, "best_ex_score", .doc = "That attempt's EX score."},
    [COURSE_SAVE_PROBLEM] = {SKIN_TEXT, "save_problem", .doc = "Why the result is not in the database, or nothing."},
    [COURSE_CONTINUE] = {SKIN_BUTTON, "continue", .doc = "Starts the next chart, or leaves at the end."},
    [COURSE_LEAVE] = {SKIN_BUTTON, "leave", .doc = "Gives the course up."},
};
// clang-format on

const SkinScene course_names = {
    .name = "course",
    .doc = "A course, before each of its charts and at its end.",
    .names = NAMES,
    .name_count = COURSE_NAME_COUNT,
};
