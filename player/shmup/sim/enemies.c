// How enemies come, move, turn and go. Damage to them is in combat.c.
#include "base/limits.h"
#include "shmup/sim/world.h"

// A pursuer stops this short of the ship, to shoot rather than ram.
#define PURSUIT_STANDOFF 96
// No ship in a lane is further than this from an enemy in the field.
#define FIELD_DIAGONAL 600
// Slower than this in pixels a step, a hull keeps its heading.
#define SLOWEST_TRAVEL 0.05

Enemy *enemy_of(const Shmup *shmup, const Actor *actor) {
    guint low = 0;
    guint high = actor ? LIST_LENGTH(shmup, ENEMIES) : 0;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        Enemy *enemy = LIST_ITEM(shmup, ENEMIES, Enemy, middle);
        if (enemy->actor == actor)
            return enemy;
        if (enemy->actor->rank < actor->rank)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

static const Enemy *vehicle_of(const Shmup *shmup, const Enemy *enemy) {
    return enemy->is_launched ? NULL : enemy_of(shmup, enemy->actor->parent);
}

bool enemy_can_fire(const Shmup *shmup, const Enemy *enemy) {
    if (!enemy || enemy->life != LIFE_ACTIVE)
        return false;
    const Enemy *vehicle = vehicle_of(shmup, enemy);
    return !vehicle || enemy_can_fire(shmup, vehicle);
}

bool enemy_has_in_range(Shmup *shmup, const Enemy *enemy) {
    double range = enemy->actor->entity->target_range;
    if (!is_given(range) || (range >= FIELD_DIAGONAL && !shmup->plan->is_roaming))
        return true;
    return point_distance(world_look(shmup), enemy->place) <= range;
}

bool enemy_is_solid(const Shmup *shmup, const Enemy *enemy) {
    const Actor *actor = enemy->actor;
    return enemy->life != LIFE_WRECKED && !enemy->is_beaten && !actor->is_on_ground &&
           !enemy_is_crew(enemy) && actor->entity->collision_radius > 0 &&
           shmup->previous_s >= enemy->shown_s + WARNING_SECONDS &&
           actor_presence(shmup->plan, actor, shmup->now_s) >= 1;
}

double enemy_full_health(const Enemy *enemy) {
    const Actor *actor = enemy->actor;
    return actor->phase_count > 0 ? actor->phases[enemy->phase].health : actor->health;
}

StageColor enemy_color(const Enemy *enemy) {
    const Actor *actor = enemy->actor;
    int color = actor->color != NOT_CHOSEN ? actor->color : actor->entity->color;
    return color != NOT_CHOSEN ? (StageColor)color : COLOR_RED;
}

double enemy_time_spent(const Enemy *enemy, double time_s) {
    const Actor *actor = enemy->actor;
    if (actor->phase_count == 0)
        return share_between(actor->from_s, actor->to_s, time_s);
    const PlannedPhase *phase = &actor->phases[enemy->phase];
    return share_between(phase->from_s, phase->to_s, time_s);
}

double enemy_barrel_angle(const Enemy *enemy, const CannonDef *cannon) {
    for (int i = 0; i < enemy->actor->barrel_count; i++)
        if (enemy->actor->barrels[i] == cannon)
            return enemy->barrels[i];
    return 0;
}

static bool turns_hull(const EntityDef *entity) {
    return entity->turn_speed > 0 && !entity->fixed_yaw;
}

static void look_for_ship(Shmup *shmup, Enemy *enemy) {
    const Actor *actor = enemy->actor;
    double buffer = actor->entity->movement_buffer;
    if (buffer == 0 && actor->barrel_count == 0 &&
        !(actor->faces_ship && turns_hull(actor->entity)))
        return;
    enemy->target = world_look(shmup);
    enemy->has_target = enemy_has_in_range(shmup, enemy);
    Point home = point_subtract(enemy->place, enemy->pursuit);
    double wanted = enemy->has_target ? point_distance(home, enemy->target) - PURSUIT_STANDOFF : 0;
    enemy->pursuit_goal =
        point_subtract(point_approach(home, enemy->target, CLAMP(wanted, 0, buffer)), home);
}

// A new unit rides from the spawn place to the exit while the gate opens.
static Point place_in_gate(Shmup *shmup, Enemy *unit, const Enemy *carrier) {
    const Actor *actor = unit->actor;
    Point exit = carrier->actor->entity->exit_place;
    exit.x *= actor->is_flipped ? -1 : 1;
    double share = share_between(actor->spawn_s, actor->from_s, shmup->now_s);
    Point place = point_add(
        carrier->place, point_rotate(point_between(actor->at, exit, share * share), carrier->yaw));
    if (share >= 1) {
        unit->is_launched = true;
        unit->launch_place = place;
        unit->launch_direction =
            point_from_angle(point_angle(point_subtract(exit, actor->at)) + carrier->yaw);
        show_sound(shmup, (StageSound)carrier->actor->entity->production_sound);
    }
    return place;
}

static Point next_place(Shmup *shmup, Enemy *enemy) {
    const Actor *actor = enemy->actor;
    const Enemy *vehicle = vehicle_of(shmup, enemy);
    if (vehicle && actor->mount == MOUNT_LAUNCHED)
        return place_in_gate(shmup, enemy, vehicle);
    if (vehicle)
        return point_add(vehicle->place, point_rotate(actor->at, vehicle->yaw));
    // A wreck stays where it fell: in the air, or on the moving ground.
    if (enemy->life == LIFE_WRECKED && !actor->is_on_map)
        return enemy->place;
    double speed = actor->entity->move_speed;
    if (enemy->life != LIFE_WRECKED)
        enemy->pursuit = point_approach(enemy->pursuit, enemy->pursuit_goal, speed * STEP_S);
    Point home = enemy->place;
    if (enemy->is_launched)
        home = point_add(enemy->launch_place, point_scale(enemy->launch_direction,
                                                          speed * (shmup->now_s - actor->from_s)));
    else if (!actor->parent)
        home = actor_place(shmup->plan, actor, shmup->now_s);
    return point_add(home, enemy->pursuit);
}

static void turn_hull(const Shmup *shmup, Enemy *enemy) {
    const Actor *actor = enemy->actor;
    const Enemy *vehicle = vehicle_of(shmup, enemy);
    if (!turns_hull(actor->entity)) {
        enemy->yaw = vehicle && !actor->entity->fixed_yaw ? vehicle->yaw : enemy->yaw;
        return;
    }
    Point travel = point_subtract(enemy->place, enemy->previous_place);
    double goal = enemy->yaw;
    if (actor->faces_ship && enemy->has_target)
        goal = point_angle(point_subtract(enemy->target, enemy->place));
    else if (!actor->is_on_map && point_length(travel) > SLOWEST_TRAVEL)
        goal = point_angle(travel);
    enemy->yaw = angle_wrap(angle_approach(enemy->yaw, goal, actor->entity->turn_speed * STEP_S));
}

static void turn_barrels(Enemy *enemy) {
    const double half_turn = 180;
    for (int i = 0; i < enemy->actor->barrel_count && enemy->has_target; i++) {
        const CannonDef *cannon = enemy->actor->barrels[i];
        Point anchor = cannon->anchor_point;
        anchor.x *= enemy->actor->is_flipped ? -1 : 1;
        Point pivot = point_add(enemy->place, point_rotate(anchor, enemy->yaw));
        double goal = angle_wrap(point_angle(point_subtract(enemy->target, pivot)) - enemy->yaw);
        double turn = cannon->turn_speed * STEP_S;
        if (cannon->max_angle >= half_turn) {
            enemy->barrels[i] = angle_wrap(angle_approach(enemy->barrels[i], goal, turn));
        } else { // it cannot take the short way through its blind side
            goal = CLAMP(goal, -cannon->max_angle, cannon->max_angle);
            enemy->barrels[i] += CLAMP(goal - enemy->barrels[i], -turn, turn);
        }
    }
}

static void change_phase(Shmup *shmup, Enemy *enemy) {
    int phase = actor_phase(enemy->actor, shmup->now_s);
    if (phase == enemy->phase)
        return;
    enemy->phase = phase;
    enemy->health = enemy_full_health(enemy);
    enemy->life = LIFE_ACTIVE;
    show_effect(shmup, EFFECT_RIPPLE, enemy->place, 4 * enemy->actor->entity->collision_radius,
                COLOR_WHITE);
}

static void move_enemy(Shmup *shmup, Enemy *enemy, bool is_new) {
    bool is_whole = enemy->life != LIFE_WRECKED;
    if (is_whole && !is_new && is_given(shmup->tick_s))
        look_for_ship(shmup, enemy);
    Point place = next_place(shmup, enemy);
    enemy->previous_place = is_new ? place : enemy->place;
    enemy->place = place;
    if (!is_whole)
        return;
    turn_hull(shmup, enemy);
    turn_barrels(enemy);
    change_phase(shmup, enemy);
    bool is_shown = is_in_field(place, shmup->camera, enemy->actor->entity->collision_radius);
    enemy->shown_s = is_shown ? fmin(enemy->shown_s, shmup->now_s) : INFINITY;
}

static void arrive(Shmup *shmup, const Actor *actor) {
    Enemy *parent = enemy_of(shmup, actor->parent);
    if (actor->gone_s <= shmup->now_s || (actor->parent && !parent))
        return;
    if (actor->mount == MOUNT_LAUNCHED) {
        // Practice that starts later never saw it built.
        if (!enemy_can_fire(shmup, parent) || actor->spawn_s < shmup->previous_s - STEP_S)
            return;
        parent->gate_opens_s = actor->spawn_s;
        parent->gate_open_s = actor->from_s;
    }
    if (LIST_LENGTH(shmup, ENEMIES) >= LIMIT_ENEMIES) {
        shmup_fail(shmup, &actor->entity->is, "there are more than the limit of %d enemies at once",
                   LIMIT_ENEMIES);
        return;
    }
    const double never = -INFINITY;
    Enemy enemy = {.actor = actor,
                   .phase = actor_phase(actor, shmup->now_s),
                   .shown_s = INFINITY,
                   .hurt_s = never,
                   .wind_up_s = never,
                   .launch_s = never,
                   .fired_s = never,
                   .recoil_end_s = never,
                   .gate_opens_s = never,
                   .gate_open_s = never};
    enemy.health = enemy_full_health(&enemy);
    move_enemy(shmup, &enemy, true);
    g_array_append_val(shmup->lists[LIST_ENEMIES], enemy);
    if (enemy_is_boss(&enemy))
        show_sound(shmup, SOUND_ALARM);
}

static bool is_gone(Shmup *shmup, void *item) {
    const Enemy *enemy = item;
    return shmup->now_s >=
           (enemy->life == LIFE_WRECKED ? enemy->wreck_gone_s : enemy->actor->gone_s);
}

void enemies_step(Shmup *shmup) {
    list_drop(shmup, LIST_ENEMIES, is_gone);
    for (guint i = 0; i < LIST_LENGTH(shmup, ENEMIES); i++)
        move_enemy(shmup, LIST_ITEM(shmup, ENEMIES, Enemy, i), false);
    // A step early, like the warnings that may begin as they arrive.
    const GPtrArray *actors = shmup->plan->actors;
    for (; shmup->next_actor < actors->len; shmup->next_actor++) {
        const Actor *actor = actors->pdata[shmup->next_actor];
        if (actor->spawn_s > shmup->now_s + STEP_S)
            break;
        arrive(shmup, actor);
    }
}
