#include "audio/sample_arena.h"

#include "platform/platform.h"

#include <string.h>

#define CACHE_LINE_BYTES 64
#define LARGE_PAGE_BYTES ((size_t)2 << 20)
// The part of a block that is never written takes no memory.
#define BLOCK_BYTES (16 * LARGE_PAGE_BYTES)

struct SampleArena {
    GMutex mutex;
    GPtrArray *blocks;
    char *next;
    size_t room;
};

SampleArena *sample_arena_new(void) {
    SampleArena *arena = g_new0(SampleArena, 1);
    g_mutex_init(&arena->mutex);
    arena->blocks = g_ptr_array_new_with_free_func(g_aligned_free);
    return arena;
}

void sample_arena_free(SampleArena *arena) {
    if (arena == NULL)
        return;
    g_ptr_array_unref(arena->blocks);
    g_mutex_clear(&arena->mutex);
    g_free(arena);
}

static size_t round_up(size_t bytes, size_t unit) {
    return (bytes + unit - 1) / unit * unit;
}

void sample_arena_trim(SampleArena *arena) {
    platform_release_pages(arena->next, arena->room);
}

static char *take(SampleArena *arena, size_t bytes) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&arena->mutex);
    if (bytes > arena->room) {
        arena->room = MAX(round_up(bytes, LARGE_PAGE_BYTES), BLOCK_BYTES);
        arena->next = g_aligned_alloc(1, arena->room, LARGE_PAGE_BYTES);
        platform_prefer_large_pages(arena->next, arena->room);
        g_ptr_array_add(arena->blocks, arena->next);
    }
    arena->room -= bytes;
    arena->next += bytes;
    return arena->next - bytes;
}

const Sample *sample_arena_copy(SampleArena *arena, const Sample *sample) {
    size_t header_bytes = round_up(sizeof(Sample), CACHE_LINE_BYTES);
    char *memory = take(arena, header_bytes + round_up(sample_bytes(sample), CACHE_LINE_BYTES));
    Sample *copy = (Sample *)memory;
    *copy = *sample;
    copy->pcm = (int16_t *)(memory + header_bytes);
    if (sample->frames > 0)
        memcpy(copy->pcm, sample->pcm, sample_bytes(sample));
    return copy;
}
