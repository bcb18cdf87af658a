// What skins are told of tables, stored plays and settings, from song select to the result.
#include "screens/history/history_screen.h"
#include "screens/result/result_names.h"
#include "screens/select/option_controls.h"
#include "screens/select/select_screen.h"
#include "skin/names.h"
#include "songs.h"

#include <SDL.h>

static SkinValue named(App *app, SkinNameKind kind, const char *name, int index) {
    int slot = names_find(scene_names(app_top(app)->class->scene), kind, name, index);
    g_assert_cmpint(slot, !=, NO_SLOT);
    return driver_value(app, slot);
}

#define assert_number(app, name, expected) \
    g_assert_cmpfloat(driver_value(app, name).number, ==, expected)
#define assert_named(app, name, expected) \
    g_assert_cmpfloat(named(app, SKIN_NUMBER, name, NO_INDEX).number, ==, expected)

static void test_a_course_tells_its_stage_and_its_sums(void) {
    g_autoptr(App) app = driver_open(NULL);
    songs_drop_course(app);
    g_assert_true(driver_value(app, SELECT_COURSE_MIRROR).on);
    g_assert_false(driver_value(app, SELECT_COURSE_CLASS).on);
    driver_press(app, "return");
    songs_play_course_chart(app, 3);

    driver_wait_for_scene(app, "play");
    assert_shown(app, CHOSEN_TABLE_NAME, "Demo");
    assert_shown(app, CHOSEN_TABLE_LEVEL, "d2");
    assert_number(app, COURSE_STAGE, 2);
    assert_number(app, COURSE_STAGES, 2);
    g_assert_cmpstr(driver_rows(app, COURSE_STAGE_CHARTS, COURSE_CHART_TITLE), ==, "One|Two");
    songs_play_course_chart(app, 4);

    g_assert_true(named(app, SKIN_FLAG, "cleared", NO_INDEX).on);
    assert_named(app, "total_notes", 8);
    assert_named(app, "poor", 1);
    assert_named(app, "gauge_type", GAUGE_COURSE);
    g_assert_cmpfloat(named(app, SKIN_NUMBER, "late", GRADE_POOR).number, ==, 1);
    SkinSeries gauge = named(app, SKIN_SERIES, "gauge_history", NO_INDEX).series;
    g_assert_cmpfloat(gauge.values[0], ==, 100);
    g_assert_cmpfloat(gauge.values[gauge.count / 2], ==, 97);
    g_assert_cmpfloat(gauge.positions[gauge.count - 1], ==, 1);
    g_assert_cmpfloat(named(app, SKIN_SERIES, "chart_ends", NO_INDEX).series.values[0], ==, 0.5);
}

static void test_a_replay_knows_its_level(void) {
    g_autoptr(App) app = driver_open(NULL);
    songs_drop_course(app);
    driver_press(app, "return");
    songs_play_course_chart(app, 3);
    app_push(app, history_screen_new(app, NULL));
    driver_wait_for_text(app, "Watch replay");
    driver_press(app, "return");
    assert_scene(app, "play");
    assert_shown(app, CHOSEN_TABLE_NAME, "Demo");
    assert_shown(app, CHOSEN_TABLE_LEVEL, "d1");
}

static void test_a_play_comes_back_to_song_select(void) {
    songs_write_chart("one/1.bms", "#TITLE One\n#00203:78");
    App *app = songs_open_folder(false);
    driver_drop(app, "songs/one");
    driver_wait(app, 0.3);
    assert_shown(app, SONG_TITLE, "One");
    assert_number(app, SONG_KEY_NOTES, 4);
    assert_number(app, CHOSEN_GAUGE_TOTAL, 160);
    assert_number(app, CAREER_PLAYS, 0);
    assert_number(app, CLOCK_YEAR, 2026);
    assert_number(app, CLOCK_MINUTE, 34);
    g_assert_cmpint(driver_value(app, SONG_TEMPO).series.count, ==, 2);

    driver_press(app, "return");
    driver_wait_for_scene(app, "play");
    for (int i = 0; i < 4; i++) {
        driver_wait_for_song(app, 0.955 + 0.25 * i);
        driver_queue_keys("v");
    }
    driver_wait_for_scene(app, "result");
    driver_wait(app, 1);
    double greats = driver_value(app, SCORE_GREAT).number;
    double early = driver_value(app, SCORE_EARLY + GRADE_GREAT).number;
    g_assert_cmpfloat(early, >, 0);
    assert_number(app, CAREER_PLAYS, 1);
    driver_press(app, "f8");
    g_assert_true(driver_value(app, RESULT_IS_FAVOURITE).on);

    songs_leave_result(app, "result", "select");
    driver_wait(app, 0.5);
    g_assert_true(driver_value(app, SELECT_IS_FAVOURITE).on);
    g_assert_true(driver_value(app, SELECT_HAS_REPLAY).on);
    assert_number(app, SELECT_BEST_GRADES + GRADE_GREAT, greats);
    assert_number(app, SELECT_BEST_EARLY + GRADE_GREAT, early);
    assert_number(app, SELECT_CLEARS, 1);
    assert_number(app, CAREER_CLEARS, 1);
    assert_number(app, CAREER_GRADES + GRADE_GREAT, greats);
    app_free(app);
}

