// How results count up as their screen opens.
#pragma once

#include <math.h>

// From 0 to 1, quickly at first.
static inline double reveal_at(double scene_s) {
    const double length_s = 0.6;
    double left = fmax(1 - scene_s / length_s, 0);
    return 1 - left * left * left;
}
