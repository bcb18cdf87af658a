// Holds a song's samples side by side in large pages. Mixing is bound by memory: hundreds of
// voices each read somewhere else, and with small pages every one misses the address cache.
#pragma once

#include "audio/sample.h"

typedef struct SampleArena SampleArena;

SampleArena *sample_arena_new(void);

// Frees the samples that it holds.
void sample_arena_free(SampleArena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SampleArena, sample_arena_free)

// A copy of `sample` that lasts as long as the arena. Any thread may call it.
const Sample *sample_arena_copy(SampleArena *arena, const Sample *sample);

// After the last copy: gives back the rest of the last large page.
void sample_arena_trim(SampleArena *arena);
