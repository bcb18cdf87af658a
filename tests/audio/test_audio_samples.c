// Decoding, resampling and stretching, and the bank that does them in the background.
#include "audio/loudness.h"
#include "signals.h"
#include "support/support.h"

#include <math.h>
#include <string.h>

#define MP3 (SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III)
#define OGG (SF_FORMAT_OGG | SF_FORMAT_VORBIS)

static Sample *load(const char *path, SampleFormat format) {
    g_autoptr(GError) error = NULL;
    Sample *sample = sample_load(path, format, NULL, &error);
    g_assert_no_error(error);
    return sample;
}

static GBytes *read_bytes(const char *path) {
    char *bytes = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    return g_bytes_new_take(bytes, size);
}

static void test_every_format_keeps_pitch_length_and_level(void) {
    static const struct {
        int format;
        int rate_hz;
        int channels;
    } CASES[] = {
        {SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 11025, 1},
        {PLAIN_WAV, 22050, 2},
        {SF_FORMAT_WAV | SF_FORMAT_PCM_24, 48000, 2},
        {SF_FORMAT_WAVEX | SF_FORMAT_PCM_32, 96000, 1},
        {SF_FORMAT_WAV | SF_FORMAT_FLOAT, 23900, 1},
        {SF_FORMAT_WAV | SF_FORMAT_DOUBLE, 44100, 2},
        {SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM, 23900, 1},
        {SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM, 23900, 2},
        {SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM, 23900, 1},
        {SF_FORMAT_WAV | SF_FORMAT_ULAW, 8000, 1},
        {SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 32000, 2},
        {SF_FORMAT_AIFF | SF_FORMAT_PCM_16, 44100, 1},
        {OGG, 44100, 2},
        {SF_FORMAT_OGG | SF_FORMAT_OPUS, 48000, 1},
        {MP3, 44100, 2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        if (CASES[i].format == MP3 &&
            support_skips_on_windows("libsndfile is built without an MP3 writer"))
            continue;
        g_test_message("format %#x at %d Hz", (unsigned)CASES[i].format, CASES[i].rate_hz);
        Tone tone = {.hz = 440,
                     .level = 0.5,
                     .seconds = 1,
                     .format = CASES[i].format,
                     .rate_hz = CASES[i].rate_hz,
                     .channels = CASES[i].channels};
        g_autofree char *path = tone_write("always named.wav", tone);
        g_autoptr(Sample) sample = load(path, (SampleFormat){.rate_hz = 44100});
        g_assert_cmpint(sample->channels, ==, tone.channels);
        // libsndfile's IMA writer counts its last block's padding as sound.
        bool is_padded = (tone.format & SF_FORMAT_SUBMASK) == SF_FORMAT_IMA_ADPCM;
        g_assert_cmpfloat_with_epsilon((double)sample->frames, 44100, is_padded ? 2000 : 2);
        g_assert_cmpfloat_with_epsilon(signal_hz(sample, 0.1, 0.9), 440, 0.5);
        g_assert_cmpfloat_with_epsilon(signal_level(sample, 0.1, 0.9), 0.5, 0.02);
    }
}

static void test_loud_sounds_are_clamped_not_wrapped(void) {
    const int formats[] = {OGG, SF_FORMAT_WAV | SF_FORMAT_FLOAT};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        Tone tone = {.hz = 100, .level = 1.4, .seconds = 0.5, .format = formats[i]};
        g_autofree char *path = tone_write("loud", tone);
        g_autoptr(Sample) sample = signal_read(path);
        g_assert_cmpfloat(signal_at_s(sample, 0.2), >, 0.999);
        g_assert_cmpfloat(signal_largest_step(sample, 0.1, 0.4), <, 0.05);
    }
}

