#include "video/batch.h"

#include <math.h>

void batch_begin(Batch *batch, Renderer *renderer) {
    batch->renderer = renderer;
    batch->count = batch->quads_drawn = 0;
    batch->draw_calls = 0;
}

void batch_flush(Batch *batch) {
    if (batch->count == 0)
        return;
    batch->renderer->draw(batch->renderer, &batch->pending, batch->quads, batch->count);
    batch->draw_calls++;
    batch->quads_drawn += batch->count;
    batch->count = 0;
}

// Leaves room for at least one quad in the pen's state, with the given scissor.
static void prepare(Batch *batch, const SDL_Rect *scissor) {
    const DrawState *pen = &batch->pen;
    DrawState *pending = &batch->pending;
    if (batch->count > 0 && batch->count < RENDERER_MAX_QUADS && pen->texture == pending->texture &&
        pen->smooth == pending->smooth && pen->mix == pending->mix &&
        SDL_RectEquals(scissor, &pending->scissor))
        return;
    batch_flush(batch);
    *pending = *pen;
    pending->scissor = *scissor;
}

Quad *batch_reserve(Batch *batch, size_t *count) {
    prepare(batch, &batch->pen.scissor);
    *count = MIN(*count, RENDERER_MAX_QUADS - batch->count);
    batch->count += *count;
    return &batch->quads[batch->count - *count];
}

static Box bounds_of(const Quad *quad) {
    SDL_FPoint first = quad->corners[0].position;
    Box box = {first.x, first.y, first.x, first.y};
    for (int i = 1; i < 4; i++) {
        SDL_FPoint point = quad->corners[i].position;
        box = (Box){MIN(box.left, point.x), MIN(box.top, point.y), MAX(box.right, point.x),
                    MAX(box.bottom, point.y)};
    }
    return box;
}

static bool is_upright(const Quad *quad) {
    const SDL_Vertex *c = quad->corners;
    return c[0].position.y == c[1].position.y && c[2].position.y == c[3].position.y &&
           c[0].position.x == c[3].position.x && c[1].position.x == c[2].position.x;
}

static bool is_finite(const Quad *quad) {
    float sum = 0;
    for (int i = 0; i < 4; i++)
        sum += quad->corners[i].position.x + quad->corners[i].position.y;
    return isfinite(sum);
}

// Slides `corner` along its edge to `other` until it is inside `clip`.
static SDL_Vertex slid(SDL_Vertex corner, const SDL_Vertex *other, Box clip, bool across) {
    float *own = across ? &corner.position.x : &corner.position.y;
    float far = across ? other->position.x : other->position.y;
    float to = across ? CLAMP(*own, clip.left, clip.right) : CLAMP(*own, clip.top, clip.bottom);
    if (to == *own)
        return corner;
    float share = (to - *own) / (far - *own);
    *own = to;
    corner.color = color_between(corner.color, other->color, share);
    corner.tex_coord.x += (other->tex_coord.x - corner.tex_coord.x) * share;
    corner.tex_coord.y += (other->tex_coord.y - corner.tex_coord.y) * share;
    return corner;
}

static Quad cut_upright(const Quad *quad, Box clip) {
    Quad narrowed = {0}, cut = {0};
    for (int i = 0; i < 4; i++)
        narrowed.corners[i] = slid(quad->corners[i], &quad->corners[i ^ 1], clip, true);
    for (int i = 0; i < 4; i++)
        cut.corners[i] = slid(narrowed.corners[i], &narrowed.corners[3 - i], clip, false);
    return cut;
}

void batch_add(Batch *batch, const Quad *quad) {
    const SDL_Rect *scissor = &batch->pen.scissor;
    Box clip = {(float)scissor->x, (float)scissor->y, (float)(scissor->x + scissor->w),
                (float)(scissor->y + scissor->h)};
    Box box = bounds_of(quad);
    if (!is_finite(quad) || MAX(box.left, clip.left) >= MIN(box.right, clip.right) ||
        MAX(box.top, clip.top) >= MIN(box.bottom, clip.bottom))
        return;

    bool inside = box.left >= clip.left && box.right <= clip.right && box.top >= clip.top &&
                  box.bottom <= clip.bottom;
    bool cut_here = !inside && is_upright(quad);
    prepare(batch, inside || cut_here ? &batch->viewport : scissor);
    batch->quads[batch->count++] = cut_here ? cut_upright(quad, clip) : *quad;
}
