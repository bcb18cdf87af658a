// Holds a song's samples side by side in large pages. Mixing is bound by memory: hundreds of
// voices each read somewhere else, and with small pages every one misses the address cache.
#pragma once

#include "audio/samples/sample.h"

typedef struct Arena Arena;

Arena *arena_new(void);

// Frees the samples that it holds.
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

// A copy of `sample` that lasts as long as the arena. Any thread may call it.
const Sample *arena_copy(Arena *arena, const Sample *sample);

// After the last copy: gives back the rest of the last large page.
void arena_trim(Arena *arena);
