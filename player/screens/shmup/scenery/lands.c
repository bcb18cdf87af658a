#include "screens/shmup/scenery/lands.h"

#include "screens/shmup/scenery/models.h"

#include <math.h>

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
#define CLEARING_ELEVATION 0.14f

// ---- The lie of the land ----

// A landmark stands in a level clearing, which is an island if it has to be.
static float cleared(const Vista *vista, DrawPoint at, float elevation) {
    for (size_t i = 0; i < vista->landmark_count; i++) {
        const Landmark *landmark = vista->landmarks[i];
        const DrawPoint centre = vista_from_map(vista, landmark->at.x, landmark->at.y);
        const float radius = LANDMARK_RADIUS * (float)landmark->scale;
        const float across = (at.x - centre.x) / radius, down = (at.y - centre.y) / radius;
        const float near = 1 - (float)share_between(0.9, 2.2, across * across + down * down);
        elevation += near * ((landmark_floats(landmark) ? -0.3f : CLEARING_ELEVATION) - elevation);
    }
    return elevation;
}

// Land is above 0, and its heights are near 1.
static float elevation_at(const Vista *vista, const Style *style, double x, double y) {
    const DrawPoint at = vista_from_map(vista, x, y);
    const Soil *soil = vista_soil(vista, at.y);
    const double u = x / style->hill_width, v = y / style->hill_length;
    // Each is turned from the last, which hides their grids.
    float hills = 0.58f * vista_noise(vista, 0.9 * u + 0.4 * v, 0.9 * v - 0.4 * u, HILLS) +
                  0.3f * vista_noise(vista, 1.5 * u - 1.6 * v, 1.5 * v + 1.6 * u, BUMPS) +
                  0.12f * vista_noise(vista, 4.4 * u + 1.1 * v, 4.4 * v - 1.1 * u, GRAIN);
    if (style->is_cracked)
        hills = 0.27f + 2.2f * fabsf(hills - 0.5f);
    const float side = CLAMP((at.x - soil->channel_x) / (FIELD_WIDTH / 2.0f), -1.2f, 1.2f);
    const float shape = soil->valley * (fabsf(side) - 0.5f) * 0.8f + soil->slope * side * 0.4f;
    const float elevation = 2.2f * (hills + shape - 0.5f) + 2 * (soil->rise - 0.5f) + style->lift;
    const float presence = soil->presence[style->land];
    return cleared(vista, at, CLAMP(elevation, -1, 1.2f)) * presence - 0.6f * (1 - presence);
}

static bool is_in_clearing(const Vista *vista, DrawPoint at) {
    return cleared(vista, at, 1) < 0.4f;
}

// Where a grid's point lies once it has been nudged by up to half of `reach` each way.
static Point nudged(const Vista *vista, int64_t column, int64_t row, Point at, float reach) {
    return (Point){at.x + reach * (vista_chance(vista, column, row, JITTER_X) - 0.5f),
                   at.y + reach * (vista_chance(vista, column, row, JITTER_Y) - 0.5f)};
}

static Spot spot_at(const Vista *vista, Point on_map, float z) {
    const DrawPoint at = vista_from_map(vista, on_map.x, on_map.y);
    return (Spot){at.x, at.y, z};
}

// Props stand in groves.
static bool has_prop(const Vista *vista, int64_t column, int64_t row, Point at) {
    const float grove = vista_noise(vista, at.x / 90, at.y / 90, CLUSTER);
    return vista_chance(vista, column, row, PICK) < 1.7f * (grove - 0.42f);
}

static float level_of(const Style *style, float elevation) {
    const float share = CLAMP(elevation, 0, 1);
    return style->levels > 0 ? MIN(floorf(share * (float)style->levels) + 1, (float)style->levels) /
                                   (float)style->levels
                             : share;
}

