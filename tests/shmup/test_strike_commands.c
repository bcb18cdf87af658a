// The strike through the real program: a chart's proved path, with its listed notes struck.
#include "support/support.h"

#include <glib/gstdio.h>

// Without its sounds, which would only take time to load.
static char *copy_chart(void) {
    g_autofree char *source = support_source_path("charts/first-light/hyper.bms");
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(source, &text, NULL, NULL));
    return support_write("hyper.bms", text);
}

static void add_strike(GString *keys, double time_s) {
    g_string_append_printf(keys, "%.6f strike down\n%.6f strike up\n", time_s, time_s + 0.03);
}

// With fire held.
static GString *proved_keys(const char *chart, const char *difficulty) {
    g_autofree char *path = support_scratch_path("path.txt");
    support_run_free(
        support_run("stage", "solve", chart, "--difficulty", difficulty, "-o", path, NULL));
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return g_string_append(g_string_new(text), "0 fire down\n");
}

static size_t add_notes(GString *keys, const char *chart, const char *difficulty) {
    g_autoptr(ProgramRun) run =
        support_run("stage", "notes", chart, "--difficulty", difficulty, "--json", NULL);
    for (size_t i = 0; i < json_array_size(run->lines); i++) {
        double time_s = 0, beat = 0;
        const char *sound = NULL;
        g_assert_cmpint(json_unpack(json_array_get(run->lines, i), "{sF sF ss}", "time", &time_s,
                                    "beat", &beat, "sound", &sound),
                        ==, 0);
        add_strike(keys, time_s);
    }
    return json_array_size(run->lines);
}

static ProgramRun *fly(const char *chart, const char *difficulty, const char *ship,
                       const GString *keys) {
    g_autofree char *path = support_write("keys.txt", keys->str);
    return support_run("shmup", chart, "--headless", "--json", "--difficulty", difficulty, "--ship",
                       ship, "--input", path, NULL);
}

static void test_striking_beats_holding_which_beats_mashing(void) {
    g_autofree char *chart = copy_chart();
    g_autoptr(GString) keys = proved_keys(chart, "standard");
    g_autoptr(GString) mashed_keys = g_string_new(keys->str);
    for (int i = 0; i < 11 * 100; i++)
        add_strike(mashed_keys, i / 11.0);
    g_autoptr(ProgramRun) held = fly(chart, "standard", "chord", keys);
    g_autoptr(ProgramRun) mashed = fly(chart, "standard", "chord", mashed_keys);
    double notes = (double)add_notes(keys, chart, "standard");
    g_autoptr(ProgramRun) struck = fly(chart, "standard", "chord", keys);

    g_assert_cmpfloat(notes, >, 100);
    g_assert_cmpfloat(support_number(struck, "notes"), ==, notes);
    g_assert_cmpfloat(support_number(struck, "pgreat"), ==, notes);
    g_assert_cmpfloat(support_number(held, "missed"), ==, notes);
    g_assert_cmpstr(support_text(struck, "lamp"), ==, "max");
    g_assert_cmpstr(support_text(held, "grade"), ==, "F");
    g_assert_cmpfloat(support_number(struck, "kills"), >=, support_number(held, "kills"));
    g_assert_cmpfloat(support_number(struck, "score"), >, 1.5 * support_number(held, "score"));
    g_assert_cmpfloat(support_number(mashed, "score"), <, support_number(held, "score"));
}

static void test_a_run_is_stored_with_its_ship_and_needs_no_files(void) {
    g_autofree char *chart = copy_chart();
    g_autoptr(GString) keys = proved_keys(chart, "easy");
    add_notes(keys, chart, "easy");
    g_autoptr(ProgramRun) flown = fly(chart, "easy", "forte", keys);
    g_assert_cmpint(g_remove(chart), ==, 0);

    g_autoptr(ProgramRun) row =
        support_run("scores", "sql",
                    "SELECT grade || ' ' || ship || ' ' || difficulty AS run FROM stage_history",
                    "--json", NULL);
    g_assert_cmpstr(support_text(row, "run"), ==, "AAA forte easy");
    g_autoptr(ProgramRun) again =
        support_run("shmup", "--replay", "1", "--headless", "--json", NULL);
    g_assert_cmpstr(support_text(again, "state_hash"), ==, support_text(flown, "state_hash"));
    g_autoptr(ProgramRun) verified = support_run("scores", "verify", "--json", NULL);
    g_assert_cmpfloat(support_number(verified, "checked"), ==, 1);
    g_assert_cmpfloat(support_number(verified, "mismatched"), ==, 0);
}

static void test_an_unknown_ship_names_the_others(void) {
    g_autoptr(ProgramRun) run = support_run("shmup", "a.bms", "--headless", "--ship", "x", NULL);
    g_assert_cmpint(run->status, ==, 2);
    assert_contains(run->err, "forte");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/shmup/commands/striking-beats-holding-which-beats-mashing",
                    test_striking_beats_holding_which_beats_mashing);
    g_test_add_func("/shmup/commands/a-run-is-stored-with-its-ship-and-needs-no-files",
                    test_a_run_is_stored_with_its_ship_and_needs_no_files);
    g_test_add_func("/shmup/commands/an-unknown-ship-names-the-others",
                    test_an_unknown_ship_names_the_others);
    return g_test_run();
}
