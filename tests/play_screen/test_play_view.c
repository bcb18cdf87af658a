// At 120 BPM a measure lasts 2 s, and the default green number shows a note for 0.5 s.
#include "screens/play/lane_controls.h"
#include "screens/result/result_view.h"
#include "support/support.h"
#include "viewer.h"

#define assert_near(seen, wanted) g_assert_cmpfloat_with_epsilon(seen, wanted, 1e-3)

static SkinNote only_note(const Viewer *viewer, Lane lane) {
    g_assert_cmpint(viewer->state.lanes[lane].count, ==, 1);
    return viewer->state.lanes[lane].notes[0];
}

static int notes_in(const Viewer *viewer, Lane lane) {
    return viewer->state.lanes[lane].count;
}

static void test_note_falls_waits_and_goes(void) {
    g_autoptr(Viewer) viewer = viewer_new("#BPM 120\n#00111:01\n#00112:01\n");
    viewer_look(viewer, 1.49);
    g_assert_cmpint(notes_in(viewer, 1), ==, 0);
    viewer_look(viewer, 1.875);
    assert_near(only_note(viewer, 1).position, 0.25);
    g_assert_cmpint(viewer->state.bar_line_count, ==, 1);
    assert_near(viewer->state.bar_lines[0], 0.25);

    viewer_tap(viewer, 1.97, 2);
    viewer_look(viewer, 1.99);
    g_assert_cmpint(notes_in(viewer, 2), ==, 0);
    viewer_look(viewer, 2.15);
    assert_near(only_note(viewer, 1).position, 0);
    viewer_look(viewer, 2.25);
    g_assert_cmpint(notes_in(viewer, 1), ==, 0);
}

static void test_green_number_holds_under_cover_lift_and_speed(void) {
    g_autoptr(Viewer) viewer = viewer_new("#BPM 150\n#00111:01\n");
    settings_set_on(viewer->settings, SETTING_LANE_COVER_ON, true);
    viewer_look(viewer, 1.1);
    assert_near(viewer->values[OPTION_HISPEED].number, 256);
    assert_near(viewer->values[OPTION_GREEN_NUMBER].number, 300);
    assert_near(only_note(viewer, 1).position, 1 - viewer->values[PLAY_COVER_RATIO].number);

    settings_set_on(viewer->settings, SETTING_LANE_LIFT_ON, true);
    viewer_look(viewer, 1.1);
    assert_near(only_note(viewer, 1).position, 0.1 + 0.9 * 0.8);
    assert_near(only_note(viewer, 1).position, 1 - viewer->values[PLAY_COVER_RATIO].number);
    g_assert_true(viewer->values[PLAY_ADJUSTED].on);

    PlayOptions options = viewer->sheet->options;
    options.speed_percent = 50;
    viewer_restart(viewer, options);
    viewer_look(viewer, 1.35);
    assert_near(only_note(viewer, 1).position, 0.82);
    assert_near(viewer->values[OPTION_GREEN_NUMBER].number, 300);

    settings_set_on(viewer->settings, SETTING_LANE_HIDDEN_ON, true);
    viewer_look(viewer, 1.6);
    g_assert_cmpint(notes_in(viewer, 1), ==, 0);
}

static void test_long_note_outlasts_its_start(void) {
    g_autoptr(Viewer) viewer = viewer_new("#BPM 120\n#00151:01\n#01051:01\n#00152:01\n#01052:01\n");
    viewer_key(viewer, 2, 1, true);
    viewer_look(viewer, 19.75);
    SkinNote held = only_note(viewer, 1), missed = only_note(viewer, 2);
    g_assert_true(held.kind == SKIN_NOTE_LONG && held.held && !held.missed);
    g_assert_true(missed.missed && !missed.held);
    assert_near(held.position, 0);
    assert_near(held.end, 0.5);
    assert_near(viewer->values[PLAY_LONG_BOMB + 1].number, 17.75);
    viewer_look(viewer, 20.1);
    g_assert_cmpint(notes_in(viewer, 1) + notes_in(viewer, 2), ==, 0);
}

static void test_stops_and_constant_speed(void) {
    g_autoptr(Viewer) viewer =
        viewer_new("#BPM 120\n#STOP01 96\n#00109:01\n#00111:0001000000000000\n");
    viewer_look(viewer, 2.9);
    assert_near(only_note(viewer, 1).position, 0.5);

    PlayOptions options = viewer->sheet->options;
    options.assists[ASSIST_BPM_GUIDE] = true;
    viewer_restart(viewer, options);
    viewer_look(viewer, 1.9);
    SkinList stops = viewer->values[PLAY_STOP_MARKS].list;
    SkinValue stop[PLAY_MARK_FIELD_COUNT] = {0};
    g_assert_cmpint(stops.count, ==, 1);
    stops.fill_row(stops.data, 0, stop);
    assert_near(stop[PLAY_MARK_POSITION].number, 0.2);
    assert_near(stop[PLAY_MARK_STOP].number, 1);
    g_assert_cmpint(viewer->values[PLAY_TEMPO_MARKS].list.count, ==, 0);

    options.assists[ASSIST_CONSTANT_SPEED] = true;
    viewer_restart(viewer, options);
    viewer_look(viewer, 2.9);
    assert_near(only_note(viewer, 1).position, 0.7);
    assert_contains(viewer->values[SCORE_STANDING].text, "constant speed");
    g_assert_false(viewer->values[SCORE_COUNTS].on);
}

