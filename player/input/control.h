// Something that a player can press: a key, a button, one way of an axis, a MIDI note.
//
// Each has a name of one word, which the settings file uses:
//     z  left-shift  comma            a keyboard key, by its place on a US keyboard
//     pad.button1  pad2.hat1-up       on any pad, or on the second one plugged in
//     pad.axis1+                      a stick or trigger pushed over halfway
//     pad.turntable1-                 that axis as a digital or analog turntable
//     pad.a  pad.dpup  pad.leftx+     a gamepad's standard layout
//     midi.note60  midi.cc64+  midi.turntable16+
//     midi.bend+                      the pitch wheel, pushed up
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define CONTROL_MAX_PADS 8

typedef enum { DEVICE_KEYBOARD, DEVICE_CONTROLLER, DEVICE_MIDI, DEVICE_KIND_COUNT } DeviceKind;

typedef enum {
    CONTROL_KEY,    // index: an SDL scancode
    CONTROL_BUTTON, // or a MIDI note
    CONTROL_HAT,    // way: an SDL_HAT_ bit
    CONTROL_AXIS,   // or a MIDI controller; way: 1 or -1, as for the next
    CONTROL_TURNTABLE,
    CONTROL_GAMEPAD_BUTTON, // index: an SDL_GameControllerButton
    CONTROL_GAMEPAD_AXIS,   // index: an SDL_GameControllerAxis; way: 1 or -1
    CONTROL_PITCH_WHEEL,    // way: 1 or -1
} ControlKind;

typedef struct {
    DeviceKind device;
    int pad; // from 1; in a binding, 0 is any pad
    ControlKind kind;
    int index; // from 0
    int way;
} Control;

// "keyboard", "controller" or "midi".
const char *device_kind_name(DeviceKind kind);

// Whether they could be one thing: the same, but for one being on any pad.
bool control_matches(Control a, Control b);

char *control_name(Control control);

// Ignores case.
bool control_from_name(const char *name, Control *control);

// For the screen: "Z", "Left Shift", "Pad 2 button 3". Keys follow the player's layout.
char *control_label(Control control);
// The same for a key cap, where a MIDI note is "C#4".
char *control_short_label(Control control);
