// The names that a skin may use for `stage preview`.
#pragma once

#include "screens/preview/problem_list.h"

// clang-format off
#define STAGE_PREVIEW_NAMES(NAME, ARRAY) \
    NAME(STAGE_PREVIEW_RELOADED, SKIN_TIMER, "reloaded", "Since the stage was last saved.") \
    NAME(STAGE_PREVIEW_LOADED, SKIN_FLAG, "loaded", "There is a stage to show.") \
    NAME(STAGE_PREVIEW_STAGE, SKIN_TEXT, "stage", "The stage's title, or its file's name.") \
    NAME(STAGE_PREVIEW_SONG, SKIN_TEXT, "song", "The chart's title.") \
    NAME(STAGE_PREVIEW_PAUSED, SKIN_FLAG, "paused", "The stage stands still.") \
    NAME(STAGE_PREVIEW_GAMEPAD, SKIN_FLAG, "gamepad", "A gamepad is in use.") \
    NAME(STAGE_PREVIEW_SECOND_SET, SKIN_FLAG, "second_set", "Start has given its buttons their second uses.") \
    NAME(STAGE_PREVIEW_TIME, SKIN_NUMBER, "time", "The song time in seconds.") \
    NAME(STAGE_PREVIEW_BEAT, SKIN_NUMBER, "beat", "The same in beats, as a stage counts them.") \
    NAME(STAGE_PREVIEW_BULLETS, SKIN_NUMBER, "bullets", "How many bullets there are now.") \
    NAME(STAGE_PREVIEW_HITS, SKIN_NUMBER, "hits", "How often the ship has been hit so far.") \
    NAME(STAGE_PREVIEW_SECTION, SKIN_TEXT, "section", "The section that is playing; or empty.") \
    NAME(STAGE_PREVIEW_BOSS_PHASE, SKIN_TEXT, "boss_phase", "The boss's phase, or else its name; empty with no boss.") \
    NAME(STAGE_PREVIEW_BOSS_HEALTH, SKIN_NUMBER, "boss_health", "What is left of that phase's health, from 0 to 1.") \
    NAME(STAGE_PREVIEW_SEARCHING, SKIN_FLAG, "searching", "The search for a way through has not ended.") \
    NAME(STAGE_PREVIEW_PROVED, SKIN_FLAG, "proved", "It found one.") \
    NAME(STAGE_PREVIEW_RATING, SKIN_NUMBER, "rating", "Of a proved stage, from 1 to 12; 0 for a roaming one.") \
    NAME(STAGE_PREVIEW_STUCK_BEAT, SKIN_NUMBER, "stuck_beat", "Where it got stuck, if it found none.") \
    NAME(STAGE_PREVIEW_DIFFICULTY, SKIN_NUMBER, "difficulty", "0 standard, 1 hyper or 2 easy.") \
    NAME(STAGE_PREVIEW_PILOT, SKIN_NUMBER, "pilot", "The ship 0 dodges, 1 dodges and fights, or 2 rests.") \
    NAME(STAGE_PREVIEW_SPEED, SKIN_NUMBER, "speed", "Of the song, in percent.") \
    NAME(STAGE_PREVIEW_SHOWS_HITBOXES, SKIN_FLAG, "hitboxes", "Hit circles are drawn.") \
    NAME(STAGE_PREVIEW_SHOWS_PATH, SKIN_FLAG, "path", "The ship's way is drawn.") \
    NAME(STAGE_PREVIEW_LOOPING, SKIN_FLAG, "looping", "A part of the song repeats.") \
    NAME(STAGE_PREVIEW_LOOP_FROM, SKIN_NUMBER, "loop_from", "Its first beat.") \
    NAME(STAGE_PREVIEW_LOOP_TO, SKIN_NUMBER, "loop_to", "The beat on which it starts again.") \
    NAME(STAGE_PREVIEW_BROKEN, SKIN_FLAG, "broken", "The latest save has an error.") \
    NAME(STAGE_PREVIEW_PROBLEMS, SKIN_LIST, "problems", "The errors of the latest save, then its warnings.", SKIN_FIELDS(PROBLEM_TABLE)) \
    NAME(STAGE_PREVIEW_VOLLEYS, SKIN_LIST, "volleys", "The volleys so far, the latest first.", SKIN_FIELDS(VOLLEY_TABLE)) \
    NAME(STAGE_PREVIEW_PATTERNS, SKIN_LIST, "patterns", "The whole stage, then each pattern that can be seen alone.", SKIN_FIELDS(PATTERN_TABLE)) \
    NAME(STAGE_PREVIEW_FIELD, SKIN_AREA, "field", "The field.") \
    NAME(STAGE_PREVIEW_WHOLE, SKIN_AREA, "whole", "The whole song: its sections, how many bullets there are, and hits.") \
    NAME(STAGE_PREVIEW_CLOSE_UP, SKIN_AREA, "close_up", "A part of the song: its beats, waves, volleys and notes.") \
    NAME(STAGE_PREVIEW_SEEK_WHOLE, SKIN_BUTTON, "seek_whole", "Lies over `whole`, and is dragged to set the time.") \
    NAME(STAGE_PREVIEW_SEEK_CLOSE_UP, SKIN_BUTTON, "seek_close_up", "The same over `close_up`.") \
    NAME(STAGE_PREVIEW_PAUSE, SKIN_BUTTON, "pause", "Pauses, or goes on.") \
    NAME(STAGE_PREVIEW_NEXT_DIFFICULTY, SKIN_BUTTON, "next_difficulty", "Shows the next difficulty.") \
    NAME(STAGE_PREVIEW_NEXT_PILOT, SKIN_BUTTON, "next_pilot", "Changes what the ship does.") \
    NAME(STAGE_PREVIEW_NEXT_SPEED, SKIN_BUTTON, "next_speed", "Changes the speed.") \
    NAME(STAGE_PREVIEW_TOGGLE_HITBOXES, SKIN_BUTTON, "toggle_hitboxes", "Shows or hides the hit circles.") \
    NAME(STAGE_PREVIEW_TOGGLE_PATH, SKIN_BUTTON, "toggle_path", "Shows or hides the ship's way.") \
    NAME(STAGE_PREVIEW_TOGGLE_LOOP, SKIN_BUTTON, "toggle_loop", "Repeats this section, or ends the loop.")

