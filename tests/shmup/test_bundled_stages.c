// The bundled stages as games: fair, won by striking, and kind to a first-timer.
// With -m thorough every difficulty is proved, and the messages give the figures.
#include "rules/input_script.h"
#include "shmup/dodge.h"
#include "shmup/plan/layout.h"
#include "shmup/view.h"
#include "simulation/simulated_pilot.h"
#include "support/support.h"

typedef struct {
    const char *song, *name;
    const char *tune; // the instruments that carry it, somewhere in the song
    int bosses;
} Bundled;

static const Bundled STAGES[] = {
    {"first-light", "daybreak", "bell|keys|lead|arp", 2},
    {"lantern-market", "festival", "koto|lead|scratch", 2},
    {"perihelion", "slingshot", "piano|lead|bell|stab|arp", 2},
    {"first-light", "harbour-raid", "bell|keys|lead|arp", 1},
};
static const Bundled *const HARBOUR_RAID = &STAGES[3];

typedef struct {
    Stage *stage;
    Chart *chart;
    StagePlan *plans[DIFFICULTY_COUNT];
} Fixture;

static void set_up(Fixture *fixture, const void *data) {
    const Bundled *bundled = data;
    g_autofree char *name = g_strdup_printf("charts/%s/%s.stage", bundled->song, bundled->name);
    g_autofree char *path = support_source_path(name);
    fixture->stage = stage_load(path, NULL);
    g_autofree char *chart = stage_find_chart(fixture->stage);
    fixture->chart = chart_load(chart, NULL, NULL, NULL);
    for (Difficulty difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++)
        fixture->plans[difficulty] =
            stage_plan_new(fixture->stage, fixture->chart, difficulty, 0, NULL);
}

static void tear_down(Fixture *fixture, const void *unused) {
    for (Difficulty difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++)
        stage_plan_free(fixture->plans[difficulty]);
    chart_free(fixture->chart);
    stage_free(fixture->stage);
}

static void test_notes_are_the_tune(Fixture *fixture, const void *data) {
    const Bundled *bundled = data;
    for (Difficulty difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++) {
        const StagePlanInfo *info = stage_plan_info(fixture->plans[difficulty]);
        size_t of_tune = 0;
        for (const StageNote *note = info->notes; note < info->notes + info->note_count; note++) {
            g_assert_nonnull(note->played);
            of_tune += g_regex_match_simple(bundled->tune,
                                            fixture->chart->sounds[note->played->sound].file, 0,
                                            G_REGEX_MATCH_ANCHORED);
        }
        g_test_message("%s: %zu of %zu notes", DIFFICULTY_NAMES[difficulty], of_tune,
                       info->note_count);
        g_assert_cmpuint(info->note_count, >, 50);
        g_assert_cmpuint(100 * of_tune, >=, 80 * info->note_count);
    }
}

static void test_cyan_is_the_players(Fixture *fixture, const void *unused) {
    const StagePlan *plan = fixture->plans[DIFFICULTY_HYPER];
    for (size_t i = 0; i < stage_plan_info(plan)->volley_count; i++)
        if (plan_volley(plan, i)->color == COLOR_CYAN)
            g_test_fail_printf("line %d fires cyan", stage_plan_volley(plan, i)->line);
}

static void check_striking_pays(const StagePlan *plan, const GArray *path, ShipKind ship) {
    const ShmupOptions options = {.ship = ship};
    const SimulatedPilot masher = {.path = path, .habit = STRIKES_MASHED, .per_second = 11};
    const SimulatedPilot striker = {.path = path, .habit = STRIKES_NOTES};
    ShmupResult held = simulated_pilot_fly(plan, &options, (SimulatedPilot){.path = path});
    ShmupResult mashed = simulated_pilot_fly(plan, &options, masher);
    ShmupResult struck = simulated_pilot_fly(plan, &options, striker);
    g_test_message(
        "  %s: %.1f times held, %.1f times mashed; kills %d to %d; %d phases, %d pickups",
        SHIP_NAMES[ship], (double)struck.score / (double)MAX(held.score, 1),
        (double)struck.score / (double)MAX(mashed.score, 1), struck.kills, held.kills,
        struck.phases_broken, struck.pickups);
    g_assert_true(struck.finished);
    g_assert_cmpint(held.hits + struck.hits, ==, 0);
    g_assert_cmpint(struck.pgreat, ==, struck.notes);
    g_assert_cmpint(struck.kills, >=, held.kills);
    g_assert_cmpint(2 * struck.score, >=, 3 * MAX(held.score, mashed.score));
}

