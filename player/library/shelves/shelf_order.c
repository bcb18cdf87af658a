#include "library/shelves/shelf_order.h"

#include "library/titles.h"

#include <string.h>

static int compare_folders(gconstpointer left, gconstpointer right, gpointer keys) {
    const ListingRow *a = left, *b = right;
    if (a->kind != LISTING_ROW_FOLDER || b->kind != LISTING_ROW_FOLDER)
        return (b->kind == LISTING_ROW_FOLDER) - (a->kind == LISTING_ROW_FOLDER);
    return strcmp(g_hash_table_lookup(keys, a->title), g_hash_table_lookup(keys, b->title));
}

void listing_order_folders(GArray *rows) {
    g_autoptr(GHashTable) keys = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < rows->len; i++) {
        const ListingRow *row = &g_array_index(rows, ListingRow, i);
        if (row->kind == LISTING_ROW_FOLDER) {
            g_autofree char *folded = title_fold(row->title);
            g_hash_table_insert(keys, (char *)row->title,
                                g_utf8_collate_key_for_filename(folded, -1));
        }
    }
    g_array_sort_with_data(rows, compare_folders, keys);
}

static const LibraryChart *hardest_chart(const ListingRow *row) {
    const LibraryChart *hardest = row->charts[0];
    for (size_t i = 1; i < row->chart_count; i++)
        if (row->charts[i]->level >= hardest->level)
            hardest = row->charts[i];
    return hardest;
}

static double sort_number(const ListingRow *row, ListingSort sort) {
    switch (sort) {
    case LISTING_SORT_LEVEL:
        return hardest_chart(row)->level;
    case LISTING_SORT_BPM:
        return hardest_chart(row)->main_bpm;
    case LISTING_SORT_LENGTH:
        return hardest_chart(row)->length_s;
    case LISTING_SORT_LAMP:
        return row->lamp_rank;
    default:
        return 0;
    }
}

static int compare_songs(gconstpointer left, gconstpointer right, gpointer data) {
    const ListingRow *a = left, *b = right;
    ListingSort sort = *(const ListingSort *)data;
    if (a->kind != LISTING_ROW_SONG || b->kind != LISTING_ROW_SONG)
        return (int)a->kind - (int)b->kind;
    double a_number = sort_number(a, sort), b_number = sort_number(b, sort);
    int order = sort == LISTING_SORT_ARTIST
                    ? strcmp(a->charts[0]->artist_key, b->charts[0]->artist_key)
                    : (a_number > b_number) - (a_number < b_number);
    return order != 0 ? order : (a->song > b->song) - (a->song < b->song); // the catalog's order
}

void listing_order_songs(GArray *rows, ListingSort sort) {
    g_array_sort_with_data(rows, compare_songs, &sort);
}
