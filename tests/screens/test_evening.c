// A table player's evening, on real charts and a table that is served on the loopback interface.
// The player has two controllers and no keyboard.
//
// With EVENING_PICTURES=FOLDER each screen on the way is saved there; EVENING_LANGUAGE=ja plays it
// in Japanese.
#include "driver.h"

#include "screens/play/play_names.h"
#include "screens/select/select_names.h"
#include "screens/select/select_screen.h"
#include "support/server.h"
#include "video/picture.h"

#include <SDL.h>
#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>

enum { START = 9, SELECT = 10, PATIENCE = 3000 };

#define CHUGGA "Chugga Chugga Cha-ching"
#define SINGLE_MD5 "3c7e0185db552f2f4f299740ecf0f941"

typedef struct {
    Server server;
    char *songs; // NULL without the outside data
    App *app;
    SDL_Joystick *pads[2];
} Evening;

// ---- The table and the player's past ----

static void publish_song(const Evening *evening) {
    g_autofree char *folder = g_build_filename(evening->songs, "heisan_energizer", NULL);
    g_autofree char *path = support_scratch_path("site/song.zip");
    struct archive *archive = archive_write_new();
    archive_write_set_format_zip(archive);
    archive_write_zip_set_compression_store(archive);
    g_assert_cmpint(archive_write_open_filename(archive, path), ==, ARCHIVE_OK);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *source = g_build_filename(folder, name, NULL);
        g_autofree char *bytes = NULL;
        gsize size = 0;
        g_assert_true(g_file_get_contents(source, &bytes, &size, NULL));
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, name);
        archive_entry_set_mode(entry, AE_IFREG | 0644);
        archive_entry_set_size(entry, (la_int64_t)size);
        archive_write_header(archive, entry);
        archive_write_data(archive, bytes, size);
        archive_entry_free(entry);
    }
    archive_write_free(archive);
}

static void add_table(const Evening *evening) {
    static const struct {
        const char *level, *md5, *title, *file;
    } ROWS[] = {
        {"0", "ee9f679352323475e2700144ed8267e2", CHUGGA " [NORMAL]", "chugga.html"},
        {"1", "55f04dc499567914bc602c0ac44c463b", CHUGGA " [HYPER]", "chugga.html"},
        {"1", "ca89a88eb8c39f7b8469b24c557a64d9", "HE is an Energizer (EASY)", "song.zip"},
        {"1", SINGLE_MD5, "HE is an Energizer", "song.zip"},
        {"2", "9b386f3c3d2dbe8a95e7395e1d66b03e", CHUGGA " [ANOTHER]", "chugga.html"},
        {"2", "2f71ccf2731f14b52fd99a0cf11faf75", "HE is an Energizer (14)", "song.zip"},
        {"3", "17cd1e38c99b871a9620ec6e5c975bba", CHUGGA " [INSANE]", "chugga.html"},
        {"3", "3cce8049af5416c6731c958b00f554ec", "J219", "stalls.zip"},
    };
    g_autoptr(GString) rows = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++)
        g_string_append_printf(
            rows, "%c{\"level\": \"%s\", \"md5\": \"%s\", \"title\": \"%s\", \"url\": \"%s\"}",
            i == 0 ? '[' : ',', ROWS[i].level, ROWS[i].md5, ROWS[i].title,
            server_address(&evening->server, "http", ROWS[i].file));
    g_free(support_write("site/rows.json", g_string_append_c(rows, ']')->str));
    g_free(support_write("site/stalls.zip", "hang"));
    g_free(support_write("site/header.json",
                         "{\"name\": \"Demo\", \"symbol\": \"sl\", \"data_url\": \"rows.json\"}"));
    g_autoptr(ProgramRun) run =
        support_run("table", "add", server_address(&evening->server, "http", "header.json"), NULL);
    g_assert_cmpint(run->status, ==, 0);
}

typedef struct {
    double song_s;
    const char *lane; // interned
    bool down;
} Stroke;

static int by_time(const void *a, const void *b) {
    double left = ((const Stroke *)a)->song_s, right = ((const Stroke *)b)->song_s;
    return (left > right) - (left < right);
}

