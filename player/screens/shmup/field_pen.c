#include "screens/shmup/field_pen.h"

#include "base/paths.h"

#include <math.h>

static SkinPicture load(Gallery *gallery, const char *folder, const char *name,
                        Diagnostics *diagnostics) {
    g_autofree char *file = g_strconcat("charts/shmup/", folder, name, ".svg", NULL);
    g_autofree char *path = paths_bundled(file);
    g_autoptr(GError) error = NULL;
    SkinPicture picture = {0};
    if (!gallery_load(gallery, path, NULL, &picture, &error))
        diagnostics_warn(diagnostics, (Place){.file = path}, "%s", error->message);
    return picture;
}

static DrawCell cell_at(uint32_t cell) {
    const DrawPoint centre = bullet_cell_centre(cell);
    const BulletShape shape = cell < FIRST_PARTICLE_CELL
                                  ? bullet_shape((Art)(ART_FIRST_BULLET + cell % BULLET_KINDS))
                                  : (BulletShape){PARTICLE_RADIUS, PARTICLE_RADIUS};
    const DrawRect from = {centre.x - shape.half_width, centre.y - shape.half_height,
                           2 * shape.half_width, 2 * shape.half_height};
    return (DrawCell){.from = from, .width = from.w, .height = from.h};
}

void field_art_load(FieldArt *art, Gallery *gallery, Diagnostics *diagnostics) {
    for (Art craft = 0; craft < ART_FIRST_BULLET; craft++)
        art->craft[craft] = load(gallery, "craft/", ART_NAMES[craft], diagnostics);
    art->bullets = load(gallery, "", "bullets", diagnostics);
    for (uint32_t cell = 0; cell < BULLET_CELLS; cell++)
        art->bullet_cells[cell] = cell_at(cell);
    for (Art any = 0; any < ART_COUNT; any++) {
        art->bullet_scales[any] = (float)(1 / art_radius(any));
        // Upright sprites are the cheaper to draw, and a round one looks the same.
        const BulletShape shape = bullet_shape(any);
        art->bullet_turns[any] = shape.half_width != shape.half_height || any == ART_STAR;
    }
}

DrawColor pen_color(uint32_t rgb, float alpha) {
    return draw_color(rgb << 8 | (uint8_t)(255 * share_clamp(alpha)));
}

DrawColor pen_stage_color(StageColor color, float alpha) {
    return pen_color(stage_color_rgb(color), alpha);
}

DrawPoint pen_point(const FieldPen *pen, float x, float y) {
    return (DrawPoint){pen->origin.x + x * pen->scale, pen->origin.y + y * pen->scale};
}

DrawRect pen_rect(const FieldPen *pen, float x, float y, float width, float height) {
    const DrawPoint corner = pen_point(pen, x, y);
    return (DrawRect){corner.x, corner.y, width * pen->scale, height * pen->scale};
}

static DrawBox circle_box(const FieldPen *pen, float x, float y, float radius) {
    radius = fmaxf(radius, 0);
    return (DrawBox){.rect = pen_rect(pen, x - radius, y - radius, 2 * radius, 2 * radius),
                     .radius = radius * pen->scale};
}

DrawItem *pen_disc(FieldPen *pen, float x, float y, float radius, DrawColor color) {
    DrawBox box = circle_box(pen, x, y, radius);
    box.color = color;
    return draw_list_add_box(pen->list, box);
}

DrawItem *pen_ring(FieldPen *pen, float x, float y, float radius, float width, DrawColor color) {
    DrawBox box = circle_box(pen, x, y, radius);
    box.border = fminf(width * pen->scale, box.radius);
    box.border_color = color;
    return draw_list_add_box(pen->list, box);
}

DrawItem *pen_line(FieldPen *pen, DrawPoint from, DrawPoint to, float width, DrawColor color) {
    return draw_list_add_line(pen->list, (DrawLine){.from = pen_point(pen, from.x, from.y),
                                                    .to = pen_point(pen, to.x, to.y),
                                                    .width = width * pen->scale,
                                                    .color = color});
}

