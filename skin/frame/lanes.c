// What only the play screen has: notes, bar lines and the gauge.
#include "base/rng.h"
#include "skin/frame/frame.h"

#include <math.h>

enum { FULL_GAUGE = 100, FLICKERS_PER_SECOND = 60 };

// How notes and gauge cells look without pictures.
#define MINE_COLOR 0xd02040ffU
static const double LOOSE_BODY_OPACITY = 0.45;
static const double HELD_BODY_OPACITY = 0.85;
static const double MISSED_OPACITY = 0.4;
static const double DARK_CELL_OPACITY = 0.2;

static DrawColor faded(DrawColor color, double opacity) {
    color.a = color_channel(color.a * opacity);
    return color;
}

// Snapped, so that a float's last bit cannot decide which way a half is rounded.
static double distance_of(const Frame *frame, float position) {
    enum { STEPS_PER_UNIT = 1024 };
    return position > 0 ? round(position * frame->lane_height * STEPS_PER_UNIT) / STEPS_PER_UNIT
                        : 0;
}

static bool travels_across(const Frame *frame) {
    return frame->skin->lane_direction >= DIRECTION_LEFT;
}

// The coordinate along which notes travel, and the size along it.
static double *place_along(const Frame *frame, Placement *placement) {
    return travels_across(frame) ? &placement->x : &placement->y;
}

static double *size_along(const Frame *frame, Placement *placement) {
    return travels_across(frame) ? &placement->w : &placement->h;
}

// Where something that is due at `due` is while it still has `position` to go.
static Placement on_its_way(const Frame *frame, Placement due, float position) {
    Direction direction = frame->skin->lane_direction;
    bool comes_from_before = direction == DIRECTION_DOWN || direction == DIRECTION_RIGHT;
    *place_along(frame, &due) += distance_of(frame, position) * (comes_from_before ? -1 : 1);
    return due;
}

// The same on a whole unit, so that a picture stays sharp.
static Placement snapped_on_its_way(const Frame *frame, Placement due, float position) {
    Placement placement = on_its_way(frame, due, position);
    *place_along(frame, &placement) = round(*place_along(frame, &placement));
    return placement;
}

static int lane_index(const Element *element) {
    return element_word(element, PARAM_LANE, LANE_COUNT);
}

typedef struct {
    Frame *frame;
    const Element *element;
    Placement due;
    SkinLongKind long_kind; // that the cells are for
    Cell cells[NOTE_PART_COUNT];
    bool has_cell[NOTE_PART_COUNT];
} LaneLook;

static void stand_in(LaneLook *look, NotePart missing, NotePart other) {
    if (!look->has_cell[missing] && look->has_cell[other]) {
        look->cells[missing] = look->cells[other];
        look->has_cell[missing] = true;
    }
}

// A part without a picture borrows one or is a bar, since an unseen note cannot be played.
static void show_part(const LaneLook *look, NotePart part, const SkinNote *note,
                      Placement placement) {
    const Element *element = look->element;
    if (look->has_cell[part]) {
        show_cell(look->frame, element, look->cells[part], placement);
        return;
    }
    double opacity = part == NOTE_PART_BODY_ON    ? HELD_BODY_OPACITY
                     : part == NOTE_PART_BODY_OFF ? LOOSE_BODY_OPACITY
                                                  : 1;
    DrawColor color = element_color(
        look->frame, element, part == NOTE_PART_MINE ? MINE_COLOR : element->values[PARAM_COLOR]);
    show_bar(look->frame, element, placement,
             faded(color, note->missed ? opacity * MISSED_OPACITY : opacity));
}

static Placement placement_at(const LaneLook *look, float position) {
    return snapped_on_its_way(look->frame, look->due, position);
}

