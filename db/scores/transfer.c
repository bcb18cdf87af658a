#include "db/scores/transfer.h"

#include "base/error.h"
#include "db/scores/internal.h"

#include <errno.h>
#include <glib/gstdio.h>

static bool holds_all_of(Database *db, Database *other) {
    for (const RecordTable *const *table = RECORD_TABLES; *table; table++) {
        g_autofree char *all = g_strdup_printf("SELECT uid FROM %s", (*table)->name);
        g_autoptr(Query) uids = database_query(other, all, NULL);
        while (query_next(uids))
            if (!record_is_known(db, *table, query_text(uids, 0)))
                return false;
    }
    return !database_failed(other);
}

static bool is_same_file(const char *one, const char *other) {
    GStatBuf first, second;
    return g_stat(one, &first) == 0 && g_stat(other, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

// Someone who has lost their scores may well type `backup` where they mean `import`.
static bool may_replace(Database *db, const char *path, GError **error) {
    GStatBuf status;
    if (g_stat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0))
        return true;
    if (is_same_file(path, database_path(db)))
        return error_set(error, ERROR_BAD_INPUT, "this is the score database itself");
    g_autoptr(Database) existing = database_open(path, DATABASE_FOREIGN, 0, error);
    if (!existing)
        return false;
    if (!schema_is_ours(existing))
        return error_set(error, ERROR_BAD_INPUT, "the file exists, and is not an earlier backup");
    if (!holds_all_of(db, existing))
        return error_set(error, ERROR_BAD_INPUT,
                         "the file holds scores that your database lacks; take them in with "
                         "`beatfall scores import`, or choose another name");
    return true;
}

static bool copy_to_new_file(Database *db, const char *path, GError **error) {
    g_autoptr(Database) copy = database_open(path, DATABASE_WRITE, 0, error);
    if (!copy)
        return false;
    database_copy(db, copy);
    return database_check(db, error);
}

bool scores_back_up(ScoreDb *scores, const char *path, GError **error) {
    if (!may_replace(scores->db, path, error) || !scores_look_sound(scores->db, error))
        return false;
    g_autofree char *unfinished = g_strdup_printf("%s.%08x.part", path, g_random_int());
    bool done = copy_to_new_file(scores->db, unfinished, error) &&
                (g_rename(unfinished, path) == 0 || error_set_errno(error, errno));
    if (!done)
        g_remove(unfinished);
    return done;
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
