// Everything that lies behind the craft: a stage's map or land, the song's BGA, its landmarks and
// its sky.
#pragma once

#include "screens/shmup/field_pen.h"
#include "video/bga.h"

// `images` are those of the lane's map. `pulse` is the beat's, or 0.
void backdrop_draw(FieldPen *pen, const ViewLane *lane, const SkinPicture *images, float pulse,
                   const BgaFrame *song);
