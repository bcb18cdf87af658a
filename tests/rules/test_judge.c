// Windows, the choice of a note, long notes, mines and keysounds.
#include "harness.h"
#include "support/support.h"

#define LR2 "rules=lr2"
#define ORAJA "rules=beatoraja"
#define CN ORAJA " ln=cn"
#define HCN ORAJA " ln=hcn"

// Everything is in lane 1 at 2000 ms unless it is named otherwise.
#define NOTE "#00111:01\n"
#define NOTES_250_APART "#00111:0101000000000000\n"
#define NOTES_125_APART "#00111:01010000000000000000000000000000\n"
#define LONG_TO_3000 "#00151:0101\n"
#define SCRATCH "#00116:01\n"
#define LONG_SCRATCH "#00156:0101\n"

typedef struct {
    const char *body, *keys, *lr2, *beatoraja;
} BothRules;

static void check_both(const BothRules *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        g_test_message("%s with %s", cases[i].body, cases[i].keys);
        assert_grades(cases[i].body, LR2, cases[i].keys, cases[i].lr2);
        assert_grades(cases[i].body, ORAJA, cases[i].keys, cases[i].beatoraja);
    }
}

static void assert_other_mode(const char *name, const char *body, const char *options,
                              const char *keys, const char *expected) {
    g_autoptr(GArray) events = test_keys(keys);
    g_autoptr(TestPlay) play = test_play_events(test_chart_named(name, body), options, events);
    g_assert_cmpstr(play->grades, ==, expected);
}

static void test_worked_examples(void) {
    static const BothRules CASES[] = {
        {NOTE, "2017", "PG", "GR"},
        {NOTE, "2043", "GD", "GR"},
        {NOTE, "2105", "BD", "GD"},
        {NOTE, "2205", "POOR", "BD"},
        {NOTE, "1820", "BD", "EP POOR"},
        {NOTE, "1300", "EP POOR", "POOR"},
        {NOTE, "2000 2100", "PG", "PG EP"},
        {NOTES_250_APART, "2125", "BD BD", "BD POOR"},
        {NOTES_125_APART, "2120", "BD PG", "PG POOR"},
        {LONG_TO_3000, "+2000 -2920", "PG", "PG"},
        {LONG_TO_3000, "+2000 -2890", "BD", "GR"},
        {LONG_TO_3000, "+2000 -2500", "BD", "BD"},
    };
    check_both(CASES, G_N_ELEMENTS(CASES));
}

static void test_edges_are_included(void) {
    static const BothRules CASES[] = {
        {NOTE, "2015", "PG", "PG"},
        {NOTE, "2015.001", "PG", "GR"},
        {NOTE, "2018.999", "PG", "GR"}, // LR2 compares whole milliseconds
        {NOTE, "2019", "GR", "GR"},
        {NOTE, "1982", "PG", "GR"},
        {NOTE, "1981", "GR", "GR"},
        {NOTE, "2112.5", "BD", "GD"},
        {NOTE, "2112.501", "BD", "BD"},
        {NOTE, "2200.999", "BD", "BD"},
        {NOTE, "2201", "POOR", "BD"},
        {NOTE, "2210", "POOR", "BD"},
        {NOTE, "2210.001", "POOR", "POOR"},
        {NOTE, "1835", "BD", "BD"},
        {NOTE, "1500", "EP POOR", "EP POOR"},
        {NOTE, "1499", "EP POOR", "POOR"},
        {NOTE, "1001 1001", "EP EP POOR", "POOR"},
        {NOTE, "1000", "POOR", "POOR"},
        {SCRATCH, "S: 2022", "GR", "PG"},
        {SCRATCH, "S: +1000 S-: 2000", "PG", "PG"},
    };
    check_both(CASES, G_N_ELEMENTS(CASES));
}

static void test_ranks(void) {
    static const BothRules CASES[] = {
        {"#RANK 0\n" NOTE, "2008", "PG", "GR"},
        {"#RANK 0\n" NOTE, "2041", "BD", "BD"},
        {"#RANK 0\n" NOTE, "2071", "BD", "POOR EP"},
        {"#RANK 1\n" NOTE, "2030", "GR", "GR"},
        {"#RANK 1\n" NOTE, "2061", "BD", "GD"},
        {"#RANK 3\n" NOTE, "2021", "PG", "GR"},
        {"#RANK 3\n" NOTE, "2121", "BD", "GD"},
        {"#RANK 4\n" NOTE, "2025", "GR", "PG"},
        {"#DEFEXRANK 100\n" NOTE, "2018", "PG", "GR"},
        {"#DEFEXRANK 50\n" NOTE, "2011", "PG", "GR"}, // rate 37: 11.36 and 7.4 ms
        {"#DEFEXRANK 50\n" NOTE, "2012", "GR", "GR"},
        {"#DEFEXRANK 400\n" NOTE, "2063", "PG", "GR"},
        {"#DEFEXRANK 400\n" NOTE, "2200", "GD", "GD"},
        {"#DEFEXRANK 400\n" NOTE, "2201", "POOR", "GD"},
    };
    check_both(CASES, G_N_ELEMENTS(CASES));
}