void pen_arc(FieldPen *pen, DrawPoint centre, float radius, float width, float share,
             DrawColor color) {
    const int segments = 32;
    DrawPoint from = {centre.x, centre.y - radius};
    for (int i = 0; (float)i < share * (float)segments && i < segments; i++) {
        const float radians = 2 * (float)G_PI * fminf(share, (float)(i + 1) / (float)segments);
        const DrawPoint to = {centre.x + radius * sinf(radians), centre.y - radius * cosf(radians)};
        pen_line(pen, from, to, width, color);
        from = to;
    }
}

// A picture that is missing must still be seen, since what it stands for can hurt.
static const SkinPicture *craft_picture(const FieldArt *pictures, Art art) {
    return &pictures->craft[art < ART_FIRST_BULLET ? art : ART_SENTRY];
}

float pen_craft_side(const FieldPen *pen, const ViewSprite *sprite) {
    const SkinPicture *own = stage_pictures_find(pen->art->own, sprite->art);
    const float side = own                          ? fmaxf(own->width, own->height)
                       : art_is_bullet(sprite->art) ? 4 * (float)art_radius(sprite->art)
                                                    : craft_picture(pen->art, sprite->art)->height;
    return side * fabsf(sprite->scale);
}

DrawItem *pen_craft(FieldPen *pen, const ViewSprite *sprite, CraftLayer layer, float width_factor,
                    DrawColor tint) {
    const SkinPicture *own = stage_pictures_find(pen->art->own, sprite->art);
    const SkinPicture *picture = own ? own : craft_picture(pen->art, sprite->art);
    const float side = picture->height;
    const DrawRect from = own ? (DrawRect){0, 0, own->width, own->height}
                              : (DrawRect){layer == CRAFT_ACCENT ? side : 0, 0, side, side};
    const float height = from.h * fabsf(sprite->scale);
    const float width = from.w * fabsf(sprite->scale) * width_factor;
    DrawItem *item = draw_list_add_picture(
        pen->list, (DrawPicture){.picture = own && layer == CRAFT_ACCENT ? 0 : picture->id,
                                 .from = from,
                                 .to = pen_rect(pen, sprite->x - width / 2, sprite->y - height / 2,
                                                width, height),
                                 .tint = tint,
                                 .flip_x = sprite->is_mirrored,
                                 .smooth = true});
    item->angle = sprite->angle;
    item->pivot = pen_point(pen, sprite->x, sprite->y);
    return item;
}

static inline DrawSprite bullet_sprite(const FieldArt *pictures, const ViewBullet *bullet) {
    // Every look that is not a bullet's still has to be seen, since it hurts.
    const Art art = art_is_bullet(bullet->art) ? (Art)bullet->art : ART_ORB;
    const float scale = bullet->radius * pictures->bullet_scales[art];
    const bool turns = pictures->bullet_turns[art];
    return (DrawSprite){.x = bullet->x,
                        .y = bullet->y,
                        .axis_x = turns ? scale * bullet->dy : scale,
                        .axis_y = turns ? -scale * bullet->dx : 0,
                        .tint = {255, 255, 255, (uint8_t)(255 * bullet->alpha)},
                        .cell = bullet_cell(art, bullet->color)};
}

static void add_bullet_of_own_color(FieldPen *pen, ViewBullet bullet) {
    const DrawColor tint = pen_stage_color(bullet.color, bullet.alpha);
    bullet.color = BULLET_BODY_ROW;
    pen->sprites[pen->sprite_count] = bullet_sprite(pen->art, &bullet);
    pen->sprites[pen->sprite_count++].tint = tint;
    bullet.color = BULLET_CORE_ROW;
    if (pen->sprite_count < pen->sprite_capacity)
        pen->sprites[pen->sprite_count++] = bullet_sprite(pen->art, &bullet);
}

