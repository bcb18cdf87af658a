// One texture shared by glyphs, small pictures and plain colour, so that most of a frame is
// one draw call. It is a cache: when it is full it is emptied, and its users, who see that
// their slots have gone, add what they need again.
#pragma once

#include "video/batch.h"

typedef struct Atlas Atlas;

// A place in the atlas. A zeroed one is not held.
typedef struct {
    SDL_Rect area;
    uint32_t generation;
} AtlasSlot;

// NULL when the renderer has no room for it. `batch` is flushed before the atlas is emptied.
Atlas *atlas_new(Renderer *renderer, Batch *batch, int side);
void atlas_free(Atlas *atlas);

Texture *atlas_texture(const Atlas *atlas);

// A point of opaque white, for untextured shapes.
SDL_FPoint atlas_white(const Atlas *atlas);

// Whether a picture is small enough to be added.
bool atlas_takes(const Atlas *atlas, int width, int height);

// Copies in a picture that atlas_takes. Its edge pixels are repeated once round it, so
// that filtering never reads a neighbour.
AtlasSlot atlas_add(Atlas *atlas, const void *pixels, int width, int height);

// Rises each time the atlas is emptied. A slot is held while it has the current one.
uint32_t atlas_generation(const Atlas *atlas);
