// The names that describe a shmup run, shared by its play and result scenes.
#pragma once

#include "screens/names/playing/song_names.h"

// They follow the song's names, so such a scene's own enum starts at RUN_NAMES_END.
enum {
    RUN_STAGE = SONG_NAMES_END,
    RUN_HYPER,
    RUN_RATING,
    RUN_AUTO,
    RUN_REPLAY,
    RUN_PRACTICE,
    RUN_NO_FAIL,
    RUN_STORED,
    RUN_SCORE,
    RUN_HAS_BEST,
    RUN_BEST_SCORE,
    RUN_HITS,
    RUN_GRAZES,
    RUN_KILLS,
    RUN_BOMBS_USED,
    RUN_MAX_CHAIN,
    RUN_BEAT_ACTIONS,
    RUN_PHASES_BROKEN,
    RUN_BULLETS_FIRED,
    RUN_PROGRESS,
    RUN_CLEARED,
    RUN_DESTROYED,
    RUN_FINISHED,
    RUN_HEALTH_HISTORY,
    RUN_SCORE_HISTORY,
    RUN_RETRY,
    RUN_LEAVE,
    RUN_NAMES_END,
};

// clang-format off
#define RUN_NAMES \
    [RUN_STAGE] = {SKIN_TEXT, "stage", .doc = "The stage's title."}, \
    [RUN_HYPER] = {SKIN_FLAG, "hyper_stage", .doc = "It is played on hyper, not on standard."}, \
    [RUN_RATING] = {SKIN_NUMBER, "rating", .doc = "How hard it is to dodge, 1 to 12; 0 if that is not known."}, \
    [RUN_AUTO] = {SKIN_FLAG, "auto", .doc = "The game flies the ship."}, \
    [RUN_REPLAY] = {SKIN_FLAG, "replay", .doc = "A stored run is shown."}, \
    [RUN_PRACTICE] = {SKIN_FLAG, "practice", .doc = "It is practice."}, \
    [RUN_NO_FAIL] = {SKIN_FLAG, "no_fail", .doc = "The ship flies on with no health."}, \
    [RUN_STORED] = {SKIN_FLAG, "stored", .doc = "The run goes into the score history."}, \
    [RUN_SCORE] = {SKIN_NUMBER, "score", .doc = "The score."}, \
    [RUN_HAS_BEST] = {SKIN_FLAG, "has_best", .doc = "The stage had a best score before this run."}, \
    [RUN_BEST_SCORE] = {SKIN_NUMBER, "best_score", .doc = "That score."}, \
    [RUN_HITS] = {SKIN_NUMBER, "hits", .doc = "Times that the ship was hit."}, \
    [RUN_GRAZES] = {SKIN_NUMBER, "grazes", .doc = "Near misses."}, \
    [RUN_KILLS] = {SKIN_NUMBER, "kills", .doc = "Enemies destroyed."}, \
    [RUN_BOMBS_USED] = {SKIN_NUMBER, "bombs_used", .doc = "Bombs used."}, \
    [RUN_MAX_CHAIN] = {SKIN_NUMBER, "max_chain", .doc = "The longest chain."}, \
    [RUN_BEAT_ACTIONS] = {SKIN_NUMBER, "beat_actions", .doc = "Presses of fire or bomb on the beat."}, \
    [RUN_PHASES_BROKEN] = {SKIN_NUMBER, "phases_broken", .doc = "Boss phases shot down in time."}, \
    [RUN_BULLETS_FIRED] = {SKIN_NUMBER, "bullets_fired", .doc = "Bullets that the enemies fired."}, \
    [RUN_PROGRESS] = {SKIN_NUMBER, "progress", .doc = "0 to 1 through the stage."}, \
    [RUN_CLEARED] = {SKIN_FLAG, "cleared", .doc = "The ship lived to the stage's end."}, \
    [RUN_DESTROYED] = {SKIN_FLAG, "destroyed", .doc = "The run ended early with the ship's loss."}, \
    [RUN_FINISHED] = {SKIN_FLAG, "finished", .doc = "The run reached the stage's end."}, \
    [RUN_HEALTH_HISTORY] = {SKIN_SERIES, "health_history", .doc = "Health so far, across the stage."}, \
    [RUN_SCORE_HISTORY] = {SKIN_SERIES, "score_history", .doc = "The score so far, likewise."}, \
    [RUN_RETRY] = {SKIN_BUTTON, "retry", .doc = "Starts the stage again."}, \
    [RUN_LEAVE] = {SKIN_BUTTON, "leave", .doc = "Leaves the stage."}
// clang-format on
