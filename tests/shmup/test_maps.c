// Reading tile maps, and what a view of them shows.
#include "base/rng.h"
#include "shmup/map/map_walk.h"
#include "support/support.h"

#include <string.h>

#define MAP(attributes) "<map width='2' height='2' tilewidth='8' tileheight='8' " attributes ">\n"
#define SHEET(attributes, children)                                      \
    "<tileset firstgid='1' tilewidth='8' tileheight='8' " attributes ">" \
    "<image source='sheet.png'/>" children "</tileset>\n"
#define CSV(attributes, cells) \
    "<layer " attributes "><data encoding='csv'>" cells "</data></layer>\n"
#define PLAIN_START MAP("") SHEET("", "")

static const MapView WHOLE = {.width = 16, .height = 16};

// Only the header of a 32 x 24 picture; nothing here decodes it.
static char *write_sheet(const char *name) {
    static const char PNG[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x20\0\0\0\x18";
    return support_write_bytes(name, PNG, sizeof PNG);
}

static TileMap *load_text(const char *text, Diagnostics *diagnostics) {
    g_autofree char *sheet_path = write_sheet("sheet.png");
    g_autofree char *path = support_write("map.tmx", text);
    TileSheet sheet = {.path = sheet_path, .tile_width = 8, .tile_height = 8};
    return tile_map_load(path, &sheet, diagnostics);
}

static TileMap *load_clean(const char *text) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    TileMap *map = load_text(text, diagnostics);
    g_autofree char *messages = diagnostics_format(diagnostics);
    g_assert_cmpstr(messages, ==, "");
    return map;
}

// "source x,y @ centre x,y", then the size, rotation, flips and tint where they are not plain.
static void describe_quad(void *text, const MapQuad *quad) {
    g_string_append_printf(text, "%d,%d@%g,%g", quad->source_x, quad->source_y, quad->centre_x,
                           quad->centre_y);
    if (quad->width != 8 || quad->height != 8)
        g_string_append_printf(text, ":%gx%g", quad->width, quad->height);
    if (quad->rotation != 0)
        g_string_append_printf(text, ":r%g", quad->rotation);
    g_string_append_printf(text, "%s%s", quad->flip_x ? ":x" : "", quad->flip_y ? ":y" : "");
    if (quad->tint[0] != 1 || quad->tint[3] != 1)
        g_string_append_printf(text, ":t%.2g/%.2g", quad->tint[0], quad->tint[3]);
    g_string_append_c(text, ' ');
}

static void assert_map_shows(const TileMap *map, MapView view, const char *expected) {
    g_autoptr(GString) text = g_string_new("");
    map_walk(map, &view, describe_quad, text);
    g_assert_cmpstr(g_strchomp(text->str), ==, expected);
}

static void assert_shows(const char *text, MapView view, const char *expected) {
    g_autoptr(TileMap) map = load_clean(text);
    assert_map_shows(map, view, expected);
}

// The maps below are laid out as XML is.
// clang-format off

static void test_every_encoding(void) {
    static const char *const LAYERS[] = {
        "encoding='csv'>\r\n1,0,\r\n6,2147483650\r\n",
        "><tile gid='1'/><tile/><tile gid='6'/><tile gid='2147483650'/>",
        "encoding='base64'>\n  AQAAAAAAAAAGAAAAAgAAgA==\n",
        "encoding='base64' compression='zlib'>eJxjZIAANiBmYmBoAAAA2ACK",
        "encoding='base64' compression='gzip'>H4sIAAAAAAAAA2NkgAA2IGZiYGgAAOiYDcMQAAAA",
        "encoding='base64' compression='zstd'>KLUv/QRYgQAAAQAAAAAAAAAGAAAAAgAAgIEUd6I=",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(LAYERS); i++) {
        g_autofree char *text =
            g_strconcat(PLAIN_START "<layer><data ", LAYERS[i], "</data></layer></map>", NULL);
        assert_shows(text, WHOLE, "0,0@4,4 8,8@4,12 8,0@12,12:x");
    }
}

