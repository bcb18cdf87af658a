#include "skin/frame/frame.h"

#include <math.h>

enum { BGA_SQUARE = 256, PAD_CELL = 10, SIGN_CELL = 11, NEGATIVE_CELLS = 12 };

// So that a time or a value that is whole on paper does not fall just short of it.
static const double ROUNDING_SLACK = 1e-9;

static int64_t cell_count(const Element *element) {
    return (int64_t)element->values[PARAM_NX] * (int64_t)element->values[PARAM_NY];
}

static double cell_size(const Element *element, Param size, Param start, Param count,
                        double whole) {
    const double *values = element->values;
    if (!element->given[size])
        return whole;
    return values[size] == SIZE_AUTO ? floor((whole - values[start]) / values[count])
                                     : values[size];
}

static Cell element_cell(const Frame *frame, const Element *element, int64_t index) {
    Cell cell = {element->picture, element->values[PARAM_SRC_X], element->values[PARAM_SRC_Y], 0,
                 0};
    const PictureChoice *choice = element->picture_choices;
    while (choice && choice->condition && expr_number(choice->condition, &frame->inputs) == 0)
        choice = choice->otherwise;
    if (choice)
        cell.picture = choice->picture;
    if (element->picture_slot.index != NO_SLOT) {
        SkinPicture shown = inputs_value(&frame->inputs, element->picture_slot)->picture;
        cell.picture = shown.id ? shown : cell.picture;
    }
    cell.w = cell_size(element, PARAM_SRC_W, PARAM_SRC_X, PARAM_NX, cell.picture.width);
    cell.h = cell_size(element, PARAM_SRC_H, PARAM_SRC_Y, PARAM_NY, cell.picture.height);
    int64_t across = (int64_t)element->values[PARAM_NX];
    int64_t column = index % across;
    int64_t row = index / across;
    cell.x += column > 0 ? (double)column * cell.w : 0;
    cell.y += row > 0 ? (double)row * cell.h : 0;
    return cell;
}

// Which of `count` steps the element's animation is at.
static int64_t element_step(const Element *element, int64_t count) {
    const double *values = element->values;
    if (count <= 1)
        return 0;
    double step = values[PARAM_CELL];
    if (values[PARAM_CYCLE] > 0 && values[PARAM_TIMER] > 0)
        step += values[PARAM_TIMER] * (double)count / values[PARAM_CYCLE];
    return step > 0 ? (int64_t)bounded(step + ROUNDING_SLACK) % count : 0;
}

// The first cell of the set that a number's animation is at.
static int64_t first_digit_cell(const Element *element) {
    int64_t set = element->is_blank ? 1 : (int64_t)element->values[PARAM_NUMBER_TYPE];
    return set * element_step(element, cell_count(element) / set);
}

Cell element_current_cell(const Frame *frame, const Element *element) {
    bool has_digits = param_belongs_to(PARAM_DIGITS, element->kind);
    return element_cell(frame, element,
                        has_digits ? first_digit_cell(element)
                                   : element_step(element, cell_count(element)));
}

bool parts_cell(const Frame *frame, Element *parts, Cell *cell) {
    for (; parts; parts = parts->next) {
        if (element_update(frame, parts)) {
            *cell = element_current_cell(frame, parts);
            return true;
        }
    }
    return false;
}

static uint64_t magnitude(double value) {
    return (uint64_t)(fabs(value) + ROUNDING_SLACK);
}

static int digit_count(uint64_t value) {
    int count = 1;
    for (; value >= 10; value /= 10)
        count++;
    return count;
}

static double bar_value(const Element *element) {
    return CLAMP(element->values[PARAM_BAR_ID], 0, 1);
}

