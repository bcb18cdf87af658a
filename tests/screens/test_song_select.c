#include "songs.h"

#include "base/rng.h"
#include "rules/hispeed.h"
#include "screens/play/lane_layout.h"
#include "screens/select/select_screen.h"

#define BUNDLED "First Light|Lantern Market|Perihelion"

static App *open_on_songs(void) {
    songs_write_chart("air/n.bms", "#TITLE Air [NORMAL]\n#PLAYLEVEL 3\n#ARTIST Zed");
    songs_write_chart("air/a.bms", "#TITLE Air [ANOTHER]\n#PLAYLEVEL 12\n#ARTIST Zed");
    songs_write_chart("waltz/1.bms", "#TITLE 夜桜ワルツ\n#PLAYLEVEL 5\n#ARTIST Ann");
    App *app = songs_open_folder(false);
    driver_press_at_once(app, "home"); // the cursor stays with whichever song was found first
    return app;
}

static const char *setting(App *app, SettingId id) {
    return settings_text(app_settings(app), id);
}

static void test_the_first_start_offers_the_lesson(void) {
    g_autoptr(App) app = songs_open_folder(true);
    assert_listed(app, BUNDLED);
    g_assert_true(driver_value(app, SELECT_WELCOME).on);
    assert_contains(driver_rows(app, SELECT_ITEMS, SELECT_ITEM_LABEL),
                    "first lesson|Learn the shmup|Calibrate");
    assert_sees(app, "Difficulty tables");

    driver_press_at_once(app, "down down return");
    g_assert_cmpint(app_depth(app), ==, 2);
    app_pop(app);
    driver_press_at_once(app, "up up");
    g_assert_true(driver_value(app, SELECT_WELCOME).on);
    g_assert_cmpstr(setting(app, SETTING_LIBRARY_WELCOMED), ==, "off");

    settings_set(app_settings(app), SETTING_PLAY_GAUGE, "hazard", NULL);
    driver_press_at_once(app, "return");
    g_assert_cmpstr(setting(app, SETTING_LIBRARY_WELCOMED), ==, "on");
    g_assert_cmpstr(setting(app, SETTING_LANE_GREEN_NUMBER), ==, "700");
    driver_finish_song(app);
    g_assert_cmpstr(driver_query("SELECT title, level, gauge_type FROM play_history"), ==,
                    "First Light|1|normal");
}

static void test_folders_charts_and_stages(void) {
    g_autoptr(App) app = open_on_songs();
    assert_listed(app, "Air|" BUNDLED "|夜桜ワルツ");
    g_assert_cmpstr(driver_rows(app, SELECT_SONGS, SELECT_ROW_LEVEL), ==, "3|1|3|4|5");
    driver_press_at_once(app, "right"); // the other songs follow to their hardest
    g_assert_cmpstr(driver_rows(app, SELECT_SONGS, SELECT_ROW_LEVEL), ==, "12|10|9|11|5");

    driver_press_at_once(app, "down right");
    assert_contains(driver_rows(app, SELECT_CHOICES, SELECT_CHOICE_NAME), "|Daybreak|Harbour Raid");
    g_assert_true(driver_value(app, SELECT_IS_STAGE).on);
    assert_shown(app, SONG_SUBTITLE, "Daybreak");

    // No frame passes between these, so each must wait for the list that the last one opened.
    driver_press_at_once(app, "escape end up return end");
    assert_shown(app, SELECT_HEADING, "songs");
    assert_shown(app, SONG_TITLE, "夜桜ワルツ");
    driver_press_at_once(app, "s"); // key 2
    assert_shown(app, SONG_TITLE, "songs");
    g_assert_cmpfloat(driver_value(app, SELECT_LAMP_COUNTS).number, ==, 3);

    driver_press_at_once(app, "escape");
    assert_shown(app, SELECT_PANEL_TITLE, "Menu");
    driver_press_at_once(app, "return");
    g_assert_null(app_top(app));
}

