#include "screens/stage_preview/field_guides.h"

#include "shmup/outline.h"

#define HARMFUL 0xff2850ffU
#define HARMLESS 0x5fe08affU
#define DARK 0x05060ee0U

// More could not be told apart, and would slow the frame.
enum { MOST_CIRCLES = 6000 };
enum { PATH_AHEAD_US = 3000000, PATH_BEHIND_US = 1000000 };

static float scale_of(DrawRect field) {
    return field.w / FIELD_WIDTH;
}

static DrawPoint point_in(DrawRect field, Point place) {
    return (DrawPoint){field.x + (float)place.x * scale_of(field),
                       field.y + (float)place.y * scale_of(field)};
}

static void circle(DrawList *list, DrawRect field, Point place, double radius, uint32_t inside,
                   uint32_t edge) {
    const DrawPoint at = point_in(field, place);
    const float size = (float)radius * scale_of(field);
    draw_list_add_box(list, (DrawBox){.rect = {at.x - size, at.y - size, 2 * size, 2 * size},
                                      .radius = size,
                                      .color = draw_color(inside),
                                      .border = fminf(1.5f, size),
                                      .border_color = draw_color(edge)});
}

static void line(DrawList *list, DrawRect field, Point from, Point to, float width,
                 DrawColor color) {
    draw_list_add_line(list, (DrawLine){point_in(field, from), point_in(field, to), width, color});
}

void field_guides_draw_hitboxes(const Flight *flight, const ShmupView *view, DrawList *list,
                                DrawRect field) {
    g_autoptr(GArray) bodies = g_array_new(FALSE, FALSE, sizeof(OutlineBody));
    outline_bodies(flight->run, bodies);
    for (guint i = 0; i < bodies->len; i++) {
        const OutlineBody *body = &g_array_index(bodies, OutlineBody, i);
        const uint32_t edge = body->is_solid ? HARMFUL : HARMLESS;
        // The dark rim sets it off from art and ground of its own colour.
        circle(list, field, body->place, body->radius + 1.5, 0, DARK);
        circle(list, field, body->place, body->radius, edge & 0xffffff38U, edge);
    }
    for (size_t i = 0; i < view->beam_count; i++) {
        const ViewBeam *beam = &view->beams[i];
        if (beam->alpha >= 1)
            line(list, field, (Point){beam->x, beam->y}, (Point){beam->x1, beam->y1},
                 2 * beam->radius * scale_of(field), draw_color(HARMFUL & 0xffffffb0U));
    }
    for (size_t i = 0; i < MIN(view->bullet_count, MOST_CIRCLES); i++) {
        const ViewBullet *bullet = &view->bullets[i];
        if (bullet->alpha >= 1)
            circle(list, field, (Point){bullet->x, bullet->y}, bullet->radius, DARK, HARMFUL);
    }
    const Point ship = {view->ship.x, view->ship.y};
    circle(list, field, ship, view->ship.radius + 2, DARK, DARK);
    circle(list, field, ship, view->ship.radius, HARMLESS, HARMLESS);
}

static void draw_stretch(const Flight *flight, Point ship, guint first, int direction, guint count,
                         uint8_t alpha, DrawList *list, DrawRect field) {
    for (guint i = 0; i < count; i++) {
        const guint index = direction > 0 ? first + i : first - i;
        const Point next = g_array_index(flight->samples, FlightSample, index).ship;
        DrawColor color = draw_color(HARMLESS);
        color.a = (uint8_t)(alpha * (2 * count - i) / (2 * count));
        if (point_distance(ship, next) > 0)
            line(list, field, ship, next, 2, color);
        ship = next;
    }
}

void field_guides_draw_path(const Flight *flight, const ShmupView *view, int64_t time_us,
                            DrawList *list, DrawRect field) {
    const Point ship = {view->ship.x, view->ship.y};
    const guint now = flight_sample_at(flight, time_us);
    const guint first = flight_sample_at(flight, time_us - PATH_BEHIND_US);
    const guint last = flight_sample_at(flight, time_us + PATH_AHEAD_US);
    draw_stretch(flight, ship, now, -1, now - first + 1, 80, list, field);
    draw_stretch(flight, ship, now + 1, 1, last - now, 255, list, field);
}
