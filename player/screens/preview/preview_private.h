// What the preview's files share: preview_screen.c runs the scene and takes the author's input,
// and preview_controls.c draws the controls and the messages over it.
#pragma once

#include "app/screen.h"
#include "screens/preview/playhead.h"
#include "screens/preview/preview_screen.h"
#include "screens/preview/probe.h"
#include "screens/preview/watched_skin.h"

typedef struct {
    Screen screen;
    PreviewOptions options; // as they are now
    const SkinScene *first_scene;
    Rehearsal *rehearsal;
    WatchedSkin watched;
    Playhead playhead;
    RehearsalTimes times;
    Probe probe;
    int probe_depth;

    ScreenSkin *controls;
    DrawList *controls_list;
    char *quoted; // the problem's line, up to its column
    // When each last happened, on the app's clock; 0 for never.
    int64_t reloaded_us, touched_us, pointed_us;
} PreviewScreen;

const DrawList *preview_controls_draw(Screen *screen);

// The control under the mouse.
bool preview_controls_hit(const PreviewScreen *self, SkinHit *hit);
// Whether the mouse is on a control or at the bottom edge. Elsewhere it lets them hide, so that
// what is under them can be pointed at.
bool preview_controls_are_wanted(const PreviewScreen *self);
