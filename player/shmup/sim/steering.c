// What a bullet's parts make it do. Each part bends one Course in turn, so any of
// them compose. Once all are spent, the bullet is a plain one again.
#include "shmup/sim/world.h"

// Bullets are swept out this often, in steps.
#define SWEEP_INTERVAL 8
// Beyond the field: where a plain bullet is given up, and a steered one.
#define PLAIN_MARGIN 24
#define STEERED_MARGIN 240
// So that stopped and circling bullets do not stay for ever.
#define LONGEST_LIFE_S 30

typedef struct {
    size_t index;
    BulletInfo info; // a copy, because a burst may move the store
    double pulse_s, age;
    double speed, turn;
    Point pull;
    bool is_busy, is_spent;
} Course;

void bullet_face(BulletInfo *info, double angle) {
    if ((float)angle == info->facing)
        return;
    Point face = point_from_angle(angle);
    info->facing = (float)angle;
    info->face_x = (float)face.x;
    info->face_y = (float)face.y;
}

void bullet_remove(Shmup *shmup, size_t index) {
    script_release(shmup, &shmup->bullets.infos[index].script);
    bullets_remove(&shmup->bullets, index);
}

void bullet_clear(Shmup *shmup, size_t index) {
    show_fading_bullet(shmup, index);
    bullet_remove(shmup, index);
}

// How many of a Burst's times have come by this age.
static int bursts_due(const PartDef *part, double age) {
    return age < part->at ? 0 : (int)fmin(floor((age - part->at) / part->every) + 1, part->times);
}

double bullet_beats_to_burst(const BulletInfo *info) {
    double beats = INFINITY;
    for (size_t i = 0; info->is_steered && i < info->shot->parts.count; i++) {
        const PartDef *part = info->shot->parts.items[i];
        int done = part->kind == PART_BURST ? bursts_due(part, info->age) : 0;
        if (part->kind == PART_BURST && done < part->times)
            beats = fmin(beats, part->at + done * part->every - info->age);
    }
    return beats;
}

static double part_sign(const Course *course, const PartDef *part) {
    return course->info.side * (part->alternate && course->info.is_odd ? -1 : 1);
}

static double age_at(const Course *course, double time_s) {
    return (time_s - course->info.born_s) / course->pulse_s;
}

// The turn that would point it at the ship.
static double turn_to_ship(Shmup *shmup, const Course *course) {
    Point gap = point_subtract(world_look(shmup), bullet_place(&shmup->bullets, course->index));
    return angle_wrap(point_angle(gap) - course->info.heading - course->turn);
}

static void home(Shmup *shmup, Course *course, const PartDef *part) {
    if (course->age < part->at || course->age > part->at + part->over)
        return;
    if (is_given(shmup->tick_s))
        course->info.turn_left = (float)turn_to_ship(shmup, course);
    double most = part->by * STEP_S / course->pulse_s;
    float turn = (float)CLAMP(course->info.turn_left, -most, most);
    course->info.heading += turn;
    course->info.turn_left -= turn;
}

// Acts on the first beat at or after its time.
static void aim(Shmup *shmup, Course *course, const PartDef *part) {
    const double slack = 1e-6;
    double last_tick_s = stage_clock_tick_before(&shmup->plan->clock, shmup->previous_s);
    if (age_at(course, last_tick_s) >= part->at - slack)
        return;
    course->is_busy = true;
    if (is_given(shmup->tick_s) && age_at(course, shmup->tick_s) >= part->at - slack)
        course->info.heading += (float)(turn_to_ship(shmup, course) + part->by * course->info.side);
}

static void bounce(const Shmup *shmup, Course *course, const PartDef *part) {
    BulletInfo *info = &course->info;
    if (info->bounces >= part->times)
        return;
    course->is_busy = true;
    Point at = point_subtract(bullet_place(&shmup->bullets, course->index), shmup->camera);
    Point step = bullet_step(&shmup->bullets, course->index);
    bool hits_side = (at.x < 0 && step.x < 0) || (at.x > FIELD_WIDTH && step.x > 0);
    if (at.y > FIELD_HEIGHT || !(hits_side || (at.y < 0 && step.y < 0)))
        return;
    info->heading = (hits_side ? 0.0F : 180.0F) - info->heading;
    info->side = (int8_t)-info->side;
    course->turn = -course->turn;
    info->bounces++;
}

static void burst(Shmup *shmup, Course *course, const PartDef *part, size_t part_index) {
    const BulletInfo *info = &course->info;
    int due = bursts_due(part, (float)course->age);
    for (int number = bursts_due(part, info->age); number < due; number++) {
        double time_s = info->born_s + (part->at + number * part->every) * course->pulse_s;
        Point moved =
            point_scale(bullet_step(&shmup->bullets, course->index), share_of_step(shmup, time_s));
        Round round = {.volley = info->volley,
                       .number = number,
                       .time_s = time_s,
                       .muzzle = point_add(bullet_place(&shmup->bullets, course->index), moved),
                       .sight = {.target = {info->target_x, info->target_y}},
                       .ahead = info->facing,
                       .side = info->side,
                       .color = info->color};
        // Nothing comes unannounced from outside the field.
        for (size_t i = 0; i < part->shots.count && is_in_field(round.muzzle, shmup->camera, 0);
             i++) {
            round.shot = part->shots.items[i];
            round.key = rng_mix(rng_mix(info->key, part_index), i);
            round_fire(shmup, &round);
        }
    }
    course->is_busy |= due < part->times;
    course->is_spent |= due == part->times && !part->keep;
}

