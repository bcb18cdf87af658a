// The names that a skin may use on the play screen.
#pragma once

#include "screens/play/score_names.h"

enum { PLAY_SIDES = 2 };

// clang-format off
// The judge flags are in the order of Grade, and the achieve timers in that of DjRank. PlayTimers
// runs the timers from PLAY_JUDGE to PLAY_MINE_BOMB.
#define PLAY_NAMES(NAME, ARRAY) \
    NAME(PLAY_READY, SKIN_TIMER, "ready", "Since the sounds were loaded.") \
    NAME(PLAY_PLAYING, SKIN_TIMER, "play", "Since the song started.") \
    NAME(PLAY_CLOSE, SKIN_TIMER, "close", "Since the play failed or was given up.") \
    NAME(PLAY_PAUSED, SKIN_TIMER, "paused", "While the song waits for a lost audio device.") \
    NAME(PLAY_BEAT, SKIN_TIMER, "beat", "From 0 to 1 in each quarter note.") \
    NAME(PLAY_BEATS, SKIN_TIMER, "beats", "Quarter notes since the song started, for timelines in beats.") \
    NAME(PLAY_MEASURE, SKIN_TIMER, "measure", "Quarter notes since the measure started.") \
    NAME(PLAY_JUDGE, SKIN_TIMER, "judge", "Since the latest judgement.") \
    NAME(PLAY_FAST, SKIN_TIMER, "fast", "Since the latest judgement, if it was early and not a PGREAT.") \
    NAME(PLAY_SLOW, SKIN_TIMER, "slow", "Since the latest judgement, if it was late and not a PGREAT.") \
    NAME(PLAY_MISS, SKIN_TIMER, "miss", "Since the latest BAD or missed note.") \
    NAME(PLAY_FULL_COMBO, SKIN_TIMER, "full_combo", "Since the last note of a full combo.", .alias = "fullcombo") \
    NAME(PLAY_LAST_NOTE, SKIN_TIMER, "last_note", "Since the last note was judged.") \
    NAME(PLAY_GAUGE_RISE, SKIN_TIMER, "gauge_rise", "Since the gauge last rose.") \
    NAME(PLAY_GAUGE_FULL, SKIN_TIMER, "gauge_full", "Since the gauge became full.") \
    NAME(PLAY_ACHIEVE_E, SKIN_TIMER, "achieve_e", "Since the EX score reached E.") \
    NAME(PLAY_ACHIEVE_D, SKIN_TIMER, "achieve_d", "Since the EX score reached D.") \
    NAME(PLAY_ACHIEVE_C, SKIN_TIMER, "achieve_c", "Since the EX score reached C.") \
    NAME(PLAY_ACHIEVE_B, SKIN_TIMER, "achieve_b", "Since the EX score reached B.") \
    NAME(PLAY_ACHIEVE_A, SKIN_TIMER, "achieve_a", "Since the EX score reached A.") \
    NAME(PLAY_ACHIEVE_AA, SKIN_TIMER, "achieve_aa", "Since the EX score reached AA.") \
    NAME(PLAY_ACHIEVE_AAA, SKIN_TIMER, "achieve_aaa", "Since the EX score reached AAA.") \
    NAME(PLAY_ACHIEVE_BEST, SKIN_TIMER, "achieve_best", "Since the EX score reached `best_ex_score`.") \
    NAME(PLAY_ACHIEVE_TARGET, SKIN_TIMER, "achieve_target", "Since the EX score reached `target_ex_score`.") \
    NAME(PLAY_START_ON, SKIN_TIMER, "start_on", "While START is held.") \
    NAME(PLAY_START_OFF, SKIN_TIMER, "start_off", "Since START was let go.") \
    NAME(PLAY_SELECT_ON, SKIN_TIMER, "select_on", "While SELECT is held.") \
    NAME(PLAY_ADJUSTED, SKIN_TIMER, "adjusted", "Since the scroll speed or a cover last changed.") \
    ARRAY(PLAY_KEY_ON, LANE_COUNT, SKIN_TIMER, "key_on", "While the lane's key is held.", .lane_suffix = "on") \
    ARRAY(PLAY_KEY_OFF, LANE_COUNT, SKIN_TIMER, "key_off", "Since the lane's key was let go.", .lane_suffix = "off") \
    ARRAY(PLAY_BOMB, LANE_COUNT, SKIN_TIMER, "bomb", "Since a PGREAT or GREAT in the lane.", .lane_suffix = "bomb") \
    ARRAY(PLAY_LONG_BOMB, LANE_COUNT, SKIN_TIMER, "long_bomb", "While a long note is held in the lane.", .lane_suffix = "long_bomb") \
    ARRAY(PLAY_HCN_GAIN, LANE_COUNT, SKIN_TIMER, "hcn_gain", "While an HCN in the lane fills the gauge.") \
    ARRAY(PLAY_HCN_DRAIN, LANE_COUNT, SKIN_TIMER, "hcn_drain", "While an HCN in the lane drains the gauge.") \
    ARRAY(PLAY_LANE_JUDGE, LANE_COUNT, SKIN_TIMER, "lane_judge", "Since the lane's latest judgement.") \
    ARRAY(PLAY_MINE_BOMB, LANE_COUNT, SKIN_TIMER, "mine_bomb", "Since a mine went off in the lane.") \
    ARRAY(PLAY_KEY_NAME, LANE_COUNT, SKIN_TEXT, "key_name", "The name of the lane's key.") \
    ARRAY(PLAY_SIDE_JUDGE, PLAY_SIDES, SKIN_TIMER, "side_judge", "Since the latest judgement on a side: 0 left, 1 right.") \
    ARRAY(PLAY_SIDE_GRADE, PLAY_SIDES, SKIN_NUMBER, "side_grade", "A side's latest judgement: 0 PGREAT, 1 GREAT, 2 GOOD, 3 BAD, 4 POOR, 5 empty POOR.") \
    ARRAY(PLAY_SIDE_COMBO, PLAY_SIDES, SKIN_NUMBER, "side_combo", "The combo after a side's latest judgement.") \
    ARRAY(PLAY_SIDE_DELAY, PLAY_SIDES, SKIN_NUMBER, "side_delay", "The error of a side's latest judgement in milliseconds; late is positive.") \
    ARRAY(PLAY_LANE_GRADE, LANE_COUNT, SKIN_NUMBER, "lane_grade", "The lane's latest judgement: 0 PGREAT to 5 empty POOR.") \
    ARRAY(PLAY_LANE_DELAY, LANE_COUNT, SKIN_NUMBER, "lane_delay", "The error of the lane's latest judgement in milliseconds; late is positive.") \
    ARRAY(PLAY_TURNTABLE, PLAY_SIDES, SKIN_NUMBER, "turntable", "The angle of a side's turntable, in degrees.") \
    NAME(PLAY_JUDGE_PGREAT, SKIN_FLAG, "judge_pgreat", "The latest judgement is a PGREAT.") \
    NAME(PLAY_JUDGE_GREAT, SKIN_FLAG, "judge_great", "The latest judgement is a GREAT.") \
    NAME(PLAY_JUDGE_GOOD, SKIN_FLAG, "judge_good", "The latest judgement is a GOOD.") \
    NAME(PLAY_JUDGE_BAD, SKIN_FLAG, "judge_bad", "The latest judgement is a BAD.") \
    NAME(PLAY_JUDGE_POOR, SKIN_FLAG, "judge_poor", "The latest judgement is a POOR for a missed note.") \
    NAME(PLAY_JUDGE_EMPTY_POOR, SKIN_FLAG, "judge_empty_poor", "The latest judgement is a POOR for a press with no note.", .alias = "judge_poor_blank") \
    NAME(PLAY_JUDGE_GRADE, SKIN_NUMBER, "judge_grade", "The latest judgement as a number: 0 PGREAT to 5 empty POOR.") \
    NAME(PLAY_JUDGE_DELAY, SKIN_NUMBER, "judge_delay", "The error of the latest judgement in milliseconds; late is positive.") \
    NAME(PLAY_LOADING, SKIN_FLAG, "loading", "`ready` has not started yet.") \
    NAME(PLAY_FAILED, SKIN_FLAG, "failed", "The gauge has run out.") \
    NAME(PLAY_DEVICE_LOST, SKIN_FLAG, "device_lost", "The audio device has not come back yet.") \
    NAME(PLAY_RESUME_IN, SKIN_NUMBER, "resume_in", "Seconds until a paused song goes on; 0 until the player asks for that.") \
    NAME(PLAY_CAN_RETRY, SKIN_FLAG, "can_retry", "The keys for a quick retry work.") \
    NAME(PLAY_BPM, SKIN_NUMBER, "bpm", "The tempo now.") \
    NAME(PLAY_COMBO, SKIN_NUMBER, "combo", "The combo now.", .alias = "current_combo") \
    NAME(PLAY_FAST_COUNT, SKIN_NUMBER, "fast_count", "Early GREATs, GOODs and BADs.") \
    NAME(PLAY_SLOW_COUNT, SKIN_NUMBER, "slow_count", "Late GREATs, GOODs and BADs.") \
    NAME(PLAY_BEST_NOW, SKIN_NUMBER, "best_now", "The best play's EX score at this note.") \
    NAME(PLAY_BEST_RATIO, SKIN_NUMBER, "best_ratio", "`best_now` as a share of `max_ex_score`, 0 to 1.", .bar_id = "mybest") \
    NAME(PLAY_BEST_DIFF, SKIN_NUMBER, "best_diff", "The EX score less `best_now`.") \
    NAME(PLAY_TARGET_NOW, SKIN_NUMBER, "target_now", "The pacemaker's EX score at this note.") \
    NAME(PLAY_TARGET_RATIO, SKIN_NUMBER, "target_ratio", "`target_now` as a share of `max_ex_score`, 0 to 1.", .bar_id = "target") \
    NAME(PLAY_GOAL_NAME, SKIN_TEXT, "goal_name", "`target_name`, or the next grade where that is `BEST`: for a bar beside the best's own.") \
    NAME(PLAY_GOAL_RATIO, SKIN_NUMBER, "goal_ratio", "The same for `target_ratio`.") \
    NAME(PLAY_GOAL_EX, SKIN_NUMBER, "goal_ex_score", "The same for `target_ex_score`.") \
    NAME(PLAY_GREEN_SLOWEST, SKIN_NUMBER, "green_at_min_bpm", "The green number at the chart's lowest tempo.") \
    NAME(PLAY_GREEN_MAIN, SKIN_NUMBER, "green_at_main_bpm", "The green number at the chart's main tempo.") \
    NAME(PLAY_GREEN_FASTEST, SKIN_NUMBER, "green_at_max_bpm", "The green number at the chart's highest tempo.") \
    NAME(PLAY_PREVIEWING, SKIN_FLAG, "previewing", "START is held before the song, and its opening notes scroll by.") \
    NAME(PLAY_LANE_COVER, SKIN_NUMBER, "lane_cover", "The covered part of the lane, 0 to 1000.", .alias = "white_number") \
    NAME(PLAY_COVER_RATIO, SKIN_NUMBER, "cover_ratio", "How far down the cover reaches, as a share of the lane's height.", .bar_id = "lane_cover") \
    NAME(PLAY_LIFT_RATIO, SKIN_NUMBER, "lift_ratio", "How far the judge line is raised. Notes follow it by themselves.") \
    NAME(PLAY_HIDDEN_RATIO, SKIN_NUMBER, "hidden_ratio", "How far above the judge line notes are hidden.") \
    NAME(PLAY_LOAD, SKIN_NUMBER, "load", "How much has been loaded, 0 to 1.") \
    NAME(PLAY_PROGRESS, SKIN_NUMBER, "progress", "How much of the song has been played, 0 to 1.", .bar_id = "play_position") \
    NAME(PLAY_TIME, SKIN_NUMBER, "time", "Seconds since the song's start.") \
    NAME(PLAY_TIME_LEFT, SKIN_NUMBER, "time_left", "Seconds until the song ends.") \
    NAME(PLAY_PRACTICE_START, SKIN_NUMBER, "practice_start", "The `progress` at which the practised range starts.") \
    NAME(PLAY_PRACTICE_END, SKIN_NUMBER, "practice_end", "The `progress` at which the practised range ends.") \
    NAME(PLAY_PASSES, SKIN_NUMBER, "passes", "How often the practised range has been played through.") \
    NAME(PLAY_LAST_PASS_RATE, SKIN_NUMBER, "last_pass_rate", "The `rate` of the latest pass through the practised range.") \
    NAME(PLAY_LAST_PASS_MISSES, SKIN_NUMBER, "last_pass_misses", "The `miss_count` of the latest pass through the practised range.") \
    NAME(PLAY_TEMPO_MARKS, SKIN_LIST, "tempo_marks", "The tempo changes in view, with the BPM guide on.", SKIN_FIELDS(MARK_TABLE)) \
    NAME(PLAY_STOP_MARKS, SKIN_LIST, "stop_marks", "The stops in view, with the BPM guide on.", SKIN_FIELDS(MARK_TABLE)) \
    NAME(PLAY_BGA, SKIN_PICTURE, "bga", "The song's animation.") \
    NAME(PLAY_BGA_LAYER, SKIN_PICTURE, "bga_layer", "The layer over the song's animation.") \
    NAME(PLAY_BGA_MISS, SKIN_PICTURE, "bga_miss", "The picture for a miss, while it shows.")

#define PLAY_MARK_FIELDS(NAME, ARRAY) \
    NAME(PLAY_MARK_POSITION, SKIN_NUMBER, "position", "Where the tempo change or the stop is: 0 when due, and 1 where notes enter.") \
    NAME(PLAY_MARK_BPM, SKIN_NUMBER, "bpm", "The new tempo.") \
    NAME(PLAY_MARK_STOP, SKIN_NUMBER, "stop", "How many seconds the chart stands still there.") \
    NAME(PLAY_MARK_FASTER, SKIN_FLAG, "faster", "The new tempo is faster than the one before.")
// clang-format on

SKIN_ENUM(PLAY_NAMES, SCORE_NAMES_END, PLAY_NAME_COUNT);
SKIN_ENUM(PLAY_MARK_FIELDS, 0, PLAY_MARK_FIELD_COUNT);

extern const SkinScene play_names;
