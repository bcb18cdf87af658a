// Sloppy WAV headers: each must give the very sound that the clean file does.
#include "base/rng.h"
#include "signals.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <string.h>

typedef enum {
    RIFF_SIZE_WRONG,
    RIFF_NAME_WRONG,
    DATA_SIZE_ZERO,
    DATA_SIZE_HUGE,
    DATA_SIZE_COUNTS_HEADER,
    DATA_EMPTY_FIRST,
    ODD_CHUNK_UNPADDED,
    ODD_CHUNK_PADDED_WITH_JUNK,
    FORMAT_TWICE,
    FORMAT_BLANK_FIRST,
    FORMAT_LAST,
    FORMAT_SIZE_WRONG,
    BLOCK_SIZE_WRONG,
    BYTE_RATE_WRONG,
    FACT_EMPTY,
    PEAK_WRONG,
    LIST_SIZE_WRONG,
    LIST_LAST,
    JUNK_BETWEEN,
    FLAW_COUNT,
} Flaw;

// A clean file, taken apart.
typedef struct {
    GBytes *format, *fact, *data;
    Sample *sound;
} Parts;

static void parts_clear(Parts *parts) {
    g_bytes_unref(parts->format);
    g_bytes_unref(parts->fact);
    g_bytes_unref(parts->data);
    sample_free(parts->sound);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parts, parts_clear)

static GBytes *body_of(const char *file, size_t file_size, const char *name) {
    for (size_t at = 12; at + 8 <= file_size;) {
        uint32_t size = 0;
        memcpy(&size, file + at + 4, sizeof size);
        size = GUINT32_FROM_LE(size);
        if (memcmp(file + at, name, 4) == 0)
            return g_bytes_new(file + at + 8, size);
        at += 8 + size + size % 2;
    }
    return NULL;
}

static Parts parts_of(int format, int channels) {
    Tone tone = {.hz = 440, .level = 0.5, .seconds = 0.06, .format = format, .channels = channels};
    g_autofree char *path = tone_write("clean.wav", tone);
    g_autofree char *file = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &file, &size, NULL));
    Parts parts = {body_of(file, size, "fmt "), body_of(file, size, "fact"),
                   body_of(file, size, "data"), signal_read(path)};
    g_assert_cmpfloat_with_epsilon(signal_hz(parts.sound, 0.02, 0.05), 440, 10);
    return parts;
}

static void add_chunk(GString *file, const char *name, size_t stated, const void *body,
                      size_t size) {
    uint32_t little = GUINT32_TO_LE((uint32_t)stated);
    g_string_append(file, name);
    g_string_append_len(file, (const char *)&little, sizeof little);
    g_string_append_len(file, body, (gssize)size);
}

static void add_format(GString *file, const Parts *parts, const bool *has, Rng *rng) {
    static const uint8_t BLANK[16] = {1};
    if (has[FORMAT_BLANK_FIRST])
        add_chunk(file, "fmt ", sizeof BLANK, BLANK, sizeof BLANK);
    size_t size = g_bytes_get_size(parts->format);
    g_autofree uint8_t *format = g_memdup2(g_bytes_get_data(parts->format, NULL), size);
    if (has[BYTE_RATE_WRONG])
        memset(format + 8, (int)rng_below(rng, 2), 4);
    if (has[BLOCK_SIZE_WRONG]) {
        format[12] = (uint8_t)rng_below(rng, 9);
        format[13] = 0;
    }
    for (int i = 0; i <= has[FORMAT_TWICE]; i++)
        add_chunk(file, "fmt ", size + (has[FORMAT_SIZE_WRONG] ? 2 : 0), format, size);
}

