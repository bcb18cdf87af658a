// One screen of the game. Screens stand on a stack, and only the top one runs.
//
// A screen's struct starts with a Screen, so that its functions can cast:
//
//     typedef struct { Screen screen; ScreenSkin *skin; } ClockScreen;
//     static const ScreenClass CLASS = {.draw = draw, .input = input, .free = release};
//     clock->screen = (Screen){.class = &CLASS, .app = app};
#pragma once

#include "input/input.h"
#include "skin/draw_list.h"

#include <SDL_events.h>

typedef struct App App;
typedef struct Screen Screen;

// Only `draw` and `free` are required.
typedef struct {
    // Polls input between frames and draws at the full rate. Other screens idle cheaply.
    bool is_real_time;

    // Once a frame. Keep whatever moves the game on here: frames that nobody sees are not drawn.
    void (*update)(Screen *screen);
    void (*draw)(Screen *screen, DrawList *list);
    // A second list, with a canvas of its own, that is drawn over the first but is in no shot.
    const DrawList *(*draw_over)(Screen *screen);

    // Sees each SDL event first: for the mouse, text, dropped files and hot keys. Returning true
    // keeps it from becoming input.
    bool (*event)(Screen *screen, const SDL_Event *event);
    // A game key or a menu action, as soon as it happens.
    void (*input)(Screen *screen, const InputEvent *event);

    // Called whenever it becomes the top screen, the first time too: choose the bindings here.
    void (*show)(Screen *screen);

    // For --shot: whether a song is under way, and its time.
    bool (*song_time)(const Screen *screen, int64_t *time_us);
    // For --shot result: whether a result is on show with its animations settled.
    bool (*shows_result)(const Screen *screen);

    // Also called when the window is closed: save whatever must not be lost.
    void (*free)(Screen *screen);
    // In place of `free` when the display has died, or in the middle of it: only save, with no
    // call to SDL or the video. The program then ends.
    void (*rescue)(Screen *screen);
} ScreenClass;

struct Screen {
    const ScreenClass *class;
    App *app;
    int64_t opened_us; // app_time_us() when it was pushed
};
