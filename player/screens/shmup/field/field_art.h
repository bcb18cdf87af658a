// The shmup's bundled pictures, loaded and cut into cells.
#pragma once

#include "base/diagnostics.h"
#include "screens/shmup/field/sheets.h"
#include "video/gallery.h"

typedef struct {
    SkinPicture craft[ART_FIRST_BULLET];
    SkinPicture bullets;
    DrawCell bullet_cells[BULLET_CELLS];
    float bullet_scales[ART_COUNT]; // times a bullet's hit radius gives its sprite's scale
} FieldArt;

// The pictures belong to `gallery`. One that cannot be read is a warning, and draws nothing.
void field_art_load(FieldArt *art, Gallery *gallery, Diagnostics *diagnostics);
