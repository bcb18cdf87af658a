// A land cut along its contours into level steps, with a cliff and a shadow at each.
#include "screens/shmup/scenery/relief.h"

#include <math.h>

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

void terraces_draw(const Vista *vista, const Style *style) {
    Survey survey = {.pitch = style->is_angular ? ANGULAR_PITCH : TERRACE_PITCH};
    const Cells cells = vista_cells(vista, survey.pitch, survey.pitch, SHORE_Z, 16);
    const Point corner = {(double)cells.left * survey.pitch, (double)cells.top * survey.pitch};
    survey.corner = vista_from_map(vista, corner.x, corner.y);
    survey.columns = (int)MIN(cells.right - cells.left + 2, MOST_COLUMNS);
    survey.rows = (int)MIN(cells.bottom - cells.top + 2, TERRACE_ROWS);
    for (int row = 0; row < survey.rows; row++)
        for (int column = 0; column < survey.columns; column++)
            survey.elevations[row][column] =
                relief_elevation(vista, style, corner.x + (double)column * survey.pitch,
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
    relief_draw_props(vista, style);
}
