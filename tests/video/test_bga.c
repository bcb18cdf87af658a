#include "support/support.h"
#include "video/bga.h"
#include "video/movie.h"

enum { SIDE = 64 };

static Video *small_video(void) {
    return video_new(&(VideoOptions){.headless = true, .width = SIDE, .height = SIDE}, NULL);
}

// The colour in the middle once `pictures` are drawn over each other.
static DrawColor look(Video *video, const SkinPicture *pictures, size_t count) {
    g_autoptr(DrawList) list = draw_list_new();
    draw_list_clear(list, SIDE, SIDE);
    for (size_t i = 0; i < count; i++)
        draw_list_add_picture(list,
                              (DrawPicture){.picture = pictures[i].id,
                                            .from = {0, 0, pictures[i].width, pictures[i].height},
                                            .to = {0, 0, SIDE, SIDE},
                                            .tint = DRAW_WHITE});
    video_begin(video);
    video_draw(video, list);
    g_autoptr(Picture) frame = video_capture(video, NULL);
    return frame->pixels[SIDE * SIDE / 2 + SIDE / 2];
}

static DrawColor look_at(Video *video, Bga *bga, double time_s) {
    BgaFrame frame = bga_frame(bga, seconds_to_us(time_s));
    return look(video, frame.channels, CHART_PICTURE_MISS);
}

static void write_flat_picture(const char *name, DrawColor color) {
    g_autoptr(Picture) picture = picture_new(8, 8);
    for (int i = 0; i < 8 * 8; i++)
        picture->pixels[i] = color;
    g_autofree char *path = support_scratch_path(name);
    g_assert_true(picture_save_png(picture, path, NULL));
}

static void test_layers_follow_their_events(void) {
    write_flat_picture("red.png", draw_color(0xC80000FF));
    write_flat_picture("black.png", draw_color(0x000000FF));
    write_flat_picture("GREEN.png", draw_color(0x00C800FF));
    g_free(support_write("broken.png", "not a picture"));
    g_autofree char *path =
        support_write("chart.bms", "#BPM 240\n#BMP01 red.bmp\n#BMP02 black.png\n#BMP03 green.png\n"
                                   "#BMP04 broken.png\n#BMP05 absent.png\n#00104:01\n#00207:02\n"
                                   "#00307:03\n#00407:04\n#00507:05\n#00511:01\n");
    g_autoptr(Chart) chart = chart_load(path, NULL, NULL, NULL);
    g_autoptr(Video) video = small_video();
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Bga) bga = bga_new(video, chart, (BgaOptions){.waits = true}, diagnostics);
    g_assert_cmpfloat(bga_load(bga, diagnostics), ==, 1);
    g_assert_cmpuint(diagnostics_warning_count(diagnostics), ==, 2);

    g_assert_cmpint(look_at(video, bga, 0.99).r, ==, 0);
    g_assert_cmpint(look_at(video, bga, 2.5).r, ==, 200); // through the black layer
    g_assert_cmpint(look_at(video, bga, 3).g, ==, 200);
    g_assert_cmpint(look_at(video, bga, 1).r, ==, 200);
}

// NULL without ffmpeg.
static char *write_video(const char *name, const char *arguments) {
    g_autofree char *path = support_scratch_path(name);
    g_autofree char *quoted = g_shell_quote(path);
    g_autofree char *command =
        g_strjoin(" ", "ffmpeg -v error -f lavfi -i", arguments, quoted, NULL);
    int status = 0;
    if (!g_spawn_command_line_sync(command, NULL, NULL, &status, NULL)) {
        g_test_skip("ffmpeg is not installed");
        return NULL;
    }
    g_assert_cmpint(status, ==, 0);
    return g_steal_pointer(&path);
}

// Frame n is the grey 5 n.
#define COUNTING ",format=gbrp,geq=r=5*N:g=5*N:b=5*N -pix_fmt yuv420p -q:v 1"

static char *write_counting_video(const char *name) {
    return write_video(name, "color=s=64x64:r=25:d=2" COUNTING);
}

static int frame_number(DrawColor color) {
    return (color.r + color.g + color.b + 7) / 15;
}

