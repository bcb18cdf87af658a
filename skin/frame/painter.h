// Walks a skin's elements for one frame, and adds what they look like to a draw list.
#pragma once

#include "skin/frame/program.h"

// What the groups around an element do to it.
typedef struct {
    double x, y, scale;
    double red, green, blue, alpha; // factors
} Transform;

typedef struct {
    Skin *skin;
    const SkinState *state;
    DrawList *list;
    Inputs inputs;
    Transform transform;
    double lane_height;
    SkinHit row; // the list and row being drawn

    // Only for skin_inspect().
    void (*visit)(void *data, const SkinElementView *view);
    void *visit_data;
} Painter;

// Where an element goes within its group: the anchor, and a size that may be negative.
typedef struct {
    double x, y, w, h;
} Placement;

// A part of a picture. Sizes that only an unloaded picture could give are NAN.
typedef struct {
    SkinPicture picture;
    double x, y, w, h;
} Cell;

// painter.c
void paint_elements(Painter *painter, Element *first);
// Whether its conditions hold; if so, its live parameters have been brought up to date.
bool element_update(const Painter *painter, Element *element);
void element_evaluate(const Painter *painter, Element *element);
// Tells the inspector of an element that drew the items from `first_item` on.
void painter_report(Painter *painter, const Element *element, size_t first_item);

static inline Placement element_placement(const Element *element) {
    const double *values = element->values;
    return (Placement){values[PARAM_X], values[PARAM_Y], values[PARAM_W], values[PARAM_H]};
}

// placing.c
DrawPoint to_canvas(const Painter *painter, double x, double y);
float to_canvas_size(const Painter *painter, double size);
DrawRect to_canvas_rect(const Painter *painter, double left, double top, double w, double h);
// The box of an element that is not a picture, about its anchor.
DrawRect element_box(const Painter *painter, const Element *element, Placement placement);
// `color` under the element's r, g, b and a, and its groups'.
DrawColor element_color(const Painter *painter, const Element *element, double color);
// Gives an item the element's blend and its angle about (x, y).
void element_style(const Painter *painter, const Element *element, double x, double y,
                   DrawItem *item);
DrawBlend element_blend(const Element *element);
// A parameter that is one of `count` words, from 0.
int element_word(const Element *element, Param param, int count);

// paint_pictures.c
Cell element_cell(const Painter *painter, const Element *element, int64_t index);
// Which of `count` frames the element's animation is at.
int64_t element_frame(const Element *element, int64_t count);
Cell element_current_cell(const Painter *painter, const Element *element);
// The element's own placement, sized by `cell` where it gives no size, and moved as its kind says.
Placement picture_placement(const Painter *painter, const Element *element, Cell cell);
// Draws `cell` with the colour, anchor and blend of `element`.
void paint_cell(Painter *painter, const Element *element, Cell cell, Placement placement);
// The cell of the first of `parts` whose conditions hold. False if there is none.
bool parts_cell(const Painter *painter, Element *parts, Cell *cell);
void paint_picture(Painter *painter, Element *element);
void paint_number(Painter *painter, Element *element);
void paint_bga(Painter *painter, Element *element);

// paint_shapes.c
void paint_bar(Painter *painter, const Element *element, Placement placement, DrawColor color);
void paint_box(Painter *painter, Element *element);
void paint_triangle(Painter *painter, Element *element);
void paint_line(Painter *painter, Element *element);

// paint_text.c
double text_size(const Element *element);
void paint_text(Painter *painter, Element *element);

// paint_graph.c
void paint_graph(Painter *painter, Element *element);

// paint_lanes.c
void paint_lane(Painter *painter, Element *element);
void paint_note_templates(Painter *painter, Element *element);
void paint_bar_lines(Painter *painter, Element *element);
void paint_gauge(Painter *painter, Element *element);

// paint_groups.c
void paint_button(Painter *painter, Element *element);
void paint_area(Painter *painter, Element *element);
void paint_group(Painter *painter, Element *element);
void paint_list(Painter *painter, Element *element);
void paint_songbar(Painter *painter, Element *element);
// Draws a `songbar_text` or its kin on each row.
void paint_on_songbars(Painter *painter, Element *element,
                       void (*paint)(Painter *painter, Element *element));
// Draws the element's children with their origin at (x, y) of its own group.
void paint_children_at(Painter *painter, Element *element, double x, double y);
