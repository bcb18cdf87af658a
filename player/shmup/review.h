// Finds what a designer can hardly have meant, though the stage plays: for `stage check` and the
// preview. It only ever warns.
#pragma once

#include "shmup/map/tile_map.h"
#include "shmup/plan.h"

// Waves, phases and volleys that come after the end, and waves that never come into the field.
void stage_review(const StagePlan *plan, Diagnostics *diagnostics);

// For a map with no stage: objects that almost name an entity of the library.
void stage_review_map(const TileMap *map, const char *path, Diagnostics *diagnostics);
