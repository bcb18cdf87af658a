#include "audio/samples/sample.h"

#include <math.h>

Sample *sample_new(int64_t frames, int channels, int rate_hz) {
    Sample *sample = g_new(Sample, 1);
    *sample = (Sample){
        .pcm = g_new0(int16_t, frames * channels),
        .frames = frames,
        .channels = channels,
        .rate_hz = rate_hz,
    };
    return sample;
}

void sample_free(Sample *sample) {
    if (sample == NULL)
        return;
    g_free(sample->pcm);
    g_free(sample);
}

size_t sample_bytes(const Sample *sample) {
    return (size_t)sample->frames * (size_t)sample->channels * sizeof(int16_t);
}

// Written without calls so that it vectorises. A NaN fails the first test.
void sample_quantise(const float *in, int16_t *out, size_t count) {
    for (size_t i = 0; i < count; i++) {
        float value = in[i] * 32768;
        value = value > INT16_MIN ? value : INT16_MIN;
        value = value < INT16_MAX ? value : INT16_MAX;
        out[i] = (int16_t)(value + copysignf(0.5F, value));
    }
}
