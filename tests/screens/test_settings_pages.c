#include "menu_driver.h"

#include "app/menu.h"
#include "app/screen.h"
#include "base/profiles.h"
#include "screens/browser_screen.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <sqlite3.h>

static void test_every_setting_has_a_row(void) {
    g_autoptr(App) app = menu_driver_open(SETTINGS_PAGE_FOLDERS);
    bool has_row[SETTING_COUNT] = {0};
    for (int page = 0; page < SETTINGS_PAGE_COUNT; page++, menu_driver_press(app, "Tab")) {
        const Rows *rows = &((Menu *)app_top(app))->rows;
        for (int i = 0; i < rows_count(rows); i++) {
            const Row *row = rows_at(rows, i);
            has_row[row->id] |= g_strcmp0(row->help, setting_get(row->id)->help) == 0 ||
                                g_str_equal(row->label, setting_get(row->id)->label);
        }
    }
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (!has_row[id] && !g_str_has_prefix(setting_get(id)->key, "skins."))
            g_test_fail_printf("no page has %s", setting_get(id)->key);
}

static void test_values_by_keyboard(void) {
    g_autoptr(App) app = menu_driver_open(SETTINGS_OVERVIEW);
    menu_driver_press(app, "End Up Up Up Up Up Up Return Down Down Right Right");
    g_assert_cmpstr(menu_driver_selected(app)->text, ==, "Easy");
    menu_driver_press(app,
                      "Return Down Down Escape"); // looking through the choices changes nothing
    g_assert_cmpstr(menu_driver_selected(app)->text, ==, "Easy");

    menu_driver_press(app, "Tab Down Return");
    menu_driver_type(app, "9000");
    g_assert_true(menu_driver_sees(app, "Type a number from 30 to 3000."));
    menu_driver_press(app, "Escape Return");
    menu_driver_type(app, "２８５");
    menu_driver_select(app, "Cover height");
    menu_driver_press(app, "Return");
    menu_driver_type(app, "333");
    menu_driver_press(app, "Right");
    menu_driver_select(app, "Lift");
    menu_driver_press(app, "Return Down Left Left Delete Escape Escape");
    g_assert_cmpint(app_depth(app), ==, 0);
    g_clear_pointer(&app, app_free);
    menu_driver_assert_saved("play.gauge", "easy");
    menu_driver_assert_saved("lane.green_number", "285");
    menu_driver_assert_saved("lane.cover", "340");
    menu_driver_assert_saved("lane.lift_on", "on");
    menu_driver_assert_saved("lane.lift", "100");
}

