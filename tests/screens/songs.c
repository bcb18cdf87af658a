#include "songs.h"

#include "base/hash.h"
#include "screens/select/select_screen.h"
#include "video/picture.h"

static const char REFERENCE[] =
    "#TITLE Reference [HYPER]\n#ARTIST Beatfall\n#GENRE Test\n#BPM 120\n#PLAYLEVEL 7\n"
    "#DIFFICULTY 3\n#TOTAL 90\n#STAGEFILE stage.png\n#BANNER banner.png\n#BMP01 scene.png\n"
    "#00004:01\n#00111:01010101\n#00114:0000000001010000\n#00116:0000000000010000\n"
    "#00152:00010001\n#001D5:00000000000100\n#00119:00000001\n#00213:01\n#00218:0001\n#00311:01\n";

static const char RAID[] =
    "Stage raid {\n  title = \"Raid\"  chart = \"chart.bme\"\n"
    "  Wave { from = 1  to = 8  entity = scout  at = (112, 90)  count = 3  spacing = (80, 0)\n"
    "         health = 3  Cannon { every = 2  pattern = ring } }\n"
    "  Boss { from = 5  to = 12  entity = boss_comet  at = (192, 92)\n"
    "    Phase \"Last\" { from = 5  health = 400  Cannon { every = 1  pattern = fan } } }\n}\n";

typedef struct {
    double song_s;
    const char *keys;
} Stroke;

static void perform(App *app, const Stroke *strokes, double from_s, double until_s) {
    for (; strokes->keys && strokes->song_s < until_s; strokes++) {
        if (strokes->song_s < from_s)
            continue;
        driver_wait_for_song(app, strokes->song_s);
        driver_queue_keys(strokes->keys);
    }
    driver_wait_for_song(app, until_s);
}

// Of two colours, so that it shows how it is cropped.
static void write_picture(const char *name, int columns, int rows, uint32_t rgba) {
    g_autoptr(Picture) picture = picture_new(columns, rows);
    for (int i = 0; i < columns * rows; i++)
        picture->pixels[i] = draw_color(i % columns < columns / 3 ? 0x606060ff : rgba);
    g_autofree char *path = support_scratch_path(name);
    g_assert_true(picture_save_png(picture, path, NULL));
}

void songs_drop_reference(App *app) {
    g_free(support_write("reference/chart.bme", REFERENCE));
    g_free(support_write("reference/raid.stage", RAID));
    write_picture("reference/stage.png", 64, 48, 0x2060a0ff);
    write_picture("reference/banner.png", 60, 16, 0xa06020ff);
    write_picture("reference/scene.png", 256, 256, 0x208060ff);
    driver_drop(app, "reference");
    driver_wait_for_text(app, "Reference [HYPER]");
}

void songs_play_reference(App *app, double from_s, double until_s) {
    static const Stroke STROKES[] = {
        {2.0, "z"},   {2.48, "z"},  {2.5, "+s"}, {2.96, "+d"},
        {3.04, "+z"}, {3.06, "-d"}, {3.1, "-z"}, {3.24, "d left-shift"},
        {3.5, "-s"},  {3.56, "z"},  {4.0, "x"},  {0, NULL},
    };
    perform(app, STROKES, from_s, until_s);
}

void songs_fly_raid(App *app, double from_s, double until_s) {
    static const Stroke STROKES[] = {
        {0.5, "+z"}, {1.5, "+up"}, {2.0, "-up"}, {4.5, "x"}, {5.5, "-z"}, {0, NULL},
    };
    perform(app, STROKES, from_s, until_s);
}

void songs_leave_result(App *app, const char *result, const char *next) {
    driver_wait_for_scene(app, result);
    driver_wait(app, 1); // it takes no key at first
    driver_press(app, "return");
    driver_wait_for_scene(app, next);
}

static void write_course_chart(const char *title, int level, char *sha256) {
    g_autofree char *name = g_strdup_printf("course/%s/chart.bme", title);
    g_autofree char *text =
        g_strdup_printf("#TITLE %s\n#PLAYLEVEL %d\n#BPM 300\n#00119:01010101\n", title, level);
    g_free(support_write(name, text));
    hash_sha256(text, strlen(text), sha256);
}

