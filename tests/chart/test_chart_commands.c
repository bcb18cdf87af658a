#include "support/support.h"

static const char CHART[] =
    "#TITLE Song\n#ARTIST Us\n#BPM 120\n#WAV01 \\Sub\\KICK.wav\n#WAV02 gone.wav\n"
    "#RANDOM 2\n#IF 2\n#00018:01\n#ENDIF\n#00111:0102\n#00256:0101\n";

static void test_info_carries_on_past_a_bad_file(void) {
    g_autofree char *good = support_write("曲 a/a.bms", CHART);
    g_autofree char *pipe = support_scratch_path("pipe.bms");
    if (!support_make_pipe(pipe))
        return;
    g_autoptr(ProgramRun) run = support_run("chart", "info", "--json", pipe, good, NULL);
    g_assert_cmpint(run->status, ==, 1);
    g_assert_cmpuint(json_array_size(run->lines), ==, 2);
    g_assert_nonnull(json_object_get(json_array_get(run->lines, 0), "error"));
    assert_contains(run->err, "pipe.bms: error: ");
    g_assert_cmpstr(support_text(run, "file"), ==, good);
    g_assert_cmpstr(support_text(run, "mode"), ==, "5k");
    g_assert_cmpfloat(support_number(run, "notes"), ==, 3);
    g_assert_cmpfloat(support_number(run, "long_notes"), ==, 1);
    g_assert_cmpfloat(support_number(run, "last_note_s"), ==, 4);
}

static void test_notes_follow_random(void) {
    g_autofree char *path = support_write("a.bms", CHART);
    g_autoptr(ProgramRun) run =
        support_run("chart", "notes", path, "--random", "2", "--json", NULL);
    g_assert_cmpuint(json_array_size(run->lines), ==, 4);
    g_assert_true(json_is_null(json_object_get(json_array_get(run->lines, 0), "end")));
    g_assert_cmpstr(support_text(run, "lane"), ==, "S");
    g_assert_cmpfloat(support_number(run, "beat"), ==, 8);
    g_assert_cmpfloat(support_number(run, "end"), ==, 5);
}

static void test_check_names_missing_sounds(void) {
    g_autofree char *path = support_write("a.bms", CHART);
    g_free(support_write("sub/kick.ogg", ""));
    g_autoptr(ProgramRun) run = support_run("chart", "check", path, "--json", NULL);
    g_assert_cmpint(run->status, ==, 0);
    assert_contains(run->err, "a.bms:5:1: warning: missing sound 'gone.wav'");
    g_assert_cmpfloat(support_number(run, "warnings"), ==, 1);
    g_assert_cmpfloat(support_number(run, "missing_sounds"), ==, 1);
}

static void test_wrong_flags_are_wrong_usage(void) {
    g_autoptr(ProgramRun) random = support_run("chart", "info", "a.bms", "--random", "0", NULL);
    g_assert_cmpint(random->status, ==, 2);
    g_autoptr(ProgramRun) encoding =
        support_run("chart", "info", "a.bms", "--encoding", "nil", NULL);
    g_assert_cmpint(encoding->status, ==, 2);
    assert_contains(encoding->err, "unknown encoding 'nil'");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/chart-info/carries-on-past-a-bad-file", test_info_carries_on_past_a_bad_file);
    g_test_add_func("/chart-notes/follow-random", test_notes_follow_random);
    g_test_add_func("/chart-check/names-missing-sounds", test_check_names_missing_sounds);
    g_test_add_func("/chart-flags/wrong-ones-are-wrong-usage", test_wrong_flags_are_wrong_usage);
    return g_test_run();
}
