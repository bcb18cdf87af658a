#include "audio/limiter.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>

// Longer than a cycle of the lowest bass, so that the gain does not ripple with it.
#define HOLD_S 0.03
#define RELEASE_S 0.08
// Less than half a step of 16 bits: the release is over.
#define NEGLIGIBLE_REDUCTION 1e-5F

Limiter limiter_make(int rate_hz) {
    return (Limiter){
        .release = (float)exp(-1 / (RELEASE_S * rate_hz)),
        .hold_frames = (int64_t)(HOLD_S * rate_hz),
    };
}

static bool passes_full_scale(const float *values, size_t count) {
    int over = 0;
    for (size_t i = 0; i < count; i++)
        over |= fabsf(values[i]) > 1;
    return over != 0;
}

static float gain_for_frame(Limiter *limiter, float peak) {
    if (limiter->hold_left > 0)
        limiter->hold_left--;
    else if (limiter->reduction > NEGLIGIBLE_REDUCTION)
        limiter->reduction *= limiter->release;
    else
        limiter->reduction = 0;

    if (peak * (1 - limiter->reduction) >= 1 && peak > 1) {
        limiter->reduction = 1 - 1 / peak;
        limiter->hold_left = limiter->hold_frames;
    }
    return 1 - limiter->reduction;
}

void limiter_apply(Limiter *limiter, float *stereo, size_t frames) {
    if (limiter->reduction == 0 && !passes_full_scale(stereo, 2 * frames))
        return;
    for (float *frame = stereo; frame < stereo + 2 * frames; frame += 2) {
        float gain = gain_for_frame(limiter, MAX(fabsf(frame[0]), fabsf(frame[1])));
        // The clamp only takes off rounding error.
        frame[0] = CLAMP(frame[0] * gain, -1.0F, 1.0F);
        frame[1] = CLAMP(frame[1] * gain, -1.0F, 1.0F);
    }
}
