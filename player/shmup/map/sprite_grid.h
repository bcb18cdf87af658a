// The tile objects of one layer, filed by where they are, so that a view finds its own without
// looking at the rest and still gets them in drawing order.
#pragma once

#include "shmup/map/tile_map.h"

typedef struct {
    double left, top, right, bottom;
} MapBox;

typedef struct {
    const struct Tileset *tileset;
    uint32_t tile; // its id there, with any MAP_CELL flags
    MapPoint centre;
    double width, height, rotation;
    MapBox box; // holds all of it
} MapSprite;

typedef struct SpriteGrid SpriteGrid;

// Copies the sprites, of which there is at least one, in the order that they are drawn.
SpriteGrid *sprite_grid_new(const MapSprite *sprites, size_t count);
void sprite_grid_free(SpriteGrid *grid);

// What holds them all.
MapBox sprite_grid_bounds(const SpriteGrid *grid);

// Visits, in order, those whose box touches `box`. Returns how many it looked at.
size_t sprite_grid_visit(const SpriteGrid *grid, MapBox box,
                         void (*visit)(void *user, const MapSprite *sprite), void *user);

static inline bool map_boxes_touch(MapBox a, MapBox b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static inline MapBox map_box_union(MapBox a, MapBox b) {
    return (MapBox){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                    MAX(a.bottom, b.bottom)};
}