static void test_priorities(void) {
    assert_grades(NOTES_125_APART, ORAJA, "2100", "GD POOR");
    assert_grades(NOTES_125_APART, ORAJA " priority=duration", "2100", "GR POOR");
    assert_grades(NOTES_125_APART, ORAJA " priority=duration", "2060", "GD POOR");
    assert_grades(NOTES_125_APART, ORAJA " priority=lowest", "2120", "BD POOR");
    assert_grades(NOTES_125_APART, ORAJA, "2120 2130", "PG BD"); // the note passed over stays
}

static void test_five_and_nine_keys(void) {
    assert_other_mode("five.bms", "#RANK 3\n" NOTE, ORAJA, "2051", "GD");
    assert_other_mode("five.bms", "#RANK 3\n" NOTE, ORAJA, "2151", "POOR");
    assert_other_mode("nine.pms", NOTE, ORAJA, "2020", "PG");
    assert_other_mode("nine.pms", NOTE, ORAJA, "2036", "GD");
    assert_other_mode("nine.pms", NOTE, ORAJA, "2183", "BD");
    assert_other_mode("nine.pms", NOTE, ORAJA, "1850 1860 2000", "BD PG");
    assert_other_mode("nine.pms", NOTE, ORAJA, "2000 2100", "PG");
    assert_other_mode("nine.pms", "#RANK 0\n" NOTE, ORAJA, "2021", "GD");
    assert_other_mode("nine.pms", NOTE, LR2, "2019", "GR");
    assert_other_mode("nine.pms", LONG_TO_3000, ORAJA, "+2000 -2300 +2500 -3100", "PG");
    assert_other_mode("nine.pms", LONG_TO_3000, ORAJA, "+2000 -2300 +2501 -3100", "BD");
    assert_other_mode("nine.pms", LONG_TO_3000, CN, "+2000 -2300 +2400 -3000", "PG end:PG");
    assert_other_mode("nine.pms", LONG_TO_3000, CN, "+2000 -2300", "PG end:POOR");
}

static void test_empty_poor_and_combo(void) {
    const char *body = "#00111:0101\n";
    g_autoptr(GArray) keys = test_keys("2000 2600 3000");
    g_autoptr(TestPlay) seven = test_play_events(test_chart(body), ORAJA, keys);
    g_autoptr(TestPlay) five = test_play_events(test_chart_named("5.bms", body), ORAJA, keys);
    g_assert_cmpstr(seven->grades, ==, "PG EP PG");
    g_assert_cmpstr(five->grades, ==, "PG EP PG");
    g_assert_cmpint(judge_totals(seven->judge)->max_combo, ==, 2);
    g_assert_cmpint(judge_totals(five->judge)->max_combo, ==, 1);
}

static void test_long_notes(void) {
    static const BothRules CASES[] = {
        {LONG_TO_3000, "+2030", "GR", "GR"},
        {LONG_TO_3000, "+2030 -2990", "GR", "GR"},
        {LONG_TO_3000, "+2100 -9000", "GD", "GD"},
        {LONG_TO_3000, "+2101 -3000", "POOR", "GD"},
        {LONG_TO_3000, "+1850 -3000", "BD", "BD"},
        {LONG_TO_3000, "+2000 -2900", "PG", "GR"},
        {LONG_TO_3000, "+2000 -2850", "BD", "GD"},
        {LONG_TO_3000, "+2000 -2849", "BD", "BD"},
        {LONG_TO_3000, "+2000 -2400 +2500 -3000", "BD", "BD"},
        {LONG_SCRATCH, "S: +2000 -3000", "PG", "PG"},
        {"#LNMODE 2\n" LONG_TO_3000, "+2000 -3000", "PG", "PG end:PG"},
    };
    check_both(CASES, G_N_ELEMENTS(CASES));
}

