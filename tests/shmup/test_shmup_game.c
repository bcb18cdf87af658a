// The ship, the score, the lane, and the promises that a dodge search relies on.
#include "arena.h"
#include "shmup/hazards.h"
#include "support/support.h"

#define AT_THE_SHIP(beats, keys) \
    "Volley { beat = " beats " at = (192, 284) Shot { speed = 100 " keys " } }"
#define FIRST_RULES .options = {.rules_version = 1}
#define BUSY_STAGE                                                                                 \
    "Wave { from = 0 to = 40 entity = gunship path = sway Cannon { every = 2 pattern = seeker }"   \
    "  Cannon { every = 4 pattern = minefield } Cannon { every = 8 pattern = laser } }"            \
    "Wave { from = 0 to = 40 entity = carrier at = (90, 60) Cannon { every = 4 pattern = barrage " \
    "} }"                                                                                          \
    "Boss { from = 8 to = 32 entity = boss_comet"                                                  \
    "  Phase \"A\" { from = 8 health = 10 Cannon { every = 2 pattern = laser } }"                  \
    "  Phase \"B\" { from = 20 health = 10 Cannon { every = 2 pattern = minefield } } }"           \
    "Volley { beat = (3, 9, 15) pattern = rain } end = 32 "                                        \
    "strikeBeats = (4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30)"

static void test_moves_cover_whole_pixels(void) {
    g_autoptr(Arena) arena = arena_new("");
    arena_hold(arena, 0, 0.1, KEY_LEFT);
    assert_at(arena_at(arena, 0.1)->ship, 168, 384, 1e-9);
    arena_key(arena, 1, KEY_RIGHT, true);
    arena_hold(arena, 1, 1.1, KEY_UP);
    assert_at(arena_at(arena, 1.1)->ship, 186, 366, 1e-9);
    arena_key(arena, 1.1, KEY_FOCUS, true);
    arena_hold(arena, 1.2, 1.3, KEY_DOWN);
    assert_at(arena_at(arena, 1.3)->ship, 186 + 12 + 9, 375, 1e-9);
    assert_at(arena_at(arena, 9)->ship, FIELD_WIDTH - FIELD_SHIP_MARGIN, 375, 1e-9);
    assert_near(arena->view->ship.focus, 1, 1e-9);
}

static void test_keys_count_from_their_own_time(void) {
    g_autoptr(Arena) arena = arena_new("");
    arena_hold(arena, 1.002, 1.007, KEY_RIGHT);
    assert_near(arena_at(arena, 2)->ship.x, 192 + 1.2, 1e-4);
    g_assert_cmpint(shmup_key(arena->run, (KeyEvent){1500000, KEY_LEFT, true}), ==, 2000000);
}

static void test_graze_hit_and_safety(void) {
    g_autoptr(Arena) arena =
        arena_new(AT_THE_SHIP("0", "offset = (20, 0)") AT_THE_SHIP("(4, 7, 10)", ""));
    arena_at(arena, 2);
    g_assert_cmpint(arena_result(arena).grazes, ==, 1);
    g_assert_cmpint(arena_result(arena).hits, ==, 0);
    g_assert_cmpfloat(arena_at(arena, 4.5)->ship.safety_s, >, 0);
    arena_at(arena, 9);
    g_assert_cmpint(arena_result(arena).hits, ==, 2);
}

static void test_fast_bullets_do_not_tunnel(void) {
    g_autoptr(Arena) arena =
        arena_new("Volley { beat = 0 at = (192, 9) Shot { speed = 5000 radius = 0.5 } }");
    arena_at(arena, 1);
    g_assert_cmpint(arena_result(arena).hits, ==, 1);
}

