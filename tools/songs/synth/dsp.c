#include "songs/synth/dsp.h"

#include <math.h>

double pitch_to_hz(double midi_pitch) {
    return 440 * exp2((midi_pitch - 69) / 12);
}

double decibels_to_gain(double decibels) {
    return pow(10, decibels / 20);
}

double gain_to_decibels(double gain) {
    return 20 * log10(gain);
}

size_t seconds_to_frames(double seconds) {
    return (size_t)lround(seconds * SAMPLE_RATE);
}

double frames_to_seconds(size_t frames) {
    return (double)frames / SAMPLE_RATE;
}

double white_noise(GRand *random) {
    return g_rand_double_range(random, -1, 1);
}

double saturate(double value, double drive) {
    return drive > 0 ? tanh(value * drive) / tanh(drive) : value;
}

static double advance(double *phase, double hz) {
    const double before = *phase;
    *phase += hz / SAMPLE_RATE;
    *phase -= floor(*phase);
    return before;
}

// What to take from a falling edge at phase 0 to round it over two frames.
static double edge_residue(double phase, double step) {
    if (phase < step) {
        const double t = phase / step;
        return 2 * t - t * t - 1;
    }
    if (phase > 1 - step) {
        const double t = (phase - 1) / step;
        return t * t + 2 * t + 1;
    }
    return 0;
}

static double saw_at(double phase, double hz) {
    return 2 * phase - 1 - edge_residue(phase, hz / SAMPLE_RATE);
}

double oscillate_sine(double *phase, double hz) {
    return sin(TAU * advance(phase, hz));
}

double oscillate_saw(double *phase, double hz) {
    return saw_at(advance(phase, hz), hz);
}

double oscillate_square(double *phase, double hz) {
    const double now = advance(phase, hz);
    return saw_at(now < 0.5 ? now + 0.5 : now - 0.5, hz) - saw_at(now, hz);
}

void filter_tune(Filter *filter, double cutoff_hz, double resonance) {
    const double highest_hz = 0.42 * SAMPLE_RATE;
    filter->gain = tan(G_PI * MIN(cutoff_hz, highest_hz) / SAMPLE_RATE);
    filter->damping = G_SQRT2 * (1 - resonance);
}

Filter filter_at(double cutoff_hz, double resonance) {
    Filter filter = {0};
    filter_tune(&filter, cutoff_hz, resonance);
    return filter;
}

FilterOutput filter_step(Filter *filter, double input) {
    const double gain = filter->gain;
    const double feedback = filter->damping + gain;
    const double high =
        (input - feedback * filter->band_state - filter->low_state) / (1 + gain * feedback);
    const double band = gain * high + filter->band_state;
    const double low = gain * band + filter->low_state;
    filter->band_state = band + gain * high;
    filter->low_state = low + gain * band;
    return (FilterOutput){.low = low, .band = band, .high = high};
}

double envelope_level(const Envelope *envelope, double time_s, double held_s) {
    double level = 0;
    if (time_s < envelope->attack_s) {
        level = time_s / envelope->attack_s;
    } else {
        const double left = exp((envelope->attack_s - time_s) / envelope->decay_s);
        level = envelope->sustain + (1 - envelope->sustain) * left;
    }
    const double released = fade_out((time_s - held_s) / envelope->release_s);
    return level * released * released;
}

double fade_out(double progress) {
    return progress <= 0 ? 1 : 0.5 + 0.5 * cos(G_PI * MIN(progress, 1));
}
