#include "songs/synth/voices.h"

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

void drum_voice_play(const DrumVoice *voice, const Stroke *stroke, Clip *clip) {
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

void sweep_voice_play(const SweepVoice *voice, const Stroke *stroke, Clip *clip) {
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