// A play that hits all but this many notes, which are spread over the song.
static GArray *strokes_for(const char *chart, size_t misses) {
    g_autoptr(ProgramRun) run = support_run("chart", "notes", chart, "--json", NULL);
    GArray *strokes = g_array_new(false, false, sizeof(Stroke));
    size_t count = json_array_size(run->lines);
    for (size_t i = 0; i < count; i++) {
        if (i * misses / count != (i + 1) * misses / count)
            continue;
        json_t *note = json_array_get(run->lines, i);
        const char *lane = g_intern_string(json_string_value(json_object_get(note, "lane")));
        double begin_s = json_number_value(json_object_get(note, "time"));
        double end_s = MAX(json_number_value(json_object_get(note, "end")), begin_s + 0.03);
        g_array_append_vals(strokes, (Stroke[]){{begin_s, lane, true}, {end_s, lane, false}}, 2);
    }
    g_array_sort(strokes, by_time);
    return strokes;
}

static void store_past_play(const Evening *evening, const char *name, const char *gauge,
                            size_t misses) {
    g_autofree char *chart = g_build_filename(evening->songs, "chugga", name, NULL);
    g_autoptr(GArray) strokes = strokes_for(chart, misses);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < strokes->len; i++) {
        Stroke stroke = g_array_index(strokes, Stroke, i);
        g_string_append_printf(text, "%.4f %s %s\n", stroke.song_s, stroke.lane,
                               stroke.down ? "down" : "up");
    }
    g_autofree char *input = support_write("input.txt", text->str);
    g_autoptr(ProgramRun) run =
        support_run("play", chart, "--headless", "--gauge", gauge, "--input", input, NULL);
    g_assert_cmpint(run->status, ==, 0);
}

// ---- The controllers ----

static void set_button(Evening *evening, int number, bool down) {
    SDL_JoystickSetVirtualButton(evening->pads[0], number - 1, down);
    driver_wait(evening->app, 0.06);
}

static void press(Evening *evening, int number) {
    set_button(evening, number, true);
    set_button(evening, number, false);
}

static void press_with(Evening *evening, int held, int number) {
    set_button(evening, held, true);
    press(evening, number);
    set_button(evening, held, false);
}

// Down a list; negative steps go up.
static void turn(Evening *evening, int steps) {
    for (int i = 0; i < 2 * ABS(steps); i++) {
        int way = i % 2 == 0 ? steps / ABS(steps) : 0;
        SDL_JoystickSetVirtualAxis(evening->pads[0], 0, (int16_t)(-way * SDL_JOYSTICK_AXIS_MAX));
        driver_wait(evening->app, 0.06);
    }
}

// Unlike the driver it does not wait for other threads in each frame, which a whole song cannot
// afford.
static void run_song_to(App *app, double song_s) {
    for (int64_t time_us = 0;; app_frame(app)) {
        assert_scene(app, "play");
        if (app_top(app)->class->song_time(app_top(app), &time_us) &&
            time_us >= seconds_to_us(song_s))
            return;
    }
}

static void play(Evening *evening, const GArray *strokes, double from_s, double until_s) {
    for (guint i = 0; i < strokes->len; i++) {
        Stroke stroke = g_array_index(strokes, Stroke, i);
        if (stroke.song_s < from_s || stroke.song_s >= until_s)
            continue;
        run_song_to(evening->app, stroke.song_s - 0.02);
        SDL_Joystick *pad = evening->pads[g_str_has_prefix(stroke.lane, "P2-")];
        char key = stroke.lane[strlen(stroke.lane) - 1];
        if (key == 'S')
            SDL_JoystickSetVirtualAxis(pad, 0, stroke.down ? SDL_JOYSTICK_AXIS_MAX : 0);
        else
            SDL_JoystickSetVirtualButton(pad, key - '1', stroke.down);
    }
}

// ---- The screens ----

static void look(Evening *evening, const char *name) {
    driver_wait(evening->app, 0.4); // panels slide in
    const char *folder = g_getenv("EVENING_PICTURES");
    if (!folder)
        return;
    g_autofree char *path = g_strdup_printf("%s/%s.png", folder, name);
    g_autoptr(Picture) picture = driver_paint(evening->app);
    g_assert_true(picture_save_png(picture, path, NULL));
}

static void assert_hint(Evening *evening, const char *key, const char *action) {
    g_autofree char *lines = g_strjoin("\n", key, action, NULL);
    assert_sees(evening->app, lines);
}

