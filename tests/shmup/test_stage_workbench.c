// Starting a stage, its own pictures and sounds, and the slips that `stage check` warns of.
#include "arena.h"
#include "base/files.h"
#include "base/limits.h"
#include "shmup/map/tile_map.h"
#include "support/support.h"

#include <glib/gstdio.h>

// Its last note is on beat 20.
#define CHART "#BPM 120\n#00111:01010101\n#00511:01\n"
#define PICTURE "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'/>"
#define MAP_WITH(object)                                                         \
    "<map width='12' height='50' tilewidth='32' tileheight='32'><objectgroup>\n" \
    "<object x='9' y='9' " object "/></objectgroup></map>"

static ProgramRun *check(const char *keys) {
    g_free(support_write("song/c.bms", CHART));
    g_autofree char *text = g_strdup_printf("Stage s { chart = \"c.bms\"\n%s }", keys);
    g_autofree char *path = support_write("song/s.stage", text);
    return support_run("stage", "check", path, NULL);
}

// With no `warning`, it must say nothing.
static void assert_warns(const ProgramRun *run, const char *warning) {
    g_assert_cmpint(run->status, ==, 0);
    if (!warning) {
        g_assert_cmpstr(run->err, ==, "");
        return;
    }
    assert_contains(run->err, warning);
    g_assert_true(strstr(run->err, "warning:") == g_strrstr(run->err, "warning:"));
}

static void test_a_new_stage_fits_any_song(void) {
    static const char *const CHARTS[] = {
        CHART,
        "#BPM 120\n#00011:01\n",
        "#BPM 30\n#00011:01\n#00311:01\n",
        "#TITLE \"Fast\"\n#BPM 900\n#00411:01\n#04011:01\n",
    };
    g_autofree char *folder = support_scratch_path("夜 2");
    g_autofree char *stage = support_scratch_path("夜 2/夜 2.stage");
    for (size_t i = 0; i < G_N_ELEMENTS(CHARTS); i++) {
        g_autofree char *chart = support_write("song/c.bms", CHARTS[i]);
        g_autoptr(ProgramRun) made =
            support_run("stage", "new", folder, "--chart", chart, "--force", "--json", NULL);
        g_assert_cmpint(made->status, ==, 0);
        g_autoptr(ProgramRun) checked = support_run("stage", "check", stage, NULL);
        g_assert_cmpint(checked->status, ==, 0);
        // A song of one note is over before the boss comes.
        if (i != 1)
            g_assert_cmpstr(checked->err, ==, "");
    }
}

static void test_a_new_stage_spares_work(void) {
    g_autofree char *chart = support_write("song/c.bms", CHART);
    g_autofree char *folder = support_scratch_path("reef");
    g_autofree char *stage = support_scratch_path("reef/reef.stage");
    g_autofree char *map = support_write("reef/ground.tmx", "mine");
    g_autoptr(ProgramRun) run = support_run("stage", "new", folder, "--chart", chart, NULL);
    g_assert_cmpint(run->status, ==, 1);
    assert_contains(run->err, "ground.tmx");
    g_assert_false(g_file_test(stage, G_FILE_TEST_EXISTS));
    g_autofree char *kept = NULL;
    g_assert_true(g_file_get_contents(map, &kept, NULL, NULL));
    g_assert_cmpstr(kept, ==, "mine");
}

static void test_every_sheet_has_a_tileset(void) {
    for (BundledSheet sheet = 0; sheet < SHEET_COUNT; sheet++) {
        g_autofree char *text =
            g_strdup_printf("<map width='1' height='1' tilewidth='32' tileheight='32'>"
                            "<tileset firstgid='1' source='tiles/%s.tsx'/>"
                            "<layer><data encoding='csv'>32</data></layer></map>",
                            SHEET_NAMES[sheet]);
        g_autofree char *path = support_write("m.tmx", text);
        g_autoptr(Diagnostics) diagnostics = diagnostics_new();
        g_autoptr(TileMap) map = tile_map_load(path, NULL, diagnostics);
        g_assert_cmpuint(diagnostics_count(diagnostics), ==, 0);
        g_autofree char *picture = bundled_sheet_path(sheet);
        g_autofree char *wanted = file_real_path(picture);
        g_autofree char *found = file_real_path(map->images[0].path);
        g_assert_cmpstr(found, ==, wanted);
    }
}

