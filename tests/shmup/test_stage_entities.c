// One test for each component of an entity.
#include "arena.h"
#include "support/support.h"

#define WAVE(keys) "Wave { from = 0 to = 60 entity = e " keys " }"

static double health_of(const Arena *arena, const char *entity) {
    return arena_enemy(arena, entity)->health;
}

static void test_health_and_score(void) {
    g_autoptr(Arena) arena =
        arena_new(WAVE(""), PLAIN_SHIP "Entity e { maxHealth = 15 score = 700 }");
    arena_shoot(arena, 1.2);
    assert_near(health_of(arena, "e"), 5, 1e-9);
    arena_shoot(arena, 2.2);
    g_assert_null(arena_enemy(arena, "e"));
    g_assert_cmpint(arena_result(arena).kills, ==, 1);
    g_assert_cmpint(arena_result(arena).score, ==, 700 + 2 * 5);
}

static void test_regeneration(void) {
    g_autoptr(Arena) arena =
        arena_new(WAVE(""), PLAIN_SHIP "Entity e { maxHealth = 30 regenSpeed = 4 }");
    arena_shoot(arena, 1);
    double hurt = health_of(arena, "e");
    arena_at(arena, 2.2);
    assert_near(health_of(arena, "e"), hurt + 4, 1e-6);
    arena_at(arena, 9);
    assert_near(health_of(arena, "e"), 30, 1e-9);
}

static void test_armor(void) {
    g_autoptr(Arena) arena =
        arena_new(WAVE(""), PLAIN_SHIP
                  "Entity e { maxHealth = 500 armorType = a } Armor a { lance = 0.3 bomb = 2 }");
    arena_shoot(arena, 1);
    assert_near(health_of(arena, "e"), 497, 1e-9);
    arena_hold(arena, 2, 2.1, KEY_BOMB);
    assert_near(health_of(arena, "e"), 497 - 120, 1e-9);
}

static void test_invulnerable_stops_shots(void) {
    g_autoptr(Arena) arena =
        arena_new("Wave { from = 0 to = 9 entity = wall at = (192, 200) } Wave { from = 0 to = 9 "
                  "entity = e }",
                  PLAIN_SHIP "Entity wall { vulnerable = false } Entity e { }");
    arena_shoot(arena, 1);
    assert_near(health_of(arena, "wall") + health_of(arena, "e"), 40, 1e-9);
}

static void test_indestructible_is_disabled_until_whole(void) {
    g_autoptr(Arena) arena =
        arena_new(WAVE(""), PLAIN_SHIP "Entity e { maxHealth = 10 destructible = false regenSpeed "
                                       "= 4 Cannon { every = 1 angle = 90 } }");
    arena_shoot(arena, 1.1);
    int64_t fired = arena_result(arena).bullets_fired;
    arena_at(arena, 3.6);
    g_assert_cmpint(arena_result(arena).bullets_fired, ==, fired);
    g_assert_cmpint(arena_result(arena).kills, ==, 0);
    arena_at(arena, 5.1);
    g_assert_cmpint(arena_result(arena).bullets_fired, >, fired);
}

static void test_wreck_blocks_and_fades(void) {
    g_autoptr(Arena) arena =
        arena_new("Wave { from = 0 to = 30 entity = hulk at = (192, 200) } Wave { from = 0 to = 30 "
                  "entity = e }",
                  PLAIN_SHIP "Entity e { } Entity hulk { maxHealth = 1 wreckageFadeTime = 8 "
                             "wreckageCollisionRadius = 8 }");
    arena_shoot(arena, 1);
    arena_shoot(arena, 2.85);
    assert_near(health_of(arena, "e"), 20, 1e-9);
    assert_near(arena_sprite(arena, ART_WRECK)->alpha, 0.5, 0.02);
    arena_shoot(arena, 5.2);
    g_assert_null(arena_sprite(arena, ART_WRECK));
    assert_near(health_of(arena, "e"), 10, 1e-9);
}

static void test_bodies_hurt_only_in_the_air_and_once_seen(void) {
    g_autoptr(Arena) flying = arena_new(WAVE("at = (192, 384) enter = warp"), "Entity e { }");
    arena_at(flying, 3);
    g_assert_cmpint(arena_result(flying).hits, >, 0);
    g_assert_cmpint(arena_result(flying).first_hit_us, >=, 0);
    g_autoptr(Arena) ground = arena_new(WAVE("at = (192, 384)"), "Entity e { onGround = true }");
    arena_at(ground, 3);
    g_assert_cmpint(arena_result(ground).hits, ==, 0);
    g_autoptr(Arena) sudden =
        arena_new(WAVE("at = (-99, 384) path = p"),
                  "Entity e { } "
                  "Path p { Key { beat = 2 at = 0 } Key { beat = 2.5 at = (600, 0) } }");
    arena_at(sudden, 3);
    g_assert_cmpint(arena_result(sudden).hits, ==, 0);
}

