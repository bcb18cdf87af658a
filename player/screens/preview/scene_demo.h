// A scene's state without its screen, as a function of time that may jump either way: for seeing
// a skin at work. A song's scenes show a real session, which is sought to the time asked for; the
// rest is made up (samples.h). It stores nothing.
#pragma once

#include "app/app.h"
#include "screens/preview/demo_song.h"
#include "skin/skin.h"

typedef struct SceneDemo SceneDemo;

typedef struct {
    const SkinScene *scene;
    DemoSong song;
    int state;     // indexes samples_states(), and goes round
    bool is_heard; // it loads the song's sounds, for scene_demo_play()
} DemoOptions;

// NULL, with the errors in `diagnostics`, if the song is bad.
SceneDemo *scene_demo_new(App *app, const DemoOptions *options, Diagnostics *diagnostics);
void scene_demo_free(SceneDemo *demo);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SceneDemo, scene_demo_free)

const char *scene_demo_state(const SceneDemo *demo);
const Chart *scene_demo_chart(const SceneDemo *demo);

// When things happen, in seconds since the screen opened. A skin's directives say how long its
// entrance and its exit take.
typedef struct {
    double ready_s, start_s;
    double song_s; // when the song's time is 0; NAN if no song plays
    double end_s, fade_s;
    double length_s; // to the end of the fade
} DemoTimes;
DemoTimes scene_demo_times(const SceneDemo *demo, const SkinInfo *skin);

// The state at `time_s`; good until the next call.
SkinState *scene_demo_at(SceneDemo *demo, const SkinInfo *skin, double time_s);

// Once a frame while time runs: lets the song be heard from `time_s` on. Returns the time to show,
// which is the song's own as soon as that plays.
double scene_demo_play(SceneDemo *demo, const SkinInfo *skin, double time_s);
// Silences it. Call it before time stops or jumps.
void scene_demo_stop(SceneDemo *demo);
