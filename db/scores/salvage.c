// The rows come from the file's pages, one by one. Its indexes, as far as SQLite can still read
// them, say what else was there.
#include "db/scores/salvage.h"

#include "base/hash.h"
#include "db/scores/internal.h"
#include "db/scores/raw_rows.h"

enum {
    PAGE_BYTES = 1024,       // as schema_prepare() chooses
    VERSION_AT = 60,         // in SQLite's header
    SMALLEST_ROW_BYTES = 16, // so an id above the file's size over this is garbage
};

typedef struct {
    DbType type;
    bool is_required;
} Column;

// A table, as its rows look.
typedef struct {
    GArray *columns;
    char *insert;
    bool is_blob;
} Shape;

typedef struct {
    Database *file, *mended, *known;
    GArray *shapes; // narrowest first
    int64_t highest_id;
} Salvage;

static int64_t run_formatted(Database *db, const char *format, ...) G_GNUC_PRINTF(2, 3);
static int64_t run_formatted(Database *db, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sql = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return database_run(db, sql, NULL);
}

static DbType type_named(const char *name) {
    if (g_str_equal(name, "INTEGER"))
        return DB_INT;
    if (g_str_equal(name, "REAL"))
        return DB_REAL;
    return g_str_equal(name, "TEXT") ? DB_TEXT : DB_BLOB;
}

static Shape shape_of(Database *db, const char *table) {
    Shape shape = {.columns = g_array_new(FALSE, FALSE, sizeof(Column)),
                   .is_blob = g_str_equal(table, "blob")};
    GString *insert = g_string_new(NULL);
    g_string_printf(insert, "INSERT OR IGNORE INTO %s VALUES (", table);
    g_autoptr(Query) columns = database_query(
        db,
        "SELECT type, \"notnull\" AND dflt_value IS NULL, dflt_value FROM pragma_table_info(?1)",
        DB_VALUES(db_text(table)));
    while (query_next(columns)) {
        Column column = {type_named(query_text(columns, 0)), query_int(columns, 1) != 0};
        g_string_append_printf(insert, "%sifnull(?, %s)", shape.columns->len ? ", " : "",
                               query_is_null(columns, 2) ? "NULL" : query_text(columns, 2));
        g_array_append_val(shape.columns, column);
    }
    shape.insert = g_string_free(g_string_append_c(insert, ')'), FALSE);
    return shape;
}

static void shape_clear(void *pointer) {
    Shape *shape = pointer;
    g_array_unref(shape->columns);
    g_free(shape->insert);
}

static GArray *shapes_of(Database *db) {
    GArray *shapes = g_array_new(FALSE, FALSE, sizeof(Shape));
    g_array_set_clear_func(shapes, shape_clear);
    g_autoptr(Query) tables =
        database_query(db,
                       "SELECT name FROM pragma_table_list WHERE type = 'table' AND NOT wr"
                       " AND name NOT LIKE 'sqlite%' ORDER BY ncol",
                       NULL);
    while (query_next(tables)) {
        Shape shape = shape_of(db, query_text(tables, 0));
        g_array_append_val(shapes, shape);
    }
    return shapes;
}

// A row that was written before a migration lacks the few columns that this added.
static bool fits(const RawRow *row, const Shape *shape) {
    int width = (int)shape->columns->len;
    if (row->count > width || 2 * row->count <= width || row->values[0].type != DB_NULL)
        return false;
    for (int i = 1; i < width; i++) {
        Column column = g_array_index(shape->columns, Column, i);
        DbType type = i < row->count ? row->values[i].type : DB_NULL;
        bool is_right = type == column.type || (type == DB_INT && column.type == DB_REAL) ||
                        (type == DB_NULL && !column.is_required);
        if (!is_right)
            return false;
    }
    return true;
}

