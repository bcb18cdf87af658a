#include "audio/mixing/mix_loop.h"

#include <glib.h>

G_ALWAYS_INLINE static inline void mix(float *restrict out, const int16_t *restrict pcm,
                                       size_t frames, int channels, float gain) {
    if (channels == 2) {
#pragma GCC unroll 4
        for (size_t i = 0; i < 2 * frames; i++)
            out[i] += (float)pcm[i] * gain;
        return;
    }
    for (size_t i = 0; i < frames; i++) {
        float value = (float)pcm[i] * gain;
        out[2 * i] += value;
        out[2 * i + 1] += value;
    }
}

static void mix_portable(float *restrict out, const int16_t *restrict pcm, size_t frames,
                         int channels, float gain) {
    mix(out, pcm, frames, channels, gain);
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void mix_avx2(float *restrict out,
                                                     const int16_t *restrict pcm, size_t frames,
                                                     int channels, float gain) {
    mix(out, pcm, frames, channels, gain);
}

__attribute__((target("avx512bw"))) static void mix_avx512(float *restrict out,
                                                           const int16_t *restrict pcm,
                                                           size_t frames, int channels,
                                                           float gain) {
    mix(out, pcm, frames, channels, gain);
}
#endif

MixLoop mix_loop_fastest(void) {
#ifdef __x86_64__
    // VBMI2 marks the processors that do not lower their clock for such wide vectors.
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi2"))
        return mix_avx512;
    if (__builtin_cpu_supports("avx2"))
        return mix_avx2;
#endif
    return mix_portable;
}