static void test_target_range(void) {
    g_autoptr(Arena) arena =
        arena_new(WAVE(""), "Entity e { targetSelectionRange = 200 Cannon { every = 1 } }");
    arena_hold(arena, 3, 3.5, KEY_UP);
    g_assert_cmpint(arena_result(arena).bullets_fired, ==, 0);
    arena_at(arena, 5);
    g_assert_cmpint(arena_result(arena).bullets_fired, >, 0);
}

static void test_radar_lifts_range(void) {
    g_autoptr(Arena) arena = arena_new("Wave { from = 0 to = 8 entity = e } Wave { from = 4 to = 4 "
                                       "entity = spotter at = (40, 40) }",
                                       "Entity e { targetSelectionRange = 10 Cannon { every = 1 } "
                                       "} Entity spotter { abilities = radar }");
    assert_beats(arena, "3 4 5 6 7");
}

static void test_pursuit(void) {
    g_autoptr(Arena) arena =
        arena_new(WAVE(""), "Entity e { targetMovementBuffer = 100 moveSpeed = 20 }");
    arena_at(arena, 1);
    double y = arena_enemy(arena, "e")->place.y;
    arena_at(arena, 2);
    assert_near(arena_enemy(arena, "e")->place.y - y, 20, 1e-6);
    arena_at(arena, 12);
    assert_at(arena_enemy(arena, "e")->place, 192, 196, 1e-6);
}

static void test_turn_speed_and_fixed_yaw(void) {
    const char *stage = "Wave { from = 0 to = 60 entity = e at = (20, 96) path = p enter = warp }";
#define EASTWARDS "Path p { Key { beat = 2 at = 0 } Key { beat = 22 at = (300, 0) } }"
    g_autoptr(Arena) turning = arena_new(stage, EASTWARDS "Entity e { turnSpeed = 30 }");
    arena_at(turning, 2);
    assert_near(arena_enemy(turning, "e")->yaw, -30, 0.6);
    arena_at(turning, 6);
    assert_near(arena_enemy(turning, "e")->yaw, -90, 1e-6);
    g_autoptr(Arena) fixed =
        arena_new(stage, EASTWARDS "Entity e { turnSpeed = 30 fixedYaw = true }");
    arena_at(fixed, 6);
    assert_near(arena_enemy(fixed, "e")->yaw, 0, 1e-9);
}

static void test_repair(void) {
    g_autoptr(Arena) arena = arena_new(
        "Wave { from = 0 to = 60 entity = e } Wave { from = 0 to = 60 entity = far at = (20, 20) }"
        "Wave { from = 6 to = 60 entity = near at = (250, 96) enter = warp }",
        PLAIN_SHIP "Entity e { maxHealth = 99 } Entity far { abilities = repair repairRange = 30 }"
                   "Entity near { abilities = (repair) repairMultiplier = 0.25 }");
    arena_shoot(arena, 1);
    assert_near(health_of(arena, "e"), 89, 1e-9);
    arena_at(arena, 3);
    double before = health_of(arena, "e");
    arena_at(arena, 4);
    assert_near(health_of(arena, "e") - before, 2.5, 1e-6);
}

static void test_mini_map(void) {
    const char *stage =
        "Wave { from = 0 to = 9 entity = a at = (96, 160) } Wave { from = 0 to = 9 entity = b }"
        "Wave { from = 0 to = 9 entity = c }";
#define THREE                                                                                     \
    "Entity a { miniMapIcon = building } Entity b { unitClass = tank } Entity c { miniMapIcon = " \
    "none }"
    g_autoptr(Arena) arena = arena_new(stage, THREE);
    ViewRadar radar = arena_at(arena, 1)->radar;
    g_assert_cmpuint(radar.blip_count, ==, 2);
    g_assert_cmpint(radar.blips[0].icon, ==, ICON_BUILDING);
    assert_at(radar.blips[0], 0.25, 0.5, 1e-6);
    g_assert_cmpint(radar.blips[1].icon, ==, ICON_TANK);
    g_autoptr(Arena) blind = arena_new(stage, THREE "Entity ship { }");
    g_assert_false(arena_at(blind, 1)->radar.is_shown);
}

