#include "audio/rate_converter.h"

#include <glib.h>
#include <string.h>

ConverterInput rate_converter_input(RateConverter *converter, size_t output_frames) {
    int64_t input_hz = converter->input_hz, output_hz = converter->output_hz;
    int64_t count =
        MIN((int64_t)output_frames, (RATE_CONVERTER_MAX_INPUT - 1) * output_hz / input_hz);
    double ahead_frames = RATE_CONVERTER_HISTORY - 1 - (double)converter->phase / (double)output_hz;
    return (ConverterInput){
        .stereo = converter->frames + (size_t)2 * RATE_CONVERTER_HISTORY,
        .frames = (size_t)((converter->phase + count * input_hz) / output_hz),
        .output_frames = (size_t)count,
        .delay_s = ahead_frames / (double)input_hz,
    };
}

// The Catmull-Rom curve through four frames of one channel, `t` of the way from the second on.
static float interpolate(const float *channel, float t) {
    float a = channel[0], b = channel[2], c = channel[4], d = channel[6];
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

void rate_converter_run(RateConverter *converter, ConverterInput input, float *out) {
    int64_t phase = converter->phase;
    for (size_t i = 0; i < input.output_frames; i++, phase += converter->input_hz) {
        const float *from = converter->frames + 2 * (phase / converter->output_hz);
        float t = (float)(phase % converter->output_hz) / (float)converter->output_hz;
        out[2 * i] = interpolate(from, t);
        out[2 * i + 1] = interpolate(from + 1, t);
    }
    converter->phase = phase % converter->output_hz;
    memmove(converter->frames, converter->frames + 2 * input.frames,
            sizeof(float) * 2 * RATE_CONVERTER_HISTORY);
}
