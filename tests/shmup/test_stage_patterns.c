// The shapes of shots, the parts of bullets, paths, and the library.
#include "arena.h"
#include "support/support.h"

#define LIMIT_CHECKED 9

// Fired on beat 0 from (100, 100), with the ship at (192, 384).
static const struct {
    const char *name, *shots;
    double time_s;
    size_t count;
    Point places[LIMIT_CHECKED];
} CASES[] = {
    {"straight", "Shot { velocity = (30, 40) }", 1, 1, {{130, 140}}},
    {"fixed-speed", "Shot { toward = (3, 4) speed = 100 }", 1, 1, {{160, 180}}},
    {"aimed", "Shot { aim = ship offset = (92, 0) speed = 50 }", 1, 1, {{192, 150}}},
    {"miss-by-offset",
     "Shot { aim = ship aimOffset = (192, 0) speed = 70.7107 }",
     1,
     1,
     {{150, 150}}},
    {"miss-by-angle",
     "Shot { aim = ship offset = (92, 0) angle = 90 speed = 50 }",
     1,
     1,
     {{142, 100}}},
    {"formation",
     "Shot { speed = 50 angle = -90 points = ((0, 0), (10, -5)) }",
     1,
     2,
     {{150, 100}, {145, 90}}},
    {"growing", "Shot { speed = 0 grow = 2 points = (10, 0) }", 1, 1, {{130, 100}}},
    {"ring",
     "Shot { count = 4 arc = 360 speed = 50 }",
     1,
     4,
     {{100, 150}, {50, 100}, {100, 50}, {150, 100}}},
    {"fan", "Shot { count = 3 arc = 180 speed = 50 }", 1, 3, {{150, 100}, {100, 150}, {50, 100}}},
    {"layers",
     "Shot { layers = 3 speed = 10 speedTo = 30 }",
     1,
     3,
     {{100, 110}, {100, 120}, {100, 130}}},
    {"square",
     "Shot { count = 8 arc = 360 sides = 4 speed = 40 gap = 6 gapAt = 9/16 }",
     1,
     2,
     {{100, 140}, {80, 120}}},
    {"wall",
     "Shot { origin = top count = 4 width = 300 gap = 1 gapAt = 1/3 speed = 58 }",
     1,
     3,
     {{42, 50}, {242, 50}, {342, 50}}},
    {"mirror",
     "Shot { offset = (9, 0) angle = -90 speed = 20 mirror = true }",
     1,
     2,
     {{129, 100}, {71, 100}}},
    {"spiral",
     "Shot { repeat = 3 interval = 1 turn = 90 speed = 20 }",
     1.5,
     3,
     {{100, 130}, {80, 100}, {100, 90}}},
    {"burst-and-rest",
     "Shot { repeat = 4 interval = 1 burst = 2 rest = 1 speed = 20 }",
     2,
     3,
     {{100, 140}, {100, 130}, {100, 110}}},
    {"u-turn", "Shot { speed = -60 Speed { to = 60 over = 4 } }", 3, 1, {{100, 160}}},
    {"curve", "Shot { speed = 31.4159 Turn { by = -180 over = 4 } }", 2, 1, {{140, 100}}},
    {"weave", "Shot { speed = 50 Weave { by = 1 period = 1 } }", 2, 1, {{100, 200}}},
    {"pull", "Shot { speed = 0 Pull { by = (0, 40) over = 2 } }", 2, 1, {{100, 160}}},
    {"bounce", "Shot { angle = 90 speed = 60 Bounce { } }", 3, 1, {{80, 100}}},
    {"aim-on-a-beat",
     "Shot { offset = (92, 0) speed = 0 angle = 70 Aim { at = 1/2 } Speed { at = 2 to = 50 } }",
     2,
     1,
     {{192, 150}}},
    {"stop-and-burst",
     "Shot { speed = 40 Speed { at = 1 to = 0 } Burst { at = 2 Shot { count = 2 arc = 180 speed = "
     "30 } } }",
     2,
     2,
     {{130, 120}, {70, 120}}},
    {"trail",
     "Shot { speed = 40 Burst { at = 1 times = 2 keep = true Shot { speed = 0 } } }",
     2,
     3,
     {{100, 180}, {100, 120}, {100, 140}}},
    {"fade", "Shot { Fade { at = 1 } }", 1, 0, {{0, 0}}},
    {"large-first",
     "Shot { bullet = pellet speed = 10 } Shot { bullet = sun speed = 20 }",
     1,
     2,
     {{100, 120}, {100, 110}}},
};

