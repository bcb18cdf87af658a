// The ship has no inertia, and moves for exactly as long as a key is down.
#include "base/limits.h"
#include "shmup/player/player.h"

#define UNITS_PER_PIXEL 1000000
#define FACING_UP 180
#define USUAL_TURN_SPEED 180

typedef struct {
    int64_t x, y;
} Units;

void ship_init(Shmup *shmup) {
    const StagePlan *plan = shmup->plan;
    Point start = plan->info.ship_start;
    shmup->ship = (Ship){.x = (int64_t)start.x * UNITS_PER_PIXEL,
                         .y = (int64_t)start.y * UNITS_PER_PIXEL,
                         .moved_to_us = step_time_us(shmup->step),
                         .place = start,
                         .previous_place = start,
                         .facing = FACING_UP,
                         .focus_changed_s = -INFINITY,
                         .safe_until_s = -INFINITY,
                         .health = plan->definition->ship->max_health,
                         .bombs_left = plan->definition->bombs};
    for (size_t i = 0; i < LIMIT_SHIP_CANNONS; i++)
        shmup->ship.ready_s[i] = -INFINITY;
}

Point ship_direction(const Shmup *shmup) {
    Point direction = {ship_holds(shmup, KEY_RIGHT) - ship_holds(shmup, KEY_LEFT),
                       ship_holds(shmup, KEY_DOWN) - ship_holds(shmup, KEY_UP)};
    if (shmup->plan->definition->steering != STEERING_FOUR || direction.x == 0 || direction.y == 0)
        return direction;
    Key latest = shmup->ship.latest_direction;
    return latest == KEY_LEFT || latest == KEY_RIGHT ? (Point){direction.x, 0}
                                                     : (Point){0, direction.y};
}

// In pixels a second, which is units a microsecond.
static Point velocity(const Shmup *shmup) {
    const double diagonal = 0.75;
    if (shmup->plan->definition->steering == STEERING_ROTATE)
        return point_scale(point_from_angle(shmup->ship.facing), shmup->ship.speed);
    Point direction = ship_direction(shmup);
    double speed = shmup->plan->info.ship_speed * (ship_holds(shmup, KEY_FOCUS) ? 0.5 : 1);
    return point_scale(direction, direction.x != 0 && direction.y != 0 ? speed * diagonal : speed);
}

static int64_t move_on_axis(int64_t from, double speed, int64_t duration_us, double room) {
    int64_t lowest = (int64_t)FIELD_SHIP_MARGIN * UNITS_PER_PIXEL;
    int64_t highest = MAX((int64_t)room * UNITS_PER_PIXEL - lowest, lowest);
    int64_t moved = from + (int64_t)(speed * (double)duration_us);
    return CLAMP(moved, lowest, highest);
}

static Units units_at(const Shmup *shmup, int64_t time_us) {
    const Ship *ship = &shmup->ship;
    Point room =
        shmup->plan->is_roaming ? shmup->plan->map_size : (Point){FIELD_WIDTH, FIELD_HEIGHT};
    Point speed = velocity(shmup);
    int64_t duration_us = MAX(time_us - ship->moved_to_us, 0);
    return (Units){move_on_axis(ship->x, speed.x, duration_us, room.x),
                   move_on_axis(ship->y, speed.y, duration_us, room.y)};
}

Point ship_place_at(const Shmup *shmup, int64_t time_us) {
    Units units = units_at(shmup, time_us);
    return (Point){(double)units.x / UNITS_PER_PIXEL, (double)units.y / UNITS_PER_PIXEL};
}

static void move_until(Shmup *shmup, int64_t time_us) {
    Units units = units_at(shmup, time_us);
    shmup->ship.x = units.x;
    shmup->ship.y = units.y;
    shmup->ship.moved_to_us = time_us;
}

void ship_key(Shmup *shmup, KeyEvent event) {
    Ship *ship = &shmup->ship;
    if (ship_holds(shmup, event.key) == event.down)
        return;
    move_until(shmup, event.time_us);
    ship->keys ^= 1U << event.key;
    if (event.key == KEY_FOCUS)
        ship->focus_changed_s = us_to_seconds(event.time_us);
    if (!event.down)
        return;
    if (event.key <= KEY_DOWN)
        ship->latest_direction = event.key;
    ship->wants_fire |= event.key == KEY_FIRE;
    ship->wants_bomb |= event.key == KEY_BOMB;
    if (event.key == KEY_FIRE || (event.key == KEY_BOMB && ship->bombs_left > 0))
        score_action(shmup, us_to_seconds(event.time_us));
}

// Left and right turn; up and down speed up, and brake into reverse.
static void steer_like_a_car(Shmup *shmup) {
    Ship *ship = &shmup->ship;
    const EntityDef *entity = shmup->plan->definition->ship;
    Point keys = ship_direction(shmup);
    double turn_speed = entity->turn_speed > 0 ? entity->turn_speed : USUAL_TURN_SPEED;
    double care = ship_holds(shmup, KEY_FOCUS) ? 0.5 : 1;
    double top_speed = shmup->plan->info.ship_speed * care;
    ship->facing = angle_wrap(ship->facing + keys.x * turn_speed * care * STEP_S);
    ship->speed =
        CLAMP(ship->speed - keys.y * entity->acceleration * STEP_S, -top_speed, top_speed);
}

// It turns the way that it goes, but keeps its aim while it is focused.
static void face_travel(Shmup *shmup) {
    const double turn_per_step = 15;
    Point direction = ship_direction(shmup);
    if (!ship_holds(shmup, KEY_FOCUS) && (direction.x != 0 || direction.y != 0))
        shmup->ship.facing =
            angle_wrap(angle_approach(shmup->ship.facing, point_angle(direction), turn_per_step));
}

void ship_step(Shmup *shmup) {
    Ship *ship = &shmup->ship;
    const EntityDef *entity = shmup->plan->definition->ship;
    int64_t now_us = step_time_us(shmup->step);
    move_until(shmup, now_us);
    ship->previous_place = ship->place;
    ship->place = ship_place_at(shmup, now_us);
    if (shmup->plan->definition->steering == STEERING_ROTATE)
        steer_like_a_car(shmup);
    else if (shmup->plan->is_roaming)
        face_travel(shmup);
    if (!ship->has_run_out)
        ship->health = fmin(ship->health + entity->regen_speed * STEP_S, entity->max_health);
}
