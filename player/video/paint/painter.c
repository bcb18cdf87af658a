#include "video/paint/painter.h"

#include <math.h>

#include "video/paint/sprite_quads.h"

#define DEFAULT_FAMILY "Inter"

enum { ATLAS_SIDE = 2048, LARGE_ATLAS_SIDE = 4096, LARGE_FRAME_HEIGHT = 1200 };

Viewport viewport_fit(SDL_Point frame_size, float canvas_width, float canvas_height) {
    if (!(canvas_width >= 1 && canvas_height >= 1))
        return (Viewport){0};
    float scale = fminf((float)frame_size.x / canvas_width, (float)frame_size.y / canvas_height);
    int width = (int)lroundf(canvas_width * scale), height = (int)lroundf(canvas_height * scale);
    return (Viewport){scale,
                      {(frame_size.x - width) / 2, (frame_size.y - height) / 2, width, height}};
}

Painter *painter_new(Device *device) {
    Painter *painter = g_new0(Painter, 1);
    painter->device = device;
    painter->batch = g_new0(Batch, 1);
    painter->fonts = font_book_new();
    painter->pictures = picture_store_new(device);
    painter->sprite_looks = g_array_new(false, false, sizeof(SpriteLook));
    font_book_add(painter->fonts, DEFAULT_FAMILY, NULL);
    return painter;
}

void painter_free(Painter *painter) {
    if (!painter)
        return;
    g_array_unref(painter->sprite_looks);
    picture_store_free(painter->pictures);
    glyph_cache_free(painter->glyphs);
    font_book_free(painter->fonts);
    atlas_free(painter->atlas);
    g_free(painter->batch);
    g_free(painter);
}

void painter_begin(Painter *painter, SDL_Point frame_size) {
    batch_begin(painter->batch, painter->device);
    if (frame_size.x == painter->frame_size.x && frame_size.y == painter->frame_size.y)
        return;
    picture_store_forget_sizes(painter->pictures);
    painter->frame_size = frame_size;

    int side = frame_size.y > LARGE_FRAME_HEIGHT ? LARGE_ATLAS_SIDE : ATLAS_SIDE;
    side = MIN(side, painter->device->max_texture_side);
    if (painter->atlas && atlas_texture(painter->atlas)->width >= side)
        return;
    glyph_cache_free(painter->glyphs);
    atlas_free(painter->atlas);
    painter->atlas = atlas_new(painter->device, painter->batch, side);
    painter->glyphs = glyph_cache_new(painter->atlas);
}

Font *painter_font(const Painter *painter, const DrawTextStyle *style) {
    return font_book_get(painter->fonts, style->font, style->weight);
}

void painter_add(Painter *painter, Quad quad) {
    for (int i = 0; painter->turned && i < 4; i++) {
        SDL_FPoint *point = &quad.corners[i].position;
        float x = point->x - painter->pivot.x, y = point->y - painter->pivot.y;
        point->x = painter->pivot.x + x * painter->cosine - y * painter->sine;
        point->y = painter->pivot.y + x * painter->sine + y * painter->cosine;
    }
    batch_add(painter->batch, &quad);
}

static int clamped_pixel(float edge, int low, int length) {
    return (int)lroundf(fminf(fmaxf(edge, (float)low), (float)(low + length)));
}

static void set_clip(Painter *painter, const DrawClip *clip) {
    SDL_Rect all = painter->viewport.pixels;
    Box box = painter_box(painter, clip->rect);
    int left = clamped_pixel(box.left, all.x, all.w), top = clamped_pixel(box.top, all.y, all.h);
    SDL_Rect part = {left, top, clamped_pixel(box.right, all.x, all.w) - left,
                     clamped_pixel(box.bottom, all.y, all.h) - top};
    painter->batch->pen.scissor = clip->enabled ? part : all;
}

static void invert_all(Painter *painter) {
    SDL_FPoint white = atlas_white(painter->atlas);
    Box frame = {0, 0, (float)painter->frame_size.x, (float)painter->frame_size.y};
    Quad quad = quad_from_box(frame, (Box){white.x, white.y, white.x, white.y},
                              (SDL_Color){255, 255, 255, 255});
    painter_use(painter, atlas_texture(painter->atlas), true);
    painter->batch->pen.mix = MIX_EXCLUSION;
    batch_add(painter->batch, &quad);
}

static void paint_item(Painter *painter, const DrawList *list, const DrawItem *item) {
    static const Mix MIXES[] = {
        [DRAW_BLEND_ALPHA] = MIX_OVER,        [DRAW_BLEND_ADD] = MIX_OVER,
        [DRAW_BLEND_SUBTRACT] = MIX_SUBTRACT, [DRAW_BLEND_MULTIPLY] = MIX_MULTIPLY,
        [DRAW_BLEND_INVERT] = MIX_OVER,       [DRAW_BLEND_INVERT_BACK] = MIX_EXCLUSION,
    };
    painter->batch->pen.mix = MIXES[item->blend];
    painter->additive = item->blend == DRAW_BLEND_ADD;
    painter->turned = item->angle != 0;
    if (painter->turned) {
        float radians = item->angle * (float)(G_PI / 180);
        painter->cosine = cosf(radians);
        painter->sine = sinf(radians);
        painter->pivot = painter_point(painter, item->pivot);
    }
    painter_use(painter, atlas_texture(painter->atlas), true);

    switch (item->kind) {
    case DRAW_PICTURE:
        paint_picture(painter, &item->picture);
        break;
    case DRAW_BOX:
        paint_box(painter, &item->box);
        break;
    case DRAW_LINE:
        paint_line(painter, &item->line);
        break;
    case DRAW_QUAD:
        paint_quad(painter, &item->quad);
        break;
    case DRAW_TEXT:
        paint_text(painter, &item->text, draw_list_text(list, &item->text));
        break;
    case DRAW_SPRITES:
        paint_sprites(painter, &item->sprites);
        break;
    case DRAW_CLIP:
        set_clip(painter, &item->clip);
        break;
    }
}

void painter_paint(Painter *painter, const DrawList *list) {
    painter->viewport = viewport_fit(painter->frame_size, list->width, list->height);
    if (!painter->atlas || SDL_RectEmpty(&painter->viewport.pixels))
        return;
    painter->batch->viewport = painter->batch->pen.scissor = painter->viewport.pixels;

    // No blend inverts its source. Drawing it as it is on an inverted frame, and inverting the
    // frame back, comes to the same.
    bool inverted = false;
    for (size_t i = 0; i < list->count; i++) {
        const DrawItem *item = &list->items[i];
        if (inverted != (item->blend == DRAW_BLEND_INVERT && item->kind != DRAW_CLIP)) {
            invert_all(painter);
            inverted = !inverted;
        }
        paint_item(painter, list, item);
    }
    if (inverted)
        invert_all(painter);
    batch_flush(painter->batch);
}
