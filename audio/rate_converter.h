// Carries a stream to a device of another rate, when one takes over in the middle of a song. It
// interpolates between four frames: unlike soxr, that needs no memory on the audio thread.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define RATE_CONVERTER_MAX_INPUT 4096
// The frames of input that are kept from one call to the next.
#define RATE_CONVERTER_HISTORY 4

// Set the rates, and leave the rest zero.
typedef struct {
    int input_hz, output_hz;
    int64_t phase; // past a frame of input, in 1/output_hz of one
    float frames[2 * (RATE_CONVERTER_HISTORY + RATE_CONVERTER_MAX_INPUT)];
} RateConverter;

typedef struct {
    float *stereo; // for the caller to fill
    size_t frames;
    size_t output_frames; // that they will make
    double delay_s;       // from the first frame of output to the first of these
} ConverterInput;

// What it needs next, towards `output_frames`.
ConverterInput rate_converter_input(RateConverter *converter, size_t output_frames);

// Once that is filled, writes its `output_frames` to `out`.
void rate_converter_run(RateConverter *converter, ConverterInput input, float *out);