static void scatter_props(const Vista *vista, const Style *style) {
    const float pitch = 27;
    const Cells cells = vista_cells(vista, pitch, pitch, 0, VISTA_MARGIN / 2.0f);
    for (int64_t row = cells.top; row <= cells.bottom; row++) {
        for (int64_t column = cells.left; column <= cells.right; column++) {
            const Point middle = {((double)column + 0.5) * pitch, ((double)row + 0.5) * pitch};
            const Point at = nudged(vista, column, row, middle, 0.7f * pitch);
            if (!has_prop(vista, column, row, at))
                continue;
            const float elevation = elevation_at(vista, style, at.x, at.y);
            const Spot foot =
                spot_at(vista, at, SHORE_Z + style->height * level_of(style, elevation));
            if (elevation > 0.1f && elevation < 0.85f &&
                !is_in_clearing(vista, (DrawPoint){foot.x, foot.y}))
                models_draw_prop(vista, foot, vista_chance(vista, column, row, TONE));
        }
    }
}

// ---- Veils: a grid of soft colour ----

typedef DrawColor VeilInk(const Vista *vista, const Style *style, Point at, const Soil *soil);

enum { MOST_COLUMNS = 64 };

static void draw_veil(const Vista *vista, const Style *style, float z, float pitch, VeilInk *ink) {
    const Cells cells = vista_cells(vista, pitch, pitch, z, 0);
    DrawPoint points[2][MOST_COLUMNS] = {0};
    DrawColor colors[2][MOST_COLUMNS] = {0};
    for (int64_t row = cells.top; row <= cells.bottom + 1; row++) {
        const int now = (int)(row & 1), above = 1 - now;
        for (int i = 0; i <= cells.right + 1 - cells.left && i < MOST_COLUMNS; i++) {
            const Point at = {(double)(cells.left + i) * pitch, (double)row * pitch};
            const Spot spot = spot_at(vista, at, z);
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
    const float cloud = CLAMP(elevation_at(vista, style, at.x, at.y) + 0.45f, 0, 1);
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
    scatter_props(vista, style);
}

// ---- Terraces: the land cut along its contours ----

enum { TERRACE_PITCH = 10, ANGULAR_PITCH = 16, TERRACE_ROWS = 72 };

typedef struct {
    float elevations[TERRACE_ROWS][MOST_COLUMNS];
    int columns, rows;
    DrawPoint corner;
    float pitch;
} Survey;

// The part of a cell that is above a contour, clockwise. A shore leaves each corner that
// `is_shore`.
typedef struct {
    DrawPoint corners[6];
    bool is_shore[6];
    int count;
} Patch;

typedef struct {
    float contour, foot_z, top_z, tone;
    bool is_shallows;
} Terrace;

static Patch cut_cell(const Survey *survey, const Style *style, int column, int row,
                      float contour) {
    static const int ACROSS[] = {0, 1, 1, 0, 0}, DOWN[] = {0, 0, 1, 1, 0};
    Patch patch = {0};
    for (int i = 0; i < 4; i++) {
        const float here = survey->elevations[row + DOWN[i]][column + ACROSS[i]] - contour;
        const float next = survey->elevations[row + DOWN[i + 1]][column + ACROSS[i + 1]] - contour;
        const DrawPoint at = {survey->corner.x + (float)(column + ACROSS[i]) * survey->pitch,
                              survey->corner.y + (float)(row + DOWN[i]) * survey->pitch};
        if (here > 0)
            patch.corners[patch.count++] = at;
        if ((here > 0) == (next > 0))
            continue;
        const float along = survey->pitch * (style->is_angular ? 0.5f : here / (here - next));
        patch.is_shore[patch.count] = here > 0;
        patch.corners[patch.count++] =
            (DrawPoint){at.x + along * (float)(ACROSS[i + 1] - ACROSS[i]),
                        at.y + along * (float)(DOWN[i + 1] - DOWN[i])};
    }
    return patch;
}

static int corners_above(const Survey *survey, int column, int row, float contour) {
    const float *top = &survey->elevations[row][column],
                *low = &survey->elevations[row + 1][column];
    return (top[0] > contour) + (top[1] > contour) + (low[0] > contour) + (low[1] > contour);
}

static DrawPoint raised(DrawPoint at, float z) {
    return vista_project((Spot){at.x, at.y, z});
}

static void draw_cliff(const Vista *vista, const Terrace *terrace, DrawPoint from, DrawPoint to) {
    const Spot outward = {to.y - from.y, from.x - to.x, 0};
    const DrawPoint feet[] = {raised(from, terrace->foot_z), raised(to, terrace->foot_z)};
    const DrawPoint tops[] = {raised(from, terrace->top_z), raised(to, terrace->top_z)};
    const float length = 2 + 0.8f * (terrace->top_z - terrace->foot_z);
    const DrawPoint cast = {vista->air.shadow.x * length, vista->air.shadow.y * length};
    if (outward.x * cast.x + outward.y * cast.y > 0)
        vista_polygon(vista,
                      (DrawPoint[]){feet[0],
                                    feet[1],
                                    {feet[1].x + cast.x, feet[1].y + cast.y},
                                    {feet[0].x + cast.x, feet[0].y + cast.y}},
                      4, pen_color(0x020210, 0.26f));
    if (outward.x * (feet[0].x - tops[0].x) + outward.y * (feet[0].y - tops[0].y) <= 0)
        return;
    const Rgb rock = rgb_scale(soil_tone(vista_soil(vista, from.y), terrace->tone), 0.8f);
    vista_polygon(vista, (DrawPoint[]){feet[0], feet[1], tops[1], tops[0]}, 4,
                  vista_lit(vista, rock, vista_facing(vista, outward), 1));
}

static void draw_top(const Vista *vista, const Terrace *terrace, const Patch *patch, float y) {
    DrawPoint corners[G_N_ELEMENTS(patch->corners)];
    for (int i = 0; i < patch->count; i++)
        corners[i] = raised(patch->corners[i], terrace->top_z);
    const Soil *soil = vista_soil(vista, y);
    vista_polygon(
        vista, corners, patch->count,
        terrace->is_shallows
            ? vista_lit(vista, rgb_mix(soil->floor, (Rgb){0.6f, 0.9f, 0.9f}, 0.4f), 1, 0.35f)
            : vista_lit(vista, soil_tone(soil, terrace->tone), 1, 1));
}

static void draw_shore(const Vista *vista, const Style *style, const Terrace *terrace,
                       DrawPoint from, DrawPoint to) {
    const Soil *soil = vista_soil(vista, from.y);
    const float strength = style->rim * (1 - 0.6f * terrace->contour);
    pen_line(vista->pen, raised(from, terrace->top_z), raised(to, terrace->top_z), 1.1f,
             vista_edge(vista, soil, soil_tone(soil, terrace->tone), strength));
}

// Each pass must be whole before the next, since cliffs and shadows reach into other cells.
typedef enum { PASS_CLIFFS, PASS_TOPS, PASS_SHORES } Pass;

static void draw_pass(const Vista *vista, const Style *style, const Survey *survey,
                      const Terrace *terrace, Pass pass) {
    for (int row = 0; row + 1 < survey->rows; row++) {
        const float y = survey->corner.y + (float)row * survey->pitch;
        for (int column = 0; column + 1 < survey->columns; column++) {
            const int above = corners_above(survey, column, row, terrace->contour);
            if (above == 0 || (above == 4 && pass != PASS_TOPS))
                continue;
            Patch patch = cut_cell(survey, style, column, row, terrace->contour);
            while (above == 4 && column + 2 < survey->columns &&
                   corners_above(survey, column + 1, row, terrace->contour) == 4)
                patch.corners[1].x = patch.corners[2].x =
                    survey->corner.x + (float)(++column + 1) * survey->pitch;
            if (pass == PASS_TOPS)
                draw_top(vista, terrace, &patch, y);
            for (int i = 0; i < patch.count; i++) {
                const DrawPoint to = patch.corners[(i + 1) % patch.count];
                if (patch.is_shore[i] && pass == PASS_CLIFFS)
                    draw_cliff(vista, terrace, patch.corners[i], to);
                if (patch.is_shore[i] && pass == PASS_SHORES)
                    draw_shore(vista, style, terrace, patch.corners[i], to);
            }
        }
    }
}

static void draw_terraces(const Vista *vista, const Style *style) {
    Survey survey = {.pitch = style->is_angular ? ANGULAR_PITCH : TERRACE_PITCH};
    const Cells cells = vista_cells(vista, survey.pitch, survey.pitch, SHORE_Z, 16);
    const Point corner = {(double)cells.left * survey.pitch, (double)cells.top * survey.pitch};
    survey.corner = vista_from_map(vista, corner.x, corner.y);
    survey.columns = (int)MIN(cells.right - cells.left + 2, MOST_COLUMNS);
    survey.rows = (int)MIN(cells.bottom - cells.top + 2, TERRACE_ROWS);
    for (int row = 0; row < survey.rows; row++)
        for (int column = 0; column < survey.columns; column++)
            survey.elevations[row][column] =
                elevation_at(vista, style, corner.x + (double)column * survey.pitch,
                             corner.y + (double)row * survey.pitch);
    for (int i = 2; style->has_shallows && i > 0; i--)
        draw_pass(vista, style, &survey,
                  &(Terrace){-0.16f * (float)i, .top_z = SHORE_Z, .is_shallows = true}, PASS_TOPS);
    for (int level = 0; level < style->levels; level++) {
        const float step = 1 / (float)style->levels, share = (float)level * step;
        const Terrace terrace = {.contour = share,
                                 .foot_z = SHORE_Z + style->height * share,
                                 .top_z = SHORE_Z + style->height * (share + step),
                                 .tone = 0.12f + share};
        for (Pass pass = PASS_CLIFFS; pass <= PASS_SHORES; pass++)
            draw_pass(vista, style, &survey, &terrace, pass);
    }
    scatter_props(vista, style);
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
                nudged(vista, column, row,
                       (Point){(double)column * style->cell, (double)row * style->cell},
                       0.6f * style->cell);
            const float rough =
                1 + style->roughness * (vista_chance(vista, column, row, TONE) - 0.5f);
            const float elevation = rough * elevation_at(vista, style, at.x, at.y);
            now[i] = spot_at(vista, at, SHORE_Z + style->height * MAX(elevation, 0));
            if (row == cells.top || i == 0)
                continue;
            const bool leans = (column + row) & 1;
            draw_facet(vista, style, above[i - 1], above[i], leans ? now[i] : now[i - 1]);
            draw_facet(vista, style, now[i - 1], leans ? above[i - 1] : above[i], now[i]);
        }
    }
    scatter_props(vista, style);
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
    const float elevation = elevation_at(vista, style, x, y);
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
                     (float)share_between(-0.25, 0.1, elevation_at(vista, style, at.x, at.y)));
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
    scatter_props(vista, style);
}

