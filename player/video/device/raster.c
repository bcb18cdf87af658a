#include "video/device/raster.h"

#include <math.h>

#include "video/device/span.h"

// A corner as numbers that all vary linearly across a triangle.
typedef struct {
    double x, y;
    double shade[SHADE_COUNT];
} Corner;

static Corner corner_from(const SDL_Vertex *vertex, const Texture *texture) {
    return (Corner){
        .x = vertex->position.x,
        .y = vertex->position.y,
        .shade = {[SHADE_RED] = vertex->color.r,
                  [SHADE_GREEN] = vertex->color.g,
                  [SHADE_BLUE] = vertex->color.b,
                  [SHADE_ALPHA] = vertex->color.a,
                  [SHADE_U] = (double)vertex->tex_coord.x * texture->width,
                  [SHADE_V] = (double)vertex->tex_coord.y * texture->height},
    };
}

// The first pixel whose centre is at or past `edge`, kept within low..high.
static int first_pixel(double edge, int low, int high) {
    return edge > low ? (int)ceil(MIN(edge, high) - 0.5) : low;
}

// Where a convex shape's edges cross the line at `y`.
static void crossings(const Corner *corners, int count, double y, double *left, double *right) {
    *left = INFINITY;
    *right = -INFINITY;
    for (int i = 0; i < count; i++) {
        const Corner *a = &corners[i];
        const Corner *b = &corners[i + 1 < count ? i + 1 : 0];
        // Always from the top, so that neighbours agree on a shared edge to the last bit.
        const Corner *top = a->y < b->y ? a : b;
        const Corner *bottom = a->y < b->y ? b : a;
        if (y < top->y || y >= bottom->y)
            continue;
        double x = top->x + (bottom->x - top->x) * (y - top->y) / (bottom->y - top->y);
        *left = MIN(*left, x);
        *right = MAX(*right, x);
    }
}

// Fills a convex shape whose shades lie on the plane through its first three corners.
static void fill(Texture *frame, const DrawState *state, const Corner *corners, int count) {
    const Corner *a = &corners[0], *b = &corners[1], *c = &corners[2];
    double area = (b->x - a->x) * (c->y - a->y) - (c->x - a->x) * (b->y - a->y);
    if (!(fabs(area) > 1e-9) || !isfinite(area))
        return;

    Span span;
    double per_row[SHADE_COUNT];
    for (int i = 0; i < SHADE_COUNT; i++) {
        double to_b = b->shade[i] - a->shade[i], to_c = c->shade[i] - a->shade[i];
        span.step[i] = (to_b * (c->y - a->y) - to_c * (b->y - a->y)) / area;
        per_row[i] = (to_c * (b->x - a->x) - to_b * (c->x - a->x)) / area;
    }

    double top = a->y, bottom = a->y;
    for (int i = 1; i < count; i++) {
        top = MIN(top, corners[i].y);
        bottom = MAX(bottom, corners[i].y);
    }
    const SDL_Rect *box = &state->scissor;
    int end_row = first_pixel(bottom, box->y, box->y + box->h);
    for (int row = first_pixel(top, box->y, box->y + box->h); row < end_row; row++) {
        double left, right;
        crossings(corners, count, row + 0.5, &left, &right);
        int column = first_pixel(left, box->x, box->x + box->w);
        span.length = first_pixel(right, box->x, box->x + box->w) - column;
        for (int i = 0; i < SHADE_COUNT; i++)
            span.start[i] = a->shade[i] + span.step[i] * (column + 0.5 - a->x) +
                            per_row[i] * (row + 0.5 - a->y);
        if (span.length > 0)
            span_draw(frame->pixels + (size_t)row * frame->width + column, state, &span);
    }
}

// True for a parallelogram with an even shading, which needs no cutting in two.
static bool is_flat(const Corner corners[4]) {
    const double tolerance = 1e-2;
    const Corner *a = &corners[0], *b = &corners[1], *c = &corners[2], *d = &corners[3];
    double bend = fabs(a->x + c->x - b->x - d->x) + fabs(a->y + c->y - b->y - d->y);
    for (int i = 0; i < SHADE_COUNT; i++)
        bend += fabs(a->shade[i] + c->shade[i] - b->shade[i] - d->shade[i]);
    return bend < tolerance;
}

void raster_quad(Texture *frame, const DrawState *state, const Quad *quad) {
    Corner corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = corner_from(&quad->corners[i], state->texture);
    if (is_flat(corners)) {
        fill(frame, state, corners, 4);
        return;
    }
    fill(frame, state, corners, 3);
    corners[1] = corners[0];
    fill(frame, state, corners + 1, 3);
}