#define STAGE_PREVIEW_VOLLEY_FIELDS(NAME, ARRAY) \
    NAME(VOLLEY_BEAT, SKIN_NUMBER, "beat", "When the volley was fired.") \
    NAME(VOLLEY_AGE, SKIN_NUMBER, "age", "Seconds since then.") \
    NAME(VOLLEY_PATTERN, SKIN_TEXT, "pattern", "What it fired.") \
    NAME(VOLLEY_FILE, SKIN_TEXT, "file", "The name of the file that has its cannon.") \
    NAME(VOLLEY_LINE, SKIN_NUMBER, "line", "The cannon's line.")

#define STAGE_PREVIEW_PATTERN_FIELDS(NAME, ARRAY) \
    NAME(PATTERN_NAME, SKIN_TEXT, "name", "The pattern's name; empty for the whole stage.") \
    NAME(PATTERN_VOLLEYS, SKIN_NUMBER, "volleys", "How often the stage fires it.") \
    NAME(PATTERN_IS_OWN, SKIN_FLAG, "own", "The stage defines it.")
// clang-format on

SKIN_ENUM(STAGE_PREVIEW_NAMES, SKIN_FIRST_NAME, STAGE_PREVIEW_NAME_COUNT);
SKIN_ENUM(STAGE_PREVIEW_VOLLEY_FIELDS, 0, VOLLEY_FIELD_COUNT);
SKIN_ENUM(STAGE_PREVIEW_PATTERN_FIELDS, 0, PATTERN_FIELD_COUNT);

extern const SkinScene stage_preview_names;
