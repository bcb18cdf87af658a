#include "db/database.h"

#include "base/files.h"
#include "platform/platform.h"

#include <errno.h>
#include <math.h>
#include <sqlite3.h>

enum { COPY_STEP_PAGES = 4096, COPY_MOST_STEPS = 100 };

struct Database {
    sqlite3 *connection;
    char *path;
    GHashTable *idle_statements; // SQL text -> sqlite3_stmt that no query is using
    GError *failure;
    bool is_damaged;
    int64_t steps_left; // see database_limit()
};

struct Query {
    Database *db;
    sqlite3_stmt *statement; // NULL if it did not compile
    bool reusable;
};

G_DEFINE_QUARK(beatfall_database_error, database_error)

DbValue db_null(void) {
    return (DbValue){.type = DB_NULL};
}

DbValue db_int(int64_t integer) {
    return (DbValue){.type = DB_INT, .integer = integer};
}

DbValue db_real(double real) {
    return isnan(real) ? db_null() : (DbValue){.type = DB_REAL, .real = real};
}

DbValue db_text(const char *text) {
    return text ? (DbValue){.type = DB_TEXT, .text = text} : db_null();
}

DbValue db_blob(const void *blob, size_t size) {
    return blob ? (DbValue){.type = DB_BLOB, .blob = blob, .size = size} : db_null();
}

void database_fail(Database *db, DatabaseError code, const char *format, ...) {
    if (db->failure)
        return;
    va_list arguments;
    va_start(arguments, format);
    db->failure = g_error_new_valist(DATABASE_ERROR, (int)code, format, arguments);
    va_end(arguments);
}

// Records an SQLite result code in a player's words.
static void fail_with_status(Database *db, sqlite3 *connection, int status) {
    int system_error = sqlite3_system_errno(connection);
    if (status == SQLITE_IOERR && system_error == 0) // a failed COMMIT leaves it with the file
        sqlite3_file_control(connection, "main", SQLITE_FCNTL_LAST_ERRNO, &system_error);
    system_error = platform_cause_of(system_error);
    bool from_system = (status == SQLITE_IOERR || status == SQLITE_CANTOPEN) && system_error != 0;
    bool no_room = platform_is_out_of_room(system_error);
    if (status == SQLITE_BUSY || (from_system && system_error == EBUSY))
        database_fail(db, DATABASE_ERROR_LOCKED, "the database is locked by another program");
    else if (status == SQLITE_FULL || (from_system && no_room))
        database_fail(db, DATABASE_ERROR_FULL, "the disk is full");
    else if (sqlite3_extended_errcode(connection) == SQLITE_READONLY_ROLLBACK)
        database_fail(
            db, DATABASE_ERROR_FAILED,
            "a save was cut short; start the program that owns this file, which mends it");
    else if (status == SQLITE_READONLY) // SQLite opens a protected file for reading, silently
        database_fail(db, DATABASE_ERROR_FAILED, "the file or its folder is read-only");
    else if (status == SQLITE_INTERRUPT)
        database_fail(db, DATABASE_ERROR_FAILED, "the file takes far too long to read");
    else if (status == SQLITE_CORRUPT)
        database_fail(db, DATABASE_ERROR_DAMAGED, "the database is damaged");
    else if (status == SQLITE_NOTADB || // or its header is wrong in a way that has no code:
             g_str_equal(sqlite3_errmsg(connection), "unsupported file format"))
        database_fail(db, DATABASE_ERROR_DAMAGED, "the file is damaged, or is not a database");
    else if (from_system)
        database_fail(db, DATABASE_ERROR_FAILED, "%s (%s)", sqlite3_errstr(status),
                      g_strerror(system_error));
    else
        database_fail(db, DATABASE_ERROR_FAILED, "%s", sqlite3_errmsg(connection));
}

static bool succeeded(Database *db, int status) {
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
        return true;
    fail_with_status(db, db->connection, status);
    return false;
}