void songs_drop_course(App *app) {
    char one[SHA256_HEX_SIZE], two[SHA256_HEX_SIZE];
    write_course_chart("One", 3, one);
    write_course_chart("Two", 4, two);
    g_autofree char *data = g_strdup_printf(
        "[{\"level\": 1, \"sha256\": \"%s\"}, {\"level\": 2, \"sha256\": \"%s\"}]", one, two);
    g_autofree char *header = g_strdup_printf(
        "{\"name\": \"Demo\", \"symbol\": \"d\", \"data_url\": \"data.json\", \"course\": ["
        "{\"name\": \"First\", \"constraint\": [\"grade_mirror\"],"
        " \"trophy\": [{\"name\": \"silver\", \"missrate\": 30, \"scorerate\": 70},"
        "              {\"name\": \"gold\", \"missrate\": 1, \"scorerate\": 90}],"
        " \"charts\": [{\"sha256\": \"%s\"}, {\"sha256\": \"%s\"}]}]}",
        one, two);
    g_free(support_write("table/data.json", data));
    g_free(support_write("table/header.json", header));
    driver_drop(app, "course");
    driver_drop(app, "table/header.json");
    driver_press(app, "escape");
    driver_click_text(app, "Demo");
    driver_press(app, "return");
    driver_click_text(app, "Courses");
    driver_press(app, "return");
    driver_point(app, DRIVER_CORNER, 0);
    assert_sees(app, "Demo › Courses");
}

void songs_play_course_chart(App *app, int hits) {
    driver_wait_for_scene(app, "play");
    for (int i = 0; i < hits; i++) {
        driver_wait_for_song(app, 0.8 + 0.2 * i);
        driver_queue_keys("v");
    }
    songs_leave_result(app, "result", "course");
}

const char *songs_write_chart(const char *name, const char *headers) {
    g_autofree char *path = g_build_filename("songs", name, NULL);
    g_autofree char *text = g_strconcat("#BPM 240\n", headers, "\n#00119:01010101\n", NULL);
    g_free(support_write(path, text));
    char sha256[SHA256_HEX_SIZE];
    hash_sha256(text, strlen(text), sha256);
    return g_intern_string(sha256);
}

App *songs_open_folder(bool welcomes) {
    App *app = driver_new(NULL);
    g_autofree char *folder = support_scratch_path("songs");
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        g_assert_true(settings_list_add(app_settings(app), SETTING_LIBRARY_FOLDERS, folder, NULL));
    settings_set_on(app_settings(app), SETTING_LIBRARY_WELCOMED, !welcomes);
    Screen *select = select_screen_new(app);
    app_push(app, select);
    do
        driver_wait(app, 0.1);
    while (!library_status(select_screen_library(select)).is_settled);
    return app;
}

static void write_dense_chart(const char *title, int level, int notes_a_measure) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "#TITLE %s\n#PLAYLEVEL %d\n#BPM 120\n", title, level);
    for (int line = 0; line < 2 * 4; line++) {
        g_string_append_printf(text, "#00%d1%d:", 1 + line / 4, 1 + line % 4);
        for (int i = 0; i < notes_a_measure / 4; i++)
            g_string_append(text, "01");
        g_string_append_c(text, '\n');
    }
    g_autofree char *name = g_strdup_printf("weather/%s/chart.bme", title);
    g_free(support_write(name, text->str));
}

// Their levels run against their density, so that a level is not taken for a rating.
App *songs_open_for_shmup(void) {
    write_dense_chart("Calm", 23, 4);
    write_dense_chart("Breeze", 22, 48);
    write_dense_chart("Storm", 21, 96);
    App *app = driver_open(NULL);
    driver_drop(app, "weather");
    driver_wait_for_text(app, "Storm");
    driver_press(app, "k");
    return app;
}

void songs_make_tour(App *app) {
    driver_press(app, "home down e up e end e i");
    driver_click_text(app, "Save the new tour");
    driver_point(app, DRIVER_CORNER, 0);
    driver_wait_for_text(app, "Calm → Breeze → Storm");
}
