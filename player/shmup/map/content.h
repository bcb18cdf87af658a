// The inside of a TileMap: what its readers fill in and the walk draws from. Positions here are the
// file's own; `corner` says where the map's top left is among them.
#pragma once

#include "shmup/map/sprite_grid.h"
#include "shmup/map/tile_map.h"

enum { NO_IMAGE = -1 };

typedef struct {
    int x, y, width, height;
} MapRect;

// Part of one of the map's images.
typedef struct {
    int32_t image; // or NO_IMAGE
    MapRect source;
} MapPicture;

typedef struct {
    uint32_t tile;
    int64_t ends_ms; // from the start of the loop
} MapFrame;

// A tile that its tileset says something about.
typedef struct {
    uint32_t id;
    MapPicture picture; // in a collection of images
    const MapFrame *frames;
    size_t frame_count;
    const char *kind;
    MapProperties properties;
} MapTile;

typedef struct Tileset {
    bool is_sheet; // one image cut into a grid; or else a collection
    int32_t image;
    int tile_width, tile_height, margin, spacing, columns;
    uint32_t tile_count; // of a sheet; 0 if unknown
    int largest_side;    // of any tile
    MapPoint offset;
    MapPoint anchor;   // the part of a tile object that its position names, 0 to 1
    bool fits_grid;    // tiles are drawn at the size of the map's cells
    bool keeps_aspect; // when drawn at another size
    MapTile *tiles;    // by id
    size_t described_count;
} Tileset;

// Cells from `first_gid` up to the next range's are this tileset's.
typedef struct {
    uint32_t first_gid;
    const Tileset *tileset;
} TileRange;

typedef struct {
    MapRect area; // in cells
    uint32_t *cells;
    double overhang; // how far a tile may reach outside its cell, in pixels
} CellGrid;

typedef enum { LAYER_TILES, LAYER_SPRITES, LAYER_IMAGE } LayerKind;

typedef struct {
    LayerKind kind;
    bool visible;
    MapLayerStyle style;
    CellGrid grid;
    SpriteGrid *sprites;
    MapPicture picture;
    bool repeat_x, repeat_y;
} MapLayer;

typedef struct MapContent {
    GArray *layers; // MapLayer, from the bottom up
    GArray *ranges; // TileRange, by first_gid
    GArray *objects, *images;
    GHashTable *image_numbers; // "path key" -> index + 1
    MapRect area;              // in cells
    MapPoint corner;
    MapPoint parallax_origin;
    bool draws_leftwards, draws_upwards;
    GStringChunk *strings;
    GPtrArray *blocks;
} MapContent;

// Zeroed memory, and a copy of a string, that last as long as the map.
void *map_allocate(TileMap *map, size_t count, size_t size);
const char *map_keep_text(TileMap *map, const char *text);

// The index of this image, which is added if it is new.
int32_t map_add_image(TileMap *map, MapImage image);
// Adds a tileset for `sheet`, whose first tile is `first_gid`.
void map_add_sheet(TileMap *map, const TileSheet *sheet, uint32_t first_gid);
// Adds a layer whose tilesets are in place. For tiles, returns the first gid that none of them
// has, or 0.
uint32_t map_add_layer(TileMap *map, MapLayer layer);
// Makes `area` the map's, and moves the objects to match.
void map_set_area(TileMap *map, MapRect area);

// The size in a PNG's header; false for any other file.
bool map_read_png_size(const char *path, int *width, int *height);

// NULL if no tileset has that cell's tile; otherwise `id` is the tile within it.
const Tileset *map_find_tileset(const MapContent *content, uint32_t cell, uint32_t *id);
const MapTile *tileset_find_tile(const Tileset *tileset, uint32_t id);
// What a tile shows at a time: it may be animated.
MapPicture tileset_picture(const Tileset *tileset, uint32_t id, int64_t time_ms);

static inline uint32_t cell_grid_at(const CellGrid *grid, int64_t column, int64_t row) {
    column -= grid->area.x;
    row -= grid->area.y;
    bool inside = column >= 0 && column < grid->area.width && row >= 0 && row < grid->area.height;
    return inside ? grid->cells[row * grid->area.width + column] : 0;
}

// The least that holds both; an empty one counts for nothing.
static inline MapRect map_rect_union(MapRect a, MapRect b) {
    if (a.width == 0 || a.height == 0)
        return b;
    if (b.width == 0 || b.height == 0)
        return a;
    MapRect both = {.x = MIN(a.x, b.x), .y = MIN(a.y, b.y)};
    both.width = MAX(a.x + a.width, b.x + b.width) - both.x;
    both.height = MAX(a.y + a.height, b.y + b.height) - both.y;
    return both;
}
