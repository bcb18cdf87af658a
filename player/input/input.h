// Keyboards, joysticks, gamepads and MIDI, as one stream of timestamped events.
// The main thread pumps it:
//
//     while (SDL_PollEvent(&event))
//         input_handle(input, &event);
//     for (InputEvent happened; input_next(input, &happened);)
//         ...
//
// In play, threads read the devices instead, so that no key waits for a frame. What they read comes
// out of input_next() all the same, and goes to the listener at once.
#pragma once

#include "input/bindings.h"
#include "input/event.h"
#include "input/flight_lanes.h"
#include "input/turntable.h"

#include <glib.h>
#include <stdbool.h>

#define INPUT_DEFAULT_DEBOUNCE_MS 5

struct SDL_Window;
union SDL_Event;
typedef struct Input Input;

// Where menu actions come from. Bound controls give INPUT_KEY in every scene.
typedef enum {
    INPUT_IN_MENU,      // arrows, Enter, Esc; gamepads; a controller's turntable and keys 1, 2, 4
    INPUT_IN_SONG_LIST, // also those lanes on the keyboard, unless text is being typed
    INPUT_IN_PLAY,      // only keyboard keys that are not bound
} InputScene;

// Make it after the window. It starts SDL's joysticks and turns text input off, since an
// input method would take the keys. It begins in a menu, with the default 7-key bindings.
Input *input_new(void);
void input_free(Input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Input, input_free)

// Copies them, and restarts input_device_used(). Controls that are held now hold their new Keys,
// with no event until they are let go: ask input_is_down(). If the bindings name a MIDI control,
// it also looks for MIDI devices.
void input_set_bindings(Input *input, const Bindings *bindings);
const Bindings *input_bindings(const Input *input);

// Copies them. They apply beside the shmup's bindings, so set them before those.
void input_set_flight_lanes(Input *input, const FlightLanes *lanes);
// Whether what was touched last is a rhythm controller that flies the ship by them.
bool input_flies_by_lanes(const Input *input);

void input_set_scene(Input *input, InputScene scene);

// With a window, INPUT_IN_PLAY is read on threads. Other scenes never are, and so cost nothing.
void input_use_threads(Input *input, struct SDL_Window *window);

typedef struct {
    // Gets each INPUT_KEY as it happens, on any thread but on one at a time. It must be quick, and
    // call nothing here.
    void (*take)(void *data, Key key, bool down, int64_t system_us);
    void *data;
} KeyListener;

// It listens until the scene changes.
void input_set_listener(Input *input, KeyListener listener);
// Before `data` is freed. It makes no call to SDL.
void input_forget_listener(Input *input, const void *data);

// After a control changes, further changes wait this long. The first is never delayed.
void input_set_debounce_ms(Input *input, int debounce_ms);

void input_set_turntables(Input *input, TurntableSetup setup);

// Takes any event, and ignores what is not input.
void input_handle(Input *input, const union SDL_Event *event);

// Takes a MIDI message, from any thread. The MIDI devices' own need no call.
void input_handle_midi(Input *input, uint8_t status, uint8_t first, uint8_t second);

// The next event, if there is one. It also runs what happens by time alone: repeats,
// debouncing, a turntable coming to rest.
bool input_next(Input *input, InputEvent *event);

bool input_is_down(const Input *input, Key key);

// The kind of device that pressed the most Keys since the bindings were set, for the score.
DeviceKind input_device_used(const Input *input);

// The kind that was touched last, for naming controls on the screen.
DeviceKind input_device_last(const Input *input);

// The name of pad 1 to CONTROL_MAX_PADS, or NULL if it is not plugged in.
const char *input_pad_name(const Input *input, int pad);

// The next press becomes INPUT_CAPTURED for `key`, and does nothing else. The caller then
// uses bindings_bind(). Set that layout's bindings first: they decide how pads are read.
void input_capture(Input *input, Key key);
void input_cancel_capture(Input *input);

// For tests: reads the time from here, rather than from the system.
void input_set_clock(Input *input, const int64_t *clock_us);