static void take_row(const RawRow *row, void *data) {
    Salvage *salvage = data;
    if (row->id < 1)
        return;
    for (guint i = 0; i < salvage->shapes->len; i++) {
        const Shape *shape = &g_array_index(salvage->shapes, Shape, i);
        if (!fits(row, shape))
            continue;
        // Part of a blob still has its hash, by which it may be found elsewhere.
        if (!row->is_whole && !shape->is_blob)
            return;
        g_autofree DbValue *values = g_new0(DbValue, row->count + 1);
        memcpy(values, row->values, (size_t)row->count * sizeof *values);
        values[0] = db_int(row->id);
        database_run(salvage->mended, shape->insert, values);
        return;
    }
}

// Copies the rows that a query can still get from the file, from both ends up to the damage.
// Returns whether that was all of them.
static bool copy_readable(Salvage *salvage, const char *ordered_select, const char *insert) {
    for (int backwards = 0; backwards <= 1; backwards++) {
        g_autofree char *sql = g_strconcat(ordered_select, backwards ? " DESC" : "", NULL);
        g_autoptr(Query) row = database_query(salvage->file, sql, NULL);
        while (query_next(row))
            database_run(salvage->mended, insert,
                         DB_VALUES(query_value(row, 0), query_value(row, 1)));
        if (database_check(salvage->file, NULL))
            return !backwards;
    }
    return false;
}

// Fills the table `listed` from the index of `column`. Returns whether that was read whole.
static bool list_index(Salvage *salvage, const char *table, const char *column) {
    database_run(salvage->mended, "DELETE FROM listed", NULL);
    g_autofree char *sql =
        g_strdup_printf("SELECT id, %s FROM %s ORDER BY %s", column, table, column);
    return copy_readable(salvage, sql,
                         "INSERT OR IGNORE INTO listed SELECT ?1, ?2"
                         " WHERE typeof(?1) = 'integer' AND typeof(?2) = 'text'");
}

static bool has_column(Database *db, const char *table, const char *column) {
    return database_number(db, "SELECT 1 FROM pragma_table_info(?1) WHERE name = ?2",
                           DB_VALUES(db_text(table), db_text(column)));
}

// Rows have no checksum, so only what cannot be true shows that one was partly overwritten.
static void drop_impossible(Database *db, const char *table) {
    run_formatted(db,
                  "DELETE FROM %s WHERE played_at NOT NULL AND NOT ifnull(unixepoch(played_at), 0)",
                  table);
    if (has_column(db, table, "lamp"))
        run_formatted(db, "DELETE FROM %s WHERE lamp NOT IN (SELECT name FROM lamp)", table);
    if (has_column(db, table, "ex_score"))
        run_formatted(
            db,
            "DELETE FROM %s WHERE ex_score < 0 OR (ex_score > max_ex_score AND max_ex_score > 0)",
            table);
}

static void mend_blobs(Salvage *salvage) {
    Database *db = salvage->mended;
    list_index(salvage, "blob", "sha256");
    database_run(db, "INSERT OR IGNORE INTO blob SELECT id, key, 0, x'' FROM listed", NULL);
    g_autoptr(Query) blob = database_query(db, "SELECT id, sha256 FROM blob ORDER BY id", NULL);
    while (query_next(blob)) {
        g_bytes_unref(blobs_load(db, query_int(blob, 0)));
        if (database_check(db, NULL))
            continue;
        g_autoptr(Query) good =
            database_query(salvage->known, "SELECT size, data FROM blob WHERE sha256 = ?1",
                           DB_VALUES(query_value(blob, 1)));
        if (query_next(good))
            database_run(
                db, "UPDATE blob SET size = ?2, data = ?3 WHERE id = ?1",
                DB_VALUES(query_value(blob, 0), query_value(good, 0), query_value(good, 1)));
        else
            database_run(db, "DELETE FROM blob WHERE id = ?1", DB_VALUES(query_value(blob, 0)));
    }
}

