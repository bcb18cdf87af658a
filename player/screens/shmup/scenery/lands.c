#include "screens/shmup/scenery/lands.h"

#include "screens/shmup/scenery/relief.h"

#include <math.h>

// ---- Veils: a grid of soft colour ----

typedef DrawColor VeilInk(const Vista *vista, const Style *style, Point at, const Soil *soil);

static void draw_veil(const Vista *vista, const Style *style, float z, float pitch, VeilInk *ink) {
    const Cells cells = vista_cells(vista, pitch, pitch, z, 0);
    DrawPoint points[2][MOST_COLUMNS] = {0};
    DrawColor colors[2][MOST_COLUMNS] = {0};
    for (int64_t row = cells.top; row <= cells.bottom + 1; row++) {
        const int now = (int)(row & 1), above = 1 - now;
        for (int i = 0; i <= cells.right + 1 - cells.left && i < MOST_COLUMNS; i++) {
            const Point at = {(double)(cells.left + i) * pitch, (double)row * pitch};
            const Spot spot = relief_spot(vista, at, z);
            points[now][i] = vista_project(spot);
            colors[now][i] = ink(vista, style, at, vista_soil(vista, spot.y));
            if (row == cells.top || i == 0)
                continue;
            const DrawColor inks[] = {colors[above][i - 1], colors[above][i], colors[now][i],
                                      colors[now][i - 1]};
            if (inks[0].a | inks[1].a | inks[2].a | inks[3].a)
                vista_quad(vista,
                           (DrawPoint[]){points[above][i - 1], points[above][i], points[now][i],
                                         points[now][i - 1]},
                           inks);
        }
    }
}

static DrawColor gas_ink(const Vista *vista, const Style *style, Point at, const Soil *soil) {
    const float cloud = CLAMP(relief_elevation(vista, style, at.x, at.y) + 0.45f, 0, 1);
    const double curl = 1.6 * vista_noise(vista, at.x / 80, at.y / 80, MOTTLE);
    const float fold =
        1 - fabsf(2 * vista_noise(vista, at.x / 110 + curl, at.y / 110 - curl, LAMP) - 1);
    const float wisp = fold * fold * fold;
    const Rgb color =
        rgb_mix(soil->land, soil->glow, wisp * cloud * (0.25f + 0.4f * vista->air.glow));
    return vista_lit(vista, color, 1.3f, cloud * (0.3f + 0.65f * wisp));
}

static void draw_gas(const Vista *vista, const Style *style) {
    draw_veil(vista, style, -60, 12, gas_ink);
    relief_draw_props(vista, style);
}

// ---- Peaks: flat facets between the points of a rough grid ----

static void draw_facet(const Vista *vista, const Style *style, Spot a, Spot b, Spot c) {
    const float elevation = ((a.z + b.z + c.z) / 3 - SHORE_Z) / style->height;
    if (elevation < 0.001f)
        return;
    const Spot normal = {(b.y - a.y) * (c.z - a.z) - (b.z - a.z) * (c.y - a.y),
                         (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z),
                         (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)};
    const Soil *soil = vista_soil(vista, a.y);
    const Rgb snow = rgb_mix(soil->glow, (Rgb){1, 1, 1}, 0.6f);
    const Rgb color =
        rgb_mix(soil_tone(soil, 0.1f + elevation), snow, elevation > 0.72f ? 0.3f : 0);
    const DrawPoint corners[] = {vista_project(a), vista_project(b), vista_project(c)};
    vista_polygon(vista, corners, 3, vista_lit(vista, color, vista_facing(vista, normal), 1));
    pen_line(vista->pen, corners[0], corners[1], 0.8f,
             vista_glow(vista, soil, style->rim * elevation));
}

static void draw_peaks(const Vista *vista, const Style *style) {
    const Cells cells = vista_cells(vista, style->cell, style->cell, SHORE_Z, 1.5f * style->cell);
    Spot points[2][MOST_COLUMNS] = {0};
    for (int64_t row = cells.top; row <= cells.bottom + 1; row++) {
        Spot *now = points[row & 1];
        const Spot *above = points[1 - (row & 1)];
        for (int i = 0; i <= cells.right + 1 - cells.left && i < MOST_COLUMNS; i++) {
            const int64_t column = cells.left + i;
            const Point at =
                relief_nudge(vista, column, row,
                             (Point){(double)column * style->cell, (double)row * style->cell},
                             0.6f * style->cell);
            const float rough =
                1 + style->roughness * (vista_chance(vista, column, row, TONE) - 0.5f);
            const float elevation = rough * relief_elevation(vista, style, at.x, at.y);
            now[i] = relief_spot(vista, at, SHORE_Z + style->height * MAX(elevation, 0));
            if (row == cells.top || i == 0)
                continue;
            const bool leans = (column + row) & 1;
            draw_facet(vista, style, above[i - 1], above[i], leans ? now[i] : now[i - 1]);
            draw_facet(vista, style, now[i - 1], leans ? above[i - 1] : above[i], now[i]);
        }
    }
    relief_draw_props(vista, style);
}

