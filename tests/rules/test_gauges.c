// Gauges, auto shift, lamps, ranks and courses.
#include "harness.h"
#include "rules/course.h"
#include "rules/input_script.h"
#include "support/support.h"

#include <stdlib.h>

#define LR2 "rules=lr2"
#define ORAJA "rules=beatoraja"

enum { NOTE_GAP_US = 250000, FIRST_NOTE_US = 2000000, NOTES_PER_MEASURE = 8, LANES = 5 };

// Notes run across five lanes, so that no press is near two of them.
static char *run_of_notes(const char *headers, int notes) {
    GString *text = g_string_new(headers);
    for (int note = 0; note < notes; note++) {
        g_string_append_printf(text, "#%03d1%d:", 1 + note / NOTES_PER_MEASURE, 1 + note % LANES);
        for (int slot = 0; slot < NOTES_PER_MEASURE; slot++)
            g_string_append(text, slot == note % NOTES_PER_MEASURE ? "01" : "00");
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, false);
}

// `grades` is runs such as "990p 2b 1x": pgreat, great as r, good, bad, and x for a miss.
static TestPlay *play_named(const char *name, const char *headers, const char *options,
                            const char *grades) {
    g_autoptr(GArray) events = g_array_new(false, false, sizeof(KeyEvent));
    int64_t bad_us = name == NULL ? 130000 : 110000; // five and nine keys are stricter
    int note = 0;
    for (char *rest = (char *)grades; *rest != '\0'; rest++) {
        long count = strtol(rest, &rest, 10);
        int64_t early_us = *rest == 'r' ? 30000 : *rest == 'g' ? 70000 : *rest == 'b' ? bad_us : 0;
        for (; count > 0; count--, note++) {
            KeyEvent event = {FIRST_NOTE_US + (int64_t)note * NOTE_GAP_US - early_us,
                              (Key)(1 + note % LANES), true};
            if (*rest != 'x')
                g_array_append_val(events, event);
        }
    }
    key_events_sort(events);
    g_autofree char *body = run_of_notes(headers, note);
    return test_play_events(name ? test_chart_named(name, body) : test_chart(body), options,
                            events);
}

static TestPlay *play_grades(const char *headers, const char *options, const char *grades) {
    return play_named(NULL, headers, options, grades);
}

static void assert_gauges(const TestPlay *play, const char *expected) {
    g_auto(GStrv) wanted = g_strsplit(expected, " ", -1);
    size_t count = 0;
    const Judgement *judgements = judge_judgements(play->judge, &count);
    g_assert_cmpuint(count, >=, g_strv_length(wanted));
    for (size_t i = 0; wanted[i] != NULL; i++)
        g_assert_cmpfloat_with_epsilon(judgements[i].gauge, g_ascii_strtod(wanted[i], NULL), 1e-3);
}

static void assert_ends(const char *headers, const char *options, const char *grades, double gauge,
                        Lamp lamp) {
    g_test_message("%s: %s", options, grades);
    g_autoptr(TestPlay) play = play_grades(headers, options, grades);
    g_assert_cmpfloat_with_epsilon(judge_gauge(play->judge).percent, gauge, 1e-3);
    g_assert_cmpstr(LAMP_NAMES[judge_lamp(play->judge)], ==, LAMP_NAMES[lamp]);
}

