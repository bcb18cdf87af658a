// The series and the lanes' own values. At 120 BPM a measure lasts 2 s.
#include "base/rng.h"
#include "screens/result/result_view.h"
#include "support/support.h"
#include "viewer.h"

#define assert_near(seen, wanted) g_assert_cmpfloat_with_epsilon(seen, wanted, 1e-3)

static const char *joined(const float *numbers, int count) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%s%.4g", i > 0 ? " " : "", numbers[i]);
    return g_intern_string(text->str);
}

#define assert_series(all, name, expected) \
    g_assert_cmpstr(joined((all)[name].series.values, (all)[name].series.count), ==, expected)

static void test_notes_are_counted_by_kind_and_second(void) {
    g_autoptr(Viewer) viewer = viewer_new(
        "#BPM 120\n#TOTAL 300\n#00111:01010101\n#00116:01\n#00152:01\n#00252:01\n#002D3:0001\n");
    const SkinValue *values = viewer->values;
    assert_series(values, SONG_NOTES_BY_SECOND + 2, "0 0 1 0 0 0");
    assert_series(values, SONG_NOTES_BY_SECOND + 3, "0 0 0 0 1 0");
    assert_series(values, SONG_NOTES_BY_SECOND + 4, "0 0 1 1 0 0");
    assert_series(values, SONG_NOTES_BY_SECOND + 5, "0 0 2 2 0 0");
    assert_series(values, SONG_NOTES_BY_SECOND + 6, "0 0 0 0 0 1");
    assert_near(values[SONG_KEY_NOTES].number, 4);
    assert_near(values[SONG_LONG_KEY_NOTES].number, 1);
    assert_near(values[SONG_SCRATCH_NOTES].number, 1);
    assert_near(values[SONG_PEAK_DENSITY].number, 4);
    assert_near(values[SONG_END_DENSITY].number, 8.0 / 5);
    assert_near(values[SONG_TOTAL].number, 300);
    assert_near(values[CHOSEN_GAUGE_TOTAL].number, 300);
}

static void test_the_outro_counts_sounds_and_pictures(void) {
    g_autoptr(Viewer) sound = viewer_new("#BPM 120\n#WAV01 a.wav\n#00111:01\n#00301:01\n");
    assert_near(sound->values[SONG_OUTRO].number, 4);
    g_autoptr(Viewer) picture = viewer_new("#BPM 120\n#BMP01 a.bmp\n#00111:01\n#00404:01\n");
    assert_near(picture->values[SONG_OUTRO].number, 6);
}

static void test_a_chart_without_total_has_the_rules(void) {
    g_autoptr(Viewer) viewer = viewer_new("#BPM 120\n#RANK 4\n#00111:01\n");
    assert_near(viewer->values[SONG_TOTAL].number, 0);
    assert_near(viewer->values[CHOSEN_GAUGE_TOTAL].number, 160);
    g_assert_true(viewer->values[SONG_RANK_VERY_EASY].on && viewer->values[SONG_RANK_EASY].on);
    PlayOptions options = play_options_default(MODE_7K);
    options.rules = RULES_BEATORAJA;
    viewer_restart(viewer, options);
    assert_near(viewer->values[CHOSEN_GAUGE_TOTAL].number, 260);
}

static void test_tempo_steps_through_changes_and_stops(void) {
    g_autoptr(Viewer) viewer =
        viewer_new("#BPM 120\n#STOP01 192\n#00103:F0\n#00209:01\n#00411:01\n#00903:3C\n");
    SkinSeries tempo = viewer->values[SONG_TEMPO].series;
    assert_series(viewer->values, SONG_TEMPO, "120 240 0 240");
    g_assert_cmpstr(joined(tempo.positions, tempo.count), ==, "0 0.2857 0.4286 0.5714");
    g_assert_true(viewer->values[SONG_HAS_STOPS].on);
}

static void test_a_long_restless_chart_fits_the_series(void) {
    g_autoptr(GString) text = g_string_new("#BPM 120\n");
    for (int measure = 0; measure < 999; measure++)
        g_string_append_printf(text, "#%03d03:64789678\n#%03d11:01\n", measure, measure);
    g_autoptr(Viewer) viewer = viewer_new(text->str);
    SkinSeries tempo = viewer->values[SONG_TEMPO].series;
    g_assert_cmpint(tempo.count, <=, 1024);
    for (int i = 1; i < tempo.count; i++)
        g_assert_cmpfloat(tempo.positions[i], >, tempo.positions[i - 1]);
    int slowest = 0, fastest = 0;
    for (int i = 0; i < tempo.count; i++) {
        slowest += tempo.values[i] == 100;
        fastest += tempo.values[i] == 150;
    }
    g_assert_cmpint(MIN(slowest, fastest), >=, tempo.count / 3);
    SkinSeries notes = viewer->values[SONG_NOTES_BY_SECOND + 5].series;
    double sum = 0;
    for (int i = 0; i < notes.count; i++)
        sum += notes.values[i];
    assert_near(sum, 999.0 / 2); // two seconds to a point
}

