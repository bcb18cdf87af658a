// The files that a stage names, as they are on other people's machines; and the manual's examples.
#include "arena.h"
#include "shmup/map/tile_map.h"
#include "support/support.h"

#define CHART "#BPM 120\n#WAV01 kick.wav\n#00511:01\n"
#define ONE_CELL_MAP(picture)                                                           \
    "<map width='1' height='1' tilewidth='32' tileheight='32'><tileset tilewidth='32' " \
    "tileheight='32'>"                                                                  \
    "<image source='" picture "'/></tileset><layer><data encoding='csv'>1</data></layer></map>"

static ProgramRun *check_stage(const char *keys) {
    g_free(support_write("c.bms", CHART));
    g_autofree char *text = g_strdup_printf("Stage s { %s }", keys);
    g_autofree char *path = support_write("s.stage", text);
    return support_run("stage", "check", path, NULL);
}

// A stage can do without its ground or an include, but not without its chart or its bullets.
static void test_pipes_and_devices(void) {
    static const struct {
        const char *keys, *message;
        int status;
    } CASES[] = {
        {"chart = \"c.bms\" map = \"pipe.xml\"",
         "warning: the map 'pipe.xml' is a pipe or a device", 0},
        {"chart = \"c.bms\" map = \"/dev/null\"",
         "warning: the map '/dev/null' is a pipe or a device", 0},
        {"chart = \"c.bms\" tileset = \"pipe.xml\"", "warning: the tileset 'pipe.xml' is a pipe",
         0},
        {"chart = \"c.bms\" include \"pipe.xml\"", "warning: the file 'pipe.xml' is a pipe", 0},
        {"chart = \"c.bms\" map = \"piped.tmx\"", "warning: the picture 'pipe.xml' is missing", 0},
        {"chart = \"pipe.xml\"", "error: the chart 'pipe.xml' is a pipe", 1},
        {"chart = \"c.bms\" Cannon { every = 1 bulletml = \"pipe.xml\" }",
         "error: the file 'pipe.xml' is a pipe", 1},
    };
    g_autofree char *pipe = support_scratch_path("pipe.xml");
    if (!support_make_pipe(pipe))
        return;
    g_free(support_write("piped.tmx", ONE_CELL_MAP("pipe.xml")));
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(ProgramRun) run = check_stage(CASES[i].keys);
        assert_contains(run->err, CASES[i].message);
        g_assert_cmpint(run->status, ==, CASES[i].status);
    }
}

static void test_misspelt_file(void) {
    g_free(support_write("canyon.tmx", ""));
    g_autoptr(ProgramRun) run = check_stage("chart = \"c.bms\" map = \"canyno.tmx\"");
    assert_contains(run->err,
                    "error: cannot find the map 'canyno.tmx'; did you mean 'canyon.tmx'?");
}

static void test_map_on_a_bundled_sheet_travels(void) {
    g_autofree char *path = support_write("m.tmx", ONE_CELL_MAP("C:\\Games\\tiles\\Ocean.png"));
    g_autoptr(TileMap) map = tile_map_load(path, NULL, NULL);
    g_autofree char *sheet = bundled_sheet_path(SHEET_OCEAN);
    g_assert_cmpuint(map->image_count, ==, 1);
    g_assert_cmpstr(map->images[0].path, ==, sheet);
}

static void test_stored_stage_outlives_its_map(void) {
    g_autofree char *map = support_write("m.tmx", ONE_CELL_MAP("ocean.png"));
    g_autofree char *folder = g_path_get_dirname(map);
    g_autoptr(Arena) arena = arena_new("map = \"m.tmx\"", .folder = folder);
    g_autofree char *text = stage_resolved_text(arena->stage);
    g_free(support_write("m.tmx", "<map"));
    g_autoptr(Stage) stored = stage_parse("stored", text, folder, arena->diagnostics);
    g_assert_nonnull(stored);
    g_autofree char *messages = diagnostics_format(arena->diagnostics);
    assert_contains(messages, "warning: the map is not drawn: not well-formed XML");
}

