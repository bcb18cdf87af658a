#include "screens/shmup/scenery/backdrop.h"

#include "screens/shmup/scenery/lands.h"
#include "screens/shmup/scenery/models.h"
#include "screens/shmup/scenery/sky.h"
#include "shmup/map/map_walk.h"

#include <math.h>

// From black to this is less than a tenth of the screen's light, so no film can count as a flash.
#define BGA_BRIGHTNESS 0.34f

typedef struct {
    FieldPen *pen;
    const SkinPicture *images;
    Rgb light;
} Ground;

static uint8_t channel(float level) {
    return (uint8_t)(255 * share_clamp(level));
}

static void draw_quad(void *data, const MapQuad *quad) {
    const Ground *ground = data;
    const DrawPicture picture = {
        .picture = ground->images[quad->image].id,
        .from = {(float)quad->source_x, (float)quad->source_y, (float)quad->source_width,
                 (float)quad->source_height},
        .to = pen_rect(ground->pen, quad->centre_x - quad->width / 2,
                       quad->centre_y - quad->height / 2, quad->width, quad->height),
        .tint = {channel(quad->tint[0] * ground->light.r), channel(quad->tint[1] * ground->light.g),
                 channel(quad->tint[2] * ground->light.b), channel(quad->tint[3])},
        .flip_x = quad->flip_x,
        .flip_y = quad->flip_y,
        .smooth = true};
    DrawItem *item = draw_list_add_picture(ground->pen->list, picture);
    item->angle = quad->rotation;
    item->pivot = pen_point(ground->pen, quad->centre_x, quad->centre_y);
}

// Two depths of stars, for a stage with no map.
static void draw_stars(FieldPen *pen) {
    const int count = 60;
    const double golden = 0.6180339887;
    for (int i = 0; i < count; i++) {
        const double speed = i % 3 ? 18 : 44;
        const double y =
            fmod(FIELD_HEIGHT * (golden * i * i + 1) + speed * pen->time_s, FIELD_HEIGHT);
        pen_disc(pen, (float)(FIELD_WIDTH * fmod(golden * i, 1)), (float)y, i % 3 ? 0.6f : 0.9f,
                 pen_color(0x8890c0, 0.6f));
    }
}

static void draw_map(FieldPen *pen, const ViewLane *lane, const SkinPicture *images, Rgb light) {
    const uint32_t night = 0x0a0c1c;
    const bool has_background = lane->map && lane->map->background;
    DrawColor under = pen_color(has_background ? lane->map->background & 0xffffff : night, 1);
    if (has_background)
        under =
            (DrawColor){(uint8_t)(under.r * MIN(light.r, 1)), (uint8_t)(under.g * MIN(light.g, 1)),
                        (uint8_t)(under.b * MIN(light.b, 1)), 255};
    draw_list_add_box(pen->list, (DrawBox){.rect = pen_rect(pen, 0, 0, FIELD_WIDTH, FIELD_HEIGHT),
                                           .color = under});
    if (!lane->map) {
        draw_stars(pen);
        return;
    }
    Ground ground = {.pen = pen, .images = images, .light = light};
    const MapView view = {.x = lane->camera.x,
                          .y = lane->camera.y,
                          .width = FIELD_WIDTH,
                          .height = FIELD_HEIGHT,
                          .loop_x = lane->wraps,
                          .loop_y = lane->wraps,
                          .time_s = pen->time_s};
    map_walk(lane->map, &view, draw_quad, &ground);
}

// It fills the field, and loses its sides.
static void draw_bga(FieldPen *pen, const BgaFrame *song, float strength) {
    const DrawRect field = pen_rect(pen, 0, 0, FIELD_WIDTH, FIELD_HEIGHT);
    const uint8_t level = channel(BGA_BRIGHTNESS);
    const int shown[] = {CHART_PICTURE_BASE, CHART_PICTURE_LAYER};
    for (size_t i = 0; strength > 0 && i < G_N_ELEMENTS(shown); i++) {
        const SkinPicture *picture = &song->channels[shown[i]];
        const float scale = fminf(picture->width / field.w, picture->height / field.h);
        const DrawRect from = {(picture->width - scale * field.w) / 2,
                               (picture->height - scale * field.h) / 2, scale * field.w,
                               scale * field.h};
        if (picture->id)
            draw_list_add_picture(pen->list,
                                  (DrawPicture){.picture = picture->id,
                                                .from = from,
                                                .to = field,
                                                .tint = {level, level, level, channel(strength)},
                                                .smooth = true});
    }
}

static bool shows_map(const Vista *vista) {
    for (int row = 0; row < SOIL_ROWS; row++)
        if (vista->soils[row].presence[LAND_MAP] > 0)
            return true;
    return false;
}

void backdrop_draw(FieldPen *pen, const ViewLane *lane, const SkinPicture *images, float pulse,
                   const BgaFrame *song) {
    if (!lane->scenery) {
        draw_map(pen, lane, images, rgb_scale((Rgb){1, 1, 1}, lane->brightness));
        return;
    }
    Vista vista;
    vista_init(&vista, pen, lane, pulse, song);
    const bool has_tiles = shows_map(&vista);
    if (has_tiles)
        draw_map(pen, lane, images, rgb_scale(vista_light(&vista, 1), lane->brightness));
    lands_draw_floor(&vista);
    // A map has no floor for it to take the place of, so it stays half in sight.
    draw_bga(pen, song, vista.air.bga * (has_tiles ? 0.6f : 0.9f));
    lands_draw(&vista);
    models_draw_landmarks(&vista);
    sky_draw(&vista);
}
