// The store of enemy bullets. What every step touches lies in flat arrays of floats,
// so that moving and testing them is one vector loop; the rest is in `infos`.
// Bullets keep the order in which they were fired.
#pragma once

#include "shmup/language/definitions.h"

typedef struct {
    const ShotDef *shot;
    uint64_t key; // for its random numbers
    double born_s;
    int32_t volley;
    uint32_t script; // its BulletML script, or 0
    // For one whose parts are at work: its course before they act on it.
    float heading, speed;
    float turn_left;      // of homing, until the next beat
    float pull_x, pull_y; // a script's extra velocity
    float age;            // in its pattern's beats, when it was last steered
    // The unit vector that it faces, and the angle that this was made from.
    float face_x, face_y, facing;
    float target_x, target_y; // where its volley saw the ship
    StageColor color;
    int8_t side; // -1 if mirrored
    bool is_odd;
    uint8_t bounces;
    bool is_steered, is_grazed, is_gone;
    bool is_gold;
} BulletInfo;

// In the order in which they are drawn.
typedef enum { BULLET_LARGE, BULLET_MEDIUM, BULLET_SMALL, BULLET_SIZE_COUNT } BulletSize;

static inline BulletSize bullet_size(const BulletInfo *info) {
    const double large = 8;
    const double medium = 5;
    return (BulletSize)((info->shot->radius < large) + (info->shot->radius < medium));
}

typedef struct {
    size_t count, capacity;
    float *x, *y;
    float *dx, *dy; // pixels a step
    float *reach;   // a ship further away than this needs no closer look
    BulletInfo *infos;
    size_t steered_count, gone_count;
    size_t size_counts[BULLET_SIZE_COUNT]; // of those that are not gone
} Bullets;

void bullets_clear(Bullets *bullets);
void bullets_copy(Bullets *to, const Bullets *from);

// Returns its index. The arrays may move.
size_t bullets_add(Bullets *bullets, Point at, const BulletInfo *info);

// `extra_reach` is how near the ship matters, beyond touching the bullet's circle.
static inline void bullets_set_velocity(Bullets *bullets, size_t index, Point per_step,
                                        double extra_reach) {
    bullets->dx[index] = (float)per_step.x;
    bullets->dy[index] = (float)per_step.y;
    bullets->reach[index] =
        (float)(bullets->infos[index].shot->radius + point_length(per_step) + extra_reach);
}

void bullets_stop_steering(Bullets *bullets, size_t index);

// It stays in the arrays, harmless, until bullets_compact().
void bullets_remove(Bullets *bullets, size_t index);
void bullets_compact(Bullets *bullets);

// Moves every bullet one step. If `near` is not NULL, it is given the index (a
// guint) of each that ends within its reach of `ship`.
void bullets_move(Bullets *bullets, Point ship, GArray *near);

// Gives `outside` the index of each bullet that is not in this box.
void bullets_find_outside(const Bullets *bullets, Point top_left, Point bottom_right,
                          GArray *outside);

static inline Point bullet_place(const Bullets *bullets, size_t index) {
    return (Point){bullets->x[index], bullets->y[index]};
}

static inline Point bullet_step(const Bullets *bullets, size_t index) {
    return (Point){bullets->dx[index], bullets->dy[index]};
}
