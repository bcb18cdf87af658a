#include "fuzzer.h"
#include "library/table_parse.h"

// The input is read as a table's page, and as a stored table, which holds a header and its data.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_free(table_parse_page(data, size));
    json_t *document = table_parse_json(data, size, NULL);
    g_autoptr(Table) table = document != NULL ? table_parse(document, NULL) : NULL;
    json_decref(document);
    for (guint i = 0; table != NULL && i < table->levels->len; i++) {
        const TableLevel *level = &g_array_index(table->levels, TableLevel, i);
        const TableEntry *entry = &g_array_index(level->entries, TableEntry, 0);
        g_autoptr(GPtrArray) levels = table_find_levels(table, entry->sha256, entry->md5);
        g_assert_true(g_ptr_array_find(levels, level, NULL));
    }
    return 0;
}
