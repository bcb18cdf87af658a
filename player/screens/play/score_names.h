// The names that describe a play's score and options, for the play and result scenes. Their own
// names start at SCORE_NAMES_END.
#pragma once

#include "screens/song/player_names.h"

enum { SCORE_WINDOWS = 5, SCORE_OUTCOMES = 10 };

// clang-format off
// The counts are in the order of Grade, and the dj_level flags in that of DjRank.
#define SCORE_NAMES(NAME, ARRAY) \
    NAME(SCORE_PGREAT, SKIN_NUMBER, "pgreat", "How many PGREATs there have been.") \
    NAME(SCORE_GREAT, SKIN_NUMBER, "great", "How many GREATs there have been.") \
    NAME(SCORE_GOOD, SKIN_NUMBER, "good", "How many GOODs there have been.") \
    NAME(SCORE_BAD, SKIN_NUMBER, "bad", "How many BADs there have been.") \
    NAME(SCORE_POOR, SKIN_NUMBER, "poor", "How many POORs there have been, empty ones included.") \
    NAME(SCORE_EMPTY_POOR, SKIN_NUMBER, "empty_poor", "POORs for a press that took no note.") \
    NAME(SCORE_COMBO_BREAKS, SKIN_NUMBER, "combo_breaks", "BADs and missed notes.", .alias = "cbrk") \
    NAME(SCORE_MISS_COUNT, SKIN_NUMBER, "miss_count", "BADs and POORs; at the end, with the notes never reached.") \
    NAME(SCORE_MAX_COMBO, SKIN_NUMBER, "max_combo", "The longest combo.") \
    NAME(SCORE_NOTES_JUDGED, SKIN_NUMBER, "notes_judged", "How many notes have been judged.") \
    NAME(SCORE_POINTS, SKIN_NUMBER, "score", "The score in points, 0 to 200,000. In play it rolls up for half a second.") \
    NAME(SCORE_EX, SKIN_NUMBER, "ex_score", "The EX score: two for a PGREAT and one for a GREAT.", .alias = "exscore") \
    NAME(SCORE_MAX_EX, SKIN_NUMBER, "max_ex_score", "The EX score of a perfect play.", .alias = "max") \
    NAME(SCORE_EX_RATIO, SKIN_NUMBER, "ex_ratio", "The EX score's share of `max_ex_score`, 0 to 1.", .bar_id = "score") \
    NAME(SCORE_RATE, SKIN_NUMBER, "rate", "The EX score in percent; in play, over the notes so far.") \
    NAME(SCORE_RATE_WHOLE, SKIN_NUMBER, "achievement_integral", "The whole part of the EX score in percent, over all notes.") \
    NAME(SCORE_RATE_DECIMALS, SKIN_NUMBER, "achievement_fractional", "The two decimals that follow `achievement_integral`.") \
    NAME(SCORE_DJ_LEVEL, SKIN_NUMBER, "dj_level", "The grade that `rate` earns: 0 F, 1 E, up to 7 AAA.") \
    NAME(SCORE_DJ_LEVEL_F, SKIN_FLAG, "dj_level_f", "The grade that `rate` earns is F.") \
    NAME(SCORE_DJ_LEVEL_E, SKIN_FLAG, "dj_level_e", "The grade that `rate` earns is E.") \
    NAME(SCORE_DJ_LEVEL_D, SKIN_FLAG, "dj_level_d", "The grade that `rate` earns is D.") \
    NAME(SCORE_DJ_LEVEL_C, SKIN_FLAG, "dj_level_c", "The grade that `rate` earns is C.") \
    NAME(SCORE_DJ_LEVEL_B, SKIN_FLAG, "dj_level_b", "The grade that `rate` earns is B.") \
    NAME(SCORE_DJ_LEVEL_A, SKIN_FLAG, "dj_level_a", "The grade that `rate` earns is A.") \
    NAME(SCORE_DJ_LEVEL_AA, SKIN_FLAG, "dj_level_aa", "The grade that `rate` earns is AA.") \
    NAME(SCORE_DJ_LEVEL_AAA, SKIN_FLAG, "dj_level_aaa", "The grade that `rate` earns is AAA.") \
    NAME(SCORE_TO_NEXT_LEVEL, SKIN_NUMBER, "to_next_level", "The EX score still needed for the next grade, or for the maximum.") \
    NAME(SCORE_MEAN_ERROR, SKIN_NUMBER, "mean_error", "The hits' mean error in milliseconds; late is positive.") \
    NAME(SCORE_MEAN_ABS_ERROR, SKIN_NUMBER, "mean_abs_error", "How far the hits were from their notes on average, in milliseconds.") \
    ARRAY(SCORE_EARLY, GRADE_COUNT, SKIN_NUMBER, "early", "Early presses of each grade: 0 PGREAT, 1 GREAT, 2 GOOD, 3 BAD, 4 POOR, empty ones included, 5 the empty ones alone.") \
    ARRAY(SCORE_LATE, GRADE_COUNT, SKIN_NUMBER, "late", "Late presses of each grade. A missed note is late.") \
    ARRAY(SCORE_WINDOW_EARLY, SCORE_WINDOWS, SKIN_NUMBER, "window_early", "How many milliseconds early a key may be for each grade: 0 PGREAT to 3 BAD, and 4 empty POOR.") \
    ARRAY(SCORE_WINDOW_LATE, SCORE_WINDOWS, SKIN_NUMBER, "window_late", "How many milliseconds late a key may be for each grade.") \
    NAME(SCORE_RECENT_ERRORS, SKIN_SERIES, "recent_errors", "The errors of the last 100 hits and BADs in milliseconds, oldest first; late is positive.") \
    ARRAY(SCORE_BY_SECOND, SCORE_OUTCOMES, SKIN_SERIES, "judgements_by_second", "What became of each second's notes: 0 not judged, 1 PGREAT, 2 to 5 an early GREAT, GOOD, BAD or POOR, 6 to 9 a late one.") \
    NAME(SCORE_GAUGE_HISTORY, SKIN_SERIES, "gauge_history", "The gauge through the song, as far as it has been played.") \
    NAME(SCORE_GAUGE, SKIN_NUMBER, "gauge", "How full the gauge is, 0 to 100.") \
    NAME(SCORE_GAUGE_PERCENT, SKIN_NUMBER, "gauge_percent", "The gauge's figure to print: in 9 keys a full gauge may be 120.") \
    NAME(SCORE_EVEN_GAUGE, SKIN_NUMBER, "groovegauge", "`gauge_percent`, rounded down to an even number.") \
    NAME(SCORE_GAUGE_BORDER, SKIN_NUMBER, "gauge_border", "The `gauge` that clears; 0 for one that only has to survive.") \
    NAME(SCORE_GAUGE_SURVIVAL, SKIN_FLAG, "gauge_survival", "The gauge only has to survive.") \
    NAME(SCORE_GAUGE_EXHARD, SKIN_FLAG, "gauge_exhard", "The gauge is EX-hard or hazard.") \
    NAME(SCORE_GAUGE_NAME, SKIN_TEXT, "gauge_name", "The gauge in words, such as `HARD`.") \
    NAME(SCORE_LANES_NAME, SKIN_TEXT, "lanes_name", "The lane option in words, such as `MIRROR`.") \
    NAME(SCORE_OPTIONS, SKIN_TEXT, "options", "The rules and other options in one line.") \
    NAME(SCORE_AUTO, SKIN_FLAG, "auto", "The game plays the chart by itself.") \
    NAME(SCORE_REPLAY, SKIN_FLAG, "replay", "A stored play is being shown.") \
    NAME(SCORE_AUTO_SCRATCH, SKIN_FLAG, "auto_scratch", "The turntable plays itself.") \
    NAME(SCORE_COURSE, SKIN_FLAG, "course", "The chart is part of a course.") \
    NAME(SCORE_PRACTICE, SKIN_FLAG, "practice", "A range of measures is being practised.") \
    NAME(SCORE_PRACTICE_FROM, SKIN_NUMBER, "practice_from", "The first measure that is practised.") \
    NAME(SCORE_PRACTICE_TO, SKIN_NUMBER, "practice_to", "The last measure that is practised.") \
    NAME(SCORE_SPEED, SKIN_NUMBER, "speed", "The song's speed in percent.") \
    NAME(SCORE_COUNTS, SKIN_FLAG, "counts", "The play can set a best score.") \
    NAME(SCORE_STANDING, SKIN_TEXT, "standing", "Why the play cannot set a best score, in a sentence; else empty.") \
    NAME(SCORE_HAS_BEST, SKIN_FLAG, "has_best", "The chart had an EX score before this play.") \
    NAME(SCORE_BEST_EX, SKIN_NUMBER, "best_ex_score", "The best EX score before this play.") \
    NAME(SCORE_BEST_LAMP, SKIN_NUMBER, "best_lamp", "The best lamp before this play: 0 none, 1 failed, 2 assist, up to 9 max.") \
    NAME(SCORE_TARGET_NAME, SKIN_TEXT, "target_name", "The pacemaker, such as `BEST` or `AA`; empty when off.") \
    NAME(SCORE_TARGET_EX, SKIN_NUMBER, "target_ex_score", "The EX score that the pacemaker ends on.") \
    NAME(SCORE_EX_DIFF, SKIN_NUMBER, "ex_diff", "The EX score less the pacemaker's; in play, at this note.") \
    NAME(SCORE_START_KEY, SKIN_TEXT, "start_key", "The name of the key that is START.") \
    NAME(SCORE_SELECT_KEY, SKIN_TEXT, "select_key", "The name of the key that is SELECT.")
// clang-format on

SKIN_ENUM(SCORE_NAMES, PLAYER_NAMES_END, SCORE_NAMES_END);
