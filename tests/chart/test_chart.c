// The tempo map, the scroll index and the packed form.
#include "base/rng.h"
#include "chart/chart_pack.h"
#include "chart/scroll_index.h"
#include "chart_story.h"
#include "support/support.h"

// 120 BPM; on beat 4 a second's stop and half scroll; on beat 8, 60 BPM backwards.
static const char GIMMICKS[] =
    "#TITLE 譜面\n#BPM 120\n#STOP01 96\n#SCROLL01 0.5\n#SCROLL02 -1\n#SPEED01 1\n#SPEED02 3\n"
    "#WAV01 a\n#00109:01\n#001SC:01\n#002SC:02\n#00203:3C\n#001SP:01\n#002SP:02\n#00001:01\n"
    "#00111:01\n#00211:010101\n#00356:0101\n#003D2:0A\n#00333:01\n#RANDOM 2\n";

static void test_look_ups(void) {
    g_autoptr(Chart) chart = chart_from_text("a.bms", GIMMICKS);
    const TempoMap *map = &chart->tempo;
    static const Moment MOMENTS[] = {
        {-1, -2, -2}, {0, 0, 0}, {1, 2, 2}, {2, 4, 4}, {4, 6, 5}, {5, 8, 6}, {105, 108, -94},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(MOMENTS); i++) {
        Moment by_time = tempo_map_at_time(map, MOMENTS[i].time_s);
        Moment by_beat = tempo_map_at_beat(map, MOMENTS[i].beat);
        g_assert_cmpmem(&by_time, sizeof(Moment), &MOMENTS[i], sizeof(Moment));
        g_assert_cmpmem(&by_beat, sizeof(Moment), &MOMENTS[i], sizeof(Moment));
    }
    g_assert_cmpfloat(tempo_map_at_time(map, 2.9).beat, ==, 4);
    g_assert_cmpfloat(tempo_map_bpm_at_time(map, 4.9), ==, 120);
    g_assert_cmpfloat(tempo_map_bpm_at_time(map, 5), ==, 60);
    g_assert_cmpfloat(tempo_map_speed_at_beat(map, 0), ==, 1);
    g_assert_cmpfloat(tempo_map_speed_at_beat(map, 5), ==, 1.5);
    g_assert_cmpfloat(tempo_map_speed_at_beat(map, 99), ==, 3);

    g_assert_true(chart->bpm == 120 && chart->min_bpm == 60 && chart->main_bpm == 60);
    g_assert_cmpuint(chart_measure_at_beat(chart, -1), ==, 0);
    g_assert_cmpuint(chart_measure_at_beat(chart, 8), ==, 2);
    g_assert_cmpuint(chart_measure_at_beat(chart, 99), ==, 3);
    g_assert_cmpuint(chart_first_note_from(chart, 2), ==, 0);
    g_assert_cmpuint(chart_first_note_from(chart, 5), ==, 1);
    g_assert_cmpuint(chart_first_note_from(chart, 99), ==, chart->note_count);
    g_assert_cmpfloat(chart->notes_end_s, ==, 11);
}

// Thousands of stops at two billion BPM, scrolling to and fro.
static Chart *flip_book(void) {
    g_autoptr(GString) text =
        g_string_new("#BPM 2000000200\n#STOP01 16000001.6\n#SCROLL01 -3\n#SCROLL02 2\n");
    for (int measure = 0; measure < 999; measure++)
        g_string_append_printf(text,
                               "#%03d09:0101010101\n#%03dSC:020102\n#%03d11:010001\n#%03d52:01\n",
                               measure, measure, measure, measure);
    return chart_from_text("a.bms", text->str);
}

static void test_beats_never_run_backwards(void) {
    g_autoptr(Chart) chart = flip_book();
    g_assert_cmpfloat_with_epsilon(chart->measures[999].time_s, 999 * (5 * 0.01 + 1.2e-7), 1e-7);
    double previous = -1;
    for (int step = 0; step < 50000; step++) {
        double beat = tempo_map_at_time(&chart->tempo, step * 0.001).beat;
        g_assert_cmpfloat(beat, >=, previous);
        previous = beat;
    }
}

