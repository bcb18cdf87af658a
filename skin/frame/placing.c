#include "skin/frame/frame.h"

#include <math.h>

// Far beyond any canvas, and still exact enough in a float for a renderer to work with.
static const double FARTHEST = 1e6;

static float narrow(double value) {
    return (float)(value >= FARTHEST ? FARTHEST : value > -FARTHEST ? value : -FARTHEST);
}

DrawPoint to_canvas(const Frame *frame, double x, double y) {
    const Transform *transform = &frame->transform;
    return (DrawPoint){narrow(transform->x + x * transform->scale),
                       narrow(transform->y + y * transform->scale)};
}

float to_canvas_size(const Frame *frame, double size) {
    return size > 0 ? narrow(size * frame->transform.scale) : 0;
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