static void test_late_bomb(void) {
    g_autoptr(Arena) saved = arena_new(AT_THE_SHIP("0", ""));
    arena_hold(saved, 1.1, 1.2, KEY_BOMB);
    g_assert_cmpint(arena_at(saved, 3)->status.bombs_left, ==, 2);
    g_assert_cmpint(arena_result(saved).hits, ==, 0);
    g_autoptr(Arena) late = arena_new(AT_THE_SHIP("0", ""));
    arena_hold(late, 1.2, 1.3, KEY_BOMB);
    g_assert_cmpint(arena_result(late).hits, ==, 1);
}

static void test_bombs_run_out_and_flash_slowly(void) {
    g_autoptr(Arena) arena = arena_new("bombs = 9");
    int flashes = 0;
    float last = 0;
    for (int i = 0; i < 20; i++) {
        arena_hold(arena, 1 + i * 0.05, 1.01 + i * 0.05, KEY_BOMB);
        float flash = arena_at(arena, 1.04 + i * 0.05)->status.flash;
        flashes += flash > last;
        last = flash;
    }
    g_assert_cmpint(arena_result(arena).bombs, ==, 9);
    g_assert_true(flashes >= 1 && flashes <= 2);
}

static void test_death_and_no_fail(void) {
    const char *stage = AT_THE_SHIP("(0, 8, 16)", "damage = 50");
    g_autoptr(Arena) mortal = arena_new(stage);
    shmup_play(mortal->run, NULL, 0);
    g_assert_cmpint(arena_result(mortal).hits, ==, 2);
    g_assert_false(arena_result(mortal).finished || arena_result(mortal).cleared);
    g_autoptr(Arena) lenient = arena_new(stage, .options = {.no_fail = true});
    shmup_play(lenient->run, NULL, 0);
    g_assert_cmpint(arena_result(lenient).hits, ==, 3);
    g_assert_true(arena_result(lenient).finished && !arena_result(lenient).cleared);
    g_autoptr(Arena) unharmed = arena_new("");
    shmup_play(unharmed->run, NULL, 0);
    g_assert_true(arena_result(unharmed).cleared);
    g_assert_cmpint(shmup_time_us(unharmed->run), ==, 40000000);
}

static void test_chain(void) {
    g_autoptr(Arena) arena =
        arena_new("Wave { from = 0 to = 60 entity = e at = (192, 40) count = 7 spacing = (0, 30) }",
                  PLAIN_SHIP "Entity e { maxHealth = 1 }", FIRST_RULES);
    for (int i = 0; i < 6; i++)
        arena_shoot(arena, 1.2 + i);
    g_assert_cmpint(arena->view->status.multiplier, ==, 2);
    g_assert_cmpint(arena_result(arena).score, ==, 4 * 105 + 5 + 200 + 210);
    g_assert_cmpint(arena_at(arena, 11)->status.chain, ==, 0);
    g_assert_cmpint(arena_result(arena).max_chain, ==, 6);
}

static void test_chain_waits_for_the_next_target(void) {
    g_autoptr(Arena) arena =
        arena_new("Wave { from = 0 to = 9 entity = e } Wave { from = 40 to = 70 entity = e }",
                  PLAIN_SHIP "Entity e { maxHealth = 1 }", FIRST_RULES);
    arena_shoot(arena, 1.2);
    g_assert_cmpint(arena_at(arena, 22)->status.chain, ==, 1);
    g_assert_cmpint(arena_at(arena, 24)->status.chain, ==, 0);
}

// A flash is a swing of a tenth of white's light, and a screen's gamma is 2.2.
static void test_the_lanes_pulse_is_no_flash(void) {
    for (int percent = 10; percent <= 100; percent += 5) {
        g_autofree char *keys = g_strdup_printf("brightness = %d/100", percent);
        g_autoptr(Arena) arena = arena_new(keys);
        const ViewLane *lane = &arena_at(arena, 1)->lane;
        g_assert_cmpfloat(pow(lane->brightness, 2.2) - pow(lane->steady_brightness, 2.2), <, 0.1);
    }
}

