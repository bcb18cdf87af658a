// Boxes, lines and quads. Straight upright edges are moved to whole pixels, so they are crisp.
// Every other edge gets a fringe one pixel wide that fades to nothing, so it is smooth.
#include <math.h>

#include "video/paint/painter.h"

enum { MAX_ARC_STEPS = 24, MAX_RING_POINTS = 4 * (MAX_ARC_STEPS + 1) };

// Up to these sizes in pixels a box keeps its size wherever it is, as a falling note must.
// A larger one has each edge rounded instead, so that neighbours leave no seam.
enum { STEADY_WIDTH = 3, STEADY_HEIGHT = 48 };

static const SDL_Color CLEAR = {0};

// A rounded rectangle's outline, clockwise from the left end of its top left corner.
typedef struct {
    Box box;
    float radius;
    int count;
    SDL_FPoint normals[MAX_RING_POINTS];
} Outline;

typedef struct {
    SDL_Color from, to;
    DrawGradient gradient;
} Paint;

static Paint flat(SDL_Color color) {
    return (Paint){color, color, DRAW_GRADIENT_NONE};
}

static SDL_Vertex painted(const Painter *painter, SDL_FPoint at, const Paint *paint, Box box) {
    SDL_Color color = paint->from;
    if (paint->gradient == DRAW_GRADIENT_VERTICAL)
        color = color_between(color, paint->to, (at.y - box.top) / (box.bottom - box.top));
    if (paint->gradient == DRAW_GRADIENT_HORIZONTAL)
        color = color_between(color, paint->to, (at.x - box.left) / (box.right - box.left));
    return (SDL_Vertex){at, color, atlas_white(painter->atlas)};
}

// Enough steps for a quarter circle to stray under a tenth of a pixel.
static int arc_steps(float radius) {
    return radius < 0.5f ? 1 : (int)fminf(ceilf(1.8f * sqrtf(radius)), MAX_ARC_STEPS);
}

static void outline_init(Outline *outline, Box box, float radius) {
    int steps = arc_steps(radius);
    outline->box = box;
    outline->radius = radius;
    outline->count = 4 * (steps + 1);
    for (int i = 0; i <= steps; i++) {
        float angle = (float)G_PI_2 * (float)i / (float)steps;
        SDL_FPoint normal = {i == steps ? 0 : -cosf(angle), -sinf(angle)};
        for (int corner = 0; corner < 4; corner++) {
            outline->normals[corner * (steps + 1) + i] = normal;
            normal = (SDL_FPoint){-normal.y, normal.x};
        }
    }
}

// The outline drawn `inset` pixels further in.
static void trace(const Painter *painter, const Outline *outline, float inset, const Paint *paint,
                  SDL_Vertex *ring) {
    Box box = outline->box;
    inset = fminf(inset, fminf(box.right - box.left, box.bottom - box.top) / 2);
    float radius = outline->radius > 0 ? fmaxf(outline->radius - inset, 0) : 0;
    float reach = inset + radius;
    for (int i = 0; i < outline->count; i++) {
        int corner = i / (outline->count / 4);
        float x = corner == 1 || corner == 2 ? box.right - reach : box.left + reach;
        float y = corner >= 2 ? box.bottom - reach : box.top + reach;
        SDL_FPoint at = {x + outline->normals[i].x * radius, y + outline->normals[i].y * radius};
        ring[i] = painted(painter, at, paint, box);
    }
}

static void join(Painter *painter, const SDL_Vertex *outer, const SDL_Vertex *inner, int count) {
    for (int i = 0; i < count; i++) {
        int next = (i + 1) % count;
        painter_add(painter, (Quad){{outer[i], outer[next], inner[next], inner[i]}});
    }
}

// In level strips, each between a point on the right and its mirror on the left.
static void fill_ring(Painter *painter, const SDL_Vertex *ring, int count) {
    for (int i = 0; i + 1 < count / 2; i++) {
        int right = count / 4 + i, left = count + count / 4 - 1 - i;
        painter_add(painter, (Quad){{ring[left % count], ring[right], ring[right + 1],
                                     ring[(left - 1) % count]}});
    }
}

static void fill_rounded(Painter *painter, const Outline *outline, const Paint *paint) {
    SDL_Vertex outer[MAX_RING_POINTS], inner[MAX_RING_POINTS];
    trace(painter, outline, -0.5f, &(Paint){0}, outer);
    trace(painter, outline, 0.5f, paint, inner);
    join(painter, outer, inner, outline->count);
    fill_ring(painter, inner, outline->count);
}

static void stroke_rounded(Painter *painter, const Outline *outline, float width, SDL_Color color) {
    const float insets[] = {-0.5f, 0.5f, width - 0.5f, width + 0.5f};
    Box box = outline->box;
    bool has_hole = width * 2 < fminf(box.right - box.left, box.bottom - box.top);
    const SDL_Color colors[] = {CLEAR, color, color, has_hole ? CLEAR : color};
    SDL_Vertex rings[4][MAX_RING_POINTS];
    for (int i = 0; i < 4; i++) {
        Paint paint = flat(colors[i]);
        trace(painter, outline, insets[i], &paint, rings[i]);
        if (i > 0 && insets[i] > insets[i - 1])
            join(painter, rings[i - 1], rings[i], outline->count);
    }
}

static void fill_square(Painter *painter, Box box, const Paint *paint) {
    Quad quad = quad_from_box(box, box, paint->from);
    for (int i = 0; i < 4; i++)
        quad.corners[i] = painted(painter, quad.corners[i].position, paint, box);
    painter_add(painter, quad);
}

