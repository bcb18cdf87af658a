// The shmup's side of song select, and tours, as a player meets them.
#include "history/verify.h"
#include "screens/shmup/shmup_names.h"
#include "songs.h"

#define TOURS \
    "SELECT count(*), name, difficulty, ship, lamp, stages_cleared, stages FROM tour_history"

static const char *shown_levels(App *app) {
    return driver_rows(app, SELECT_SONGS, SELECT_ROW_LEVEL);
}

// With no key pressed, so the ship is hit now and then.
static void drift_through_stage(App *app) {
    driver_press(app, "return");
    driver_wait_for_song(app, 0);
    driver_skip_to_result(app);
    driver_wait(app, 0.6);
    driver_press(app, "r backspace p"); // a tour has no retry and no practice
    assert_scene(app, "shmup_result");
    driver_press(app, "return");
    driver_wait_for_scene(app, "tour");
    driver_wait(app, 0.5);
}

static void start_tour(App *app) {
    driver_press(app, "return");
    driver_wait_for_scene(app, "tour");
    driver_wait(app, 0.5);
}

static void test_a_flight_leaves_its_lamp_and_grade(void) {
    g_autoptr(App) app = songs_open_for_shmup();
    assert_listed(app, "Breeze|Calm|Storm");
    driver_queue_keys("down return");
    driver_wait_for_scene(app, "shmup");
    g_assert_cmpfloat(driver_value(app, SHMUP_HEALTH).number, ==, 1); // with no stage yet
    driver_wait_for_song(app, 1);
    int flown_rating = (int)driver_value(app, RUN_RATING).number;
    songs_leave_result(app, "shmup_result", "select");
    driver_wait(app, 0.5);
    g_assert_cmpstr(driver_query("SELECT title, cleared FROM stage_history"), ==, "Calm|1");
    g_assert_cmpfloat(driver_value(app, SELECT_LAMP).number, >=, LISTING_CLEARED_RANK);
    g_assert_true(driver_value(app, SELECT_HAS_BEST).on);
    g_assert_cmpfloat(driver_value(app, SELECT_STAGE_BEST_SCORE).number, ==,
                      g_ascii_strtod(driver_query("SELECT score FROM stage_history"), NULL));
    g_assert_cmpfloat(driver_value(app, SONG_LEVEL).number, ==, flown_rating);
    g_assert_false(driver_value(app, SELECT_STAGE_ESTIMATES + 1).on);

    driver_press(app, "r");
    driver_wait_for_scene(app, "shmup");
    g_assert_true(driver_value(app, RUN_REPLAY).on);
    driver_press(app, "escape");
    driver_wait_for_scene(app, "select");

    driver_press(app, "tab right escape"); // hyper has its own lamps and replays
    g_assert_false(driver_value(app, SELECT_HAS_REPLAY).on);
    g_assert_cmpstr(driver_rows(app, SELECT_SONGS, SELECT_ROW_LAMP), ==, "0|0|0");
    driver_press(app, "tab left escape k"); // and so has the rhythm game
    g_assert_cmpstr(driver_rows(app, SELECT_SONGS, SELECT_ROW_LAMP), ==, "0|0|0");
    g_assert_cmpstr(shown_levels(app), ==, "22|23|21");
    driver_press(app, "slash");
    driver_type(app, "stage_lamp>=easy");
    assert_listed(app, "Calm");
}

static void test_a_stage_file_shows_its_own_rating(void) {
    g_autoptr(App) app = driver_open(NULL);
    songs_drop_reference(app);
    driver_press(app, "slash");
    driver_type(app, "raid reference");
    assert_listed(app, "Raid");
    driver_press(app, "return");
    const char *in_row = shown_levels(app);
    driver_press(app, "return");
    driver_wait_for_scene(app, "shmup");
    driver_wait_for_song(app, 0.5);
    g_autofree char *in_flight = g_strdup_printf("%.0f", driver_value(app, RUN_RATING).number);
    g_assert_cmpstr(in_row, ==, in_flight);
    g_assert_cmpstr(in_row, !=, "7"); // its chart's level
}

// W is Select, Q is Start, Ctrl the turntable, and Z S X D are keys 1 to 4.
static void test_a_controller_turns_the_list_and_sets_the_options(void) {
    g_autoptr(App) app = driver_open(NULL);
    songs_drop_reference(app);
    driver_press(app, "w left-ctrl z");
    g_assert_true(driver_value(app, SELECT_IS_FLYING).on);
    driver_press(app, "+q s x d -q");
    assert_setting(app, SETTING_SHMUP_NO_FAIL, "on");
    assert_setting(app, SETTING_PLAY_GAUGE, "normal");
    driver_press(app, "z");
    driver_wait_for_song(app, 0);
    driver_finish_song(app);
    g_assert_cmpstr(driver_query("SELECT difficulty, ship, no_fail FROM stage_history"), ==,
                    "easy|echo|1");
}