static void test_turrets(void) {
    g_autoptr(Arena) arena =
        arena_new(WAVE(""), PLAIN_SHIP "Entity e { maxHealth = 10 collisionRadius = 30 numTurrets "
                                       "= 2 turretPos = ((0, 9, -5), (40, 0))"
                                       "  allowedTurrets = (a, b) }"
                                       "Entity a { maxHealth = 10 collisionRadius = 6 } Entity b { "
                                       "Cannon { every = 1 angle = 90 } }");
    arena_at(arena, 1);
    assert_at(arena_enemy(arena, "a")->place, 192, 91, 1e-9);
    assert_at(arena_enemy(arena, "b")->place, 232, 96, 1e-9);
    g_assert_cmpint(arena_result(arena).bullets_fired, ==, 3);
    arena_shoot(arena, 1);
    g_assert_null(arena_enemy(arena, "a"));
    assert_near(health_of(arena, "e"), 10, 1e-9);
    arena_shoot(arena, 2);
    g_assert_null(arena_enemy(arena, "b"));
    g_assert_cmpint(arena_result(arena).kills, ==, 3);
}

#define VEHICLE(keys)                                                              \
    PLAIN_SHIP "Entity d { maxHealth = 1 collisionRadius = 4 renderable = pilot }" \
               "Entity e { maxHealth = 100 hasDriver = true allowedDrivers = d " keys " }"

static void test_driver_is_a_weak_point(void) {
    g_autoptr(Arena) open = arena_new(WAVE(""), VEHICLE(""));
    arena_shoot(open, 1);
    g_assert_null(arena_enemy(open, "e"));
    g_autoptr(Arena) hidden = arena_new(WAVE(""), VEHICLE("driverVisible = false"));
    arena_shoot(hidden, 1);
    assert_near(health_of(hidden, "e"), 90, 1e-9);
    g_assert_null(arena_sprite(hidden, ART_PILOT));
}

static void test_hatch_opens_to_fire(void) {
    g_autoptr(Arena) arena = arena_new(
        WAVE(""), VEHICLE("hasHatch = true Cannon { onBeats = 8 missileExitTime = 2 angle = 90 }"));
    arena_shoot(arena, 2);
    assert_near(health_of(arena, "e"), 90, 1e-9);
    arena_at(arena, 3.1);
    g_assert_nonnull(arena_sprite(arena, ART_PILOT));
    arena_shoot(arena, 3.2);
    g_assert_null(arena_enemy(arena, "e"));
}

#define BUS(keys)                                                                               \
    "Entity p { renderable = pilot Cannon { onBeats = 2 } }"                                    \
    "Entity e { numPassengers = 2 passengerPos = ((-9, 0), (9, 0)) allowedPassengers = p " keys \
    " }"

static void test_passengers(void) {
    g_autoptr(Arena) armed = arena_new(WAVE(""), BUS("passengersShoot = true"));
    assert_beats(armed, "2 2");
    arena_at(armed, 1);
    assert_at(*arena_sprite(armed, ART_PILOT), 183, 96, 1e-4);
    g_autoptr(Arena) meek = arena_new(WAVE(""), BUS("passengersVisible = false"));
    assert_beats(meek, "");
    arena_at(meek, 1);
    g_assert_null(arena_sprite(meek, ART_PILOT));
}

static void test_carrier(void) {
    g_autoptr(Arena) arena = arena_new(
        WAVE(""), PLAIN_SHIP
        "Entity e { maxHealth = 10 renderable = carrier canProduce = (a, b) spawnPos = (0, 0, 4) "
        "exitPos = (30, 0, 4)"
        "  gateOpeningTime = 2 }"
        "Entity a { buildTime = 4 moveSpeed = 10 lifeTime = 20 } Entity b { buildTime = 6 }");
    arena_at(arena, 1.9);
    g_assert_null(arena_enemy(arena, "a"));
    g_assert_nonnull(arena_sprite(arena, ART_GATE));
    arena_at(arena, 2);
    assert_at(arena_enemy(arena, "a")->place, 192, 100, 0.01);
    arena_at(arena, 3);
    assert_at(arena_enemy(arena, "a")->place, 222, 100, 0.01);
    g_assert_null(arena_sprite(arena, ART_GATE));
    arena_shoot(arena, 4);
    arena_at(arena, 6);
    assert_at(arena_enemy(arena, "a")->place, 252, 100, 0.01);
    g_assert_null(arena_enemy(arena, "b"));
}