static void test_search_follows_typing_and_composition(void) {
    g_autoptr(App) app = open_on_songs();
    driver_press_at_once(app, "down slash z a h"); // lanes and hot keys, were they not being typed
    g_assert_cmpint(app_depth(app), ==, 1);
    driver_type(app, "zed");
    assert_listed(app, "Air");
    driver_press_at_once(app, "backspace backspace backspace");

    driver_send(app, (SDL_Event){.edit = {.type = SDL_TEXTEDITING, .text = "わる"}});
    driver_press_at_once(app, "return"); // is the input method's
    assert_shown(app, SELECT_SEARCH_COMPOSING, "わる");
    g_assert_true(driver_value(app, SELECT_IS_TYPING).on);
    assert_listed(app, "夜桜ワルツ");
    driver_type(app, "桜花");
    assert_listed(app, "");
    driver_press_at_once(app, "backspace return");
    assert_shown(app, SELECT_SEARCH_TEXT, "桜");
    assert_listed(app, "夜桜ワルツ");
    g_assert_false(driver_value(app, SELECT_IS_TYPING).on);

    driver_press_at_once(app, "escape");
    assert_shown(app, SONG_TITLE, "First Light");
}

static void test_options_and_filters(void) {
    g_autoptr(App) app = open_on_songs();
    driver_press_at_once(app, "tab 2 8 5 return right");
    g_assert_cmpstr(setting(app, SETTING_LANE_GREEN_NUMBER), ==, "286");
    driver_press_at_once(app, "z left-ctrl left-ctrl z left-ctrl z s"); // as with a controller
    g_assert_cmpstr(setting(app, SETTING_LANE_GREEN_NUMBER), ==, "284");
    g_assert_cmpstr(setting(app, SETTING_PLAY_GAUGE), ==, "hard");
    g_assert_false(driver_value(app, SELECT_PANEL).on);

    driver_press_at_once(app, "+q z x");
    g_assert_true(driver_value(app, SELECT_PANEL1_ON).on);
    assert_sees(app, "Lanes: next\nMirror");
    driver_press_at_once(app, "-q");
    g_assert_false(driver_value(app, SELECT_PANEL).on);
    assert_shown(app, SELECT_OPTIONS, "Gauge: EX-hard · Lanes: Mirror");

    driver_press_at_once(app, "t right down down down 1 1 escape");
    assert_listed(app, "Perihelion|Air");
    assert_shown(app, SELECT_ARRANGEMENT, "Sorted by: Artist · Lv. 11+");
}

static void test_a_play_is_kept_with_its_place(void) {
    g_autoptr(App) app = open_on_songs();
    driver_press_at_once(app, "right b tab down down right escape return");
    driver_wait_for_song(app, 1);
    driver_press(app, "z");
    driver_finish_song(app);
    g_assert_cmpstr(driver_query("SELECT level, lanes, source FROM play_history"), ==,
                    "12|mirror|live");
    app_free(app);

    app = songs_open_folder(false);
    g_assert_cmpfloat(driver_value(app, SONG_LEVEL).number, ==, 12);
    g_assert_cmpstr(driver_rows(app, SELECT_SONGS, SELECT_ROW_LAMP), ==, "1|0|0|0|0");
    assert_shown(app, SELECT_LAMP_ORIGIN, "LR2 rules");
    g_assert_true(driver_value(app, SELECT_IS_FAVOURITE).on);
    driver_press_at_once(app, "escape");
    assert_contains(driver_rows(app, SELECT_SONGS, SELECT_ROW_TITLE), "Favourites|Recently played");

    driver_press_at_once(app, "return r");
    driver_finish_song(app);
    g_assert_cmpstr(driver_query("SELECT count(*) FROM play_history"), ==, "1");
}

static void test_each_screen_is_one_key_away(void) {
    g_autoptr(App) app = open_on_songs();
    // The last five are lanes: keys 1, 3 and 5, and Select with keys 1 and 3.
    const char *const KEYS[] = {"a", "p", "h", "g", "f1", "z", "x", "c", "+w z -w", "+w x -w"};
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++) {
        driver_press_at_once(app, KEYS[i]);
        g_assert_cmpint(app_depth(app), >, 1);
        while (app_depth(app) > 1) // practice is set up over its song
            app_pop(app);
        driver_wait(app, 0.1);
    }
    driver_press_at_once(app, "r"); // there is no replay yet
    g_assert_cmpint(app_depth(app), ==, 1);
    driver_press_at_once(app, "g");
    driver_finish_song(app);
    g_assert_cmpstr(driver_query("SELECT title FROM stage_history"), ==, "Air [NORMAL]");
}