static void test_judgements_show_as_they_come(void) {
    g_autoptr(Viewer) viewer = viewer_new("#BPM 120\n#RANK 2\n#00111:01010101\n#00112:01\n");
    const SkinValue *values = viewer->values;
    viewer_look(viewer, 1);
    assert_series(values, SCORE_BY_SECOND, "0 0 3 2");
    assert_series(values, SCORE_RECENT_ERRORS, "");
    assert_near(values[SCORE_WINDOW_EARLY + GRADE_GOOD].number, 100);

    viewer_tap(viewer, 1.97, 1);
    viewer_tap(viewer, 2.005, 2);
    viewer_tap(viewer, 2.56, 1);
    viewer_look(viewer, 3.3);
    assert_series(values, SCORE_RECENT_ERRORS, "-30 5 60");
    assert_series(values, SCORE_BY_SECOND, "0 0 0 1");
    assert_series(values, SCORE_BY_SECOND + 1, "0 0 1 0");
    assert_series(values, SCORE_BY_SECOND + 2, "0 0 1 0");
    assert_series(values, SCORE_BY_SECOND + 7, "0 0 1 0");
    assert_series(values, SCORE_BY_SECOND + 9, "0 0 0 1");
    assert_near(values[SCORE_EARLY + GRADE_GREAT].number, 1);
    assert_near(values[SCORE_LATE + GRADE_POOR].number, 1);
    assert_near(values[SCORE_MEAN_ABS_ERROR].number, 95.0 / 3);
    assert_near(values[PLAY_LANE_GRADE + 1].number, GRADE_POOR);
    assert_near(values[PLAY_LANE_DELAY + 2].number, 5);
    assert_near(values[PLAY_LANE_JUDGE + 2].number, 1.295);
    g_assert_false(values[PLAY_LANE_JUDGE + 3].on);

    SkinSeries gauge = values[SCORE_GAUGE_HISTORY].series;
    assert_near(gauge.values[0], 20);
    assert_near(gauge.values[gauge.count - 1], values[SCORE_GAUGE].number);
    assert_near(gauge.positions[gauge.count - 1], 3.3 / 4.5);

    viewer_restart(viewer, play_options_default(MODE_7K));
    viewer_look(viewer, 0);
    assert_series(values, SCORE_RECENT_ERRORS, "");
    assert_series(values, SCORE_GAUGE_HISTORY, "20 20");
    assert_near(values[PLAY_LANE_DELAY + 2].number, 0);
}

static void test_a_charge_note_drains_and_recovers(void) {
    g_autoptr(Viewer) viewer = viewer_new("#BPM 120\n#00151:01\n#00251:01\n");
    PlayOptions options = play_options_default(MODE_7K);
    options.rules = RULES_BEATORAJA;
    options.ln = LN_MODE_HCN;
    viewer_restart(viewer, options);
    const SkinValue *values = viewer->values;
    viewer_look(viewer, 2.5);
    g_assert_cmpint(viewer->state.lanes[1].notes[0].long_kind, ==, SKIN_LONG_HCN);
    g_assert_false(viewer->state.lanes[1].notes[0].recovering);
    g_assert_true(values[PLAY_HCN_DRAIN + 1].on && !values[PLAY_HCN_GAIN + 1].on);
    viewer_key(viewer, 2.6, 1, true);
    viewer_look(viewer, 3);
    g_assert_true(viewer->state.lanes[1].notes[0].recovering);
    g_assert_true(!values[PLAY_HCN_DRAIN + 1].on && values[PLAY_HCN_GAIN + 1].on);
    assert_near(values[OPTION_LN_MODE].number, LN_MODE_HCN);
}

// The result takes all judgements at once, and play takes them frame by frame.
static void test_play_and_result_agree_at_any_frame_rate(void) {
    g_autoptr(GString) text = g_string_new("#BPM 120\n");
    for (int measure = 1; measure <= 40; measure++)
        g_string_append_printf(text, "#%03d11:01010101\n", measure);
    for (uint64_t seed = 0; seed < 20; seed++) {
        Rng rng = rng_keyed(seed, 0, 0);
        g_autoptr(Viewer) viewer = viewer_new(text->str);
        for (int note = 0; note < 160; note++) {
            if (rng_below(&rng, 10) > 0)
                viewer_tap(viewer, 1.88 + note * 0.5 + 0.24 * rng_unit(&rng), 1);
            if (rng_below(&rng, 3) == 0)
                viewer_look(viewer, 2.3 + note * 0.5);
        }
        viewer_look(viewer, 100);
        g_autoptr(ResultView) result =
            result_view_new(&(ResultFacts){viewer->judge, .pacemaker = "off"});
        const SkinValue *live = viewer->values, *final = result_view_values(result);
        for (int name = SCORE_RECENT_ERRORS; name <= SCORE_GAUGE_HISTORY; name++)
            assert_series(live, name, joined(final[name].series.values, final[name].series.count));
        g_assert_cmpint(live[SCORE_RECENT_ERRORS].series.count, ==, 100);
        double counted = 0;
        for (int i = 0; i < final[RESULT_ERROR_COUNTS].series.count; i++)
            counted += final[RESULT_ERROR_COUNTS].series.values[i];
        assert_near(counted, 160 - judge_totals(viewer->judge)->grades[GRADE_POOR]);
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/values/notes-by-second", test_notes_are_counted_by_kind_and_second);
    g_test_add_func("/values/default-total", test_a_chart_without_total_has_the_rules);
    g_test_add_func("/values/tempo", test_tempo_steps_through_changes_and_stops);
    g_test_add_func("/values/long-chart", test_a_long_restless_chart_fits_the_series);
    g_test_add_func("/values/live-judgements", test_judgements_show_as_they_come);
    g_test_add_func("/values/hcn", test_a_charge_note_drains_and_recovers);
    g_test_add_func("/values/play-and-result-agree", test_play_and_result_agree_at_any_frame_rate);
    g_test_add_func("/skin-values/outro", test_the_outro_counts_sounds_and_pictures);
    return g_test_run();
}
