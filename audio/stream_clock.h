// Tells how much of a stream has been heard at any system time.
//
// Callbacks come in bursts and each knows the position only roughly, so their
// observations steer a line (a delay-locked loop) and readers follow the line.
// It learns the device's true speed, and so never drifts from it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// All zeros is a clock that has observed nothing.
typedef struct {
    bool has_started;
    int64_t settled_us; // until then it follows observations closely
    int64_t at_us;      // the line passes through `heard_s` at this system time
    double heard_s;
    double speed;  // the device's seconds per system second
    int far_count; // observations in a row that were far off; signed by their side
    int64_t far_since_us;
} StreamClock;

// A callback at `system_us`, filling `buffer_s` of sound, found `heard_s` heard.
void stream_clock_observe(StreamClock *clock, int64_t system_us, double heard_s, double buffer_s);

// After an underrun the line is moved back, so later readings may be smaller.
double stream_clock_heard_s(const StreamClock *clock, int64_t system_us);
