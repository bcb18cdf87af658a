#include "base/error.h"
#include "db/library/library_db.h"

#include <errno.h>
#include <glib/gstdio.h>

// Raise it when the tables, or what a scan puts in them, change.
#define SCHEMA_VERSION 2
#define LOCK_WAIT_MS 20000

// `chart`, `stage` and `chart_text` share the ids of `file`. The trigram tokenizer finds any part
// of a word, which titles in Japanese, written without spaces, need.
static const char SCHEMA[] =
    "CREATE TABLE IF NOT EXISTS file (id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL "
    "UNIQUE,"
    "  size INTEGER, modified_ns INTEGER, kind INTEGER, is_available INTEGER, problem TEXT,"
    "  encoding TEXT);"
    "CREATE TABLE IF NOT EXISTS chart (id INTEGER PRIMARY KEY, sha256 TEXT, md5 TEXT,"
    "  title TEXT, subtitle TEXT, artist TEXT, subartist TEXT, genre TEXT, song_title TEXT,"
    "  label TEXT, title_key TEXT, artist_key TEXT, level_text TEXT,"
    "  stage_file TEXT, banner TEXT, preview TEXT, likely_encoding TEXT,"
    "  level INTEGER, difficulty INTEGER, mode INTEGER, rank INTEGER, notes INTEGER,"
    "  long_notes INTEGER, scratch_notes INTEGER, mines INTEGER,"
    "  has_random INTEGER, has_stops INTEGER, has_pictures INTEGER,"
    "  main_bpm REAL, min_bpm REAL, max_bpm REAL, length_s REAL, total REAL, density BLOB);"
    "CREATE VIRTUAL TABLE IF NOT EXISTS chart_text"
    "  USING fts5(text, tokenize = 'trigram case_sensitive 1', columnsize = 0);"
    "CREATE TABLE IF NOT EXISTS stage (id INTEGER PRIMARY KEY, title TEXT, chart_path TEXT,"
    "  chart_sha256 TEXT);"
    "CREATE TABLE IF NOT EXISTS folder (path TEXT PRIMARY KEY, device INTEGER);"
    "CREATE TABLE IF NOT EXISTS finished_scan (id INTEGER PRIMARY KEY);"
    "PRAGMA user_version = " G_STRINGIFY(SCHEMA_VERSION);

static Database *open_as_it_is(const char *path, GError **error) {
    g_autoptr(Database) db = database_open(path, DATABASE_WRITE, LOCK_WAIT_MS, error);
    if (db == NULL)
        return NULL;
    int64_t version = database_number(db, "PRAGMA user_version", NULL);
    // A power cut can then damage the file, which costs only a scan. A killed program cannot.
    database_script(db, "PRAGMA synchronous = OFF; PRAGMA cache_size = -16000");
    if (version == 0) {
        // With a write-ahead log the song list can be read while a scan writes.
        database_script(db, "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL");
        database_begin(db);
        database_script(db, SCHEMA);
        return database_commit(db, error) ? g_steal_pointer(&db) : NULL;
    }
    if (version != SCHEMA_VERSION)
        database_fail(db, DATABASE_ERROR_DAMAGED, "the file is of another version");
    return database_check(db, error) ? g_steal_pointer(&db) : NULL;
}

Database *library_db_open(const char *path, GError **error) {
    // SQLite does not wait for the lock that a change of journal needs, so threads take turns.
    static GMutex opening;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) turn = g_mutex_locker_new(&opening);

    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        error_set_errno(error, errno);
        return NULL;
    }
    g_autoptr(GError) first_error = NULL;
    Database *db = open_as_it_is(path, &first_error);
    if (db != NULL)
        return db;
    if (library_db_is_damage(first_error))
        library_db_discard(path);
    return open_as_it_is(path, error);
}

// Our statements fit our tables, so one that SQLite rejects also means that the file has changed.
bool library_db_is_damage(const GError *error) {
    return g_error_matches(error, DATABASE_ERROR, DATABASE_ERROR_DAMAGED) ||
           g_error_matches(error, DATABASE_ERROR, DATABASE_ERROR_FAILED);
}

void library_db_discard(const char *path) {
    static const char *const SUFFIXES[] = {"-wal", "-shm", "-journal", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(SUFFIXES); i++) {
        g_autofree char *file = g_strconcat(path, SUFFIXES[i], NULL);
        g_unlink(file);
    }
}

bool library_db_is_complete(Database *db) {
    return database_number(db, "SELECT count(*) FROM finished_scan", NULL) > 0;
}

void library_db_set_complete(Database *db) {
    database_run(db, "INSERT OR IGNORE INTO finished_scan VALUES (1)", NULL);
}

int64_t library_db_folder_device(Database *db, const char *folder) {
    return database_number(db, "SELECT device FROM folder WHERE path = ?1",
                           DB_VALUES(db_text(folder)));
}

void library_db_set_folder_device(Database *db, const char *folder, int64_t device) {
    if (library_db_folder_device(db, folder) != device)
        database_run(db, "INSERT OR REPLACE INTO folder VALUES (?1, ?2)",
                     DB_VALUES(db_text(folder), db_int(device)));
}
