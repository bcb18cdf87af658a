// The colours that a picture is remembered by.
#pragma once

#include "video/picture.h"

// 0xRRGGBB, each at full brightness. A picture of one hue gives shades of it.
typedef struct {
    bool is_found; // false for a grey picture, and for an SVG
    uint32_t main, second, accent;
} Palette;

// It looks at a few thousand pixels, whatever the picture's size.
Palette palette_of(const Picture *picture);