static void test_striking_pays(Fixture *fixture, const void *unused) {
    for (Difficulty difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++) {
        if (difficulty != DIFFICULTY_EASY && !g_test_thorough())
            continue;
        g_auto(Dodge) dodge = dodge_search(fixture->plans[difficulty], NULL);
        g_test_message("%s: rating %d", DIFFICULTY_NAMES[difficulty], dodge.rating);
        g_assert_true(dodge.is_proved);
        for (ShipKind ship = 0; ship < SHIP_COUNT; ship++)
            check_striking_pays(fixture->plans[difficulty], dodge.keys, ship);
        const SimulatedPilot striker = {.path = dodge.keys, .habit = STRIKES_NOTES};
        g_assert_cmpfloat(simulated_pilot_empty_beats(fixture->plans[difficulty], striker), <=, 1);
    }
}

// Flies straight at the nearest goal, looking twice a second, and dodges nothing.
static GArray *blunder_to_goals(const StagePlan *plan, ShipKind ship, uint64_t seed) {
    const int64_t look_us = 500000;
    const float standoff = 90;
    const double us_per_pixel = 1e6 / stage_plan_info(plan)->ship_speed;
    g_autoptr(GArray) still = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    g_autoptr(GArray) strikes = simulated_pilot_keys(
        plan,
        (SimulatedPilot){.path = still, .habit = STRIKES_NOTES, .spread_ms = 80, .seed = seed});
    g_autoptr(Shmup) run = shmup_new(plan, &(ShmupOptions){.ship = ship});
    g_autoptr(ShmupView) view = shmup_view_new();
    GArray *path = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    guint next = 0;
    for (int64_t now_us = 0; !shmup_is_over(run); now_us += look_us) {
        for (; next < strikes->len && g_array_index(strikes, KeyEvent, next).time_us < now_us;
             next++)
            shmup_key(run, g_array_index(strikes, KeyEvent, next));
        shmup_advance(run, now_us);
        shmup_view_update(view, run, now_us);
        float x = 0, y = 0, distance = INFINITY;
        for (const ViewGoal *goal = view->goals; goal < view->goals + view->goal_count; goal++) {
            float dx = goal->x - view->ship.x, dy = goal->y - view->ship.y;
            if (goal->has_target && goal->done < goal->needed && hypotf(dx, dy) < distance)
                distance = hypotf(x = dx, y = dy);
        }
        if (isinf(distance))
            continue;
        // A tap is enough to turn the ship.
        int64_t hold_us = CLAMP(llround((distance - standoff) * us_per_pixel), 30000, look_us - 1);
        const Key ways[] = {x < 0 ? KEY_LEFT : KEY_RIGHT, y < 0 ? KEY_UP : KEY_DOWN};
        const bool goes[] = {fabsf(x) > 0.4f * fabsf(y), fabsf(y) > 0.4f * fabsf(x)};
        for (size_t axis = 0; axis < G_N_ELEMENTS(ways); axis++) {
            const KeyEvent hold[] = {{now_us, ways[axis], true},
                                     {now_us + hold_us, ways[axis], false}};
            g_array_append_vals(path, hold, goes[axis] ? 2 : 0);
            g_array_append_vals(strikes, hold, goes[axis] ? 2 : 0);
        }
        key_events_sort(strikes);
    }
    return path;
}

