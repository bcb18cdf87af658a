#include "screens/names/history_names.h"

// clang-format off
#define ROW_NAMES(first)                                                                           \
    [(first) + HISTORY_ROW_TITLE] = {SKIN_TEXT, "title", .doc = "The title of the play's chart."}, \
    [(first) + HISTORY_ROW_DATE] = {SKIN_TEXT, "date", .doc = "When it was played, in local time."}, \
    [(first) + HISTORY_ROW_OPTIONS] = {SKIN_TEXT, "options",                                       \
        .doc = "Its rules, gauge and lanes, or a run's stage and difficulty."},                    \
    [(first) + HISTORY_ROW_REMARK] = {SKIN_TEXT, "remark",                                         \
        .doc = "Whether it was imported, given up, untouched, assisted or scripted."},         \
    [(first) + HISTORY_ROW_IS_RUN] = {SKIN_FLAG, "run", .doc = "It is a shmup run."},              \
    [(first) + HISTORY_ROW_HAS_REPLAY] = {SKIN_FLAG, "has_replay", .doc = "It can be watched."},   \
    [(first) + HISTORY_ROW_LAMP] = {SKIN_NUMBER, "lamp",                                           \
        .doc = "0 none, then 1 failed to 9 max as on the result screen. A cleared run is 4."},     \
    [(first) + HISTORY_ROW_SCORE] = {SKIN_NUMBER, "score",                                         \
        .doc = "Its EX score, or a run's score; -1 if unknown."},                                  \
    [(first) + HISTORY_ROW_RATE] = {SKIN_NUMBER, "rate",                                           \
        .doc = "The EX score in percent of the maximum; -1 if there is none."},                    \
    [(first) + HISTORY_ROW_DJ_LEVEL] = {SKIN_NUMBER, "dj_level", .doc = "0 F to 7 AAA."},          \
    [(first) + HISTORY_ROW_MISS_COUNT] = {SKIN_NUMBER, "miss_count",                               \
        .doc = "Its BP, or a run's hits; -1 if unknown."},                                         \
    [(first) + HISTORY_ROW_MAX_COMBO] = {SKIN_NUMBER, "max_combo",                                 \
        .doc = "Its longest combo; -1 if unknown."},                                               \
    [(first) + HISTORY_ROW_GRAZES] = {SKIN_NUMBER, "grazes", .doc = "A run's grazes."},            \
    [(first) + HISTORY_ROW_NEW_LAMP] = {SKIN_FLAG, "new_lamp",                                     \
        .doc = "It raised the chart's best lamp."},                                                \
    [(first) + HISTORY_ROW_GAIN] = {SKIN_NUMBER, "gain",                                           \
        .doc = "By how much it beat the best EX score before it, or 0."}
// clang-format on

static const SkinName ROW_FIELDS[HISTORY_ROW_FIELD_COUNT] = {ROW_NAMES(0)};

static const SkinName DOT_FIELDS[HISTORY_DOT_FIELD_COUNT] = {
    [HISTORY_DOT_X] = {SKIN_NUMBER, "across", .doc = "Its place in `progress`, 0 to 1."},
    [HISTORY_DOT_Y] = {SKIN_NUMBER, "height", .doc = "Its height there, 0 to 1."},
    [HISTORY_DOT_LAMP] = {SKIN_NUMBER, "lamp", .doc = "Its lamp."},
    [HISTORY_DOT_IMPORTED] = {SKIN_FLAG, "imported", .doc = "It is another program's best."},
};

static const SkinName FINDING_FIELDS[HISTORY_FINDING_FIELD_COUNT] = {
    [HISTORY_FINDING_HEADLINE] = {SKIN_TEXT, "headline", .doc = "The habit, in a few words."},
    [HISTORY_FINDING_DETAIL] = {SKIN_TEXT, "detail", .doc = "The evidence for it."},
    [HISTORY_FINDING_NOTES] = {SKIN_NUMBER, "notes", .doc = "How many notes it rests on."},
    [HISTORY_FINDING_IS_LAMP] = {SKIN_FLAG, "next_lamp", .doc = "It tells of a lamp within reach."},
};