static void test_slips(void) {
    static const struct {
        const char *keys, *warning;
    } CASES[] = {
        {"Wave { from = 20 to = 90 entity = scout }", NULL},
        {"Wave { from = 21 to = 30 entity = scout }",
         "s.stage:2:15: warning: this wave comes after the song's end, which is on beat 20"},
        {"end = 8 Boss { from = 4 to = 16 entity = boss_comet "
         "Phase { from = 4 health = 9 } Phase { from = 12 health = 9 } }",
         "this phase begins after the stage's end, which is on beat 8"},
        {"Volley { beat = (4, 40, 41) pattern = ring }", "a beat of this volley is after"},
        {"Wave { from = 4 to = 8 entity = scout at = (500, 90) }",
         "this wave stays outside the field, which is from (0, 0) to (384, 448)"},
        {"Wave { from = 4 to = 8 entity = scout at = (300, 90) count = 3 spacing = (80, 0) }",
         "1 of this wave's 3 enemies stays outside"},
        {"Wave { from = 4 to = 8 entity = scout Hyper { at = (90, -80) } }", "stays outside"},
        {"Wave { from = 4 to = 16 entity = scout at = (-40, 90) path = inward } } "
         "Path inward { Key { beat = 0 at = (0, 0) } Key { beat = 8 at = (200, 0) }",
         NULL},
        {"map = \"tnak.tmx\"",
         "tnak.tmx:2:1: warning: 'tnak' is no entity, so this places nothing; did you mean 'tank'"},
        {"map = \"tree.tmx\"", NULL},
        {"map = \"tank.tmx\"", NULL},
        {"map = \"tank.tmx\" mapSize = (8, 800)",
         "tank.tmx:2:1: warning: this 'tank' is outside the map, which is from (0, 0) to (8, 800)"},
        {"map = \"tree.tmx\" mapSize = (8, 800)", NULL},
        {"map = \"../far.tmx\"", "the map '../far.tmx' is outside the stage's folder"},
        {"map = \"borrowed.tmx\"", "the map's file 'far.tsx' is outside the stage's folder"},
        {"} Entity ship { maxHealth = 50",
         "s.stage:2:3: warning: this ship has no cannon with 'when = strike'"},
        {"} Entity ship extends ship { maxHealth = 50", NULL},
        {"strikeBeats = 4 } Entity ship { maxHealth = 50", NULL},
        {"} Entity e { renderable = \"poster.svg\"", "'poster.svg' is larger than the field"},
        {"} Entity e { interfaceRenderable = \"poster.svg\"", NULL},
        {"} Renderable r { art = \"poster.svg\" scale = 1/4", NULL},
        {"} Entity e { renderable = \"boss.psd\"", "cannot use 'boss.psd': a picture is PNG"},
        {"Volley { beat = 4 firingSounds = \"boom.m4a\" }", "'boom.m4a': a sound is WAV"},
    };
    g_free(support_write("song/poster.svg",
                         "<svg xmlns='http://www.w3.org/2000/svg' width='500' height='500'/>"));
    g_free(support_write("song/tnak.tmx", MAP_WITH("type='tnak'")));
    g_free(support_write("song/tank.tmx", MAP_WITH("class='tank'")));
    g_free(support_write("far.tmx", MAP_WITH("class='tank'")));
    g_free(support_write("far.tsx", "<tileset tilewidth='32' tileheight='32'/>"));
    g_free(support_write("song/borrowed.tmx",
                         "<map width='12' height='50' tilewidth='32' tileheight='32'>"
                         "<tileset firstgid='1' source='../far.tsx'/></map>"));
    g_free(support_write("song/tree.tmx", MAP_WITH("class='tree'")));
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(ProgramRun) run = check(CASES[i].keys);
        assert_warns(run, CASES[i].warning);
    }
}

