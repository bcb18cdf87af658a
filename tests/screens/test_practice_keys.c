// The digits that choose which measures practice loops, and how fast.
#include "songs.h"

static App *start_practice(void) {
    App *app = driver_open(NULL);
    songs_drop_reference(app);
    driver_press(app, "p");
    driver_wait_for_scene(app, "practice");
    driver_press(app, "return");
    driver_wait_for_text(app, "PRACTICE");
    return app;
}

static void assert_practises(App *app, int from, int to, int speed_percent) {
    g_autofree char *lines = g_strdup_printf("From measure %d\n3 4\nTo measure %d\n5 6\nSpeed %d%%",
                                             from, to, speed_percent);
    assert_sees(app, lines);
}

static void press_often(App *app, const char *key) {
    for (int i = 0; i < 30; i++)
        driver_press(app, key);
}

static void test_the_measures_stay_in_order_and_in_the_song(void) {
    static const struct {
        const char *keys;
        int from, to;
    } STEPS[] = {
        {"2", 2, 3},     {"3", 2, 2},     {"3", 1, 1},         {"2", 2, 2},
        {"4 4 4", 2, 3}, {"2 2 2", 3, 3}, {"1 1 1 1 1", 0, 3}, {"3 3 3 3 3", 0, 0},
    };
    g_autoptr(App) app = start_practice();
    assert_practises(app, 1, 3, 100);
    for (size_t i = 0; i < G_N_ELEMENTS(STEPS); i++) {
        driver_press(app, STEPS[i].keys);
        assert_practises(app, STEPS[i].from, STEPS[i].to, 100);
    }
}

static void test_the_speed_has_limits(void) {
    g_autoptr(App) app = start_practice();
    driver_press(app, "5 5 6");
    assert_practises(app, 1, 3, 95);
    press_often(app, "5");
    assert_practises(app, 1, 3, 50);
    press_often(app, "6");
    assert_practises(app, 1, 3, 200);
}

static void test_the_song_runs_at_that_speed(void) {
    g_autoptr(App) app = start_practice();
    driver_press(app, "5 5 5 5");
    driver_wait_for_song(app, 2);
    int64_t began_us = app_time_us(app);
    driver_wait_for_song(app, 4);
    g_assert_cmpfloat_with_epsilon(app_seconds_since(app, began_us), 2 / 0.8, 0.03);
}

static void test_the_chosen_measures_loop_and_no_play_is_stored(void) {
    g_autoptr(App) app = start_practice();
    driver_press(app, "2 3"); // measure 2 has two notes
    driver_wait_for_song(app, 4);
    driver_queue_keys("x");
    driver_wait_for_text(app, "Pass 1: 50.0%, 1 missed");
    driver_wait_for_text(app, "Pass 2: 0.0%, 2 missed");

    driver_press(app, "4");
    assert_sees(app, "It repeats until Esc.");
    driver_wait_for_text(app, "Pass 1: 0.0%, 3 missed");

    driver_press(app, "escape");
    driver_wait_for_scene(app, "practice");
    driver_press(app, "escape");
    driver_wait_for_scene(app, "select");
    g_assert_cmpstr(driver_query("SELECT count(*) FROM play_history"), ==, "0");
}

static void test_a_retry_keeps_the_choices(void) {
    static const char *const KEYS[] = {"backspace", "delete"};
    g_autoptr(App) app = start_practice();
    driver_press(app, "3 5");
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++) {
        driver_wait_for_text(app, "POOR\n1");
        driver_press(app, KEYS[i]);
        assert_sees(app, "POOR\n0");
        assert_practises(app, 1, 2, 95);
    }
}

static void test_a_digit_that_is_a_lane_stays_one(void) {
    g_autoptr(App) app = driver_open(NULL);
    g_assert_true(settings_set(app_settings(app), SETTING_KEYS_7K, "default 1=2", NULL));
    songs_drop_reference(app);
    driver_press(app, "p");
    driver_wait_for_scene(app, "practice");
    driver_press(app, "return");
    driver_wait_for_song(app, 2);
    driver_press(app, "2");
    assert_practises(app, 1, 3, 100);
    assert_sees(app, "PGREAT\n1");
}

static void test_they_do_nothing_in_a_real_play(void) {
    g_autoptr(App) app = driver_open(NULL);
    songs_drop_reference(app);
    driver_press(app, "return");
    songs_play_reference(app, 0, 2.2);
    driver_queue_keys("1 2 3 4 5 6");
    songs_play_reference(app, 2.2, 4.2);
    driver_wait_for_scene(app, "result");
    g_assert_cmpstr(driver_query("SELECT count(*), ex_score, finished FROM play_history"), ==,
                    "1|13|1");
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add_func("/practice-keys/the-measures-stay-in-order-and-in-the-song",
                    test_the_measures_stay_in_order_and_in_the_song);
    g_test_add_func("/practice-keys/the-speed-has-limits", test_the_speed_has_limits);
    g_test_add_func("/practice-keys/the-song-runs-at-that-speed", test_the_song_runs_at_that_speed);
    g_test_add_func("/practice-keys/the-chosen-measures-loop-and-no-play-is-stored",
                    test_the_chosen_measures_loop_and_no_play_is_stored);
    g_test_add_func("/practice-keys/a-retry-keeps-the-choices", test_a_retry_keeps_the_choices);
    g_test_add_func("/practice-keys/a-digit-that-is-a-lane-stays-one",
                    test_a_digit_that_is_a_lane_stays_one);
    g_test_add_func("/practice-keys/they-do-nothing-in-a-real-play",
                    test_they_do_nothing_in_a_real_play);
    return g_test_run();
}