static void test_charge_notes(void) {
    assert_grades(LONG_TO_3000, CN, "+2030 -3090", "GR end:PG");
    assert_grades(LONG_TO_3000, CN, "+2000 -3200", "PG end:BD");
    assert_grades(LONG_TO_3000, CN, "+2000 -3211", "PG end:POOR");
    assert_grades(LONG_TO_3000, CN, "+2000 -2834", "PG end:POOR");
    assert_grades(LONG_TO_3000, CN, "", "POOR end:POOR");
    assert_grades(LONG_TO_3000, LR2 " ln=cn", "+2000", "PG");
    assert_grades("#LNMODE 1\n" LONG_TO_3000, CN, "+2000", "PG");
    assert_grades(LONG_SCRATCH, CN, "S: +2000 -2980 S-: 3000", "PG end:PG");
    assert_grades(LONG_SCRATCH, CN, "S-: +2000 -3500 S: 3110", "PG end:GR");
    assert_grades(LONG_SCRATCH, CN, "S: +2000 -3000", "PG end:POOR");
    assert_grades(LONG_SCRATCH, CN, "S: +2000 -2500 S-: 3000", "PG end:POOR");
}

static void test_hell_charge_body(void) {
    // Two notes share a TOTAL of 8: a PGREAT gives 4, a step of the body +2 or -1.5, a POOR -6.
    static const struct {
        const char *keys;
        double gauge;
    } CASES[] = {
        {"+2000 -3000", 20 + 4 + 5 * 2 + 4},
        {"+2000 -2920", 20 + 4 + 4 * 2 + 4 + 2}, // an end that is hit counts as held
        {"+2000 -2400", 20 + 4 + 2 * 2 - 6 - 3 * 1.5},
        {"+2000 -2400 +2600 -3000", 20 + 4 + 2 * 2 - 6 - 1.5 + 2 * 2},
        {"+2000 -2300 +2400 -2500", 20 + 4 + 2 - 6 - 2 * 1.5}, // the balance runs both ways
        {"", 20 - 6 - 6 - 3 * 1.5},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(TestPlay) play = test_play("#TOTAL 8\n" LONG_TO_3000, HCN, CASES[i].keys);
        g_assert_cmpfloat_with_epsilon(judge_gauge(play->judge).percent, CASES[i].gauge, 1e-9);
    }
}

static void test_mines(void) {
#define MINE_THEN_NOTE "#001D1:0A\n#00111:00010000000000000000000000000000\n"
    static const BothRules CASES[] = {
        {"#001D1:0A\n", "+1000 -2001", "MINE", "MINE"},
        {"#001D1:0A\n", "+1000 -1999", "", ""},
        {"#001D1:0A\n", "1961", "MINE", ""},
        {"#001D1:0A\n", "1960", "", ""},
        {MINE_THEN_NOTE, "1950", "POOR", "EP POOR"},
        {MINE_THEN_NOTE, "2125", "PG", "PG"},
    };
    check_both(CASES, G_N_ELEMENTS(CASES));

    g_autoptr(TestPlay) play =
        test_play("#TOTAL 2\n" NOTE "#001D1:000A\n#00211:01\n", LR2, "+2000 -3500 4000");
    const Totals *totals = judge_totals(play->judge);
    g_assert_true(judge_mine_exploded(play->judge, 0));
    g_assert_cmpfloat_with_epsilon(judge_gauge(play->judge).percent, 20 + 1 - 10 + 1, 1e-9);
    g_assert_cmpint(totals->max_combo, ==, 2);
    g_assert_cmpint(totals->mines_hit, ==, 1);
    g_assert_cmpint(totals->grades[GRADE_POOR], ==, 0);
}

static void assert_sounds(const char *body, const char *keys, const char *expected) {
    g_autofree char *text = g_strconcat("#WAV01 a\n#WAV02 b\n#WAV03 c\n#WAV00 boom\n", body, NULL);
    g_autoptr(TestPlay) play = test_play(text, LR2, keys);
    g_autoptr(GString) heard = g_string_new("");
    size_t count = 0;
    for (const SoundCue *cue = judge_sounds(play->judge, &count); count-- > 0; cue++)
        g_string_append_printf(heard, "%s%s@%d ", cue->stop ? "-" : "",
                               play->chart->sounds[cue->slot].file, (int)(cue->time_us / 1000));
    g_assert_cmpstr(g_strchomp(heard->str), ==, expected);
}

static void test_keysounds(void) {
    assert_sounds("#00111:01\n#00311:02\n", "", "");
    assert_sounds("#00111:01\n#00311:02\n", "100 3000 5500 6000 9000",
                  "a@100 a@3000 b@5500 b@6000 b@9000");
    assert_sounds("#00111:01\n#00131:0003\n#00311:02\n", "2900 3100", "a@2900 c@3100");
    assert_sounds("#00151:0101\n", "+2000 -3500", "a@2000");
    assert_sounds("#00151:0102\n", "+2000 -3500", "a@2000 b@3000");
    assert_sounds("#00151:0102\n", "+2000 -2500", "a@2000 -a@2500");
    assert_sounds("#001D1:01\n", "+1000", "boom@2000");
}

