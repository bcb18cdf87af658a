#include "video/device/span.h"

#include <math.h>

// Each stage is a plain loop over a short run of pixels, which the compiler vectorises.
enum { RUN_PIXELS = 256, FRACTION_BITS = 16, ONE = 1 << FRACTION_BITS };

static int64_t to_fixed(double value) {
    const double reach = 1e9; // a sliver's slope can be anything
    return fabs(value) < reach ? (int64_t)(value * ONE + (value < 0 ? -0.5 : 0.5)) : 0;
}

// a * b / 255, rounded.
static inline uint8_t times(uint8_t a, uint8_t b) {
    uint16_t product = (uint16_t)(a * b + 128);
    return (uint8_t)((uint16_t)(product + (product >> 8)) >> 8);
}

static inline uint8_t plus(uint8_t a, uint8_t b) {
    return (uint8_t)(a + MIN(b, (uint8_t)~a));
}

static inline uint32_t texel(const Texture *texture, int64_t x, int64_t y) {
    x = CLAMP(x, 0, texture->width - 1);
    y = CLAMP(y, 0, texture->height - 1);
    uint32_t packed;
    memcpy(&packed, &texture->pixels[y * texture->width + x], sizeof packed);
    return packed;
}

// From a to b by weight / 256, two channels at a time.
static inline uint32_t between(uint32_t a, uint32_t b, uint32_t weight) {
    const uint32_t pair = 0x00ff00ff;
    uint32_t even = (a & pair) * (256 - weight) + (b & pair) * weight;
    uint32_t odd = (a >> 8 & pair) * (256 - weight) + (b >> 8 & pair) * weight;
    return (even >> 8 & pair) | (odd & ~pair);
}

static inline uint32_t sample_smooth(const Texture *texture, int64_t u, int64_t v) {
    const int64_t to_centre = ONE / 2 - ONE / 512; // also rounds the weights
    u -= to_centre;
    v -= to_centre;
    int64_t x = u >> FRACTION_BITS, y = v >> FRACTION_BITS;
    uint32_t across = (uint32_t)u >> 8 & 0xff, down = (uint32_t)v >> 8 & 0xff;
    if (!across && !down)
        return texel(texture, x, y);
    return between(between(texel(texture, x, y), texel(texture, x + 1, y), across),
                   between(texel(texture, x, y + 1), texel(texture, x + 1, y + 1), across), down);
}

static void sample(SDL_Color *run, int count, const DrawState *state, const int64_t *at,
                   const int64_t *step) {
    const Texture texture = *state->texture;
    const bool smooth = state->smooth;
    const int64_t u_step = step[SHADE_U], v_step = step[SHADE_V];
    int64_t u = at[SHADE_U], v = at[SHADE_V];
    for (int i = 0; i < count; i++, u += u_step, v += v_step) {
        uint32_t packed = smooth ? sample_smooth(&texture, u, v)
                                 : texel(&texture, u >> FRACTION_BITS, v >> FRACTION_BITS);
        memcpy(&run[i], &packed, sizeof packed);
    }
}

static inline uint8_t channel(const int64_t *at, const int64_t *step, int shade, int pixel) {
    int64_t value = (at[shade] + step[shade] * pixel + ONE / 2) >> FRACTION_BITS;
    return (uint8_t)CLAMP(value, 0, 255);
}

static inline SDL_Color tint_at(const int64_t *at, const int64_t *step, int pixel) {
    return (SDL_Color){channel(at, step, SHADE_RED, pixel), channel(at, step, SHADE_GREEN, pixel),
                       channel(at, step, SHADE_BLUE, pixel), channel(at, step, SHADE_ALPHA, pixel)};
}

static inline SDL_Color tinted(SDL_Color color, SDL_Color tint) {
    return (SDL_Color){times(color.r, tint.r), times(color.g, tint.g), times(color.b, tint.b),
                       times(color.a, tint.a)};
}

static void shade(SDL_Color *run, int count, const DrawState *state, const int64_t *at,
                  const int64_t *step) {
    bool one_texel = !step[SHADE_U] && !step[SHADE_V];
    bool one_tint =
        !step[SHADE_RED] && !step[SHADE_GREEN] && !step[SHADE_BLUE] && !step[SHADE_ALPHA];
    sample(run, one_texel ? 1 : count, state, at, step);
    const SDL_Color first = run[0], tint = tint_at(at, step, 0);
    if (!one_tint) {
        for (int i = 0; i < count; i++)
            run[i] = tinted(one_texel ? first : run[i], tint_at(at, step, i));
    } else if (one_texel) {
        for (int i = 0; i < count; i++)
            run[i] = tinted(first, tint);
    } else if ((tint.r & tint.g & tint.b & tint.a) != 255) {
        for (int i = 0; i < count; i++)
            run[i] = tinted(run[i], tint);
    }
}

static inline uint8_t mixed(Mix mix, uint8_t source, uint8_t alpha, uint8_t under) {
    switch (mix) {
    case MIX_SUBTRACT:
        return (uint8_t)(under - MIN(under, source));
    case MIX_MULTIPLY:
        return plus(times(source, under), times(under, (uint8_t)~alpha));
    case MIX_EXCLUSION:
        return plus(times(source, (uint8_t)~under), times(under, (uint8_t)~source));
    default:
        return plus(source, times(under, (uint8_t)~alpha));
    }
}

static inline void mix_run(SDL_Color *restrict pixels, const SDL_Color *restrict run, int count,
                           Mix mix) {
    for (int i = 0; i < count; i++)
        pixels[i] = (SDL_Color){mixed(mix, run[i].r, run[i].a, pixels[i].r),
                                mixed(mix, run[i].g, run[i].a, pixels[i].g),
                                mixed(mix, run[i].b, run[i].a, pixels[i].b), 255};
}

static bool is_opaque(const SDL_Color *run, int count) {
    uint8_t alpha = 255;
    for (int i = 0; i < count; i++)
        alpha &= run[i].a;
    return alpha == 255;
}

void span_draw(SDL_Color *pixels, const DrawState *state, const Span *span) {
    SDL_Color run[RUN_PIXELS];
    int64_t at[SHADE_COUNT], step[SHADE_COUNT];
    for (int done = 0; done < span->length; done += RUN_PIXELS) {
        int count = MIN(RUN_PIXELS, span->length - done);
        for (int i = 0; i < SHADE_COUNT; i++) {
            at[i] = to_fixed(span->start[i] + span->step[i] * done);
            step[i] = to_fixed(span->step[i]);
        }
        shade(run, count, state, at, step);
        if (state->mix != MIX_OVER)
            mix_run(pixels + done, run, count, state->mix);
        else if (is_opaque(run, count))
            memcpy(pixels + done, run, sizeof *run * count);
        else // a constant here gives the usual blend a loop of its own
            mix_run(pixels + done, run, count, MIX_OVER);
    }
}
