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
    g_autofree char *file = make_lr2("my LR2 #1?/LR2files/Database/Score/プレイヤー.DB");
    g_free(make("my LR2 #1?/LR2files/Database/song.db",
                "CREATE TABLE song (hash, title, artist);"
                "INSERT INTO song VALUES ('" OTHER_MD5 "', CAST(x'8bc8' AS TEXT), 'Y')"));
    g_autoptr(GBytes) before = sample_file_bytes(file);
    assert_quiet_import("my LR2 #1?/LR2files/Database/Score/プレイヤー.DB", NULL, 2, 3);
    assert_quiet_import("my LR2 #1?", NULL, 0, 5);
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
    assert_quiet_import("my LR2 #1?", NULL, 0, 5);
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
    g_assert_cmpint(timeline->entries[0].time, ==, 1735689600);
    g_assert_cmpint(timeline->entries[0].result.ex_score, ==, 1200);
    g_assert_cmpint(timeline->entries[0].result.max_ex_score, ==, 2000);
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
    g_assert_true(scores_back_up(scores, backup, NULL));
    g_assert_true(scores_back_up(scores, backup, NULL));
    g_assert_false(scores_back_up(scores, path, NULL));
    scores_close(scores);

    g_assert_cmpint(g_remove(path), ==, 0);
    sample_save(sample_play("normal", 200, 1, 1));
    g_autoptr(ScoreDb) fresh = sample_open();
    g_autoptr(GError) error = NULL;
    g_assert_false(scores_back_up(fresh, backup, &error));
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
    g_test_add_func("/import/backup-and-merge", test_backup_and_merge);
    g_test_add_func("/import/no-score-file", test_what_is_no_score_file);
    return g_test_run();
}
