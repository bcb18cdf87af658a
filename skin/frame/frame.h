// Walks a skin's elements for one frame, and adds what they look like to a draw list.
#pragma once

#include "skin/frame/program.h"

// What the groups around an element do to it.
typedef struct {
    double x, y, scale;
    double red, green, blue, alpha; // factors
} Transform;

typedef struct {
    SkinProgram *skin;
    const SkinState *state;
    DrawList *list;
    Inputs inputs;
    Transform transform;
    Turn turn; // comes after `transform`
    double lane_height;
    SkinHit row; // the list and row being drawn

    // Only for skin_program_inspect().
    void (*visit)(void *data, const SkinElementView *view);
    void *visit_data;
    DrawRect *note_boxes; // only for skin_program_find_notes()
} Frame;

// Where an element goes within its group: the anchor, and a size that may be negative.
typedef struct {
    double x, y, w, h;
} Placement;

// A part of a picture. Sizes that only an unloaded picture could give are NAN.
typedef struct {
    SkinPicture picture;
    double x, y, w, h;
} Cell;

// Whether its conditions hold; if so, its live parameters have been brought up to date.
bool element_update(const Frame *frame, Element *element);
void element_evaluate(const Frame *frame, Element *element);

static inline Placement element_placement(const Element *element) {
    const double *values = element->values;
    return (Placement){values[PARAM_X], values[PARAM_Y], values[PARAM_W], values[PARAM_H]};
}

// A coordinate that a renderer can work with.
float canvas_narrow(double value);
DrawPoint to_canvas(const Frame *frame, double x, double y);
float to_canvas_size(const Frame *frame, double size);
DrawRect to_canvas_rect(const Frame *frame, double left, double top, double w, double h);
// The box of an element that is not a picture, about its anchor.
DrawRect element_box(const Frame *frame, const Element *element, Placement placement);
// `color` under the element's r, g, b and a, and its groups'.
DrawColor element_color(const Frame *frame, const Element *element, double color);
// Gives an item the element's blend and its angle about (x, y).
void element_style(const Frame *frame, const Element *element, double x, double y, DrawItem *item);
DrawBlend element_blend(const Element *element);
void show_list(Frame *frame, Element *element);
// Draws the element's children with their origin at (x, y) of its own group.
void show_children_at(Frame *frame, Element *element, double x, double y);

// pictures.c
Cell element_current_cell(const Frame *frame, const Element *element);
// The element's own placement, sized by `cell` where it gives no size, and moved as its kind says.
Placement picture_placement(const Frame *frame, const Element *element, Cell cell);
// Draws `cell` with the colour, anchor and blend of `element`.
void show_cell(Frame *frame, const Element *element, Cell cell, Placement placement);
// The cell of the first of `parts` whose conditions hold. False if there is none.
bool parts_cell(const Frame *frame, Element *parts, Cell *cell);
void show_picture(Frame *frame, Element *element);
void show_number(Frame *frame, Element *element);
void show_bga(Frame *frame, Element *element);

// shapes.c
void show_bar(Frame *frame, const Element *element, Placement placement, DrawColor color);
void show_box(Frame *frame, Element *element);
void show_triangle(Frame *frame, Element *element);
void show_line(Frame *frame, Element *element);
void show_graph(Frame *frame, Element *element);

// turn.c
// `outside` after a turn by `angle` about `pivot`.
Turn turn_within(const Turn *outside, DrawPoint pivot, double angle);
DrawPoint turn_point(const Turn *turn, DrawPoint point);
DrawPoint turn_point_back(const Turn *turn, DrawPoint point);
// The upright box around it.
DrawRect turn_rect(const Turn *turn, DrawRect rect);
// Clips, and an area's sprites, stay as they are.
void turn_items(const Turn *turn, DrawList *list, size_t first_item);

// sounds.c
void play_sound_element(Frame *frame, Element *element);
// At the end of a frame: stops the loops whose conditions no longer hold.
void end_sounds(const Frame *frame);

// text.c
double text_size(const Element *element);
void show_text(Frame *frame, Element *element);

// lanes.c
void show_lane(Frame *frame, Element *element);
void show_note_templates(Frame *frame, Element *element);
void show_bar_lines(Frame *frame, Element *element);
void show_gauge(Frame *frame, Element *element);
