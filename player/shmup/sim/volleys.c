// Takes each planned volley from its warning through its launch to its last round.
#include "base/limits.h"
#include "shmup/sim/world.h"

#include <stdlib.h>

// The geometry of a shot: where each bullet of a round starts, and how it flies.

#define FULL_CIRCLE 360
// Shots from an edge start this far outside it.
#define EDGE_OUTSET 8
#define USUAL_SHELL_RANGE 200
// Longer than the least warning, because there is a whole blast to get out of.
#define SHORTEST_FLIGHT_S 0.8
#define LONGEST_FLIGHT_S 8

// One bullet of a round, before it becomes a bullet, a beam or a shell.
typedef struct {
    Point place;
    double angle, speed;
    Point drift; // of a formation that grows
    bool is_odd;
    uint64_t key;
} Pellet;

static Point mirrored(Point point, int side) {
    return (Point){point.x * side, point.y};
}

static RoundFrame edge_frame(const Shmup *shmup, const Round *round) {
    static const RoundFrame EDGES[] = {
        [ORIGIN_TOP] = {.origin = {0, -EDGE_OUTSET}, .angle = 0},
        [ORIGIN_LEFT] = {.origin = {-FIELD_WIDTH / 2.0 - EDGE_OUTSET, FIELD_HEIGHT / 2.0},
                         .angle = -90},
        [ORIGIN_RIGHT] = {.origin = {FIELD_WIDTH / 2.0 + EDGE_OUTSET, FIELD_HEIGHT / 2.0},
                          .angle = 90},
        [ORIGIN_BOTTOM] = {.origin = {0, FIELD_HEIGHT + EDGE_OUTSET}, .angle = 180}};
    RoundFrame frame = EDGES[round->shot->origin];
    Point top_middle = {shmup->camera.x + FIELD_WIDTH / 2.0, shmup->camera.y};
    frame.origin = point_add(top_middle, mirrored(frame.origin, round->side));
    frame.angle *= round->side;
    return frame;
}

static Point aim_point(const Round *round) {
    return point_add(round->sight.target, mirrored(round->shot->aim_offset, round->side));
}

RoundFrame round_frame(const Shmup *shmup, const Round *round) {
    const ShotDef *shot = round->shot;
    bool is_edge = shot->origin != ORIGIN_MUZZLE;
    RoundFrame frame = is_edge ? edge_frame(shmup, round) : (RoundFrame){.origin = round->muzzle};
    double edge_angle = frame.angle;
    Point offset = point_add(shot->offset, point_scale(shot->shift, round->number));
    frame.origin = point_add(frame.origin, mirrored(offset, round->side));
    if (round->sight.has_facing && !is_edge)
        frame.angle = round->sight.facing;
    else if (shot->aim == AIM_SHIP)
        frame.angle = point_angle(point_subtract(aim_point(round), frame.origin));
    else if (shot->aim == AIM_AHEAD && !is_edge)
        frame.angle = round->ahead;
    double turn = shot->angle + shot->turn * round->number +
                  shot->spin * plan_volley(shmup->plan, round->volley)->info.beat;
    if (is_given(shot->toward.x))
        turn += point_angle(shot->toward);
    if (shot->swing != 0)
        turn += shot->swing *
                maths_sin(2 * MATHS_PI * round->number * shot->interval / shot->swing_beats);
    frame.angle = angle_wrap(frame.angle + round->side * turn);
    frame.across = point_rotate((Point){round->side, 0}, is_edge ? edge_angle : frame.angle);
    return frame;
}

// Counts a bullet, beam or shell towards the totals.
static void count_fired(Shmup *shmup, int32_t volley) {
    shmup->score.totals.bullets_fired++;
    if (shmup->trace)
        shmup->trace[volley].bullets++;
}

bool volley_is_gold(const Shmup *shmup, int32_t volley) {
    for (guint i = 0; i < LIST_LENGTH(shmup, BREACHES); i++) {
        const Breach *breach = LIST_ITEM(shmup, BREACHES, Breach, i);
        const Volley *planned = plan_volley(shmup->plan, volley);
        if (planned->actor && actor_hull(planned->actor) == breach->boss &&
            planned->info.time_s < breach->until_s)
            return true;
    }
    return false;
}

