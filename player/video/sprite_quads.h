// The inner loop for bullets and tiles: many sprites to their quads, with nothing looked up.
#pragma once

#include "skin/draw_list.h"
#include "video/batch.h"

// A DrawCell in pixels and texture coordinates.
typedef struct {
    SDL_FPoint half_size;
    Box texels;
} SpriteLook;

typedef struct {
    const SpriteLook *looks;
    uint32_t look_count; // at least 1; a sprite that names a later cell gets the last
    SDL_FPoint origin;
    float scale;
    bool additive;
} SpriteStyle;

void sprite_quads_build(Quad *restrict quads, const DrawSprite *restrict sprites, size_t count,
                        const SpriteStyle *style);
