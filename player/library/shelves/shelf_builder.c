#include "library/shelves/shelf_builder.h"

#include "library/shelves/shelf_contents.h"
#include "library/shelves/shelf_order.h"

#include <string.h>

enum { STRING_BLOCK_BYTES = 1 << 14 };

typedef struct ShelfStorage {
    ShelfSources *sources;
    GArray *rows;
    GHashTable *row_numbers; // by key; one more than the index
    GStringChunk *strings;
    GPtrArray *allocations;
    GPtrArray *playable_songs; // of rows
} ShelfStorage;

static void *own(ShelfStorage *storage, void *allocation) {
    g_ptr_array_add(storage->allocations, allocation);
    return allocation;
}

static int lamp_rank_of(const ShelfBuilder *builder, const LibraryChart *chart) {
    return builder->sources->lamp_ranks[chart - builder->sources->catalog->charts];
}

static bool passes(const ShelfBuilder *builder, const LibraryChart *chart) {
    const ShelfQuery *query = builder->query;
    if ((builder->matches != NULL &&
         !builder->matches[chart - builder->sources->catalog->charts]) ||
        (query->mode != SHELF_ANY_MODE && chart->mode != query->mode) ||
        chart->level < query->min_level ||
        (query->max_level > 0 && chart->level > query->max_level))
        return false;
    switch (query->show) {
    case SHELF_SHOW_UNPLAYED:
        return lamp_rank_of(builder, chart) == 0;
    case SHELF_SHOW_UNCLEARED:
        return lamp_rank_of(builder, chart) < SHELF_CLEARED_RANK;
    case SHELF_SHOW_CLEARED:
        return lamp_rank_of(builder, chart) >= SHELF_CLEARED_RANK;
    default:
        return true;
    }
}

static void count_lamp(ShelfTally *tally, int lamp_rank) {
    tally->lamp_rank = tally->chart_count == 0 ? lamp_rank : MIN(tally->lamp_rank, lamp_rank);
    tally->chart_count++;
    tally->lamp_counts[lamp_rank]++;
}

void shelf_builder_set_title(ShelfBuilder *builder, const char *title, bool is_ours) {
    if (builder->shelf != NULL) {
        builder->shelf->title = g_string_chunk_insert(builder->shelf->storage->strings, title);
        builder->shelf->title_is_ours = is_ours;
    }
}

void shelf_builder_add_row(ShelfBuilder *builder, ShelfRow row) {
    if (builder->counted != NULL) {
        if (row.kind == SHELF_ROW_MISSING)
            builder->counted->missing_count++;
        else
            count_lamp(builder->counted, row.lamp_rank);
        return;
    }
    ShelfStorage *storage = builder->shelf->storage;
    if (g_hash_table_contains(storage->row_numbers, row.key))
        return;
    row.key = g_string_chunk_insert(storage->strings, row.key);
    if (row.artist == NULL)
        row.artist = "";
    if (row.chart_count > 0)
        row.charts = own(storage, g_memdup2(row.charts, row.chart_count * sizeof(void *)));
    g_array_append_val(storage->rows, row);
    g_hash_table_insert(storage->row_numbers, (char *)row.key,
                        GUINT_TO_POINTER(storage->rows->len));
}

void shelf_builder_add_chart(ShelfBuilder *builder, const LibraryChart *chart, ShelfRow row) {
    if (!passes(builder, chart))
        return;
    row.kind = SHELF_ROW_SONG;
    row.lamp_rank = lamp_rank_of(builder, chart);
    row.song = catalog_song_of(builder->sources->catalog, chart);
    row.key = chart->path;
    row.title = row.song->title;
    row.artist = chart->artist;
    row.charts = &chart;
    row.chart_count = 1;
    shelf_builder_add_row(builder, row);
}

void shelf_builder_add_song(ShelfBuilder *builder, const Song *song) {
    if (builder->counted != NULL) {
        for (size_t i = 0; i < song->chart_count; i++)
            if (passes(builder, &song->charts[i]))
                count_lamp(builder->counted, lamp_rank_of(builder, &song->charts[i]));
        return;
    }
    g_autofree const LibraryChart **charts = g_new(const LibraryChart *, song->chart_count);
    ShelfRow row = {.kind = SHELF_ROW_SONG, .title = song->title, .song = song, .charts = charts};
    for (size_t i = 0; i < song->chart_count; i++) {
        if (passes(builder, &song->charts[i])) {
            charts[row.chart_count++] = &song->charts[i];
            row.lamp_rank = MAX(row.lamp_rank, lamp_rank_of(builder, &song->charts[i]));
        }
    }
    if (row.chart_count == 0)
        return;
    g_autofree char *key = g_strconcat(song->folder, "\n", song->title, NULL);
    row.key = key;
    row.artist = charts[0]->artist;
    shelf_builder_add_row(builder, row);
}

ShelfBuilder shelf_builder_enter_folder(ShelfBuilder *builder, ShelfRow row) {
    if (builder->counted != NULL)
        return *builder;
    ShelfStorage *storage = builder->shelf->storage;
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(storage->row_numbers, row.key));
    if (number == 0) {
        row.kind = SHELF_ROW_FOLDER;
        row.title = g_string_chunk_insert(storage->strings, row.title);
        row.tally = own(storage, g_new0(ShelfTally, 1));
        shelf_builder_add_row(builder, row);
        number = storage->rows->len;
    }
    return (ShelfBuilder){
        .sources = builder->sources,
        .query = builder->query,
        .counted = (ShelfTally *)g_array_index(storage->rows, ShelfRow, number - 1).tally,
    };
}