// Draws the first bullet, and those after it that have the same picture. Returns how many.
static size_t add_bullets_of_own_art(FieldPen *pen, const ViewBullet *bullets, size_t count) {
    const Art art = bullets[0].art;
    const SkinPicture *picture = stage_pictures_find(pen->art->own, art);
    const float hit_radius = fminf(picture->width, picture->height) / 4;
    pen_flush(pen, DRAW_BLEND_ALPHA);
    DrawSprite *sprites = pen->sprites + pen->sprite_count;
    size_t taken = 0;
    for (; taken < count && bullets[taken].art == art && pen->sprite_count < pen->sprite_capacity;
         taken++) {
        const ViewBullet *bullet = &bullets[taken];
        const float scale = bullet->radius / hit_radius;
        pen->sprites[pen->sprite_count++] =
            (DrawSprite){.x = bullet->x,
                         .y = bullet->y,
                         .axis_x = scale * bullet->dy,
                         .axis_y = -scale * bullet->dx,
                         .tint = pen_color(0xffffff, bullet->alpha)};
    }
    draw_list_add_sprites(pen->list, (DrawSprites){.picture = picture->id,
                                                   .cells = stage_pictures_cell(pen->art->own, art),
                                                   .cell_count = 1,
                                                   .sprites = sprites,
                                                   .count = (uint32_t)taken,
                                                   .origin = pen->origin,
                                                   .scale = pen->scale,
                                                   .smooth = true});
    pen->flushed_count = pen->sprite_count;
    return taken;
}

// Likewise, while they have the sheet's looks and colours. Nearly all do, so this loop is tight.
static size_t add_plain_bullets(FieldPen *pen, const ViewBullet *bullets, size_t count) {
    count = MIN(count, pen->sprite_capacity - pen->sprite_count);
    DrawSprite *restrict sprites = pen->sprites + pen->sprite_count;
    const FieldArt *art = pen->art;
    size_t taken = 0;
    do {
        sprites[taken] = bullet_sprite(art, &bullets[taken]);
        taken++;
    } while (taken < count && bullets[taken].art < ART_COUNT && bullets[taken].color < COLOR_COUNT);
    pen->sprite_count += taken;
    return taken;
}

void pen_bullets(FieldPen *pen, const ViewBullet *bullets, size_t count) {
    for (size_t i = 0; i < count && pen->sprite_count < pen->sprite_capacity;) {
        if (bullets[i].art >= ART_COUNT && stage_pictures_find(pen->art->own, bullets[i].art))
            i += add_bullets_of_own_art(pen, &bullets[i], count - i);
        else if (bullets[i].color >= COLOR_COUNT)
            add_bullet_of_own_color(pen, bullets[i++]);
        else
            i += add_plain_bullets(pen, &bullets[i], count - i);
    }
}

void pen_particle(FieldPen *pen, Particle particle, DrawPoint at, float radius, float radians,
                  DrawColor tint) {
    const float scale = radius / PARTICLE_RADIUS;
    if (pen->sprite_count == pen->sprite_capacity)
        return;
    pen->sprites[pen->sprite_count++] = (DrawSprite){.x = at.x,
                                                     .y = at.y,
                                                     .axis_x = scale * cosf(radians),
                                                     .axis_y = scale * sinf(radians),
                                                     .tint = tint,
                                                     .cell = particle_cell(particle)};
}

void pen_flush(FieldPen *pen, DrawBlend blend) {
    if (pen->sprite_count == pen->flushed_count)
        return;
    const DrawSprites batch = {.picture = pen->art->bullets.id,
                               .cells = pen->art->bullet_cells,
                               .cell_count = BULLET_CELLS,
                               .sprites = pen->sprites + pen->flushed_count,
                               .count = (uint32_t)(pen->sprite_count - pen->flushed_count),
                               .origin = pen->origin,
                               .scale = pen->scale,
                               .smooth = true};
    draw_list_add_sprites(pen->list, batch)->blend = blend;
    pen->flushed_count = pen->sprite_count;
}