static void test_flips(void) {
    // Swapped; swapped and flipped in x, which is a quarter turn; in y; flipped in both.
    assert_shows(PLAIN_START CSV("", "536870913,2684354561,1610612737,3221225473") "</map>", WHOLE,
                 "0,0@4,4:r90:y 0,0@12,4:r90 0,0@4,12:r90:x:y 0,0@12,12:x:y");
}

static void test_sheet_geometry(void) {
    assert_shows(MAP("") SHEET("margin='1' spacing='2'", "<tileoffset x='1' y='-2'/>")
                     CSV("", "3,4,0,0") "</map>",
                 WHOLE, "21,1@5,2 1,11@13,2");
    assert_shows(MAP("renderorder='left-up'") SHEET("", "") CSV("", "1,2,3,4") "</map>", WHOLE,
                 "24,0@12,12 16,0@4,12 8,0@12,4 0,0@4,4");
}

static void test_large_tiles_reach_into_view(void) {
#define LARGE(attributes)                                                                   \
    MAP("") "<tileset firstgid='1' " attributes ">"                                         \
        "<tile id='4' x='2' y='3' width='24' height='12'><image source='sheet.png'/></tile>" \
    "</tileset>" CSV("", "0,0,5,0") "</map>"
    assert_shows(LARGE(""), (MapView){.x = 20, .width = 2, .height = 5}, "2,3@-8,10:24x12");
    assert_shows(LARGE(""), (MapView){.x = 24, .width = 2, .height = 5}, "");
    assert_shows(LARGE("tilerendersize='grid' fillmode='preserve-aspect-fit'"), WHOLE,
                 "2,3@4,12:8x4");
}

static void test_groups_and_parallax(void) {
    const char *text =
        MAP("parallaxoriginx='8'") SHEET("", "")
        "<group offsetx='1.5' opacity='0.5' parallaxx='0.5' tintcolor='#33FFFFFF'>"
            CSV("offsetx='1' tintcolor='#80ffff'", "1,0,0,0")
        "</group>"
        "<group visible='0'>" CSV("", "1,1,1,1") "</group></map>";
    assert_shows(text, WHOLE, "0,0@6.5,4:t0.5/0.1");
    assert_shows(text, (MapView){.x = 10, .width = 16, .height = 16}, "0,0@1.5,4:t0.5/0.1");
    g_autoptr(TileMap) map = load_clean(text);
    g_assert_cmpuint(map->tile_layer_count, ==, 2);
    g_assert_cmpuint(map->filled_cell_count, ==, 5);
}

static void test_animation(void) {
    const char *text =
        MAP("") SHEET("", "<tile id='0'><animation><frame tileid='1' duration='100'/>"
                          "<frame tileid='2' duration='300'/></animation></tile>")
            CSV("", "1,0,0,0") "</map>";
    const double times_s[] = {0.099, 0.1, 0.4, -0.05};
    const char *const shown[] = {"8,0@4,4", "16,0@4,4", "8,0@4,4", "16,0@4,4"};
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++)
        assert_shows(text, (MapView){.width = 8, .height = 8, .time_s = times_s[i]}, shown[i]);
}

static void test_looping(void) {
    const char *text = PLAIN_START CSV("", "1,0,2,0")
                       "<objectgroup><object gid='3' x='0' y='8'/></objectgroup></map>";
    MapView view = {.y = -1604, .width = 8, .height = 10};
    assert_shows(text, view, "");
    view.loop_y = true;
    assert_shows(text, view, "8,0@4,0 0,0@4,8 16,0@4,8");
}

static void test_image_layers(void) {
    assert_shows(MAP("") "<imagelayer offsetx='4' repeatx='1'><image source='SHEET.PNG'/>"
                         "</imagelayer></map>",
                 WHOLE, "0,0@-12,12:32x24 0,0@20,12:32x24");
}

