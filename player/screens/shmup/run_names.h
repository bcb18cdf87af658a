// The names that describe a run, for the shmup and shmup_result scenes. Their own names start at
// RUN_NAMES_END.
#pragma once

#include "screens/song/song_names.h"

enum { RUN_POINT_KINDS = 8 };

// clang-format off
#define RUN_NAMES(NAME, ARRAY) \
    NAME(RUN_STAGE, SKIN_TEXT, "stage", "The stage's title.") \
    NAME(RUN_HYPER, SKIN_FLAG, "hyper_stage", "The stage is played on hyper.") \
    NAME(RUN_EASY, SKIN_FLAG, "easy_stage", "The stage is played on easy.") \
    NAME(RUN_SHIP, SKIN_TEXT, "ship_name", "The ship: Chord, Echo or Forte; empty if the stage brings its own.") \
    NAME(RUN_RATING, SKIN_NUMBER, "rating", "How hard the stage is to dodge, 1 to 12; 0 if that is not known.") \
    NAME(RUN_AUTO, SKIN_FLAG, "auto", "The game flies the ship.") \
    NAME(RUN_REPLAY, SKIN_FLAG, "replay", "A stored run is shown.") \
    NAME(RUN_PRACTICE, SKIN_FLAG, "practice", "The run is practice.") \
    NAME(RUN_NO_FAIL, SKIN_FLAG, "no_fail", "The ship flies on with no health.") \
    NAME(RUN_STORED, SKIN_FLAG, "stored", "The run goes into the score history.") \
    NAME(RUN_SCORE, SKIN_NUMBER, "score", "The score.") \
    NAME(RUN_HAS_BEST, SKIN_FLAG, "has_best", "The stage had a best score before this run.") \
    NAME(RUN_BEST_SCORE, SKIN_NUMBER, "best_score", "The stage's best score before this run.") \
    NAME(RUN_RIVAL_NAME, SKIN_TEXT, "rival_name", "The rival whose run is raced or watched; else nothing.") \
    NAME(RUN_IS_RACE, SKIN_FLAG, "ghost", "That rival's ship flies beside the player's.") \
    NAME(RUN_RIVAL_SCORE, SKIN_NUMBER, "rival_score", "The score that their run ends on.") \
    NAME(RUN_GHOST_SCORE, SKIN_NUMBER, "ghost_score", "Their score so far.") \
    NAME(RUN_GHOST_HAS_STOPPED, SKIN_FLAG, "ghost_stopped", "Their ship is lost, or they have given up.") \
    NAME(RUN_GHOST_X, SKIN_NUMBER, "ghost_x", "Where their ship is, 0 to 1 across the field. In a roaming stage it may be outside.") \
    NAME(RUN_GHOST_Y, SKIN_NUMBER, "ghost_y", "The same down the field.") \
    NAME(RUN_HITS, SKIN_NUMBER, "hits", "Times that the ship was hit.") \
    NAME(RUN_GRAZES, SKIN_NUMBER, "grazes", "Near misses.") \
    NAME(RUN_KILLS, SKIN_NUMBER, "kills", "Enemies destroyed.") \
    NAME(RUN_BOMBS_USED, SKIN_NUMBER, "bombs_used", "Bombs used.") \
    NAME(RUN_MAX_CHAIN, SKIN_NUMBER, "max_chain", "The longest chain.") \
    NAME(RUN_BEAT_ACTIONS, SKIN_NUMBER, "beat_actions", "Notes struck.") \
    NAME(RUN_NOTES, SKIN_NUMBER, "strike_notes", "The notes to strike in the whole run; 0 in the replay of a run that had none.") \
    NAME(RUN_PGREAT, SKIN_NUMBER, "pgreat", "PGREATs.") \
    NAME(RUN_GREAT, SKIN_NUMBER, "great", "GREATs.") \
    NAME(RUN_GOOD, SKIN_NUMBER, "good", "GOODs.") \
    NAME(RUN_MISSED, SKIN_NUMBER, "missed", "Notes missed, with the BADs.") \
    NAME(RUN_STRAYS, SKIN_NUMBER, "strays", "Strikes that took no note.") \
    NAME(RUN_FAST_COUNT, SKIN_NUMBER, "fast_count", "Early GREATs and GOODs.") \
    NAME(RUN_SLOW_COUNT, SKIN_NUMBER, "slow_count", "Late GREATs and GOODs.") \
    NAME(RUN_MEAN_ERROR, SKIN_NUMBER, "mean_error", "The mean error of the notes struck, in milliseconds; late is positive.") \
    NAME(RUN_GRADE, SKIN_NUMBER, "dj_level", "The run's grade: 0 F to 7 AAA.") \
    NAME(RUN_LAMP, SKIN_NUMBER, "lamp", "The run's lamp: 1 failed, 3 easy, 4 clear, 5 no hit, 7 also a full combo, 8 perfect, 9 max.") \
    ARRAY(RUN_POINTS, RUN_POINT_KINDS, SKIN_NUMBER, "points", "The score's parts: notes, stray strikes, pickups, grazes, enemies, boss phases, goals and the clear.") \
    NAME(RUN_PICKUPS, SKIN_NUMBER, "pickups", "Gems and gold collected.") \
    NAME(RUN_OVERDRIVES, SKIN_NUMBER, "overdrives", "Overdrives set off.") \
    NAME(RUN_GOALS, SKIN_NUMBER, "goals", "How many goals the stage has.") \
    NAME(RUN_GOALS_MET, SKIN_NUMBER, "goals_met", "How many of them are met.") \
    NAME(RUN_PHASES_BROKEN, SKIN_NUMBER, "phases_broken", "Boss phases shot down in time.") \
    NAME(RUN_BULLETS_FIRED, SKIN_NUMBER, "bullets_fired", "Bullets that the enemies fired.") \
    NAME(RUN_PROGRESS, SKIN_NUMBER, "progress", "How much of the stage has been flown, 0 to 1.") \
    NAME(RUN_CLEARED, SKIN_FLAG, "cleared", "The ship lived to the stage's end, and met its goals.") \
    NAME(RUN_DESTROYED, SKIN_FLAG, "destroyed", "The run ended early with the ship's loss.") \
    NAME(RUN_FINISHED, SKIN_FLAG, "finished", "The run reached the stage's end.") \
    NAME(RUN_HEALTH_HISTORY, SKIN_SERIES, "health_history", "Health so far, across the stage.") \
    NAME(RUN_SCORE_HISTORY, SKIN_SERIES, "score_history", "The score so far, across the stage.") \
    NAME(RUN_IS_IN_TOUR, SKIN_FLAG, "in_tour", "The stage is part of a tour, and has no `retry`.") \
    NAME(RUN_RETRY, SKIN_BUTTON, "retry", "Starts the stage again.") \
    NAME(RUN_LEAVE, SKIN_BUTTON, "leave", "Leaves the stage.")
// clang-format on

SKIN_ENUM(RUN_NAMES, SONG_NAMES_END, RUN_NAMES_END);
