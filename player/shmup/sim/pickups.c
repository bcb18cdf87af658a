// What the ship collects: gems that its strikes make, gold from a broken boss, power and repairs.
#include "shmup/sim/player.h"

static const struct {
    int points;
    double charge;
    double pull; // a ship this near draws it in
    StageColor color;
    StageSound sound;
} KINDS[PICKUP_COUNT] = {
    [PICKUP_GEM] = {100, 1.0 / 90, INFINITY, COLOR_CYAN, SOUND_PICKUP},
    [PICKUP_GOLD] = {60, 1.0 / 300, 24, COLOR_YELLOW, SOUND_PICKUP},
    [PICKUP_POWER] = {500, 0, 56, COLOR_ORANGE, SOUND_POWER},
    [PICKUP_REPAIR] = {500, 0, 56, COLOR_GREEN, SOUND_POWER},
};

// Any more are collected where they lie.
#define MOST_PICKUPS 1024
#define TOUCH_RADIUS 10
#define EFFECT_SIZE 10
// A gem is seen where its bullet was for this long before it flies.
#define GEM_WAIT_S 0.12
// In pixels a step.
#define PULL_SPEED 2.5
#define PULL_ACCELERATION 0.8
#define FALL_SPEED 1.2
#define SPILL_SPEED 2.0
#define LONGEST_LIFE_S 12
#define FIELD_MARGIN 16
#define KILLS_PER_DROP 6
#define DROPS_PER_REPAIR 3
#define REPAIR_SHARE 0.2
#define SPILLED_GOLD 12

void pickup_collect(Shmup *shmup, PickupKind kind, Point place) {
    Ship *ship = &shmup->ship;
    double worth = kind == PICKUP_GEM ? ship->entity->gem_worth : 1;
    score_add(shmup, POINTS_PICKUPS, (int64_t)(KINDS[kind].points * worth));
    overdrive_charge(shmup, KINDS[kind].charge * worth);
    shmup->score.totals.pickups += kind == PICKUP_GEM || kind == PICKUP_GOLD;
    if (kind == PICKUP_POWER)
        ship->power = MIN(ship->power + 1, SHMUP_MOST_POWER);
    double full = ship->entity->max_health;
    if (kind == PICKUP_REPAIR && !ship->has_run_out)
        ship->health = fmin(ship->health + REPAIR_SHARE * full, full);
    if (kind != PICKUP_GEM)
        show_effect(shmup, EFFECT_PICKUP, place, EFFECT_SIZE, KINDS[kind].color);
    show_sound(shmup, KINDS[kind].sound);
}

static void add_pickup(Shmup *shmup, Pickup pickup) {
    pickup.born_s = shmup->now_s;
    if (LIST_LENGTH(shmup, PICKUPS) < MOST_PICKUPS)
        g_array_append_val(shmup->lists[LIST_PICKUPS], pickup);
    else
        pickup_collect(shmup, pickup.kind, pickup.place);
}

static void turn_bullet(Shmup *shmup, size_t index) {
    bool is_gold = shmup->bullets.infos[index].is_gold;
    add_pickup(shmup, (Pickup){.kind = is_gold ? PICKUP_GOLD : PICKUP_GEM,
                               .place = bullet_place(&shmup->bullets, index),
                               .is_drawn_in = is_gold});
    bullet_remove(shmup, index);
}

void pickups_draw_in(Shmup *shmup, double reach) {
    for (guint i = 0; i < LIST_LENGTH(shmup, PICKUPS); i++) {
        Pickup *pickup = LIST_ITEM(shmup, PICKUPS, Pickup, i);
        pickup->is_drawn_in |=
            pickup->kind > PICKUP_GOLD && point_distance(pickup->place, shmup->ship.place) <= reach;
    }
}

void pickups_reap(Shmup *shmup, double reach) {
    Point ship = shmup->ship.place;
    for (size_t i = 0; i < shmup->bullets.count; i++) {
        const BulletInfo *info = &shmup->bullets.infos[i];
        if (!info->is_gone &&
            point_distance(bullet_place(&shmup->bullets, i), ship) <= reach + info->shot->radius)
            turn_bullet(shmup, i);
    }
}

// It falls down a lane, and lies still on a map.
static void drop(Shmup *shmup, PickupKind kind, Point place) {
    add_pickup(shmup, (Pickup){.kind = kind,
                               .place = place,
                               .step = {0, shmup->plan->is_roaming ? 0 : FALL_SPEED}});
}