static void test_values_that_are_not_numbers_are_silent(void) {
    Tone tone = {.level = NAN, .seconds = 0.1, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT};
    g_autofree char *path = tone_write("nan.wav", tone);
    g_autoptr(Sample) sample = load(path, (SampleFormat){.rate_hz = 48000});
    g_assert_cmpint(sample->frames, ==, 4800);
    g_assert_cmpint(signal_onset(sample, 0, 0), ==, -1);
}

static void test_resampling_keeps_an_onset_in_place(void) {
    Tone tone = {.level = 0.5, .seconds = 0.4, .silence_s = 0.2, .rate_hz = 22050};
    g_autofree char *path = tone_write("step.wav", tone);
    g_autoptr(Sample) sample = load(path, (SampleFormat){.rate_hz = 48000});
    g_assert_cmpfloat_with_epsilon((double)signal_onset(sample, 0, 0.25), 9600, 1.5);
}

// Two seconds of noise, then three of near silence: a guess at the length from the first
// frame's rate falls far short. The encoder's own first frame, its Xing header, is cut off.
static GBytes *headerless_variable_rate_mp3(void) {
    enum { RATE_HZ = 44100, ONSET = 4410, FRAMES = 5 * RATE_HZ };
    g_autofree float *values = g_new0(float, FRAMES);
    g_autoptr(GRand) noise = g_rand_new_with_seed(1);
    for (int i = 0; i < 2 * RATE_HZ; i++)
        values[i] = (float)g_rand_double_range(noise, -0.05, 0.05);
    values[ONSET] = 0.9F;

    g_autofree char *path = support_scratch_path("whole.mp3");
    SF_INFO info = {.samplerate = RATE_HZ, .channels = 1, .format = MP3};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    int mode = SF_BITRATE_MODE_VARIABLE;
    sf_command(file, SFC_SET_BITRATE_MODE, &mode, sizeof mode);
    sf_writef_float(file, values, FRAMES);
    sf_close(file);

    g_autoptr(GBytes) whole = read_bytes(path);
    const uint8_t *bytes = g_bytes_get_data(whole, NULL);
    size_t second_frame = 100;
    while (bytes[second_frame] != 0xFF || bytes[second_frame + 1] != bytes[1])
        second_frame++;
    return g_bytes_new_from_bytes(whole, second_frame, g_bytes_get_size(whole) - second_frame);
}

static char *write_after_header(const char *header, size_t header_size, GBytes *payload) {
    g_autoptr(GByteArray) file = g_byte_array_new();
    g_byte_array_append(file, (const uint8_t *)header, (unsigned)header_size);
    g_byte_array_append(file, g_bytes_get_data(payload, NULL), (unsigned)g_bytes_get_size(payload));
    return support_write_bytes("sound.wav", file->data, file->len);
}

#define WAV_HEADER(tag) "RIFF\xff\xff\xff\x7fWAVEfmt \x02\0\0\0" tag "data\xff\xff\xff\x7f"

static void test_mp3_without_a_header_is_whole_and_on_time(void) {
    if (support_skips_on_windows("libsndfile is built without an MP3 writer"))
        return;
    static const struct {
        const char *bytes;
        size_t size;
    } HEADERS[] = {
        {"", 0},
        {"ID3\3\0\0\0\0\0\2xx", 12},
        {WAV_HEADER("\x55\0"), 30},
    };
    g_autoptr(GBytes) mp3 = headerless_variable_rate_mp3();
    for (size_t i = 0; i < G_N_ELEMENTS(HEADERS); i++) {
        g_autofree char *path = write_after_header(HEADERS[i].bytes, HEADERS[i].size, mp3);
        g_autoptr(Sample) sample = signal_read(path);
        g_assert_cmpint(sample->frames, >=, 5L * 44100);
        g_assert_cmpint(signal_onset(sample, 0, 0.4), ==, 4410);
    }
}

static void test_vorbis_inside_wav(void) {
    g_autofree char *ogg =
        tone_write("a.ogg", (Tone){.hz = 440, .level = 0.5, .seconds = 0.5, .format = OGG});
    g_autoptr(GBytes) payload = read_bytes(ogg);
    g_autofree char *path = write_after_header(WAV_HEADER("Og"), 30, payload);
    g_autoptr(Sample) sample = signal_read(path);
    g_assert_cmpint(sample->frames, ==, 22050);
}

