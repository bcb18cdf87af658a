// When cannons fire, which way, and what their shots do.
#include "arena.h"
#include "support/support.h"

#define CANNON(keys) \
    "Wave { from = 0 to = 8 entity = e }", .blocks = "Entity e { Cannon gun { " keys " } }"

static double health_left(Arena *arena, double time_s) {
    return 100.0 * arena_at(arena, time_s)->status.health;
}

static void test_every_burst_and_rest(void) {
    g_autoptr(Arena) plain = arena_new(CANNON("every = 3 offset = 1/2"));
    assert_beats(plain, "0.5 3.5 6.5");
    g_autoptr(Arena) resting = arena_new(CANNON("every = 1/2 burst = 1 rest = 3"));
    assert_beats(resting, "0 0.5 4 4.5");
}

static void test_shoot_delay(void) {
    g_autoptr(Arena) alone = arena_new(CANNON("shootDelay = 2.1"));
    assert_beats(alone, "0 3 6");
    g_autoptr(Arena) thinning = arena_new(CANNON("every = 1/2 shootDelay = 2.1"));
    assert_beats(thinning, "0 2.5 5 7.5");
}

#define SONG                                                                                      \
    .chart =                                                                                      \
        "#BPM 120\n#WAV01 Drums\\Kick1.WAV\n#WAV02 snare.ogg\n#00011:01000200\n#00013:02020000\n" \
        "#00016:00000002\n#00101:0001\n#00152:01000100\n#00911:02\n"

static void test_on_notes_and_sounds(void) {
    g_autoptr(Arena) lanes = arena_new(CANNON("onNotes = (1, 3)"), SONG);
    assert_beats(lanes, "0 1 2");
    g_autoptr(Arena) scratch = arena_new(CANNON("onNotes = S"), SONG);
    assert_beats(scratch, "3");
    g_autoptr(Arena) kick = arena_new(CANNON("onSound = \"kick*\""), SONG);
    assert_beats(kick, "0 4 6");
}

static void test_long_note_is_a_stream(void) {
    g_autoptr(Arena) arena =
        arena_new(CANNON("onNotes = 2 Shot { repeat = 2 interval = 1/4 }"), SONG);
    g_autoptr(GArray) volleys = stage_trace(arena->plan, NULL);
    g_assert_cmpuint(volleys->len, ==, 1);
    g_assert_cmpuint(g_array_index(volleys, TracedVolley, 0).bullets, ==, 8);
}

static void test_copies_take_turns(void) {
    g_autoptr(Arena) arena =
        arena_new("Wave { from = 0 to = 4 entity = scout at = (90, 90) mirror = true "
                  "takeTurns = true Cannon { every = 1 aim = down } }");
    assert_beats(arena, "0 1 2 3");
    const ShmupView *view = arena_at(arena, 0.6);
    assert_near(view->bullets[0].x, 90, 1e-3);
    assert_near(view->bullets[1].x, 294, 1e-3);
}

// The second copy comes on beat 2, too late for its turn on beat 1.
static void test_staggered_copies_share_a_cannons_beats(void) {
    g_autoptr(Arena) arena =
        arena_new("Wave { from = 0 to = 9 entity = scout count = 2 stagger = 2 takeTurns = true "
                  "Cannon { every = 1 from = 0 to = 7 skip = 4 } }");
    assert_beats(arena, "0 2 3 5 6");
}

// The lane moves 32 px a beat, which is 64 a second.
static void test_a_wave_can_stand_on_the_lane(void) {
    g_autoptr(Arena) arena =
        arena_new("Wave { from = 4 to = 6 entity = drone at = (90, 100) enter = ground "
                  "Cannon { every = 1 } }");
    assert_beats(arena, "4 5");
    for (int step = 0; step < 5; step++) {
        double time_s = 0.5 + 1.5 * step;
        const ShmupView *view = arena_at(arena, time_s);
        g_assert_cmpuint(view->enemy_count, ==, 1);
        assert_near(view->enemies[0].x, 90, 1e-3);
        assert_near(view->enemies[0].y, 100 + 64 * (time_s - 2), 1e-3);
    }
}

static void test_a_wave_can_come_from_below(void) {
    g_autoptr(Arena) arena =
        arena_new("Wave { from = 4 to = 6 entity = scout at = (30, 400) enter = bottom }");
    g_assert_cmpfloat(arena_at(arena, 1.1)->enemies[0].y, >, FIELD_HEIGHT);
    assert_near(arena_at(arena, 2)->enemies[0].y, 400, 1e-3);
}

