#include "audio/loudness.h"

#include "base/files.h"

#include <ebur128.h>
#include <math.h>
#include <string.h>

#define MAX_BOOST_DB 6.0
#define MAX_CUT_DB 24.0

struct LoudnessMeter {
    ebur128_state *state;
};

LoudnessMeter *loudness_meter_new(int rate_hz) {
    LoudnessMeter *meter = g_new(LoudnessMeter, 1);
    meter->state = ebur128_init(2, (unsigned long)rate_hz, EBUR128_MODE_I);
    g_assert(meter->state != NULL);
    return meter;
}

void loudness_meter_free(LoudnessMeter *meter) {
    if (meter == NULL)
        return;
    ebur128_destroy(&meter->state);
    g_free(meter);
}

void loudness_meter_add(LoudnessMeter *meter, const float *stereo, size_t frames) {
    ebur128_add_frames_float(meter->state, stereo, frames);
}

double loudness_meter_lufs(const LoudnessMeter *meter) {
    double lufs = -INFINITY;
    ebur128_loudness_global(meter->state, &lufs);
    return lufs;
}

double loudness_of_sample(const Sample *sample) {
    ebur128_state *state =
        ebur128_init((unsigned)sample->channels, (unsigned long)sample->rate_hz, EBUR128_MODE_I);
    g_assert(state != NULL);
    if (sample->channels == 1)
        ebur128_set_channel(state, 0, EBUR128_DUAL_MONO);
    ebur128_add_frames_short(state, sample->pcm, (size_t)sample->frames);
    double lufs = loudness_meter_lufs(&(LoudnessMeter){state});
    ebur128_destroy(&state);
    return lufs;
}

float loudness_gain(double lufs) {
    if (!isfinite(lufs))
        return 1;
    return (float)pow(10, CLAMP(LOUDNESS_TARGET_LUFS - lufs, -MAX_CUT_DB, MAX_BOOST_DB) / 20);
}

bool loudness_cache_get(const char *folder, const char *key, double *lufs) {
    g_autofree char *path = g_build_filename(folder, key, NULL);
    g_autofree char *text = file_read(path, G_ASCII_DTOSTR_BUF_SIZE, NULL, NULL);
    if (text == NULL)
        return false;
    char *end = NULL;
    *lufs = g_ascii_strtod(text, &end);
    return end != text && *end == '\0';
}

void loudness_cache_put(const char *folder, const char *key, double lufs) {
    g_autofree char *path = g_build_filename(folder, key, NULL);
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_dtostr(text, sizeof text, lufs);
    file_write(path, text, strlen(text), NULL);
}
