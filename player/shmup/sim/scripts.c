// Fires BulletML on the common bullet store. A beat is 30 of its frames, as at 120
// beats a minute, and it sees the ship at its launch and on beats, like all else.
#include "shmup/bulletml/bulletml.h"
#include "shmup/sim/world.h"

#define TICKS_PER_BEAT 30
// An emitter with no `length` is stopped after this many beats.
#define LONGEST_RUN_BEATS 16
// BulletML's direction 0 is up, and ours is down.
#define HALF_TURN 180
// In its own units; faster than this, a bullet crosses the field in a step.
#define FASTEST 1000

typedef struct {
    Shmup *shmup;
    int32_t volley;
    const Volley *planned;
    Point target;
    double time_s; // of the tick
    uint64_t key;
} Ticking;

// The stand-in shot's speed is that of BulletML's speed 1.
static const ShotDef *shot_of(const Volley *volley) {
    return volley->cannon->shots.items[0];
}

static double tame(double number, double limit) {
    return isnan(number) ? 0 : CLAMP(number, -limit, limit);
}

// A flipped volley runs as its mirror image, about the middle of the field.
static double script_x(const Volley *volley, double x) {
    return volley->is_flipped ? FIELD_WIDTH - x : x;
}

static Point velocity_of(BulletInfo *info) {
    bullet_face(info, (info->heading - HALF_TURN) * (float)info->side);
    Point own = point_scale((Point){info->face_x, info->face_y}, info->speed);
    Point pull = {info->pull_x * (float)info->side, info->pull_y};
    return point_scale(point_add(own, pull), info->shot->speed);
}

static void fire(void *user, const BulletmlShot *fired) {
    Ticking *ticking = user;
    Shmup *shmup = ticking->shmup;
    const Volley *volley = ticking->planned;
    ticking->key = rng_mix(ticking->key, 1);
    BulletInfo info = {.shot = shot_of(volley),
                       .key = ticking->key,
                       .born_s = ticking->time_s,
                       .volley = ticking->volley,
                       .script = fired->script,
                       .heading = (float)tame(fired->direction, 1e6),
                       .speed = (float)tame(fired->speed, FASTEST),
                       .age = -1,
                       .facing = NAN,
                       .target_x = (float)ticking->target.x,
                       .target_y = (float)ticking->target.y,
                       .side = volley->is_flipped ? -1 : 1,
                       .color = (uint8_t)volley->color,
                       .is_steered = fired->script != BULLETML_NO_SCRIPT};
    Point velocity = velocity_of(&info);
    Point place = {script_x(volley, fired->x), fired->y};
    // Nothing comes unannounced from outside the field.
    const double margin = 32;
    if (!is_in_field(place, shmup->camera, margin) || !bullet_fire(shmup, place, velocity, &info))
        script_release(shmup, &info.script);
}

static int64_t ticks_due(const Volley *volley, double time_s) {
    double ticks = (time_s - volley->info.time_s) / volley->pulse_s * TICKS_PER_BEAT;
    return ticks < 0 ? 0 : (int64_t)ticks + 1;
}

static BulletmlStatus run_ticks(Ticking *ticking, BulletmlScript script, BulletmlBody *body,
                                Point place) {
    Shmup *shmup = ticking->shmup;
    const Volley *volley = ticking->planned;
    if (is_given(shmup->tick_s) && bulletml_program_aims(volley->cannon->bulletml->program))
        ticking->target = world_look(shmup);
    body->x = script_x(volley, place.x);
    body->y = place.y;
    BulletmlWorld world = {.target_x = script_x(volley, ticking->target.x),
                           .target_y = ticking->target.y,
                           .fire = fire,
                           .user = ticking};
    ticking->key = rng_mix(ticking->key, (uint64_t)shmup->step);
    BulletmlStatus status = BULLETML_RUNNING;
    int64_t due = ticks_due(volley, shmup->now_s);
    for (int64_t tick = ticks_due(volley, shmup->previous_s);
         tick < due && status == BULLETML_RUNNING; tick++) {
        ticking->time_s = volley->info.time_s + (double)tick * volley->pulse_s / TICKS_PER_BEAT;
        status = bulletml_tick(shmup->scripts, script, body, &world);
    }
    if (status == BULLETML_FAILED) {
        shmup->has_script_failed = !shmup->culprit;
        shmup_fail(shmup, &volley->cannon->is, "the BulletML that this cannon fires has failed");
    }
    return status;
}

