// The sample skin among the outside data, against the results that come with it.
#include "imported.h"
#include "support/support.h"
#include "video/picture.h"

#include <string.h>

#define SAMPLE "data/lr2/Plain/Play/play_7.lr2skin"

static const struct {
    const char *state, *item;
    bool is_hidden;
} SIGHTS[] = {
    {"auto", .item = "box 0 0 1280 720 #12141cff\n"},
    {"@プレイサイド=2P", .item = "box 0 0 1280 720 #12141cff\n"},
    {"@プレイサイド=2P", "box 38 0 346 562", .is_hidden = true},
    {"auto", .item = "0 0 32 32 to 118 574 32 32\n"},
    {"auto", .item = "0 0 110 20 to 40 660 110 20\n"},
    {"auto", "to 114 280", .is_hidden = true},
    {"~key1_on=0", .item = "0 0 8 256 to 114 280 40 280\n"},
    {"~scene=0.2 title=A", " 18 36", .is_hidden = true},
    {"~scene=0.55 title=A", .item = " 17.5 18 36 #ffffffdf\n"},
    {"~scene=0.8 title=A", .item = " 20 18 36\n"},
    {"~scene=9 title=A", .item = " 20 18 36\n"},
    {"~ready=0.05", "0 74 80 20", .is_hidden = true},
    {"~ready=0.2", .item = "0 74 80 20 to 131 205 160 40"},
    {"~ready=0.699", .item = "0 74 80 20 to 131 240 160 40"},
    {"~ready=0.7", .item = "0 74 80 20 to 131 250 160 40"},
    {"~ready=1.001", "0 74 80 20", .is_hidden = true},
    {"groovegauge=20", "to 340 632", .is_hidden = true},
    {"groovegauge=20", .item = "32 0 16 20 to 356 632 16 20\npicture 1: 0 0 16 20 to 372 632"},
    {"~judge=0 judge_pgreat combo=123", .item = "0 200 140 40 to 102 380 140 40\n"
                                                "picture 1: 166 200 26 40 to 246 380 26 40\n"
                                                "picture 1: 192 200 26 40 to 272 380 26 40\n"
                                                "picture 1: 218 200 26 40 to 298 380 26 40\n"},
    {"pgreat=1", .item = "to 468 590"},
    {"auto", "to 468 590", .is_hidden = true},
    {"'@JUDGE COUNT=OFF'", "to 468 590", .is_hidden = true},
    {"~play=0.5", .item = "box 620 600 4 30 turned 90 622 630\n"},
    {"~play=2.5", .item = "box 620 600 4 30 turned 90 622 630\n"},
    {"artist=□", "text", .is_hidden = true},
    {"artist=□", .item = "224 120 16 24 to 832 62 16 24\n"},
    {"artist=あ", .item = "text \"あ\""},
};

static void test_sights(void) {
    g_autofree char *path = support_shared_path(SAMPLE);
    if (!path)
        return;
    g_autoptr(Imported) imported = imported_new(path);
    g_assert_cmpstr(imported->messages, ==, "");
    for (size_t i = 0; i < G_N_ELEMENTS(SIGHTS); i++) {
        g_autofree char *frame = imported_draw(imported, SIGHTS[i].state);
        if (!strstr(frame, SIGHTS[i].item) != SIGHTS[i].is_hidden)
            g_error("with %s, '%s' is wrong in:\n%s", SIGHTS[i].state, SIGHTS[i].item, frame);
    }

    SkinSetup setup = imported_setup();
    g_autoptr(Skin) skin = skin_load(imported->folder, &setup, NULL);
    const SkinInfo *info = skin_info(skin);
    const SkinChoice *files = &info->choices[info->choice_count - 4]; // before the two offsets
    g_auto(GStrv) notes = skin_choice_candidates(&files[0]);
    g_auto(GStrv) bombs = skin_choice_candidates(&files[1]);
    g_assert_cmpstrv(notes,
                     ((const char *[]){"play/note/default.png", "play/note/warm.png", NULL}));
    g_assert_cmpstrv(bombs,
                     ((const char *[]){"play/bomb/ice/main.tga", "play/bomb/ring/main.tga", NULL}));
    g_assert_cmpstr(files[1].chosen, ==, "play/bomb/ring/main.tga");
}

static void assert_pixel(const Picture *frame, int x, int y, unsigned rgb) {
    DrawColor pixel = frame->pixels[y * frame->columns + x];
    g_assert_cmphex((unsigned)(pixel.r << 16 | pixel.g << 8 | pixel.b), ==, rgb);
}

static void test_plays_a_real_song(void) {
    g_autofree char *path = support_shared_path(SAMPLE);
    g_autofree char *chart = support_shared_path("data/bms/songs/chugga/normal.bms");
    if (!path || !chart)
        return;
    g_autofree char *folder = support_scratch_path("plain");
    g_autoptr(ProgramRun) import =
        support_run("skin", "import", path, "-o", folder, "--json", NULL);
    g_assert_cmpstr(import->err, ==, "");
    g_assert_cmpfloat(support_number(import, "converted"), ==, 2 * 131);
    g_assert_cmpfloat(support_number(import, "skipped"), ==, 0);
    g_assert_cmpstr(support_text(import, "resolution"), ==, "1280x720");
    const char *skin = support_text(import, "skin");

    const char *const times[] = {"scene=1", "scene=2"};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        g_autoptr(ProgramRun) eval =
            support_run("skin", "eval", skin, "--on", "auto", "--timer", times[i], "--json", NULL);
        g_assert_cmpfloat(support_number(eval, "a"), ==, 159.5);
    }

    g_autofree char *shot = support_scratch_path("frame.png");
    g_autofree char *when = g_strconcat("20:", shot, NULL);
    g_autoptr(ProgramRun) play = support_run("play", chart, "--skin", skin, "--auto", "--headless",
                                             "--fps", "10", "--shot", when, "--json", NULL);
    g_assert_cmpstr(support_text(play, "lamp"), ==, "max");
    g_autoptr(Picture) frame = picture_load(shot, NULL, NULL);
    assert_pixel(frame, 1200, 300, 0x12141c);
    for (int key = 0; key < 7; key++) {
        int left = 118 + 38 * key;
        g_assert_cmpuint(frame->pixels[590 * frame->columns + left + 16].b, >, 190);
        assert_pixel(frame, left + 1, 604, 0x12141c); // where the picture is magenta
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/lr2/sample/sights", test_sights);
    g_test_add_func("/lr2/sample/plays-a-real-song", test_plays_a_real_song);
    return g_test_run();
}
