#include "screens/table_levels.h"

#include "library/table_store.h"

static void add_table(Levels *levels, const Table *table) {
    for (guint i = 0; i < table->levels->len; i++) {
        const TableLevel *listed = &g_array_index(table->levels, TableLevel, i);
        Level *level = levels_add(levels, table->name, listed->title);
        for (guint j = 0; j < listed->entries->len; j++) {
            const TableEntry *entry = &g_array_index(listed->entries, TableEntry, j);
            levels_add_chart(levels, level, entry->sha256, entry->md5);
        }
    }
}

Levels *table_levels_load(void) {
    g_autoptr(LibraryConfig) config = library_config_new(NULL);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(GPtrArray) tables = table_store_load(config, diagnostics);
    diagnostics_print(diagnostics, stderr);
    Levels *levels = levels_new();
    for (guint i = 0; i < tables->len; i++)
        add_table(levels, tables->pdata[i]);
    return levels;
}
