// One row of a shape, for the rasteriser: samples the texture, tints it and mixes it in.
#pragma once

#include "video/device/device.h"

// Colours are 0..255, and U and V are in texels.
enum { SHADE_RED, SHADE_GREEN, SHADE_BLUE, SHADE_ALPHA, SHADE_U, SHADE_V, SHADE_COUNT };

typedef struct {
    int length;
    double start[SHADE_COUNT]; // at the first pixel's centre
    double step[SHADE_COUNT];  // from one pixel to the next
} Span;

// It works on four pixels at once, so this many after the span must exist. They keep their colour.
enum { SPAN_OVERHANG = 3 };

void span_draw(SDL_Color *pixels, const DrawState *state, const Span *span);
