#include "screens/shmup/field_painter.h"

#include "screens/shmup/field_pen.h"
#include "screens/shmup/scenery/backdrop.h"
#include "screens/shmup/strike_marks.h"
#include "shmup/map/tile_map.h"

// ---- The ship, its shots and the enemies ----

#define SHIP_RGB 0x7fe8ff
#define SAFETY_RING_S 3.0f

static DrawColor dimmed(DrawColor color, float darken) {
    const float level = 1 - 0.65f * darken;
    return (DrawColor){(uint8_t)(color.r * level), (uint8_t)(color.g * level),
                       (uint8_t)(color.b * level), color.a};
}

// A stage may dress an enemy's part as a bullet.
static void draw_as_bullet(FieldPen *pen, const ViewSprite *sprite) {
    const Point facing = point_from_angle(sprite->angle);
    const ViewBullet bullet = {.x = sprite->x,
                               .y = sprite->y,
                               .dx = (float)facing.x,
                               .dy = (float)facing.y,
                               .radius = sprite->scale * (float)art_radius(sprite->art),
                               .alpha = (float)share_clamp(sprite->alpha),
                               .art = (uint8_t)sprite->art,
                               .color = sprite->color};
    pen_bullets(pen, &bullet, 1);
    pen_flush(pen, DRAW_BLEND_ALPHA);
}

static void draw_sprite(FieldPen *pen, const ViewSprite *sprite, float width_factor) {
    if (art_is_bullet(sprite->art)) {
        draw_as_bullet(pen, sprite);
        return;
    }
    pen_craft(pen, sprite, CRAFT_HULL, width_factor,
              dimmed(pen_color(0xffffff, sprite->alpha), sprite->darken));
    pen_craft(pen, sprite, CRAFT_ACCENT, width_factor,
              dimmed(pen_stage_color(sprite->color, sprite->alpha), sprite->darken));
    // Hits come many times a second, so the larger the craft, the less it may light up.
    const float side = pen_craft_side(pen, sprite);
    const float largest_to_whiten_fully = 24;
    const float light = sprite->whiten * sprite->alpha * fminf(1, largest_to_whiten_fully / side);
    if (light > 0 && pen->allows_flashes)
        pen_craft(pen, sprite, CRAFT_HULL, width_factor, pen_color(0xffffff, light))->blend =
            DRAW_BLEND_ADD;
}

static void draw_shadow(FieldPen *pen, ViewSprite sprite) {
    if (art_is_bullet(sprite.art))
        return;
    sprite.x += 7;
    sprite.y += 12;
    sprite.scale *= 0.9f;
    pen_craft(pen, &sprite, CRAFT_HULL, 1, pen_color(0, 0.28f * sprite.alpha));
}

// They are sheer and have no outline, so they are strong and still no match for a bullet.
// An overdrive widens them, but never changes their colour, which tells them from the enemy's.
static void draw_shots(FieldPen *pen, const ShmupView *view) {
    const bool is_overdriven = view->status.overdrive_left > 0;
    for (size_t i = 0; i < view->shot_count; i++) {
        const ViewSprite *shot = &view->shots[i];
        if (shot->art >= ART_FIRST_BULLET) { // a bullet's or the stage's own, with its own colours
            ViewSprite dim = *shot;
            dim.alpha *= shot->is_heavy ? 1 : 0.7f;
            draw_sprite(pen, &dim, 1);
            continue;
        }
        const float strength = shot->alpha * (shot->is_heavy ? 1 : 0.62f);
        pen_craft(pen, shot, CRAFT_ACCENT, is_overdriven ? 1.2f : 1,
                  pen_stage_color(shot->color, strength));
        pen_craft(pen, shot, CRAFT_HULL, 1, pen_color(0xffffff, strength * strength))->blend =
            DRAW_BLEND_ADD;
    }
    for (size_t i = 0; i < view->shot_count; i++) {
        const ViewSprite *shot = &view->shots[i];
        if (shot->is_heavy)
            pen_particle(pen, PARTICLE_GLOW, (DrawPoint){shot->x, shot->y},
                         0.45f * pen_craft_side(pen, shot), 0, pen_stage_color(shot->color, 0.35f));
    }
    pen_flush(pen, DRAW_BLEND_ADD);
}

