// Effects are soft or thin and add light, so that none can be taken for a bullet or hide one.
#include "screens/shmup/field/field_layers.h"

#define OWN_COLOR 0 // the effect's stage colour

// What an effect is made of. Lengths are in units of its size, and 0 leaves a part out.
typedef struct {
    uint32_t rgb;
    float glow;       // the radius of a light that dies away
    float ring;       // how far a ring widens
    float ring_width; // in pixels
    int sparks, puffs;
    Particle spark;
    float spark_reach, spark_length;
    uint32_t puff_rgb;
} Recipe;

static const Recipe RECIPES[EFFECT_COUNT] = {
    [EFFECT_SPARK] = {0xbfefff, .glow = 1, .sparks = 3, .spark = PARTICLE_STREAK,
                      .spark_reach = 1.6f, .spark_length = 0.7f},
    [EFFECT_FLASH] = {OWN_COLOR, .glow = 1.6f},
    [EFFECT_SMOKE] = {0x808898, .puffs = 5, .puff_rgb = 0x586078},
    [EFFECT_RIPPLE] = {OWN_COLOR, .ring = 1, .ring_width = 2},
    [EFFECT_EXPLOSION] = {0xffb060, .glow = 1.8f, .ring = 1.6f, .ring_width = 3, .sparks = 12,
                          .spark = PARTICLE_STREAK, .spark_reach = 2.1f, .spark_length = 0.45f,
                          .puffs = 7, .puff_rgb = 0xd85a20},
    [EFFECT_BLAST] = {OWN_COLOR, .glow = 1.4f, .ring = 1, .ring_width = 6, .puffs = 8,
                      .puff_rgb = 0xd85a20},
    [EFFECT_GRAZE] = {0xffffff, .sparks = 3, .spark = PARTICLE_GLINT, .spark_reach = 2,
                      .spark_length = 0.7f},
    [EFFECT_REPAIR] = {0x70f090, .ring = 1, .ring_width = 1.5f, .sparks = 5,
                       .spark = PARTICLE_GLINT, .spark_reach = 1, .spark_length = 0.35f},
    [EFFECT_HURT] = {0xff5068, .glow = 1.4f, .ring = 2, .ring_width = 5, .sparks = 16,
                     .spark = PARTICLE_STREAK, .spark_reach = 2.2f, .spark_length = 0.4f},
    [EFFECT_BOMB] = {0x7fe8ff, .ring = 1, .ring_width = 22, .sparks = 24, .spark = PARTICLE_GLINT,
                     .spark_reach = 1, .spark_length = 0.025f},
    [EFFECT_BEAT] = {0xffe27a, .ring = 1.2f, .ring_width = 2, .sparks = 4, .spark = PARTICLE_GLINT,
                     .spark_reach = 1.4f, .spark_length = 0.3f},
};

// A number in 0..1 that stays the same for one particle from frame to frame.
static float variation(int particle, float size) {
    const float golden = 0.618034f;
    return fmodf((float)(particle * particle + 1) * golden + 0.37f * size, 1);
}

static float spread_of(float progress) {
    const float left = 1 - progress;
    return 1 - left * left * left;
}

static DrawPoint thrown(const ViewEffect *effect, float radians, float distance) {
    return (DrawPoint){effect->x + distance * cosf(radians), effect->y + distance * sinf(radians)};
}

static float direction(int particle, int count, float size) {
    return 2 * (float)G_PI * ((float)particle + variation(particle + 3, size)) / (float)count;
}

static void draw_effect(FieldPen *pen, const ViewEffect *effect) {
    const Recipe *recipe = &RECIPES[effect->kind];
    const uint32_t rgb = recipe->rgb == OWN_COLOR ? stage_color_rgb(effect->color) : recipe->rgb;
    const float size = effect->size;
    const float spread = spread_of(effect->progress);
    const float left = 1 - effect->progress;
    if (recipe->ring > 0)
        pen_ring(pen, effect->x, effect->y, size * recipe->ring * spread,
                 0.5f + recipe->ring_width * left * left, pen_color(rgb, 0.7f * left))
            ->blend = DRAW_BLEND_ADD;
    if (recipe->glow > 0) {
        const float strength = pen->allows_flashes ? 1 : 0.35f;
        const DrawPoint centre = {effect->x, effect->y};
        pen_particle(pen, PARTICLE_GLOW, centre, size * recipe->glow, 0,
                     pen_color(rgb, strength * left * left));
        pen_particle(pen, PARTICLE_GLOW, centre, 0.6f * size * recipe->glow * left, 0,
                     pen_color(0xffffff, strength * left));
    }
    for (int i = 0; i < recipe->puffs; i++) {
        const float chance = variation(i, size);
        const DrawPoint at = thrown(effect, direction(i, recipe->puffs, size),
                                    size * spread * (0.4f + 0.6f * chance));
        pen_particle(pen, PARTICLE_PUFF, at,
                     size * (0.62f - 0.25f * chance) * (0.4f + 0.6f * spread) * sqrtf(left), 0,
                     pen_color(recipe->puff_rgb, left));
    }
    for (int i = 0; i < recipe->sparks; i++) {
        const float radians = direction(i, recipe->sparks, size);
        const float distance =
            size * recipe->spark_reach * spread * (0.55f + 0.45f * variation(i, size));
        pen_particle(pen, recipe->spark, thrown(effect, radians, distance),
                     size * recipe->spark_length * left,
                     recipe->spark == PARTICLE_STREAK ? radians : 0, pen_color(rgb, 1.5f * left));
    }
}

void draw_effects(FieldPen *pen, const ShmupView *view) {
    for (size_t i = 0; i < view->effect_count; i++)
        draw_effect(pen, &view->effects[i]);
    pen_flush(pen, DRAW_BLEND_ADD);
}
