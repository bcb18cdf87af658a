// Test sounds, and measurements of what comes back.
#pragma once

#include "audio/sample.h"
#include "audio/sound_bank.h"

#include <sndfile.h>

#define PLAIN_WAV (SF_FORMAT_WAV | SF_FORMAT_PCM_16)

// A cosine; at 0 Hz, a constant level.
typedef struct {
    double hz;
    double level;
    double seconds;
    double silence_s; // before it starts, within `seconds`
    int rate_hz;      // 0 means 44100
    int channels;     // 0 means 1
    int format;       // libsndfile's; 0 means PLAIN_WAV
} Tone;

// Writes it into the test's scratch folder and returns its path.
char *tone_write(const char *name, Tone tone);

// A bank of one slot.
SoundBank *tone_bank(Tone tone);

// Reads a sound file at its own rate.
Sample *signal_read(const char *path);

// Of the first channel, from -1 to 1.
double signal_at(const Sample *sample, int64_t frame);
double signal_at_s(const Sample *sample, double time_s);

// The height that a cosine of the same power would have, and its frequency.
double signal_level(const Sample *sample, double from_s, double until_s);
double signal_hz(const Sample *sample, double from_s, double until_s);

// The first frame from `from_frame` on that passes `threshold`, or -1.
int64_t signal_onset(const Sample *sample, int64_t from_frame, double threshold);

// The greatest change from one frame to the next: a click stands out.
double signal_largest_step(const Sample *sample, double from_s, double until_s);
