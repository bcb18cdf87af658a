// A preview's clock, which loops, pauses and jumps. Where a song plays, the clock is the song's.
#pragma once

#include "screens/preview/rehearsal.h"
#include "session/soundtrack.h"

// Read `time_s` freely, and set the two flags.
typedef struct {
    double time_s;
    bool is_paused;
    bool is_held; // by a drag

    App *app;
    Soundtrack *track;
    int64_t updated_us;
    double song_s; // that the track was started with
} Playhead;

// Once a frame. `chart` must stay the same, and alive, until playhead_stop().
void playhead_update(Playhead *head, const Chart *chart, RehearsalTimes times);
void playhead_seek(Playhead *head, double time_s);
// Ends the sound and lets go of the chart.
void playhead_stop(Playhead *head);
