// What a stage's Scenery and Landmark blocks say, laid out on its clock and its lane. It is only
// looked at: no run reads it. Stages store the names, so a name is never dropped or changed.
#pragma once

#include "shmup/art.h"
#include "shmup/field.h"

typedef enum {
    LAND_MAP, // the stage's tiles
    LAND_ISLES,
    LAND_CANYON,
    LAND_LAVA,
    LAND_CONTOURS,
    LAND_CIRCUIT,
    LAND_PEAKS,
    LAND_DUNES,
    LAND_NEBULA,
    LAND_CITY,
    LAND_HIVE,
    LAND_FIELDS,
    LAND_FLOES,
    LAND_MOSAIC,
    LAND_COUNT,
} Land;

typedef enum {
    PROPS_NONE,
    PROPS_TREES,
    PROPS_PINES,
    PROPS_PALMS,
    PROPS_BLOSSOMS,
    PROPS_ROCKS,
    PROPS_CRYSTALS,
    PROPS_HOUSES,
    PROPS_TURBINES,
    PROPS_TANKS,
    PROPS_COLUMNS,
    PROPS_COUNT,
} Props;

typedef enum {
    OVERHEAD_NONE,
    OVERHEAD_CLOUDS,
    OVERHEAD_GIRDERS,
    OVERHEAD_BOUGHS,
    OVERHEAD_RUBBLE,
    OVERHEAD_PENNANTS,
    OVERHEAD_BIRDS,
    OVERHEAD_COUNT,
} Overhead;

typedef enum {
    WEATHER_NONE,
    WEATHER_RAIN,
    WEATHER_SNOW,
    WEATHER_PETALS,
    WEATHER_EMBERS,
    WEATHER_WIND,
    WEATHER_COUNT,
} Weather;

typedef enum {
    LIGHT_DAY,
    LIGHT_DAWN,
    LIGHT_DUSK,
    LIGHT_NIGHT,
    LIGHT_RADIANT,
    LIGHT_NEON,
    LIGHT_COUNT,
} Light;

typedef enum {
    LANDMARK_PYRAMID,
    LANDMARK_PORTAL,
    LANDMARK_PAGODA,
    LANDMARK_ARENA,
    LANDMARK_OBSERVATORY,
    LANDMARK_VOLCANO,
    LANDMARK_LOTUS,
    LANDMARK_GEAR,
    LANDMARK_CASTLE,
    LANDMARK_SPIRES,
    LANDMARK_LINER,
    LANDMARK_BONES,
    LANDMARK_BRIDGE,
    LANDMARK_KIND_COUNT,
} LandmarkKind;

// In lower case, then NULL.
extern const char *const LAND_NAMES[LAND_COUNT + 1];
extern const char *const PROPS_NAMES[PROPS_COUNT + 1];
extern const char *const OVERHEAD_NAMES[OVERHEAD_COUNT + 1];
extern const char *const WEATHER_NAMES[WEATHER_COUNT + 1];
extern const char *const LIGHT_NAMES[LIGHT_COUNT + 1];
extern const char *const LANDMARK_NAMES[LANDMARK_KIND_COUNT + 1];

typedef struct {
    uint32_t floor, land, glow; // 0xRRGGBB
} SceneColors;

// A Scenery block, with what it leaves out filled in from those before it.
typedef struct {
    double time_s;
    double distance; // how far up the lane its ground begins: minus a map pixel's y
    Land land;
    double rise, valley, slope;
    SceneColors colors;
    Props props;
    Overhead overhead;
    Weather weather;
    Light light;
    double bga, song_colors;
} Scene;

typedef struct {
    LandmarkKind kind;
    bool has_art; // in place of the kind
    Art art;
    Point at; // in map pixels
    double scale, angle;
} Landmark;

typedef struct {
    const Scene *scenes; // in time order; at least one, and the first also holds before its time
    size_t scene_count;
    const Landmark *landmarks;
    size_t landmark_count;
    const Point *footings; // where ground units stand, in map pixels
    size_t footing_count;
    // The lane runs straight up, so each scene has a stretch of it. If not, the ground changes
    // everywhere at once.
    bool is_straight;
    double middle_x; // of the lane, in map pixels
    uint64_t seed;
} Scenery;