static void show_body(const LaneLook *look, const SkinNote *note) {
    const Frame *frame = look->frame;
    Placement body = placement_at(look, note->end), head = placement_at(look, note->position);
    double *start = place_along(frame, &body), *length = size_along(frame, &body);
    double note_size = *length;
    *length = fabs(*place_along(frame, &head) - *start);
    *start = MIN(*start, *place_along(frame, &head));
    if (look->element->values[PARAM_BODY] != 0) {
        *start += note_size;
        *length -= note_size;
    } else {
        const Cell *cell = &look->cells[NOTE_PART_NOTE];
        double cell_size = travels_across(frame) ? cell->w : cell->h;
        *start += (look->has_cell[NOTE_PART_NOTE] ? cell_size : note_size) / 2;
    }
    if (*length > 0)
        show_part(look, note->held ? NOTE_PART_BODY_ON : NOTE_PART_BODY_OFF, note, body);
}

static void show_layer(const LaneLook *look, const SkinLane *lane, SkinNoteKind kind,
                       NotePart part) {
    for (int i = 0; i < lane->count; i++) {
        const SkinNote *note = &lane->notes[i];
        if (note->kind != kind || (kind == SKIN_NOTE_LONG && note->long_kind != look->long_kind))
            continue;
        if (part == NOTE_PART_BODY_OFF)
            show_body(look, note);
        else
            show_part(look, part, note,
                      placement_at(look, part == NOTE_PART_END ? note->end : note->position));
    }
}

static void set_long_kind(Frame *frame, SkinLongKind kind) {
    frame->inputs.locals[LOCAL_NOTE_CN] = kind != SKIN_LONG_LN;
    frame->inputs.locals[LOCAL_NOTE_HCN] = kind == SKIN_LONG_HCN;
}

static void choose_cells(LaneLook *look, SkinLongKind kind) {
    Element *const *parts = look->frame->skin->note_parts[lane_index(look->element)];
    look->long_kind = kind;
    set_long_kind(look->frame, kind);
    for (NotePart part = 0; part < NOTE_PART_COUNT; part++)
        look->has_cell[part] = parts_cell(look->frame, parts[part], &look->cells[part]);
    stand_in(look, NOTE_PART_BEGIN, NOTE_PART_NOTE);
    stand_in(look, NOTE_PART_END, NOTE_PART_BEGIN);
    stand_in(look, NOTE_PART_BODY_ON, NOTE_PART_BODY_OFF);
    stand_in(look, NOTE_PART_BODY_OFF, NOTE_PART_BODY_ON);
}

static bool has_long_kind(const SkinLane *lane, SkinLongKind kind) {
    for (int i = 0; i < lane->count; i++) {
        if (lane->notes[i].kind == SKIN_NOTE_LONG && lane->notes[i].long_kind == kind)
            return true;
    }
    return false;
}

void show_lane(Frame *frame, Element *element) {
    const SkinLane *lane = &frame->state->lanes[lane_index(element)];
    if (element->children || lane->count == 0)
        return;
    LaneLook look = {frame, element, .due = element_placement(element)};
    choose_cells(&look, SKIN_LONG_LN);
    if (look.has_cell[NOTE_PART_NOTE])
        look.due = picture_placement(frame, element, look.cells[NOTE_PART_NOTE]);

    show_layer(&look, lane, SKIN_NOTE_PLAIN, NOTE_PART_NOTE);
    show_layer(&look, lane, SKIN_NOTE_MINE, NOTE_PART_MINE);
    for (SkinLongKind kind = SKIN_LONG_LN; kind <= SKIN_LONG_HCN; kind++) {
        if (!has_long_kind(lane, kind))
            continue;
        if (kind != look.long_kind)
            choose_cells(&look, kind);
        show_layer(&look, lane, SKIN_NOTE_LONG, NOTE_PART_BODY_OFF);
        show_layer(&look, lane, SKIN_NOTE_LONG, NOTE_PART_BEGIN);
        show_layer(&look, lane, SKIN_NOTE_LONG, NOTE_PART_END);
    }
}