static const char *selected(Evening *evening, int list, int field) {
    g_auto(GStrv) texts = g_strsplit(driver_rows(evening->app, list, field), "|", -1);
    return g_intern_string(texts[driver_value(evening->app, list).list.selected]);
}

static void turn_to(Evening *evening, int list, int field, const char *text) {
    for (int turns = 0; !g_str_equal(selected(evening, list, field), text); turns++) {
        if (turns > driver_value(evening->app, list).list.count)
            g_error("\"%s\" is not in %s", text, driver_rows(evening->app, list, field));
        turn(evening, 1);
    }
}

static void choose_item(Evening *evening, const char *label) {
    turn_to(evening, SELECT_ITEMS, SELECT_ITEM_LABEL, label);
    press(evening, 1);
}

static void choose_more(Evening *evening, const char *label) {
    press_with(evening, SELECT, 2);
    choose_item(evening, label);
}

static void turn_item(Evening *evening, const char *label, int steps) {
    choose_item(evening, label);
    turn(evening, steps);
    press(evening, 1);
}

static void turn_to_row(Evening *evening, const char *title) {
    turn_to(evening, SELECT_SONGS, SELECT_ROW_TITLE, title);
}

static void open_row(Evening *evening, const char *title) {
    turn_to_row(evening, title);
    press(evening, 1);
}

static void open_table(Evening *evening) {
    while (!driver_value(evening->app, SELECT_IS_AT_TOP).on)
        press(evening, 2);
    open_row(evening, "Demo");
}

static void wait_for_library(Evening *evening) {
    Library *library = select_screen_library(app_top(evening->app));
    for (int turns = 0;; turns++) {
        driver_wait(evening->app, 0.1);
        LibraryStatus status = library_status(library);
        if (status.is_settled && status.charts_to_download == 0)
            break;
        g_assert_cmpint(turns, <, PATIENCE);
        g_usleep(10000);
    }
    driver_wait(evening->app, 0.2);
}

#define assert_rows(evening, field, expected) \
    g_assert_cmpstr(driver_rows((evening)->app, SELECT_SONGS, field), ==, expected)

static void set_up(Evening *evening, gconstpointer unused) {
    *evening = (Evening){.songs = support_shared_path("data/bms/songs")};
    server_start(&evening->server, NULL);
}

static void sit_down(Evening *evening) {
    publish_song(evening);
    add_table(evening);
    App *app = evening->app = driver_new(NULL);
    Settings *settings = app_settings(app);
    g_autofree char *folder = g_build_filename(evening->songs, "chugga", NULL);
    g_assert_true(settings_list_add(settings, SETTING_LIBRARY_FOLDERS, folder, NULL));
    settings_set_on(settings, SETTING_LIBRARY_WELCOMED, true);
    if (g_strcmp0(g_getenv("EVENING_LANGUAGE"), "ja") == 0)
        settings_step(settings, SETTING_DISPLAY_LANGUAGE, -1);
    app_apply_settings(app);
    app_push(app, select_screen_new(app));
    SDL_FlushEvent(SDL_JOYDEVICEADDED);
    SDL_EventState(SDL_JOYDEVICEADDED, SDL_ENABLE);
    for (int side = 0; side < 2; side++) {
        int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_UNKNOWN, 1, SELECT, 0);
        driver_wait(app, 0.1);
        evening->pads[side] = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
        g_assert_nonnull(evening->pads[side]);
    }
    wait_for_library(evening);
}

static void tear_down(Evening *evening, gconstpointer unused) {
    for (int i = evening->app ? SDL_NumJoysticks() : 0; i-- > 0;)
        if (SDL_JoystickIsVirtual(i))
            SDL_JoystickDetachVirtual(i);
    app_free(evening->app);
    server_stop(&evening->server, NULL);
    g_free(evening->songs);
}

// ---- The evening ----

