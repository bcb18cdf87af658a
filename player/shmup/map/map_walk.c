#include "shmup/map/map_walk.h"

#include "shmup/map/content.h"

#include <math.h>
#include <string.h>

// Cells, sprites and copies looked at in one walk: a hundred times a busy screen. A map of
// one-pixel tiles in a thousand layers is cut short, and does not stall the frame.
enum { WALK_BUDGET = 1 << 20 };

// Keeps every position exact as an integer.
static const double FARTHEST = 1e15;

typedef struct {
    const TileMap *map;
    const MapView *view;
    MapVisitor visit;
    void *user;
    int64_t time_ms;
    int64_t budget;
    const MapLayer *layer;
    MapPoint corner; // the view's top left, as the layer (or this copy of it) counts
} Walk;

// Whole numbers from `first` to `last`, both included.
typedef struct {
    int64_t first, last;
} Span;

static MapBox view_box(const Walk *walk) {
    return (MapBox){walk->corner.x, walk->corner.y, walk->corner.x + walk->view->width,
                    walk->corner.y + walk->view->height};
}

// The copies of something from `start` to `end`, `period` apart, that touch a view.
static Span copies_in_view(double start, double end, double period, double view_start,
                           double view_end) {
    if (period <= 0)
        return (Span){0, start < view_end && end > view_start ? 0 : -1};
    return (Span){(int64_t)floor((view_start - end) / period) + 1,
                  (int64_t)ceil((view_end - start) / period) - 1};
}

static void emit(Walk *walk, MapPicture picture, uint32_t flags, MapSprite where) {
    bool flip_x = (flags & MAP_CELL_FLIP_X) != 0;
    bool flip_y = (flags & MAP_CELL_FLIP_Y) != 0;
    // Swapping x and y is turning the picture upside down, then a quarter turn clockwise.
    bool swapped = (flags & MAP_CELL_SWAP_XY) != 0;
    MapQuad quad = {
        .image = (uint32_t)picture.image,
        .source_x = picture.source.x,
        .source_y = picture.source.y,
        .source_width = picture.source.width,
        .source_height = picture.source.height,
        .centre_x = (float)(where.centre.x - walk->corner.x),
        .centre_y = (float)(where.centre.y - walk->corner.y),
        .width = (float)where.width,
        .height = (float)where.height,
        .rotation = (float)(where.rotation + (swapped ? 90 : 0)),
        .flip_x = swapped ? flip_y : flip_x,
        .flip_y = swapped ? !flip_x : flip_y,
    };
    if (where.tileset != NULL && where.tileset->keeps_aspect) {
        float scale =
            fminf(quad.width / (float)quad.source_width, quad.height / (float)quad.source_height);
        quad.width = (float)quad.source_width * scale;
        quad.height = (float)quad.source_height * scale;
    }
    memcpy(quad.tint, walk->layer->style.tint, sizeof quad.tint);
    walk->visit(walk->user, &quad);
}

// Tile layers

