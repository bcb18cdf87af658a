// The committed songs, read as the game reads them.
#include "audio/sample.h"
#include "chart/chart.h"
#include "support/support.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_CHARTS = 5 };

typedef struct {
    const char *folder;
    bool changes_tempo;
    struct {
        const char *file;
        Mode mode;
    } charts[MOST_CHARTS + 1]; // the 7-key ones first, from easy to hard
} Song;

static const Song SONGS[] = {
    {"first-light",
     false,
     {{"beginner.bms", MODE_7K},
      {"normal.bms", MODE_7K},
      {"hyper.bms", MODE_7K},
      {"another.bms", MODE_7K}}},
    {"lantern-market",
     false,
     {{"normal.bms", MODE_7K},
      {"hyper.bms", MODE_7K},
      {"another.bms", MODE_7K},
      {"five-keys.bms", MODE_5K},
      {"nine-keys.pms", MODE_9K}}},
    {"perihelion",
     true,
     {{"normal.bms", MODE_7K},
      {"hyper.bms", MODE_7K},
      {"another.bms", MODE_7K},
      {"double.bms", MODE_14K}}},
};

static Chart *load(const Song *song, size_t index) {
    g_autofree char *name =
        g_build_filename("charts", song->folder, song->charts[index].file, NULL);
    g_autofree char *path = support_source_path(name);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Chart *chart = chart_load(path, &(ChartOptions){.for_authors = true}, diagnostics, NULL);
    g_autofree char *problems = diagnostics_format(diagnostics);
    g_assert_cmpstr(problems, ==, "");
    return chart;
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

// Every sound with its time, whoever plays it.
static char *music_of(const Chart *chart) {
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < chart->note_count + chart->background_count; i++) {
        const bool is_note = i < chart->note_count;
        const Moment at =
            is_note ? chart->notes[i].at : chart->background[i - chart->note_count].at;
        const SoundSlot slot =
            is_note ? chart->notes[i].sound : chart->background[i - chart->note_count].sound;
        g_assert_cmpint(slot, !=, CHART_NO_SLOT);
        g_ptr_array_add(lines, g_strdup_printf("%.4f %s", at.time_s, chart->sounds[slot].file));
    }
    g_ptr_array_sort(lines, compare_texts);
    g_ptr_array_add(lines, NULL);
    return g_strjoinv("\n", (char **)lines->pdata);
}

static void test_charts_share_their_music(const void *data) {
    const Song *song = data;
    g_autoptr(Chart) first = load(song, 0);
    g_autofree char *expected = music_of(first);
    g_assert_cmpfloat_with_epsilon(first->end_s, 90, 5);
    g_assert_cmpint(first->min_bpm != first->max_bpm, ==, song->changes_tempo);
    for (size_t i = 1; song->charts[i].file; i++) {
        g_autoptr(Chart) chart = load(song, i);
        g_autofree char *music = music_of(chart);
        g_assert_true(g_str_equal(music, expected));
    }
}

static void assert_playable(const Chart *chart) {
    const double shortest_jack_s = 0.15;
    const int most_keys_down = 3;
    double lane_ends_s[LANE_COUNT] = {0};
    for (size_t i = 0; i < chart->note_count; i++) {
        const ChartNote *note = &chart->notes[i];
        g_assert_cmpfloat(note->at.time_s - lane_ends_s[note->lane], >=, shortest_jack_s);
        lane_ends_s[note->lane] = note->end.time_s;
        int keys_down = 0;
        for (Lane lane = 0; lane < LANE_COUNT; lane++)
            keys_down += lane_ends_s[lane] >= note->at.time_s;
        g_assert_cmpint(keys_down, <=, most_keys_down);
    }
    for (Lane lane = 0; lane < LANE_COUNT; lane++)
        g_assert_cmpint(lane_ends_s[lane] > 0, ==, mode_has_lane(chart->mode, lane));
}

static void test_charts_are_playable_and_graded(const void *data) {
    const Song *song = data;
    size_t easier_notes = 0;
    int easier_level = 0;
    for (size_t i = 0; song->charts[i].file; i++) {
        g_autoptr(Chart) chart = load(song, i);
        g_assert_cmpint(chart->mode, ==, song->charts[i].mode);
        assert_playable(chart);
        if (chart->mode != MODE_7K)
            continue;
        g_assert_cmpuint(chart->note_count, >, easier_notes);
        g_assert_cmpint(chart->header.level, >, easier_level);
        easier_notes = chart->note_count;
        easier_level = chart->header.level;
    }
}

static void assert_sound_is_clean(const Chart *chart, const char *file) {
    const int inaudible = 64; // -54 dB
    g_autofree char *path = g_build_filename(chart->folder, file, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(Sample) sample = sample_load(path, (SampleFormat){.rate_hz = 44100}, NULL, &error);
    g_assert_no_error(error);
    const int64_t count = sample->frames * sample->channels;
    int peak = 0;
    for (int64_t i = 0; i < count; i++)
        peak = MAX(peak, abs(sample->pcm[i]));
    g_assert_cmpint(peak, >, inaudible);
    g_assert_cmpint(peak, <, INT16_MAX);
    g_assert_cmpint(abs(sample->pcm[count - 1]), <, inaudible);
}

static void assert_file_exists(const Chart *chart, const char *file) {
    g_autofree char *path = g_build_filename(chart->folder, file, NULL);
    g_assert_true(g_file_test(path, G_FILE_TEST_IS_REGULAR));
}

static void test_files_are_there_and_do_not_click(const void *data) {
    g_autoptr(Chart) chart = load(data, 0);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < chart->sound_count; i++)
        if (g_hash_table_add(seen, (char *)chart->sounds[i].file))
            assert_sound_is_clean(chart, chart->sounds[i].file);
    assert_sound_is_clean(chart, chart->header.preview);
    g_assert_cmpuint(chart->picture_count, >, 0);
    for (size_t i = 0; i < chart->picture_count; i++)
        assert_file_exists(chart, chart->pictures[i].file);
    assert_file_exists(chart, chart->header.stage_file);
    assert_file_exists(chart, chart->header.banner);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        GTestDataFunc run;
    } TESTS[] = {
        {"same-music", test_charts_share_their_music},
        {"playable", test_charts_are_playable_and_graded},
        {"files", test_files_are_there_and_do_not_click},
    };
    support_init(&argc, &argv);
    for (size_t song = 0; song < G_N_ELEMENTS(SONGS); song++) {
        for (size_t test = 0; test < G_N_ELEMENTS(TESTS); test++) {
            g_autofree char *path = g_strdup_printf("/%s/%s", SONGS[song].folder, TESTS[test].name);
            g_test_add_data_func(path, &SONGS[song], TESTS[test].run);
        }
    }
    return g_test_run();
}
