#include "shmup/map/tile_map.h"

#include "base/io/files.h"
#include "base/limits.h"
#include "shmup/map/content.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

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
    int file = file_open_regular(path, NULL);
    if (file < 0)
        return false;
    bool whole = read(file, &header, sizeof header) == sizeof header;
    close(file);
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