static void test_what_is_not_hard_cleared_by_bp(Evening *evening, gconstpointer unused) {
    if (!evening->songs)
        return;
    store_past_play(evening, "normal.bms", "hard", 0);
    store_past_play(evening, "hyper.bms", "easy", 40);
    store_past_play(evening, "another.bms", "normal", 12);
    sit_down(evening);
    press(evening, SELECT);
    look(evening, "menu");
    choose_item(evening, _("Build a search"));
    turn_item(evening, _("Table"), 1);
    turn_item(evening, _("Lamp"), 3);
    turn_item(evening, _("Sort by"), 3);
    assert_sees(evening->app, _("Last played"));
    turn_item(evening, _("Sort by"), -2);
    look(evening, "form");
    choose_item(evening, _("Show the results"));
    look(evening, "found");
    assert_shown(evening->app, SELECT_SEARCH_TEXT, "table:sl lamp<hard sort:bp");
    assert_rows(evening, SELECT_ROW_BEST_MISS_COUNT, "12|40|-1|-1|-1|-1|-1");
    assert_rows(evening, SELECT_ROW_TABLE_LEVEL, "sl2|sl1|sl3|sl1|sl1|sl2|sl3");

    open_table(evening);
    turn_to_row(evening, "sl1");
    look(evening, "table");
    press_with(evening, SELECT, 6);
    look(evening, "sort");

    press(evening, 2);
    press(evening, 1);
    press_with(evening, SELECT, 3);
    driver_wait_for_scene(evening->app, "history");
    look(evening, "history");
    assert_hint(evening, "2", _("Back"));
    press(evening, SELECT);
    driver_wait_for_scene(evening->app, "levels");
    look(evening, "levels");
    assert_hint(evening, "2", _("Back"));
}

static void test_a_missing_chart_is_fetched(Evening *evening, gconstpointer unused) {
    if (!evening->songs)
        return;
    sit_down(evening);
    open_table(evening);
    open_row(evening, "sl1");
    turn_to_row(evening, "HE is an Energizer (EASY)");
    look(evening, "missing");
    press(evening, 1);
    wait_for_library(evening);
    look(evening, "fetched");
    assert_rows(evening, SELECT_ROW_IS_MISSING, "0|0|0");
    // One more press plays it.
    const LibraryChart *chart =
        song_list_selection(select_screen_list(app_top(evening->app))).chart;
    g_assert_cmpstr(chart->md5, ==, "ca89a88eb8c39f7b8469b24c557a64d9");
}

static void test_a_download_is_stopped(Evening *evening, gconstpointer unused) {
    if (!evening->songs || support_skips_on_windows("the clock waits for a stalled download"))
        return;
    sit_down(evening);
    open_table(evening);
    open_row(evening, "sl3");
    open_row(evening, "J219");
    look(evening, "downloading");
    g_assert_cmpfloat(driver_value(evening->app, SELECT_DOWNLOADS).number, ==, 1);
    press_with(evening, SELECT, 2);
    look(evening, "more");
    choose_item(evening, _("Stop downloading"));
    wait_for_library(evening);
    look(evening, "stopped");
    assert_rows(evening, SELECT_ROW_IS_MISSING, "0|1");

    choose_more(evening, _("Copy the hash"));
    assert_contains(driver_texts(evening->app), "3cce8049af5416c6731c958b00f554ec");

    turn_to_row(evening, "J219");
    press(evening, 2);
    turn_to_row(evening, "sl1");
    press_with(evening, SELECT, 4);
    wait_for_library(evening);
    press(evening, 1);
    assert_rows(evening, SELECT_ROW_IS_MISSING, "0|0|0");
}

// Starts the selected chart on the hard gauge, with the cover lowered by some steps.
static double start_with_cover(Evening *evening, int steps, const char *picture) {
    set_button(evening, START, true);
    press(evening, 3);
    look(evening, "options");
    set_button(evening, START, false);
    press(evening, START);
    turn_item(evening, _(setting_get(SETTING_LANE_COVER)->label), -steps);
    press(evening, 2);
    press(evening, 1);
    driver_wait_for_scene(evening->app, "decide");
    look(evening, "decide");
    assert_hint(evening, "2", _("Back"));
    press(evening, 2);
    assert_scene(evening->app, "select");
    press(evening, 1);
    driver_wait_for_scene(evening->app, "play");
    look(evening, "ready");
    set_button(evening, START, true);
    driver_wait(evening->app, 1);
    look(evening, picture);
    assert_sees(evening->app, "1\n2\n3\n4\n5\n6\n7"); // under the lanes
    set_button(evening, START, false);
    return driver_value(evening->app, PLAY_LANE_COVER).number;
}

static void see_result(Evening *evening, const char *picture) {
    driver_wait_for_scene(evening->app, "result");
    driver_wait(evening->app, 2);
    look(evening, picture);
}

