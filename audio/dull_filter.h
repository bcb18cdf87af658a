// Takes the brightness out of a bus, as if it were heard through a wall, and leaves enough of it
// that even a high tune can be followed.
#pragma once

#include "audio/voice.h"

typedef struct {
    Ramp amount; // 0 leaves the bus as it is
    float rate;  // of its low pass
    float lows[2];
} DullFilter;

DullFilter dull_filter_make(int rate_hz);

// Dulls stereo frames by its amount, and adds `always_dull`, which may be NULL, fully dulled.
void dull_filter_apply(DullFilter *filter, float *stereo, const float *always_dull, int64_t frames);