static void test_infinite_map_starts_at_its_tiles(void) {
    g_autoptr(TileMap) map = load_clean(
        MAP("infinite='1'") SHEET("", "")
        "<layer><data encoding='csv'/></layer>"
        CSV("", "<chunk x='-2' y='-2' width='2' height='2'>0,0,0,1</chunk>"
                "<chunk x='2' y='0' width='2' height='2'>2,0,0,0</chunk>")
        "<objectgroup><object x='0' y='0'><point/></object></objectgroup></map>");
    g_assert_cmpint(map->pixel_width, ==, 32);
    g_assert_cmpint(map->pixel_height, ==, 16);
    g_assert_cmpfloat(map->objects[0].centre.x, ==, 8);
    g_assert_cmpuint(tile_map_cell(map, 1, 3, 1), ==, 2);
    assert_map_shows(map, (MapView){.width = 32, .height = 16}, "0,0@4,4 8,0@28,12");
}

static void test_objects_and_templates(void) {
    g_free(write_sheet("art/units.png"));
    g_free(support_write("art/units.tsx",
                         "<tileset tilewidth='8' tileheight='8' objectalignment='center'>"
                         "<image source='units.png' trans='ff00ff'/><tile id='1' type='tank'>"
                         "<properties><property name='armour' value='heavy'/></properties>"
                         "<objectgroup><object/></objectgroup></tile></tileset>"));
    g_free(support_write("kits/tank.tx",
                         "<template><tileset firstgid='5' source='..\\art\\units.tsx'/>"
                         "<object name='kit' gid='6'><properties><property name='hp' value='3'/>"
                         "<property name='gun'>a\nb</property></properties></object></template>"));
    g_autoptr(TileMap) map = load_clean(
        PLAIN_START
        "<objectgroup offsety='1'>\n"
        "<object id='7' template='kits/tank.tx' x='10' y='10'><properties>"
        "<property name='hp' type='int' value='9'/></properties></object>\n"
        "<object gid='1' x='0' y='4' width='16' height='4' rotation='90'/>"
        "<object class='post' x='2' y='2' width='4' height='6' visible='0'><ellipse/></object>"
        "<object x='5' y='5'><polyline points='0,0 10,-4'/></object></objectgroup></map>");
    const MapObject *objects = map->objects;
    g_assert_cmpuint(map->object_count, ==, 4);
    g_assert_cmpstr(objects[0].name, ==, "kit");
    g_assert_cmpstr(objects[0].kind, ==, "tank");
    g_assert_cmpint(objects[0].line, ==, 4);
    g_assert_cmpstr(map_object_property(&objects[0], "HP"), ==, "9");
    g_assert_cmpstr(map_object_property(&objects[0], "gun"), ==, "a\nb");
    g_assert_cmpstr(map_object_property(&objects[0], "armour"), ==, "heavy");
    g_assert_null(map_object_property(&objects[1], "hp"));
    g_assert_true(objects[2].shape == MAP_ELLIPSE && !objects[2].visible);
    g_assert_true(objects[2].centre.x == 4 && objects[2].centre.y == 6);
    g_assert_true(objects[3].centre.x == 10);
    g_assert_cmpuint(map->images[1].color_key, ==, 0xFF00FF);
    assert_map_shows(map, WHOLE, "0,0@2,13:16x4:r90 8,0@10,11"); // the higher first
}

static void test_rows_of_tilecol(void) {
    assert_shows(
        "\xEF\xBB\xBF<World>\r\n<TileRow><tilecol>0</tilecol><tilecol> 5 </tilecol></TileRow>"
        "</World>",
        WHOLE, "0,0@4,4 8,8@12,4");
}