static void test_a_skins_buttons_change_settings(void) {
    g_autofree char *skin =
        support_write("mine/select.skin", "text(title) {y: 400}\n"
                                          "button(id: sort_order_next) {w: 100, h: 100}\n"
                                          "button(id: toggle_lift) {x: 100, w: 100, h: 100}\n"
                                          "button(id: key_volume) {y: 200, w: 1000, h: 100}\n");
    g_autoptr(App) app = driver_open(skin);
    driver_click(app, (DrawPoint){50, 50}, SDL_BUTTON_LEFT, 1);
    driver_click(app, (DrawPoint){150, 50}, SDL_BUTTON_LEFT, 1);
    assert_number(app, SELECT_SORT_ORDER, 1);
    g_assert_true(driver_value(app, OPTION_LIFT_ON).on);
    driver_hold_button(app, (DrawPoint){300, 250});
    assert_number(app, OPTION_KEY_VOLUME, 30);
    driver_point(app, (DrawPoint){750, 250}, SDL_BUTTON_LMASK);
    assert_setting(app, SETTING_AUDIO_KEY_VOLUME, "75");
}

static void test_held_panels_step_and_repeat(void) {
    g_autoptr(Settings) settings = settings_new();
    HeldPanels panels = {0};
    InputEvent six = {INPUT_KEY, .key = (Key)(LANE_1 + 5), .down = true};
    g_assert_false(held_panels_take(&panels, &six, settings, 0));
    held_panels_hold(&panels, false, true, 0);
    g_assert_true(held_panels_take(&panels, &six, settings, 0));
    held_panels_update(&panels, settings, 900000);
    g_assert_true(settings_is_on(settings, SETTING_ASSIST_BPM_GUIDE));

    held_panels_hold(&panels, true, true, 1000000);
    held_panels_take(&panels, &six, settings, 1000000);
    held_panels_update(&panels, settings, 1100000);
    g_assert_cmpint(settings_int(settings, SETTING_LANE_GREEN_NUMBER), ==, 301);
    held_panels_update(&panels, settings, 1500000);
    six.down = false;
    held_panels_take(&panels, &six, settings, 1500000);
    held_panels_update(&panels, settings, 2000000);
    g_assert_cmpint(settings_int(settings, SETTING_LANE_GREEN_NUMBER), ==, 302);

    SkinValue values[SELECT_NAME_COUNT] = {0};
    held_panels_fill(&panels, 2000000, values);
    g_assert_true(values[SELECT_PANEL3_ON].on && values[SELECT_PANEL2_OFF].number == 1);
    g_assert_false(values[SELECT_PANEL1_OFF].on || values[SELECT_PANEL2_ON].on);

    held_panels_hold(&panels, true, false, 3000000);
    InputEvent three = {INPUT_KEY, .key = (Key)(LANE_1 + 2), .down = true};
    held_panels_take(&panels, &three, settings, 3000000);
    g_assert_cmpstr(settings_text(settings, SETTING_PLAY_GAUGE), ==, "hard");
}

static App *open_under_a_foreign_skin(void) {
    g_autofree char *skin = support_write(
        "pack/select.json", "{\"type\": 5, \"name\": \"Bare\", "
                            "\"destination\": [{\"id\": -110, \"dst\": [{\"w\": 9, \"h\": 9}]}]}");
    App *app = driver_new(skin);
    settings_set_on(app_settings(app), SETTING_LIBRARY_WELCOMED, true);
    app_push(app, select_screen_new(app));
    driver_wait(app, 1);
    return app;
}