static void test_video_keeps_to_the_songs_clock(const void *name) {
    g_autofree char *movie = write_counting_video(name);
    if (!movie)
        return;
    g_autofree char *path = support_write("chart.bms", "#BPM 240\n#BMP01 bga.avi\n#00104:01\n");
    g_autoptr(Chart) chart = chart_load(path, NULL, NULL, NULL);
    g_autoptr(Video) video = small_video();
    g_autoptr(Bga) bga = bga_new(video, chart, (BgaOptions){.waits = true}, NULL);
    bga_load(bga, NULL);
    g_assert_cmpint(frame_number(look_at(video, bga, 1.41)), ==, 10);
    g_assert_cmpint(frame_number(look_at(video, bga, 2.61)), ==, 40);
    g_assert_cmpint(frame_number(look_at(video, bga, 1.21)), ==, 5); // a retry goes back
    g_assert_cmpint(frame_number(look_at(video, bga, 1.17)), ==, 4); // and so does a step
    g_assert_cmpint(frame_number(look_at(video, bga, 60)), ==, 49);
}

static void test_a_skins_video_loops(void) {
    g_autofree char *path = write_counting_video("loop.mp4");
    if (!path)
        return;
    g_autoptr(Video) video = small_video();
    g_autoptr(Gallery) gallery = gallery_new(video);
    g_autoptr(Movie) movie = movie_open(path, true, NULL);
    SkinPicture picture = movie_attach(movie, gallery);
    movie_show(movie, 4.41, true);
    g_assert_cmpint(frame_number(look(video, &picture, 1)), ==, 10);
}

static void test_a_playlist_named_as_a_video_is_refused(void) {
    g_autofree char *real = write_counting_video("real.mpg");
    if (!real)
        return;
    g_autofree char *path = support_write("list.avi", "ffconcat version 1.0\nfile real.mpg\n");
    g_autoptr(GError) error = NULL;
    g_assert_null(movie_open(path, false, &error));
    assert_contains(error->message, "not a video");
}

static void test_practice_finds_a_frame_far_in(void) {
    const char *const names[] = {"long.mp4", "long.avi"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = write_video(names[i], "color=s=64x64:r=2:d=25" COUNTING " -g 6");
        if (!path)
            return;
        g_autoptr(Video) video = small_video();
        g_autoptr(Gallery) gallery = gallery_new(video);
        g_autoptr(Movie) movie = movie_open(path, false, NULL);
        SkinPicture picture = movie_attach(movie, gallery);
        for (int step = 0, frame = 40; step < 12; step++, frame = (frame + 19) % 50) {
            movie_show(movie, frame / 2.0 + 0.01, true);
            g_assert_cmpint(frame_number(look(video, &picture, 1)), ==, frame);
        }
    }
}

static void test_a_video_has_the_colours_and_shape_that_it_states(void) {
    g_autofree char *path = write_video("hd.mkv", "color=c=0x20C040:s=64x64:d=0.1,format=rgb24,"
                                                  "scale=out_color_matrix=bt709,format=yuv420p "
                                                  "-colorspace bt709 -aspect 2:1");
    if (!path)
        return;
    g_autoptr(Video) video = small_video();
    g_autoptr(Gallery) gallery = gallery_new(video);
    g_autoptr(Movie) movie = movie_open(path, false, NULL);
    SkinPicture picture = movie_attach(movie, gallery);
    movie_show(movie, 0, true);
    g_assert_cmpfloat(picture.width, ==, 2 * picture.height);
    g_assert_cmpfloat_with_epsilon(look(video, &picture, 1).g, 0xC0, 4);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/bga/layers", test_layers_follow_their_events);
    g_test_add_data_func("/bga/video/mpeg1", "bga.mpg", test_video_keeps_to_the_songs_clock);
    g_test_add_data_func("/bga/video/h264", "bga.mp4", test_video_keeps_to_the_songs_clock);
    g_test_add_data_func("/bga/video/wmv", "bga.wmv", test_video_keeps_to_the_songs_clock);
    g_test_add_func("/bga/video/loop", test_a_skins_video_loops);
    g_test_add_func("/bga/video/playlist", test_a_playlist_named_as_a_video_is_refused);
    g_test_add_func("/bga/video/far-in", test_practice_finds_a_frame_far_in);
    g_test_add_func("/bga/video/colours", test_a_video_has_the_colours_and_shape_that_it_states);
    return g_test_run();
}
