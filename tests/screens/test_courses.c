#include "songs.h"

#include "base/paths.h"
#include "screens/course/course_attempt.h"
#include "screens/course/course_values.h"
#include "screens/select/select_screen.h"
#include "session/session.h"

#include <unistd.h>

#define RESULT                                                                         \
    "SELECT lamp, trophy, ex_score, max_ex_score, bp, max_combo, charts_cleared FROM " \
    "course_history"

// Opens the game on a table's course of two charts, above two that lack theirs.
static App *open_on_course(void) {
    const char *one = songs_write_chart("one/1.bms", "#TITLE One");
    const char *two = songs_write_chart("two/1.bms", "#TITLE Two");
    g_autofree char *data =
        g_strdup_printf("[{\"level\": 1, \"sha256\": \"%s\"}, {\"level\": 1, \"md5\": \"%032d\","
                        " \"title\": \"Absent\", \"url\": \"http://127.0.0.1/absent.zip\"}]",
                        one, 1);
    g_autofree char *header = g_strdup_printf(
        "{\"name\": \"Demo\", \"symbol\": \"d\", \"data_url\": \"data.json\", \"course\": ["
        "{\"name\": \"First\", \"constraint\": [\"grade_mirror\", \"no_speed\"],"
        " \"trophy\": [{\"name\": \"silver\", \"missrate\": 30, \"scorerate\": 70},"
        "              {\"name\": \"gold\", \"missrate\": 1, \"scorerate\": 90}],"
        " \"charts\": [{\"sha256\": \"%s\"}, {\"sha256\": \"%s\"}]},"
        "{\"name\": \"Second\", \"md5\": [\"%032d\"]},"
        "{\"name\": \"Third\", \"charts\": [{\"md5\": \"%032d\"}, {\"md5\": \"%032d\"},"
        " {\"md5\": \"%032d\"}, {\"md5\": \"%032d\", \"title\": \"Named\"}]}]}",
        one, two, 1, 2, 3, 4, 4);
    g_free(support_write("table/data.json", data));
    g_free(support_write("table/header.json", header));

    App *app = songs_open_folder(false);
    driver_drop(app, "table/header.json");
    driver_press_at_once(app, "escape end up up return end return");
    assert_shown(app, SELECT_HEADING, "Demo › Courses");
    return app;
}

static CourseAttempt *start_attempt(App *app) {
    const ListingRow *row = song_list_selection(select_screen_list(app_top(app))).row;
    GPtrArray *charts = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
    for (size_t i = 0; i < row->chart_count; i++)
        g_ptr_array_add(charts, chart_load(row->charts[i]->path, NULL, NULL, NULL));
    return course_attempt_new(row, charts, SOURCE_SCRIPT, app_settings(app));
}

// Hits the first `hits` of the next chart's four notes, and returns the gauge that it began with.
static double play_next(App *app, CourseAttempt *attempt, int hits) {
    g_auto(SessionRequest) request = course_attempt_next_request(attempt);
    g_assert_cmpint(request.play.scrolling, ==, SCROLLING_FIXED);
    request.events = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    for (int i = 0; i < 2 * hits; i++) {
        KeyEvent event = {1000000 + 125000 * i, (Key)(LANE_1 + 6), i % 2 == 0};
        g_array_append_val(request.events, event);
    }
    Speaker *speaker = app_speaker(app);
    g_autoptr(Session) play = session_new(&request, speaker, app_settings(app));
    double first_gauge = judge_gauge(session_rhythm(play)->judge).percent;
    while (session_phase(play) != PHASE_OVER) {
        speaker_advance(speaker, 100000);
        speaker_update(speaker);
        session_update(play);
        if (session_phase(play) == PHASE_READY)
            session_start(play);
    }
    return first_gauge;
}

static void test_one_gauge_runs_through_the_charts(void) {
    g_autoptr(App) app = open_on_course();
    assert_shown(app, SELECT_COURSE_CONSTRAINTS, "Mirror allowed · Fixed scroll speed");
    settings_set(app_settings(app), SETTING_PLAY_LANES, "random", NULL);
    CourseAttempt *attempt = start_attempt(app);
    g_assert_cmpfloat(play_next(app, attempt, 2), ==, 100);
    g_assert_false(course_attempt_is_over(attempt));
    g_assert_cmpfloat(play_next(app, attempt, 4), ==, 94); // LR2 takes 3 for a miss
    g_assert_true(course_attempt_is_over(attempt));
    course_attempt_free(attempt);
    g_assert_cmpstr(driver_query(RESULT), ==, "normal|silver|12|16|2|4|2");
    g_assert_cmpstr(driver_query("SELECT count(*), count(lamp), max(lanes) FROM play_history"), ==,
                    "2|0|normal");

    attempt = start_attempt(app);
    play_next(app, attempt, 4);
    play_next(app, attempt, 4);
    course_attempt_free(attempt);
    g_assert_cmpstr(driver_query(RESULT " ORDER BY id DESC"), ==, "max|gold|16|16|0|8|2");
}

static void test_a_dead_gauge_ends_it(void) {
    g_autoptr(App) app = open_on_course();
    settings_set(app_settings(app), SETTING_PLAY_GAUGE, "exhard", NULL);
    CourseAttempt *attempt = start_attempt(app);
    play_next(app, attempt, 0);
    g_assert_true(course_attempt_is_over(attempt));
    course_attempt_free(attempt);
    g_assert_cmpstr(driver_query(RESULT), ==, "failed||0|16|8|0|0");
}

