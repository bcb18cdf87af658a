// The sine and cosine of a direction that is being turned. A <changeDirection> turns by the same
// angle in every tick, so all its ticks but the first cost four multiplications.
#pragma once

#include "base/maths.h"

#include <math.h>

typedef struct {
    double sine, cosine, degrees;
    double turn_sine, turn_cosine, turn_degrees; // of the latest turn
} Facing;

static inline Facing facing_new(double degrees) {
    Facing facing = {.degrees = degrees, .turn_cosine = 1};
    maths_sincos_degrees(degrees, &facing.sine, &facing.cosine);
    return facing;
}

// It is never further from `degrees` than a ten-billionth of one, so nothing adds up.
static inline void facing_turn_to(Facing *facing, double degrees) {
    double turn = degrees - facing->degrees;
    if (fabs(turn - facing->turn_degrees) > 1e-10) {
        facing->turn_degrees = turn;
        maths_sincos_degrees(turn, &facing->turn_sine, &facing->turn_cosine);
    }
    double sine = facing->sine * facing->turn_cosine + facing->cosine * facing->turn_sine;
    facing->cosine = facing->cosine * facing->turn_cosine - facing->sine * facing->turn_sine;
    facing->sine = sine;
    facing->degrees += facing->turn_degrees;
}
