#include "audio/ring.h"

#include <stdatomic.h>
#include <string.h>

// The counters only grow; their difference is the fill. Each has one writer, whose
// release store publishes the item, or the free space, to the other side.
struct Ring {
    atomic_size_t pushed;
    atomic_size_t popped;
    size_t item_size;
    size_t capacity;
    char *items;
};

Ring *ring_new(size_t item_size, size_t capacity) {
    g_assert(capacity > 0 && (capacity & (capacity - 1)) == 0);
    Ring *ring = g_new0(Ring, 1);
    ring->item_size = item_size;
    ring->capacity = capacity;
    ring->items = g_malloc_n(capacity, item_size);
    return ring;
}

void ring_free(Ring *ring) {
    if (ring == NULL)
        return;
    g_free(ring->items);
    g_free(ring);
}

static char *item_at(const Ring *ring, size_t count) {
    return ring->items + (count & (ring->capacity - 1)) * ring->item_size;
}

bool ring_push(Ring *ring, const void *item) {
    size_t pushed = atomic_load_explicit(&ring->pushed, memory_order_relaxed);
    if (pushed - atomic_load_explicit(&ring->popped, memory_order_acquire) == ring->capacity)
        return false;
    memcpy(item_at(ring, pushed), item, ring->item_size);
    atomic_store_explicit(&ring->pushed, pushed + 1, memory_order_release);
    return true;
}

bool ring_pop(Ring *ring, void *item) {
    size_t popped = atomic_load_explicit(&ring->popped, memory_order_relaxed);
    if (popped == atomic_load_explicit(&ring->pushed, memory_order_acquire))
        return false;
    memcpy(item, item_at(ring, popped), ring->item_size);
    atomic_store_explicit(&ring->popped, popped + 1, memory_order_release);
    return true;
}
