#include "skin/frame/frame.h"

typedef void Show(Frame *frame, Element *element);

static const struct {
    Show *itself;
    Show *contents;
    bool on_songbars;
} KIND_DRAWING[KIND_COUNT] = {
    [KIND_IMAGE] = {.itself = show_picture},
    [KIND_RECT] = {.itself = show_box, .contents = show_group},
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
    [KIND_BUTTON] = {.itself = show_button, .contents = show_group},
    [KIND_AREA] = {.itself = show_area},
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
    if (itself && frame->visit)
        frame_report(frame, element, first_item);
    if (element->children)
        KIND_DRAWING[element->kind].contents(frame, element);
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

void show_elements(Frame *frame, Element *first) {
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
    Skin *skin = frame->skin;
    const SkinState *state = frame->state;
    frame->inputs = (Inputs){.values = state->values, .row = skin->row, .host = &skin->host};
    frame->inputs.locals[LOCAL_POINTER_X] = state->pointer.x;
    frame->inputs.locals[LOCAL_POINTER_Y] = state->pointer.y;
    frame->transform = (Transform){.scale = 1, .red = 1, .green = 1, .blue = 1, .alpha = 1};
    frame->row = (SkinHit){.button = NO_SLOT, .row_button = NO_SLOT, .list = NO_SLOT, .row = -1};
    if (skin->lane_height)
        frame->lane_height = bounded(expr_number(skin->lane_height, &frame->inputs));
    g_array_set_size(skin->hits, 0);
    show_elements(frame, skin->elements);
}

void skin_draw(Skin *skin, const SkinState *state, DrawList *list) {
    draw_list_clear(list, skin->info.width, skin->info.height);
    show_skin(&(Frame){.skin = skin, .state = state, .list = list});
}

void skin_inspect(Skin *skin, const SkinState *state,
                  void (*visit)(void *data, const SkinElementView *view), void *data) {
    g_autoptr(DrawList) list = draw_list_new();
    draw_list_clear(list, skin->info.width, skin->info.height);
    show_skin(
        &(Frame){.skin = skin, .state = state, .list = list, .visit = visit, .visit_data = data});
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
