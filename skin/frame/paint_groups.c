// Elements that hold others, and those that can be clicked.
#include "skin/frame/painter.h"

#include <math.h>
#include <string.h>

static const double LARGEST_SCALE = 1000;

static DrawRect visible_part(const Painter *painter, DrawRect box) {
    const DrawClip *clip = &painter->list->clip;
    return clip->enabled ? draw_rect_intersection(box, clip->rect) : box;
}

static void add_hit(Painter *painter, DrawRect box, SkinHit hit) {
    HitBox entry = {visible_part(painter, box), box, hit};
    if (entry.rect.w > 0 && entry.rect.h > 0)
        g_array_append_val(painter->skin->hits, entry);
}

void paint_button(Painter *painter, Element *element) {
    SkinHit hit = painter->row;
    *(element->slot.in_row ? &hit.row_button : &hit.button) = element->slot.index;
    if (element->slot.index != NO_SLOT)
        add_hit(painter, element_box(painter, element, element_placement(element)), hit);
}

void paint_area(Painter *painter, Element *element) {
    if (element->slot.index == NO_SLOT)
        return;
    const SkinArea *area = &inputs_value(&painter->inputs, element->slot)->area;
    if (!area->draw)
        return;
    DrawRect box = element_box(painter, element, element_placement(element));
    DrawClip outside = draw_list_narrow_clip(painter->list, box);
    area->draw(area->data, painter->list, box);
    draw_list_restore_clip(painter->list, outside);
}

static double share_of(double channel) {
    return CLAMP(channel, 0, 255) / 255;
}

static Transform transform_within(const Painter *painter, const Element *element, double x,
                                  double y) {
    const double *values = element->values;
    Transform inner = painter->transform;
    inner.x += x * inner.scale;
    inner.y += y * inner.scale;
    inner.scale = CLAMP(inner.scale * values[PARAM_SCALE], 0, LARGEST_SCALE);
    inner.alpha *= share_of(values[PARAM_A]);
    if (element->kind == KIND_RECT)
        return inner; // its colour is its own fill
    DrawColor tint = color_unpack(values[PARAM_COLOR]);
    inner.red *= share_of(values[PARAM_R]) * share_of(tint.r);
    inner.green *= share_of(values[PARAM_G]) * share_of(tint.g);
    inner.blue *= share_of(values[PARAM_B]) * share_of(tint.b);
    inner.alpha *= share_of(tint.a);
    return inner;
}

void paint_children_at(Painter *painter, Element *element, double x, double y) {
    Transform outside = painter->transform;
    double hover = painter->inputs.locals[LOCAL_HOVER];
    painter->transform = transform_within(painter, element, x, y);
    const SkinState *state = painter->state;
    if (element->given[PARAM_W] && element->given[PARAM_H]) {
        DrawRect box =
            to_canvas_rect(painter, 0, 0, element->values[PARAM_W], element->values[PARAM_H]);
        painter->inputs.locals[LOCAL_HOVER] =
            state->has_pointer && draw_rect_contains(visible_part(painter, box), state->pointer);
    }
    if (painter->transform.alpha > 0 || painter->visit)
        paint_elements(painter, element->children);
    painter->inputs.locals[LOCAL_HOVER] = hover;
    painter->transform = outside;
}

void paint_group(Painter *painter, Element *element) {
    const double *values = element->values;
    Placement box = element_placement(element);
    double scale = values[PARAM_SCALE];
    box.x -= (values[PARAM_AX] + values[PARAM_AX_SHARE] * box.w) * scale;
    box.y -= (values[PARAM_AY] + values[PARAM_AY_SHARE] * box.h) * scale;
    if (values[PARAM_CLIP] == 0) {
        paint_children_at(painter, element, box.x, box.y);
        return;
    }
    DrawClip outside = draw_list_narrow_clip(
        painter->list, to_canvas_rect(painter, box.x, box.y, box.w * scale, box.h * scale));
    paint_children_at(painter, element, box.x, box.y);
    draw_list_restore_clip(painter->list, outside);
}

static void enter_row(Painter *painter, int slot, int index, double offset) {
    const SkinList *list = &painter->state->values[slot].list;
    SkinValue *fields = painter->skin->row;
    memset(fields, 0, (size_t)painter->skin->info.scene->names[slot].field_count * sizeof *fields);
    if (list->fill_row)
        list->fill_row(list->data, index, fields);
    painter->inputs.locals[LOCAL_ROW_INDEX] = index;
    painter->inputs.locals[LOCAL_ROW_OFFSET] = offset;
    painter->inputs.locals[LOCAL_ROW_SELECTED] =
        list->selected >= 0 && fabs(offset + list->slide) < 1.0 / 2;
    painter->row.list = slot;
    painter->row.row = index;
}

