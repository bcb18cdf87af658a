// Simulated players on a generated stage: skill is what scores.
#include "shmup/generate.h"
#include "simulation/simulated_pilot.h"
#include "support/support.h"

typedef struct {
    Chart *chart;
    GeneratedStage stage;
} Fixture;

static void set_up(Fixture *fixture, const void *difficulty) {
    g_autofree char *path = support_source_path("charts/lantern-market/hyper.bms");
    fixture->chart = chart_load(path, NULL, NULL, NULL);
    GenerateOptions options = {.difficulty = (Difficulty)GPOINTER_TO_INT(difficulty)};
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_assert_true(stage_generate(fixture->chart, &options, &fixture->stage, diagnostics));
}

static void tear_down(Fixture *fixture, const void *unused) {
    generated_stage_clear(&fixture->stage);
    chart_free(fixture->chart);
}

static ShmupResult fly(const Fixture *fixture, ShipKind ship, SimulatedPilot pilot) {
    pilot.path = fixture->stage.dodge.keys;
    return simulated_pilot_fly(fixture->stage.plan, &(ShmupOptions){.ship = ship}, pilot);
}

static void test_one_proof_holds_for_each_ship(Fixture *fixture, const void *unused) {
    for (ShipKind ship = 0; ship < SHIP_COUNT; ship++) {
        ShmupResult held = fly(fixture, ship, (SimulatedPilot){0});
        ShmupResult struck = fly(fixture, ship, (SimulatedPilot){.habit = STRIKES_NOTES});
        g_assert_cmpint(held.hits, ==, 0);
        g_assert_cmpint(struck.lamp, ==, LAMP_MAX);
        g_assert_cmpint(struck.kills, >=, held.kills);
        g_assert_cmpint(2 * struck.score, >=, 3 * held.score);
    }
}

static void test_score_rises_with_timing(Fixture *fixture, const void *unused) {
    int64_t before = 0;
    for (int spread_ms = 60; spread_ms >= 0; spread_ms -= 10) {
        SimulatedPilot pilot = {.habit = STRIKES_NOTES, .spread_ms = spread_ms};
        int64_t score = fly(fixture, SHIP_CHORD, pilot).score;
        g_assert_cmpint(score, >, before);
        before = score;
    }
}

static void test_mashing_loses_at_any_rate(Fixture *fixture, const void *unused) {
    int64_t held = fly(fixture, SHIP_CHORD, (SimulatedPilot){0}).score;
    for (int rate = 7; rate <= 15; rate += 4) {
        SimulatedPilot pilot = {.habit = STRIKES_MASHED, .per_second = rate};
        g_assert_cmpint(fly(fixture, SHIP_CHORD, pilot).score, <, held);
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add("/shmup/pilots/ships", Fixture, GINT_TO_POINTER(DIFFICULTY_EASY), set_up,
               test_one_proof_holds_for_each_ship, tear_down);
    g_test_add("/shmup/pilots/timing", Fixture, GINT_TO_POINTER(DIFFICULTY_STANDARD), set_up,
               test_score_rises_with_timing, tear_down);
    g_test_add("/shmup/pilots/mashing", Fixture, GINT_TO_POINTER(DIFFICULTY_HYPER), set_up,
               test_mashing_loses_at_any_rate, tear_down);
    return g_test_run();
}
