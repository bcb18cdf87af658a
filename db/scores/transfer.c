#include "db/scores/transfer.h"

#include "base/error.h"
#include "base/files.h"
#include "db/scores/generations.h"
#include "db/scores/integrity.h"
#include "db/scores/internal.h"
#include "db/scores/salvage.h"

#include <glib/gstdio.h>
#include <inttypes.h>

// Records per transaction: a game that is saving a play never waits long for a merge.
enum { MERGE_BATCH = 500 };

typedef struct {
    Database *db, *source;
    ImportCounts *counts;
    bool skips_forgotten;
    bool is_salvaged;
} Merge;

// The other file is only read. One of an older version is migrated in memory, and a damaged one is
// put together again there.
static Database *open_source(Merge *merge, const char *path, GError **error) {
    g_autoptr(Database) file = database_open(path, DATABASE_FOREIGN, SCORES_OPEN_WAIT_MS, error);
    if (!file)
        return NULL;
    g_autoptr(GError) flaw = NULL;
    integrity_check(file);
    database_check(file, &flaw);
    merge->is_salvaged = g_error_matches(flaw, DATABASE_ERROR, DATABASE_ERROR_DAMAGED);
    if (merge->is_salvaged)
        return salvage_read(file, merge->db, merge->counts, error);
    if (flaw) {
        g_propagate_error(error, g_steal_pointer(&flaw));
        return NULL;
    }
    if (schema_is_current(file))
        return g_steal_pointer(&file);

    g_autoptr(Database) copy = database_open(DATABASE_IN_MEMORY, DATABASE_WRITE, 0, error);
    if (!copy)
        return NULL;
    database_copy(file, copy);
    if (!database_check(file, error))
        return NULL;
    schema_prepare(copy, true);
    return database_check(copy, error) ? g_steal_pointer(&copy) : NULL;
}

// Returns whether it was added.
static bool merge_record(Merge *merge, const RecordTable *table, int64_t id, const char *uid) {
    Database *db = merge->db;
    if (merge->skips_forgotten &&
        database_number(db, "SELECT 1 FROM forgotten WHERE uid = ?1", DB_VALUES(db_text(uid))))
        return false;
    int64_t incomplete = record_lacking_replay(db, table, uid);
    if (!incomplete && record_is_known(db, table, uid))
        return false;
    void *record = record_load(merge->source, table, WITH_BLOBS, id);
    if (record && incomplete)
        record_fill_blobs(db, table, incomplete, record);
    bool added = record && !incomplete && record_insert(db, table, record, false);
    record_free(table, record);
    return added;
}

static bool merge_table(Merge *merge, const RecordTable *table, GError **error) {
    g_autofree char *sql =
        g_strdup_printf("SELECT id, uid FROM %s WHERE id > ?1 ORDER BY id LIMIT ?2", table->name);
    for (int64_t last_id = 0, seen = MERGE_BATCH; seen == MERGE_BATCH;) {
        g_autoptr(Query) batch =
            database_query(merge->source, sql, DB_VALUES(db_int(last_id), db_int(MERGE_BATCH)));
        int64_t added = 0;
        database_begin(merge->db);
        for (seen = 0; query_next(batch); seen++) {
            last_id = query_int(batch, 0);
            added += merge_record(merge, table, last_id, query_text(batch, 1));
        }
        if (!database_commit(merge->db, error)) {
            g_prefix_error(error, "%s: ", database_path(merge->db));
            return false;
        }
        merge->counts->imported += added;
        merge->counts->known += seen - added;
    }
    return database_check(merge->source, error);
}

static bool merge_tables(Merge *merge, GError **error) {
    for (const RecordTable *const *table = RECORD_TABLES; *table; table++)
        if (!merge_table(merge, *table, error))
            return false;
    return true;
}

bool merge_file(Database *db, const char *path, ImportCounts *counts, GError **error) {
    ImportCounts before = *counts;
    Merge merge = {.db = db, .counts = counts};
    g_autoptr(Database) source = merge.source = open_source(&merge, path, error);
    if (!source || !merge_tables(&merge, error))
        return false;
    database_begin(db);
    rivals_merge(db, source, false);
    if (!database_commit(db, error))
        return false;
    if (merge.is_salvaged)
        g_set_error(error, DATABASE_ERROR, DATABASE_ERROR_DAMAGED,
                    "the database is damaged; records taken in: %" PRId64 " (%" PRId64
                    " without their replays); records that could not be read: %" PRId64,
                    counts->imported - before.imported,
                    counts->without_replay - before.without_replay,
                    counts->unreadable - before.unreadable);
    return !merge.is_salvaged;
}

static bool holds_record(Database *db, const char *uid) {
    for (const RecordTable *const *table = RECORD_TABLES; *table; table++)
        if (record_is_known(db, *table, uid))
            return true;
    return false;
}

