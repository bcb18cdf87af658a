// The screen after a shmup run: what it says of the run, and the ways out of it.
#include "songs.h"

#define LAST_RUN(columns) "SELECT " columns " FROM stage_history ORDER BY id DESC"

static void wait_for_result(App *app) {
    driver_wait_for_scene(app, "shmup_result");
    driver_wait(app, 1); // the figures count up
}

static App *open_on_raid(void) {
    App *app = driver_open(NULL);
    songs_drop_reference(app);
    driver_press(app, "right");
    return app;
}

static void assert_figure(App *app, const char *label, const char *sql) {
    g_autofree char *lines = g_strconcat(label, "\n", driver_query(sql), NULL);
    assert_sees(app, lines);
}

static void test_it_shows_what_was_stored(void) {
    g_autoptr(App) app = open_on_raid();
    driver_press(app, "return");
    songs_fly_raid(app, 0, 5.6);
    wait_for_result(app);
    g_assert_cmpstr(driver_query(LAST_RUN("stage, source, cleared, bombs, kills > 0")), ==,
                    "raid|live|1|1|1");
    assert_figure(app, "SCORE", LAST_RUN("printf('%,d', score)"));
    assert_figure(app, "HITS TAKEN", LAST_RUN("hits"));
    assert_figure(app, "GRAZES", LAST_RUN("grazes"));
    assert_figure(app, "KILLS", LAST_RUN("kills"));
    assert_sees(app, "BOMBS USED\n1");
    assert_sees(app, "Your first clear of this stage");
    assert_sees(app, "NEW BEST\nPREVIOUS BEST\nNone");
    assert_sees(app, "Run 1");
}

static void test_a_retry_is_compared_with_the_best(void) {
    g_autoptr(App) app = open_on_raid();
    driver_press(app, "return");
    for (int run = 0; run < 2; run++) {
        songs_fly_raid(app, 0, 5.6);
        wait_for_result(app);
        if (run == 0)
            driver_press(app, "r");
    }
    // The same keys give the same run, and to equal a best is not to beat it.
    g_assert_cmpstr(driver_query("SELECT count(*), count(DISTINCT score) FROM stage_history"), ==,
                    "2|1");
    assert_figure(app, "PREVIOUS BEST", LAST_RUN("printf('%,d', score)"));
    assert_sees(app, driver_query(LAST_RUN("'Best ' || hits")));
    assert_sees(app, "Run 2");
    g_assert_false(driver_sees(app, "NEW BEST"));
    g_assert_false(driver_sees(app, "Your first clear of this stage"));
}

static void test_an_edited_stage_has_its_own_best(void) {
    g_autoptr(App) app = open_on_raid();
    driver_press(app, "return");
    songs_fly_raid(app, 0, 5.6);
    songs_leave_result(app, "shmup_result", "select");
    driver_wait(app, 1);
    const char *best = driver_query(LAST_RUN("printf('%,d', score)"));
    assert_sees(app, best);

    const char *path = driver_query("SELECT stage_path FROM stage_run");
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_autofree char *edited = g_strconcat(text, "\nEntity prize { maxHealth = 1 }\n", NULL);
    g_assert_true(g_file_set_contents(path, edited, -1, NULL));
    driver_press(app, "left right");
    driver_wait(app, 1);
    g_assert_false(driver_sees(app, best));
    driver_press(app, "return");
    songs_fly_raid(app, 0, 5.6);
    wait_for_result(app);
    assert_sees(app, "NEW BEST\nPREVIOUS BEST\nNone");
}

static void test_autoplay_and_no_fail_set_no_best(void) {
    g_autoptr(App) app = open_on_raid();
    driver_press(app, "a");
    wait_for_result(app);
    assert_sees(app, "Autoplay is not stored");
    g_assert_false(driver_sees(app, "NEW BEST"));
    g_assert_cmpstr(driver_query("SELECT count(*) FROM stage_history"), ==, "0");
    driver_press(app, "return");
    driver_wait_for_scene(app, "select");

    settings_set_on(app_settings(app), SETTING_SHMUP_NO_FAIL, true);
    driver_press(app, "return");
    songs_fly_raid(app, 0, 5.6);
    wait_for_result(app);
    assert_sees(app, "No fail: stored, but not as a best");
    g_assert_false(driver_sees(app, "NEW BEST"));
    g_assert_cmpstr(driver_query(LAST_RUN("no_fail")), ==, "1");
}

static void test_keys_are_ignored_at_first(void) {
    g_autoptr(App) app = open_on_raid();
    driver_press(app, "return");
    driver_wait_for_scene(app, "shmup_result");
    driver_press(app, "return r");
    driver_wait(app, 1);
    assert_scene(app, "shmup_result");
}

static void test_the_ways_out(void) {
    static const struct {
        const char *key, *clicked, *scene;
    } WAYS[] = {
        {.key = "r", .scene = "shmup"},
        {.key = "backspace", .scene = "shmup"},
        {.key = "w", .scene = "shmup"}, // Select
        {.clicked = "Retry", .scene = "shmup"},
        {.key = "return", .scene = "select"},
        {.key = "escape", .scene = "select"},
        {.key = "q", .scene = "select"}, // Start
        {.clicked = "Continue", .scene = "select"},
    };
    g_autoptr(App) app = open_on_raid();
    for (size_t i = 0; i < G_N_ELEMENTS(WAYS); i++) {
        if (g_str_equal(driver_scene(app), "select"))
            driver_press(app, "return");
        wait_for_result(app);
        if (WAYS[i].key)
            driver_press(app, WAYS[i].key);
        else
            driver_click_text(app, WAYS[i].clicked);
        driver_wait(app, 1);
        assert_scene(app, WAYS[i].scene);
    }
    g_assert_cmpstr(driver_query("SELECT count(*) FROM stage_history"), ==, "8");
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add_func("/shmup-result/it-shows-what-was-stored", test_it_shows_what_was_stored);
    g_test_add_func("/shmup-result/a-retry-is-compared-with-the-best",
                    test_a_retry_is_compared_with_the_best);
    g_test_add_func("/shmup-result/an-edited-stage-has-its-own-best",
                    test_an_edited_stage_has_its_own_best);
    g_test_add_func("/shmup-result/autoplay-and-no-fail-set-no-best",
                    test_autoplay_and_no_fail_set_no_best);
    g_test_add_func("/shmup-result/keys-are-ignored-at-first", test_keys_are_ignored_at_first);
    g_test_add_func("/shmup-result/the-ways-out", test_the_ways_out);
    return g_test_run();
}
