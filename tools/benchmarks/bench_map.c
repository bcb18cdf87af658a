// A frame of a large map beside one of a small map with the same ground: two tile layers, one of
// them in parallax, and a tile object for every fifty cells.
#include "base/files.h"
#include "base/rng.h"
#include "benchmarks/bench.h"
#include "shmup/map/map_walk.h"

#include <glib/gstdio.h>

enum { TILE = 16, SHEET_TILES = 64, CELLS_PER_OBJECT = 50, FRAMES = 2000, RUNS = 25 };

typedef struct {
    TileMap *map;
    int64_t quads;
} Flight;

static void append_layer(GString *text, int side, const char *attributes, Rng *rng) {
    g_string_append_printf(text, "<layer %s><data encoding='csv'>", attributes);
    for (int cell = 0; cell < side * side; cell++)
        g_string_append_printf(text, "%u,", rng_below(rng, SHEET_TILES + 1));
    g_string_append(text, "</data></layer>");
}

static TileMap *make_map(const char *folder, int side) {
    Rng rng = rng_new(1);
    g_autoptr(GString) text = g_string_new("");
    g_string_printf(text,
                    "<map width='%d' height='%d' tilewidth='%d' tileheight='%d'>"
                    "<tileset tilewidth='%d' tileheight='%d'>"
                    "<image source='map.tmx' width='128' height='128'/></tileset>",
                    side, side, TILE, TILE, TILE, TILE);
    append_layer(text, side, "parallaxy='0.5'", &rng);
    append_layer(text, side, "", &rng);
    g_string_append(text, "<objectgroup>");
    for (int i = 0; i < side * side / CELLS_PER_OBJECT; i++) {
        g_string_append_printf(text, "<object gid='1' x='%u'", rng_below(&rng, side * TILE));
        g_string_append_printf(text, " y='%u'/>", rng_below(&rng, side * TILE));
    }
    g_string_append(text, "</objectgroup></map>");

    g_autofree char *path = g_build_filename(folder, "map.tmx", NULL);
    g_assert_true(file_write(path, text->str, text->len, NULL));
    TileMap *map = tile_map_load(path, NULL, NULL);
    g_assert_nonnull(map);
    g_remove(path);
    return map;
}

static void count_quad(void *flight, const MapQuad *quad) {
    ((Flight *)flight)->quads++;
}

static void fly(void *data) {
    Flight *flight = data;
    for (int frame = 0; frame < FRAMES; frame++) {
        MapView view = {frame * 7.3, frame * -7.9, 480, 640, .loop_x = true, .loop_y = true};
        map_walk(flight->map, &view, count_quad, flight);
    }
}

int main(void) {
    g_autofree char *folder = g_dir_make_tmp("beatfall-map-XXXXXX", NULL);
    g_assert_nonnull(folder);
    g_autoptr(TileMap) large_map = make_map(folder, 1000);
    g_autoptr(TileMap) small_map = make_map(folder, 100);
    Flight large = {.map = large_map}, small = {.map = small_map};
    BenchTimes times = bench_best_of_both(RUNS, (BenchJob){fly, &large}, (BenchJob){fly, &small});
    g_assert_cmpint(MIN(large.quads, small.quads) / RUNS / FRAMES, >, 2000);
    bench_report((BenchRow){
        .what = "Finding a frame's tiles in a 1,000 × 1,000 map",
        .unit = "µs",
        .measured = times.measured_s * 1e6 / FRAMES,
        .baseline_name = "a 100 × 100 one",
        .baseline = times.baseline_s * 1e6 / FRAMES,
        .goal = BENCH_RATIO_AT_MOST,
        .target = 1.1, // the same, within the timer's noise
    });
    g_rmdir(folder);
    return 0;
}