void script_start(Shmup *shmup, Firing *firing) {
    static const double RANKS[DIFFICULTY_COUNT] = {0.3, 0.7};
    const Volley *volley = plan_volley(shmup->plan, firing->volley);
    const CannonDef *cannon = volley->cannon;
    if (!shmup->scripts)
        shmup->scripts = bulletml_machine_new();
    double rank = is_given(cannon->rank) ? cannon->rank : RANKS[shmup->plan->info.difficulty];
    firing->script = bulletml_start(shmup->scripts, cannon->bulletml->program, rank, volley->key);
    firing->script_direction = HALF_TURN + cannon->angle + firing->sight.facing;
    firing->script_speed = 1;
}

bool script_step_emitter(Shmup *shmup, Firing *firing, Point muzzle) {
    const Volley *volley = plan_volley(shmup->plan, firing->volley);
    Ticking ticking = {.shmup = shmup,
                       .volley = firing->volley,
                       .planned = volley,
                       .target = firing->sight.target,
                       .key = volley->key};
    BulletmlBody body = {.direction = firing->script_direction, .speed = firing->script_speed};
    BulletmlStatus status = run_ticks(&ticking, firing->script, &body, muzzle);
    firing->sight.target = ticking.target;
    firing->script_direction = body.direction;
    firing->script_speed = body.speed;
    double length_s =
        is_given(volley->length_s) ? volley->length_s : LONGEST_RUN_BEATS * volley->pulse_s;
    return status == BULLETML_RUNNING && shmup->now_s < volley->info.time_s + length_s;
}

bool script_step_bullet(Shmup *shmup, size_t index) {
    BulletInfo *info = &shmup->bullets.infos[index];
    if (info->age < 0) { // it first runs in the step after its birth
        info->age = 0;
        return true;
    }
    Ticking ticking = {.shmup = shmup,
                       .volley = info->volley,
                       .planned = plan_volley(shmup->plan, info->volley),
                       .target = {info->target_x, info->target_y},
                       .key = info->key};
    BulletmlBody body = {
        .direction = info->heading, .speed = info->speed, .ax = info->pull_x, .ay = info->pull_y};
    BulletmlStatus status =
        run_ticks(&ticking, info->script, &body, bullet_place(&shmup->bullets, index));
    info = &shmup->bullets.infos[index]; // firing may have moved the store
    info->heading = (float)tame(body.direction, 1e6);
    info->speed = (float)tame(body.speed, FASTEST);
    info->pull_x = (float)tame(body.ax, FASTEST);
    info->pull_y = (float)tame(body.ay, FASTEST);
    info->target_x = (float)ticking.target.x;
    info->target_y = (float)ticking.target.y;
    bullet_set_velocity(shmup, index, velocity_of(info));
    if (status == BULLETML_VANISHED)
        bullet_remove(shmup, index);
    if (status != BULLETML_RUNNING)
        script_release(shmup, &info->script);
    return status == BULLETML_RUNNING;
}

void script_release(Shmup *shmup, uint32_t *script) {
    if (*script != BULLETML_NO_SCRIPT)
        bulletml_release(shmup->scripts, *script);
    *script = BULLETML_NO_SCRIPT;
}

void scripts_copy(Shmup *to, const Shmup *from) {
    if (!from->scripts) {
        scripts_free(to);
        return;
    }
    if (!to->scripts)
        to->scripts = bulletml_machine_new();
    bulletml_machine_copy(to->scripts, from->scripts);
}

void scripts_free(Shmup *shmup) {
    g_clear_pointer(&shmup->scripts, bulletml_machine_free);
}