static void test_hints_name_keys_that_work(void) {
    g_autoptr(App) app = songs_open_folder(false);
    g_assert_cmpstr(driver_rows(app, SELECT_ACTIONS, SELECT_HINT_KEY), ==, "A|R|P|H|G|B");
    settings_set(app_settings(app), SETTING_KEYS_7K, "default 1=a 2=h", NULL);
    driver_press_at_once(app, "f1 escape"); // the keys are read as the screen is shown
    g_assert_cmpstr(driver_rows(app, SELECT_ACTIONS, SELECT_HINT_KEY), ==, "F5|R|P|F4|G|B");

    driver_send(app, (SDL_Event){.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN,
                                             .button = SDL_CONTROLLER_BUTTON_START}});
    g_assert_true(driver_value(app, SELECT_PANEL1_ON).on);
    assert_shown(app, SELECT_CONFIRM_KEY, "A");
}

static const char *lit_actions(App *app) {
    return driver_rows(app, SELECT_ACTIONS, SELECT_HINT_IS_ENABLED);
}

static void save_and_show(App *app, PlayRecord play) {
    g_autofree char *path = scores_default_path();
    g_assert_cmpint(scores_save_play(path, &play).status, ==, SAVE_STORED);
    library_scores_changed(select_screen_library(app_top(app)));
    driver_wait(app, 0.1);
}

static void test_only_what_works_is_lit(void) {
    g_autoptr(App) app = open_on_songs();
    PlayRecord play = {
        .source = SCORE_SOURCE_BEATORAJA,
        .chart = {song_list_selection(select_screen_list(app_top(app))).chart->sha256},
        .rules = "beatoraja",
        .ln = "ln",
        .lamp = "hard",
        .ex_score = 8,
        .pgreat = 4};
    save_and_show(app, play);
    g_assert_true(driver_value(app, SELECT_HAS_BEST).on);
    g_assert_cmpstr(lit_actions(app), ==, "1|0|1|1|1|1"); // the second is Replay

    g_autoptr(GBytes) replay = g_bytes_new_static("keys", 4);
    play.chart.sha256 = song_list_selection(select_screen_list(app_top(app))).chart->sha256;
    play.source = SCORE_SOURCE_LIVE;
    play.rules = "lr2";
    play.lamp = "assist";
    play.replay = replay;
    play.assisted = true;
    save_and_show(app, play);
    g_assert_cmpstr(lit_actions(app), ==, "1|0|1|1|1|1");
    play.chart.sha256 = song_list_selection(select_screen_list(app_top(app))).chart->sha256;
    play.assisted = false;
    save_and_show(app, play);
    g_assert_cmpstr(lit_actions(app), ==, "1|1|1|1|1|1");

    driver_press_at_once(app, "tab");
    g_assert_cmpstr(lit_actions(app), ==, "0|0|0|0|0|0");
    driver_press_at_once(app, "escape slash");
    driver_type(app, "no such song");
    driver_press_at_once(app, "return");
    g_assert_cmpstr(driver_rows(app, SELECT_TOOLS, SELECT_HINT_IS_ENABLED), ==,
                    "0|0|1|1|0|1|1|1"); // the fifth is Random pick
}

static void test_options_are_those_of_the_key_mode(void) {
    songs_write_chart("a/1.bms", "#TITLE A\n#PLAYER 3\n#00129:01");
    songs_write_chart("b/1.bms", "#TITLE B");
    g_autoptr(App) app = songs_open_folder(false);
    settings_set(app_settings(app), SETTING_PLAY_LANES_2P, "random", NULL);
    settings_set_on(app_settings(app), SETTING_PLAY_FLIP, true);
    driver_press_at_once(app, "home");
    assert_shown(app, SELECT_OPTIONS, "Gauge: Normal · Lanes: Normal / Random + Flip");
    driver_press_at_once(app, "down");
    assert_shown(app, SELECT_OPTIONS, "Gauge: Normal · Lanes: Normal");
}

