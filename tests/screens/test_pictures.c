// Holds every scene, reached by playing the game, against pictures/NAME.png and NAME.txt. The text
// file has each word and number of the frame, and must match exactly; the picture has the rest.
// A frame that differs is written to pictures/ beside this program.
//
// After a change that is meant, this renews those that differ. Look at them before you commit.
//
//     BEATFALL_RENEW_PICTURES=1 ctest --test-dir build -R test_pictures
#include "screens/play/play_names.h"
#include "screens/preview/preview_screen.h"
#include "screens/restore/restore_screen.h"
#include "screens/scenes.h"
#include "screens/stage_preview/stage_preview_screen.h"
#include "simulation/simulated_player.h"
#include "songs.h"
#include "video/gallery.h"

enum {
    REFERENCE_WIDTH = 640,
    COLOR_STEP = 8, // fewer colours make smaller files
    // Another version of FreeType may shade a letter's edge a little differently.
    CHANNEL_TOLERANCE = 24,
    MAX_DIFFERING_PIXELS = 12,
    DAY_S = 86400,
};
static const double ENTRANCE_S = 1.6, NOTICES_S = 4.2;

// ---- Holding a frame against its reference ----

static bool has_default_font(App *app) {
    Video *video = app_video(app);
    g_autoptr(Gallery) gallery = gallery_new(video);
    SkinHost host = gallery_host(gallery);
    DrawTextStyle usual = {.size = 100}, fallback = usual;
    fallback.font = host.load_font(host.data, &(SkinFontRequest){0});
    return video_text_width(video, &usual, "Beat") != video_text_width(video, &fallback, "Beat");
}

static char *file_of(const char *folder, const char *name, const char *extension) {
    return g_strdup_printf("%s/pictures/%s.%s", folder, name, extension);
}

static char *reference_folder(void) {
    return support_source_path("tests/screens");
}

static Picture *take_picture(App *app) {
    Picture *picture = driver_paint(app);
    picture_shrink(picture, REFERENCE_WIDTH);
    for (int i = 0; i < picture->columns * picture->rows; i++) {
        DrawColor *pixel = &picture->pixels[i];
        pixel->r -= pixel->r % COLOR_STEP;
        pixel->g -= pixel->g % COLOR_STEP;
        pixel->b -= pixel->b % COLOR_STEP;
    }
    return picture;
}

static int count_differing_pixels(const Picture *picture, const char *path) {
    g_autoptr(Picture) reference = picture_load(path, NULL, NULL);
    if (!reference || reference->columns != picture->columns || reference->rows != picture->rows)
        return picture->columns * picture->rows;
    int count = 0;
    for (int i = 0; i < picture->columns * picture->rows; i++) {
        DrawColor a = picture->pixels[i], b = reference->pixels[i];
        count += MAX(MAX(abs(a.r - b.r), abs(a.g - b.g)), abs(a.b - b.b)) > CHANNEL_TOLERANCE;
    }
    return count;
}

// NULL if there is none.
static char *first_differing_line(const char *texts, const char *path) {
    g_autofree char *reference = NULL;
    if (!g_file_get_contents(path, &reference, NULL, NULL))
        return g_strdup("there is no reference");
    g_auto(GStrv) got = g_strsplit(texts, "\n", -1);
    g_auto(GStrv) wanted = g_strsplit(reference, "\n", -1);
    for (int i = 0; got[i] || wanted[i]; i++)
        if (g_strcmp0(got[i], wanted[i]) != 0)
            return g_strdup_printf("text %d is \"%s\", not \"%s\"", i + 1, got[i] ? got[i] : "",
                                   wanted[i] ? wanted[i] : "");
    return NULL;
}

static void save(const Picture *picture, const char *texts, const char *folder, const char *name) {
    g_autofree char *picture_path = file_of(folder, name, "png");
    g_autofree char *texts_path = file_of(folder, name, "txt");
    g_autofree char *parent = g_path_get_dirname(picture_path);
    g_assert_cmpint(g_mkdir_with_parents(parent, 0755), ==, 0);
    g_assert_true(picture_save_png(picture, picture_path, NULL));
    g_assert_true(g_file_set_contents(texts_path, texts, -1, NULL));
}

