// A skin that is loaded again whenever one of its files is saved. A broken save keeps the last
// good skin.
#pragma once

#include "app/screen_skin.h"
#include "base/file_watch.h"

// Start from zeros, and read the fields freely.
typedef struct {
    ScreenSkin *skin;      // NULL until one has loaded
    Diagnostics *problems; // of the latest load; they are printed too
    bool is_standing_in;   // the scene has no file, so this is the default skin

    App *app;
    char *wanted;
    const SkinScene *scene;
    Mode mode;
    FileWatch *watch;
} WatchedSkin;

// `wanted` is a file, a folder or a name. The skin that was open before is dropped.
void watched_skin_open(WatchedSkin *self, App *app, const char *wanted, const SkinScene *scene,
                       Mode mode);
void watched_skin_clear(WatchedSkin *self);

// Once a frame. True if a file was saved.
bool watched_skin_update(WatchedSkin *self);
