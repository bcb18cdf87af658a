// A land made of one solid in each cell of a grid: towers, hexagons, shards or tiles.
#include "screens/shmup/scenery/models.h"
#include "screens/shmup/scenery/relief.h"

#include <math.h>

static float row_pitch(const Style *style) {
    static const float SHARES[] = {
        [CELL_SQUARE] = 1, [CELL_HEXAGON] = 0.866f, [CELL_SHARD] = 1, [CELL_DIAMOND] = 0.6f};
    return style->cell * SHARES[style->shape];
}

// Returns how many corners it has.
static int outline_cell(const Vista *vista, const Style *style, int64_t column, int64_t row,
                        Point *corners) {
    static const Point SQUARE[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    static const Point DIAMOND[] = {{0, -1}, {0.5, 0}, {0, 1}, {-0.5, 0}};
    static const Point HEXAGON[] = {{0, -2 / 3.0}, {0.5, -1 / 3.0}, {0.5, 1 / 3.0},
                                    {0, 2 / 3.0},  {-0.5, 1 / 3.0}, {-0.5, -1 / 3.0}};
    const Point *outline = style->shape == CELL_HEXAGON   ? HEXAGON
                           : style->shape == CELL_DIAMOND ? DIAMOND
                                                          : SQUARE;
    const int count = outline == HEXAGON ? 6 : 4;
    const double stagger = outline != SQUARE && (row & 1) ? 0.5 : 0;
    for (int i = 0; i < count; i++) {
        corners[i] = (Point){((double)column + stagger + outline[i].x) * style->cell,
                             ((double)row + outline[i].y) * row_pitch(style)};
        if (style->shape == CELL_SHARD)
            corners[i] = relief_nudge(vista, column + (int64_t)outline[i].x,
                                      row + (int64_t)outline[i].y, corners[i], 0.56f * style->cell);
    }
    return count;
}

// A point on a block's top or side, `across` and `down` from its first corner.
static DrawPoint within(Spot first, Spot second, Spot third, Spot fourth, float across,
                        float down) {
    const Spot corners[] = {first, second, third, fourth};
    const float weights[] = {(1 - across) * (1 - down), across * (1 - down), across * down,
                             (1 - across) * down};
    Spot sum = {0};
    for (int i = 0; i < 4; i++)
        sum = (Spot){sum.x + weights[i] * corners[i].x, sum.y + weights[i] * corners[i].y,
                     sum.z + weights[i] * corners[i].z};
    return vista_project(sum);
}

static DrawPoint on_top(const Solid *block, float across, float down) {
    return within(block->top[0], block->top[1], block->top[2], block->top[3], across, down);
}

void blocks_add_windows(const Vista *vista, const Solid *block, int64_t column, int64_t row) {
    const Soil *soil = vista_soil(vista, block->foot[0].y);
    const float storey = 9, height = block->top[0].z - block->foot[0].z;
    for (int floor = 1; (float)floor * storey < height - 3; floor++) {
        const float up = (float)floor * storey / height;
        const float start = 0.1f + 0.5f * vista_chance(vista, column * 16 + floor, row, LAMP);
        const Spot *foot = block->foot, *top = block->top;
        pen_line(vista->pen, within(foot[3], foot[2], top[2], top[3], start, up),
                 within(foot[3], foot[2], top[2], top[3], start + 0.3f, up), 1.1f,
                 vista_ink(soil->glow, 0.3f + 0.7f * vista->air.glow));
    }
    const float inset = 0.14f + 0.2f * vista_chance(vista, column, row, LAMP);
    vista_polygon(vista,
                  (DrawPoint[]){on_top(block, inset, 0.14f), on_top(block, 0.86f, 0.14f),
                                on_top(block, 0.86f, 1 - inset), on_top(block, inset, 1 - inset)},
                  4, pen_color(0x020210, 0.22f));
}

void blocks_add_furrows(const Vista *vista, const Solid *block, int64_t column, int64_t row) {
    const float pick = vista_chance(vista, column, row, LAMP);
    const int count = 5;
    for (int i = 1; pick < 0.7f && i < count; i++) {
        const float share = (float)i / (float)count;
        const bool is_across = pick < 0.35f;
        pen_line(vista->pen, is_across ? on_top(block, 0.06f, share) : on_top(block, share, 0.06f),
                 is_across ? on_top(block, 0.94f, share) : on_top(block, share, 0.94f), 2,
                 pen_color(0x020210, 0.16f));
    }
}

// A smaller copy of its top, which some blocks light up in slow turn.
void blocks_add_inlay(const Vista *vista, const Solid *block, int64_t column, int64_t row) {
    const float pick = vista_chance(vista, column, row, LAMP);
    const Spot *top = block->top, opposite = top[block->sides / 2];
    const Spot middle = {(top[0].x + opposite.x) / 2, (top[0].y + opposite.y) / 2, opposite.z};
    DrawPoint corners[MOST_SOLID_SIDES];
    for (int i = 0; i < block->sides; i++)
        corners[i] = vista_project((Spot){middle.x + 0.62f * (top[i].x - middle.x),
                                          middle.y + 0.62f * (top[i].y - middle.y), middle.z});
    const float shine = 0.3f + 0.2f * (float)sin(1.5 * vista->pen->time_s + 90 * pick);
    vista_polygon(vista, corners, block->sides,
                  pick < 0.2f
                      ? vista_ink(vista_soil(vista, middle.y)->glow, shine * vista->air.glow)
                      : pen_color(0x020210, 0.2f * pick));
}

static void draw_block(const Vista *vista, const Style *style, int64_t column, int64_t row) {
    Point corners[6], middle = {0};
    Solid block = {.sides = outline_cell(vista, style, column, row, corners), .alpha = 1};
    for (int i = 0; i < block.sides; i++)
        middle = point_add(middle, point_scale(corners[i], 1.0 / block.sides));
    const float elevation = relief_elevation(vista, style, middle.x, middle.y);
    const float chance = vista_chance(vista, column, row, TONE);
    if (elevation <= 0)
        return;
    const float level = MIN(elevation, 1) * (1 - style->roughness * chance);
    const Spot top = relief_spot(vista, middle, SHORE_Z + 4 + style->height * level);
    const float size = (1 - style->gap) * MIN(0.6f + 3 * elevation, 1);
    for (int i = 0; i < block.sides; i++) {
        block.foot[i] = block.top[i] =
            relief_spot(vista, point_between(middle, corners[i], size), top.z);
        block.foot[i].z = SHORE_Z;
    }
    block.color = soil_tone(vista_soil(vista, top.y),
                            0.1f + 0.55f * level + 0.5f * vista_chance(vista, column, row, GRAIN));
    block.rim = style->rim * (0.15f + chance * chance);
    vista_solid(vista, &block);
    if (style->adorn)
        style->adorn(vista, &block, column, row);
    if (elevation > 0.1f && relief_has_prop(vista, column, row, middle) &&
        !relief_is_clearing(vista, (DrawPoint){top.x, top.y}))
        models_draw_prop(vista, top, chance);
}

// Blocks lean away from the eye, so the farthest come first: from the top, and from both sides.
void blocks_draw(const Vista *vista, const Style *style) {
    const Cells cells =
        vista_cells(vista, style->cell, row_pitch(style), SHORE_Z, 0.8f * style->cell);
    for (int64_t row = cells.top; row <= cells.bottom; row++) {
        int64_t left = cells.left, right = cells.right;
        for (bool is_left = true; left <= right; is_left = !is_left)
            draw_block(vista, style, is_left ? left++ : right--, row);
    }
}
