#include "game.h"

#include "app/screen.h"
#include "base/rng.h"
#include "rules/hispeed.h"
#include "screens/play/lane_layout.h"

#define BUNDLED "First Light|Lantern Market|Perihelion"

static Game *open_on_songs(void) {
    game_write_chart("air/n.bms", "#TITLE Air [NORMAL]\n#PLAYLEVEL 3\n#ARTIST Zed");
    game_write_chart("air/a.bms", "#TITLE Air [ANOTHER]\n#PLAYLEVEL 12\n#ARTIST Zed");
    game_write_chart("waltz/1.bms", "#TITLE 夜桜ワルツ\n#PLAYLEVEL 5\n#ARTIST Ann");
    Game *game = game_open(false);
    game_press(game, "home"); // the cursor stays with whichever song was found first
    return game;
}

static const char *setting(Game *game, SettingId id) {
    return settings_text(app_settings(game->app), id);
}

static void test_the_first_start_offers_the_lesson(void) {
    g_autoptr(Game) game = game_open(true);
    assert_listed(game, BUNDLED);
    g_assert_true(game_value(game, SELECT_WELCOME).on);
    assert_contains(game_rows(game, SELECT_ITEMS, SELECT_ITEM_LABEL), "first lesson|Calibrate");

    game_press(game, "down return");
    g_assert_cmpint(app_depth(game->app), ==, 2);
    app_pop(game->app);
    game_press(game, "up");
    g_assert_true(game_value(game, SELECT_WELCOME).on);
    g_assert_cmpstr(setting(game, SETTING_LIBRARY_WELCOMED), ==, "off");

    settings_set(app_settings(game->app), SETTING_PLAY_GAUGE, "hazard", NULL);
    game_press(game, "return");
    g_assert_cmpstr(setting(game, SETTING_LIBRARY_WELCOMED), ==, "on");
    g_assert_cmpstr(setting(game, SETTING_LANE_GREEN_NUMBER), ==, "700");
    game_finish_song(game);
    g_assert_cmpstr(game_query("SELECT title, level, gauge_type FROM play_history"), ==,
                    "First Light|1|normal");
}

static void test_folders_charts_and_stages(void) {
    g_autoptr(Game) game = open_on_songs();
    assert_listed(game, "Air|" BUNDLED "|夜桜ワルツ");
    g_assert_cmpstr(game_rows(game, SELECT_SONGS, SELECT_ROW_LEVEL), ==, "3|1|3|4|5");
    game_press(game, "right"); // the other songs follow to their hardest
    g_assert_cmpstr(game_rows(game, SELECT_SONGS, SELECT_ROW_LEVEL), ==, "12|10|9|11|5");

    game_press(game, "down right");
    assert_contains(game_rows(game, SELECT_CHOICES, SELECT_CHOICE_NAME), "|Daybreak|Harbour Raid");
    g_assert_true(game_value(game, SELECT_IS_STAGE).on);
    assert_shown(game, SONG_SUBTITLE, "Daybreak");

    // No frame passes between these, so each must wait for the list that the last one opened.
    game_press(game, "escape end up return end");
    assert_shown(game, SELECT_HEADING, "songs");
    assert_shown(game, SONG_TITLE, "夜桜ワルツ");
    game_press(game, "s"); // key 2
    assert_shown(game, SONG_TITLE, "songs");
    g_assert_cmpfloat(game_value(game, SELECT_LAMP_COUNTS).number, ==, 3);

    game_press(game, "escape");
    assert_shown(game, SELECT_PANEL_TITLE, "Menu");
    game_press(game, "return");
    g_assert_null(app_top(game->app));
}

static void test_search_follows_typing_and_composition(void) {
    g_autoptr(Game) game = open_on_songs();
    game_press(game, "down slash z a h"); // lanes and hot keys, were they not being typed
    g_assert_cmpint(app_depth(game->app), ==, 1);
    game_type(game, "zed");
    assert_listed(game, "Air");
    game_press(game, "backspace backspace backspace");

    game_send(game, (SDL_Event){.edit = {.type = SDL_TEXTEDITING, .text = "わる"}});
    game_press(game, "return"); // is the input method's
    assert_shown(game, SELECT_SEARCH_COMPOSING, "わる");
    g_assert_true(game_value(game, SELECT_IS_TYPING).on);
    assert_listed(game, "夜桜ワルツ");
    game_type(game, "桜花");
    assert_listed(game, "");
    game_press(game, "backspace return");
    assert_shown(game, SELECT_SEARCH_TEXT, "桜");
    assert_listed(game, "夜桜ワルツ");
    g_assert_false(game_value(game, SELECT_IS_TYPING).on);

    game_press(game, "escape");
    assert_shown(game, SONG_TITLE, "First Light");
}