// A record that is known already says which chart its id stands for, and may have its snapshots.
static void learn_from_known(Salvage *salvage, const RecordTable *table, const Field *field) {
    bool is_chart = field->type == FIELD_CHART;
    const char *parent = is_chart ? "chart" : "blob";
    const char *columns = is_chart ? "sha256, md5, title" : "sha256, size, data";
    g_autofree char *orphans =
        g_strdup_printf("SELECT uid, %s FROM %s WHERE %s NOT IN (SELECT id FROM %s)", field->column,
                        table->name, field->column, parent);
    g_autofree char *look_up =
        g_strdup_printf("SELECT %s FROM %s WHERE id = (SELECT %s FROM %s WHERE uid = ?1)", columns,
                        parent, field->column, table->name);
    g_autofree char *insert =
        g_strdup_printf("INSERT OR IGNORE INTO %s (id, %s) VALUES (?, ?, ?, ?)", parent, columns);
    g_autoptr(Query) orphan = database_query(salvage->mended, orphans, NULL);
    while (query_next(orphan)) {
        g_autoptr(Query) found =
            database_query(salvage->known, look_up, DB_VALUES(query_value(orphan, 0)));
        if (query_next(found))
            database_run(salvage->mended, insert,
                         DB_VALUES(query_value(orphan, 1), query_value(found, 0),
                                   query_value(found, 1), query_value(found, 2)));
    }
}

// The song library gives a title to a chart that has only its hash.
static void learn_charts_from_indexes(Salvage *salvage) {
    list_index(salvage, "chart", "sha256");
    database_run(salvage->mended,
                 "INSERT OR IGNORE INTO chart (id, sha256) SELECT id, key FROM listed", NULL);
    list_index(salvage, "chart", "md5");
    database_run(salvage->mended,
                 "INSERT INTO chart (id, md5) SELECT id, key FROM listed WHERE true"
                 " ON CONFLICT (id) DO UPDATE SET md5 = ifnull(md5, excluded.md5)",
                 NULL);
}

// The play and its replay are kept, under a hash that lights no real chart's lamp.
static void stand_in_for_charts(Database *db, const char *table) {
    g_autofree char *sql =
        g_strdup_printf("SELECT chart_id, min(uid), ifnull(chart_path, 'Unknown chart') FROM %s"
                        " WHERE chart_id NOT IN (SELECT id FROM chart) GROUP BY chart_id",
                        table);
    g_autoptr(Query) orphan = database_query(db, sql, NULL);
    while (query_next(orphan)) {
        char sha256[SHA256_HEX_SIZE];
        hash_sha256(query_text(orphan, 1), strlen(query_text(orphan, 1)), sha256);
        g_autofree char *title = g_filename_display_basename(query_text(orphan, 2));
        database_run(db, "INSERT OR IGNORE INTO chart (id, sha256, title) VALUES (?1, ?2, ?3)",
                     DB_VALUES(query_value(orphan, 0), db_text(sha256), db_text(title)));
    }
}

// A replay is of no use without its snapshots. Returns how many new records lose theirs.
static int64_t drop_lost_blob(Salvage *salvage, const RecordTable *table, const char *column) {
    g_autofree char *lost =
        g_strdup_printf("%s NOT NULL AND %s NOT IN (SELECT id FROM blob)", column, column);
    g_autofree char *sql =
        g_strdup_printf("UPDATE %s SET replay_id = NULL WHERE replay_id NOT NULL AND %s"
                        " RETURNING uid",
                        table->name, lost);
    g_autoptr(Query) record = database_query(salvage->mended, sql, NULL);
    int64_t count = 0;
    while (query_next(record))
        count += !record_is_known(salvage->known, table, query_text(record, 0));
    run_formatted(salvage->mended, "UPDATE %s SET %s = NULL WHERE %s", table->name, column, lost);
    return count;
}

// Whether `known` began as a copy of the file, so that an id means the same record in both.
static bool shares_ids(Salvage *salvage, const RecordTable *table) {
    g_autofree char *first = g_strdup_printf("SELECT id, uid FROM %s ORDER BY id", table->name);
    g_autofree char *same =
        g_strdup_printf("SELECT 1 FROM %s WHERE id = ?1 AND uid = ?2", table->name);
    g_autoptr(Query) row = database_query(salvage->mended, first, NULL);
    return !query_next(row) || database_number(salvage->known, same,
                                               DB_VALUES(query_value(row, 0), query_value(row, 1)));
}