bool bullet_fire(Shmup *shmup, Point place, Point velocity, const BulletInfo *info) {
    Bullets *bullets = &shmup->bullets;
    if (bullets->count - bullets->gone_count >= LIMIT_BULLETS) {
        shmup_fail(shmup, &plan_volley(shmup->plan, info->volley)->cannon->is,
                   "there are more than the limit of %d bullets at once", LIMIT_BULLETS);
        return false;
    }
    // Set back, so that this step's move leaves it where its exact launch time does.
    Point start = point_subtract(place, point_scale(velocity, info->born_s - shmup->previous_s));
    size_t index = bullets_add(bullets, start, info);
    bullets->infos[index].is_gold = volley_is_gold(shmup, info->volley);
    bullet_set_velocity(shmup, index, velocity);
    count_fired(shmup, info->volley);
    return true;
}

static void fire_bullet(Shmup *shmup, const Round *round, const Pellet *pellet) {
    BulletInfo info = {.shot = round->shot,
                       .key = pellet->key,
                       .born_s = round->time_s,
                       .volley = round->volley,
                       .heading = (float)pellet->angle,
                       .speed = (float)pellet->speed,
                       .age = -1,
                       .facing = NAN,
                       .target_x = (float)round->sight.target.x,
                       .target_y = (float)round->sight.target.y,
                       .side = (int8_t)round->side,
                       .is_odd = pellet->is_odd,
                       .color = round->color,
                       .is_steered = round->shot->parts.count > 0};
    bullet_face(&info, pellet->angle);
    Point velocity = point_scale((Point){info.face_x, info.face_y}, pellet->speed);
    if (pellet->drift.x != 0 || pellet->drift.y != 0) {
        velocity = point_add(velocity, pellet->drift);
        info.heading = (float)point_angle(velocity);
        info.speed = (float)point_length(velocity);
    }
    bullet_fire(shmup, pellet->place, velocity, &info);
}

static void fire_beam(Shmup *shmup, const Round *round, const Pellet *pellet) {
    const Volley *volley = plan_volley(shmup->plan, round->volley);
    const ShotDef *shot = round->shot;
    bool is_held = shot->repeat == 1 && is_given(volley->length_s);
    double duration_s =
        is_held ? fmax(volley->length_s, 2 * STEP_S) : shot->duration * volley->pulse_s;
    Beam beam = {.shot = shot,
                 .volley = round->volley,
                 .start = pellet->place,
                 .angle = pellet->angle,
                 .sweep = shot->sweep * round->side,
                 .shown_s = round->time_s - volley->lead_s,
                 .on_s = round->time_s,
                 .off_s = round->time_s + duration_s,
                 .color = round->color,
                 .key = pellet->key};
    if (round->carrier && shot->origin == ORIGIN_MUZZLE) {
        beam.carrier = round->carrier->actor;
        beam.offset = point_subtract(pellet->place, round->carrier->place);
    }
    g_array_append_val(shmup->lists[LIST_BEAMS], beam);
}

static void fire_shell(Shmup *shmup, const Round *round, const Pellet *pellet) {
    const ShotDef *shot = round->shot;
    double range = shot->range;
    if (!is_given(range))
        range = shot->aim == AIM_SHIP
                    ? point_distance(aim_point(round), round_frame(shmup, round).origin)
                    : USUAL_SHELL_RANGE;
    // Faster layers fly further, and a steeper lob takes longer. It lands on a beat.
    range *= shot->speed != 0 ? CLAMP(pellet->speed / shot->speed, -8, 8) : 1;
    double ground_speed = fmax(fabs(pellet->speed) * maths_cos(maths_radians(shot->lob)), 1);
    double flight_s = CLAMP(fabs(range) / ground_speed, SHORTEST_FLIGHT_S, LONGEST_FLIGHT_S);
    double pulse_s = plan_volley(shmup->plan, round->volley)->pulse_s;
    Shell shell = {
        .shot = shot,
        .volley = round->volley,
        .from = round->muzzle,
        .to = point_add(pellet->place, point_scale(point_from_angle(pellet->angle), range)),
        .fired_s = round->time_s,
        .lands_s = round->time_s + ceil(flight_s / pulse_s) * pulse_s,
        .color = round->color,
        .key = pellet->key};
    g_array_append_val(shmup->lists[LIST_SHELLS], shell);
    count_fired(shmup, round->volley);
}

static void fire_pellet(Shmup *shmup, const Round *round, const Pellet *pellet) {
    if (!round->shot->is_laser && round->shot->lob == 0)
        fire_bullet(shmup, round, pellet);
    else if (LIST_LENGTH(shmup, BEAMS) + LIST_LENGTH(shmup, SHELLS) >= LIMIT_BEAMS_AND_SHELLS)
        shmup_fail(shmup, &round->shot->is,
                   "there are more than the limit of %d beams and shells at once",
                   LIMIT_BEAMS_AND_SHELLS);
    else if (round->shot->is_laser)
        fire_beam(shmup, round, pellet);
    else
        fire_shell(shmup, round, pellet);
}

