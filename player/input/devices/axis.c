#include "input/devices/axis.h"

#include <stdlib.h>

// A stick presses at half its reach and lets go a little nearer, so that it cannot flutter.
#define PRESS_AT 16384
#define RELEASE_AT 12288
#define DIGITAL_END 29500
// Most analog turntables have 256 positions.
#define STEP 256
#define DEFAULT_THRESHOLD 2
#define STILL_US 100000
// From one end to the other is a move of 1 or 2, once wrapped.
#define MIN_ANALOG_MOVE 3
#define MAX_ANALOG_MOVE 8192

static int sign_of(int value) {
    return (value > 0) - (value < 0);
}

static void report(const Axis *axis, ControlKind kind, int way, ControlChange change,
                   ChangeSink sink) {
    change.control = axis->control;
    change.control.kind = kind;
    change.control.way = way;
    change.is_analog = kind == CONTROL_TURNTABLE && axis->is_analog;
    change.on_gamepad = axis->on_gamepad;
    sink.take(sink.data, change);
}

static void point(Axis *axis, ControlKind kind, int way, int64_t system_us, ChangeSink sink) {
    int *current = kind == CONTROL_TURNTABLE ? &axis->turning : &axis->leaning;
    if (way == *current)
        return;
    if (*current != 0)
        report(axis, kind, *current, (ControlChange){.system_us = system_us}, sink);
    if (way != 0)
        report(axis, kind, way, (ControlChange){.system_us = system_us, .down = true}, sink);
    *current = way;
}

static void spin(Axis *axis, int move, int64_t system_us, ChangeSink sink) {
    int way = sign_of(move);
    if (way == -axis->turning) {
        // The first step back only releases.
        point(axis, CONTROL_TURNTABLE, 0, system_us, sink);
        axis->travel = abs(move) > STEP ? move - way * STEP : 0;
    } else {
        axis->travel = way == sign_of(axis->travel) ? axis->travel + move : move;
    }
    int threshold = axis->setup.threshold > 0 ? axis->setup.threshold : DEFAULT_THRESHOLD;
    if (abs(axis->travel) >= threshold * STEP - STEP / 2) { // however the steps round
        point(axis, CONTROL_TURNTABLE, way, system_us, sink);
        axis->travel = 0;
    }
    axis->moved_us = system_us;

    axis->part_step += move;
    int steps = axis->part_step / STEP;
    axis->part_step -= steps * STEP;
    if (steps != 0)
        report(axis, CONTROL_TURNTABLE, sign_of(steps),
               (ControlChange){.system_us = system_us, .steps = abs(steps)}, sink);
}

static void turn(Axis *axis, int move, int64_t system_us, ChangeSink sink) {
    if (!axis->on_gamepad && abs(move) >= MIN_ANALOG_MOVE && abs(move) <= MAX_ANALOG_MOVE)
        axis->is_analog = true;
    if (axis->setup.kind != TURNTABLE_AUTO)
        axis->is_analog = axis->setup.kind == TURNTABLE_ANALOG;
    int forward = axis->setup.is_reversed ? -1 : 1;
    if (axis->is_analog) {
        spin(axis, forward * move, system_us, sink);
        return;
    }
    // An analog one may read 0 until its first report, and then jump to where it rests.
    bool is_at_end = axis->on_gamepad || abs(axis->value) >= DIGITAL_END;
    point(axis, CONTROL_TURNTABLE, is_at_end ? forward * axis->leaning : 0, system_us, sink);
}

static int leaning_at(const Axis *axis, int value) {
    bool holds = sign_of(value) == axis->leaning && abs(value) >= RELEASE_AT;
    return holds || abs(value) >= PRESS_AT ? sign_of(value) : 0;
}

void axis_set_up(Axis *axis, TurntableSetup setup) {
    if (setup.kind != axis->setup.kind && axis->turning == 0) // a spin must still come to rest
        axis->is_analog = false;
    axis->setup = setup;
}

void axis_move(Axis *axis, int16_t value, int64_t system_us, ChangeSink sink) {
    axis_pass_time(axis, system_us, sink);
    bool is_stick_only = axis->control.kind == CONTROL_GAMEPAD_AXIS;
    bool is_first = !axis->has_value && !is_stick_only;
    int move = (int16_t)(value - axis->value); // the shorter way round
    axis->has_value = true;
    axis->value = value;

    // The first reading is where the axis rests, which for a trigger is its low end.
    if (is_first && value < 0)
        axis->leaning = leaning_at(axis, value);
    point(axis, axis->control.kind, leaning_at(axis, value), system_us, sink);
    if (is_first || is_stick_only || move == 0)
        return;

    turn(axis, move, system_us, sink);
}

void axis_pass_time(Axis *axis, int64_t now_us, ChangeSink sink) {
    if (!axis->is_analog || now_us - axis->moved_us < STILL_US)
        return;
    point(axis, CONTROL_TURNTABLE, 0, axis->moved_us + STILL_US, sink);
    axis->travel = 0;
}
