#include "screens/shmup/field/field_layers.h"
#include "shmup/map/map_walk.h"

typedef struct {
    FieldPen *pen;
    const SkinPicture *images;
    float brightness;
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
        .tint = {channel(quad->tint[0] * ground->brightness),
                 channel(quad->tint[1] * ground->brightness),
                 channel(quad->tint[2] * ground->brightness), channel(quad->tint[3])},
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

void draw_ground(FieldPen *pen, const ViewLane *lane, const SkinPicture *images) {
    const uint32_t night = 0x0a0c1c;
    const bool has_background = lane->map && lane->map->background;
    DrawColor under = pen_color(has_background ? lane->map->background & 0xffffff : night, 1);
    if (has_background)
        under = (DrawColor){(uint8_t)(under.r * lane->brightness),
                            (uint8_t)(under.g * lane->brightness),
                            (uint8_t)(under.b * lane->brightness), 255};
    draw_list_add_box(pen->list, (DrawBox){.rect = pen_rect(pen, 0, 0, FIELD_WIDTH, FIELD_HEIGHT),
                                           .color = under});
    if (!lane->map) {
        draw_stars(pen);
        return;
    }
    Ground ground = {.pen = pen, .images = images, .brightness = lane->brightness};
    const MapView view = {.x = lane->camera.x,
                          .y = lane->camera.y,
                          .width = FIELD_WIDTH,
                          .height = FIELD_HEIGHT,
                          .loop_x = lane->wraps,
                          .loop_y = lane->wraps,
                          .time_s = pen->time_s};
    map_walk(lane->map, &view, draw_quad, &ground);
}
