// What touches the ship, and what its shots do to enemies.
#include "shmup/sim/player.h"

// What touches the ship. Moving things are tested along their whole path relative
// to it, so that nothing is fast enough to pass through.

// A bomb this soon after a hit undoes it.
#define LATE_BOMB_S 0.2
#define SAFETY_S 2.0
// A hit clears this much room round the ship.
#define MERCY_RADIUS 72
#define RAM_DAMAGE 25
#define HURT_SIZE 32
#define GRAZE_SIZE 10
#define EASY_DAMAGE 0.4
// Gold is collected from further off than a bullet hits.
#define GOLD_RADIUS GRAZE_RADIUS
// A gold beam pays once in this many steps, and a gold shell this many times.
#define GOLD_BEAM_STEPS 4
#define GOLD_IN_SHELL 5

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
    ship->hit_damage = damage * (shmup->plan->info.difficulty == DIFFICULTY_EASY ? EASY_DAMAGE : 1);
    show_effect(shmup, EFFECT_HURT, ship->place, HURT_SIZE, COLOR_RED);
    show_sound(shmup, SOUND_HURT);
    shmup->show.shake_s = shmup->now_s;
}

// `distance` is from the ship's centre to the middle of what hit it.
static void take_shot(Shmup *shmup, const ShotDef *shot, double distance, uint64_t key) {
    take_hit(shmup, damage_roll(&shot->damage, distance, key, shmup->ship.entity));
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
    if (info->is_gold) {
        if (distance < touching + GOLD_RADIUS) {
            pickup_collect(shmup, PICKUP_GOLD, place);
            bullet_remove(shmup, index);
        }
    } else if (distance < touching) {
        // How squarely it hits is how near its line would have come.
        Point onward =
            point_add(place, point_scale(step, touching / fmax(point_length(step), 1e-3)));
        distance = fmin(distance, point_distance_to_segment(shmup->ship.place, place, onward));
        take_shot(shmup, info->shot, distance, info->key);
        bullet_remove(shmup, index);
    } else if (!info->is_grazed && distance < touching + GRAZE_RADIUS) {
        info->is_grazed = true;
        shmup->bullets.reach[index] -= GRAZE_RADIUS;
        graze(shmup, place, info->color);
    }
}

static void touch_beam(Shmup *shmup, Beam *beam) {
    if (!beam_is_on(beam, shmup->now_s))
        return;
    double touching = beam->shot->radius + shmup->plan->info.ship_radius;
    double distance = point_distance_to_segment(shmup->ship.place, beam->start,
                                                beam_end(beam, beam->start, shmup->now_s));
    if (volley_is_gold(shmup, beam->volley)) {
        if (distance < touching + GOLD_RADIUS && shmup->step % GOLD_BEAM_STEPS == 0)
            pickup_collect(shmup, PICKUP_GOLD, shmup->ship.place);
    } else if (is_safe(shmup)) {
        return;
    } else if (distance < touching) {
        take_shot(shmup, beam->shot, distance, beam->key);
    } else if (!beam->is_grazed && distance < touching + GRAZE_RADIUS) {
        beam->is_grazed = true;
        graze(shmup, shmup->ship.place, beam->color);
    }
}

static void touch_shell(Shmup *shmup, const Shell *shell) {
    double distance = nearest_pass(&shmup->ship, shell->to, shell->to);
    if (shell->lands_s > shmup->now_s ||
        distance >= shell->shot->blast + shmup->plan->info.ship_radius)
        return;
    bool is_gold = volley_is_gold(shmup, shell->volley);
    for (int i = 0; is_gold && i < GOLD_IN_SHELL; i++)
        pickup_collect(shmup, PICKUP_GOLD, shell->to);
    if (!is_gold && !is_safe(shmup))
        take_shot(shmup, shell->shot, distance, shell->key);
}

static void touch_enemy(Shmup *shmup, const Enemy *enemy) {
    double touching = enemy->actor->entity->collision_radius + shmup->plan->info.ship_radius;
    if (nearest_pass(&shmup->ship, enemy->previous_place, enemy->place) < touching &&
        enemy_is_solid(shmup, enemy))
        take_hit(shmup, RAM_DAMAGE * armor_factor(shmup->ship.entity, DAMAGE_RAM));
}

void contact_settle_hit(Shmup *shmup) {
    Ship *ship = &shmup->ship;
    if (!ship->is_hit)
        return;
    ship->is_hit = false;
    ship->safe_until_s = ship->hit_s + SAFETY_S;
    if (ship->entity->vulnerable)
        ship->health = fmax(ship->health - ship->hit_damage, 0);
    ship->power = MAX(ship->power - 1, 0);
    score_hit(shmup);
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
    bullets_move(&shmup->bullets, shmup->ship.place, near);
    for (guint i = 0; i < near->len; i++) {
        guint index = g_array_index(near, guint, i);
        if (!is_safe(shmup) || shmup->bullets.infos[index].is_gold)
            touch_bullet(shmup, index);
    }
    for (guint i = 0; i < LIST_LENGTH(shmup, BEAMS); i++)
        touch_beam(shmup, LIST_ITEM(shmup, BEAMS, Beam, i));
    for (guint i = 0; i < LIST_LENGTH(shmup, SHELLS); i++)
        touch_shell(shmup, LIST_ITEM(shmup, SHELLS, Shell, i));
    for (guint i = 0; i < LIST_LENGTH(shmup, ENEMIES) && !is_safe(shmup); i++)
        touch_enemy(shmup, LIST_ITEM(shmup, ENEMIES, Enemy, i));
}