static void test_totals_and_outcomes(void) {
    g_autoptr(TestPlay) play =
        test_play("#00111:01010101\n#00211:01\n", LR2, "1970 2510 3080 3650");
    const Totals *totals = judge_totals(play->judge);
    double mean_ms = 0;
    g_assert_cmpstr(play->grades, ==, "GR PG GD BD POOR");
    g_assert_cmpint(totals_ex_score(totals), ==, 3);
    g_assert_cmpint(totals_bp(totals), ==, 2);
    g_assert_cmpint(totals->fast, ==, 1);
    g_assert_cmpint(totals->slow, ==, 2);
    g_assert_true(totals_mean_error_ms(totals, &mean_ms));
    g_assert_cmpfloat(mean_ms, ==, 20);
    const NoteOutcome *outcomes = judge_outcomes(play->judge);
    g_assert_cmpint(outcomes[0].error_us, ==, -30000);
    g_assert_cmpint(outcomes[3].state, ==, NOTE_HIT);
    g_assert_cmpint(outcomes[4].state, ==, NOTE_MISSED);

    g_autoptr(GArray) keys = test_keys("2000 3000");
    g_autoptr(Judge) abandoned = judge_replay(play->sheet, (void *)keys->data, keys->len, 2800000);
    g_assert_false(judge_complete(abandoned));
    g_assert_cmpint(judge_lamp(abandoned), ==, LAMP_FAILED);
    g_assert_cmpint(totals_misses(judge_totals(abandoned)), ==, 1);
    g_assert_cmpint(totals_bp(judge_totals(abandoned)), ==, 4);
}

// The system may deliver a key after the frame that it belongs to.
static void test_late_delivery(void) {
    g_autoptr(Chart) chart = test_chart("#00111:0101\n");
    PlayOptions options = test_options(LR2);
    g_autoptr(Sheet) sheet = sheet_new(chart, &options);
    g_autoptr(Judge) judge = judge_new(sheet);
    judge_advance(judge, 2030000);
    judge_key(judge, (KeyEvent){.time_us = 2010000, .key = (Key)LANE_1, .down = true});
    g_assert_cmpint(judge_outcomes(judge)[0].grade, ==, GRADE_PGREAT);
    judge_advance(judge, 3205000);
    judge_key(judge, (KeyEvent){.time_us = 3195000, .key = (Key)LANE_1, .down = true});
    size_t count = 0;
    g_assert_cmpint(judge_events(judge, &count)[1].time_us, ==, 3201000);
    g_assert_cmpint(judge_outcomes(judge)[1].grade, ==, GRADE_POOR);
}

static void test_windows_follow_the_hand(void) {
    assert_grades(NOTE, LR2 " speed=50", "2009", "PG");
    assert_grades(NOTE, LR2 " speed=50", "2010", "GR");
    assert_grades(NOTE, LR2 " speed=50", "2100.499", "BD");
    assert_grades(NOTE, LR2 " speed=50", "2100.5", "POOR");
    assert_grades(NOTE, ORAJA " speed=200", "2030", "PG");
    assert_grades(NOTE, LR2 " windows=200", "2036", "PG");
    assert_grades(NOTE, ORAJA " no-good=yes", "2046", "BD");
    assert_grades(NOTE, ORAJA " no-great=yes", "2016", "BD");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/judge/worked-examples", test_worked_examples);
    g_test_add_func("/judge/edges-are-included", test_edges_are_included);
    g_test_add_func("/judge/ranks", test_ranks);
    g_test_add_func("/judge/priorities", test_priorities);
    g_test_add_func("/judge/five-and-nine-keys", test_five_and_nine_keys);
    g_test_add_func("/judge/empty-poor-and-combo", test_empty_poor_and_combo);
    g_test_add_func("/judge/long-notes", test_long_notes);
    g_test_add_func("/judge/charge-notes", test_charge_notes);
    g_test_add_func("/judge/hell-charge-body", test_hell_charge_body);
    g_test_add_func("/judge/mines", test_mines);
    g_test_add_func("/judge/keysounds", test_keysounds);
    g_test_add_func("/judge/totals-and-outcomes", test_totals_and_outcomes);
    g_test_add_func("/judge/late-delivery", test_late_delivery);
    g_test_add_func("/judge/windows-follow-the-hand", test_windows_follow_the_hand);
    return g_test_run();
}
