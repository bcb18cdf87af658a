// Fills quads in memory by a graphics card's rules: a pixel belongs to the shape that
// holds its centre. SDL's own software renderer will not do, for it cannot subtract or
// invert, does not filter triangles, and moves every corner to a whole pixel.
#pragma once

#include "video/device/device.h"

void raster_quad(Texture *frame, const DrawState *state, const Quad *quad);
