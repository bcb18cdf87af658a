// Levels songs to one loudness (EBU R 128), and remembers what it measured.
#pragma once

#include "audio/sample.h"

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

#define LOUDNESS_TARGET_LUFS (-14.0)

typedef struct LoudnessMeter LoudnessMeter;

LoudnessMeter *loudness_meter_new(int rate_hz);
void loudness_meter_free(LoudnessMeter *meter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LoudnessMeter, loudness_meter_free)

// Takes the next interleaved stereo frames.
void loudness_meter_add(LoudnessMeter *meter, const float *stereo, size_t frames);

// Of everything so far. -INFINITY for silence, or for less than 0.4 s.
double loudness_meter_lufs(const LoudnessMeter *meter);

// The same for a sample, as it sounds on two speakers.
double loudness_of_sample(const Sample *sample);

// The factor that brings a song to the target. Quiet songs are raised by 6 dB at
// most, and silence is left alone.
float loudness_gain(double lufs);

// The cache is a folder with a small file per key, which must be a plain file
// name. It only saves time, so a failure to read or write it is not an error.
bool loudness_cache_get(const char *folder, const char *key, double *lufs);
void loudness_cache_put(const char *folder, const char *key, double lufs);
