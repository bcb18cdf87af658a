// What sets a record and what takes one away, through the real program.
#include "sample_scores.h"

#include <glib/gstdio.h>

#define NOTES "#BPM 120\n#TOTAL 300\n#00151:0101\n#00212:01010101\n"
#define LR2_SCORES(rows)                                                                 \
    "CREATE TABLE score (hash, clear, perfect, maxcombo, playcount); INSERT INTO score " \
    "VALUES " rows
#define OTHER_MD5 "cccccccccccccccccccccccccccccccc"

// Runs in the scratch folder.
static ProgramRun *run_line(const char *command_line, int status) {
    g_autofree char *scratch = support_scratch_path(".");
    g_assert_cmpint(g_chdir(scratch), ==, 0);
    g_auto(GStrv) arguments = g_strsplit(command_line, " ", -1);
    ProgramRun *run = support_run_argv((const char *const *)arguments);
    if (run->status != status)
        g_error("`%s` ended with status %d: %s", command_line, run->status, run->err);
    return run;
}

static void run(const char *command_line) {
    support_run_free(run_line(command_line, 0));
}

static void assert_prints(const char *command_line, int status, const char *words) {
    g_autoptr(ProgramRun) ran = run_line(command_line, status);
    assert_contains(status == 0 ? ran->out : ran->err, words);
}

static void make_database(const char *name, const char *sql) {
    g_autofree char *path = support_scratch_path(name);
    sample_run_sql(path, sql);
}

