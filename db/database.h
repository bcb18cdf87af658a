// A small wrapper around one SQLite connection, for the modules of db/.
//
// Failure is sticky: after the first one every call does nothing and every query has no rows,
// until database_check() or database_commit() hands the error over. So a job reads straight
// down and checks once:
//
//     database_begin(db);
//     database_run(db, "DELETE FROM song WHERE path = ?1", DB_VALUES(db_text(path)));
//     g_autoptr(Query) query = database_query(db, "SELECT title FROM song", NULL);
//     while (query_next(query))
//         puts(query_text(query, 0));
//     return database_commit(db, error);
//
// SQL may call folded(text), which ignores letter case and character width in any script.
// Statements are compiled once per connection, so running one in a loop is cheap. A connection
// belongs to one thread at a time.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// As with base/error.h, a message is the cause alone: whoever reports it names the file.
#define DATABASE_ERROR (database_error_quark())
GQuark database_error_quark(void);

typedef enum {
    DATABASE_ERROR_FAILED,
    DATABASE_ERROR_LOCKED,  // another program held it for longer than we wait
    DATABASE_ERROR_FULL,    // the disk is full
    DATABASE_ERROR_DAMAGED, // corrupt, or no database at all
    DATABASE_ERROR_NEWER,   // written by a later release
    DATABASE_ERROR_MISSING, // gone or emptied, and not to be started anew
} DatabaseError;

typedef enum { DB_END, DB_NULL, DB_INT, DB_REAL, DB_TEXT, DB_BLOB } DbType;

// A parameter or a cell. Text and blobs are borrowed.
typedef struct {
    DbType type;
    union {
        int64_t integer;
        double real;
        const char *text;
        const void *blob;
    };
    size_t size; // of a blob
} DbValue;

DbValue db_null(void);
DbValue db_int(int64_t integer);
DbValue db_real(double real);                   // NAN is NULL
DbValue db_text(const char *text);              // NULL is NULL
DbValue db_blob(const void *blob, size_t size); // NULL is NULL

// The values of ?1, ?2 and so on. Pass NULL for a statement that has none.
#define DB_VALUES(...) ((const DbValue[]){__VA_ARGS__, {.type = DB_END}})

typedef enum {
    DATABASE_WRITE,   // creates the file, but not its folder
    DATABASE_READ,    // the file must exist
    DATABASE_FOREIGN, // another program's file: read only, and nothing is created beside it
} DatabaseAccess;

#define DATABASE_IN_MEMORY NULL

typedef struct Database Database;
typedef struct Query Query;

// Opens `path`, or a database that lives only in memory. It waits up to `wait_ms` whenever
// another program holds a lock. Damage shows at the first statement, not here.
Database *database_open(const char *path, DatabaseAccess access, int wait_ms, GError **error);
// Rolls back an open transaction. Free all queries first.
void database_close(Database *db);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Database, database_close)

// Empties it where it is, however damaged, and also while others have it open.
void database_reset(Database *db);

const char *database_path(const Database *db);

// True if nothing has failed since the last check. Otherwise hands over the first error and
// makes the connection usable again.
bool database_check(Database *db, GError **error);
// True while a failure waits to be checked: a long loop can stop early.
bool database_failed(const Database *db);
// Records a failure of the caller's own, unless one is waiting already.
void database_fail(Database *db, DatabaseError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

// From now on database_begin() fails: writing to a damaged file could make it worse.
void database_mark_damaged(Database *db);

// For a stranger's tables: none of their CHECKs is run, no value may be longer than `value_bytes`,
// and all statements together fail after `steps` of SQLite's machine.
void database_limit(Database *db, int64_t steps, int value_bytes);

// Starts a transaction that holds the write lock.
void database_begin(Database *db);
// Commits, or rolls back if anything has failed, and then checks.
bool database_commit(Database *db, GError **error);

// Runs several statements that have no parameters.
void database_script(Database *db, const char *sql);
// Runs one statement. Returns how many rows it changed.
int64_t database_run(Database *db, const char *sql, const DbValue *values);
// The first column of the first row, or 0 if there is none.
int64_t database_number(Database *db, const char *sql, const DbValue *values);
// The row id of the last INSERT.
int64_t database_last_id(const Database *db);

// Starts one statement. Never NULL. The values are copied.
Query *database_query(Database *db, const char *sql, const DbValue *values);
// Starts a statement that a user typed. It fails unless the text is a single statement that
// only reads this database.
Query *database_query_untrusted(Database *db, const char *sql);
void query_free(Query *query);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Query, query_free)

// Steps to the next row. False at the end and on failure.
bool query_next(Query *query);

// Columns count from 0. Text and blobs last until the next step.
int query_column_count(const Query *query);
const char *query_column_name(const Query *query, int column);
DbValue query_value(const Query *query, int column);
bool query_is_null(const Query *query, int column);
int64_t query_int(const Query *query, int column);      // 0 for NULL
double query_real(const Query *query, int column);      // NAN for NULL
const char *query_text(const Query *query, int column); // NULL for NULL

// Replaces the content of `to` with that of `from`, a few pages at a time, so that other
// programs can write in between. A failure is recorded on `from`.
void database_copy(Database *from, Database *to);
// The bytes of the file itself, whatever SQLite makes of them. They are read through the
// connection, since closing a descriptor of our own would drop every lock that this process has on
// the file. False unless all of them can be read.
bool database_read_file(Database *db, void *bytes, size_t size, int64_t offset);
int64_t database_file_size(Database *db);
// The whole database, as the bytes of its file. NULL on failure.
GBytes *database_to_bytes(Database *db);