// The lane runs backwards through measure 1, so a note of measure 3 is in view early on.
static void test_negative_scroll(void) {
    g_autoptr(Viewer) viewer = viewer_new("#BPM 120\n#SCROLL01 -1\n#SCROLL02 1\n#001SC:01\n"
                                          "#002SC:02\n#00111:0001\n#00312:01\n");
    viewer_look(viewer, 1.75);
    assert_near(only_note(viewer, 2).position, 0.5);
    viewer_look(viewer, 2.9);
    g_assert_cmpint(notes_in(viewer, 1), ==, 0); // it comes from under the line
}

static void test_whole_chart_in_view_is_bounded(void) {
    g_autoptr(GString) bms = g_string_new("#BPM 120\n#SCROLL01 0\n#000SC:01\n");
    for (int measure = 1; measure < 999; measure++)
        g_string_append_printf(bms, "#%03d11:0101010101010101\n", measure);
    g_autoptr(Viewer) viewer = viewer_new(bms->str);
    viewer_look(viewer, 1);
    assert_near(only_note(viewer, 1).position, 0);
    g_assert_cmpint(viewer->state.bar_line_count, ==, 1);
    assert_near(viewer->values[OPTION_GREEN_NUMBER].number, 9999);
}

static void test_timers_start_at_their_cause_whatever_the_frames(void) {
    for (int fps = 1; fps <= 1000; fps *= 10) {
        g_autoptr(Viewer) viewer = viewer_new("#BPM 120\n#00111:0101\n#00121:01\n");
        const struct {
            double time_s;
            Lane lane;
        } taps[] = {{1.97, LANE_P2_1}, {2, 1}, {3.03, 1}};
        size_t tapped = 0;
        for (int frame = 0; frame <= 4 * fps; frame++) {
            double time_s = (double)frame / fps;
            for (; tapped < G_N_ELEMENTS(taps) && taps[tapped].time_s + 0.01 <= time_s; tapped++)
                viewer_tap(viewer, taps[tapped].time_s, taps[tapped].lane);
            if (tapped == G_N_ELEMENTS(taps) || time_s < taps[tapped].time_s)
                viewer_look(viewer, time_s);
        }
        const SkinValue *values = viewer->values;
        assert_near(values[PLAY_JUDGE].number, 0.97);
        assert_near(values[PLAY_SLOW].number, 0.97);
        assert_near(values[PLAY_FULL_COMBO].number, 0.97);
        assert_near(values[PLAY_KEY_OFF + 1].number, 0.96);
        assert_near(values[PLAY_SIDE_JUDGE + 1].number, 2.03);
        assert_near(values[PLAY_SIDE_DELAY + 1].number, -30);
        assert_near(values[PLAY_JUDGE_DELAY].number, 30);
        assert_near(values[SCORE_POINTS].number, 133333);
        g_assert_true(values[PLAY_JUDGE_GREAT].on && values[PLAY_ACHIEVE_A].on);
        g_assert_false(values[PLAY_FAST].on || values[PLAY_KEY_ON + 1].on ||
                       values[PLAY_ACHIEVE_AA].on || values[PLAY_KEY_OFF + 2].on);

        viewer_restart(viewer, viewer->sheet->options);
        viewer_look(viewer, 0);
        g_assert_false(values[PLAY_JUDGE].on || values[PLAY_JUDGE_GREAT].on);
    }
}

static void test_hispeed_steps_come_back(void) {
    g_autoptr(Viewer) viewer = viewer_new("#BPM 120\n#00111:01\n");
    LaneControls controls = {0};
    const int steps[] = {1, 1, 1, -1, -1, -1, -9}, greens[] = {240, 200, 171, 200, 240, 300, 1200};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        lane_controls_apply(&controls, viewer->settings, (Gesture){GESTURE_HISPEED, steps[i]});
        viewer->gear = controls.gear;
        viewer_look(viewer, 0);
        assert_near(viewer->values[OPTION_GREEN_NUMBER].number, greens[i]);
        g_assert_cmpint(settings_int(viewer->settings, SETTING_LANE_GREEN_NUMBER), ==, 300);
    }
    lane_controls_apply(&controls, viewer->settings, (Gesture){GESTURE_COVER, 1});
    g_assert_cmpint(settings_int(viewer->settings, SETTING_LANE_COVER), ==, 201);
}