void pickups_drop(Shmup *shmup, Point place) {
    const Ship *ship = &shmup->ship;
    int kills = shmup->score.totals.kills;
    if (!shmup->rules.has_notes || kills % KILLS_PER_DROP != 0)
        return;
    bool is_due = kills / KILLS_PER_DROP % DROPS_PER_REPAIR == 0 || ship->power == SHMUP_MOST_POWER;
    drop(shmup, is_due && ship->health < ship->entity->max_health ? PICKUP_REPAIR : PICKUP_POWER,
         place);
}

// Whatever a broken boss has left to fire, there is always something to fly into.
static void spill_gold(Shmup *shmup, const Enemy *boss) {
    const double arc = 150;
    const double sway_degrees_per_second = 40;
    double gap = arc / SPILLED_GOLD;
    double shift = fmod(fabs(shmup->now_s) * sway_degrees_per_second, gap);
    Point middle = point_add(shmup->camera, (Point){FIELD_WIDTH / 2.0, FIELD_HEIGHT / 2.0 + 1});
    double first = point_angle(point_subtract(middle, boss->place)) - arc / 2 + shift;
    for (int i = 0; i < SPILLED_GOLD; i++) {
        Point way = point_from_angle(first + i * gap);
        Point edge = point_scale(way, boss->actor->entity->collision_radius);
        add_pickup(shmup, (Pickup){.kind = PICKUP_GOLD,
                                   .place = point_add(boss->place, edge),
                                   .step = point_scale(way, SPILL_SPEED)});
    }
}

void pickups_gild(Shmup *shmup, const Enemy *boss) {
    const Actor *actor = boss->actor;
    bool is_last = boss->phase + 1 >= actor->phase_count;
    Breach breach = {actor, is_last ? INFINITY : actor->phases[boss->phase].to_s};
    g_array_append_val(shmup->lists[LIST_BREACHES], breach);
    for (size_t i = 0; i < shmup->bullets.count; i++) {
        BulletInfo *info = &shmup->bullets.infos[i];
        info->is_gold = volley_is_gold(shmup, info->volley);
        if (!info->is_gone && !info->is_gold)
            turn_bullet(shmup, i);
        else if (!info->is_gone && info->is_grazed) // gold is collected from as far as a graze
            shmup->bullets.reach[i] += GRAZE_RADIUS;
        info->is_grazed = false;
    }
    spill_gold(shmup, boss);
    bool is_hurt = shmup->ship.health < shmup->ship.entity->max_health;
    drop(shmup, is_hurt ? PICKUP_REPAIR : PICKUP_POWER, boss->place);
}

static bool step_pickup(Shmup *shmup, void *item) {
    Pickup *pickup = item;
    Point ship = shmup->ship.place;
    double age_s = shmup->now_s - pickup->born_s;
    pickup->is_drawn_in |=
        age_s >= GEM_WAIT_S && point_distance(pickup->place, ship) <= KINDS[pickup->kind].pull;
    if (pickup->is_drawn_in) {
        double speed = fmax(point_length(pickup->step), PULL_SPEED) + PULL_ACCELERATION;
        pickup->step = point_subtract(point_approach(pickup->place, ship, speed), pickup->place);
    }
    pickup->place = point_add(pickup->place, pickup->step);
    if (!pickup->is_drawn_in)
        return age_s > LONGEST_LIFE_S || (!shmup->plan->is_roaming && age_s >= GEM_WAIT_S &&
                                          !is_in_field(pickup->place, shmup->camera, FIELD_MARGIN));
    if (point_distance(pickup->place, ship) > TOUCH_RADIUS)
        return false;
    pickup_collect(shmup, pickup->kind, pickup->place);
    return true;
}

void pickups_step(Shmup *shmup) {
    // On the beat, and on a pulse of its own where the song stands still.
    const int most_steps_apart = 48;
    double rest_s = shmup->now_s - stage_clock_tick_before(&shmup->plan->clock, shmup->now_s);
    bool is_due = is_given(shmup->tick_s) ||
                  (rest_s > most_steps_apart * STEP_S && shmup->step % most_steps_apart == 0);
    for (guint i = 0; is_due && shmup->rules.has_gold && i < LIST_LENGTH(shmup, ENEMIES); i++) {
        const Enemy *enemy = LIST_ITEM(shmup, ENEMIES, Enemy, i);
        if (enemy_is_boss(enemy) && enemy->life == LIFE_DISABLED)
            spill_gold(shmup, enemy);
    }
    list_drop(shmup, LIST_PICKUPS, step_pickup);
}
