#include "screens/shmup/field/field_painter.h"

#include "screens/shmup/field/field_layers.h"
#include "shmup/map/tile_map.h"

#define SHAKE_PIXELS 4
#define FLASH_ALPHA 0.22f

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

// The largest box of this aspect in the middle of `rect`.
static DrawRect fitted(DrawRect rect, float aspect) {
    const float width = fminf(rect.w, rect.h * aspect);
    const float height = width / aspect;
    return (DrawRect){rect.x + (rect.w - width) / 2, rect.y + (rect.h - height) / 2, width, height};
}

// The list keeps pointers to the sprites, so their room is made before the first is queued.
static void make_room(FieldPainter *painter, const ShmupView *view) {
    const size_t things = view->effect_count + view->warning_count + view->beam_count + 1;
    const size_t most =
        2 * view->bullet_count + view->enemy_count + view->shot_count + SPRITES_PER_THING * things;
    if (most > painter->sprites->len)
        g_array_set_size(painter->sprites, (guint)most);
}

// Only the ground shakes and flashes: what has to be dodged stays where it is and as it looks.
static void draw_backdrop(const FieldPainter *painter, FieldPen *pen, const ShmupView *view) {
    ViewLane lane = view->lane;
    if (lane.map != painter->map)
        lane.map = NULL;
    if (pen->allows_flashes) {
        lane.camera.x += SHAKE_PIXELS * view->status.shake * sin(71 * pen->time_s);
        lane.camera.y += SHAKE_PIXELS * view->status.shake * sin(53 * pen->time_s);
    } else {
        lane.brightness = lane.steady_brightness;
    }
    draw_ground(pen, &lane, painter->map_images);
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
    draw_backdrop(painter, &pen, view);
    draw_enemies(&pen, view, true);
    draw_shots(&pen, view);
    draw_enemies(&pen, view, false);
    if (frame->ghost)
        draw_ghost(&pen, frame->ghost);
    draw_ship(&pen, view);
    draw_effects(&pen, view);
    draw_warnings(&pen, view);
    draw_beams(&pen, view);
    draw_bullets(&pen, view);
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
    for (size_t i = 0; i < radar->blip_count; i++)
        draw_blip(list, map, (DrawPoint){radar->blips[i].x, radar->blips[i].y},
                  ICONS[radar->blips[i].icon]);
    draw_blip(list, map, (DrawPoint){radar->ship_x, radar->ship_y}, SHIP);
    draw_list_restore_clip(list, outer);
}

void field_painter_draw_portrait(const FieldPainter *painter, const ViewBoss *boss, DrawList *list,
                                 DrawRect rect) {
    const Art art = boss->portrait;
    if (!boss->has_portrait || art >= ART_FIRST_BULLET || !painter->art.craft[art].id)
        return;
    const DrawRect box = fitted(rect, 1);
    FieldPen pen = {.list = list,
                    .art = &painter->art,
                    .origin = {box.x + box.w / 2, box.y + box.h / 2},
                    .scale = box.h / painter->art.craft[art].height};
    const ViewSprite sprite = {.art = art, .scale = 1};
    pen_craft(&pen, &sprite, CRAFT_HULL, 1, DRAW_WHITE);
    pen_craft(&pen, &sprite, CRAFT_ACCENT, 1, pen_stage_color(boss->color, 1));
}
