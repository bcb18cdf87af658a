#include "library/entry_title.h"

static bool is_same_hash(const char *one, const char *other) {
    return *one != '\0' && g_str_equal(one, other);
}

static const char *title_among(const GArray *entries, const TableEntry *wanted) {
    for (guint i = 0; i < entries->len; i++) {
        const TableEntry *entry = &g_array_index(entries, TableEntry, i);
        if (*entry->title != '\0' &&
            (is_same_hash(entry->sha256, wanted->sha256) || is_same_hash(entry->md5, wanted->md5)))
            return entry->title;
    }
    return NULL;
}

static const char *title_in_table(const Table *table, const TableEntry *wanted) {
    const TableEntry *row = table_find_entry(table, wanted->sha256, wanted->md5);
    const char *title = row && *row->title != '\0' ? row->title : NULL;
    for (guint i = 0; !title && i < table->courses->len; i++)
        title = title_among(g_array_index(table->courses, TableCourse, i).charts, wanted);
    return title;
}

const char *entry_title(const Shelf *shelf, const TableEntry *entry) {
    if (*entry->title != '\0')
        return entry->title;
    const LibraryChart *chart = table_entry_chart(entry, shelf->catalog);
    const char *title = chart ? chart->title : NULL;
    for (guint i = 0; !title && i < shelf->tables->len; i++)
        title = title_in_table(shelf->tables->pdata[i], entry);
    if (title)
        return title;
    const ChartSummary *played =
        shelf_summary(shelf, &(LibraryChart){.sha256 = entry->sha256, .md5 = entry->md5});
    return played ? played->title : NULL;
}
