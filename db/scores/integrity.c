#include "db/scores/integrity.h"

#include "db/scores/internal.h"

// A version above this is garbage, and no later release's.
enum { HIGHEST_LIKELY_VERSION = 255 };

static void require(Database *db, bool is_sound) {
    if (!is_sound)
        database_fail(db, DATABASE_ERROR_DAMAGED, "the database is damaged");
}

// The text of a table changes with the SQLite that altered it, so its columns stand for it.
#define LAYOUT                                                                       \
    "SELECT name, CASE type WHEN 'view' THEN sql WHEN 'index' THEN tbl_name ELSE"    \
    " (SELECT group_concat(name || ' ' || type) FROM pragma_table_info(entry.name))" \
    " END FROM sqlite_master AS entry"

// The player may have added tables and views of their own.
static void check_layout(Database *db, int version) {
    g_autoptr(Database) model = database_open(DATABASE_IN_MEMORY, DATABASE_WRITE, 0, NULL);
    if (!model)
        return;
    if (schema_is_share(db))
        schema_lay_out_share(model);
    else
        schema_lay_out(model, version);
    g_autoptr(Query) wanted = database_query(model, LAYOUT, NULL);
    while (query_next(wanted)) {
        g_autoptr(Query) found =
            database_query(db, LAYOUT " WHERE name = ?1", DB_VALUES(query_value(wanted, 0)));
        require(db,
                query_next(found) && g_strcmp0(query_text(found, 1), query_text(wanted, 1)) == 0);
    }
}

static void check_blobs(Database *db) {
    g_autoptr(Query) ids = database_query(db, "SELECT id FROM blob ORDER BY id", NULL);
    while (query_next(ids))
        g_bytes_unref(blobs_load(db, query_int(ids, 0)));
}

static void check_content(Database *db, int version) {
    check_layout(db, version);
    require(db, database_number(db, "SELECT integrity_check = 'ok' FROM pragma_integrity_check(1)",
                                NULL));
    require(db, !database_number(db, "SELECT 1 FROM pragma_foreign_key_check", NULL));
    check_blobs(db);
}

void integrity_check_share(Database *db) {
    check_content(db, SHARE_VERSION);
}

void integrity_check(Database *db) {
    int64_t version = database_number(db, "PRAGMA user_version", NULL);
    require(db, schema_is_ours(db) && version >= 1 && version <= HIGHEST_LIKELY_VERSION);
    if (database_failed(db))
        return;
    if (version > schema_newest_version()) {
        schema_lay_out(db, schema_newest_version()); // refuses it, in the usual words
        return;
    }
    check_content(db, (int)version);
}

void integrity_check_pages(Database *db) {
    require(db, database_number(db, "SELECT quick_check = 'ok' FROM pragma_quick_check(1)", NULL));
}

void integrity_check_before_migration(Database *db) {
    int64_t version = database_number(db, "PRAGMA user_version", NULL);
    require(db, version <= HIGHEST_LIKELY_VERSION);
    if (version > 0 && version < schema_newest_version())
        integrity_check_pages(db);
}
