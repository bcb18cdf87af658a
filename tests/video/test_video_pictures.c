#include "base/error.h"
#include "base/files.h"
#include "stage.h"
#include "support/support.h"

// Each sample is 16x8: red on the left, green on the right.
static const char *const FORMATS[] = {"png", "jpg", "bmp", "gif", "tga", "svg"};

static char *read_sample(const char *format, size_t *size) {
    g_autofree char *name = g_strconcat("tools/fuzzers/seeds/picture/halves.", format, NULL);
    g_autofree char *path = support_source_path(name);
    return file_read(path, 1 << 16, size, NULL);
}

static Picture *decode_sample(const char *format, const PictureOptions *options) {
    size_t size = 0;
    g_autofree char *bytes = read_sample(format, &size);
    return picture_decode(bytes, size, options, NULL);
}

static void test_every_format_whatever_its_name(void) {
    g_autoptr(Stage) stage = stage_new();
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        size_t size = 0;
        g_autofree char *bytes = read_sample(FORMATS[i], &size);
        g_autofree char *name = g_strconcat(FORMATS[i], ".bmp", NULL);
        g_autofree char *path = support_write_bytes(name, bytes, size);
        SkinPicture picture;
        g_assert_true(gallery_load(stage->gallery, path, NULL, &picture, NULL));
        g_assert_cmpfloat(picture.width, ==, 16);
        g_assert_cmpfloat(picture.height, ==, 8);
        draw_list_add_picture(
            stage->list,
            (DrawPicture){picture.id, {0, 0, 16, 8}, {0, 0, 32, 16}, .tint = DRAW_WHITE});
        stage_render(stage);
        assert_pixel(stage, 4, 8, 0xff0000);
        assert_pixel(stage, 28, 8, 0x00ff00);
    }
}

static void test_corner_key(void) {
    g_autoptr(Picture) plain = decode_sample("bmp", NULL);
    g_autoptr(Picture) keyed = decode_sample("bmp", &(PictureOptions){.is_keyed_by_corner = true});
    int last = plain->columns * plain->rows - 1;
    g_assert_cmpint(plain->pixels[last].a, ==, 255);
    g_assert_cmpint(keyed->pixels[last].a, ==, 0);
    g_assert_cmpint(keyed->pixels[0].a, ==, 255);
}

// Says whether it was there at once.
static bool load_into_new_gallery(Video *video, const char *path, float width) {
    g_autoptr(Gallery) gallery = gallery_new(video);
    SkinHost host = gallery_host(gallery);
    SkinPictureRequest request = {.path = path};
    bool was_kept = host.prepare_picture(host.data, &request);
    SkinPicture picture;
    g_assert_true(host.load_picture(host.data, &request, &picture, NULL));
    g_assert_cmpfloat(picture.width, ==, width);
    return was_kept;
}

static void test_pictures_are_kept_until_they_change(void) {
    g_autoptr(Video) video = video_new(&(VideoOptions){.headless = true}, NULL);
    g_autofree char *path = support_scratch_path("kept.png");
    for (int width = 4; width <= 400; width *= 100) {
        g_autoptr(Picture) picture = picture_new(width, width);
        g_assert_true(picture_save_png(picture, path, NULL));
        g_assert_false(load_into_new_gallery(video, path, (float)width));
        g_assert_true(load_into_new_gallery(video, path, (float)width));
        g_assert_true(load_into_new_gallery(video, path, (float)width));
    }
}

static void test_color_key_and_shrinking(void) {
    PictureOptions options = {.has_color_key = true, .color_key = {.g = 255}, .max_side = 5};
    g_autoptr(Picture) picture = decode_sample("bmp", &options);
    g_assert_cmpfloat(picture->width, ==, 16);
    g_assert_cmpint(picture->columns, ==, 4);
    g_assert_cmpint(picture->rows, ==, 2);
    const DrawColor row[] = {{255, 0, 0, 255}, {255, 0, 0, 255}, {0}, {0}};
    g_assert_cmpmem(picture->pixels + 4, sizeof row, row, sizeof row);
}

