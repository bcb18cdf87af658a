// Pictures, one at a time and in bulk.
#include <math.h>

#include "video/paint/painter.h"
#include "video/paint/sprite_quads.h"

// The texture coordinates of a cell, drawn in by `inset` texels so as not to read its neighbours.
static Box texels_of(const PictureView *view, DrawRect cell, float inset) {
    float width = (float)view->texture->width, height = (float)view->texture->height;
    float inset_x = fminf(inset, cell.w * view->scale_x / 2);
    float inset_y = fminf(inset, cell.h * view->scale_y / 2);
    return (Box){(view->left + cell.x * view->scale_x + inset_x) / width,
                 (view->top + cell.y * view->scale_y + inset_y) / height,
                 (view->left + (cell.x + cell.w) * view->scale_x - inset_x) / width,
                 (view->top + (cell.y + cell.h) * view->scale_y - inset_y) / height};
}

// Filtering reaches half a texel past a cell, unless texels and pixels are the same size.
static float inset_for(bool smooth, float pixels_per_texel_x, float pixels_per_texel_y) {
    const float against_rounding = 1.0f / 256;
    bool one_to_one =
        fabsf(pixels_per_texel_x - 1) < 0.03f && fabsf(pixels_per_texel_y - 1) < 0.03f;
    return smooth && !one_to_one ? 0.5f : against_rounding;
}

static DrawRect inside_picture(const PictureView *view, DrawRect cell) {
    return draw_rect_intersection(cell, (DrawRect){0, 0, view->width, view->height});
}

static void swap(float *a, float *b) {
    float first = *a;
    *a = *b;
    *b = first;
}

void paint_picture(Painter *painter, const DrawPicture *item) {
    Box box = painter_box(painter, item->to);
    float scale_x = (box.right - box.left) / item->from.w;
    float scale_y = (box.bottom - box.top) / item->from.h;
    // A strip stretched far along one side, such as a long note's body, needs no more detail.
    float scale = fminf(fmaxf(scale_x, scale_y), 2 * fminf(scale_x, scale_y));
    PictureView view;
    if (!item->tint.a || !(scale > 0) || !isfinite(scale) ||
        !picture_store_view(painter->pictures, painter->atlas, item->picture, scale, &view))
        return;
    DrawRect cell = inside_picture(&view, item->from);
    if (!(cell.w > 0 && cell.h > 0))
        return;

    // What a cell has outside its picture is left empty.
    if (item->flip_x) {
        swap(&box.left, &box.right);
        scale_x = -scale_x;
    }
    if (item->flip_y) {
        swap(&box.top, &box.bottom);
        scale_y = -scale_y;
    }
    if (cell.w < item->from.w || cell.h < item->from.h) {
        box.left += (cell.x - item->from.x) * scale_x;
        box.top += (cell.y - item->from.y) * scale_y;
        box.right = box.left + cell.w * scale_x;
        box.bottom = box.top + cell.h * scale_y;
    }

    bool smooth = item->smooth || view.is_vector;
    float inset = inset_for(smooth, fabsf(scale_x) / view.scale_x, fabsf(scale_y) / view.scale_y);
    if (view.is_vector && !painter->turned && inset < 0.5f) { // texel on pixel, for sharpness
        float left = view.scale_x * cell.x, top = view.scale_y * cell.y;
        float right_by = roundf(box.left - left) + left - box.left;
        float down_by = roundf(box.top - top) + top - box.top;
        box = (Box){box.left + right_by, box.top + down_by, box.right + right_by,
                    box.bottom + down_by};
    }
    painter_use(painter, view.texture, smooth);
    painter_add(painter, quad_from_box(box, texels_of(&view, cell, inset),
                                       painter_color(painter, item->tint)));
}

static float sharpest_scale(const DrawSprites *item) {
    float scale = 0;
    for (uint32_t i = 0; i < item->cell_count; i++)
        if (item->cells[i].from.w > 0)
            scale = fmaxf(scale, item->cells[i].width / item->cells[i].from.w);
    return scale;
}

void paint_sprites(Painter *painter, const DrawSprites *item) {
    float scale = painter->viewport.scale * (item->scale != 0 ? item->scale : 1);
    PictureView view;
    if (item->count == 0 || item->cell_count == 0 || SDL_RectEmpty(&painter->batch->pen.scissor) ||
        !picture_store_view(painter->pictures, painter->atlas, item->picture,
                            scale * sharpest_scale(item), &view))
        return;

    bool smooth = item->smooth || view.is_vector;
    g_array_set_size(painter->sprite_looks, item->cell_count);
    for (uint32_t i = 0; i < item->cell_count; i++) {
        const DrawCell *cell = &item->cells[i];
        SDL_FPoint size = {cell->width * scale, cell->height * scale};
        float inset = inset_for(smooth, size.x / (cell->from.w * view.scale_x),
                                size.y / (cell->from.h * view.scale_y));
        g_array_index(painter->sprite_looks, SpriteLook, i) = (SpriteLook){
            .half_size = {size.x / 2, size.y / 2},
            .texels = texels_of(&view, inside_picture(&view, cell->from), inset),
        };
    }
    SpriteStyle style = {
        .looks = &g_array_index(painter->sprite_looks, SpriteLook, 0),
        .look_count = item->cell_count,
        .origin = painter_point(painter, item->origin),
        .scale = scale,
        .additive = painter->additive,
    };
    painter_use(painter, view.texture, smooth);
    for (size_t done = 0; done < item->count;) {
        size_t count = item->count - done;
        Quad *quads = batch_reserve(painter->batch, &count);
        sprite_quads_build(quads, item->sprites + done, count, &style);
        done += count;
    }
}