static void test_the_welcome_offers_the_shmups_lesson(void) {
    g_autoptr(App) app = songs_open_folder(true);
    settings_set(app_settings(app), SETTING_SHMUP_DIFFICULTY, "hyper", NULL);
    g_assert_true(settings_set(app_settings(app), SETTING_KEYS_SHMUP, "default fire=q", NULL));
    driver_press_at_once(app, "down return");
    driver_wait_for_text(app, "Move: ↑ ← ↓ →");
    driver_wait_for_text(app, "Keep firing: Q");
    driver_finish_song(app);
    g_assert_cmpstr(driver_query("SELECT stage, difficulty, cleared FROM stage_history"), ==,
                    "lesson|easy|1");
}

static void test_the_shmups_lesson_stays_in_the_menu(void) {
    g_autoptr(App) app = driver_open(NULL);
    driver_choose_from_menu(app, "Learn the shmup");
    driver_wait_for_text(app, "Move: ↑ ← ↓ →");
    assert_setting(app, SETTING_SHMUP_DIFFICULTY, "standard");
}

static void test_the_welcomes_shmup_lesson_leads_to_easy_stages(void) {
    g_autoptr(App) app = songs_open_folder(true);
    driver_press(app, "down return");
    driver_wait_for_text(app, "Move: ↑ ← ↓ →");
    driver_press(app, "escape up return");
    driver_wait_for_scene(app, "select");
    driver_wait(app, 0.2);
    assert_shown(app, SELECT_CONFIRM_LABEL, "Fly");
    assert_setting(app, SETTING_SHMUP_DIFFICULTY, "easy");
}

static void test_what_is_dropped_is_selected(void) {
    g_free(support_write("downloads/new/a.bms", "#TITLE Fresh\n#BPM 120\n#00111:01\n"));
    g_autoptr(App) app = songs_open_folder(true);
    g_assert_true(driver_value(app, SELECT_HAS_NO_OWN_SONGS).on);
    driver_drop(app, "downloads/new");
    assert_listed(app, "Fresh");
    assert_shown(app, SELECT_CONFIRM_LABEL, "Play");
    g_assert_false(driver_value(app, SELECT_HAS_NO_OWN_SONGS).on);
}

static void test_another_games_folder_is_taken_over(void) {
    g_free(support_write("oraja/config_sys.json", "{\"bmsroot\": [\"bms\"]}"));
    g_free(support_write("oraja/bms/new/a.bms", "#TITLE Fresh\n#BPM 120\n#00111:01\n"));
    g_autoptr(App) app = songs_open_folder(true);
    driver_drop(app, "oraja");
    driver_wait_for_text(app, "Everything from beatoraja is here now.");
    g_assert_true(
        g_str_has_suffix(settings_text(app_settings(app), SETTING_LIBRARY_FOLDERS), "bms"));
    driver_press(app, "escape");
    assert_scene(app, "select");
}

// A table's header has the same ending.
static void test_a_dropped_json_skin_is_installed(void) {
    g_free(support_write("downloads/Moon/7.json", "{\"type\": 0,}"));
    g_autoptr(App) app = songs_open_folder(true);
    driver_drop(app, "downloads/Moon/7.json");
    driver_wait_for_text(app, "7.json was installed. Choose it in the settings.");
}

