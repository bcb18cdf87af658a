#include "db/scores/backups.h"
#include "db/scores/summaries.h"
#include "history/import.h"
#include "history/timeline.h"
#include "sample_scores.h"

#include <glib/gstdio.h>

#define OTHER_MD5 "cccccccccccccccccccccccccccccccc"
#define BEATORAJA_COLUMNS                                                                      \
    "(sha256, mode, clear, epg, lpg, egr, lgr, egd, lgd, ebd, lbd, epr, lpr, ems, lms, notes," \
    " combo, minbp, playcount, date, option, scorehash)"

static char *make(const char *name, const char *sql) {
    char *path = support_scratch_path(name);
    sample_run_sql(path, sql);
    return path;
}

// Its marks mean something in a URI. Windows allows no question mark.
#ifdef G_OS_WIN32
#define ODD_FOLDER "my LR2 #1%3F"
#else
#define ODD_FOLDER "my LR2 #1?"
#endif

static char *make_lr2(const char *name) {
    return make(name,
                "CREATE TABLE player (id, hash); INSERT INTO player VALUES ('me', 'secret');"
                "CREATE TABLE score (minbp, Hash, clear, perfect, great, totalnotes, maxcombo,"
                "  playcount);" // in an order of its own
                "INSERT INTO score VALUES (12, upper('" SAMPLE_MD5 "'), 4, 700, 200, 1000, 450, 9),"
                "  (-1, '" OTHER_MD5 "', 1, 10, 5, 500, 8, 1),"
                "  (3, '" SAMPLE_MD5 OTHER_MD5 "', 3, 1, 1, 1, 1, 1),"
                "  (-1, 'dddddddddddddddddddddddddddddddd', 0, 0, 0, 100, 0, 0),"
                "  (NULL, NULL, 'x', 1e300, x'00', -5, NULL, NULL)");
}

static void make_beatoraja(void) {
    g_free(make("raja/player/p1/score.db",
                "PRAGMA journal_mode = WAL; CREATE TABLE score " BEATORAJA_COLUMNS ";"
                "INSERT INTO score VALUES"
                " ('" SAMPLE_SHA256 "', 0, 7, 400, 400, 50, 50, 0, 0, 0, 0, 0, 0, 0, 0, 1000, 600,"
                "  5, 20, 1767312000, 0, ''),"
                " ('" SAMPLE_SHA256 "', 1, 3, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1100, 2,"
                "  2147483647, 1, 1767225600, 0, '')"));
    g_free(make("raja/player/p1/scorelog.db",
                "CREATE TABLE scorelog (sha256, mode, clear, score, combo, minbp, date);"
                "INSERT INTO scorelog VALUES ('" SAMPLE_SHA256
                "', 0, 4, 1200, 100, 80, 1735689600)"));
    g_free(make("raja/player/p1/scoredatalog.db",
                "CREATE TABLE scoredatalog " BEATORAJA_COLUMNS "; INSERT INTO scoredatalog VALUES"
                " ('" SAMPLE_SHA256 "', 0, 5, 300, 400, 100, 150, 10, 20, 3, 4, 0, 13, 2, 1, 1000,"
                "  300, 23, 1, 1767312000, 2, '')"));
    g_free(make("raja/songdata.db",
                "CREATE TABLE song (md5, sha256, title, subtitle, artist, level, mode);"
                "INSERT INTO song VALUES ('" SAMPLE_MD5 "', '" SAMPLE_SHA256
                "', '曲', '[A]', 'X', 9, 7),"
                " ('eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee', NULL, 'Never played', '', '', 1, 7)"));
    g_free(make_lr2("raja/rival/someone.db"));
}

// Returns what it had to say.
static char *assert_import(const char *name, const char *rules, int imported, int skipped) {
    g_autofree char *path = support_scratch_path(name);
    g_autoptr(ScoreDb) scores = sample_open();
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    ImportCounts counts = import_scores(scores, path, rules, diagnostics);
    g_assert_cmpint(counts.imported, ==, imported);
    g_assert_cmpint(counts.known + counts.unusable, ==, skipped);
    return diagnostics_format(diagnostics);
}

