// The running game: the window, the speaker, the input devices and a stack of screens. Headless,
// the very same loop runs on a virtual clock, as fast as it goes.
//
// Keys of its own, on every screen: F11 full screen, F12 screenshot, F3 the performance overlay.
#pragma once

#include "app/menu_sounds.h"
#include "audio/speaker.h"
#include "base/diagnostics.h"
#include "input/input.h"
#include "settings/settings.h"
#include "skin/scene.h"
#include "video/video.h"

#include <SDL_scancode.h>

typedef struct App App;
typedef struct Screen Screen;             // screen.h
typedef struct TachiService TachiService; // tachi/service.h

// A frame to save.
typedef struct {
    bool of_result;
    int64_t time_us; // otherwise, at this song time
    char *path;
} Shot;

typedef struct {
    bool headless;    // no window and no devices; the settings are the defaults
    bool is_driven;   // headless, yet played through SDL's event queue, as a test does
    int fps;          // 0 follows the settings, or is 60 when headless
    const char *skin; // a skin's file, folder or name, in place of the player's; or NULL
    const Shot *shots;
    size_t shot_count;
    bool exit_after_song; // always so when headless and not driven
    bool starts_silent;   // opens no audio device until app_reopen_audio()
} AppOptions;

// Borrows `scenes`, which are all that a skin can draw and end with NULL, and what `options` points
// to. Fails only if there is no display.
App *app_new(const SkinScene *const *scenes, const AppOptions *options, GError **error);
// Frees the screens, top first, and saves the settings.
void app_free(App *app);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(App, app_free)

// Runs until no screen is left, the window is closed or a signal asks it to end. Returns false if
// a shot could not be saved.
bool app_run(App *app);

// One turn of app_run()'s loop, for tests. False once the app has ended.
bool app_frame(App *app);

// A driven app paints nothing: it leaves each frame's lists for whoever drives it.
enum { APP_LAYER_COUNT = 3 };
typedef struct {
    const SkinScene *scene;                  // the top screen's; NULL if that has just changed
    const DrawList *layers[APP_LAYER_COUNT]; // the screen, its `draw_over`, the overlay; or NULL
} AppDrawing;
// Good until the next frame.
AppDrawing app_drawing(const App *app);
// For screen_skin_draw().
void app_note_scene(App *app, const SkinScene *scene, const DrawList *list);

// These take the screen. The change happens at once, but a screen that is removed is freed only
// after its function has returned.
void app_push(App *app, Screen *screen);
void app_replace(App *app, Screen *screen);
void app_pop(App *app);
void app_quit(App *app);
// Quits, for the command to start again under another profile.
void app_switch_profile(App *app, const char *name);
// Runs it to its end and frees it, and then takes up the profile that was asked for, if any.
bool app_finish(App *app);
// Makes app_run() return false: what the command was asked to do could not be done.
void app_mark_failed(App *app);
// NULL when there is none, or the app is quitting.
Screen *app_top(const App *app);
// How many screens are on the stack.
int app_depth(const App *app);

// What to do when a song is over.
typedef enum {
    AFTER_SONG_WAIT, // show the result until the player leaves it; practice loops
    AFTER_SONG_POSE, // show the result; the app quits once it has its shot
    AFTER_SONG_QUIT, // call app_quit()
} AfterSong;
AfterSong app_after_song(const App *app);
// Whether some frame that was asked for has not been saved yet.
bool app_awaits_shots(const App *app);

bool app_is_headless(const App *app);
Video *app_video(App *app);
Speaker *app_speaker(App *app);
TachiService *app_tachi(App *app); // it stays off when headless and not driven
Input *app_input(App *app);        // NULL when headless and not driven

// Sets the player's bindings for a layout, and where menu actions come from. Each screen is shown
// with the 7-key bindings in a menu, so call this in its `show`.
void app_use_keys(App *app, Layout layout, InputScene scene);
InputScene app_input_scene(const App *app);
// Whether a keyboard key may give a command: not where it plays a lane.
bool app_key_is_free(const App *app, SDL_Scancode scancode);
// The player's bindings, headless too: for naming keys on the screen.
Bindings app_bindings(const App *app, Layout layout);

// What the player touched last, and so whose controls the hints name.
typedef enum { HELD_KEYBOARD, HELD_CONTROLLER, HELD_GAMEPAD, HELD_DEVICE_COUNT } HeldDevice;
HeldDevice app_held_device(const App *app);
void app_set_held_device(App *app, HeldDevice device);

// Change them freely. They are saved whenever the top screen changes, and at the end.
Settings *app_settings(App *app);
// Saves now, and brings volumes, full screen, vsync and the language into line. Skins that are
// already loaded keep their words.
void app_apply_settings(App *app);
// Opens the device that the settings name. All sound stops.
void app_reopen_audio(App *app);

// The skin in use: AppOptions.skin, or else the setting.
const char *app_skin(const App *app);
// The same for one screen, whose own setting comes before the one for all.
const char *app_scene_skin(const App *app, const SkinScene *scene, Mode mode);
const SkinScene *const *app_scenes(const App *app);

// The time of this frame, for animations: the system's, or the virtual clock's.
int64_t app_time_us(const App *app);
double app_uptime_s(const App *app);
// In place of such a time, for what has not happened.
#define NOT_YET INT64_MAX
// Seconds from `since_us` to this frame; negative for NOT_YET.
double app_seconds_since(const App *app, int64_t since_us);
// The same as a skin's timer, which is off for NOT_YET.
SkinValue app_timer(const App *app, int64_t since_us);

// What the top screen drew last.
const DrawList *app_canvas(const App *app);
// Where the mouse is on a canvas; false if it is not over the window.
bool app_pointer(const App *app, const DrawList *canvas, DrawPoint *point);

// Shows a message over every screen for some seconds.
void app_notify(App *app, const char *format, ...) G_GNUC_PRINTF(2, 3);
// Shows a problem likewise, and prints it as "FILE: warning: ...". `file` may be NULL.
void app_warn(App *app, const char *file, const char *format, ...) G_GNUC_PRINTF(3, 4);
// Prints all of them, shows the first error or else the first warning, and clears the list.
void app_report(App *app, Diagnostics *diagnostics);

// Saves the next frame, without the overlay, as F12 does.
void app_take_screenshot(App *app);

// See menu_sounds.h. Neither is heard in a song, with --exit, or headless unless driven.
void app_play_sound(App *app, MenuSound sound);
// The music plays for as long as this is called in each frame.
void app_play_music(App *app);

// An idle menu is painted only when its draw list changes, or in a frame in which this is called.
void app_note_moving_picture(App *app);

// For the performance overlay; call it each frame.
void app_count_bullets(App *app, size_t count);
