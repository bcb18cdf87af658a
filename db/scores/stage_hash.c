// Tells stages apart by what was flown. Stored runs keep their hash, so what goes into it is fixed
// for ever.
#include "db/scores/internal.h"

#include <inttypes.h>

// A stage's resolved text has no comments and one layout. Its title, the way to its chart and the
// line ends inside its BulletML are left, and change nothing in the flight.
static GString *flown_text(GBytes *snapshot) {
    GString *text =
        g_string_new_len(g_bytes_get_data(snapshot, NULL), (gssize)g_bytes_get_size(snapshot));
    g_autoptr(GRegex) idle =
        g_regex_new("\\r| (?:title|chart|chartSha256) = \"(?:[^\"\\\\\\n]++|\\\\.)*+\" ?",
                    G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autofree char *flown = g_regex_replace_literal(idle, text->str, -1, 0, "", 0, NULL);
    return flown ? g_string_assign(text, flown) : text;
}

char *run_record_stage_hash(const RunRecord *run) {
    // The first branch of every #RANDOM is the usual chart, which is known without reading it.
    g_auto(GStrv) values = g_strsplit(run->random_branches ? run->random_branches : "", ",", -1);
    const char *branches = "";
    for (char **value = values; *value; value++)
        if (!g_str_equal(*value, "1"))
            branches = run->random_branches;

    g_autoptr(GString) text = flown_text(run->stage_snapshot);
    g_string_append_printf(text, "\n%s %" PRIu64 " %s", run->difficulty, run->seed, branches);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, (gssize)text->len);
}

// NULL where it is lost, which is no reason to fail the transaction that this is part of.
static GBytes *snapshot_if_readable(Database *db, int64_t blob_id) {
    if (!blob_id || database_failed(db))
        return NULL;
    GBytes *snapshot = blobs_load(db, blob_id);
    g_autoptr(GError) error = NULL;
    if (!database_check(db, &error) && error->code != DATABASE_ERROR_DAMAGED)
        database_fail(db, (DatabaseError)error->code, "%s", error->message);
    return snapshot;
}

void stage_hash_fill(Database *db, int64_t run_id) {
    g_autoptr(Query) query =
        database_query(db,
                       "SELECT stage_snapshot_id, difficulty, seed, random_branches"
                       " FROM stage_run WHERE id = ?1 AND stage_hash IS NULL",
                       DB_VALUES(db_int(run_id)));
    g_autoptr(GBytes) snapshot =
        query_next(query) ? snapshot_if_readable(db, query_int(query, 0)) : NULL;
    if (!snapshot)
        return;
    g_autofree char *hash =
        run_record_stage_hash(&(RunRecord){.stage_snapshot = snapshot,
                                           .difficulty = query_text(query, 1),
                                           .seed = (uint64_t)query_int(query, 2),
                                           .random_branches = query_text(query, 3)});
    database_run(db, "UPDATE stage_run SET stage_hash = ?2 WHERE id = ?1",
                 DB_VALUES(db_int(run_id), db_text(hash)));
}

void stage_hashes_fill(Database *db) {
    g_autoptr(Query) runs = database_query(db, "SELECT id FROM stage_run ORDER BY id", NULL);
    while (query_next(runs))
        stage_hash_fill(db, query_int(runs, 0));
}