static void test_beat_bonus(void) {
    g_autoptr(Arena) arena = arena_new("", FIRST_RULES);
    const double presses_s[] = {0.97, 1.03, 1.55, 1.8, 2};
    for (size_t i = 0; i < G_N_ELEMENTS(presses_s); i++)
        arena_hold(arena, presses_s[i], presses_s[i] + 0.01, KEY_FIRE);
    g_assert_cmpint(arena_result(arena).beat_actions, ==, 3);
    g_assert_cmpint(arena_result(arena).score, ==, 25 + 50 + 25);
}

static void test_practice(void) {
    g_autoptr(Arena) arena =
        arena_new("Wave { from = 0 to = 60 entity = scout path = sway Cannon { every = 1 } }",
                  .options = {.is_practice = true, .from_beat = 32});
    g_assert_cmpint(shmup_start_us(arena->run), ==, 14000000);
    g_assert_cmpuint(arena_at(arena, 15.9)->bullet_count, ==, 0);
    g_assert_cmpuint(arena_at(arena, 16)->bullet_count, ==, 1);
    assert_near(arena_sprite(arena, ART_SCOUT)->x, 192, 1e-3);
}

static void test_lane_follows_the_tempo(void) {
    g_autoptr(Arena) arena =
        arena_new("tilesPerBeat = 2 mapStart = (192, 2224)",
                  .chart = "#BPM 120\n#STOP01 96\n#00003:00F0\n#00109:01\n#00911:01\n");
    assert_at(arena_at(arena, 0)->lane.camera, 0, 2000, 1e-6);
    float on_the_beat = arena->view->lane.brightness;
    assert_near(arena_at(arena, 0.255)->lane.camera.y, 2000 - 64 * 0.51, 1e-6);
    g_assert_cmpfloat(arena->view->lane.brightness, <, on_the_beat);
    assert_near(arena_at(arena, 1.25)->lane.camera.y, 2000 - 64 * 3, 1e-6);
    assert_near(arena_at(arena, 1.9)->lane.camera.y, 2000 - 64 * 4, 1e-6);
}

