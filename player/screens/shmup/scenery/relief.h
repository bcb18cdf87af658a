// The lie of a land, and what the ways of building one share.
#pragma once

#include "screens/shmup/scenery/vista.h"

// What a chance or a noise decides.
enum { HILLS = 1, BUMPS, GRAIN, MOTTLE, CLUSTER, JITTER_X, JITTER_Y, PICK, TONE, LAMP };

typedef enum { FLOOR_WATER, FLOOR_MOLTEN, FLOOR_GRID, FLOOR_STARS } FloorKind;
typedef enum { CELL_SQUARE, CELL_HEXAGON, CELL_SHARD, CELL_DIAMOND } CellShape;

typedef struct Style Style;
struct Style {
    Land land;
    void (*draw)(const Vista *vista, const Style *style);
    FloorKind floor;
    float hill_width, hill_length;
    float lift;      // added to every elevation
    float height;    // in pixels, from the shore to the top
    float rim;       // how strongly its edges shine
    bool is_cracked; // the floor shows in winding channels
    // Terraces.
    int levels;
    bool is_angular, has_shallows;
    // Blocks.
    CellShape shape;
    float cell, gap, roughness; // how far one block's height differs from the next
    void (*adorn)(const Vista *vista, const Solid *block, int64_t column, int64_t row);
};

#define SHORE_Z (-14.0f)
#define FLOOR_Z (-40.0f)

enum { MOST_COLUMNS = 64 }; // of any grid, across the field

// Land is above 0, and its heights are near 1.
float relief_elevation(const Vista *vista, const Style *style, double x, double y);
bool relief_is_clearing(const Vista *vista, DrawPoint at);
// Where a grid's point lies once it has been nudged by up to half of `reach` each way.
Point relief_nudge(const Vista *vista, int64_t column, int64_t row, Point at, float reach);
Spot relief_spot(const Vista *vista, Point on_map, float z);
// Props stand in groves.
bool relief_has_prop(const Vista *vista, int64_t column, int64_t row, Point at);
void relief_draw_props(const Vista *vista, const Style *style);

void terraces_draw(const Vista *vista, const Style *style);
void blocks_draw(const Vista *vista, const Style *style);
void blocks_add_windows(const Vista *vista, const Solid *block, int64_t column, int64_t row);
void blocks_add_furrows(const Vista *vista, const Solid *block, int64_t column, int64_t row);
void blocks_add_inlay(const Vista *vista, const Solid *block, int64_t column, int64_t row);
