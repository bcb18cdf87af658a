// The commands of difficulty tables: `table add`, `list`, `update` and `remove`.
#include "base/error.h"
#include "commands/command.h"
#include "commands/output.h"
#include "commands/player_data.h"
#include "library/scan.h"
#include "library/table_store.h"

static size_t count_owned(const Table *table, const Catalog *catalog) {
    size_t owned = 0;
    for (guint i = 0; catalog != NULL && i < table->levels->len; i++) {
        const GArray *entries = g_array_index(table->levels, TableLevel, i).entries;
        for (guint j = 0; j < entries->len; j++) {
            const TableEntry *entry = &g_array_index(entries, TableEntry, j);
            owned += !entry->is_repeat && table_entry_chart(entry, catalog) != NULL;
        }
    }
    return owned;
}

// `catalog` may be NULL.
static json_t *describe_table(const Table *table, const Catalog *catalog) {
    g_autoptr(GDateTime) fetched = g_date_time_new_from_unix_utc(table->fetched_at);
    g_autofree char *date = g_date_time_format_iso8601(fetched);
    return json_pack("{s:s, s:s, s:i, s:I, s:I, s:i, s:s, s:s}", "name", table->name, "symbol",
                     table->symbol, "levels", (int)table->levels->len, "charts",
                     (json_int_t)table->entry_count, "owned",
                     (json_int_t)count_owned(table, catalog), "courses", (int)table->courses->len,
                     "updated_at", date, "source", table->source);
}

// Fetches and stores each of `sources`, and prints a row for each.
static Status add_tables(const char *const *sources, bool json) {
    g_autoptr(LibraryConfig) config = command_library_config();
    g_autoptr(Catalog) catalog = scan_load_catalog(config, NULL);
    g_autoptr(json_t) rows = json_array();
    Status status = STATUS_DONE;
    for (; *sources != NULL; sources++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Table) table = table_store_add(config, *sources, NULL, &error);
        if (table == NULL) {
            status = output_failure(*sources, error, json);
            continue;
        }
        if (table->skipped_rows > 0)
            command_warn(*sources, "rows without a level or a hash are left out (%zu)",
                         table->skipped_rows);
        for (guint i = 0; i < table->courses->len; i++) {
            const TableCourse *course = &g_array_index(table->courses, TableCourse, i);
            if (!table_course_is_whole(course))
                command_warn(
                    *sources,
                    "the course '%s' cannot be played: one of its charts has no valid hash",
                    course->name);
        }
        json_array_append_new(rows, describe_table(table, catalog));
    }
    output_table(rows, json ? OUTPUT_JSON : OUTPUT_TEXT);
    return status;
}

static gboolean table_is_named(gconstpointer item, gconstpointer name) {
    const Table *table = item;
    return g_ascii_strcasecmp(table->name, name) == 0 || strcmp(table->symbol, name) == 0 ||
           strcmp(table->source, name) == 0;
}

// The tables that `names` mean, by name, symbol or source; all for no names. Reports a name that
// means none, and returns NULL.
static GPtrArray *find_tables(const LibraryConfig *config, char **names) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(GPtrArray) tables = table_store_load(config, diagnostics);
    diagnostics_print(diagnostics, stderr);
    if (*names == NULL)
        return g_steal_pointer(&tables);

    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func((GDestroyNotify)table_free);
    for (; *names != NULL; names++) {
        guint index = 0;
        if (g_ptr_array_find_with_equal_func(tables, *names, table_is_named, &index)) {
            g_ptr_array_add(found, g_ptr_array_steal_index(tables, index));
        } else if (!g_ptr_array_find_with_equal_func(found, *names, table_is_named, NULL)) {
            g_autoptr(GError) error = NULL;
            error_set(&error, ERROR_NOT_FOUND, "no such table; `beatfall table list` names them");
            command_fail(*names, error);
            return NULL;
        }
    }
    return g_steal_pointer(&found);
}

// ---- table add ----

static Status run_table_add(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    return add_tables((const char *const *)invocation->arguments, invocation->json);
}

// ---- table list ----

