// Reading stage files: their forms, their errors, their limits and their resolved text.
#include "arena.h"
#include "shmup/language/keys.h"
#include "support/support.h"

// The stage's keys are on line 2, and its other blocks on line 4.
static void test_messages(void) {
    static const struct {
        const char *stage, *blocks, *message;
    } CASES[] = {
        {"tilesPerBaet = 2", "",
         "test.stage:2:1: error: unknown Stage key 'tilesPerBaet'; did you mean 'tilesPerBeat'?"},
        {"Volley { beat = 1 pattern = \"flowr\" }", "",
         "2:29: error: unknown pattern 'flowr'; did you mean 'flower'?"},
        {"Wave { from = 1 to = 2 entity = sentyr }", "", "did you mean 'sentry'?"},
        {"title = \"弾幕\" Wvae { }", "",
         "2:14: error: unknown kind of block 'Wvae'; did you mean 'Wave'?"},
        {"", "Entity e { renderable = scuot }",
         "4:25: warning: unknown renderable 'scuot'; did you mean 'scout'?"},
        {"", "Path p { Key { beat = 0 at = 0 ease = easeInOutSin } }",
         "did you mean 'easeInOutSine'?"},
        {"", "Renderable r { Animation windp { } }", "did you mean 'windup'?"},
        {"steering = joystick", "", "'steering' takes one of lane, four, eight, rotate"},
        {"Wave { from = 1 entity = scout }", "", "2:1: error: this Wave needs 'to'"},
        {"Wave { from = 3 to = 2 entity = scout }", "", "2:22: error: 'to' is before 'from'"},
        {"bombs = 12", "", "2:9: error: 'bombs' takes a number from 0 to 9"},
        {"bombs = 1.5", "", "a whole number"},
        {"bombs = 1 bombs = 2", "", "2:11: warning: 'bombs' is given twice"},
        {"tilesPerBeat = 1,5", "", "2:18: error: expected a key or a block, not '5'"},
        {"tilesPerBeat = 2px", "", "a number with no unit"},
        {"tilesPerBeat = 1/0", "", "divides by zero"},
        {"tilesPerBeat = 1e999", "", "too large"},
        {"title = \"open", "", "2:9: error: this text has no closing quote"},
        {"loop: true", "", "2:5: error: expected '=' and a value"},
        {"", "Entity e { /* open", "4:12: error: this comment is never closed"},
        {"", "Entity e { Cannon {", "4:12: error: this block has no closing '}'"},
        {"", "Entity e { } Entity E { }",
         "4:14: error: Entity 'e' is already defined at test.stage:4"},
        {"", "Shot { }", "a Shot block belongs inside another block"},
        {"", "Pattern p { Hyper { Shot { cuont = 2 } } }", "did you mean 'count'?"},
        {"", "Entity e { Cannon { damage = (1, 2) damageRadius = 3 } }", "'damage' has 2 entries"},
        {"", "include \"gone.blocks\"", "4:9: error: cannot find the file 'gone.blocks'"},
        {"map = \"gone.tmx\"", "", "2:7: error: cannot find the map 'gone.tmx'"},
        {"Hyper { map = \"x\" }", "", "'map' is the same at every difficulty"},
        {"Cannon { pattern = ring }", "", "warning: this cannon never fires"},
        {"Cannon { onSound = \"tuba\" }", "",
         "2:20: warning: the chart plays no sound with such a name"},
        {"Cannon { onNotes = 27 }", "", "'onNotes' takes lanes"},
        {"Cannon { onNotes = (12, P2-1) }", "", "k chart has none of these lanes"},
        {"Wave { from = 0 to = 9 entity = e }",
         "Entity e { numTurrets = 1 turretPos = 0 allowedTurrets = e }", "does it hold itself?"},
        {"Volley { beat = 0 at = 99 Shot { count = 1000 layers = 11 } }", "",
         "the limit of 10000 bullets at once"},
        {"Volley { beat = 0 at = 99 Shot { count = 1000 layers = 10 speed = 0 repeat = 14 } }", "",
         "2:1: error: on beat 3 there are more than the limit of 131072 bullets at once"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *messages =
            arena_messages((ArenaSetup){.stage = CASES[i].stage, .blocks = CASES[i].blocks});
        assert_contains(messages, CASES[i].message);
        // Once, though the stage is read for each difficulty.
        g_assert_null(strstr(strstr(messages, CASES[i].message) + 1, CASES[i].message));
    }
}

static void test_deep_nesting_is_refused(void) {
    g_autofree char *brackets = g_strnfill(100000, '(');
    g_autofree char *stage = g_strconcat("route = ", brackets, NULL);
    g_autofree char *messages = arena_messages((ArenaSetup){.stage = stage});
    assert_contains(messages, "nested deeper than the limit of 100");
}

static void test_forms_of_one_stage(void) {
    const char *const forms[] = {
        "Wave { from = 2 to = 6 entity = \"scout\" Cannon gun { every = 1.5 pattern = \"ring\" } }",
        "WAVE\n{\n\tFROM = 2;\n\tTo = 5 + 2/2, // late\n\tEntity = Scout\n\tcannon \"gun\" "
        "{every=3/2 /**/ PATTERN=RING}\n}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(Arena) arena = arena_new(forms[i]);
        assert_beats(arena, "3 4.5");
    }
}

static void test_difficulty_blocks(void) {
    const char *stage = "Volley { beat = 1 Hyper { beat = 2 } } Hyper { Volley { beat = 3 } } "
                        "Standard { Volley { beat = 4 } }";
    g_autoptr(Arena) standard = arena_new(stage);
    assert_beats(standard, "1 4");
    g_autoptr(Arena) hyper = arena_new(stage, .difficulty = DIFFICULTY_HYPER);
    assert_beats(hyper, "2 3");
}

static ShmupResult idle_result(const Stage *stage, const Chart *chart, Difficulty difficulty) {
    g_autoptr(StagePlan) plan = stage_plan_new(stage, chart, difficulty, 7, NULL);
    g_autoptr(Shmup) run = shmup_new(plan, &(ShmupOptions){.no_fail = true});
    shmup_play(run, NULL, 0);
    return shmup_result(run);
}

static void test_resolved_text_stands_alone(void) {
    g_free(support_write("曲 1/Parts/Guns.blocks",
                         "\xEF\xBB\xBFinclude \"../main.stage\"\r\nEntity gun { Cannon { every = 2 "
                         "bulletml = \"b.XML\" } }\r\n"));
    g_free(support_write("曲 1/Parts/b.xml",
                         "<bulletml>\n<!-- \\ \"\"\" --><action "
                         "label=\"top\"><fire><bullet/></fire></action></bulletml>"));
    g_free(support_write("曲 1/map.tmx",
                         "<map orientation=\"orthogonal\" width=\"24\" height=\"60\" "
                         "tilewidth=\"16\" tileheight=\"16\">"
                         "<objectgroup><object id=\"1\" type=\"gun\" x=\"100.5\" y=\"600\"/>"
                         "<object id=\"2\" type=\"tree\" x=\"9\" y=\"600\"/></objectgroup></map>"));
    g_autofree char *path = support_write(
        "曲 1/main.stage", "include \"parts\\guns.blocks\"\nStage s { chart = \"c.bms\" title = "
                           "\"a \\\"b\\\"\" map = \"MAP.tmx\" end = 12\n"
                           "  Hyper { Wave { from = 0 to = 9 entity = gunship Cannon { every = 1 "
                           "pattern = buckshot } } } }");
    g_autoptr(Arena) arena = arena_new("");
    g_autoptr(Stage) stage = stage_load(path, arena->diagnostics);
    g_assert_cmpuint(diagnostics_count(arena->diagnostics), ==, 0);
    g_assert_cmpuint(g_strv_length((char **)stage_info(stage)->files), ==, 4);
    g_autofree char *text = stage_resolved_text(stage);
    assert_contains(text, "library = \"false\"");
    g_autoptr(Stage) again = stage_parse("stored", text, NULL, arena->diagnostics);
    g_assert_cmpuint(diagnostics_count(arena->diagnostics), ==, 0);
    g_assert_cmpstr(stage_info(again)->title, ==, "a \"b\"");
    for (Difficulty difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++) {
        ShmupResult first = idle_result(stage, arena->chart, difficulty);
        ShmupResult second = idle_result(again, arena->chart, difficulty);
        g_assert_cmpint(first.bullets_fired, >=, 6);
        g_assert_cmpstr(first.state_hash, ==, second.state_hash);
    }
}

static void test_chart_by_sha256(void) {
    g_autofree char *chart = support_write("song/any name.bme", "#BPM 120\n#00111:01\n");
    g_autofree char *sha256 =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, "#BPM 120\n#00111:01\n", -1);
    g_autofree char *text =
        g_strdup_printf("Stage s { chart = \"old.bms\" chartSha256 = \"%s\" }", sha256);
    g_autofree char *path = support_write("song/s.stage", text);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Stage) stage = stage_load(path, diagnostics);
    g_autofree char *found = stage_find_chart(stage);
    g_assert_cmpstr(found, ==, chart);
}