static void hold_as(App *app, const char *name) {
    if (!has_default_font(app)) {
        g_test_skip("the font Inter is not installed");
        return;
    }
    g_autofree char *folder = reference_folder();
    g_autofree char *picture_path = file_of(folder, name, "png");
    g_autofree char *texts_path = file_of(folder, name, "txt");
    g_autoptr(Picture) picture = take_picture(app);
    g_autofree char *line = first_differing_line(driver_texts(app), texts_path);
    int pixels = count_differing_pixels(picture, picture_path);
    if (!line && pixels <= MAX_DIFFERING_PIXELS)
        return;
    bool renews = g_getenv("BEATFALL_RENEW_PICTURES") != NULL;
    const char *destination = renews ? folder : g_test_get_dir(G_TEST_BUILT);
    save(picture, driver_texts(app), destination, name);
    g_printerr("%s: %d pixels differ, and %s. See %s/pictures/%s.png\n", name, pixels,
               line ? line : "no text", destination, name);
    if (!renews)
        g_test_fail();
}

// The reference is called SCENE, or SCENE-VARIANT.
static void hold(App *app, const char *scene, const char *variant) {
    assert_scene(app, scene);
    g_autofree char *name = g_strjoin("-", scene, variant, NULL);
    hold_as(app, name);
}

static void hold_after_entrance(App *app, const char *scene, const char *variant) {
    driver_wait_for_scene(app, scene);
    driver_wait(app, ENTRANCE_S);
    hold(app, scene, variant);
}

// ---- The ways to the scenes ----

static App *open_on_reference(const char *skin) {
    App *app = driver_open(skin);
    songs_drop_reference(app);
    driver_wait(app, NOTICES_S);
    return app;
}

// Timed from the card's first frame, since the chart may be read within the frame of the key press.
static void show_title_card(App *app) {
    driver_queue_keys("return");
    driver_wait_for_scene(app, "decide");
    driver_wait(app, 0.66);
}

// The second play has a best to be compared with.
static void test_a_song(void) {
    g_autoptr(App) app = open_on_reference(NULL);
    driver_press(app, "return");
    songs_play_reference(app, 0, 3.2);
    driver_press(app, "escape -s");
    songs_leave_result(app, "result", "select");

    driver_press(app, "b");
    hold_after_entrance(app, "select", NULL);
    driver_press(app, "tab down");
    hold_after_entrance(app, "select", "options");
    driver_press(app, "escape");
    show_title_card(app);
    hold(app, "decide", NULL);
    songs_play_reference(app, 0, 3.08);
    hold(app, "play", NULL);
    songs_play_reference(app, 3.08, 4.2);
    hold_after_entrance(app, "result", NULL);
    driver_press(app, "p");
    driver_wait_for_scene(app, "practice");
    driver_press(app, "return");
    driver_wait_for_scene(app, "play");
    driver_wait(app, 1);
    hold(app, "play", "practice");
    songs_play_reference(app, 0, 4.2);
    driver_wait_for_text(app, "SPEED");
    driver_press(app, "escape");
    hold_after_entrance(app, "practice", NULL);
}

static void test_a_replay(void) {
    g_autoptr(App) app = open_on_reference(NULL);
    driver_press(app, "return");
    songs_play_reference(app, 0, 4.2);
    songs_leave_result(app, "result", "select");
    driver_press(app, "r");
    driver_wait_for_scene(app, "play");
    driver_wait_for_song(app, 2.8);
    driver_press(app, "space");
    driver_wait(app, 1);
    hold_as(app, "study");
    driver_press(app, "return");
    driver_wait(app, 1);
    hold_as(app, "study-take-over");
}

