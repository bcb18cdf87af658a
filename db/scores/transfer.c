#include "db/scores/transfer.h"

#include "base/error.h"
#include "base/files.h"
#include "db/scores/backups/generations.h"
#include "db/scores/internal.h"

#include <glib/gstdio.h>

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