// A URI keeps a name such as ":memory:" a plain file name.
static void open_connection(Database *db, const char *path, int flags, const char *parameters) {
    g_autofree char *absolute = path ? file_absolute_path(path) : NULL;
    g_autofree char *file = path ? g_filename_to_uri(absolute, NULL, NULL) : g_strdup(":memory:");
    g_autofree char *uri = g_strconcat(file, parameters, NULL);
    if (!db->failure)
        succeeded(db, sqlite3_open_v2(uri, &db->connection, flags | SQLITE_OPEN_URI, NULL));
}

static sqlite3_file *file_of(Database *db) {
    sqlite3_file *file = NULL;
    sqlite3_file_control(db->connection, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    return file && file->pMethods ? file : NULL;
}

bool database_read_file(Database *db, void *bytes, size_t size, int64_t offset) {
    sqlite3_file *file = file_of(db);
    return file && file->pMethods->xRead(file, bytes, (int)size, offset) == SQLITE_OK;
}

int64_t database_file_size(Database *db) {
    sqlite3_file *file = file_of(db);
    sqlite3_int64 size = 0;
    return file && file->pMethods->xFileSize(file, &size) == SQLITE_OK ? size : 0;
}

static bool is_in_wal_mode(Database *db) {
    enum { READ_VERSION_AT = 19, WAL_VERSION = 2 };
    unsigned char version = 0;
    return database_read_file(db, &version, 1, READ_VERSION_AT) && version == WAL_VERSION;
}

static void treat_as_foreign(Database *db) {
    // Merely reading in WAL mode leaves two files behind, unless the database is declared
    // immutable. That turns locking off, so it is only for one that no program has open.
    g_autofree char *log = g_strconcat(db->path, "-wal", NULL);
    if (is_in_wal_mode(db) && !g_file_test(log, G_FILE_TEST_EXISTS)) {
        sqlite3_close(g_steal_pointer(&db->connection));
        open_connection(db, db->path, SQLITE_OPEN_READONLY, "?immutable=1");
    }
    if (db->failure)
        return;
    // A stranger's view could compute for ever.
    sqlite3_db_config(db->connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(db->connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    // On a connection that cannot write, this only lets it read a file that was cut short.
    sqlite3_db_config(db->connection, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, NULL);
}

static void finalize_statement(void *statement) {
    sqlite3_finalize(statement);
}

static void fold_text(sqlite3_context *context, int count, sqlite3_value **arguments) {
    const char *text = (const char *)sqlite3_value_text(arguments[0]);
    g_autofree char *normal = text && g_utf8_validate(text, -1, NULL)
                                  ? g_utf8_normalize(text, -1, G_NORMALIZE_NFKC)
                                  : NULL;
    if (normal)
        sqlite3_result_text(context, g_utf8_casefold(normal, -1), -1, g_free);
}

void database_reset(Database *db) {
    sqlite3_db_config(db->connection, SQLITE_DBCONFIG_RESET_DATABASE, 1, NULL);
    database_script(db, "VACUUM");
    sqlite3_db_config(db->connection, SQLITE_DBCONFIG_RESET_DATABASE, 0, NULL);
}

Database *database_open(const char *path, DatabaseAccess access, int wait_ms, GError **error) {
    g_autoptr(Database) db = g_new0(Database, 1);
    db->path = g_strdup(path ? path : "memory");
    db->idle_statements = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, finalize_statement);

    // Opening a pipe would wait for ever.
    if (path && g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        database_fail(db, DATABASE_ERROR_FAILED, "not a regular file");
    int flags = access == DATABASE_WRITE ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE
                                         : SQLITE_OPEN_READONLY;
    open_connection(db, path, flags, "");
    if (access == DATABASE_FOREIGN && !db->failure)
        treat_as_foreign(db);
    if (!database_check(db, error))
        return NULL;

    sqlite3_busy_timeout(db->connection, wait_ms);
    sqlite3_create_function(db->connection, "folded", 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL,
                            fold_text, NULL, NULL);
    return g_steal_pointer(&db);
}

void database_close(Database *db) {
    if (!db)
        return;
    g_hash_table_unref(db->idle_statements);
    sqlite3_close(db->connection);
    g_clear_error(&db->failure);
    g_free(db->path);
    g_free(db);
}

const char *database_path(const Database *db) {
    return db->path;
}

bool database_check(Database *db, GError **error) {
    if (!db->failure)
        return true;
    g_propagate_error(error, g_steal_pointer(&db->failure));
    return false;
}

bool database_failed(const Database *db) {
    return db->failure != NULL;
}

void database_script(Database *db, const char *sql) {
    if (!db->failure)
        succeeded(db, sqlite3_exec(db->connection, sql, NULL, NULL, NULL));
}

void database_mark_damaged(Database *db) {
    db->is_damaged = true;
}

enum { STEPS_BETWEEN_LOOKS = 1000 };

static int is_out_of_steps(void *data) {
    Database *db = data;
    db->steps_left -= STEPS_BETWEEN_LOOKS;
    return db->steps_left < 0;
}

void database_limit(Database *db, int64_t steps, int value_bytes) {
    db->steps_left = steps;
    sqlite3_progress_handler(db->connection, STEPS_BETWEEN_LOOKS, is_out_of_steps, db);
    sqlite3_limit(db->connection, SQLITE_LIMIT_LENGTH, value_bytes);
    database_script(db, "PRAGMA ignore_check_constraints = ON");
}

void database_begin(Database *db) {
    if (db->is_damaged)
        fail_with_status(db, db->connection, SQLITE_CORRUPT);
    database_script(db, "BEGIN IMMEDIATE");
}

bool database_commit(Database *db, GError **error) {
    database_script(db, "COMMIT");
    bool still_open = !sqlite3_get_autocommit(db->connection);
    if (still_open)
        succeeded(db, sqlite3_exec(db->connection, "ROLLBACK", NULL, NULL, NULL));
    return database_check(db, error);
}

static int bind_value(sqlite3_stmt *statement, int index, const DbValue *value) {
    switch (value->type) {
    case DB_INT:
        return sqlite3_bind_int64(statement, index, value->integer);
    case DB_REAL:
        return sqlite3_bind_double(statement, index, value->real);
    case DB_TEXT:
        return sqlite3_bind_text(statement, index, value->text, -1, SQLITE_TRANSIENT);
    case DB_BLOB:
        return sqlite3_bind_blob64(statement, index, value->blob, value->size, SQLITE_TRANSIENT);
    default:
        return sqlite3_bind_null(statement, index);
    }
}

Query *database_query(Database *db, const char *sql, const DbValue *values) {
    Query *query = g_new(Query, 1);
    *query = (Query){.db = db, .reusable = true};
    if (db->failure)
        return query;

    void *idle = NULL;
    if (g_hash_table_steal_extended(db->idle_statements, sql, NULL, &idle))
        query->statement = idle;
    else if (!succeeded(db, sqlite3_prepare_v2(db->connection, sql, -1, &query->statement, NULL)))
        return query;

    // Values beyond the statement's last parameter are left out, so that statements put together
    // from optional parts can share one list.
    int parameters = sqlite3_bind_parameter_count(query->statement);
    for (int i = 0; values && values[i].type != DB_END && i < parameters; i++)
        succeeded(db, bind_value(query->statement, i + 1, &values[i]));
    return query;
}

// SQLite calls ATTACH, transactions and most settings "read only" too.
static int allow_reading(void *unused, int action, const char *first, const char *second,
                         const char *database, const char *view) {
    bool denied = action == SQLITE_ATTACH || action == SQLITE_DETACH ||
                  action == SQLITE_TRANSACTION || action == SQLITE_SAVEPOINT;
    return denied ? SQLITE_DENY : SQLITE_OK;
}

Query *database_query_untrusted(Database *db, const char *sql) {
    Query *query = g_new(Query, 1);
    *query = (Query){.db = db};
    if (db->failure)
        return query;

    const char *rest = "";
    sqlite3_stmt *second = NULL;
    sqlite3_set_authorizer(db->connection, allow_reading, NULL);
    int status = sqlite3_prepare_v2(db->connection, sql, -1, &query->statement, &rest);
    if (status == SQLITE_AUTH || (query->statement && !sqlite3_stmt_readonly(query->statement)))
        database_fail(db, DATABASE_ERROR_FAILED, "only read-only queries are allowed");
    else if (succeeded(db, status) && !query->statement)
        database_fail(db, DATABASE_ERROR_FAILED, "the query is empty");
    else if (sqlite3_prepare_v2(db->connection, rest, -1, &second, NULL) != SQLITE_OK || second)
        database_fail(db, DATABASE_ERROR_FAILED, "give one query at a time");
    sqlite3_finalize(second);
    sqlite3_set_authorizer(db->connection, NULL, NULL);
    return query;
}

void query_free(Query *query) {
    if (!query)
        return;
    if (query->statement && query->reusable) {
        sqlite3_reset(query->statement);
        sqlite3_clear_bindings(query->statement);
        g_hash_table_replace(query->db->idle_statements, (char *)sqlite3_sql(query->statement),
                             query->statement);
    } else {
        sqlite3_finalize(query->statement);
    }
    g_free(query);
}

bool query_next(Query *query) {
    if (query->db->failure)
        return false;
    int status = sqlite3_step(query->statement);
    return succeeded(query->db, status) && status == SQLITE_ROW;
}

int64_t database_run(Database *db, const char *sql, const DbValue *values) {
    g_autoptr(Query) query = database_query(db, sql, values);
    while (query_next(query))
        continue;
    return db->failure ? 0 : sqlite3_changes64(db->connection);
}

int64_t database_number(Database *db, const char *sql, const DbValue *values) {
    g_autoptr(Query) query = database_query(db, sql, values);
    return query_next(query) ? query_int(query, 0) : 0;
}

int64_t database_last_id(const Database *db) {
    return sqlite3_last_insert_rowid(db->connection);
}

int query_column_count(const Query *query) {
    return sqlite3_column_count(query->statement);
}

const char *query_column_name(const Query *query, int column) {
    return sqlite3_column_name(query->statement, column);
}

bool query_is_null(const Query *query, int column) {
    return sqlite3_column_type(query->statement, column) == SQLITE_NULL;
}

int64_t query_int(const Query *query, int column) {
    return sqlite3_column_int64(query->statement, column);
}

double query_real(const Query *query, int column) {
    return query_is_null(query, column) ? NAN : sqlite3_column_double(query->statement, column);
}

const char *query_text(const Query *query, int column) {
    return (const char *)sqlite3_column_text(query->statement, column);
}

DbValue query_value(const Query *query, int column) {
    switch (sqlite3_column_type(query->statement, column)) {
    case SQLITE_INTEGER:
        return db_int(query_int(query, column));
    case SQLITE_FLOAT:
        return db_real(query_real(query, column));
    case SQLITE_TEXT:
        return db_text(query_text(query, column));
    case SQLITE_BLOB: {
        const void *blob = sqlite3_column_blob(query->statement, column); // NULL when empty
        return db_blob(blob ? blob : "", (size_t)sqlite3_column_bytes(query->statement, column));
    }
    default:
        return db_null();
    }
}

void database_copy(Database *from, Database *to) {
    if (from->failure)
        return;
    sqlite3_backup *backup = sqlite3_backup_init(to->connection, "main", from->connection, "main");
    int status = backup ? SQLITE_OK : sqlite3_errcode(to->connection);
    // Each write by another program starts the copy again, so in the end they are made to wait.
    for (int step = 0; status == SQLITE_OK; step++)
        status = sqlite3_backup_step(backup, step < COPY_MOST_STEPS ? COPY_STEP_PAGES : -1);
    sqlite3_backup_finish(backup); // it only repeats the last step's error
    if (status != SQLITE_DONE)
        fail_with_status(from, to->connection, status);
}

GBytes *database_to_bytes(Database *db) {
    sqlite3_int64 size = 0;
    void *data = db->failure ? NULL : sqlite3_serialize(db->connection, "main", &size, 0);
    if (!data) {
        database_fail(db, DATABASE_ERROR_FAILED, "out of memory");
        return NULL;
    }
    return g_bytes_new_with_free_func(data, (gsize)size, sqlite3_free, data);
}
