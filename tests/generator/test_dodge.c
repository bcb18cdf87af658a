// The dodge search, on small stages over a chart at 120 BPM, where beat n is at n / 2 s.
#include "base/rng.h"
#include "generator/audit.h"
#include "shmup/dodge/lattice.h"
#include "support/support.h"

#define WALL "Shot { origin = top  count = 64  width = 384  speed = 120 "

typedef struct {
    char *text;
    Chart *chart;
    Stage *stage;
    StagePlan *plan;
} Course;

static Course course_of(const char *inside, int end_beat, Difficulty difficulty) {
    static const char CHART[] = "#BPM 120\n#00111:01\n";
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Course course = {
        .text = g_strdup_printf("Stage test { chart = \"a.bms\"  end = %d  %s }", end_beat, inside),
        .chart = chart_parse("a.bms", CHART, strlen(CHART), NULL, NULL, NULL)};
    course.stage = stage_parse("test", course.text, NULL, diagnostics);
    diagnostics_print(diagnostics, stderr);
    course.plan = stage_plan_new(course.stage, course.chart, difficulty, 0, diagnostics);
    return course;
}

static void course_clear(Course *course) {
    stage_plan_free(course->plan);
    stage_free(course->stage);
    chart_free(course->chart);
    g_free(course->text);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Course, course_clear)

static Dodge search(const char *inside, Difficulty difficulty) {
    g_auto(Course) course = course_of(inside, 16, difficulty);
    Dodge dodge = dodge_search(course.plan, NULL);
    if (dodge.is_proved) {
        bool is_hyper = difficulty == DIFFICULTY_HYPER;
        g_assert_true(audit_has_margin(course.text, stage_plan_info(course.plan), dodge.keys,
                                       is_hyper ? 2 : 4));
        g_assert_cmpfloat(audit_shortest_hold_s(dodge.keys), >=, is_hyper ? 0.1 : 0.2);
    }
    return dodge;
}

static void test_cells_near_a_line_are_removed(void) {
    g_auto(Course) course = course_of("", 4, DIFFICULTY_STANDARD);
    Lattice lattice = lattice_of(stage_plan_info(course.plan));
    g_autofree CellSet *set = g_new(CellSet, lattice_set_size(&lattice));
    Rng rng = rng_new(1);
    for (int round = 0; round < 200; round++) {
        double values[5];
        for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
            values[i] = rng_between(&rng, -40, 480);
        Point a = {values[0], values[1]};
        Point b = {round % 3 ? values[2] : a.x, round % 4 ? values[3] : a.y};
        double radius = 1 + fabs(values[4]) / 10;
        memset(set, 0xff, lattice_set_size(&lattice) * sizeof *set);
        cell_set_remove_near(&lattice, set, lattice.whole, a, b, radius);
        for (Cell cell = {0}; cell.row <= lattice.whole.last.row; cell.row++)
            for (cell.column = 0; cell.column <= lattice.whole.last.column; cell.column++)
                g_assert_cmpint(cell_set_has(&lattice, set, cell), ==,
                                point_distance_to_segment(lattice_place(&lattice, cell), a, b) >
                                    radius);
    }
}

static void test_cells_move_across_words(void) {
    g_auto(Course) course = course_of("", 4, DIFFICULTY_HYPER);
    Lattice lattice = lattice_of(stage_plan_info(course.plan));
    for (Cell cell = {56, 20}; cell.column < 72; cell.column++) {
        for (const Move *move = MOVES; move < MOVES + MOVE_COUNT; move++) {
            g_autofree CellSet *from = g_new0(CellSet, lattice_set_size(&lattice));
            g_autofree CellSet *to = g_new0(CellSet, lattice_set_size(&lattice));
            cell_set_add(&lattice, from, cell);
            cell_set_add_moved(&lattice, to, from, move->dx, move->dy);
            g_assert_cmpuint(cell_set_count(&lattice, to), ==, 1);
            g_assert_true(
                cell_set_has(&lattice, to, (Cell){cell.column + move->dx, cell.row + move->dy}));
        }
    }
}

static void test_an_empty_stage_needs_no_keys(void) {
    g_auto(Dodge) dodge = search("", DIFFICULTY_STANDARD);
    g_assert_true(dodge.is_proved);
    g_assert_cmpuint(dodge.keys->len, ==, 0);
    g_assert_cmpint(dodge.rating, ==, 1);
}