static void test_lane_kinds(void) {
    static const struct {
        const char *keys;
        Point camera; // on beat 2.5
    } LANES[] = {
        {"scroll = tile mapStart = (192, 724)", {0, 500 - 64}},
        {"heading = -90 mapStart = (192, 224)", {80, 0}},
        {"loop = false mapStart = (192, 250)", {0, 0}},
        {"loop = false route = ((200, 300), (250, 300), (250, 900))", {58, 106}},
        {"route = ((200, 300), (230, 300))", {28, 76}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(LANES); i++) {
        g_autoptr(Arena) arena = arena_new(LANES[i].keys);
        assert_at(arena_at(arena, 1.25)->lane.camera, LANES[i].camera.x, LANES[i].camera.y, 1e-6);
    }
}

static void test_ground_units_ride_a_looping_map(void) {
    g_autoptr(Arena) arena =
        arena_new("mapSize = (384, 640) Ground { entity = dish at = (50, 200) }");
    arena_at(arena, 1.005);
    assert_at(*arena_sprite(arena, ART_DISH), 50, 8 + 64.32, 1e-3);
    arena_at(arena, 8.3);
    g_assert_null(arena_enemy(arena, "dish"));
    arena_at(arena, 11);
    assert_at(*arena_sprite(arena, ART_DISH), 50, 8 + 64, 1e-3);
}

static void test_roaming_centres_and_clamps(void) {
    g_autoptr(Arena) arena = arena_new("steering = eight mapSize = (1000, 1000)");
    arena_key(arena, 0, KEY_RIGHT, true);
    arena_key(arena, 0, KEY_DOWN, true);
    assert_at(arena_at(arena, 1)->ship, 192, 224, 1e-4);
    assert_at(arena->view->lane.camera, 680 - 192, 680 - 224, 1e-4);
    assert_near(arena->view->ship.angle, 135, 1e-4);
    assert_at(arena_at(arena, 9)->lane.camera, 1000 - 384, 1000 - 448, 1e-9);
    assert_at(arena->view->ship, 372, 436, 1e-4);
}

static void test_four_way_and_rotating_steering(void) {
    g_autoptr(Arena) four = arena_new("steering = four mapSize = (4000, 4000)");
    arena_key(four, 0, KEY_RIGHT, true);
    arena_key(four, 1, KEY_UP, true);
    assert_at(arena_at(four, 1.5)->lane.camera, 2240 - 192, 1880 - 224, 1e-4);
    g_autoptr(Arena) car =
        arena_new("steering = rotate mapSize = (4000, 4000)",
                  "Entity ship { turnSpeed = 90 acceleration = 100 moveSpeed = 160 }");
    arena_hold(car, 0, 1, KEY_RIGHT);
    arena_hold(car, 1, 2, KEY_UP);
    assert_at(arena_at(car, 3)->lane.camera, 2000 + 50 + 100 - 192, 2000 - 224, 1);
}

static GArray *random_keys(uint64_t seed) {
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    Rng rng = rng_new(seed);
    for (int64_t time_us = -1000000; time_us < 16000000;) {
        time_us += rng_below(&rng, 300000);
        KeyEvent event = {.time_us = time_us,
                          .key = (Key)(KEY_LEFT + rng_below(&rng, KEY_BOMB - KEY_LEFT + 1))};
        event.key = rng_below(&rng, 3) == 0 ? KEY_STRIKE : event.key;
        event.down = rng_below(&rng, 2) == 0;
        g_array_append_val(keys, event);
    }
    return keys;
}

static void test_a_copy_plays_on_alike(void) {
    g_autoptr(Arena) arena = arena_new(BUSY_STAGE, .options = {.no_fail = true});
    g_autoptr(GArray) keys = random_keys(1);
    g_autoptr(Shmup) copy = shmup_new(arena->plan, NULL);
    guint half = keys->len / 2;
    for (guint i = 0; i < half; i++)
        shmup_key(arena->run, g_array_index(keys, KeyEvent, i));
    shmup_copy(copy, arena->run);
    shmup_play(arena->run, &g_array_index(keys, KeyEvent, half), keys->len - half);
    shmup_play(copy, &g_array_index(keys, KeyEvent, half), keys->len - half);
    ShmupResult original = arena_result(arena);
    ShmupResult copied = shmup_result(copy);
    g_assert_cmpstr(original.state_hash, ==, copied.state_hash);
}

static void assert_subset(const GArray *part, const GArray *whole) {
    guint next = 0;
    for (guint i = 0; i < part->len; i++) {
        const Hazard *hazard = &g_array_index(part, Hazard, i);
        for (;; next++) {
            g_assert_cmpuint(next, <, whole->len);
            const Hazard *other = &g_array_index(whole, Hazard, next);
            if (other->x1 == hazard->x1 && other->y1 == hazard->y1 &&
                other->radius == hazard->radius)
                break;
        }
    }
}

// Shooting, striking, bombing and being hit leave a subset of what an unmanned run has, if that
// is told where the ship was only in the steps in which it says that it looked.
static void test_the_player_only_removes_hazards(void) {
    int phases_broken = 0, notes_struck = 0;
    for (uint64_t seed = 0; seed < 6; seed++) {
        g_autoptr(Arena) arena =
            arena_new(BUSY_STAGE, .seed = seed, .difficulty = (Difficulty)(seed % 3),
                      .options = {.no_fail = true, .ship = (ShipKind)(seed / 2)});
        g_autoptr(Shmup) empty = shmup_new(arena->plan, NULL);
        g_autoptr(Shmup) probe = shmup_new(arena->plan, NULL);
        g_autoptr(GArray) keys = random_keys(seed);
        g_autoptr(GArray) real = g_array_new(FALSE, FALSE, sizeof(Hazard));
        g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Hazard));
        const Point nowhere = {-999, 77};
        Point seen = nowhere;
        for (guint next = 0; !shmup_is_over(empty);) {
            if (shmup_time_us(empty) % stage_plan_info(arena->plan)->hold_us == 0)
                seen = arena->run->ship.place;
            shmup_copy(probe, empty);
            shmup_step_unmanned(empty, shmup_step_unmanned(probe, nowhere) ? seen : nowhere);
            for (; next < keys->len &&
                   g_array_index(keys, KeyEvent, next).time_us < shmup_time_us(empty);
                 next++)
                shmup_key(arena->run, g_array_index(keys, KeyEvent, next));
            shmup_advance(arena->run, shmup_time_us(empty));
            shmup_hazards(arena->run, real);
            shmup_hazards(empty, all);
            assert_subset(real, all);
        }
        g_assert_cmpint(arena_result(arena).kills, >, 0);
        phases_broken += arena_result(arena).phases_broken;
        notes_struck += arena_result(arena).beat_actions;
    }
    g_assert_true(phases_broken > 0 && notes_struck > 0);
}

