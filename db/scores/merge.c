#include "db/scores/internal.h"

// Records per transaction: a game that is saving a play never waits long for a merge.
enum { MERGE_BATCH = 500 };

// The other file is only read. One of an older version is migrated in memory.
static Database *open_source(const char *path, GError **error) {
    g_autoptr(Database) file = database_open(path, DATABASE_FOREIGN, SCORES_OPEN_WAIT_MS, error);
    if (!file)
        return NULL;
    if (schema_is_ours(file) && schema_is_current(file))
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

static bool merge_table(Database *db, Database *source, const RecordTable *table,
                        ImportCounts *counts, GError **error) {
    for (int64_t last_id = 0;;) {
        g_autoptr(GPtrArray) batch = record_select(
            source, table, WITH_BLOBS, "WHERE record.id > ?1 ORDER BY record.id LIMIT ?2",
            DB_VALUES(db_int(last_id), db_int(MERGE_BATCH)));
        if (!database_check(source, error))
            return false;
        if (batch->len == 0)
            return true;

        int64_t added = 0;
        database_begin(db);
        for (guint i = 0; i < batch->len; i++)
            added += record_insert(db, table, batch->pdata[i], false) != 0;
        if (!database_commit(db, error)) {
            g_prefix_error(error, "%s: ", database_path(db));
            return false;
        }
        counts->imported += added;
        counts->known += batch->len - added;
        last_id = G_STRUCT_MEMBER(int64_t, batch->pdata[batch->len - 1], offsetof(RecordHead, id));
    }
}

bool merge_file(Database *db, const char *path, ImportCounts *counts, GError **error) {
    g_autoptr(Database) source = open_source(path, error);
    return source && merge_table(db, source, &PLAY_TABLE, counts, error) &&
           merge_table(db, source, &RUN_TABLE, counts, error) &&
           merge_table(db, source, &COURSE_TABLE, counts, error) &&
           merge_table(db, source, &IMPORTED_TABLE, counts, error);
}
