// Lists what a camera sees of a map, back to front. It allocates nothing, and its cost depends on
// the size of the view, not of the map.
#pragma once

#include "shmup/map/tile_map.h"

typedef struct {
    double x, y; // the view's top left, in map pixels
    double width, height;
    bool loop_x, loop_y; // the map repeats for ever along that axis
    double time_s;       // song time, for animated tiles
} MapView;

// Part of an image to draw: flip it, stretch it to `width` x `height`, then rotate it about its
// centre.
typedef struct {
    uint32_t image; // index into TileMap.images
    int source_x, source_y, source_width, source_height;
    float centre_x, centre_y; // from the view's top left
    float width, height;
    float rotation; // degrees, clockwise
    bool flip_x, flip_y;
    float tint[4]; // red, green, blue and opacity, to multiply by
} MapQuad;

typedef void (*MapVisitor)(void *user, const MapQuad *quad);

// Calls `visit` for each tile, tile object and image layer that touches the view.
void map_walk(const TileMap *map, const MapView *view, MapVisitor visit, void *user);