static void test_own_files_as_they_are_named(void) {
    static const struct {
        const char *name, *warning;
    } CASES[] = {
        {"art/boss.svg", NULL},
        {"ART\\\\Boss.SVG", NULL},
        {"./art/../art/boss.svg", NULL},
        {"art/bsos.svg", "cannot find the picture 'art/bsos.svg'"},
        {"damaged.png", "cannot use 'damaged.png'"},
        {"boss.webp", "cannot use 'boss.webp': a picture is PNG, SVG"},
        {"../outside.svg", "is outside the stage's folder"},
        {"C:/art/boss.svg", "is outside the stage's folder"},
    };
    g_free(support_write("song/art/boss.svg", PICTURE));
    g_free(support_write("song/damaged.png", "not a picture"));
    g_free(support_write("outside.svg", PICTURE));
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *keys = g_strdup_printf("} Renderable r { art = \"%s\"", CASES[i].name);
        g_autoptr(ProgramRun) run = check(keys);
        assert_warns(run, CASES[i].warning);
    }
    g_free(support_write("song/damaged.wav", "not a sound"));
    g_autoptr(ProgramRun) run =
        check("Volley { beat = 4 pattern = ring firingSounds = \"damaged.wav\" }");
    assert_warns(run, "cannot use 'damaged.wav'");
}

static void test_the_limit_of_own_pictures(void) {
    for (int count = LIMIT_STAGE_PICTURES; count <= LIMIT_STAGE_PICTURES + 1; count++) {
        g_autoptr(GString) blocks = g_string_new(NULL);
        for (int i = 0; i < count; i++)
            g_string_append_printf(blocks, "Renderable r%d { art = \"%d.png\" }\n", i, i);
        g_autofree char *messages =
            arena_messages((ArenaSetup){.stage = "", .blocks = blocks->str});
        g_assert_cmpint(strstr(messages, "past the limit of 128 pictures") != NULL, ==,
                        count > LIMIT_STAGE_PICTURES);
    }
}

static void test_a_stored_run_needs_no_own_files(void) {
    g_free(support_write("song/c.bms", CHART));
    g_autofree char *picture = support_write("song/parts/boss.svg", PICTURE);
    g_autofree char *part = support_write(
        "song/parts/boss.blocks",
        "Entity own { renderable = \"boss.svg\" color = \"#ffcc00\" maxHealth = 4 Cannon { "
        "every = 1 firingSounds = \"boom.wav\" Shot { bullet = \"boss.svg\" aim = ship } } }");
    g_autofree char *stage =
        support_write("song/s.stage", "include \"parts/boss.blocks\" Stage s { chart = \"c.bms\" "
                                      "Wave { from = 2 to = 8 entity = own } end = 16 }");
    g_autofree char *keys = support_write("keys.txt", "3000 fire down\n");
    g_autoptr(ProgramRun) flown =
        support_run("shmup", stage, "--input", keys, "--headless", "--json", NULL);
    g_assert_cmpfloat(support_number(flown, "hits"), >, 0);
    g_assert_true(g_remove(picture) == 0 && g_remove(part) == 0 && g_remove(stage) == 0);
    g_autoptr(ProgramRun) verified = support_run("scores", "verify", "--json", NULL);
    g_assert_cmpfloat(support_number(verified, "checked"), ==, 1);
    g_assert_cmpfloat(support_number(verified, "mismatched"), ==, 0);
    g_autoptr(ProgramRun) replayed =
        support_run("shmup", "--replay", "1", "--headless", "--json", NULL);
    g_assert_cmpstr(support_text(replayed, "state_hash"), ==, support_text(flown, "state_hash"));
}

