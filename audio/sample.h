// Decoded sound: 16 bits, mono or interleaved stereo, ready for the mixer.
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int16_t *pcm;
    int64_t frames;
    int channels; // 1 or 2
    int rate_hz;
} Sample;

// What a file is turned into.
typedef struct {
    int rate_hz;
    double speed;    // 0.5 to 2 for practice; 0 means 1
    bool keep_pitch; // at another speed, stretch it rather than play it like a tape
} SampleFormat;

// Reads WAV (8 to 32 bits, float, ADPCM, MP3 or Vorbis inside), Ogg Vorbis, Opus,
// FLAC, MP3 or AIFF, whatever the file's name. `error` does not name the file.
// Setting `*cancelled`, which may be NULL, from another thread makes it fail soon.
Sample *sample_load(const char *path, SampleFormat format, const atomic_bool *cancelled,
                    GError **error);

// The rate that a file was recorded at, or 0 if it cannot be read.
int sample_file_rate_hz(const char *path);

// A silent sample.
Sample *sample_new(int64_t frames, int channels, int rate_hz);

void sample_free(Sample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)

size_t sample_bytes(const Sample *sample);

// Rounds values of -1 to 1 to 16 bits. Louder ones are clamped, never wrapped.
void sample_quantise(const float *in, int16_t *out, size_t count);
