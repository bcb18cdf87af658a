// All that a skin draws: its destinations from back to front, each with its object.
#pragma once

#include "skin/beatoraja/object.h"

typedef struct {
    const ObjectKind *kind;
    void *object;
    Destination destination;
    Place place;
} Placement;

typedef struct {
    Placement *placements;
    int count;
} SkinLayout;

// Also gives the skin's own timers and events, and what it says of its lanes, to the properties.
SkinLayout layout_read(SkinReader *reader);

// `visit` may be NULL. See skin_inspect().
void layout_draw(const SkinLayout *layout, Drawing *drawing,
                 void (*visit)(void *data, const SkinElementView *view), void *data);
