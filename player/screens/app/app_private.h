// What the files of this folder share.
#pragma once

#include "screens/app/app.h"
#include "screens/app/overlay.h"
#include "screens/app/shots.h"

struct App {
    AppOptions options;
    Settings *settings;
    const char *system_language, *language;
    Video *video;
    Speaker *speaker;
    Input *input;
    Overlay *overlay;
    Shots *shots;
    DrawList *list;
    AppDrawing drawing;
    bool has_pointer; // when driven: where the last mouse motion left it
    SDL_Point pointer;

    GPtrArray *stack;
    GPtrArray *removed; // screens to free once their function has returned
    Screen *shown;      // the last one whose `show` was called
    bool is_quitting;
    bool has_failed;

    int64_t time_us;
    int64_t last_frame_us;    // when it was due
    int64_t last_activity_us; // input, or a change of screen
    GByteArray *idle_frame;   // the bytes of the draw list that was painted last, while idle
    bool has_moving_picture;  // in this frame: a video changes while its draw list does not
    bool wants_screenshot;
    bool has_failed_to_save_settings;
};

// NULL when there is none, or the app is quitting.
Screen *app_top(const App *app);

// Frees removed screens and shows the new top one.
void app_settle_stack(App *app);