// Damage to enemies, their deaths and their repair.

#define REPAIR_PER_SECOND 10
#define REPAIR_EFFECT_INTERVAL 30
#define DAMAGE_POINTS 5

double armor_factor(const EntityDef *entity, DamageType type) {
    return entity->armor ? entity->armor->factors[type] : 1;
}

double damage_roll(const Damage *damage, double distance, uint64_t key, const EntityDef *target) {
    size_t ring = 0;
    while (ring + 1 < damage->radii.count && distance > damage->radii.items[ring])
        ring++;
    const Dice *roll = &damage->rolls.items[ring];
    Rng rng = rng_new(key);
    double amount = roll->base;
    for (int i = 0; i < roll->dice; i++)
        amount += 1 + rng_below(&rng, (uint32_t)roll->sides);
    return amount * armor_factor(target, (DamageType)damage->type);
}

static bool enemy_hatch_is_open(const Enemy *enemy, double time_s) {
    return time_s >= enemy->wind_up_s && time_s <= fmax(enemy->launch_s, enemy->recoil_end_s);
}

static bool is_crew_exposed(const Shmup *shmup, const Enemy *crew) {
    const Enemy *vehicle = enemy_of(shmup, crew->actor->parent);
    const EntityDef *entity = crew->actor->parent->entity;
    if (!vehicle ||
        !(crew->actor->mount == MOUNT_DRIVER ? entity->driver_visible : entity->passengers_visible))
        return false;
    return !entity->has_hatch || enemy_hatch_is_open(vehicle, shmup->now_s) ||
           enemy_hatch_is_open(crew, shmup->now_s);
}

bool enemy_is_exposed(const Shmup *shmup, const Enemy *enemy) {
    const Actor *actor = enemy->actor;
    if (!is_in_field(enemy->place, shmup->camera, 0) ||
        actor_presence(shmup->plan, actor, shmup->now_s) < 0.5)
        return false;
    return !enemy_is_crew(enemy) || is_crew_exposed(shmup, enemy);
}

bool enemy_takes_damage(const Shmup *shmup, const Enemy *enemy) {
    bool is_arriving = enemy_is_boss(enemy) && shmup->now_s < enemy->actor->from_s;
    return enemy->life == LIFE_ACTIVE && enemy->actor->entity->vulnerable && !is_arriving;
}

int clear_hazards(Shmup *shmup, Point centre, double radius) {
    int count = 0;
    for (size_t i = 0; i < shmup->bullets.count; i++) {
        if (!shmup->bullets.infos[i].is_gone && !shmup->bullets.infos[i].is_gold &&
            point_distance(bullet_place(&shmup->bullets, i), centre) <= radius) {
            bullet_clear(shmup, i);
            count++;
        }
    }
    for (guint i = LIST_LENGTH(shmup, SHELLS); i-- > 0;) {
        const Shell *shell = LIST_ITEM(shmup, SHELLS, Shell, i);
        if (point_distance(shell->to, centre) <= radius && !volley_is_gold(shmup, shell->volley)) {
            g_array_remove_index(shmup->lists[LIST_SHELLS], i);
            count++;
        }
    }
    return count;
}

static void blow_up(Shmup *shmup, const Enemy *enemy) {
    double radius = enemy->actor->entity->collision_radius;
    show_effect(shmup, EFFECT_EXPLOSION, enemy->place, 2 * radius, enemy_color(enemy));
    if (enemy_is_boss(enemy))
        show_demolition(shmup, enemy->place, radius, enemy_color(enemy));
    show_sound(shmup, enemy_is_boss(enemy) ? SOUND_BIG_EXPLOSION : SOUND_EXPLOSION);
}

static void leave_wreck(Shmup *shmup, Enemy *enemy) {
    double fade_s = enemy->actor->entity->wreck_fade_time *
                    stage_clock_pulse_s(&shmup->plan->clock, shmup->now_s);
    enemy->life = LIFE_WRECKED;
    enemy->wrecked_s = shmup->now_s;
    enemy->wreck_gone_s = shmup->now_s + fade_s;
}

