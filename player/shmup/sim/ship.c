// The ship and its weapons.
#include "base/limits.h"
#include "shmup/sim/player.h"

// The ship has no inertia, and moves for exactly as long as a key is down.

#define UNITS_PER_PIXEL 1000000
#define FACING_UP 180
#define USUAL_TURN_SPEED 180

typedef struct {
    int64_t x, y;
} Units;

// On easy, this share of its health comes back each second.
#define EASY_REGEN 0.005

// A stage's ship may offer others in its place.
static const EntityDef *choose_ship(Shmup *shmup) {
    const EntityDef *first = shmup->plan->definition->ship;
    ShipKind kind = shmup->options.ship <= first->other_ships.count ? shmup->options.ship : 0;
    shmup->score.totals.ship = first->other_ships.count > 0 ? SHIP_NAMES[kind] : SHIP_OWN_NAME;
    return kind > 0 ? first->other_ships.items[kind - 1] : first;
}

void ship_init(Shmup *shmup) {
    const StagePlan *plan = shmup->plan;
    const EntityDef *entity = choose_ship(shmup);
    int health_percent = shmup->options.health_percent;
    Point start = plan->info.ship_start;
    shmup->ship = (Ship){.entity = entity,
                         .x = (int64_t)start.x * UNITS_PER_PIXEL,
                         .y = (int64_t)start.y * UNITS_PER_PIXEL,
                         .moved_to_us = step_time_us(shmup->step),
                         .place = start,
                         .previous_place = start,
                         .facing = FACING_UP,
                         .focus_changed_s = -INFINITY,
                         .safe_until_s = -INFINITY,
                         .health = entity->max_health,
                         .bombs_left = plan->definition->bombs,
                         .struck = GRADE_NONE,
                         .overdrive_until_s = -INFINITY};
    if (health_percent > 0 && health_percent < 100)
        shmup->ship.health *= health_percent / 100.0;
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
    ship->keys ^= 1U << ship_key_bit(event.key);
    if (event.key == KEY_FOCUS)
        ship->focus_changed_s = us_to_seconds(event.time_us);
    if (!event.down)
        return;
    if (event.key <= KEY_DOWN)
        ship->latest_direction = event.key;
    ship->wants_fire |= event.key == KEY_FIRE;
    ship->wants_bomb |= event.key == KEY_BOMB;
    if (event.key == KEY_BOMB)
        ship->bomb_pressed_s = us_to_seconds(event.time_us);
    if (event.key == KEY_STRIKE)
        strike_press(shmup, event.time_us);
    if (!shmup->rules.has_notes &&
        (event.key == KEY_FIRE || (event.key == KEY_BOMB && ship->bombs_left > 0)))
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
    const EntityDef *entity = ship->entity;
    int64_t now_us = step_time_us(shmup->step);
    move_until(shmup, now_us);
    ship->previous_place = ship->place;
    ship->place = ship_place_at(shmup, now_us);
    if (shmup->plan->definition->steering == STEERING_ROTATE)
        steer_like_a_car(shmup);
    else if (shmup->plan->is_roaming)
        face_travel(shmup);
    double regen = entity->regen_speed;
    if (shmup->plan->info.difficulty == DIFFICULTY_EASY)
        regen += EASY_REGEN * entity->max_health;
    if (!ship->has_run_out)
        ship->health = fmin(ship->health + regen * STEP_S, entity->max_health);
}

// The ship's cannons and bombs.

#define USUAL_DELAY_BEATS 0.25
#define SHORTEST_DELAY_S 0.03
#define MOST_SHOTS 512
#define SHOT_MARGIN 16
#define LONGEST_SHOT_LIFE_S 4
#define HOMING_DEGREES_PER_STEP 5
#define SPARK_SIZE 6
#define IMPACT_SIZE 16
#define MIGHT_PER_POWER 0.05
#define OVERDRIVE_MIGHT 1.5
#define BOMB_DAMAGE 60
#define BOMB_SAFETY_S 2.5
#define BOMBED_BULLET_POINTS 10

// The ship's art and its cannons' places are given as it faces up.
static Point on_ship(const Ship *ship, Point offset) {
    const double half_turn = 180;
    return point_add(ship->place, point_rotate(offset, ship->facing - half_turn));
}