// The way through neither fires nor bombs, so it destroys none of the goals.
static void test_a_stage_with_goals_is_proved(void) {
    g_free(support_write("c.bms", CHART));
    g_autofree char *stage =
        support_write("s.stage", "Stage s { chart = \"c.bms\" end = 8 Goal { entity = sentry } "
                                 "Wave { from = 2 to = 8 entity = sentry at = (60, 60) } }");
    g_autofree char *keys = support_scratch_path("keys.txt");
    g_autoptr(ProgramRun) solved = support_run("stage", "solve", stage, "-o", keys, NULL);
    g_assert_cmpstr(solved->err, ==, "");
    g_autoptr(ProgramRun) flown =
        support_run("shmup", stage, "--input", keys, "--headless", "--json", NULL);
    g_assert_cmpfloat(support_number(flown, "hits"), ==, 0);
    g_assert_cmpstr(support_text(flown, "lamp"), ==, "failed");
}

static void test_a_shared_stage_asks_for_its_song(void) {
    g_autofree char *chart = support_write("song/c.bms", CHART);
    g_autofree char *folder = support_scratch_path("reef");
    g_autofree char *stage = support_scratch_path("reef/reef.stage");
    g_autoptr(ProgramRun) made = support_run("stage", "new", folder, "--chart", chart, NULL);
    g_assert_cmpint(made->status, ==, 0);
    g_assert_cmpint(g_remove(chart), ==, 0);
    g_autoptr(ProgramRun) run = support_run("stage", "check", stage, NULL);
    assert_contains(run->err, "no chart in the song library has its chartSha256");
    g_autoptr(ProgramRun) installed = support_run("install", folder, NULL);
    assert_warns(installed, "install its song to play it");
    g_free(support_write("song/c.bms", CHART));
    g_autofree char *song = support_scratch_path("song");
    g_autoptr(ProgramRun) with_song = support_run("install", song, folder, NULL);
    assert_warns(with_song, NULL);
}

static void test_the_grammar_knows_the_language(void) {
    static const struct {
        const char *rule, *text;
        bool matches;
    } CASES[] = {
        {"kind", "Wave {", true},
        {"kind", "Phase \"Last Stand\" {", true},
        {"kind", "Entity veteran extends gunship {", true},
        {"kind", "title = Comet from = 4", false},
        {"key", "from = 4", true},
        {"number", "1d3", true},
        {"color", "\"#fc0\"", true},
        {"color", "\"#fc00\"", false},
    };
    g_autofree char *path = support_source_path("docs/editors/stage.tmLanguage.json");
    json_auto_t *grammar = json_load_file(path, 0, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        const json_t *rule = json_object_get(json_object_get(grammar, "repository"), CASES[i].rule);
        const char *pattern = json_string_value(json_object_get(rule, "match"));
        g_assert_cmpint(g_regex_match_simple(pattern, CASES[i].text, 0, 0), ==, CASES[i].matches);
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/stage/new/fits-any-song", test_a_new_stage_fits_any_song);
    g_test_add_func("/stage/new/spares-work", test_a_new_stage_spares_work);
    g_test_add_func("/stage/tilesets", test_every_sheet_has_a_tileset);
    g_test_add_func("/stage/check/slips", test_slips);
    g_test_add_func("/stage/own-files/as-they-are-named", test_own_files_as_they_are_named);
    g_test_add_func("/stage/own-files/limit", test_the_limit_of_own_pictures);
    g_test_add_func("/stage/own-files/stored-run", test_a_stored_run_needs_no_own_files);
    g_test_add_func("/stage/goals-are-proved", test_a_stage_with_goals_is_proved);
    g_test_add_func("/stage/new/asks-for-its-song", test_a_shared_stage_asks_for_its_song);
    g_test_add_func("/stage/grammar", test_the_grammar_knows_the_language);
    return g_test_run();
}
