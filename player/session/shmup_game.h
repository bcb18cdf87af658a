// The shmup in a session: a stage flown to its song (strike_sounds.h). When the stage's file is
// saved it is loaded again: the run then goes on unstored, or as it was if the file has errors.
#pragma once

#include "base/file_watch.h"
#include "session/game.h"
#include "session/live_strikes.h"
#include "session/loaded_stage.h"

// Read the first fields freely. A retry or a reload replaces what they point to, so ask each frame.
typedef struct {
    SessionGame game;
    LoadedStage *stage; // NULL until it is laid out, and so is `shmup`
    Shmup *shmup;
    // Flies a rival's run in a race, or the proved path in practice if the player wants it; or
    // NULL.
    Shmup *ghost;
    ShmupOptions options; // as they apply now: a reload turns no-fail on
    int generation;       // goes up whenever these are replaced
    int reloads;
    Diagnostics *reload_errors; // of the file as it was last saved; NULL if it loaded

    GArray *flown; // KeyEvents as they were applied, of which the first `flown_count` are past
    guint flown_count;
    guint next_ghost_key;
    LiveStrikes *live;
    FileWatch *watch;
    LoadedStage *loading; // the job's until `has_loaded`
    bool has_loaded;
    // For a retry that starts elsewhere: the job's while it `is_searching`.
    ShmupOptions search_options;
    Dodge found_path;
    bool is_searching, has_searched;
    atomic_bool is_closing;
} ShmupGame;

extern const GameClass SHMUP_GAME;

// Whether `ghost` is a rival's.
bool shmup_game_is_race(const ShmupGame *self);
