// Generated ground: smooth noise, cut at one height into low and high ground.
#pragma once

#include "shmup/map/tile_map.h"

// Hills and valleys that repeat without a seam, on a sheet laid out as art.h says.
TileMap *terrain_new(const TileSheet *sheet, uint64_t seed);