static void test_nested_renderable(void) {
    g_autoptr(Arena) arena = arena_new(
        WAVE("color = green"),
        "Entity e { renderable = r Cannon { onBeats = 8 missileExitTime = 2 } }"
        "Renderable r { art = tank scale = 2 orientation = 90"
        "  Node { art = core position = (5, 0) color = pink"
        "    Node { art = eye position = (0, 3) Animation idle { frames = (eye, dish) beats = 2 } }"
        "    Animation windup { scale = 3 } Animation fire { visible = false } } }");
    arena_at(arena, 1.2);
    g_assert_cmpint(arena_sprite(arena, ART_TANK)->color, ==, COLOR_GREEN);
    assert_at(*arena_sprite(arena, ART_CORE), 192, 106, 1e-4);
    assert_at(*arena_sprite(arena, ART_EYE), 186, 106, 1e-4);
    g_assert_cmpint(arena_sprite(arena, ART_EYE)->color, ==, COLOR_PINK);
    arena_at(arena, 1.7);
    g_assert_nonnull(arena_sprite(arena, ART_DISH));
    arena_at(arena, 3.5);
    assert_near(arena_sprite(arena, ART_CORE)->scale, 4, 1e-4);
    g_assert_cmpuint(arena_at(arena, 4.1)->enemy_count, ==, 1);
}

static void test_boss_phases(void) {
    g_autoptr(Arena) arena = arena_new(
        "Boss { from = 0 to = 30 entity = e"
        "  Phase one { from = 0 health = 20 Cannon { every = 1 angle = 90 speedScale = 0.1 } }"
        "  Phase two { from = 10 health = 10 Cannon { every = 1 angle = 90 } } }",
        PLAIN_SHIP "Entity e { entityName = \"Big\" interfaceRenderable = eye }");
    arena_shoot(arena, 1);
    ViewBoss bar = arena->view->boss;
    g_assert_cmpstr(bar.name, ==, "Big");
    g_assert_cmpint(bar.portrait, ==, ART_EYE);
    assert_near(bar.health, 0.5, 1e-6);
    arena_shoot(arena, 2);
    g_assert_cmpuint(arena_at(arena, 4.9)->bullet_count, ==, 0);
    g_assert_cmpint(arena->view->boss.phase, ==, 0);
    g_assert_cmpuint(arena_at(arena, 5.05)->bullet_count, ==, 1);
    g_assert_cmpstr(arena->view->boss.phase_name, ==, "two");
    arena_shoot(arena, 6);
    g_assert_true(arena->view->boss.is_broken);
    g_assert_false(arena_at(arena, 15.1)->boss.is_present);
    g_assert_cmpint(arena_result(arena).phases_broken, ==, 2);
    g_assert_cmpint(arena_result(arena).bosses_killed, ==, 1);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/stage/entities/health-and-score", test_health_and_score);
    g_test_add_func("/stage/entities/regeneration", test_regeneration);
    g_test_add_func("/stage/entities/armor", test_armor);
    g_test_add_func("/stage/entities/invulnerable-stops-shots", test_invulnerable_stops_shots);
    g_test_add_func("/stage/entities/indestructible-is-disabled-until-whole",
                    test_indestructible_is_disabled_until_whole);
    g_test_add_func("/stage/entities/wreck-blocks-and-fades", test_wreck_blocks_and_fades);
    g_test_add_func("/stage/entities/bodies-hurt-only-in-the-air-and-once-seen",
                    test_bodies_hurt_only_in_the_air_and_once_seen);
    g_test_add_func("/stage/entities/target-range", test_target_range);
    g_test_add_func("/stage/entities/radar-lifts-range", test_radar_lifts_range);
    g_test_add_func("/stage/entities/pursuit", test_pursuit);
    g_test_add_func("/stage/entities/turn-speed-and-fixed-yaw", test_turn_speed_and_fixed_yaw);
    g_test_add_func("/stage/entities/repair", test_repair);
    g_test_add_func("/stage/entities/mini-map", test_mini_map);
    g_test_add_func("/stage/entities/turrets", test_turrets);
    g_test_add_func("/stage/entities/driver-is-a-weak-point", test_driver_is_a_weak_point);
    g_test_add_func("/stage/entities/hatch-opens-to-fire", test_hatch_opens_to_fire);
    g_test_add_func("/stage/entities/passengers", test_passengers);
    g_test_add_func("/stage/entities/carrier", test_carrier);
    g_test_add_func("/stage/entities/nested-renderable", test_nested_renderable);
    g_test_add_func("/stage/entities/boss-phases", test_boss_phases);
    return g_test_run();
}