static void test_options_and_filters(void) {
    g_autoptr(Game) game = open_on_songs();
    game_press(game, "tab 2 8 5 return right");
    g_assert_cmpstr(setting(game, SETTING_LANE_GREEN_NUMBER), ==, "286");
    game_press(game, "z left-ctrl left-ctrl z left-ctrl z s"); // as with a controller
    g_assert_cmpstr(setting(game, SETTING_LANE_GREEN_NUMBER), ==, "284");
    g_assert_cmpstr(setting(game, SETTING_PLAY_GAUGE), ==, "assist");
    g_assert_false(game_value(game, SELECT_PANEL).on);

    game_press(game, "+q z x");
    g_assert_true(game_value(game, SELECT_PANEL1_ON).on);
    game_press(game, "-q");
    g_assert_false(game_value(game, SELECT_PANEL).on);
    assert_shown(game, SELECT_OPTIONS, "Gauge: Easy · Lanes: Mirror");

    game_press(game, "t right down down down 1 1 escape");
    assert_listed(game, "Perihelion|Air");
    assert_shown(game, SELECT_ARRANGEMENT, "Sorted by: Artist · Lv. 11+");
}

static void test_a_play_is_kept_with_its_place(void) {
    g_autoptr(Game) game = open_on_songs();
    game_press(game, "right b tab down down right escape return");
    game_strike(game, 1000000, LANE_1);
    game_finish_song(game);
    g_assert_cmpstr(game_query("SELECT level, lanes, source FROM play_history"), ==,
                    "12|mirror|live");
    game_close(game);

    game = game_open(false);
    g_assert_cmpfloat(game_value(game, SONG_LEVEL).number, ==, 12);
    g_assert_cmpstr(game_rows(game, SELECT_SONGS, SELECT_ROW_LAMP), ==, "1|0|0|0|0");
    assert_shown(game, SELECT_LAMP_ORIGIN, "LR2 rules");
    g_assert_true(game_value(game, SELECT_IS_FAVOURITE).on);
    game_press(game, "escape");
    assert_contains(game_rows(game, SELECT_SONGS, SELECT_ROW_TITLE), "Favourites|Recently played");

    game_press(game, "return r");
    game_finish_song(game);
    g_assert_cmpstr(game_query("SELECT count(*) FROM play_history"), ==, "1");
}

static void test_each_screen_is_one_key_away(void) {
    g_autoptr(Game) game = open_on_songs();
    // The last five are lanes: keys 1, 3 and 5, and Select with keys 1 and 3.
    const char *const KEYS[] = {"a", "p", "h", "g", "f1", "z", "x", "c", "+w z -w", "+w x -w"};
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++) {
        game_press(game, KEYS[i]);
        g_assert_cmpint(app_depth(game->app), ==, 2);
        app_pop(game->app);
        game_settle(game);
    }
    game_press(game, "r"); // there is no replay yet
    g_assert_cmpint(app_depth(game->app), ==, 1);
    game_press(game, "g");
    game_finish_song(game);
    g_assert_cmpstr(game_query("SELECT title FROM stage_history"), ==, "Air [NORMAL]");
}

static void test_hints_name_keys_that_work(void) {
    g_autoptr(Game) game = game_open(false);
    g_assert_cmpstr(game_rows(game, SELECT_ACTIONS, SELECT_HINT_KEY), ==, "A|R|P|H|G|B");
    settings_set(app_settings(game->app), SETTING_KEYS_7K, "default 1=a 2=h", NULL);
    game->select->screen.class->show(&game->select->screen);
    g_assert_cmpstr(game_rows(game, SELECT_ACTIONS, SELECT_HINT_KEY), ==, "F5|R|P|F4|G|B");

    game_send(game, (SDL_Event){.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN,
                                            .button = SDL_CONTROLLER_BUTTON_START}});
    g_assert_true(game_value(game, SELECT_PANEL1_ON).on);
    assert_shown(game, SELECT_CONFIRM_KEY, "A");
}

static const char *lit_actions(Game *game) {
    return game_rows(game, SELECT_ACTIONS, SELECT_HINT_IS_ENABLED);
}

static void save_and_show(Game *game, PlayRecord play) {
    g_autofree char *path = scores_default_path();
    g_assert_cmpint(scores_save_play(path, &play).status, ==, SAVE_STORED);
    library_scores_changed(game->select->library);
    game_settle(game);
}

