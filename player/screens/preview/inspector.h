// Tells an author what is under the pointer: its file, its line and its values.
#pragma once

#include "skin/skin.h"

typedef struct {
    int count; // elements under the point
    int depth; // of the one described, from 0 for the topmost
    DrawRect bounds;
    char *place;  // "rect  play.skin:42"
    char *values; // "x 56  y 0  w 342  h 570  a 255"
    char *detail; // its text or its cell, or NULL
} Inspector;

// Describes the element `depth` below the topmost at `point`, or the lowest if there are fewer.
void inspector_point_at(Inspector *inspector, Skin *skin, const SkinState *state, DrawPoint point,
                        int depth);
void inspector_clear(Inspector *inspector);