// Without a whole index, the gaps among the ids have to tell.
static int64_t count_gaps(Salvage *salvage, const RecordTable *table) {
    g_autofree char *sql =
        g_strdup_printf("SELECT id FROM %s UNION SELECT id FROM listed ORDER BY id", table->name);
    g_autofree char *between =
        g_strdup_printf("SELECT count(*) FROM %s WHERE id > ?1 AND id < ?2", table->name);
    bool is_copy = shares_ids(salvage, table);
    g_autoptr(Query) ids = database_query(salvage->mended, sql, NULL);
    int64_t gaps = 0;
    for (int64_t last = 0; query_next(ids) && query_int(ids, 0) <= salvage->highest_id;) {
        int64_t id = MAX(query_int(ids, 0), last);
        if (id > last + 1)
            gaps += id - last - 1 -
                    (is_copy ? database_number(salvage->known, between,
                                               DB_VALUES(db_int(last), db_int(id)))
                             : 0);
        last = id;
    }
    bool can_forget = has_column(salvage->mended, "forgotten", "uid");
    if (can_forget)
        gaps -= database_number(salvage->mended, "SELECT count(*) FROM forgotten", NULL);
    return MAX(gaps, 0);
}

static int64_t count_unreadable(Salvage *salvage, const RecordTable *table) {
    bool is_all_listed = list_index(salvage, table->name, "uid");
    g_autofree char *sql = g_strdup_printf(
        "SELECT key, id, uid FROM listed LEFT JOIN %s USING (id) WHERE uid IS NOT key",
        table->name);
    g_autofree char *drop = g_strdup_printf("DELETE FROM %s WHERE id = ?1", table->name);
    g_autoptr(Query) odd = database_query(salvage->mended, sql, NULL);
    int64_t count = 0;
    while (query_next(odd)) {
        if (record_is_known(salvage->known, table, query_text(odd, 0))) // or a bad uid doubles it
            database_run(salvage->mended, drop, DB_VALUES(query_value(odd, 1)));
        else
            count += query_is_null(odd, 2);
    }
    return count + (is_all_listed ? 0 : count_gaps(salvage, table));
}

static void mend_references(Salvage *salvage, const RecordTable *table, ImportCounts *counts) {
    Database *db = salvage->mended;
    if (has_column(db, table->name, "chart_path"))
        stand_in_for_charts(db, table->name);
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        if (field->type == FIELD_CHART)
            run_formatted(db, "DELETE FROM %s WHERE chart_id NOT IN (SELECT id FROM chart)",
                          table->name);
        else if (field->type == FIELD_BLOB)
            counts->without_replay += drop_lost_blob(salvage, table, field->column);
    }
}

