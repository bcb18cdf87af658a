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

typedef struct {
    Database *db, *source;
    ImportCounts *counts;
    GError *damage; // the first that was met in `source`
} Merge;

// One record at a time, so that a bad page costs only what is on it. A score whose replay is
// unreadable comes without one.
static GPtrArray *salvage_batch(Database *source, const RecordTable *table, int64_t last_id) {
    GPtrArray *batch = g_ptr_array_new_with_free_func(table->free);
    for (int64_t step = 1; step <= MERGE_BATCH && last_id <= INT64_MAX - step; step++) {
        void *record = record_load(source, table, WITH_BLOBS, last_id + step);
        if (!database_check(source, NULL))
            record = record_load(source, table, WITHOUT_BLOBS, last_id + step);
        if (database_check(source, NULL) && record)
            g_ptr_array_add(batch, record);
    }
    return batch;
}

static GPtrArray *read_batch(Merge *merge, const RecordTable *table, int64_t last_id,
                             GError **error) {
    g_autoptr(GPtrArray) batch = record_select(merge->source, table, WITH_BLOBS,
                                               "WHERE record.id > ?1 ORDER BY record.id LIMIT ?2",
                                               DB_VALUES(db_int(last_id), db_int(MERGE_BATCH)));
    GError *failure = NULL;
    if (database_check(merge->source, &failure))
        return g_steal_pointer(&batch);
    if (failure->code != DATABASE_ERROR_DAMAGED) {
        g_propagate_error(error, failure);
        return NULL;
    }
    g_propagate_error(merge->damage ? NULL : &merge->damage, failure);
    return salvage_batch(merge->source, table, last_id);
}

static bool merge_table(Merge *merge, const RecordTable *table, GError **error) {
    Database *db = merge->db;
    for (int64_t last_id = 0;;) {
        g_autoptr(GPtrArray) batch = read_batch(merge, table, last_id, error);
        if (!batch || batch->len == 0)
            return batch != NULL;

        int64_t added = 0;
        database_begin(db);
        for (guint i = 0; i < batch->len; i++)
            added += record_insert(db, table, batch->pdata[i], false) != 0;
        if (!database_commit(db, error)) {
            g_prefix_error(error, "%s: ", database_path(db));
            return false;
        }
        merge->counts->imported += added;
        merge->counts->known += batch->len - added;
        last_id = G_STRUCT_MEMBER(int64_t, batch->pdata[batch->len - 1], offsetof(RecordHead, id));
    }
}

bool merge_file(Database *db, const char *path, ImportCounts *counts, GError **error) {
    g_autoptr(Database) source = open_source(path, error);
    Merge merge = {.db = db, .source = source, .counts = counts};
    bool done = source != NULL;
    for (const RecordTable *const *table = RECORD_TABLES; done && *table; table++)
        done = merge_table(&merge, *table, error);
    g_autoptr(GError) damage = merge.damage;
    if (done && damage)
        g_set_error(error, damage->domain, damage->code, "%s; what could be read was taken in",
                    damage->message);
    return done && !damage;
}
