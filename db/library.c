#include "db/library.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/keys.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

// Raise it when the tables, or what a scan puts in them, change.
#define SCHEMA_VERSION 3
#define LOCK_WAIT_MS 20000

// `chart` and `stage` share the ids of `file`.
static const char SCHEMA[] =
    "CREATE TABLE IF NOT EXISTS file (id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL "
    "UNIQUE,"
    "  size INTEGER, modified_ns INTEGER, kind INTEGER, is_available INTEGER, problem TEXT,"
    "  encoding TEXT);"
    "CREATE TABLE IF NOT EXISTS chart (id INTEGER PRIMARY KEY, sha256 TEXT, md5 TEXT,"
    "  title TEXT, subtitle TEXT, artist TEXT, subartist TEXT, genre TEXT, song_title TEXT,"
    "  label TEXT, title_key TEXT, artist_key TEXT, level_text TEXT,"
    "  stage_file TEXT, banner TEXT, preview TEXT, likely_encoding TEXT, search_text TEXT,"
    "  level INTEGER, difficulty INTEGER, mode INTEGER, rank INTEGER, notes INTEGER,"
    "  long_notes INTEGER, scratch_notes INTEGER, mines INTEGER,"
    "  has_random INTEGER, has_stops INTEGER, has_pictures INTEGER,"
    "  main_bpm REAL, min_bpm REAL, max_bpm REAL, length_s REAL, total REAL, density BLOB);"
    "CREATE TABLE IF NOT EXISTS stage (id INTEGER PRIMARY KEY, title TEXT, chart_path TEXT,"
    "  chart_sha256 TEXT);"
    "CREATE TABLE IF NOT EXISTS folder (path TEXT PRIMARY KEY, device INTEGER);"
    "CREATE TABLE IF NOT EXISTS finished_scan (id INTEGER PRIMARY KEY);"
    "CREATE TABLE IF NOT EXISTS finished_folder (path TEXT PRIMARY KEY);"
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
    bool is_gone = false;
    for (size_t i = 0; i < G_N_ELEMENTS(SUFFIXES); i++) {
        g_autofree char *file = g_strconcat(path, SUFFIXES[i], NULL);
        is_gone = g_unlink(file) == 0 || errno == ENOENT;
    }
    // Windows removes no file that another thread has open.
    g_autoptr(Database) db =
        is_gone ? NULL : database_open(path, DATABASE_WRITE, LOCK_WAIT_MS, NULL);
    if (db)
        database_reset(db);
}

bool library_db_is_complete(Database *db) {
    return database_number(db, "SELECT count(*) FROM finished_scan", NULL) > 0;
}

void library_db_set_complete(Database *db) {
    database_run(db, "INSERT OR IGNORE INTO finished_scan VALUES (1)", NULL);
}

bool library_db_is_folder_complete(Database *db, const char *folder) {
    return database_number(db, "SELECT count(*) FROM finished_folder WHERE path = ?1",
                           DB_VALUES(db_text(folder))) > 0;
}

void library_db_set_folder_complete(Database *db, const char *folder) {
    database_run(db, "INSERT OR IGNORE INTO finished_folder VALUES (?1)",
                 DB_VALUES(db_text(folder)));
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

enum { HIGHEST_DIFFICULTY = 5 };

static void put_chart(Database *db, int64_t id, const LibraryChart *chart) {
    database_run(
        db,
        "INSERT INTO chart VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,"
        " ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        DB_VALUES(db_int(id), db_text(chart->sha256), db_text(chart->md5), db_text(chart->title),
                  db_text(chart->subtitle), db_text(chart->artist), db_text(chart->subartist),
                  db_text(chart->genre), db_text(chart->song_title), db_text(chart->label),
                  db_text(chart->title_key), db_text(chart->artist_key), db_text(chart->level_text),
                  db_text(chart->stage_file), db_text(chart->banner), db_text(chart->preview),
                  db_text(chart->likely_encoding), db_text(chart->search_text),
                  db_int(chart->level), db_int(chart->difficulty), db_int(chart->mode),
                  db_int(chart->rank), db_int(chart->notes), db_int(chart->long_notes),
                  db_int(chart->scratch_notes), db_int(chart->mines), db_int(chart->has_random),
                  db_int(chart->has_stops), db_int(chart->has_pictures), db_real(chart->main_bpm),
                  db_real(chart->min_bpm), db_real(chart->max_bpm), db_real(chart->length_s),
                  db_real(chart->total), db_blob(&chart->density, sizeof chart->density)));
}

