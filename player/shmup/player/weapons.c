// The ship's cannons and bombs.
#include "shmup/player/player.h"

#define USUAL_DELAY_BEATS 0.25
#define SHORTEST_DELAY_S 0.03
#define MOST_SHOTS 512
#define SHOT_MARGIN 16
#define LONGEST_SHOT_LIFE_S 4
#define HOMING_DEGREES_PER_STEP 5
#define SPARK_SIZE 6
#define BOMB_DAMAGE 60
#define BOMB_SAFETY_S 2.5
#define BOMBED_BULLET_POINTS 10

// The ship's art and its cannons' places are given as it faces up.
static Point on_ship(const Ship *ship, Point offset) {
    const double half_turn = 180;
    return point_add(ship->place, point_rotate(offset, ship->facing - half_turn));
}

static void fire_shot(Shmup *shmup, const CannonDef *cannon, const ShotDef *shot) {
    Ship *ship = &shmup->ship;
    for (int i = 0; i < shot->count && LIST_LENGTH(shmup, SHOTS) < MOST_SHOTS; i++) {
        double across = shot->count > 1 ? (double)i / (shot->count - 1) - 0.5 : 0;
        Point offset = point_add(cannon->exit_point, shot->offset);
        offset.x += shot->width * across;
        ShipShot fired = {.cannon = cannon,
                          .shot = shot,
                          .place = on_ship(ship, offset),
                          .angle = ship->facing + shot->angle + shot->arc * across,
                          .fired_s = shmup->now_s,
                          .key = rng_mix(shmup->plan->info.seed, ship->shot_count++)};
        // An instant beam is a shot that crosses the field in a step.
        fired.step = point_scale(point_from_angle(fired.angle),
                                 shot->is_laser ? BEAM_LENGTH : shot->speed * STEP_S);
        g_array_append_val(shmup->lists[LIST_SHOTS], fired);
    }
}

static void fire_cannons(Shmup *shmup) {
    Ship *ship = &shmup->ship;
    DefinitionList cannons = shmup->plan->definition->ship->cannons;
    FireWhen barred = ship_holds(shmup, KEY_FOCUS) ? WHEN_UNFOCUSED : WHEN_FOCUSED;
    for (size_t i = 0; i < cannons.count; i++) {
        const CannonDef *cannon = cannons.items[i];
        if (shmup->now_s < ship->ready_s[i])
            continue;
        // A cannon that may not fire cools down too, so that switching gains nothing.
        double beats = is_given(cannon->shoot_delay) ? cannon->shoot_delay : USUAL_DELAY_BEATS;
        double from_s = ship->ready_s[i] > shmup->previous_s ? ship->ready_s[i] : shmup->now_s;
        ship->ready_s[i] = from_s + fmax(beats * stage_clock_pulse_s(&shmup->plan->clock, from_s),
                                         SHORTEST_DELAY_S);
        if (cannon->when == (int)barred)
            continue;
        for (size_t n = 0; n < cannon->shots.count; n++)
            fire_shot(shmup, cannon, cannon->shots.items[n]);
        show_one_sound_of(shmup, cannon->firing_sounds, ship->shot_count);
    }
}

static bool may_hit(const Shmup *shmup, const ShipShot *shot, const Enemy *enemy) {
    return has_bit(shot->cannon->allowed_targets, enemy->actor->entity->unit_class) &&
           enemy_is_exposed(shmup, enemy);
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
    show_effect(shmup, (EffectKind)shot->shot->hit_effect, impact, SPARK_SIZE, COLOR_WHITE);
    show_one_sound_of(shmup, shot->shot->hit_sounds, shot->key);
    enemy_hurt(shmup, struck, damage_roll(damage, 0, shot->key, struck->actor->entity));
    for (guint i = 0; damage->radii.count > 0 && i < LIST_LENGTH(shmup, ENEMIES); i++) {
        Enemy *other = LIST_ITEM(shmup, ENEMIES, Enemy, i);
        double distance = point_distance(impact, other->place) - body_radius(other);
        if (other != struck && distance <= shot->shot->blast && may_hit(shmup, shot, other))
            enemy_hurt(shmup, other,
                       damage_roll(damage, distance, rng_mix(shot->key, i), other->actor->entity));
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
    shot->angle = angle_approach(shot->angle, goal, HOMING_DEGREES_PER_STEP);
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
    score_add(shmup, (int64_t)BOMBED_BULLET_POINTS * clear_hazards(shmup, ship->place, INFINITY));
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
    if (ship->wants_bomb && ship->bombs_left > 0)
        drop_bomb(shmup);
    if (ship->wants_fire || ship_holds(shmup, KEY_FIRE))
        fire_cannons(shmup);
    ship->wants_fire = ship->wants_bomb = false;
    list_drop(shmup, LIST_SHOTS, step_shot);
}
