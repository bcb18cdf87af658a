#include "db/scores/corrections.h"

#include "db/scores/internal.h"

// beatoraja writes mode 0, which otherwise means LN, for a chart that fixes its long-note type.
// Under LR2's rules all long notes are plain.
#define FITTING_LN "iif(rules = 'beatoraja', fixed_ln, 'ln')"
#define REFILE(table, condition)                                                    \
    "UPDATE " table " SET ln = " FITTING_LN " FROM chart WHERE chart.id = chart_id" \
    " AND fixed_ln NOT NULL AND ln != " FITTING_LN " AND " condition " RETURNING chart_id"

// Runs a statement that returns the charts whose records it changed.
static void correct(Database *db, const char *sql, const DbValue *values) {
    g_autoptr(GHashTable) charts = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(Query) changed = database_query(db, sql, values);
    while (query_next(changed))
        g_hash_table_add(charts, g_memdup2(&(int64_t){query_int(changed, 0)}, sizeof(int64_t)));
    g_autoptr(GList) ids = g_hash_table_get_keys(charts);
    for (GList *link = ids; link; link = link->next)
        bests_rebuild(db, *(int64_t *)link->data);
}

void corrections_fix_ln(Database *db, int64_t chart_id, const char *ln) {
    const DbValue *values = DB_VALUES(db_int(chart_id), db_text(ln));
    if (!database_run(db, "UPDATE chart SET fixed_ln = ?2 WHERE id = ?1 AND fixed_ln IS NULL",
                      values))
        return;
    correct(db, REFILE("imported_score", "chart_id = ?1"), values);
    correct(db, REFILE("play", "chart_id = ?1 AND source = 'beatoraja'"), values);
}

// A CN or HCN counts as two notes. So a score in mode 0 with as many notes as a CN or HCN play of
// ours was not played with LNs.
static void infer_fixed_ln(Database *db) {
    database_run(
        db,
        "UPDATE chart SET fixed_ln = ours.ln FROM"
        " (SELECT DISTINCT chart_id, ln, max_ex_score FROM play WHERE ln != 'ln'"
        "   AND source != 'beatoraja' AND random_branches IS NULL AND NOT assisted) AS ours"
        " WHERE chart.id = ours.chart_id AND fixed_ln IS NULL AND EXISTS"
        " (SELECT 1 FROM imported_score WHERE chart_id = chart.id AND ln = 'ln'"
        "   AND rules = 'beatoraja' AND max_ex_score = ours.max_ex_score)",
        NULL);
}

#define LATER_BEST                                                                \
    "SELECT 1 FROM imported_score AS later WHERE later.chart_id = play.chart_id"  \
    " AND origin = 'beatoraja' AND NOT is_log_entry AND later.rules = play.rules" \
    " AND later.ln = play.ln AND later.played_at >= play.played_at"

// Only a lamp shows an assist in beatoraja's log, and a failed play has none to show it. But an
// assisted play sets no best there: one that beats the bests of a later day was assisted.
static void mark_assisted_failures(Database *db) {
    database_run(db,
                 "UPDATE play SET assisted = 1 WHERE source = 'beatoraja' AND NOT assisted"
                 " AND ifnull(lamp, 'failed') = 'failed' AND NOT " PLAY_IS_UNTOUCHED
                 " AND EXISTS (" LATER_BEST ") AND NOT EXISTS (" LATER_BEST
                 "  AND later.ex_score >= play.ex_score"
                 "  AND (play.bp IS NULL OR later.bp <= play.bp)"
                 "  AND (play.max_combo IS NULL OR later.max_combo >= play.max_combo))",
                 NULL);
}

void corrections_apply(Database *db) {
    correct(db,
            "UPDATE play SET lamp = NULL WHERE lamp NOT NULL AND " PLAY_IS_UNTOUCHED
            " RETURNING chart_id",
            NULL);
    // Both programs leave zeros where only assisted plays were made.
    correct(db,
            "UPDATE imported_score SET ex_score = NULL, bp = NULL, max_combo = NULL"
            " WHERE ex_score = 0 AND ifnull(max_combo, 0) = 0 RETURNING chart_id",
            NULL);
    infer_fixed_ln(db);
    correct(db, REFILE("imported_score", "true"), NULL);
    correct(db, REFILE("play", "source = 'beatoraja'"), NULL);
    mark_assisted_failures(db);
}
