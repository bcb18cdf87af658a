// A part of a sample, and how to play it: the words that the mixer and its callers share.
#pragma once

#include "audio/sample.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

// Each bus has its own volume. The first two are the song: they pause with it,
// and a seek silences them. The others play on regardless.
typedef enum {
    BUS_KEYS,
    BUS_BACKGROUND,
    BUS_EFFECTS,
    BUS_PREVIEW,
    BUS_MENU_SOUNDS,
    BUS_MENU_MUSIC,
    BUS_COUNT,
} Bus;

static inline bool bus_is_song(Bus bus) {
    return bus == BUS_KEYS || bus == BUS_BACKGROUND;
}

// A range of a sample. Its address is its identity: a Sound has one voice, so
// playing it again restarts it, while two Sounds of one sample overlap.
typedef struct {
    const Sample *sample;
    int64_t first_frame;
    int64_t end_frame;
    double start_s;    // first_frame before rounding, in song time
    atomic_int *users; // the mixer takes one off when a cue or voice is done; may be NULL
} Sound;

// How to play a Sound.
typedef struct {
    Bus bus;
    float gain; // 1 is as recorded
    bool loops;
    // Above 0, it stands in for this note and is heard dulled, unless the note has been struck by
    // then. Notes are numbered from 1 in the song's order. Only on the key bus.
    int32_t dulled_note;
    float speed; // plays it so much faster, like a tape; 0 is 1
} Playback;