static void leave_rows(Painter *painter) {
    painter->row.list = NO_SLOT;
    painter->row.row = -1;
}

static int wrapped(int64_t index, int count) {
    return (int)((index % count + count) % count);
}

static void paint_rows(Painter *painter, Element *element, const SkinList *list) {
    const double *values = element->values;
    Scroll scroll = (Scroll)element_word(element, PARAM_SCROLL, SCROLL_WRAP + 1);
    double rows = values[PARAM_ROWS];
    double focus = MAX(list->selected, 0) + bounded(list->slide);
    double top = list->selected < 0 ? 0 : focus - values[PARAM_CENTER_ROW];
    if (scroll == SCROLL_STOP)
        top = CLAMP(top, 0, MAX(list->count - rows, 0));

    for (int64_t index = (int64_t)floor(top); (double)index < top + rows; index++) {
        if (scroll != SCROLL_WRAP && (index < 0 || index >= list->count))
            continue;
        enter_row(painter, element->slot.index, wrapped(index, list->count), (double)index - focus);
        double x = values[PARAM_X] + ((double)index - top) * values[PARAM_ROW_DX];
        double y = values[PARAM_Y] + ((double)index - top) * values[PARAM_ROW_DY];
        add_hit(painter, to_canvas_rect(painter, x, y, values[PARAM_W], values[PARAM_H]),
                painter->row);
        paint_children_at(painter, element, x, y);
    }
    leave_rows(painter);
}

void paint_list(Painter *painter, Element *element) {
    const double *values = element->values;
    if (element->slot.index == NO_SLOT)
        return;
    const SkinList *list = &painter->state->values[element->slot.index].list;
    if (list->count <= 0)
        return;
    if (values[PARAM_CLIP] == 0) {
        paint_rows(painter, element, list);
        return;
    }
    double steps = values[PARAM_ROWS] - 1;
    DrawClip outside = draw_list_narrow_clip(
        painter->list, to_canvas_rect(painter, values[PARAM_X], values[PARAM_Y],
                                      values[PARAM_W] + steps * values[PARAM_ROW_DX],
                                      values[PARAM_H] + steps * values[PARAM_ROW_DY]));
    paint_rows(painter, element, list);
    draw_list_restore_clip(painter->list, outside);
}

// Makes the song that the `songbar` at `position` shows the current row. False if there is none.
static bool enter_songbar(Painter *painter, int position) {
    int slot = painter->skin->known.songs;
    if (slot == NO_SLOT || painter->state->values[slot].list.count <= 0)
        return false;
    const SkinList *list = &painter->state->values[slot].list;
    int offset = position - painter->skin->songbar_center;
    enter_row(painter, slot, wrapped((int64_t)MAX(list->selected, 0) + offset, list->count),
              offset - (double)list->slide);
    return true;
}

void paint_songbar(Painter *painter, Element *element) {
    const Skin *skin = painter->skin;
    if (!enter_songbar(painter, element->slot.index))
        return;
    for (int type = 0; type < SONGBAR_TYPE_COUNT; type++) {
        int field = skin->known.song_types[type];
        Cell cell;
        if (field == NO_SLOT || !skin->row[field].on ||
            !parts_cell(painter, skin->songbar_parts[type], &cell))
            continue;
        Placement placement = picture_placement(painter, element, cell);
        paint_cell(painter, element, cell, placement);
        add_hit(painter, element_box(painter, element, placement), painter->row);
        break;
    }
    leave_rows(painter);
}

void paint_on_songbars(Painter *painter, Element *element,
                       void (*paint)(Painter *painter, Element *element)) {
    const GPtrArray *bars = painter->skin->songbars;
    Transform outside = painter->transform;
    for (guint i = 0; i < bars->len && enter_songbar(painter, (int)i); i++) {
        Element *bar = g_ptr_array_index(bars, i);
        if (!element_update(painter, bar))
            continue;
        painter->transform.x += round(bar->values[PARAM_X]) * outside.scale;
        painter->transform.y += round(bar->values[PARAM_Y]) * outside.scale;
        paint(painter, element);
        painter->transform = outside;
    }
    leave_rows(painter);
}
