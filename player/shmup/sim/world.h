// The enemy's half of a step, in the order in which it runs.
#pragma once

#include "shmup/sim/state.h"

// enemies.c: arrivals, movement, aim and departures.
void enemies_step(Shmup *shmup);
// NULL if it has not come, or has gone.
Enemy *enemy_of(const Shmup *shmup, const Actor *actor);
// Whether it, and whatever it rides on, is in working order.
bool enemy_can_fire(const Shmup *shmup, const Enemy *enemy);
bool enemy_has_in_range(Shmup *shmup, const Enemy *enemy);
// Whether touching it hurts the ship.
bool enemy_is_solid(const Shmup *shmup, const Enemy *enemy);
double enemy_full_health(const Enemy *enemy);
StageColor enemy_color(const Enemy *enemy);

static inline bool enemy_is_boss(const Enemy *enemy) {
    return enemy->actor->wave && enemy->actor->wave->is_boss;
}

// Itself, or what it rides on.
static inline const Actor *actor_hull(const Actor *actor) {
    while (actor->parent && actor->mount != MOUNT_LAUNCHED)
        actor = actor->parent;
    return actor;
}

static inline bool enemy_is_crew(const Enemy *enemy) {
    return enemy->actor->mount == MOUNT_DRIVER || enemy->actor->mount == MOUNT_PASSENGER;
}

// How much of its phase, or else of its stay, has passed: from 0 to 1.
double enemy_time_spent(const Enemy *enemy, double time_s);
// The angle of a cannon's barrel on the hull; 0 if it does not turn.
double enemy_barrel_angle(const Enemy *enemy, const CannonDef *cannon);

// volleys.c: warnings, launches and streams.
void volleys_step(Shmup *shmup);
// Where a volley's muzzle is at a time in this step. `enemy` is NULL for the stage's own.
Point volley_muzzle(const Shmup *shmup, const Volley *volley, const Enemy *enemy, double time_s);
int volley_round_count(const Volley *volley, const ShotDef *shot);

// Whether all that it fires is harmless, because its boss's phase was broken.
bool volley_is_gold(const Shmup *shmup, int32_t volley);

// One round of one shot becomes bullets, beams or shells.
typedef struct {
    int32_t volley;
    const ShotDef *shot;
    int number;
    double time_s;
    Point muzzle;
    Sight sight;
    double ahead;         // the heading of the bullet that bursts
    const Enemy *carrier; // for beams to follow
    int side;             // -1 if mirrored
    StageColor color;
    uint64_t key;
} Round;

// Where a round starts from, the direction that it takes, and that of its `width`.
typedef struct {
    Point origin;
    double angle;
    Point across;
} RoundFrame;

RoundFrame round_frame(const Shmup *shmup, const Round *round);
void round_fire(Shmup *shmup, const Round *round);
// Adds a bullet that was at `place` at `info->born_s`. False at the bullet limit.
bool bullet_fire(Shmup *shmup, Point place, Point velocity, const BulletInfo *info);

// Beams and lobbed shells.
void beams_step(Shmup *shmup);
void shells_step(Shmup *shmup);
Point beam_end(const Beam *beam, Point start, double time_s);

static inline bool beam_is_on(const Beam *beam, double time_s) {
    return time_s >= beam->on_s && time_s < beam->off_s;
}

// steering.c: what bullets' parts make them do, and their end.
void steering_step(Shmup *shmup);
void bullet_face(BulletInfo *info, double angle);
void bullet_remove(Shmup *shmup, size_t index);
// Removes it with a fade.
void bullet_clear(Shmup *shmup, size_t index);
// Beats until it next bursts; infinite if it will not.
double bullet_beats_to_burst(const BulletInfo *info);

// How near the ship matters: its own size and its move in a step, and grazing.
static inline double bullet_extra_reach(const Shmup *shmup, const BulletInfo *info) {
    const double slack = 1;
    const StagePlanInfo *plan = &shmup->plan->info;
    double touch = plan->ship_radius + 1.1 * plan->ship_speed * STEP_S + slack;
    return info->is_grazed ? touch : touch + GRAZE_RADIUS;
}

// `velocity` is in pixels a second.
static inline void bullet_set_velocity(Shmup *shmup, size_t index, Point velocity) {
    bullets_set_velocity(&shmup->bullets, index, point_scale(velocity, STEP_S),
                         bullet_extra_reach(shmup, &shmup->bullets.infos[index]));
}

// scripts.c: BulletML on the same store.
void script_start(Shmup *shmup, Firing *firing);
// False once the script has ended.
bool script_step_emitter(Shmup *shmup, Firing *firing, Point muzzle);
// Steps the bullets from `index` on, up to the next that is steered by parts. Returns its index.
size_t scripts_step_bullets(Shmup *shmup, size_t index);
void script_release(Shmup *shmup, uint32_t *script);
void scripts_copy(Shmup *to, const Shmup *from);
void scripts_free(Shmup *shmup);

// effects.c: effects and sounds, which an unmanned run leaves out.
void show_step(Shmup *shmup);
void show_effect(Shmup *shmup, EffectKind kind, Point place, double size, StageColor color);
// Blasts all over a wreck, four to the beat.
void show_demolition(Shmup *shmup, Point place, double radius, StageColor color);
void show_sound(Shmup *shmup, StageSound sound);
void show_one_sound_of(Shmup *shmup, ChoiceList sounds, uint64_t key);
// Lightens and shakes the whole field, unless it has just done so.
void show_flash(Shmup *shmup);
void show_fading_bullet(Shmup *shmup, size_t index);

// What the bullets of one shot have in common.
typedef struct {
    float radius;
    uint8_t art;
    bool has_parts, sparkles;
} ShotLook;

static inline ShotLook shot_look(const ShotDef *shot) {
    return (ShotLook){(float)shot->radius, (uint8_t)shot->art, shot->parts.count > 0,
                      shot->sparkle};
}

// In world pixels, at the step's end. Inline, because a view takes it of every bullet.
static inline ViewBullet bullet_look(const Bullets *bullets, size_t index, ShotLook shot) {
    const BulletInfo *info = &bullets->infos[index];
    ViewBullet look = {.x = bullets->x[index],
                       .y = bullets->y[index],
                       .dx = info->face_x,
                       .dy = info->face_y,
                       .radius = shot.radius,
                       .alpha = 1,
                       .art = shot.art,
                       .color = info->color};
    // One that is pulled or runs backwards faces the way that it really goes.
    float step_x = bullets->dx[index];
    float step_y = bullets->dy[index];
    float speed = shot.has_parts || info->speed < 0 ? sqrtf(step_x * step_x + step_y * step_y) : 0;
    if (speed > 0) {
        look.dx = step_x / speed;
        look.dy = step_y / speed;
    }
    return look;
}
