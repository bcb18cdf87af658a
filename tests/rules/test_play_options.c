// Lane options, assists, practice, hi-speed, and the stored forms of options and keys.
#include "base/rng.h"
#include "harness.h"
#include "rules/hispeed.h"
#include "rules/input_script.h"
#include "rules/replay.h"
#include "rules/standing.h"
#include "support/support.h"

#include <string.h>

// One note a lane: scratch, then keys 1 to 7.
#define STAIRS \
    "#00116:01\n#00211:01\n#00312:01\n#00413:01\n#00514:01\n#00615:01\n#00718:01\n#00819:01\n"

static char *lanes_of(const char *body, const char *options_text) {
    g_autoptr(Chart) chart = test_chart(body);
    PlayOptions options = test_options(options_text);
    g_autoptr(Sheet) sheet = sheet_new(chart, &options);
    GString *text = g_string_new("");
    for (size_t i = 0; i < chart->note_count; i++) {
        g_string_append_printf(text, i > 0 ? " %s" : "%s", lane_name(sheet->notes[i].lane));
        if (sheet->has_lane_order)
            g_assert_cmpint(sheet->lane_source[sheet->notes[i].lane], ==, chart->notes[i].lane);
    }
    return g_string_free(text, false);
}

static void assert_lanes(const char *body, const char *options, const char *expected) {
    g_autofree char *lanes = lanes_of(body, options);
    g_assert_cmpstr(lanes, ==, expected);
}

static void test_fixed_lane_options(void) {
    assert_lanes(STAIRS, "lanes=normal flip=yes", "S 1 2 3 4 5 6 7");
    assert_lanes(STAIRS, "lanes=mirror", "S 7 6 5 4 3 2 1");
    assert_lanes("#00116:01\n#00211:01\n#00322:01\n", "flip=yes lanes-p2=mirror", "P2-S P2-7 2");
    assert_lanes(STAIRS, "lanes=all-scratch", "S S S S S S S S");
}

// Stored plays keep only their seed, so these must never change.
static void test_seeds_keep_their_lanes(void) {
    assert_lanes(STAIRS, "lanes=random seed=7", "S 6 3 4 2 1 7 5");
    assert_lanes(STAIRS, "lanes=r-random seed=7", "S 4 3 2 1 7 6 5");
    assert_lanes(STAIRS, "lanes=s-random seed=7", "S 2 1 1 2 1 1 4");
    assert_lanes(STAIRS, "lanes=h-random seed=7", "S 2 1 1 2 1 1 4");
    assert_lanes(STAIRS, "lanes=spiral seed=7", "S 5 3 1 6 4 2 7");
    assert_lanes(STAIRS, "lanes=random-scratch seed=7", "3 5 6 2 1 S 7 4");
    assert_lanes(STAIRS, "lanes=s-random-scratch seed=7", "2 1 S S 1 S S 3");
}

static guint count_orders(const char *lanes, int seeds) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int seed = 0; seed < seeds; seed++) {
        g_autofree char *options = g_strdup_printf("lanes=%s seed=%d", lanes, seed);
        g_hash_table_add(seen, lanes_of(STAIRS, options));
    }
    return g_hash_table_size(seen);
}

static void test_seeds_differ(void) {
    g_assert_cmpuint(count_orders("r-random", 200), ==, 12);
    g_assert_cmpuint(count_orders("random", 200), >, 185);
}

static void test_shuffles_avoid_jacks(void) {
    g_autoptr(GString) body = g_string_new("#00111:");
    for (int note = 0; note < 64; note++) // 31 ms apart
        g_string_append(body, "01");
    g_autoptr(Chart) chart = test_chart(body->str);
    PlayOptions options = test_options("rules=beatoraja lanes=s-random");
    g_autoptr(Sheet) s_random = sheet_new(chart, &options);
    options.lanes = LANES_H_RANDOM;
    g_autoptr(Sheet) h_random = sheet_new(chart, &options);
    for (size_t i = 4; i < chart->note_count; i++) {
        g_assert_cmpint(s_random->notes[i].lane, !=, s_random->notes[i - 1].lane);
        for (size_t back = 1; back <= 4; back++)
            g_assert_cmpint(h_random->notes[i].lane, !=, h_random->notes[i - back].lane);
    }
}

static void test_assists(void) {
    assert_grades("#00116:01\n#00211:01\n", "auto-scratch=yes", "S: 2000 1: 4000", "PG");
    assert_grades("#001D1:01\n", "no-mines=yes", "+1000", "");
    assert_grades("#00151:0101\n", "rules=beatoraja ln=cn plain-notes=yes", "2000", "PG");
}

static void assert_reason(const char *body, const char *options_text, const char *expected) {
    g_autoptr(Chart) chart = test_chart(body);
    PlayOptions options = test_options(options_text);
    options = play_options_fit(&options, chart);
    g_autofree char *reason = standing_reason(&options);
    g_assert_cmpstr(reason, ==, expected);
    g_assert_cmpint(standing_of(&options) == STANDING_COUNTS, ==, expected == NULL);
}