static void fire_shot(Shmup *shmup, const CannonDef *cannon, const ShotDef *shot, double might) {
    Ship *ship = &shmup->ship;
    might *= (1 + MIGHT_PER_POWER * ship->power) * (overdrive_is_on(shmup) ? OVERDRIVE_MIGHT : 1);
    for (int i = 0; i < shot->count && LIST_LENGTH(shmup, SHOTS) < MOST_SHOTS; i++) {
        double across = shot->count > 1 ? (double)i / (shot->count - 1) - 0.5 : 0;
        Point offset = point_add(cannon->exit_point, shot->offset);
        offset.x += shot->width * across;
        ShipShot fired = {.cannon = cannon,
                          .shot = shot,
                          .place = on_ship(ship, offset),
                          .angle = ship->facing + shot->angle + shot->arc * across,
                          .fired_s = shmup->now_s,
                          .might = might,
                          .key = rng_mix(shmup->plan->info.seed, ship->shot_count++)};
        // An instant beam is a shot that crosses the field in a step.
        fired.step = point_scale(point_from_angle(fired.angle),
                                 shot->is_laser ? BEAM_LENGTH : shot->speed * STEP_S);
        g_array_append_val(shmup->lists[LIST_SHOTS], fired);
    }
}

static void fire_cannon(Shmup *shmup, const CannonDef *cannon, double might) {
    if (cannon->min_power > shmup->ship.power)
        return;
    for (size_t n = 0; n < cannon->shots.count; n++)
        fire_shot(shmup, cannon, cannon->shots.items[n], might);
    show_one_sound_of(shmup, cannon->firing_sounds, shmup->ship.shot_count);
}

// For a stage's own ship that has no cannon for its strikes.
static const CannonDef USUAL_STRIKE = {.when = WHEN_STRIKE, .allowed_targets = ~0U};
static const ShotDef USUAL_STRIKE_SHOT = {
    .count = 1,
    .speed = 720,
    .radius = 10,
    .art = ART_HEAVY_SHOT,
    .homes = true,
    .damage = {.rolls = {1, &(const Dice){.base = 12}}, .type = DAMAGE_LANCE},
    .hit_effect = EFFECT_IMPACT,
    .hit_sounds = {1, (const int[]){SOUND_IMPACT}},
};

void weapons_strike(Shmup *shmup, double might) {
    DefinitionList cannons = shmup->ship.entity->cannons;
    bool has_own = false;
    for (size_t i = 0; i < cannons.count; i++) {
        const CannonDef *cannon = cannons.items[i];
        has_own |= cannon->when == WHEN_STRIKE;
        if (cannon->when == WHEN_STRIKE)
            fire_cannon(shmup, cannon, might);
    }
    if (!has_own)
        fire_shot(shmup, &USUAL_STRIKE, &USUAL_STRIKE_SHOT, might);
}

static void fire_cannons(Shmup *shmup) {
    Ship *ship = &shmup->ship;
    DefinitionList cannons = ship->entity->cannons;
    FireWhen barred = ship_holds(shmup, KEY_FOCUS) ? WHEN_UNFOCUSED : WHEN_FOCUSED;
    for (size_t i = 0; i < cannons.count; i++) {
        const CannonDef *cannon = cannons.items[i];
        if (cannon->when == WHEN_STRIKE || shmup->now_s < ship->ready_s[i])
            continue;
        // A cannon that may not fire cools down too, so that switching gains nothing.
        double beats = is_given(cannon->shoot_delay) ? cannon->shoot_delay : USUAL_DELAY_BEATS;
        double from_s = ship->ready_s[i] > shmup->previous_s ? ship->ready_s[i] : shmup->now_s;
        ship->ready_s[i] = from_s + fmax(beats * stage_clock_pulse_s(&shmup->plan->clock, from_s),
                                         SHORTEST_DELAY_S);
        if (cannon->when != (int)barred)
            fire_cannon(shmup, cannon, 1);
    }
}

static bool may_hit(const Shmup *shmup, const ShipShot *shot, const Enemy *enemy) {
    return has_bit(shot->cannon->allowed_targets, enemy->actor->entity->unit_class) &&
           !enemy->is_beaten && enemy_is_exposed(shmup, enemy);
}

static double body_radius(const Enemy *enemy) {
    const EntityDef *entity = enemy->actor->entity;
    return enemy->life == LIFE_WRECKED ? entity->wreck_radius : entity->collision_radius;
}

static bool is_in_the_way(const ShipShot *shot, Point from, Point to, const Enemy *enemy) {
    double radius = body_radius(enemy);
    return radius > 0 &&
           point_distance_to_segment(enemy->place, from, to) < radius + shot->shot->radius;
}

static Enemy *first_in_the_way(Shmup *shmup, const ShipShot *shot, Point from, Point to,
                               const Enemy *vehicle) {
    Enemy *first = NULL;
    double least = INFINITY;
    for (guint i = 0; i < LIST_LENGTH(shmup, ENEMIES); i++) {
        Enemy *enemy = LIST_ITEM(shmup, ENEMIES, Enemy, i);
        if (vehicle && (enemy->actor->parent != vehicle->actor || enemy->is_launched ||
                        enemy->life == LIFE_WRECKED))
            continue;
        if (!is_in_the_way(shot, from, to, enemy) || !may_hit(shmup, shot, enemy))
            continue;
        double distance = point_distance(from, enemy->place) - body_radius(enemy);
        if (distance < least) {
            least = distance;
            first = enemy;
        }
    }
    return first;
}