static void test_shapes_and_parts(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_test_message("%s", CASES[i].name);
        g_autofree char *stage =
            g_strdup_printf("Volley { beat = 0 at = (100, 100) %s }", CASES[i].shots);
        g_autoptr(Arena) arena = arena_new(stage);
        const ShmupView *view = arena_at(arena, CASES[i].time_s);
        g_assert_cmpuint(view->bullet_count, ==, CASES[i].count);
        for (size_t n = 0; n < CASES[i].count; n++)
            assert_at(view->bullets[n], CASES[i].places[n].x, CASES[i].places[n].y, 2.1);
    }
}

static void test_size_and_damage(void) {
    g_autoptr(Arena) small =
        arena_new("Volley { beat = 0 at = (202, 300) Shot { bullet = pellet } }");
    assert_near(arena_at(small, 2)->status.health, 1, 1e-6);
    g_autoptr(Arena) large = arena_new("Volley { beat = 0 at = (202, 300) Shot { bullet = sun } }");
    assert_near(arena_at(large, 2)->status.health, 0.75, 1e-6);
    g_autoptr(Arena) own =
        arena_new("Volley { beat = 0 at = (202, 300) Shot { radius = 9 damage = 40 } }");
    assert_near(arena_at(own, 2)->status.health, 0.6, 1e-6);
}

static void test_sparkle_and_fade(void) {
    g_autoptr(Arena) arena = arena_new(
        "Volley { beat = 0 at = (9, 9) Shot { speed = 1 sparkle = true } Shot { speed = 1 } }");
    float glow = arena_at(arena, 1)->bullets[0].glow;
    assert_near(arena_at(arena, 1.125)->bullets[0].glow, 1 - glow, 1e-3);
    assert_near(arena->view->bullets[1].glow, 0, 1e-6);
    arena_hold(arena, 2, 2.1, KEY_BOMB);
    float alpha = arena_at(arena, 2.1)->bullets[0].alpha;
    g_assert_cmpfloat(alpha, <, 1);
    g_assert_cmpfloat(arena_at(arena, 2.2)->bullets[0].alpha, <, alpha);
    g_assert_cmpuint(arena_at(arena, 2.4)->bullet_count, ==, 0);
}

static void test_sweeping_laser(void) {
    g_autoptr(Arena) arena = arena_new(
        "Volley { beat = 2 at = (192, 96) Laser { angle = 30 sweep = -60 duration = 4 } }");
    arena_at(arena, 4);
    assert_near(arena_result(arena).first_hit_us, 1960000, 20000);
    g_assert_cmpint(arena_result(arena).grazes, ==, 1);
}

static void test_cannon_keys_reshape_a_pattern(void) {
    g_autoptr(Arena) arena =
        arena_new("Volley { beat = 0 at = (100, 100) pattern = p density = 1.5 spread = 2 "
                  "speedScale = 2 angle = 90 flip = true color = pink }",
                  "Pattern p { color = blue Shot { count = 2 arc = 90 speed = 25 } }");
    const ShmupView *view = arena_at(arena, 1);
    g_assert_cmpuint(view->bullet_count, ==, 3);
    assert_at(view->bullets[1], 150, 100, 0.01);
    assert_at(view->bullets[2], 100, 50, 0.01);
    g_assert_cmpint(view->bullets[0].color, ==, COLOR_PINK);
}

