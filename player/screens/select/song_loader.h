// Reads what the player has chosen, off the frame, and then opens the screen that plays it. What
// cannot be read ends in a message.
#pragma once

#include "app/app.h"
#include "db/scores/rivals.h"
#include "screens/select/song_list.h"

typedef enum {
    LOAD_FOR_PLAY, // a chart, a stage or a course
    LOAD_FOR_AUTOPLAY,
    LOAD_FOR_PRACTICE,
    LOAD_FOR_REPLAY,       // the chart's best stored play
    LOAD_FOR_SHMUP,        // the stage that is generated from the chart
    LOAD_FOR_LESSON,       // needs no choice
    LOAD_FOR_SHMUP_LESSON, // nor does this
    LOAD_FOR_GHOST,        // a race with the replay of song_loader_use_rival()
    LOAD_FOR_RIVAL_REPLAY,
} LoadPurpose;

typedef struct SongLoader SongLoader;

SongLoader *song_loader_new(App *app);
void song_loader_free(SongLoader *loader);

// Only while it is not busy. `listing`, which `choice` is from, must last until the screen has
// closed again.
void song_loader_start(SongLoader *loader, LoadPurpose purpose, Choice choice,
                       const Listing *listing);
bool song_loader_is_busy(const SongLoader *loader);

// Before such a start. It borrows `replay` until it is no longer busy.
void song_loader_use_rival(SongLoader *loader, const RivalReplay *replay);

// Once a frame.
void song_loader_update(SongLoader *loader);
