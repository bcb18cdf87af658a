#include "db/scores/internal.h"
#include "library/shelves/shelf_contents.h"

#include <glib/gi18n.h>
#include <string.h>

#define LEVEL_PREFIX "/level:"
#define COURSES "/courses"

static const LibraryChart *find_chart(const ListingBuilder *builder, const TableEntry *entry) {
    return table_entry_chart(entry, builder->sources->catalog);
}

static void fill_level(ListingBuilder *builder, const Table *table, const TableLevel *level,
                       bool skips_repeats) {
    listing_builder_set_title(builder, level->title, false);
    for (guint i = 0; i < level->entries->len; i++) {
        const TableEntry *entry = &g_array_index(level->entries, TableEntry, i);
        if (entry->is_repeat && skips_repeats)
            continue;
        const LibraryChart *chart = find_chart(builder, entry);
        ListingRow row = {
            .kind = LISTING_ROW_MISSING,
            .key = table_entry_hash(entry),
            .title = *entry->title != '\0' ? entry->title : table_entry_hash(entry),
            .artist = entry->artist,
            .table = table,
            .entry = entry,
        };
        if (chart != NULL)
            listing_builder_add_chart(builder, chart, row);
        else if (builder->query->show != LISTING_SHOW_CLEARED)
            listing_builder_add_row(builder, row);
    }
}

static int rank_of_lamp(const char *lamp) {
    for (int rank = 1; rank < LISTING_LAMP_RANKS; rank++)
        if (g_strcmp0(lamp, lamp_name_of_rank(rank)) == 0)
            return rank;
    return 0;
}

static void fill_courses(ListingBuilder *builder, const Table *table) {
    listing_builder_set_title(builder, N_("Courses"), true);
    for (guint i = 0; i < table->courses->len; i++) {
        const TableCourse *course = &g_array_index(table->courses, TableCourse, i);
        g_autofree const LibraryChart **charts = g_new(const LibraryChart *, course->charts->len);
        for (guint j = 0; j < course->charts->len; j++)
            charts[j] = find_chart(builder, &g_array_index(course->charts, TableEntry, j));
        const CourseRecord *best =
            g_hash_table_lookup(builder->sources->scores->best_by_course, course->key);
        g_autofree char *key = g_strconcat(course->key, course->name, NULL);
        listing_builder_add_row(builder,
                                (ListingRow){
                                    .kind = LISTING_ROW_COURSE,
                                    .key = key,
                                    .title = course->name,
                                    .artist = table->name,
                                    .lamp_rank = best != NULL ? rank_of_lamp(best->lamp) : 0,
                                    .charts = charts,
                                    .chart_count = course->charts->len,
                                    .table = table,
                                    .course = course,
                                    .course_best = best,
                                });
    }
}

static void fill_table(ListingBuilder *builder, const Table *table) {
    listing_builder_set_title(builder, table->name, false);
    for (guint i = 0; i < table->levels->len; i++) {
        const TableLevel *level = &g_array_index(table->levels, TableLevel, i);
        g_autofree char *address =
            g_strconcat("table:", table->id, LEVEL_PREFIX, level->name, NULL);
        ListingBuilder inside = listing_builder_enter_folder(
            builder, (ListingRow){.key = address, .title = level->title, .table = table});
        // The table's own tally counts a chart once, however many of its levels list it.
        fill_level(&inside, table, level, builder->listing == NULL);
    }
    if (table->courses->len > 0 && builder->listing != NULL) { // courses are not among its charts
        g_autofree char *address = g_strconcat("table:", table->id, COURSES, NULL);
        ListingRow row = {
            .key = address, .title = N_("Courses"), .title_is_ours = true, .table = table};
        ListingBuilder inside = listing_builder_enter_folder(builder, row);
        fill_courses(&inside, table);
    }
}

static void fill_part(ListingBuilder *builder, const Table *table, const char *part) {
    if (*part == '\0')
        fill_table(builder, table);
    else if (strcmp(part, COURSES) == 0)
        fill_courses(builder, table);
    for (guint i = 0; i < table->levels->len && g_str_has_prefix(part, LEVEL_PREFIX); i++) {
        const TableLevel *level = &g_array_index(table->levels, TableLevel, i);
        if (strcmp(level->name, part + strlen(LEVEL_PREFIX)) == 0)
            fill_level(builder, table, level, false);
    }
}

void listing_contents_fill_table(ListingBuilder *builder, const char *address) {
    const GPtrArray *tables = builder->sources->tables;
    for (guint i = 0; i < tables->len; i++) {
        const Table *table = tables->pdata[i];
        if (g_str_has_prefix(address, table->id)) {
            fill_part(builder, table, address + strlen(table->id));
            return;
        }
    }
}
