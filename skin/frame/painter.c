#include "skin/frame/painter.h"

typedef void Paint(Painter *painter, Element *element);

static const struct {
    Paint *itself;
    Paint *contents;
    bool on_songbars;
} PAINTERS[KIND_COUNT] = {
    [KIND_IMAGE] = {.itself = paint_picture},
    [KIND_RECT] = {.itself = paint_box, .contents = paint_group},
    [KIND_CIRCLE] = {.itself = paint_box},
    [KIND_TRIANGLE] = {.itself = paint_triangle},
    [KIND_LINE] = {.itself = paint_line},
    [KIND_TEXT] = {.itself = paint_text},
    [KIND_NUMBER] = {.itself = paint_number},
    [KIND_BARGRAPH] = {.itself = paint_picture},
    [KIND_SLIDER] = {.itself = paint_picture},
    [KIND_GRAPH] = {.itself = paint_graph},
    [KIND_GROUP] = {.contents = paint_group},
    [KIND_LIST] = {.contents = paint_list},
    [KIND_BUTTON] = {.itself = paint_button, .contents = paint_group},
    [KIND_AREA] = {.itself = paint_area},
    [KIND_CURSOR] = {.itself = paint_picture},
    [KIND_MOUSEOVER] = {.itself = paint_picture},
    [KIND_NOTE] = {.itself = paint_lane, .contents = paint_note_templates},
    [KIND_BAR_LINE] = {.itself = paint_bar_lines},
    [KIND_GAUGE] = {.itself = paint_gauge},
    [KIND_JUDGE] = {.itself = paint_picture},
    [KIND_BGA] = {.itself = paint_bga},
    [KIND_SONGBAR] = {.itself = paint_songbar},
    [KIND_SONGBAR_TEXT] = {.itself = paint_text, .on_songbars = true},
    [KIND_SONGBAR_LAMP] = {.itself = paint_picture, .on_songbars = true},
    [KIND_SONGBAR_LEVEL] = {.itself = paint_number, .on_songbars = true},
};

void element_evaluate(const Painter *painter, Element *element) {
    for (int i = 0; i < element->binding_count; i++) {
        const Binding *binding = &element->bindings[i];
        element->values[binding->param] = bounded(expr_number(binding->expr, &painter->inputs));
    }
}

bool element_update(const Painter *painter, Element *element) {
    if (element->condition && expr_number(element->condition, &painter->inputs) == 0)
        return false;
    element_evaluate(painter, element);
    return true;
}

static void paint_element(Painter *painter, Element *element) {
    if (!element_update(painter, element))
        return;
    Paint *itself = PAINTERS[element->kind].itself;
    size_t first_item = painter->list->count;
    if (itself && !element->is_blank)
        itself(painter, element);
    if (itself && painter->visit)
        painter_report(painter, element, first_item);
    if (element->children)
        PAINTERS[element->kind].contents(painter, element);
}

void paint_elements(Painter *painter, Element *first) {
    for (Element *element = first; element; element = element->next) {
        if (PAINTERS[element->kind].on_songbars)
            paint_on_songbars(painter, element, paint_element);
        else
            paint_element(painter, element);
    }
}

static void paint_skin(Painter *painter) {
    Skin *skin = painter->skin;
    const SkinState *state = painter->state;
    painter->inputs = (Inputs){.values = state->values, .row = skin->row, .host = &skin->host};
    painter->inputs.locals[LOCAL_POINTER_X] = state->pointer.x;
    painter->inputs.locals[LOCAL_POINTER_Y] = state->pointer.y;
    painter->transform = (Transform){.scale = 1, .red = 1, .green = 1, .blue = 1, .alpha = 1};
    painter->row = (SkinHit){.button = NO_SLOT, .row_button = NO_SLOT, .list = NO_SLOT, .row = -1};
    if (skin->lane_height)
        painter->lane_height = bounded(expr_number(skin->lane_height, &painter->inputs));
    g_array_set_size(skin->hits, 0);
    paint_elements(painter, skin->elements);
}

void skin_draw(Skin *skin, const SkinState *state, DrawList *list) {
    draw_list_clear(list, skin->info.width, skin->info.height);
    skin_draw_over(skin, state, list);
}

void skin_draw_over(Skin *skin, const SkinState *state, DrawList *list) {
    paint_skin(&(Painter){.skin = skin, .state = state, .list = list});
}

void skin_inspect(Skin *skin, const SkinState *state,
                  void (*visit)(void *data, const SkinElementView *view), void *data) {
    g_autoptr(DrawList) list = draw_list_new();
    draw_list_clear(list, skin->info.width, skin->info.height);
    paint_skin(
        &(Painter){.skin = skin, .state = state, .list = list, .visit = visit, .visit_data = data});
}

bool skin_hit(const Skin *skin, DrawPoint point, SkinHit *hit) {
    for (guint i = skin->hits->len; i-- > 0;) {
        const HitBox *each = &g_array_index(skin->hits, HitBox, i);
        if (draw_rect_contains(each->rect, point)) {
            *hit = each->hit;
            hit->within = (DrawPoint){(point.x - each->box.x) / each->box.w,
                                      (point.y - each->box.y) / each->box.h};
            return true;
        }
    }
    return false;
}
