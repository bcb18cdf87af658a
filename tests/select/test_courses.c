#include "game.h"

#include "base/paths.h"
#include "screens/course/course_attempt.h"
#include "screens/course/course_values.h"
#include "session/session.h"

#include <unistd.h>

#define RESULT                                                                         \
    "SELECT lamp, trophy, ex_score, max_ex_score, bp, max_combo, charts_cleared FROM " \
    "course_history"

// Opens the game on a table's course of two charts, above two that lack theirs.
static Game *open_on_course(void) {
    const char *one = game_write_chart("one/1.bms", "#TITLE One");
    const char *two = game_write_chart("two/1.bms", "#TITLE Two");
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
    g_autofree char *path = support_write("table/header.json", header);

    Game *game = game_open(false);
    game_send(game, (SDL_Event){.drop = {.type = SDL_DROPFILE, .file = path}});
    game_settle(game);
    game_press(game, "escape end up up return end return");
    assert_shown(game, SELECT_HEADING, "Demo › Courses");
    return game;
}

static CourseAttempt *start_attempt(Game *game) {
    const ListingRow *row = song_list_selection(game->select->list).row;
    GPtrArray *charts = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
    for (size_t i = 0; i < row->chart_count; i++)
        g_ptr_array_add(charts, chart_load(row->charts[i]->path, NULL, NULL, NULL));
    return course_attempt_new(row, charts, SOURCE_SCRIPT, app_settings(game->app));
}

// Hits the first `hits` of the next chart's four notes, and returns the gauge that it began with.
static double play_next(Game *game, CourseAttempt *attempt, int hits) {
    g_auto(SessionRequest) request = course_attempt_next_request(attempt);
    g_assert_cmpint(request.play.scrolling, ==, SCROLLING_FIXED);
    request.events = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    for (int i = 0; i < 2 * hits; i++) {
        KeyEvent event = {1000000 + 125000 * i, (Key)(LANE_1 + 6), i % 2 == 0};
        g_array_append_val(request.events, event);
    }
    Speaker *speaker = app_speaker(game->app);
    g_autoptr(Session) play = session_new(&request, speaker, app_settings(game->app));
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
    g_autoptr(Game) game = open_on_course();
    assert_shown(game, SELECT_CONSTRAINTS, "Mirror allowed · Fixed scroll speed");
    settings_set(app_settings(game->app), SETTING_PLAY_LANES, "random", NULL);
    CourseAttempt *attempt = start_attempt(game);
    g_assert_cmpfloat(play_next(game, attempt, 2), ==, 100);
    g_assert_false(course_attempt_is_over(attempt));
    g_assert_cmpfloat(play_next(game, attempt, 4), ==, 94); // LR2 takes 3 for a miss
    g_assert_true(course_attempt_is_over(attempt));
    course_attempt_free(attempt);
    g_assert_cmpstr(game_query(RESULT), ==, "normal|silver|12|16|2|4|2");
    g_assert_cmpstr(game_query("SELECT count(*), count(lamp), max(lanes) FROM play_history"), ==,
                    "2|0|normal");

    attempt = start_attempt(game);
    play_next(game, attempt, 4);
    play_next(game, attempt, 4);
    course_attempt_free(attempt);
    g_assert_cmpstr(game_query(RESULT " ORDER BY id DESC"), ==, "max|gold|16|16|0|8|2");
}

static void test_a_dead_gauge_ends_it(void) {
    g_autoptr(Game) game = open_on_course();
    settings_set(app_settings(game->app), SETTING_PLAY_GAUGE, "exhard", NULL);
    CourseAttempt *attempt = start_attempt(game);
    play_next(game, attempt, 0);
    g_assert_true(course_attempt_is_over(attempt));
    course_attempt_free(attempt);
    g_assert_cmpstr(game_query(RESULT), ==, "failed||0|16|8|0|0");
}

static void test_closing_the_window_stores_it(void) {
    g_autoptr(Game) game = open_on_course();
    game_press(game, "down return"); // lacks its chart
    g_assert_cmpint(app_depth(game->app), ==, 1);
    g_assert_cmpstr(game_rows(game, SELECT_COURSE_CHARTS, COURSE_CHART_IS_MISSING), ==, "1");
    game_press(game, "up return");
    game_finish_song(game);
    g_assert_cmpstr(game_query(RESULT), ==, "failed||0|16|8|0|1");
}

static void test_options_are_shown_as_they_would_be_played(void) {
    g_autoptr(Game) game = open_on_course();
    Settings *settings = app_settings(game->app);
    settings_set(settings, SETTING_PLAY_LANES, "random", NULL);
    settings_set(settings, SETTING_PLAY_GAUGE, "easy", NULL);
    assert_shown(game, SELECT_OPTIONS, "Gauge: Course · Lanes: Normal");
    g_assert_true(game_value(game, SELECT_HAS_FIXED_SPEED).on);
    game_press(game, "down"); // has no constraints
    assert_shown(game, SELECT_OPTIONS, "Gauge: Course · Lanes: Random");
    g_assert_false(game_value(game, SELECT_HAS_FIXED_SPEED).on);
    settings_set(settings, SETTING_PLAY_LANES, "spiral", NULL);
    assert_shown(game, SELECT_OPTIONS, "Gauge: Course · Lanes: Normal");

    game_press(game, "up");
    settings_set(settings, SETTING_PLAY_LANES, "mirror", NULL);
    settings_set(settings, SETTING_PLAY_GAUGE, "hazard", NULL);
    assert_shown(game, SELECT_OPTIONS, "Gauge: EX-hard course · Lanes: Mirror");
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

    g_autoptr(Game) game = open_on_course();
    game_press(game, "down");
    g_assert_cmpstr(game_rows(game, SELECT_COURSE_CHARTS, COURSE_CHART_TITLE), ==, "Absent");
    game_press(game, "down");
    g_assert_cmpstr(game_rows(game, SELECT_COURSE_CHARTS, COURSE_CHART_TITLE), ==,
                    "Deleted|Unknown chart|Named|Named");
}

static void test_truncating_the_library_loses_nothing(void) {
    g_autoptr(Game) game = open_on_course();
    CourseAttempt *attempt = start_attempt(game);
    play_next(game, attempt, 2);
    play_next(game, attempt, 4);
    course_attempt_free(attempt);
    game_press(game, "escape up return b return");
    game_finish_song(game);
    game_close(game);

    g_autofree char *library = paths_cache("library.db");
    g_assert_cmpint(truncate(library, 5000), ==, 0);
    game = game_open(false);
    assert_listed(game, "One|Absent");
    assert_shown(game, SELECT_TABLE_LEVELS, "d1");
    g_assert_true(game_value(game, SELECT_IS_FAVOURITE).on);
    g_assert_cmpfloat(game_value(game, SELECT_BEST_EX_SCORE).number, ==, 4);
    g_assert_cmpfloat(game_value(game, SELECT_LAMP).number, ==, 0); // the last play hit no note
    game_press(game, "down");
    assert_shown(game, SELECT_LINK, "http://127.0.0.1/absent.zip");
    game_press(game, "escape down return");
    g_assert_cmpfloat(game_value(game, SELECT_LAMP).number, ==, 1 + LAMP_NORMAL);
    g_assert_cmpstr(game_rows(game, SELECT_TROPHIES, TROPHY_IS_EARNED), ==, "1|0");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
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
