// 24 and 48 keys: their windows, gauges and lane options, and a play from its keys to its score.
#include "base/rng.h"
#include "harness.h"
#include "support/support.h"

#include <string.h>

#define ORAJA "rules=beatoraja"

// A pulse is a millisecond.
static char *bmson_of(const char *hint, const char *notes) {
    return g_strdup_printf(
        "{\"info\": {\"title\": \"Keys\", \"init_bpm\": 120, \"resolution\": 500, "
        "\"mode_hint\": \"%s\"}, \"sound_channels\": [{\"notes\": [%s]}]}",
        hint, notes);
}

static Chart *chart_of(Mode mode, const char *notes) {
    g_autofree char *text = bmson_of(mode_info(mode)->bmson_hint, notes);
    return chart_parse("keys.bmson", text, strlen(text), NULL, NULL, NULL);
}

static TestPlay *play_24k(const char *notes, const char *options, const char *keys) {
    g_autoptr(GArray) events = test_keys(keys);
    return test_play_events(chart_of(MODE_24K, notes), options, events);
}

#define NOTE "{\"x\": 24, \"y\": 2000}"
#define LONG_TO_3000 "{\"x\": 24, \"y\": 2000, \"l\": 1000}"
#define LONG_WHEEL "{\"x\": 26, \"y\": 2000, \"l\": 1000}"

static void test_windows(void) {
    static const struct {
        const char *notes, *keys, *grades;
    } CASES[] = {
        {NOTE, "24: 2030", "PG"},
        {NOTE, "24: 2031", "GR"},
        {NOTE, "24: 1909", "GD"},
        {NOTE, "24: 1760", "BD"},
        {NOTE, "24: 2320", "BD"},
        {NOTE, "24: 2321", "POOR"},
        {NOTE, "24: 1759", "EP POOR"},
        {NOTE, "24: 1349", "POOR"},
        {NOTE, "24: 2000 2200", "PG EP"},
        {NOTE, "23: 2000 P2-24: 2000", "POOR"},
        {LONG_TO_3000, "24: +2000 -2975", "PG end:PG"},
        {LONG_TO_3000, "24: +2000 -2974", "PG end:GR"},
        {LONG_TO_3000, "24: +2000 -3160", "PG end:PG"},
        {LONG_TO_3000, "24: +2000 -2859", "PG end:BD"},
        {LONG_WHEEL, "26: +2000 -3000", "PG end:PG"}, // unlike a turntable, it is just let go
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_test_message("%s", CASES[i].keys);
        g_autoptr(TestPlay) play = play_24k(CASES[i].notes, ORAJA " ln=cn", CASES[i].keys);
        g_assert_cmpstr(play->grades, ==, CASES[i].grades);
    }
}

// Of 1,000 notes, so that TOTAL is 507: a POOR, and then a PGREAT.
static void test_gauges(void) {
    static const struct {
        const char *options;
        double after_poor, gain, border;
    } CASES[] = {
        {ORAJA " gauge=assist", 28, 0.507, 50}, {ORAJA " gauge=easy", 17, 0.507, 70},
        {ORAJA " gauge=normal", 16, 0.507, 70}, {ORAJA " gauge=hard", 92, 0.2, 0},
        {ORAJA " gauge=exhard", 88, 0.2, 0},    {ORAJA " course=yes", 97, 0.2, 0},
    };
    g_autoptr(GString) notes = g_string_new(NOTE);
    for (int i = 1; i < 1000; i++)
        g_string_append_printf(notes, ", {\"x\": %d, \"y\": %d}", 1 + i % 20, 2900 + 100 * i);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Chart) chart = chart_of(MODE_24K, notes->str);
        PlayOptions options = test_options(CASES[i].options);
        g_autoptr(Sheet) sheet = sheet_new(chart, &options);
        g_autoptr(Judge) judge = judge_new(sheet);
        judge_advance(judge, 2500000);
        g_assert_cmpfloat_with_epsilon(judge_gauge(judge).percent, CASES[i].after_poor, 1e-6);
        judge_key(judge, (KeyEvent){3000000, lane_key(lane_at(0, 2)), true});
        g_assert_cmpfloat_with_epsilon(judge_gauge(judge).percent - CASES[i].after_poor,
                                       CASES[i].gain, 1e-6);
        g_assert_cmpfloat(judge_gauge(judge).border, ==, CASES[i].border);
    }
}