static void test_closing_the_window_stores_it(void) {
    g_autoptr(App) app = open_on_course();
    driver_press_at_once(app, "down return"); // lacks its chart
    g_assert_cmpint(app_depth(app), ==, 1);
    g_assert_cmpstr(driver_rows(app, SELECT_COURSE_CHARTS, COURSE_CHART_IS_MISSING), ==, "1");
    driver_press_at_once(app, "up return");
    driver_finish_song(app);
    g_assert_cmpstr(driver_query(RESULT), ==, "failed||0|16|8|0|1");
}

static void test_options_are_shown_as_they_would_be_played(void) {
    g_autoptr(App) app = open_on_course();
    Settings *settings = app_settings(app);
    settings_set(settings, SETTING_PLAY_LANES, "random", NULL);
    settings_set(settings, SETTING_PLAY_GAUGE, "easy", NULL);
    assert_shown(app, SELECT_OPTIONS, "Gauge: Course · Lanes: Normal");
    g_assert_true(driver_value(app, SELECT_HAS_FIXED_SPEED).on);
    driver_press_at_once(app, "down"); // has no constraints
    assert_shown(app, SELECT_OPTIONS, "Gauge: Course · Lanes: Random");
    g_assert_false(driver_value(app, SELECT_HAS_FIXED_SPEED).on);
    settings_set(settings, SETTING_PLAY_LANES, "spiral", NULL);
    assert_shown(app, SELECT_OPTIONS, "Gauge: Course · Lanes: Normal");

    driver_press_at_once(app, "up");
    settings_set(settings, SETTING_PLAY_LANES, "mirror", NULL);
    settings_set(settings, SETTING_PLAY_GAUGE, "hazard", NULL);
    assert_shown(app, SELECT_OPTIONS, "Gauge: EX-hard course · Lanes: Mirror");
}

static void test_missing_charts_are_named(void) {
    g_autofree char *path = scores_default_path();
    g_autofree char *md5 = g_strdup_printf("%032d", 2);
    g_autofree char *sha256 = g_strdup_printf("%064d", 2);
    PlayRecord play = {.source = SCORE_SOURCE_LIVE,
                       .chart = {sha256, md5, .title = "Deleted"},
                       .rules = "lr2",
                       .ln = "ln",
                       .lamp = "easy",
                       .ex_score = 2,
                       .pgreat = 1};
    g_assert_cmpint(scores_save_play(path, &play).status, ==, SAVE_STORED);

    g_autoptr(App) app = open_on_course();
    driver_press_at_once(app, "down");
    g_assert_cmpstr(driver_rows(app, SELECT_COURSE_CHARTS, COURSE_CHART_TITLE), ==, "Absent");
    driver_press_at_once(app, "down");
    g_assert_cmpstr(driver_rows(app, SELECT_COURSE_CHARTS, COURSE_CHART_TITLE), ==,
                    "Deleted|Unknown chart|Named|Named");
}

static void test_truncating_the_library_loses_nothing(void) {
    g_autoptr(App) app = open_on_course();
    CourseAttempt *attempt = start_attempt(app);
    play_next(app, attempt, 2);
    play_next(app, attempt, 4);
    course_attempt_free(attempt);
    driver_press_at_once(app, "escape up return b return");
    driver_finish_song(app);
    app_free(app);

    g_autofree char *library = paths_cache("library.db");
    g_assert_cmpint(truncate(library, 5000), ==, 0);
    app = songs_open_folder(false);
    assert_listed(app, "One|Absent");
    assert_shown(app, SELECT_TABLE_LEVELS, "d1");
    g_assert_true(driver_value(app, SELECT_IS_FAVOURITE).on);
    g_assert_cmpfloat(driver_value(app, SELECT_BEST_EX_SCORE).number, ==, 4);
    g_assert_cmpfloat(driver_value(app, SELECT_LAMP).number, ==, 0); // the last play hit no note
    driver_press_at_once(app, "down");
    assert_shown(app, SELECT_LINK, "http://127.0.0.1/absent.zip");
    driver_press_at_once(app, "escape down return");
    g_assert_cmpfloat(driver_value(app, SELECT_LAMP).number, ==, 1 + LAMP_NORMAL);
    g_assert_cmpstr(driver_rows(app, SELECT_COURSE_TROPHIES, TROPHY_IS_EARNED), ==, "1|0");
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add_func("/courses/one-gauge-runs-through-the-charts",
                    test_one_gauge_runs_through_the_charts);
    g_test_add_func("/courses/a-dead-gauge-ends-it", test_a_dead_gauge_ends_it);
    g_test_add_func("/courses/closing-the-window-stores-it", test_closing_the_window_stores_it);
    g_test_add_func("/courses/options-are-shown-as-they-would-be-played",
                    test_options_are_shown_as_they_would_be_played);
    g_test_add_func("/courses/missing-charts-are-named", test_missing_charts_are_named);
    g_test_add_func("/courses/truncating-the-library-loses-nothing",
                    test_truncating_the_library_loses_nothing);
    return g_test_run();
}