static void test_tempo_changes_and_stops(void) {
    g_autoptr(Arena) arena = arena_new(
        CANNON("every = 2"), .chart = "#BPM 120\n#STOP01 96\n#00003:00F0\n#00109:01\n#00911:01\n");
    g_autoptr(GArray) volleys = stage_trace(arena->plan, NULL);
    const double times_s[] = {0, 1, 1.5, 2.5};
    g_assert_cmpuint(volleys->len, ==, G_N_ELEMENTS(times_s));
    for (guint i = 0; i < volleys->len; i++) {
        const VolleyInfo *volley = g_array_index(volleys, TracedVolley, i).volley;
        assert_near(volley->time_s, times_s[i], 1e-9);
        assert_near(volley->time_s - volley->warned_s, 0.5, 1e-9);
    }
}

static void test_absurd_tempo_has_a_highest_rate(void) {
    g_autoptr(Arena) arena =
        arena_new("Wave { from = 0 to = 1e9 entity = scout Cannon { every = 1/4 } }",
                  .chart = "#BPM 6000000\n#00011:01\n");
    g_assert_cmpuint(stage_plan_info(arena->plan)->volley_count, <=, 2 * 20 + 1);
    double before = arena_at(arena, 0.5)->lane.camera.y;
    assert_near(before - arena_at(arena, 1.5)->lane.camera.y, 5 * 32, 0.01);
}

static void test_wind_up(void) {
    g_autoptr(Arena) arena =
        arena_new(CANNON("onBeats = 6 missileExitTime = 3 exitPoint = (10, 99, 20)"));
    g_assert_cmpuint(arena_at(arena, 1.49)->warning_count, ==, 0);
    const ShmupView *view = arena_at(arena, 2.25);
    assert_near(view->warnings[0].progress, 0.5, 1e-6);
    assert_at(view->warnings[0], 202, 116, 1e-4);
    g_assert_cmpuint(arena_at(arena, 2.99)->bullet_count, ==, 0);
    assert_at(arena_at(arena, 3)->bullets[0], 202, 116, 1e-3);
}

static void test_launch_between_steps(void) {
    g_autoptr(Arena) arena = arena_new(CANNON("onBeats = 2+1/48 aim = down projectileSpeed = 300"));
    assert_at(arena_at(arena, 1.505)->bullets[0], 192, 96 + 300 * (0.505 - 1.0 / 96), 1e-3);
}

static void test_integrated_fires_along_the_hull(void) {
    const char *stage = "Wave { from = 0 to = 20 entity = e at = (92, 284) enter = warp }";
    g_autoptr(Arena) rigid =
        arena_new(stage, "Entity e { Cannon { onBeats = 8 isIntegrated = true } }");
    assert_near(arena_at(rigid, 4.2)->bullets[0].dx, 0, 1e-6);
    g_autoptr(Arena) turning =
        arena_new(stage, "Entity e { turnSpeed = 90 Cannon { onBeats = 8 isIntegrated = true } }");
    assert_near(arena_at(turning, 4.2)->bullets[0].dx, sqrt(0.5), 1e-6);
}

static void test_barrel_turns_at_its_speed_within_its_arc(void) {
    g_autoptr(Arena) arena = arena_new(
        "Wave { from = 0 to = 20 entity = e at = (92, 284) enter = warp }",
        "Entity e { renderable = turret Cannon { onBeats = 12 horzTurnSpeed = 10 horzMaxAngle = 30"
        "  anchorPoint = (0, 4) exitPoint = (0, 24) } }");
    arena_at(arena, 0);
    double before = arena_sprite(arena, ART_TURRET)->angle;
    arena_at(arena, 1);
    assert_near(arena_sprite(arena, ART_TURRET)->angle - before, -10, 1e-4);
    ViewBullet bullet = arena_at(arena, 6)->bullets[0];
    assert_near(bullet.dx, 0.5, 1e-6);
    assert_at(bullet, 92 + 10, 288 + 20 * sqrt(0.75), 1e-3);
}

static void test_instant_beam(void) {
#define BEAM                                                                                    \
    CANNON("onBeats = 4 projectileSpeed = 0 missileExitTime = 1 shotDuration = 2 damage = (4) " \
           "damageRadius = (0)")
    g_autoptr(Arena) still = arena_new(BEAM);
    g_assert_cmpint(arena_at(still, 1.6)->warnings[0].kind, ==, WARNING_BEAM);
    assert_near(arena_at(still, 2.45)->beams[0].alpha, 1, 1e-6);
    g_assert_cmpuint(arena_at(still, 2.7)->beam_count, ==, 0);
    assert_near(health_left(still, 3), 96, 1e-4);
    g_assert_cmpint(arena_result(still).first_hit_us, ==, 2000000);
    // It burns where its warning showed, not where the ship has gone.
    g_autoptr(Arena) moved = arena_new(BEAM);
    arena_hold(moved, 1.55, 1.7, KEY_LEFT);
    assert_near(health_left(moved, 3), 100, 1e-4);
}