// ---- Dunes: ridges that overlap, each lit at its crest ----

enum { DUNE_PITCH = 14 };

typedef struct {
    DrawPoint crest;
    float alpha, tone;
} Ridge;

static Ridge ridge_at(const Vista *vista, const Style *style, int64_t column, int64_t row) {
    const double x = (double)column * DUNE_PITCH;
    const float swell = vista_noise(vista, x / 110, (double)row * 0.7, BUMPS);
    const double y =
        ((double)row + 2.2 * swell - 0.3 * fabs(sin(x / 46 + (double)row * 2.4))) * style->cell;
    const float elevation = relief_elevation(vista, style, x, y);
    return (Ridge){vista_from_map(vista, x, y), (float)share_between(-0.15, 0.1, elevation),
                   0.55f + 0.4f * elevation};
}

static void draw_ridge(const Vista *vista, const Style *style, Ridge left, Ridge right) {
    const Ridge ends[] = {left, right, right, left};
    const Soil *soil = vista_soil(vista, left.crest.y);
    DrawPoint lee[4], face[4];
    DrawColor shades[4], sands[4];
    for (int i = 0; i < 4; i++) {
        const bool is_crest = i < 2;
        const Ridge *end = &ends[i];
        lee[i] = (DrawPoint){end->crest.x, end->crest.y - (is_crest ? 0 : 16)};
        face[i] = (DrawPoint){end->crest.x, end->crest.y + (is_crest ? 0 : 1.4f * style->cell)};
        shades[i] = pen_color(0x100418, is_crest ? 0.42f * end->alpha : 0);
        sands[i] = vista_lit(vista, soil_tone(soil, end->tone * (is_crest ? 1 : 0.5f)),
                             is_crest ? 1.2f : 0.6f, is_crest ? end->alpha : 0.4f * end->alpha);
    }
    vista_quad(vista, lee, shades);
    vista_quad(vista, face, sands);
    DrawColor edge = vista_edge(vista, soil, soil_tone(soil, left.tone), style->rim);
    edge.a = (uint8_t)(255 * left.alpha);
    pen_line(vista->pen, left.crest, right.crest, 1, edge);
}

static DrawColor sand_ink(const Vista *vista, const Style *style, Point at, const Soil *soil) {
    return vista_lit(vista, soil_tone(soil, 0.3f), 0.6f,
                     (float)share_between(-0.25, 0.1, relief_elevation(vista, style, at.x, at.y)));
}

static void draw_dunes(const Vista *vista, const Style *style) {
    draw_veil(vista, style, 0, 24, sand_ink);
    const Cells cells = vista_cells(vista, DUNE_PITCH, style->cell, 0, 0);
    for (int64_t row = cells.top - 4; row <= cells.bottom + 1; row++) {
        Ridge left = ridge_at(vista, style, cells.left, row);
        for (int64_t column = cells.left; column <= cells.right; column++) {
            const Ridge right = ridge_at(vista, style, column + 1, row);
            if (left.alpha + right.alpha > 0)
                draw_ridge(vista, style, left, right);
            left = right;
        }
    }
    relief_draw_props(vista, style);
}

// ---- The lands ----