static void test_only_what_works_is_lit(void) {
    g_autoptr(Game) game = open_on_songs();
    PlayRecord play = {.source = SCORE_SOURCE_BEATORAJA,
                       .chart = {song_list_selection(game->select->list).chart->sha256},
                       .rules = "beatoraja",
                       .ln = "ln",
                       .lamp = "hard",
                       .ex_score = 8,
                       .pgreat = 4};
    save_and_show(game, play);
    g_assert_true(game_value(game, SELECT_HAS_BEST).on);
    g_assert_cmpstr(lit_actions(game), ==, "1|0|1|1|1|1"); // the second is Replay

    g_autoptr(GBytes) replay = g_bytes_new_static("keys", 4);
    play.chart.sha256 = song_list_selection(game->select->list).chart->sha256;
    play.source = SCORE_SOURCE_LIVE;
    play.rules = "lr2";
    play.lamp = "assist";
    play.replay = replay;
    play.assisted = true;
    save_and_show(game, play);
    g_assert_cmpstr(lit_actions(game), ==, "1|0|1|1|1|1");
    play.chart.sha256 = song_list_selection(game->select->list).chart->sha256;
    play.assisted = false;
    save_and_show(game, play);
    g_assert_cmpstr(lit_actions(game), ==, "1|1|1|1|1|1");

    game_press(game, "tab");
    g_assert_cmpstr(lit_actions(game), ==, "0|0|0|0|0|0");
    game_press(game, "escape slash");
    game_type(game, "no such song");
    game_press(game, "return");
    g_assert_false(select_can_obey(game->select, ORDER_RANDOM));
}

static void test_options_are_those_of_the_key_mode(void) {
    game_write_chart("a/1.bms", "#TITLE A\n#PLAYER 3\n#00129:01");
    game_write_chart("b/1.bms", "#TITLE B");
    g_autoptr(Game) game = game_open(false);
    settings_set(app_settings(game->app), SETTING_PLAY_LANES_2P, "random", NULL);
    settings_set_on(app_settings(game->app), SETTING_PLAY_FLIP, true);
    game_press(game, "home");
    assert_shown(game, SELECT_OPTIONS, "Gauge: Normal · Lanes: Normal / Random + Flip");
    game_press(game, "down");
    assert_shown(game, SELECT_OPTIONS, "Gauge: Normal · Lanes: Normal");
}

static void drop(Game *game, const char *name) {
    g_autofree char *path = support_scratch_path(name);
    game_send(game, (SDL_Event){.drop = {.type = SDL_DROPFILE, .file = path}});
    game_settle(game);
}

static void test_what_is_dropped_is_selected(void) {
    g_free(support_write("downloads/new/a.bms", "#TITLE Fresh\n#BPM 120\n#00111:01\n"));
    g_autoptr(Game) game = game_open(true);
    g_assert_true(game_value(game, SELECT_HAS_NO_OWN_SONGS).on);
    drop(game, "downloads/new");
    assert_listed(game, "Fresh");
    assert_shown(game, SELECT_CONFIRM_LABEL, "Play");
    g_assert_false(game_value(game, SELECT_HAS_NO_OWN_SONGS).on);
}

static void test_a_dropped_stage_joins_its_song(void) {
    const char *sha256 = game_write_chart("air/n.bms", "#TITLE Air");
    g_autofree char *stage = g_strdup_printf(
        "stage raid {\n  title = \"Air Raid\"\n  chartSha256 = \"%s\"\n}\n", sha256);
    g_free(support_write("downloads/raid.stage", stage));
    g_autoptr(Game) game = game_open(false);
    drop(game, "downloads/raid.stage");
    assert_shown(game, SELECT_HEADING, "Shmup stages");
    game_press(game, "escape home return home");
    g_assert_cmpstr(game_rows(game, SELECT_CHOICES, SELECT_CHOICE_NAME), ==, "|Air Raid");
    game_press(game, "right return");
    game_finish_song(game);
    g_assert_cmpstr(game_query("SELECT title, stage FROM stage_history"), ==, "Air|raid");
}

static void test_lessons_and_courses_set_the_scroll(void) {
    g_autofree char *path = support_source_path("charts/first-light/beginner.bms");
    g_autoptr(Chart) chart = chart_load(path, NULL, NULL, NULL);
    PlayOptions options = play_options_default(chart->mode);
    g_autoptr(Sheet) sheet = sheet_new(chart, &options);
    g_autoptr(Settings) settings = settings_new();
    LaneLayout lesson = lane_layout_of(settings, sheet, SCROLLING_LESSON);
    g_assert_cmpfloat_with_epsilon(hispeed_green_number(lesson.hispeed, chart->bpm, lesson.cover),
                                   700, 0.5);
    LaneLayout fixed = lane_layout_of(settings, sheet, SCROLLING_FIXED);
    g_assert_true(fixed.hispeed == 1 && fixed.cover == 0);
}

