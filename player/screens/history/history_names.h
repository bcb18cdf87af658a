// The names that a skin may use on the history screen.
#pragma once

#include "history/levels.h"
#include "screens/result/result_names.h"

enum { HISTORY_MOST_DOTS = 60, HISTORY_FINDINGS_PER_PAGE = 2 };

// clang-format off
// Of a row of `plays`. The chosen row's are names of the scene too, from HISTORY_CHOSEN on.
#define HISTORY_ROW_FIELDS(NAME, ARRAY) \
    NAME(HISTORY_ROW_TITLE, SKIN_TEXT, "title", "The title of the play's chart.") \
    NAME(HISTORY_ROW_DATE, SKIN_TEXT, "date", "When the play was made, in local time.") \
    NAME(HISTORY_ROW_OPTIONS, SKIN_TEXT, "options", "The play's rules, gauge and lanes, or a run's stage and difficulty.") \
    NAME(HISTORY_ROW_REMARK, SKIN_TEXT, "remark", "Whether the play was imported, given up, untouched, assisted or scripted.") \
    NAME(HISTORY_ROW_IS_RUN, SKIN_FLAG, "run", "The row is a shmup run.") \
    NAME(HISTORY_ROW_HAS_REPLAY, SKIN_FLAG, "has_replay", "The play can be watched.") \
    NAME(HISTORY_ROW_LAMP, SKIN_NUMBER, "lamp", "The play's lamp: 0 none, then 1 failed to 9 max as on the result screen. A cleared run is 4.") \
    NAME(HISTORY_ROW_SCORE, SKIN_NUMBER, "score", "The play's EX score, or a run's score; -1 if unknown.") \
    NAME(HISTORY_ROW_RATE, SKIN_NUMBER, "rate", "The EX score in percent of the maximum; -1 if there is none.") \
    NAME(HISTORY_ROW_DJ_LEVEL, SKIN_NUMBER, "dj_level", "The play's grade, 0 F to 7 AAA.") \
    NAME(HISTORY_ROW_MISS_COUNT, SKIN_NUMBER, "miss_count", "The play's BP, or a run's hits; -1 if unknown.") \
    NAME(HISTORY_ROW_MAX_COMBO, SKIN_NUMBER, "max_combo", "The play's longest combo; -1 if unknown.") \
    NAME(HISTORY_ROW_GRAZES, SKIN_NUMBER, "grazes", "A run's grazes.") \
    NAME(HISTORY_ROW_NEW_LAMP, SKIN_FLAG, "new_lamp", "The play raised the chart's best lamp.") \
    NAME(HISTORY_ROW_GAIN, SKIN_NUMBER, "gain", "By how much the play beat the best EX score before it, or 0.")

#define HISTORY_DOT_FIELDS(NAME, ARRAY) \
    NAME(HISTORY_DOT_X, SKIN_NUMBER, "across", "The attempt's place across `progress`, 0 to 1.") \
    NAME(HISTORY_DOT_Y, SKIN_NUMBER, "height", "The attempt's height in `progress`, 0 to 1.") \
    NAME(HISTORY_DOT_LAMP, SKIN_NUMBER, "lamp", "The attempt's lamp.") \
    NAME(HISTORY_DOT_IMPORTED, SKIN_FLAG, "imported", "The attempt is another program's best.")

#define HISTORY_FINDING_FIELDS(NAME, ARRAY) \
    NAME(HISTORY_FINDING_HEADLINE, SKIN_TEXT, "headline", "The habit, in a few words.") \
    NAME(HISTORY_FINDING_DETAIL, SKIN_TEXT, "detail", "The evidence for the finding.") \
    NAME(HISTORY_FINDING_NOTES, SKIN_NUMBER, "notes", "How many notes the finding rests on.") \
    NAME(HISTORY_FINDING_IS_LAMP, SKIN_FLAG, "next_lamp", "The finding tells of a lamp within reach.")

