#include "shmup/map/terrain.h"
#include "base/numbers/maths.h"
#include "base/numbers/rng.h"

enum { COLUMNS = 32, ROWS = 128 };
enum {
    ALL_LOW = 0,
    ALL_HIGH = 15,
    LOW_VARIANTS = 16,
    HIGH_VARIANTS = 20,
    PROPS = 28,
    VARIANT_COUNT = 4
};
enum { KEY_STYLE, KEY_VARIANT, KEY_PROP, KEY_NOISE };

#define VARIANT_CHANCE 0.25
#define PROP_CHANCE 0.02

typedef struct {
    uint64_t seed;
    int hill_width, hill_length; // in tiles; they divide the map's sides
    double shore;                // the height above which ground is high
} Landscape;

static double lattice_height(uint64_t seed, int column, int row) {
    Rng rng = rng_keyed(seed, column, row);
    return rng_unit(&rng);
}

static double noise(uint64_t seed, int x, int y, int width, int length) {
    int left = x / width % (COLUMNS / width);
    int right = (left + 1) % (COLUMNS / width);
    int top = y / length % (ROWS / length);
    int bottom = (top + 1) % (ROWS / length);
    double across = (double)(x % width) / width;
    return maths_lerp(
        maths_lerp(lattice_height(seed, left, top), lattice_height(seed, right, top), across),
        maths_lerp(lattice_height(seed, left, bottom), lattice_height(seed, right, bottom), across),
        (double)(y % length) / length);
}

static uint32_t is_high(const Landscape *land, int x, int y) {
    const double detail = 0.25;
    double hills = noise(rng_mix(land->seed, KEY_NOISE), x, y, land->hill_width, land->hill_length);
    double bumps = noise(rng_mix(land->seed, KEY_NOISE + 1), x, y, 2, 2);
    return maths_lerp(hills, bumps, detail) > land->shore;
}

static uint32_t ground_tile(const Landscape *land, int x, int y) {
    uint32_t tile = is_high(land, x, y) | is_high(land, x + 1, y) << 1 |
                    is_high(land, x + 1, y + 1) << 2 | is_high(land, x, y + 1) << 3;
    Rng rng = rng_keyed(land->seed, KEY_VARIANT, y * COLUMNS + x);
    if ((tile != ALL_LOW && tile != ALL_HIGH) || rng_unit(&rng) >= VARIANT_CHANCE)
        return tile;
    return (tile == ALL_LOW ? LOW_VARIANTS : HIGH_VARIANTS) + rng_below(&rng, VARIANT_COUNT);
}

TileMap *terrain_new(const TileSheet *sheet, uint64_t seed) {
    Rng style = rng_keyed(seed, KEY_STYLE, 0);
    Landscape land = {.seed = seed, .hill_width = 4};
    land.hill_length = 4 << rng_below(&style, 3);
    land.shore = rng_between(&style, 0.45, 0.58);
    g_autofree uint32_t *ground = g_new(uint32_t, COLUMNS * ROWS);
    g_autofree uint32_t *props = g_new0(uint32_t, COLUMNS * ROWS);
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        uint32_t tile = ground_tile(&land, i % COLUMNS, i / COLUMNS);
        ground[i] = 1 + tile;
        Rng rng = rng_keyed(seed, KEY_PROP, i);
        if ((tile == ALL_LOW || tile == ALL_HIGH) && rng_unit(&rng) < PROP_CHANCE)
            props[i] = 1 + PROPS + rng_below(&rng, VARIANT_COUNT);
    }
    TileMap *map = tile_map_new(COLUMNS, ROWS, sheet->tile_width, sheet->tile_height);
    tile_map_add_layer(map, sheet, ground, MAP_LAYER_PLAIN);
    tile_map_add_layer(map, sheet, props, MAP_LAYER_PLAIN);
    return map;
}
