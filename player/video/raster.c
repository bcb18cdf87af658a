#include "video/raster.h"

#include <math.h>

// Four pixels at a time, in the compiler's portable vectors: as whole pixels, as pairs of channels
// and as single channels.
typedef uint32_t Pixels __attribute__((vector_size(16)));
typedef uint16_t Pairs __attribute__((vector_size(16)));
typedef uint8_t Channels __attribute__((vector_size(16)));

enum { AT_ONCE = 4, FRACTION_BITS = 16, ONE = 1 << FRACTION_BITS };

// Where in a pixel's 32 bits the channel for a SHADE_ colour lies.
static inline int shift_of(int shade) {
    return 8 * (G_BYTE_ORDER == G_LITTLE_ENDIAN ? shade : SHADE_ALPHA - shade);
}

// Each channel's a * b / 255, rounded.
static inline Pixels times(Pixels a, Pixels b) {
    Pairs even = ((Pairs)a & 0xff) * ((Pairs)b & 0xff) + 128;
    Pairs odd = ((Pairs)a >> 8) * ((Pairs)b >> 8) + 128;
    return (Pixels)((even + (even >> 8)) >> 8 | ((odd + (odd >> 8)) & 0xff00));
}

// Each channel's sum, stopping at 255.
static inline Pixels plus(Pixels a, Pixels b) {
    Channels sum = (Channels)a + (Channels)b;
    return (Pixels)(sum | (Channels)(sum < (Channels)a));
}

// From a to b by each pixel's weight / 256.
static inline Pixels between(Pixels a, Pixels b, Pixels weights) {
    Pairs of_b = (Pairs)(weights | weights << 16), of_a = 256 - of_b;
    Pairs even = ((Pairs)a & 0xff) * of_a + ((Pairs)b & 0xff) * of_b;
    Pairs odd = ((Pairs)a >> 8) * of_a + ((Pairs)b >> 8) * of_b;
    return (Pixels)(even >> 8 | (odd & 0xff00));
}

static inline Pixels mixed(Mix mix, Pixels source, Pixels under) {
    Pixels alpha = source >> shift_of(SHADE_ALPHA) & 0xff;
    alpha |= alpha << 8;
    alpha |= alpha << 16;
    switch (mix) {
    case MIX_SUBTRACT:
        return ~plus(~under, source);
    case MIX_MULTIPLY:
        return plus(times(source, under), times(under, ~alpha));
    case MIX_EXCLUSION:
        return plus(times(source, ~under), times(under, ~source));
    case MIX_NEGATIVE:
        return times(source, ~under);
    default:
        return plus(source, times(under, ~alpha));
    }
}

static int64_t to_fixed(double value) {
    const double reach = 1e9; // a sliver's slope can be anything
    return fabs(value) < reach ? (int64_t)(value * ONE + (value < 0 ? -0.5 : 0.5)) : 0;
}

// A place in a texture that moves on as it is read.
typedef struct {
    Texture texture;
    int64_t u, v, u_step, v_step;
} Sampler;

static inline uint32_t texel(const Texture *texture, int64_t x, int64_t y) {
    x = CLAMP(x, 0, texture->width - 1);
    y = CLAMP(y, 0, texture->height - 1);
    uint32_t packed;
    memcpy(&packed, &texture->pixels[y * texture->width + x], sizeof packed);
    return packed;
}

static inline uint32_t next_texel(Sampler *at) {
    uint32_t packed = texel(&at->texture, at->u >> FRACTION_BITS, at->v >> FRACTION_BITS);
    at->u += at->u_step;
    at->v += at->v_step;
    return packed;
}

static inline Pixels sample_nearest(Sampler *at) {
    uint32_t a = next_texel(at), b = next_texel(at), c = next_texel(at), d = next_texel(at);
    return (Pixels){a, b, c, d};
}

// The texels round a point, and how far across and down between them it lies, in 256ths.
typedef struct {
    uint32_t top_left, top_right, bottom_left, bottom_right, across, down;
} Square;

static inline Square next_square(Sampler *at) {
    const Texture *texture = &at->texture;
    int64_t u = at->u - ONE / 2, v = at->v - ONE / 2;
    int64_t x = u >> FRACTION_BITS, y = v >> FRACTION_BITS;
    at->u += at->u_step;
    at->v += at->v_step;
    return (Square){texel(texture, x, y),     texel(texture, x + 1, y),
                    texel(texture, x, y + 1), texel(texture, x + 1, y + 1),
                    (uint32_t)u >> 8 & 0xff,  (uint32_t)v >> 8 & 0xff};
}

static inline Pixels sample_smooth(Sampler *at) {
    Square a = next_square(at), b = next_square(at), c = next_square(at), d = next_square(at);
#define EACH(field) ((Pixels){a.field, b.field, c.field, d.field})
    return between(between(EACH(top_left), EACH(top_right), EACH(across)),
                   between(EACH(bottom_left), EACH(bottom_right), EACH(across)), EACH(down));
#undef EACH
}

// Filtering changes nothing where every pixel falls on a texel's centre, as a glyph's do.
static bool falls_on_texels(const Sampler *at, int length) {
    const int64_t slack = ONE / 128;
    return llabs((at->u & (ONE - 1)) - ONE / 2) < slack &&
           llabs((at->v & (ONE - 1)) - ONE / 2) < slack &&
           (llabs(at->u_step - ONE) + llabs(at->v_step)) * length < slack;
}

// The colour of the next four pixels, in fixed point.
typedef struct {
    Pixels at[SHADE_ALPHA + 1];
    uint32_t step[SHADE_ALPHA + 1];
} Tint;

