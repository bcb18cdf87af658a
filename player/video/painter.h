// Turns the items of a draw list into quads, in pixels.
#pragma once

#include "video/glyph_cache.h"
#include "video/picture_store.h"

// Where a canvas lies in the frame.
typedef struct {
    float scale; // pixels to each canvas unit
    SDL_Rect pixels;
} Viewport;

typedef struct Painter {
    Renderer *renderer;
    Batch *batch;
    Atlas *atlas;
    GlyphCache *glyphs;
    FontBook *fonts;
    PictureStore *pictures;
    GArray *sprite_looks; // scratch space for paint_sprites()
    SDL_Point frame_size;

    // Of the list, and of the item, being painted.
    Viewport viewport;
    bool additive;
    bool turned;
    float cosine, sine;
    SDL_FPoint pivot;
} Painter;

// The largest canvas of these proportions that fits the frame, centred.
Viewport viewport_fit(SDL_Point frame_size, float canvas_width, float canvas_height);

// `renderer` must outlive the painter.
Painter *painter_new(Renderer *renderer);
void painter_free(Painter *painter);

void painter_begin(Painter *painter, SDL_Point frame_size);
void painter_paint(Painter *painter, const DrawList *list);

// The font for a style; the default one for an id that was never given out.
Font *painter_font(const Painter *painter, const DrawTextStyle *style);

// The rest is for the files of the kinds.

static inline void painter_use(Painter *painter, Texture *texture, bool smooth) {
    painter->batch->pen.texture = texture;
    painter->batch->pen.smooth = smooth;
}

static inline SDL_FPoint painter_point(const Painter *painter, DrawPoint point) {
    const Viewport *viewport = &painter->viewport;
    return (SDL_FPoint){(float)viewport->pixels.x + point.x * viewport->scale,
                        (float)viewport->pixels.y + point.y * viewport->scale};
}

static inline Box painter_box(const Painter *painter, DrawRect rect) {
    SDL_FPoint start = painter_point(painter, (DrawPoint){rect.x, rect.y});
    SDL_FPoint end = painter_point(painter, (DrawPoint){rect.x + rect.w, rect.y + rect.h});
    return (Box){start.x, start.y, end.x, end.y};
}

// Premultiplied. With no alpha left, a colour is added to what is under it.
static inline SDL_Color painter_color(const Painter *painter, DrawColor color) {
    color = color_premultiplied(color);
    return (SDL_Color){color.r, color.g, color.b, painter->additive ? 0 : color.a};
}
