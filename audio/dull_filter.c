#include "audio/dull_filter.h"

#include <glib.h>
#include <math.h>

#define CORNER_HZ 600
#define HIGHS_LEFT 0.28F
// Far below hearing, and far above the numbers that a processor is slow with.
#define SILENCE 1e-12F

DullFilter dull_filter_make(int rate_hz) {
    return (DullFilter){.rate = (float)(1 - exp(-2 * G_PI * CORNER_HZ / rate_hz))};
}

void dull_filter_apply(DullFilter *filter, float *stereo, const float *always_dull,
                       int64_t frames) {
    for (int64_t i = 0; i < 2 * frames; i++) {
        float taken = stereo[i] * ramp_value(&filter->amount, i / 2);
        float dulled = taken + (always_dull ? always_dull[i] : 0);
        float *low = &filter->lows[i % 2];
        *low += filter->rate * (dulled - *low);
        *low = fabsf(*low) < SILENCE ? 0 : *low;
        stereo[i] += *low + HIGHS_LEFT * (dulled - *low) - taken;
    }
}