#define HISTORY_NAMES(NAME, ARRAY) \
    NAME(HISTORY_PLAYS, SKIN_LIST, "plays", "Plays and runs, newest first. A chart's list has its imports too.", SKIN_FIELDS(ROW_TABLE)) \
    NAME(HISTORY_LOADING, SKIN_FLAG, "loading", "The scores are being read.") \
    NAME(HISTORY_PROBLEM, SKIN_TEXT, "problem", "Why the scores could not be read.") \
    NAME(HISTORY_ONE_CHART, SKIN_FLAG, "one_chart", "Only one chart's plays are listed.") \
    NAME(HISTORY_CURSOR_MOVE, SKIN_TIMER, "cursor_move", "Since another play was chosen.") \
    NAME(HISTORY_CHART_TITLE, SKIN_TEXT, "chart_title", "With `one_chart`, the title of the listed chart.") \
    NAME(HISTORY_PLAY_COUNT, SKIN_NUMBER, "play_count", "The rhythm plays in the list.") \
    NAME(HISTORY_RUN_COUNT, SKIN_NUMBER, "run_count", "The shmup runs in the list.") \
    NAME(HISTORY_SITTINGS, SKIN_NUMBER, "sittings", "The sittings that the listed plays took.") \
    NAME(HISTORY_RATE_GROWTH, SKIN_NUMBER, "rate_growth", "The points of score rate gained from each chart's first plays to its latest.") \
    NAME(HISTORY_SKILL_READY, SKIN_FLAG, "skill_ready", "The skill has been worked out, which it is only for all plays.") \
    NAME(HISTORY_SKILL_SCALE, SKIN_TEXT, "skill_scale", "The table or the key mode that `skill` is measured on; nothing with too little data.") \
    ARRAY(HISTORY_SKILL, SKILL_GAUGES, SKIN_TEXT, "skill", "The level, such as `sl5.3`, at which the chance is even of 0 an easy, 1 a normal and 2 a hard clear.") \
    ARRAY(HISTORY_SKILL_HISTORY, SKILL_GAUGES, SKIN_SERIES, "skill_history", "Each `skill` over time, all on one scale.") \
    NAME(HISTORY_SKILL_GAIN, SKIN_NUMBER, "skill_gain", "The levels by which `skill[0]` has risen since `skill_since`.") \
    NAME(HISTORY_SKILL_SINCE, SKIN_TEXT, "skill_since", "The day at the left end of `skill_history`; nothing if it has only one.") \
    NAME(HISTORY_BEST_LAMP, SKIN_NUMBER, "best_lamp", "The best `lamp` among the attempts that compare with the chosen one.") \
    NAME(HISTORY_BEST_SCORE, SKIN_NUMBER, "best_score", "The best `score` among the attempts that compare with the chosen one, or -1.") \
    NAME(HISTORY_BEST_MISS_COUNT, SKIN_NUMBER, "best_miss_count", "The lowest `miss_count` among the attempts that compare with the chosen one, or -1.") \
    NAME(HISTORY_ATTEMPT_COUNT, SKIN_NUMBER, "attempt_count", "How many attempts compare with the chosen one.") \
    NAME(HISTORY_ATTEMPTS, SKIN_LIST, "attempts", "Up to 60 comparable attempts around the chosen one, oldest first: the dots of `progress`.", SKIN_FIELDS(DOT_TABLE)) \
    NAME(HISTORY_PROGRESS, SKIN_SERIES, "progress", "The `rate` of each of `attempts`, or for runs the `score`.") \
    NAME(HISTORY_BEST_PROGRESS, SKIN_SERIES, "best_progress", "The best so far at each of `attempts`.") \
    NAME(HISTORY_PROGRESS_LOW, SKIN_NUMBER, "progress_low", "The bottom of the graphs `progress` and `best_progress`.") \
    NAME(HISTORY_PROGRESS_HIGH, SKIN_NUMBER, "progress_high", "The top of the graphs `progress` and `best_progress`.") \
    NAME(HISTORY_FIRST_DATE, SKIN_TEXT, "first_date", "The day at the left end of `progress`.") \
    NAME(HISTORY_LAST_DATE, SKIN_TEXT, "last_date", "The day at the right end of `progress`.") \
    NAME(HISTORY_HAS_GRAPHS, SKIN_FLAG, "has_graphs", "The chosen play has been judged again, for `gauge_history`, `miss_history`, `timing`, `mean_error` and `deviation`.") \
    NAME(HISTORY_GAUGE_HISTORY, SKIN_SERIES, "gauge_history", "The gauge through the song.") \
    SHARED_GRAPH_NAMES(NAME, HISTORY) \
    NAME(HISTORY_MEAN_ERROR, SKIN_NUMBER, "mean_error", "The hits' mean error in milliseconds; late is positive.") \
    NAME(HISTORY_FINDINGS, SKIN_LIST, "findings", "What to practise, two at a time.", SKIN_FIELDS(FINDING_TABLE)) \
    NAME(HISTORY_FINDINGS_READY, SKIN_FLAG, "findings_ready", "The replays have been read for `findings`.") \
    NAME(HISTORY_FINDINGS_PAGE, SKIN_NUMBER, "findings_page", "The page of `findings` that is shown, from 1.") \
    NAME(HISTORY_FINDINGS_PAGES, SKIN_NUMBER, "findings_pages", "How many pages of `findings` there are.") \
    NAME(HISTORY_HAS_OFFSET, SKIN_FLAG, "has_offset", "The findings have worked out an audio offset that is not yet in use.") \
    NAME(HISTORY_OFFSET, SKIN_NUMBER, "offset", "That offset, in milliseconds.") \
    NAME(HISTORY_HAS_ORDER, SKIN_FLAG, "has_order", "The chosen play had a lane order that can be played again.") \
    NAME(HISTORY_USE_OFFSET, SKIN_BUTTON, "use_offset", "Sets the audio offset to `offset`.") \
    NAME(HISTORY_USE_ORDER, SKIN_BUTTON, "use_order", "Makes the chosen play's lane order the fixed one.") \
    NAME(HISTORY_WATCH, SKIN_BUTTON, "watch", "Plays the chosen replay.") \
    NAME(HISTORY_SWITCH, SKIN_BUTTON, "switch", "Goes between all plays and one chart's.") \
    NAME(HISTORY_MORE_FINDINGS, SKIN_BUTTON, "more_findings", "Shows the next findings.") \
    NAME(HISTORY_LEVELS, SKIN_BUTTON, "levels", "Opens the levels screen.") \
    NAME(HISTORY_SHARE, SKIN_BUTTON, "share", "Writes the chosen play to a file for a friend.") \
    NAME(HISTORY_FORGET, SKIN_BUTTON, "forget", "Offers to forget the chosen row or an import.") \
    NAME(HISTORY_HELD_DEVICE, SKIN_NUMBER, "held_device", "What the player touched last: 0 the keyboard, 1 a controller, 2 a gamepad.") \
    NAME(HISTORY_LEAVE, SKIN_BUTTON, "leave", "Leaves the screen.")
// clang-format on

SKIN_ENUM(HISTORY_ROW_FIELDS, 0, HISTORY_ROW_FIELD_COUNT);
SKIN_ENUM(HISTORY_DOT_FIELDS, 0, HISTORY_DOT_FIELD_COUNT);
SKIN_ENUM(HISTORY_FINDING_FIELDS, 0, HISTORY_FINDING_FIELD_COUNT);
enum { HISTORY_CHOSEN = SKIN_FIRST_NAME };
SKIN_ENUM(HISTORY_NAMES, HISTORY_CHOSEN + HISTORY_ROW_FIELD_COUNT, HISTORY_NAME_COUNT);