void library_db_put(Database *db, const LibraryFile *file, const LibraryChart *chart,
                    const LibraryStage *stage) {
    library_db_remove(db, file->path);
    database_run(db, "INSERT INTO file VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7)",
                 DB_VALUES(db_text(file->path), db_int(file->stamp.size),
                           db_int(file->stamp.modified_ns), db_int(file->kind),
                           db_int(file->is_available), db_text(file->problem),
                           db_text(file->encoding)));
    int64_t id = database_last_id(db);
    if (chart != NULL)
        put_chart(db, id, chart);
    if (stage != NULL)
        database_run(db, "INSERT INTO stage VALUES (?1, ?2, ?3, ?4)",
                     DB_VALUES(db_int(id), db_text(stage->title), db_text(stage->chart_path),
                               db_text(stage->chart_sha256)));
}

void library_db_remove(Database *db, const char *path) {
    static const char *const DELETIONS[] = {
        "DELETE FROM file WHERE id = ?1",
        "DELETE FROM chart WHERE id = ?1",
        "DELETE FROM stage WHERE id = ?1",
    };
    int64_t id =
        database_number(db, "SELECT id FROM file WHERE path = ?1", DB_VALUES(db_text(path)));
    for (size_t i = 0; i < G_N_ELEMENTS(DELETIONS) && id != 0; i++)
        database_run(db, DELETIONS[i], DB_VALUES(db_int(id)));
}

void library_db_set_available(Database *db, const char *path, bool is_available) {
    database_run(db, "UPDATE file SET is_available = ?2 WHERE path = ?1",
                 DB_VALUES(db_text(path), db_int(is_available)));
}

// A row, read from left to right. Damage that SQLite cannot see must not break the records'
// promises, so every value is made to fit.
typedef struct {
    const Query *query;
    int column;
} Cells;

static const char *next_text(Cells *cells) {
    const char *text = query_text(cells->query, cells->column++);
    return text != NULL ? text : "";
}

static int64_t next_int64(Cells *cells) {
    return query_int(cells->query, cells->column++);
}

static int next_count(Cells *cells, int highest) {
    int64_t count = next_int64(cells);
    return (int)CLAMP(count, 0, highest);
}

static double next_real(Cells *cells) {
    double real = query_real(cells->query, cells->column++);
    return isfinite(real) ? real : 0;
}

GPtrArray *library_db_moved_charts(Database *db) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Query) query = database_query(
        db,
        "SELECT path FROM file JOIN chart USING (id) WHERE NOT is_available AND sha256 IN"
        " (SELECT sha256 FROM file JOIN chart USING (id) WHERE is_available)",
        NULL);
    while (query_next(query))
        g_ptr_array_add(paths, g_strdup(next_text(&(Cells){.query = query})));
    return paths;
}

void library_db_each_file(Database *db, void (*visit)(const LibraryFile *, void *), void *data) {
    g_autoptr(Query) query = database_query(
        db, "SELECT path, size, modified_ns, kind, is_available, encoding, problem FROM file",
        NULL);
    while (query_next(query)) {
        Cells cells = {.query = query};
        LibraryFile file = {.path = next_text(&cells)};
        file.stamp.size = next_int64(&cells);
        file.stamp.modified_ns = next_int64(&cells);
        file.kind = next_count(&cells, LIBRARY_FILE_OTHER);
        file.is_available = next_count(&cells, 1);
        file.encoding = query_text(query, cells.column++);
        file.problem = file.kind == LIBRARY_FILE_BROKEN ? next_text(&cells) : NULL;
        visit(&file, data);
    }
}

