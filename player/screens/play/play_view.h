// Turns the state of a play into the state of its skin. It reads no key, clock or file, so the
// play screen, a skin's preview and a benchmark all draw the same frame from the same facts.
// After an attempt's first frame it allocates nothing.
#pragma once

#include "screens/play/play_names.h"
#include "session/pacemaker.h"
#include "session/request.h"
#include "settings/settings.h"
#include "video/bga.h"

typedef struct PlayView PlayView;

typedef struct {
    const Judge *judge;
    const PersonalBest *best; // or NULL
    double scene_s;           // the screen's clock: any that keeps running
    int64_t time_us;          // the song time that is heard,
    int64_t draw_time_us;     // and the one to draw
    int gear;                 // see LaneControls
    bool is_waiting;          // the song has not started
} PlayMoment;

// Borrows all three. `values` are those of play_names.h, which it fills in.
PlayView *play_view_new(const Chart *chart, const Settings *settings, SkinValue *values);
void play_view_free(PlayView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlayView, play_view_free)

// It is SCROLLING_AS_SET until this is called.
void play_view_set_scrolling(PlayView *view, Scrolling scrolling);

// Starts an attempt. Call it before the first update, and whenever the judge is replaced, as
// for a retry or a step back in time.
void play_view_start(PlayView *view, const Sheet *sheet, KeySource source);

// Shows a key that the judge does not hear: START, SELECT, or a lane's before the song starts.
void play_view_key(PlayView *view, Key key, bool down, double scene_s);

// Sets the values, and the lanes of `state`, which are good until the next call. It leaves alone
// the values that belong to the screen: the timers scene, fade_out, ready, play, close and paused;
// load, loading, device_lost, resume_in and can_retry; the clock and the chart's origin; the names
// of keys; and the passes.
void play_view_update(PlayView *view, const PlayMoment *moment, SkinState *state);

// See lane_view_find().
bool play_view_find_in_lane(const PlayView *view, int64_t time_us, double *position);

// Call it after play_view_update().
void play_view_set_pictures(PlayView *view, BgaFrame frame);
