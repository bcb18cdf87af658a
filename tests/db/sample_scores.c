#include "sample_scores.h"

#include <math.h>

PlayRecord sample_play(const char *lamp, int ex_score, int bp, int max_combo) {
    return (PlayRecord){
        .source = SCORE_SOURCE_LIVE,
        .chart = {SAMPLE_SHA256, SAMPLE_MD5, "Sample", "Nobody", "7k", 5},
        .rules = "lr2",
        .ln = "ln",
        .gauge_type = "normal",
        .lanes = "normal",
        .lamp = lamp,
        .ex_score = ex_score,
        .max_ex_score = 2000,
        .good = ex_score == 0, // or it would be untouched
        .bp = bp,
        .max_combo = max_combo,
        .mean_error_ms = NAN,
        .finished = true,
    };
}

ScoreDb *sample_open(void) {
    g_autofree char *path = scores_default_path();
    g_autoptr(GError) error = NULL;
    ScoreDb *scores = scores_open(path, &error);
    g_assert_no_error(error);
    return scores;
}

int64_t sample_save(PlayRecord play) {
    g_autofree char *path = scores_default_path();
    g_auto(SaveOutcome) outcome = scores_save_play(path, &play);
    g_assert_cmpstr(outcome.message, ==, NULL);
    g_assert_cmpint(outcome.status, ==, SAVE_STORED);
    return outcome.id;
}

void sample_assert_rows(const char *sql, const char *expected) {
    scores_close(sample_open());
    g_autofree char *path = scores_default_path();
    g_autoptr(Database) db = database_open(path, DATABASE_READ, 0, NULL);
    g_autoptr(Query) query = database_query(db, sql, NULL);
    g_autoptr(GString) rows = g_string_new(NULL);
    while (query_next(query))
        for (int i = 0; i < query_column_count(query); i++)
            g_string_append_printf(rows, "%s%c",
                                   query_is_null(query, i) ? "-" : query_text(query, i),
                                   i + 1 < query_column_count(query) ? '|' : '\n');
    g_autoptr(GError) error = NULL;
    database_check(db, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(g_strchomp(rows->str), ==, expected);
}

void sample_run_sql(const char *path, const char *sql) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Database) db = database_open(path, DATABASE_WRITE, 0, &error);
    g_assert_no_error(error);
    database_script(db, sql);
    database_check(db, &error);
    g_assert_no_error(error);
}

GBytes *sample_file_bytes(const char *path) {
    char *bytes = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    return g_bytes_new_take(bytes, size);
}