static void test_reasons(void) {
    const char *all = "auto-scratch=yes no-mines=yes plain-notes=yes constant-speed=yes";
    assert_reason("#00111:01\n", all, NULL); // none of them changes this chart
    assert_reason(STAIRS, "lanes=s-random gauge=assist windows=50", NULL);
    assert_reason(STAIRS "#001D1:01\n#00203:FF\n", all,
                  "Assisted by auto scratch, no mines and constant speed: only an assist lamp "
                  "counts.");
    assert_reason(STAIRS, "lanes=h-random", "Assisted by H-RANDOM: only an assist lamp counts.");
    assert_reason(STAIRS, "practice=yes from=2 to=5 speed=75",
                  "Practice of measures 2 to 5 at 75% speed: it sets no bests.");
    assert_reason(STAIRS, "speed=120", "Practice at 120% speed: it sets no bests.");
}

static void test_practice_range(void) {
    const char *body = "#00111:0101\n#00211:01\n#00351:0001\n#00451:0001\n#00511:01\n#005D2:01\n";
    g_autoptr(TestPlay) play = test_play(body, "practice=yes from=2 to=3", "3000 4000 +7000");
    g_assert_cmpstr(play->grades, ==, "PG PG");
    g_assert_cmpint(play->sheet->counted_notes, ==, 2);
    g_assert_cmpint(play->sheet->start_us, ==, 4000000);
    g_assert_cmpint(play->sheet->end_us, ==, 9000000);
    g_assert_true(play->sheet->mines[0].left_out);
    assert_grades(body, "practice=yes from=5 to=999", "10000", "PG");
    assert_grades(body, "practice=yes from=900 to=999", "10000", "");
}

static void test_hispeed(void) {
    g_assert_cmpfloat_with_epsilon(hispeed_visible_ms(2, 150, 0.25), 600, 1e-9);
    g_assert_cmpfloat_with_epsilon(hispeed_green_number(2, 150, 0.25), 360, 1e-9);
    g_assert_cmpfloat_with_epsilon(hispeed_for_green_number(300, 150, 0.25), 2.4, 1e-9);
    g_assert_cmpfloat_with_epsilon(hispeed_for_green_number(300, 150, 0.2), 2.56, 1e-9);
    g_assert_cmpfloat(hispeed_for_green_number(300, 2e9, 0), ==, HISPEED_MIN);
    g_assert_cmpfloat(hispeed_for_green_number(300, 0, 0), ==, HISPEED_MAX);
    g_assert_cmpfloat(hispeed_step(2, 2, -1), ==, 1.5);
    g_assert_cmpint(hispeed_white_number(0.25), ==, 250);

    g_autoptr(Chart) chart = test_chart("#00103:3C\n#00203:F0\n#00303:96\n#00311:0101\n");
    const double expected[ANCHOR_COUNT] = {150, 120, 60, 240, 120};
    for (TempoAnchor anchor = 0; anchor < ANCHOR_COUNT; anchor++)
        g_assert_cmpfloat(hispeed_anchor_bpm(chart, anchor), ==, expected[anchor]);
}

static void test_options_text(void) {
    const char *all =
        "rules=beatoraja version=1 gauge=hazard gauge-shift=best-clear easiest-gauge=easy "
        "lanes=r-random lanes-p2=spiral flip=yes ln=hcn priority=lowest "
        "seed=18446744073709551615 auto-scratch=yes no-mines=yes plain-notes=yes "
        "constant-speed=yes bpm-guide=yes windows=150 practice=yes from=3 to=9 speed=75 "
        "course=yes gauge-family=9k no-good=yes no-great=yes "
        "carried-gauges=1,2,3,4,5,6,7.0999999999999996,0,100 carried-combo=12";
    PlayOptions options = test_options(all);
    g_autofree char *text = play_options_to_text(&options);
    g_assert_cmpstr(text, ==, all);

    const char *const unknown[] = {"version=3", "gauge=course", "speed=0",
                                   "wings=yes", "flip",         "carried-gauges=1,2"};
    for (size_t i = 0; i < G_N_ELEMENTS(unknown); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(play_options_from_text(unknown[i], &options, &error));
        assert_contains(error->message, unknown[i]);
    }
}

static char *reformat(const GArray *events) {
    g_assert_nonnull(events);
    return input_script_format((const void *)events->data, events->len);
}

static void test_input_as_people_type_it(void) {
    g_autofree char *path = support_write(
        "keys.txt",
        "\xEF\xBB\xBF# warm-up\r\n\r\n 2.5\tp2-s-  DOWN # back\r-.25 fire down\n2.5 1 up");
    g_autoptr(GArray) events = input_script_load(path, NULL);
    g_autofree char *text = reformat(events);
    g_assert_cmpstr(text, ==, "-0.250000 fire down\n2.500000 P2-S- down\n2.500000 1 up\n");
}