Placement picture_placement(const Frame *frame, const Element *element, Cell cell) {
    const double *values = element->values;
    Placement placement = element_placement(element);
    placement.w = element->given[PARAM_W] ? placement.w : cell.w;
    placement.h = element->given[PARAM_H] ? placement.h : cell.h;
    if (element->kind == KIND_SLIDER) {
        double distance = round(bar_value(element) * values[PARAM_RANGE]);
        Direction direction =
            (Direction)element_word(element, PARAM_SLIDE_DIRECTION, DIRECTION_RIGHT + 1);
        placement.x += distance * ((direction == DIRECTION_RIGHT) - (direction == DIRECTION_LEFT));
        placement.y += distance * ((direction == DIRECTION_DOWN) - (direction == DIRECTION_UP));
    } else if (element->kind == KIND_JUDGE && element->given[PARAM_NUMBER_ID]) {
        int digits = digit_count(magnitude(values[PARAM_NUMBER_ID]));
        placement.x += digits * values[PARAM_DX];
        placement.y += digits * values[PARAM_DY];
    } else if (element->kind == KIND_CURSOR) {
        placement.x += frame->state->pointer.x;
        placement.y += frame->state->pointer.y;
    }
    return placement;
}

// Makes the two boxes the same shape, by shrinking one about its centre.
static void fit(DrawPicture *picture, Fit how) {
    DrawRect *shrunk = how == FIT_CONTAIN ? &picture->to : &picture->from;
    const DrawRect *model = how == FIT_CONTAIN ? &picture->from : &picture->to;
    float scale = MIN(shrunk->w / model->w, shrunk->h / model->h);
    float w = model->w * scale;
    float h = model->h * scale;
    *shrunk = (DrawRect){shrunk->x + (shrunk->w - w) / 2, shrunk->y + (shrunk->h - h) / 2, w, h};
}

static bool is_visible(const DrawPicture *picture) {
    return picture->tint.a > 0 && picture->to.w > 0 && picture->to.h > 0 && picture->from.w > 0 &&
           picture->from.h > 0;
}

void show_cell(Frame *frame, const Element *element, Cell cell, Placement placement) {
    if (!cell.picture.id || !(cell.w > 0 && cell.h > 0))
        return;
    const double *values = element->values;
    double x = round(placement.x);
    double y = round(placement.y);
    double anchor_x = round(values[PARAM_AX] + values[PARAM_AX_SHARE] * cell.w);
    double anchor_y = round(values[PARAM_AY] + values[PARAM_AY_SHARE] * cell.h);
    DrawPicture picture = {
        .picture = cell.picture.id,
        .from = {(float)cell.x, (float)cell.y, (float)cell.w, (float)cell.h},
        .to = to_canvas_rect(frame, x - anchor_x * placement.w / cell.w,
                             y - anchor_y * placement.h / cell.h, placement.w, placement.h),
        .tint = element_color(frame, element, values[PARAM_COLOR]),
        .flip_x = placement.w < 0 && values[PARAM_MIRROR] != 0,
        .flip_y = placement.h < 0 && values[PARAM_MIRROR] != 0,
        .smooth = values[PARAM_FILTER] != 0,
    };
    if (!is_visible(&picture))
        return;
    if (values[PARAM_FIT] != FIT_STRETCH)
        fit(&picture, (Fit)element_word(element, PARAM_FIT, FIT_COVER + 1));
    element_style(frame, element, x, y, draw_list_add_picture(frame->list, picture));
}

static bool pointer_allows(const Frame *frame, const Element *element) {
    const double *values = element->values;
    if (element->kind == KIND_CURSOR)
        return frame->state->has_pointer;
    if (element->kind != KIND_MOUSEOVER)
        return true;
    DrawRect box = to_canvas_rect(frame, values[PARAM_MX], values[PARAM_MY], values[PARAM_MW],
                                  values[PARAM_MH]);
    return frame->state->has_pointer &&
           draw_rect_contains(box, turn_point_back(&frame->turn, frame->state->pointer));
}

void show_picture(Frame *frame, Element *element) {
    if (!pointer_allows(frame, element))
        return;
    Cell cell = element_current_cell(frame, element);
    Placement placement = picture_placement(frame, element, cell);
    if (element->kind == KIND_BARGRAPH)
        *(element->values[PARAM_BAR_DIRECTION] != 0 ? &placement.h : &placement.w) *=
            bar_value(element);
    show_cell(frame, element, cell, placement);
}