static void assert_quiet_import(const char *name, const char *rules, int imported, int skipped) {
    g_autofree char *said = assert_import(name, rules, imported, skipped);
    g_assert_cmpstr(said, ==, "");
}

static void test_lr2(void) {
    g_autofree char *file = make_lr2(ODD_FOLDER "/LR2files/Database/Score/プレイヤー.DB");
    g_free(make(ODD_FOLDER "/LR2files/Database/song.db",
                "CREATE TABLE song (hash, title, artist);"
                "INSERT INTO song VALUES ('" OTHER_MD5 "', CAST(x'8bc8' AS TEXT), 'Y')"));
    g_autoptr(GBytes) before = sample_file_bytes(file);
    assert_quiet_import(ODD_FOLDER "/LR2files/Database/Score/プレイヤー.DB", NULL, 2, 3);
    assert_quiet_import(ODD_FOLDER, NULL, 0, 5);
    g_autoptr(GBytes) after = sample_file_bytes(file);
    g_assert_true(g_bytes_equal(before, after));

    sample_assert_rows("SELECT title, sha256, rules, lamp, ex_score, bp, max_combo, plays,"
                       " last_played_at, lamp_origin FROM best_scores ORDER BY md5",
                       "-|-|lr2|hard|1600|12|450|0|-|lr2\n曲|-|lr2|failed|25|-|8|0|-|lr2");
    sample_assert_rows("SELECT count(*) FROM play_history", "0");

    // The chart appears: its bests are found before it is played, and one row remains after.
    PlayRecord play = sample_play("easy", 1700, 30, 100);
    g_autoptr(ScoreDb) scores = sample_open();
    ChartBests bests;
    g_assert_true(scores_chart_bests(scores, &play.chart, "lr2", "ln", &bests, NULL));
    g_assert_true(bests.ex_score == 1600 && bests.replay_id == 0);
    sample_save(play);
    assert_quiet_import(ODD_FOLDER, NULL, 0, 5);
    sample_assert_rows("SELECT title, lamp, ex_score, bp, plays FROM best_scores"
                       " WHERE md5 = '" SAMPLE_MD5 "' AND sha256 NOT NULL",
                       "Sample|hard|1700|12|1");
}

static void test_beatoraja(void) {
    make_beatoraja();
    assert_quiet_import("raja", "beatoraja", 4, 0);
    assert_quiet_import("raja", "beatoraja", 0, 4);
    sample_assert_rows("SELECT title, md5, level, ln, lamp, ex_score, bp, last_played_at"
                       " FROM best_scores ORDER BY ln DESC",
                       "曲 [A]|" SAMPLE_MD5 "|9|ln|exhard|1700|5|2026-01-02T00:00:00Z\n"
                       "曲 [A]|" SAMPLE_MD5 "|9|cn|assist|4|-|2026-01-01T00:00:00Z");
    sample_assert_rows(
        "SELECT source, lamp, lanes, ex_score, poor, empty_poor, fast, slow, finished"
        " FROM play_history",
        "beatoraja|normal|random|1650|13|3|113|174|1");
    g_autofree char *log = support_scratch_path("raja/player/p1/score.db-wal");
    g_assert_false(g_file_test(log, G_FILE_TEST_EXISTS));

    g_autoptr(ScoreDb) scores = sample_open();
    g_autoptr(Timeline) timeline = timeline_load(scores, &(ScoreFilter){0}, NULL);
    g_assert_cmpint(timeline_entry(timeline, 0).time, ==, 1735689600);
    g_assert_cmpint(timeline_entry(timeline, 0).result.ex_score, ==, 1200);
    g_assert_cmpint(timeline_entry(timeline, 0).result.max_ex_score, ==, 2000);
}

static void test_rules_can_be_corrected(void) {
    make_beatoraja();
    g_autofree char *said = assert_import("raja", NULL, 4, 0);
    assert_contains(said, "--rules lr2");
    assert_quiet_import("raja", "lr2", 4, 0);
    assert_quiet_import("raja", NULL, 0, 4);
    sample_assert_rows("SELECT rules, count(*) FROM best_scores GROUP BY rules", "lr2|2");
}

