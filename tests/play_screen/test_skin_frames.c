// Holds a play, result and decide frame of each bundled skin against a picture in frames/.
// After a change that is meant, run it with BEATFALL_UPDATE_FRAMES=1 and look at the pictures.
#include "support/support.h"
#include "video/gallery.h"

// Another version of FreeType may shade a letter's edge a little differently.
enum { REFERENCE_WIDTH = 640, CHANNEL_TOLERANCE = 24, MAX_DIFFERING_PIXELS = 40 };

static const char CHART[] = "#TITLE Reference [HYPER]\n#ARTIST Beatfall\n#GENRE Test\n#BPM 120\n"
                            "#PLAYLEVEL 7\n#DIFFICULTY 3\n#TOTAL 90\n#00111:01010101\n"
                            "#00114:0000000001010000\n#00116:0000000000010000\n#00152:00010001\n"
                            "#001D5:00000000000100\n#00119:00000001\n#00213:01\n";
static const char KEYS[] = "2.0 1 down\n2.1 1 up\n2.49 1 down\n2.5 2 down\n2.6 1 up\n2.97 4 down\n"
                           "3.03 1 down\n3.05 4 up\n3.1 1 up\n3.25 4 down\n3.25 S down\n3.3 4 up\n"
                           "3.3 S up\n3.5 2 up\n3.51 1 down\n3.6 1 up\n4.0 3 down\n4.1 3 up\n";

static bool has_default_font(void) {
    g_autoptr(Video) video = video_new(&(VideoOptions){.headless = true}, NULL);
    g_autoptr(Gallery) gallery = gallery_new(video);
    SkinHost host = gallery_host(gallery);
    DrawTextStyle usual = {.size = 100}, fallback = usual;
    fallback.font = host.load_font(host.data, &(SkinFontRequest){0});
    return video_text_width(video, &usual, "Beat") != video_text_width(video, &fallback, "Beat");
}

static void hold_against_reference(const char *shot_path, const char *skin, const char *scene) {
    g_autofree char *name = g_strdup_printf("tests/play_screen/frames/%s-%s.png", skin, scene);
    g_autofree char *reference_path = support_source_path(name);
    g_autoptr(Picture) shot =
        picture_load(shot_path, &(PictureOptions){.max_side = REFERENCE_WIDTH}, NULL);
    g_assert_nonnull(shot);
    if (g_getenv("BEATFALL_UPDATE_FRAMES"))
        g_assert_true(picture_save_png(shot, reference_path, NULL));

    g_autoptr(Picture) reference = picture_load(reference_path, NULL, NULL);
    if (!reference || reference->columns != shot->columns || reference->rows != shot->rows)
        g_error("%s is missing or of another size", name);
    int differing = 0;
    for (int i = 0; i < shot->columns * shot->rows; i++) {
        DrawColor a = shot->pixels[i], b = reference->pixels[i];
        differing += MAX(MAX(abs(a.r - b.r), abs(a.g - b.g)), abs(a.b - b.b)) > CHANNEL_TOLERANCE;
    }
    if (differing > MAX_DIFFERING_PIXELS)
        g_error("%d pixels differ from %s", differing, name);
}

static bool has_scene(const char *skin, const char *scene) {
    g_autofree char *name = g_strdup_printf("skins/%s/%s.skin", skin, scene);
    g_autofree char *path = support_source_path(name);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static void test_frames(const void *skin) {
    if (!has_default_font()) {
        g_test_skip("the font Inter is not installed");
        return;
    }
    g_autofree char *chart = support_write("chart.bme", CHART);
    g_autofree char *keys = support_write("keys.txt", KEYS);
    g_autofree char *play = support_scratch_path("play.png");
    g_autofree char *result = support_scratch_path("result.png");
    g_autofree char *play_shot = g_strconcat("3.08:", play, NULL);
    g_autofree char *result_shot = g_strconcat("result:", result, NULL);
    g_autoptr(ProgramRun) run = support_run("play", chart, "--headless", "--input", keys, "--skin",
                                            skin, "--shot", play_shot, "--shot", result_shot, NULL);
    g_assert_cmpint(run->status, ==, 0);
    hold_against_reference(play, skin, "play");
    if (has_scene(skin, "result"))
        hold_against_reference(result, skin, "result");
    if (!has_scene(skin, "decide"))
        return;
    g_autofree char *card_shot = g_strconcat("0.6:", play, NULL);
    g_autoptr(ProgramRun) card = support_run("skin", "preview", skin, "--scene", "decide",
                                             "--chart", chart, "--shot", card_shot, NULL);
    g_assert_cmpint(card->status, ==, 0);
    hold_against_reference(play, skin, "decide");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_autofree char *folder = support_source_path("skins");
    g_autoptr(GDir) skins = g_dir_open(folder, 0, NULL);
    for (const char *skin = NULL; (skin = g_dir_read_name(skins));) {
        g_autofree char *name = g_strconcat("/skin-frames/", skin, NULL);
        g_test_add_data_func_full(name, g_strdup(skin), test_frames, g_free);
    }
    return g_test_run();
}
