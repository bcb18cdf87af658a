// Draws one frame inside another, as a picture in a picture.
#pragma once

#include "skin/draw_list.h"

// Appends the items of `inner`, scaled to fit `box` and centred on black. What they borrow must
// last until `list` has been rendered.
void inset_draw(DrawList *list, DrawRect box, const DrawList *inner);
