// Song select, worked with the mouse alone.
#include "driver.h"

#include <SDL.h>

enum { SONGS = 20 };

static void write_chart(int song, const char *difficulty, int level) {
    g_autofree char *name = g_strdup_printf("pack/%d/%s.bme", song, difficulty);
    g_autofree char *text =
        g_strdup_printf("#TITLE Song %02d [%s]\n#PLAYLEVEL %d\n#BPM 240\n#00119:01010101\n", song,
                        difficulty, level);
    g_free(support_write(name, text));
}

// On the first of the songs, which alone has two charts.
static App *open_on_songs(void) {
    for (int song = 1; song <= SONGS; song++)
        write_chart(song, "NORMAL", 3);
    write_chart(1, "ANOTHER", 11);
    App *app = driver_open(NULL);
    driver_drop(app, "pack");
    driver_press(app, "home");
    driver_wait_for_text(app, "1 / 20");
    return app;
}

static void click_and_let_slide(App *app, const char *text) {
    driver_click_text(app, text);
    driver_wait(app, 0.2);
}

static void test_a_click_chooses_and_another_plays(void) {
    g_autoptr(App) app = open_on_songs();
    click_and_let_slide(app, "Song 04 [NORMAL]");
    assert_scene(app, "select");
    assert_sees(app, "4 / 20");
    driver_click_text(app, "Song 04 [NORMAL]");
    assert_scene(app, "decide");
    assert_sees(app, "Song 04 [NORMAL]");
}

static void test_a_double_click_plays_the_row_that_slid_away(void) {
    g_autoptr(App) app = open_on_songs();
    driver_turn_wheel(app, -9);
    driver_wait(app, 0.2);
    DrawPoint point = driver_find(app, "Song 12 [NORMAL]");
    driver_click(app, point, SDL_BUTTON_LEFT, 1);
    g_assert_cmpfloat(driver_find(app, "Song 12 [NORMAL]").y, <, point.y - 50);
    driver_click(app, point, SDL_BUTTON_LEFT, 2);
    assert_scene(app, "decide");
    assert_sees(app, "Song 12 [NORMAL]");
}

static void test_the_wheel_stops_at_the_ends(void) {
    g_autoptr(App) app = open_on_songs();
    driver_turn_wheel(app, 1);
    assert_sees(app, "1 / 20");
    driver_turn_wheel(app, -3);
    assert_sees(app, "4 / 20");
    driver_turn_wheel(app, -50);
    assert_sees(app, "20 / 20");
    driver_turn_wheel(app, 2);
    assert_sees(app, "18 / 20");
}

static void test_the_scrollbar_is_dragged(void) {
    const float x = 1250, top = 108, row = 546.0F / SONGS; // as the default skin has it
    g_autoptr(App) app = open_on_songs();
    driver_click(app, (DrawPoint){x, top + 9.5F * row}, SDL_BUTTON_LEFT, 1);
    assert_sees(app, "10 / 20");
    driver_point(app, (DrawPoint){x, top + 4.5F * row}, 0);
    assert_sees(app, "10 / 20");

    driver_hold_button(app, (DrawPoint){x, top + 4.5F * row});
    assert_sees(app, "5 / 20");
    driver_point(app, (DrawPoint){x, top + 16.5F * row}, SDL_BUTTON_LMASK);
    assert_sees(app, "17 / 20");
}

static void test_a_chart_is_chosen_by_its_tab(void) {
    g_autoptr(App) app = open_on_songs();
    driver_click_text(app, "ANOTHER");
    assert_sees(app, "11\nSong 01");
    driver_click_text(app, "Play");
    assert_scene(app, "decide");
    assert_sees(app, "Song 01 [ANOTHER]\nLEVEL 11");
}

static void test_the_right_button_and_the_heading_go_back(void) {
    g_autoptr(App) app = open_on_songs();
    driver_click(app, DRIVER_CORNER, SDL_BUTTON_MIDDLE, 1);
    assert_sees(app, "1 / 20");
    driver_click(app, DRIVER_CORNER, SDL_BUTTON_RIGHT, 1);
    g_assert_false(driver_sees(app, "1 / 20"));

    driver_drop(app, "pack");
    assert_sees(app, "‹\npack");
    driver_click_text(app, "pack");
    g_assert_false(driver_sees(app, "‹\npack"));
}

