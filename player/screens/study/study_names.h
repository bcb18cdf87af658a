// The names of the scene that is drawn over a replay, a take-over, practice or a ghost battle,
// whatever their skin.
#pragma once

#include "screens/study/pass_list.h"

// clang-format off
#define STUDY_NAMES(NAME, ARRAY) \
    NAME(STUDY_WATCHING, SKIN_FLAG, "watching", "A replay is being watched.") \
    NAME(STUDY_TAKEN_OVER, SKIN_FLAG, "taken_over", "The player has taken the replay over.") \
    NAME(STUDY_PRACTISING, SKIN_FLAG, "practising", "A range is being practised.") \
    NAME(STUDY_SHMUP, SKIN_FLAG, "shmup", "The game is the shmup.") \
    NAME(STUDY_HIDDEN, SKIN_FLAG, "hidden", "The player has put the replay's controls away.") \
    NAME(STUDY_PAUSED, SKIN_FLAG, "paused", "The replay is paused.") \
    NAME(STUDY_SPEED, SKIN_NUMBER, "speed", "The replay's speed, in percent.") \
    NAME(STUDY_TIME, SKIN_NUMBER, "time", "The song time, in seconds.") \
    NAME(STUDY_LENGTH, SKIN_NUMBER, "length", "The seconds that `gauge_history` spans.") \
    NAME(STUDY_MEASURE, SKIN_NUMBER, "measure", "The measure that the song is in.") \
    NAME(STUDY_GAUGE, SKIN_SERIES, "gauge_history", "The gauge, or the ship's health, through the whole replay, 0 to 100.") \
    NAME(STUDY_BORDER, SKIN_NUMBER, "gauge_border", "The height in `gauge_history` that clears, or 0.") \
    NAME(STUDY_MISSES, SKIN_SERIES, "misses", "Where the replay's misses are: 1 in each slice of `length` that has one.") \
    NAME(STUDY_MISS_COUNT, SKIN_NUMBER, "miss_count", "The places at which something was missed.") \
    NAME(STUDY_MISS_NUMBER, SKIN_NUMBER, "miss_number", "How many of those have been reached.") \
    NAME(STUDY_SEEK, SKIN_BUTTON, "seek", "Goes to the place across it, of `length`.") \
    NAME(STUDY_PRESSES, SKIN_LIST, "presses", "The replay's presses that are coming down the lanes.", SKIN_FIELDS(PRESS_TABLE)) \
    NAME(STUDY_HAS_STRIKES, SKIN_FLAG, "has_strikes", "The replay is of a run with notes to strike.") \
    NAME(STUDY_STRIKES, SKIN_LIST, "strikes", "A run's strikes within 0.7 s of now. `x` and `due_x` go from 0 to 1 across that time, and the other places are 0.", SKIN_FIELDS(PRESS_TABLE)) \
    NAME(STUDY_CONTROLS, SKIN_LIST, "controls", "What the player can do; a click on a row does it.", SKIN_FIELDS(CONTROL_TABLE)) \
    NAME(STUDY_COUNT, SKIN_NUMBER, "count", "Of a take-over: falls from 3 to 0, when the player's keys begin to count, and on below.") \
    NAME(STUDY_HAND_OVER, SKIN_NUMBER, "hand_over", "The song time at which they do, in seconds.") \
    NAME(STUDY_PASSES, SKIN_LIST, "passes", "The passes in practice of this chart, newest first.", SKIN_FIELDS(PASS_NAME_TABLE)) \
    NAME(STUDY_GHOST, SKIN_FLAG, "ghost", "The play is a ghost battle, and the skin beneath does not read `ghost_grade`.") \
    NAME(STUDY_RIVAL_NAME, SKIN_TEXT, "rival_name", "Whose ghost it is.") \
    NAME(STUDY_GHOST_JUDGE, SKIN_TIMER, "ghost_judge", "Since the ghost's latest judgement.") \
    NAME(STUDY_GHOST_GRADE, SKIN_NUMBER, "ghost_grade", "That judgement: 0 PGREAT to 4 POOR, and 5 empty POOR.") \
    NAME(STUDY_GHOST_STOPPED, SKIN_FLAG, "ghost_stopped", "The ghost has failed, or given up.") \
    NAME(STUDY_EX_DIFF, SKIN_NUMBER, "ex_diff", "The player's EX score less the ghost's, at this note.") \
    NAME(STUDY_HELD_DEVICE, SKIN_NUMBER, "held_device", "What the player touched last: 0 the keyboard, 1 a controller, 2 a gamepad.") \
    NAME(STUDY_FIELD_X, SKIN_NUMBER, "field_x", "The left edge of the lanes, or of the shmup's field, in the skin beneath.") \
    NAME(STUDY_FIELD_W, SKIN_NUMBER, "field_w", "Their width.") \
    NAME(STUDY_FIELD_Y, SKIN_NUMBER, "field_y", "Where a note is that has a quarter of its way to go, downwards.")

#define PRESS_FIELDS(NAME, ARRAY) \
    NAME(PRESS_X, SKIN_NUMBER, "x", "Where the middle of a note would be that was due at the very time of the press.") \
    NAME(PRESS_Y, SKIN_NUMBER, "y", "The same, downwards.") \
    NAME(PRESS_DUE_X, SKIN_NUMBER, "due_x", "Where the middle of the press's note is.") \
    NAME(PRESS_DUE_Y, SKIN_NUMBER, "due_y", "The same, downwards.") \
    NAME(PRESS_W, SKIN_NUMBER, "w", "The width of a note in the press's lane.") \
    NAME(PRESS_H, SKIN_NUMBER, "h", "The height of one.") \
    NAME(PRESS_ACROSS, SKIN_FLAG, "across", "The notes travel left or right.") \
    NAME(PRESS_GRADE, SKIN_NUMBER, "grade", "What the press earned: 0 PGREAT to 5 empty POOR, and 6 for nothing.") \
    NAME(PRESS_ERROR, SKIN_NUMBER, "error", "The press's error in milliseconds; late is positive.") \
    NAME(PRESS_IS_RELEASE, SKIN_FLAG, "release", "It lets go of a long note.") \
    NAME(PRESS_IS_MISSED, SKIN_FLAG, "missed", "It stands for a note that no press took.")

#define CONTROL_FIELDS(NAME, ARRAY) \
    NAME(CONTROL_FIELD_KEY, SKIN_TEXT, "key", "The control's name, on the device in hand.") \
    NAME(CONTROL_FIELD_LABEL, SKIN_TEXT, "label", "What the control does.") \
    NAME(CONTROL_FIELD_PRESS, SKIN_BUTTON, "press", "Does it.")
// clang-format on

SKIN_ENUM(STUDY_NAMES, SKIN_FIRST_NAME, STUDY_NAME_COUNT);
SKIN_ENUM(PRESS_FIELDS, 0, PRESS_FIELD_COUNT);
SKIN_ENUM(CONTROL_FIELDS, 0, CONTROL_FIELD_COUNT);

extern const SkinScene study_names;
