// Takes each planned volley from its warning through its launch to its last round.
#include "base/limits.h"
#include "shmup/sim/world.h"

// A warning only counts if its muzzle is in view.
#define MUZZLE_MARGIN 8
#define USUAL_RECOIL_BEATS 0.5
#define FLASH_SIZE 10

Point volley_muzzle(const Shmup *shmup, const Volley *volley, const Enemy *enemy, double time_s) {
    const CannonDef *cannon = volley->cannon;
    if (!enemy)
        return point_add(shmup->camera, cannon->exit_point);
    Point anchor = cannon->anchor_point;
    Point barrel = point_subtract(cannon->exit_point, anchor);
    if (enemy->actor->is_flipped) {
        anchor.x = -anchor.x;
        barrel.x = -barrel.x;
    }
    Point on_hull = point_add(anchor, point_rotate(barrel, enemy_barrel_angle(enemy, cannon)));
    return point_add(
        point_between(enemy->previous_place, enemy->place, share_of_step(shmup, time_s)),
        point_rotate(on_hull, enemy->yaw));
}

int volley_round_count(const Volley *volley, const ShotDef *shot) {
    if (shot->repeat == 1 || !is_given(volley->length_s))
        return shot->repeat;
    double beats = volley->length_s / volley->pulse_s - shot->delay;
    return (int)fmax(ceil(beats / shot->interval - 1e-6), 1);
}

static Sight take_aim(Shmup *shmup, const CannonDef *cannon, const Enemy *enemy, bool sees_ship) {
    Sight sight = {.target = sees_ship ? world_look(shmup) : (Point){0, 0}};
    if (enemy && (cannon->is_integrated || cannon_turns(cannon))) {
        sight.has_facing = true;
        sight.facing = enemy->yaw + enemy_barrel_angle(enemy, cannon);
    }
    return sight;
}

static bool has_radar_contact(const Shmup *shmup) {
    for (guint i = 0; i < LIST_LENGTH(shmup, ENEMIES); i++) {
        const Enemy *enemy = LIST_ITEM(shmup, ENEMIES, Enemy, i);
        if (has_bit(enemy->actor->entity->abilities, ABILITY_RADAR) && enemy_can_fire(shmup, enemy))
            return true;
    }
    return false;
}

// A boss between phases may announce what its next phase will fire.
static bool may_hold(const Shmup *shmup, const Volley *volley, const Enemy *enemy) {
    if (!volley->actor || enemy_can_fire(shmup, enemy))
        return true;
    return enemy && enemy->life == LIFE_DISABLED &&
           actor_phase(volley->actor, volley->info.time_s) > enemy->phase;
}

// Judged by where its path will have brought it for the last 400 ms of the warning.
static bool will_be_in_view(const Shmup *shmup, const Volley *volley, const Enemy *enemy) {
    const Actor *root = enemy->actor;
    while (root->parent && root->mount != MOUNT_LAUNCHED)
        root = root->parent;
    Point muzzle = volley_muzzle(shmup, volley, enemy, shmup->now_s);
    if (root->parent)
        return is_in_field(muzzle, shmup->camera, MUZZLE_MARGIN);
    Point offset = point_subtract(muzzle, actor_place(shmup->plan, root, shmup->now_s));
    const double times_s[] = {volley->info.time_s - WARNING_SECONDS, volley->info.time_s};
    for (size_t i = 0; i < G_N_ELEMENTS(times_s); i++)
        if (!is_in_field(point_add(actor_place(shmup->plan, root, times_s[i]), offset),
                         shmup->camera, MUZZLE_MARGIN))
            return false;
    return true;
}

static void announce(Shmup *shmup, int32_t index) {
    const Volley *volley = plan_volley(shmup->plan, index);
    Enemy *enemy = enemy_of(shmup, volley->actor);
    if (volley->is_muted || volley->info.time_s < shmup->first_volley_s ||
        !may_hold(shmup, volley, enemy))
        return;
    if (enemy) {
        if (!will_be_in_view(shmup, volley, enemy) ||
            !(enemy_has_in_range(shmup, enemy) || has_radar_contact(shmup)))
            return;
        if (enemy->launch_s < shmup->now_s)
            enemy->wind_up_s = volley->info.warned_s;
        enemy->launch_s = fmax(enemy->launch_s, volley->info.time_s);
    }
    if (LIST_LENGTH(shmup, FIRINGS) >= LIMIT_VOLLEYS_AT_ONCE) {
        shmup_fail(shmup, &volley->cannon->is,
                   "there are more than the limit of %d volleys at once", LIMIT_VOLLEYS_AT_ONCE);
        return;
    }
    // A beam's warning is its line, so it takes aim now.
    Firing firing = {.volley = index,
                     .done_s = -INFINITY,
                     .beam_sight =
                         take_aim(shmup, volley->cannon, enemy, volley->cannon->aims_beams)};
    g_array_append_val(shmup->lists[LIST_FIRINGS], firing);
}