static void add_chart_rows(json_t *rows, const Table *table, const Catalog *catalog) {
    for (guint i = 0; i < table->levels->len; i++) {
        const TableLevel *level = &g_array_index(table->levels, TableLevel, i);
        for (guint j = 0; j < level->entries->len; j++) {
            const TableEntry *entry = &g_array_index(level->entries, TableEntry, j);
            const LibraryChart *chart = catalog != NULL ? table_entry_chart(entry, catalog) : NULL;
            json_array_append_new(rows,
                                  json_pack("{s:s, s:s, s:s, s:o, s:s, s:s}", "level", level->title,
                                            "title", chart != NULL ? chart->title : entry->title,
                                            "hash", table_entry_hash(entry), "file",
                                            output_string(chart != NULL ? chart->path : NULL),
                                            "url", entry->url, "url_diff", entry->url_diff));
        }
    }
}

static Status run_table_list(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autoptr(LibraryConfig) config = command_library_config();
    g_autoptr(GPtrArray) tables = find_tables(config, invocation->arguments);
    if (tables == NULL)
        return STATUS_FAILED;
    g_autoptr(Catalog) catalog = tables->len > 0 ? scan_load_catalog(config, NULL) : NULL;
    g_autoptr(json_t) rows = json_array();
    for (guint i = 0; i < tables->len; i++) {
        if (invocation->argument_count > 0)
            add_chart_rows(rows, tables->pdata[i], catalog);
        else
            json_array_append_new(rows, describe_table(tables->pdata[i], catalog));
    }
    output_table(rows, invocation->json ? OUTPUT_JSON : OUTPUT_TEXT);
    if (tables->len == 0 && !invocation->json)
        puts("There are no tables. Add one with `beatfall table add ADDRESS`.");
    return STATUS_DONE;
}

// ---- table update ----

static Status run_table_update(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autoptr(LibraryConfig) config = command_library_config();
    g_autoptr(GPtrArray) tables = find_tables(config, invocation->arguments);
    if (tables == NULL)
        return STATUS_FAILED;
    g_autofree const char **sources = g_new0(const char *, tables->len + 1);
    for (guint i = 0; i < tables->len; i++)
        sources[i] = ((const Table *)tables->pdata[i])->source;
    return add_tables(sources, invocation->json);
}

// ---- table remove ----

static Status run_table_remove(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autoptr(LibraryConfig) config = command_library_config();
    g_autoptr(GPtrArray) tables = find_tables(config, invocation->arguments);
    if (tables == NULL)
        return STATUS_FAILED;
    for (guint i = 0; i < tables->len; i++) {
        const Table *table = tables->pdata[i];
        g_autoptr(GError) error = NULL;
        if (!table_store_remove(config, table->id, &error))
            return command_fail(table->name, error);
        g_autoptr(json_t) record = json_pack("{s:s}", "removed", table->name);
        output_record(record, invocation->json);
    }
    return STATUS_DONE;
}

const Command TABLE_COMMANDS[] = {
    {
        .name = "table add",
        .arguments = "ADDRESS|FILE…",
        .min_arguments = 1,
        .max_arguments = ANY_NUMBER,
        .takes_paths = true,
        .summary = "Add a difficulty table by its page or its header",
        .example = "table add https://example.org/table.html",
        .run = run_table_add,
    },
    {
        .name = "table list",
        .arguments = "[NAME…]",
        .max_arguments = ANY_NUMBER,
        .summary = "List the difficulty tables, or the charts of those named",
        .example = "table list Satellite",
        .run = run_table_list,
    },
    {
        .name = "table update",
        .arguments = "[NAME…]",
        .max_arguments = ANY_NUMBER,
        .summary = "Fetch difficulty tables again: those named, or all",
        .example = "table update",
        .run = run_table_update,
    },
    {
        .name = "table remove",
        .arguments = "NAME…",
        .min_arguments = 1,
        .max_arguments = ANY_NUMBER,
        .summary = "Remove difficulty tables; scores and course results stay",
        .example = "table remove Satellite",
        .run = run_table_remove,
    },
    {0},
};
