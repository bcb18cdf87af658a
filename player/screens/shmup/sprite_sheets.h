// Where things are in the bundled pictures under charts/shmup/, for the screen that draws them and
// the tool that makes them. Sizes are field pixels.
//
// craft/NAME.svg is two squares side by side: the hull as it is seen, then the accent in white, to
// be tinted. bullets.svg has a column for each bullet, a row for each colour, two for any other
// colour (white bodies to tint, and the cores that go over them), and a last row of white particles
// and the pickups.
#pragma once

#include "shmup/art.h"
#include "skin/draw_list.h"

typedef enum {
    PARTICLE_GLOW,
    PARTICLE_STREAK,
    PARTICLE_PUFF,
    PARTICLE_GLINT,
    PARTICLE_SHARD,
    PARTICLE_GEM, // these three have colours of their own
    PARTICLE_POWER,
    PARTICLE_REPAIR,
    PARTICLE_COUNT
} Particle;

enum {
    BULLET_KINDS = ART_COUNT - ART_FIRST_BULLET,
    BULLET_PITCH = 48, // between the centres of the cells
    PARTICLE_RADIUS = 20,
    BULLET_BODY_ROW = COLOR_COUNT,
    BULLET_CORE_ROW,
    FIRST_PARTICLE_CELL = BULLET_KINDS * (BULLET_CORE_ROW + 1),
    BULLET_CELLS = FIRST_PARTICLE_CELL + PARTICLE_COUNT,
};

typedef struct {
    float half_width, half_height;
} BulletShape;

static inline BulletShape bullet_shape(Art art) {
    static const BulletShape SHAPES[ART_COUNT] = {
        [ART_PELLET] = {7, 7},  [ART_ORB] = {11, 11},    [ART_BALL] = {16, 16},
        [ART_SUN] = {23, 23},   [ART_RICE] = {7, 11},    [ART_NEEDLE] = {6, 15},
        [ART_ARROW] = {10, 11}, [ART_DIAMOND] = {9, 13}, [ART_STAR] = {11, 11},
        [ART_HOOP] = {13, 13},  [ART_MISSILE] = {9, 15},
    };
    return SHAPES[art];
}

// `row` is a named colour, or one of the two rows after them.
static inline uint32_t bullet_cell(Art art, uint32_t row) {
    return row * BULLET_KINDS + (uint32_t)(art - ART_FIRST_BULLET);
}

static inline uint32_t particle_cell(Particle particle) {
    return FIRST_PARTICLE_CELL + (uint32_t)particle;
}

static inline DrawPoint bullet_cell_centre(uint32_t cell) {
    const uint32_t column = cell % BULLET_KINDS;
    const uint32_t row = cell / BULLET_KINDS;
    return (DrawPoint){((float)column + 0.5f) * BULLET_PITCH, ((float)row + 0.5f) * BULLET_PITCH};
}