// Two notes at 120 BPM, one at 60 from 4 s on, and one at 240.
static const char THREE_TEMPOS[] =
    "#BPM 120\n#00111:0101\n#00203:3C\n#00212:0001\n#00303:F0\n#00313:0001\n";

static void test_start_shows_the_tempos_and_the_opening(void) {
    g_autoptr(Viewer) viewer = viewer_new(THREE_TEMPOS);
    viewer->is_waiting = true;
    viewer_look(viewer, 0);
    assert_near(viewer->values[PLAY_GREEN_SLOWEST].number, 600);
    assert_near(viewer->values[PLAY_GREEN_MAIN].number, 300);
    assert_near(viewer->values[PLAY_GREEN_FASTEST].number, 150);
    g_assert_cmpint(notes_in(viewer, 1), ==, 0);

    PlayMoment moment = {viewer->judge, .scene_s = 100.25, .is_waiting = true};
    play_view_key(viewer->view, KEY_START, true, 100);
    play_view_update(viewer->view, &moment, &viewer->state);
    assert_near(only_note(viewer, 1).position, 0.5);
    moment.scene_s = 100.75; // it has passed, and does not wait on the line
    play_view_update(viewer->view, &moment, &viewer->state);
    g_assert_cmpint(notes_in(viewer, 1), ==, 0);
    moment = (PlayMoment){viewer->judge, .scene_s = 108.25};
    play_view_update(viewer->view, &moment, &viewer->state);
    g_assert_cmpint(notes_in(viewer, 1), ==, 0);
}

static void test_constant_time_in_view(void) {
    g_autoptr(Viewer) viewer = viewer_new(THREE_TEMPOS);
    viewer_look(viewer, 5.25);
    assert_near(only_note(viewer, 2).position, 0.75);
    settings_set_on(viewer->settings, SETTING_LANE_CONSTANT_TIME, true);
    viewer_look(viewer, 5.25);
    g_assert_cmpint(notes_in(viewer, 2), ==, 0);
    viewer_look(viewer, 5.5);
    assert_near(only_note(viewer, 2).position, 0.5);
}

// Four notes in each of measures 1 to 12. Those of measures 7 and 8 are let pass.
static Viewer *play_and_drop_two_measures(GaugeKind gauge) {
    g_autoptr(GString) bms = g_string_new("#BPM 120\n#TOTAL 300\n");
    for (int measure = 1; measure <= 12; measure++)
        g_string_append_printf(bms, "#%03d11:01010101\n", measure);
    Viewer *viewer = viewer_new(bms->str);
    PlayOptions options = viewer->sheet->options;
    options.gauge = gauge;
    viewer_restart(viewer, options);
    for (int note = 0; note < 48; note++)
        if (note < 24 || note >= 32)
            viewer_tap(viewer, 2 + note * 0.5 + (note % 2 ? 0.012 : -0.004), 1);
    judge_advance(viewer->judge, JUDGE_FOREVER);
    return viewer;
}

static void test_result_compares_and_finds_the_loss(void) {
    g_autoptr(Viewer) viewer = play_and_drop_two_measures(GAUGE_NORMAL);
    PersonalBest best = {.bests = {.lamp = "easy", .ex_score = 70, .bp = 5, .max_combo = 24}};
    ResultFacts facts = {viewer->judge, &best,           "best",
                         SOURCE_LIVE,   ENDING_FINISHED, .lamp = judge_lamp(viewer->judge)};
    g_autoptr(ResultView) result = result_view_new(&facts);
    const SkinValue *values = result_view_values(result);
    assert_near(values[SCORE_EX_DIFF].number, 10);
    g_assert_true(values[RESULT_NEW_EX_SCORE].on && values[RESULT_NEW_LAMP].on);
    g_assert_false(values[RESULT_NEW_MISS_COUNT].on || values[RESULT_NEW_MAX_COMBO].on);
    assert_near(values[SCORE_TO_NEXT_LEVEL].number, 6);
    assert_near(values[RESULT_LOST_FROM].number, 7);
    assert_near(values[RESULT_LOST_TO].number, 8);
    assert_near(values[SCORE_EARLY].number, 20);
    assert_near(values[SCORE_MEAN_ERROR].number, 4);
    assert_near(values[RESULT_DEVIATION].number, 8);

    SkinSeries timing = values[RESULT_TIMING].series, gauge = values[SCORE_GAUGE_HISTORY].series;
    assert_near(timing.values[timing.count / 2 + 4], 20);
    assert_near(gauge.values[0], 20);
    assert_near(gauge.values[gauge.count / 2], 100);
    assert_near(gauge.values[gauge.count * 67 / 100], 52); // at 17.8 s

    facts.source = SOURCE_REPLAY;
    g_autoptr(ResultView) replayed = result_view_new(&facts);
    g_assert_false(result_view_values(replayed)[RESULT_NEW_EX_SCORE].on);
}