static void launch(Shmup *shmup, Firing *firing, const Volley *volley, Enemy *enemy) {
    const CannonDef *cannon = volley->cannon;
    firing->is_launched = true;
    firing->sight = take_aim(shmup, cannon, enemy, cannon->aims_shots);
    if (cannon->bulletml)
        script_start(shmup, firing);
    if (enemy) {
        double recoil = cannon->shot_duration - cannon->missile_exit_time;
        enemy->fired_s = volley->info.time_s;
        enemy->recoil_end_s =
            enemy->fired_s + (recoil > 0 ? recoil : USUAL_RECOIL_BEATS) * volley->pulse_s;
    }
    Point muzzle = volley_muzzle(shmup, volley, enemy, volley->info.time_s);
    if (((const ShotDef *)cannon->shots.items[0])->origin == ORIGIN_MUZZLE)
        show_effect(shmup, (EffectKind)cannon->barrel_effect, muzzle, FLASH_SIZE, volley->color);
    show_one_sound_of(shmup, cannon->firing_sounds, volley->key);
    show_sound(shmup, (StageSound)cannon->projectile_sound);
}

// How many of a stream's rounds are due by `time_s`.
static int rounds_due(double first_s, double interval_s, int count, double time_s) {
    return time_s < first_s ? 0 : (int)fmin(floor((time_s - first_s) / interval_s) + 1, count);
}

// Returns whether the shot has rounds left.
static bool fire_due_rounds(Shmup *shmup, const Firing *firing, size_t shot_index,
                            const Enemy *enemy) {
    const Volley *volley = plan_volley(shmup->plan, firing->volley);
    const ShotDef *shot = volley->cannon->shots.items[shot_index];
    double first_s = volley->info.time_s + shot->delay * volley->pulse_s;
    double interval_s = shot->interval * volley->pulse_s;
    double early_s = shot->is_laser ? volley->lead_s + STEP_S : 0;
    int count = volley_round_count(volley, shot);
    int due = rounds_due(first_s - early_s, interval_s, count, shmup->now_s);
    for (int number = rounds_due(first_s - early_s, interval_s, count, firing->done_s);
         number < due; number++) {
        if (number % (shot->burst + shot->rest) >= shot->burst)
            continue;
        Round round = {.volley = firing->volley,
                       .shot = shot,
                       .number = number,
                       .time_s = first_s + number * interval_s,
                       .sight = shot->is_laser ? firing->beam_sight : firing->sight,
                       .carrier = enemy,
                       .side = volley->is_flipped ? -1 : 1,
                       .color = volley->color,
                       .key = rng_mix(volley->key, shot_index)};
        round.muzzle = volley_muzzle(shmup, volley, enemy, round.time_s);
        round_fire(shmup, &round);
    }
    return due < count;
}

static bool has_more_to_fire(Shmup *shmup, Firing *firing) {
    const Volley *volley = plan_volley(shmup->plan, firing->volley);
    Enemy *enemy = enemy_of(shmup, volley->actor);
    if (!may_hold(shmup, volley, enemy))
        return false;
    if (!firing->is_launched && volley->info.time_s <= shmup->now_s)
        launch(shmup, firing, volley, enemy);
    if (volley->cannon->bulletml)
        return !firing->is_launched ||
               script_step_emitter(shmup, firing,
                                   volley_muzzle(shmup, volley, enemy, shmup->now_s));
    bool has_more = !firing->is_launched;
    for (size_t i = 0; i < volley->cannon->shots.count; i++)
        has_more |= fire_due_rounds(shmup, firing, i, enemy);
    firing->done_s = shmup->now_s;
    return has_more;
}

static bool step_firing(Shmup *shmup, void *item) {
    Firing *firing = item;
    if (has_more_to_fire(shmup, firing))
        return false;
    script_release(shmup, &firing->script);
    return true;
}

void volleys_step(Shmup *shmup) {
    // A step early, so that no frame is drawn without a warning that has begun.
    const StagePlan *plan = shmup->plan;
    for (; shmup->next_volley < plan->volleys->len; shmup->next_volley++) {
        if (plan_volley(plan, shmup->next_volley)->info.warned_s > shmup->now_s + STEP_S)
            break;
        announce(shmup, (int32_t)shmup->next_volley);
    }
    list_drop(shmup, LIST_FIRINGS, step_firing);
}
