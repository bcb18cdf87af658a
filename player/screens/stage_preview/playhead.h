// Where the preview is in the song. It runs with the song's sound where there is any, and by the
// app's clock until there is.
#pragma once

#include "app/app.h"
#include "screens/stage_preview/timeline.h"
#include "session/soundtrack.h"

// Read the fields freely, and set `loop` and `whole`.
typedef struct {
    double time_s;
    TimeSpan whole;
    TimeSpan loop; // empty for none
    double speed;

    App *app;
    Soundtrack *track;
    Diagnostics *song_flaws; // missing sounds are no stage's concern
    bool is_heard;
    int64_t updated_us;
} Playhead;

void playhead_init(Playhead *playhead, App *app);
void playhead_clear(Playhead *playhead);

// Borrows `chart` until it is given another, or NULL.
void playhead_set_song(Playhead *playhead, const Chart *chart);
void playhead_set_speed(Playhead *playhead, double speed);
void playhead_seek(Playhead *playhead, double time_s);

// Once a frame.
void playhead_update(Playhead *playhead, bool is_playing);
