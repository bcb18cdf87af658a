// Describes a drawn element for `skin eval` and for pointing at things in a preview.
#include "base/numbers/maths.h"
#include "skin/frame/frame.h"

#include <math.h>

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

void frame_report(Frame *frame, const Element *element, size_t first_item) {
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
        view.bounds = element_box(frame, element, placement);
    view.x = transform->x + placement.x * transform->scale;
    view.y = transform->y + placement.y * transform->scale;
    view.w = placement.w * transform->scale;
    view.h = placement.h * transform->scale;
    frame->visit(frame->visit_data, &view);
}
