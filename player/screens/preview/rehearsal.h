// A scene's state without its screen, as a function of time that may jump either way: for seeing
// a skin at work. Plays and runs are really played, by the game; menus show samples (samples.h).
// It makes no sound and stores nothing.
#pragma once

#include "app/app.h"
#include "chart/chart.h"
#include "skin/skin.h"

typedef struct Rehearsal Rehearsal;

typedef struct {
    const char *path; // a chart or a stage; NULL takes a bundled one
    Mode mode;        // of the bundled chart
    ChartOptions options;
} RehearsalSong;

// Starts in the scene's first state. NULL, with the errors in `diagnostics`, if the song is bad.
Rehearsal *rehearsal_new(App *app, const SkinScene *scene, const RehearsalSong *song,
                         Diagnostics *diagnostics);
void rehearsal_free(Rehearsal *rehearsal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rehearsal, rehearsal_free)

// `state` indexes samples_states(), and goes round.
void rehearsal_set_state(Rehearsal *rehearsal, int state, Diagnostics *diagnostics);
const char *rehearsal_state(const Rehearsal *rehearsal);

const Chart *rehearsal_chart(const Rehearsal *rehearsal);

// A skin's directives say how long its entrance and its exit take.
typedef struct {
    double length_s; // to the end of its fade
    double song_s;   // when the song's time is 0; NAN if no song plays
} RehearsalTimes;
RehearsalTimes rehearsal_times(const Rehearsal *rehearsal, const SkinInfo *skin);

// The state `time_s` after the screen opened; good until the next call.
SkinState *rehearsal_at(Rehearsal *rehearsal, const SkinInfo *skin, double time_s);