// The blocks of a page that are fenced as `language`, in order.
static GStrv examples_in(const char *page, const char *language) {
    g_autofree char *path = support_source_path(page);
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_autofree char *fence = g_strconcat("```", language, "\n", NULL);
    g_auto(GStrv) pieces = g_strsplit(text, fence, -1);
    g_assert_cmpuint(g_strv_length(pieces), >, 1);
    for (char **piece = pieces + 1; *piece; piece++)
        *strstr(*piece, "```") = '\0';
    return g_strdupv(pieces + 1);
}

static void copy_in(const char *bundled, const char *name) {
    g_autofree char *path = support_source_path(bundled);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    g_free(support_write_bytes(name, bytes, size));
}

// Every file that the examples name.
static void furnish_song_folder(void) {
    copy_in("charts/first-light/hyper.bms", "hyper.bms");
    copy_in("charts/first-light/sea.tmx", "sea.tmx");
    copy_in("charts/shmup/tiles/ember.png", "sprites.png");
    copy_in("charts/shmup/tiles/ember.png", "battery.png");
    copy_in("charts/shmup/tiles/ember.png", "battery-lit.png");
    copy_in("charts/shmup/tiles/ember.png", "shell.png");
    copy_in("charts/shmup/sounds/cannon.ogg", "boom.ogg");
    g_auto(GStrv) patterns = examples_in("docs/bulletml.md", "xml");
    g_free(support_write("spiral.xml", patterns[0]));
    g_auto(GStrv) maps = examples_in("docs/maps.md", "xml");
    g_autofree char *canyon = g_strdup_printf("<map width='12' height='50' tilewidth='32' "
                                              "tileheight='32'><objectgroup>%s</objectgroup></map>",
                                              maps[0]);
    g_free(support_write("canyon.tmx", canyon));
    g_free(support_write("track.xml", maps[1]));
}

// An example that is no stage is put on one, which uses its first block.
static char *as_stage(const char *example) {
    static const char *const USES[][2] = {
        {"Pattern", "entity = scout Cannon { every = 4 pattern = %s }"},
        {"Path", "entity = gunship path = %s"},
        {"Entity", "entity = %s"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(USES) && !g_str_has_prefix(example, "Stage"); i++) {
        const char *block = strstr(example, USES[i][0]);
        if (!block)
            continue;
        g_auto(GStrv) words = g_strsplit(block, " ", 3);
        g_autoptr(GString) text = g_string_new(NULL);
        g_string_printf(text, "Stage s { chart = \"hyper.bms\" Wave { from = 4 to = 20 %s } }\n",
                        USES[i][1]);
        g_string_replace(text, "%s", words[1], 1);
        return g_strconcat(text->str, example, NULL);
    }
    return g_strdup(example);
}

static void test_manual_examples(void) {
    static const char *const PAGES[] = {"docs/stages.md", "docs/maps.md", "docs/bulletml.md"};
    furnish_song_folder();
    for (size_t page = 0; page < G_N_ELEMENTS(PAGES); page++) {
        g_auto(GStrv) examples = examples_in(PAGES[page], "stage");
        for (char **example = examples; *example; example++) {
            g_autofree char *text = as_stage(*example);
            g_autofree char *path = support_write("example.stage", text);
            g_autoptr(ProgramRun) check = support_run("stage", "check", path, NULL);
            g_assert_cmpstr(check->err, ==, "");
            g_autoptr(ProgramRun) trace = support_run("stage", "trace", path, "--json", NULL);
            const bool has_no_enemy =
                strstr(text, "track.xml") || strstr(text, "Scenery") || strstr(text, "Caption");
            g_assert_true(json_array_size(trace->lines) > 0 || has_no_enemy);
        }
    }
    g_autofree char *spiral = support_scratch_path("spiral.xml");
    g_autoptr(ProgramRun) run = support_run("stage", "check", spiral, "--json", NULL);
    assert_near(support_number(run, "fired"), 24, 0.1);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/stage/files/pipes-and-devices", test_pipes_and_devices);
    g_test_add_func("/stage/files/misspelt-file", test_misspelt_file);
    g_test_add_func("/stage/files/map-on-a-bundled-sheet-travels",
                    test_map_on_a_bundled_sheet_travels);
    g_test_add_func("/stage/files/stored-stage-outlives-its-map",
                    test_stored_stage_outlives_its_map);
    g_test_add_func("/stage/files/manual-examples", test_manual_examples);
    return g_test_run();
}