static bool has_scene(const char *skin, const char *scene) {
    g_autofree char *name = g_strdup_printf("skins/%s/%s.skin", skin, scene);
    g_autofree char *path = support_source_path(name);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static void test_another_skin(const void *skin) {
    g_autoptr(App) app = open_on_reference(skin);
    show_title_card(app);
    if (has_scene(skin, "decide"))
        hold(app, "decide", skin);
    songs_play_reference(app, 0, 3.08);
    hold(app, "play", skin);
    songs_play_reference(app, 3.08, 4.2);
    if (has_scene(skin, "result"))
        hold_after_entrance(app, "result", skin);
}

typedef struct {
    const char *file;
    const char *channels, *keys; // of each lane; a bmson has no channels
} KeyMode;

static const KeyMode KEY_MODES[MODE_COUNT] = {
    [MODE_5K] = {"stairs/a.bms", "16 11 12 13 14 15", "left-shift z s x d c"},
    [MODE_7K] = {"stairs/a.bme", "16 11 12 13 14 15 18 19", "left-shift z s x d c f v"},
    [MODE_9K] = {"stairs/a.pms", "11 12 13 14 15 22 23 24 25", "z s x d c f v g b"},
    [MODE_10K] = {"stairs/a.bms", "16 11 12 13 14 15 21 22 23 24 25 26",
                  "left-shift z s x d c comma l period semicolon slash right-shift"},
    [MODE_14K] = {"stairs/a.bme", "16 11 12 13 14 15 18 19 21 22 23 24 25 28 29 26",
                  "left-shift z s x d c f v comma l period semicolon slash apostrophe return "
                  "right-shift"},
    [MODE_24K] = {"stairs/a.bmson", NULL,
                  "z s x d c v g b h n j m q 2 w 3 e r 5 t 6 y 7 u left-shift left-ctrl"},
    [MODE_48K] = {"stairs/a.bmson", NULL,
                  "left-shift z x c v b n m comma period slash right-shift a s d f g h j k l "
                  "semicolon apostrophe return right left q w e r t y u i o p left-bracket "
                  "right-bracket 1 2 3 4 5 6 7 8 9 0 minus equals pageup pagedown"},
};

static char *stairs_as_bms(const KeyMode *mode) {
    g_auto(GStrv) channels = g_strsplit(mode->channels, " ", -1);
    GString *chart = g_string_new("#TITLE Stairs\n#BPM 120\n#PLAYLEVEL 5\n");
    for (int lane = 0; channels[lane]; lane++) {
        for (int measure = 1; measure <= 2; measure++) {
            g_string_append_printf(chart, "#00%d%s:", measure, channels[lane]);
            for (int step = 0; step < (measure == 1 ? 20 : 128); step++)
                g_string_append(chart, step == lane ? "01" : "00");
            g_string_append_c(chart, '\n');
        }
    }
    return g_string_free(chart, FALSE);
}

// A pulse is a millisecond.
static char *stairs_as_bmson(Mode mode, int lanes, int step_ms) {
    GString *chart = g_string_new(NULL);
    g_string_printf(chart,
                    "{\"info\": {\"title\": \"Stairs\", \"init_bpm\": 120, \"resolution\": 500, "
                    "\"level\": 5, \"mode_hint\": \"%s\"}, \"sound_channels\": [{\"notes\": [",
                    mode_info(mode)->bmson_hint);
    for (int lane = 0; lane < lanes; lane++)
        g_string_append_printf(chart, "%s{\"x\": %d, \"y\": %d}, {\"x\": %d, \"y\": %d}",
                               lane > 0 ? ", " : "", lane + 1, 2000 + step_ms * lane, lane + 1,
                               4000 + 350 * lane / lanes);
    g_string_append(chart, "]}]}");
    return g_string_free(chart, FALSE);
}

// Each lane is played in turn from 2 s on, and then a stair over all of them comes into view.
static void test_a_key_mode(const void *data) {
    const KeyMode *mode = data;
    g_assert_nonnull(mode->file);
    g_auto(GStrv) keys = g_strsplit(mode->keys, " ", -1);
    int lanes = (int)g_strv_length(keys), step_ms = MIN(100, 1750 / lanes);
    g_autofree char *chart = mode->channels
                                 ? stairs_as_bms(mode)
                                 : stairs_as_bmson((Mode)(mode - KEY_MODES), lanes, step_ms);
    g_free(support_write(mode->file, chart));

    g_autoptr(App) app = driver_open(NULL);
    driver_drop(app, "stairs");
    driver_wait_for_text(app, "Stairs");
    driver_press(app, "return");
    for (int lane = 0; keys[lane]; lane++) {
        driver_wait_for_song(app, 2 + step_ms / 1000.0 * lane + 0.0003 * step_ms * (lane % 3));
        driver_queue_keys(keys[lane]);
    }
    driver_wait_for_song(app, 3.9);
    hold(app, "play", mode_name((Mode)(mode - KEY_MODES)));
}

static void test_a_stage(void) {
    g_autoptr(App) app = open_on_reference(NULL);
    driver_press(app, "right return");
    songs_fly_raid(app, 0, 2.4);
    driver_press(app, "-z");
    songs_leave_result(app, "shmup_result", "select");

    hold_after_entrance(app, "select", "stage");
    driver_press(app, "return");
    songs_fly_raid(app, 0, 3.9);
    hold(app, "shmup", NULL);
    driver_press(app, "escape down");
    hold_after_entrance(app, "shmup", "paused");
    driver_press(app, "escape");
    songs_fly_raid(app, 3.9, 5.6);
    hold_after_entrance(app, "shmup_result", NULL);
}

static void test_a_course(void) {
    g_autoptr(App) app = driver_open(NULL);
    songs_drop_course(app);
    driver_press(app, "return");
    songs_play_course_chart(app, 2);
    hold_after_entrance(app, "course", NULL);
    songs_play_course_chart(app, 4);
    hold_after_entrance(app, "course", "over");
    driver_press(app, "return");
    hold_after_entrance(app, "select", "course");
}

static void test_a_tour(void) {
    g_autoptr(App) app = songs_open_for_shmup();
    driver_wait(app, NOTICES_S);
    driver_press(app, "return");
    songs_leave_result(app, "shmup_result", "select");
    hold_after_entrance(app, "select", "shmup");
    driver_press(app, "tab down right");
    hold_after_entrance(app, "select", "shmup-options");
    driver_press(app, "left escape");
    songs_make_tour(app);
    driver_press(app, "a");
    songs_leave_result(app, "shmup_result", "tour");
    hold_after_entrance(app, "tour", NULL);
}

// Two charts a day, each day steadier than the last, and always late in one lane.
static void store_five_days_of_plays(void) {
    g_autofree char *path = scores_default_path();
    g_autoptr(ScoreDb) scores = scores_open(path, NULL);
    g_autoptr(Chart) first = simulated_chart((ChartRecipe){"First [A]", "Ann", 8, 24, 1});
    g_autoptr(Chart) second = simulated_chart((ChartRecipe){"Second [B]", "Bo", 5, 24, 2});
    PlayOptions options = play_options_default(MODE_7K);
    Rng rng = rng_new(1);
    for (int day = 0; day < 5; day++) {
        Habits habits = {
            .spread_ms = 30 - 5 * day, .lane_bias_ms = {[3] = 15}, .miss_chance = 0.02};
        int64_t time = DRIVER_NOW - (int64_t)(5 - day) * DAY_S;
        simulated_play(scores, first, &options, &habits, time, &rng);
        simulated_play(scores, second, &options, &habits, time + 200, &rng);
    }
}

static void test_the_history(void) {
    store_five_days_of_plays();
    g_autoptr(App) app = open_on_reference(NULL);
    driver_choose_from_menu(app, "History of all plays");
    hold_after_entrance(app, "history", NULL);
    driver_press(app, "down tab");
    hold_after_entrance(app, "history", "chart");
    driver_press(app, "delete down");
    hold_after_entrance(app, "forget", NULL);
    driver_press(app, "escape l");
    hold_after_entrance(app, "levels", NULL);
}

static void test_the_settings(void) {
    static const char *const FOLDERS[] = {"Music", "Songs"};
    for (size_t i = 0; i < G_N_ELEMENTS(FOLDERS); i++) {
        g_autofree char *path = g_build_filename(g_get_home_dir(), FOLDERS[i], NULL);
        g_assert_cmpint(g_mkdir_with_parents(path, 0700), ==, 0);
    }
    g_autoptr(App) app = open_on_reference(NULL);
    driver_press(app, "f1");
    hold_after_entrance(app, "settings", NULL);
    driver_click_text(app, "Speed and covers");
    hold_after_entrance(app, "settings", "lane");
    driver_press(app, "escape escape");
    driver_wait_for_scene(app, "select");

    driver_choose_from_menu(app, "Set the keys");
    hold_after_entrance(app, "keyconfig", NULL);
    driver_press(app, "escape");
    driver_wait_for_scene(app, "select");

    driver_choose_from_menu(app, "Add a song folder");
    if (!support_skips_on_windows("the browser shows another home, and drives"))
        hold_after_entrance(app, "browser", NULL);
    driver_wait_for_scene(app, "browser");
    driver_press(app, "escape");
    driver_wait_for_scene(app, "select");

    driver_choose_from_menu(app, "Calibrate the timing");
    hold_after_entrance(app, "calibration", NULL);
}

static void test_the_overlay(void) {
    g_autoptr(App) app = open_on_reference(NULL);
    driver_press(app, "f3");
    driver_drop(app, "reference");
    driver_wait(app, 1);
    hold_as(app, "overlay");
}

static void test_the_skin_preview(void) {
    g_autofree char *chart =
        support_write("a.bme", "#TITLE Preview\n#BPM 120\n#00119:01010101\n#00211:01\n");
    g_autoptr(App) app = driver_new(NULL);
    PreviewOptions options = {.skin = "minimal",
                              .scene = &play_names,
                              .song = {.path = chart},
                              .start_s = 5,
                              .starts_paused = true};
    app_push(app, preview_screen_new(app, &options));
    driver_wait(app, 1);
    hold_as(app, "preview");
}

static void test_the_stage_preview(void) {
    g_free(support_write("a.bme", "#TITLE Preview\n#BPM 120\n#00119:01010101\n#01211:01\n"));
    g_autofree char *stage = support_write(
        "a.stage",
        "Stage Harbour { chart = \"a.bme\" Section { kind = chorus from = 4 to = 24 }\n"
        "  Wave { from = 4 to = 20 entity = sentry Cannon { every = 2 pattern = ring } } }");
    g_autoptr(App) app = driver_new(NULL);
    const StagePreviewOptions options = {
        .path = stage, .from_beat = 11, .starts_paused = true, .shows_hitboxes = true};
    app_push(app, stage_preview_screen_new(app, &options));
    hold_after_entrance(app, "stage_preview", NULL);
}

static void test_the_offer_to_restore(void) {
    g_autoptr(App) app = driver_new(NULL);
    app_push(app, restore_screen_new(app, SCORES_DAMAGED));
    hold_after_entrance(app, "restore", NULL);
}

static void assert_has_picture(const char *name) {
    g_autofree char *folder = reference_folder();
    g_autofree char *path = file_of(folder, name, "png");
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        g_test_fail_printf("no test here takes a picture of the scene %s", name);
}

static void test_every_scene_has_a_picture(void) {
    for (const SkinScene *const *scene = ALL_SCENES; *scene; scene++)
        assert_has_picture((*scene)->name);
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_set_nonfatal_assertions(); // so that one run shows every difference
    g_test_add_func("/pictures/song", test_a_song);
    g_test_add_func("/pictures/replay", test_a_replay);
    g_test_add_func("/pictures/stage", test_a_stage);
    g_test_add_func("/pictures/course", test_a_course);
    g_test_add_func("/pictures/tour", test_a_tour);
    g_test_add_func("/pictures/history", test_the_history);
    g_test_add_func("/pictures/settings", test_the_settings);
    g_test_add_func("/pictures/overlay", test_the_overlay);
    g_test_add_func("/pictures/preview", test_the_skin_preview);
    g_test_add_func("/pictures/stage-preview", test_the_stage_preview);
    g_test_add_func("/pictures/restore", test_the_offer_to_restore);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        g_autofree char *name = g_strconcat("/pictures/mode-", mode_name(mode), NULL);
        g_test_add_data_func(name, &KEY_MODES[mode], test_a_key_mode);
    }
    g_autofree char *folder = support_source_path("skins");
    g_autoptr(GDir) skins = g_dir_open(folder, 0, NULL);
    for (const char *skin = NULL; (skin = g_dir_read_name(skins));) {
        g_autofree char *name = g_strconcat("/pictures/skin-", skin, NULL);
        if (!g_str_equal(skin, "default"))
            g_test_add_data_func_full(name, g_strdup(skin), test_another_skin, g_free);
    }
    g_test_add_func("/pictures/every-scene-has-one", test_every_scene_has_a_picture);
    return g_test_run();
}
