// A list that may outgrow memory, such as every play of a lifetime. Past its first megabyte it is
// kept in a temporary file, of which one block is in memory; so go through it in order, forwards or
// backwards. Where that file cannot be written, the list stays in memory.
#pragma once

#include <glib.h>

typedef struct Spool Spool;

Spool *spool_new(void);
void spool_free(Spool *spool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spool, spool_free)

// Appends a copy of an item of any size.
void spool_add(Spool *spool, const void *item, size_t size);
size_t spool_count(const Spool *spool);

// The item, aligned for a double or a pointer. It lasts until the next call on this spool.
const void *spool_get(Spool *spool, size_t index);