static void add_extras(GString *file, const Parts *parts, const bool *has, Rng *rng) {
    static const char LIST[] = "INFOICMT\x12\0\0\0no metadata in it";
    if (has[FACT_EMPTY])
        add_chunk(file, "fact", 0, "", 0);
    if (parts->fact != NULL)
        add_chunk(file, "fact", 4, g_bytes_get_data(parts->fact, NULL), 4);
    if (has[ODD_CHUNK_UNPADDED])
        add_chunk(file, "DISP", 5, "\1\0\0\0a", 5);
    if (has[ODD_CHUNK_PADDED_WITH_JUNK])
        add_chunk(file, "note", 3, "abcd", 4);
    if (has[PEAK_WRONG])
        add_chunk(file, "PEAK", 4, "\1\0\0\0", 4);
    if (has[LIST_SIZE_WRONG])
        add_chunk(file, "LIST", rng_below(rng, 200), LIST, sizeof LIST);
    for (size_t junk = has[JUNK_BETWEEN] ? 1 + rng_below(rng, 40) : 0; junk > 0; junk--)
        g_string_append_c(file, (char)rng_below(rng, 256));
}

static GString *file_with(const Parts *parts, const bool *has, Rng *rng) {
    GString *file = g_string_new(NULL);
    add_chunk(file, has[RIFF_NAME_WRONG] ? "riff" : "RIFF", 0, "WAVE", 4);
    if (!has[FORMAT_LAST])
        add_format(file, parts, has, rng);
    add_extras(file, parts, has, rng);
    size_t size = g_bytes_get_size(parts->data);
    size_t stated = has[DATA_SIZE_ZERO]            ? 0
                    : has[DATA_SIZE_HUGE]          ? UINT32_MAX >> rng_below(rng, 12)
                    : has[DATA_SIZE_COUNTS_HEADER] ? size + 36
                                                   : size;
    if (has[DATA_EMPTY_FIRST] && stated == size)
        add_chunk(file, "data", 0, "", 0);
    add_chunk(file, "data", stated, g_bytes_get_data(parts->data, NULL), size);
    if (has[LIST_LAST])
        add_chunk(file, "LIST", 18, "INFOISFT\6\0\0\0tool\0", 18);
    if (has[FORMAT_LAST]) {
        add_format(file, parts, has, rng);
        add_chunk(file, "JUNK", 2, "\0", 2);
    }
    uint32_t riff_size =
        GUINT32_TO_LE((uint32_t)(has[RIFF_SIZE_WRONG] ? rng_below(rng, 50) : file->len - 8));
    memcpy(file->str + 4, &riff_size, sizeof riff_size);
    return file;
}

static Sample *load(const char *bytes, size_t size, GError **error) {
    g_autofree char *path = support_scratch_path("sloppy.wav");
    g_remove(path); // so that writing it never waits for the disk
    g_assert_true(
        g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return sample_load(path, (SampleFormat){.rate_hz = 44100}, NULL, error);
}

static void assert_sounds_like(const Parts *parts, const GString *file) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Sample) sample = load(file->str, file->len, &error);
    g_assert_no_error(error);
    g_assert_cmpint(sample->frames, ==, parts->sound->frames);
    g_assert_cmpint(sample->channels, ==, parts->sound->channels);
    g_assert_cmpint(memcmp(sample->pcm, parts->sound->pcm, sample_bytes(sample)), ==, 0);
}

static const int FORMATS[] = {
    PLAIN_WAV,
    SF_FORMAT_WAV | SF_FORMAT_PCM_U8,
    SF_FORMAT_WAV | SF_FORMAT_PCM_24,
    SF_FORMAT_WAV | SF_FORMAT_FLOAT,
    SF_FORMAT_WAV | SF_FORMAT_ULAW,
    SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM,
    SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM,
    SF_FORMAT_WAVEX | SF_FORMAT_PCM_16,
    SF_FORMAT_WAVEX | SF_FORMAT_FLOAT,
};

// Each flaw alone, and then in seeded mixtures.
static void test_flaws_change_nothing(void) {
    enum { MIXTURES = 40 };
    Rng rng = rng_new(1);
    for (size_t kind = 0; kind < 2 * G_N_ELEMENTS(FORMATS); kind++) {
        g_auto(Parts) parts = parts_of(FORMATS[kind / 2], 1 + (int)kind % 2);
        for (int round = 0; round < FLAW_COUNT + MIXTURES; round++) {
            bool has[FLAW_COUNT];
            unsigned mask = 0;
            for (int flaw = 0; flaw < FLAW_COUNT; flaw++) {
                has[flaw] = round < FLAW_COUNT ? flaw == round : rng_below(&rng, 5) == 0;
                mask |= (unsigned)has[flaw] << flaw;
            }
            g_test_message("kind %zu, flaws %#x", kind, mask);
            g_autoptr(GString) file = file_with(&parts, has, &rng);
            assert_sounds_like(&parts, file);
        }
    }
}

