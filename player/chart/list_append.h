// Appending to the plain arrays of a Chart. Readers append millions of entries
// while a library is scanned, so this is inlined where GArray would be a call.
#pragma once

#include <glib.h>

#define LIST_FIRST_CAPACITY 256

// The capacity is not stored: it is the count rounded up to a power of two.
static inline void *list_make_room(void *items, size_t count, size_t item_size) {
    if (G_LIKELY((count & (count - 1)) != 0 || (count > 0 && count < LIST_FIRST_CAPACITY)))
        return items;
    return g_realloc_n(items, MAX(2 * count, LIST_FIRST_CAPACITY), item_size);
}

// Room for `count` items in an empty list, to be filled without LIST_APPEND.
static inline void *list_new(size_t count, size_t item_size) {
    return g_malloc_n(MAX((size_t)1 << g_bit_storage((gulong)count), LIST_FIRST_CAPACITY),
                      item_size);
}

// LIST_APPEND(chart->mines, chart->mine_count, (ChartMine){...});
#define LIST_APPEND(items, count, ...)                               \
    do {                                                             \
        (items) = list_make_room((items), (count), sizeof *(items)); \
        (items)[count] = (__VA_ARGS__);                              \
        (count)++;                                                   \
    } while (0)