// Any one slip in a real stage gives a stage or an error, and never a crash.
static void test_damaged_stages(void) {
    g_autofree char *path = support_source_path("tools/fuzzers/seeds/stage/boss.stage");
    g_autofree char *whole = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &whole, &size, NULL));
    g_autoptr(Arena) arena = arena_new("");
    Rng rng = rng_new(3);
    int played = 0;
    for (int i = 0; i < 300; i++) {
        static const char SLIPS[] = "09-(){}\"=, ";
        g_autofree char *text = g_strdup(whole);
        uint32_t place = rng_below(&rng, (uint32_t)size);
        text[place] = SLIPS[rng_below(&rng, sizeof SLIPS - 1)];
        g_autoptr(Diagnostics) diagnostics = diagnostics_new();
        g_autoptr(Stage) stage = stage_parse("damaged", text, NULL, diagnostics);
        g_assert_true((stage != NULL) == (diagnostics_error_count(diagnostics) == 0));
        played += stage && idle_result(stage, arena->chart, DIFFICULTY_HYPER).finished;
    }
    g_assert_cmpint(played, >, 10);
}

static void test_manual_names_every_key(void) {
    g_autofree char *path = support_source_path("docs/stage-keys.md");
    g_autofree char *manual = NULL;
    g_assert_true(g_file_get_contents(path, &manual, NULL, NULL));
    for (KindId kind = 0; kind < KIND_COUNT; kind++) {
        assert_contains(manual, BLOCK_KINDS[kind].name);
        for (size_t run = 0; run < G_N_ELEMENTS(BLOCK_KINDS[kind].key_runs); run++) {
            for (const StageKey *key = BLOCK_KINDS[kind].key_runs[run]; key && key->name; key++) {
                g_autofree char *row = g_strdup_printf("| `%s` |", key->name);
                assert_contains(manual, row);
                assert_contains(manual, key->meaning);
            }
        }
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/stage/language/messages", test_messages);
    g_test_add_func("/stage/language/deep-nesting-is-refused", test_deep_nesting_is_refused);
    g_test_add_func("/stage/language/forms-of-one-stage", test_forms_of_one_stage);
    g_test_add_func("/stage/language/difficulty-blocks", test_difficulty_blocks);
    g_test_add_func("/stage/language/resolved-text-stands-alone", test_resolved_text_stands_alone);
    g_test_add_func("/stage/language/chart-by-sha256", test_chart_by_sha256);
    g_test_add_func("/stage/language/damaged-stages", test_damaged_stages);
    g_test_add_func("/stage/language/manual-names-every-key", test_manual_names_every_key);
    return g_test_run();
}