static void test_muting_is_deleting(void) {
#define RAIN(beats) \
    "Wave { from = 0 to = 20 entity = scout Volley { beat = " beats " pattern = buckshot } }"
    g_autoptr(Arena) muted = arena_new(RAIN("(2, 3, 4)"), .options = {.no_fail = true});
    g_autoptr(Arena) deleted = arena_new(RAIN("(2, 4)"), .options = {.no_fail = true});
    stage_plan_mute_volley(muted->plan, 1, true);
    arena_at(muted, 3);
    arena_at(deleted, 3);
    ShmupResult first = arena_result(muted);
    ShmupResult second = arena_result(deleted);
    g_assert_cmpstr(first.state_hash, ==, second.state_hash);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/shmup/game/moves-cover-whole-pixels", test_moves_cover_whole_pixels);
    g_test_add_func("/shmup/game/keys-count-from-their-own-time",
                    test_keys_count_from_their_own_time);
    g_test_add_func("/shmup/game/graze-hit-and-safety", test_graze_hit_and_safety);
    g_test_add_func("/shmup/game/fast-bullets-do-not-tunnel", test_fast_bullets_do_not_tunnel);
    g_test_add_func("/shmup/game/late-bomb", test_late_bomb);
    g_test_add_func("/shmup/game/bombs-run-out-and-flash-slowly",
                    test_bombs_run_out_and_flash_slowly);
    g_test_add_func("/shmup/game/death-and-no-fail", test_death_and_no_fail);
    g_test_add_func("/shmup/game/chain", test_chain);
    g_test_add_func("/shmup/game/chain-waits-for-the-next-target",
                    test_chain_waits_for_the_next_target);
    g_test_add_func("/shmup/game/the-lanes-pulse-is-no-flash", test_the_lanes_pulse_is_no_flash);
    g_test_add_func("/shmup/game/beat-bonus", test_beat_bonus);
    g_test_add_func("/shmup/game/practice", test_practice);
    g_test_add_func("/shmup/game/lane-follows-the-tempo", test_lane_follows_the_tempo);
    g_test_add_func("/shmup/game/lane-kinds", test_lane_kinds);
    g_test_add_func("/shmup/game/ground-units-ride-a-looping-map",
                    test_ground_units_ride_a_looping_map);
    g_test_add_func("/shmup/game/roaming-centres-and-clamps", test_roaming_centres_and_clamps);
    g_test_add_func("/shmup/game/four-way-and-rotating-steering",
                    test_four_way_and_rotating_steering);
    g_test_add_func("/shmup/game/a-copy-plays-on-alike", test_a_copy_plays_on_alike);
    g_test_add_func("/shmup/game/the-player-only-removes-hazards",
                    test_the_player_only_removes_hazards);
    g_test_add_func("/shmup/game/muting-is-deleting", test_muting_is_deleting);
    return g_test_run();
}
