// The playing field, and the units that every part of the shmup shares.
//
// Places are pixels, x to the right and y down. Angles are degrees clockwise on
// screen, with 0 pointing down the field, the way that enemies face.
#pragma once

#include "base/maths.h"

#include <math.h>
#include <stdint.h>

#define FIELD_WIDTH 384
#define FIELD_HEIGHT 448
// The ship's centre stays this far inside the field, or inside a roaming world.
#define FIELD_SHIP_MARGIN 12

// Step n ends at song time n / 60 s, so every third one ends on a round 50 ms.
#define STEPS_PER_SECOND 60

// Nothing can hit before it, or its warning, has shown for this long.
#define WARNING_SECONDS 0.4

enum { SHMUP_MOST_GOALS = 8 };

// The default comes first, so these do not compare by how hard they are.
typedef enum {
    DIFFICULTY_STANDARD,
    DIFFICULTY_HYPER,
    DIFFICULTY_EASY,
    DIFFICULTY_COUNT,
} Difficulty;

// "standard", "hyper" and "easy", then NULL.
extern const char *const DIFFICULTY_NAMES[DIFFICULTY_COUNT + 1];

// Ships differ in their weapons and health, but never in speed or hitbox: one proof holds for all.
typedef enum {
    SHIP_CHORD, // a spread, and a lance when focused
    SHIP_ECHO,  // weak shots that home, and a wide strike
    SHIP_FORTE, // a narrow, heavy gun, and a short strike that pays more
    SHIP_COUNT,
} ShipKind;

// "chord", "echo" and "forte", then NULL.
extern const char *const SHIP_NAMES[SHIP_COUNT + 1];
// In their place, for a stage that brings its ship.
#define SHIP_OWN_NAME "own"

typedef struct {
    double x, y;
} Point;

static inline double step_time_s(int64_t step) {
    return (double)step / STEPS_PER_SECOND;
}

// Rounded down, also before time 0.
int64_t step_time_us(int64_t step);

static inline Point point_add(Point a, Point b) {
    return (Point){a.x + b.x, a.y + b.y};
}

static inline Point point_subtract(Point a, Point b) {
    return (Point){a.x - b.x, a.y - b.y};
}

static inline Point point_scale(Point point, double factor) {
    return (Point){point.x * factor, point.y * factor};
}

// `from` at share 0, `to` at share 1.
static inline Point point_between(Point from, Point to, double share) {
    return point_add(from, point_scale(point_subtract(to, from), share));
}

static inline double point_length(Point point) {
    return sqrt(point.x * point.x + point.y * point.y);
}

static inline double point_distance(Point a, Point b) {
    return point_length(point_subtract(a, b));
}

// Turned by the angle that has this sine and cosine.
static inline Point point_rotate_by(Point point, double sine, double cosine) {
    return (Point){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

// The unit vector of an angle.
Point point_from_angle(double angle);
// The angle of a vector, from -180 to 180; 0 for no vector.
double point_angle(Point vector);
Point point_rotate(Point point, double angle);
// `from`, moved towards `to` by at most `distance`.
Point point_approach(Point from, Point to, double distance);
double point_distance_to_segment(Point point, Point start, Point end);

// The same direction, from -180 to 180.
double angle_wrap(double angle);
// `from`, turned the short way towards `to` by at most `turn`.
double angle_approach(double from, double to, double turn);

// Holds a share between 0 and 1.
static inline double share_clamp(double share) {
    return share > 0 ? (share < 1 ? share : 1) : 0;
}

// How far `value` has come from `start` to `end`; 1 at once if they are the same.
static inline double share_between(double start, double end, double value) {
    if (value >= end)
        return 1;
    return value <= start ? 0 : (value - start) / (end - start);
}