static const SkinName NAMES[HISTORY_NAME_COUNT] = {
    SKIN_COMMON_NAMES,
    ROW_NAMES(HISTORY_CHOSEN),
    [HISTORY_PLAYS] = {SKIN_LIST, "plays",
                       .doc = "Plays and runs, newest first. A chart's list has its imports too.",
                       .fields = ROW_FIELDS, .field_count = HISTORY_ROW_FIELD_COUNT},
    [HISTORY_LOADING] = {SKIN_FLAG, "loading", .doc = "The plays are being read."},
    [HISTORY_PROBLEM] = {SKIN_TEXT, "problem", .doc = "Why they could not be read."},
    [HISTORY_ONE_CHART] = {SKIN_FLAG, "one_chart", .doc = "Only one chart's plays are listed."},
    [HISTORY_CURSOR_MOVE] = {SKIN_TIMER, "cursor_move", .doc = "Since another play was chosen."},
    [HISTORY_CHART_TITLE] = {SKIN_TEXT, "chart_title", .doc = "That one chart's title."},
    [HISTORY_PLAY_COUNT] = {SKIN_NUMBER, "play_count", .doc = "The rhythm plays in the list."},
    [HISTORY_RUN_COUNT] = {SKIN_NUMBER, "run_count", .doc = "The shmup runs in it."},
    [HISTORY_SITTINGS] = {SKIN_NUMBER, "sittings", .doc = "The sittings that the plays took."},
    [HISTORY_RATE_GROWTH] =
        {SKIN_NUMBER, "rate_growth",
         .doc = "The points of score rate gained from each chart's first plays to its latest."},

    [HISTORY_BEST_LAMP] =
        {SKIN_NUMBER, "best_lamp",
         .doc = "The best `lamp` among the attempts that compare with the chosen one."},
    [HISTORY_BEST_SCORE] = {SKIN_NUMBER, "best_score", .doc = "Their best `score`, or -1."},
    [HISTORY_BEST_MISS_COUNT] = {SKIN_NUMBER, "best_miss_count",
                                 .doc = "Their lowest `miss_count`, or -1."},
    [HISTORY_ATTEMPT_COUNT] = {SKIN_NUMBER, "attempt_count", .doc = "How many they are."},
    [HISTORY_ATTEMPTS] =
        {SKIN_LIST, "attempts",
         .doc = "Up to 60 of them around the chosen one, oldest first: the dots of `progress`.",
         .fields = DOT_FIELDS, .field_count = HISTORY_DOT_FIELD_COUNT},
    [HISTORY_PROGRESS] = {SKIN_SERIES, "progress",
                          .doc = "Their `rate`, or for runs their `score`."},
    [HISTORY_BEST_PROGRESS] = {SKIN_SERIES, "best_progress", .doc = "The best so far at each."},
    [HISTORY_PROGRESS_LOW] = {SKIN_NUMBER, "progress_low", .doc = "The bottom of those graphs."},
    [HISTORY_PROGRESS_HIGH] = {SKIN_NUMBER, "progress_high", .doc = "Their top."},
    [HISTORY_FIRST_DATE] = {SKIN_TEXT, "first_date", .doc = "The day at their left end."},
    [HISTORY_LAST_DATE] = {SKIN_TEXT, "last_date", .doc = "The day at their right end."},

    [HISTORY_HAS_GRAPHS] = {SKIN_FLAG, "has_graphs",
                            .doc = "The chosen play has been judged again, for the next five."},
    [HISTORY_GAUGE_HISTORY] = {SKIN_SERIES, "gauge_history", .doc = "Its gauge through the song."},
    [HISTORY_MISS_HISTORY] = {SKIN_SERIES, "miss_history", .doc = "Its BADs and POORs through it."},
    [HISTORY_TIMING] = {SKIN_SERIES, "timing", .doc = "Its hits by their error, early to late."},
    [HISTORY_MEAN_ERROR] = {SKIN_NUMBER, "mean_error", .doc = "In milliseconds; late is positive."},
    [HISTORY_DEVIATION] = {SKIN_NUMBER, "deviation", .doc = "The errors' standard deviation."},

    [HISTORY_FINDINGS] = {SKIN_LIST, "findings", .doc = "What to practise, two at a time.",
                          .fields = FINDING_FIELDS, .field_count = HISTORY_FINDING_FIELD_COUNT},
    [HISTORY_FINDINGS_READY] = {SKIN_FLAG, "findings_ready", .doc = "The replays have been read."},
    [HISTORY_FINDINGS_PAGE] = {SKIN_NUMBER, "findings_page", .doc = "The page shown, from 1."},
    [HISTORY_FINDINGS_PAGES] = {SKIN_NUMBER, "findings_pages", .doc = "How many there are."},

    [HISTORY_WATCH] = {SKIN_BUTTON, "watch", .doc = "Plays the chosen replay."},
    [HISTORY_SWITCH] = {SKIN_BUTTON, "switch", .doc = "Goes between all plays and one chart's."},
    [HISTORY_MORE_FINDINGS] = {SKIN_BUTTON, "more_findings", .doc = "Shows the next findings."},
    [HISTORY_LEVELS] = {SKIN_BUTTON, "levels", .doc = "Opens the levels screen."},
    [HISTORY_FORGET] = {SKIN_BUTTON, "forget",
                        .doc = "Offers to forget the chosen row or an import."},
    [HISTORY_LEAVE] = {SKIN_BUTTON, "leave", .doc = "Leaves the screen."},
};

const SkinScene history_names = {
    .name = "history",
    .doc = "Past plays and runs. The names of a row also describe the chosen one.",
    .names = NAMES,
    .name_count = HISTORY_NAME_COUNT,
};