static void test_every_library_pattern_is_dodged_with_the_margin(void) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(GArray) patterns = stage_library_patterns(diagnostics);
    g_assert_cmpuint(patterns->len, >, 40);
    for (guint i = 0; i < patterns->len; i++) {
        const char *name = g_array_index(patterns, LibraryPattern, i).name;
        g_test_message("%s", name);
        g_autofree char *inside =
            g_strdup_printf("Volley { beat = (0, 4)  at = (192, 96)  pattern = %s }", name);
        g_auto(Dodge) dodge = search(inside, (Difficulty)(i % DIFFICULTY_COUNT));
        g_assert_true(dodge.is_proved);
    }
}

static void test_doors_at_opposite_ends(void) {
    g_auto(Dodge) dodge = search("Volley { beat = 2 " WALL "gap = 8  gapAt = 0 } } "
                                 "Volley { beat = 6 " WALL "gap = 8  gapAt = 1 } }",
                                 DIFFICULTY_STANDARD);
    g_assert_true(dodge.is_proved);
}

// The door is 24.4 px between centres. Two bullets and the ship take 18, which leaves 3.2 a side.
static void test_a_door_must_leave_the_margin(void) {
    static const char NARROW[] = "Volley { beat = 2 " WALL "radius = 7  gap = 3  gapAt = 0.5 } }";
    g_auto(Dodge) standard = search(NARROW, DIFFICULTY_STANDARD);
    g_assert_false(standard.is_proved);
    g_auto(Dodge) hyper = search(NARROW, DIFFICULTY_HYPER);
    g_assert_true(hyper.is_proved);
}

// The wall takes 3.6 s, or 7.2 beats, to reach the bottom of the field.
static void test_a_closed_wall_is_named_by_its_beat(void) {
    g_auto(Dodge) dodge = search("Volley { beat = 4 " WALL "} }", DIFFICULTY_STANDARD);
    g_assert_false(dodge.is_proved);
    g_assert_cmpfloat_with_epsilon(dodge.stuck_beat, 11, 0.7);
}

static void test_thinning_takes_only_what_blocks(void) {
    g_auto(Course) course =
        course_of("Volley { beat = (1, 3, 5)  at = (192, 96)  pattern = snipe } "
                  "Volley { beat = 4 " WALL "} }",
                  16, DIFFICULTY_STANDARD);
    g_autoptr(GArray) muted = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_auto(Dodge) dodge = dodge_search_thinning(course.plan, muted, NULL);
    g_assert_true(dodge.is_proved);
    g_assert_cmpuint(muted->len, ==, 1);
    g_assert_cmpfloat(stage_plan_volley(course.plan, g_array_index(muted, size_t, 0))->beat, ==, 4);
}

static void test_less_room_is_a_higher_rating(void) {
#define RINGS(every) \
    "Wave { from = 0 to = 16 entity = eye Cannon { pattern = fan every = " every "} }"
    g_auto(Dodge) light = search(RINGS("4"), DIFFICULTY_STANDARD);
    g_auto(Dodge) heavy = search(RINGS("1/2"), DIFFICULTY_STANDARD);
    g_assert_cmpfloat(heavy.room, <, light.room);
    g_assert_cmpint(heavy.rating, >, light.rating);
}

static void test_a_cancelled_search_proves_nothing(void) {
    g_auto(Course) course = course_of("", 16, DIFFICULTY_STANDARD);
    atomic_bool cancelled = true;
    g_auto(Dodge) dodge = dodge_search(course.plan, &cancelled);
    g_assert_false(dodge.is_proved);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/dodge/cells-near-a-line", test_cells_near_a_line_are_removed);
    g_test_add_func("/dodge/cells-move", test_cells_move_across_words);
    g_test_add_func("/dodge/empty", test_an_empty_stage_needs_no_keys);
    g_test_add_func("/dodge/library", test_every_library_pattern_is_dodged_with_the_margin);
    g_test_add_func("/dodge/far-doors", test_doors_at_opposite_ends);
    g_test_add_func("/dodge/narrow-door", test_a_door_must_leave_the_margin);
    g_test_add_func("/dodge/closed-wall", test_a_closed_wall_is_named_by_its_beat);
    g_test_add_func("/dodge/thinning", test_thinning_takes_only_what_blocks);
    g_test_add_func("/dodge/rating", test_less_room_is_a_higher_rating);
    g_test_add_func("/dodge/cancelled", test_a_cancelled_search_proves_nothing);
    return g_test_run();
}
