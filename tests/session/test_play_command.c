#include "base/files.h"
#include "base/rng.h"
#include "rules/autoplay.h"
#include "rules/input_script.h"
#include "support/support.h"

#include <glib/gstdio.h>

#define PLAY(...) support_run("play", "--headless", "--json", __VA_ARGS__, NULL)

static const char BUSY_CHART[] =
    "#TITLE Busy\n#BPM 173\n#TOTAL 300\n#STOP01 30\n#RANDOM 2\n#IF 1\n#00118:01\n#ENDIF\n"
    "#IF 2\n#00118:0101\n#ENDIF\n#00111:0101010101010101\n#00113:00010001010100\n#00155:01000001\n"
    "#00116:010101\n#00209:0001\n#00203:5A\n#00219:01010101010101010101\n#002D1:000A\n"
    "#00252:00010001\n";

// A player who is up to 90 ms off, and strikes once more just after the end.
static char *write_sloppy_input(const char *chart_path) {
    g_autoptr(Chart) chart = chart_load(chart_path, &(ChartOptions){.random_value = 2}, NULL, NULL);
    PlayOptions options = play_options_default(chart->mode);
    g_autoptr(Sheet) sheet = sheet_new(chart, &options);
    g_autoptr(GArray) events = autoplay_events(sheet);
    Rng rng = rng_new(7);
    for (guint i = 0; i < events->len; i++)
        g_array_index(events, KeyEvent, i).time_us += (int64_t)rng_between(&rng, -90000, 90000);
    KeyEvent late[] = {{sheet->end_us - 150000, (Key)7, false},
                       {sheet->end_us - 140000, (Key)7, true}};
    g_array_append_vals(events, late, G_N_ELEMENTS(late));
    key_events_sort(events);
    g_autofree char *text = input_script_format((KeyEvent *)(void *)events->data, events->len);
    return support_write("input.txt", text);
}

static void assert_same_result(const ProgramRun *run, const ProgramRun *expected) {
    json_t *got = json_array_get(run->lines, 0), *wanted = json_array_get(expected->lines, 0);
    json_object_del(got, "id");
    json_object_del(wanted, "id");
    if (!json_equal(got, wanted))
        g_error("%s differs from %s%s", run->out, expected->out, run->err);
}

static void test_one_input_gives_one_result(const void *rules) {
    g_autofree char *chart = support_write("busy.bms", BUSY_CHART);
    g_autofree char *input = write_sloppy_input(chart);
    g_autoptr(ProgramRun) first = PLAY(chart, "--input", input, "--rules", rules, "--random", "2");
    g_assert_cmpfloat(support_number(first, "id"), ==, 1);
    g_assert_cmpfloat(support_number(first, "pgreat"), >, 0);
    g_assert_cmpfloat(support_number(first, "good"), >, 0);

    const char *const rates[] = {"30", "60", "1000"};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        g_autoptr(ProgramRun) run =
            PLAY(chart, "--input", input, "--rules", rules, "--random", "2", "--fps", rates[i]);
        assert_same_result(run, first);
    }
    g_autoptr(ProgramRun) replay = PLAY("--replay", "1");
    assert_contains(replay->out, "\"id\":null");
    assert_same_result(replay, first);

    g_assert_cmpint(g_remove(chart), ==, 0);
    g_autoptr(ProgramRun) without_chart = PLAY("--replay", "1");
    assert_same_result(without_chart, first);
    g_autoptr(ProgramRun) list = support_run("scores", "list", "--json", NULL);
    g_assert_cmpuint(json_array_size(list->lines), ==, 4);
    g_assert_cmpstr(support_text(list, "source"), ==, "input");
}

static void test_real_songs_autoplay_to_the_maximum(void) {
    const char *const songs[] = {"chugga", "heisan_energizer", "j219"};
    int charts = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(songs); i++) {
        g_autofree char *name = g_build_filename("data/bms/songs", songs[i], NULL);
        g_autofree char *folder = support_shared_path(name);
        if (!folder)
            return;
        g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
        for (const char *entry = NULL; (entry = g_dir_read_name(entries));) {
            if (!chart_has_extension(entry))
                continue;
            g_autofree char *path = g_build_filename(folder, entry, NULL);
            g_autoptr(ProgramRun) run = PLAY(path, "--auto", "--fps", "30");
            g_assert_cmpfloat(support_number(run, "ex_score"), ==,
                              2 * support_number(run, "notes"));
            g_assert_cmpfloat(support_number(run, "missing_sounds"), ==, 0);
            g_assert_cmpstr(support_text(run, "lamp"), ==, "max");
            charts++;
        }
    }
    g_assert_cmpint(charts, ==, 13);
}