// A shot that reaches a vehicle goes on to a turret or rider that is in its line.
static Enemy *struck_by(Shmup *shmup, const ShipShot *shot, Point from) {
    Enemy *struck = first_in_the_way(shmup, shot, from, shot->place, NULL);
    if (!struck)
        return NULL;
    Point through =
        point_add(shot->place, point_scale(point_from_angle(shot->angle), 2 * body_radius(struck)));
    Enemy *rider = first_in_the_way(shmup, shot, from, through, struck);
    return rider ? rider : struck;
}

static void land(Shmup *shmup, const ShipShot *shot, Enemy *struck, Point from) {
    const Damage *damage = &shot->shot->damage;
    Point impact = point_approach(struck->place, from, body_radius(struck));
    show_effect(shmup, (EffectKind)shot->shot->hit_effect, impact,
                shot->cannon->when == WHEN_STRIKE ? IMPACT_SIZE : SPARK_SIZE, COLOR_WHITE);
    show_one_sound_of(shmup, shot->shot->hit_sounds, shot->key);
    enemy_hurt(shmup, struck,
               shot->might * damage_roll(damage, 0, shot->key, struck->actor->entity));
    for (guint i = 0; damage->radii.count > 0 && i < LIST_LENGTH(shmup, ENEMIES); i++) {
        Enemy *other = LIST_ITEM(shmup, ENEMIES, Enemy, i);
        double distance = point_distance(impact, other->place) - body_radius(other);
        if (other != struck && distance <= shot->shot->blast && may_hit(shmup, shot, other))
            enemy_hurt(shmup, other,
                       shot->might * damage_roll(damage, distance, rng_mix(shot->key, i),
                                                 other->actor->entity));
    }
}

static void home_in(Shmup *shmup, ShipShot *shot) {
    double least = INFINITY;
    double goal = shot->angle;
    for (guint i = 0; i < LIST_LENGTH(shmup, ENEMIES); i++) {
        const Enemy *enemy = LIST_ITEM(shmup, ENEMIES, Enemy, i);
        double distance = point_distance(shot->place, enemy->place);
        if (distance < least && enemy->life == LIFE_ACTIVE && may_hit(shmup, shot, enemy)) {
            least = distance;
            goal = point_angle(point_subtract(enemy->place, shot->place));
        }
    }
    bool is_heavy = shot->cannon->when == WHEN_STRIKE;
    shot->angle = angle_approach(shot->angle, goal, (is_heavy ? 2 : 1) * HOMING_DEGREES_PER_STEP);
    shot->step = point_scale(point_from_angle(shot->angle), point_length(shot->step));
}

static bool step_shot(Shmup *shmup, void *item) {
    ShipShot *shot = item;
    if (shot->shot->homes)
        home_in(shmup, shot);
    Point from = shot->place;
    shot->place = point_add(from, shot->step);
    Enemy *struck = struck_by(shmup, shot, from);
    if (struck)
        land(shmup, shot, struck, from);
    return struck || !is_in_field(shot->place, shmup->camera, SHOT_MARGIN) ||
           shmup->now_s > shot->fired_s + LONGEST_SHOT_LIFE_S;
}

static void drop_bomb(Shmup *shmup) {
    Ship *ship = &shmup->ship;
    ship->bombs_left--;
    ship->is_hit = false; // just in time
    ship->safe_until_s = shmup->now_s + BOMB_SAFETY_S;
    shmup->score.totals.bombs++;
    score_add(shmup, POINTS_PICKUPS,
              (int64_t)BOMBED_BULLET_POINTS * clear_hazards(shmup, ship->place, INFINITY));
    for (guint i = 0; i < LIST_LENGTH(shmup, ENEMIES); i++) {
        Enemy *enemy = LIST_ITEM(shmup, ENEMIES, Enemy, i);
        if (enemy_is_exposed(shmup, enemy))
            enemy_hurt(shmup, enemy, BOMB_DAMAGE * armor_factor(enemy->actor->entity, DAMAGE_BOMB));
    }
    show_effect(shmup, EFFECT_BOMB, ship->place, FIELD_HEIGHT, COLOR_CYAN);
    show_sound(shmup, SOUND_BOMB);
    show_flash(shmup);
}

void weapons_step(Shmup *shmup) {
    Ship *ship = &shmup->ship;
    if (ship->wants_bomb && ship->charge >= 1)
        overdrive_set_off(shmup);
    else if (ship->wants_bomb && ship->bombs_left > 0)
        drop_bomb(shmup);
    bool is_jammed = shmup_time_us(shmup) < ship->striker.jammed_until_us;
    if (!is_jammed && (ship->wants_fire || ship_holds(shmup, KEY_FIRE)))
        fire_cannons(shmup);
    ship->wants_fire = ship->wants_bomb = false;
    list_drop(shmup, LIST_SHOTS, step_shot);
}
