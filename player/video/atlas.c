#include "video/atlas.h"

enum {
    BORDER = 1,
    SHELF_STEP = 8, // shelf heights are rounded up to this, so that like sizes share one
    MAX_SHELVES = 1024,
    WHITE_SIDE = 2,
};

typedef struct {
    int top, height, used_width;
} Shelf;

struct Atlas {
    Renderer *renderer;
    Batch *batch;
    Texture *texture;
    uint32_t generation;
    SDL_Rect white;
    int used_height;
    int shelf_count;
    Shelf shelves[MAX_SHELVES];
};

static Shelf *shelf_for(Atlas *atlas, int width, int height) {
    height = (height + SHELF_STEP - 1) / SHELF_STEP * SHELF_STEP;
    for (int i = 0; i < atlas->shelf_count; i++) {
        Shelf *shelf = &atlas->shelves[i];
        bool snug = shelf->height >= height && shelf->height <= height + height / 4;
        if (snug && shelf->used_width + width <= atlas->texture->width)
            return shelf;
    }
    if (atlas->shelf_count == MAX_SHELVES || atlas->used_height + height > atlas->texture->height)
        return NULL;
    Shelf *shelf = &atlas->shelves[atlas->shelf_count++];
    *shelf = (Shelf){.top = atlas->used_height, .height = height};
    atlas->used_height += height;
    return shelf;
}

static SDL_Rect put(Atlas *atlas, Shelf *shelf, const SDL_Color *pixels, int width, int height) {
    SDL_Rect outer = {shelf->used_width, shelf->top, width + 2 * BORDER, height + 2 * BORDER};
    shelf->used_width += outer.w;

    g_autofree SDL_Color *bordered = g_new(SDL_Color, (size_t)outer.w * outer.h);
    for (int y = 0; y < outer.h; y++)
        for (int x = 0; x < outer.w; x++)
            bordered[y * outer.w + x] =
                pixels[CLAMP(y - BORDER, 0, height - 1) * width + CLAMP(x - BORDER, 0, width - 1)];
    atlas->renderer->write(atlas->texture, outer, bordered, outer.w * (int)sizeof(SDL_Color));
    return (SDL_Rect){outer.x + BORDER, outer.y + BORDER, width, height};
}

static void empty(Atlas *atlas) {
    batch_flush(atlas->batch);
    atlas->generation++;
    atlas->shelf_count = atlas->used_height = 0;

    SDL_Color white[WHITE_SIDE * WHITE_SIDE];
    memset(white, 0xff, sizeof white);
    Shelf *first = shelf_for(atlas, WHITE_SIDE + 2 * BORDER, WHITE_SIDE + 2 * BORDER);
    g_assert(first != NULL);
    atlas->white = put(atlas, first, white, WHITE_SIDE, WHITE_SIDE);
}

Atlas *atlas_new(Renderer *renderer, Batch *batch, int side) {
    side = MIN(side, renderer->max_texture_side);
    Texture *texture = texture_new(renderer, side, side);
    if (!texture)
        return NULL;
    Atlas *atlas = g_new0(Atlas, 1);
    atlas->renderer = renderer;
    atlas->batch = batch;
    atlas->texture = texture;
    empty(atlas);
    return atlas;
}

void atlas_free(Atlas *atlas) {
    if (atlas)
        texture_free(atlas->texture);
    g_free(atlas);
}

Texture *atlas_texture(const Atlas *atlas) {
    return atlas->texture;
}

SDL_FPoint atlas_white(const Atlas *atlas) {
    return (SDL_FPoint){((float)atlas->white.x + 0.5f) / (float)atlas->texture->width,
                        ((float)atlas->white.y + 0.5f) / (float)atlas->texture->height};
}

bool atlas_takes(const Atlas *atlas, int width, int height) {
    return MIN(width, height) > 0 && MAX(width, height) <= atlas->texture->width / 4;
}

AtlasSlot atlas_add(Atlas *atlas, const void *pixels, int width, int height) {
    Shelf *shelf = shelf_for(atlas, width + 2 * BORDER, height + 2 * BORDER);
    if (!shelf) {
        empty(atlas);
        shelf = shelf_for(atlas, width + 2 * BORDER, height + 2 * BORDER);
    }
    g_assert(shelf != NULL);
    return (AtlasSlot){put(atlas, shelf, pixels, width, height), atlas->generation};
}

uint32_t atlas_generation(const Atlas *atlas) {
    return atlas->generation;
}