static void test_a_dropped_stage_joins_its_song(void) {
    const char *sha256 = songs_write_chart("air/n.bms", "#TITLE Air");
    g_autofree char *stage = g_strdup_printf(
        "stage raid {\n  title = \"Air Raid\"\n  chartSha256 = \"%s\"\n}\n", sha256);
    g_free(support_write("downloads/raid.stage", stage));
    g_autoptr(App) app = songs_open_folder(false);
    driver_drop(app, "downloads/raid.stage");
    assert_shown(app, SELECT_HEADING, "Shmup stages");
    driver_press_at_once(app, "escape home return home");
    g_assert_cmpstr(driver_rows(app, SELECT_CHOICES, SELECT_CHOICE_NAME), ==, "|Air Raid");
    driver_press_at_once(app, "right return");
    driver_finish_song(app);
    g_assert_cmpstr(driver_query("SELECT title, stage FROM stage_history"), ==, "Air|raid");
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
    songs_write_chart("spring/n.bms", "#TITLE \xBA\xBD\xB3\xAF [N]");
    songs_write_chart("spring/a.bms", "#TITLE \xBA\xBD\xB3\xAF [A]");
    g_autoptr(App) app = open_on_songs();
    assert_shown(app, SELECT_GARBLING, NULL);
    driver_press_at_once(app, "end up");
    assert_shown(app, SONG_TITLE, "ｺｽｳｯ");
    assert_shown(app, SELECT_GARBLING, "Garbled? Probably Korean: press U.");
    driver_press_at_once(app, "u");
    assert_contains(driver_rows(app, SELECT_ITEMS, SELECT_ITEM_LABEL), "|봄날 [");
    assert_contains(driver_rows(app, SELECT_ITEMS, SELECT_ITEM_KEY),
                    "Automatic (in use)|Japanese|");
    driver_press_at_once(app, "return");
    assert_listed(app, "Air|" BUNDLED "|夜桜ワルツ|봄날");
    assert_shown(app, SONG_TITLE, "봄날");
    assert_shown(app, SELECT_GARBLING, NULL);
    driver_press_at_once(app, "slash");
    driver_type(app, "봄");
    assert_listed(app, "봄날");

    // With a controller: Select, the turntable and key 1.
    driver_press_at_once(app,
                         "escape w left-ctrl left-ctrl left-ctrl left-ctrl left-ctrl left-ctrl z");
    assert_contains(driver_rows(app, SELECT_ITEMS, SELECT_ITEM_KEY), "|Korean (in use)|");
    driver_press_at_once(app, "z");
    assert_shown(app, SONG_TITLE, "ｺｽｳｯ");
}

static void test_a_chart_that_has_gone_is_only_a_message(void) {
    g_autoptr(App) app = open_on_songs();
    g_autofree char *path = support_scratch_path("songs/air/n.bms");
    g_assert_cmpint(remove(path), ==, 0);
    driver_press_at_once(app, "return");
    g_assert_cmpint(app_depth(app), ==, 1);
    driver_press_at_once(app, "f2");
    g_assert_cmpfloat(driver_value(app, SONG_LEVEL).number, ==, 12);
}

static void test_any_keys_keep_the_cursor_on_a_row(void) {
    static const char *const KEYS[] = {"up", "down", "left", "right", "pagedown", "end", "home",
                                       "n",  "1",    "2",    "b",     "f",        "s",   "tab"};
    g_autoptr(App) app = open_on_songs();
    Rng rng = rng_new(7);
    for (int i = 0; i < 200; i++) {
        driver_press_at_once(app, KEYS[rng_below(&rng, G_N_ELEMENTS(KEYS))]);
        SkinList songs = driver_value(app, SELECT_SONGS).list;
        g_assert_true(songs.count == 0 ? songs.selected == -1
                                       : songs.selected >= 0 && songs.selected < songs.count);
    }
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add_func("/select/the-first-start-offers-the-lesson",
                    test_the_first_start_offers_the_lesson);
    g_test_add_func("/select/the-welcome-offers-the-shmups-lesson",
                    test_the_welcome_offers_the_shmups_lesson);
    g_test_add_func("/select/the-shmups-lesson-stays-in-the-menu",
                    test_the_shmups_lesson_stays_in_the_menu);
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
    g_test_add_func("/song-select/takeover", test_another_games_folder_is_taken_over);
    g_test_add_func("/song-select/json-skin", test_a_dropped_json_skin_is_installed);
    g_test_add_func("/select/the-welcomes-shmup-lesson-leads-to-easy-stages",
                    test_the_welcomes_shmup_lesson_leads_to_easy_stages);
    return g_test_run();
}