void show_note_templates(Frame *frame, Element *element) {
    const SkinLane *lane = &frame->state->lanes[lane_index(element)];
    double *locals = frame->inputs.locals;
    for (int i = 0; i < lane->count; i++) {
        const SkinNote *note = &lane->notes[i];
        double distance = distance_of(frame, note->position);
        bool is_long = note->kind == SKIN_NOTE_LONG;
        locals[LOCAL_NOTE_LONG] = is_long;
        locals[LOCAL_NOTE_MINE] = note->kind == SKIN_NOTE_MINE;
        locals[LOCAL_NOTE_HELD] = note->held;
        locals[LOCAL_NOTE_MISSED] = note->missed;
        locals[LOCAL_NOTE_RECOVERING] = note->recovering;
        set_long_kind(frame, is_long ? note->long_kind : SKIN_LONG_LN);
        locals[LOCAL_NOTE_POSITION] = MAX(note->position, 0);
        locals[LOCAL_NOTE_LENGTH] = is_long ? MAX(distance_of(frame, note->end) - distance, 0) : 0;
        Placement placement = on_its_way(frame, element_placement(element), note->position);
        show_children_at(frame, element, placement.x, placement.y);
    }
}

void show_bar_lines(Frame *frame, Element *element) {
    const SkinState *state = frame->state;
    Cell cell = element_current_cell(frame, element);
    Placement due = picture_placement(frame, element, cell);
    DrawColor color = element_color(frame, element, element->values[PARAM_COLOR]);
    for (int i = 0; i < state->bar_line_count; i++) {
        if (state->bar_lines[i] < 0)
            continue;
        Placement placement = snapped_on_its_way(frame, due, state->bar_lines[i]);
        if (element->has_picture)
            show_cell(frame, element, cell, placement);
        else
            show_bar(frame, element, placement, color);
    }
}

// The second and third cells from the tip are dark two thirds and one third of the time.
static bool flickers(const Element *element, int cell, int lit) {
    int from_tip = lit - 1 - cell;
    if (element->values[PARAM_ANIMATE] == 0 || from_tip < 1 || from_tip > 2)
        return false;
    Rng rng = rng_keyed(0, (uint64_t)fabs(element->values[PARAM_TIMER] * FLICKERS_PER_SECOND),
                        (uint64_t)from_tip);
    return (int)rng_below(&rng, 3) >= from_tip;
}

void show_gauge(Frame *frame, Element *element) {
    const double *values = element->values;
    const SkinProgram *skin = frame->skin;
    int count = (int)values[PARAM_CELLS];
    int lit = (int)(CLAMP(values[PARAM_GAUGE_VALUE], 0, FULL_GAUGE) * count / FULL_GAUGE);
    int first_hard =
        (int)ceil(CLAMP(values[PARAM_GAUGE_BORDER], 0, FULL_GAUGE) * count / FULL_GAUGE) - 1;
    bool is_exhard = skin->known.exhard != NO_SLOT && frame->state->values[skin->known.exhard].on &&
                     skin->gauge_parts[GAUGE_PART_EXHARD_ON];

    Cell cells[GAUGE_PART_COUNT];
    bool has_cell[GAUGE_PART_COUNT];
    for (GaugePart part = 0; part < GAUGE_PART_COUNT; part++)
        has_cell[part] = parts_cell(frame, skin->gauge_parts[part], &cells[part]);
    bool has_pictures = has_cell[GAUGE_PART_NORMAL_ON] || has_cell[GAUGE_PART_HARD_ON];
    DrawColor normal = element_color(frame, element, values[PARAM_COLOR]);
    DrawColor hard =
        element->given[PARAM_COLOR2] ? element_color(frame, element, values[PARAM_COLOR2]) : normal;

    for (int i = 0; i < count; i++) {
        bool is_dark = i >= lit || flickers(element, i, lit);
        int part = is_dark + (is_exhard         ? GAUGE_PART_EXHARD_ON
                              : i >= first_hard ? GAUGE_PART_HARD_ON
                                                : GAUGE_PART_NORMAL_ON);
        Placement placement = has_cell[part] ? picture_placement(frame, element, cells[part])
                                             : element_placement(element);
        placement.x += i * values[PARAM_DX];
        placement.y += i * values[PARAM_DY];
        if (has_cell[part])
            show_cell(frame, element, cells[part], placement);
        else if (!has_pictures)
            show_bar(frame, element, placement,
                     faded(i >= first_hard ? hard : normal, is_dark ? DARK_CELL_OPACITY : 1));
    }
}
