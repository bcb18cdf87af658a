// The ground of a stage: an orthogonal Tiled map (TMX), a grid of <tilerow> and <tilecol>, or one
// built in code. Draw it with map_walk.h.
//
// Positions are map pixels from the top left of the map, y down. An infinite map is moved so that
// this holds for it too. A map never changes once it is made, and its strings are never NULL.
#pragma once

#include "base/diagnostics.h"

#include <stdint.h>

// A cell is 0 for nothing, or a tile's number with any of these. The swap comes first.
#define MAP_CELL_FLIP_X 0x80000000U
#define MAP_CELL_FLIP_Y 0x40000000U
#define MAP_CELL_SWAP_XY 0x20000000U
#define MAP_CELL_TILE 0x0FFFFFFFU

typedef struct {
    const char *path; // ready to open
    bool has_color_key;
    uint32_t color_key; // 0xRRGGBB: this colour is transparent
} MapImage;

typedef struct {
    const char *name;
    const char *value; // as written
} MapProperty;

typedef struct {
    const MapProperty *items;
    size_t count;
} MapProperties;

typedef enum {
    MAP_RECTANGLE,
    MAP_ELLIPSE,
    MAP_POINT,
    MAP_POLYGON,
    MAP_POLYLINE,
    MAP_TEXT,
    MAP_TILE,
} MapShape;

typedef struct {
    double x, y;
} MapPoint;

// With its template applied, and its layer's offset.
typedef struct {
    int line; // in the map's file
    const char *name;
    const char *kind; // Tiled's class, or type; a tile object without one has its tile's
    MapShape shape;
    bool visible;    // it and its layer
    MapPoint origin; // Tiled's x and y, about which it is rotated
    MapPoint centre; // where an enemy stands
    double width, height;
    double rotation;                                                    // degrees, clockwise
    MapProperties own_properties, template_properties, tile_properties; // see map_object_property()
} MapObject;

typedef struct TileMap {
    int width, height;           // in tiles, as the file declares them
    int tile_width, tile_height; // of the grid
    // What a loop repeats and a camera stays within. For an infinite map: what has tiles.
    int pixel_width, pixel_height;
    bool infinite;
    uint32_t background; // 0xAARRGGBB; 0 if none

    // Over all tile layers, hidden ones too.
    size_t tile_layer_count;
    size_t filled_cell_count;

    MapObject *objects; // of all layers, in file order
    size_t object_count;
    MapImage *images; // those that were found; load them all before drawing
    size_t image_count;
    const char **includes; // the paths of its tilesets and templates
    size_t include_count;

    struct MapContent *content; // private
} TileMap;

// A picture cut into tiles, which are numbered in rows from its top left.
typedef struct {
    const char *path; // ready to open; NULL only checks the map, and draws nothing
    int tile_width, tile_height;
    int columns; // 0 takes them from the picture, which must then be a PNG
} TileSheet;

// Reads either kind of file. `sheet` is for a <tilerow> map, which names none of its own and where
// 0 is the first tile; it may be NULL. Returns NULL after adding the errors to `diagnostics`.
// A missing picture is a warning.
TileMap *tile_map_load(const char *path, const TileSheet *sheet, Diagnostics *diagnostics);

void tile_map_free(TileMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TileMap, tile_map_free)

// How a layer is drawn.
typedef struct {
    MapPoint offset;
    MapPoint parallax; // 1 moves with the ground; less is farther away
    float tint[4];     // red, green, blue and opacity, 0 to 1
} MapLayerStyle;

#define MAP_LAYER_PLAIN ((MapLayerStyle){.parallax = {1, 1}, .tint = {1, 1, 1, 1}})

// A map in code: make it empty, then add its layers from the bottom up, before anything draws it.
TileMap *tile_map_new(int width, int height, int tile_width, int tile_height);
// Copies width x height cells, row by row. A cell is 0 for nothing, or 1 + a tile of `sheet` with
// any MAP_CELL flags.
void tile_map_add_layer(TileMap *map, const TileSheet *sheet, const uint32_t *cells,
                        MapLayerStyle style);

// The cell of a tile layer, counted from the bottom layer and the top left; 0 outside the map.
uint32_t tile_map_cell(const TileMap *map, size_t layer, int column, int row);

// The value of an object's property, or else of its template's or its tile's; NULL if none has it.
const char *map_object_property(const MapObject *object, const char *name);

// Generated ground: smooth noise, cut at one height into low and high ground.

// Hills and valleys that repeat without a seam, on a sheet laid out as art.h says.
TileMap *terrain_new(const TileSheet *sheet, uint64_t seed);