// Fills `cells` from the right with cells of the first set, and returns how many there are.
static int spell_number(const Element *element, int cells[MAX_DIGITS + 1]) {
    const double *values = element->values;
    DigitSet set = (DigitSet)values[PARAM_NUMBER_TYPE];
    uint64_t rest = magnitude(values[PARAM_NUMBER_ID]);
    int base = set == DIGITS_SIGNED && values[PARAM_NUMBER_ID] < 0 && rest > 0 ? NEGATIVE_CELLS : 0;
    int sign = set == DIGITS_SIGNED;
    int places = values[PARAM_DIGITS] > 0 ? (int)values[PARAM_DIGITS] - sign : digit_count(rest);
    int digits = MIN(digit_count(rest), places);
    bool pads = values[PARAM_PAD] != 0 && values[PARAM_ALIGN] == 1 && values[PARAM_CENTER] == 0;

    int count = 0;
    for (; count < digits; rest /= 10)
        cells[count++] = base + (int)(rest % 10);
    while (pads && count < places)
        cells[count++] = set == DIGITS_PLAIN ? 0 : base + PAD_CELL;
    if (sign)
        cells[count++] = base + SIGN_CELL;
    return count;
}

void show_number(Frame *frame, Element *element) {
    const double *values = element->values;
    int cells[MAX_DIGITS + 1];
    int count = spell_number(element, cells);
    int64_t first_cell = first_digit_cell(element);
    Placement placement = picture_placement(frame, element, element_cell(frame, element, 0));
    double empty_places = MAX(values[PARAM_DIGITS] - count, 0);
    placement.x += placement.w *
                   (values[PARAM_CENTER] != 0 ? -count / 2.0 : empty_places * values[PARAM_ALIGN]);
    for (int i = count - 1; i >= 0; i--) {
        show_cell(frame, element, element_cell(frame, element, first_cell + cells[i]), placement);
        placement.x += placement.w;
    }
}

static void show_bga_layer(Frame *frame, const Element *element, Param shown, int slot) {
    if (slot == NO_SLOT || element->values[shown] == 0)
        return;
    SkinPicture layer = frame->state->values[slot].picture;
    Placement placement = element_placement(element);
    DrawPicture stage = {
        .from = {0, 0, MAX(layer.width, BGA_SQUARE), MAX(layer.height, BGA_SQUARE)},
        .to = element_box(frame, element, placement),
        .tint = element_color(frame, element, element->values[PARAM_COLOR]),
        .smooth = element->values[PARAM_FILTER] != 0,
    };
    if (!layer.id || !is_visible(&stage))
        return;
    DrawRect on_stage = {(stage.from.w - layer.width) / 2, 0, layer.width, layer.height};
    if (element->values[PARAM_FIT] != FIT_STRETCH)
        fit(&stage, (Fit)element_word(element, PARAM_FIT, FIT_COVER + 1));

    DrawRect seen = draw_rect_intersection(on_stage, stage.from);
    float scale_x = stage.to.w / stage.from.w;
    float scale_y = stage.to.h / stage.from.h;
    DrawPicture picture = stage;
    picture.picture = layer.id;
    picture.from = (DrawRect){seen.x - on_stage.x, seen.y, seen.w, seen.h};
    picture.to = (DrawRect){stage.to.x + (seen.x - stage.from.x) * scale_x,
                            stage.to.y + (seen.y - stage.from.y) * scale_y, seen.w * scale_x,
                            seen.h * scale_y};
    if (is_visible(&picture))
        element_style(frame, element, placement.x, placement.y,
                      draw_list_add_picture(frame->list, picture));
}

void show_bga(Frame *frame, Element *element) {
    const KnownSlots *known = &frame->skin->known;
    show_bga_layer(frame, element, PARAM_SHOW_BASE, known->bga);
    show_bga_layer(frame, element, PARAM_SHOW_LAYER, known->bga_layer);
    show_bga_layer(frame, element, PARAM_SHOW_MISS, known->bga_miss);
}