void shelf_builder_sort_folders(ShelfBuilder *builder) {
    if (builder->shelf != NULL)
        shelf_order_folders(builder->shelf->storage->rows);
}

Shelf *shelf_new_empty(ShelfSources *sources) {
    ShelfStorage *storage = g_new(ShelfStorage, 1);
    *storage = (ShelfStorage){
        .sources = shelf_sources_ref(sources),
        .rows = g_array_new(false, false, sizeof(ShelfRow)),
        .row_numbers = g_hash_table_new(g_str_hash, g_str_equal),
        .strings = g_string_chunk_new(STRING_BLOCK_BYTES),
        .allocations = g_ptr_array_new_with_free_func(g_free),
        .playable_songs = g_ptr_array_new(),
    };
    Shelf *shelf = g_new(Shelf, 1);
    *shelf = (Shelf){
        .query = {.address = SHELF_TOP, .search = "", .mode = SHELF_ANY_MODE},
        .title = "",
        .catalog = sources->catalog,
        .tables = sources->tables,
        .storage = storage,
    };
    return shelf;
}

static bool is_left_out(const ShelfRow *row) {
    return row->kind == SHELF_ROW_FOLDER && row->table == NULL && row->tally->chart_count == 0;
}

static void publish_rows(Shelf *shelf) {
    ShelfStorage *storage = shelf->storage;
    shelf->rows = (ShelfRow *)(void *)storage->rows->data;
    g_hash_table_remove_all(storage->row_numbers);
    for (guint i = 0; i < storage->rows->len; i++) {
        if (is_left_out(&shelf->rows[i]))
            continue;
        ShelfRow *row = &shelf->rows[shelf->row_count++];
        *row = shelf->rows[i];
        if (row->kind == SHELF_ROW_FOLDER)
            row->lamp_rank = row->tally->lamp_rank;
        if (row->kind == SHELF_ROW_SONG && row->charts[0]->is_available)
            g_ptr_array_add(storage->playable_songs, row);
        g_hash_table_insert(storage->row_numbers, (char *)row->key,
                            GSIZE_TO_POINTER(shelf->row_count));
    }
}

Shelf *shelf_build(ShelfSources *sources, const ShelfQuery *query, const bool *matches) {
    Shelf *shelf = shelf_new_empty(sources);
    GStringChunk *strings = shelf->storage->strings;
    shelf->query = *query;
    shelf->query.address =
        g_string_chunk_insert(strings, query->address != NULL ? query->address : SHELF_TOP);
    shelf->query.search =
        g_string_chunk_insert(strings, query->search != NULL ? query->search : "");

    ShelfBuilder builder = {.sources = sources, .query = query, .matches = matches, .shelf = shelf};
    shelf_contents_fill(&builder, matches != NULL ? SHELF_ALL : shelf->query.address);
    if (matches != NULL)
        shelf_builder_set_title(&builder, shelf->query.search, false);
    if (!builder.keeps_order)
        shelf_order_songs(shelf->storage->rows, query->sort);
    publish_rows(shelf);
    return shelf;
}

void shelf_free(Shelf *shelf) {
    if (shelf == NULL)
        return;
    ShelfStorage *storage = shelf->storage;
    g_array_unref(storage->rows);
    g_hash_table_unref(storage->row_numbers);
    g_string_chunk_free(storage->strings);
    g_ptr_array_unref(storage->allocations);
    g_ptr_array_unref(storage->playable_songs);
    shelf_sources_unref(storage->sources);
    g_free(storage);
    g_free(shelf);
}

bool shelf_has_own_songs(const Shelf *shelf) {
    for (size_t i = 0; i < shelf->catalog->song_count; i++)
        if (!library_path_is_within(shelf->catalog->songs[i].folder,
                                    shelf->storage->sources->places->bundled))
            return true;
    return false;
}

bool shelf_row_has_all_charts(const ShelfRow *row) {
    for (size_t i = 0; i < row->chart_count; i++)
        if (row->charts[i] == NULL || !row->charts[i]->is_available)
            return false;
    return row->chart_count > 0;
}

bool shelf_has_trophy(const Shelf *shelf, const TableCourse *course, const TableTrophy *trophy) {
    const GPtrArray *results = shelf->storage->sources->scores->course_results;
    for (guint i = 0; results != NULL && i < results->len; i++) {
        const CourseRecord *result = results->pdata[i];
        if (g_strcmp0(result->course_key, course->key) == 0 &&
            table_trophy_is_earned(trophy, result->max_ex_score / 2, result->ex_score, result->bp))
            return true;
    }
    return false;
}

bool shelf_is_favourite(const Shelf *shelf, const LibraryChart *chart) {
    return g_hash_table_contains(shelf->storage->sources->favourites, chart->sha256);
}

const ChartSummary *shelf_summary(const Shelf *shelf, const LibraryChart *chart) {
    return shelf_sources_summary(shelf->storage->sources, chart);
}

size_t shelf_find_row(const Shelf *shelf, const char *key, size_t fallback) {
    size_t number =
        key != NULL ? GPOINTER_TO_SIZE(g_hash_table_lookup(shelf->storage->row_numbers, key)) : 0;
    return number > 0 ? number - 1 : fallback;
}

size_t shelf_random_song(const Shelf *shelf, uint64_t random) {
    const GPtrArray *songs = shelf->storage->playable_songs;
    if (songs->len == 0)
        return shelf->row_count;
    return (size_t)((const ShelfRow *)songs->pdata[random % songs->len] - shelf->rows);
}