static void assert_all_verify(int runs) {
    g_autoptr(ScoreDb) scores = scores_open_own(NULL);
    g_auto(Verification) verification = {0};
    g_assert_true(verify_scores(scores, &(ScoreFilter){0}, &verification, NULL));
    g_assert_cmpint(verification.runs, ==, runs);
    g_assert_cmpint(verification.problems->len, ==, 0);
}

static void test_health_is_carried_and_all_is_stored(void) {
    g_autoptr(App) app = songs_open_for_shmup();
    songs_make_tour(app);
    assert_sees(app, "Daily tour\n2026-03-01");
    g_assert_false(driver_value(app, SELECT_IS_DAILY).on); // the new tour is selected
    driver_press(app, "tab left escape");
    start_tour(app);
    assert_sees(app, "STAGE 1 OF 3");
    for (int stage = 0; stage < 3; stage++)
        drift_through_stage(app);
    assert_sees(app, "TOUR CLEAR");
    g_assert_cmpstr(driver_query(TOURS), ==, "1|Calm → Breeze → Storm|easy|chord|easy|3|3");
    g_assert_cmpstr(
        driver_query("SELECT count(*), max(start_health), min(start_health) < 100,"
                     "  sum(run.score) = tour.score, sum(run.hits) = tour.hits"
                     " FROM stage_history AS run JOIN tour_history AS tour USING (tour)"),
        ==, "3|100|1|1|1");
    assert_all_verify(3);

    driver_press(app, "return");
    assert_scene(app, "select");
    g_assert_cmpfloat(driver_value(app, SELECT_STAGE_BEST_SCORE).number, ==,
                      g_ascii_strtod(driver_query("SELECT score FROM tour_bests"), NULL));
    g_assert_true(driver_value(app, SELECT_STAGE_CLEARED).on);
    driver_press(app, "k"); // the rhythm game has no such folder
    assert_sees(app, "All songs");
}

static void test_a_lost_ship_ends_it(void) {
    g_autoptr(App) app = songs_open_for_shmup();
    driver_press(app, "end e e e e e e i");
    driver_click_text(app, "Save the new tour");
    driver_wait_for_text(app, "Storm → Storm → Storm → Storm → Storm");
    driver_press(app, "tab right escape");
    start_tour(app);
    while (!driver_sees(app, "TOUR FAILED") && !driver_sees(app, "TOUR CLEAR"))
        drift_through_stage(app);
    g_assert_cmpstr(driver_query("SELECT lamp, health, stages_cleared < 5 FROM tour_history"), ==,
                    "failed|0|1");
}

static void test_ways_of_leaving(void) {
    App *app = songs_open_for_shmup();
    songs_make_tour(app);
    start_tour(app);
    driver_press(app, "escape");
    assert_scene(app, "select");
    g_assert_cmpstr(driver_query("SELECT count(*) FROM tour_history"), ==, "0");

    start_tour(app);
    driver_press(app, "return");
    driver_wait_for_song(app, 1);
    driver_press(app, "backspace escape r down return"); // no retry, and the menu passes over it
    driver_wait_for_text(app, "TOUR FAILED");
    driver_wait(app, 0.6);
    driver_press(app, "return");

    start_tour(app);
    drift_through_stage(app);
    app_free(app);
    g_assert_cmpstr(driver_query("SELECT lamp, stages_cleared FROM tour_bests"), ==, "failed|1");
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add_func("/tours/a-flight-leaves-its-lamp-and-grade",
                    test_a_flight_leaves_its_lamp_and_grade);
    g_test_add_func("/tours/a-stage-file-shows-its-own-rating",
                    test_a_stage_file_shows_its_own_rating);
    g_test_add_func("/tours/a-controller-turns-the-list-and-sets-the-options",
                    test_a_controller_turns_the_list_and_sets_the_options);
    g_test_add_func("/tours/health-is-carried-and-all-is-stored",
                    test_health_is_carried_and_all_is_stored);
    g_test_add_func("/tours/a-lost-ship-ends-it", test_a_lost_ship_ends_it);
    g_test_add_func("/tours/ways-of-leaving", test_ways_of_leaving);
    return g_test_run();
}
