// What a play's result tells beyond its totals, and its picture.
#include "base/paths.h"
#include "screens/result/result_names.h"
#include "songs.h"
#include "video/picture.h"

static App *open_on_reference(void) {
    App *app = driver_open(NULL);
    songs_drop_reference(app);
    return app;
}

static void play_on(App *app, const char *gauge) {
    g_assert_true(settings_set(app_settings(app), SETTING_PLAY_GAUGE, gauge, NULL));
    // LR2's hard gauge would not outlast a miss in so short a chart.
    g_assert_true(settings_set(app_settings(app), SETTING_PLAY_RULES, "beatoraja", NULL));
    driver_press(app, "return");
    songs_play_reference(app, 0, 4.2);
    driver_wait_for_scene(app, "result");
    driver_wait(app, 1);
}

static void test_another_gauge_is_as_if_it_had_been_played(void) {
    g_autoptr(App) app = open_on_reference();
    play_on(app, "normal");
    SkinSeries foretold = driver_value(app, RESULT_GAUGE_HISTORIES + GAUGE_HARD).series;
    g_autofree float *points = g_memdup2(foretold.values, (size_t)foretold.count * sizeof *points);
    double end = driver_value(app, RESULT_GAUGE_ENDS + GAUGE_HARD).number;
    g_assert_false(driver_value(app, RESULT_CLEARED).on);
    g_assert_false(driver_value(app, RESULT_GAUGE_CLEARS + GAUGE_NORMAL).on);
    g_assert_true(driver_value(app, RESULT_GAUGE_CLEARS + GAUGE_HARD).on);
    g_assert_cmpint(driver_value(app, RESULT_GAUGE_HISTORIES + GAUGE_COURSE).series.count, ==, 0);
    songs_leave_result(app, "result", "select");

    play_on(app, "hard");
    assert_sees(app, "HARD CLEAR");
    assert_sees(app, "FIRST CLEAR");
    g_assert_cmpfloat(driver_value(app, SCORE_GAUGE_PERCENT).number, ==, end);
    SkinSeries played = driver_value(app, SCORE_GAUGE_HISTORY).series;
    g_assert_cmpint(played.count, ==, foretold.count);
    for (int i = 0; i < played.count; i++)
        g_assert_cmpfloat_with_epsilon(played.values[i], points[i], 0.001);
}

static void test_a_controller_saves_the_picture(void) {
    g_autoptr(App) app = open_on_reference();
    play_on(app, "hard");
    g_assert_true(screen_trigger(app_top(app), (Trigger)ON_LANE_KEY(6)));
    driver_wait(app, 0.2);
    assert_scene(app, "result");
    g_assert_nonnull(strstr(driver_texts(app), "Saved as"));

    g_autofree char *path = paths_data("screenshots");
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    g_autofree char *file = g_build_filename(path, g_dir_read_name(folder), NULL);
    g_assert_null(g_dir_read_name(folder));
    g_autoptr(Picture) picture = picture_load(file, NULL, NULL);
    g_assert_cmpint(picture->columns, ==, 1280);
    g_assert_cmpint(picture->pixels[256 * 1280 + 36].g, >, 200); // the bright band of a clear
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add_func("/result/other-gauges", test_another_gauge_is_as_if_it_had_been_played);
    g_test_add_func("/result/picture", test_a_controller_saves_the_picture);
    return g_test_run();
}
