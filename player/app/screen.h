// One screen of the game. Screens stand on a stack, and only the top one runs.
//
// This base does what all screens share: it loads the scene's skin, runs its `scene` and
// `fade_out` timers, draws it, and turns keys, buttons and clicks into the screen's commands. A
// screen's own struct starts with a Screen, so that its functions can cast:
//
//     typedef struct { Screen screen; int hour; } ClockScreen;
//     static const ScreenClass CLASS = {
//         .scene = &clock_names, SCREEN_COMMANDS(COMMANDS), .fill = fill};
//
//     ClockScreen *clock = g_new0(ClockScreen, 1);
//     app_push(app, screen_init(&clock->screen, &CLASS, app));
//
// A new scene also needs its line in screens/scenes.c, and a file in the default skin.
#pragma once

#include "app/list_cursor.h"
#include "app/screen_command.h"
#include "app/screen_skin.h"
#include "app/text_field.h"

typedef enum { MOUSE_PRESS, MOUSE_MOVE, MOUSE_RELEASE, MOUSE_WHEEL } MouseEventType;

// Only the left button is reported here. See also ON_RIGHT_CLICK.
typedef struct {
    MouseEventType type;
    DrawPoint point; // on the canvas; not for the wheel
    SkinHit hit;     // what the skin has there; each index is -1 for nothing
    int clicks;      // of a press: 2 is the second half of a double click
    bool is_held;    // of a move: it is a drag
    int notches_up;  // of the wheel
} MouseEvent;

#define SCREEN_COMMANDS(table) .commands = (table), .command_count = G_N_ELEMENTS(table)

// Anything may be left out, but for either `scene` or `draw`.
typedef struct {
    const SkinScene *scene;
    const ScreenCommand *commands; // the first enabled row with a control takes it
    size_t command_count;

    // Draws at the full rate, and has INPUT_IN_PLAY read on threads. Other screens idle cheaply.
    bool is_real_time;
    // No command or mouse works until the skin's #STARTINPUT, as presses may still be coming.
    bool delays_input;
    // Its time starts anew whenever it becomes the top screen.
    bool restarts_when_shown;
    // For --shot result: it is a result, whose entrance has settled after this long.
    double result_after_s;

    // ---- Each frame ----

    // Keep whatever moves the game on here: frames that nobody sees are not drawn.
    void (*update)(Screen *screen);
    // Sets the values that the skin is about to be drawn from. They last from frame to frame.
    void (*fill)(Screen *screen, SkinValue *values);
    // In place of filling and drawing the skin.
    void (*draw)(Screen *screen, DrawList *list);
    // A second list, with a canvas of its own, that is drawn over the first but is in no shot.
    const DrawList *(*draw_over)(Screen *screen);

    // ---- What the player does ----

    // Every game key and menu action, with its own time and before any command that it gives.
    void (*input)(Screen *screen, const InputEvent *event);
    // Sees each command that is given. Returning true keeps it from running.
    bool (*intercept)(Screen *screen, const ScreenCommand *command);
    // What no command's ON_BUTTON() and no `list` has taken.
    void (*mouse)(Screen *screen, const MouseEvent *event);
    // A key with an ASCII character, before any command: for jumping by a letter, or for spelling a
    // number. The keys with digits give those in any layout. Returns whether it was taken.
    bool (*character)(Screen *screen, char character);
    // The screen's `field` has taken some typing.
    void (*typed)(Screen *screen);
    // A file's path or some text, dropped on the window or pasted with Ctrl+V. Never empty.
    void (*drop)(Screen *screen, const char *text);
    void (*paste)(Screen *screen, const char *text);
    // The player has turned to another window.
    void (*focus_lost)(Screen *screen);

    // ---- Its life ----

    // Whenever it becomes the top screen, the first time too: choose the bindings here.
    void (*show)(Screen *screen);
    // In place of being popped, once it has faded out. Its `fade_out` timer is off again.
    void (*faded)(Screen *screen);
    // For --shot: whether a song is under way, and its time.
    bool (*song_time)(const Screen *screen, int64_t *time_us);
    // Frees what the screen's own struct holds. Also called when the window is closed: save
    // whatever must not be lost.
    void (*clear)(Screen *screen);
    // In place of `clear` when the display has died, or in the middle of it: only save, with no
    // call to SDL or the video. The program then ends.
    void (*rescue)(Screen *screen);
} ScreenClass;

struct Screen {
    const ScreenClass *class;
    App *app;
    ScreenSkin *skin;  // of the class's scene; loaded by the time that it is first shown
    SkinValue *values; // one for each of the scene's names
    SkinState state;   // what is drawn: those values, and any lanes that `fill` adds
    TextField field;   // takes the keyboard from text_field_start() on
    int64_t opened_us;
    int64_t leaving_us; // when its fade began, or NOT_YET
    bool is_repeat;     // the command that is being given comes from a held key

    // Private: see screen_steer_list().
    ListCursor *list;
    int list_name;
};

// `screen` is zeroed, and starts a block that g_free() may free. Returns it.
Screen *screen_init(Screen *screen, const ScreenClass *class, App *app);
// Only for a screen that was never pushed. Takes NULL.
void screen_free(Screen *screen);

// Loads the player's skin now, or again. Otherwise it is loaded for 7 keys when first shown.
void screen_load_skin(Screen *screen, Mode mode);
// Takes `skin` in its place.
void screen_set_skin(Screen *screen, ScreenSkin *skin);

// For a `fill` that sets everything afresh: zeroes the values of the scene's own names.
void screen_clear_values(Screen *screen);

// For a SKIN_AREA that says where `field` is, so that an input method opens beside it.
SkinArea screen_field_area(Screen *screen);

// Has the keys, the wheel and clicks move `cursor`, and shows it in the scene's list `name`. A
// click on the selected row confirms.
void screen_steer_list(Screen *screen, ListCursor *cursor, int name);

// Since it opened: the skin's `scene` timer.
double screen_seconds(const Screen *screen);
// False while it delays input, and while it is leaving.
bool screen_takes_input(const Screen *screen);

// Runs the first enabled command that has this control. Returns whether there was one.
bool screen_trigger(Screen *screen, Trigger trigger);

// Fades out for the skin's #FADEOUT, and is then popped. A second call changes nothing.
void screen_leave(Screen *screen);
bool screen_is_leaving(const Screen *screen);
// Calls the fade off.
void screen_stay(Screen *screen);

// ---- For the app's loop ----

void screen_show(Screen *screen);
void screen_update(Screen *screen);
void screen_draw(Screen *screen, DrawList *list);
// Returns whether the event is used up, and must not become input.
bool screen_take_event(Screen *screen, const SDL_Event *event);
void screen_take_input(Screen *screen, const InputEvent *event);
bool screen_shows_result(const Screen *screen);