static void test_mirror_and_flip(void) {
    g_autoptr(Chart) chart = chart_of(MODE_48K, "{\"x\": 1, \"y\": 0}, {\"x\": 25, \"y\": 1}, "
                                                "{\"x\": 36, \"y\": 2}, {\"x\": 52, \"y\": 3}");
    PlayOptions options = test_options(ORAJA " lanes=mirror flip=yes");
    g_autoptr(Sheet) sheet = sheet_new(chart, &options);
    const char *const expected[] = {"P2-1", "P2-25", "15", "26"};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        g_assert_cmpstr(lane_name(sheet->notes[i].lane), ==, expected[i]);
    g_autofree char *order = sheet_lane_order(sheet, '/');
    g_assert_cmpstr(order, ==,
                    "24,23,22,21,20,19,18,17,16,15,14,13,12,11,10,9,8,7,6,5,4,3,2,1/"
                    "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24");
}

static void test_every_lane_option(void) {
    for (int round = 0; round < 4 * LANES_COUNT; round++) {
        Rng rng = rng_new(round);
        g_autoptr(GString) notes = g_string_new(NOTE);
        for (int i = 0; i < 300; i++) {
            g_string_append_printf(notes, ", {\"x\": %u", 1 + rng_below(&rng, 52));
            g_string_append_printf(notes, ", \"y\": %u", 100 * rng_below(&rng, 20));
            g_string_append_printf(notes, ", \"l\": %u}", 250 * rng_below(&rng, 3));
        }
        g_autoptr(Chart) chart =
            chart_of(round < 2 * LANES_COUNT ? MODE_24K : MODE_48K, notes->str);
        PlayOptions options = play_options_default(chart->mode);
        options.lanes = options.lanes_p2 = round % LANES_COUNT;
        options.ln = round % LN_MODE_COUNT;
        options.seed = round;
        g_autoptr(Sheet) sheet = sheet_new(chart, &options);
        bool wheel_joins = options.lanes == LANES_ALL_SCRATCH || options.lanes > LANES_SPIRAL;
        for (size_t i = 0; i < chart->note_count; i++) {
            Lane from = chart->notes[i].lane, to = sheet->notes[i].lane;
            g_assert_true(mode_has_lane(chart->mode, to) && lane_side(to) == lane_side(from));
            g_assert_true(wheel_joins || (lane_is_key(from) ? lane_is_key(to) : to == from));
        }
        assert_autoplay_is_perfect(sheet);
    }
}

static void test_a_play_is_stored_and_verifies(void) {
    g_autofree char *text = bmson_of("keyboard-24k-double", NOTE ", {\"x\": 52, \"y\": 3000}");
    g_autofree char *chart = support_write("keys.bmson", text);
    g_autofree char *input = support_write("keys.txt", "2 24 down\n2.1 24 up\n3.05 P2-26 down\n");
    g_autoptr(ProgramRun) play =
        support_run("play", chart, "--input", input, "--headless", "--json", NULL);
    g_assert_cmpfloat(support_number(play, "ex_score"), ==, 3);

    g_autoptr(ProgramRun) best = support_run("scores", "best", "--json", NULL);
    g_assert_cmpstr(support_text(best, "mode"), ==, "48k");
    g_assert_cmpstr(support_text(best, "rules"), ==, "beatoraja");
    g_autoptr(ProgramRun) verify = support_run("scores", "verify", "--json", NULL);
    g_assert_cmpfloat(support_number(verify, "checked"), ==, 1);
    g_assert_cmpfloat(support_number(verify, "mismatched"), ==, 0);
}

static void test_an_unknown_mode_is_listed_and_earns_no_lamp(void) {
    g_autofree char *text = bmson_of("generic-6keys", "{\"x\": 1, \"y\": 2000}");
    g_autofree char *chart = support_write("songs/six.bmson", text);
    g_autofree char *folder = g_path_get_dirname(chart);
    support_run_free(support_run("scan", folder, NULL));
    g_autoptr(ProgramRun) songs = support_run("songs", "--json", NULL);
    g_assert_cmpstr(support_text(songs, "mode"), ==, "unsupported");
    g_autofree char *input = support_write("keys.txt", "2 1 down\n");
    g_autoptr(ProgramRun) play =
        support_run("play", chart, "--input", input, "--headless", "--json", NULL);
    g_assert_cmpfloat(support_number(play, "ex_score"), ==, 2);
    assert_contains(play->err, "earns no lamp");
    g_autoptr(ProgramRun) best = support_run("scores", "best", "--json", NULL);
    g_assert_cmpuint(json_array_size(best->lines), ==, 0);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/keyboards/windows", test_windows);
    g_test_add_func("/keyboards/gauges", test_gauges);
    g_test_add_func("/keyboards/mirror-and-flip", test_mirror_and_flip);
    g_test_add_func("/keyboards/every-lane-option", test_every_lane_option);
    g_test_add_func("/keyboards/stored-and-verified", test_a_play_is_stored_and_verifies);
    g_test_add_func("/keyboards/unknown-mode", test_an_unknown_mode_is_listed_and_earns_no_lamp);
    return g_test_run();
}
