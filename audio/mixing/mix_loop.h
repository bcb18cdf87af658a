// The mixer's inner loop, written plainly for the compiler to vectorise.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Adds `frames` of mono or stereo `pcm`, times `gain`, to the stereo frames of `out`.
typedef void (*MixLoop)(float *restrict out, const int16_t *restrict pcm, size_t frames,
                        int channels, float gain);

// The fastest one for this processor. They all give the same bits.
MixLoop mix_loop_fastest(void);
