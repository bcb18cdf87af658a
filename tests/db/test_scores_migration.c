// What earlier versions stored, opened or merged by this one. version-2.db is the promised file as
// the program of schema 2 left it.
#include "db/scores/internal.h"
#include "sample_scores.h"

#include <glib/gstdio.h>

#define PLAY_COLUMNS                                                                             \
    "play (uid, played_at, source, chart_id, rules, ln, assisted, lamp, ex_score, max_ex_score," \
    " pgreat, great, good, bad, poor, bp, max_combo, finished, abandoned)"

// The promised file, and one case of each thing that the first release got wrong.
static void write_version_1(const char *path) {
    g_autofree char *promised = support_source_path("tests/promises/scores.db");
    g_autoptr(GBytes) bytes = sample_file_bytes(promised);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_assert_true(g_file_set_contents(path, g_bytes_get_data(bytes, NULL),
                                      (gssize)g_bytes_get_size(bytes), NULL));
    sample_run_sql(
        path,
        "INSERT INTO chart (id, sha256) VALUES (11, 'left'), (12, 'assisted'), (13, 'charge');"
        "INSERT INTO " PLAY_COLUMNS " VALUES"
        " ('a', '2026-01-01T00:00:00Z', 'live', 11, 'lr2', 'ln', 0, 'failed', 0, 200,"
        "  0, 0, 0, 0, 3, 100, 0, 0, 1),"
        " ('b', '2026-01-01T00:00:00Z', 'beatoraja', 12, 'beatoraja', 'ln', 0, 'failed', 1900, "
        "2000,"
        "  940, 20, 0, 0, 40, 40, 600, 1, 0),"
        " ('c', '2026-01-02T00:00:00Z', 'live', 13, 'beatoraja', 'cn', 0, 'failed', 2, 12,"
        "  1, 0, 0, 0, 5, 5, 1, 1, 0);"
        "INSERT INTO imported_score VALUES"
        " (11, 'd', '2026-01-01T00:00:00Z', 12, 'beatoraja', 0, 'beatoraja', 'ln', 'failed',"
        "  1200, 2000, 100, 80, 2),"
        " (12, 'e', '2026-01-01T00:00:00Z', 13, 'beatoraja', 0, 'beatoraja', 'ln', 'full_combo',"
        "  11, 12, 0, 6, 3);"
        "INSERT INTO best VALUES (11, 'lr2', 'ln', 1, 'beatfall', 0, 200, 100, 0, 1, NULL, 0, -1)");
}

static void assert_put_right(void) {
    sample_assert_rows("SELECT sha256, ln, lamp, ex_score, bp, max_combo FROM best_scores"
                       " WHERE md5 IS NULL ORDER BY sha256",
                       "assisted|ln|failed|1200|100|80\ncharge|cn|full_combo|11|0|6");
    sample_assert_rows("SELECT sha256, lamp, assisted, untouched FROM play_history"
                       " WHERE md5 IS NULL ORDER BY sha256",
                       "assisted|failed|1|0\ncharge|failed|0|0\nleft|-|0|1");
    sample_assert_rows("SELECT count(*), count(replay_id) FROM play", "8|5");
    // The hash of a stored run never changes.
    sample_assert_rows("SELECT substr(stage_hash, 1, 8) FROM stage_history ORDER BY id",
                       "88faf82c\n49fd1bab\nf2fb98ba");
}

static void test_migration(void) {
    g_autofree char *path = scores_default_path();
    write_version_1(path);
    assert_put_right();
    g_autofree char *backup = g_strconcat(path, ".v1.bak", NULL);
    g_autoptr(Database) old = database_open(backup, DATABASE_READ, 0, NULL);
    g_assert_cmpint(database_number(old, "PRAGMA user_version", NULL), ==, 1);
    g_assert_cmpint(database_number(old, "SELECT count(*) FROM play", NULL), ==, 8);
}

// Counts the rows of the old file that the migrated one lacks, or has with another value.
static int64_t count_lost_rows(Database *db, const char *table) {
    g_autoptr(Query) columns =
        database_query(db, "SELECT group_concat(name) FROM pragma_table_info(?1, 'old')",
                       DB_VALUES(db_text(table)));
    g_assert_true(query_next(columns));
    g_autofree char *sql =
        g_strdup_printf("SELECT count(*) FROM (SELECT * FROM old.%s EXCEPT SELECT %s FROM main.%s)",
                        table, query_text(columns, 0), table);
    return database_number(db, sql, NULL);
}

static void test_every_row_is_kept(gconstpointer file) {
    g_autofree char *source = support_source_path(file);
    g_autoptr(GBytes) bytes = sample_file_bytes(source);
    g_autofree char *old =
        support_write_bytes("old.db", g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autofree char *path =
        support_write_bytes("new.db", g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autoptr(ScoreDb) scores = scores_open(path, NULL);
    g_assert_true(schema_is_current(scores->db));
    g_autoptr(Database) db = database_open(path, DATABASE_READ, 0, NULL);
    database_run(db, "ATTACH ?1 AS old", DB_VALUES(db_text(old)));
    g_assert_cmpint(database_number(db, "SELECT count(*) FROM old.play", NULL), >, 0);
    g_assert_cmpint(database_number(db, "SELECT count(*) FROM old.stage_run", NULL), >, 0);
    g_autoptr(Query) table =
        database_query(db, "SELECT name FROM old.sqlite_master WHERE type = 'table'", NULL);
    while (query_next(table))
        if (count_lost_rows(db, query_text(table, 0)) != 0)
            g_test_fail_printf("rows of %s have changed", query_text(table, 0));
    g_assert_true(database_check(db, NULL));
}

static void test_merging_a_read_only_file(void) {
    g_autofree char *path = support_scratch_path("old/scores.db");
    write_version_1(path);
    g_assert_cmpint(g_chmod(path, 0400), ==, 0);
    g_autoptr(GBytes) before = sample_file_bytes(path);
    g_autoptr(ScoreDb) scores = sample_open();
    ImportCounts counts = {0};
    g_assert_true(scores_import_file(scores, path, NULL, &counts, NULL));
    g_assert_true(scores_import_file(scores, path, NULL, &counts, NULL));
    g_assert_cmpint(counts.imported, ==, counts.known);
    assert_put_right();
    g_autoptr(GBytes) after = sample_file_bytes(path);
    g_assert_true(g_bytes_equal(before, after));
}

static void test_a_lost_stage_stops_nothing(void) {
    g_autofree char *path = scores_default_path();
    write_version_1(path);
    sample_run_sql(path, "UPDATE blob SET data = x'00' WHERE id ="
                         " (SELECT stage_snapshot_id FROM stage_run WHERE id = 3)");
    sample_assert_rows("SELECT stage_hash IS NULL FROM stage_history ORDER BY id", "0\n0\n1");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/migration/version-1", test_migration);
    g_test_add_data_func("/migration/every-row/version-1", "tests/promises/scores.db",
                         test_every_row_is_kept);
    g_test_add_data_func("/migration/every-row/version-2", "tests/db/version-2.db",
                         test_every_row_is_kept);
    g_test_add_func("/migration/merging-a-read-only-file", test_merging_a_read_only_file);
    g_test_add_func("/migration/a-lost-stage-stops-nothing", test_a_lost_stage_stops_nothing);
    return g_test_run();
}