static void test_a_file_cut_short_plays_what_it_has(void) {
    const int formats[] = {PLAIN_WAV, SF_FORMAT_FLAC | SF_FORMAT_PCM_16, MP3};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (formats[i] == MP3 &&
            support_skips_on_windows("libsndfile is built without an MP3 writer"))
            continue;
        g_autofree char *whole = tone_write(
            "whole", (Tone){.hz = 440, .level = 0.5, .seconds = 1, .format = formats[i]});
        g_autoptr(GBytes) bytes = read_bytes(whole);
        g_autofree char *path =
            support_write_bytes("cut", g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes) / 2);
        g_autoptr(Sample) sample = signal_read(path);
        g_assert_cmpfloat_with_epsilon((double)sample->frames, 22050, 8000);
    }
}

static void assert_refused(const char *path, const char *cause) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Sample) sample = sample_load(path, (SampleFormat){.rate_hz = 192000}, NULL, &error);
    g_assert_null(sample);
    g_assert(error != NULL);
    assert_contains(error->message, cause);
}

static void test_bad_files_name_their_cause(void) {
    g_autofree char *empty = support_write("empty.wav", "");
    assert_refused(empty, "empty");
    g_autofree char *text = support_write("text.wav", "This is no sound, but a line of text.");
    assert_refused(text, "not WAV");
    g_autofree char *slow = tone_write("slow.wav", (Tone){.seconds = 100, .rate_hz = 1});
    assert_refused(slow, "1 Hz");
    g_autofree char *endless = tone_write("long.wav", (Tone){.seconds = 1400, .rate_hz = 1000});
    assert_refused(endless, "limit of 512 MB");
    g_autofree char *pipe = support_scratch_path("pipe.wav");
    if (support_make_pipe(pipe))
        assert_refused(pipe, "pipe");
}

static void test_practice_speeds(void) {
    Tone tone = {.hz = 440, .level = 0.5, .seconds = 3, .silence_s = 2, .channels = 2};
    g_autofree char *late = tone_write("late.wav", tone);
    g_autofree char *prompt =
        tone_write("prompt.wav", (Tone){.hz = 440, .level = 0.5, .seconds = 0.05});
    const double speeds[] = {0.5, 0.75, 1.25, 2};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(speeds); i++) {
        double speed = speeds[i / 2];
        SampleFormat format = {.rate_hz = 44100, .speed = speed, .keep_pitch = i % 2};
        g_autoptr(Sample) sample = load(late, format);
        double onset_s = (double)signal_onset(sample, 0, 0.25) / 44100;
        g_test_message("speed %g, pitch kept %d: onset %+.1f ms", speed, format.keep_pitch,
                       1000 * (onset_s - 2 / speed));
        g_assert_cmpfloat_with_epsilon((double)sample->frames, 3 * 44100 / speed, 1.5);
        g_assert_cmpfloat_with_epsilon(onset_s, 2 / speed, format.keep_pitch ? 0.002 : 0.0001);
        g_assert_cmpfloat_with_epsilon(signal_hz(sample, 2.2 / speed, 2.8 / speed),
                                       format.keep_pitch ? 440 : 440 * speed, 2);

        // A keysound's attack is at its very start, and must stay there.
        g_autoptr(Sample) keysound = load(prompt, format);
        g_assert_cmpint(signal_onset(keysound, 0, 0.2), ==, 0);
    }
}

