// A gain that moves in a straight line, since a sudden change of gain clicks.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    float target;
    float step; // per frame
    int64_t frames_left;
} Ramp;

static inline Ramp ramp_steady(float value) {
    return (Ramp){.target = value};
}

// Its value `ahead` frames from now.
static inline float ramp_value(const Ramp *ramp, int64_t ahead) {
    int64_t left = ramp->frames_left - ahead;
    return left > 0 ? ramp->target - ramp->step * (float)left : ramp->target;
}

static inline void ramp_move_to(Ramp *ramp, float target, int64_t frames) {
    float step = frames > 0 ? (target - ramp_value(ramp, 0)) / (float)frames : 0;
    *ramp = (Ramp){.target = target, .step = step, .frames_left = frames};
}

static inline void ramp_advance(Ramp *ramp, int64_t frames) {
    ramp->frames_left = ramp->frames_left > frames ? ramp->frames_left - frames : 0;
}

static inline bool ramp_is_silent(const Ramp *ramp) {
    return ramp->frames_left == 0 && ramp->target == 0;
}
