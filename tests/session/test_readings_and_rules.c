// Stored plays outlast a change of the rules, of the reader, and of a chart's encoding.
#include "base/files.h"
#include "base/paths.h"
#include "session/request.h"
#include "support/support.h"

#define PLAY(...) support_run("play", "--headless", "--json", __VA_ARGS__, NULL)

#define STRAY "#TITLE Stray\n#BPM 120\n#LNOBJ ZZ\n#00112:000100ZZ\n#00312:ZZ\n#00411:01\n"
#define INDENTED "#TITLE Indented\n#BPM 120\n\x81\x40#00112:01\n#00411:01\n"
#define KOREAN "#TITLE \xBA\xBD\xB3\xAF\n#BPM 120\n#WAV01 \xBA\xBD.wav\n#00411:01\n"
#define INPUT "2.5 2 down\n3.5 2 up\n6 2 down\n6.1 2 up\n8 1 down\n8.1 1 up\n"

// The first release played the three charts above with INPUT, and then a gauge_lr2 course on the
// hard gauge under beatoraja's rules.
static void restore_plays_of_version_1(void) {
    g_autofree char *source = support_source_path("tests/session/rules_1/scores.db");
    g_autofree char *target = paths_data("scores.db");
    gsize size = 0;
    g_autofree char *bytes = NULL;
    g_assert_true(g_file_get_contents(source, &bytes, &size, NULL));
    g_assert_true(file_write(target, bytes, size, NULL));
}

static void assert_gives(ProgramRun *taken, const char *field, double expected) {
    g_autoptr(ProgramRun) run = taken;
    g_assert_cmpint(run->status, ==, 0);
    g_assert_cmpfloat(support_number(run, field), ==, expected);
}

static void assert_all_verify(int plays) {
    g_autoptr(ProgramRun) run = support_run("scores", "verify", "--json", NULL);
    g_assert_cmpfloat(support_number(run, "checked"), ==, plays);
    g_assert_cmpfloat(support_number(run, "mismatched"), ==, 0);
}

static void test_plays_keep_their_rules(void) {
    restore_plays_of_version_1();
    g_autofree char *stray = support_write("stray.bms", STRAY);
    g_autofree char *indented = support_write("indented.bms", INDENTED);
    g_autofree char *input = support_write("input.txt", INPUT);
    assert_gives(PLAY(stray, "--replay", "1"), "max_ex_score", 4);
    assert_gives(PLAY(indented, "--replay", "2"), "notes", 1);
    assert_gives(PLAY("--replay", "4"), "gauge", 0);

    assert_gives(PLAY(stray, "--input", input), "ex_score", 6);
    assert_gives(PLAY(stray, "--input", input, "--rules", "beatoraja"), "max_ex_score", 4);
    assert_gives(PLAY(indented, "--auto"), "notes", 2);
    assert_gives(PLAY("--replay", "5"), "ex_score", 6);
    assert_all_verify(6);

    // Only the file has lines and pictures.
    g_auto(SessionRequest) request = {0};
    g_assert_true(request_replay_play(&request, 5, NULL, NULL));
    g_assert_cmpint(request.chart->notes[1].line, ==, 5);
}

static void test_a_reading_holds_everywhere(void) {
    restore_plays_of_version_1();
    g_autofree char *chart = support_write("songs/spring/korean.bms", KOREAN);
    g_autofree char *songs = support_scratch_path("songs");
    g_autofree char *input = support_write("input.txt", INPUT);
    g_autoptr(ProgramRun) scan = support_run("scan", songs, NULL);
    g_autoptr(ProgramRun) check = support_run("chart", "check", chart, NULL);
    assert_contains(scan->err, "korean.bms: warning: the title looks garbled");
    assert_contains(check->err, "probably CP949 (Korean, '봄날')");
    assert_contains(check->err, "`beatfall scan --encoding CP949`");

    assert_gives(support_run("scan", "--json", "--encoding", "CP949", songs, NULL), "updated", 1);
    assert_gives(support_run("scan", "--json", NULL), "updated", 0);
    ProgramRun *runs[] = {
        support_run("scores", "best", "--json", "--chart", chart, NULL),
        support_run("chart", "info", "--json", chart, NULL),
        support_run("songs", "--json", "봄", NULL),
        PLAY(chart, "--replay", "3"),
        PLAY(chart, "--input", input),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        g_autoptr(ProgramRun) run = runs[i];
        g_assert_cmpstr(support_text(run, "title"), ==, "봄날");
        g_assert_null(strstr(run->err, "garbled"));
    }
    assert_gives(support_run("scores", "best", "--json", "--chart", chart, NULL), "plays", 2);
    assert_all_verify(5);

    assert_gives(support_run("scan", "--json", "--encoding", "auto", chart, NULL), "updated", 1);
    g_autoptr(ProgramRun) wide = support_run("scan", "--encoding", "UTF-16", songs, NULL);
    g_assert_cmpint(wide->status, ==, 2);
}

static void move(const char *from, const char *to) {
    g_autofree char *old_path = support_scratch_path(from);
    g_autofree char *path = support_scratch_path(to);
    g_assert_no_errno(rename(old_path, path));
    assert_gives(support_run("scan", "--json", NULL), "removed", 1);
}

static void assert_title(const char *name, const char *title) {
    g_autofree char *chart = support_scratch_path(name);
    g_autoptr(ProgramRun) run = support_run("chart", "info", "--json", chart, NULL);
    g_assert_cmpstr(support_text(run, "title"), ==, title);
}

static void test_a_reading_follows_its_song(void) {
    g_free(support_write("songs/korean/spring/a.bms", KOREAN));
    g_free(support_write("songs/other/song/b.bms", KOREAN));
    g_autofree char *songs = support_scratch_path("songs");
    g_autofree char *korean = support_scratch_path("songs/korean");
    assert_gives(support_run("scan", "--json", songs, NULL), "added", 2);
    assert_gives(support_run("scan", "--json", "--encoding", "CP949", korean, NULL), "updated", 1);
    move("songs/korean", "songs/renamed");
    assert_title("songs/renamed/spring/a.bms", "봄날");
    move("songs/renamed/spring", "songs/other/spring");
    assert_title("songs/other/spring/a.bms", "봄날");
    assert_title("songs/other/song/b.bms", "ｺｽｳｯ");
    g_autoptr(ProgramRun) found = support_run("songs", "--json", "봄", NULL);
    g_assert_cmpstr(support_text(found, "title"), ==, "봄날");
}

static void test_a_reading_changes_no_stage(void) {
    g_autoptr(GString) text = g_string_new(KOREAN);
    for (int measure = 1; measure < 9; measure++)
        g_string_append_printf(text, "#00%d12:01010101\n", measure);
    g_autofree char *chart = support_write("korean.bms", text->str);
    g_autoptr(ProgramRun) before = support_run("stage", "trace", "--json", chart, NULL);
    assert_gives(support_run("scan", "--json", "--encoding", "GBK", chart, NULL), "failed", 0);
    g_autoptr(ProgramRun) after = support_run("stage", "trace", "--json", chart, NULL);
    g_assert_cmpuint(json_array_size(before->lines), >, 0);
    g_assert_cmpstr(after->out, ==, before->out);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/stored/plays-keep-their-rules", test_plays_keep_their_rules);
    g_test_add_func("/stored/a-reading-holds-everywhere", test_a_reading_holds_everywhere);
    g_test_add_func("/stored/a-reading-changes-no-stage", test_a_reading_changes_no_stage);
    g_test_add_func("/stored/a-reading-follows-its-song", test_a_reading_follows_its_song);
    return g_test_run();
}