static void test_another_reading_is_chosen_for_a_folder(void) {
    game_write_chart("spring/n.bms", "#TITLE \xBA\xBD\xB3\xAF [N]");
    game_write_chart("spring/a.bms", "#TITLE \xBA\xBD\xB3\xAF [A]");
    g_autoptr(Game) game = open_on_songs();
    assert_shown(game, SELECT_GARBLING, NULL);
    game_press(game, "end up");
    assert_shown(game, SONG_TITLE, "ｺｽｳｯ");
    assert_shown(game, SELECT_GARBLING, "Garbled? Probably Korean: press U.");
    game_press(game, "u");
    assert_contains(game_rows(game, SELECT_ITEMS, SELECT_ITEM_LABEL), "|봄날 [");
    assert_contains(game_rows(game, SELECT_ITEMS, SELECT_ITEM_KEY), "Automatic (in use)|Japanese|");
    game_press(game, "return");
    assert_listed(game, "Air|" BUNDLED "|夜桜ワルツ|봄날");
    assert_shown(game, SONG_TITLE, "봄날");
    assert_shown(game, SELECT_GARBLING, NULL);
    game_press(game, "slash");
    game_type(game, "봄");
    assert_listed(game, "봄날");

    // With a controller: Select, the turntable and key 1.
    game_press(game, "escape w left-ctrl left-ctrl left-ctrl z");
    assert_contains(game_rows(game, SELECT_ITEMS, SELECT_ITEM_KEY), "|Korean (in use)|");
    game_press(game, "z");
    assert_shown(game, SONG_TITLE, "ｺｽｳｯ");
}

static void test_a_chart_that_has_gone_is_only_a_message(void) {
    g_autoptr(Game) game = open_on_songs();
    g_autofree char *path = support_scratch_path("songs/air/n.bms");
    g_assert_cmpint(remove(path), ==, 0);
    game_press(game, "return");
    g_assert_cmpint(app_depth(game->app), ==, 1);
    game_press(game, "f2");
    g_assert_cmpfloat(game_value(game, SONG_LEVEL).number, ==, 12);
}

static void test_any_keys_keep_the_cursor_on_a_row(void) {
    static const char *const KEYS[] = {"up", "down", "left", "right", "pagedown", "end", "home",
                                       "n",  "1",    "2",    "b",     "f",        "s",   "tab"};
    g_autoptr(Game) game = open_on_songs();
    Rng rng = rng_new(7);
    for (int i = 0; i < 200; i++) {
        game_press(game, KEYS[rng_below(&rng, G_N_ELEMENTS(KEYS))]);
        SkinList songs = game_value(game, SELECT_SONGS).list;
        g_assert_true(songs.count == 0 ? songs.selected == -1
                                       : songs.selected >= 0 && songs.selected < songs.count);
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/select/the-first-start-offers-the-lesson",
                    test_the_first_start_offers_the_lesson);
    g_test_add_func("/select/folders-charts-and-stages", test_folders_charts_and_stages);
    g_test_add_func("/select/search-follows-typing-and-composition",
                    test_search_follows_typing_and_composition);
    g_test_add_func("/select/options-and-filters", test_options_and_filters);
    g_test_add_func("/select/a-play-is-kept-with-its-place", test_a_play_is_kept_with_its_place);
    g_test_add_func("/select/each-screen-is-one-key-away", test_each_screen_is_one_key_away);
    g_test_add_func("/select/hints-name-keys-that-work", test_hints_name_keys_that_work);
    g_test_add_func("/select/only-what-works-is-lit", test_only_what_works_is_lit);
    g_test_add_func("/select/options-are-those-of-the-key-mode",
                    test_options_are_those_of_the_key_mode);
    g_test_add_func("/select/what-is-dropped-is-selected", test_what_is_dropped_is_selected);
    g_test_add_func("/select/a-dropped-stage-joins-its-song", test_a_dropped_stage_joins_its_song);
    g_test_add_func("/select/lessons-and-courses-set-the-scroll",
                    test_lessons_and_courses_set_the_scroll);
    g_test_add_func("/select/another-reading", test_another_reading_is_chosen_for_a_folder);
    g_test_add_func("/select/a-chart-that-has-gone-is-only-a-message",
                    test_a_chart_that_has_gone_is_only_a_message);
    g_test_add_func("/select/any-keys-keep-the-cursor-on-a-row",
                    test_any_keys_keep_the_cursor_on_a_row);
    return g_test_run();
}
