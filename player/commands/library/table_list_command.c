#include "commands/library/library_commands.h"
#include "commands/output.h"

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

static Status run(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autoptr(LibraryPlaces) places = library_commands_places();
    g_autoptr(GPtrArray) tables = library_commands_find_tables(places, invocation->arguments);
    if (tables == NULL)
        return STATUS_FAILED;
    g_autoptr(Catalog) catalog = tables->len > 0 ? scan_load_catalog(places, NULL) : NULL;
    g_autoptr(json_t) rows = json_array();
    for (guint i = 0; i < tables->len; i++) {
        if (invocation->argument_count > 0)
            add_chart_rows(rows, tables->pdata[i], catalog);
        else
            json_array_append_new(rows, library_commands_describe_table(tables->pdata[i], catalog));
    }
    library_commands_print(rows, invocation->json);
    if (tables->len == 0 && !invocation->json)
        puts("There are no tables. Add one with `beatfall table add ADDRESS`.");
    return STATUS_DONE;
}

const Command table_list_command = {
    .name = "table list",
    .arguments = "[NAME…]",
    .max_arguments = ANY_NUMBER,
    .summary = "List the difficulty tables, or the charts of those named",
    .example = "table list Satellite",
    .run = run,
};