// What has been shot to pieces smokes and throws sparks.
static void draw_damage(FieldPen *pen, const ViewSprite *sprite) {
    const float smallest = 30;
    const float side = fminf(pen_craft_side(pen, sprite), 70);
    const int puffs = 4;
    if (sprite->darken <= 0 || side < smallest)
        return;
    for (int i = 0; i < puffs; i++) {
        const double cycles = 1.1 * pen->time_s + (double)i / puffs + 0.13 * (int)sprite->art;
        const float age = (float)(cycles - floor(cycles));
        const float drift = (float)sin(5 * floor(cycles) + 2 * i);
        const DrawPoint at = {sprite->x + 0.25f * side * drift, sprite->y - 0.55f * side * age};
        pen_particle(pen, PARTICLE_GLOW, at, side * (0.2f + 0.25f * age), 0,
                     pen_color(0x707486, 3 * age * (1 - age) * sprite->alpha));
        pen_particle(pen, PARTICLE_GLOW, at, 0.3f * side * (1 - age), 0,
                     pen_color(0xff7a28, (1 - 2 * age) * sprite->alpha));
    }
}

static void draw_enemies(FieldPen *pen, const ShmupView *view, bool on_ground) {
    for (size_t i = 0; !on_ground && i < view->enemy_count; i++)
        if (!view->enemies[i].is_on_ground)
            draw_shadow(pen, view->enemies[i]);
    for (size_t i = 0; i < view->enemy_count; i++)
        if (view->enemies[i].is_on_ground == on_ground)
            draw_sprite(pen, &view->enemies[i], 1);
    for (size_t i = 0; i < view->enemy_count; i++)
        if (view->enemies[i].is_on_ground == on_ground)
            draw_damage(pen, &view->enemies[i]);
    pen_flush(pen, DRAW_BLEND_ALPHA);
}

// A small flier would be lost under its own volley, so it is drawn again over the bullets. Its body
// hurts as they do, and near the ship they win all the same.
static void draw_small_enemies(FieldPen *pen, const ShmupView *view) {
    const float largest = 44;
    DrawRect hull = {0}; // of the last one, whose fittings follow it
    for (size_t i = 0; view->bullet_count > 0 && i < view->enemy_count; i++) {
        ViewSprite sprite = view->enemies[i];
        const float side = pen_craft_side(pen, &sprite);
        const bool is_fitting = sprite.art >= ART_TURRET && sprite.art < ART_COUNT;
        if (sprite.is_on_ground || sprite.is_boss || sprite.darken > 0 || side > largest ||
            (is_fitting && !draw_rect_contains(hull, (DrawPoint){sprite.x, sprite.y})))
            continue;
        if (!is_fitting)
            hull = (DrawRect){sprite.x - side / 2, sprite.y - side / 2, side, side};
        const float distance = hypotf(sprite.x - view->ship.x, sprite.y - view->ship.y);
        sprite.alpha *= 0.85f * (float)share_between(50, 90, distance);
        if (sprite.alpha > 0)
            draw_sprite(pen, &sprite, 1);
    }
}

static void draw_ghost(FieldPen *pen, const ViewShip *ghost) {
    const ViewSprite sprite = {
        .art = ART_SHIP, .x = ghost->x, .y = ghost->y, .angle = ghost->angle, .scale = 1};
    pen_craft(pen, &sprite, CRAFT_HULL, 1, pen_color(0x70ffb0, 0.4f))->blend = DRAW_BLEND_ADD;
    pen_disc(pen, ghost->x, ghost->y, ghost->radius, pen_color(0xb0ffd8, 0.8f));
}

static void draw_exhaust(FieldPen *pen, const ViewShip *ship, float pulse) {
    const Point back = point_from_angle(ship->angle);
    const float length = 8 + 3 * pulse - 3 * ship->focus + 0.8f * (float)sin(41 * pen->time_s);
    const float radians = (float)atan2(-back.y, -back.x);
    for (int side = -1; side <= 1; side += 2) {
        const double reach = 12 + length / 2;
        const DrawPoint at = {ship->x + (float)(reach * back.x + 4.6 * side * back.y),
                              ship->y + (float)(reach * back.y - 4.6 * side * back.x)};
        pen_particle(pen, PARTICLE_GLOW, at, 7, 0, pen_color(0x3a8cff, 0.7f));
        pen_particle(pen, PARTICLE_STREAK, at, length, radians, pen_color(SHIP_RGB, 1));
    }
    pen_flush(pen, DRAW_BLEND_ADD);
}

