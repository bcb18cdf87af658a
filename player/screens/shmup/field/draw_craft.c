// The ship, its shots and the enemies.
#include "screens/shmup/field/field_layers.h"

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
                               .color = (uint8_t)sprite->color};
    pen_bullets(pen, &bullet, 1);
    pen_flush(pen, DRAW_BLEND_ALPHA);
}

static void draw_sprite(FieldPen *pen, const ViewSprite *sprite, float width_factor) {
    if (sprite->art >= ART_FIRST_BULLET) {
        draw_as_bullet(pen, sprite);
        return;
    }
    pen_craft(pen, sprite, CRAFT_HULL, width_factor,
              dimmed(pen_color(0xffffff, sprite->alpha), sprite->darken));
    pen_craft(pen, sprite, CRAFT_ACCENT, width_factor,
              dimmed(pen_stage_color(sprite->color, sprite->alpha), sprite->darken));
    // Hits come many times a second, so the larger the craft, the less it may light up.
    const float side = pen->art->craft[sprite->art].height * sprite->scale;
    const float largest_to_whiten_fully = 24;
    const float light = sprite->whiten * sprite->alpha * fminf(1, largest_to_whiten_fully / side);
    if (light > 0 && pen->allows_flashes)
        pen_craft(pen, sprite, CRAFT_HULL, width_factor, pen_color(0xffffff, light))->blend =
            DRAW_BLEND_ADD;
}

static void draw_shadow(FieldPen *pen, ViewSprite sprite) {
    if (sprite.art >= ART_FIRST_BULLET)
        return;
    sprite.x += 7;
    sprite.y += 12;
    sprite.scale *= 0.9f;
    pen_craft(pen, &sprite, CRAFT_HULL, 1, pen_color(0, 0.28f * sprite.alpha));
}

void draw_shots(FieldPen *pen, const ShmupView *view) {
    for (size_t i = 0; i < view->shot_count; i++) {
        const ViewSprite *shot = &view->shots[i];
        if (shot->art >= ART_FIRST_BULLET)
            draw_as_bullet(pen, shot);
        else
            pen_craft(pen, shot, CRAFT_ACCENT, 1, pen_color(SHIP_RGB, 0.5f * shot->alpha));
    }
}

void draw_enemies(FieldPen *pen, const ShmupView *view, bool on_ground) {
    for (size_t i = 0; !on_ground && i < view->enemy_count; i++)
        if (!view->enemies[i].is_on_ground)
            draw_shadow(pen, view->enemies[i]);
    for (size_t i = 0; i < view->enemy_count; i++)
        if (view->enemies[i].is_on_ground == on_ground)
            draw_sprite(pen, &view->enemies[i], 1);
}

void draw_ghost(FieldPen *pen, const ViewShip *ghost) {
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

void draw_ship(FieldPen *pen, const ShmupView *view) {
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
        pen_disc(pen, ship->x, ship->y, 21, pen_color(SHIP_RGB, 0.14f * alpha));
        pen_arc(pen, (DrawPoint){ship->x, ship->y}, 21, 1.5f, ship->safety_s / SAFETY_RING_S,
                pen_color(SHIP_RGB, alpha));
    }
}

void draw_hitbox(FieldPen *pen, const ViewShip *ship) {
    if (!ship->is_alive || ship->focus <= 0)
        return;
    const float reach = 22 + 14 * (1 - ship->focus);
    pen_ring(pen, ship->x, ship->y, reach, 0.7f, pen_color(0xffffff, 0.3f * ship->focus));
    pen_disc(pen, ship->x, ship->y, ship->radius + 2.6f, pen_color(0x05060e, ship->focus));
    pen_disc(pen, ship->x, ship->y, ship->radius + 1.4f, pen_color(0xff3860, ship->focus));
    pen_disc(pen, ship->x, ship->y, ship->radius, pen_color(0xffffff, ship->focus));
}
