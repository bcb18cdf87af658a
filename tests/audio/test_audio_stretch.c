// Practice with the pitch kept: beats inside a long sound stay in time, and tones stay whole.
#include "audio/attacks.h"
#include "audio/stretch.h"
#include "base/rng.h"
#include "signals.h"
#include "support/support.h"

#include <math.h>

enum { RATE_HZ = 44100, MS = RATE_HZ / 1000 };

static const double SPEEDS[] = {0.5, 0.65, 0.95, 1.3, 2};

static void add_at(Sample *sample, int64_t frame, double value) {
    for (int channel = 0; channel < sample->channels; channel++) {
        int16_t *pcm = &sample->pcm[frame * sample->channels + channel];
        *pcm = (int16_t)(*pcm + lround(value * INT16_MAX));
    }
}

static void add_tone(Sample *sample, double hz, double level) {
    for (int64_t frame = 0; frame < sample->frames; frame++)
        add_at(sample, frame, level * sin(2 * G_PI * hz * (double)frame / RATE_HZ));
}

// A hi-hat, which is all that changes much from one frame to the next.
static void add_hit(Sample *sample, int64_t frame) {
    for (int i = 0; i < 30 * MS && frame + i < sample->frames; i++)
        add_at(sample, frame + i, 0.15 * exp(-i / (8.0 * MS)) * cos(i * 1.1));
}

static GArray *hits_in(const Sample *sample) {
    GArray *hits = g_array_new(FALSE, FALSE, sizeof(int64_t));
    for (int64_t frame = 1; frame < sample->frames; frame++) {
        if (fabs(signal_at(sample, frame) - signal_at(sample, frame - 1)) > 0.1) {
            g_array_append_val(hits, frame);
            frame += 10L * MS;
        }
    }
    return hits;
}

// Alone, after a few ms of silence, or over a louder bass and chord.
static void test_each_beat_is_heard_once_and_on_time(void) {
    Rng rng = rng_new(1);
    for (size_t round = 0; round < 2 * G_N_ELEMENTS(SPEEDS); round++) {
        double speed = SPEEDS[round / 2];
        g_autoptr(Sample) loop = sample_new(2L * RATE_HZ, 1 + (int)rng_below(&rng, 2), RATE_HZ);
        if (round % 2 == 1) {
            add_tone(loop, rng_between(&rng, 45, 110), 0.4);
            add_tone(loop, 262, 0.1);
            add_tone(loop, 392, 0.1);
        }
        for (int64_t frame = (round % 2 == 1 ? 60L : 15L) * MS; frame < loop->frames - 40L * MS;
             frame += 50L * MS + (int64_t)rng_below(&rng, 250 * MS))
            add_hit(loop, frame);
        g_autoptr(Sample) stretched = sample_stretch(loop, speed, NULL);
        g_autoptr(GArray) before = hits_in(loop);
        g_autoptr(GArray) after = hits_in(stretched);
        g_assert_cmpuint(before->len, >=, 7);
        g_assert_cmpuint(after->len, ==, before->len);
        for (guint i = 0; i < before->len; i++)
            g_assert_cmpfloat_with_epsilon((double)g_array_index(after, int64_t, i),
                                           (double)g_array_index(before, int64_t, i) / speed,
                                           2 * MS);
    }
}

static void test_a_tone_keeps_its_pitch_and_level(void) {
    const double pitches_hz[] = {55, 440, 3000};
    for (size_t i = 0; i < G_N_ELEMENTS(pitches_hz) * G_N_ELEMENTS(SPEEDS); i++) {
        double hz = pitches_hz[i / G_N_ELEMENTS(SPEEDS)], speed = SPEEDS[i % G_N_ELEMENTS(SPEEDS)];
        g_autoptr(Sample) tone = sample_new(RATE_HZ, 1, RATE_HZ);
        add_tone(tone, hz, 0.5);
        g_autoptr(Sample) stretched = sample_stretch(tone, speed, NULL);
        double from_s = 0.1 / speed, until_s = 0.9 / speed;
        g_assert_cmpfloat_with_epsilon(signal_hz(stretched, from_s, until_s), hz, hz * 0.003);
        g_assert_cmpfloat_with_epsilon(signal_level(stretched, from_s, until_s), 0.5, 0.01);
        g_assert_cmpfloat(signal_largest_step(stretched, from_s, until_s), <,
                          1.1 * signal_largest_step(tone, 0, 0.9));
    }
}

// Each of its cycles begins with a jump, which is no beat.
static void test_a_low_sawtooth_has_no_attacks(void) {
    enum { CYCLE_FRAMES = RATE_HZ / 45 };
    g_autoptr(Sample) saw = sample_new(RATE_HZ, 1, RATE_HZ);
    for (int frame = 0; frame < RATE_HZ; frame++)
        add_at(saw, frame, 0.5 - (double)(frame % CYCLE_FRAMES) / CYCLE_FRAMES);
    g_autoptr(GArray) attacks = attacks_find(saw, NULL);
    for (guint i = 0; i < attacks->len; i++)
        g_assert_cmpint(g_array_index(attacks, int64_t, i), <, 2L * CYCLE_FRAMES);
}

static void test_any_length_at_any_speed(void) {
    const int rates_hz[] = {8000, RATE_HZ, 96000};
    Rng rng = rng_new(2);
    for (int round = 0; round < 300; round++) {
        int64_t frames = round < 40 ? round : (int64_t)rng_below(&rng, 5000);
        g_autoptr(Sample) noise = sample_new(frames, 1 + round % 2, rates_hz[round % 3]);
        double level = 1;
        for (int64_t frame = 0; frame < frames; frame++) {
            level = rng_below(&rng, 300) == 0 ? pow(rng_unit(&rng), 4) : level;
            add_at(noise, frame, rng_between(&rng, -level, level));
        }
        double speed = round % 4 == 0 ? 2 : rng_between(&rng, 0.5, 2);
        g_autoptr(Sample) stretched = sample_stretch(noise, speed, NULL);
        g_assert_cmpint(stretched->frames, ==, llround((double)frames / speed));
        if (frames >= 40)
            g_assert_cmpint(stretched->pcm[0], ==, noise->pcm[0]);
    }
}

static void test_cancelling(void) {
    g_autoptr(Sample) sample = sample_new(RATE_HZ, 1, RATE_HZ);
    atomic_bool cancelled = true;
    g_assert_null(sample_stretch(sample, 0.5, &cancelled));
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/stretch/beats", test_each_beat_is_heard_once_and_on_time);
    g_test_add_func("/stretch/tones", test_a_tone_keeps_its_pitch_and_level);
    g_test_add_func("/stretch/sawtooth", test_a_low_sawtooth_has_no_attacks);
    g_test_add_func("/stretch/any-length", test_any_length_at_any_speed);
    g_test_add_func("/stretch/cancel", test_cancelling);
    return g_test_run();
}