// Returns its SHA-256.
static char *write_chart(const char *text) {
    g_free(support_write("song/a.bms", text));
    g_free(support_write("none.txt", ""));
    g_free(support_write("one.txt", "4.0 2 down\n4.05 2 up\n"));
    g_free(support_write("two.txt", "4.0 2 down\n4.05 2 up\n4.5 2 down\n4.55 2 up\n"));
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

static void test_untouched_plays(void) {
    g_free(write_chart("#TITLE Song\n" NOTES));
    run("play song/a.bms --headless --input none.txt");
    run("play song/a.bms --headless --input none.txt --gauge hazard");
    sample_assert_rows("SELECT lamp, untouched FROM play_history", "-|1\n-|1");
    sample_assert_rows("SELECT count(*) FROM best_scores", "0");
    assert_prints("scores verify --json", 0, "\"checked\":2,\"mismatched\":0");
    assert_prints("scores stats --json", 0, "\"score_rate\":null");
    assert_prints("scores list --lamp failed", 0, "No scores.");

    run("play song/a.bms --headless --input one.txt");
    sample_assert_rows("SELECT lamp, ex_score, plays FROM best_scores", "failed|2|1");
    g_autoptr(ProgramRun) stats = run_line("scores stats --json", 0);
    g_assert_cmpfloat(support_number(stats, "score_rate"), ==, 20);
}

static void write_stage(const char *name, const char *chart, int health, const char *line_end) {
    g_autofree char *text = g_strdup_printf(
        "// %s\nEntity a { maxHealth = %d\n Cannon { every = 1  bulletml = b } }\n"
        "Bulletml b { text = \"\"\"<bulletml>\n"
        "<action label='top'><fire><bullet/></fire></action>\n</bulletml>\"\"\" }\n"
        "Stage s { chart = \"%s\"\n Wave { from = 1  to = 8  entity = a  at = (50, 50) } }\n",
        name, health, chart);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autofree char *saved = g_strjoinv(line_end, lines);
    g_free(support_write(name, saved));
}

static void test_stages(void) {
    g_free(write_chart("#TITLE Song\n" NOTES));
    write_stage("song/real.stage", "a.bms", 10, "\n");
    write_stage("moved.stage", "song/a.bms", 10, "\r\n");
    write_stage("song/edited.stage", "a.bms", 11, "\n");
    run("stage generate song/a.bms -o generated.stage");
    const char *const flown[] = {
        "song/real.stage",   "song/real.stage --no-fail", "moved.stage",
        "song/edited.stage", "song/real.stage --seed 1",  "song/real.stage --difficulty hyper",
        "song/a.bms",        "generated.stage",           "song/a.bms --seed 1",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(flown); i++) {
        g_autofree char *line = g_strconcat("shmup --headless --input none.txt ", flown[i], NULL);
        run(line);
    }
    sample_assert_rows("SELECT group_concat(id) FROM (SELECT * FROM stage_history ORDER BY id)"
                       " GROUP BY stage_hash ORDER BY min(id)",
                       "1,2,3\n4\n5\n6\n7,8\n9");

    run("scores forget --stages 2 4");
    assert_prints("scores verify --json", 0, "\"checked\":7,\"mismatched\":0");
}

static void test_subtitles(void) {
    g_free(write_chart("#TITLE Song\n#SUBTITLE -Night Mix-\n" NOTES));
    run("play song/a.bms --headless --input one.txt");
    assert_prints("scores list --title night", 0, "Song -Night Mix-");
    run("scores report -o report.html");
    g_autofree char *page = NULL;
    g_assert_true(g_file_get_contents("report.html", &page, NULL, NULL));
    assert_contains(page, "<td>Song -Night Mix-");

    g_autofree char *path = scores_default_path();
    sample_run_sql(path, "UPDATE chart SET subtitle = NULL"); // as the first release stored it
    run("scan song");
    assert_prints("scores best", 0, "Song -Night Mix-");
}

// beatoraja writes mode 0 for it. `first` and `then` are the two ways in which the chart meets its
// imported score.
static void assert_one_best(const char *header, const char *first, const char *then,
                            const char *expected) {
    g_autofree char *text = g_strconcat(header, NOTES, NULL);
    g_autofree char *sha256 = write_chart(text);
    g_autofree char *sql = g_strdup_printf(
        "DROP TABLE IF EXISTS score; CREATE TABLE score (sha256, mode, clear, epg, combo, notes);"
        "INSERT INTO score VALUES ('%s', 0, 8, 5, 5, %d)",
        sha256, strstr(header, "#LNMODE") ? 6 : 5);
    make_database("p/score.db", sql);
    run(first);
    run(then);
    g_autofree char *query =
        g_strdup_printf("SELECT ln, lamp FROM best_scores WHERE sha256 = '%s' ORDER BY ln", sha256);
    sample_assert_rows(query, expected);
}

static void test_fixed_long_notes(void) {
    const char *import = "scores import p --rules beatoraja", *scan = "scan song";
    const char *play = "play song/a.bms --rules beatoraja --ln cn --headless --input one.txt";
    assert_one_best("#TITLE 1\n#LNMODE 2\n", import, play, "cn|full_combo");
    assert_one_best("#TITLE 2\n#LNMODE 3\n", play, import, "hcn|full_combo");
    assert_one_best("#TITLE 3\n", import, play, "cn|failed\nln|full_combo");
    assert_one_best("#TITLE 4\n#LNMODE 2\n", import, scan, "cn|full_combo");
    assert_one_best("#TITLE 5 \n#LNMODE 3\n", scan, import, "hcn|full_combo");
}

static void test_titles_from_tables(void) {
    const char *chart = "#TITLE Real\n" NOTES;
    g_free(write_chart(chart));
    g_autofree char *md5 = g_compute_checksum_for_string(G_CHECKSUM_MD5, chart, -1);
    g_autofree char *rows = g_strdup_printf(
        "[{\"level\": 1, \"md5\": \"%s\", \"title\": \"Listed\", \"artist\": \"A\"},"
        " {\"level\": 1, \"md5\": \"" OTHER_MD5 "\", \"title\": \"Other\"}]",
        md5);
    g_free(support_write("data.json", rows));
    g_free(support_write("header.json",
                         "{\"name\": \"T\", \"symbol\": \"t\", \"data_url\": \"data.json\"}"));
    g_autofree char *sql = g_strdup_printf(LR2_SCORES("('%s', 3, 4, 4, 1)"), md5);
    make_database("before.db", sql);
    make_database("after.db", LR2_SCORES("('" OTHER_MD5 "', 4, 4, 4, 1)"));
    run("scores import before.db");
    run("table add header.json");
    run("scores import after.db");
    const char *titles = "SELECT title FROM best_scores ORDER BY lamp_rank";
    sample_assert_rows(titles, "Listed\nOther");
    run("scan song");
    sample_assert_rows(titles, "Real\nOther");
}

static void test_forgetting_plays(void) {
    g_free(write_chart("#TITLE Song\n" NOTES));
    run("play song/a.bms --headless --input one.txt");
    run("play song/a.bms --headless --input two.txt");
    const char *best = "SELECT ex_score, plays FROM best_scores";
    assert_prints("scores forget 2 3", 1, "there is no play with the id 3");
    assert_prints("scores forget", 2, "expected");
    sample_assert_rows(best, "4|2");

    g_autoptr(ProgramRun) forget = run_line("scores forget 2 2 --json", 0);
    g_assert_cmpfloat(support_number(forget, "forgotten"), ==, 1);
    sample_assert_rows(best, "2|1");
    sample_assert_rows("SELECT count(*) FROM blob", "2");
    g_autoptr(ProgramRun) undo =
        support_run("scores", "import", support_text(forget, "kept_in"), NULL);
    g_assert_cmpint(undo->status, ==, 0);
    sample_assert_rows(best, "4|2");
    sample_assert_rows("SELECT count(*) FROM forgotten", "0");
    assert_prints("scores verify --json", 0, "\"checked\":2,\"mismatched\":0");
}

static void test_nothing_is_forgotten_without_a_copy(void) {
    sample_save(sample_play("hard", 100, 1, 1));
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "beatfall/forgotten", NULL);
    g_assert_true(g_file_set_contents(folder, "in the way", -1, NULL));
    assert_prints("scores forget 1", 1, "nothing was forgotten");
    sample_assert_rows("SELECT lamp FROM best_scores", "hard");
}

