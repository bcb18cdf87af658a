#include "db/scores/forget.h"

#include "db/scores/internal.h"

#include <glib/gstdio.h>
#include <inttypes.h>

enum { PRIVATE_FOLDER = 0700 };

static const struct {
    const RecordTable *table;
    const char *noun;
} KINDS[] = {
    [FORGET_PLAYS] = {&PLAY_TABLE, "play"},
    [FORGET_RUNS] = {&RUN_TABLE, "shmup run"},
    [FORGET_COURSES] = {&COURSE_TABLE, "course result"},
    [FORGET_TOURS] = {&TOUR_TABLE, "tour result"},
    [FORGET_IMPORTED_BESTS] = {&IMPORTED_TABLE, "imported best"},
    [FORGET_IMPORTS] = {NULL, "import"},
};

void forgotten_clear(Forgotten *forgotten) {
    g_clear_pointer(&forgotten->kept_in, g_free);
}

// Adds the uids of a record, or of an import's records, to the temporary table `leaving`.
static void choose(Database *db, ForgetKind kind, int64_t id) {
    const RecordTable *table = KINDS[kind].table;
    g_autofree char *sql =
        g_strdup_printf("INSERT OR REPLACE INTO leaving SELECT uid FROM %s WHERE %s = ?1",
                        table ? table->name : IMPORTED_UIDS, table ? "id" : "import_id");
    if (!database_run(db, sql, DB_VALUES(db_int(id))))
        database_fail(db, DATABASE_ERROR_FAILED, "there is no %s with the id %" PRId64,
                      KINDS[kind].noun, id);
}

// Returns how many of their records stay.
static int64_t withdraw_imports(Database *db, const int64_t *ids, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const DbValue *id = DB_VALUES(db_int(ids[i]));
        database_run(db, "DELETE FROM import_record WHERE import_id = ?1", id);
        database_run(db, "DELETE FROM import WHERE id = ?1", id);
    }
    return database_run(db, "DELETE FROM leaving WHERE uid IN (SELECT uid FROM import_record)",
                        NULL);
}

static void copy_leaving(Database *db, const RecordTable *table, Database *copy) {
    g_autofree char *sql =
        g_strdup_printf("SELECT id FROM %s WHERE uid IN leaving ORDER BY id", table->name);
    g_autoptr(Query) ids = database_query(db, sql, NULL);
    while (query_next(ids) && !database_failed(copy)) {
        void *record = record_load(db, table, WITH_BLOBS, query_int(ids, 0));
        if (record)
            record_insert(copy, table, record, true);
        table->free(record);
    }
}

static char *new_copy_path(const char *folder) {
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *name = g_date_time_format(now, "%F-%H%M%S-%f.db");
    return g_build_filename(folder, name, NULL);
}

// A failure is recorded on `db`, so nothing leaves it without a copy on the disk.
static char *keep_leaving(Database *db) {
    g_autofree char *beside = g_path_get_dirname(database_path(db));
    g_autofree char *folder = g_build_filename(beside, FORGOTTEN_FOLDER, NULL);
    g_mkdir_with_parents(folder, PRIVATE_FOLDER);
    char *path = new_copy_path(folder);
    g_autoptr(GError) error = NULL;
    g_autoptr(Database) copy = database_open(path, DATABASE_WRITE, 0, &error);
    if (copy) {
        schema_prepare(copy, true);
        database_begin(copy);
        for (const RecordTable *const *table = RECORD_TABLES; *table; table++)
            copy_leaving(db, *table, copy);
        database_commit(copy, &error);
    }
    if (error)
        database_fail(db, (DatabaseError)error->code,
                      "nothing was forgotten, because no copy could be kept in %s: %s", folder,
                      error->message);
    return path;
}

// Removes the records whose uids are in the table `list`.
static void remove_listed(Database *db, const char *list) {
    for (const RecordTable *const *table = RECORD_TABLES; *table; table++) {
        g_autofree char *sql = g_strdup_printf("DELETE FROM %s WHERE uid IN (SELECT uid FROM %s)",
                                               (*table)->name, list);
        database_run(db, sql, NULL);
    }
    g_autofree char *claims =
        g_strdup_printf("DELETE FROM import_record WHERE uid IN (SELECT uid FROM %s)", list);
    database_run(db, claims, NULL);
    bests_rebuild_all(db);
}

void forget_tombstoned(Database *db) {
    remove_listed(db, "forgotten");
}

static void forget(Database *db, ForgetKind kind, const int64_t *ids, size_t count,
                   Forgotten *forgotten) {
    database_script(db, "CREATE TEMP TABLE leaving (uid TEXT PRIMARY KEY) WITHOUT ROWID");
    for (size_t i = 0; i < count; i++)
        choose(db, kind, ids[i]);
    if (kind == FORGET_IMPORTS)
        forgotten->shared = withdraw_imports(db, ids, count);
    forgotten->count =
        database_run(db, "INSERT OR REPLACE INTO forgotten SELECT uid, ?1 FROM leaving",
                     DB_VALUES(db_int(kind != FORGET_IMPORTS)));
    if (forgotten->count > 0) {
        forgotten->kept_in = keep_leaving(db);
        remove_listed(db, "leaving");
        blobs_remove_unused(db);
    }
    database_script(db, "DROP TABLE leaving");
}

bool scores_forget(ScoreDb *scores, ForgetKind kind, const int64_t *ids, size_t count,
                   Forgotten *forgotten, GError **error) {
    Database *db = scores->db;
    if (!scores_look_sound(db, error))
        return false;
    // To check each blob that goes, SQLite would read every play.
    database_script(db, "PRAGMA foreign_keys = OFF");
    database_begin(db);
    forget(db, kind, ids, count, forgotten);
    bool done = database_commit(db, error);
    database_script(db, "PRAGMA foreign_keys = ON");
    if (!done) {
        if (forgotten->kept_in)
            g_remove(forgotten->kept_in);
        forgotten_clear(forgotten);
        *forgotten = (Forgotten){0};
    }
    return done;
}