static void test_worked_examples(void) {
    assert_ends("#TOTAL 300\n", LR2, "990p 2b 1x 7g", 87.05, LAMP_NORMAL);
    assert_ends("#TOTAL 300\n", ORAJA, "990p 2b 1x 7g", 89.05, LAMP_NORMAL);

    g_autoptr(TestPlay) lr2 = play_grades("#TOTAL 300\n", LR2 " gauge=hard", "1000x");
    g_autoptr(TestPlay) oraja = play_grades("#TOTAL 300\n", ORAJA " gauge=hard", "1000x");
    assert_gauges(lr2, "90 80 70 60 50 40 30 24 18 12 6 0");
    assert_gauges(oraja, "90 80 70 60 50 40 32 25 19 14 9 5 1 0");
    int64_t failed_us = 0;
    g_assert_true(judge_failed(lr2->judge, &failed_us));
    g_assert_cmpint(failed_us, ==, FIRST_NOTE_US + 11 * NOTE_GAP_US + 201000);
    g_assert_cmpint(judge_totals(lr2->judge)->grades[GRADE_POOR], ==, 12);
    g_assert_cmpint(judge_totals(oraja->judge)->grades[GRADE_POOR], ==, 14);
    g_assert_cmpint(totals_bp(judge_totals(lr2->judge)), ==, 1000);
}

static void test_hard_gauge_with_low_total(void) {
    const char *const rules[] = {LR2 " gauge=hard", ORAJA " gauge=hard"};
    const double expected[][2] = {{85.714, 95.714}, {90, 100}};
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        g_autoptr(TestPlay) play = play_grades("#TOTAL 200\n", rules[i], "1x 799p");
        size_t count = 0;
        const Judgement *judgements = judge_judgements(play->judge, &count);
        g_assert_cmpint(judgements[0].grade, ==, GRADE_POOR);
        g_assert_cmpfloat_with_epsilon(judgements[0].gauge, expected[i][0], 1e-3);
        g_assert_cmpfloat_with_epsilon(judgements[100].gauge, expected[i][1], 1e-3);
    }
}

static void test_default_total(void) {
    g_autoptr(TestPlay) lr2 = play_grades("", LR2, "1000p");
    g_autoptr(TestPlay) oraja = play_grades("", ORAJA, "1000p");
    g_autoptr(TestPlay) floored = play_grades("#TOTAL 10.9\n", LR2, "10p");
    assert_gauges(lr2, "20.352");
    assert_gauges(oraja, "20.4609");
    assert_gauges(floored, "21");
}

static void test_every_gauge(void) {
    // One BAD and one POOR on a full gauge, with 100 notes: LR2's factor is 4 + 25 / 65.
    const double few = 4 + 25.0 / 65;
    const struct {
        const char *name, *options;
        double gauge;
    } cases[] = {
        {NULL, LR2 " gauge=assist", 92},
        {NULL, LR2 " gauge=easy", 92},
        {NULL, LR2 " gauge=normal", 90},
        {NULL, LR2 " gauge=hard", 100 - 16 * few},
        {NULL, LR2 " gauge=exhard", 0},
        {NULL, LR2 " gauge=hazard", 0},
        {NULL, LR2 " course=yes", 95},
        {NULL, LR2 " gauge=hard course=yes", 100 - 16 * few},
        {NULL, ORAJA " gauge=assist", 95.5},
        {NULL, ORAJA " gauge=easy", 94},
        {NULL, ORAJA " gauge=normal", 91},
        {NULL, ORAJA " gauge=hard", 85},
        {NULL, ORAJA " gauge=exhard", 76},
        {NULL, ORAJA " gauge=easy course=yes", 95.5},
        {NULL, ORAJA " gauge=hard course=yes", 91},
        {NULL, ORAJA " gauge=hazard course=yes", 85},
        {NULL, ORAJA " course=yes gauge-family=lr2", 95},
        {"5.bms", ORAJA " gauge=hard", 85},
        {"5.bms", ORAJA " course=yes", 98.5},
        {"9.pms", ORAJA " gauge=easy", 116},
        {"9.pms", ORAJA " gauge=normal", 112},
        {"9.pms", ORAJA " gauge=exhard", 75},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TestPlay) play =
            play_named(cases[i].name, "#TOTAL 300\n", cases[i].options, "98p 1b 1x");
        g_test_message("%s", cases[i].options);
        g_assert_cmpfloat_with_epsilon(judge_gauge(play->judge).percent, cases[i].gauge, 1e-6);
    }
}

