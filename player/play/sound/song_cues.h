// Every sound of a perfect play in time order, and a cursor that hands them to a
// Speaker a little ahead of its clock, so that each starts on its exact frame.
#pragma once

#include "audio/speaker.h"
#include "chart/chart.h"

#include <glib.h>
#include <stdbool.h>

// How far ahead, in real time. Drawing may stall for nearly this long and no sound is late.
#define SONG_LOOKAHEAD_US 1000000

typedef struct {
    double time_s;
    SoundSlot slot;
    Bus bus; // BUS_KEYS for a note's sound
} SongCue;

// An array of SongCue.
GArray *song_cues_new(const Chart *chart);

// Set the fields above `next`, and start it. It borrows what it points to.
typedef struct {
    const GArray *cues;
    SoundBank *bank;
    Speaker *speaker;
    float gain;
    int64_t notes_until_us; // later notes are the player's to strike
    int64_t until_us;       // nothing starts from here on
    size_t next;
} SongCursor;

// Seeks the speaker and runs it at the bank's speed. Sounds that began before
// `from_us` and would still be heard resume in mid-sample.
void song_cursor_start(SongCursor *cursor, int64_t from_us);

void song_cursor_update(SongCursor *cursor);
