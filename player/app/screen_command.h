// A screen's table of commands: what a player can ask of it, and the controls that ask. The same
// row gives the hint that names the control on screen, so the two cannot disagree.
//
//     static const ScreenCommand COMMANDS[] = {
//         {retry, .on = {ON_KEY(R), ON_LANE_KEY(5), ON_GAMEPAD(Y), ON_BUTTON(RESULT_RETRY)}},
//         {skip, -1, .on = {ON_ACTION(LEFT)}, .repeats = true},
//     };
#pragma once

#include "app/app.h"

#include <SDL_gamecontroller.h>

typedef enum {
    TRIGGER_NONE,
    TRIGGER_ACTION,
    TRIGGER_KEY,
    TRIGGER_SHIFT_KEY,
    TRIGGER_CONTROL_KEY,
    TRIGGER_GAME_KEY,
    TRIGGER_LANE_KEY,
    TRIGGER_SELECT_LANE_KEY,
    TRIGGER_GAMEPAD,
    TRIGGER_BUTTON,
    TRIGGER_RIGHT_CLICK,
} TriggerKind;

// One control that gives a command.
typedef struct {
    TriggerKind kind;
    int code;
} Trigger;

// clang-format off
// A MenuAction, from whichever device.
#define ON_ACTION(name) {TRIGGER_ACTION, ACTION_##name}
// A keyboard key, by its place. In song select and in play, one that is bound to a lane gives no
// command, so a command with a letter needs a second key.
#define ON_KEY(name) {TRIGGER_KEY, SDL_SCANCODE_##name}
// These two come before any ON_KEY() of the same key.
#define ON_SHIFT_KEY(name) {TRIGGER_SHIFT_KEY, SDL_SCANCODE_##name}
#define ON_CONTROL_KEY(name) {TRIGGER_CONTROL_KEY, SDL_SCANCODE_##name}
// Whatever is bound to a Key, such as KEY_START.
#define ON_GAME_KEY(key) {TRIGGER_GAME_KEY, key}
// Key 1 to 7 of either side of a rhythm controller; in song select, of the keyboard too.
#define ON_LANE_KEY(number) {TRIGGER_LANE_KEY, number}
// The same while Select is held.
#define ON_SELECT_AND(number) {TRIGGER_SELECT_LANE_KEY, number}
#define ON_GAMEPAD(name) {TRIGGER_GAMEPAD, SDL_CONTROLLER_BUTTON_##name}
// A click on one of the scene's SKIN_BUTTON names.
#define ON_BUTTON(name) {TRIGGER_BUTTON, name}
#define ON_RIGHT_CLICK {TRIGGER_RIGHT_CLICK, 0}
// clang-format on

enum { COMMAND_MOST_TRIGGERS = 8 };

typedef struct {
    void (*run)(Screen *screen, int argument);
    int argument;
    Trigger on[COMMAND_MOST_TRIGGERS];

    // The rest may be left out.
    // While this says no, its controls go on to a later row.
    bool (*is_enabled)(const Screen *screen, int argument);
    bool repeats;       // while its key is held
    bool is_immediate;  // it does not wait for the screen's `delays_input`
    bool works_in_fade; // also while the screen is leaving

    const char *label, *help;             // marked for translation
    const char *hints[HELD_DEVICE_COUNT]; // each in place of the name of that device's control
} ScreenCommand;

bool screen_command_has_trigger(const ScreenCommand *command, Trigger trigger);
bool screen_command_is_enabled(const ScreenCommand *command, const Screen *screen);

// These two are in the player's language, or "".
const char *screen_command_label(const ScreenCommand *command);
const char *screen_command_help(const ScreenCommand *command);

// The name of its first control on the device that the player holds, or "".
char *screen_command_hint(const ScreenCommand *command, const App *app);
