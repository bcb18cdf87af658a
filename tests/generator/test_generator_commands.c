// `stage generate`, `stage solve` and `shmup`, as a player or a script uses them.
#include "support/support.h"

#include <glib/gstdio.h>

#define CHART                                                            \
    "#TITLE Short\n#BPM 150\n#00111:01020304\n#00212:0506070801020304\n" \
    "#00316:01\n#00413:01020304\n#00514:0101010101010101\n#00615:0506070801\n"

static bool is_true(const ProgramRun *run, const char *field) {
    return json_is_true(json_object_get(json_array_get(run->lines, 0), field));
}

// Returns the flight.
static ProgramRun *solve_and_fly(const char *path, const char *difficulty) {
    g_autofree char *keys = support_scratch_path("keys.txt");
    g_autoptr(ProgramRun) solved =
        support_run("stage", "solve", path, "-o", keys, "--difficulty", difficulty, "--json", NULL);
    g_assert_cmpint(solved->status, ==, 0);
    g_assert_true(is_true(solved, "dodgeable"));
    ProgramRun *flown = support_run("shmup", path, "--input", keys, "--difficulty", difficulty,
                                    "--headless", "--fps", "5", "--json", NULL);
    g_assert_cmpint(flown->status, ==, 0);
    g_assert_cmpfloat(support_number(flown, "hits"), ==, 0);
    g_assert_true(is_true(flown, "cleared"));
    g_assert_cmpfloat(support_number(flown, "bullets_fired"), >, 0);
    g_assert_cmpfloat(support_number(flown, "kills") + support_number(flown, "bombs"), ==, 0);
    return flown;
}

typedef struct {
    const char *name, *file, *difficulty;
} Sample;

static const Sample SAMPLES[] = {
    {"daybreak", "charts/first-light/daybreak.stage", "standard"},
    {"daybreak-hyper", "charts/first-light/daybreak.stage", "hyper"},
    {"festival", "charts/lantern-market/festival.stage", "standard"},
    {"festival-hyper", "charts/lantern-market/festival.stage", "hyper"},
    {"slingshot", "charts/perihelion/slingshot.stage", "standard"},
    {"slingshot-hyper", "charts/perihelion/slingshot.stage", "hyper"},
    {"bundled-chart", "charts/lantern-market/nine-keys.pms", "hyper"},
    {"real-tiny-stops", "data/bms/charts/zero/ZERO_7_meta_duet.bms", "standard"},
    {"real-one-sound", "data/bms/charts/noelcalmlyflutters/LT.bms", "hyper"},
};

static void test_solved_keys_clear(const void *data) {
    const Sample *sample = data;
    g_autofree char *path = g_str_has_prefix(sample->file, "data/")
                                ? support_shared_path(sample->file)
                                : support_source_path(sample->file);
    if (path)
        support_run_free(solve_and_fly(path, sample->difficulty));
}

static char *generate(const char *chart, const char *name) {
    char *stage = support_scratch_path(name);
    g_autoptr(ProgramRun) run = support_run("stage", "generate", chart, "-o", stage, NULL);
    g_assert_cmpint(run->status, ==, 0);
    return stage;
}

static void test_the_written_stage_is_the_played_one(void) {
    g_autofree char *chart = support_write("song/short.bms", CHART);
    g_autofree char *stage = generate(chart, "stages/short.stage");
    g_autoptr(ProgramRun) checked = support_run("stage", "check", stage, NULL);
    g_assert_cmpint(checked->status, ==, 0);
    g_assert_cmpstr(checked->err, ==, "");
    g_autoptr(ProgramRun) from_chart = solve_and_fly(chart, "standard");
    g_autoptr(ProgramRun) from_file = solve_and_fly(stage, "standard");
    g_assert_cmpstr(support_text(from_file, "state_hash"), ==,
                    support_text(from_chart, "state_hash"));
}

static void test_a_shared_stage_finds_its_chart_in_the_library(void) {
    g_autofree char *chart = support_write("theirs/short.bms", CHART);
    g_autofree char *stage = generate(chart, "stages/short.stage");
    g_assert_cmpint(g_remove(chart), ==, 0);
    g_autoptr(ProgramRun) lost = support_run("shmup", stage, "--auto", "--headless", NULL);
    g_assert_cmpint(lost->status, ==, 1);

    g_free(support_write("mine/song/renamed.bms", CHART));
    g_autofree char *folder = support_scratch_path("mine");
    g_autoptr(ProgramRun) scan = support_run("scan", folder, NULL);
    g_assert_cmpint(scan->status, ==, 0);
    support_run_free(solve_and_fly(stage, "standard"));
}