static void draw_ship(FieldPen *pen, const ShmupView *view) {
    const ViewShip *ship = &view->ship;
    if (!ship->is_alive)
        return;
    for (size_t i = 0; i < view->ship_sprite_count; i++)
        draw_shadow(pen, view->ship_sprites[i]);
    draw_exhaust(pen, ship, view->status.pulse);
    for (size_t i = 0; i < view->ship_sprite_count; i++)
        draw_sprite(pen, &view->ship_sprites[i], 1 - 0.2f * fabsf(ship->bank));
    // A shield that runs down shows how long safety lasts, which blinking cannot.
    if (ship->safety_s > 0) {
        const float alpha = fminf(1, 4 * ship->safety_s);
        pen_disc(pen, ship->x, ship->y, 17, pen_color(SHIP_RGB, 0.22f * alpha));
        pen_arc(pen, (DrawPoint){ship->x, ship->y}, 16, 1.5f, ship->safety_s / SAFETY_RING_S,
                pen_color(SHIP_RGB, alpha));
    }
}

static void draw_hitbox(FieldPen *pen, const ViewShip *ship) {
    if (!ship->is_alive || ship->focus <= 0)
        return;
    pen_disc(pen, ship->x, ship->y, ship->radius + 2.6f, pen_color(0x05060e, ship->focus));
    pen_disc(pen, ship->x, ship->y, ship->radius + 1.4f, pen_color(0xff3860, ship->focus));
    pen_disc(pen, ship->x, ship->y, ship->radius, pen_color(0xffffff, ship->focus));
}

// ---- Effects ----

// They are soft or thin and add light, so that none can be taken for a bullet or hide one.

#define OWN_COLOR 0 // the effect's stage colour

