#include "songs/synth/voices.h"

#include <math.h>

enum { MAX_PARTIALS = 40, FILTER_TUNING_FRAMES = 16 };

static double cents_to_ratio(double cents) {
    return exp2(cents / 1200);
}

// The scoop into a note, then a vibrato that sets in late, as a singer's does.
static double bend_at(const AnalogVoice *voice, double time_s) {
    const double vibrato = (1 - fade_out((time_s - 0.16) / 0.3)) * sin(TAU * 5.6 * time_s);
    return cents_to_ratio(voice->vibrato_cents * vibrato -
                          voice->scoop_cents * exp(-time_s / 0.02));
}

static double cutoff_at(const AnalogVoice *voice, const Stroke *stroke, double time_s) {
    const double opening = envelope_level(&voice->sweep, time_s, INFINITY) * stroke->velocity;
    return voice->cutoff_hz * sqrt(stroke->hz / MIDDLE_C_HZ) * exp2(voice->sweep_octaves * opening);
}

// One of the unison oscillators; `place` runs from -1 (flattest) to 1 (sharpest).
static void add_analog_layer(const AnalogVoice *voice, const Stroke *stroke, double place,
                             double pan, Clip *clip) {
    const double hz = stroke->hz * cents_to_ratio(place * voice->detune_cents);
    const double level = (1 - 0.35 * fabs(place)) / sqrt(voice->unison);
    // The middle layer starts in step with the fundamental, so that no note is cancelled by it.
    double saw_phase = place == 0 ? 0.5 : g_rand_double(stroke->random);
    double square_phase = fmod(saw_phase + 0.5, 1);
    Filter first = {0};
    Filter second = {0};
    for (size_t i = 0; i < clip->length; i++) {
        const double time_s = frames_to_seconds(i);
        if (i % FILTER_TUNING_FRAMES == 0) {
            const double cutoff_hz = cutoff_at(voice, stroke, time_s);
            filter_tune(&first, cutoff_hz, voice->resonance);
            filter_tune(&second, 2 * cutoff_hz, 0);
        }
        const double bent_hz = hz * bend_at(voice, time_s);
        const double raw = (1 - voice->square) * oscillate_saw(&saw_phase, bent_hz) +
                           voice->square * oscillate_square(&square_phase, bent_hz) +
                           voice->breath * white_noise(stroke->random);
        const double driven = saturate(filter_step(&first, raw).low, voice->drive);
        clip_add(clip, i, level * filter_step(&second, driven).low, pan);
    }
}

void analog_voice_play(const AnalogVoice *voice, const Stroke *stroke, Clip *clip) {
    for (int layer = 0; layer < voice->unison; layer++) {
        const double place = voice->unison > 1 ? 2.0 * layer / (voice->unison - 1) - 1 : 0;
        // Neighbours in pitch sit on opposite sides, so neither side is the sharp one.
        const double side = (layer % 2 ? -place : place) * voice->width;
        add_analog_layer(voice, stroke, place, CLAMP(stroke->pan + side, -1, 1), clip);
    }
    double phase = 0;
    for (size_t i = 0; i < clip->length; i++) {
        const double hz = stroke->hz * bend_at(voice, frames_to_seconds(i));
        clip_add(clip, i, voice->fundamental * oscillate_sine(&phase, hz), stroke->pan);
    }
}

void fm_voice_play(const FmVoice *voice, const Stroke *stroke, Clip *clip) {
    const double strike_decay_s = 0.025;
    // High notes get less modulation, which keeps their sidebands under half the sample rate.
    const double depth = stroke->velocity * MIN(1, sqrt(2 * MIDDLE_C_HZ / stroke->hz));
    for (int side = -1; side <= 1; side += 2) {
        const double hz = stroke->hz * cents_to_ratio(side * voice->chorus_cents);
        for (size_t i = 0; i < clip->length; i++) {
            const double time_s = frames_to_seconds(i);
            const double angle = TAU * hz * time_s;
            const double body = voice->index * (0.2 + 0.8 * exp(-time_s / voice->index_decay_s)) *
                                sin(angle * voice->ratio);
            const double strike = voice->strike_index * exp(-time_s / strike_decay_s) *
                                  sin(angle * voice->strike_ratio);
            clip_add(clip, i, 0.5 * sin(angle + depth * (body + strike)),
                     CLAMP(stroke->pan + 0.7 * side, -1, 1));
        }
    }
}

// Adds a dying sine by its two-term recurrence, which needs no sine call for each frame.
static void add_partial(double *wave, size_t length, double hz, double level, double decay_s) {
    const double angle = TAU * hz / SAMPLE_RATE;
    const double keep = exp(-1 / (decay_s * SAMPLE_RATE));
    const double turn = 2 * keep * cos(angle);
    const size_t audible = MIN(length, seconds_to_frames(12 * decay_s));
    double previous = 0;
    double current = level * sin(angle);
    for (size_t i = 1; i < audible; i++) {
        wave[i] += current;
        const double next = turn * current - keep * keep * previous;
        previous = current;
        current = next;
    }
}

static void add_string(const StringVoice *voice, const Stroke *stroke, double hz, double *wave,
                       size_t length) {
    const double highest_hz = 14000;
    const double ring_s = voice->ring_s * sqrt(MIDDLE_C_HZ / hz);
    const double tilt = voice->tilt + 0.8 * (1 - stroke->velocity);
    for (int n = 1; n <= MAX_PARTIALS; n++) {
        const double partial_hz = hz * n * sqrt(1 + voice->stiffness * (n * n - 1));
        if (partial_hz > highest_hz)
            break;
        // Alternate signs spread the partials' first peaks over the cycle.
        const double level = sin(G_PI * n * voice->position) * pow(n, -tilt) * (n % 3 ? 1 : -1);
        const double decay_s = ring_s / (1 + voice->damping * pow(partial_hz / 1000, 1.5));
        // A string loses most of its energy at once, and then sings on.
        add_partial(wave, length, partial_hz, 0.55 * level, 0.2 * decay_s);
        add_partial(wave, length, partial_hz, 0.45 * level, decay_s);
    }
}

void string_voice_play(const StringVoice *voice, const Stroke *stroke, Clip *clip) {
    const double width = voice->chorus_cents > 0 ? 0.5 : 0;
    for (int side = -1; side <= 1; side += 2) {
        g_autofree double *wave = g_new0(double, clip->length);
        add_string(voice, stroke, stroke->hz * cents_to_ratio(side * voice->chorus_cents), wave,
                   clip->length);
        Filter wood = filter_at(1800, 0.3);
        for (size_t i = 0; i < clip->length; i++) {
            const double knock = filter_step(&wood, white_noise(stroke->random)).band *
                                 exp(-frames_to_seconds(i) / 0.008);
            clip_add(clip, i, saturate(wave[i] + voice->knock * knock, voice->drive),
                     CLAMP(stroke->pan + side * width, -1, 1));
        }
    }
}