static void test_built_in_code(void) {
    g_autoptr(TileMap) map = tile_map_new(2, 1, 8, 8);
    TileSheet sheet = {.path = "a.png", .tile_width = 8, .tile_height = 8, .columns = 2};
    tile_map_add_layer(map, &sheet, (const uint32_t[]){1, 3}, MAP_LAYER_PLAIN);
    tile_map_add_layer(map, &sheet, (const uint32_t[]){0, 2 | MAP_CELL_FLIP_Y}, MAP_LAYER_PLAIN);
    g_assert_cmpuint(map->image_count, ==, 1);
    assert_map_shows(map, WHOLE, "0,0@4,4 0,8@12,4 8,0@12,4:y");
}

static void test_faults_are_named(void) {
    static const char *const CASES[][2] = {
        {MAP("orientation='isometric'") "</map>", "map.tmx:1:1: error: this map is isometric"},
        {"<map width='2'/>", "the map has no height"},
        {"<html/>", "this is no map"},
        {"", "error: not well-formed XML"},
        {"<!-- -->", "there is no XML element"},
        {PLAIN_START " <layer></group>", "map.tmx:3:9: error: not well-formed XML"},
        {PLAIN_START CSV("", "1,2,3") "</map>",
         "3:9: error: there are 3 cells, not the 4 of 2 x 2"},
        {PLAIN_START CSV("", "1,2,3,4,5") "</map>", "more cells than the 4"},
        {PLAIN_START CSV("", "1,-2,3,4") "</map>", "cell 2 is not a tile's number: '-2'"},
        {PLAIN_START CSV("opacity='0,5'", "1,2,3,4") "</map>", "opacity must be a number"},
        {PLAIN_START CSV("width='99999' height='99999'", "") "</map>", "the limit of 33554432"},
        {PLAIN_START "<layer><data encoding='base64' compression='zlib'>AAAA</data></layer></map>",
         "the compressed cells are damaged"},
        {MAP("") "<tileset source='gone.tsx'/></map>",
         "2:1: error: the tileset 'gone.tsx' is missing"},
        {MAP("") "<tileset source='map.tmx'/></map>", "'map.tmx' is not a tileset"},
        {"<a><tilerow><tilecol>1</tilecol></tilerow>\n<tilerow/></a>",
         "2:1: error: this row has 0"},
        {"<a><tilerow><tilecol>x</tilecol></tilerow></a>", "a tile's number, from 0; not 'x'"},
        {PLAIN_START CSV("", "1,2,3,13") "</map>", "warning: no tileset has tile 13"},
        {MAP("") "<imagelayer><image source='no.png'/></imagelayer></map>",
         "warning: the picture 'no.png' is missing"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Diagnostics) diagnostics = diagnostics_new();
        g_autoptr(TileMap) map = load_text(CASES[i][0], diagnostics);
        g_autofree char *messages = diagnostics_format(diagnostics);
        assert_contains(messages, CASES[i][1]);
        g_assert_true((map != NULL) == g_str_has_prefix(CASES[i][1], "warning"));
    }
}

// clang-format on

static void collect_quad(void *quads, const MapQuad *quad) {
    g_array_append_vals(quads, quad, 1);
}

