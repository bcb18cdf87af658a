// The shapes of the ships, enemies and their parts.
#pragma once

#include "shmup/art.h"

enum { DESIGN_MAX_PLATES = 16 };

typedef enum { INK_DARK, INK_MID, INK_LIGHT, INK_VOID, INK_ACCENT, INK_DIM_ACCENT } Ink;

// How often a plate is drawn: a number above 1 repeats it that many times round the centre.
enum { MIRRORED = 0, ONCE = 1 };

// One flat shape, as SVG path data round the centre (0, 0), or else a disc.
typedef struct {
    Ink ink;
    int repeats;
    const char *path;
    double radius, x, y;
} Plate;

typedef struct {
    int size;                // of its square, with room for the outline
    const unsigned *palette; // for the dark, middle and light inks
    Plate plates[DESIGN_MAX_PLATES];
} Design;

extern const Design DESIGNS[ART_FIRST_BULLET];
