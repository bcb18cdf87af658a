// What the devices report, before debouncing and bindings.
#pragma once

#include "input/control.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    Control control;
    int64_t system_us;
    bool down;
    int steps;       // not a press or release, but an analog turntable moving this far
    bool is_analog;  // from such a turntable
    bool on_gamepad; // the device reports each thing twice: by number, and by its standard name
} ControlChange;

typedef struct {
    void (*take)(void *data, ControlChange change);
    void *data;
} ChangeSink;
