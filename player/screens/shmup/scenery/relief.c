#include "screens/shmup/scenery/relief.h"

#include "screens/shmup/scenery/models.h"

#include <math.h>

#define CLEARING_ELEVATION 0.14f
#define FOOTING_RADIUS 24.0f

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

// 1 within `radius` of a ground unit's place, and 0 from twice as far.
static float nearness_to_footing(const Vista *vista, DrawPoint at, float radius) {
    float least = 4 * radius * radius;
    for (size_t i = 0; i < vista->footing_count; i++) {
        const float across = at.x - vista->footings[i].x, down = at.y - vista->footings[i].y;
        least = MIN(least, across * across + down * down);
    }
    return MIN((4 - least / (radius * radius)) / 3, 1);
}

// Low ground rises to meet a ground unit. A cell goes by its middle, so large ones need more room.
static float shored_up(const Vista *vista, const Style *style, DrawPoint at, float elevation) {
    if (elevation >= CLEARING_ELEVATION)
        return elevation;
    const float near = nearness_to_footing(vista, at, FOOTING_RADIUS + 0.3f * style->cell);
    return elevation + near * (CLEARING_ELEVATION - elevation);
}

float relief_elevation(const Vista *vista, const Style *style, double x, double y) {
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
    const float levelled = cleared(vista, at, CLAMP(elevation, -1, 1.2f));
    return shored_up(vista, style, at, levelled) * presence - 0.6f * (1 - presence);
}

bool relief_is_clearing(const Vista *vista, DrawPoint at) {
    return cleared(vista, at, 1) < 0.4f || nearness_to_footing(vista, at, FOOTING_RADIUS) == 1;
}

Point relief_nudge(const Vista *vista, int64_t column, int64_t row, Point at, float reach) {
    return (Point){at.x + reach * (vista_chance(vista, column, row, JITTER_X) - 0.5f),
                   at.y + reach * (vista_chance(vista, column, row, JITTER_Y) - 0.5f)};
}

Spot relief_spot(const Vista *vista, Point on_map, float z) {
    const DrawPoint at = vista_from_map(vista, on_map.x, on_map.y);
    return (Spot){at.x, at.y, z};
}

bool relief_has_prop(const Vista *vista, int64_t column, int64_t row, Point at) {
    const float grove = vista_noise(vista, at.x / 90, at.y / 90, CLUSTER);
    return vista_chance(vista, column, row, PICK) < 1.7f * (grove - 0.42f);
}

static float level_of(const Style *style, float elevation) {
    const float share = CLAMP(elevation, 0, 1);
    return style->levels > 0 ? MIN(floorf(share * (float)style->levels) + 1, (float)style->levels) /
                                   (float)style->levels
                             : share;
}

void relief_draw_props(const Vista *vista, const Style *style) {
    const float pitch = 27;
    const Cells cells = vista_cells(vista, pitch, pitch, 0, VISTA_MARGIN / 2.0f);
    for (int64_t row = cells.top; row <= cells.bottom; row++) {
        for (int64_t column = cells.left; column <= cells.right; column++) {
            const Point middle = {((double)column + 0.5) * pitch, ((double)row + 0.5) * pitch};
            const Point at = relief_nudge(vista, column, row, middle, 0.7f * pitch);
            if (!relief_has_prop(vista, column, row, at))
                continue;
            const float elevation = relief_elevation(vista, style, at.x, at.y);
            const Spot foot =
                relief_spot(vista, at, SHORE_Z + style->height * level_of(style, elevation));
            if (elevation > 0.1f && elevation < 0.85f &&
                !relief_is_clearing(vista, (DrawPoint){foot.x, foot.y}))
                models_draw_prop(vista, foot, vista_chance(vista, column, row, TONE));
        }
    }
}
