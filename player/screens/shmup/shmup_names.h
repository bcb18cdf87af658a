// The names that a skin may use while a shmup stage is played.
#pragma once

#include "screens/shmup/run_names.h"

enum { SHMUP_ERROR_LINES = 3, SHMUP_GOAL_LINES = 4 };

// clang-format off
#define SHMUP_NAMES(NAME, ARRAY) \
    NAME(SHMUP_FIELD, SKIN_AREA, "field", "The playing field, 6 wide to 7 high.") \
    NAME(SHMUP_RADAR, SKIN_AREA, "radar", "The mini-map.") \
    NAME(SHMUP_HAS_RADAR, SKIN_FLAG, "has_radar", "The ship has a radar.") \
    NAME(SHMUP_ROAMING, SKIN_FLAG, "roaming", "The ship roams a world, and not a lane.") \
    NAME(SHMUP_LOADING, SKIN_FLAG, "loading", "The stage has not started yet.") \
    NAME(SHMUP_LOAD_PROGRESS, SKIN_NUMBER, "load_progress", "How much has been loaded, 0 to 1.") \
    NAME(SHMUP_STARTED, SKIN_TIMER, "started", "Since the lead-in began.") \
    NAME(SHMUP_ENDED, SKIN_TIMER, "ended", "Since the song ended or the ship was lost.") \
    NAME(SHMUP_TIME_LEFT, SKIN_NUMBER, "time_left", "Seconds to the song's end.") \
    NAME(SHMUP_BPM, SKIN_NUMBER, "bpm", "The tempo now.") \
    NAME(SHMUP_BEATS, SKIN_NUMBER, "beats", "The song's position in beats.") \
    NAME(SHMUP_PULSE, SKIN_NUMBER, "pulse", "1 on a beat, fading to 0. Keep what it lights small.") \
    NAME(SHMUP_FLASHES, SKIN_FLAG, "flashes", "The player allows large flashes.") \
    NAME(SHMUP_HEALTH, SKIN_NUMBER, "health", "The ship's health, 0 to 1.") \
    NAME(SHMUP_HURT, SKIN_TIMER, "hurt", "Since the ship was last hit.") \
    NAME(SHMUP_BOMBS, SKIN_NUMBER, "bombs", "Bombs left.") \
    NAME(SHMUP_CHAIN, SKIN_NUMBER, "chain", "Notes struck in a row.") \
    NAME(SHMUP_CHAIN_LEFT, SKIN_NUMBER, "chain_left", "How near the multiplier is to its highest, 0 to 1.") \
    NAME(SHMUP_MULTIPLIER, SKIN_NUMBER, "multiplier", "What points are multiplied by.") \
    NAME(SHMUP_GROOVE, SKIN_NUMBER, "groove", "The same as `chain`.") \
    NAME(SHMUP_ON_BEAT, SKIN_TIMER, "on_beat", "Since a note was last struck.") \
    NAME(SHMUP_JUDGE, SKIN_TIMER, "judge", "Since the latest strike or missed note.") \
    NAME(SHMUP_JUDGE_GRADE, SKIN_NUMBER, "judge_grade", "Its judgement: 0 PGREAT to 3 BAD, 4 a missed note, 5 a stray strike.") \
    NAME(SHMUP_JUDGE_DELAY, SKIN_NUMBER, "judge_delay", "Its error in milliseconds; late is positive.") \
    NAME(SHMUP_FAST, SKIN_TIMER, "fast", "Since the latest judgement, if it was early and not a PGREAT.") \
    NAME(SHMUP_SLOW, SKIN_TIMER, "slow", "Since the latest judgement, if it was late and not a PGREAT.") \
    NAME(SHMUP_POWER, SKIN_NUMBER, "power", "The guns' power, 0 to 4.") \
    NAME(SHMUP_POWERED_UP, SKIN_TIMER, "powered_up", "Since the power last rose.") \
    NAME(SHMUP_CHARGE, SKIN_NUMBER, "charge", "The overdrive's charge, 0 to 1.") \
    NAME(SHMUP_CHARGED, SKIN_TIMER, "charged", "While the overdrive is ready, and the bomb key sets it off.") \
    NAME(SHMUP_OVERDRIVE, SKIN_TIMER, "overdrive", "While the overdrive lasts.") \
    NAME(SHMUP_OVERDRIVE_LEFT, SKIN_NUMBER, "overdrive_left", "How much of it is left, 1 to 0.") \
    ARRAY(SHMUP_GOAL, SHMUP_GOAL_LINES, SKIN_TEXT, "goal", "One of the stage's goals. Of more than four, those that are met give way.") \
    ARRAY(SHMUP_GOAL_DONE, SHMUP_GOAL_LINES, SKIN_NUMBER, "goal_done", "How many of its targets are destroyed.") \
    ARRAY(SHMUP_GOAL_NEEDED, SHMUP_GOAL_LINES, SKIN_NUMBER, "goal_needed", "How many it asks for.") \
    NAME(SHMUP_GOAL_MET, SKIN_TIMER, "goal_met", "Since a goal was last met.") \
    NAME(SHMUP_CAPTION_TITLE, SKIN_TEXT, "caption_title", "The large words of the stage's caption, with the player's keys filled in.") \
    NAME(SHMUP_CAPTION_TEXT, SKIN_TEXT, "caption_text", "The line or two under them.") \
    NAME(SHMUP_CAPTION_PROGRESS, SKIN_NUMBER, "caption_progress", "How much of that caption's time has passed, 0 to 1.") \
    NAME(SHMUP_SHIP_X, SKIN_NUMBER, "ship_x", "Where the ship is, 0 to 1 across the field.") \
    NAME(SHMUP_SHIP_Y, SKIN_NUMBER, "ship_y", "Where the ship is, 0 to 1 down the field.") \
    NAME(SHMUP_BOSS, SKIN_TIMER, "boss", "Since a boss arrived, for as long as it is there.") \
    NAME(SHMUP_BOSS_NAME, SKIN_TEXT, "boss_name", "The boss's name.") \
    NAME(SHMUP_BOSS_PORTRAIT, SKIN_AREA, "boss_portrait", "The boss's picture.") \
    NAME(SHMUP_BOSS_HEALTH, SKIN_NUMBER, "boss_health", "The boss's health in this phase, 0 to 1.") \
    NAME(SHMUP_BOSS_X, SKIN_NUMBER, "boss_x", "Where the boss is, 0 to 1 across the field.") \
    NAME(SHMUP_PHASE_BEGAN, SKIN_TIMER, "phase_began", "Since the boss's phase began.") \
    NAME(SHMUP_PHASE_BROKEN, SKIN_TIMER, "phase_broken", "Since a phase was last shot down.") \
    NAME(SHMUP_BOSS_BROKEN, SKIN_FLAG, "boss_broken", "The boss fires harmless gold.") \
    NAME(SHMUP_BOSS_DESTROYED, SKIN_TIMER, "boss_destroyed", "Since a boss's last phase was shot down.") \
    NAME(SHMUP_PHASE_NAME, SKIN_TEXT, "phase_name", "The name of the boss's phase.") \
    NAME(SHMUP_PHASE, SKIN_NUMBER, "phase", "The number of the boss's phase, from 1.") \
    NAME(SHMUP_PHASE_COUNT, SKIN_NUMBER, "phase_count", "How many phases the boss has.") \
    NAME(SHMUP_PHASE_TIME_LEFT, SKIN_NUMBER, "phase_time_left", "How much of the boss's phase is left, 1 to 0.") \
    NAME(SHMUP_PAUSED, SKIN_TIMER, "paused", "Since the pause menu opened.") \
    NAME(SHMUP_PAUSE_CHOICE, SKIN_NUMBER, "pause_choice", "The pause menu's selected row: 0 resume, 1 retry, 2 leave.") \
    NAME(SHMUP_RESUME, SKIN_BUTTON, "resume", "Closes the pause menu.") \
    NAME(SHMUP_RESUMING, SKIN_TIMER, "resuming", "Runs for 1.5 seconds before a pause ends.") \
    NAME(SHMUP_RELOADED, SKIN_TIMER, "reloaded", "Since the stage's file was read again.") \
    NAME(SHMUP_MOVE_KEYS, SKIN_TEXT, "move_keys", "The controls that move the ship.") \
    NAME(SHMUP_FIRE_KEY, SKIN_TEXT, "fire_key", "The control that fires.") \
    NAME(SHMUP_STRIKE_KEY, SKIN_TEXT, "strike_key", "The control that strikes.") \
    NAME(SHMUP_FOCUS_KEY, SKIN_TEXT, "focus_key", "The control that focuses.") \
    NAME(SHMUP_BOMB_KEY, SKIN_TEXT, "bomb_key", "The control that bombs, or sets off the overdrive.") \
    NAME(SHMUP_PAUSE_KEY, SKIN_TEXT, "pause_key", "The control that pauses.") \
    ARRAY(SHMUP_ERROR, SHMUP_ERROR_LINES, SKIN_TEXT, "error", "A mistake in the stage's file, until it is mended: the place, the cause and the line itself.")
// clang-format on

SKIN_ENUM(SHMUP_NAMES, RUN_NAMES_END, SHMUP_NAME_COUNT);

extern const SkinScene shmup_names;
