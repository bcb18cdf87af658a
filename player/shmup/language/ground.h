// The ground of a stage: its map, or terrain made from a seed.
#pragma once

#include "shmup/language/symbol_table.h"
#include "shmup/map/tile_map.h"

typedef struct {
    TileMap *map;
    Point size; // in pixels
    double tile_size;
} StageGround;

// Loads or makes the map. What a run needs of it, its size and a Ground block for
// each object that names an entity, is written into the stage's own block, so
// that the stage must be bound again, and its resolved text needs no map.
void ground_load(StageGround *ground, SymbolTable *symbols, const StageDef *stage);

// Warns of each class, or name of an object without one, that is a slip away from an entity's,
// and of each enemy that stands outside `size`.
void ground_review_objects(SymbolTable *symbols, const TileMap *map, Point size, const char *path);
