// A table player's options, through the whole game.
#include "driver.h"

#include "screens/history/history_screen.h"
#include "screens/play/play_names.h"
#include "screens/play/play_screen.h"
#include "session/preferences.h"
#include "simulation/simulated_player.h"

static void play(App *app, const char *text) {
    SessionRequest request = {.chart = chart_parse("a.bme", text, strlen(text), NULL, NULL, NULL),
                              .source = SOURCE_LIVE};
    request.play.options = preferences_play_options(app_settings(app), request.chart->mode);
    app_push(app, play_screen_new(app, &request));
    driver_wait(app, 0.1);
}

static const char SINGLE[] = "#BPM 120\n#00919:01\n", DOUBLE[] = "#BPM 120\n#00929:01\n";

static void test_covers_are_per_mode_and_gears_per_song(void) {
    g_autoptr(App) app = driver_new(NULL);
    play(app, DOUBLE);
    driver_press(app, "down down");
    double moved = driver_value(app, PLAY_LANE_COVER).number;
    g_assert_cmpfloat(moved, !=, 200);

    play(app, SINGLE);
    g_assert_cmpfloat(driver_value(app, PLAY_LANE_COVER).number, ==, 200);
    driver_press(app, "+q s");
    g_assert_true(driver_value(app, PLAY_PREVIEWING).on);
    driver_press(app, "-q");
    driver_wait_for_song(app, 1);
    driver_press(app, "+q s -q");
    g_assert_cmpfloat(driver_value(app, OPTION_GREEN_NUMBER).number, ==, 200);
    driver_press(app, "backspace");
    g_assert_cmpfloat(driver_value(app, OPTION_GREEN_NUMBER).number, ==, 240);

    play(app, SINGLE);
    g_assert_cmpfloat(driver_value(app, OPTION_GREEN_NUMBER).number, ==, 300);
    play(app, DOUBLE);
    g_assert_cmpfloat(driver_value(app, PLAY_LANE_COVER).number, ==, moved);
}

static void test_the_history_gives_an_offset(void) {
    enum { DAYS = 6, DAY_S = 86400, LATE_MS = 16 };
    g_autofree char *path = scores_default_path();
    g_autoptr(ScoreDb) scores = scores_open(path, NULL);
    g_autoptr(Chart) chart = simulated_chart((ChartRecipe){"Late", "", 8, 24, 1});
    PlayOptions options = play_options_default(MODE_7K);
    Habits habits = {.spread_ms = 8};
    for (Lane lane = 0; lane <= LANE_9; lane++)
        habits.lane_bias_ms[lane] = LATE_MS;
    Rng rng = rng_new(1);
    for (int day = DAYS; day > 0; day--)
        simulated_play(scores, chart, &options, &habits, DRIVER_NOW - day * DAY_S, &rng);

    g_autoptr(App) app = driver_new(NULL);
    app_push(app, history_screen_new(app, NULL));
    driver_wait(app, 0.5);
    driver_press(app, "o");
    const Settings *settings = app_settings(app);
    g_assert_cmpfloat_with_epsilon(settings_number(settings, SETTING_TIMING_AUDIO_OFFSET), LATE_MS,
                                   2);
    g_assert_cmpstr(settings_text_in_mode(settings, SETTING_TIMING_AUDIO_OFFSET, MODE_9K), ==, "0");
}

static void test_the_history_gives_an_order_whose_plays_verify(void) {
    g_autoptr(App) app = driver_new(NULL);
    settings_set(app_settings(app), SETTING_PLAY_ORDER, "7123456", NULL);
    settings_set_on(app_settings(app), SETTING_PLAY_ORDER_ON, true);
    play(app, "#BPM 120\n#00119:01\n");
    driver_wait_for_song(app, 1.98);
    driver_press(app, "z");
    driver_wait_for_scene(app, "result");
    g_assert_cmpstr(driver_query("SELECT lanes, lane_order, ex_score > 0 FROM play_history"), ==,
                    "random|7123456|1");
    g_autoptr(ProgramRun) verify = support_run("scores", "verify", NULL);
    g_assert_cmpint(verify->status, ==, 0);

    settings_set(app_settings(app), SETTING_PLAY_ORDER, "", NULL);
    settings_set_on(app_settings(app), SETTING_PLAY_ORDER_ON, false);
    app_push(app, history_screen_new(app, NULL));
    driver_wait(app, 0.5);
    driver_press(app, "r");
    assert_setting(app, SETTING_PLAY_ORDER, "7123456");
    assert_setting(app, SETTING_PLAY_ORDER_ON, "on");
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add_func("/playing/covers_and_gears", test_covers_are_per_mode_and_gears_per_song);
    g_test_add_func("/playing/offset", test_the_history_gives_an_offset);
    g_test_add_func("/playing/order", test_the_history_gives_an_order_whose_plays_verify);
    return g_test_run();
}
