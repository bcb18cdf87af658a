// What the player did, in the game's own terms.
#pragma once

#include "base/keys.h"
#include "input/control.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    ACTION_UP,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_PAGE_UP,
    ACTION_PAGE_DOWN, // this and those above repeat while held
    ACTION_FIRST,
    ACTION_LAST,
    ACTION_CONFIRM,
    ACTION_BACK,
} MenuAction;

typedef enum {
    INPUT_KEY,               // key, down, is_analog
    INPUT_TURN,              // key, steps: an analog turntable moved that way
    INPUT_ACTION,            // action, is_repeat
    INPUT_CAPTURED,          // key: `control` is the player's choice for it
    INPUT_CAPTURE_CANCELLED, // by Esc
    INPUT_PLUGGED,           // control.pad
    INPUT_UNPLUGGED,         // control.pad; its keys have been released
} InputEventType;

typedef struct {
    InputEventType type;
    // CLOCK_MONOTONIC, as g_get_monotonic_time(): when it happened, which may be before
    // the previous frame. It never decreases from one event to the next.
    int64_t system_us;
    Control control; // that caused it
    Key key;
    bool down;
    bool is_analog;  // a turntable that also sends INPUT_TURN
    bool on_gamepad; // from a pad of a known model, which SDL also reports in its own terms
    int steps;       // of about 1/256 of its range
    MenuAction action;
    bool is_repeat;
} InputEvent;
