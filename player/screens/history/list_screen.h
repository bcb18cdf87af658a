// What the history and levels screens share: one list to move through by keys, turntable or
// mouse, buttons that have keys too, and a fade on leaving.
#pragma once

#include "app/screen.h"
#include "screens/history/list_cursor.h"

typedef struct ListScreen ListScreen;

typedef struct {
    const SkinScene *scene;
    int list; // among the scene's names

    // The scene's button that each input presses, or 0.
    int on_confirm, on_back, on_left, on_right, on_start, on_select;
    int on_remove; // a controller's key 3, or a gamepad's X
    struct {
        SDL_Scancode key;
        int button;
    } shortcuts[4];

    void (*press)(ListScreen *screen, int button);
    // Once a frame. With `wait` it first reads all there is to show.
    void (*update)(ListScreen *screen, double time_s, bool wait);
    void (*clear)(ListScreen *screen);
} ListScreenClass;

// The first member of a screen's own struct, which it frees with itself.
struct ListScreen {
    Screen screen;
    const ListScreenClass *class;
    SkinValue *values;
    OldCursor *cursor;

    // Private.
    ScreenSkin *skin;
    bool is_leaving;
    int64_t leaving_us;
};

// `values` and `cursor` must be set by then.
Screen *list_screen_open(ListScreen *screen, App *app, const ListScreenClass *class);

// Fades out, and pops the screen.
void list_screen_leave(ListScreen *screen);
