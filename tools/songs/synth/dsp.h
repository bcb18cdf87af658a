// The building blocks of every voice: oscillators, a filter and an envelope.
#pragma once

#include <glib.h>

enum { SAMPLE_RATE = 44100 };
#define TAU (2 * G_PI)

double pitch_to_hz(double midi_pitch);
double decibels_to_gain(double decibels);
double gain_to_decibels(double gain);
size_t seconds_to_frames(double seconds);
double frames_to_seconds(size_t frames);

// White noise in -1..1.
double white_noise(GRand *random);

// Soft clipping that keeps full scale at full scale. A `drive` of 0 changes nothing.
double saturate(double value, double drive);

// Each call gives one frame and advances `phase` (0..1). Edges are band-limited by polyBLEP.
double oscillate_sine(double *phase, double hz);
double oscillate_saw(double *phase, double hz);
double oscillate_square(double *phase, double hz);

// A two-pole state-variable filter, stable under fast sweeps. Start from zeroes and tune it.
typedef struct {
    double gain, damping;
    double band_state, low_state;
} Filter;

typedef struct {
    double low, band, high;
} FilterOutput;

// `resonance` runs from 0 (flat) to just under 1 (ringing).
void filter_tune(Filter *filter, double cutoff_hz, double resonance);
Filter filter_at(double cutoff_hz, double resonance);
FilterOutput filter_step(Filter *filter, double input);

typedef struct {
    double attack_s;
    double decay_s; // time constant of the fall to `sustain`
    double sustain;
    double release_s; // silent this long after the key is let go
} Envelope;

// The level at `time_s` of a note whose key is down for `held_s`.
double envelope_level(const Envelope *envelope, double time_s, double held_s);

// 1 up to `progress` 0, then half a cosine down to 0 at `progress` 1.
double fade_out(double progress);
