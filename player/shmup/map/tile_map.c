#include "shmup/map/tile_map.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/maths.h"
#include "base/rng.h"
#include "shmup/map/content.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// In a map built in code, each layer's sheet has a range of this many cell numbers.
enum { SHEET_RANGE = 1 << 20 };

static void clear_layer(void *layer) {
    sprite_grid_free(((MapLayer *)layer)->sprites);
}

TileMap *tile_map_new(int width, int height, int tile_width, int tile_height) {
    MapContent *content = g_new0(MapContent, 1);
    content->layers = g_array_new(false, false, sizeof(MapLayer));
    g_array_set_clear_func(content->layers, clear_layer);
    content->ranges = g_array_new(false, false, sizeof(TileRange));
    content->objects = g_array_new(false, false, sizeof(MapObject));
    content->images = g_array_new(false, false, sizeof(MapImage));
    content->image_numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    content->strings = g_string_chunk_new(BUFSIZ);
    content->blocks = g_ptr_array_new_with_free_func(g_free);

    TileMap *map = g_new(TileMap, 1);
    *map = (TileMap){.width = width,
                     .height = height,
                     .tile_width = MAX(tile_width, 1),
                     .tile_height = MAX(tile_height, 1),
                     .content = content};
    map_set_area(map, (MapRect){0, 0, width, height});
    return map;
}

void tile_map_free(TileMap *map) {
    if (map == NULL)
        return;
    MapContent *content = map->content;
    g_array_unref(content->layers);
    g_array_unref(content->ranges);
    g_array_unref(content->objects);
    g_array_unref(content->images);
    g_hash_table_unref(content->image_numbers);
    g_string_chunk_free(content->strings);
    g_ptr_array_unref(content->blocks);
    g_free(content);
    g_free(map);
}

void *map_allocate(TileMap *map, size_t count, size_t size) {
    void *block = g_malloc0_n(MAX(count, 1), size);
    g_ptr_array_add(map->content->blocks, block);
    return block;
}

const char *map_keep_text(TileMap *map, const char *text) {
    return *text == '\0' ? "" : g_string_chunk_insert(map->content->strings, text);
}

void map_set_area(TileMap *map, MapRect area) {
    MapContent *content = map->content;
    content->area = area;
    content->corner =
        (MapPoint){(double)area.x * map->tile_width, (double)area.y * map->tile_height};
    map->pixel_width = (int)MIN((int64_t)area.width * map->tile_width, G_MAXINT);
    map->pixel_height = (int)MIN((int64_t)area.height * map->tile_height, G_MAXINT);
    map->objects = (MapObject *)(void *)content->objects->data;
    map->object_count = content->objects->len;
    for (size_t i = 0; i < map->object_count; i++) {
        MapPoint *points[] = {&map->objects[i].origin, &map->objects[i].centre};
        for (size_t p = 0; p < G_N_ELEMENTS(points); p++) {
            points[p]->x -= content->corner.x;
            points[p]->y -= content->corner.y;
        }
    }
}

int32_t map_add_image(TileMap *map, MapImage image) {
    MapContent *content = map->content;
    g_autofree char *name =
        g_strdup_printf("%s %d %x", image.path, image.has_color_key, image.color_key);
    int number = GPOINTER_TO_INT(g_hash_table_lookup(content->image_numbers, name));
    if (number > 0)
        return number - 1;
    image.path = map_keep_text(map, image.path);
    g_array_append_val(content->images, image);
    map->images = (MapImage *)(void *)content->images->data;
    map->image_count = content->images->len;
    g_hash_table_insert(content->image_numbers, g_steal_pointer(&name),
                        GINT_TO_POINTER(map->image_count));
    return (int32_t)map->image_count - 1;
}

bool map_read_png_size(const char *path, int *width, int *height) {
    static const char START[16] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR";
    struct {
        char start[sizeof START];
        uint32_t width, height; // big-endian
    } header;
    FILE *file = file_open_regular(path, NULL);
    if (!file)
        return false;
    bool whole = fread(&header, sizeof header, 1, file) == 1;
    (void)fclose(file);
    if (!whole || memcmp(header.start, START, sizeof START) != 0)
        return false;
    *width = (int)MIN(GUINT32_FROM_BE(header.width), LIMIT_PICTURE_SIDE);
    *height = (int)MIN(GUINT32_FROM_BE(header.height), LIMIT_PICTURE_SIDE);
    return true;
}

void map_add_sheet(TileMap *map, const TileSheet *sheet, uint32_t first_gid) {
    Tileset *tileset = map_allocate(map, 1, sizeof(Tileset));
    *tileset = (Tileset){
        .is_sheet = true,
        .image = sheet->path ? map_add_image(map, (MapImage){.path = sheet->path}) : NO_IMAGE,
        .tile_width = MAX(sheet->tile_width, 1),
        .tile_height = MAX(sheet->tile_height, 1),
        .columns = sheet->columns,
        .largest_side = MAX(sheet->tile_width, sheet->tile_height),
    };
    int width = 0;
    int height = 0;
    if (sheet->path != NULL && sheet->columns == 0 &&
        map_read_png_size(sheet->path, &width, &height)) {
        tileset->columns = width / tileset->tile_width;
        tileset->tile_count = tileset->columns * (height / tileset->tile_height);
    }
    TileRange range = {.first_gid = first_gid, .tileset = tileset};
    g_array_append_val(map->content->ranges, range);
}

