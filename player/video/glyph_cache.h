// Glyphs as pixels in the atlas, drawn once for each size that they are shown at.
#pragma once

#include "video/atlas.h"
#include "video/fonts.h"

typedef struct GlyphCache GlyphCache;

enum { GLYPH_SHIFTS = 4 }; // places between two pixels that small text can start at

// One of the sizes that glyphs are drawn at.
typedef struct {
    float size_px;
    float outline_px;
} GlyphSize;

typedef struct {
    SDL_Rect box; // from the pen's place on the baseline; empty for a glyph with no ink
    Box texels;
} CachedGlyph;

// `atlas` must outlive the cache.
GlyphCache *glyph_cache_new(Atlas *atlas);
void glyph_cache_free(GlyphCache *cache);

// The nearest size that is kept: within 1.5%, or else the largest, which must then be scaled up.
// Text that grows or shrinks thus needs few sizes.
GlyphSize glyph_cache_size(const GlyphCache *cache, float size_px, float outline_px);

// `shift` is from 0 to GLYPH_SHIFTS - 1. Good until the atlas next changes.
CachedGlyph glyph_cache_get(GlyphCache *cache, const Letter *letter, GlyphSize size, int shift);