// Both ends are kept within range, so that nothing between them needs to be.
static Tint tint_of(const Span *span) {
    Tint tint = {0};
    int steps = MAX(span->length - 1, 1);
    for (int shade = 0; shade <= SHADE_ALPHA; shade++) {
        double start = span->start[shade], end = start + span->step[shade] * steps;
        int32_t first = (int32_t)to_fixed(CLAMP(start, 0, 255));
        uint32_t step = ((int32_t)to_fixed(CLAMP(end, 0, 255)) - first) / steps;
        tint.at[shade] = (Pixels){0, step, 2 * step, 3 * step} + (uint32_t)(first + ONE / 2);
        tint.step[shade] = AT_ONCE * step;
    }
    return tint;
}

static inline Pixels next_channel(Tint *tint, int shade) {
    Pixels channel = (tint->at[shade] >> FRACTION_BITS & 0xff) << shift_of(shade);
    tint->at[shade] += tint->step[shade];
    return channel;
}

static inline Pixels next_tint(Tint *tint) {
    return next_channel(tint, SHADE_RED) | next_channel(tint, SHADE_GREEN) |
           next_channel(tint, SHADE_BLUE) | next_channel(tint, SHADE_ALPHA);
}

static bool is_even(const Tint *tint) {
    return !(tint->step[SHADE_RED] | tint->step[SHADE_GREEN] | tint->step[SHADE_BLUE] |
             tint->step[SHADE_ALPHA]);
}

static inline Pixels load(const SDL_Color *from) {
    Pixels pixels;
    memcpy(&pixels, from, sizeof pixels);
    return pixels;
}

static inline void store(SDL_Color *to, Pixels pixels) {
    memcpy(to, &pixels, sizeof pixels);
}

// The last one to four pixels of a span.
static inline void mix_end(SDL_Color *pixels, int count, Mix mix, Pixels source) {
    Pixels under = load(pixels);
    Pixels in_span = (Pixels)((Pixels){0, 1, 2, 3} < (uint32_t)count);
    store(pixels, (mixed(mix, source, under) & in_span) | (under & ~in_span));
}

// Most of a frame is shapes of one colour: panels, lanes and the shmup's land.
static inline void span_draw_plain(SDL_Color *pixels, int length, Pixels source) {
    int done = 0;
    for (; done + AT_ONCE < length; done += AT_ONCE)
        store(pixels + done, mixed(MIX_OVER, source, load(pixels + done)));
    mix_end(pixels + done, length - done, MIX_OVER, source);
}

static void span_draw(SDL_Color *pixels, const DrawState *state, const Span *span) {
    const int length = span->length;
    const Mix mix = state->mix;
    Tint tint = tint_of(span);
    Sampler sampler = {*state->texture, to_fixed(span->start[SHADE_U]),
                       to_fixed(span->start[SHADE_V]), to_fixed(span->step[SHADE_U]),
                       to_fixed(span->step[SHADE_V])};
    const bool one_texel = sampler.u_step == 0 && sampler.v_step == 0;
    const bool smooth = state->smooth && !falls_on_texels(&sampler, length);

    Pixels texels = smooth ? sample_smooth(&sampler) : sample_nearest(&sampler);
    Pixels source = times(texels, next_tint(&tint));

    if (one_texel && is_even(&tint) && mix == MIX_OVER) {
        span_draw_plain(pixels, length, source);
        return;
    }
    int done = 0;
    for (; done + AT_ONCE < length; done += AT_ONCE) {
        store(pixels + done, mixed(mix, source, load(pixels + done)));
        if (!one_texel)
            texels = smooth ? sample_smooth(&sampler) : sample_nearest(&sampler);
        source = times(texels, next_tint(&tint));
    }
    mix_end(pixels + done, length - done, mix, source);
}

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

// What a shape of one colour lays over each pixel, found by drawing it on nothing.
static Pixels source_at(const DrawState *state, const Corner *corner) {
    Span span = {.length = AT_ONCE};
    SDL_Color pixels[AT_ONCE] = {0};
    memcpy(span.start, corner->shade, sizeof span.start);
    span_draw(pixels, state, &span);
    return load(pixels);
}

// Fills a convex shape whose shades lie on the plane through its first three corners.
static void fill(Texture *frame, const DrawState *state, const Corner *corners, int count) {
    const Corner *a = &corners[0], *b = &corners[1], *c = &corners[2];
    double area = (b->x - a->x) * (c->y - a->y) - (c->x - a->x) * (b->y - a->y);
    if (!(fabs(area) > 1e-9) || !isfinite(area))
        return;

    Span span;
    double per_row[SHADE_COUNT];
    bool is_plain = state->mix == MIX_OVER;
    for (int i = 0; i < SHADE_COUNT; i++) {
        double to_b = b->shade[i] - a->shade[i], to_c = c->shade[i] - a->shade[i];
        span.step[i] = (to_b * (c->y - a->y) - to_c * (b->y - a->y)) / area;
        per_row[i] = (to_c * (b->x - a->x) - to_b * (c->x - a->x)) / area;
        is_plain &= to_b == 0 && to_c == 0;
    }
    const Pixels plain = is_plain ? source_at(state, a) : (Pixels){0};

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
        if (span.length <= 0)
            continue;
        SDL_Color *pixels = frame->pixels + (size_t)row * frame->width + column;
        if (is_plain) {
            span_draw_plain(pixels, span.length, plain);
            continue;
        }
        for (int i = 0; i < SHADE_COUNT; i++)
            span.start[i] = a->shade[i] + span.step[i] * (column + 0.5 - a->x) +
                            per_row[i] * (row + 0.5 - a->y);
        span_draw(pixels, state, &span);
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