static void test_a_song_with_no_files_warns_once_of_each_kind(void) {
    enum { SLOTS = 36 * 36 };
    static const char DIGITS[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    g_autoptr(GString) text = g_string_new("#BPM 200\n");
    g_autoptr(GString) ids = g_string_new(NULL);
    for (int slot = 1; slot < SLOTS; slot++) {
        const char id[] = {DIGITS[slot / 36], DIGITS[slot % 36], '\0'};
        g_string_append_printf(text, "#WAV%s %s.wav\n#BMP%s %s.bmp\n", id, id, id, id);
        g_string_append(ids, id);
    }
    g_string_append_printf(text, "#00101:%s\n#00104:%s\n#00111:01\n", ids->str, ids->str);
    g_autofree char *chart = support_write("bare.bms", text->str);
    g_autoptr(ProgramRun) run = PLAY(chart, "--auto");
    g_assert_cmpint(run->status, ==, 0);
    g_assert_cmpfloat(support_number(run, "missing_sounds"), ==, SLOTS - 1);
    g_auto(GStrv) lines = g_strsplit(run->err, "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), ==, 3);
    assert_contains(lines[0], "warning: 1295 sounds are missing");
    assert_contains(lines[1], "warning: 1295 pictures are missing");
}

static void test_a_play_with_no_hit_says_that_it_sets_nothing(void) {
    g_autofree char *chart = support_write("a.bms", "#BPM 240\n#00111:0101\n");
    g_autofree char *early = support_write("early.txt", "0.5 1 down\n0.6 1 up\n");
    g_autofree char *hit = support_write("hit.txt", "1 1 down\n1.1 1 up\n");
    g_autoptr(ProgramRun) missed = PLAY(chart, "--input", early);
    assert_contains(missed->out, "\"untouched\":true");
    g_autoptr(ProgramRun) none = support_run("scores", "best", "--json", NULL);
    g_assert_cmpstr(none->out, ==, "");

    g_autoptr(ProgramRun) played = PLAY(chart, "--input", hit);
    assert_contains(played->out, "\"untouched\":false");
    g_autoptr(ProgramRun) best = support_run("scores", "best", "--json", NULL);
    g_assert_cmpstr(support_text(best, "lamp"), ==, support_text(played, "lamp"));
}

static void test_shots_are_saved_headless(void) {
    g_autofree char *chart = support_write("busy.bms", BUSY_CHART);
    g_autofree char *picture = support_scratch_path("frame.png");
    g_autofree char *result = support_scratch_path("result.png");
    g_autofree char *shot = g_strconcat("1.777:", picture, NULL);
    g_autofree char *result_shot = g_strconcat("result:", result, NULL);
    g_autoptr(ProgramRun) run = PLAY(chart, "--auto", "--shot", shot, "--shot", result_shot);
    g_assert_cmpint(run->status, ==, 0);
    g_autofree char *frame = file_read(picture, 1 << 24, NULL, NULL);
    g_assert_true(g_str_has_prefix(frame, "\x89PNG"));
    g_assert_true(g_file_test(result, G_FILE_TEST_IS_REGULAR));

    g_autoptr(ProgramRun) unwritable = PLAY(chart, "--auto", "--shot", "1:/dev/null/frame.png");
    g_assert_cmpint(unwritable->status, ==, 1);
}

static void test_a_broken_skin_does_not_stop_the_play(void) {
    g_autofree char *chart = support_write("busy.bms", BUSY_CHART);
    g_autofree char *skin = support_write("broken.skin", "rect {x: \n");
    g_autoptr(ProgramRun) run = PLAY(chart, "--auto", "--skin", skin);
    g_assert_cmpint(run->status, ==, 0);
    g_assert_cmpstr(support_text(run, "lamp"), ==, "max");
    assert_contains(run->err, "broken.skin:");
    assert_contains(run->err, "default one takes over");
}

static void test_refusals(void) {
    g_autofree char *chart = support_write("busy.bms", BUSY_CHART);
    g_autofree char *endless = support_write("endless.bms", "#BPM 0.0001\n#00911:01\n");
    g_autofree char *stopped = support_write(
        "stopped.bms", "#BPM 120\n#STOP01 99999999999\n#00011:01\n#00109:01\n#00201:01\n");
    g_autofree char *bad_input = support_write("bad.txt", "1 1 down\n2 Q down\n");
    const struct {
        const char *arguments[6];
        int status;
        const char *message;
    } cases[] = {
        {{"play", "--headless"}, 2, "expected CHART"},
        {{"play", chart, "--gauge", "soft"}, 2, "normal"},
        {{"play", chart, "--auto", "--replay", "1"}, 2, "only one"},
        {{"play", chart, "--shot", "frame.png"}, 2, "--shot takes"},
        {{"play", chart, "--practice", "5:2"}, 2, "--practice takes"},
        {{"play", chart, "--speed", "10"}, 2, "50 to 200"},
        {{"play", chart, "--practice", "50:60", "--headless"}, 1, "no measure 50"},
        {{"play", stopped, "--practice", "2:2", "--headless"}, 1, "past the limit"},
        {{"play", "absent.bms", "--headless"}, 1, "absent.bms: error: no such file"},
        {{"play", endless, "--headless"}, 1, "the limit for playing"},
        {{"play", chart, "--input", bad_input, "--headless"}, 1, "bad.txt:2:"},
        {{"play", "--replay", "9", "--headless"}, 1, "error"},
        {{"play", chart}, 1, "display"}, // last, since Windows always has one
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases) - SUPPORT_IS_WINDOWS; i++) {
        g_autoptr(ProgramRun) run = support_run_argv(cases[i].arguments);
        assert_contains(run->err, cases[i].message);
        g_assert_cmpstr(strchr(run->err, '\n'), ==, "\n");
        g_assert_cmpint(run->status, ==, cases[i].status);
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_data_func("/play/one-result/lr2", "lr2", test_one_input_gives_one_result);
    g_test_add_data_func("/play/one-result/beatoraja", "beatoraja",
                         test_one_input_gives_one_result);
    g_test_add_func("/play/real-songs", test_real_songs_autoplay_to_the_maximum);
    g_test_add_func("/play/no-hit", test_a_play_with_no_hit_says_that_it_sets_nothing);
    g_test_add_func("/play/no-files", test_a_song_with_no_files_warns_once_of_each_kind);
    g_test_add_func("/play/shots", test_shots_are_saved_headless);
    g_test_add_func("/play/broken-skin", test_a_broken_skin_does_not_stop_the_play);
    g_test_add_func("/play/refusals", test_refusals);
    return g_test_run();
}