// ---- Blocks: a solid in each cell ----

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
            corners[i] = nudged(vista, column + (int64_t)outline[i].x, row + (int64_t)outline[i].y,
                                corners[i], 0.56f * style->cell);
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

static void add_windows(const Vista *vista, const Solid *block, int64_t column, int64_t row) {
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

static void add_furrows(const Vista *vista, const Solid *block, int64_t column, int64_t row) {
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
static void add_inlay(const Vista *vista, const Solid *block, int64_t column, int64_t row) {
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
    const float elevation = elevation_at(vista, style, middle.x, middle.y);
    const float chance = vista_chance(vista, column, row, TONE);
    if (elevation <= 0)
        return;
    const float level = MIN(elevation, 1) * (1 - style->roughness * chance);
    const Spot top = spot_at(vista, middle, SHORE_Z + 4 + style->height * level);
    const float size = (1 - style->gap) * MIN(0.6f + 3 * elevation, 1);
    for (int i = 0; i < block.sides; i++) {
        block.foot[i] = block.top[i] =
            spot_at(vista, point_between(middle, corners[i], size), top.z);
        block.foot[i].z = SHORE_Z;
    }
    block.color = soil_tone(vista_soil(vista, top.y),
                            0.1f + 0.55f * level + 0.5f * vista_chance(vista, column, row, GRAIN));
    block.rim = style->rim * (0.15f + chance * chance);
    vista_solid(vista, &block);
    if (style->adorn)
        style->adorn(vista, &block, column, row);
    if (elevation > 0.1f && has_prop(vista, column, row, middle) &&
        !is_in_clearing(vista, (DrawPoint){top.x, top.y}))
        models_draw_prop(vista, top, chance);
}

// Blocks lean away from the eye, so the farthest come first: from the top, and from both sides.
static void draw_blocks(const Vista *vista, const Style *style) {
    const Cells cells =
        vista_cells(vista, style->cell, row_pitch(style), SHORE_Z, 0.8f * style->cell);
    for (int64_t row = cells.top; row <= cells.bottom; row++) {
        int64_t left = cells.left, right = cells.right;
        for (bool is_left = true; left <= right; is_left = !is_left)
            draw_block(vista, style, is_left ? left++ : right--, row);
    }
}

// ---- The lands ----

// clang-format off
static const Style STYLES[] = {
    {LAND_ISLES, draw_terraces, FLOOR_WATER, 120, 130, .height = 20, .rim = 0.55f, .levels = 4, .has_shallows = true},
    {LAND_CANYON, draw_terraces, FLOOR_WATER, 90, 230, .lift = 0.4f, .height = 54, .rim = 0.4f, .levels = 5},
    {LAND_LAVA, draw_terraces, FLOOR_MOLTEN, 130, 150, .lift = 0.3f, .height = 20, .rim = 1, .is_cracked = true, .levels = 3},
    {LAND_CONTOURS, draw_terraces, FLOOR_GRID, 190, 190, .lift = 0.3f, .height = 24, .rim = 1, .levels = 7},
    {LAND_CIRCUIT, draw_terraces, FLOOR_GRID, 70, 150, .lift = 0.1f, .height = 27, .rim = 0.9f, .levels = 3, .is_angular = true},
    {LAND_PEAKS, draw_peaks, FLOOR_WATER, 120, 130, .lift = 0.3f, .height = 56, .rim = 0.6f, .cell = 24, .roughness = 0.6f},
    {LAND_DUNES, draw_dunes, FLOOR_WATER, 220, 240, .lift = 0.5f, .height = 14, .rim = 0.7f, .cell = 34},
    {LAND_NEBULA, draw_gas, FLOOR_STARS, 130, 150, .height = 14},
    {LAND_CITY, draw_blocks, FLOOR_GRID, 170, 170, .lift = 0.4f, .height = 76, .rim = 0.5f,
     .shape = CELL_SQUARE, .cell = 48, .gap = 0.28f, .roughness = 0.7f, .adorn = add_windows},
    {LAND_HIVE, draw_blocks, FLOOR_MOLTEN, 130, 130, .lift = 0.25f, .height = 34, .rim = 0.7f,
     .shape = CELL_HEXAGON, .cell = 36, .gap = 0.09f, .roughness = 0.4f, .adorn = add_inlay},
    {LAND_FIELDS, draw_blocks, FLOOR_WATER, 240, 240, .lift = 0.55f, .height = 3, .rim = 0.6f,
     .shape = CELL_SHARD, .cell = 56, .gap = 0.04f, .adorn = add_furrows},
    {LAND_FLOES, draw_blocks, FLOOR_WATER, 130, 130, .lift = 0.1f, .height = 20, .rim = 0.7f,
     .shape = CELL_SHARD, .cell = 34, .gap = 0.16f, .roughness = 0.8f},
    {LAND_MOSAIC, draw_blocks, FLOOR_STARS, 170, 170, .lift = 0.25f, .height = 5, .rim = 0.7f,
     .shape = CELL_DIAMOND, .cell = 46, .gap = 0.07f, .adorn = add_inlay},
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
            const DrawPoint at =
                vista_project(spot_at(vista, nudged(vista, column, row, middle, pitch), z));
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
        const float y = vista_project(spot_at(vista, (Point){0, (double)row * pitch}, z)).y;
        pen_line(vista->pen, (DrawPoint){0, y}, (DrawPoint){FIELD_WIDTH, y + 0.01f}, 1, faint);
    }
    for (int64_t column = cells.left; column <= cells.right; column++) {
        const float x = vista_project(spot_at(vista, (Point){(double)column * pitch, 0}, z)).x;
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
