// What touches the ship. Moving things are tested along their whole path relative
// to it, so that nothing is fast enough to pass through.
#include "shmup/player/player.h"

// A bomb this soon after a hit undoes it.
#define LATE_BOMB_S 0.2
#define SAFETY_S 2.0
// A hit clears this much room round the ship.
#define MERCY_RADIUS 72
#define RAM_DAMAGE 25
#define HURT_SIZE 32
#define GRAZE_SIZE 10

static bool is_safe(const Shmup *shmup) {
    return shmup->ship.is_hit || shmup->now_s < shmup->ship.safe_until_s;
}

static double nearest_pass(const Ship *ship, Point from, Point to) {
    return point_distance_to_segment((Point){0, 0}, point_subtract(from, ship->previous_place),
                                     point_subtract(to, ship->place));
}

static void take_hit(Shmup *shmup, double damage) {
    Ship *ship = &shmup->ship;
    ship->is_hit = true;
    ship->hit_s = shmup->now_s;
    ship->hit_damage = damage;
    show_effect(shmup, EFFECT_HURT, ship->place, HURT_SIZE, COLOR_RED);
    show_sound(shmup, SOUND_HURT);
    shmup->show.shake_s = shmup->now_s;
}

// `distance` is from the ship's centre to the middle of what hit it.
static void take_shot(Shmup *shmup, const ShotDef *shot, double distance, uint64_t key) {
    take_hit(shmup, damage_roll(&shot->damage, distance, key, shmup->plan->definition->ship));
    show_effect(shmup, (EffectKind)shot->hit_effect, shmup->ship.place, HURT_SIZE, COLOR_WHITE);
    show_one_sound_of(shmup, shot->hit_sounds, key);
}

static void graze(Shmup *shmup, Point place, StageColor color) {
    score_graze(shmup);
    show_effect(shmup, EFFECT_GRAZE, point_between(shmup->ship.place, place, 0.5), GRAZE_SIZE,
                color);
    show_sound(shmup, SOUND_GRAZE);
}

static void touch_bullet(Shmup *shmup, size_t index) {
    BulletInfo *info = &shmup->bullets.infos[index];
    Point place = bullet_place(&shmup->bullets, index);
    Point step = bullet_step(&shmup->bullets, index);
    double touching = info->shot->radius + shmup->plan->info.ship_radius;
    double distance = nearest_pass(&shmup->ship, point_subtract(place, step), place);
    if (distance < touching) {
        // How squarely it hits is how near its line would have come.
        Point onward =
            point_add(place, point_scale(step, touching / fmax(point_length(step), 1e-3)));
        distance = fmin(distance, point_distance_to_segment(shmup->ship.place, place, onward));
        take_shot(shmup, info->shot, distance, info->key);
        bullet_remove(shmup, index);
    } else if (!info->is_grazed && distance < touching + GRAZE_RADIUS) {
        info->is_grazed = true;
        shmup->bullets.reach[index] -= GRAZE_RADIUS;
        graze(shmup, place, (StageColor)info->color);
    }
}

static void touch_beam(Shmup *shmup, Beam *beam) {
    if (!beam_is_on(beam, shmup->now_s))
        return;
    double touching = beam->shot->radius + shmup->plan->info.ship_radius;
    double distance = point_distance_to_segment(shmup->ship.place, beam->start,
                                                beam_end(beam, beam->start, shmup->now_s));
    if (distance < touching) {
        take_shot(shmup, beam->shot, distance, beam->key);
    } else if (!beam->is_grazed && distance < touching + GRAZE_RADIUS) {
        beam->is_grazed = true;
        graze(shmup, shmup->ship.place, beam->color);
    }
}

static void touch_shell(Shmup *shmup, const Shell *shell) {
    double distance = nearest_pass(&shmup->ship, shell->to, shell->to);
    if (shell->lands_s <= shmup->now_s &&
        distance < shell->shot->blast + shmup->plan->info.ship_radius)
        take_shot(shmup, shell->shot, distance, shell->key);
}

static void touch_enemy(Shmup *shmup, const Enemy *enemy) {
    double touching = enemy->actor->entity->collision_radius + shmup->plan->info.ship_radius;
    if (nearest_pass(&shmup->ship, enemy->previous_place, enemy->place) < touching &&
        enemy_is_solid(shmup, enemy))
        take_hit(shmup, RAM_DAMAGE * armor_factor(shmup->plan->definition->ship, DAMAGE_RAM));
}

void contact_settle_hit(Shmup *shmup) {
    Ship *ship = &shmup->ship;
    if (!ship->is_hit)
        return;
    ship->is_hit = false;
    ship->safe_until_s = ship->hit_s + SAFETY_S;
    if (shmup->plan->definition->ship->vulnerable)
        ship->health = fmax(ship->health - ship->hit_damage, 0);
    ShmupResult *totals = &shmup->score.totals;
    if (totals->hits++ == 0)
        totals->first_hit_us = seconds_to_us(ship->hit_s);
    score_break_chain(shmup);
    clear_hazards(shmup, ship->place, MERCY_RADIUS);
    if (ship->health > 0 || ship->has_run_out)
        return;
    ship->has_run_out = true;
    show_effect(shmup, EFFECT_EXPLOSION, ship->place, 2 * HURT_SIZE, COLOR_CYAN);
    show_sound(shmup, SOUND_BIG_EXPLOSION);
}

void contact_step(Shmup *shmup) {
    if (shmup->now_s >= shmup->ship.hit_s + LATE_BOMB_S - STEP_S / 2)
        contact_settle_hit(shmup);
    GArray *near = g_array_set_size(shmup->lists[LIST_INDEXES], 0);
    bullets_move(&shmup->bullets, shmup->ship.place, is_safe(shmup) ? NULL : near);
    for (guint i = 0; i < near->len && !is_safe(shmup); i++)
        touch_bullet(shmup, g_array_index(near, guint, i));
    for (guint i = 0; i < LIST_LENGTH(shmup, BEAMS) && !is_safe(shmup); i++)
        touch_beam(shmup, LIST_ITEM(shmup, BEAMS, Beam, i));
    for (guint i = 0; i < LIST_LENGTH(shmup, SHELLS) && !is_safe(shmup); i++)
        touch_shell(shmup, LIST_ITEM(shmup, SHELLS, Shell, i));
    for (guint i = 0; i < LIST_LENGTH(shmup, ENEMIES) && !is_safe(shmup); i++)
        touch_enemy(shmup, LIST_ITEM(shmup, ENEMIES, Enemy, i));
}