#define LOB(keys)                                                                          \
    CANNON("onBeats = 2 firingAngle = 45 damage = (30+2d1, 10, 5) damageRadius = (3, 10, " \
           "20) " keys)

static void test_lob_does_damage_by_radius(void) {
    const struct {
        double move_s, health;
    } cases[] = {{0, 68}, {0.025, 90}, {0.075, 95}, {0.1, 100}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Arena) arena = arena_new(LOB(""));
        arena_hold(arena, 2, 2 + cases[i].move_s, KEY_LEFT);
        ViewWarning mark = arena_at(arena, 3)->warnings[0];
        assert_at(mark, 192, 384, 1e-3);
        assert_near(mark.radius, 20, 1e-6);
        assert_near(health_left(arena, 6), cases[i].health, 1e-4);
    }
}

static void test_dice(void) {
    bool seen[4] = {false};
    for (uint64_t seed = 0; seed < 24; seed++) {
        g_autoptr(Arena) arena =
            arena_new(CANNON("onBeats = 0 projectileSpeed = 1200 damage = 15+1d3"), .seed = seed);
        int roll = (int)lround(85 - health_left(arena, 1));
        g_assert_true(roll >= 1 && roll <= 3);
        seen[roll] = true;
    }
    g_assert_true(seen[1] && seen[2] && seen[3]);
}

static void test_homing(void) {
    g_autoptr(Arena) straight = arena_new(CANNON("onBeats = 0 angle = 25 projectileSpeed = 160"));
    assert_near(health_left(straight, 5), 100, 1e-4);
    g_autoptr(Arena) homing =
        arena_new(CANNON("onBeats = 0 angle = 25 projectileSpeed = 160 steeringProjectile = true"));
    assert_near(health_left(homing, 5), 85, 1e-4);
    g_autoptr(Arena) shell = arena_new(LOB("steeringProjectile = true"));
    arena_hold(shell, 1.5, 2, KEY_LEFT);
    assert_at(arena_at(shell, 3)->warnings[0], 72, 384, 1e-3);
}

static void test_allowed_targets(void) {
    g_autoptr(Arena) robots = arena_new(CANNON("onBeats = 1 allowedTargets = (robot, tank)"));
    assert_beats(robots, "1");
    g_autoptr(Arena) tanks = arena_new(CANNON("onBeats = 1 allowedTargets = tank"));
    assert_beats(tanks, "");
    g_autoptr(Arena) own = arena_new(
        "Wave { from = 0 to = 9 entity = hut at = (192, 200) } Wave { from = 0 to = 9 entity = e }",
        "Entity ship { Cannon { allowedTargets = robot damage = 99 projectileSpeed = 4000 } }"
        "Entity hut { unitClass = building } Entity e { }");
    arena_shoot(own, 1);
    g_assert_nonnull(arena_enemy(own, "hut"));
    g_assert_null(arena_enemy(own, "e"));
}

static void test_ships_splash(void) {
    g_autoptr(Arena) arena = arena_new(
        "Wave { from = 0 to = 9 entity = e } Wave { from = 0 to = 9 entity = near at = (230, 108) }"
        "Wave { from = 0 to = 9 entity = far at = (260, 108) }",
        "Entity ship { Cannon { damage = (9, 4) damageRadius = (5, 30) projectileSpeed = 4000 } }"
        "Entity e { } Entity near { } Entity far { }");
    arena_shoot(arena, 1);
    assert_near(arena_enemy(arena, "e")->health, 11, 1e-9);
    assert_near(arena_enemy(arena, "near")->health, 16, 1e-9);
    assert_near(arena_enemy(arena, "far")->health, 20, 1e-9);
}

static bool shows(const ShmupView *view, EffectKind effect, StageSound sound) {
    int found = 0;
    for (size_t i = 0; i < view->effect_count; i++)
        found |= view->effects[i].kind == effect;
    for (size_t i = 0; i < view->sound_count; i++)
        found |= (view->sounds[i].sound == sound) << 1;
    return found == 3;
}

