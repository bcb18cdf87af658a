// Which controls play which Keys, for one key mode or for the shmup.
//
// As text it is an optional preset, then any changes to it:
//     default
//     home-row S=a,pad.turntable2+ S-=caps-lock select=none
// Key names are those of base/keys.h, and control names those of control.h.
#pragma once

#include "base/keys.h"
#include "input/control.h"

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

#define BINDINGS_PER_KEY 6
#define BINDINGS_DEFAULT "default"

// A value below MODE_COUNT is that key mode's: `(Layout)mode`.
typedef enum { LAYOUT_SHMUP = MODE_COUNT, LAYOUT_COUNT } Layout;

// A plain value: copy it freely.
typedef struct {
    Layout layout;
    int counts[KEY_COUNT];
    Control controls[KEY_COUNT][BINDINGS_PER_KEY];
} Bindings;

// Lists its Keys, left to right and then Start and Select, and says how many.
size_t layout_keys(Layout layout, Key keys[KEY_COUNT]);

// The names of its presets, the default first. NULL past the last.
const char *layout_preset(Layout layout, size_t index);

// Ignores case. On failure `bindings` are the default ones and `error` names the word.
bool bindings_parse(Bindings *bindings, Layout layout, const char *text, GError **error);

// The nearest preset's name, and how these differ from it.
char *bindings_format(const Bindings *bindings);

// Makes `control` the key's only control on that kind of device, and takes it from
// any other key. Other devices' controls stay.
void bindings_bind(Bindings *bindings, Key key, Control control);

void bindings_clear(Bindings *bindings, Key key);

bool bindings_find(const Bindings *bindings, Control control, Key *key);

bool bindings_use_device(const Bindings *bindings, DeviceKind device);

// Whether that kind of device has a binding that the default lacks. Gamepads' names do not count.
bool bindings_are_own(const Bindings *bindings, DeviceKind device);

// For the screen: the key's first control on that kind of device, or "".
char *bindings_label(const Bindings *bindings, Key key, DeviceKind device);