static void test_missing_fields_follow_from_the_others(void) {
    static const struct {
        int at, size;
        const char *bytes;
    } CHANGES[] = {
        {0, 2, "\0"},       // no tag
        {0, 2, "\3"},       // floats of 16 bits
        {0, 2, "\xFE\xFF"}, // extensible, with no extension
        {2, 2, "\0"},       // no channels
        {4, 4, "\0\0\0"},   // no rate
        {14, 2, "\0"},      // no bits
        {14, 2, "\x0C"},    // 12 bits in 16
        {-4, 4, "\0\0\0"},  // the chunk's size
    };
    enum { FORMAT_AT = 20 };
    g_auto(Parts) parts = parts_of(PLAIN_WAV, 2);
    Rng rng = rng_new(0);
    for (size_t i = 0; i < G_N_ELEMENTS(CHANGES); i++) {
        g_autoptr(GString) file = file_with(&parts, (bool[FLAW_COUNT]){0}, &rng);
        memcpy(file->str + FORMAT_AT + CHANGES[i].at, CHANGES[i].bytes, (size_t)CHANGES[i].size);
        assert_sounds_like(&parts, file);
    }
}

static void test_bytes_after_the_sound_are_not_played(void) {
    g_auto(Parts) parts = parts_of(PLAIN_WAV, 2);
    Rng rng = rng_new(0);
    g_autoptr(GString) file = file_with(&parts, (bool[FLAW_COUNT]){0}, &rng);
    g_string_append(file, "TAGa title that a tagger put at the end");
    assert_sounds_like(&parts, file);
}

static void test_rarer_kinds_still_play(void) {
    const int formats[] = {SF_FORMAT_WAV | SF_FORMAT_GSM610, SF_FORMAT_WAV | SF_FORMAT_G721_32,
                           SF_FORMAT_RF64 | SF_FORMAT_PCM_16, PLAIN_WAV | SF_ENDIAN_BIG};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        Tone tone = {.hz = 440, .level = 0.5, .seconds = 1, .rate_hz = 8000, .format = formats[i]};
        g_autofree char *path = tone_write("rare.wav", tone);
        g_autoptr(Sample) sample = signal_read(path);
        g_assert_cmpfloat_with_epsilon(signal_hz(sample, 0.1, 0.9), 440, 5);
    }
}

static void test_damage_gives_a_sound_or_an_error(void) {
    enum { ROUNDS = 100, HEADER_BYTES = 90 };
    Rng rng = rng_new(2);
    for (size_t kind = 0; kind < G_N_ELEMENTS(FORMATS); kind++) {
        g_auto(Parts) parts = parts_of(FORMATS[kind], 2);
        for (int round = 0; round < ROUNDS; round++) {
            g_autoptr(GString) file = file_with(&parts, (bool[FLAW_COUNT]){0}, &rng);
            for (int i = 0; i < 3; i++) {
                size_t at = rng_below(&rng, HEADER_BYTES);
                file->str[at] = (char)(i == 0 ? 0 : rng_below(&rng, 256));
            }
            size_t size = round % 4 == 0 ? rng_below(&rng, HEADER_BYTES) : file->len;
            g_autoptr(GError) error = NULL;
            g_autoptr(Sample) sample = load(file->str, size, &error);
            g_assert_true((sample == NULL) == (error != NULL));
        }
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/wav/flaws", test_flaws_change_nothing);
    g_test_add_func("/wav/missing-fields", test_missing_fields_follow_from_the_others);
    g_test_add_func("/wav/trailing-bytes", test_bytes_after_the_sound_are_not_played);
    g_test_add_func("/wav/rarer-kinds", test_rarer_kinds_still_play);
    g_test_add_func("/wav/damage", test_damage_gives_a_sound_or_an_error);
    return g_test_run();
}
