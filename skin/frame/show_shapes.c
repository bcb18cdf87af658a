#include "base/numbers/maths.h"
#include "skin/frame/frame.h"

#include <math.h>

static void add_box(Frame *frame, const Element *element, Placement placement, DrawBox box) {
    box.rect = element_box(frame, element, placement);
    box.radius = element->kind == KIND_CIRCLE
                     ? box.rect.w
                     : to_canvas_size(frame, element->values[PARAM_RADIUS]);
    bool is_seen = box.color.a > 0 || box.color2.a > 0 || box.border_color.a > 0;
    if (is_seen && box.rect.w > 0 && box.rect.h > 0)
        element_style(frame, element, placement.x, placement.y,
                      draw_list_add_box(frame->list, box));
}

void show_bar(Frame *frame, const Element *element, Placement placement, DrawColor color) {
    add_box(frame, element, placement, (DrawBox){.color = color});
}

void show_box(Frame *frame, Element *element) {
    const double *values = element->values;
    Placement placement = element_placement(element);
    DrawBox box = {.color = element_color(frame, element, values[PARAM_COLOR])};
    if (element->given[PARAM_COLOR2]) {
        box.color2 = element_color(frame, element, values[PARAM_COLOR2]);
        box.gradient =
            (DrawGradient)element_word(element, PARAM_GRADIENT, DRAW_GRADIENT_RADIAL + 1);
    }
    if (values[PARAM_BORDER] > 0) {
        box.border = to_canvas_size(frame, values[PARAM_BORDER]);
        box.border_color = element_color(frame, element, values[PARAM_BORDER_COLOR]);
    }
    add_box(frame, element, placement, box);
}

void show_triangle(Frame *frame, Element *element) {
    const double *values = element->values;
    DrawColor color = element_color(frame, element, values[PARAM_COLOR]);
    if (color.a == 0)
        return;
    double sine = 0;
    double cosine = 1;
    maths_sincos_degrees(values[PARAM_ANGLE], &sine, &cosine);
    static const DrawPoint SHARES[] = {{0.5F, 0}, {1, 1}, {0, 1}, {0, 1}};
    DrawQuad quad = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(SHARES); i++) {
        double x = (SHARES[i].x - values[PARAM_AX_SHARE]) * values[PARAM_W] - values[PARAM_AX];
        double y = (SHARES[i].y - values[PARAM_AY_SHARE]) * values[PARAM_H] - values[PARAM_AY];
        quad.corners[i] = to_canvas(frame, values[PARAM_X] + x * cosine - y * sine,
                                    values[PARAM_Y] + x * sine + y * cosine);
        quad.colors[i] = color;
    }
    draw_list_add_quad(frame->list, quad)->blend = element_blend(element);
}

void show_line(Frame *frame, Element *element) {
    Placement placement = element_placement(element);
    DrawLine line = {
        .from = to_canvas(frame, placement.x, placement.y),
        .to = to_canvas(frame, placement.x + placement.w, placement.y + placement.h),
        .width = to_canvas_size(frame, element->values[PARAM_THICKNESS]),
        .color = element_color(frame, element, element->values[PARAM_COLOR]),
    };
    if (line.color.a > 0 && line.width > 0)
        draw_list_add_line(frame->list, line)->blend = element_blend(element);
}
