#include "db/scores/corrections.h"
#include "db/scores/internal.h"

// Only LR2's bests know a chart by its MD5 alone.
static void join_rows(Database *db, int64_t by_md5, int64_t by_sha256) {
    const DbValue *rows = DB_VALUES(db_int(by_md5), db_int(by_sha256));
    database_run(db, "UPDATE imported_score SET chart_id = ?2 WHERE chart_id = ?1", rows);
    database_run(db,
                 "UPDATE chart SET title = coalesce(chart.title, old.title),"
                 "  subtitle = iif(chart.title IS NULL, old.subtitle, chart.subtitle),"
                 "  artist = coalesce(chart.artist, old.artist),"
                 "  mode = coalesce(chart.mode, old.mode), level = coalesce(chart.level, old.level)"
                 " FROM chart AS old WHERE old.id = ?1 AND chart.id = ?2",
                 rows);
    database_run(db, "DELETE FROM best WHERE chart_id = ?1", rows);
    database_run(db, "DELETE FROM chart WHERE id = ?1", rows);
    bests_rebuild(db, by_sha256);
}

int64_t charts_intern(Database *db, const ChartRecord *chart, bool from_file) {
    const DbValue *hashes = DB_VALUES(db_text(chart->sha256), db_text(chart->md5));
    int64_t by_sha256 = database_number(db, "SELECT id FROM chart WHERE sha256 = ?1", hashes);
    // Two files with one MD5 stay two charts.
    int64_t by_md5 = database_number(
        db, "SELECT id FROM chart WHERE md5 = ?2 AND (+sha256 IS NULL OR ?1 IS NULL)", hashes);
    if (by_sha256 && by_md5)
        join_rows(db, by_md5, by_sha256);

    int64_t id = by_sha256 ? by_sha256 : by_md5;
    if (database_run(db,
                     "UPDATE chart SET mode = ?2 WHERE id = ?1 AND mode = '7k' AND ?2 "
                     "IN " MODES_ONCE_READ_AS_7K,
                     DB_VALUES(db_int(id), db_text(chart->mode))))
        bests_rebuild(db, id);
    database_run(
        db,
        "INSERT INTO chart (id, sha256, md5, title, artist, mode, level, subtitle)"
        " VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, nullif(?7, -1), ?9)"
        " ON CONFLICT (id) DO UPDATE SET sha256 = coalesce(sha256, ?2), md5 = coalesce(md5, ?3),"
        "  title = coalesce(iif(?8, ?4, NULL), title, ?4),"
        // Another program's title has the subtitle in it already.
        "  subtitle = iif(?8 OR ifnull(title, ?4) = ?4, coalesce(?9, subtitle), subtitle),"
        "  artist = coalesce(iif(?8, ?5, NULL), artist, ?5),"
        // An old database must not turn a keyboard chart back into seven keys.
        "  mode = coalesce(iif(?8 AND NOT (?6 = '7k' AND mode IN " MODES_ONCE_READ_AS_7K
        "), ?6, NULL), mode, ?6),"
        "  level = coalesce(iif(?8, excluded.level, NULL), level, excluded.level)",
        DB_VALUES(db_int(id), db_text(chart->sha256), db_text(chart->md5), db_text(chart->title),
                  db_text(chart->artist), db_text(chart->mode), db_int(chart->level),
                  db_int(from_file), db_text(chart->subtitle)));
    id = id ? id : database_last_id(db);
    if (chart->fixed_ln)
        corrections_fix_ln(db, id, chart->fixed_ln);
    return id;
}

bool charts_has_gaps(Database *db, const ChartRecord *chart) {
    return database_number(
        db,
        "SELECT 1 FROM chart WHERE (sha256 = ?1 OR (md5 = ?2 AND (+sha256 IS NULL OR ?1 IS NULL)))"
        " AND ((+sha256 IS NULL AND ?1 NOT NULL) OR (+md5 IS NULL AND ?2 NOT NULL)"
        "  OR (title IS NOT ?3 AND ?3 NOT NULL) OR (mode IS NULL AND ?4 NOT NULL)"
        "  OR (mode = '7k' AND ?4 IN " MODES_ONCE_READ_AS_7K ")"
        "  OR (subtitle IS NOT ?5 AND ?5 NOT NULL) OR (fixed_ln IS NULL AND ?6 NOT NULL))",
        DB_VALUES(db_text(chart->sha256), db_text(chart->md5), db_text(chart->title),
                  db_text(chart->mode), db_text(chart->subtitle), db_text(chart->fixed_ln)));
}

bool scores_identify_charts(ScoreDb *scores, const ChartRecord *charts, size_t count,
                            GError **error) {
    Database *db = scores->db;
    size_t first = 0;
    database_script(db, "BEGIN"); // one read lock, not one per chart
    while (first < count && !charts_has_gaps(db, &charts[first]))
        first++;
    if (!database_commit(db, error))
        return false;
    if (first == count)
        return true;
    if (!scores_look_sound(db, error))
        return false;

    database_begin(db);
    for (size_t i = first; i < count; i++)
        if (charts_has_gaps(db, &charts[i]))
            charts_intern(db, &charts[i], true);
    return database_commit(db, error);
}

static void free_hashes(void *data) {
    ChartRecord *chart = data;
    g_free((char *)chart->sha256);
    g_free((char *)chart->md5);
    g_free(chart);
}

GPtrArray *scores_untitled_charts(ScoreDb *scores, GError **error) {
    g_autoptr(GPtrArray) charts = g_ptr_array_new_with_free_func(free_hashes);
    g_autoptr(Query) query =
        database_query(scores->db, "SELECT sha256, md5 FROM chart WHERE title IS NULL", NULL);
    while (query_next(query)) {
        ChartRecord chart = {.sha256 = g_strdup(query_text(query, 0)),
                             .md5 = g_strdup(query_text(query, 1)),
                             .level = SCORE_NONE};
        g_ptr_array_add(charts, g_memdup2(&chart, sizeof chart));
    }
    return database_check(scores->db, error) ? g_steal_pointer(&charts) : NULL;
}

GHashTable *scores_imported_ln_notes(ScoreDb *scores, GError **error) {
    g_autoptr(GHashTable) notes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    // Its log of bests has no count, nor has a chart that was only played with assists.
    g_autoptr(Query) query = database_query(
        scores->db,
        "SELECT sha256, ifnull(max_ex_score / 2, ?1) FROM best JOIN chart ON chart.id = chart_id"
        " WHERE rules = 'beatoraja' AND ln = 'ln' AND fixed_ln IS NULL AND sha256 NOT NULL",
        DB_VALUES(db_int(G_MAXINT)));
    while (query_next(query))
        g_hash_table_insert(notes, g_strdup(query_text(query, 0)),
                            GINT_TO_POINTER((int)query_int(query, 1)));
    return database_check(scores->db, error) ? g_steal_pointer(&notes) : NULL;
}
