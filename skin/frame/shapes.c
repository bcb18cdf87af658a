// Elements that are drawn with no picture: boxes, lines and graphs.
#include "base/maths.h"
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

// More than a graph can show apart. A longer series is thinned, and keeps its last point.
enum { MOST_POINTS = 1024 };

typedef struct {
    Frame *frame;
    Element *element;
    const SkinSeries *series;
    DrawRect box;
    double min, max;
    int shown; // points
    int below; // how many series before it in its row it stands on
} Graph;

typedef struct {
    DrawPoint at;
    float base; // the height that it rises from
    DrawColor color, base_color;
    bool exists;
} GraphPoint;

static float height_of(const Graph *graph, double value) {
    double share = graph->max != graph->min ? (value - graph->min) / (graph->max - graph->min) : 0;
    return graph->box.y + graph->box.h * (float)(share >= 1 ? 0 : share > 0 ? 1 - share : 1);
}

static double sum_below(const Graph *graph, int index) {
    const SkinValue *own = inputs_value(&graph->frame->inputs, graph->element->slot);
    double sum = 0;
    for (const SkinValue *each = own - graph->below; each < own; each++)
        sum += index < each->series.count ? each->series.values[index] : 0;
    return sum;
}

static GraphPoint point_at(const Graph *graph, int shown_index, GraphStyle style) {
    const SkinSeries *series = graph->series;
    int last = series->count - 1;
    int index = graph->shown > 1 ? (int)((int64_t)shown_index * last / (graph->shown - 1)) : 0;
    double across = style == STYLE_BARS || last == 0 ? (shown_index + 1.0 / 2) / graph->shown
                                                     : (double)index / last;
    if (style == STYLE_STEPS && last == 0)
        across = 0;
    if (series->positions)
        across = series->positions[index] > 0 ? MIN(series->positions[index], 1) : 0;

    Frame *frame = graph->frame;
    Element *element = graph->element;
    if (element->uses_points) {
        frame->inputs.locals[LOCAL_POINT_INDEX] = index;
        frame->inputs.locals[LOCAL_POINT_X] = across;
        frame->inputs.locals[LOCAL_POINT_VALUE] = series->values[index];
        element_evaluate(frame, element);
    }
    double base = sum_below(graph, index);
    GraphPoint point = {
        .at = {graph->box.x + graph->box.w * (float)across,
               height_of(graph, base + series->values[index])},
        .base = height_of(graph, base),
        .color = element_color(frame, element, element->values[PARAM_COLOR]),
        .exists = !isnan(series->values[index]) && across <= element->values[PARAM_REVEAL],
    };
    point.base_color = element->given[PARAM_COLOR2]
                           ? element_color(frame, element, element->values[PARAM_COLOR2])
                           : point.color;
    return point;
}

static DrawItem *add_bar(const Graph *graph, GraphPoint point) {
    const double *values = graph->element->values;
    float pitch = graph->box.w / (float)graph->shown;
    float width = MAX(pitch - to_canvas_size(graph->frame, values[PARAM_GAP]), pitch / 4);
    float base = point.base;
    bool rises = point.at.y <= base;
    if (point.at.y == base)
        return NULL;
    DrawBox box = {
        .rect = {point.at.x - width / 2, MIN(point.at.y, base), width, fabsf(base - point.at.y)},
        .color = rises ? point.color : point.base_color,
        .color2 = rises ? point.base_color : point.color,
        .gradient =
            graph->element->given[PARAM_COLOR2] ? DRAW_GRADIENT_VERTICAL : DRAW_GRADIENT_NONE,
        .radius = to_canvas_size(graph->frame, values[PARAM_RADIUS]),
    };
    return draw_list_add_box(graph->frame->list, box);
}

// An area has one gradient, from the top of the graph to its bottom.
static DrawColor shade(const Graph *graph, GraphPoint point, float y) {
    float share = graph->box.h > 0 ? (y - graph->box.y) / graph->box.h : 0;
    return color_between(point.color, point.base_color, share);
}

static DrawItem *add_point(const Graph *graph, GraphStyle style, GraphPoint before,
                           GraphPoint point) {
    DrawList *list = graph->frame->list;
    float thickness = to_canvas_size(graph->frame, graph->element->values[PARAM_THICKNESS]);
    if (style == STYLE_BARS)
        return add_bar(graph, point);
    if (style == STYLE_POINTS) {
        DrawRect disc = {point.at.x - thickness, point.at.y - thickness, 2 * thickness,
                         2 * thickness};
        return draw_list_add_box(list, (DrawBox){disc, point.color, .radius = thickness});
    }
    if (!before.exists)
        return NULL;
    if (style == STYLE_LINE)
        return draw_list_add_line(list, (DrawLine){before.at, point.at, thickness, point.color});
    DrawQuad quad = {{before.at, point.at, {point.at.x, point.base}, {before.at.x, before.base}},
                     {shade(graph, before, before.at.y), shade(graph, point, point.at.y),
                      shade(graph, point, point.base), shade(graph, before, before.base)}};
    return draw_list_add_quad(list, quad);
}

static void add_stroke(const Graph *graph, DrawPoint from, DrawPoint to, DrawColor color) {
    float thickness = to_canvas_size(graph->frame, graph->element->values[PARAM_THICKNESS]);
    if (color.a > 0 && (from.x != to.x || from.y != to.y))
        draw_list_add_line(graph->frame->list, (DrawLine){from, to, thickness, color})->blend =
            element_blend(graph->element);
}

// The last value holds to the end.
static void show_steps(const Graph *graph) {
    GraphPoint before = {0};
    for (int i = 0; i < graph->shown; i++) {
        GraphPoint point = point_at(graph, i, STYLE_STEPS);
        if (!point.exists)
            continue;
        if (before.exists) {
            DrawPoint corner = {point.at.x, before.at.y};
            add_stroke(graph, before.at, corner, before.color);
            add_stroke(graph, corner, point.at, point.color);
        }
        before = point;
    }
    float end = graph->box.x + graph->box.w * (float)MIN(graph->element->values[PARAM_REVEAL], 1);
    if (before.exists)
        add_stroke(graph, before.at, (DrawPoint){end, before.at.y}, before.color);
}

void show_graph(Frame *frame, Element *element) {
    if (element->slot.index == NO_SLOT)
        return;
    Graph graph = {frame, element, &inputs_value(&frame->inputs, element->slot)->series,
                   .box = element_box(frame, element, element_placement(element))};
    graph.shown = MIN(graph.series->count, MOST_POINTS);
    series_range(graph.series, &graph.min, &graph.max);
    if (element->given[PARAM_MIN])
        graph.min = element->values[PARAM_MIN];
    if (element->given[PARAM_MAX])
        graph.max = element->values[PARAM_MAX];

    GraphStyle style = (GraphStyle)element_word(element, PARAM_STYLE, STYLE_STEPS + 1);
    // Only the first slot of a row has a name.
    const SkinName *names = frame->skin->info.scene->names;
    while (element->values[PARAM_STACKED] != 0 && !element->slot.in_row &&
           !names[element->slot.index - graph.below].name)
        graph.below++;
    if (style == STYLE_STEPS) {
        show_steps(&graph);
        return;
    }
    GraphPoint before = {0};
    for (int i = 0; i < graph.shown; i++) {
        GraphPoint point = point_at(&graph, i, style);
        bool is_seen = point.exists && (point.color.a > 0 || point.base_color.a > 0);
        DrawItem *item = is_seen ? add_point(&graph, style, before, point) : NULL;
        if (item)
            item->blend = element_blend(element);
        before = point;
    }
}
