#include "commands/library/library_commands.h"

#include "base/error.h"
#include "base/heap.h"
#include "chart/chart.h"
#include "commands/output.h"
#include "library/tables/table_store.h"
#include "screens/library_setup.h"

#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

Settings *library_commands_load_settings(void) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Settings *settings = settings_load(NULL, diagnostics);
    diagnostics_print(diagnostics, stderr);
    return settings;
}

LibraryPlaces *library_commands_places(void) {
    g_autoptr(Settings) settings = library_commands_load_settings();
    return library_setup_places(settings);
}

static void show_progress(const ScanProgress *progress, void *unused) {
    fprintf(stderr, CLEAR_LINE "Reading charts: %zu of %zu%s", (size_t)progress->read,
            (size_t)progress->found, progress->has_found_all ? "" : "+");
}

static void print_warnings_within(const Diagnostics *diagnostics, const char *folder) {
    for (size_t i = 0; i < diagnostics_count(diagnostics); i++) {
        const Diagnostic *warning = diagnostics_get(diagnostics, i);
        if (library_path_is_within(warning->place.file, folder))
            command_warn(warning->place.file, "%s", warning->message);
    }
}

bool library_commands_scan(const LibraryPlaces *places, const char *warn_within,
                           ScanResult *result) {
    heap_keep_freed_memory();
    bool is_terminal = isatty(STDERR_FILENO);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(GError) error = NULL;
    ScanOptions options = {.on_progress = is_terminal ? show_progress : NULL};
    bool succeeded = scan_run(places, options, result, diagnostics, &error);
    if (is_terminal)
        fputs(CLEAR_LINE, stderr);
    if (warn_within != NULL)
        print_warnings_within(diagnostics, warn_within);
    else
        diagnostics_print(diagnostics, stderr);
    if (!succeeded)
        command_fail(places->database, error);
    return succeeded;
}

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

json_t *library_commands_describe_table(const Table *table, const Catalog *catalog) {
    g_autoptr(GDateTime) fetched = g_date_time_new_from_unix_utc(table->fetched_at);
    g_autofree char *date = g_date_time_format_iso8601(fetched);
    return json_pack("{s:s, s:s, s:i, s:I, s:I, s:i, s:s, s:s}", "name", table->name, "symbol",
                     table->symbol, "levels", (int)table->levels->len, "charts",
                     (json_int_t)table->entry_count, "owned",
                     (json_int_t)count_owned(table, catalog), "courses", (int)table->courses->len,
                     "updated_at", date, "source", table->source);
}

void library_commands_print(const json_t *rows, bool json) {
    if (json_array_size(rows) > 0)
        output_table(rows, json ? OUTPUT_JSON : OUTPUT_TEXT);
}

Status library_commands_add_tables(const char *const *sources, bool json) {
    g_autoptr(LibraryPlaces) places = library_commands_places();
    g_autoptr(Catalog) catalog = scan_load_catalog(places, NULL);
    g_autoptr(json_t) rows = json_array();
    Status status = STATUS_DONE;
    for (; *sources != NULL; sources++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Table) table = table_store_add(places, *sources, NULL, &error);
        if (table == NULL) {
            status = library_commands_fail(*sources, error, json);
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
        json_array_append_new(rows, library_commands_describe_table(table, catalog));
    }
    library_commands_print(rows, json);
    return status;
}

Status library_commands_fail(const char *file, const GError *error, bool json) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    diagnostics_add_gerror(diagnostics, file, error);
    output_failed_file(file, diagnostics, json);
    return STATUS_FAILED;
}

static gboolean table_is_named(gconstpointer item, gconstpointer name) {
    const Table *table = item;
    return g_ascii_strcasecmp(table->name, name) == 0 || strcmp(table->symbol, name) == 0 ||
           strcmp(table->source, name) == 0;
}

GPtrArray *library_commands_find_tables(const LibraryPlaces *places, char **names) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(GPtrArray) tables = table_store_load(places, diagnostics);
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
