// The titles' capitals, drawn as strokes so that no font is needed.
#pragma once

#include "songs/art/drawing.h"

// Centres `text`, in white with a shadow, on (x, y).
void lettering_draw(Drawing *drawing, const char *text, double x, double y, double height);