static void merge_forgotten(Database *db, Database *source, bool is_newer) {
    g_autoptr(Query) theirs = database_query(source, "SELECT uid, singly FROM forgotten", NULL);
    while (query_next(theirs))
        if (is_newer || !holds_record(db, query_text(theirs, 0)))
            database_run(db, "INSERT OR IGNORE INTO forgotten (uid, singly) VALUES (?1, ?2)",
                         DB_VALUES(query_value(theirs, 0), query_value(theirs, 1)));
    if (!is_newer)
        return;
    g_autoptr(Query) ours = database_query(db, "SELECT uid FROM forgotten", NULL);
    while (query_next(ours))
        if (holds_record(source, query_text(ours, 0))) // it was brought back on purpose
            database_run(db, "DELETE FROM forgotten WHERE uid = ?1",
                         DB_VALUES(query_value(ours, 0)));
    forget_tombstoned(db);
}

// Which import brought which record, so that it can still be forgotten as a whole.
static void merge_imports(Database *db, Database *source) {
    g_autoptr(Query) row = database_query(
        source,
        "SELECT path, origin, imported_at, uid FROM import_record JOIN import ON id = import_id",
        NULL);
    while (query_next(row)) {
        if (!holds_record(db, query_text(row, 3)))
            continue;
        const DbValue *values = DB_VALUES(query_value(row, 0), query_value(row, 1),
                                          query_value(row, 2), query_value(row, 3));
        database_run(db,
                     "INSERT OR IGNORE INTO import (path, origin, imported_at) VALUES (?1, ?2, ?3)",
                     values);
        database_run(db,
                     "INSERT OR IGNORE INTO import_record (uid, import_id)"
                     " SELECT ?4, id FROM import WHERE path = ?1",
                     values);
    }
}

bool merge_backup(Database *db, const char *path, bool is_newer, ImportCounts *counts,
                  GError **error) {
    Merge merge = {.db = db, .counts = counts, .skips_forgotten = true};
    g_autoptr(Database) source = merge.source = open_source(&merge, path, error);
    if (!source)
        return false;
    database_begin(db);
    merge_forgotten(db, source, is_newer);
    if (!database_commit(db, error) || !merge_tables(&merge, error))
        return false;
    database_begin(db);
    merge_imports(db, source);
    rivals_merge(db, source, true);
    return database_commit(db, error) && database_check(source, error);
}

// Someone who has lost their scores may well type `backup` where they mean `import`.
static bool may_replace(Database *db, const char *path, GError **error) {
    GStatBuf status;
    if (g_stat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0))
        return true;
    g_autoptr(Database) existing = database_open(path, DATABASE_FOREIGN, 0, error);
    if (!existing)
        return false;
    if (!schema_is_ours(existing))
        return error_set(error, ERROR_BAD_INPUT, "the file exists, and is not an earlier backup");
    Holding holding = generations_compare(db, path);
    if (holding == HOLDS_UNKNOWN)
        return error_set(error, ERROR_BAD_INPUT,
                         "the file cannot be read whole, and may hold scores that your database "
                         "lacks; choose another name, or replace it with --force");
    if (holding == HOLDS_LESS)
        return error_set(error, ERROR_BAD_INPUT,
                         "the file holds scores that your database lacks; take them in with "
                         "`beatfall scores import`, or choose another name");
    return true;
}

// What generations_copy_checked() was writing for `target` when it was killed.
static void remove_unfinished_copies(const char *target) {
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *stem = g_path_get_basename(target);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (!g_str_has_prefix(name, stem) ||
            !g_regex_match_simple("^\\.[0-9a-f]{8}\\.part$", name + strlen(stem), G_REGEX_RAW, 0))
            continue;
        g_autofree char *file = g_build_filename(folder, name, NULL);
        g_remove(file);
    }
}

static bool copy_to(Database *db, const char *path, GError **error) {
    g_autofree char *target = file_real_path(path);
    // With the lock, no other backup is under way. A read-only data folder is copied without it.
    g_autofree char *lock_name = g_strconcat(database_path(db), ".backup", NULL);
    g_autoptr(FileLock) lock = file_lock_take(lock_name, NULL);
    if (lock)
        remove_unfinished_copies(target);
    return generations_copy_checked(db, target, error);
}

bool scores_back_up(ScoreDb *scores, const char *path, bool force, GError **error) {
    if (file_is_same(path, database_path(scores->db)))
        return error_set(error, ERROR_BAD_INPUT, "this is the score database itself");
    bool allowed = force || may_replace(scores->db, path, error);
    // If that could not be told because of this database, then that is what is wrong.
    if (database_failed(scores->db)) {
        g_clear_error(error);
        return database_check(scores->db, error);
    }
    return allowed && copy_to(scores->db, path, error);
}

bool scores_add_plays(ScoreDb *scores, const PlayRecord *plays, size_t count, GError **error) {
    database_begin(scores->db);
    for (size_t i = 0; i < count; i++)
        record_insert(scores->db, &PLAY_TABLE, &plays[i], true);
    return database_commit(scores->db, error);
}

bool scores_check_integrity(ScoreDb *scores, GError **error) {
    g_autoptr(Query) query = database_query(scores->db, "PRAGMA integrity_check(1)", NULL);
    if (query_next(query) && g_strcmp0(query_text(query, 0), "ok") != 0)
        database_fail(scores->db, DATABASE_ERROR_DAMAGED, "the database is damaged");
    return database_check(scores->db, error);
}