static void test_input_errors(void) {
    static const char *const CASES[][2] = {
        {"1 1 down\r\n2,5 1 up", "k:2:1: error: expected a time in seconds, not '2,5'; write 1.5"},
        {"nan 1 up", "k:1:1: error: expected a time"},
        {"1e9 1 up", "k:1:1: error: this time is past the limit"},
        {"\n\n1 focos up", "k:3:3: error: expected a key such as 1, S, P2-1 or fire, not "
                           "'focos'; did you mean 'focus'?"},
        {"1 1", "k:1:4: error: expected down or up; a line is SECONDS KEY down|up"},
        {"1 1 up 2", "k:1:8: error: expected the end of the line"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Diagnostics) diagnostics = diagnostics_new();
        g_assert_null(input_script_parse("k", CASES[i][0], diagnostics));
        g_autofree char *message = diagnostics_format(diagnostics);
        assert_contains(message, CASES[i][1]);
    }
}

static void test_replay_format_is_kept(void) {
    static const uint8_t STORED[] = {'B', 'R', 1, 3, 9, 1, 0xA1, 0x01, 0x1F, 0x30};
    g_autoptr(GArray) events = replay_decode(STORED, sizeof STORED, NULL);
    g_autofree char *text = reformat(events);
    g_assert_cmpstr(text, ==, "-0.000005 1 down\n0.000000 1 up\n0.000000 fire up\n");
    g_autoptr(GBytes) bytes = replay_encode((const void *)events->data, events->len);
    g_autoptr(GBytes) stored = g_bytes_new_static(STORED, sizeof STORED);
    g_assert_true(g_bytes_equal(bytes, stored));

    for (size_t size = 0; size < sizeof STORED; size++)
        g_assert_null(replay_decode(STORED, size, NULL));
    g_autoptr(GError) error = NULL;
    g_assert_null(replay_decode("BR\2\0\0", 5, &error));
    assert_contains(error->message, "newer version");
}

static void test_any_keys_survive_storage(void) {
    Rng rng = rng_new(1);
    for (int round = 0; round < 200; round++) {
        KeyEvent events[40];
        size_t count = rng_below(&rng, G_N_ELEMENTS(events));
        int64_t time_us = -(int64_t)rng_below(&rng, 3000000);
        for (size_t i = 0; i < count; i++) {
            uint32_t longest_us = 1U << rng_below(&rng, 30);
            time_us += rng_below(&rng, longest_us);
            events[i] = (KeyEvent){.time_us = time_us, .key = rng_below(&rng, KEY_COUNT)};
            events[i].down = rng_below(&rng, 2);
        }
        g_autofree char *text = input_script_format(events, count);
        g_autoptr(GArray) parsed = input_script_parse("k", text, NULL);
        g_autoptr(GBytes) bytes = replay_encode((const void *)parsed->data, parsed->len);
        g_autoptr(GArray) decoded =
            replay_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL);
        g_autofree char *again = reformat(decoded);
        g_assert_cmpstr(again, ==, text);
    }
}

static void test_replay_is_small(void) {
    enum { NOTES = 2000, SONG_US = 120000000 };
    Rng rng = rng_new(2);
    g_autoptr(GArray) events = g_array_new(false, false, sizeof(KeyEvent));
    for (int note = 0; note < NOTES; note++) {
        KeyEvent event = {(int64_t)SONG_US / NOTES * note + rng_below(&rng, 30000), note % 8, true};
        g_array_append_val(events, event);
        event = (KeyEvent){event.time_us + 40000 + rng_below(&rng, 60000), event.key, false};
        g_array_append_val(events, event);
    }
    key_events_sort(events);
    g_autoptr(GBytes) bytes = replay_encode((const void *)events->data, events->len);
    g_test_message("%zu bytes", g_bytes_get_size(bytes));
    g_assert_cmpuint(g_bytes_get_size(bytes), <, 13000);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/lanes/fixed-options", test_fixed_lane_options);
    g_test_add_func("/lanes/seeds-keep-their-lanes", test_seeds_keep_their_lanes);
    g_test_add_func("/lanes/seeds-differ", test_seeds_differ);
    g_test_add_func("/lanes/shuffles-avoid-jacks", test_shuffles_avoid_jacks);
    g_test_add_func("/options/assists", test_assists);
    g_test_add_func("/options/reasons", test_reasons);
    g_test_add_func("/options/practice-range", test_practice_range);
    g_test_add_func("/options/hispeed", test_hispeed);
    g_test_add_func("/options/text", test_options_text);
    g_test_add_func("/input/as-people-type-it", test_input_as_people_type_it);
    g_test_add_func("/input/errors", test_input_errors);
    g_test_add_func("/replay/format-is-kept", test_replay_format_is_kept);
    g_test_add_func("/replay/any-keys-survive", test_any_keys_survive_storage);
    g_test_add_func("/replay/is-small", test_replay_is_small);
    return g_test_run();
}