// A rival's file can be added again, so what is not at hand is simply left out.
static void mend_rivals(Salvage *salvage) {
    if (!has_column(salvage->mended, "rival_best", "hash"))
        return;
    g_autoptr(Query) best = database_query(salvage->file, "SELECT * FROM rival_best", NULL);
    while (query_next(best)) {
        enum { COLUMNS = 11 };
        DbValue values[COLUMNS + 1] = {0};
        for (int i = 0; i < COLUMNS; i++)
            values[i] = query_value(best, i);
        database_run(salvage->mended,
                     "INSERT OR IGNORE INTO rival_best VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     values);
    }
    // So that what a backup has of them counts as newer.
    if (!database_check(salvage->file, NULL))
        database_run(salvage->mended, "UPDATE rival SET changed_us = 0 WHERE NOT is_removed", NULL);
}

static void mend(Salvage *salvage, ImportCounts *counts) {
    Database *db = salvage->mended;
    database_script(db, "CREATE TEMP TABLE listed (id INTEGER PRIMARY KEY, key TEXT)");
    if (has_column(db, "forgotten", "uid")) {
        copy_readable(salvage, "SELECT uid, singly FROM forgotten ORDER BY uid",
                      "INSERT OR IGNORE INTO forgotten VALUES (?1, ?2)");
        copy_readable(
            salvage, "SELECT uid, import_id FROM import_record ORDER BY uid",
            "INSERT OR IGNORE INTO import_record SELECT ?1, id FROM import WHERE id = ?2");
    }
    database_run(db, "DELETE FROM chart WHERE sha256 GLOB '*[^0-9a-f]*' OR md5 GLOB '*[^0-9a-f]*'",
                 NULL);
    mend_blobs(salvage);
    mend_rivals(salvage);
    for (const RecordTable *const *table = RECORD_TABLES; *table; table++) {
        if (!record_table_is_in(db, *table))
            continue;
        drop_impossible(db, (*table)->name);
        for (size_t i = 0; i < (*table)->field_count; i++) {
            const Field *field = &(*table)->fields[i];
            if (field->type == FIELD_CHART || field->type == FIELD_BLOB)
                learn_from_known(salvage, *table, field);
        }
    }
    learn_charts_from_indexes(salvage);
    for (const RecordTable *const *table = RECORD_TABLES; *table; table++) {
        if (!record_table_is_in(db, *table))
            continue;
        mend_references(salvage, *table, counts);
        counts->unreadable += count_unreadable(salvage, *table);
    }
}

// Columns are only ever added, so today's layout takes the rows of a file that no longer says.
static int version_of(Database *file) {
    guint32 stated = 0;
    database_read_file(file, &stated, sizeof stated, VERSION_AT);
    stated = GUINT32_FROM_BE(stated);
    return stated >= 1 && stated <= (guint32)schema_newest_version() ? (int)stated
                                                                     : schema_newest_version();
}

// Returns a database with the rows as they are, in a transaction that is still open.
static Database *read_rows(Database *file, GError **error) {
    Database *db = database_open(DATABASE_IN_MEMORY, DATABASE_WRITE, 0, error);
    if (!db)
        return NULL;
    schema_lay_out(db, version_of(file));
    database_script(db, "PRAGMA foreign_keys = OFF; PRAGMA temp_store = MEMORY");
    database_begin(db);
    g_autoptr(GArray) shapes = shapes_of(db);
    raw_rows_visit(file, PAGE_BYTES, take_row, &(Salvage){.mended = db, .shapes = shapes});
    return db;
}

Database *salvage_read(Database *file, Database *known, ImportCounts *counts, GError **error) {
    g_autoptr(Database) db = read_rows(file, error);
    if (!db || !database_check(db, error))
        return NULL;
    Salvage salvage = {.file = file,
                       .mended = db,
                       .known = known,
                       .highest_id = database_file_size(file) / SMALLEST_ROW_BYTES};
    mend(&salvage, counts);
    if (!database_commit(db, error) || !database_check(known, error))
        return NULL;
    schema_prepare(db, true);
    return database_check(db, error) ? g_steal_pointer(&db) : NULL;
}

static bool has_our_rows(Database *file) {
    g_autoptr(Database) db = read_rows(file, NULL);
    return db && database_number(db,
                                 "SELECT 1 FROM play UNION ALL SELECT 1 FROM stage_run"
                                 " UNION ALL SELECT 1 FROM imported_score",
                                 NULL);
}

bool salvage_recognises(Database *file) {
    if (schema_is_ours(file) ||
        database_number(file, "SELECT 1 FROM sqlite_master WHERE name = 'stage_run'", NULL))
        return true;
    g_autoptr(GError) error = NULL;
    if (database_check(file, &error))
        return false;
    if (error->code == DATABASE_ERROR_DAMAGED && has_our_rows(file))
        return true;
    database_fail(file, (DatabaseError)error->code, "%s", error->message);
    return false;
}
