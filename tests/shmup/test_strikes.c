// Strikes and all that they bring: pickups, the overdrive, gold, ships, goals, grades and lamps.
#include "arena.h"
#include "shmup/autopilot.h"
#include "support/support.h"

// The windows are 18, 40, 100 and 200 ms.
#define NORMAL_RANK .chart = "#BPM 120\n#RANK 2\n#01911:01\n"
// A note on each beat from 2 s on.
#define STEADY_CHART \
    "#BPM 120\n#RANK 2\n#00111:01010101\n#00211:01010101\n#00311:01010101\n#00411:01010101\n"
// A bullet that waits beside the ship from the start.
#define BESIDE(pixels) \
    "Volley { beat = 0 at = (192 + " #pixels ", 384) Shot { speed = 0 radius = 1 } }"
#define AT_THE_SHIP(beats) "Volley { beat = " beats " at = (192, 284) Shot { speed = 100 } }"
#define WEAK_BOSS(cannon)                                                                         \
    "Boss { from = 2 to = 34 entity = boss_comet"                                                 \
    "  Phase \"A\" { from = 2 health = 1 " cannon " } Phase \"B\" { from = 18 health = 1 " cannon \
    " } }"

static void strike(Arena *arena, double time_s) {
    arena_hold(arena, time_s, time_s + 0.001, KEY_STRIKE);
}

static size_t count_pickups(const ShmupView *view, PickupKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < view->pickup_count; i++)
        count += view->pickups[i].kind == kind;
    return count;
}

static ShmupResult finish(Arena *arena) {
    shmup_advance(arena->run, INT64_MAX);
    return arena_result(arena);
}

// ---- Judging ----