// clang-format off
static const Style STYLES[] = {
    {LAND_ISLES, terraces_draw, FLOOR_WATER, 120, 130, .height = 20, .rim = 0.55f, .levels = 4, .has_shallows = true},
    {LAND_CANYON, terraces_draw, FLOOR_WATER, 90, 230, .lift = 0.4f, .height = 54, .rim = 0.4f, .levels = 5},
    {LAND_LAVA, terraces_draw, FLOOR_MOLTEN, 130, 150, .lift = 0.3f, .height = 20, .rim = 1, .is_cracked = true, .levels = 3},
    {LAND_CONTOURS, terraces_draw, FLOOR_GRID, 190, 190, .lift = 0.3f, .height = 24, .rim = 1, .levels = 7},
    {LAND_CIRCUIT, terraces_draw, FLOOR_GRID, 70, 150, .lift = 0.1f, .height = 27, .rim = 0.9f, .levels = 3, .is_angular = true},
    {LAND_PEAKS, draw_peaks, FLOOR_WATER, 120, 130, .lift = 0.3f, .height = 56, .rim = 0.6f, .cell = 24, .roughness = 0.6f},
    {LAND_DUNES, draw_dunes, FLOOR_WATER, 220, 240, .lift = 0.5f, .height = 14, .rim = 0.7f, .cell = 34},
    {LAND_NEBULA, draw_gas, FLOOR_STARS, 130, 150, .height = 14},
    {LAND_CITY, blocks_draw, FLOOR_GRID, 170, 170, .lift = 0.4f, .height = 76, .rim = 0.5f,
     .shape = CELL_SQUARE, .cell = 48, .gap = 0.28f, .roughness = 0.7f, .adorn = blocks_add_windows},
    {LAND_HIVE, blocks_draw, FLOOR_MOLTEN, 130, 130, .lift = 0.25f, .height = 34, .rim = 0.7f,
     .shape = CELL_HEXAGON, .cell = 36, .gap = 0.09f, .roughness = 0.4f, .adorn = blocks_add_inlay},
    {LAND_FIELDS, blocks_draw, FLOOR_WATER, 240, 240, .lift = 0.55f, .height = 3, .rim = 0.6f,
     .shape = CELL_SHARD, .cell = 56, .gap = 0.04f, .adorn = blocks_add_furrows},
    {LAND_FLOES, blocks_draw, FLOOR_WATER, 130, 130, .lift = 0.1f, .height = 20, .rim = 0.7f,
     .shape = CELL_SHARD, .cell = 34, .gap = 0.16f, .roughness = 0.8f},
    {LAND_MOSAIC, blocks_draw, FLOOR_STARS, 170, 170, .lift = 0.25f, .height = 5, .rim = 0.7f,
     .shape = CELL_DIAMOND, .cell = 46, .gap = 0.07f, .adorn = blocks_add_inlay},
};
// clang-format on

_Static_assert(G_N_ELEMENTS(STYLES) == LAND_COUNT - 1, "every land but the map has a style");

static float presence_in_sight(const Vista *vista, const Style *style) {
    float most = 0;
    for (int row = 0; row < SOIL_ROWS; row++)
        most = MAX(most, vista->soils[row].presence[style->land]);
    return most;
}

void lands_draw(const Vista *vista) {
    for (size_t i = 0; i < G_N_ELEMENTS(STYLES); i++)
        if (presence_in_sight(vista, &STYLES[i]) > 0)
            STYLES[i].draw(vista, &STYLES[i]);
}

// ---- Floors ----

static DrawColor floor_ink(const Vista *vista, const Style *style, Point at, const Soil *soil) {
    const double drift = 0.06 * vista->pen->time_s;
    const float mottle = vista_noise(vista, at.x / 90 + drift, at.y / 70, MOTTLE);
    float molten = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(STYLES); i++)
        molten += STYLES[i].floor == FLOOR_MOLTEN ? soil->presence[STYLES[i].land] : 0;
    const Rgb color = rgb_mix(rgb_scale(soil->floor, 0.75f + 0.5f * mottle), soil->glow,
                              molten * mottle * mottle * (0.2f + 0.5f * vista->air.glow));
    return vista_lit(vista, color, 1 + molten * vista->air.glow, 1 - soil->presence[LAND_MAP]);
}

// `at` is the mark's place on the screen, and `chance` its own number.
typedef void FloorMark(const Vista *vista, const Soil *soil, DrawPoint at, float chance,
                       float alpha);

static void draw_ripple(const Vista *vista, const Soil *soil, DrawPoint at, float chance,
                        float alpha) {
    const float swell = (float)sin(1.3 * vista->pen->time_s + 40 * chance);
    const float half = 4 + 7 * chance;
    const DrawColor color =
        vista_lit(vista, rgb_mix(soil->floor, soil->glow, 0.3f + 0.3f * vista->air.glow), 1.6f,
                  alpha * (0.35f + 0.3f * swell));
    const DrawPoint dip = {at.x + 2 * swell, at.y + 1.5f};
    pen_line(vista->pen, (DrawPoint){dip.x - half, at.y}, dip, 0.9f, color);
    pen_line(vista->pen, dip, (DrawPoint){dip.x + half, at.y}, 0.9f, color);
}

