// Watching a play or a run again from the history screen.
#include "base/paths.h"
#include "songs.h"

#include <SDL_mouse.h>
#include <glib/gstdio.h>

static void play(App *app, double until_s) {
    driver_press(app, "return");
    songs_play_reference(app, 0, until_s);
    songs_leave_result(app, "result", "select");
}

static void open_history(App *app) {
    driver_press(app, "h");
    driver_wait_for_text(app, "Watch replay");
    driver_wait(app, 0.5);
}

// The older play hit only its first note.
static App *open_on_two_plays(void) {
    App *app = driver_open(NULL);
    songs_drop_reference(app);
    play(app, 2.2);
    play(app, 4.2);
    g_assert_cmpstr(driver_query("SELECT group_concat(ex_score) FROM "
                                 "(SELECT ex_score FROM play_history ORDER BY id)"),
                    ==, "2,13");
    open_history(app);
    return app;
}

static void assert_replay_scores(App *app, const char *lines) {
    assert_scene(app, "play");
    driver_wait_for_scene(app, "result");
    driver_wait(app, 1);
    assert_sees(app, lines);
    driver_press(app, "r"); // a replay cannot be retried
    assert_scene(app, "result");
    songs_leave_result(app, "result", "history");
    g_assert_cmpstr(driver_query("SELECT count(*) FROM play_history"), ==, "2");
}

static void test_enter_replays_the_chosen_play(void) {
    g_autoptr(App) app = open_on_two_plays();
    driver_press(app, "return");
    assert_replay_scores(app, "EX SCORE\n13");
    driver_press(app, "down return");
    assert_replay_scores(app, "EX SCORE\n2");
}

static void test_the_mouse_does_too(void) {
    g_autoptr(App) app = open_on_two_plays();
    driver_turn_wheel(app, -1);
    driver_click_text(app, "Watch replay");
    assert_replay_scores(app, "EX SCORE\n2");

    DrawPoint newer_row = driver_find(app, "EX +11");
    driver_click(app, newer_row, SDL_BUTTON_LEFT, 1);
    assert_scene(app, "history");
    driver_click(app, newer_row, SDL_BUTTON_LEFT, 1);
    assert_replay_scores(app, "EX SCORE\n13");
}

static void test_the_watchers_keys_change_nothing(void) {
    g_autoptr(App) app = open_on_two_plays();
    driver_press(app, "down return");
    songs_play_reference(app, 0, 4.2);
    assert_replay_scores(app, "EX SCORE\n2");
}

static void test_escape_goes_straight_back(void) {
    g_autoptr(App) app = open_on_two_plays();
    driver_press(app, "return");
    driver_wait_for_song(app, 3);
    driver_press(app, "escape");
    driver_wait(app, 2);
    assert_scene(app, "history");
    g_assert_cmpstr(driver_query("SELECT count(*) FROM play_history"), ==, "2");
}

static void test_a_replay_outlives_its_chart(void) {
    g_autoptr(App) app = open_on_two_plays();
    g_autofree char *path = paths_data("songs/reference/chart.bme");
    g_assert_cmpint(g_remove(path), ==, 0);
    driver_press(app, "return");
    assert_replay_scores(app, "EX SCORE\n13");
}

static void test_a_run_is_flown_again(void) {
    g_autoptr(App) app = driver_open(NULL);
    songs_drop_reference(app);
    driver_press(app, "right return");
    songs_fly_raid(app, 0, 5.6);
    songs_leave_result(app, "shmup_result", "select");

    open_history(app);
    driver_press(app, "return");
    assert_scene(app, "shmup");
    driver_wait_for_scene(app, "shmup_result");
    driver_wait(app, 1);
    assert_sees(app, "Replay");
    assert_sees(
        app, driver_query("SELECT 'SCORE' || char(10) || printf('%,d', score) FROM stage_history"));
    assert_sees(app, "BOMBS USED\n1");
    songs_leave_result(app, "shmup_result", "history");
    g_assert_cmpstr(driver_query("SELECT count(*) FROM stage_history"), ==, "1");
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add_func("/history-replays/enter-replays-the-chosen-play",
                    test_enter_replays_the_chosen_play);
    g_test_add_func("/history-replays/the-mouse-does-too", test_the_mouse_does_too);
    g_test_add_func("/history-replays/the-watchers-keys-change-nothing",
                    test_the_watchers_keys_change_nothing);
    g_test_add_func("/history-replays/escape-goes-straight-back", test_escape_goes_straight_back);
    g_test_add_func("/history-replays/a-replay-outlives-its-chart",
                    test_a_replay_outlives_its_chart);
    g_test_add_func("/history-replays/a-run-is-flown-again", test_a_run_is_flown_again);
    return g_test_run();
}
