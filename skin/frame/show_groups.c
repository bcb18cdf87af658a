// Elements that hold others, and those that can be clicked.
#include "skin/frame/frame.h"

#include <math.h>
#include <string.h>

static const double LARGEST_SCALE = 1000;

static DrawRect visible_part(const Frame *frame, DrawRect box) {
    const DrawClip *clip = &frame->list->clip;
    return clip->enabled ? draw_rect_intersection(box, clip->rect) : box;
}

static void add_hit(Frame *frame, DrawRect box, SkinHit hit) {
    HitBox entry = {visible_part(frame, box), box, hit};
    if (entry.rect.w > 0 && entry.rect.h > 0)
        g_array_append_val(frame->skin->hits, entry);
}

void show_button(Frame *frame, Element *element) {
    SkinHit hit = frame->row;
    *(element->slot.in_row ? &hit.row_button : &hit.button) = element->slot.index;
    if (element->slot.index != NO_SLOT)
        add_hit(frame, element_box(frame, element, element_placement(element)), hit);
}

void show_area(Frame *frame, Element *element) {
    if (element->slot.index == NO_SLOT)
        return;
    const SkinArea *area = &inputs_value(&frame->inputs, element->slot)->area;
    if (!area->draw)
        return;
    DrawRect box = element_box(frame, element, element_placement(element));
    DrawClip outside = draw_list_narrow_clip(frame->list, box);
    area->draw(area->data, frame->list, box);
    draw_list_restore_clip(frame->list, outside);
}

static double share_of(double channel) {
    return CLAMP(channel, 0, 255) / 255;
}

static Transform transform_within(const Frame *frame, const Element *element, double x, double y) {
    const double *values = element->values;
    Transform inner = frame->transform;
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

void show_children_at(Frame *frame, Element *element, double x, double y) {
    Transform outside = frame->transform;
    double hover = frame->inputs.locals[LOCAL_HOVER];
    frame->transform = transform_within(frame, element, x, y);
    const SkinState *state = frame->state;
    if (element->given[PARAM_W] && element->given[PARAM_H]) {
        DrawRect box =
            to_canvas_rect(frame, 0, 0, element->values[PARAM_W], element->values[PARAM_H]);
        frame->inputs.locals[LOCAL_HOVER] =
            state->has_pointer && draw_rect_contains(visible_part(frame, box), state->pointer);
    }
    if (frame->transform.alpha > 0 || frame->visit)
        show_elements(frame, element->children);
    frame->inputs.locals[LOCAL_HOVER] = hover;
    frame->transform = outside;
}

void show_group(Frame *frame, Element *element) {
    const double *values = element->values;
    Placement box = element_placement(element);
    double scale = values[PARAM_SCALE];
    box.x -= (values[PARAM_AX] + values[PARAM_AX_SHARE] * box.w) * scale;
    box.y -= (values[PARAM_AY] + values[PARAM_AY_SHARE] * box.h) * scale;
    if (values[PARAM_CLIP] == 0) {
        show_children_at(frame, element, box.x, box.y);
        return;
    }
    DrawClip outside = draw_list_narrow_clip(
        frame->list, to_canvas_rect(frame, box.x, box.y, box.w * scale, box.h * scale));
    show_children_at(frame, element, box.x, box.y);
    draw_list_restore_clip(frame->list, outside);
}

static void enter_row(Frame *frame, int slot, int index, double offset) {
    const SkinList *list = &frame->state->values[slot].list;
    SkinValue *fields = frame->skin->row;
    memset(fields, 0, (size_t)frame->skin->info.scene->names[slot].field_count * sizeof *fields);
    if (list->fill_row)
        list->fill_row(list->data, index, fields);
    frame->inputs.locals[LOCAL_ROW_INDEX] = index;
    frame->inputs.locals[LOCAL_ROW_OFFSET] = offset;
    frame->inputs.locals[LOCAL_ROW_SELECTED] =
        list->selected >= 0 && fabs(offset + list->slide) < 1.0 / 2;
    frame->row.list = slot;
    frame->row.row = index;
}

static void leave_rows(Frame *frame) {
    frame->row.list = NO_SLOT;
    frame->row.row = -1;
}

static int wrapped(int64_t index, int count) {
    return (int)((index % count + count) % count);
}

static void show_rows(Frame *frame, Element *element, const SkinList *list) {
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
        enter_row(frame, element->slot.index, wrapped(index, list->count), (double)index - focus);
        double x = values[PARAM_X] + ((double)index - top) * values[PARAM_ROW_DX];
        double y = values[PARAM_Y] + ((double)index - top) * values[PARAM_ROW_DY];
        add_hit(frame, to_canvas_rect(frame, x, y, values[PARAM_W], values[PARAM_H]), frame->row);
        show_children_at(frame, element, x, y);
    }
    leave_rows(frame);
}

void show_list(Frame *frame, Element *element) {
    const double *values = element->values;
    if (element->slot.index == NO_SLOT)
        return;
    const SkinList *list = &frame->state->values[element->slot.index].list;
    if (list->count <= 0)
        return;
    if (values[PARAM_CLIP] == 0) {
        show_rows(frame, element, list);
        return;
    }
    double steps = values[PARAM_ROWS] - 1;
    DrawClip outside = draw_list_narrow_clip(
        frame->list, to_canvas_rect(frame, values[PARAM_X], values[PARAM_Y],
                                    values[PARAM_W] + steps * values[PARAM_ROW_DX],
                                    values[PARAM_H] + steps * values[PARAM_ROW_DY]));
    show_rows(frame, element, list);
    draw_list_restore_clip(frame->list, outside);
}

// Makes the song that the `songbar` at `position` shows the current row. False if there is none.
static bool enter_songbar(Frame *frame, int position) {
    int slot = frame->skin->known.songs;
    if (slot == NO_SLOT || frame->state->values[slot].list.count <= 0)
        return false;
    const SkinList *list = &frame->state->values[slot].list;
    int offset = position - frame->skin->songbar_center;
    enter_row(frame, slot, wrapped((int64_t)MAX(list->selected, 0) + offset, list->count),
              offset - (double)list->slide);
    return true;
}

void show_songbar(Frame *frame, Element *element) {
    const Skin *skin = frame->skin;
    if (!enter_songbar(frame, element->slot.index))
        return;
    for (int type = 0; type < SONGBAR_TYPE_COUNT; type++) {
        int field = skin->known.song_types[type];
        Cell cell;
        if (field == NO_SLOT || !skin->row[field].on ||
            !parts_cell(frame, skin->songbar_parts[type], &cell))
            continue;
        Placement placement = picture_placement(frame, element, cell);
        show_cell(frame, element, cell, placement);
        add_hit(frame, element_box(frame, element, placement), frame->row);
        break;
    }
    leave_rows(frame);
}

void show_on_songbars(Frame *frame, Element *element,
                      void (*show)(Frame *frame, Element *element)) {
    const GPtrArray *bars = frame->skin->songbars;
    Transform outside = frame->transform;
    for (guint i = 0; i < bars->len && enter_songbar(frame, (int)i); i++) {
        Element *bar = g_ptr_array_index(bars, i);
        if (!element_update(frame, bar))
            continue;
        frame->transform.x += round(bar->values[PARAM_X]) * outside.scale;
        frame->transform.y += round(bar->values[PARAM_Y]) * outside.scale;
        show(frame, element);
        frame->transform = outside;
    }
    leave_rows(frame);
}
