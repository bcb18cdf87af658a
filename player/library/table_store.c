#include "library/table_store.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "library/score_charts.h"
#include "library/table_fetch.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

// Text in a Japanese encoding grows by half when it is stored as UTF-8.
#define MOST_STORED_BYTES (2 * LIMIT_TABLE_BYTES)

static char *path_of(const LibraryConfig *config, const char *id) {
    g_autofree char *name = g_strconcat("tables/", id, ".json", NULL);
    return library_config_data_path(config, name);
}

static Table *load_table(const char *path, GError **error) {
    size_t size = 0;
    g_autofree char *bytes = file_read(path, MOST_STORED_BYTES, &size, error);
    json_t *document = bytes != NULL ? table_parse_json(bytes, size, error) : NULL;
    Table *table = document != NULL ? table_parse(document, error) : NULL;
    json_decref(document);
    return table;
}

static int compare_tables(gconstpointer left, gconstpointer right) {
    const Table *a = *(const Table *const *)left, *b = *(const Table *const *)right;
    int order = g_ascii_strcasecmp(a->name, b->name);
    return order != 0 ? order : strcmp(a->source, b->source);
}

GPtrArray *table_store_load(const LibraryConfig *config, Diagnostics *diagnostics) {
    GPtrArray *tables = g_ptr_array_new_with_free_func((GDestroyNotify)table_free);
    g_autofree char *folder = library_config_data_path(config, "tables");
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
        if (!file_has_extension(name, ".json"))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GError) error = NULL;
        Table *table = load_table(path, &error);
        if (table != NULL)
            g_ptr_array_add(tables, table);
        else if (error != NULL)
            diagnostics_warn(diagnostics, (Place){.file = path}, "%s", error->message);
    }
    g_ptr_array_sort(tables, compare_tables);
    return tables;
}

// Takes `document`, which is NULL after a failure.
static Table *store(const LibraryConfig *config, json_t *document, GError **error) {
    g_autoptr(Table) table = document != NULL ? table_parse(document, error) : NULL;
    g_autofree char *text = table != NULL ? json_dumps(document, JSON_COMPACT) : NULL;
    json_decref(document);
    if (table == NULL)
        return NULL;
    g_autofree char *path = path_of(config, table->id);
    if (!file_write(path, text, strlen(text), error))
        return NULL;
    score_charts_name_from_table(config, table, NULL); // if not now, then at the next scan
    return g_steal_pointer(&table);
}

Table *table_store_add(const LibraryConfig *config, const char *source,
                       const atomic_bool *cancelled, GError **error) {
    return store(config, table_fetch(source, cancelled, error), error);
}

Table *table_store_put(const LibraryConfig *config, const char *source, json_t *header,
                       json_t *rows, int64_t fetched_at, GError **error) {
    g_autofree char *address = table_fetch_address(source);
    return store(config,
                 json_pack("{s:i, s:s, s:I, s:O, s:[O]}", "version", TABLE_DOCUMENT_VERSION,
                           "source", address, "fetched_at", (json_int_t)fetched_at, "header",
                           header, "data", rows),
                 error);
}

bool table_store_has(const GPtrArray *tables, const char *source, const char *name) {
    g_autofree char *address = table_fetch_address(source);
    for (guint i = 0; i < tables->len; i++) {
        const Table *table = tables->pdata[i];
        if (g_strcmp0(table->source, address) == 0 || g_strcmp0(table->name, name) == 0)
            return true;
    }
    return false;
}

bool table_store_remove(const LibraryConfig *config, const char *id, GError **error) {
    g_autofree char *path = path_of(config, id);
    return g_unlink(path) == 0 || error_set_errno(error, errno);
}