static void test_hashes_join(void) {
    make_beatoraja();
    g_autofree char *songs = support_scratch_path("raja/songdata.db");
    g_assert_cmpint(g_remove(songs), ==, 0);
    g_free(make_lr2("lr2.db"));
    assert_quiet_import("lr2.db", NULL, 2, 3);
    assert_quiet_import("raja/player/p1/score.db", "lr2", 2, 0);
    sample_assert_rows("SELECT count(*) FROM best_scores", "4");

    g_autoptr(ScoreDb) scores = sample_open();
    const ChartRecord charts[] = {{.sha256 = "no", .md5 = "scores"},
                                  sample_play(NULL, 0, 0, 0).chart};
    g_assert_true(scores_identify_charts(scores, charts, G_N_ELEMENTS(charts), NULL));
    sample_assert_rows(
        "SELECT title, lamp, lamp_origin FROM best_scores WHERE ln = 'ln' ORDER BY md5",
        "Sample|exhard|beatoraja\n-|failed|lr2");
    sample_assert_rows("SELECT count(*) FROM chart", "2");
}

static void test_lr2oraja_is_told_by_its_folder(void) {
    make_beatoraja();
    g_free(support_write("raja/LR2oraja-1.2.JAR", ""));
    assert_quiet_import("raja", NULL, 4, 0);
    sample_assert_rows("SELECT DISTINCT rules FROM best_scores", "lr2");
}

#define LR2_COLUMNS \
    "(hash, clear, perfect, great, totalnotes, maxcombo, minbp, playcount, op_history)"

static void test_lr2_assists(void) {
    static const struct {
        const char *row, *best;
    } CASES[] = {
        {"2, 5, 5, 20, 5, 3, 1, 8", "easy|15|3"},
        {"2, 5, 5, 20, 5, 3, 1, 0x1000000", "assist|15|3"},
        {"2, 5, 5, 20, 5, 3, 1, 0x1000008", "easy|15|3"},
        {"2, 5, 5, 20, 5, 3, 1, 0x8000000", "assist|15|3"},
        {"2, 5, 5, 20, 5, 3, 1, 0", "assist|15|3"}, // H-RANDOM leaves no mark
        {"2, 5, 5, 20, 5, 3, 1, NULL", "easy|15|3"},
        {"3, 5, 5, 20, 5, 3, 1, 0x1000001", "normal|15|3"},
        {"2, 0, 0, 0, 0, 0, 1, 0x1000000", "assist|-|-"}, // never played unaided
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *name = g_strdup_printf("%zu.db", i);
        g_autofree char *sql = g_strdup_printf("CREATE TABLE score " LR2_COLUMNS
                                               "; INSERT INTO score VALUES ('%032zu', %s)",
                                               i, CASES[i].row);
        g_free(make(name, sql));
        assert_quiet_import(name, NULL, 1, 0);
        assert_quiet_import(name, NULL, 0, 1);
        g_autofree char *query =
            g_strdup_printf("SELECT lamp, ex_score, bp FROM best_scores WHERE md5 = '%032zu'", i);
        sample_assert_rows(query, CASES[i].best);
    }
}

// As the first release stored it, with an earlier state of the same score.
static void test_lr2_assist_is_corrected(void) {
    scores_close(sample_open());
    g_autofree char *path = scores_default_path();
    sample_run_sql(path,
                   "INSERT INTO chart (id, md5) VALUES (1, 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb');"
                   "INSERT INTO imported_score VALUES"
                   " (1, 'earlier', NULL, 1, 'lr2', 0, 'lr2', 'ln', 'easy', 9, 40, 8, 2, 1),"
                   " (2, 'cf3a13371ac0719bd0244a61133f55c1', NULL, 1, 'lr2', 0, 'lr2',"
                   "  'ln', 'easy', 15, 40, 3, 5, 1)");
    g_free(make("p.db", "CREATE TABLE score " LR2_COLUMNS "; INSERT INTO score VALUES"
                        " ('bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb', 2, 5, 5, 20, 5, 3, 1, 0x1000000)"));
    assert_quiet_import("p.db", NULL, 1, 0);
    assert_quiet_import("p.db", NULL, 0, 1);
    sample_assert_rows("SELECT lamp, (SELECT count(*) FROM imported_score) FROM best_scores",
                       "assist|2");
}