static void test_paths(void) {
    static const struct {
        const char *parts;
        double beat;
        Point offset;
    } PATHS[] = {
        {"Sway { size = (-40, 10) period = (8, 4) }", 2, {-40, 0}},
        {"Circle { size = (30, 20) period = 8 }", 4, {0, 40}},
        {"Circle { size = 30 period = 8 from = 2 to = 4 }", 7, {30, 30}},
        {"Key { beat = 1 at = 0 ease = easeInOutSine } Key { beat = 5 at = (100, 0) }",
         2,
         {14.645, 0}},
        {"Key { beat = 0 at = 0 ease = stop } Key { beat = 4 at = 50 }", 3.9, {0, 0}},
        {"loop = 4 Key { beat = 0 at = 0 } Key { beat = 4 at = (40, 80) }", 9, {10, 20}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(PATHS); i++) {
        g_autofree char *path = g_strdup_printf("Path p { %s }", PATHS[i].parts);
        g_autoptr(Arena) arena =
            arena_new("Wave { from = 2 to = 30 entity = scout path = p }", path);
        arena_at(arena, (2 + PATHS[i].beat) / 2);
        assert_at(*arena_sprite(arena, ART_SCOUT), 192 + PATHS[i].offset.x, 96 + PATHS[i].offset.y,
                  0.01);
    }
}

// The ground that a pattern covers in its first seconds, as one flag for each cell.
enum {
    CELL = 8,
    COLUMNS = FIELD_WIDTH / CELL,
    CELLS = COLUMNS * (FIELD_HEIGHT / CELL),
    MOMENTS = 3
};

typedef struct {
    bool is_covered[MOMENTS][CELLS];
    int64_t bullets;
} Footprint;

static void cover(bool *cells, Point place) {
    if (place.x >= 0 && place.x < FIELD_WIDTH && place.y >= 0 && place.y < FIELD_HEIGHT)
        cells[(int)place.y / CELL * COLUMNS + (int)place.x / CELL] = true;
}

static void take_footprint(Footprint *footprint, const char *pattern, Difficulty difficulty) {
    g_autofree char *stage =
        g_strdup_printf("Volley { beat = 0 at = (180, 100) pattern = %s }", pattern);
    g_autoptr(Arena) arena = arena_new(stage, .difficulty = difficulty);
    for (int moment = 0; moment < MOMENTS; moment++) {
        const ShmupView *view = arena_at(arena, 0.6 * (moment + 1));
        bool *cells = footprint->is_covered[moment];
        for (size_t i = 0; i < view->bullet_count; i++)
            cover(cells, (Point){view->bullets[i].x, view->bullets[i].y});
        for (size_t i = 0; i < view->warning_count; i++)
            cover(cells, (Point){view->warnings[i].x, view->warnings[i].y});
        for (const ViewBeam *beam = view->beams; beam && beam < view->beams + view->beam_count;
             beam++)
            cover(cells,
                  point_approach((Point){beam->x, beam->y}, (Point){beam->x1, beam->y1}, 100));
    }
    arena_at(arena, 8);
    footprint->bullets = arena_result(arena).bullets_fired;
}

static double overlap(const Footprint *a, const Footprint *b) {
    int both = 0;
    int either = 0;
    for (int i = 0; i < MOMENTS * CELLS; i++) {
        both += a->is_covered[i / CELLS][i % CELLS] && b->is_covered[i / CELLS][i % CELLS];
        either += a->is_covered[i / CELLS][i % CELLS] || b->is_covered[i / CELLS][i % CELLS];
    }
    return either > 0 ? (double)both / either : 1;
}

static void test_library_patterns_differ(void) {
    g_autoptr(GArray) patterns = stage_library_patterns(NULL);
    g_assert_cmpuint(patterns->len, >=, 45);
    g_autofree Footprint *footprints = g_new0(Footprint, patterns->len);
    for (guint i = 0; i < patterns->len; i++) {
        const LibraryPattern *pattern = &g_array_index(patterns, LibraryPattern, i);
        g_test_message("%s", pattern->name);
        g_assert_cmpstr(pattern->about, !=, "");
        Footprint hyper = {0};
        take_footprint(&footprints[i], pattern->name, DIFFICULTY_STANDARD);
        take_footprint(&hyper, pattern->name, DIFFICULTY_HYPER);
        g_assert_cmpint(footprints[i].bullets, >, 0);
        g_assert_cmpfloat(hyper.bullets, >=, 1.3 * (double)footprints[i].bullets);
        for (guint earlier = 0; earlier < i; earlier++)
            g_assert_cmpfloat(overlap(&footprints[i], &footprints[earlier]), <, 0.4);
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/stage/patterns/shapes-and-parts", test_shapes_and_parts);
    g_test_add_func("/stage/patterns/size-and-damage", test_size_and_damage);
    g_test_add_func("/stage/patterns/sparkle-and-fade", test_sparkle_and_fade);
    g_test_add_func("/stage/patterns/sweeping-laser", test_sweeping_laser);
    g_test_add_func("/stage/patterns/cannon-keys-reshape-a-pattern",
                    test_cannon_keys_reshape_a_pattern);
    g_test_add_func("/stage/patterns/paths", test_paths);
    g_test_add_func("/stage/patterns/library-patterns-differ", test_library_patterns_differ);
    return g_test_run();
}
