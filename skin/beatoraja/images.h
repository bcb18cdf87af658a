// Objects that show the cells of a picture: images and sets of them, sliders, bars and covers.
#pragma once

#include "skin/beatoraja/object.h"

// A rectangle of a picture, cut into cells that are counted across first.
typedef struct {
    const PictureSource *source; // NULL if the skin has none by that id
    int x, y, w, h;              // -1 is the picture's size
    int columns, count;
    Live timer;
    int cycle_ms;
} Cells;

Cells cells_read(const SkinReader *reader, int definition);
// Those of the `image` whose id is at `id` on the stack; they have no source if there is none.
Cells cells_of_image(const SkinReader *reader, int id);

// Which of an animation's `frames` shows now.
int cells_frame(Drawing *drawing, const Cells *cells, int frames);
PicturePart cells_get(const Cells *cells, int index);
// The cell that shows now, of all of them.
PicturePart cells_now(Drawing *drawing, const Cells *cells);

// An image that is a part of another object, with a destination of its own.
typedef struct {
    Cells cells;
    Destination destination;
} ImagePart;

// Reads the list of destinations in a field, as `least` or more. Those past its end never show.
ImagePart *image_parts_read(const SkinReader *reader, int table, const char *field, int least,
                            int *count);
// Draws it that far from where its destination says.
void image_part_draw(Drawing *drawing, const ImagePart *part, float x, float y);

// A folder's charts as one bar, from the best down. `counts` has one for each of our lamps or, with
// SCORE_BANDS, for each of those.
void lamp_bar_draw(Drawing *drawing, const Cells *cells, int bands, const Pose *pose,
                   const SkinValue *counts);
// How many bands a `graph` of this type has, or 0 if it is a plain bar.
int lamp_bar_bands(int type);

enum { LAMP_KINDS = 10, SCORE_BANDS = 28 };
// beatoraja's number for one of our lamps.
int beatoraja_lamp(double lamp);
