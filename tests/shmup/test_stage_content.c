// The bundled stages, through the real program and through the engine.
#include "arena.h"
#include "rules/input_script.h"
#include "support/support.h"

static const char *const DIFFICULTIES[] = {"standard", "hyper"};

// `released` has each stage as the first release stored it with a run, and that run's keys. The
// hashes are that release's: they pin every bit of its rules, on every compiler, and never change.
static const struct {
    const char *song, *name;
    int bosses;
    const char *hash;
} STAGES[] = {
    {"first-light", "daybreak", 1, "c311eb5cd13dcb10"},
    {"lantern-market", "festival", 1, "1a1988a85588759d"},
    {"perihelion", "slingshot", 1, "050365b09945ca80"},
    {"first-light", "harbour-raid", 0, "c7246628f327aacc"},
};

static const ShmupOptions FIRST_RULES = {.rules_version = 1};

static char *stage_path(size_t index) {
    g_autofree char *name =
        g_strdup_printf("charts/%s/%s.stage", STAGES[index].song, STAGES[index].name);
    return support_source_path(name);
}

static double field(const json_t *line, const char *key) {
    g_assert_true(json_is_number(json_object_get(line, key)));
    return json_number_value(json_object_get(line, key));
}

// Returns the number of bullets, and adds the patterns' names to `fired`.
static double check_trace(const char *path, const char *difficulty, const Chart *chart,
                          GHashTable *fired) {
    g_autoptr(ProgramRun) run =
        support_run("stage", "trace", path, "--difficulty", difficulty, "--json", NULL);
    g_assert_cmpstr(run->err, ==, "");
    g_assert_cmpuint(json_array_size(run->lines), >, 50);
    double bullets = 0;
    for (size_t i = 0; i < json_array_size(run->lines); i++) {
        const json_t *line = json_array_get(run->lines, i);
        double grid_beat = round(field(line, "beat") * 48) / 48;
        assert_near(field(line, "time"), tempo_map_at_beat(&chart->tempo, grid_beat).time_s, 1e-4);
        g_assert_cmpfloat(field(line, "time") - field(line, "warned"), >=, 0.4);
        bullets += field(line, "bullets");
        g_hash_table_add(fired, g_strdup(json_string_value(json_object_get(line, "pattern"))));
    }
    return bullets;
}

static Chart *chart_of(const Stage *stage) {
    g_autofree char *path = stage_find_chart(stage);
    return chart_load(path, NULL, NULL, NULL);
}

static void test_traces(void) {
    g_autoptr(GHashTable) fired = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(STAGES); i++) {
        g_autofree char *path = stage_path(i);
        g_autoptr(Stage) stage = stage_load(path, NULL);
        g_autoptr(Chart) chart = chart_of(stage);
        double standard = check_trace(path, DIFFICULTIES[0], chart, fired);
        g_assert_cmpfloat(check_trace(path, DIFFICULTIES[1], chart, fired), >, 1.3 * standard);
    }
    g_autoptr(GArray) patterns = stage_library_patterns(NULL);
    int used = 0;
    for (guint i = 0; i < patterns->len; i++)
        used += g_hash_table_contains(fired, g_array_index(patterns, LibraryPattern, i).name);
    g_test_message("%d of %u patterns are fired", used, patterns->len);
    g_assert_cmpint(used, >=, 45);
}

static GArray *recorded_keys(size_t index) {
    g_autofree char *name = g_strdup_printf("tests/shmup/released/%s.txt", STAGES[index].name);
    g_autofree char *path = support_source_path(name);
    return input_script_load(path, NULL);
}

// As the game does: each frame gives the keys so far, advances and looks.
static ShmupResult play_in_frames(const StagePlan *plan, const GArray *keys, int64_t frame_us) {
    const int64_t stall_from_us = 30000000;
    const int64_t stall_us = 200000;
    g_autoptr(Shmup) run = shmup_new(plan, &FIRST_RULES);
    g_autoptr(ShmupView) view = shmup_view_new();
    guint next = 0;
    for (int64_t time_us = shmup_start_us(run); !shmup_is_over(run); time_us += frame_us) {
        if (time_us >= stall_from_us && time_us < stall_from_us + stall_us)
            continue;
        for (; next < keys->len && g_array_index(keys, KeyEvent, next).time_us <= time_us; next++)
            shmup_key(run, g_array_index(keys, KeyEvent, next));
        shmup_advance(run, time_us);
        shmup_view_update(view, run, time_us);
        g_assert_true(!view->boss.is_present || view->boss.phase_count == 3);
    }
    return shmup_result(run);
}

static Stage *released_stage(size_t index) {
    g_autofree char *name = g_strdup_printf("tests/shmup/released/%s.stage", STAGES[index].name);
    g_autofree char *path = support_source_path(name);
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return stage_parse("stored", text, NULL, NULL);
}

