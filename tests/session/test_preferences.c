#include "rules/autoplay.h"
#include "rules/standing.h"
#include "session/pacemaker.h"
#include "session/preferences.h"
#include "support/support.h"

static Chart *chart_of(const char *text) {
    return chart_parse("a.bme", text, strlen(text), NULL, NULL, NULL);
}

static void test_released_settings_give_every_mode_the_same_play(void) {
    g_autofree char *path = support_source_path("tests/promises/settings.ini");
    g_autoptr(Settings) settings = settings_load(path, NULL);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        PlayOptions options = preferences_play_options(settings, mode);
        g_autofree char *text = play_options_to_text(&options);
        g_assert_cmpstr(strchr(text, ' '), ==, " version=2 gauge=hard lanes=mirror");
        settings_use_mode(settings, mode);
        g_assert_cmpint(settings_int(settings, SETTING_LANE_GREEN_NUMBER), ==, 275);
        g_assert_cmpint(settings_int(settings, SETTING_TIMING_AUDIO_OFFSET), ==, -12);
        g_assert_true(settings_is_on(settings, SETTING_LANE_LIFT_ON));
    }
}

static void test_targets(void) {
    static const struct {
        const char *choice;
        int best, wanted;
    } CASES[] = {{"next", 700, 778}, {"next", 778, 889}, {"next", 900, 1000}, {"next", 0, 667},
                 {"max", 5, 1000},   {"b", 5, 556},      {"percent", 5, 923}};
    g_autoptr(Settings) settings = settings_new();
    settings_set_number(settings, SETTING_PLAY_TARGET_RATE, 92.3);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_assert_true(settings_set(settings, SETTING_PLAY_PACEMAKER, CASES[i].choice, NULL));
        PersonalBest best = {.bests.ex_score = CASES[i].best};
        Pace pace = pacemaker_pace(&best, preferences_pacemaker(settings), &(Totals){.notes = 500});
        g_assert_cmpint(pace.final_score, ==, CASES[i].wanted);
    }
}

static void test_a_steady_bias_is_adjusted_away_in_its_mode(void) {
    enum { HITS = 200, BIAS_MS = 30 };
    g_autoptr(Settings) settings = settings_new();
    settings_use_mode(settings, MODE_14K);
    Totals totals = {.grades = {HITS}, .error_sum_us = (int64_t)HITS * BIAS_MS * 1000};
    g_assert_cmpint(preferences_adjust_timing(settings, &totals), ==, SETTING_COUNT);
    settings_set(settings, SETTING_TIMING_AUTO_ADJUST, "by-eye", NULL);
    for (int play = 0; play < 8; play++) {
        totals.error_sum_us = (int64_t)HITS * 1000 *
                              (BIAS_MS - settings_int(settings, SETTING_TIMING_DISPLAY_OFFSET));
        preferences_adjust_timing(settings, &totals);
    }
    g_assert_cmpint(settings_int(settings, SETTING_TIMING_DISPLAY_OFFSET), ==, BIAS_MS - 1);
    g_assert_cmpstr(settings_text_in_mode(settings, SETTING_TIMING_DISPLAY_OFFSET, MODE_7K), ==,
                    "0");
    Totals few = {.grades = {10}, .error_sum_us = 900000};
    g_assert_cmpint(preferences_adjust_timing(settings, &few), ==, SETTING_COUNT);
}

// The order that any seed draws is dealt again from the settings, and from the stored options.
static void test_any_past_order_can_be_fixed(void) {
    g_autoptr(Chart) chart = chart_of("#BPM 120\n#00111:01\n#00119:01\n#00123:01\n#00129:01\n");
    g_autoptr(Settings) settings = settings_new();
    settings_set_on(settings, SETTING_PLAY_ORDER_ON, true);
    for (uint64_t seed = 1; seed <= 50; seed++) {
        PlayOptions options = play_options_default(chart->mode);
        options.lanes = options.lanes_p2 = LANES_RANDOM;
        options.seed = seed;
        g_autoptr(Sheet) past = sheet_new(chart, &options);
        g_autofree char *order = sheet_lane_order(past, seed % 2 ? '/' : ' ');
        settings_set(settings, SETTING_PLAY_ORDER, order, NULL);
        options = preferences_play_options(settings, chart->mode);
        g_autofree char *stored = play_options_to_text(&options);
        g_assert_true(play_options_from_text(stored, &options, NULL));
        g_autoptr(Sheet) again = sheet_new(chart, &options);
        for (size_t i = 0; i < chart->note_count; i++)
            g_assert_cmpint(again->notes[i].lane, ==, past->notes[i].lane);
    }
    g_assert_cmpint(preferences_play_options(settings, MODE_9K).lanes, ==, LANES_NORMAL);
    const char *const bad[] = {"1134567", "2345678", "12a", "1,2,", "12/12/12", "S123"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        g_assert_false(lane_order_parse(bad[i], &(LaneOrder){0}, NULL));
}

static void test_battle(void) {
    g_autoptr(Chart) chart = chart_of("#BPM 120\n#00116:01\n#00119:0101\n#00251:0101\n#003D2:01\n");
    g_autoptr(Settings) settings = settings_new();
    settings_set_on(settings, SETTING_PLAY_BATTLE, true);
    g_assert_false(preferences_play_options(settings, MODE_14K).battle);
    g_assert_false(preferences_play_options(settings, MODE_9K).battle);
    PlayOptions options = preferences_play_options(settings, chart->mode);
    play_options_adapt_chart(&options, chart);
    g_assert_cmpint(chart->mode, ==, MODE_14K);
    g_assert_cmpint(chart->notes[3].lane, ==, LANE_P2_7);
    g_assert_cmpuint(chart->mine_count, ==, 2);
    g_autoptr(Sheet) sheet = sheet_new(chart, &options);
    g_autoptr(GArray) keys = autoplay_events(sheet);
    g_autoptr(Judge) judge =
        judge_replay(sheet, (const KeyEvent *)(void *)keys->data, keys->len, JUDGE_FOREVER);
    g_assert_cmpint(judge_totals(judge)->grades[GRADE_PGREAT], ==, 8);
    g_assert_cmpint(standing_of(&sheet->options), ==, STANDING_PRACTICE);
}

static void test_auto_shift_stops_at_the_floor(void) {
    g_autoptr(Chart) chart = chart_of("#BPM 120\n#00111:0101010101010101\n");
    g_autoptr(Settings) settings = settings_new();
    settings_set(settings, SETTING_PLAY_GAUGE_SHIFT, "best-clear", NULL);
    settings_set(settings, SETTING_PLAY_GAUGE_FLOOR, "easy", NULL);
    PlayOptions options = preferences_play_options(settings, chart->mode);
    g_autoptr(Sheet) sheet = sheet_new(chart, &options);
    g_autoptr(Judge) judge = judge_replay(sheet, NULL, 0, JUDGE_FOREVER);
    g_assert_cmpint(judge_gauge(judge).kind, ==, GAUGE_EASY);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/preferences/released", test_released_settings_give_every_mode_the_same_play);
    g_test_add_func("/preferences/targets", test_targets);
    g_test_add_func("/preferences/timing", test_a_steady_bias_is_adjusted_away_in_its_mode);
    g_test_add_func("/preferences/order", test_any_past_order_can_be_fixed);
    g_test_add_func("/preferences/battle", test_battle);
    g_test_add_func("/preferences/floor", test_auto_shift_stops_at_the_floor);
    return g_test_run();
}
