// Fills quads in memory by a graphics card's rules: a pixel belongs to the shape that
// holds its centre. SDL's own software renderer will not do, for it cannot subtract or
// invert, does not filter triangles, and moves every corner to a whole pixel.
#pragma once

#include "video/renderer.h"

// One row of a shape, for the rasteriser: samples the texture, tints it and mixes it in.

// Colours are 0..255, and U and V are in texels.
enum { SHADE_RED, SHADE_GREEN, SHADE_BLUE, SHADE_ALPHA, SHADE_U, SHADE_V, SHADE_COUNT };

typedef struct {
    int length;
    double start[SHADE_COUNT]; // at the first pixel's centre
    double step[SHADE_COUNT];  // from one pixel to the next
} Span;

// It works on four pixels at once, so this many after the span must exist. They keep their colour.
enum { SPAN_OVERHANG = 3 };

void raster_quad(Texture *frame, const DrawState *state, const Quad *quad);
