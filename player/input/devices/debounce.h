// Hides the chatter of worn switches. A change passes at once; the control's further changes
// wait until the window has closed, when only its final state counts.
#pragma once

#include "input/devices/change.h"

#include <glib.h>

typedef struct Debounce Debounce;

// It passes changes on to `sink`, never the same state twice in a row.
Debounce *debounce_new(ChangeSink sink);
void debounce_free(Debounce *debounce);

void debounce_set_window_us(Debounce *debounce, int64_t window_us);
void debounce_take(Debounce *debounce, ControlChange change);
void debounce_pass_time(Debounce *debounce, int64_t now_us);

// Releases whatever an unplugged pad was holding.
void debounce_release_pad(Debounce *debounce, int pad, int64_t now_us);
