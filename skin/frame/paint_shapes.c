#include "base/maths.h"
#include "skin/frame/painter.h"

#include <math.h>

static void add_box(Painter *painter, const Element *element, Placement placement, DrawBox box) {
    box.rect = element_box(painter, element, placement);
    box.radius = element->kind == KIND_CIRCLE
                     ? box.rect.w
                     : to_canvas_size(painter, element->values[PARAM_RADIUS]);
    bool is_seen = box.color.a > 0 || box.color2.a > 0 || box.border_color.a > 0;
    if (is_seen && box.rect.w > 0 && box.rect.h > 0)
        element_style(painter, element, placement.x, placement.y,
                      draw_list_add_box(painter->list, box));
}

void paint_bar(Painter *painter, const Element *element, Placement placement, DrawColor color) {
    add_box(painter, element, placement, (DrawBox){.color = color});
}

void paint_box(Painter *painter, Element *element) {
    const double *values = element->values;
    Placement placement = element_placement(element);
    DrawBox box = {.color = element_color(painter, element, values[PARAM_COLOR])};
    if (element->given[PARAM_COLOR2]) {
        box.color2 = element_color(painter, element, values[PARAM_COLOR2]);
        box.gradient =
            (DrawGradient)element_word(element, PARAM_GRADIENT, DRAW_GRADIENT_RADIAL + 1);
    }
    if (values[PARAM_BORDER] > 0) {
        box.border = to_canvas_size(painter, values[PARAM_BORDER]);
        box.border_color = element_color(painter, element, values[PARAM_BORDER_COLOR]);
    }
    add_box(painter, element, placement, box);
}

void paint_triangle(Painter *painter, Element *element) {
    const double *values = element->values;
    DrawColor color = element_color(painter, element, values[PARAM_COLOR]);
    if (color.a == 0)
        return;
    double sine = 0;
    double cosine = 1;
    maths_sincos_degrees(values[PARAM_ANGLE], &sine, &cosine);
    static const DrawPoint SHARES[] = {{0.5F, 0}, {1, 1}, {0, 1}, {0, 1}};
    DrawQuad quad;
    for (size_t i = 0; i < G_N_ELEMENTS(SHARES); i++) {
        double x = (SHARES[i].x - values[PARAM_AX_SHARE]) * values[PARAM_W] - values[PARAM_AX];
        double y = (SHARES[i].y - values[PARAM_AY_SHARE]) * values[PARAM_H] - values[PARAM_AY];
        quad.corners[i] = to_canvas(painter, values[PARAM_X] + x * cosine - y * sine,
                                    values[PARAM_Y] + x * sine + y * cosine);
        quad.colors[i] = color;
    }
    draw_list_add_quad(painter->list, quad)->blend = element_blend(element);
}

void paint_line(Painter *painter, Element *element) {
    Placement placement = element_placement(element);
    DrawLine line = {
        .from = to_canvas(painter, placement.x, placement.y),
        .to = to_canvas(painter, placement.x + placement.w, placement.y + placement.h),
        .width = to_canvas_size(painter, element->values[PARAM_THICKNESS]),
        .color = element_color(painter, element, element->values[PARAM_COLOR]),
    };
    if (line.color.a > 0 && line.width > 0)
        draw_list_add_line(painter->list, line)->blend = element_blend(element);
}
