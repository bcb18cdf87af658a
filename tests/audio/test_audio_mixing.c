// What the mixer makes of commands, heard through a virtual Speaker.
#include "audio/speaker.h"
#include "signals.h"
#include "support/support.h"

#include <math.h>

#define RATE_HZ 44100

static const Playback KEY = {.bus = BUS_KEYS, .gain = 1};
static const Playback BACKGROUND = {.bus = BUS_BACKGROUND, .gain = 1};
static const Playback EFFECT = {.bus = BUS_EFFECTS, .gain = 1};

static Speaker *running_speaker(void) {
    Speaker *speaker = speaker_new_virtual(RATE_HZ);
    speaker_resume(speaker);
    return speaker;
}

static Sample *hear_in_buffers(Speaker *speaker, double seconds, int64_t buffer_frames) {
    Sample *heard = sample_new(llround(seconds * RATE_HZ), 2, RATE_HZ);
    g_autofree float *buffer = g_new(float, 2 * buffer_frames);
    for (int64_t done = 0; done < heard->frames; done += buffer_frames) {
        size_t frames = (size_t)MIN(buffer_frames, heard->frames - done);
        speaker_render(speaker, buffer, frames);
        sample_quantise(buffer, heard->pcm + 2 * done, 2 * frames);
    }
    return heard;
}

static Sample *hear(Speaker *speaker, double seconds) {
    return hear_in_buffers(speaker, seconds, 128);
}

static SoundBank *slices_of(const char *path, const double *cuts_s, size_t count) {
    g_autofree SoundSource *sources = g_new(SoundSource, count);
    for (size_t i = 0; i < count; i++)
        sources[i] = (SoundSource){path, cuts_s[i], cuts_s[i + 1]};
    SoundBank *bank = sound_bank_load(sources, count, (SampleFormat){.rate_hz = RATE_HZ});
    sound_bank_wait(bank);
    return bank;
}

static void test_quiet_sound_passes_bit_for_bit_on_its_frame(void) {
    g_autoptr(Speaker) speaker = running_speaker();
    g_autoptr(SoundBank) bank =
        tone_bank((Tone){.hz = 441, .level = 1, .seconds = 0.1, .channels = 2});
    const Sample *original = sound_bank_sound(bank, 0)->sample;
    speaker_play_at(speaker, bank, 0, 1001.0 / RATE_HZ, KEY);
    g_autoptr(Sample) heard = hear(speaker, 0.2);
    g_assert_cmpint(signal_onset(heard, 0, 0), ==, 1001);
    g_assert_cmpmem(heard->pcm + 2002, (int)sample_bytes(original), original->pcm,
                    (int)sample_bytes(original));
    g_assert_cmpint(signal_onset(heard, 1001 + original->frames, 0), ==, -1);
}

static Sample *mix_at_random(int64_t buffer_frames) {
    g_autoptr(Speaker) speaker = running_speaker();
    g_autoptr(GRand) dice = g_rand_new_with_seed(7);
    for (int i = 0; i < 30; i++) {
        g_autoptr(SoundBank) bank =
            tone_bank((Tone){.hz = 50.0 * i, .level = 0.3, .seconds = 0.2, .channels = 1 + i % 2});
        for (int strike = 0; strike < 4; strike++)
            speaker_play_at(speaker, bank, 0, g_rand_double(dice), i % 3 ? KEY : BACKGROUND);
        speaker_stop_at(speaker, bank, 0, g_rand_double(dice));
    }
    return hear_in_buffers(speaker, 1, buffer_frames);
}

static void test_buffer_size_changes_nothing(void) {
    g_autoptr(Sample) small = mix_at_random(7);
    g_autoptr(Sample) large = mix_at_random(4096);
    g_assert_cmpfloat(signal_level(small, 0.2, 0.8), >, 0.2);
    g_assert_cmpmem(small->pcm, (int)sample_bytes(small), large->pcm, (int)sample_bytes(large));
}

static void test_no_voice_is_stolen(void) {
    enum { BMS_SLOTS = 62 * 62 };
    g_autofree char *path = tone_write("least.wav", (Tone){.level = 1.0 / 32767, .seconds = 0.02});
    g_autofree SoundSource *sources = g_new(SoundSource, BMS_SLOTS);
    for (int i = 0; i < BMS_SLOTS; i++)
        sources[i] = (SoundSource){.path = path};
    g_autoptr(SoundBank) bank =
        sound_bank_load(sources, BMS_SLOTS, (SampleFormat){.rate_hz = RATE_HZ});
    sound_bank_wait(bank);
    g_autoptr(Speaker) speaker = running_speaker();
    for (size_t slot = 0; slot < BMS_SLOTS; slot++)
        g_assert_true(speaker_play_at(speaker, bank, slot, 0, KEY));
    g_autoptr(Sample) heard = hear(speaker, 0.01);
    g_assert_cmpint(heard->pcm[100], ==, BMS_SLOTS);
    g_assert_cmpint(speaker_status(speaker).voices, ==, BMS_SLOTS);
}

