#include "video/glyph_cache.h"

#include <math.h>

enum { SIZES_PER_OCTAVE = 24, OUTLINE_STEPS_PER_PX = 2 };

typedef struct {
    const Letter *letter;
    GlyphSize size;
    int shift;
    CachedGlyph glyph; // all but this is the key
} Entry;

struct GlyphCache {
    Atlas *atlas;
    uint32_t generation;
    GHashTable *entries;
};

static guint entry_hash(const void *key) {
    const Entry *entry = key;
    return g_direct_hash(entry->letter) * 31 + (guint)(entry->size.size_px * 64) * 131 +
           (guint)(entry->size.outline_px * OUTLINE_STEPS_PER_PX) * GLYPH_SHIFTS + entry->shift;
}

static gboolean entry_equal(const void *one, const void *other) {
    const Entry *a = one, *b = other;
    return a->letter == b->letter && a->shift == b->shift && a->size.size_px == b->size.size_px &&
           a->size.outline_px == b->size.outline_px;
}

GlyphCache *glyph_cache_new(Atlas *atlas) {
    GlyphCache *cache = g_new0(GlyphCache, 1);
    cache->atlas = atlas;
    cache->entries = g_hash_table_new_full(entry_hash, entry_equal, g_free, NULL);
    return cache;
}

void glyph_cache_free(GlyphCache *cache) {
    if (cache)
        g_hash_table_unref(cache->entries);
    g_free(cache);
}

GlyphSize glyph_cache_size(const GlyphCache *cache, float size_px, float outline_px) {
    // Leaves room, in what the atlas takes, for a wide letter with its outline.
    float largest = (float)atlas_texture(cache->atlas)->width / 7;
    float kept = exp2f(roundf(log2f(fmaxf(size_px, 1)) * SIZES_PER_OCTAVE) / SIZES_PER_OCTAVE);
    kept = fminf(kept, largest);
    float outline = fminf(fmaxf(outline_px * kept / size_px, 0), kept / 4);
    return (GlyphSize){kept, ceilf(outline * OUTLINE_STEPS_PER_PX - 0.25f) / OUTLINE_STEPS_PER_PX};
}

static CachedGlyph render(Atlas *atlas, const Letter *letter, GlyphSize size, int shift) {
    GlyphStyle style = {
        .size_px = size.size_px,
        .outline_px = size.outline_px,
        .shift_px = (float)shift / GLYPH_SHIFTS,
        .embolden = letter->embolden,
        .slant = letter->slant,
    };
    GlyphImage image = face_render(letter->face, letter->glyph, &style);
    g_autofree SDL_Color *pixels = image.pixels;
    if (!atlas_takes(atlas, image.box.w, image.box.h))
        return (CachedGlyph){0};
    SDL_Rect area = atlas_add(atlas, pixels, image.box.w, image.box.h).area;
    float side = (float)atlas_texture(atlas)->width;
    return (CachedGlyph){
        .box = image.box,
        .texels = {(float)area.x / side, (float)area.y / side, (float)(area.x + area.w) / side,
                   (float)(area.y + area.h) / side},
    };
}

static void drop_if_stale(GlyphCache *cache) {
    if (cache->generation != atlas_generation(cache->atlas))
        g_hash_table_remove_all(cache->entries);
    cache->generation = atlas_generation(cache->atlas);
}

CachedGlyph glyph_cache_get(GlyphCache *cache, const Letter *letter, GlyphSize size, int shift) {
    if (!letter->face)
        return (CachedGlyph){0};
    drop_if_stale(cache);
    Entry entry = {.letter = letter, .size = size, .shift = shift};
    const Entry *known = g_hash_table_lookup(cache->entries, &entry);
    if (known)
        return known->glyph;

    entry.glyph = render(cache->atlas, letter, size, shift);
    drop_if_stale(cache); // making room for it may have emptied the atlas
    g_hash_table_add(cache->entries, g_memdup2(&entry, sizeof entry));
    return entry.glyph;
}
