// A queue of fixed-size items between exactly one writing and one reading thread.
// Pushing and popping never allocate, lock or wait, so the audio thread may do either.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Ring Ring;

// `capacity` is a power of two.
Ring *ring_new(size_t item_size, size_t capacity);
void ring_free(Ring *ring);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ring, ring_free)

// The writer copies an item in. False if the ring is full.
bool ring_push(Ring *ring, const void *item);

// The reader copies the oldest item out. False if the ring is empty.
bool ring_pop(Ring *ring, void *item);
