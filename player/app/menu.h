// A screen that is a list of rows, steered by keyboard, mouse or controller. It does the
// selecting, the changing of values, the questions and the key hints; its owner supplies the rows.
//
// A rhythm controller has only up, down, confirm and back, so confirming a value lets up and down
// change it.
//
//     typedef struct { Menu menu; int hour; } ClockMenu;
//     static const MenuClass CLASS = {.scene = &clock_names, .add_rows = add_rows};
//     ClockMenu *clock = g_new0(ClockMenu, 1);
//     return menu_init(&clock->menu, &CLASS, app);
#pragma once

#include "app/menu_names.h"
#include "app/menu_row.h"
#include "app/screen.h"

// Only `scene` and `add_rows` are required.
typedef struct {
    const SkinScene *scene; // its names start with MENU_NAMES
    bool is_real_time;      // see ScreenClass
    // The screen's own, which come before the menu's. See menu_takes_commands().
    const ScreenCommand *commands;
    size_t command_count;
    bool keeps_select; // a controller's Select does not reset the row

    void (*add_rows)(Menu *menu, Rows *rows);
    void (*add_facts)(Menu *menu, Rows *facts); // each frame

    void (*update)(Menu *menu);
    // Sets the scene's own values, after the menu has set its.
    void (*fill)(Menu *menu, SkinValue *values);
    void (*show)(Menu *menu);
    void (*clear)(Menu *menu);

    // These see what happens first, unless a question is open. Returning true ends the matter.
    bool (*character)(Menu *menu, char character); // see ScreenClass
    bool (*input)(Menu *menu, const InputEvent *event);
    bool (*click)(Menu *menu, const SkinHit *hit);
    // A file or text that was dropped on the window, or pasted.
    void (*take_text)(Menu *menu, const char *text);
} MenuClass;

// Takes a typed answer, or says why not; the question then stays open.
typedef bool MenuAnswer(Menu *menu, const char *text, GError **error);

struct Menu {
    Screen screen;
    const MenuClass *class;
    Mode mode;         // that the skin is loaded for
    bool is_unfocused; // the owner steers something else: the rows take no keys
    bool is_suspended; // the owner takes every key, and a click can only go back
    Rows rows;         // read them freely
    ListCursor cursor; // on them
    bool is_adjusting; // up and down change the selected row
    bool is_dragging;  // the mouse holds its slider
    char *question;    // that is open, or NULL

    // Private.
    ScreenClass screen_class;
    GArray *commands;
    Rows facts;
    bool has_stale_rows, has_stale_skin;
    double value_before; // adjusting began
    DrawPoint pressed;   // where the mouse was clicked
    char *problem;
    MenuAnswer *answer; // NULL where the question is whether to remove the row
    char *typed;        // as last drawn
    bool is_secret;
};

// `menu` is zeroed, and starts a block that g_free() may free.
Screen *menu_init(Menu *menu, const MenuClass *class, App *app);

// Has the rows made again before they are next used. That happens by itself after their callbacks.
void menu_refresh(Menu *menu);
// Likewise, and the skin: after a change of skin, language or `mode`.
void menu_reload(Menu *menu);
// Makes the rows again now, and selects this one. Pointers to the old rows end.
void menu_jump(Menu *menu, int row);

// For a command's `is_enabled`: no question is open, and the menu is not suspended.
bool menu_takes_commands(const Screen *screen, int argument);

// NULL if there are no rows.
const Row *menu_selected(Menu *menu);

// Asks for a line of text, which starts as `text`.
void menu_ask(Menu *menu, const char *question, const char *text, MenuAnswer *answer);

// The same for a text that is never drawn, and that no skin gets: it shows as dots.
void menu_ask_secret(Menu *menu, const char *question, const char *text, MenuAnswer *answer);

// For `fill`: names only the key that goes back, while the rows are out of use.
void menu_hint_only_back(SkinValue *values, const char *action);