static void go_on(Evening *evening) {
    assert_hint(evening, "1", _("Continue"));
    press(evening, 1);
    driver_wait_for_scene(evening->app, "select");
    wait_for_library(evening);
}

static GArray *strokes_for_selection(Evening *evening, size_t misses) {
    const SongList *list = select_screen_list(app_top(evening->app));
    return strokes_for(song_list_selection(list).chart->path, misses);
}

static void test_single_and_double_with_their_own_covers(Evening *evening, gconstpointer unused) {
    if (!evening->songs)
        return;
    sit_down(evening);
    open_table(evening);
    open_row(evening, "sl1");
    open_row(evening, "HE is an Energizer (EASY)");
    wait_for_library(evening);
    g_autoptr(GArray) single = strokes_for_selection(evening, 2);
    double single_cover = start_with_cover(evening, 3, "start-7");
    play(evening, single, 0, 40);
    look(evening, "play-7");
    play(evening, single, 40, INFINITY);
    see_result(evening, "result-7");
    g_assert_cmpstr(driver_query("SELECT mode, lamp FROM play_history"), ==, "7k|hard");
    press(evening, 6);
    look(evening, "saved");
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "beatfall/screenshots", NULL);
    g_autoptr(GDir) pictures = g_dir_open(folder, 0, NULL);
    g_assert_true(g_str_has_suffix(g_dir_read_name(pictures), ".png"));
    go_on(evening);

    press(evening, 2);
    open_row(evening, "sl2");
    turn_to(evening, SELECT_SONGS, SELECT_ROW_MODE, "14k");
    g_autoptr(GArray) both = strokes_for_selection(evening, 0);
    double double_cover = start_with_cover(evening, 8, "start-14");
    g_assert_cmpfloat(single_cover, >, 200);
    g_assert_cmpfloat(double_cover, >, single_cover);
    play(evening, both, 0, 15);
    look(evening, "play-14");
    see_result(evening, "result-14");
    g_assert_cmpstr(
        driver_query("SELECT lamp, max_combo > 30 FROM play_history WHERE mode = '14k'"), ==,
        "failed|1");
    go_on(evening);

    press(evening, 2);
    open_row(evening, "sl1");
    look(evening, "cleared");
    press(evening, 1);
    driver_wait_for_scene(evening->app, "play");
    g_assert_cmpfloat(driver_value(evening->app, PLAY_LANE_COVER).number, ==, single_cover);
}

static void test_practice_is_adjusted(Evening *evening, gconstpointer unused) {
    if (!evening->songs)
        return;
    sit_down(evening);
    open_table(evening);
    open_row(evening, "sl0");
    press(evening, 3);
    driver_wait_for_scene(evening->app, "practice");
    press(evening, 1);
    driver_wait_for_scene(evening->app, "play");
    driver_wait_for_song(evening->app, 0);
    double from = driver_value(evening->app, SCORE_PRACTICE_FROM).number;
    set_button(evening, SELECT, true);
    press(evening, 2);
    press(evening, 2);
    press(evening, 5);
    set_button(evening, SELECT, false);
    look(evening, "practice");
    g_assert_cmpfloat(driver_value(evening->app, SCORE_PRACTICE_FROM).number, ==, from + 2);
    g_assert_cmpfloat(driver_value(evening->app, SCORE_SPEED).number, <, 100);
    assert_setting(evening->app, SETTING_LANE_GREEN_NUMBER, "300");

    press(evening, SELECT);
    press(evening, SELECT);
    assert_contains(driver_texts(evening->app), _("First tempo"));
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add("/evening/what-is-not-hard-cleared-by-bp", Evening, NULL, set_up,
               test_what_is_not_hard_cleared_by_bp, tear_down);
    g_test_add("/evening/a-missing-chart-is-fetched", Evening, NULL, set_up,
               test_a_missing_chart_is_fetched, tear_down);
    g_test_add("/evening/a-download-is-stopped", Evening, NULL, set_up, test_a_download_is_stopped,
               tear_down);
    g_test_add("/evening/single-and-double-with-their-own-covers", Evening, NULL, set_up,
               test_single_and_double_with_their_own_covers, tear_down);
    g_test_add("/evening/practice-is-adjusted", Evening, NULL, set_up, test_practice_is_adjusted,
               tear_down);
    return g_test_run();
}
