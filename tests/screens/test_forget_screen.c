// Forgetting from the history screen.
#include "screens/history/history_screen.h"
#include "songs.h"

#include <sqlite3.h>

#define SCORES "SELECT group_concat(ex_score) FROM (SELECT ex_score FROM play_history ORDER BY id)"

static void open_history(App *app) {
    driver_choose_from_menu(app, "History of all plays");
    driver_wait_for_scene(app, "history");
    driver_wait(app, 0.5);
}

static void play(App *app, double until_s) {
    driver_press(app, "return");
    songs_play_reference(app, 0, until_s);
    songs_leave_result(app, "result", "select");
}

static void test_a_play(void) {
    g_autoptr(App) app = driver_open(NULL);
    songs_drop_reference(app);
    play(app, 2.2);
    play(app, 4.2);
    open_history(app);
    driver_press(app, "delete return");
    assert_scene(app, "history");
    driver_press(app, "delete down return");
    assert_sees(app, "Forget this score?");
    driver_press(app, "escape");
    g_assert_cmpstr(driver_query(SCORES), ==, "2,13");

    driver_press(app, "return return");
    driver_wait_for_scene(app, "history");
    driver_wait(app, 0.5);
    assert_sees(app, "PLAYS\n1");
    g_assert_cmpstr(driver_query(SCORES), ==, "2");
    g_assert_cmpstr(driver_query("SELECT ex_score FROM best_scores"), ==, "2");
}

static void test_a_run_from_a_gamepad(void) {
    g_autoptr(App) app = driver_open(NULL);
    songs_drop_reference(app);
    driver_press(app, "right return");
    songs_fly_raid(app, 0, 5.6);
    songs_leave_result(app, "shmup_result", "select");
    open_history(app);
    SDL_PushEvent(&(SDL_Event){
        .cbutton = {.type = SDL_CONTROLLERBUTTONDOWN, .button = SDL_CONTROLLER_BUTTON_X}});
    driver_wait_for_scene(app, "forget");
    driver_press(app, "down return return");
    driver_wait_for_text(app, "No plays yet");
    g_assert_cmpstr(driver_query("SELECT count(*) FROM stage_history"), ==, "0");
}

static void test_key_3_of_a_controller(void) {
    g_autoptr(App) app = driver_new(NULL);
    Screen *history = history_screen_new(app, NULL);
    app_push(app, history);
    InputEvent press = {
        .type = INPUT_KEY, .key = LANE_1 + 2, .down = true, .control.device = DEVICE_KEYBOARD};
    screen_take_input(history, &press);
    driver_wait(app, 0.5);
    assert_scene(app, "history");
    press.control.device = DEVICE_CONTROLLER;
    screen_take_input(history, &press);
    driver_wait(app, 0.5);
    assert_scene(app, "forget");
}

// Imported bests are no rows of the list, which is then empty.
static void test_an_import(void) {
    g_autofree char *path = support_scratch_path("sister.db");
    sqlite3 *lr2 = NULL;
    sqlite3_open(path, &lr2);
    g_assert_cmpint(sqlite3_exec(lr2,
                                 "CREATE TABLE score AS SELECT hex(zeroblob(16)) hash, 5 clear",
                                 NULL, NULL, NULL),
                    ==, SQLITE_OK);
    sqlite3_close(lr2);
    support_run_free(support_run("scores", "import", path, NULL));
    g_autoptr(App) app = driver_open(NULL);
    open_history(app);
    driver_click_text(app, "Forget…");
    driver_wait_for_text(app, "LR2 · sister");
    driver_press(app, "down return");
    assert_sees(app, "Forget this whole import of 1 score?");
    driver_press(app, "return");
    driver_wait_for_scene(app, "history");
    g_assert_cmpstr(driver_query("SELECT count(*) FROM best_scores"), ==, "0");
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add_func("/forget-screen/a-play", test_a_play);
    g_test_add_func("/forget-screen/a-run-from-a-gamepad", test_a_run_from_a_gamepad);
    g_test_add_func("/forget-screen/key-3-of-a-controller", test_key_3_of_a_controller);
    g_test_add_func("/forget-screen/an-import", test_an_import);
    return g_test_run();
}