static void test_forgetting_imports(void) {
    const char *lamps = "SELECT lamp FROM best_scores ORDER BY md5";
    sample_save(sample_play("easy", 100, 1, 1));
    make_database("LR2/me.db", LR2_SCORES("('" OTHER_MD5 "', 1, 4, 4, 1)"));
    make_database("LR2/sister.db",
                  LR2_SCORES("('" OTHER_MD5 "', 1, 4, 4, 1), ('" SAMPLE_MD5 "', 5, 9, 9, 1)"));
    assert_prints("scores import LR2", 1, "me, sister; choose one with --player");
    run("scores import LR2 --player me");
    run("scores import LR2 --player sister");
    sample_assert_rows(lamps, "full_combo\nfailed");
    assert_prints("scores forget --import brother", 1, "nothing was imported from 'brother'");
    assert_prints("scores forget --import sister --json", 0,
                  "\"forgotten\":1,\"also_in_other_imports\":1");
    sample_assert_rows(lamps, "easy\nfailed");
    run("scores import LR2/sister.db");
    sample_assert_rows(lamps, "full_combo\nfailed");

    // The first release kept no list of imports.
    g_autofree char *path = scores_default_path();
    sample_run_sql(path, "DELETE FROM import_record; DELETE FROM import");
    run("scores import LR2/me.db");
    run("scores forget --import earlier-lr2");
    sample_assert_rows(lamps, "easy\nfailed");
    run("scores forget --import ./LR2/");
    sample_assert_rows(lamps, "easy");
    assert_prints("scores imports", 0, "No imports.");
}

static void test_forgetting_a_merge_keeps_own_plays(void) {
    sample_save(sample_play("easy", 100, 1, 1));
    run("scores backup friend.db");
    g_autofree char *other = support_scratch_path("friend.db");
    PlayRecord theirs = sample_play("hard", 200, 1, 1);
    g_auto(SaveOutcome) saved = scores_save_play(other, &theirs);
    g_assert_cmpint(saved.status, ==, SAVE_STORED);
    run("scores import friend.db");
    sample_assert_rows("SELECT lamp FROM best_scores", "hard");
    run("scores forget --import friend.db");
    sample_assert_rows("SELECT lamp FROM play_history", "easy");
}

static void test_a_forgotten_play_is_not_imported_again(void) {
    make_database("p/scoredatalog.db",
                  "CREATE TABLE scoredatalog (sha256, clear, epg, notes, date);"
                  "INSERT INTO scoredatalog VALUES ('" SAMPLE_SHA256 "', 6, 5, 9, 1700000000)");
    run("scores import p --rules lr2");
    run("scores forget 1");
    run("scores import p --rules lr2");
    sample_assert_rows("SELECT count(*) FROM play_history", "0");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/records/untouched-plays", test_untouched_plays);
    g_test_add_func("/records/stages", test_stages);
    g_test_add_func("/records/subtitles", test_subtitles);
    g_test_add_func("/records/fixed-long-notes", test_fixed_long_notes);
    g_test_add_func("/records/titles-from-tables", test_titles_from_tables);
    g_test_add_func("/forget/plays", test_forgetting_plays);
    g_test_add_func("/forget/not-without-a-copy", test_nothing_is_forgotten_without_a_copy);
    g_test_add_func("/forget/imports", test_forgetting_imports);
    g_test_add_func("/forget/a-merge-keeps-own-plays", test_forgetting_a_merge_keeps_own_plays);
    g_test_add_func("/forget/not-imported-again", test_a_forgotten_play_is_not_imported_again);
    return g_test_run();
}
