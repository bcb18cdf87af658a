#include "songs/synth/instrument.h"

#include <math.h>

// Unrelated pitches, whose upper harmonics crowd together like a cymbal's modes.
static const double METAL_HZ[] = {211, 317, 373, 463, 541, 659, 811, 947};

static void stereo_noise(GRand *random, double width, double sides[2]) {
    const double middle = white_noise(random);
    const double difference = width * white_noise(random);
    sides[0] = middle + difference;
    sides[1] = middle - difference;
}

static double metal_step(double *phases, double tuning) {
    double sum = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(METAL_HZ); i++)
        sum += oscillate_square(&phases[i], METAL_HZ[i] * tuning);
    return sum;
}

static double noise_level(const DrumVoice *voice, double time_s) {
    const double clap_gap_s = 0.009;
    const double main_burst_s = voice->claps * clap_gap_s;
    if (time_s < main_burst_s)
        return voice->noise * exp(-fmod(time_s, clap_gap_s) / 0.003);
    return voice->noise * exp((main_burst_s - time_s) / voice->noise_decay_s);
}

static double skin_step(const DrumVoice *voice, double *phase, double tuning, double time_s) {
    if (voice->skin == 0)
        return 0;
    const double hz =
        voice->end_hz + (voice->start_hz - voice->end_hz) * exp(-time_s / voice->fall_s);
    return voice->skin * exp(-time_s / voice->skin_decay_s) * oscillate_sine(phase, hz * tuning);
}

static void drum_voice_play(const DrumVoice *voice, const Stroke *stroke, Clip *clip) {
    const double tuning = stroke->hz / MIDDLE_C_HZ;
    const Filter low_cut = filter_at(voice->low_hz * tuning, 0.2);
    const Filter high_cut = filter_at(voice->high_hz * (0.5 + 0.5 * stroke->velocity), 0);
    Filter filters[2][2] = {{low_cut, high_cut}, {low_cut, high_cut}};
    double metal_phases[G_N_ELEMENTS(METAL_HZ)];
    for (size_t i = 0; i < G_N_ELEMENTS(METAL_HZ); i++)
        metal_phases[i] = g_rand_double(stroke->random);
    double skin_phase = 0;

    for (size_t i = 0; i < clip->length; i++) {
        const double time_s = frames_to_seconds(i);
        const double skin = skin_step(voice, &skin_phase, tuning, time_s);
        const double metal = voice->metal * metal_step(metal_phases, tuning);
        double sides[2];
        stereo_noise(stroke->random, voice->width, sides);
        for (size_t side = 0; side < 2; side++) {
            const double raw = metal + (1 - voice->metal) * sides[side];
            const double band =
                filter_step(&filters[side][1], filter_step(&filters[side][0], raw).high).low;
            sides[side] = saturate(skin + band * noise_level(voice, time_s), voice->drive);
        }
        clip->frames[i].left += (float)(sides[0] * sqrt(1 - stroke->pan));
        clip->frames[i].right += (float)(sides[1] * sqrt(1 + stroke->pan));
    }
}

static void sweep_voice_play(const SweepVoice *voice, const Stroke *stroke, Clip *clip) {
    const double band_to_saw = 6; // the band sits on this harmonic of the saw
    const double tuning = stroke->hz / MIDDLE_C_HZ;
    Filter bands[2] = {0};
    double phase = 0;
    for (size_t i = 0; i < clip->length; i++) {
        const double progress = MIN(frames_to_seconds(i) / stroke->held_s, 1);
        const double hz = tuning * voice->start_hz * pow(voice->end_hz / voice->start_hz, progress);
        const double saw = voice->saw * oscillate_saw(&phase, hz / band_to_saw);
        double sides[2];
        stereo_noise(stroke->random, voice->width, sides);
        for (size_t side = 0; side < 2; side++) {
            filter_tune(&bands[side], hz, voice->resonance);
            sides[side] = pow(progress, voice->swell) *
                          filter_step(&bands[side], saw + (1 - voice->saw) * sides[side]).band;
        }
        clip->frames[i].left += (float)sides[0];
        clip->frames[i].right += (float)sides[1];
    }
}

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

static void analog_voice_play(const AnalogVoice *voice, const Stroke *stroke, Clip *clip) {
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

static void fm_voice_play(const FmVoice *voice, const Stroke *stroke, Clip *clip) {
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

static void string_voice_play(const StringVoice *voice, const Stroke *stroke, Clip *clip) {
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

static void play_voice(const Instrument *instrument, const Stroke *stroke, Clip *clip) {
    if (instrument->analog)
        analog_voice_play(instrument->analog, stroke, clip);
    else if (instrument->fm)
        fm_voice_play(instrument->fm, stroke, clip);
    else if (instrument->string)
        string_voice_play(instrument->string, stroke, clip);
    else if (instrument->drum)
        drum_voice_play(instrument->drum, stroke, clip);
    else
        sweep_voice_play(instrument->sweep, stroke, clip);
}

Clip *instrument_play(const Instrument *instrument, const Tone *tone, double beat_s) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)tone->pitches[0]);
    Stroke stroke = {.held_s = (instrument->fixed_ms ? instrument->fixed_ms : tone->held_ms) / 1e3,
                     .velocity = tone->velocity / 100.0,
                     .pan = instrument->pan,
                     .random = random};
    g_autoptr(Clip) dry = clip_new(stroke.held_s + instrument->envelope.release_s);
    for (size_t i = 0; i < TONE_MAX_PITCHES && tone->pitches[i]; i++) {
        stroke.hz = pitch_to_hz(tone->pitches[i]);
        play_voice(instrument, &stroke, dry);
    }
    for (size_t i = 0; i < dry->length; i++) {
        const double level = stroke.velocity * envelope_level(&instrument->envelope,
                                                              frames_to_seconds(i), stroke.held_s);
        dry->frames[i].left *= (float)level;
        dry->frames[i].right *= (float)level;
    }
    return effects_apply(&instrument->effects, dry, beat_s);
}