// A tile stands on the bottom left corner of its cell.
static void walk_cell(Walk *walk, uint32_t cell, int64_t column, int64_t row) {
    const TileMap *map = walk->map;
    uint32_t id = 0;
    const Tileset *tileset = map_find_tileset(map->content, cell, &id);
    if (tileset == NULL)
        return;
    MapPicture picture = tileset_picture(tileset, id, walk->time_ms);
    MapSprite where = {
        .tileset = tileset,
        .width = tileset->fits_grid ? map->tile_width : picture.source.width,
        .height = tileset->fits_grid ? map->tile_height : picture.source.height,
    };
    bool swapped = (cell & MAP_CELL_SWAP_XY) != 0;
    MapBox box = {.left = (double)column * map->tile_width + tileset->offset.x,
                  .bottom = (double)(row + 1) * map->tile_height + tileset->offset.y};
    box.right = box.left + (swapped ? where.height : where.width);
    box.top = box.bottom - (swapped ? where.width : where.height);
    where.centre = (MapPoint){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
    if (picture.image != NO_IMAGE && map_boxes_touch(box, view_box(walk)))
        emit(walk, picture, cell, where);
}

static int64_t wrap(int64_t index, int first, int count) {
    return first + ((index - first) % count + count) % count;
}

static Span within(Span span, int first, int count) {
    return (Span){MAX(span.first, first), MIN(span.last, (int64_t)first + count - 1)};
}

static void walk_tiles(Walk *walk) {
    const TileMap *map = walk->map;
    const MapContent *content = map->content;
    const CellGrid *grid = &walk->layer->grid;
    MapBox box = view_box(walk);
    double reach = grid->overhang;
    Span columns =
        copies_in_view(-reach, map->tile_width + reach, map->tile_width, box.left, box.right);
    Span rows =
        copies_in_view(-reach, map->tile_height + reach, map->tile_height, box.top, box.bottom);
    bool loop_x = walk->view->loop_x && content->area.width > 0;
    bool loop_y = walk->view->loop_y && content->area.height > 0;
    if (!loop_x)
        columns = within(columns, grid->area.x, grid->area.width);
    if (!loop_y)
        rows = within(rows, grid->area.y, grid->area.height);

    for (int64_t down = 0; down <= rows.last - rows.first && --walk->budget > 0; down++) {
        int64_t row = content->draws_upwards ? rows.last - down : rows.first + down;
        int64_t map_row = loop_y ? wrap(row, content->area.y, content->area.height) : row;
        for (int64_t on = 0; on <= columns.last - columns.first && --walk->budget > 0; on++) {
            int64_t column = content->draws_leftwards ? columns.last - on : columns.first + on;
            int64_t map_column =
                loop_x ? wrap(column, content->area.x, content->area.width) : column;
            uint32_t cell = cell_grid_at(grid, map_column, map_row);
            if (cell != 0)
                walk_cell(walk, cell, column, row);
        }
    }
}

// Object and image layers

static void walk_sprite(void *user, const MapSprite *sprite) {
    Walk *walk = user;
    MapPicture picture =
        tileset_picture(sprite->tileset, sprite->tile & MAP_CELL_TILE, walk->time_ms);
    if (picture.image != NO_IMAGE)
        emit(walk, picture, sprite->tile, *sprite);
}

static void walk_sprites(Walk *walk) {
    walk->budget -=
        (int64_t)sprite_grid_visit(walk->layer->sprites, view_box(walk), walk_sprite, walk);
}

static void walk_image(Walk *walk) {
    MapPicture picture = walk->layer->picture;
    MapSprite where = {.width = picture.source.width, .height = picture.source.height};
    where.centre = (MapPoint){where.width / 2, where.height / 2};
    emit(walk, picture, 0, where);
}

// A period of 0 means that there is only the one copy along that axis.
static void walk_copies(Walk *walk, MapBox bounds, MapPoint period, void (*walk_copy)(Walk *)) {
    MapBox box = view_box(walk);
    Span columns = copies_in_view(bounds.left, bounds.right, period.x, box.left, box.right);
    Span rows = copies_in_view(bounds.top, bounds.bottom, period.y, box.top, box.bottom);
    for (int64_t row = rows.first; row <= rows.last && --walk->budget > 0; row++) {
        for (int64_t at = columns.first; at <= columns.last && --walk->budget > 0; at++) {
            walk->corner =
                (MapPoint){box.left - (double)at * period.x, box.top - (double)row * period.y};
            walk_copy(walk);
        }
    }
}

static void walk_layer(Walk *walk) {
    const MapLayer *layer = walk->layer;
    MapPoint period = {walk->view->loop_x ? walk->map->pixel_width : 0,
                       walk->view->loop_y ? walk->map->pixel_height : 0};
    if (layer->kind == LAYER_TILES) {
        walk_tiles(walk);
    } else if (layer->kind == LAYER_SPRITES) {
        walk_copies(walk, sprite_grid_bounds(layer->sprites), period, walk_sprites);
    } else {
        MapBox bounds = {0, 0, layer->picture.source.width, layer->picture.source.height};
        period.x = layer->repeat_x ? bounds.right : period.x;
        period.y = layer->repeat_y ? bounds.bottom : period.y;
        walk_copies(walk, bounds, period, walk_image);
    }
}

// A layer lags the camera by its distance from the parallax origin x (1 - the layer's factor).
static double layer_corner(double view_start, double view_size, double origin, double offset,
                           double parallax) {
    return view_start - offset - (view_start + view_size / 2 - origin) * (1 - parallax);
}

static bool is_near(double value) {
    return fabs(value) < FARTHEST; // which NaN is not
}

void map_walk(const TileMap *map, const MapView *view, MapVisitor visit, void *user) {
    const MapContent *content = map->content;
    Walk walk = {.map = map, .view = view, .visit = visit, .user = user, .budget = WALK_BUDGET};
    walk.time_ms = is_near(view->time_s) ? (int64_t)floor(view->time_s * 1000) : 0;
    for (guint i = 0; i < content->layers->len; i++) {
        walk.layer = &g_array_index(content->layers, MapLayer, i);
        const MapLayerStyle *style = &walk.layer->style;
        walk.corner.x =
            layer_corner(view->x + content->corner.x, view->width, content->parallax_origin.x,
                         style->offset.x, style->parallax.x);
        walk.corner.y =
            layer_corner(view->y + content->corner.y, view->height, content->parallax_origin.y,
                         style->offset.y, style->parallax.y);
        if (walk.layer->visible && is_near(walk.corner.x) && is_near(walk.corner.y) &&
            is_near(view->width) && is_near(view->height))
            walk_layer(&walk);
    }
}