// What an effect is made of. Lengths are in units of its size, and 0 leaves a part out.
typedef struct {
    uint32_t rgb;
    float glow;       // the radius of a light that dies away
    float disc;       // the radius of a faint fill, which shows how far it reaches
    float ring;       // how far a ring widens
    float ring_width; // in pixels
    int sparks, puffs, shards;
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
                          .puffs = 7, .puff_rgb = 0xff6a18, .shards = 6},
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
    [EFFECT_STRIKE] = {OWN_COLOR, .disc = 1, .sparks = 16, .spark = PARTICLE_STREAK,
                       .spark_reach = 1.15f, .spark_length = 0.28f},
    [EFFECT_IMPACT] = {0xbfefff, .glow = 1.7f, .sparks = 9, .spark = PARTICLE_STREAK,
                       .spark_reach = 2.2f, .spark_length = 0.7f},
    [EFFECT_PICKUP] = {OWN_COLOR, .sparks = 3, .spark = PARTICLE_GLINT, .spark_reach = 1.6f,
                       .spark_length = 0.6f},
    [EFFECT_OVERDRIVE] = {OWN_COLOR, .ring = 1, .ring_width = 10, .sparks = 24,
                          .spark = PARTICLE_STREAK, .spark_reach = 1.1f, .spark_length = 0.06f},
    [EFFECT_JAM] = {0xff4d5e, .sparks = 5, .spark = PARTICLE_STREAK, .spark_reach = 1.2f,
                    .spark_length = 0.35f, .puffs = 3, .puff_rgb = 0x404658},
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
    if (recipe->disc > 0 && pen->allows_flashes)
        pen_disc(pen, effect->x, effect->y, size * recipe->disc * (0.7f + 0.3f * spread),
                 pen_color(rgb, 0.13f * left))
            ->blend = DRAW_BLEND_ADD;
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
    for (int i = 0; i < recipe->shards; i++) {
        const float chance = variation(i + 1, size);
        DrawPoint at = thrown(effect, direction(i, recipe->shards, size + 1),
                              size * spread * (1.2f + 1.4f * chance));
        at.y += 0.8f * size * effect->progress * effect->progress;
        pen_particle(pen, PARTICLE_SHARD, at, fminf(size * (0.18f + 0.14f * chance), 9),
                     14 * (chance - 0.5f) * effect->progress + (float)i,
                     pen_color(0xc09878, 2 * left));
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

static void draw_effects(FieldPen *pen, const ShmupView *view) {
    for (size_t i = 0; i < view->effect_count; i++)
        draw_effect(pen, &view->effects[i]);
    pen_flush(pen, DRAW_BLEND_ADD);
}

// ---- Warnings, beams and bullets ----

// What hurts, and the warnings that it is coming. A warning is thin, has its hazard's colour, and
// closes in on the hazard's true size just as that turns solid.

#define OUTLINE_RGB 0x05060e

static DrawPoint start_of(const ViewWarning *warning) {
    return (DrawPoint){warning->x, warning->y};
}

static DrawPoint end_of(const ViewWarning *warning) {
    return (DrawPoint){warning->x1, warning->y1};
}

// Seen from the first moment, and strongest at the last.
static DrawColor warning_color(const ViewWarning *warning, float strength) {
    const float alpha = strength * (0.3f + 0.7f * warning->progress);
    return warning->is_gold ? pen_color(GOLD_RGB, alpha / 2)
                            : pen_stage_color(warning->color, alpha);
}

static void draw_muzzle_warning(FieldPen *pen, const ViewWarning *warning) {
    const float radius = fmaxf(warning->radius, 5);
    pen_ring(pen, warning->x, warning->y, radius + 18 * (1 - warning->progress), 1.2f,
             warning_color(warning, 0.8f));
    pen_particle(pen, PARTICLE_GLOW, start_of(warning), 5 + 8 * warning->progress, 0,
                 warning_color(warning, 0.6f));
}

static void draw_wall_warning(FieldPen *pen, const ViewWarning *warning) {
    pen_line(pen, start_of(warning), end_of(warning), 4 + 22 * (1 - warning->progress),
             warning_color(warning, 0.3f));
    pen_line(pen, start_of(warning), end_of(warning), 1.5f, warning_color(warning, 1));
}

static void draw_beam_warning(FieldPen *pen, const ViewWarning *warning) {
    const float width = 2 * warning->radius;
    pen_line(pen, start_of(warning), end_of(warning), width, warning_color(warning, 0.2f));
    pen_line(pen, start_of(warning), end_of(warning), width * warning->progress * warning->progress,
             warning_color(warning, 0.16f));
    pen_line(pen, start_of(warning), end_of(warning), 1, warning_color(warning, 1));
    pen_particle(pen, PARTICLE_GLOW, start_of(warning), 6 + 14 * warning->progress, 0,
                 warning_color(warning, 1));
}

static void draw_blast_warning(FieldPen *pen, const ViewWarning *warning) {
    pen_disc(pen, warning->x, warning->y, warning->radius, warning_color(warning, 0.14f));
    pen_disc(pen, warning->x, warning->y, warning->radius * warning->progress,
             warning_color(warning, 0.25f));
    pen_ring(pen, warning->x, warning->y, warning->radius, 1.2f, warning_color(warning, 1));
    // The shell is harmless in the air, so it is a light and not a bullet.
    const float height = sinf((float)G_PI * warning->progress);
    pen_particle(pen, PARTICLE_GLOW, end_of(warning), 8 + 8 * height, 0,
                 pen_color(warning->is_gold ? GOLD_RGB : stage_color_rgb(warning->color), 1));
    pen_particle(pen, PARTICLE_GLINT, end_of(warning), 5 + 5 * height, 0,
                 pen_color(0xffffff, 0.8f));
}

static void draw_warnings(FieldPen *pen, const ShmupView *view) {
    static void (*const DRAW[])(FieldPen *, const ViewWarning *) = {
        [WARNING_MUZZLE] = draw_muzzle_warning,
        [WARNING_WALL] = draw_wall_warning,
        [WARNING_BEAM] = draw_beam_warning,
        [WARNING_BLAST] = draw_blast_warning,
    };
    for (size_t i = 0; i < view->warning_count; i++)
        DRAW[view->warnings[i].kind](pen, &view->warnings[i]);
    pen_flush(pen, DRAW_BLEND_ADD);
}

static void draw_beam(FieldPen *pen, const ViewBeam *beam) {
    const DrawPoint from = {beam->x, beam->y};
    const DrawPoint to = {beam->x1, beam->y1};
    const float width = 2 * beam->radius * beam->alpha; // a spent beam narrows away
    const float shimmer = 0.06f * (float)sin(30 * pen->time_s);
    const DrawColor color = pen_stage_color(beam->color, beam->alpha);
    const DrawColor core = pen_color(0xffffff, beam->alpha);
    pen_line(pen, from, to, width + 12, pen_stage_color(beam->color, 0.16f * beam->alpha))->blend =
        DRAW_BLEND_ADD;
    pen_line(pen, from, to, width + 4.5f, pen_color(OUTLINE_RGB, 0.6f * beam->alpha));
    pen_line(pen, from, to, width + 2.5f, color);
    pen_disc(pen, from.x, from.y, width / 2 + 3, color);
    pen_line(pen, from, to, width * 0.75f, pen_color(0xffffff, 0.4f * beam->alpha));
    pen_line(pen, from, to, width * (0.42f + shimmer), core);
    pen_disc(pen, from.x, from.y, width / 2, core);
    pen_particle(pen, PARTICLE_GLOW, from, width + 14, 0, color);
}

// A stream of gems in a haze, with no core and no outline.
static void draw_gold_beam(FieldPen *pen, const ViewBeam *beam) {
    const int gems = 24;
    const DrawPoint from = {beam->x, beam->y};
    const DrawPoint to = {beam->x1, beam->y1};
    const float flow = (float)(5 * pen->time_s - floor(5 * pen->time_s));
    pen_line(pen, from, to, 2 * beam->radius + 6, pen_color(GOLD_RGB, 0.25f * beam->alpha))->blend =
        DRAW_BLEND_ADD;
    for (int i = 0; i < gems; i++) {
        const float share = ((float)i + flow) / (float)gems;
        const DrawPoint at = {from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
        pen_particle(pen, PARTICLE_GEM, at, 5, 20 * share, pen_color(0xffffff, 0.8f * beam->alpha));
    }
}

static void draw_beams(FieldPen *pen, const ShmupView *view) {
    for (size_t i = 0; i < view->beam_count; i++)
        (view->beams[i].is_gold ? draw_gold_beam : draw_beam)(pen, &view->beams[i]);
    pen_flush(pen, DRAW_BLEND_ADD);
}

static void draw_bullets(FieldPen *pen, const ShmupView *view) {
    // The light goes underneath, where it cannot wash out an outline.
    for (size_t i = 0; i < view->bullet_count; i++) {
        const ViewBullet *bullet = &view->bullets[i];
        if (bullet->glow > 0)
            pen_particle(pen, PARTICLE_GLOW, (DrawPoint){bullet->x, bullet->y},
                         2.4f * bullet->radius + 7, 0,
                         pen_stage_color(bullet->color, 0.6f * bullet->glow * bullet->alpha));
    }
    pen_flush(pen, DRAW_BLEND_ADD);
    pen_bullets(pen, view->bullets, view->bullet_count);
    pen_flush(pen, DRAW_BLEND_ALPHA);
}

// ---- The whole field ----

#define SHAKE_PIXELS 4
#define FLASH_ALPHA 0.22f

// The most sprites that an enemy queues, and an effect, warning, beam or ship.
enum { SPRITES_PER_ENEMY = 12, SPRITES_PER_THING = 28 };

struct FieldPainter {
    Video *video;
    Gallery *gallery, *map_gallery;
    FieldArt art;
    const TileMap *map;
    SkinPicture *map_images;
    GArray *sprites; // DrawSprite; only ever grows
};

FieldPainter *field_painter_new(Video *video, Diagnostics *diagnostics) {
    FieldPainter *painter = g_new0(FieldPainter, 1);
    painter->video = video;
    painter->gallery = gallery_new(video);
    painter->sprites = g_array_new(false, false, sizeof(DrawSprite));
    field_art_load(&painter->art, painter->gallery, diagnostics);
    return painter;
}

void field_painter_free(FieldPainter *painter) {
    field_painter_set_map(painter, NULL, NULL);
    gallery_free(painter->gallery);
    g_array_unref(painter->sprites);
    g_free(painter);
}

void field_painter_set_map(FieldPainter *painter, const TileMap *map, Diagnostics *diagnostics) {
    g_clear_pointer(&painter->map_gallery, gallery_free);
    g_clear_pointer(&painter->map_images, g_free);
    painter->map = map;
    if (!map)
        return;
    painter->map_gallery = gallery_new(painter->video);
    painter->map_images = g_new0(SkinPicture, map->image_count);
    for (size_t i = 0; i < map->image_count; i++) {
        const MapImage *image = &map->images[i];
        const PictureOptions options = {.has_color_key = image->has_color_key,
                                        .color_key = pen_color(image->color_key, 1)};
        g_autoptr(GError) error = NULL;
        if (!gallery_load(painter->map_gallery, image->path, &options, &painter->map_images[i],
                          &error))
            diagnostics_warn(diagnostics, (Place){.file = image->path}, "%s", error->message);
    }
}

void field_painter_set_pictures(FieldPainter *painter, const StagePictures *pictures) {
    painter->art.own = pictures;
}

// The largest box of this aspect in the middle of `rect`.
static DrawRect fitted(DrawRect rect, float aspect) {
    const float width = fminf(rect.w, rect.h * aspect);
    const float height = width / aspect;
    return (DrawRect){rect.x + (rect.w - width) / 2, rect.y + (rect.h - height) / 2, width, height};
}

// The list keeps pointers to the sprites, so their room is made before the first is queued.
static void make_room(FieldPainter *painter, const ShmupView *view) {
    const size_t things = view->effect_count + view->warning_count + view->beam_count + 1;
    const size_t most = 3 * (view->bullet_count + view->shot_count) + 2 * view->pickup_count +
                        SPRITES_PER_ENEMY * view->enemy_count + SPRITES_PER_THING * things;
    if (most > painter->sprites->len)
        g_array_set_size(painter->sprites, (guint)most);
}

// Only the ground shakes and flashes: what has to be dodged stays where it is and as it looks.
static void draw_backdrop(const FieldPainter *painter, FieldPen *pen, const FieldFrame *frame) {
    const ShmupView *view = frame->view;
    ViewLane lane = view->lane;
    if (lane.map != painter->map)
        lane.map = NULL;
    if (pen->allows_flashes) {
        lane.camera.x += SHAKE_PIXELS * view->status.shake * sin(71 * pen->time_s);
        lane.camera.y += SHAKE_PIXELS * view->status.shake * sin(53 * pen->time_s);
    } else {
        lane.brightness = lane.steady_brightness;
    }
    backdrop_draw(pen, &lane, painter->map_images, pen->allows_flashes ? view->status.pulse : 0,
                  &frame->song);
    if (pen->allows_flashes && view->status.flash > 0)
        draw_list_add_box(
            pen->list, (DrawBox){.rect = pen_rect(pen, 0, 0, FIELD_WIDTH, FIELD_HEIGHT),
                                 .color = pen_color(0xdce8ff, FLASH_ALPHA * view->status.flash)});
}

void field_painter_draw(FieldPainter *painter, const FieldFrame *frame, DrawList *list,
                        DrawRect rect) {
    const ShmupView *view = frame->view;
    const DrawRect field = fitted(rect, (float)FIELD_WIDTH / FIELD_HEIGHT);
    make_room(painter, view);
    FieldPen pen = {.list = list,
                    .art = &painter->art,
                    .origin = {field.x, field.y},
                    .scale = field.w / FIELD_WIDTH,
                    .time_s = frame->time_s,
                    .allows_flashes = frame->allows_flashes,
                    .sprites = &g_array_index(painter->sprites, DrawSprite, 0),
                    .sprite_capacity = painter->sprites->len};
    const DrawClip outer = draw_list_narrow_clip(list, field);
    draw_backdrop(painter, &pen, frame);
    strike_marks_draw_overdrive(&pen, view);
    draw_enemies(&pen, view, true);
    draw_shots(&pen, view);
    draw_enemies(&pen, view, false);
    strike_marks_draw_goals(&pen, view);
    strike_marks_draw_pickups(&pen, view);
    if (frame->ghost)
        draw_ghost(&pen, frame->ghost);
    draw_effects(&pen, view);
    draw_ship(&pen, view);
    draw_warnings(&pen, view);
    strike_marks_draw_dial(&pen, view);
    draw_beams(&pen, view);
    draw_bullets(&pen, view);
    draw_small_enemies(&pen, view);
    strike_marks_draw_next_ring(&pen, view);
    draw_hitbox(&pen, &view->ship);
    draw_list_restore_clip(list, outer);
}

static void draw_blip(DrawList *list, DrawRect map, DrawPoint at, DrawBox look) {
    look.rect.x = map.x + map.w * at.x - look.rect.w / 2;
    look.rect.y = map.y + map.h * at.y - look.rect.h / 2;
    draw_list_add_box(list, look);
}

void field_painter_draw_radar(const ViewRadar *radar, DrawList *list, DrawRect rect) {
    // Shape as well as colour tells them apart.
    static const DrawBox ICONS[ICON_COUNT] = {
        [ICON_ROBOT] = {.rect = {.w = 5, .h = 5}, .radius = 2.5f, .color = {255, 90, 102, 255}},
        [ICON_TANK] = {.rect = {.w = 7, .h = 4}, .color = {255, 165, 61, 255}},
        [ICON_BUILDING] = {.rect = {.w = 7, .h = 7},
                           .border = 1.5f,
                           .border_color = {255, 225, 77, 255}},
        [ICON_BOSS] = {.rect = {.w = 13, .h = 13},
                       .radius = 6.5f,
                       .border = 3,
                       .border_color = {255, 102, 201, 255}},
    };
    static const DrawBox GOAL = {.rect = {.w = 15, .h = 15},
                                 .radius = 7.5f,
                                 .border = 1.5f,
                                 .border_color = {255, 200, 61, 255}};
    static const DrawBox SHIP = {.rect = {.w = 8, .h = 8},
                                 .radius = 4,
                                 .color = {255, 255, 255, 255},
                                 .border = 2,
                                 .border_color = {77, 216, 230, 255}};
    if (!radar->is_shown)
        return;
    const DrawRect map = fitted(rect, radar->aspect);
    const DrawClip outer = draw_list_narrow_clip(list, map);
    draw_list_add_box(list, (DrawBox){.rect = map,
                                      .radius = 4,
                                      .color = draw_color(0x060912d0),
                                      .border = 1,
                                      .border_color = draw_color(0x4dd8e630)});
    draw_list_add_box(list, (DrawBox){.rect = {map.x + map.w * radar->x, map.y + map.h * radar->y,
                                               map.w * radar->width, map.h * radar->height},
                                      .color = draw_color(0x4dd8e618),
                                      .border = 1,
                                      .border_color = draw_color(0x4dd8e670)});
    for (size_t i = 0; i < radar->blip_count; i++) {
        const ViewBlip *blip = &radar->blips[i];
        draw_blip(list, map, (DrawPoint){blip->x, blip->y}, ICONS[blip->icon]);
        if (blip->is_goal)
            draw_blip(list, map, (DrawPoint){blip->x, blip->y}, GOAL);
    }
    draw_blip(list, map, (DrawPoint){radar->ship_x, radar->ship_y}, SHIP);
    draw_list_restore_clip(list, outer);
}

// The side of a square round the boss's middle that holds it whole, or 0 if its portrait is not one
// of its parts. It goes in steps, or the picture would breathe as the parts move.
static float assembled_side(const FieldPen *pen, const ShmupView *view) {
    const float step = 32;
    float reach = 0;
    bool has_portrait = false;
    for (size_t i = 0; i < view->enemy_count; i++) {
        const ViewSprite *part = &view->enemies[i];
        const float offset = fmaxf(fabsf(part->x - view->boss.x), fabsf(part->y - view->boss.y));
        if (part->is_boss)
            reach = fmaxf(reach, offset + 0.45f * pen_craft_side(pen, part));
        has_portrait |= part->is_boss && part->art == view->boss.portrait;
    }
    return has_portrait ? step * ceilf(2 * reach / step) : 0;
}

void field_painter_draw_portrait(const FieldPainter *painter, const ShmupView *view, DrawList *list,
                                 DrawRect rect) {
    const ViewBoss *boss = &view->boss;
    const DrawRect box = fitted(rect, 1);
    const ViewSprite hull = {.art = boss->portrait, .color = boss->color, .scale = 1, .alpha = 1};
    FieldPen pen = {
        .list = list, .art = &painter->art, .origin = {box.x + box.w / 2, box.y + box.h / 2}};
    if (!boss->has_portrait || pen_craft_side(&pen, &hull) <= 0)
        return;
    const float side = assembled_side(&pen, view);
    pen.scale = box.h / (side > 0 ? side : pen_craft_side(&pen, &hull));
    if (side <= 0)
        draw_sprite(&pen, &hull, 1);
    for (size_t i = 0; side > 0 && i < view->enemy_count; i++) {
        ViewSprite part = view->enemies[i];
        part.x -= boss->x;
        part.y -= boss->y;
        if (part.is_boss)
            draw_sprite(&pen, &part, 1);
    }
}