// A boss stays as a hulk, so that its volleys go on to the end of its music.
static void kill_enemy(Shmup *shmup, Enemy *enemy) {
    const Actor *actor = enemy->actor;
    enemy->health = 0;
    enemy->life = LIFE_DISABLED;
    enemy->is_beaten = enemy_is_boss(enemy) && shmup->rules.has_gold;
    if (!enemy->is_beaten)
        leave_wreck(shmup, enemy);
    score_kill(shmup, actor, enemy->place);
    pickups_drop(shmup, enemy->place);
    blow_up(shmup, enemy);
    for (guint i = 0; i < LIST_LENGTH(shmup, ENEMIES); i++) {
        Enemy *rider = LIST_ITEM(shmup, ENEMIES, Enemy, i);
        if (rider->actor->parent == actor && !rider->is_launched && rider->life != LIFE_WRECKED)
            kill_enemy(shmup, rider);
    }
}

static void break_phase(Shmup *shmup, Enemy *boss) {
    score_phase(shmup, 1 - enemy_time_spent(boss, shmup->now_s));
    if (shmup->rules.has_gold)
        pickups_gild(shmup, boss);
    clear_hazards(shmup, boss->place, INFINITY);
    show_effect(shmup, EFFECT_RIPPLE, boss->place, FIELD_WIDTH, enemy_color(boss));
    show_sound(shmup, SOUND_PHASE);
    show_flash(shmup);
}

static void defeat(Shmup *shmup, Enemy *enemy) {
    enemy->health = 0;
    if (enemy_is_boss(enemy))
        break_phase(shmup, enemy);
    if (!enemy->actor->entity->destructible || enemy->phase + 1 < enemy->actor->phase_count) {
        enemy->life = LIFE_DISABLED;
        show_effect(shmup, EFFECT_SMOKE, enemy->place, enemy->actor->entity->collision_radius,
                    COLOR_WHITE);
        return;
    }
    shmup->score.totals.bosses_killed += enemy_is_boss(enemy);
    kill_enemy(shmup, enemy);
    Enemy *vehicle =
        enemy->actor->mount == MOUNT_DRIVER ? enemy_of(shmup, enemy->actor->parent) : NULL;
    if (vehicle && vehicle->life == LIFE_ACTIVE)
        defeat(shmup, vehicle);
}

void enemies_settle(Shmup *shmup, guint first_actor) {
    for (guint i = 0; i < LIST_LENGTH(shmup, ENEMIES); i++) {
        Enemy *enemy = LIST_ITEM(shmup, ENEMIES, Enemy, i);
        if (enemy->is_beaten && enemy->life != LIFE_WRECKED && shmup->now_s >= enemy->actor->to_s) {
            leave_wreck(shmup, enemy);
            blow_up(shmup, enemy);
        }
    }
    // Else the sooner a carrier fell, the fewer kills there would be.
    for (guint i = first_actor; shmup->rules.counts_unbuilt && i < shmup->next_actor; i++) {
        const Actor *actor = shmup->plan->actors->pdata[i];
        if (actor_hull(actor)->parent && actor->spawn_s > shmup->previous_s &&
            !enemy_of(shmup, actor))
            score_kill(shmup, actor, shmup->ship.place);
    }
}

void enemy_hurt(Shmup *shmup, Enemy *enemy, double amount) {
    if (!enemy_takes_damage(shmup, enemy) || amount <= 0)
        return;
    score_add(shmup, POINTS_ENEMIES, DAMAGE_POINTS);
    score_keep_chain(shmup);
    enemy->hurt_s = shmup->now_s;
    enemy->health -= amount;
    if (enemy->health <= 0)
        defeat(shmup, enemy);
}

// Returns whether there was anything to mend.
static bool mend(Enemy *enemy, double amount) {
    double full = enemy_full_health(enemy);
    bool is_between_phases = enemy->life == LIFE_DISABLED && enemy_is_boss(enemy);
    if (enemy->life == LIFE_WRECKED || is_between_phases || enemy->health >= full)
        return false;
    enemy->health = fmin(enemy->health + amount, full);
    if (enemy->health >= full)
        enemy->life = LIFE_ACTIVE;
    return true;
}

static void repair_neighbours(Shmup *shmup, const Enemy *medic) {
    const EntityDef *entity = medic->actor->entity;
    for (guint i = 0; i < LIST_LENGTH(shmup, ENEMIES); i++) {
        Enemy *other = LIST_ITEM(shmup, ENEMIES, Enemy, i);
        if (other == medic || point_distance(other->place, medic->place) > entity->repair_range)
            continue;
        if (mend(other, REPAIR_PER_SECOND * entity->repair_multiplier * STEP_S) &&
            shmup->step % REPAIR_EFFECT_INTERVAL == 0)
            show_effect(shmup, EFFECT_REPAIR, other->place, other->actor->entity->collision_radius,
                        COLOR_GREEN);
    }
}

void enemies_mend(Shmup *shmup) {
    for (guint i = 0; i < LIST_LENGTH(shmup, ENEMIES); i++) {
        Enemy *enemy = LIST_ITEM(shmup, ENEMIES, Enemy, i);
        mend(enemy, enemy->actor->entity->regen_speed * STEP_S);
        if (has_bit(enemy->actor->entity->abilities, ABILITY_REPAIR) &&
            enemy_can_fire(shmup, enemy))
            repair_neighbours(shmup, enemy);
    }
}
