// Any map is refused with an error, or can be walked. A NUL byte ends the map; what follows it is
// other.xml, for the map to name as a tileset or a template.
#include "fuzzers/fuzzer.h"
#include "shmup/map/map_walk.h"

#include <string.h>

static void check_quad(void *map, const MapQuad *quad) {
    g_assert_cmpuint(quad->image, <, ((const TileMap *)map)->image_count);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    size_t map_size = size > 0 ? strnlen((const char *)data, size) : 0;
    size_t other_size = size - MIN(map_size + 1, size);
    const TileSheet sheet = {.path = "map.tmx", .tile_width = 8, .tile_height = 8, .columns = 4};
    fuzzer_write_file("other.xml", other_size > 0 ? data + map_size + 1 : data, other_size);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(TileMap) map =
        tile_map_load(fuzzer_write_file("map.tmx", data, map_size), &sheet, diagnostics);
    g_assert_true((map == NULL) == (diagnostics_error_count(diagnostics) > 0));
    for (int loops = 0; map != NULL && loops < 2; loops++) {
        MapView view = {-9.5, -20, 64, 48, .loop_x = loops, .loop_y = loops, .time_s = 1.25};
        map_walk(map, &view, check_quad, map);
    }
    return 0;
}
