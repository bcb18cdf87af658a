// Where enemies are: a function of time alone.
#include "shmup/plan/layout.h"

// A boss glides from one phase's path to the next over this long.
#define PHASE_CHANGE_S 1.2
// Art reaches this far beyond a hit circle.
#define ART_OVERHANG 48

static Point keyframe_offset(const PathDef *path, double beats) {
    const KeyframeDef *before = path->keys.items[0];
    for (size_t i = 1; i < path->keys.count; i++) {
        const KeyframeDef *after = path->keys.items[i];
        if (beats < after->beat) {
            double share = share_between(before->beat, after->beat, beats);
            return point_between(before->at, after->at, easing_apply(before->ease, share));
        }
        before = after;
    }
    return before->at;
}

// A sway starts in the middle of its swing, and a circle at its top.
static Point wobble_offset(const WobbleDef *wobble, double beats) {
    if (is_given(wobble->to))
        beats = fmin(beats, wobble->to);
    if (is_given(wobble->from))
        beats = fmax(beats - wobble->from, 0);
    double across = 2 * MATHS_PI * beats / wobble->periods.x;
    double down = 2 * MATHS_PI * beats / wobble->periods.y;
    double y = wobble->is_circle ? 1 - maths_cos(down) : maths_sin(down);
    return (Point){wobble->size.x * maths_sin(across), wobble->size.y * y};
}

// The offset of a path from its wave's place, `beats` after the start. In path.c.
static Point path_offset(const PathDef *path, double beats) {
    if (!path)
        return (Point){0, 0};
    if (path->loop > 0 && beats > 0)
        beats = fmod(beats, path->loop);
    Point offset = path->keys.count > 0 ? keyframe_offset(path, beats) : (Point){0, 0};
    for (size_t i = 0; i < path->wobbles.count; i++)
        offset = point_add(offset, wobble_offset(path->wobbles.items[i], beats));
    return offset;
}

int actor_phase(const Actor *actor, double time_s) {
    int phase = 0;
    while (phase + 1 < actor->phase_count && actor->phases[phase + 1].from_s <= time_s)
        phase++;
    return phase;
}

static Point phase_offset(const Actor *actor, int index, double pace) {
    const PlannedPhase *phase = actor->phase_count > 0 ? &actor->phases[index] : NULL;
    if (phase && phase->definition->path)
        return path_offset(phase->definition->path, pace - phase->from_pace);
    return path_offset(actor->wave->path, pace - actor->from_pace);
}

static double smooth(double share) {
    return share * share * (3 - 2 * share);
}

static Point place_on_path(const StagePlan *plan, const Actor *actor, double time_s) {
    double pace = stage_clock_pace(&plan->clock, time_s);
    int phase = actor_phase(actor, time_s);
    Point offset = phase_offset(actor, phase, pace);
    if (phase > 0) {
        double from_s = actor->phases[phase].from_s;
        double share = smooth(share_between(from_s, from_s + PHASE_CHANGE_S, time_s));
        if (share < 1)
            offset = point_between(phase_offset(actor, phase - 1, pace), offset, share);
    }
    if (actor->is_flipped)
        offset.x = -offset.x;
    return point_add(actor->at, offset);
}

// 0 out of sight, 1 in place: it brakes as it arrives and speeds up as it leaves.
static double arrival(const Actor *actor, double time_s) {
    double to_come = 1 - share_between(actor->spawn_s, actor->from_s, time_s);
    double gone = time_s > actor->to_s ? share_between(actor->to_s, actor->gone_s, time_s) : 0;
    return 1 - to_come * to_come * to_come - gone * gone;
}

static bool warps(const StagePlan *plan, const Actor *actor) {
    return actor->wave && (plan->is_roaming || actor->wave->enter == ENTER_WARP);
}

double actor_presence(const StagePlan *plan, const Actor *actor, double time_s) {
    if (actor->mount == MOUNT_LAUNCHED)
        return 1 - share_between(actor->to_s, actor->gone_s, time_s);
    if (actor->parent)
        return actor_presence(plan, actor->parent, time_s);
    return warps(plan, actor) ? arrival(actor, time_s) : 1;
}

Point actor_place(const StagePlan *plan, const Actor *actor, double time_s) {
    if (actor->is_on_map)
        return plan->is_roaming ? actor->at : point_subtract(actor->at, lane_camera(plan, time_s));
    Point place = place_on_path(plan, actor, time_s);
    if (warps(plan, actor))
        return place;
    double beyond = actor->entity->collision_radius + ART_OVERHANG;
    Point outside = place;
    if (actor->wave->enter == ENTER_TOP)
        outside.y = fmin(place.y, -beyond);
    else if (actor->wave->enter == ENTER_BOTTOM)
        outside.y = fmax(place.y, FIELD_HEIGHT + beyond);
    else if ((actor->wave->enter == ENTER_LEFT) != actor->is_flipped)
        outside.x = fmin(place.x, -beyond);
    else
        outside.x = fmax(place.x, FIELD_WIDTH + beyond);
    // One that has left the field by its own path does not come back through it.
    if (time_s > actor->to_s && !is_in_field(place, (Point){0, 0}, 0))
        return place;
    return point_between(outside, place, arrival(actor, time_s));
}

// How the ground scrolls under a lane stage.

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
