// Numbers whose digits are the cells of a picture.
#pragma once

#include "skin/beatoraja/images.h"

typedef enum { NUMBER_RIGHT, NUMBER_LEFT, NUMBER_CENTRE } NumberAlignment;

typedef struct {
    Cells cells;
    Live value;
    int set_size; // the cells of one frame of its animation
    int places;
    int padding; // of the places before the digits: 0 none, 1 zeros, 2 the filler
    NumberAlignment alignment;
    float space;
    Region *corrections; // for each place
    int correction_count;
} Number;

// For one that is a part of another object, which gives it its value. It has no sign.
// False if it cannot be drawn.
bool number_read_part(const SkinReader *reader, int definition, Number *number);

// Gives the width of the digits that it drew.
float number_draw(Drawing *drawing, const Number *number, const Pose *pose, int value);
