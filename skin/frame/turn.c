// Turned groups. Their elements are drawn upright, and what those have added to the list is then
// turned, so that no element needs to know.
#include "base/maths.h"
#include "skin/frame/frame.h"

#include <math.h>

static DrawPoint point_at(double x, double y) {
    return (DrawPoint){canvas_narrow(x), canvas_narrow(y)};
}

DrawPoint turn_point(const Turn *turn, DrawPoint point) {
    if (!turn->is_on)
        return point;
    return point_at(turn->x + point.x * turn->cosine - point.y * turn->sine,
                    turn->y + point.x * turn->sine + point.y * turn->cosine);
}

DrawPoint turn_point_back(const Turn *turn, DrawPoint point) {
    if (!turn->is_on)
        return point;
    double x = point.x - turn->x, y = point.y - turn->y;
    return point_at(x * turn->cosine + y * turn->sine, y * turn->cosine - x * turn->sine);
}

Turn turn_within(const Turn *outside, DrawPoint pivot, double angle) {
    Turn turn = {.is_on = true, .angle = fmod(outside->angle + angle, 360)};
    maths_sincos_degrees(turn.angle, &turn.sine, &turn.cosine);
    DrawPoint stays = turn_point(outside, pivot);
    turn.x = stays.x - (pivot.x * turn.cosine - pivot.y * turn.sine);
    turn.y = stays.y - (pivot.x * turn.sine + pivot.y * turn.cosine);
    return turn;
}

DrawRect turn_rect(const Turn *turn, DrawRect rect) {
    if (!turn->is_on)
        return rect;
    DrawPoint centre = turn_point(turn, (DrawPoint){rect.x + rect.w / 2, rect.y + rect.h / 2});
    DrawPoint size = point_at(fabs(rect.w * turn->cosine) + fabs(rect.h * turn->sine),
                              fabs(rect.w * turn->sine) + fabs(rect.h * turn->cosine));
    return (DrawRect){centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
}

// An item that has an angle of its own, and its corner at (x, y), goes along with its pivot.
static void turn_about_pivot(const Turn *turn, DrawItem *item, float *x, float *y) {
    DrawPoint pivot = item->angle != 0 ? item->pivot : (DrawPoint){*x, *y};
    item->pivot = turn_point(turn, pivot);
    item->angle = (float)fmod(item->angle + turn->angle, 360);
    *x = canvas_narrow(*x + item->pivot.x - pivot.x);
    *y = canvas_narrow(*y + item->pivot.y - pivot.y);
}

void turn_items(const Turn *turn, DrawList *list, size_t first_item) {
    for (DrawItem *item = list->items + first_item; item < list->items + list->count; item++) {
        if (item->kind == DRAW_PICTURE) {
            turn_about_pivot(turn, item, &item->picture.to.x, &item->picture.to.y);
        } else if (item->kind == DRAW_BOX) {
            turn_about_pivot(turn, item, &item->box.rect.x, &item->box.rect.y);
        } else if (item->kind == DRAW_TEXT) {
            turn_about_pivot(turn, item, &item->text.at.x, &item->text.at.y);
        } else if (item->kind == DRAW_LINE) {
            item->line.from = turn_point(turn, item->line.from);
            item->line.to = turn_point(turn, item->line.to);
        } else if (item->kind == DRAW_QUAD) {
            for (size_t i = 0; i < G_N_ELEMENTS(item->quad.corners); i++)
                item->quad.corners[i] = turn_point(turn, item->quad.corners[i]);
        }
    }
}