static void test_a_controller_starts_a_shmup_under_a_foreign_skin(void) {
    g_autoptr(App) app = open_under_a_foreign_skin();
    songs_write_chart("one/1.bms", "#TITLE One");
    driver_drop(app, "songs/one");
    driver_wait(app, 0.3);
    assert_shown(app, SONG_TITLE, "One");
    driver_press(app, "w z"); // the menu, and its first item
    driver_press(app, "up z");
    driver_wait_for_scene(app, "shmup");
    assert_setting(app, SETTING_ASSIST_WIDE_WINDOWS, "off");
}

static void test_a_foreign_skins_panels_show_while_held(void) {
    g_autoptr(App) app = open_under_a_foreign_skin();
    driver_press(app, "+q x down");
    g_assert_true(driver_value(app, SELECT_PANEL1_ON).on && !driver_value(app, SELECT_PANEL).on);
    assert_setting(app, SETTING_PLAY_GAUGE, "hard");
    assert_setting(app, SETTING_PLAY_PACEMAKER, "a");
    driver_press(app, "-q +w z -w");
    assert_setting(app, SETTING_ASSIST_WIDE_WINDOWS, "on");
    g_assert_true(driver_value(app, SELECT_PANEL2_OFF).on && !driver_value(app, SELECT_PANEL).on);
    assert_scene(app, "select");

    driver_press(app, "w"); // a tap opens our own menu
    g_assert_true(driver_value(app, SELECT_PANEL).on);
    driver_press(app, "escape");
    g_assert_false(driver_value(app, SELECT_PANEL).on);
}

// Skins of beatoraja's hang the title and the stage picture on this timer.
static void test_the_selections_timer_runs_without_a_move(void) {
    g_autofree char *skin = support_write(
        "pack/select.luaskin",
        "return {type = 5, name = 'Late', font = {{id = 0, path = 'none.ttf'}},"
        "text = {{id = 'title', font = 0, size = 20, ref = 10}},"
        "destination = {{id = 'title', timer = 11, dst = {{y = 99, w = 400, h = 20}}}}}");
    songs_write_chart("one/1.bms", "#TITLE One");
    App *app = driver_new(skin);
    settings_set_on(app_settings(app), SETTING_LIBRARY_WELCOMED, true);
    app_push(app, select_screen_new(app));
    driver_wait(app, 1);
    g_assert_false(driver_value(app, SELECT_CURSOR_MOVE).on);
    assert_sees(app, driver_value(app, SONG_TITLE).text);

    driver_drop(app, "songs/one");
    driver_wait_for_text(app, "One");
    driver_wait(app, 2);
    g_assert_cmpfloat(driver_value(app, SELECT_SELECTION).number, >=, 2);
    driver_press(app, "escape");
    driver_wait(app, 0.3);
    g_assert_cmpfloat(driver_value(app, SELECT_SELECTION).number, <, 2);
    app_free(app);
}

static void test_rows_have_their_tempo_flags_and_banner(void) {
    g_free(support_write("songs/one/b.svg",
                         "<svg xmlns='http://www.w3.org/2000/svg' width='300' height='80'/>"));
    songs_write_chart("one/1.bms", "#TITLE One\n#BANNER b.svg\n#00251:0101");
    songs_write_chart("two/1.bms", "#TITLE Two\n#BANNER lost.png");
    g_autofree char *skin = support_write(
        "mine/select.skin", "text(title)\nlist(id: songs) {"
                            "text('{row.title} {row.bpm} {row.has_long_notes} {row.banner}')}");
    g_autoptr(App) app = driver_open(skin);
    driver_drop(app, "songs");
    driver_wait_for_text(app, "One 240 1 1");
    assert_sees(app, "Two 240 0 0");
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add_func("/values/course", test_a_course_tells_its_stage_and_its_sums);
    g_test_add_func("/values/replay", test_a_replay_knows_its_level);
    g_test_add_func("/values/select-and-result", test_a_play_comes_back_to_song_select);
    g_test_add_func("/values/buttons", test_a_skins_buttons_change_settings);
    g_test_add_func("/values/held-panels", test_held_panels_step_and_repeat);
    g_test_add_func("/values/foreign-panels", test_a_foreign_skins_panels_show_while_held);
    g_test_add_func("/values/foreign-shmup", test_a_controller_starts_a_shmup_under_a_foreign_skin);
    g_test_add_func("/values/selection", test_the_selections_timer_runs_without_a_move);
    g_test_add_func("/values/rows", test_rows_have_their_tempo_flags_and_banner);
    return g_test_run();
}
