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

static float angle_of(const BulletInfo *info) {
    return (info->heading - HALF_TURN) * (float)info->side;
}

// Once it faces that angle.
static inline Point velocity_of(const BulletInfo *info) {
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
                       .color = volley->color,
                       .is_steered = fired->script != BULLETML_NO_SCRIPT};
    bullet_face(&info, angle_of(&info));
    Point velocity = velocity_of(&info);
    Point place = {script_x(volley, fired->x), fired->y};
    // Nothing comes unannounced from outside the field.
    const double margin = 32;
    if (!is_in_field(place, shmup->camera, margin) || !bullet_fire(shmup, place, velocity, &info))
        script_release(shmup, &info.script);
}

// A volley's ticks in this step that are yet to run.
typedef struct {
    int64_t next, end;
} Ticks;

static int64_t ticks_due(const Volley *volley, double time_s) {
    double ticks = (time_s - volley->info.time_s) / volley->pulse_s * TICKS_PER_BEAT;
    return ticks < 0 ? 0 : (int64_t)ticks + 1;
}

static Ticks ticks_of(const Shmup *shmup, const Volley *volley) {
    return (Ticks){ticks_due(volley, shmup->previous_s), ticks_due(volley, shmup->now_s)};
}

static BulletmlStatus run_ticks(Ticking *ticking, Ticks ticks, BulletmlScript script,
                                BulletmlBody *body, Point place) {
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
    for (int64_t tick = ticks.next; tick < ticks.end && status == BULLETML_RUNNING; tick++) {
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
    static const double RANKS[DIFFICULTY_COUNT] = {0.3, 0.7, 0};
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
    BulletmlStatus status =
        run_ticks(&ticking, ticks_of(shmup, volley), firing->script, &body, muzzle);
    firing->sight.target = ticking.target;
    firing->script_direction = body.direction;
    firing->script_speed = body.speed;
    double length_s =
        is_given(volley->length_s) ? volley->length_s : LONGEST_RUN_BEATS * volley->pulse_s;
    return status == BULLETML_RUNNING && shmup->now_s < volley->info.time_s + length_s;
}

// Bullets that have turned, and wait for their new velocity: one sine is slow, and many are not.
typedef struct {
    int count;
    size_t indexes[SINCOS_BATCH];
    SinCosBatch angles;
} Turned;

static void finish_turns(Shmup *shmup, Turned *turned) {
    if (turned->count == 0)
        return;
    for (int i = turned->count; i < SINCOS_BATCH; i++)
        turned->angles.degrees[i] = 0;
    maths_sincos_batch(&turned->angles);
    for (int i = 0; i < turned->count; i++) {
        BulletInfo *info = &shmup->bullets.infos[turned->indexes[i]];
        Point face =
            point_rotate_by((Point){0, 1}, turned->angles.sines[i], turned->angles.cosines[i]);
        info->face_x = (float)face.x;
        info->face_y = (float)face.y;
        bullet_set_velocity(shmup, turned->indexes[i], velocity_of(info));
    }
    turned->count = 0;
}

// Whether the script has changed the number.
static inline bool take_number(float *kept, double number, double limit) {
    if (number == *kept)
        return false;
    *kept = (float)(fabs(number) <= limit ? number : tame(number, limit));
    return true;
}

static inline void take_body(Shmup *shmup, size_t index, const BulletmlBody *body, Turned *turned) {
    BulletInfo *info = &shmup->bullets.infos[index];
    bool has_changed = take_number(&info->heading, body->direction, 1e6);
    has_changed |= take_number(&info->speed, body->speed, FASTEST);
    has_changed |= take_number(&info->pull_x, body->ax, FASTEST);
    has_changed |= take_number(&info->pull_y, body->ay, FASTEST);
    if (!has_changed)
        return;
    if (angle_of(info) == info->facing) {
        bullet_set_velocity(shmup, index, velocity_of(info));
        return;
    }
    info->facing = angle_of(info);
    turned->angles.degrees[turned->count] = info->facing;
    turned->indexes[turned->count++] = index;
    if (turned->count == SINCOS_BATCH)
        finish_turns(shmup, turned);
}

// The ticks in which a bullet's script may aim, fire or end. False if the bullet is gone.
static bool run_bullet(Shmup *shmup, size_t index, Ticks ticks, BulletmlBody *body) {
    BulletInfo *info = &shmup->bullets.infos[index];
    Ticking ticking = {.shmup = shmup,
                       .volley = info->volley,
                       .planned = plan_volley(shmup->plan, info->volley),
                       .target = {info->target_x, info->target_y},
                       .key = info->key};
    BulletmlStatus status =
        run_ticks(&ticking, ticks, info->script, body, bullet_place(&shmup->bullets, index));
    info = &shmup->bullets.infos[index]; // firing may have moved the store
    info->target_x = (float)ticking.target.x;
    info->target_y = (float)ticking.target.y;
    if (status == BULLETML_VANISHED) {
        bullet_remove(shmup, index);
    } else if (status != BULLETML_RUNNING) {
        script_release(shmup, &info->script);
        bullets_stop_steering(&shmup->bullets, index);
    }
    return status != BULLETML_VANISHED;
}

static inline void step_bullet(Shmup *shmup, size_t index, Ticks ticks, Turned *turned) {
    BulletInfo *info = &shmup->bullets.infos[index];
    if (info->age < 0) { // it first runs in the step after its birth
        info->age = 0;
        return;
    }
    BulletmlBody body = {
        .direction = info->heading, .speed = info->speed, .ax = info->pull_x, .ay = info->pull_y};
    bool is_on_beat = is_given(shmup->tick_s); // when it may look for the ship
    while (!is_on_beat && ticks.next < ticks.end &&
           bulletml_coast(shmup->scripts, info->script, &body))
        ticks.next++;
    if ((!is_on_beat && ticks.next >= ticks.end) || run_bullet(shmup, index, ticks, &body))
        take_body(shmup, index, &body, turned);
}

size_t scripts_step_bullets(Shmup *shmup, size_t index) {
    Turned turned;
    turned.count = 0;
    int32_t volley = -1;
    Ticks ticks = {0};
    for (; index < shmup->bullets.count && !shmup->culprit; index++) {
        const BulletInfo *info = &shmup->bullets.infos[index];
        if (!info->is_steered)
            continue;
        if (!info->script)
            break;
        if (info->volley != volley) {
            volley = info->volley;
            ticks = ticks_of(shmup, plan_volley(shmup->plan, volley));
        }
        step_bullet(shmup, index, ticks, &turned);
    }
    finish_turns(shmup, &turned);
    return index;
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
