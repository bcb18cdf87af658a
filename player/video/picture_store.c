#include "video/picture_store.h"

#include <math.h>

enum { OCTAVES = 16, MAX_RASTER_SIDE = 4096, MOST_SPARES = 2000 };

// Enough for the select, play and result screens of most packs.
static const size_t MOST_SPARE_PIXELS = (size_t)96 << 20;

// An SVG at one size.
typedef struct {
    float scale;      // 0 until it is first tried
    Texture *texture; // its own, or NULL when it is in the atlas
    AtlasSlot slot;
    bool failed;
} Raster;

typedef struct {
    Picture *picture; // without its pixels, which are in `texture`
    Texture *texture;
    // The first size that an SVG was shown at is drawn exactly; the rest are doubles and halves.
    float first_scale;
    Raster *rasters; // OCTAVES of them, with that first size in the middle
    char *name;      // while it is spare
} Entry;

struct PictureStore {
    Renderer *renderer;
    GHashTable *entries; // id -> Entry; an id is never used twice
    DrawPictureId last_id;
    GQueue spares; // Entry, oldest first
    size_t spare_pixels;
};

static void forget_rasters(Entry *entry) {
    for (int i = 0; entry->rasters && i < OCTAVES; i++)
        texture_free(entry->rasters[i].texture);
    g_clear_pointer(&entry->rasters, g_free);
}

static void entry_free(void *data) {
    Entry *entry = data;
    forget_rasters(entry);
    texture_free(entry->texture);
    picture_free(entry->picture);
    g_free(entry->name);
    g_free(entry);
}

PictureStore *picture_store_new(Renderer *renderer) {
    PictureStore *store = g_new0(PictureStore, 1);
    store->renderer = renderer;
    store->entries = g_hash_table_new_full(NULL, NULL, NULL, entry_free);
    return store;
}

void picture_store_free(PictureStore *store) {
    if (!store)
        return;
    g_hash_table_unref(store->entries);
    g_queue_clear_full(&store->spares, entry_free);
    g_free(store);
}

static void write_whole(Renderer *renderer, Texture *texture, const void *rgba, int pitch_bytes) {
    renderer->write(texture, (SDL_Rect){0, 0, texture->width, texture->height}, rgba, pitch_bytes);
}

static Texture *texture_from(Renderer *renderer, const Picture *picture) {
    Texture *texture = texture_new(renderer, picture->columns, picture->rows);
    if (texture)
        write_whole(renderer, texture, picture->pixels, picture->columns * (int)sizeof(DrawColor));
    return texture;
}

DrawPictureId picture_store_add(PictureStore *store, Picture *picture) {
    Entry *entry = g_new0(Entry, 1);
    entry->picture = picture;
    if (picture->pixels) {
        picture_shrink(picture, store->renderer->max_texture_side);
        entry->texture = texture_from(store->renderer, picture);
        g_clear_pointer(&picture->pixels, g_free);
    }
    if (!entry->texture && !picture->svg) {
        entry_free(entry);
        return 0;
    }
    g_hash_table_insert(store->entries, GUINT_TO_POINTER(++store->last_id), entry);
    return store->last_id;
}

void picture_store_update(PictureStore *store, DrawPictureId id, const void *rgba,
                          int pitch_bytes) {
    const Entry *entry = g_hash_table_lookup(store->entries, GUINT_TO_POINTER(id));
    if (entry && entry->texture)
        write_whole(store->renderer, entry->texture, rgba, pitch_bytes);
}

void picture_store_remove(PictureStore *store, DrawPictureId id) {
    g_hash_table_remove(store->entries, GUINT_TO_POINTER(id));
}

static size_t pixels_of(const Entry *entry) {
    return (size_t)entry->picture->columns * (size_t)entry->picture->rows;
}

static Entry *unlink_spare(PictureStore *store, GList *link) {
    Entry *entry = link->data;
    store->spare_pixels -= pixels_of(entry);
    g_queue_delete_link(&store->spares, link);
    g_clear_pointer(&entry->name, g_free);
    return entry;
}

