// A skin at work on any scene, for its author: it is loaded again on each save, and can be paused,
// scrubbed and pointed at. docs/skins.md has its keys.
#pragma once

#include "screens/preview/scene_demo.h"

// Its strings must outlive the screen.
typedef struct {
    const char *skin; // a file, a folder or a name
    const SkinScene *scene;
    DemoSong song;
    int state; // indexes samples_states()
    double start_s;
    bool starts_paused;
} PreviewOptions;

// NULL, after a message, if the song cannot be loaded; headless, also if the skin cannot. Esc pops
// it. Headless, its time is that of the shots, and it ends after the last.
Screen *preview_screen_new(App *app, const PreviewOptions *options);