static void test_bank_shares_files_and_reports_failures(void) {
    g_autofree char *good = tone_write("good.wav", (Tone){.level = 0.5, .seconds = 1});
    g_autofree char *bad = support_write("bad.wav", "nothing like a sound file");
    const SoundSource sources[] = {
        {.path = good}, {good, 0.25, 0.75}, {.path = NULL}, {.path = bad}, {good, 2, INFINITY}};
    g_autoptr(SoundBank) bank =
        sound_bank_load(sources, G_N_ELEMENTS(sources), (SampleFormat){.rate_hz = 44100});
    sound_bank_wait(bank);
    g_assert_cmpfloat(sound_bank_progress(bank), ==, 1);
    g_assert_cmpuint(sound_bank_bytes(bank), ==, 44100 * sizeof(int16_t));
    g_assert_cmpfloat(sound_bank_duration_s(bank, 0), ==, 1);
    g_assert_cmpfloat(sound_bank_duration_s(bank, 1), ==, 0.5);
    for (size_t slot = 2; slot <= G_N_ELEMENTS(sources); slot++) {
        g_assert_null(sound_bank_sound(bank, slot));
        g_assert_cmpint(sound_bank_failure(bank, slot) != NULL, ==, slot == 3);
    }
}

static void test_loading_can_be_cancelled(void) {
    g_autofree char *path = tone_write("long.wav", (Tone){.seconds = 600, .rate_hz = 1000});
    g_autoptr(SoundBank) bank =
        sound_bank_load(&(SoundSource){.path = path}, 1, (SampleFormat){.rate_hz = 192000});
    sound_bank_cancel(bank);
    sound_bank_wait(bank);
    g_assert_null(sound_bank_sound(bank, 0));
}

static void test_loudness(void) {
    // EBU Tech 3341: a 1 kHz sine on both channels at -23 dBFS measures -23 LUFS.
    for (int channels = 1; channels <= 2; channels++) {
        g_autoptr(SoundBank) bank = tone_bank(
            (Tone){.hz = 1000, .level = pow(10, -23.0 / 20), .seconds = 2, .channels = channels});
        double lufs = loudness_of_sample(sound_bank_sound(bank, 0)->sample);
        g_assert_cmpfloat_with_epsilon(lufs, -23, 0.1);
    }
    g_assert_cmpfloat_with_epsilon(loudness_gain(LOUDNESS_TARGET_LUFS + 6), 0.501, 0.001);
    g_assert_cmpfloat_with_epsilon(loudness_gain(-60), 1.995, 0.001);
    g_assert_cmpfloat(loudness_gain(-INFINITY), ==, 1);

    g_autofree char *folder = support_scratch_path("cache");
    g_free(support_write("cache/damaged", "-9.5 and more"));
    double lufs = 0;
    g_assert_false(loudness_cache_get(folder, "song", &lufs));
    g_assert_false(loudness_cache_get(folder, "damaged", &lufs));
    loudness_cache_put(folder, "song", -9.25);
    g_assert_true(loudness_cache_get(folder, "song", &lufs));
    g_assert_cmpfloat(lufs, ==, -9.25);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/samples/every-format", test_every_format_keeps_pitch_length_and_level);
    g_test_add_func("/samples/loud", test_loud_sounds_are_clamped_not_wrapped);
    g_test_add_func("/samples/not-numbers", test_values_that_are_not_numbers_are_silent);
    g_test_add_func("/samples/resampled-onset", test_resampling_keeps_an_onset_in_place);
    g_test_add_func("/samples/headerless-mp3", test_mp3_without_a_header_is_whole_and_on_time);
    g_test_add_func("/samples/vorbis-in-wav", test_vorbis_inside_wav);
    g_test_add_func("/samples/cut-short", test_a_file_cut_short_plays_what_it_has);
    g_test_add_func("/samples/bad-files", test_bad_files_name_their_cause);
    g_test_add_func("/samples/practice-speeds", test_practice_speeds);
    g_test_add_func("/bank/slots", test_bank_shares_files_and_reports_failures);
    g_test_add_func("/bank/cancel", test_loading_can_be_cancelled);
    g_test_add_func("/loudness/measure-and-cache", test_loudness);
    return g_test_run();
}
