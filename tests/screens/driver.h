// Plays the whole game as a player does, with no window and on the virtual clock: keys and the
// mouse go in through SDL's event queue, and what comes out is what is drawn and what is stored.
// It knows nothing of any screen's insides, but for the values that it gives its skin.
//
// A test runs the same on every machine. It is noon UTC on 1 March 2026, the seeds are fixed, and
// work in the background ends before the next frame begins.
#pragma once

#include "app/screen.h"
#include "support/support.h"

enum { DRIVER_NOW = 1772366400 };

// In place of support_init().
void driver_init(int *argc, char ***argv);

// An app with no screen yet. A NULL `skin` is the default one.
App *driver_new(const char *skin);
// The game at song select, past the welcome.
App *driver_open(const char *skin);

// ---- Time ----

void driver_wait(App *app, double seconds);
// Until the song on the top screen has reached this time.
void driver_wait_for_song(App *app, double song_s);
// These fail if it does not come within a minute of the game's time.
void driver_wait_for_scene(App *app, const char *scene);
void driver_wait_for_text(App *app, const char *text);

// Runs the song that has been opened up to its result, as fast as it goes.
void driver_skip_to_result(App *app);
// The same, and then closes the game.
void driver_finish_song(App *app);

// ---- Input. Each waits the few frames that the game takes to answer. ----

// `keys` are control names parted by blanks; "+q" holds one down and "-q" lets it go.
void driver_press(App *app, const char *keys);
// The same, but all in the next frame, and without waiting.
void driver_queue_keys(const char *keys);
// The same, and then waits.
void driver_press_at_once(App *app, const char *keys);
void driver_send(App *app, SDL_Event event);
void driver_type(App *app, const char *text);
// Drops a file or a folder of the scratch folder on the window.
void driver_drop(App *app, const char *name);

SDL_Joystick *driver_plug_gamepad(App *app);
// `controls` are SDL's names, parted by blanks.
void driver_press_gamepad(App *app, SDL_Joystick *pad, const char *controls);

// Where the mouse lights nothing up.
#define DRIVER_CORNER ((DrawPoint){0, 0})
// Moves the mouse, on the default skin's canvas. `buttons` are held, as SDL_BUTTON_LMASK.
void driver_point(App *app, DrawPoint point, uint32_t buttons);
// Points there first. `clicks` is 2 for the second half of a double click.
void driver_click(App *app, DrawPoint point, uint8_t button, uint8_t clicks);
// Presses the left button there, to begin a drag.
void driver_hold_button(App *app, DrawPoint point);
// One left click on driver_find()'s point.
void driver_click_text(App *app, const char *text);
void driver_turn_wheel(App *app, int notches_up);
// Opens song select's menu, clicks this item, and takes the mouse out of the way.
void driver_choose_from_menu(App *app, const char *label);

// ---- What a player or a script can see ----

// The name that skins know the top screen by; "" once the game has ended.
const char *driver_scene(const App *app);
// The frame's texts in drawing order, one to a line. It lasts as long as the program.
const char *driver_texts(const App *app);
// Whether whole lines of those are `lines`, such as "MAX COMBO\n4".
bool driver_sees(const App *app, const char *lines);
// A point on the last text that is exactly `text`.
DrawPoint driver_find(const App *app, const char *text);
// One of the top screen's values, in a frame that is drawn now.
SkinValue driver_value(App *app, int name);
// A field of every row of such a list, parted by "|". It lasts as long as the program.
const char *driver_rows(App *app, int list, int field);
// The frame as pixels.
struct Picture *driver_paint(App *app);
// The first row that a query gives from scores.db, parted by "|"; "" if there is none.
const char *driver_query(const char *sql);

#define assert_scene(app, name) g_assert_cmpstr(driver_scene(app), ==, name)
#define assert_sees(app, lines)                                                          \
    G_STMT_START {                                                                       \
        if (!driver_sees(app, lines))                                                    \
            g_error("%s: \"%s\" is not among:\n%s", G_STRLOC, lines, driver_texts(app)); \
    }                                                                                    \
    G_STMT_END
#define assert_shown(app, name, expected) \
    g_assert_cmpstr(driver_value(app, name).text, ==, expected)
#define assert_setting(app, id, value) \
    g_assert_cmpstr(settings_text(app_settings(app), id), ==, value)