static void test_scroll_index_agrees_with_a_walk(void) {
    g_autoptr(Chart) chart = flip_book();
    g_autoptr(ScrollIndex) index = scroll_index_new(chart, SCROLL_INDEX_NOTES);
    Rng rng = rng_new(1);
    size_t found = 0;
    for (int round = 0; round < 2000; round++) {
        size_t first = rng_below(&rng, (uint32_t)chart->note_count + 1);
        double low = rng_between(&rng, -10, 1400);
        double high = low + rng_between(&rng, 0, 2);
        size_t expected = first;
        for (; expected < chart->note_count; expected++) {
            double at = chart->notes[expected].at.position,
                   end = chart->notes[expected].end.position;
            if (MIN(at, end) <= high && MAX(at, end) >= low)
                break;
        }
        g_assert_cmpuint(scroll_index_next(index, first, low, high), ==, expected);
        found += expected < chart->note_count;
    }
    g_assert_cmpuint(found, >, 500);

    g_autoptr(ScrollIndex) empty = scroll_index_new(chart, SCROLL_INDEX_MINES);
    g_assert_cmpuint(scroll_index_next(empty, 0, -1e9, 1e9), ==, 0);
}

// Written by version 1. Never regenerate it: every later version must read it.
static const char PACKED_BY_VERSION_1[] =
    "QkZDSAEgNDFlNjhkZjEyZGRhYThlM2UyMWI4YjY3ZjZhYzRkNGNAZWIxM2I5MGNlMGMyZDY5MjYyYjg3ZTBkNTBmZmMxZW"
    "Q2OGRkZDJlMDY2Y2Y3NjY4MDk5MGE2OTZhYjVjNmE3YwAABuitnOmdogAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAgABAAAA"
    "AAAAAAAAAgAAAAAAAPA/"
    "AQECAAEDAAAAAAAAXkACgDwCAwQAAAAAAADgP4A8AQUAAAAAAABOQAYAAAAAAADwvwKAPAKAPAcAAAAAAAAIQAADAIA8gD"
    "yAPIA8AQABYQEIAAAAAAAA8H8AAQAABYA8AQEAgDwBAQCAFAEBAIAUAQEAgBQAAQGAHgAAAYC0AQIACQAAAAAAACRAAYC0"
    "AQMBNDA5OTg1M2M=";

static void test_version_1_is_read(void) {
    size_t size = 0;
    g_autofree guchar *bytes = g_base64_decode(PACKED_BY_VERSION_1, &size);
    g_autoptr(Chart) parsed = chart_from_text("a.bms", GIMMICKS);
    g_autoptr(Chart) chart = chart_unpack(bytes, size, NULL);
    g_autofree char *story = chart_story(chart);
    g_assert_cmpstr(story, ==,
                    "5k 1@2=a 1@5=a 1@6.33333=a 1@7.66667=a S@9-11=a *2@9:10 ?3@9=a bg@0=a");
    g_assert_cmpfloat(chart->notes[2].at.time_s, ==, 5 + (8 + 1.0 / 3 * 4 - 8) * 60 / 60);
    g_assert_cmpstr(chart->header.title, ==, "譜面");
    g_assert_cmpstr(chart->sha256, ==, parsed->sha256);
    g_assert_cmpuint(chart->random_count, ==, 1);
    g_assert_cmpfloat(tempo_map_speed_at_beat(&chart->tempo, 5), ==, 1.5);
}

static void test_damage_is_noticed(void) {
    enum { CHECKSUM_BYTES = 8 };
    g_autoptr(Chart) chart = chart_from_text("a.bms", GIMMICKS);
    size_t size = 0;
    g_autofree uint8_t *bytes = g_bytes_unref_to_data(chart_pack(chart), &size);
    for (size_t length = 0; length < size; length++)
        g_assert_null(chart_unpack(bytes, length, NULL));

    // With the checksum made to fit, damage must still not break a promise.
    size_t accepted = 0;
    for (size_t bit = 0; bit < (size - CHECKSUM_BYTES) * 8; bit++) {
        g_autofree uint8_t *damaged = g_memdup2(bytes, size);
        damaged[bit / 8] ^= (uint8_t)(1 << bit % 8);
        g_assert_null(chart_unpack(damaged, size, NULL));
        char checksum[MD5_HEX_SIZE];
        hash_md5(damaged, size - CHECKSUM_BYTES, checksum);
        memcpy(damaged + size - CHECKSUM_BYTES, checksum, CHECKSUM_BYTES);
        g_autoptr(Chart) survivor = chart_unpack(damaged, size, NULL);
        if (survivor != NULL)
            assert_chart_is_sound(survivor);
        accepted += survivor != NULL;
    }
    g_assert_cmpuint(accepted, >, 0);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/tempo/look-ups", test_look_ups);
    g_test_add_func("/tempo/beats-never-run-backwards", test_beats_never_run_backwards);
    g_test_add_func("/scroll-index/agrees-with-a-walk", test_scroll_index_agrees_with_a_walk);
    g_test_add_func("/pack/version-1-is-read", test_version_1_is_read);
    g_test_add_func("/pack/damage-is-noticed", test_damage_is_noticed);
    return g_test_run();
}
