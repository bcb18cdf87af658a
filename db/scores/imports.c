#include "db/scores/imports.h"

#include "base/files.h"
#include "base/text.h"
#include "db/scores/internal.h"

char *score_file_player_path(const char *path, ScoreFileKind kind) {
    g_autofree char *absolute = file_absolute_path(path);
    g_autofree char *name = g_path_get_basename(absolute);
    // score.db, scorelog.db, scoredatalog.db, and the copies that people make of them.
    bool is_in_own_folder =
        kind == SCORE_FILE_BEATORAJA && g_ascii_strncasecmp(name, "score", strlen("score")) == 0;
    return is_in_own_folder ? g_path_get_dirname(absolute) : g_steal_pointer(&absolute);
}

char *score_player_name(const char *player_path) {
    g_autofree char *name = g_path_get_basename(player_path);
    size_t length = strlen(name) - (file_has_extension(name, ".db") ? strlen(".db") : 0);
    char *decoded = text_decode(name, length, NULL, NULL);
    return decoded ? decoded : g_utf8_make_valid(name, (gssize)length);
}

int64_t imports_enter(Database *db, const char *file, ScoreFileKind kind) {
    g_autofree char *path = score_file_player_path(file, kind);
    const char *origin = kind == SCORE_FILE_LR2         ? "lr2"
                         : kind == SCORE_FILE_BEATORAJA ? "beatoraja"
                                                        : "beatfall";
    const DbValue *values = DB_VALUES(db_text(path), db_text(origin));
    database_run(db,
                 "INSERT INTO import (path, origin, imported_at)"
                 " VALUES (?1, ?2, strftime('%Y-%m-%dT%H:%M:%SZ', 'now')) ON CONFLICT (path)"
                 " DO UPDATE SET origin = ?2, imported_at = excluded.imported_at",
                 values);
    return database_number(db, "SELECT id FROM import WHERE path = ?1", values);
}

void imports_claim(Database *db, int64_t import_id, const char *uid) {
    const DbValue *values = DB_VALUES(db_text(uid), db_int(import_id));
    database_run(db, "INSERT OR IGNORE INTO import_record VALUES (?1, ?2)", values);
    database_run(db, "DELETE FROM forgotten WHERE uid = ?1", values);
}

// Temporary triggers see only this connection, so never a play that the game saves meanwhile.
void imports_claim_new_records(Database *db, int64_t import_id) {
    for (const RecordTable *const *table = RECORD_TABLES; *table; table++) {
        g_autofree char *sql = g_strdup_printf(
            "CREATE TEMP TRIGGER claim_%s AFTER INSERT ON main.%s BEGIN"
            " INSERT OR IGNORE INTO import_record VALUES (new.uid, %" G_GINT64_FORMAT ");"
            " DELETE FROM forgotten WHERE uid = new.uid; END",
            (*table)->name, (*table)->name, import_id);
        database_script(db, sql);
    }
}

void imports_stop_claiming(Database *db) {
    for (const RecordTable *const *table = RECORD_TABLES; *table; table++) {
        g_autofree char *sql =
            g_strdup_printf("DROP TRIGGER IF EXISTS temp.claim_%s", (*table)->name);
        database_script(db, sql);
    }
}

static void score_import_free(void *data) {
    ScoreImport *import = data;
    g_free(import->path);
    g_free(import->name);
    g_free(import->origin);
    g_free(import->imported_at);
    g_free(import);
}

GPtrArray *scores_list_imports(ScoreDb *scores, GError **error) {
    g_autoptr(GPtrArray) imports = g_ptr_array_new_with_free_func(score_import_free);
    g_autoptr(Query) query = database_query(
        scores->db,
        "SELECT import_id, path, coalesce(origin, iif(import_id = -1, 'lr2', 'beatoraja')),"
        "  imported_at, records"
        " FROM (SELECT import_id, count(*) AS records FROM " IMPORTED_UIDS " GROUP BY import_id)"
        " LEFT JOIN import ON id = import_id ORDER BY imported_at DESC, import_id DESC",
        NULL);
    while (query_next(query)) {
        const char *path = query_text(query, 1), *origin = query_text(query, 2);
        ScoreImport import = {
            .id = query_int(query, 0),
            .path = g_strdup(path),
            .name = path ? score_player_name(path) : g_strconcat("earlier-", origin, NULL),
            .origin = g_strdup(origin),
            .imported_at = g_strdup(query_text(query, 3)),
            .records = query_int(query, 4),
        };
        g_ptr_array_add(imports, g_memdup2(&import, sizeof import));
    }
    return database_check(scores->db, error) ? g_steal_pointer(&imports) : NULL;
}
