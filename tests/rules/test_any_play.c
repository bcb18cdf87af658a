// What must hold for every play: of seeded random charts, options and keys.
#include "base/rng.h"
#include "harness.h"
#include "rules/autoplay.h"
#include "rules/input_script.h"
#include "support/support.h"

enum { ROUNDS = 250 };

// Dense, with long notes, mines and invisible notes, and sometimes an absurd tempo.
static Chart *random_chart(Rng *rng) {
    static const char *const TEMPOS[] = {"90", "180", "777", "2000000000"};
    static const char KINDS[2][6] = {"1115D3", "2226E4"};
    uint32_t sides = 1 + rng_below(rng, 2);
    uint32_t columns = rng_below(rng, 2) ? 9 : 6;
    g_autoptr(GString) body = g_string_new("#WAV01 a\n#WAV02 b\n#00203:00F0\n");
    g_string_append_printf(body, "#BPM %s\n", TEMPOS[rng_below(rng, G_N_ELEMENTS(TEMPOS))]);
    g_string_append_printf(body, "#RANK %u\n", rng_below(rng, 5));
    for (int line = 0; line < 40; line++) {
        g_string_append_printf(body, "#00%u", rng_below(rng, 4));
        uint32_t side = rng_below(rng, sides);
        g_string_append_c(body, KINDS[side][rng_below(rng, sizeof KINDS[0])]);
        g_string_append_printf(body, "%u:", 1 + rng_below(rng, columns));
        for (uint32_t slots = 1 + rng_below(rng, 12); slots > 0; slots--)
            g_string_append_printf(body, "0%u", rng_below(rng, 3));
        g_string_append_c(body, '\n');
    }
    return test_chart_named(rng_below(rng, 4) == 0 ? "random.pms" : "random.bms", body->str);
}

static PlayOptions random_options(Rng *rng) {
    PlayOptions options = play_options_default(MODE_7K);
    options.rules = rng_below(rng, RULES_COUNT);
    options.gauge = rng_below(rng, GAUGE_CHOICE_COUNT);
    options.gauge_shift = rng_below(rng, SHIFT_COUNT);
    options.lanes = rng_below(rng, LANES_COUNT);
    options.lanes_p2 = rng_below(rng, LANES_COUNT);
    options.flip = rng_below(rng, 2);
    options.ln = rng_below(rng, LN_MODE_COUNT);
    options.priority = rng_below(rng, PRIORITY_COUNT);
    options.seed = rng_next(rng);
    for (Assist assist = 0; assist < ASSIST_COUNT; assist++)
        options.assists[assist] = rng_below(rng, 8) == 0;
    options.practice = rng_below(rng, 4) == 0;
    options.practice_from = (int)rng_below(rng, 3);
    options.practice_to = 2;
    options.speed_percent = rng_below(rng, 2) ? 100 : 50 + (int)rng_below(rng, 151);
    return options;
}

// Autoplay with errors, lost events and stray ones.
static GArray *sloppy_keys(const Sheet *sheet, Rng *rng) {
    GArray *events = autoplay_events(sheet);
    uint32_t spread_us = 1000U << rng_below(rng, 10);
    for (guint i = 0; i < events->len; i++) {
        KeyEvent *event = &g_array_index(events, KeyEvent, i);
        event->time_us += (int64_t)rng_below(rng, spread_us) - spread_us / 2;
        if (rng_below(rng, 30) == 0)
            event->key = rng_below(rng, KEY_COUNT);
    }
    key_events_sort(events);
    return events;
}

static void assert_lanes_are_sound(const Sheet *sheet) {
    int64_t free_from_us[LANE_COUNT] = {0};
    for (size_t i = 0; i < sheet->chart->note_count; i++) {
        const SheetNote *note = &sheet->notes[i];
        g_assert_true(mode_has_lane(sheet->chart->mode, note->lane));
        g_assert_cmpint(note->time_us, >=, free_from_us[note->lane]);
        free_from_us[note->lane] = note->end_us;
        for (size_t m = 0; note->kind != NOTE_PLAIN && m < sheet->chart->mine_count; m++) {
            const SheetMark *mine = &sheet->mines[m];
            g_assert_false(mine->lane == note->lane && mine->time_us > note->time_us &&
                           mine->time_us < note->end_us);
        }
    }
}

static void assert_totals_add_up(const Judge *judge) {
    const Sheet *sheet = judge_sheet(judge);
    const Totals *totals = judge_totals(judge);
    int graded = 0;
    for (Grade grade = GRADE_PGREAT; grade <= GRADE_POOR; grade++)
        graded += totals->grades[grade];
    if (sheet->chart->mode != MODE_9K) // where a note can have a BAD and then be hit
        g_assert_cmpint(graded, ==, totals->notes_judged);
    g_assert_true(judge_failed(judge, NULL) || totals->notes_judged == totals->notes);

    int ex_score = 0;
    for (size_t i = 0; i < sheet->chart->note_count; i++) {
        NoteOutcome outcome = judge_outcomes(judge)[i];
        if (outcome.state != NOTE_HELD || sheet->notes[i].kind != NOTE_LN)
            ex_score += grade_ex_score(outcome.grade) + grade_ex_score(outcome.end_grade);
    }
    g_assert_cmpint(ex_score, ==, totals_ex_score(totals));
}

static void test_random_plays(void) {
    for (int round = 0; round < ROUNDS; round++) {
        Rng rng = rng_new(round);
        g_autoptr(Chart) chart = random_chart(&rng);
        PlayOptions options = random_options(&rng);
        g_autoptr(Sheet) sheet = sheet_new(chart, &options);
        assert_lanes_are_sound(sheet);
        assert_autoplay_is_perfect(sheet);

        g_autoptr(GArray) events = sloppy_keys(sheet, &rng);
        g_autofree char *text = play_options_to_text(&sheet->options);
        g_autoptr(TestPlay) play = test_play_events(g_steal_pointer(&chart), text, events);
        assert_totals_add_up(play->judge);
    }
}

// Keys reach the judge up to 30 ms after their frame, and the player gives up at any moment.
static void test_abandoned_plays_with_late_keys(void) {
    for (int round = 0; round < ROUNDS; round++) {
        Rng rng = rng_keyed(1, round, 0);
        g_autoptr(Chart) chart = random_chart(&rng);
        PlayOptions options = random_options(&rng);
        g_autoptr(Sheet) sheet = sheet_new(chart, &options);
        g_autoptr(GArray) events = sloppy_keys(sheet, &rng);
        g_autoptr(Judge) live = judge_new(sheet);
        guint played = rng_below(&rng, events->len + 1);
        for (guint i = 0; i < played; i++) {
            KeyEvent event = g_array_index(events, KeyEvent, i);
            judge_advance(live, event.time_us + rng_below(&rng, 30000));
            judge_key(live, event);
        }
        size_t count = 0;
        const KeyEvent *applied = judge_events(live, &count);
        g_autoptr(Judge) again = judge_replay(sheet, applied, count, judge_time_us(live));
        g_autofree char *expected = test_describe(live);
        g_autofree char *found = test_describe(again);
        g_assert_cmpstr(found, ==, expected);
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/any-play/random-plays", test_random_plays);
    g_test_add_func("/any-play/abandoned-with-late-keys", test_abandoned_plays_with_late_keys);
    return g_test_run();
}