static void test_result_of_a_failure_stops_there(void) {
    g_autoptr(Viewer) viewer = play_and_drop_two_measures(GAUGE_HAZARD);
    ResultFacts facts = {viewer->judge, NULL,          "off",
                         SOURCE_LIVE,   ENDING_FAILED, .lamp = LAMP_FAILED};
    g_autoptr(ResultView) result = result_view_new(&facts);
    const SkinValue *values = result_view_values(result);
    SkinSeries gauge = values[SCORE_GAUGE_HISTORY].series;
    assert_near(gauge.positions[gauge.count - 1], 14.2 / 26.5);
    assert_near(gauge.values[gauge.count - 1], 0);
    assert_near(values[RESULT_LOST_TO].number, 7);
    assert_near(values[SCORE_MISS_COUNT].number, 24);
    assert_near(values[SCORE_RATE].number, 50);
    assert_near(values[RESULT_BEST_MISS_COUNT].number, -1);
}

static void test_result_keeps_empty_poors_apart(void) {
    g_autoptr(Viewer) viewer = viewer_new("#BPM 120\n#00111:0101\n");
    viewer_tap(viewer, 1.5, 1);
    viewer_tap(viewer, 2, 1);
    judge_advance(viewer->judge, JUDGE_FOREVER);
    ResultFacts facts = {viewer->judge,      NULL, "off", SOURCE_LIVE, ENDING_FINISHED,
                         .lamp = LAMP_FAILED};
    g_autoptr(ResultView) result = result_view_new(&facts);
    const SkinValue *values = result_view_values(result);
    assert_near(values[SCORE_POOR].number, 2);
    assert_near(values[SCORE_EMPTY_POOR].number, 1);
    assert_near(values[SCORE_EARLY + GRADE_POOR].number, 1);
    assert_near(values[SCORE_EARLY + GRADE_EMPTY_POOR].number, 1);
    assert_near(values[SCORE_LATE + GRADE_POOR].number, 1);
    assert_near(values[SCORE_LATE + GRADE_EMPTY_POOR].number, 0);
    g_assert_false(values[RESULT_UNTOUCHED].on);
}

static void test_result_with_no_hit_claims_nothing(void) {
    g_autoptr(Viewer) viewer = viewer_new("#BPM 120\n#00111:01010101\n#00911:01\n");
    judge_advance(viewer->judge, 5000000);
    PersonalBest best = {.bests = {.lamp = "failed", .ex_score = 1, .bp = 9, .max_combo = 1}};
    ResultFacts facts = {viewer->judge,      &best, "off", SOURCE_LIVE, ENDING_ABANDONED,
                         .lamp = LAMP_FAILED};
    g_autoptr(ResultView) result = result_view_new(&facts);
    const SkinValue *values = result_view_values(result);
    g_assert_true(values[RESULT_UNTOUCHED].on);
    assert_near(values[RESULT_LAMP].number, 0);
    assert_near(values[SCORE_MISS_COUNT].number, 5);
    g_assert_false(values[RESULT_NEW_MISS_COUNT].on || values[RESULT_HAS_LOST].on);
    assert_contains(values[SCORE_STANDING].text, "no lamp");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/play-view/note-falls-waits-and-goes", test_note_falls_waits_and_goes);
    g_test_add_func("/play-view/green-number", test_green_number_holds_under_cover_lift_and_speed);
    g_test_add_func("/play-view/long-note", test_long_note_outlasts_its_start);
    g_test_add_func("/play-view/stops-and-constant-speed", test_stops_and_constant_speed);
    g_test_add_func("/play-view/negative-scroll", test_negative_scroll);
    g_test_add_func("/play-view/whole-chart-in-view", test_whole_chart_in_view_is_bounded);
    g_test_add_func("/play-view/timers", test_timers_start_at_their_cause_whatever_the_frames);
    g_test_add_func("/play-view/hispeed-steps", test_hispeed_steps_come_back);
    g_test_add_func("/result-view/compares", test_result_compares_and_finds_the_loss);
    g_test_add_func("/result-view/failure", test_result_of_a_failure_stops_there);
    g_test_add_func("/result-view/empty-poors", test_result_keeps_empty_poors_apart);
    g_test_add_func("/result-view/no-hit", test_result_with_no_hit_claims_nothing);
    g_test_add_func("/play_view/start_held", test_start_shows_the_tempos_and_the_opening);
    g_test_add_func("/play_view/constant_time", test_constant_time_in_view);
    return g_test_run();
}