#define FAILED_PLAY(counts, combo_and_bp, date) \
    "('" SAMPLE_SHA256 "', 0, 1, " counts ", 0, 0, 1000, " combo_and_bp ", 2, " date ", 0, '')"
#define UNAIDED "400, 0, 400, 0, 100, 0, 0, 0, 100, 0"

static void assert_timeline_best(int ex_score, int bp) {
    g_autoptr(ScoreDb) scores = sample_open();
    g_autoptr(Timeline) timeline = timeline_load(scores, &(ScoreFilter){0}, NULL);
    TimelineEntry last = timeline_entry(timeline, timeline->count - 1);
    Standings best = standings_best_of(last.before, last.result);
    g_assert_cmpint(best.ex_score, ==, ex_score);
    g_assert_cmpint(best.bp, ==, bp);
}

static void test_failed_assisted_plays(void) {
    g_free(make("p/score.db",
                "CREATE TABLE score " BEATORAJA_COLUMNS
                "; INSERT INTO score VALUES " FAILED_PLAY(UNAIDED, "80, 100", "1700000300")));
    g_free(make("p/scoredatalog.db",
                "CREATE TABLE scoredatalog " BEATORAJA_COLUMNS
                "; INSERT INTO scoredatalog VALUES " FAILED_PLAY(
                    UNAIDED, "80, 100",
                    "1700000000") "," FAILED_PLAY("100, 0, 0, 0, 850, 0, 0, 0, 50, 0", "70, 50",
                                                  "1700000100") "," FAILED_PLAY("940, 0, 20, 0, 0, "
                                                                                "0, 0, 0, 40, 0",
                                                                                "600, 40",
                                                                                "1700000300")));
    const char *bests = "SELECT lamp, ex_score, bp, max_combo, plays FROM best_scores";
    assert_quiet_import("p/scoredatalog.db", "beatoraja", 3, 0);
    sample_assert_rows(bests, "failed|-|-|-|3");
    assert_timeline_best(SCORE_NONE, SCORE_NONE);
    assert_quiet_import("p", "beatoraja", 1, 3);
    sample_assert_rows(bests, "failed|1200|100|80|3");
    sample_assert_rows("SELECT assisted FROM play_history ORDER BY played_at", "0\n1\n1");
    assert_timeline_best(1200, 100);
}

static void test_fixed_long_notes_from_the_song_list(void) {
    make_beatoraja();
    g_free(make("raja/player/p1/score.db", "DELETE FROM score WHERE mode = 1"));
    g_free(make("raja/songdata.db", "ALTER TABLE song ADD feature DEFAULT 32"));
    const char *modes = "SELECT rules, ln, plays FROM best_scores";
    assert_quiet_import("raja", "beatoraja", 3, 0);
    sample_assert_rows(modes, "beatoraja|hcn|1");
    assert_quiet_import("raja", "beatoraja", 0, 3);
    assert_quiet_import("raja", "lr2", 3, 0);
    sample_assert_rows(modes, "lr2|ln|1");
}

static void assert_players(const char *name, const char *expected) {
    g_autofree char *path = support_scratch_path(name);
    g_auto(GStrv) players = import_find_players(path);
    g_autofree char *names = g_strjoinv(" ", players);
    g_assert_cmpstr(names, ==, expected);
}

static void test_players(void) {
    make_beatoraja();
    assert_players("raja", "p1");
    g_free(make_lr2("raja/LR2/Score/p1.db"));
    assert_players("raja", "p1");
    g_free(make_lr2(SUPPORT_IS_WINDOWS ? "raja/LR2/Score/妹.DB"
                                       : "raja/LR2/Score/\x96\x85.DB")); // in Shift_JIS
    assert_players("raja", "p1 妹");
    g_autofree char *said = assert_import("raja", "beatoraja", 0, 0);
    assert_contains(said, "p1, 妹; choose one with --player");
    sample_assert_rows("SELECT count(*) FROM best_scores", "0");

    g_autofree char *path = support_scratch_path("raja");
    g_autoptr(ScoreDb) scores = sample_open();
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_assert_cmpint(import_scores_of(scores, path, "妹", NULL, diagnostics).imported, ==, 2);
    g_assert_cmpint(import_scores_of(scores, path, "P1", "lr2", diagnostics).imported, ==, 4);
    g_assert_null(diagnostics_first_error(diagnostics));
    g_assert_cmpint(import_scores_of(scores, path, "p2", NULL, diagnostics).known, ==, 0);
    assert_contains(diagnostics_first_error(diagnostics)->message, "no player 'p2'");

    g_free(make("two/a/player1/score.db", "CREATE TABLE score (sha256)"));
    g_free(make("two/b/player1/score.db", "CREATE TABLE score (sha256)"));
    assert_players("two", "a/player1 b/player1");
}