static void apply_part(Shmup *shmup, Course *course, size_t part_index) {
    const PartDef *part = course->info.shot->parts.items[part_index];
    double share = share_between(part->at, part->at + part->over, course->age);
    course->is_busy |= share < 1;
    switch (part->kind) {
    case PART_SPEED:
        course->speed = maths_lerp(course->speed, part->to, easing_apply(part->ease, share));
        break;
    case PART_TURN:
        course->turn += part_sign(course, part) * part->by * easing_apply(part->ease, share);
        break;
    case PART_WEAVE:
        if (course->age >= part->at && share < 1)
            course->turn += part_sign(course, part) * part->by *
                            maths_cos(2 * MATHS_PI * (course->age - part->at) / part->period);
        break;
    case PART_PULL:
        course->pull.x += part->pull.x * share * course->info.side;
        course->pull.y += part->pull.y * share;
        break;
    case PART_HOME:
        home(shmup, course, part);
        break;
    case PART_AIM:
        aim(shmup, course, part);
        break;
    case PART_BOUNCE:
        bounce(shmup, course, part);
        break;
    case PART_BURST:
        burst(shmup, course, part, part_index);
        break;
    case PART_FADE:
        course->is_spent |= share >= 1;
        break;
    }
}

static void steer(Shmup *shmup, size_t index) {
    Course course = {.index = index, .info = shmup->bullets.infos[index]};
    BulletInfo *info = &course.info;
    course.pulse_s = plan_volley(shmup->plan, info->volley)->pulse_s;
    course.age = fmax(age_at(&course, shmup->now_s), 0);
    course.speed = info->speed;
    for (size_t i = 0; i < info->shot->parts.count; i++)
        apply_part(shmup, &course, i);
    info->age = (float)course.age;
    bullet_face(info, info->heading + course.turn);
    shmup->bullets.infos[index] = *info;
    Point velocity = point_scale((Point){info->face_x, info->face_y}, course.speed);
    bullet_set_velocity(shmup, index, point_add(velocity, course.pull));
    if (course.is_spent)
        bullet_clear(shmup, index);
    else if (!course.is_busy)
        bullets_stop_steering(&shmup->bullets, index);
}

// A plain bullet outside the field is lost unless it is on its way in.
static bool is_lost(const Shmup *shmup, size_t index) {
    const BulletInfo *info = &shmup->bullets.infos[index];
    Point place = bullet_place(&shmup->bullets, index);
    if (!is_in_field(place, shmup->camera, STEERED_MARGIN))
        return true;
    if (info->is_steered || is_in_field(place, shmup->camera, 2 * info->shot->radius))
        return false;
    Point at = point_subtract(place, shmup->camera);
    Point step = bullet_step(&shmup->bullets, index);
    return (at.x < 0 && step.x <= 0) || (at.x > FIELD_WIDTH && step.x >= 0) ||
           (at.y < 0 && step.y <= 0) || (at.y > FIELD_HEIGHT && step.y >= 0);
}

static void sweep_out(Shmup *shmup) {
    Bullets *bullets = &shmup->bullets;
    GArray *outside = g_array_set_size(shmup->lists[LIST_INDEXES], 0);
    Point margin = {PLAIN_MARGIN, PLAIN_MARGIN};
    Point far_corner = point_add(shmup->camera, (Point){FIELD_WIDTH, FIELD_HEIGHT});
    bullets_find_outside(bullets, point_subtract(shmup->camera, margin),
                         point_add(far_corner, margin), outside);
    for (guint i = 0; i < outside->len; i++)
        if (is_lost(shmup, g_array_index(outside, guint, i)))
            bullet_remove(shmup, g_array_index(outside, guint, i));
    // The oldest come first, give or take a step.
    double oldest_s = shmup->now_s - LONGEST_LIFE_S;
    for (size_t i = 0; i < bullets->count && bullets->infos[i].born_s < oldest_s + STEP_S; i++)
        if (!bullets->infos[i].is_gone && bullets->infos[i].born_s < oldest_s)
            bullet_clear(shmup, i);
    bullets_compact(bullets);
}

void steering_step(Shmup *shmup) {
    Bullets *bullets = &shmup->bullets;
    for (size_t i = 0; bullets->steered_count > 0 && i < bullets->count && !shmup->culprit;) {
        if (!bullets->infos[i].is_steered)
            i++;
        else if (!bullets->infos[i].script)
            steer(shmup, i++);
        else
            i = scripts_step_bullets(shmup, i);
    }
    if (shmup->step % SWEEP_INTERVAL == 0)
        sweep_out(shmup);
}