static void draw_star(const Vista *vista, const Soil *soil, DrawPoint at, float chance,
                      float alpha) {
    const float reach = 0.8f + 1.6f * chance * chance;
    vista_polygon(
        vista,
        (DrawPoint[]){{at.x, at.y - reach},
                      {at.x + 0.7f * reach, at.y},
                      {at.x, at.y + reach},
                      {at.x - 0.7f * reach, at.y}},
        4, vista_ink(rgb_mix(soil->glow, (Rgb){1, 1, 1}, 0.5f), alpha * (0.3f + 0.6f * chance)));
}

static void scatter_marks(const Vista *vista, const Style *style, float z, float pitch,
                          FloorMark *draw) {
    const Cells cells = vista_cells(vista, pitch, pitch, z, VISTA_MARGIN + pitch * vista_zoom(z));
    for (int64_t row = cells.top; row <= cells.bottom; row++) {
        for (int64_t column = cells.left; column <= cells.right; column++) {
            const Point middle = {(double)column * pitch, (double)row * pitch};
            const DrawPoint at = vista_project(
                relief_spot(vista, relief_nudge(vista, column, row, middle, pitch), z));
            const Soil *soil = vista_soil(vista, at.y);
            draw(vista, soil, at, vista_chance(vista, column, row, TONE),
                 soil->presence[style->land]);
        }
    }
}

// Faint lines, with a light running along some of those that go up the field.
static void draw_grid(const Vista *vista, const Style *style) {
    const float pitch = 24, z = SHORE_Z - 1;
    const Cells cells = vista_cells(vista, pitch, pitch, z, 0);
    const Soil *soil = vista_soil(vista, FIELD_HEIGHT / 2.0f);
    const float presence = soil->presence[style->land];
    const DrawColor faint = vista_ink(soil->glow, presence * (0.07f + 0.12f * vista->air.glow));
    for (int64_t row = cells.top; row <= cells.bottom; row++) {
        const float y = vista_project(relief_spot(vista, (Point){0, (double)row * pitch}, z)).y;
        pen_line(vista->pen, (DrawPoint){0, y}, (DrawPoint){FIELD_WIDTH, y + 0.01f}, 1, faint);
    }
    for (int64_t column = cells.left; column <= cells.right; column++) {
        const float x = vista_project(relief_spot(vista, (Point){(double)column * pitch, 0}, z)).x;
        const float chance = vista_chance(vista, column, 0, LAMP);
        const double laps = 9 * chance + vista->pen->time_s * (chance < 0.5f ? 0.3 : -0.12);
        const float y = (float)(laps - floor(laps)) * (FIELD_HEIGHT + 80) - 40;
        const DrawColor head = vista_ink(soil->glow, presence * (0.3f + 0.5f * vista->air.glow)),
                        tail = {0};
        const float end = y + (chance < 0.5f ? -40.0f : 40.0f);
        pen_line(vista->pen, (DrawPoint){x, 0}, (DrawPoint){x, FIELD_HEIGHT}, 1, faint);
        vista_quad(vista,
                   (DrawPoint[]){{x - 0.7f, y}, {x + 0.7f, y}, {x + 0.7f, end}, {x - 0.7f, end}},
                   (DrawColor[]){head, head, tail, tail});
    }
}

static void draw_planet(const Vista *vista, const Soil *soil, DrawPoint at, float chance,
                        float alpha) {
    const float radius = 22 + 40 * chance;
    const Rgb color = rgb_mix(soil->land, soil->glow, 0.3f + fmodf(7 * chance, 0.6f));
    vista_puff(vista, at, 1.5f * radius, 1.5f * radius, vista_ink(soil->glow, 0.5f * alpha));
    DrawItem *disc = pen_disc(vista->pen, at.x, at.y, radius, vista_lit(vista, color, 1.2f, alpha));
    disc->box.gradient = DRAW_GRADIENT_VERTICAL;
    disc->box.color2 = vista_lit(vista, soil->floor, 0, alpha);
    disc->angle = -35;
    disc->pivot = pen_point(vista->pen, at.x, at.y);
}

void lands_draw_floor(const Vista *vista) {
    draw_veil(vista, NULL, FLOOR_Z, 32, floor_ink);
    for (const Style *style = STYLES; style < STYLES + G_N_ELEMENTS(STYLES); style++) {
        if (presence_in_sight(vista, style) <= 0)
            continue;
        if (style->floor == FLOOR_GRID) {
            draw_grid(vista, style);
        } else if (style->floor == FLOOR_STARS) {
            scatter_marks(vista, style, -1400, 120, draw_star);
            scatter_marks(vista, style, -400, 110, draw_star);
            scatter_marks(vista, style, -700, 700, draw_planet);
        } else {
            scatter_marks(vista, style, SHORE_Z, 44, draw_ripple);
        }
    }
}