static void test_a_full_agenda_refuses_but_keys_still_sound(void) {
    g_autoptr(Speaker) speaker = running_speaker();
    g_autoptr(SoundBank) bank = tone_bank((Tone){.level = 0.5, .seconds = 0.1});
    int accepted = 0;
    while (speaker_play_at(speaker, bank, 0, 100, BACKGROUND))
        accepted++;
    g_assert_cmpint(accepted, >, 4000);
    speaker_play(speaker, bank, 0, KEY);
    g_autoptr(Sample) heard = hear(speaker, 0.01);
    g_assert_cmpfloat(signal_at(heard, 0), ==, 0.5);
    speaker_seek(speaker, 0, 1);
    g_assert_true(speaker_play_at(speaker, bank, 0, 100, BACKGROUND));
}

static void test_loud_passage_is_limited_and_recovers(void) {
    g_autoptr(Speaker) speaker = running_speaker();
    g_autoptr(SoundBank) loud = tone_bank((Tone){.hz = 100, .level = 0.9, .seconds = 0.3});
    g_autoptr(SoundBank) quiet = tone_bank((Tone){.level = 0.25, .seconds = 0.1});
    speaker_play_at(speaker, loud, 0, 0.1, (Playback){.bus = BUS_KEYS, .gain = 4});
    speaker_play_at(speaker, quiet, 0, 1.5, KEY);
    g_autoptr(Sample) heard = hear(speaker, 1.6);
    g_assert_cmpint(signal_onset(heard, 0, 0.9), ==, 4410);
    // Still a cosine: clipping would leave it nearly square, with a level of 1.3.
    g_assert_cmpfloat_with_epsilon(signal_level(heard, 0.15, 0.35), 1, 0.01);
    g_assert_cmpfloat(signal_largest_step(heard, 0.11, 0.35), <, 0.02);
    g_assert_cmpfloat(signal_at_s(heard, 1.55), ==, 0.25);
}

static void test_slices_join_into_the_whole(void) {
    enum { SLICES = 40 };
    g_autofree char *path =
        tone_write("stem.wav", (Tone){.hz = 1234, .level = 0.5, .seconds = 0.5});
    g_autoptr(Sample) whole = signal_read(path);
    g_autoptr(GRand) dice = g_rand_new_with_seed(3);
    // The first start is exactly halfway between two frames; some slices are tiny.
    const double starts_s[] = {0.125, 0.1234567, 1.0 / 3};
    for (size_t round = 0; round < G_N_ELEMENTS(starts_s); round++) {
        double cuts_s[SLICES + 1] = {[SLICES] = INFINITY};
        for (int i = 1; i < SLICES; i++)
            cuts_s[i] = cuts_s[i - 1] + g_rand_double_range(dice, 0.0001, i % 4 ? 0.012 : 0.0003);
        g_autoptr(SoundBank) bank = slices_of(path, cuts_s, SLICES);
        g_autoptr(Speaker) speaker = running_speaker();
        for (size_t i = 0; i < SLICES; i++)
            speaker_play_at(speaker, bank, i, starts_s[round] + cuts_s[i],
                            i % 2 ? KEY : BACKGROUND);
        g_autoptr(Sample) heard = hear(speaker, 1);
        int64_t first = signal_onset(heard, 0, 0);
        for (int64_t frame = 0; frame < whole->frames; frame++)
            g_assert_cmpfloat(signal_at(heard, first + frame), ==, signal_at(whole, frame));
    }
}

static void test_a_lone_slice_and_a_stop_do_not_click(void) {
    g_autofree char *path = tone_write("level.wav", (Tone){.level = 0.5, .seconds = 1});
    g_autoptr(SoundBank) bank = slices_of(path, (double[]){0.2, 0.3, 0.9}, 2);
    g_autoptr(Speaker) speaker = running_speaker();
    speaker_play_at(speaker, bank, 0, 0.1, KEY);
    speaker_play_at(speaker, bank, 1, 0.3, KEY);
    speaker_stop_at(speaker, bank, 1, 0.4);
    g_autoptr(Sample) heard = hear(speaker, 0.6);
    g_assert_cmpfloat_with_epsilon(signal_at_s(heard, 0.19), 0.5, 0.001);
    g_assert_cmpfloat(signal_at_s(heard, 0.21), ==, 0);
    g_assert_cmpfloat_with_epsilon(signal_at_s(heard, 0.399), 0.5, 0.001);
    g_assert_cmpfloat(signal_at_s(heard, 0.41), ==, 0);
    g_assert_cmpfloat(signal_largest_step(heard, 0, 0.59), <, 0.02);
}