static void stroke_square(Painter *painter, Box box, float width, SDL_Color color) {
    Paint paint = flat(color);
    float top = fminf(box.top + width, box.bottom), bottom = fmaxf(box.bottom - width, top);
    float left = fminf(box.left + width, box.right), right = fmaxf(box.right - width, left);
    fill_square(painter, (Box){box.left, box.top, box.right, top}, &paint);
    fill_square(painter, (Box){box.left, bottom, box.right, box.bottom}, &paint);
    fill_square(painter, (Box){box.left, top, left, bottom}, &paint);
    fill_square(painter, (Box){right, top, box.right, bottom}, &paint);
}

static void fill_radial(Painter *painter, Box box, const Paint *paint) {
    SDL_FPoint half = {(box.right - box.left) / 2, (box.bottom - box.top) / 2};
    SDL_Vertex centre = {
        {box.left + half.x, box.top + half.y}, paint->from, atlas_white(painter->atlas)};
    bool fades_out = memcmp(&paint->to, &CLEAR, sizeof CLEAR) == 0;
    int count = 4 * MIN(arc_steps(fmaxf(half.x, half.y)), fades_out ? 8 : MAX_ARC_STEPS);
    SDL_Vertex outer[MAX_RING_POINTS] = {0}, inner[MAX_RING_POINTS] = {0};
    for (int i = 0; i < count; i++) {
        float angle = 2 * (float)G_PI * (float)i / (float)count;
        float x = cosf(angle), y = sinf(angle);
        outer[i] = inner[i] = centre;
        outer[i].position.x += x * (half.x + 0.5f);
        outer[i].position.y += y * (half.y + 0.5f);
        outer[i].color = CLEAR;
        inner[i].position.x += x * (half.x - 0.5f);
        inner[i].position.y += y * (half.y - 0.5f);
        inner[i].color = paint->to;
    }
    if (!fades_out)
        join(painter, outer, inner, count);
    for (int i = 0; i < count; i += 2)
        painter_add(painter, (Quad){{centre, inner[i], inner[i + 1], inner[(i + 2) % count]}});
}

static void snap(float *start, float *end, float steady_size) {
    float size = *end - *start;
    *end = floorf(*end + 0.5f);
    *start = size <= steady_size ? *end - fmaxf(1, roundf(size)) : floorf(*start + 0.5f);
}

void paint_box(Painter *painter, const DrawBox *item) {
    Box box = painter_box(painter, item->rect);
    if (!(box.right - box.left > 0.01f && box.bottom - box.top > 0.01f))
        return;
    Paint paint = {painter_color(painter, item->color), painter_color(painter, item->color2),
                   item->gradient};
    if (item->gradient == DRAW_GRADIENT_RADIAL) {
        fill_radial(painter, box, &paint);
        return;
    }

    bool is_disc = item->radius * 2 >= fmaxf(item->rect.w, item->rect.h);
    float border = item->border * painter->viewport.scale;
    if (!is_disc && !painter->turned) {
        snap(&box.left, &box.right, STEADY_WIDTH);
        snap(&box.top, &box.bottom, STEADY_HEIGHT);
        border = roundf(border);
    }
    border = fmaxf(border, 1);
    float radius = fminf(fmaxf(item->radius * painter->viewport.scale, 0),
                         fminf(box.right - box.left, box.bottom - box.top) / 2);
    bool filled = item->color.a || (item->gradient != DRAW_GRADIENT_NONE && item->color2.a);
    bool bordered = item->border > 0 && item->border_color.a;

    if (radius == 0 && !painter->turned) {
        if (filled)
            fill_square(painter, box, &paint);
        if (bordered)
            stroke_square(painter, box, border, painter_color(painter, item->border_color));
        return;
    }
    Outline outline;
    outline_init(&outline, box, radius);
    if (filled)
        fill_rounded(painter, &outline, &paint);
    if (bordered)
        stroke_rounded(painter, &outline, border, painter_color(painter, item->border_color));
}

void paint_line(Painter *painter, const DrawLine *line) {
    SDL_FPoint from = painter_point(painter, line->from), to = painter_point(painter, line->to);
    float width = line->width * painter->viewport.scale;
    float length = hypotf(to.x - from.x, to.y - from.y);
    if (!(width > 0 && length > 0))
        return;
    // A hairline is a pixel wide, and fainter to make up for it.
    SDL_Color color = color_between(CLEAR, painter_color(painter, line->color), width);
    float half = fmaxf(width, 1) / 2;
    if (from.y == to.y)
        from.y = to.y = roundf(from.y - half) + half;
    if (from.x == to.x)
        from.x = to.x = roundf(from.x - half) + half;

    const float offsets[] = {-half - 0.5f, -half + 0.5f, half - 0.5f, half + 0.5f};
    SDL_FPoint normal = {(from.y - to.y) / length, (to.x - from.x) / length};
    SDL_Vertex starts[4], ends[4];
    for (int i = 0; i < 4; i++) {
        SDL_FPoint shift = {normal.x * offsets[i], normal.y * offsets[i]};
        starts[i] = ends[i] = (SDL_Vertex){.color = i == 1 || i == 2 ? color : CLEAR,
                                           .tex_coord = atlas_white(painter->atlas)};
        starts[i].position = (SDL_FPoint){from.x + shift.x, from.y + shift.y};
        ends[i].position = (SDL_FPoint){to.x + shift.x, to.y + shift.y};
        if (i > 0)
            painter_add(painter, (Quad){{starts[i - 1], ends[i - 1], ends[i], starts[i]}});
    }
}

void paint_quad(Painter *painter, const DrawQuad *item) {
    Quad quad = {0};
    for (int i = 0; i < 4; i++)
        quad.corners[i] =
            (SDL_Vertex){painter_point(painter, item->corners[i]),
                         painter_color(painter, item->colors[i]), atlas_white(painter->atlas)};
    painter_add(painter, quad);
}
