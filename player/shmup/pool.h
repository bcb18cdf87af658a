// Memory that is all freed at once, with whatever owns the pool.
#pragma once

#include <glib.h>

typedef GPtrArray Pool;

static inline Pool *pool_new(void) {
    return g_ptr_array_new_with_free_func(g_free);
}

static inline void pool_free(Pool *pool) {
    g_ptr_array_unref(pool);
}

// Takes over memory that g_free() releases.
static inline void *pool_keep(Pool *pool, void *memory) {
    g_ptr_array_add(pool, memory);
    return memory;
}

static inline void *pool_copy(Pool *pool, const void *bytes, size_t size) {
    return pool_keep(pool, g_memdup2(bytes, size));
}

#define pool_allocate(pool, type, count) ((type *)pool_keep((pool), g_new0(type, (count))))