static void test_volumes_and_fades(void) {
    g_autoptr(Speaker) speaker = running_speaker();
    speaker_set_volume(speaker, BUS_KEYS, 0.5F);
    speaker_set_volume(speaker, BUS_BACKGROUND, 0.25F);
    speaker_set_master_volume(speaker, 0.5F);
    const Playback playbacks[] = {KEY, BACKGROUND, EFFECT};
    for (size_t i = 0; i < G_N_ELEMENTS(playbacks); i++) {
        g_autoptr(SoundBank) bank = tone_bank((Tone){.level = 0.5, .seconds = 1});
        speaker_play(speaker, bank, 0, playbacks[i]);
    }
    g_autoptr(Sample) all = hear(speaker, 0.1);
    g_assert_cmpfloat(signal_at(all, 0), ==, 0.125 + 0.0625 + 0.25);

    speaker_fade_song(speaker, 0.1);
    speaker_update(speaker);
    g_autoptr(Sample) fading = hear(speaker, 0.2);
    g_assert_cmpfloat_with_epsilon(signal_at_s(fading, 0.05), 0.25 + 0.1875 / 2, 0.001);
    g_assert_cmpfloat(signal_at_s(fading, 0.15), ==, 0.25);

    speaker_fade_bus(speaker, BUS_EFFECTS, 0.05);
    g_autoptr(Sample) ending = hear(speaker, 0.1);
    g_assert_cmpfloat(signal_largest_step(ending, 0, 0.09), <, 0.001);
    g_assert_cmpfloat(signal_at_s(ending, 0.06), ==, 0);
}

static void test_pause_holds_the_song_but_not_effects(void) {
    g_autoptr(Speaker) speaker = running_speaker();
    g_autoptr(SoundBank) song = tone_bank((Tone){.level = 0.5, .seconds = 1, .silence_s = 0.3});
    g_autoptr(SoundBank) key = tone_bank((Tone){.level = 0.25, .seconds = 1});
    g_autoptr(SoundBank) effect = tone_bank((Tone){.level = 0.125, .seconds = 0.1});
    speaker_play(speaker, song, 0, BACKGROUND);
    speaker_advance(speaker, 200000);
    speaker_pause(speaker);
    speaker_play(speaker, key, 0, KEY);
    speaker_play(speaker, effect, 0, EFFECT);
    g_autoptr(Sample) paused = hear(speaker, 0.5);
    g_assert_cmpfloat(signal_at(paused, 0), ==, 0.125);
    g_assert_cmpint(signal_onset(paused, 4410, 0), ==, -1);
    g_assert_cmpint(speaker_song_time_us(speaker), ==, 200000);

    speaker_resume(speaker);
    g_autoptr(Sample) resumed = hear(speaker, 0.2);
    g_assert_cmpint(signal_onset(resumed, 0, 0), ==, 4410);

    speaker_seek(speaker, 0, 1);
    speaker_resume(speaker);
    g_autoptr(Sample) sought = hear(speaker, 0.1);
    g_assert_cmpint(signal_onset(sought, 0, 0), ==, -1);
}

static void test_a_loop_of_another_rate_stays_in_tune(void) {
    g_autoptr(Speaker) speaker = speaker_new_virtual(RATE_HZ);
    g_autoptr(SoundBank) bank =
        tone_bank((Tone){.hz = 440, .level = 0.5, .seconds = 0.1, .rate_hz = 48000});
    speaker_play(speaker, bank, 0, (Playback){.bus = BUS_PREVIEW, .gain = 1, .loops = true});
    g_autoptr(Sample) heard = hear(speaker, 1);
    g_assert_cmpfloat_with_epsilon(signal_hz(heard, 0.1, 0.9), 440, 0.5);
    g_assert_cmpfloat(signal_largest_step(heard, 0, 0.9), <, 0.04);
}

static void test_a_bank_is_released_once_silent(void) {
    g_autoptr(Speaker) speaker = running_speaker();
    g_autoptr(SoundBank) bank = tone_bank((Tone){.level = 0.5, .seconds = 0.1});
    speaker_play(speaker, bank, 0, KEY);
    speaker_play_at(speaker, bank, 0, 0.05, KEY);
    speaker_stop_at(speaker, bank, 0, 5);
    g_assert_cmpint(atomic_load(sound_bank_users(bank)), ==, 3);
    speaker_advance(speaker, 200000);
    g_assert_cmpint(atomic_load(sound_bank_users(bank)), ==, 1);
    speaker_seek(speaker, 0, 1);
    g_assert_cmpint(atomic_load(sound_bank_users(bank)), ==, 0);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/mixing/bit-for-bit", test_quiet_sound_passes_bit_for_bit_on_its_frame);
    g_test_add_func("/mixing/buffer-size", test_buffer_size_changes_nothing);
    g_test_add_func("/mixing/no-stealing", test_no_voice_is_stolen);
    g_test_add_func("/mixing/full-agenda", test_a_full_agenda_refuses_but_keys_still_sound);
    g_test_add_func("/mixing/limiter", test_loud_passage_is_limited_and_recovers);
    g_test_add_func("/mixing/slices-join", test_slices_join_into_the_whole);
    g_test_add_func("/mixing/no-clicks", test_a_lone_slice_and_a_stop_do_not_click);
    g_test_add_func("/mixing/volumes", test_volumes_and_fades);
    g_test_add_func("/mixing/pause", test_pause_holds_the_song_but_not_effects);
    g_test_add_func("/mixing/other-rate", test_a_loop_of_another_rate_stays_in_tune);
    g_test_add_func("/mixing/bank-released", test_a_bank_is_released_once_silent);
    return g_test_run();
}
