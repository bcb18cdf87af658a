#include "shmup/field.h"

#include <stddef.h>

const char *const DIFFICULTY_NAMES[DIFFICULTY_COUNT + 1] = {"standard", "hyper", "easy", NULL};
const char *const SHIP_NAMES[SHIP_COUNT + 1] = {"chord", "echo", "forte", NULL};

int64_t step_time_us(int64_t step) {
    int64_t scaled = step * 1000000;
    return scaled / STEPS_PER_SECOND - (scaled % STEPS_PER_SECOND < 0);
}

Point point_from_angle(double angle) {
    return point_rotate((Point){0, 1}, angle);
}

double point_angle(Point vector) {
    if (vector.x == 0 && vector.y == 0)
        return 0;
    return maths_degrees(maths_atan2(-vector.x, vector.y));
}

Point point_rotate(Point point, double angle) {
    if (angle == 0)
        return point;
    double sine = 0;
    double cosine = 1;
    maths_sincos_degrees(angle, &sine, &cosine);
    return point_rotate_by(point, sine, cosine);
}

Point point_approach(Point from, Point to, double distance) {
    double whole = point_distance(from, to);
    return whole <= distance ? to : point_between(from, to, distance / whole);
}

double point_distance_to_segment(Point point, Point start, Point end) {
    Point along = point_subtract(end, start);
    Point across = point_subtract(point, start);
    double length_squared = along.x * along.x + along.y * along.y;
    if (length_squared == 0)
        return point_length(across);
    double share = (across.x * along.x + across.y * along.y) / length_squared;
    return point_distance(point, point_between(start, end, share_clamp(share)));
}

double angle_wrap(double angle) {
    return angle - 360 * floor(angle / 360 + 0.5);
}

double angle_approach(double from, double to, double turn) {
    double gap = angle_wrap(to - from);
    return from + (fabs(gap) <= turn ? gap : copysign(turn, gap));
}