static void test_distance_field_decoded_ahead(void) {
    g_autoptr(Stage) stage = stage_new();
    g_autoptr(Picture) field = picture_new(3, 1);
    const uint8_t distances[] = {60, 128, 200};
    for (size_t i = 0; i < sizeof distances; i++)
        field->pixels[i].a = distances[i];
    g_autofree char *path = support_scratch_path("field.png");
    g_assert_true(picture_save_png(field, path, NULL));

    SkinHost host = gallery_host(stage->gallery);
    SkinPictureRequest request = {path, .edge = 128 / 255.0F, .softness = 0.1F};
    while (!host.prepare_picture(host.data, &request))
        g_usleep(1000);
    g_free(support_write("field.png", "so that it cannot be decoded again"));
    SkinPicture picture;
    g_assert_true(host.load_picture(host.data, &request, &picture, NULL));
    draw_list_add_picture(
        stage->list, (DrawPicture){picture.id, {0, 0, 3, 1}, {0, 0, 30, 10}, .tint = DRAW_WHITE});
    stage_render(stage);
    assert_pixel(stage, 5, 5, 0);
    assert_pixel(stage, 15, 5, 0x808080);
    assert_pixel(stage, 25, 5, 0xffffff);
}

static void assert_past_limit(const void *bytes, size_t size) {
    g_autoptr(GError) error = NULL;
    g_assert_null(picture_decode(bytes, size, NULL, &error));
    g_assert_error(error, BEATFALL_ERROR, ERROR_LIMIT);
    assert_contains(error->message, "16384");
}

static void test_huge_pictures_are_refused_by_their_header(void) {
    static const struct {
        const char *format;
        const char *landmark; // the width's high byte lies `offset` after this
        int offset;
    } CASES[] = {{"png", "IHDR", 6},
                 {"jpg", "\xff\xc0", 7},
                 {"bmp", "BM", 19},
                 {"gif", ",", 6},
                 {"tga", "", 13}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        size_t size = 0;
        g_autofree char *bytes = read_sample(CASES[i].format, &size);
        char *at = bytes;
        while (memcmp(at, CASES[i].landmark, strlen(CASES[i].landmark)) != 0)
            at++;
        at[CASES[i].offset] = 0x7f;
        assert_past_limit(bytes, size);
    }
    const char svg[] = "<svg width='100%' viewBox='0,0,9000,9000'/>";
    assert_past_limit(svg, strlen(svg));
}

static void test_cut_files_give_a_picture_or_a_cause(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        size_t size = 0;
        g_autofree char *bytes = read_sample(FORMATS[i], &size);
        for (size_t kept = 0; kept < size; kept++) {
            g_autofree char *cut = g_memdup2(bytes, kept);
            g_autoptr(GError) error = NULL;
            g_autoptr(Picture) picture = picture_decode(cut, kept, NULL, &error);
            g_assert_true(picture ? !error && picture->width == 16 : error != NULL);
        }
    }
}

static void test_damaged_gif_is_refused(void) {
    g_autofree char *path = support_source_path("tools/fuzzers/seeds/picture/damaged.gif");
    g_autoptr(GError) error = NULL;
    g_assert_null(picture_load(path, NULL, &error));
    assert_contains(error->message, "GIF picture is damaged");
}

static void test_screenshot_reads_back(void) {
    g_autoptr(Stage) stage = stage_new();
    stage_add_box(stage, (DrawRect){10, 10, 100, 100}, 0x4dd8e680)->box.radius = 30;
    stage_render(stage);
    g_autofree char *path = support_scratch_path("shot.png");
    g_assert_true(picture_save_png(stage->frame, path, NULL));
    g_autoptr(Picture) saved = picture_load(path, NULL, NULL);
    g_assert_cmpmem(saved->pixels, (int)sizeof(DrawColor) * saved->columns * saved->rows,
                    stage->frame->pixels, sizeof(DrawColor) * STAGE_WIDTH * STAGE_HEIGHT);

    g_autoptr(GError) error = NULL;
    g_autofree char *under_a_file = g_build_filename(path, "shot.png", NULL);
    g_assert_false(picture_save_png(stage->frame, under_a_file, &error));
    g_assert_nonnull(error);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/picture/every-format", test_every_format_whatever_its_name);
    g_test_add_func("/picture/color-key-and-shrinking", test_color_key_and_shrinking);
    g_test_add_func("/picture/distance-field", test_distance_field_decoded_ahead);
    g_test_add_func("/picture/huge", test_huge_pictures_are_refused_by_their_header);
    g_test_add_func("/picture/cut", test_cut_files_give_a_picture_or_a_cause);
    g_test_add_func("/picture/damaged-gif", test_damaged_gif_is_refused);
    g_test_add_func("/picture/screenshot-reads-back", test_screenshot_reads_back);
    g_test_add_func("/video/pictures/corner_key", test_corner_key);
    g_test_add_func("/video/pictures/kept", test_pictures_are_kept_until_they_change);
    return g_test_run();
}