// Any view shows just those of the whole map's quads that touch it, in the same order.
static void test_views_agree_with_the_whole(void) {
    enum { SIDE = 4000, OBJECTS = 1500 };
    Rng rng = rng_new(3);
    g_autoptr(GString) text = g_string_new(PLAIN_START "<objectgroup draworder='index'>");
    for (int i = 0; i < OBJECTS; i++) {
        g_string_append_printf(text, "<object gid='1' x='%u'", rng_below(&rng, SIDE));
        g_string_append_printf(text, " y='%u'", rng_below(&rng, SIDE));
        g_string_append_printf(text, " width='%u'/>", 2 + 2 * rng_below(&rng, 150));
    }
    g_autoptr(TileMap) map = load_clean(g_string_append(text, "</objectgroup></map>")->str);
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(MapQuad));
    map_walk(map, &(MapView){.y = -8, .width = 2 * SIDE, .height = 2 * SIDE}, collect_quad, all);
    g_assert_cmpuint(all->len, ==, OBJECTS);

    for (int round = 0; round < 100; round++) {
        MapView view = {.x = rng_below(&rng, SIDE), .width = 480, .height = 640};
        view.y = rng_below(&rng, SIDE) - 300.0;
        g_autoptr(GString) expected = g_string_new("");
        for (guint i = 0; i < all->len; i++) {
            MapQuad quad = g_array_index(all, MapQuad, i);
            quad.centre_x -= (float)view.x;
            quad.centre_y -= (float)view.y + 8;
            if (ABS(quad.centre_x - 240) < 240 + quad.width / 2 && ABS(quad.centre_y - 320) < 324)
                describe_quad(expected, &quad);
        }
        assert_map_shows(map, view, g_strchomp(expected->str));
    }
}

static char *summarise(const TileMap *map) {
    uint64_t flipped = 0;
    uint64_t sum = 0;
    for (size_t layer = 0; layer < map->tile_layer_count; layer++) {
        for (int row = 0; row < map->pixel_height / map->tile_height; row++) {
            for (int column = 0; column < map->pixel_width / map->tile_width; column++) {
                uint32_t cell = tile_map_cell(map, layer, column, row);
                flipped += cell > MAP_CELL_TILE;
                sum += cell & MAP_CELL_TILE;
            }
        }
    }
    return g_strdup_printf(
        "%d\t%d\t%dx%d\t%zu\t%zu\t%" G_GUINT64_FORMAT "\t%" G_GUINT64_FORMAT "\t%zu\t%d",
        map->width, map->height, map->tile_width, map->tile_height, map->tile_layer_count,
        map->filled_cell_count, flipped, sum, map->object_count, map->infinite);
}

static void test_real_maps(void) {
    g_autofree char *folder = NULL;
    g_auto(GStrv) rows = support_shared_table("data/tiled/expected.tsv", &folder);
    if (rows == NULL)
        return;
    for (char **row = rows + 1; *row != NULL; row++) {
        *strrchr(*row, '\t') = '\0'; // the encoding
        g_auto(GStrv) parts = g_strsplit(*row, "\t", 2);
        g_autofree char *path = g_build_filename(folder, parts[0], NULL);
        g_autoptr(Diagnostics) diagnostics = diagnostics_new();
        g_autoptr(TileMap) map = tile_map_load(path, NULL, diagnostics);
        g_autofree char *messages = diagnostics_format(diagnostics);
        g_assert_cmpstr(messages, ==, "");
        g_autofree char *summary = summarise(map);
        g_assert_cmpstr(summary, ==, parts[1]);
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/maps/every-encoding", test_every_encoding);
    g_test_add_func("/maps/flips", test_flips);
    g_test_add_func("/maps/sheet-geometry", test_sheet_geometry);
    g_test_add_func("/maps/large-tiles-reach-into-view", test_large_tiles_reach_into_view);
    g_test_add_func("/maps/groups-and-parallax", test_groups_and_parallax);
    g_test_add_func("/maps/animation", test_animation);
    g_test_add_func("/maps/looping", test_looping);
    g_test_add_func("/maps/image-layers", test_image_layers);
    g_test_add_func("/maps/infinite-map-starts-at-its-tiles",
                    test_infinite_map_starts_at_its_tiles);
    g_test_add_func("/maps/objects-and-templates", test_objects_and_templates);
    g_test_add_func("/maps/rows-of-tilecol", test_rows_of_tilecol);
    g_test_add_func("/maps/built-in-code", test_built_in_code);
    g_test_add_func("/maps/faults-are-named", test_faults_are_named);
    g_test_add_func("/maps/views-agree-with-the-whole", test_views_agree_with_the_whole);
    g_test_add_func("/maps/real-maps", test_real_maps);
    return g_test_run();
}
