// Finding what to play with a controller's keys alone. Shift and Ctrl are its turntable, z and s
// its keys 1 and 2, and w is Select.
#include "songs.h"

#include "screens/select/select_screen.h"

#define DOWN "left-ctrl "
#define MORE "+w s -w"

static App *open_with_table(void) {
    const char *air = songs_write_chart("air/a.bms", "#TITLE Air\n#DIFFICULTY 4\n#PLAYLEVEL 12");
    songs_write_chart("air/other.bms", "#TITLE Breeze\n#PLAYLEVEL 2");
    const char *waltz = songs_write_chart("waltz/1.bms", "#TITLE Waltz\n#PLAYLEVEL 5");
    g_autofree char *rows =
        g_strdup_printf("[{\"level\": 5, \"sha256\": \"%s\"}, {\"level\": 6, \"sha256\": \"%s\"},"
                        " {\"level\": 5, \"title\": \"Gone\", \"md5\": \"%032d\"}]",
                        air, waltz, 0);
    g_free(support_write("table/rows.json", rows));
    g_free(support_write("table/header.json",
                         "{\"name\": \"Demo\", \"symbol\": \"sl\", \"data_url\": \"rows.json\"}"));
    App *app = songs_open_folder(false);
    driver_drop(app, "table/header.json");
    driver_press(app, "home");
    return app;
}

static void turn_to(App *app, int list, int field, const char *label) {
    g_auto(GStrv) labels = g_strsplit(driver_rows(app, list, field), "|", -1);
    for (guint turns = 0; !g_str_equal(labels[driver_value(app, list).list.selected], label);
         turns++) {
        g_assert_cmpuint(turns, <, g_strv_length(labels));
        driver_press(app, "left-ctrl");
    }
}

static void choose_item(App *app, const char *label) {
    turn_to(app, SELECT_ITEMS, SELECT_ITEM_LABEL, label);
    driver_press(app, "z");
}

static void choose_more(App *app, const char *label) {
    driver_press(app, MORE);
    choose_item(app, label);
}

static void turn_to_row(App *app, const char *title) {
    turn_to(app, SELECT_SONGS, SELECT_ROW_TITLE, title);
}

static void test_a_search_is_built_and_saved(void) {
    g_autoptr(App) app = open_with_table();
    choose_more(app, "Build a search");
    driver_press(app, "z " DOWN "z");
    assert_listed(app, "Air|Waltz|Gone");
    g_assert_cmpstr(driver_rows(app, SELECT_SONGS, SELECT_ROW_TABLE_LEVEL), ==, "sl5|sl6|sl5");
    choose_item(app, "To level");
    driver_press(app, DOWN "z");
    choose_item(app, "Lamp");
    driver_press(app, DOWN DOWN DOWN "z");
    assert_shown(app, SELECT_PANEL_HELP, "2 found for table<=sl5 lamp<hard");

    choose_item(app, "Save as a folder");
    driver_press(app, "s s");
    turn_to_row(app, "table<=sl5 lamp<hard");
    driver_press(app, "z");
    assert_listed(app, "Air|Gone");
    driver_press(app, "s");
    choose_more(app, "Delete this saved search");
    g_assert_null(strstr(driver_rows(app, SELECT_SONGS, SELECT_ROW_TITLE), "lamp<hard"));
}

static void test_a_search_becomes_the_filter(void) {
    g_autoptr(App) app = open_with_table();
    driver_press(app, "slash");
    driver_type(app, "levl>11");
    assert_shown(app, SELECT_QUERY_PROBLEM, "levl>11: no such field; did you mean level?");
    driver_press(app, "escape slash");
    driver_type(app, "level>11");
    driver_press(app, "return");
    choose_more(app, "Use as a filter");
    assert_shown(app, SELECT_HEADING, "All songs");
    assert_listed(app, "Air");
    choose_more(app, "Remove the filter");
    assert_contains(driver_rows(app, SELECT_SONGS, SELECT_ROW_TITLE), "Waltz");
}

static void test_a_songs_folder_and_text(void) {
    g_autoptr(App) app = open_with_table();
    choose_more(app, "Same folder");
    assert_listed(app, "Air|Breeze");
    choose_more(app, "Read the song's text");
    assert_sees(app, "This song has no text file.");
    driver_press(app, "s");

    g_autofree char *folder =
        g_path_get_dirname(song_list_selection(select_screen_list(app_top(app))).chart->path);
    g_autofree char *path = g_build_filename(folder, "README.TXT", NULL);
    g_assert_true(g_file_set_contents(path, "one\r\n\r\n\x96\xe9\x8d\xf7\r\n", -1, NULL));
    choose_more(app, "Read the song's text");
    g_assert_cmpstr(driver_rows(app, SELECT_ITEMS, SELECT_ITEM_LABEL), ==,
                    "■ README.TXT|one||夜桜");
}

static void test_a_course_of_ones_own(void) {
    g_autoptr(App) app = open_with_table();
    turn_to_row(app, "Waltz");
    choose_more(app, "Add to a new course");
    turn_to_row(app, "Air");
    choose_more(app, "Add to a new course");
    assert_sees(app, "New course: 2");
    choose_more(app, "Save the new course");
    driver_press(app, "s");
    turn_to_row(app, "My courses");
    driver_press(app, "z z");
    assert_listed(app, "Waltz → Air");
    driver_press(app, "z");
    driver_wait_for_scene(app, "course");
    assert_sees(app, "Waltz → Air");
    while (app_depth(app) > 1)
        app_pop(app);
    driver_wait(app, 0.1);

    choose_more(app, "Delete this course");
    driver_press(app, "s s");
    g_assert_null(strstr(driver_rows(app, SELECT_SONGS, SELECT_ROW_TITLE), "My courses"));
}

static void test_the_title_card_has_the_table_level(void) {
    g_autoptr(App) app = open_with_table();
    driver_press(app, "z");
    driver_wait_for_text(app, "ANOTHER 12 · sl5");
    assert_scene(app, "decide");
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add_func("/finding/a-search-is-built-and-saved", test_a_search_is_built_and_saved);
    g_test_add_func("/finding/a-search-becomes-the-filter", test_a_search_becomes_the_filter);
    g_test_add_func("/finding/a-songs-folder-and-text", test_a_songs_folder_and_text);
    g_test_add_func("/finding/a-course-of-ones-own", test_a_course_of_ones_own);
    g_test_add_func("/finding/the-title-card-has-the-table-level",
                    test_the_title_card_has_the_table_level);
    return g_test_run();
}