static void test_lamps(void) {
    assert_ends("#TOTAL 300\n", LR2, "50p", 100, LAMP_MAX);
    assert_ends("#TOTAL 300\n", ORAJA, "49p 1r", 100, LAMP_PERFECT);
    assert_ends("#TOTAL 300\n", LR2, "49p 1g", 100, LAMP_FULL_COMBO);
    assert_ends("#TOTAL 10\n", LR2, "10p", 30, LAMP_MAX);
    assert_ends("#TOTAL 10\n", ORAJA, "10p", 30, LAMP_FAILED);
    assert_ends("#TOTAL 300\n", LR2, "45p 5b", 80, LAMP_NORMAL);
    assert_ends("#TOTAL 300\n", LR2, "44p 6b", 76, LAMP_FAILED);
    assert_ends("#TOTAL 300\n", LR2 " gauge=easy", "44p 6b", 80.8, LAMP_EASY);
    assert_ends("#TOTAL 300\n", LR2 " gauge=assist", "40p 10b", 68, LAMP_ASSIST);
    assert_ends("#TOTAL 300\n", ORAJA " gauge=hard", "49p 1b", 95, LAMP_HARD);
    assert_ends("#TOTAL 300\n", ORAJA " gauge=exhard", "49p 1b", 92, LAMP_EXHARD);
    assert_ends("#TOTAL 300\n", LR2 " windows=150", "50p", 100, LAMP_ASSIST);
    assert_ends("", LR2, "50x", 2, LAMP_FAILED);
    // 200 gains of 0.3 reach the border exactly.
    assert_ends("#TOTAL 60\n", ORAJA, "200p", 80, LAMP_MAX);
}

static void test_auto_shift(void) {
#define SHIFT(gauge, shift) "#TOTAL 300\n", ORAJA " gauge=" gauge " gauge-shift=" shift
    assert_ends(SHIFT("hard", "none"), "20x 80p", 0, LAMP_FAILED);
    assert_ends(SHIFT("hard", "continue"), "20x 80p", 0, LAMP_FAILED);
    assert_ends(SHIFT("hard", "survival-to-groove"), "20x 80p", 100, LAMP_NORMAL);
    assert_ends(SHIFT("easy", "best-clear"), "99p 1x", 84, LAMP_EXHARD);
    assert_ends(SHIFT("easy", "best-clear"), "93p 7x", 32, LAMP_HARD);
    assert_ends(SHIFT("easy", "best-clear"), "20x 76p 4x", 82, LAMP_EASY);
    assert_ends(SHIFT("easy", "best-clear"), "80p 20x", 40, LAMP_FAILED);
    assert_ends(SHIFT("hard", "select-to-under"), "99p 1x", 90, LAMP_HARD);
    assert_ends(SHIFT("hard", "select-to-under easiest-gauge=normal"), "20x 76p 4x", 76,
                LAMP_FAILED);

    g_autoptr(TestPlay) play = play_grades(SHIFT("hard", "continue"), "20x 80p");
    g_assert_false(judge_failed(play->judge, NULL));
    g_assert_cmpint(totals_ex_score(judge_totals(play->judge)), ==, 160);
}

static void test_course_carries_on(void) {
    g_autoptr(TestPlay) first = play_grades("", ORAJA " course=yes", "2x 10p");
    PlayOptions options = first->sheet->options;
    options.carry = judge_carry(first->judge);
    g_autofree char *text = play_options_to_text(&options);
    g_autoptr(TestPlay) second = play_grades("", text, "5p");
    g_assert_cmpint(judge_gauge(second->judge).kind, ==, GAUGE_COURSE);
    g_assert_cmpfloat_with_epsilon(judge_gauge(second->judge).percent,
                                   judge_gauge(first->judge).percent + 5 * 0.15, 1e-9);
    g_assert_cmpint(judge_totals(second->judge)->combo, ==, judge_totals(first->judge)->combo + 5);
    g_assert_cmpint(judge_totals(second->judge)->max_combo, ==, 5);
}