static void test_options_are_stepped_by_their_arrows(void) {
    const float to_arrow = 85; // from the middle of the value
    g_autoptr(App) app = open_on_songs();
    click_and_let_slide(app, "Options");
    DrawPoint value = driver_find(app, "300");
    driver_click(app, (DrawPoint){value.x - to_arrow, value.y}, SDL_BUTTON_LEFT, 1);
    assert_setting(app, SETTING_LANE_GREEN_NUMBER, "299");

    value.y = driver_find(app, "Gauge").y;
    driver_click(app, (DrawPoint){value.x + to_arrow, value.y}, SDL_BUTTON_LEFT, 1);
    assert_setting(app, SETTING_PLAY_GAUGE, "hard");
    driver_click_text(app, "Lane cover"); // only chooses it
    assert_setting(app, SETTING_LANE_COVER_ON, "on");
    driver_turn_wheel(app, -1);
    driver_press(app, "right");
    assert_setting(app, SETTING_LANE_COVER, "210");

    click_and_let_slide(app, "×");
    g_assert_false(driver_sees(app, "Lane cover"));
    assert_sees(app, "1 / 20");
}

static void test_the_hints_and_headings_are_buttons(void) {
    g_autoptr(App) app = open_on_songs();
    driver_click_text(app, "Favourite");
    assert_sees(app, "★");

    click_and_let_slide(app, "Sorted by: Title");
    assert_sees(app, "Sort by");
    driver_click(app, (DrawPoint){100, 100}, SDL_BUTTON_LEFT, 1); // beside the sheet
    g_assert_false(driver_sees(app, "Sort by"));

    click_and_let_slide(app, "Menu");
    driver_click_text(app, "History of all plays");
    assert_scene(app, "history");
}

static void test_a_click_ends_the_typing(void) {
    g_autoptr(App) app = open_on_songs();
    driver_click_text(app, "Title, artist, sl5, lamp<hard …");
    driver_type(app, "Song 07");
    driver_wait_for_text(app, "1 / 1");
    driver_click_text(app, "Song 07 [NORMAL]");
    assert_scene(app, "decide");
    assert_sees(app, "Song 07 [NORMAL]");
}

// Skins from other games have these, and the default one does not.
static void test_a_skins_own_buttons(void) {
    g_autofree char *skin = support_write(
        "skin/select.skin",
        "#TYPE \"select\"\n"
        "text(title) {x: 10, y: 600, h: 20}\n"
        "button(option_gauge_easy) {w: 200, h: 40, text(\"Easy\") {h: 20}}\n"
        "button(option_style_mirror) {y: 50, w: 200, h: 40, text(\"Mirror\") {h: 20}}\n"
        "button(option_gauge_prev) {y: 100, w: 200, h: 40, text(\"Previous\") {h: 20}}\n");
    g_autoptr(App) app = driver_open(skin);
    driver_click_text(app, "Mirror");
    assert_setting(app, SETTING_PLAY_LANES, "mirror");
    driver_click_text(app, "Easy");
    assert_setting(app, SETTING_PLAY_GAUGE, "easy");
    driver_click_text(app, "Previous");
    assert_setting(app, SETTING_PLAY_GAUGE, "assist");
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add_func("/select-mouse/a-click-chooses-and-another-plays",
                    test_a_click_chooses_and_another_plays);
    g_test_add_func("/select-mouse/a-double-click-plays-the-row-that-slid-away",
                    test_a_double_click_plays_the_row_that_slid_away);
    g_test_add_func("/select-mouse/the-wheel-stops-at-the-ends", test_the_wheel_stops_at_the_ends);
    g_test_add_func("/select-mouse/the-scrollbar-is-dragged", test_the_scrollbar_is_dragged);
    g_test_add_func("/select-mouse/a-chart-is-chosen-by-its-tab",
                    test_a_chart_is_chosen_by_its_tab);
    g_test_add_func("/select-mouse/the-right-button-and-the-heading-go-back",
                    test_the_right_button_and_the_heading_go_back);
    g_test_add_func("/select-mouse/options-are-stepped-by-their-arrows",
                    test_options_are_stepped_by_their_arrows);
    g_test_add_func("/select-mouse/the-hints-and-headings-are-buttons",
                    test_the_hints_and_headings_are_buttons);
    g_test_add_func("/select-mouse/a-click-ends-the-typing", test_a_click_ends_the_typing);
    g_test_add_func("/select-mouse/a-skins-own-buttons", test_a_skins_own_buttons);
    return g_test_run();
}
