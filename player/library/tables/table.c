#include "library/tables/table.h"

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
    g_hash_table_unref(table->level_numbers);
    g_string_chunk_free(table->strings);
    g_free(table);
}

const TableLevel *table_level_of(const Table *table, const char *sha256, const char *md5) {
    gpointer number = sha256 != NULL ? g_hash_table_lookup(table->level_numbers, sha256) : NULL;
    if (number == NULL && md5 != NULL)
        number = g_hash_table_lookup(table->level_numbers, md5);
    return number != NULL ? &g_array_index(table->levels, TableLevel, GPOINTER_TO_UINT(number) - 1)
                          : NULL;
}

const char *table_entry_hash(const TableEntry *entry) {
    return *entry->sha256 != '\0' ? entry->sha256 : entry->md5;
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