static void fire_formation(Shmup *shmup, const Round *round, const Pellet *leader) {
    PointList points = round->shot->points;
    if (points.count == 0)
        fire_pellet(shmup, round, leader);
    for (size_t i = 0; i < points.count; i++) {
        Point offset = point_rotate(mirrored(points.items[i], round->side), leader->angle);
        Pellet member = *leader;
        member.place = point_add(leader->place, offset);
        member.drift = point_scale(offset, round->shot->grow);
        member.key = rng_mix(leader->key, i);
        fire_pellet(shmup, round, &member);
    }
}

// The factor on the speed of the bullet at `angle` within its ring or fan.
static double outline(const ShotDef *shot, double angle) {
    double factor = 1;
    if (shot->sides > 0) {
        double side_angle = (double)FULL_CIRCLE / shot->sides;
        double from_middle = angle - side_angle * floor(angle / side_angle) - side_angle / 2;
        factor = maths_cos(maths_radians(side_angle / 2)) / maths_cos(maths_radians(from_middle));
    }
    if (shot->petals > 0)
        factor *= 1 + shot->petal_depth * maths_cos(maths_radians(shot->petals * angle));
    return factor;
}

// The index of the first bullet that the gap leaves out. In a ring it wraps round.
static int first_in_gap(const Round *round, bool is_ring) {
    const ShotDef *shot = round->shot;
    Rng rng = rng_new(round->key);
    double at =
        (is_given(shot->gap_at) ? shot->gap_at : rng_unit(&rng)) + shot->gap_step * round->number;
    if (is_ring)
        return (int)floor((at - floor(at) + 1) * shot->count - (shot->gap - 1) / 2.0 + 0.5);
    double to_and_fro = 1 - fabs(at - 2 * floor(at / 2) - 1);
    return (int)floor(to_and_fro * (shot->count - shot->gap) + 0.5);
}

static void fire_layers(Shmup *shmup, const Round *round, const RoundFrame *frame, int index,
                        double angle) {
    const ShotDef *shot = round->shot;
    double along = shot->count > 1 ? (double)index / (shot->count - 1) : 0.5;
    for (int layer = 0; layer < shot->layers && !shmup->culprit; layer++) {
        Rng rng = rng_keyed(round->key, (uint64_t)round->number * 2 + (round->side < 0),
                            (uint64_t)index * shot->layers + layer);
        Pellet pellet = {.is_odd =
                             (index + layer + (shot->count == 1 ? round->number : 0)) % 2 == 1,
                         .key = rng_next(&rng)};
        pellet.angle = frame->angle + round->side * angle + shot->scatter * (rng_unit(&rng) - 0.5);
        double share = shot->layers > 1 ? (double)layer / (shot->layers - 1) : along;
        pellet.speed =
            is_given(shot->speed_to) ? maths_lerp(shot->speed, shot->speed_to, share) : shot->speed;
        pellet.speed += shot->speed_step * round->number + shot->speed_scatter * rng_unit(&rng);
        pellet.speed *= outline(shot, angle);
        pellet.place =
            point_add(frame->origin, point_scale(frame->across, shot->width * (along - 0.5)));
        pellet.place.x += shot->jitter.x * (rng_unit(&rng) - 0.5);
        pellet.place.y += shot->jitter.y * (rng_unit(&rng) - 0.5);
        if (shot->distance != 0)
            pellet.place = point_add(pellet.place,
                                     point_scale(point_from_angle(pellet.angle), shot->distance));
        fire_formation(shmup, round, &pellet);
    }
}

// Easy leaves out every other bullet of a wide round, keeping its symmetry and its middle, and
// every other round of a narrow stream. The rest fly just as they would have.
static bool is_thinned_out(const Round *round, int index, bool is_ring) {
    const int fewest = 4;
    int count = round->shot->count;
    if (count < fewest)
        return round->shot->repeat >= fewest && round->number % 2 == 1;
    int from_middle = abs(2 * index - (count - 1)) / 2;
    return is_ring ? index % 2 == 1 : from_middle % 2 != (count + 1) % 2;
}

