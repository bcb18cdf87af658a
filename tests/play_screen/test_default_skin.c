#include "base/files.h"
#include "screens/result/result_names.h"
#include "skin/skin.h"
#include "support/heap_count.h"
#include "support/support.h"
#include "video/gallery.h"
#include "viewer.h"

typedef struct {
    const char *title, *label;
} Choice;

static const char *chosen(void *data, const char *title) {
    const Choice *choice = data;
    return g_strcmp0(title, choice->title) == 0 ? choice->label : NULL;
}

// Fails on any error or warning.
static Skin *load(const SkinScene *scene, Mode mode, Gallery *gallery, Choice choice) {
    g_autofree char *name = g_strdup_printf("skins/default/%s.skin", scene->name);
    g_autofree char *path = support_source_path(name);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    SkinSetup setup = {.scene = scene,
                       .mode = mode,
                       .host = gallery_host(gallery),
                       .data = &choice,
                       .chosen = chosen};
    Skin *skin = skin_load(path, &setup, diagnostics);
    diagnostics_print(diagnostics, stderr);
    g_assert_cmpuint(diagnostics_count(diagnostics), ==, 0);
    return skin;
}

static void test_every_mode_and_option_draws_every_lane(void) {
    g_autoptr(Video) video = video_new(&(VideoOptions){.headless = true}, NULL);
    g_autoptr(Gallery) gallery = gallery_new(video);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        LaneSet lanes = 0;
        for (Lane lane = 0; lane < LANE_COUNT; lane++)
            lanes |= mode_has_lane(mode, lane) ? lane_bit(lane) : 0;
        g_autoptr(Skin) usual = load(&play_names, mode, gallery, (Choice){0});
        const SkinInfo *info = skin_info(usual);
        g_assert_cmpint(info->choice_count, >=, 8);
        for (const SkinChoice *option = info->choices; option < info->choices + info->choice_count;
             option++) {
            for (const char *const *label = option->labels; label && *label; label++) {
                g_autoptr(Skin) skin =
                    load(&play_names, mode, gallery, (Choice){option->title, *label});
                g_assert_cmphex(skin_info(skin)->drawn_lanes, ==, lanes);
            }
        }
        skin_free(load(&result_names, mode, gallery, (Choice){0}));
    }
}

static void test_a_skin_meets_a_keyboard_only_if_it_asks(void) {
    static const struct {
        const char *head;
        int lanes;
    } CASES[] = {{"", 8}, {"#MODES \"7k\", \"24k\"\n", 26}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *text =
            g_strconcat(CASES[i].head, "for $lane in $lanes { note(index: $lane) {y: 9} }\n", NULL);
        g_autofree char *path = support_write("play.skin", text);
        g_autoptr(Skin) skin =
            skin_load(path, &(SkinSetup){.scene = &play_names, .mode = MODE_24K}, NULL);
        int drawn = 0;
        for (Lane lane = 0; lane < LANE_COUNT; lane++)
            drawn += (skin_info(skin)->drawn_lanes & lane_bit(lane)) != 0;
        g_assert_cmpint(drawn, ==, CASES[i].lanes);
        g_assert_cmpint(skin_info(skin)->modes >> MODE_24K & 1, ==, i == 1);
    }
}

static void test_it_is_short_enough_to_read(void) {
    const char *const FILES[] = {"skins/default/play.skin", "skins/default/theme.inc"};
    guint count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_autofree char *path = support_source_path(FILES[i]);
        g_autofree char *text = file_read(path, 1 << 20, NULL, NULL);
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        count += g_strv_length(lines) - 1;
    }
    g_assert_cmpuint(count, <=, 470);
}

static void test_frame_allocates_nothing_and_is_batched(void) {
    if (support_skips_on_windows("calls to the heap cannot be counted"))
        return;
    g_autoptr(Viewer) viewer =
        viewer_new("#TITLE 光\n#BPM 120\n#00111:01010101\n#00152:0101\n#00119:0001\n#001D3:0001\n");
    g_autoptr(Video) video = video_new(&(VideoOptions){true, .width = 640, .height = 360}, NULL);
    g_autoptr(Gallery) gallery = gallery_new(video);
    g_autoptr(Skin) skin = load(&play_names, MODE_7K, gallery, (Choice){0});
    g_autoptr(DrawList) list = draw_list_new();
    viewer_tap(viewer, 2.03, 1);
    viewer_key(viewer, 2.05, 2, true);

    int calls[2] = {0};
    for (size_t frame = 0; frame < G_N_ELEMENTS(calls); frame++) {
        int before = heap_calls;
        viewer_look(viewer, 2.1);
        skin_draw(skin, &viewer->state, list);
        video_begin(video);
        video_draw(video, list);
        calls[frame] = heap_calls - before;
    }
    g_assert_cmpint(calls[0], >, 0); // the glyphs: so the count works
    g_assert_cmpint(calls[1], ==, 0);
    g_assert_cmpuint(video_stats(video).quads, >, 500);
    g_assert_cmpint(video_stats(video).draw_calls, <=, 16);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/default-skin/modes-and-options", test_every_mode_and_option_draws_every_lane);
    g_test_add_func("/default-skin/short", test_it_is_short_enough_to_read);
    g_test_add_func("/default-skin/frame", test_frame_allocates_nothing_and_is_batched);
    g_test_add_func("/default-skin/keyboard-only-if-asked",
                    test_a_skin_meets_a_keyboard_only_if_it_asks);
    return g_test_run();
}
