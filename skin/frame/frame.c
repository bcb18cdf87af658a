#include "skin/frame/frame.h"

#include "base/maths.h"

#include <math.h>
#include <string.h>

// Far beyond any canvas, and still exact enough in a float for a renderer to work with.
static const double FARTHEST = 1e6;

float canvas_narrow(double value) {
    return (float)(value >= FARTHEST ? FARTHEST : value > -FARTHEST ? value : -FARTHEST);
}

DrawPoint to_canvas(const Frame *frame, double x, double y) {
    const Transform *transform = &frame->transform;
    return (DrawPoint){canvas_narrow(transform->x + x * transform->scale),
                       canvas_narrow(transform->y + y * transform->scale)};
}

float to_canvas_size(const Frame *frame, double size) {
    return size > 0 ? canvas_narrow(size * frame->transform.scale) : 0;
}

DrawRect to_canvas_rect(const Frame *frame, double left, double top, double w, double h) {
    DrawPoint corner = to_canvas(frame, w < 0 ? left + w : left, h < 0 ? top + h : top);
    return (DrawRect){corner.x, corner.y, to_canvas_size(frame, fabs(w)),
                      to_canvas_size(frame, fabs(h))};
}

DrawRect element_box(const Frame *frame, const Element *element, Placement placement) {
    const double *values = element->values;
    return to_canvas_rect(frame,
                          placement.x - values[PARAM_AX] - values[PARAM_AX_SHARE] * placement.w,
                          placement.y - values[PARAM_AY] - values[PARAM_AY_SHARE] * placement.h,
                          placement.w, placement.h);
}

static uint8_t scale_channel(uint8_t channel, double by_element, double by_groups) {
    return color_channel(channel * color_channel(by_element) * (1.0 / 255) * by_groups);
}

DrawColor element_color(const Frame *frame, const Element *element, double color) {
    const double *values = element->values;
    const Transform *transform = &frame->transform;
    DrawColor base = color_unpack(color);
    double opacity = values[PARAM_BLEND] == BLEND_NONE ? 255 : values[PARAM_A];
    return (DrawColor){scale_channel(base.r, values[PARAM_R], transform->red),
                       scale_channel(base.g, values[PARAM_G], transform->green),
                       scale_channel(base.b, values[PARAM_B], transform->blue),
                       scale_channel(base.a, opacity, transform->alpha)};
}

DrawBlend element_blend(const Element *element) {
    return (DrawBlend)element_word(element, PARAM_BLEND, DRAW_BLEND_INVERT_BACK + 1);
}

void element_style(const Frame *frame, const Element *element, double x, double y, DrawItem *item) {
    item->blend = element_blend(element);
    if (element->values[PARAM_ANGLE] != 0) {
        item->angle = (float)fmod(element->values[PARAM_ANGLE], 360);
        item->pivot = to_canvas(frame, x, y);
    }
}

// Describes a drawn element for `skin eval` and for pointing at things in a preview.

typedef struct {
    float left, top, right, bottom;
} Extent;

static void include_point(Extent *extent, const DrawItem *item, DrawPoint point) {
    double sine = 0;
    double cosine = 1;
    maths_sincos_degrees(item->angle, &sine, &cosine);
    double dx = point.x - item->pivot.x;
    double dy = point.y - item->pivot.y;
    float x = item->pivot.x + (float)(dx * cosine - dy * sine);
    float y = item->pivot.y + (float)(dx * sine + dy * cosine);
    *extent = (Extent){MIN(extent->left, x), MIN(extent->top, y), MAX(extent->right, x),
                       MAX(extent->bottom, y)};
}

static void include_rect(Extent *extent, const DrawItem *item, DrawRect rect) {
    include_point(extent, item, (DrawPoint){rect.x, rect.y});
    include_point(extent, item, (DrawPoint){rect.x + rect.w, rect.y});
    include_point(extent, item, (DrawPoint){rect.x, rect.y + rect.h});
    include_point(extent, item, (DrawPoint){rect.x + rect.w, rect.y + rect.h});
}

static DrawRect text_rect(const Frame *frame, const DrawText *text) {
    float width =
        host_text_width(&frame->skin->host, &text->style, draw_list_text(frame->list, text));
    if (text->max_width > 0)
        width = MIN(width, text->max_width);
    return (DrawRect){text->at.x - text->align * width, text->at.y, width, text->style.size};
}

static DrawRect square_about(DrawPoint point, float side) {
    return (DrawRect){point.x - side / 2, point.y - side / 2, side, side};
}