static void test_backup_and_merge(void) {
    g_autoptr(GBytes) replay = g_bytes_new_static("keys", 4);
    PlayRecord play = sample_play("easy", 100, 1, 1);
    play.replay = replay;
    sample_save(play);
    g_free(make_lr2("lr2.db"));
    assert_quiet_import("lr2.db", NULL, 2, 3);
    g_autofree char *path = scores_default_path();
    g_autofree char *backup = support_scratch_path("backup.db");
    ScoreDb *scores = sample_open();
    g_assert_true(scores_back_up(scores, backup, false, NULL));
    g_assert_true(scores_back_up(scores, backup, false, NULL));
    g_assert_false(scores_back_up(scores, path, true, NULL));
    scores_close(scores);

    g_assert_cmpint(g_remove(path), ==, 0);
    g_assert_true(scores_start_anew(path, NULL));
    sample_save(sample_play("normal", 200, 1, 1));
    g_autoptr(ScoreDb) fresh = sample_open();
    g_autoptr(GError) error = NULL;
    g_assert_false(scores_back_up(fresh, backup, false, &error));
    assert_contains(error->message, "scores that your database lacks");
    assert_quiet_import("backup.db", NULL, 3, 0);
    assert_quiet_import("backup.db", NULL, 0, 3);
    sample_assert_rows("SELECT lamp, plays FROM best_scores ORDER BY md5", "hard|2\nfailed|0");
    g_autoptr(PlayRecord) merged = scores_load_play(fresh, 2, NULL);
    g_assert_true(g_bytes_equal(merged->replay, replay));

    sample_run_sql(backup, "PRAGMA user_version = 99");
    g_autofree char *said = assert_import("backup.db", NULL, 0, 0);
    assert_contains(said, "newer version");
}

static void test_what_is_no_score_file(void) {
    g_free(support_write("files/text.db", "This is long enough to be taken for a header."));
    g_free(support_write("files/empty.db", ""));
    g_free(make("files/view.db", "CREATE VIEW score AS SELECT 1 AS hash"));
    const char *const cases[][2] = {
        {"files/text.db", "not a database"},
        {"files/empty.db", "not an LR2"},
        {"files/view.db", "not an LR2"},
        {"files/absent.db", "no such file"},
        {"files", "no LR2, beatoraja or Beatfall scores"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *said = assert_import(cases[i][0], NULL, 0, 0);
        assert_contains(said, cases[i][1]);
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/import/lr2", test_lr2);
    g_test_add_func("/import/beatoraja", test_beatoraja);
    g_test_add_func("/import/rules-can-be-corrected", test_rules_can_be_corrected);
    g_test_add_func("/import/hashes-join", test_hashes_join);
    g_test_add_func("/import/lr2oraja-is-told-by-its-folder", test_lr2oraja_is_told_by_its_folder);
    g_test_add_func("/import/lr2-assists", test_lr2_assists);
    g_test_add_func("/import/lr2-assist-is-corrected", test_lr2_assist_is_corrected);
    g_test_add_func("/import/failed-assisted-plays", test_failed_assisted_plays);
    g_test_add_func("/import/fixed-long-notes", test_fixed_long_notes_from_the_song_list);
    g_test_add_func("/import/players", test_players);
    g_test_add_func("/import/backup-and-merge", test_backup_and_merge);
    g_test_add_func("/import/no-score-file", test_what_is_no_score_file);
    return g_test_run();
}