static void test_paths_as_people_paste_them(void) {
    g_autofree char *in_home = g_canonicalize_filename("bms", g_get_home_dir());
    const char *const cases[][2] = {
        {"  /a/b c/ \n", "/a/b c"},
        {"\"/a/b c\"", "/a/b c"},
        {"'/a/b'", "/a/b"},
        {"file:///a/b%20c", "/a/b c"},
        {"../x", "/x"},
        {"~/bms", in_home},
        {"~x", "/here/~x"},
        {"\"c:\\bms\\曲\\\"", SUPPORT_IS_WINDOWS ? "C:/bms/曲" : "/here/c:\\bms\\曲\\"},
        {"d:", SUPPORT_IS_WINDOWS ? "D:/" : "/here/d:"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = browser_path_from_text(cases[i][0], "/here");
        g_autofree char *expected = g_strdelimit(g_strdup(cases[i][1]), "/", G_DIR_SEPARATOR);
        g_assert_cmpstr(path, ==, expected);
    }
}

static char *make_in_home(const char *name) {
    char *path = g_canonicalize_filename(name, g_get_home_dir());
    g_assert_cmpint(g_mkdir_with_parents(path, 0700), ==, 0);
    return path;
}

static void test_song_folders(void) {
    g_free(make_in_home("art"));
    g_free(make_in_home("Songs/pack10"));
    g_autofree char *pack = make_in_home("Songs/pack2");
    g_autofree char *other = make_in_home("東方");
    g_autoptr(App) app = menu_driver_open(SETTINGS_PAGE_FOLDERS);

    menu_driver_press(app, "Return S O Right Down Down Down");
    g_assert_cmpstr(menu_driver_selected(app)->label, ==, "pack2");
    menu_driver_press(app, "Left");
    g_assert_cmpstr(menu_driver_selected(app)->label, ==, "Songs");
    menu_driver_press(app, "Return P Return Return");
    menu_driver_assert_saved("library.folders", pack);

    menu_driver_press(app, "Down Return");
    menu_driver_type(app, "~/東");
    g_assert_true(menu_driver_sees(app, "There is no such folder."));
    menu_driver_type(app, "方");
    menu_driver_press(app, "Down Delete Escape Delete");
    g_assert_true(menu_driver_sees(app, "Take this folder off the list?"));
    menu_driver_press(app, "Return Escape");
    g_assert_cmpint(app_depth(app), ==, 0);
    menu_driver_assert_saved("library.folders", other);
    g_assert_true(g_file_test(pack, G_FILE_TEST_IS_DIR));
}

static void test_tables(void) {
    g_autofree char *header = support_write(
        "header.json", "{\"name\": \"Moons\", \"symbol\": \"m\", \"data_url\": \"data.json\"}");
    g_free(support_write("data.json",
                         "[{\"level\": \"1\", \"md5\": \"0123456789abcdef0123456789abcdef\"}]"));
    g_autoptr(App) app = menu_driver_open(SETTINGS_PAGE_TABLES);
    menu_driver_press(app, "Return");
    menu_driver_type(app, "moons");
    g_assert_true(menu_driver_sees(app, "That is neither a file"));
    menu_driver_press(app, "Escape Return");
    menu_driver_type(app, header);
    menu_driver_await(app, "1 chart");
    menu_driver_select(app, "Moons");
    menu_driver_press(app, "Delete Return");
    while (menu_driver_sees(app, "1 chart"))
        app_frame(app);
    g_autoptr(ProgramRun) list = support_run("table", "list", "--json", NULL);
    g_assert_cmpstr(list->out, ==, "");
}

static char *make_lr2_scores(const char *name) {
    char *path = support_scratch_path(name);
    sqlite3 *lr2 = NULL;
    sqlite3_open(path, &lr2);
    g_assert_cmpint(sqlite3_exec(lr2,
                                 "CREATE TABLE score AS SELECT '0123456789abcdef0123456789abcdef' "
                                 "hash, 4 clear, 30 perfect, 9 great, 49 totalnotes, 20 maxcombo, "
                                 "4 minbp, 2 playcount",
                                 NULL, NULL, NULL),
                    ==, SQLITE_OK);
    sqlite3_close(lr2);
    return path;
}

static void test_import(void) {
    g_free(make_lr2_scores("LR2/me.db"));
    g_free(make_lr2_scores("LR2/sister.db"));
    g_autofree char *path = support_scratch_path("LR2");
    g_autoptr(App) app = menu_driver_open(SETTINGS_PAGE_IMPORT);
    menu_driver_select(app, "Import scores only…");
    menu_driver_press(app, "Return");
    menu_driver_select(app, "Type or paste a path…");
    menu_driver_press(app, "Return");
    menu_driver_type(app, path);
    menu_driver_await(app, "sister");
    menu_driver_select(app, "sister");
    menu_driver_press(app, "Return");
    menu_driver_await(app, "Here already");
    g_autoptr(ProgramRun) imports = support_run("scores", "imports", "--json", NULL);
    g_assert_cmpuint(json_array_size(imports->lines), ==, 1);
    g_assert_cmpstr(support_text(imports, "name"), ==, "sister");
    g_autoptr(ProgramRun) best = support_run("scores", "best", "--json", NULL);
    g_assert_cmpstr(support_text(best, "lamp"), ==, "hard");
    g_assert_cmpfloat(support_number(best, "ex_score"), ==, 69);
}

static void drop(App *app, const char *path) {
    SDL_Event event = {.type = SDL_DROPFILE};
    g_assert_cmpint(SDL_asprintf(&event.drop.file, "%s", path), >, 0); // the app frees it
    SDL_PushEvent(&event);
    app_frame(app);
}

static void test_takeover(void) {
    g_free(make_lr2_scores("LR2/LR2files/Database/Score/me.db"));
    g_free(make_lr2_scores("LR2/LR2files/Database/Score/sister.db"));
    g_free(support_write("LR2/bms/readme.txt", ""));
    g_free(support_write(
        "LR2/LR2files/Config/config.xml",
        "<config><jukebox><path>bms\\</path><path>Q:\\lost</path></jukebox></config>"));
    g_autofree char *program = support_write("LR2/LR2body.exe", "");
    g_autoptr(App) app = menu_driver_open(SETTINGS_PAGE_SOUND);
    drop(app, program);
    menu_driver_await(app, "sister");
    g_assert_cmpstr(menu_driver_selected(app)->label, ==, "me");
    menu_driver_press(app, "Return");
    menu_driver_await(app, "NOT TAKEN");
    assert_contains(menu_driver_select(app, "Q:\\lost")->help, "is drive Q: plugged in?");
    g_autofree char *songs = support_scratch_path("LR2/bms");
    menu_driver_assert_saved("library.folders", songs);
    g_autoptr(ProgramRun) imports = support_run("scores", "imports", "--json", NULL);
    g_assert_cmpstr(support_text(imports, "name"), ==, "me");
}

static void write_skin_file(const char *name, const char *text) {
    g_autofree char *path =
        g_build_filename(g_get_user_data_dir(), "beatfall/skins/mine", name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

// Until the selected row offers it: skins are listed in the background.
static void await_choice(App *app, const char *label) {
    while (!g_strv_contains((const char *const *)menu_driver_selected(app)->choices, label))
        app_frame(app);
}

static void test_skin_options(void) {
    write_skin_file("a.inc", "text('from a')");
    write_skin_file("b.inc", "text('from b')");
    write_skin_file("play.skin", "#OPTION \"Side\", $left: \"Port\", $right: \"Starboard\"\n"
                                 "#FILE \"Part\", $part: \".*inc\", \"a.inc\"\n#INCLUDE $part\n"
                                 "text($left ? 'to the left' : 'to the right')\n");
    g_autoptr(App) app = menu_driver_open(SETTINGS_PAGE_SKINS);
    await_choice(app, "mine");
    for (int tries = 0; tries < 10 && !g_str_equal(menu_driver_selected(app)->text, "mine");
         tries++)
        menu_driver_press(app, "Right");
    menu_driver_await(app, "to the left");
    menu_driver_select(app, "Side");
    menu_driver_press(app, "Right Down Right");
    menu_driver_await(app, "to the right");
    menu_driver_await(app, "from b");
    g_clear_pointer(&app, app_free);

    menu_driver_assert_saved("display.skin", "mine");
    app = menu_driver_open(SETTINGS_PAGE_SKINS);
    g_assert_cmpstr(menu_driver_select(app, "Side")->text, ==, "Starboard");
    g_assert_cmpstr(menu_driver_select(app, "Part")->text, ==, "b.inc");
}

#define LUA_SKIN(type, name)                                                            \
    "local side = skin_config and skin_config.option.Side\n"                            \
    "local width = skin_config and skin_config.offset.Width.w\n"                        \
    "return {type = " type ", name = '" name "', w = 1280, h = 720,\n"                  \
    "  category = {{name = 'Layout', item = {'a'}}, {name = 'Sizes', item = {'b'}}},\n" \
    "  property = {{name = 'Side', category = 'a', def = 'Starboard',\n"                \
    "    item = {{name = 'Port', op = 900}, {name = 'Starboard', op = 901}}}},\n"       \
    "  offset = {{name = 'Width', id = 40, category = 'b', w = true}},\n"               \
    "  font = {{id = 0, path = 'absent.ttf'}},\n"                                       \
    "  text = {{id = 't', font = 0, size = 40,\n"                                       \
    "    constantText = '" name " ' .. tostring(side) .. ' ' .. tostring(width)}},\n"   \
    "  destination = {{id = 't', dst = {{x = 0, y = 0, w = 900, h = 40}}}}}"

static void choose(App *app, const char *row, const char *label) {
    menu_driver_select(app, row);
    await_choice(app, label);
    while (!g_str_equal(menu_driver_selected(app)->text, label))
        menu_driver_press(app, "Right");
}

static void test_a_skin_for_each_screen(void) {
    g_free(support_write("Moon/play/seven.luaskin", LUA_SKIN("0", "Seven")));
    g_free(support_write("Moon/play/five.luaskin", LUA_SKIN("1", "Five")));
    g_free(support_write("Moon/result/result.luaskin", LUA_SKIN("7", "Outcome")));
    g_autofree char *pack = support_scratch_path("Moon");
    write_skin_file("play.skin", "text('my own')");
    g_autoptr(App) app = menu_driver_open(SETTINGS_PAGE_SKINS);
    drop(app, pack);
    choose(app, "Skin", "mine");
    choose(app, "This screen's skin", "Moon");
    menu_driver_await(app, "Seven 901 0");
    g_assert_true(menu_driver_sees(app, "Layout"));
    g_assert_false(row_is_changed(menu_driver_select(app, "Side")));
    menu_driver_press(app, "Left");
    menu_driver_select(app, "Width - w");
    menu_driver_press(app, "Left Left Left");
    menu_driver_await(app, "Seven 900 -3");

    choose(app, "Key mode", "5 keys");
    menu_driver_await(app, "my own");
    choose(app, "Screen", "Result");
    choose(app, "This screen's skin", "Moon");
    menu_driver_await(app, "Outcome 901 0");
    g_clear_pointer(&app, app_free);
    menu_driver_assert_saved("display.skin", "mine");
    menu_driver_assert_saved("skins.play_7k", "Moon/play/seven.luaskin");
    menu_driver_assert_saved("skins.play_5k", "");
    menu_driver_assert_saved("skins.result", "Moon/result/result.luaskin");

    app = menu_driver_open(SETTINGS_PAGE_SKINS);
    menu_driver_await(app, "Seven 900 -3");
    menu_driver_select(app, "This screen's skin");
    menu_driver_press(app, "Delete");
    menu_driver_await(app, "my own");
}

static void test_language_changes_at_once(void) {
    g_autoptr(App) app = menu_driver_open(SETTINGS_PAGE_DISPLAY);
    menu_driver_select(app, "Language");
    menu_driver_press(app, "Left");
    menu_driver_await(app, "設定");
    g_assert_false(menu_driver_sees(app, "Settings"));
    menu_driver_press(app, "Left");
    menu_driver_await(app, "Settings");
    g_assert_false(menu_driver_sees(app, "設定"));
}

static void test_one_modes_lane_order_without_typing(void) {
    g_autoptr(App) app = menu_driver_open(SETTINGS_PAGE_PLAY);
    menu_driver_select(app, "For key mode");
    menu_driver_press(app, "Right");
    g_assert_cmpstr(menu_driver_selected(app)->text, ==, "5 keys");
    menu_driver_select(app, "Fixed lane order");
    menu_driver_press(app, "Return");
    menu_driver_select(app, "Key 1 plays lane");
    menu_driver_press(app, "Right");
    menu_driver_press(app, "Down Right Right"); // past lane 2, which key 1 keeps
    const Settings *settings = app_settings(app);
    g_assert_cmpstr(settings_text_in_mode(settings, SETTING_PLAY_ORDER, MODE_5K), ==, "24135");
    g_assert_cmpstr(settings_text_in_mode(settings, SETTING_PLAY_ORDER_ON, MODE_7K), ==, "off");
}

static void test_changing_to_a_new_profile(void) {
    App *app = menu_driver_open(SETTINGS_PAGE_PROFILES);
    menu_driver_select(app, "Add a profile");
    menu_driver_press(app, "Return");
    menu_driver_select(app, "Player 2");
    menu_driver_key(app, SDL_SCANCODE_RETURN, true);
    g_assert_true(app_finish(app));
    g_assert_cmpstr(profile_current(), ==, "Player 2");
    g_assert_true(profile_use(PROFILE_FIRST, NULL));
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/settings-pages/every-setting", test_every_setting_has_a_row);
    g_test_add_func("/settings-pages/keyboard", test_values_by_keyboard);
    g_test_add_func("/settings-pages/paths", test_paths_as_people_paste_them);
    g_test_add_func("/settings-pages/folders", test_song_folders);
    g_test_add_func("/settings-pages/tables", test_tables);
    g_test_add_func("/settings-pages/import", test_import);
    g_test_add_func("/settings-pages/skins", test_skin_options);
    g_test_add_func("/settings-pages/takeover", test_takeover);
    g_test_add_func("/settings-pages/a-skin-for-each-screen", test_a_skin_for_each_screen);
    g_test_add_func("/settings-pages/language", test_language_changes_at_once);
    g_test_add_func("/settings_pages/lane_order", test_one_modes_lane_order_without_typing);
    g_test_add_func("/settings_pages/profiles", test_changing_to_a_new_profile);
    return g_test_run();
}