static double overhang_of(const TileMap *map, const Tileset *tileset) {
    int side = tileset->fits_grid ? MAX(map->tile_width, map->tile_height) : tileset->largest_side;
    return MAX(side - MIN(map->tile_width, map->tile_height), 0) +
           fmax(fabs(tileset->offset.x), fabs(tileset->offset.y));
}

static uint32_t survey_cells(TileMap *map, CellGrid *grid) {
    uint32_t unknown = 0;
    uint32_t previous = 0;
    for (size_t i = 0; i < (size_t)grid->area.width * grid->area.height; i++) {
        uint32_t gid = grid->cells[i] & MAP_CELL_TILE;
        map->filled_cell_count += gid != 0;
        if (gid == 0 || gid == previous)
            continue;
        previous = gid;
        uint32_t id = 0;
        const Tileset *tileset = map_find_tileset(map->content, gid, &id);
        if (tileset != NULL)
            grid->overhang = fmax(grid->overhang, overhang_of(map, tileset));
        else if (unknown == 0)
            unknown = gid;
    }
    return unknown;
}

uint32_t map_add_layer(TileMap *map, MapLayer layer) {
    uint32_t unknown = survey_cells(map, &layer.grid);
    map->tile_layer_count += layer.kind == LAYER_TILES;
    g_array_append_val(map->content->layers, layer);
    return unknown;
}

void tile_map_add_layer(TileMap *map, const TileSheet *sheet, const uint32_t *cells,
                        MapLayerStyle style) {
    uint32_t base = map->content->ranges->len * SHEET_RANGE;
    g_return_if_fail(base < MAP_CELL_TILE);
    map_add_sheet(map, sheet, base + 1);

    size_t count = (size_t)map->width * map->height;
    CellGrid grid = {.area = map->content->area, .cells = map_allocate(map, count, sizeof *cells)};
    for (size_t i = 0; i < count; i++)
        grid.cells[i] = (cells[i] & MAP_CELL_TILE) != 0 ? cells[i] + base : 0;
    map_add_layer(map,
                  (MapLayer){.kind = LAYER_TILES, .visible = true, .style = style, .grid = grid});
}

uint32_t tile_map_cell(const TileMap *map, size_t layer, int column, int row) {
    const MapContent *content = map->content;
    for (guint i = 0; i < content->layers->len; i++) {
        const MapLayer *found = &g_array_index(content->layers, MapLayer, i);
        if (found->kind == LAYER_TILES && layer-- == 0)
            return cell_grid_at(&found->grid, (int64_t)column + content->area.x,
                                (int64_t)row + content->area.y);
    }
    return 0;
}

static const MapProperty *find_property(MapProperties properties, const char *name) {
    for (size_t i = 0; i < properties.count; i++) {
        if (g_ascii_strcasecmp(properties.items[i].name, name) == 0)
            return &properties.items[i];
    }
    return NULL;
}

const char *map_object_property(const MapObject *object, const char *name) {
    const MapProperties lists[] = {object->own_properties, object->template_properties,
                                   object->tile_properties};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        const MapProperty *property = find_property(lists[i], name);
        if (property != NULL)
            return property->value;
    }
    return NULL;
}

// From a cell's number to the part of an image that it shows.

static int compare_with_tile(const void *id, const void *tile) {
    uint32_t wanted = *(const uint32_t *)id;
    uint32_t found = ((const MapTile *)tile)->id;
    return (wanted > found) - (wanted < found);
}

const MapTile *tileset_find_tile(const Tileset *tileset, uint32_t id) {
    if (tileset->described_count == 0)
        return NULL;
    return bsearch(&id, tileset->tiles, tileset->described_count, sizeof(MapTile),
                   compare_with_tile);
}

const Tileset *map_find_tileset(const MapContent *content, uint32_t cell, uint32_t *id) {
    uint32_t gid = cell & MAP_CELL_TILE;
    guint after = 0; // becomes the first range that starts above `gid`
    for (guint end = content->ranges->len; after < end;) {
        guint middle = after + (end - after) / 2;
        if (g_array_index(content->ranges, TileRange, middle).first_gid <= gid)
            after = middle + 1;
        else
            end = middle;
    }
    if (after == 0)
        return NULL;
    TileRange range = g_array_index(content->ranges, TileRange, after - 1);
    const Tileset *tileset = range.tileset;
    *id = gid - range.first_gid;
    bool exists = tileset->is_sheet ? tileset->tile_count == 0 || *id < tileset->tile_count
                                    : tileset_find_tile(tileset, *id) != NULL;
    return exists ? tileset : NULL;
}