static void include_item(const Frame *frame, Extent *extent, const DrawItem *item) {
    switch (item->kind) {
    case DRAW_PICTURE:
        include_rect(extent, item, item->picture.to);
        break;
    case DRAW_BOX:
        include_rect(extent, item, item->box.rect);
        break;
    case DRAW_TEXT:
        include_rect(extent, item, text_rect(frame, &item->text));
        break;
    case DRAW_LINE:
        include_rect(extent, item, square_about(item->line.from, item->line.width));
        include_rect(extent, item, square_about(item->line.to, item->line.width));
        break;
    case DRAW_QUAD:
        for (size_t i = 0; i < G_N_ELEMENTS(item->quad.corners); i++)
            include_point(extent, item, item->quad.corners[i]);
        break;
    default:
        break;
    }
}

static DrawRect drawn_bounds(const Frame *frame, size_t first_item) {
    const DrawList *list = frame->list;
    Extent extent = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = first_item; i < list->count; i++)
        include_item(frame, &extent, &list->items[i]);
    if (extent.left > extent.right)
        return (DrawRect){0};
    DrawRect bounds = {extent.left, extent.top, extent.right - extent.left,
                       extent.bottom - extent.top};
    return list->clip.enabled ? draw_rect_intersection(bounds, list->clip.rect) : bounds;
}

// Tells the inspector of an element that drew the items from `first_item` on.
static void frame_report(Frame *frame, const Element *element, size_t first_item) {
    const Transform *transform = &frame->transform;
    SkinElementView view = {
        .kind = KINDS[element->kind].name,
        .file = element->file,
        .line = element->line,
        .a = element->values[PARAM_A] * transform->alpha,
        .has_cell = element->has_picture,
        .bounds = drawn_bounds(frame, first_item),
    };
    Placement placement = element_placement(element);
    if (element->has_picture) {
        Cell cell = element_current_cell(frame, element);
        placement = picture_placement(frame, element, cell);
        view.cell[0] = cell.x;
        view.cell[1] = cell.y;
        view.cell[2] = cell.w;
        view.cell[3] = cell.h;
    }
    TextBuffer buffer;
    if (KINDS[element->kind].bracket == BRACKET_FONT) {
        placement.h = text_size(element);
        view.text = element->text ? expr_text(element->text, &frame->inputs, &buffer) : "";
    }
    if (element->kind == KIND_AREA)
        view.bounds = turn_rect(&frame->turn, element_box(frame, element, placement));
    view.x = transform->x + placement.x * transform->scale;
    view.y = transform->y + placement.y * transform->scale;
    if (frame->turn.is_on) {
        DrawPoint turned = turn_point(&frame->turn, to_canvas(frame, placement.x, placement.y));
        view.x = turned.x;
        view.y = turned.y;
    }
    view.w = placement.w * transform->scale;
    view.h = placement.h * transform->scale;
    frame->visit(frame->visit_data, &view);
}

// Elements that hold others, and those that can be clicked.

static const double LARGEST_SCALE = 1000;

// A clip is always upright: in a turned group, it is the box around the turned one.
static DrawClip narrow_clip(Frame *frame, DrawRect box) {
    return draw_list_narrow_clip(frame->list, turn_rect(&frame->turn, box));
}

static bool is_over(DrawPoint point, DrawRect box, const Turn *turn, DrawClip clip) {
    return draw_rect_contains(box, turn_point_back(turn, point)) &&
           (!clip.enabled || draw_rect_contains(clip.rect, point));
}

static void add_hit(Frame *frame, DrawRect box, SkinHit hit) {
    HitBox entry = {box, frame->turn, frame->list->clip, hit};
    if (box.w > 0 && box.h > 0)
        g_array_append_val(frame->skin->hits, entry);
}

static void show_button(Frame *frame, Element *element) {
    SkinHit hit = frame->row;
    *(element->slot.in_row ? &hit.row_button : &hit.button) = element->slot.index;
    if (element->slot.index != NO_SLOT)
        add_hit(frame, element_box(frame, element, element_placement(element)), hit);
}

