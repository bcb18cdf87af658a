// How the ground scrolls under a lane stage.
#include "shmup/plan/layout.h"

static const Point HALF_FIELD = {FIELD_WIDTH / 2.0, FIELD_HEIGHT / 2.0};

// A map smaller than the field sits in its middle.
static double clamp_axis(double camera, double map_size, double field_size) {
    double room = map_size - field_size;
    return room < 0 ? room / 2 : CLAMP(camera, 0, room);
}

Point camera_within_map(const StagePlan *plan, Point centre) {
    Point camera = point_subtract(centre, HALF_FIELD);
    return (Point){clamp_axis(camera.x, plan->map_size.x, FIELD_WIDTH),
                   clamp_axis(camera.y, plan->map_size.y, FIELD_HEIGHT)};
}

static Point along_route(PointList route, bool loops, double distance) {
    size_t legs = loops ? route.count : route.count - 1;
    double total = 0;
    for (size_t i = 0; i < legs; i++)
        total += point_distance(route.items[i], route.items[(i + 1) % route.count]);
    if (loops && total > 0)
        distance -= total * floor(distance / total);
    for (size_t i = 0; i < legs; i++) {
        Point end = route.items[(i + 1) % route.count];
        double length = point_distance(route.items[i], end);
        if (distance < length)
            return point_between(route.items[i], end, share_between(0, length, distance));
        distance -= length;
    }
    return route.items[legs % route.count];
}

static Point along_heading(const StagePlan *plan, double distance) {
    Point direction = point_from_angle(plan->definition->heading);
    Point start = plan->definition->map_start;
    if (!is_given(start.x)) { // as far back as the map allows
        Point middle = point_scale(plan->map_size, 0.5);
        Point room = point_subtract(middle, HALF_FIELD);
        start = (Point){middle.x - direction.x * room.x, middle.y - direction.y * room.y};
    }
    return point_add(start, point_scale(direction, distance));
}

Point lane_camera(const StagePlan *plan, double time_s) {
    const StageDef *stage = plan->definition;
    double tiles = stage_clock_pace(&plan->clock, time_s) * stage->tiles_per_beat;
    if (stage->scroll == SCROLL_TILE)
        tiles = floor(tiles + 1e-9);
    double distance = tiles * plan->tile_size;
    Point centre = stage->route.count > 0 ? along_route(stage->route, stage->loop, distance)
                                          : along_heading(plan, distance);
    return stage->loop ? point_subtract(centre, HALF_FIELD) : camera_within_map(plan, centre);
}
