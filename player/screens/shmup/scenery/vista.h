// One frame's view of a stage's scenery: which scenes are in sight, how they are lit, and the means
// to draw solid things in them. Nothing is kept between frames, so any moment can be drawn at once.
//
// Places are field pixels at the lane's own height, where ground units stand; `z` is up from there.
// Every colour passes through vista_ink(), which keeps it dimmer than a bullet.
#pragma once

#include "screens/shmup/field_pen.h"
#include "video/bga.h"

// Each channel is 0 to 1.
typedef struct {
    float r, g, b;
} Rgb;

typedef struct {
    float x, y, z;
} Spot;

// The ground along one line across the field, where neighbouring scenes are blended.
typedef struct {
    Rgb floor, land, glow;
    float rise, valley, slope;
    float channel_x;            // the winding middle of its valley
    float presence[LAND_COUNT]; // 0 to 1; a land sinks away before the next one rises
    Props props;
} Soil;

// The scenes of the last moments, blended.
typedef struct {
    Rgb sun, ambient;
    DrawPoint shadow; // where a thing 1 px tall throws its shadow
    float glow;       // 0 to 1: how strongly lamps and edges shine
    float shafts, searchlights;
    float overhead[OVERHEAD_COUNT], weather[WEATHER_COUNT];
    float bga;
} Air;

enum {
    VISTA_MARGIN = 64, // beyond the field, within which a thing may lean into sight
    SOIL_PITCH = 16,
    SOIL_ROWS = (FIELD_HEIGHT + 4 * VISTA_MARGIN) / SOIL_PITCH + 2,
    MOST_LANDMARKS_IN_SIGHT = 12,
    LANDMARK_RADIUS = 80,
    MOST_FOOTINGS_IN_SIGHT = 64,
    VISTA_BRIGHTEST = 168, // of any channel; a bullet's core has 255
};

typedef struct {
    FieldPen *pen;
    const Scenery *scenery;
    Point camera;
    float brightness, pulse;
    Air air;
    Soil soils[SOIL_ROWS];
    float first_soil_y;
    const Landmark *landmarks[MOST_LANDMARKS_IN_SIGHT];
    size_t landmark_count;
    DrawPoint footings[MOST_FOOTINGS_IN_SIGHT];
    size_t footing_count;
} Vista;

// `lane` must have scenery.
void vista_init(Vista *vista, FieldPen *pen, const ViewLane *lane, float pulse,
                const BgaFrame *song);

const Soil *vista_soil(const Vista *vista, float y);
DrawPoint vista_from_map(const Vista *vista, double x, double y);

// 0 to 1, and the same whenever it is asked.
float vista_chance(const Vista *vista, int64_t column, int64_t row, unsigned what);
// Smooth, 0 to 1, with bumps about 1 apart.
float vista_noise(const Vista *vista, double x, double y, unsigned what);

// The cells of a grid on the map that a layer at height `z` may show.
typedef struct {
    int64_t left, top, right, bottom; // all inclusive
} Cells;
Cells vista_cells(const Vista *vista, float width, float height, float z, float margin);

// ---- Colour ----

static inline Rgb rgb_mix(Rgb from, Rgb to, float share) {
    return (Rgb){from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share,
                 from.b + (to.b - from.b) * share};
}

static inline Rgb rgb_scale(Rgb color, float factor) {
    return (Rgb){color.r * factor, color.g * factor, color.b * factor};
}

// From the land's foot at 0 to its heights at 1.
Rgb soil_tone(const Soil *soil, float height);

DrawColor vista_ink(Rgb color, float alpha);
// What the light multiplies a surface by. `facing` is 1 if it is level, and 0 in full shade.
Rgb vista_light(const Vista *vista, float facing);
DrawColor vista_lit(const Vista *vista, Rgb color, float facing, float alpha);
// The `facing` of a surface with this normal, which may have any length.
float vista_facing(const Vista *vista, Spot normal);
// A lamp or a shining edge, `strength` times as strong as the light and the beat make it.
DrawColor vista_glow(const Vista *vista, const Soil *soil, float strength);
// The edge of a surface: a highlight by day, which turns to a glow as the lamps come on.
DrawColor vista_edge(const Vista *vista, const Soil *soil, Rgb surface, float strength);

// ---- Shapes ----

// How much larger a thing at this height looks.
float vista_zoom(float z);
DrawPoint vista_project(Spot spot);

void vista_quad(const Vista *vista, const DrawPoint corners[4], const DrawColor colors[4]);
// Convex.
void vista_polygon(const Vista *vista, const DrawPoint *corners, int count, DrawColor color);
// A spot of colour that fades to nothing at its rim.
void vista_puff(const Vista *vista, DrawPoint centre, float half_width, float half_height,
                DrawColor color);

enum { MOST_SOLID_SIDES = 16 };

// A prism, a cone or anything between. Corners go clockwise.
typedef struct {
    Spot foot[MOST_SOLID_SIDES], top[MOST_SOLID_SIDES];
    int sides;
    Rgb color;
    float alpha;
    float rim; // how strongly the edge of its top shines; 0 draws no edge
} Solid;

void vista_solid(const Vista *vista, const Solid *solid);
// On the ground at height `z`.
void vista_shadow(const Vista *vista, const Solid *solid, float z);