static void test_effects_and_sounds(void) {
    g_autoptr(Arena) arena =
        arena_new(CANNON("onBeats = 2 projectileSpeed = 288 projectileRenderable = star "
                         "barrelEffect = smoke hitEffect = ripple "
                         "firingSounds = (cannon) hitSounds = (laser)"));
    g_assert_true(shows(arena_at(arena, 1.05), EFFECT_SMOKE, SOUND_CANNON));
    g_assert_cmpint(arena->view->bullets[0].art, ==, ART_STAR);
    g_assert_cmpuint(arena_at(arena, 1.1)->sound_count, ==, 0);
    g_assert_true(shows(arena_at(arena, 2.05), EFFECT_RIPPLE, SOUND_LASER));
}

#define BULLETML(actions)                                                              \
    "Volley { beat = 2 at = (192, 96) bulletml = b }",                                 \
        .blocks = "Bulletml b { text = \"\"\"<bulletml><action label=\"top\">" actions \
                  "</action></bulletml>\"\"\" }"
#define THREE_SHOTS                                                                               \
    BULLETML(                                                                                     \
        "<repeat><times>3</times><action><fire><speed>0.5</speed><bullet><action><wait>30</wait>" \
        "<changeSpeed><speed>0</speed><term>0</term></changeSpeed></action></bullet></fire>"      \
        "<wait>30</wait></action></repeat>")

static void test_bulletml_waits_follow_the_beat(void) {
    g_autoptr(Arena) usual = arena_new(THREE_SHOTS);
    g_assert_cmpuint(arena_at(usual, 1.95)->bullet_count, ==, 2);
    g_assert_cmpuint(arena_at(usual, 2.05)->bullet_count, ==, 3);
    assert_at(arena_at(usual, 4)->bullets[0], 192, 96 + 30, 2.5);
    g_autoptr(Arena) quick = arena_new(THREE_SHOTS, .chart = "#BPM 200\n#01911:01\n");
    g_assert_cmpuint(arena_at(quick, 1.15)->bullet_count, ==, 2);
    g_assert_cmpuint(arena_at(quick, 1.25)->bullet_count, ==, 3);
}

static void test_bulletml_that_never_waits(void) {
    g_autofree char *messages = arena_messages((ArenaSetup){
        .stage =
            BULLETML("<repeat><times>999999999</times><action><wait>0</wait></action></repeat>")});
    assert_contains(messages, "error:");
    assert_contains(messages, "Bulletml b");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/stage/cannons/every-burst-and-rest", test_every_burst_and_rest);
    g_test_add_func("/stage/cannons/shoot-delay", test_shoot_delay);
    g_test_add_func("/stage/cannons/on-notes-and-sounds", test_on_notes_and_sounds);
    g_test_add_func("/stage/cannons/long-note-is-a-stream", test_long_note_is_a_stream);
    g_test_add_func("/stage/cannons/copies-take-turns", test_copies_take_turns);
    g_test_add_func("/stage/staggered-turns", test_staggered_copies_share_a_cannons_beats);
    g_test_add_func("/stage/on-the-lane", test_a_wave_can_stand_on_the_lane);
    g_test_add_func("/stage/from-below", test_a_wave_can_come_from_below);
    g_test_add_func("/stage/cannons/tempo-changes-and-stops", test_tempo_changes_and_stops);
    g_test_add_func("/stage/cannons/absurd-tempo-has-a-highest-rate",
                    test_absurd_tempo_has_a_highest_rate);
    g_test_add_func("/stage/cannons/wind-up", test_wind_up);
    g_test_add_func("/stage/cannons/launch-between-steps", test_launch_between_steps);
    g_test_add_func("/stage/cannons/integrated-fires-along-the-hull",
                    test_integrated_fires_along_the_hull);
    g_test_add_func("/stage/cannons/barrel-turns-at-its-speed-within-its-arc",
                    test_barrel_turns_at_its_speed_within_its_arc);
    g_test_add_func("/stage/cannons/instant-beam", test_instant_beam);
    g_test_add_func("/stage/cannons/lob-does-damage-by-radius", test_lob_does_damage_by_radius);
    g_test_add_func("/stage/cannons/dice", test_dice);
    g_test_add_func("/stage/cannons/homing", test_homing);
    g_test_add_func("/stage/cannons/allowed-targets", test_allowed_targets);
    g_test_add_func("/stage/cannons/ships-splash", test_ships_splash);
    g_test_add_func("/stage/cannons/effects-and-sounds", test_effects_and_sounds);
    g_test_add_func("/stage/cannons/bulletml-waits-follow-the-beat",
                    test_bulletml_waits_follow_the_beat);
    g_test_add_func("/stage/cannons/bulletml-that-never-waits", test_bulletml_that_never_waits);
    return g_test_run();
}