static void test_released_runs(void) {
    const int64_t frames_us[] = {1000000 / 30, 1000000 / 60, 1000};
    for (size_t i = 0; i < G_N_ELEMENTS(STAGES); i++) {
        g_autofree char *path = stage_path(i);
        g_autoptr(Stage) bundled = stage_load(path, NULL);
        g_autoptr(Chart) chart = chart_of(bundled);
        g_autoptr(Stage) stage = released_stage(i);
        g_autoptr(GArray) keys = recorded_keys(i);
        g_autoptr(StagePlan) plan = stage_plan_new(stage, chart, DIFFICULTY_STANDARD, 0, NULL);
        for (size_t rate = 0; rate < G_N_ELEMENTS(frames_us); rate++) {
            ShmupResult result = play_in_frames(plan, keys, frames_us[rate]);
            g_assert_true(result.cleared);
            g_assert_cmpint(result.bosses_killed, ==, STAGES[i].bosses);
            g_assert_cmpstr(result.state_hash, ==, STAGES[i].hash);
        }
    }
}

static ShmupResult hold_fire(const Stage *stage, const Chart *chart) {
    g_autoptr(StagePlan) plan = stage_plan_new(stage, chart, DIFFICULTY_EASY, 0, NULL);
    g_autoptr(Shmup) run = shmup_new(plan, &(ShmupOptions){.no_fail = true});
    shmup_play(run, &(KeyEvent){0, KEY_FIRE, true}, 1);
    return shmup_result(run);
}

static void test_stored_text_gives_the_same_run(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(STAGES); i++) {
        g_autofree char *path = stage_path(i);
        g_autoptr(Stage) stage = stage_load(path, NULL);
        g_autoptr(Chart) chart = chart_of(stage);
        g_autofree char *text = stage_resolved_text(stage);
        g_autoptr(Stage) stored = stage_parse("stored", text, NULL, NULL);
        ShmupResult flown = hold_fire(stage, chart), replayed = hold_fire(stored, chart);
        g_assert_cmpstr(replayed.state_hash, ==, flown.state_hash);
    }
}

static void test_no_corner_is_safe(void) {
    const Key corners[][2] = {{KEY_FOCUS, KEY_FOCUS},
                              {KEY_LEFT, KEY_UP},
                              {KEY_LEFT, KEY_DOWN},
                              {KEY_RIGHT, KEY_UP},
                              {KEY_RIGHT, KEY_DOWN}};
    for (size_t i = 0; i < G_N_ELEMENTS(STAGES); i++) {
        g_autofree char *path = stage_path(i);
        g_autoptr(Stage) stage = stage_load(path, NULL);
        g_autoptr(Chart) chart = chart_of(stage);
        g_autoptr(StagePlan) plan = stage_plan_new(stage, chart, DIFFICULTY_STANDARD, 0, NULL);
        for (size_t corner = 0; corner < G_N_ELEMENTS(corners); corner++) {
            g_autoptr(Shmup) run = shmup_new(plan, NULL);
            shmup_play(
                run, (KeyEvent[]){{0, corners[corner][0], true}, {0, corners[corner][1], true}}, 2);
            g_assert_false(shmup_result(run).cleared);
        }
    }
}

static void test_check_counts_and_goes_on(void) {
    g_autofree char *library = support_source_path("charts/shmup/ship.blocks");
    g_autofree char *bad = support_write("bad.stage", "Stage s { chart = \"gone.bms\" }");
    g_autofree char *map = support_source_path("charts/first-light/harbour.xml");
    g_autoptr(ProgramRun) run = support_run("stage", "check", library, bad, map, "--json", NULL);
    g_assert_cmpint(run->status, ==, 1);
    assert_contains(run->err, "bad.stage:1:19: error: cannot find the chart 'gone.bms'");
    assert_near(field(json_array_get(run->lines, 0), "cannons"), 15, 0.1);
    g_assert_nonnull(json_object_get(json_array_get(run->lines, 1), "error"));
    assert_near(support_number(run, "tiles"), 38 * 38, 0.1);
}

// The entity that the block format was first described with.
static void test_original_entity(void) {
    g_autofree char *article_path = support_shared_path("origins/entity-files.txt");
    g_autofree char *article = NULL;
    if (!article_path || !g_file_get_contents(article_path, &article, NULL, NULL))
        return;
    const char *entity = strstr(article, "Entity testEntity");
    g_autofree char *path = support_write("example.entity", entity);
    g_autoptr(ProgramRun) run = support_run("stage", "check", path, "--json", NULL);
    g_assert_cmpint(run->status, ==, 0);
    assert_near(support_number(run, "entities"), 1, 0.1);
    assert_near(support_number(run, "cannons"), 2, 0.1);
    assert_contains(run->err, "warning: unknown entity 'grunt'");
    g_autoptr(Arena) arena = arena_new("Wave { from = 0 to = 7 entity = testEntity }", entity);
    assert_beats(arena, "0 0 3 3 6 6");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/stage/content/traces", test_traces);
    g_test_add_func("/stage/content/released-runs", test_released_runs);
    g_test_add_func("/stage/content/stored-text-gives-the-same-run",
                    test_stored_text_gives_the_same_run);
    g_test_add_func("/stage/content/no-corner-is-safe", test_no_corner_is_safe);
    g_test_add_func("/stage/content/check-counts-and-goes-on", test_check_counts_and_goes_on);
    g_test_add_func("/stage/content/original-entity", test_original_entity);
    return g_test_run();
}
