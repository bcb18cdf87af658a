// The names that describe a run, for the shmup and shmup_result scenes. Their own names start at
// RUN_NAMES_END.
#pragma once

#include "screens/song/song_names.h"

// clang-format off
#define RUN_NAMES(NAME, ARRAY) \
    NAME(RUN_STAGE, SKIN_TEXT, "stage", "The stage's title.") \
    NAME(RUN_HYPER, SKIN_FLAG, "hyper_stage", "The stage is played on hyper, not on standard.") \
    NAME(RUN_RATING, SKIN_NUMBER, "rating", "How hard the stage is to dodge, 1 to 12; 0 if that is not known.") \
    NAME(RUN_AUTO, SKIN_FLAG, "auto", "The game flies the ship.") \
    NAME(RUN_REPLAY, SKIN_FLAG, "replay", "A stored run is shown.") \
    NAME(RUN_PRACTICE, SKIN_FLAG, "practice", "The run is practice.") \
    NAME(RUN_NO_FAIL, SKIN_FLAG, "no_fail", "The ship flies on with no health.") \
    NAME(RUN_STORED, SKIN_FLAG, "stored", "The run goes into the score history.") \
    NAME(RUN_SCORE, SKIN_NUMBER, "score", "The score.") \
    NAME(RUN_HAS_BEST, SKIN_FLAG, "has_best", "The stage had a best score before this run.") \
    NAME(RUN_BEST_SCORE, SKIN_NUMBER, "best_score", "The stage's best score before this run.") \
    NAME(RUN_HITS, SKIN_NUMBER, "hits", "Times that the ship was hit.") \
    NAME(RUN_GRAZES, SKIN_NUMBER, "grazes", "Near misses.") \
    NAME(RUN_KILLS, SKIN_NUMBER, "kills", "Enemies destroyed.") \
    NAME(RUN_BOMBS_USED, SKIN_NUMBER, "bombs_used", "Bombs used.") \
    NAME(RUN_MAX_CHAIN, SKIN_NUMBER, "max_chain", "The longest chain.") \
    NAME(RUN_BEAT_ACTIONS, SKIN_NUMBER, "beat_actions", "Presses of fire or bomb on the beat.") \
    NAME(RUN_PHASES_BROKEN, SKIN_NUMBER, "phases_broken", "Boss phases shot down in time.") \
    NAME(RUN_BULLETS_FIRED, SKIN_NUMBER, "bullets_fired", "Bullets that the enemies fired.") \
    NAME(RUN_PROGRESS, SKIN_NUMBER, "progress", "How much of the stage has been flown, 0 to 1.") \
    NAME(RUN_CLEARED, SKIN_FLAG, "cleared", "The ship lived to the stage's end.") \
    NAME(RUN_DESTROYED, SKIN_FLAG, "destroyed", "The run ended early with the ship's loss.") \
    NAME(RUN_FINISHED, SKIN_FLAG, "finished", "The run reached the stage's end.") \
    NAME(RUN_HEALTH_HISTORY, SKIN_SERIES, "health_history", "Health so far, across the stage.") \
    NAME(RUN_SCORE_HISTORY, SKIN_SERIES, "score_history", "The score so far, across the stage.") \
    NAME(RUN_RETRY, SKIN_BUTTON, "retry", "Starts the stage again.") \
    NAME(RUN_LEAVE, SKIN_BUTTON, "leave", "Leaves the stage.")
// clang-format on

SKIN_ENUM(RUN_NAMES, SONG_NAMES_END, RUN_NAMES_END);