void picture_store_keep_spare(PictureStore *store, DrawPictureId id, const char *name) {
    Entry *entry = g_hash_table_lookup(store->entries, GUINT_TO_POINTER(id));
    if (!entry || !entry->texture) {
        picture_store_remove(store, id);
        return;
    }
    g_hash_table_steal(store->entries, GUINT_TO_POINTER(id));
    entry->name = g_strdup(name);
    g_queue_push_tail(&store->spares, entry);
    store->spare_pixels += pixels_of(entry);
    while (store->spare_pixels > MOST_SPARE_PIXELS || store->spares.length > MOST_SPARES)
        entry_free(unlink_spare(store, store->spares.head));
}

const Picture *picture_store_take_spare(PictureStore *store, const char *name, DrawPictureId *id) {
    for (GList *link = store->spares.tail; link; link = link->prev) {
        if (!g_str_equal(((Entry *)link->data)->name, name))
            continue;
        Entry *entry = unlink_spare(store, link);
        *id = ++store->last_id;
        g_hash_table_insert(store->entries, GUINT_TO_POINTER(*id), entry);
        return entry->picture;
    }
    return NULL;
}

void picture_store_forget_sizes(PictureStore *store) {
    GHashTableIter each;
    void *entry = NULL;
    g_hash_table_iter_init(&each, store->entries);
    while (g_hash_table_iter_next(&each, NULL, &entry))
        forget_rasters(entry);
}

static void rasterise(PictureStore *store, Atlas *atlas, const Picture *svg, float scale,
                      Raster *raster) {
    g_autoptr(Picture) drawn = picture_rasterise(svg, &scale);
    raster->scale = scale;
    if (drawn && atlas_takes(atlas, drawn->columns, drawn->rows)) {
        raster->slot = atlas_add(atlas, drawn->pixels, drawn->columns, drawn->rows);
        return;
    }
    raster->texture = drawn ? texture_from(store->renderer, drawn) : NULL;
    raster->failed = !raster->texture;
}

// The smallest size that is not blurred by being enlarged to `scale`.
static const Raster *raster_for(PictureStore *store, Atlas *atlas, Entry *entry, float scale) {
    const Picture *svg = entry->picture;
    const float near_enough = 0.97f;
    float side = fmaxf(svg->width, svg->height);
    float largest = (float)(MIN(MAX_RASTER_SIDE, store->renderer->max_texture_side) - 2) / side;
    scale = fminf(fmaxf(scale, 16 / side), largest);
    if (!entry->rasters) {
        entry->rasters = g_new0(Raster, OCTAVES);
        entry->first_scale = scale;
    }
    int octave = (int)ceilf(log2f(scale * near_enough / entry->first_scale));
    octave = CLAMP(octave, -OCTAVES / 2, OCTAVES / 2 - 1);

    Raster *raster = &entry->rasters[octave + OCTAVES / 2];
    if (!raster->texture && !raster->failed && raster->slot.generation != atlas_generation(atlas))
        rasterise(store, atlas, svg, fminf(ldexpf(entry->first_scale, octave), largest), raster);
    return raster;
}

bool picture_store_view(PictureStore *store, Atlas *atlas, DrawPictureId id, float scale,
                        PictureView *view) {
    Entry *entry = g_hash_table_lookup(store->entries, GUINT_TO_POINTER(id));
    if (!entry)
        return false;
    const Picture *picture = entry->picture;
    *view = (PictureView){.width = picture->width, .height = picture->height};
    if (entry->texture) {
        view->texture = entry->texture;
        view->scale_x = (float)picture->columns / picture->width;
        view->scale_y = (float)picture->rows / picture->height;
        return true;
    }

    const Raster *raster = raster_for(store, atlas, entry, scale);
    view->is_vector = true;
    view->texture = raster->texture ? raster->texture : atlas_texture(atlas);
    view->left = (float)raster->slot.area.x;
    view->top = (float)raster->slot.area.y;
    view->scale_x = view->scale_y = raster->scale;
    return !raster->failed;
}
