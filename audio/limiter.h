// Keeps a mix within full scale. It looks at nothing ahead, so it delays nothing,
// and audio that fits passes through bit for bit.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    float reduction; // 1 minus the gain
    float release;   // what is left of the reduction after a frame
    int64_t hold_frames;
    int64_t hold_left;
} Limiter;

Limiter limiter_make(int rate_hz);

// Limits interleaved stereo in place. Both channels get the same gain.
void limiter_apply(Limiter *limiter, float *stereo, size_t frames);