// A first-timer holds fire, strikes loosely, never bombs and does not look at the bullets.
static void test_a_first_timer_clears_easy(Fixture *fixture, const void *data) {
    const StagePlan *plan = fixture->plans[DIFFICULTY_EASY];
    const int runs = g_test_thorough() ? 60 : 6;
    int clears = 0, phases = 0;
    for (int i = 0; i < runs; i++) {
        const ShipKind ship = (ShipKind)(i % SHIP_COUNT);
        g_autoptr(GArray) path =
            data == HARBOUR_RAID ? blunder_to_goals(plan, ship, (uint64_t)i) : NULL;
        SimulatedPilot pilot = {
            .path = path, .habit = STRIKES_NOTES, .spread_ms = 80, .seed = (uint64_t)i};
        ShmupResult result = simulated_pilot_fly(plan, &(ShmupOptions){.ship = ship}, pilot);
        clears += result.cleared;
        phases += result.phases_broken;
    }
    g_test_message("%d of %d runs are cleared, with %d phases broken", clears, runs, phases);
    g_assert_cmpfloat(clears, >=, 0.9 * runs);
    g_assert_cmpint(phases, >=, runs);
}

// `stage_pilot STAGE standard chord` flew these runs. Fly them again after changing a stage.
static void test_a_good_pilot_breaks_every_boss(Fixture *fixture, const void *data) {
    const Bundled *bundled = data;
    const StagePlan *plan = fixture->plans[DIFFICULTY_STANDARD];
    g_autofree char *name = g_strdup_printf("tests/shmup/runs/%s.txt", bundled->name);
    g_autofree char *path = support_source_path(name);
    g_autoptr(GArray) keys = input_script_load(path, NULL);
    const SimulatedPilot pilot = {.path = keys};
    ShmupResult result = simulated_pilot_fly(plan, NULL, pilot);
    double empty_beats = simulated_pilot_empty_beats(plan, pilot);
    g_test_message("%d phases broken; at most %.2f beats with no gold", result.phases_broken,
                   empty_beats);
    g_assert_true(result.cleared);
    g_assert_cmpint(result.bosses_killed, ==, bundled->bosses);
    g_assert_cmpfloat(empty_beats, <=, 1);
}

static void test_dodging_alone_does_not_clear_a_raid(Fixture *fixture, const void *unused) {
    const StagePlan *plan = fixture->plans[DIFFICULTY_STANDARD];
    g_auto(Dodge) dodge = dodge_search(plan, NULL);
    g_autoptr(Shmup) run = shmup_new(plan, NULL);
    shmup_play(run, &g_array_index(dodge.keys, KeyEvent, 0), dodge.keys->len);
    ShmupResult result = shmup_result(run);
    g_assert_true(result.finished);
    g_assert_cmpint(result.hits, ==, 0);
    g_assert_cmpint(result.goals, ==, 4);
    g_assert_false(result.cleared);
}

static void add(const Bundled *bundled, const char *name, void (*test)(Fixture *, const void *)) {
    g_autofree char *path = g_strdup_printf("/bundled/%s/%s", bundled->name, name);
    g_test_add(path, Fixture, bundled, set_up, test, tear_down);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    for (const Bundled *bundled = STAGES; bundled < STAGES + G_N_ELEMENTS(STAGES); bundled++) {
        add(bundled, "notes-are-the-tune", test_notes_are_the_tune);
        add(bundled, "cyan-is-the-players", test_cyan_is_the_players);
        add(bundled, "striking-pays", test_striking_pays);
        add(bundled, "a-first-timer-clears-easy", test_a_first_timer_clears_easy);
        add(bundled, "a-good-pilot-breaks-every-boss", test_a_good_pilot_breaks_every_boss);
    }
    add(HARBOUR_RAID, "dodging-alone-does-not-clear", test_dodging_alone_does_not_clear_a_raid);
    return g_test_run();
}