static void test_a_strike_is_judged_at_its_own_time(void) {
    static const struct {
        int error_ms;
        Grade grade;
        int points;
    } STRIKES[] = {
        {0, GRADE_PGREAT, 600},      {-5, GRADE_PGREAT, 560},    {18, GRADE_PGREAT, 456},
        {19, GRADE_GREAT, 348},      {-40, GRADE_GREAT, 180},    {41, GRADE_GOOD, 112},
        {-100, GRADE_GOOD, 40},      {101, GRADE_BAD, 0},        {-200, GRADE_BAD, 0},
        {-201, GRADE_EMPTY_POOR, 0}, {201, GRADE_EMPTY_POOR, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(STRIKES); i++) {
        g_autoptr(Arena) arena = arena_new("strikeBeats = 4", NORMAL_RANK);
        double time_s = 2 + STRIKES[i].error_ms / 1000.0;
        strike(arena, time_s);
        const ShmupView *view = arena_at(arena, time_s + 0.002);
        g_assert_cmpint(view->judgement.grade, ==, STRIKES[i].grade);
        g_assert_cmpint(arena_result(arena).score, ==,
                        (int64_t)STRIKES[i].points * view->status.multiplier);
    }
}

static void test_the_windows_are_the_charts_and_stay_in_real_time(void) {
    g_autoptr(Arena) hard = arena_new("strikeBeats = 4", .chart = "#BPM 120\n#RANK 0\n#01911:01\n");
    strike(hard, 2.009);
    g_assert_cmpint(arena_result(hard).great, ==, 1);
    g_autoptr(Arena) slow =
        arena_new("strikeBeats = (4, 6)", NORMAL_RANK, .options = {.speed_percent = 50});
    strike(slow, 2.009);
    strike(slow, 3.010);
    g_assert_cmpint(arena_result(slow).pgreat, ==, 1);
    g_assert_cmpint(arena_result(slow).great, ==, 1);
}

static void test_a_note_let_by_does_not_swallow_the_next(void) {
    g_autoptr(Arena) arena = arena_new("strikeBeats = (4, 4.3)", NORMAL_RANK);
    strike(arena, 2.15);
    g_assert_cmpint(arena_result(arena).pgreat, ==, 1);
    g_assert_cmpint(arena_result(arena).missed, ==, 1);
}

static void test_a_stray_jams_the_guns_and_the_striker(void) {
    g_autoptr(Arena) arena = arena_new("strikeBeats = (4, 4.3)", NORMAL_RANK);
    strike(arena, 1);
    arena_key(arena, 1.01, KEY_FIRE, true);
    g_assert_cmpuint(arena_at(arena, 1.12)->shot_count, ==, 0);
    g_assert_cmpuint(arena_at(arena, 1.15)->shot_count, >, 0);
    for (int i = 0; i < 4; i++)
        strike(arena, 1.7 + 0.1 * i);
    g_assert_cmpint(arena_result(arena).strays, ==, 5);
    strike(arena, 2.15); // the closest that a line's notes come
    g_assert_cmpint(arena_result(arena).pgreat, ==, 1);
}

static void test_practice_has_only_its_own_notes(void) {
    g_autoptr(Arena) arena = arena_new(
        "", .chart = STEADY_CHART, .options = {.is_practice = true, .from_beat = 8, .to_beat = 12});
    strike(arena, 5.5);
    ShmupResult result = finish(arena);
    g_assert_cmpint(result.notes, ==, 4);
    g_assert_cmpint(result.pgreat, ==, 1);
    g_assert_cmpint(result.missed, ==, 3);
}

// ---- Pickups and the overdrive ----

static void test_a_better_strike_turns_more_bullets(void) {
    static const struct {
        ShipKind ship;
        double time_s;
        int gems;
    } STRIKES[] = {{SHIP_CHORD, 2, 3},    {SHIP_CHORD, 2.03, 2}, {SHIP_CHORD, 2.08, 1},
                   {SHIP_CHORD, 2.15, 0}, {SHIP_ECHO, 2, 4},     {SHIP_FORTE, 2, 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(STRIKES); i++) {
        g_autoptr(Arena) arena =
            arena_new("strikeBeats = 4 " BESIDE(12) BESIDE(24) BESIDE(36) BESIDE(44) BESIDE(90),
                      NORMAL_RANK, .options = {.ship = STRIKES[i].ship});
        strike(arena, STRIKES[i].time_s);
        g_assert_cmpuint(arena_at(arena, 3)->bullet_count, ==, 5 - STRIKES[i].gems);
        g_assert_cmpint(arena_result(arena).pickups, ==, STRIKES[i].gems);
    }
}

static void test_each_ship_strikes_with_a_shot(void) {
    static const char *const OWN[] = {NULL, "Entity ship { maxHealth = 1 }"};
    for (int i = 0; i < SHIP_COUNT + 1; i++) {
        g_autofree char *blocks =
            g_strconcat("Entity e { maxHealth = 9 }", OWN[i == SHIP_COUNT], NULL);
        g_autoptr(Arena) arena = arena_new("strikeBeats = 4 Wave { from = 0 to = 20 entity = e }",
                                           blocks, .options = {.ship = (ShipKind)(i % SHIP_COUNT)});
        strike(arena, 2);
        g_assert_cmpint(finish(arena).kills, ==, 1);
        g_assert_cmpstr(arena_result(arena).ship, ==,
                        i < SHIP_COUNT ? SHIP_NAMES[i] : SHIP_OWN_NAME);
    }
}

static void test_the_overdrive_is_longest_from_a_downbeat(void) {
    static const struct {
        double set_off_s, ends_s;
    } OVERDRIVES[] = {{4.1, 12.1}, {3.9, 11.9}, {4.5, 8.5}};
    for (size_t i = 0; i < G_N_ELEMENTS(OVERDRIVES); i++) {
        g_autoptr(Arena) arena = arena_new("strikeBeats = 4 " BESIDE(
            150) "Volley { beat = 0 at = (192, 384)"
                 "Shot { count = 120 arc = 360 distance = 20 speed = 0 } }");
        strike(arena, 2);
        int multiplier = arena_at(arena, 3)->status.multiplier;
        g_assert_true(shmup_is_charged(arena->run));
        arena_hold(arena, OVERDRIVES[i].set_off_s, OVERDRIVES[i].set_off_s + 0.01, KEY_BOMB);
        const ShmupView *view = arena_at(arena, OVERDRIVES[i].ends_s - 0.05);
        g_assert_cmpint(view->status.multiplier, ==, 2 * (int64_t)multiplier);
        g_assert_cmpint(view->status.bombs_left, ==, 3);
        g_assert_cmpint(view->status.totals.pickups, ==, 121);
        g_assert_cmpint(arena_at(arena, OVERDRIVES[i].ends_s + 0.05)->status.multiplier, ==,
                        multiplier);
        arena_hold(arena, 20, 20.1, KEY_BOMB);
        g_assert_cmpint(arena_result(arena).bombs, ==, 1);
    }
}

static void test_kills_drop_power_and_a_hit_takes_it(void) {
    g_autoptr(Arena) arena = arena_new("Wave { from = 0 to = 60 entity = e at = (192, 130) count = "
                                       "6 spacing = (0, 30) }" AT_THE_SHIP("20"),
                                       "Entity e { maxHealth = 1 }");
    arena_key(arena, 0, KEY_FIRE, true);
    g_assert_cmpint(arena_at(arena, 9)->status.power, ==, 1);
    g_assert_cmpint(arena_at(arena, 12)->status.power, ==, 0);
}

static void test_only_a_pgreat_fetches_power_from_afar(void) {
    for (int is_late = 0; is_late < 2; is_late++) {
        g_autoptr(Arena) arena =
            arena_new("strikeBeats = 4 " WEAK_BOSS(""), PLAIN_SHIP, NORMAL_RANK);
        arena_shoot(arena, 1.5);
        strike(arena, 2 + 0.03 * is_late);
        g_assert_cmpint(arena_at(arena, 2.5)->status.power, ==, !is_late);
    }
}

static void test_a_broken_phase_repairs_a_hurt_ship(void) {
    g_autoptr(Arena) arena = arena_new(
        "Volley { beat = 0 at = (192, 284) Shot { speed = 100 damage = 50 } }" WEAK_BOSS(""),
        PLAIN_SHIP);
    arena_shoot(arena, 3);
    g_assert_cmpint(arena_result(arena).health_percent, ==, 50);
    arena_at(arena, 8);
    g_assert_cmpint(arena_result(arena).health_percent, ==, 70);
}

// ---- Gold ----

static void test_a_broken_boss_fires_on_in_gold(void) {
    const char *stage = WEAK_BOSS("Cannon { every = 1 Shot { aim = ship speed = 200 } }");
    g_autoptr(Arena) idle = arena_new(stage, PLAIN_SHIP, .options = {.no_fail = true});
    g_autoptr(Arena) arena = arena_new(stage, PLAIN_SHIP);
    arena_shoot(arena, 1.5);
    g_assert_cmpuint(arena_at(arena, 8.9)->bullet_count, ==, 0);
    g_assert_cmpint(arena_result(arena).pickups, >=, 12);
    g_assert_cmpuint(arena_at(arena, 9.6)->bullet_count, ==, 2); // the next phase is whole
    arena_shoot(arena, 9.6);
    ShmupResult result = finish(arena);
    g_assert_cmpint(result.hits, ==, 0);
    g_assert_cmpint(result.bosses_killed, ==, 1);
    g_assert_cmpint(result.bullets_fired, ==, finish(idle).bullets_fired);
}

// Even with no cannon, at any tempo, and through a stop.
static void test_a_broken_phase_is_never_empty(void) {
    static const char *const CHARTS[] = {"#BPM 30\n#01911:01\n", "#BPM 700\n#09911:01\n",
                                         "#BPM 120\n#STOP01 960\n#00309:01\n#01911:01\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(CHARTS); i++) {
        g_autoptr(Arena) arena = arena_new(WEAK_BOSS(""), .chart = CHARTS[i]);
        arena_key(arena, 0, KEY_FIRE, true);
        int broken_frames = 0;
        for (int frame = 0; !shmup_is_over(arena->run) && frame < 1500; frame++) {
            const ShmupView *view = arena_at(arena, frame * 0.05);
            broken_frames += view->boss.is_broken;
            g_assert_true(!view->boss.is_broken || count_pickups(view, PICKUP_GOLD) > 0);
        }
        g_assert_cmpint(broken_frames, >, 20);
        g_assert_cmpint(arena_result(arena).phases_broken, ==, 2);
    }
}

// ---- Easy, goals, grades and lamps ----

static void test_easy_fires_less_hurts_less_and_mends(void) {
    const char *stage = "Volley { beat = 0 at = (192, 284) Shot { count = 16 arc = 360 speed = 100 "
                        "damage = 50 } }";
    g_autoptr(Arena) standard = arena_new(stage);
    g_autoptr(Arena) easy = arena_new(stage, .difficulty = DIFFICULTY_EASY);
    assert_near(arena_at(easy, 1.3)->status.health, 0.8, 0.01);
    g_assert_cmpint(finish(standard).health_percent, ==, 50);
    g_assert_cmpint(finish(easy).health_percent, ==, 100);
    g_assert_cmpint(2 * arena_result(easy).bullets_fired, ==, arena_result(standard).bullets_fired);
}

#define ISLAND                                                                      \
    "steering = eight mapSize = (1000, 1000) Ground { entity = e at = (500, 400) }" \
    "Ground { entity = f at = (50, 50) }"

static void test_a_roaming_stage_is_cleared_by_its_goals(void) {
    static const struct {
        const char *stage;
        bool fires, is_cleared;
    } RUNS[] = {{ISLAND, false, false},
                {ISLAND, true, true},
                {ISLAND "Goal { entity = e }", true, true},
                {ISLAND "Goal { entity = e } Goal { entity = f }", true, false}};
    for (size_t i = 0; i < G_N_ELEMENTS(RUNS); i++) {
        g_autoptr(Arena) arena =
            arena_new(RUNS[i].stage, "Entity e { maxHealth = 1 } Entity f { maxHealth = 1 }");
        arena_key(arena, 0, KEY_FIRE, RUNS[i].fires);
        g_assert_true(finish(arena).finished);
        g_assert_cmpint(arena_result(arena).cleared, ==, RUNS[i].is_cleared);
    }
}

static void test_grades_and_lamps(void) {
    static const struct {
        const char *stage;
        Difficulty difficulty;
        int faulty_notes;
        double error_s; // of those; NAN is no strike
        const char *lamp, *grade;
    } RUNS[] = {
        {"", DIFFICULTY_STANDARD, 0, 0, "max", "AAA"},
        {"", DIFFICULTY_STANDARD, 4, 0.03, "perfect", "AA"},
        {"", DIFFICULTY_STANDARD, 4, 0.08, "full_combo", "A"},
        {"", DIFFICULTY_STANDARD, 1, 0.15, "hard", "AAA"},
        {"", DIFFICULTY_STANDARD, 16, NAN, "hard", "F"},
        {AT_THE_SHIP("0"), DIFFICULTY_STANDARD, 0, 0, "normal", "AAA"},
        {AT_THE_SHIP("0"), DIFFICULTY_EASY, 0, 0, "easy", "AAA"},
        {"Volley { beat = 0 at = (192, 284) Shot { speed = 100 damage = 100 } }",
         DIFFICULTY_STANDARD, 0, 0, "failed", "F"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(RUNS); i++) {
        g_autoptr(Arena) arena =
            arena_new(RUNS[i].stage, .chart = STEADY_CHART, .difficulty = RUNS[i].difficulty);
        const StagePlanInfo *info = stage_plan_info(arena->plan);
        for (size_t n = 0; n < info->note_count; n++) {
            double error_s = (int)n < RUNS[i].faulty_notes ? RUNS[i].error_s : 0;
            if (!isnan(error_s))
                strike(arena, info->notes[n].at.time_s + error_s);
        }
        ShmupResult result = finish(arena);
        g_assert_cmpstr(LAMP_NAMES[result.lamp], ==, RUNS[i].lamp);
        g_assert_cmpstr(DJ_RANK_NAMES[result.grade], ==, RUNS[i].grade);
    }
}

// ---- Any run ----

#define WAR                                                                                  \
    "Wave { from = 0 to = 18 entity = carrier at = (150, 60) Cannon { every = 4 pattern = "  \
    "barrage "                                                                               \
    "} } Wave { from = 0 to = 18 entity = gunship path = sway Cannon { every = 2 pattern = " \
    "seeker "                                                                                \
    "} } Boss { from = 6 to = 20 entity = boss_comet"                                        \
    "  Phase \"A\" { from = 6 health = 40 Cannon { every = 2 pattern = laser } }"            \
    "  Phase \"B\" { from = 12 health = 40 Cannon { every = 1 pattern = ring } } }"

static GArray *random_keys(uint64_t seed) {
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    Rng rng = rng_new(seed);
    for (int64_t time_us = 0; time_us < 12000000; time_us += rng_below(&rng, 120000)) {
        Key key = (Key)(KEY_LEFT + rng_below(&rng, 12));
        KeyEvent event = {time_us, key > KEY_BOMB ? KEY_STRIKE : key, rng_below(&rng, 2) == 0};
        g_array_append_val(keys, event);
    }
    return keys;
}

static void test_any_run_adds_up_at_any_frame_rate(void) {
    for (uint64_t seed = 0; seed < 18; seed++) {
        g_autoptr(Arena) arena = arena_new(
            WAR, .chart = STEADY_CHART, .seed = seed, .difficulty = seed % DIFFICULTY_COUNT,
            .options = {.ship = seed / DIFFICULTY_COUNT % SHIP_COUNT});
        g_autoptr(Shmup) at_once = shmup_new(arena->plan, &arena->run->options);
        g_autoptr(GArray) keys = random_keys(seed);
        shmup_play(at_once, &g_array_index(keys, KeyEvent, 0), keys->len);
        for (guint i = 0; i < keys->len; i++) {
            arena_at(arena, us_to_seconds(g_array_index(keys, KeyEvent, i).time_us - 1));
            shmup_key(arena->run, g_array_index(keys, KeyEvent, i));
        }
        ShmupResult result = finish(arena);
        ShmupResult again = shmup_result(at_once);
        g_assert_cmpstr(result.state_hash, ==, again.state_hash);
        g_assert_cmpint(result.pgreat + result.great + result.good + result.missed, ==,
                        result.notes);
        int64_t sum = 0;
        for (PointsKind kind = 0; kind < POINTS_COUNT; kind++)
            sum += result.points[kind];
        g_assert_cmpint(sum, ==, result.score);
        g_assert_cmpint(result.score, >=, 0);
    }
}

static void test_a_lost_carrier_costs_no_kills(void) {
    const char *stage = "Wave { from = 0 to = 60 entity = frail }";
    const char *blocks = "Entity frail extends carrier { maxHealth = 1 }";
    g_autoptr(Arena) idle = arena_new(stage, blocks, .options = {.no_fail = true});
    g_assert_cmpint(finish(idle).kills, ==, 0);
    g_autoptr(Arena) arena = arena_new(stage, blocks);
    arena_key(arena, 0, KEY_FIRE, true);
    g_assert_cmpint(finish(arena).kills, ==, (int)arena->plan->actors->len);
    g_assert_cmpint(arena_result(arena).kills, >, 1);
}

static void test_the_autopilot_strikes_and_overdrives(void) {
    g_autoptr(Arena) arena = arena_new("Volley { beat = 0 at = (192, 384) Shot { count = 120 arc = "
                                       "360 distance = 20 speed = 0 } }",
                                       .chart = STEADY_CHART);
    g_autoptr(GArray) no_moves = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    g_autoptr(GArray) keys = autopilot_keys(arena->plan, NULL, no_moves);
    shmup_play(arena->run, &g_array_index(keys, KeyEvent, 0), keys->len);
    g_assert_cmpint(arena_result(arena).lamp, ==, LAMP_MAX);
    g_assert_cmpint(arena_result(arena).overdrives, ==, 1);
    g_assert_cmpint(arena_result(arena).bombs, ==, 0);
}

static void test_the_first_rules_know_no_strike(void) {
    g_autoptr(Arena) arena = arena_new("", .chart = STEADY_CHART, .options = {.rules_version = 1});
    strike(arena, 2);
    g_assert_cmpuint(arena_at(arena, 2.3)->ring_count, ==, 0);
    g_assert_cmpint(arena_result(arena).score, ==, 0);
    g_assert_cmpint(finish(arena).notes, ==, 0);
    g_assert_cmpint(arena_result(arena).lamp, ==, LAMP_NORMAL); // as stage_history gives it
}

static void test_an_older_stages_own_ship_keeps_the_first_rules(void) {
    static const struct {
        const char *stage, *blocks;
        bool has_notes;
    } STAGES[] = {{"", "Entity ship { maxHealth = 50 }", false},
                  {"", "", true},
                  {"", PLAIN_SHIP, true},
                  {"", "Entity ship extends ship { maxHealth = 50 }", true},
                  {"strikeBeats = 4", "Entity ship { maxHealth = 50 }", true}};
    for (size_t i = 0; i < G_N_ELEMENTS(STAGES); i++) {
        g_autoptr(Arena) arena = arena_new(STAGES[i].stage, STAGES[i].blocks);
        g_assert_cmpint(arena_at(arena, 1)->status.has_notes, ==, STAGES[i].has_notes);
        g_assert_cmpint(stage_plan_info(arena->plan)->note_count > 0, ==, STAGES[i].has_notes);
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/shmup/strikes/a-strike-is-judged-at-its-own-time",
                    test_a_strike_is_judged_at_its_own_time);
    g_test_add_func("/shmup/strikes/the-windows-are-the-charts-and-stay-in-real-time",
                    test_the_windows_are_the_charts_and_stay_in_real_time);
    g_test_add_func("/shmup/strikes/a-note-let-by-does-not-swallow-the-next",
                    test_a_note_let_by_does_not_swallow_the_next);
    g_test_add_func("/shmup/strikes/a-stray-jams-the-guns-and-the-striker",
                    test_a_stray_jams_the_guns_and_the_striker);
    g_test_add_func("/shmup/strikes/practice-has-only-its-own-notes",
                    test_practice_has_only_its_own_notes);
    g_test_add_func("/shmup/strikes/a-better-strike-turns-more-bullets",
                    test_a_better_strike_turns_more_bullets);
    g_test_add_func("/shmup/strikes/each-ship-strikes-with-a-shot",
                    test_each_ship_strikes_with_a_shot);
    g_test_add_func("/shmup/strikes/the-overdrive-is-longest-from-a-downbeat",
                    test_the_overdrive_is_longest_from_a_downbeat);
    g_test_add_func("/shmup/strikes/kills-drop-power-and-a-hit-takes-it",
                    test_kills_drop_power_and_a_hit_takes_it);
    g_test_add_func("/shmup/strikes/a-broken-phase-repairs-a-hurt-ship",
                    test_a_broken_phase_repairs_a_hurt_ship);
    g_test_add_func("/shmup/strikes/a-broken-boss-fires-on-in-gold",
                    test_a_broken_boss_fires_on_in_gold);
    g_test_add_func("/shmup/strikes/a-broken-phase-is-never-empty",
                    test_a_broken_phase_is_never_empty);
    g_test_add_func("/shmup/strikes/easy-fires-less-hurts-less-and-mends",
                    test_easy_fires_less_hurts_less_and_mends);
    g_test_add_func("/shmup/strikes/a-roaming-stage-is-cleared-by-its-goals",
                    test_a_roaming_stage_is_cleared_by_its_goals);
    g_test_add_func("/shmup/strikes/grades-and-lamps", test_grades_and_lamps);
    g_test_add_func("/shmup/strikes/any-run-adds-up-at-any-frame-rate",
                    test_any_run_adds_up_at_any_frame_rate);
    g_test_add_func("/shmup/strikes/a-lost-carrier-costs-no-kills",
                    test_a_lost_carrier_costs_no_kills);
    g_test_add_func("/shmup/strikes/the-autopilot-strikes-and-overdrives",
                    test_the_autopilot_strikes_and_overdrives);
    g_test_add_func("/shmup/strikes/the-first-rules-know-no-strike",
                    test_the_first_rules_know_no_strike);
    g_test_add_func("/shmup/strikes/only-a-pgreat-fetches-power-from-afar",
                    test_only_a_pgreat_fetches_power_from_afar);
    g_test_add_func("/shmup/strikes/an-older-stages-own-ship-keeps-the-first-rules",
                    test_an_older_stages_own_ship_keeps_the_first_rules);
    return g_test_run();
}
