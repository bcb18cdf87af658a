// The screen before, between and after a course's charts.
#include "songs.h"

#define RESULTS \
    "SELECT count(*), lamp, trophy, ex_score, bp, max_combo, charts_cleared FROM course_history"

static App *start_course(const char *key) {
    App *app = driver_open(NULL);
    songs_drop_course(app);
    driver_press(app, key);
    driver_wait_for_scene(app, "course");
    return app;
}

static void wait_until_it_takes_input(App *app) {
    driver_wait(app, 0.5);
}

static void test_it_follows_the_course(void) {
    g_autoptr(App) app = start_course("return");
    assert_sees(app, "Demo\nFirst\nMirror allowed");
    assert_sees(app, "One\nNext, in 5 s");
    assert_sees(app, "CHART 1 OF 2\nCOURSE GAUGE\n100%");
    driver_wait(app, 4);
    assert_sees(app, "One\nNext, in 1 s");

    songs_play_course_chart(app, 2); // it starts by itself
    assert_sees(app, "One\nEX SCORE\n4\nMISSES\n2\nGAUGE\n94%");
    assert_sees(app, "Two\nNext, in 5 s");
    assert_sees(app, "CHART 2 OF 2\nCOURSE GAUGE\n94%");
    g_assert_cmpstr(driver_query("SELECT count(*) FROM course_history"), ==, "0");

    songs_play_course_chart(app, 4);
    assert_sees(app, "CLEAR\nCOURSE GAUGE\n94%\nEX SCORE\n12\nMISS COUNT\n2\nMAX COMBO\n4");
    assert_sees(app, "CERTIFICATE\nDemo\nFirst");
    g_assert_cmpstr(driver_query(RESULTS), ==, "1|normal|silver|12|2|4|2");
    driver_wait(app, 6);
    assert_scene(app, "course");

    driver_press(app, "return");
    assert_scene(app, "select");
    driver_press(app, "return");
    driver_wait_for_scene(app, "course");
    assert_sees(app, "Best: CLEAR, 12");
}

static void test_enter_starts_it_but_not_at_first(void) {
    g_autoptr(App) app = start_course("return");
    driver_press(app, "return");
    assert_scene(app, "course");
    wait_until_it_takes_input(app);
    driver_press(app, "return");
    assert_scene(app, "play");
    assert_sees(app, "One");
}

static void test_leaving_before_a_chart_stores_nothing(void) {
    g_autoptr(App) app = start_course("return");
    wait_until_it_takes_input(app);
    driver_press(app, "escape");
    assert_scene(app, "select");
    g_assert_cmpstr(driver_query("SELECT count(*) FROM course_history"), ==, "0");
}

static void test_giving_up_by_mouse_shows_what_is_stored(void) {
    g_autoptr(App) app = start_course("return");
    wait_until_it_takes_input(app);
    driver_click_text(app, "Start now");
    assert_scene(app, "play");
    songs_play_course_chart(app, 4);
    wait_until_it_takes_input(app);
    driver_click_text(app, "Give up the course");
    assert_scene(app, "course");
    assert_sees(app, "FAILED");
    g_assert_false(driver_sees(app, "CERTIFICATE"));
    g_assert_cmpstr(driver_query(RESULTS), ==, "1|failed||8|4|4|1");
    driver_click_text(app, "Continue");
    assert_scene(app, "select");
    g_assert_cmpstr(driver_query("SELECT count(*) FROM course_history"), ==, "1");
}

static void test_autoplay_stores_nothing(void) {
    g_autoptr(App) app = start_course("a");
    assert_sees(app, "AUTOPLAY");
    songs_play_course_chart(app, 0);
    songs_play_course_chart(app, 0);
    assert_sees(app, "EX SCORE\n16\nMISS COUNT\n0\nMAX COMBO\n8");
    g_assert_false(driver_sees(app, "CERTIFICATE"));
    g_assert_cmpstr(driver_query("SELECT count(*) FROM course_history"), ==, "0");
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add_func("/course-screen/it-follows-the-course", test_it_follows_the_course);
    g_test_add_func("/course-screen/enter-starts-it-but-not-at-first",
                    test_enter_starts_it_but_not_at_first);
    g_test_add_func("/course-screen/leaving-before-a-chart-stores-nothing",
                    test_leaving_before_a_chart_stores_nothing);
    g_test_add_func("/course-screen/giving-up-by-mouse-shows-what-is-stored",
                    test_giving_up_by_mouse_shows_what_is_stored);
    g_test_add_func("/course-screen/autoplay-stores-nothing", test_autoplay_stores_nothing);
    return g_test_run();
}
