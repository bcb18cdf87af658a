// Gathers quads and hands them to the renderer in as few draw calls as it can. Upright
// quads are clipped here, so a clip seldom ends a batch. It never allocates after it is made.
#pragma once

#include "video/renderer.h"

// Edges, in pixels or in texture coordinates.
typedef struct {
    float left, top, right, bottom;
} Box;

typedef struct {
    Renderer *renderer;
    SDL_Rect viewport; // holds every clip
    DrawState pen;     // how the next quads are drawn; `scissor` is their clip
    DrawState pending; // how those already in `quads` are
    size_t count;
    int draw_calls; // since batch_begin
    size_t quads_drawn;
    Quad quads[RENDERER_MAX_QUADS];
} Batch;

// Starts a frame.
void batch_begin(Batch *batch, Renderer *renderer);

// Adds a convex quad.
void batch_add(Batch *batch, const Quad *quad);

// Room for `*count` quads, or for fewer, which it then says. The caller fills them all.
Quad *batch_reserve(Batch *batch, size_t *count);

// Draws what is pending. Call it before a texture changes or goes.
void batch_flush(Batch *batch);

static inline Quad quad_from_box(Box pixels, Box texels, SDL_Color color) {
    return (Quad){{
        {{pixels.left, pixels.top}, color, {texels.left, texels.top}},
        {{pixels.right, pixels.top}, color, {texels.right, texels.top}},
        {{pixels.right, pixels.bottom}, color, {texels.right, texels.bottom}},
        {{pixels.left, pixels.bottom}, color, {texels.left, texels.bottom}},
    }};
}

// From `a` at 0 to `b` at 1.
static inline SDL_Color color_between(SDL_Color a, SDL_Color b, float share) {
    share = share > 0 ? MIN(share, 1) : 0;
    return (SDL_Color){(uint8_t)((float)a.r + (float)(b.r - a.r) * share + 0.5f),
                       (uint8_t)((float)a.g + (float)(b.g - a.g) * share + 0.5f),
                       (uint8_t)((float)a.b + (float)(b.b - a.b) * share + 0.5f),
                       (uint8_t)((float)a.a + (float)(b.a - a.a) * share + 0.5f)};
}
