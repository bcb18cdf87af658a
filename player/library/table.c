#include "library/table.h"

void table_free(Table *table) {
    if (table == NULL)
        return;
    for (guint i = 0; i < table->levels->len; i++)
        g_array_unref(g_array_index(table->levels, TableLevel, i).entries);
    for (guint i = 0; i < table->courses->len; i++) {
        TableCourse *course = &g_array_index(table->courses, TableCourse, i);
        g_array_unref(course->charts);
        g_ptr_array_unref(course->constraints);
        g_array_unref(course->trophies);
    }
    g_array_unref(table->levels);
    g_array_unref(table->courses);
    g_hash_table_unref(table->positions);
    g_string_chunk_free(table->strings);
    g_free(table);
}

static const GArray *positions_of(const Table *table, const char *hash) {
    return hash != NULL ? g_hash_table_lookup(table->positions, hash) : NULL;
}

static const TableLevel *level_at(const GArray *positions, guint index) {
    return positions != NULL && index < positions->len
               ? g_array_index(positions, TablePosition, index).level
               : NULL;
}

// One row may give only the SHA-256 and another only the MD5, so the two lists are merged.
GPtrArray *table_find_levels(const Table *table, const char *sha256, const char *md5) {
    const GArray *by_sha256 = positions_of(table, sha256), *by_md5 = positions_of(table, md5);
    GPtrArray *levels = g_ptr_array_new();
    for (guint i = 0, j = 0;;) {
        const TableLevel *a = level_at(by_sha256, i), *b = level_at(by_md5, j);
        const TableLevel *first = a != NULL && (b == NULL || a <= b) ? a : b;
        if (first == NULL)
            return levels;
        g_ptr_array_add(levels, (TableLevel *)first);
        i += a == first;
        j += b == first;
    }
}

const TableEntry *table_find_entry(const Table *table, const char *sha256, const char *md5) {
    const GArray *positions = positions_of(table, sha256);
    if (positions == NULL)
        positions = positions_of(table, md5);
    return positions != NULL ? g_array_index(positions, TablePosition, 0).entry : NULL;
}

const char *table_entry_hash(const TableEntry *entry) {
    return *entry->sha256 != '\0' ? entry->sha256 : entry->md5;
}

const LibraryChart *table_entry_chart(const TableEntry *entry, const Catalog *catalog) {
    const LibraryChart *chart = catalog_find_chart(catalog, entry->sha256);
    return chart != NULL ? chart : catalog_find_chart(catalog, entry->md5);
}

bool table_course_is_whole(const TableCourse *course) {
    for (guint i = 0; i < course->charts->len; i++)
        if (*table_entry_hash(&g_array_index(course->charts, TableEntry, i)) == '\0')
            return false;
    return true;
}

bool table_trophy_is_earned(const TableTrophy *trophy, int notes, int ex_score, int bp) {
    return notes > 0 && 100.0 * bp / notes <= trophy->miss_rate &&
           50.0 * ex_score / notes >= trophy->score_rate;
}

const TableTrophy *table_course_trophy(const TableCourse *course, int notes, int ex_score, int bp) {
    const TableTrophy *best = NULL;
    for (guint i = 0; i < course->trophies->len; i++) {
        const TableTrophy *trophy = &g_array_index(course->trophies, TableTrophy, i);
        if (!table_trophy_is_earned(trophy, notes, ex_score, bp))
            continue;
        if (best == NULL || trophy->score_rate > best->score_rate ||
            (trophy->score_rate == best->score_rate && trophy->miss_rate < best->miss_rate))
            best = trophy;
    }
    return best;
}

bool table_is_web_address(const char *address) {
    const char *scheme = g_uri_peek_scheme(address);
    return g_strcmp0(scheme, "http") == 0 || g_strcmp0(scheme, "https") == 0;
}