// False if the row ends early, as a damaged one does.
static bool read_chart(Cells *cells, LibraryChart *chart) {
    chart->path = next_text(cells);
    chart->is_available = next_count(cells, 1);
    chart->added_at = next_int64(cells);
    chart->id = next_int64(cells);
    const char **texts[LIBRARY_CHART_TEXT_COUNT];
    library_chart_texts(chart, texts);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = next_text(cells);

    chart->level = next_count(cells, G_MAXINT);
    chart->difficulty = next_count(cells, HIGHEST_DIFFICULTY);
    chart->mode = next_count(cells, MODE_UNSUPPORTED);
    int *counts[] = {&chart->rank, &chart->notes, &chart->long_notes, &chart->scratch_notes,
                     &chart->mines};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        *counts[i] = next_count(cells, G_MAXINT);
    chart->has_random = next_count(cells, 1);
    chart->has_stops = next_count(cells, 1);
    chart->has_pictures = next_count(cells, 1);
    double *reals[] = {&chart->main_bpm, &chart->min_bpm, &chart->max_bpm, &chart->length_s,
                       &chart->total};
    for (size_t i = 0; i < G_N_ELEMENTS(reals); i++)
        *reals[i] = next_real(cells);

    DbValue density = query_value(cells->query, cells->column);
    if (density.type != DB_BLOB || density.size != sizeof chart->density)
        return false;
    memcpy(&chart->density, density.blob, density.size);
    return strspn(chart->sha256, "0123456789abcdef") == SHA256_HEX_SIZE - 1;
}

void library_chart_texts(LibraryChart *chart, const char **texts[LIBRARY_CHART_TEXT_COUNT]) {
    const char **in_column_order[LIBRARY_CHART_TEXT_COUNT] = {
        &chart->sha256,      &chart->md5,       &chart->title,      &chart->subtitle,
        &chart->artist,      &chart->subartist, &chart->genre,      &chart->song_title,
        &chart->label,       &chart->title_key, &chart->artist_key, &chart->level_text,
        &chart->stage_file,  &chart->banner,    &chart->preview,    &chart->likely_encoding,
        &chart->search_text,
    };
    memcpy(texts, in_column_order, sizeof in_column_order);
}

// SQLite notices damage to its own structure, but not to what a page holds. Counting does, in one
// transaction since a scan may be writing.
void library_db_each_chart(Database *db, void (*visit)(const LibraryChart *, void *), void *data) {
    database_script(db, "BEGIN");
    int64_t expected_count = database_number(db, "SELECT count(*) FROM file WHERE kind = ?1",
                                             DB_VALUES(db_int(LIBRARY_FILE_CHART)));
    g_autoptr(Query) query =
        database_query(db,
                       "SELECT path, is_available, modified_ns / 1000000000, chart.*"
                       " FROM chart JOIN file USING (id)",
                       NULL);
    int64_t whole_count = 0;
    while (query_next(query)) {
        LibraryChart chart = {0};
        whole_count += read_chart(&(Cells){.query = query}, &chart);
        visit(&chart, data);
    }
    database_script(db, "COMMIT");
    if (whole_count != expected_count)
        database_fail(db, DATABASE_ERROR_DAMAGED, "the database is damaged");
}

void library_db_each_stage(Database *db, void (*visit)(const LibraryStage *, void *), void *data) {
    g_autoptr(Query) query = database_query(db,
                                            "SELECT path, title, chart_path, chart_sha256"
                                            " FROM stage JOIN file USING (id)"
                                            " WHERE is_available ORDER BY folded(title), path",
                                            NULL);
    while (query_next(query)) {
        Cells cells = {.query = query};
        LibraryStage stage = {.path = next_text(&cells)};
        stage.title = next_text(&cells);
        stage.chart_path = next_text(&cells);
        stage.chart_sha256 = next_text(&cells);
        visit(&stage, data);
    }
}

char *library_db_find_path(Database *db, const char *hash) {
    g_autoptr(Query) query = database_query(db,
                                            "SELECT path FROM chart JOIN file USING (id)"
                                            " WHERE lower(?1) IN (sha256, md5) AND is_available",
                                            DB_VALUES(db_text(hash)));
    return query_next(query) ? g_strdup(query_text(query, 0)) : NULL;
}

int64_t library_db_last_id(Database *db) {
    return database_number(db, "SELECT max(id) FROM file", NULL);
}

void library_db_each_arrival(Database *db, int64_t mark,
                             void (*visit)(const char *path, const char *sha256, void *),
                             void *data) {
    g_autoptr(Query) query =
        database_query(db,
                       "SELECT path, sha256 FROM chart JOIN file USING (id) WHERE id > ?1"
                       " AND sha256 NOT IN (SELECT sha256 FROM chart WHERE id <= ?1)",
                       DB_VALUES(db_int(mark)));
    while (query_next(query)) {
        Cells cells = {.query = query};
        const char *path = next_text(&cells);
        visit(path, next_text(&cells), data);
    }
}