static void test_beatoraja_has_its_own_lr2_courses(void) {
#define COURSE(rules, version) rules " course=yes gauge-family=lr2 version=" version
    assert_ends("", COURSE(ORAJA, "2"), "2x 10g", 94.5, LAMP_NORMAL);
    assert_ends("", COURSE(ORAJA, "1"), "2x 10g", 94.4, LAMP_NORMAL);
    assert_ends("", COURSE(LR2, "2"), "2x 10g", 94.4, LAMP_NORMAL);
    // The damage is eased under 30, not 32, and the gauge lives under 2.
    assert_ends("", COURSE(ORAJA, "2"), "24x", 28, LAMP_NORMAL);
    assert_ends("", COURSE(ORAJA, "1"), "24x", 29.2, LAMP_NORMAL);
    assert_ends("", COURSE(ORAJA, "2"), "39x", 1, LAMP_NORMAL);
    // Few notes do not raise it.
    assert_ends("", COURSE(ORAJA, "2") " gauge=hard", "9x", 14, LAMP_HARD);
    assert_ends("", COURSE(ORAJA, "1") " gauge=hard", "9x", 0, LAMP_FAILED);
    assert_ends("", COURSE(ORAJA, "2") " gauge=exhard", "4x", 20, LAMP_EXHARD);
}

static void test_course_constraints(void) {
    CourseConstraints constraints = {0};
    g_assert_true(course_constraints_add(&constraints, "grade_mirror"));
    g_assert_true(course_constraints_add(&constraints, "gauge_lr2"));
    g_assert_true(course_constraints_add(&constraints, "no_good"));
    g_assert_true(course_constraints_add(&constraints, "cn"));
    g_assert_false(course_constraints_add(&constraints, "no_fun"));
    PlayOptions options = test_options(ORAJA " lanes=random lanes-p2=mirror no-mines=yes speed=50");
    course_apply(&options, &constraints);
    g_autofree char *text = play_options_to_text(&options);
    g_assert_cmpstr(text, ==,
                    "rules=beatoraja version=1 gauge=normal lanes-p2=mirror ln=cn course=yes "
                    "gauge-family=lr2 no-good=yes");
}

static void test_dj_ranks(void) {
    g_assert_cmpint(dj_rank_of(2000, 2000), ==, DJ_RANK_AAA);
    g_assert_cmpint(dj_rank_of(1778, 2000), ==, DJ_RANK_AAA);
    g_assert_cmpint(dj_rank_of(1777, 2000), ==, DJ_RANK_AA);
    g_assert_cmpint(dj_rank_of(1556, 2000), ==, DJ_RANK_AA);
    g_assert_cmpint(dj_rank_of(1555, 2000), ==, DJ_RANK_A);
    g_assert_cmpint(dj_rank_of(0, 0), ==, DJ_RANK_F);
    for (DjRank rank = DJ_RANK_E; rank < DJ_RANK_COUNT; rank++) {
        g_assert_cmpint(dj_rank_of(dj_rank_ex_score(rank, 2000), 2000), ==, rank);
        g_assert_cmpint(dj_rank_of(dj_rank_ex_score(rank, 2000) - 1, 2000), ==, rank - 1);
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/gauges/worked-examples", test_worked_examples);
    g_test_add_func("/gauges/hard-with-low-total", test_hard_gauge_with_low_total);
    g_test_add_func("/gauges/default-total", test_default_total);
    g_test_add_func("/gauges/every-gauge", test_every_gauge);
    g_test_add_func("/gauges/lamps", test_lamps);
    g_test_add_func("/gauges/auto-shift", test_auto_shift);
    g_test_add_func("/gauges/course-carries-on", test_course_carries_on);
    g_test_add_func("/gauges/lr2-courses", test_beatoraja_has_its_own_lr2_courses);
    g_test_add_func("/gauges/course-constraints", test_course_constraints);
    g_test_add_func("/gauges/dj-ranks", test_dj_ranks);
    return g_test_run();
}
