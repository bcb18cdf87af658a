#include "db/foreign_songs.h"

#include "base/text.h"
#include "db/database.h"

enum { WAIT_MS = 2000 };

static bool has_column(Database *file, const char *table, const char *column) {
    return database_number(file,
                           "SELECT 1 FROM sqlite_master AS entry, pragma_table_info(entry.name) c"
                           " WHERE entry.type = 'table' AND lower(entry.name) = ?1"
                           " AND lower(c.name) = ?2",
                           DB_VALUES(db_text(table), db_text(column)));
}

// Columns vary by version, so a row is kept by their names.
static json_t *row_of(const Query *query) {
    json_t *row = json_object();
    for (int i = 0; i < query_column_count(query); i++) {
        DbValue value = query_value(query, i);
        g_autofree char *name = g_ascii_strdown(query_column_name(query, i), -1);
        g_autofree char *text =
            value.type == DB_TEXT ? text_decode_8bit(value.text, strlen(value.text)) : NULL;
        if (text)
            json_object_set_new(row, name, json_string(text));
        else if (value.type == DB_INT || value.type == DB_REAL)
            json_object_set_new(row, name, json_real(query_real(query, i)));
    }
    return row;
}

static json_t *rows_of(Database *file, const char *sql) {
    json_t *rows = json_array();
    g_autoptr(Query) query = sql ? database_query(file, sql, NULL) : NULL;
    while (query && query_next(query))
        json_array_append_new(rows, row_of(query));
    return rows;
}

static json_t *checked(Database *file, json_t *result, GError **error) {
    if (database_check(file, error))
        return result;
    json_decref(result);
    return NULL;
}

// In beatoraja, bits 1 and 2 mark a favourite song and chart, and those above hide them. In LR2, 2
// hides one.
static const char *favourites_sql(Database *file) {
    if (has_column(file, "review", "favorite"))
        return "SELECT sha256 FROM review WHERE favorite & 3";
    if (!has_column(file, "song", "favorite"))
        return NULL;
    return has_column(file, "song", "sha256") ? "SELECT sha256, title FROM song WHERE favorite & 3"
                                              : "SELECT path, title FROM song WHERE favorite = 1";
}

json_t *foreign_songs_favourites(const char *path, GError **error) {
    g_autoptr(Database) file = database_open(path, DATABASE_FOREIGN, WAIT_MS, error);
    return file ? checked(file, rows_of(file, favourites_sql(file)), error) : NULL;
}

static char *id_of(const json_t *row) {
    return g_strdup_printf("%.0f", json_number_value(json_object_get(row, "playlist_id")));
}

static void add_entries(Database *file, const json_t *playlists) {
    g_autoptr(GHashTable) lists = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < json_array_size(playlists); i++) {
        json_t *playlist = json_array_get(playlists, i), *rows = json_array();
        json_object_set_new(playlist, "rows", rows);
        g_hash_table_insert(lists, id_of(playlist), rows);
    }
    g_autoptr(Query) query = database_query(file, "SELECT * FROM playlist_entry", NULL);
    while (query_next(query)) {
        json_t *row = row_of(query);
        g_autofree char *id = id_of(row);
        json_t *rows = g_hash_table_lookup(lists, id);
        if (rows && json_number_value(json_object_get(row, "is_removed")) == 0)
            json_array_append(rows, row);
        json_decref(row);
    }
}

json_t *foreign_songs_playlists(const char *path, GError **error) {
    g_autoptr(Database) file = database_open(path, DATABASE_FOREIGN, WAIT_MS, error);
    if (!file)
        return NULL;
    bool has_any = has_column(file, "playlist", "playlist_id") &&
                   has_column(file, "playlist_entry", "playlist_id");
    json_t *playlists = rows_of(file, has_any ? "SELECT * FROM playlist" : NULL);
    if (has_any)
        add_entries(file, playlists);
    return checked(file, playlists, error);
}