static void fire_side(Shmup *shmup, const Round *round) {
    const ShotDef *shot = round->shot;
    RoundFrame frame = round_frame(shmup, round);
    double arc = CLAMP(shot->arc + shot->arc_step * round->number, -FULL_CIRCLE, FULL_CIRCLE);
    bool is_ring = fabs(arc) >= FULL_CIRCLE;
    int gap_start = shot->gap > 0 ? first_in_gap(round, is_ring) : 0;
    bool is_thinned = plan_volley(shmup->plan, round->volley)->is_thinned;
    for (int i = 0; i < shot->count; i++) {
        int into_gap =
            is_ring ? ((i - gap_start) % shot->count + shot->count) % shot->count : i - gap_start;
        if ((into_gap >= 0 && into_gap < shot->gap) ||
            (is_thinned && is_thinned_out(round, i, is_ring)))
            continue;
        double fanned = shot->count > 1 ? arc * i / (shot->count - 1) - arc / 2 : 0;
        fire_layers(shmup, round, &frame, i, is_ring ? arc * i / shot->count : fanned);
    }
}

void round_fire(Shmup *shmup, const Round *round) {
    Round own = *round;
    if (round->shot->color != NOT_CHOSEN)
        own.color = (StageColor)round->shot->color;
    fire_side(shmup, &own);
    own.side = -own.side;
    if (round->shot->mirror)
        fire_side(shmup, &own);
}

// Beams and lobbed shells: the hazards that are not bullets.

// A homing shell's mark holds still for this long before it lands.
#define SETTLED_MARK_S 0.6

Point beam_end(const Beam *beam, Point start, double time_s) {
    double angle = beam->angle + beam->sweep * share_between(beam->on_s, beam->off_s, time_s);
    return point_add(start, point_scale(point_from_angle(angle), BEAM_LENGTH));
}

static bool fires_gold(const Shmup *shmup, int32_t volley, const Enemy *enemy) {
    return enemy && enemy->life != LIFE_WRECKED && volley_is_gold(shmup, volley);
}

static bool step_beam(Shmup *shmup, void *item) {
    Beam *beam = item;
    const Volley *volley = plan_volley(shmup->plan, beam->volley);
    const Enemy *enemy = enemy_of(shmup, volley->actor);
    if (enemy && beam->carrier)
        beam->start = point_add(enemy->place, beam->offset);
    bool is_silenced =
        volley->actor && !enemy_can_fire(shmup, enemy) && !fires_gold(shmup, beam->volley, enemy);
    bool is_due = shmup->now_s >= beam->on_s;
    if (is_silenced && !beam->has_fired)
        return is_due || !enemy || enemy->life == LIFE_WRECKED;
    if (is_silenced && shmup->now_s < beam->off_s) {
        beam->sweep *= share_between(beam->on_s, beam->off_s, shmup->now_s);
        beam->off_s = shmup->now_s;
    }
    if (is_due && !beam->has_fired) {
        beam->has_fired = true;
        count_fired(shmup, beam->volley);
    }
    return shmup->now_s >= beam->off_s + BEAM_FADE_S;
}

void beams_step(Shmup *shmup) {
    list_drop(shmup, LIST_BEAMS, step_beam);
}

// A shell stays through the step in which it lands, as that step's hazard.
static bool step_shell(Shmup *shmup, void *item) {
    Shell *shell = item;
    if (shell->lands_s <= shmup->previous_s)
        return true;
    if (shell->shot->homes && is_given(shmup->tick_s) &&
        shell->lands_s - shmup->now_s >= SETTLED_MARK_S)
        shell->to = world_look(shmup);
    if (shell->lands_s <= shmup->now_s && !volley_is_gold(shmup, shell->volley))
        show_effect(shmup, EFFECT_BLAST, shell->to, shell->shot->blast, shell->color);
    return false;
}

void shells_step(Shmup *shmup) {
    list_drop(shmup, LIST_SHELLS, step_shell);
}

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
static bool may_hold(const Shmup *shmup, int32_t index, const Enemy *enemy) {
    const Volley *volley = plan_volley(shmup->plan, index);
    if (!volley->actor || enemy_can_fire(shmup, enemy) || fires_gold(shmup, index, enemy))
        return true;
    return enemy && enemy->life == LIFE_DISABLED &&
           actor_phase(volley->actor, volley->info.time_s) > enemy->phase;
}

// Judged by where its path will have brought it for the last 400 ms of the warning.
static bool will_be_in_view(const Shmup *shmup, const Volley *volley, const Enemy *enemy) {
    const Actor *root = actor_hull(enemy->actor);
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
        !may_hold(shmup, index, enemy))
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
    if (shmup->trace)
        shmup->trace[firing->volley].place =
            point_subtract(enemy ? enemy->place : muzzle, shmup->camera);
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
    if (!may_hold(shmup, firing->volley, enemy))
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