static uint32_t frame_at(const MapTile *tile, int64_t time_ms) {
    int64_t loop_ms = tile->frames[tile->frame_count - 1].ends_ms;
    int64_t into_ms = loop_ms > 0 ? (time_ms % loop_ms + loop_ms) % loop_ms : -1;
    size_t frame = 0;
    for (size_t end = tile->frame_count - 1; frame < end;) {
        size_t middle = frame + (end - frame) / 2;
        if (tile->frames[middle].ends_ms <= into_ms)
            frame = middle + 1;
        else
            end = middle;
    }
    return tile->frames[frame].tile;
}

MapPicture tileset_picture(const Tileset *tileset, uint32_t id, int64_t time_ms) {
    const MapPicture nothing = {.image = NO_IMAGE};
    const MapTile *tile = tileset_find_tile(tileset, id);
    if (tile != NULL && tile->frame_count > 0) {
        id = frame_at(tile, time_ms);
        tile = tileset_find_tile(tileset, id);
    }
    if (!tileset->is_sheet)
        return tile != NULL ? tile->picture : nothing;
    if (tileset->columns == 0)
        return nothing;
    int64_t column = id % (uint32_t)tileset->columns;
    int64_t row = id / (uint32_t)tileset->columns;
    int64_t x = tileset->margin + column * (tileset->tile_width + tileset->spacing);
    int64_t y = tileset->margin + row * (tileset->tile_height + tileset->spacing);
    if (x > LIMIT_MAP_PIXELS || y > LIMIT_MAP_PIXELS)
        return nothing;
    return (MapPicture){tileset->image,
                        {(int)x, (int)y, tileset->tile_width, tileset->tile_height}};
}

enum { COLUMNS = 32, ROWS = 128 };
enum {
    ALL_LOW = 0,
    ALL_HIGH = 15,
    LOW_VARIANTS = 16,
    HIGH_VARIANTS = 20,
    PROPS = 28,
    VARIANT_COUNT = 4
};
enum { KEY_STYLE, KEY_VARIANT, KEY_PROP, KEY_NOISE };

#define VARIANT_CHANCE 0.25
#define PROP_CHANCE 0.02

typedef struct {
    uint64_t seed;
    int hill_width, hill_length; // in tiles; they divide the map's sides
    double shore;                // the height above which ground is high
} Landscape;

static double lattice_height(uint64_t seed, int column, int row) {
    Rng rng = rng_keyed(seed, column, row);
    return rng_unit(&rng);
}

static double noise(uint64_t seed, int x, int y, int width, int length) {
    int left = x / width % (COLUMNS / width);
    int right = (left + 1) % (COLUMNS / width);
    int top = y / length % (ROWS / length);
    int bottom = (top + 1) % (ROWS / length);
    double across = (double)(x % width) / width;
    return maths_lerp(
        maths_lerp(lattice_height(seed, left, top), lattice_height(seed, right, top), across),
        maths_lerp(lattice_height(seed, left, bottom), lattice_height(seed, right, bottom), across),
        (double)(y % length) / length);
}

static uint32_t is_high(const Landscape *land, int x, int y) {
    const double detail = 0.25;
    double hills = noise(rng_mix(land->seed, KEY_NOISE), x, y, land->hill_width, land->hill_length);
    double bumps = noise(rng_mix(land->seed, KEY_NOISE + 1), x, y, 2, 2);
    return maths_lerp(hills, bumps, detail) > land->shore;
}

static uint32_t ground_tile(const Landscape *land, int x, int y) {
    uint32_t tile = is_high(land, x, y) | is_high(land, x + 1, y) << 1 |
                    is_high(land, x + 1, y + 1) << 2 | is_high(land, x, y + 1) << 3;
    Rng rng = rng_keyed(land->seed, KEY_VARIANT, y * COLUMNS + x);
    if ((tile != ALL_LOW && tile != ALL_HIGH) || rng_unit(&rng) >= VARIANT_CHANCE)
        return tile;
    return (tile == ALL_LOW ? LOW_VARIANTS : HIGH_VARIANTS) + rng_below(&rng, VARIANT_COUNT);
}

TileMap *terrain_new(const TileSheet *sheet, uint64_t seed) {
    Rng style = rng_keyed(seed, KEY_STYLE, 0);
    Landscape land = {.seed = seed, .hill_width = 4};
    land.hill_length = 4 << rng_below(&style, 3);
    land.shore = rng_between(&style, 0.45, 0.58);
    g_autofree uint32_t *ground = g_new(uint32_t, COLUMNS * ROWS);
    g_autofree uint32_t *props = g_new0(uint32_t, COLUMNS * ROWS);
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        uint32_t tile = ground_tile(&land, i % COLUMNS, i / COLUMNS);
        ground[i] = 1 + tile;
        Rng rng = rng_keyed(seed, KEY_PROP, i);
        if ((tile == ALL_LOW || tile == ALL_HIGH) && rng_unit(&rng) < PROP_CHANCE)
            props[i] = 1 + PROPS + rng_below(&rng, VARIANT_COUNT);
    }
    TileMap *map = tile_map_new(COLUMNS, ROWS, sheet->tile_width, sheet->tile_height);
    tile_map_add_layer(map, sheet, ground, MAP_LAYER_PLAIN);
    tile_map_add_layer(map, sheet, props, MAP_LAYER_PLAIN);
    return map;
}
