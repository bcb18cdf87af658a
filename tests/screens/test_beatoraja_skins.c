// The whole game under a pack of beatoraja's, and under ones that break down in mid-song.
#include "screens/play/play_names.h"
#include "screens/select/select_screen.h"
#include "songs.h"
#include "video/picture.h"

#define WORDS "font = {{id = 0, path = 'none.ttf'}}"

// A play skin that says "Lua" and the EX score, and runs `late` in each frame once that is above 0.
static char *write_play_skin(const char *late) {
    g_autofree char *text =
        g_strdup_printf("local state = require('main_state')\n"
                        "local function words()\n"
                        "  if state.exscore() > 0 then %s end\n"
                        "  return 'Lua ' .. state.exscore()\n"
                        "end\n"
                        "return {type = 0, playstart = 500, finishmargin = 2000, " WORDS ",\n"
                        "  text = {{id = 'words', font = 0, value = words}},\n"
                        "  destination = {{id = 'words', dst = {{y = 99, w = 999, h = 20}}}}}",
                        late);
    return support_write("pack/play.luaskin", text);
}

static App *open_select(const char *skin) {
    App *app = driver_new(skin);
    settings_set_on(app_settings(app), SETTING_LIBRARY_WELCOMED, true);
    app_push(app, select_screen_new(app));
    songs_drop_reference(app);
    return app;
}

static App *open_play(const char *skin) {
    App *app = open_select(skin);
    driver_press(app, "return");
    driver_wait_for_scene(app, "play");
    return app;
}

static void play_under_the_default_skin(void) {
    g_autoptr(App) app = open_play(NULL);
    songs_play_reference(app, 0, 4.5);
    driver_finish_song(app);
}

// The same keys must have come to the same score both times.
static void assert_stored_twice(void) {
    g_assert_cmpstr(driver_query("SELECT count(*) FROM play_history WHERE ex_score > 0 "
                                 "GROUP BY ex_score, max_combo, lamp"),
                    ==, "2");
}

static void test_a_play_is_the_same(void) {
    play_under_the_default_skin();
    g_autofree char *skin = write_play_skin("");
    g_autoptr(App) app = open_play(skin);
    songs_play_reference(app, 0, 2.2);
    assert_sees(app, "Lua 2");
    songs_play_reference(app, 2.2, 4.5);
    driver_finish_song(app);
    assert_stored_twice();
}

// Such a skin ends a song five seconds after its last note, and then has a margin of its own.
static void test_the_finish_is_waited_for(void) {
    g_autofree char *skin = write_play_skin("");
    g_autoptr(App) app = open_play(skin);
    songs_play_reference(app, 0, 4.5);
    while (!driver_value(app, PLAY_LAST_NOTE).on)
        driver_wait(app, 0.1);
    driver_wait(app, 6.5 - driver_value(app, PLAY_LAST_NOTE).number);
    assert_scene(app, "play");
    driver_wait_for_scene(app, "result");
}

static void test_a_failure_gives_way(gconstpointer late) {
    play_under_the_default_skin();
    g_autofree char *skin = write_play_skin(late);
    g_autoptr(App) app = open_play(skin);
    songs_play_reference(app, 0, 1.9);
    assert_sees(app, "Lua 0");
    songs_play_reference(app, 1.9, 4.5);
    assert_contains(driver_texts(app), "so the default one takes over");
    assert_contains(driver_texts(app), "Reference");
    driver_finish_song(app);
    assert_stored_twice();
}

static void test_select_takes_clicks_and_keeps_files(void) {
    g_autofree char *skin = support_write(
        "pack/select.luaskin",
        "local state = require('main_state')\n"
        "local function note() io.open(skin_config.get_path('log'), 'w'):write(state.text(10)) "
        "end\n"
        "local log = skin_config and io.open(skin_config.get_path('log'))\n"
        "return {type = 5, " WORDS ",\n"
        "  text = {{id = 'title', font = 0, ref = 12},\n"
        "          {id = 'log', font = 0, constantText = log and 'Noted ' .. log:read()}},\n"
        "  source = {{id = 0, path = 'dot.png'}},\n"
        "  image = {{id = 'gauge', src = 0, act = 40}, {id = 'note', src = 0, act = note}},\n"
        "  destination = {{id = 'title', dst = {{y = 99, w = 999, h = 20}}},\n"
        "                 {id = 'log', dst = {{y = 50, w = 999, h = 20}}},\n"
        "                 {id = 'gauge', dst = {{y = 620, w = 100, h = 100}}},\n"
        "                 {id = 'note', dst = {{x = 100, y = 620, w = 100, h = 100}}}}}");
    g_autofree char *picture = support_scratch_path("pack/dot.png");
    g_autoptr(Picture) dot = picture_new(1, 1);
    g_assert_true(picture_save_png(dot, picture, NULL));
    g_autoptr(App) app = open_select(skin);
    driver_click(app, (DrawPoint){50, 50}, SDL_BUTTON_LEFT, 1);
    g_assert_cmpstr(settings_text(app_settings(app), SETTING_PLAY_GAUGE), !=, "normal");
    driver_click(app, (DrawPoint){50, 50}, SDL_BUTTON_RIGHT, 1);
    assert_setting(app, SETTING_PLAY_GAUGE, "normal");

    driver_click(app, (DrawPoint){150, 50}, SDL_BUTTON_LEFT, 1);
    g_clear_pointer(&app, app_free);
    app = open_select(skin);
    assert_sees(app, "Noted Reference [HYPER]");
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add_func("/beatoraja-skins/a-play-is-the-same", test_a_play_is_the_same);
    g_test_add_func("/beatoraja-skins/finish", test_the_finish_is_waited_for);
    g_test_add_data_func("/beatoraja-skins/hangs", "while true do pcall(print) end",
                         test_a_failure_gives_way);
    g_test_add_data_func("/beatoraja-skins/is-greedy", "pcall(string.rep, 'x', 2^40)",
                         test_a_failure_gives_way);
    g_test_add_data_func("/beatoraja-skins/is-always-slow",
                         "local from = os.clock() while os.clock() < from + 0.03 do end",
                         test_a_failure_gives_way);
    g_test_add_func("/beatoraja-skins/select", test_select_takes_clicks_and_keeps_files);
    return g_test_run();
}
