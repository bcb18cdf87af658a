// The names that a skin may use on a play's result.
#pragma once

#include "screens/play/score_names.h"

// clang-format off
// The history screen has these too, for its chosen play. Their constants start with `prefix`.
#define SHARED_GRAPH_NAMES(NAME, prefix) \
    NAME(prefix##_MISS_HISTORY, SKIN_SERIES, "miss_history", "BADs and POORs through the song.") \
    NAME(prefix##_TIMING, SKIN_SERIES, "timing", "Hits by their error, from early to late.") \
    NAME(prefix##_DEVIATION, SKIN_NUMBER, "deviation", "The standard deviation of the hits' errors, in milliseconds.")

#define RESULT_NAMES(NAME, ARRAY) \
    NAME(RESULT_REVEAL, SKIN_NUMBER, "reveal", "Rises from 0 to 1 as the screen opens, for counting up; any key ends it.") \
    NAME(RESULT_CLEARED, SKIN_FLAG, "cleared", "The chart was cleared.") \
    NAME(RESULT_GAVE_UP, SKIN_FLAG, "gave_up", "The player left before the end.") \
    NAME(RESULT_UNTOUCHED, SKIN_FLAG, "untouched", "No note was hit, so the play sets no lamp and no best.") \
    NAME(RESULT_LAMP, SKIN_NUMBER, "lamp", "The play's lamp: 0 if `untouched`, 1 failed, 2 assist, 3 easy, 4 normal, 5 hard, 6 EX-hard, 7 full combo, 8 perfect, 9 max.") \
    NAME(RESULT_BEST_MISS_COUNT, SKIN_NUMBER, "best_miss_count", "The lowest miss count before this play; -1 for none.") \
    NAME(RESULT_BEST_MAX_COMBO, SKIN_NUMBER, "best_max_combo", "The longest combo before this play; -1 for none.") \
    NAME(RESULT_NEW_LAMP, SKIN_FLAG, "new_lamp", "The play set the chart's best lamp.") \
    NAME(RESULT_NEW_EX_SCORE, SKIN_FLAG, "new_ex_score", "The play set the chart's best EX score.") \
    NAME(RESULT_NEW_MISS_COUNT, SKIN_FLAG, "new_miss_count", "The play set the chart's lowest miss count.") \
    NAME(RESULT_NEW_MAX_COMBO, SKIN_FLAG, "new_max_combo", "The play set the chart's longest combo.") \
    NAME(RESULT_PLAYS, SKIN_NUMBER, "plays", "How often the chart was played before.") \
    NAME(RESULT_FAST, SKIN_NUMBER, "fast", "Early GREATs, GOODs and BADs.", .alias = "fast_count") \
    NAME(RESULT_SLOW, SKIN_NUMBER, "slow", "Late GREATs, GOODs and BADs.", .alias = "slow_count") \
    NAME(RESULT_TIMING_RANGE, SKIN_NUMBER, "timing_range", "The error at each end of `timing`, in milliseconds.") \
    NAME(RESULT_ERROR_COUNTS, SKIN_SERIES, "error_counts", "Hits and BADs by their error: 301 counts, one for each millisecond from 150 early to 150 late.") \
    ARRAY(RESULT_GAUGE_HISTORIES, GAUGE_COUNT, SKIN_SERIES, "gauge_histories", "`gauge_history` as it went on each `gauge_type`. In a course only 6 to 8 have one, and otherwise only 0 to 5.") \
    ARRAY(RESULT_GAUGE_ENDS, GAUGE_COUNT, SKIN_NUMBER, "gauge_ends", "The `gauge_percent` at which each of `gauge_histories` ends.") \
    ARRAY(RESULT_GAUGE_CLEARS, GAUGE_COUNT, SKIN_FLAG, "gauge_clears", "The same play would have cleared on this one of `gauge_histories`.") \
    NAME(RESULT_PICTURE_KEY, SKIN_TEXT, "picture_key", "The control that saves a picture of the screen.") \
    NAME(RESULT_HAS_LOST, SKIN_FLAG, "has_lost", "Some measures cost more than the rest, and one key practises them.") \
    NAME(RESULT_LOST_FROM, SKIN_NUMBER, "lost_from", "The first of the measures where the play was lost.") \
    NAME(RESULT_LOST_TO, SKIN_NUMBER, "lost_to", "The last of the measures where the play was lost.") \
    NAME(RESULT_LOST_START, SKIN_NUMBER, "lost_start", "Where `lost_from` starts across `gauge_history`, 0 to 1.") \
    NAME(RESULT_LOST_END, SKIN_NUMBER, "lost_end", "Where `lost_to` ends across `gauge_history`, 0 to 1.") \
    NAME(RESULT_LANE_ORDER, SKIN_TEXT, "lane_order", "Which of the chart's lanes each key had, after a shuffle.") \
    ARRAY(RESULT_LANE_SOURCE, LANE_COUNT, SKIN_NUMBER, "lane_source", "After a shuffle of whole lanes, the key of its side that the lane's notes came from; else 0, as for a turntable.") \
    NAME(RESULT_SHUFFLED, SKIN_FLAG, "shuffled", "The lanes were shuffled, so a retry may keep or change them.") \
    NAME(RESULT_SHUFFLE_VERDICT, SKIN_TEXT, "shuffle_verdict", "How kind the shuffle was to the player's weak keys and chords; nothing if none is known.") \
    NAME(RESULT_SHUFFLE_KINDNESS, SKIN_NUMBER, "shuffle_kindness", "With a `shuffle_verdict`, the percentage of all orders that are harder on the player.") \
    NAME(RESULT_CAN_RETRY, SKIN_FLAG, "can_retry", "The keys for a retry work.") \
    NAME(RESULT_SAVE_PROBLEM, SKIN_TEXT, "save_problem", "What went wrong in saving the play, and where it is now.") \
    NAME(RESULT_IS_FAVOURITE, SKIN_FLAG, "favourite", "The chart is a favourite.") \
    SHARED_GRAPH_NAMES(NAME, RESULT) \
    NAME(RESULT_CONTINUE, SKIN_BUTTON, "continue", "Leaves the screen.") \
    NAME(RESULT_RETRY, SKIN_BUTTON, "retry", "Plays again with a new shuffle.") \
    NAME(RESULT_RETRY_SAME, SKIN_BUTTON, "retry_same", "Plays again with the same shuffle.") \
    NAME(RESULT_PRACTISE, SKIN_BUTTON, "practise", "Practises where the play was lost.") \
    NAME(RESULT_SAVE_PICTURE, SKIN_BUTTON, "save_picture", "Saves a picture of the screen.") \
    NAME(RESULT_FAVOURITE, SKIN_BUTTON, "favourite", "Adds the chart to Favourites, or takes it out.")
// clang-format on

SKIN_ENUM(RESULT_NAMES, SCORE_NAMES_END, RESULT_NAME_COUNT);

extern const SkinScene result_names;