static void show_area(Frame *frame, Element *element) {
    if (element->slot.index == NO_SLOT)
        return;
    const SkinArea *area = &inputs_value(&frame->inputs, element->slot)->area;
    if (!area->draw)
        return;
    DrawRect box = element_box(frame, element, element_placement(element));
    DrawClip outside = narrow_clip(frame, box);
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

static void show_elements(Frame *frame, Element *first);

void show_children_at(Frame *frame, Element *element, double x, double y) {
    Transform outside = frame->transform;
    double hover = frame->inputs.locals[LOCAL_HOVER];
    frame->transform = transform_within(frame, element, x, y);
    const SkinState *state = frame->state;
    if (element->given[PARAM_W] && element->given[PARAM_H]) {
        DrawRect box =
            to_canvas_rect(frame, 0, 0, element->values[PARAM_W], element->values[PARAM_H]);
        frame->inputs.locals[LOCAL_HOVER] =
            state->has_pointer && is_over(state->pointer, box, &frame->turn, frame->list->clip);
    }
    if (frame->transform.alpha > 0 || frame->visit)
        show_elements(frame, element->children);
    frame->inputs.locals[LOCAL_HOVER] = hover;
    frame->transform = outside;
}

static void show_contents(Frame *frame, Element *element) {
    const double *values = element->values;
    Placement box = element_placement(element);
    double scale = values[PARAM_SCALE];
    box.x -= (values[PARAM_AX] + values[PARAM_AX_SHARE] * box.w) * scale;
    box.y -= (values[PARAM_AY] + values[PARAM_AY_SHARE] * box.h) * scale;
    if (values[PARAM_CLIP] == 0) {
        show_children_at(frame, element, box.x, box.y);
        return;
    }
    DrawClip outside =
        narrow_clip(frame, to_canvas_rect(frame, box.x, box.y, box.w * scale, box.h * scale));
    show_children_at(frame, element, box.x, box.y);
    draw_list_restore_clip(frame->list, outside);
}

static void show_group(Frame *frame, Element *element) {
    const double *values = element->values;
    if (values[PARAM_ANGLE] == 0) {
        show_contents(frame, element);
        return;
    }
    Turn outside = frame->turn;
    frame->turn = turn_within(&outside, to_canvas(frame, values[PARAM_X], values[PARAM_Y]),
                              values[PARAM_ANGLE]);
    show_contents(frame, element);
    frame->turn = outside;
}

static void enter_row(Frame *frame, int slot, int index, double offset) {
    const SkinList *list = &frame->state->values[slot].list;
    SkinValue *fields = frame->skin->row;
    memset(fields, 0, (size_t)frame->skin->info.scene->names[slot].field_count * sizeof *fields);
    if (list->fill_row)
        list->fill_row(list->data, index, fields);
    if (list->fill_row_pictures && frame->skin->uses_row_pictures)
        list->fill_row_pictures(list->data, index, fields);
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
    DrawClip outside =
        narrow_clip(frame, to_canvas_rect(frame, values[PARAM_X], values[PARAM_Y],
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

static void show_songbar(Frame *frame, Element *element) {
    const SkinProgram *skin = frame->skin;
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

// Draws a `songbar_text` or its kin on each row.
static void show_on_songbars(Frame *frame, Element *element,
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

typedef void Show(Frame *frame, Element *element);

static const struct {
    Show *itself;
    Show *contents;
    bool on_songbars;
} KIND_DRAWING[KIND_COUNT] = {
    [KIND_IMAGE] = {.itself = show_picture},
    [KIND_RECT] = {.itself = show_box, .contents = show_contents},
    [KIND_CIRCLE] = {.itself = show_box},
    [KIND_TRIANGLE] = {.itself = show_triangle},
    [KIND_LINE] = {.itself = show_line},
    [KIND_TEXT] = {.itself = show_text},
    [KIND_NUMBER] = {.itself = show_number},
    [KIND_BARGRAPH] = {.itself = show_picture},
    [KIND_SLIDER] = {.itself = show_picture},
    [KIND_GRAPH] = {.itself = show_graph},
    [KIND_GROUP] = {.contents = show_group},
    [KIND_LIST] = {.contents = show_list},
    [KIND_BUTTON] = {.itself = show_button, .contents = show_contents},
    [KIND_AREA] = {.itself = show_area},
    [KIND_SOUND] = {.itself = play_sound_element},
    [KIND_CURSOR] = {.itself = show_picture},
    [KIND_MOUSEOVER] = {.itself = show_picture},
    [KIND_NOTE] = {.itself = show_lane, .contents = show_note_templates},
    [KIND_BAR_LINE] = {.itself = show_bar_lines},
    [KIND_GAUGE] = {.itself = show_gauge},
    [KIND_JUDGE] = {.itself = show_picture},
    [KIND_BGA] = {.itself = show_bga},
    [KIND_SONGBAR] = {.itself = show_songbar},
    [KIND_SONGBAR_TEXT] = {.itself = show_text, .on_songbars = true},
    [KIND_SONGBAR_LAMP] = {.itself = show_picture, .on_songbars = true},
    [KIND_SONGBAR_LEVEL] = {.itself = show_number, .on_songbars = true},
};

void element_evaluate(const Frame *frame, Element *element) {
    for (int i = 0; i < element->binding_count; i++) {
        const Binding *binding = &element->bindings[i];
        element->values[binding->param] = bounded(expr_number(binding->expr, &frame->inputs));
    }
}

bool element_update(const Frame *frame, Element *element) {
    if (element->condition && expr_number(element->condition, &frame->inputs) == 0)
        return false;
    element_evaluate(frame, element);
    return true;
}

static void show_element(Frame *frame, Element *element) {
    if (!element_update(frame, element))
        return;
    Show *itself = KIND_DRAWING[element->kind].itself;
    size_t first_item = frame->list->count;
    if (itself && !element->is_blank)
        itself(frame, element);
    if (frame->turn.is_on)
        turn_items(&frame->turn, frame->list, first_item);
    if (itself && frame->visit)
        frame_report(frame, element, first_item);
    if (element->children)
        KIND_DRAWING[element->kind].contents(frame, element);
    if (frame->note_boxes && element->kind == KIND_NOTE && frame->list->count > first_item)
        frame->note_boxes[element_word(element, PARAM_LANE, LANE_COUNT)] =
            drawn_bounds(frame, first_item);
}

// A skin of thousands of elements outgrows the cache, so the next one is fetched while this one is
// drawn: its common parameters, and its expressions, which follow it in memory.
// It must be inlined, or gcc drops the call as one that does nothing.
G_ALWAYS_INLINE static inline void prefetch(const Element *element) {
    enum { CACHE_LINE = 64, PARAMETER_BYTES = 7 * CACHE_LINE, MOST_BYTES = 10 * CACHE_LINE };
    for (size_t at = 0; at < PARAMETER_BYTES; at += CACHE_LINE)
        __builtin_prefetch((const char *)element + at);
    for (size_t at = 0; at < MOST_BYTES; at += CACHE_LINE)
        __builtin_prefetch((const char *)(element + 1) + at);
}

static void show_elements(Frame *frame, Element *first) {
    enum { ELEMENTS_THAT_STAY_CACHED = 1000 };
    bool is_large = frame->skin->info.element_count > ELEMENTS_THAT_STAY_CACHED;
    for (Element *element = first; element; element = element->next) {
        if (is_large && element->next)
            prefetch(element->next);
        if (KIND_DRAWING[element->kind].on_songbars)
            show_on_songbars(frame, element, show_element);
        else
            show_element(frame, element);
    }
}

static void show_skin(Frame *frame) {
    SkinProgram *skin = frame->skin;
    const SkinState *state = frame->state;
    frame->inputs = (Inputs){
        .values = state->values, .row = skin->row, .host = &skin->host, .frame = skin->frame};
    frame->inputs.locals[LOCAL_POINTER_X] = state->pointer.x;
    frame->inputs.locals[LOCAL_POINTER_Y] = state->pointer.y;
    frame->transform = (Transform){.scale = 1, .red = 1, .green = 1, .blue = 1, .alpha = 1};
    frame->row = (SkinHit){.button = NO_SLOT, .row_button = NO_SLOT, .list = NO_SLOT, .row = -1};
    for (const Watch *watch = skin->watches; watch; watch = watch->next)
        expr_number(watch->timer, &frame->inputs);
    if (skin->lane_height)
        frame->lane_height = bounded(expr_number(skin->lane_height, &frame->inputs));
    g_array_set_size(skin->hits, 0);
    show_elements(frame, skin->elements);
}

void skin_program_draw(SkinProgram *skin, const SkinState *state, DrawList *list) {
    draw_list_clear(list, skin->info.width, skin->info.height);
    Frame frame = {.skin = skin, .state = state, .list = list};
    skin->frame++;
    show_skin(&frame);
    end_sounds(&frame);
}

void skin_program_inspect(SkinProgram *skin, const SkinState *state,
                          void (*visit)(void *data, const SkinElementView *view), void *data) {
    g_autoptr(DrawList) list = draw_list_new();
    draw_list_clear(list, skin->info.width, skin->info.height);
    show_skin(
        &(Frame){.skin = skin, .state = state, .list = list, .visit = visit, .visit_data = data});
}

static void pass_over(void *data, const SkinElementView *view) {}

// As an inspection, so that it makes no sound.
void skin_program_find_notes(SkinProgram *skin, const SkinState *state, DrawRect *boxes) {
    g_autoptr(DrawList) list = draw_list_new();
    draw_list_clear(list, skin->info.width, skin->info.height);
    show_skin(&(Frame){
        .skin = skin, .state = state, .list = list, .visit = pass_over, .note_boxes = boxes});
}

bool skin_program_hit(const SkinProgram *skin, DrawPoint point, SkinHit *hit) {
    for (guint i = skin->hits->len; i-- > 0;) {
        const HitBox *each = &g_array_index(skin->hits, HitBox, i);
        if (is_over(point, each->box, &each->turn, each->clip)) {
            point = turn_point_back(&each->turn, point);
            *hit = each->hit;
            hit->within = (DrawPoint){(point.x - each->box.x) / each->box.w,
                                      (point.y - each->box.y) / each->box.h};
            return true;
        }
    }
    return false;
}