// With the chart's title changed the generator would give another stage, as a later one might.
static void test_a_stored_run_keeps_its_stage(void) {
    g_autofree char *chart = support_write("short.bms", CHART);
    g_autoptr(ProgramRun) flown = solve_and_fly(chart, "hyper");
    g_assert_cmpfloat(support_number(flown, "id"), ==, 1);
    g_free(support_write("short.bms", CHART "#TITLE Changed\n"));
    g_autoptr(ProgramRun) changed = solve_and_fly(chart, "hyper");
    g_assert_cmpstr(support_text(changed, "state_hash"), !=, support_text(flown, "state_hash"));

    g_autoptr(ProgramRun) replay =
        support_run("shmup", "--replay", "1", "--headless", "--json", NULL);
    g_assert_cmpstr(support_text(replay, "state_hash"), ==, support_text(flown, "state_hash"));
    g_autoptr(ProgramRun) verify = support_run("scores", "verify", "--json", NULL);
    g_assert_cmpfloat(support_number(verify, "checked"), ==, 2);
    g_assert_cmpfloat(support_number(verify, "mismatched"), ==, 0);
}

static void test_autoplay_is_unhit_from_any_beat(void) {
    g_autofree char *chart = support_write("short.bms", CHART);
    static const char *const STARTS[] = {"--no-fail", "--from=0", "--from=9.5", "--from=17"};
    for (size_t i = 0; i < G_N_ELEMENTS(STARTS); i++) {
        g_autoptr(ProgramRun) run =
            support_run("shmup", chart, "--auto", STARTS[i], "--headless", "--json", NULL);
        g_assert_cmpfloat(support_number(run, "bullets_fired"), >, 0);
        g_assert_cmpfloat(support_number(run, "hits"), ==, 0);
    }
}

static void test_a_stage_with_no_way_through(void) {
    g_free(support_write("short.bms", CHART));
    g_autofree char *stage = support_write(
        "wall.stage", "Stage wall { chart = \"short.bms\"  Volley { beat = 8  Shot {\n"
                      "origin = top  count = 64  width = 384  speed = 240 } } }");
    g_autofree char *keys = support_scratch_path("keys.txt");
    g_autoptr(ProgramRun) run = support_run("stage", "solve", stage, "-o", keys, "--json", NULL);
    g_assert_cmpint(run->status, ==, 1);
    g_assert_false(is_true(run, "dodgeable"));
    g_assert_cmpfloat_with_epsilon(support_number(run, "beat"), 12.3, 0.7);
    assert_contains(run->err,
                    "wall.stage: error: not proved dodgeable: the search got stuck at beat");
    g_assert_false(g_file_test(keys, G_FILE_TEST_EXISTS));
}

static void test_a_chart_is_never_written_over(void) {
    g_autofree char *chart = support_write("short.bms", CHART);
    static const char *const COMMANDS[] = {"generate", "solve"};
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        g_autoptr(ProgramRun) run = support_run("stage", COMMANDS[i], chart, "-o", chart, NULL);
        g_assert_cmpint(run->status, ==, 1);
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(SAMPLES); i++) {
        g_autofree char *name = g_strconcat("/solve/", SAMPLES[i].name, NULL);
        g_test_add_data_func(name, &SAMPLES[i], test_solved_keys_clear);
    }
    g_test_add_func("/generate/written", test_the_written_stage_is_the_played_one);
    g_test_add_func("/generate/shared", test_a_shared_stage_finds_its_chart_in_the_library);
    g_test_add_func("/generate/stored", test_a_stored_run_keeps_its_stage);
    g_test_add_func("/generate/autoplay", test_autoplay_is_unhit_from_any_beat);
    g_test_add_func("/generate/no-way", test_a_stage_with_no_way_through);
    g_test_add_func("/generate/no-overwrite", test_a_chart_is_never_written_over);
    return g_test_run();
}
