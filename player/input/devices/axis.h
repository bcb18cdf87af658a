// One axis, read both as a stick and as a turntable; the bindings decide which matters.
//
// A digital turntable jumps between the centre and the two ends. An analog one reports an
// angle that wraps round and may rest anywhere. The first small move tells them apart.
#pragma once

#include "input/devices/change.h"
#include "input/turntable.h"

// Set the first three fields, and leave the rest zero.
typedef struct {
    Control control; // a CONTROL_AXIS, or a CONTROL_GAMEPAD_AXIS, which is only a stick
    bool on_gamepad; // where it springs back, so it is never an analog turntable
    TurntableSetup setup;

    bool has_value;
    int value;
    int leaning; // as a stick: 1, -1 or 0
    int turning; // as a turntable, likewise
    bool is_analog;
    int travel;    // towards a press, signed
    int part_step; // travel not yet reported as a whole step
    int64_t moved_us;
} Axis;

void axis_set_up(Axis *axis, TurntableSetup setup);

void axis_move(Axis *axis, int16_t value, int64_t system_us, ChangeSink sink);

// Releases an analog turntable that has stood still.
void axis_pass_time(Axis *axis, int64_t now_us, ChangeSink sink);
