// An .lr2skin that is loaded where it lies, and what beatoraja adds to the format.
#include "imported.h"
#include "support/support.h"

#define HEAD                                                                        \
    "#INFORMATION,0,Test,me\n#RESOLUTION,1\n#IMAGE,LR2files\\Theme\\T\\Parts.png\n" \
    "#SRC_NOTE,1,0,0,0,10,10,1,1,0,0\n#DST_NOTE,1,0,50,400,10,10,0,255,255,255,255,1,0,0,0,0,0\n"
#define SRC ",0,0,0,0,100,100,1,1,0,0"
#define REST ",0,255,255,255,255,1,0,0,0,0,0"

static char *draw(const char *rows, const char *words) {
    g_free(support_write("T/parts.PNG", "100"));
    g_autofree char *text = g_strconcat(HEAD, rows, NULL);
    g_autofree char *path = support_write("T/Play/7.lr2skin", text);
    return imported_draw(&(Imported){.folder = path}, words);
}

static void assert_draws(const char *rows, const char *words, const char *expected) {
    g_autofree char *frame = draw(rows, words);
    g_assert_cmpstr(g_strstrip(frame), ==, expected);
}

static void test_same_as_imported(void) {
    g_autofree char *path = support_shared_path("data/lr2/Plain/Play/play_7.lr2skin");
    if (!path)
        return;
    g_autoptr(Imported) imported = imported_new(path);
    static const char *const STATES[] = {"~scene=2 title=Moon□ note=1,0.5",
                                         "~scene=9 ~play=3 ~judge=0.1 judge_pgreat combo=123 auto"};
    for (size_t i = 0; i < G_N_ELEMENTS(STATES); i++) {
        g_autofree char *copied = imported_draw(imported, STATES[i]);
        g_autofree char *in_place = imported_draw(&(Imported){.folder = path}, STATES[i]);
        g_assert_cmpuint(strlen(in_place), >, 1000);
        g_assert_cmpstr(in_place, ==, copied);
    }
}

static void test_choices(void) {
    g_free(support_write("T/note/Blue.png", "20"));
    g_free(support_write(SUPPORT_IS_WINDOWS ? "T/note/赤.png" : "T/note/\x90\xd4.png", "30"));
    const char *rows = "#CUSTOMFILE,Note,LR2files\\Theme\\T\\note\\*.png,blue\n"
                       "#IMAGE,LR2files\\Theme\\T\\note\\*.png\n"
                       "#SRC_IMAGE,0,1,0,0,-1,-1,1,1,0,0\n#DST_IMAGE,0,0,0,0,8,8" REST "\n";
    assert_draws(rows, "~scene=1", "picture 20: 0 0 20 20 to 0 0 8 8");
    assert_draws(rows, "~scene=1 @Note=赤", "picture 30: 0 0 30 30 to 0 0 8 8");
}

static void test_an_installed_theme_uses_another(void) {
    g_free(support_write("skins/LR2/font/a.png", "20"));
    g_free(support_write("outside.png", "20"));
    g_autofree char *path = support_write(
        "skins/T/7.lr2skin",
        "#INFORMATION,0\n#IMAGE,LR2files\\Theme\\LR2\\Font\\A.png\n#IMAGE,outside.png\n");
    g_autofree char *skins = support_scratch_path("skins");
    g_autoptr(Lr2Import) import = lr2_import_in_place(path, (const char *[]){skins, NULL}, NULL);
    g_assert_nonnull(lr2_import_original(import, "lr2/font/a.png"));
    g_assert_null(lr2_import_original(import, "outside.png"));
}

static const char *choose_full_hd(void *data, const char *title) {
    return g_str_equal(title, "Screen size") ? "1920x1080" : NULL;
}

static void test_a_guessed_size_can_be_corrected(void) {
    g_autofree char *path = support_write("7.lr2skin", "#INFORMATION,0\n");
    SkinSetup setup = imported_setup();
    g_autoptr(Skin) guessed = skin_load(path, &setup, NULL);
    g_assert_cmpfloat(skin_info(guessed)->width, ==, 640);
    setup.chosen = choose_full_hd;
    g_autoptr(Skin) corrected = skin_load(path, &setup, NULL);
    g_assert_cmpfloat(skin_info(corrected)->width, ==, 1920);
}

static void test_lift_cover_and_hidden(void) {
    const char *follows = "#SRC_IMAGE" SRC "\n#DST_IMAGE,0,0,0,390,8,8" REST ",0,0,0,3\n"
                          "#SRC_IMAGE" SRC "\n#DST_IMAGE,0,0,10,-9,8,8" REST ",0,0,0,,4\n"
                          "#SRC_IMAGE" SRC "\n#DST_IMAGE,0,0,20,390,8,8" REST "\n";
    assert_draws(follows, "~scene=1 lift_ratio=0.25 cover_ratio=0.5",
                 "picture 100: 0 0 100 100 to 0 290 8 8\n"
                 "picture 100: 0 0 100 100 to 10 191 8 8\n"
                 "picture 100: 0 0 100 100 to 20 390 8 8");
    const char *lift = "#SRC_LIFT" SRC ",400,0\n#DST_LIFT,0,0,0,400,100,400" REST "\n";
    assert_draws(lift, "~scene=1 lift_ratio=0.25",
                 "clip 0 0 1280 400\npicture 100: 0 0 100 100 to 0 300 100 400\nno clip");
    const char *hidden = "#SRC_HIDDEN" SRC ",400\n#DST_HIDDEN,0,0,0,400,100,400" REST "\n";
    assert_draws(hidden, "~scene=1 lift_ratio=0.25 hidden_ratio=0.1",
                 "clip 0 0 1280 300\npicture 100: 0 0 100 100 to 0 260 100 400\nno clip");
    assert_draws(hidden, "~scene=1 lift_ratio=0.25", "clip 0 0 1280 300\nno clip");
}

static void test_offsets(void) {
    const char *rows = "#CUSTOMOFFSET,Frame,40,1,1,1,0,0,0\n"
                       "#SRC_IMAGE" SRC "\n#DST_IMAGE,0,0,100,200,20,20" REST ",0,0,0,40,40\n";
    assert_draws(rows, "~scene=1", "picture 100: 0 0 100 100 to 100 200 20 20");
    assert_draws(rows, "~scene=1 '@Frame - x=5' '@Frame - y=30' '@Frame - w=10' '@Frame - h=10'",
                 "picture 100: 0 0 100 100 to 100 170 30 20");
    assert_draws("#SRC_NOWJUDGE_1P,5,0,0,0,100,100,1,1,0,0,1\n"
                 "#DST_NOWJUDGE_1P,5,0,100,300,80,20" REST "\n",
                 "~judge=0.1 judge_pgreat lift_ratio=0.25 '@Judge offset - y=-7'",
                 "picture 100: 0 0 100 100 to 100 207 80 20");
}

static void test_green_number(void) {
    const char *rows = "#SRC_NUMBER,0,0,0,0,100,10,10,1,0,0,313,0,2\n"
                       "#DST_NUMBER,0,0,0,0,10,10" REST ",270,271\n";
    assert_draws(rows, "~scene=1 green_number=87 start_on lane_cover",
                 "picture 100: 80 0 10 10 to 0 0 10 10\npicture 100: 70 0 10 10 to 10 0 10 10");
    assert_draws(rows, "~scene=1 green_number=87 lane_cover=1", "");
    assert_draws("#SRC_BARGRAPH_REFNUMBER" SRC ",313,0,200,400\n#DST_BARGRAPH,0,0,0,0,100,10" REST
                 "\n",
                 "~scene=1 green_number=250", "picture 100: 0 0 100 100 to 0 0 25 10");
}

static void test_fast_and_slow(void) {
    const char *own = "#SRC_IMAGE" SRC "\n#DST_IMAGE,0,0,0,0,8,8" REST ",1242\n";
    assert_draws(own, "~scene=1 ~side_judge[0]=0.1 side_grade[0]=1 side_delay[0]=-30",
                 "picture 100: 0 0 100 100 to 0 0 8 8");
    assert_draws(own, "~scene=1 ~side_judge[0]=0.1 side_grade[0]=1 side_delay[0]=30", "");
    const char *judge = "#SRC_NOWJUDGE_1P,5,0,0,0,100,100,1,1,0,0,1\n"
                        "#DST_NOWJUDGE_1P,5,0,100,300,80,20" REST "\n";
    assert_draws(judge, "~side_judge[0]=0.1 side_grade[0]=1 side_delay[0]=30", "");
    assert_draws(judge,
                 "~side_judge[0]=0.1 side_grade[0]=1 side_delay[0]=30 '@Judge detail=FAST/SLOW'",
                 "text \"SLOW\" 140 279 16 #ff6050ff weight 700 align 0.5 outline 1 #000000ff");
    assert_draws(judge, "~side_judge[0]=0.1 side_delay[0]=-7 '@Judge detail=Milliseconds'",
                 "text \"+7\" 140 279 16 #50a0ffff weight 700 align 0.5 outline 1 #000000ff");
    assert_draws(judge, "~side_judge[0]=0.6 side_delay[0]=-7 '@Judge detail=Milliseconds'", "");
}

static void test_commands(void) {
    g_autofree char *path = support_write("T/Play/7.lr2skin", HEAD);
    g_free(support_write("T/Select/s.lr2skin", "#INFORMATION,5,Select,me\n"));
    g_autofree char *pack = support_scratch_path("T");
    g_autoptr(ProgramRun) check = support_run("skin", "check", "--json", path, pack, NULL);
    g_assert_cmpint(check->status, ==, 0);
    g_assert_cmpuint(json_array_size(check->lines), ==, 2);
    assert_contains(check->err, "7.lr2skin:3:1: warning: cannot find the image");
    g_assert_null(strstr(check->err, "play.skin"));

    g_autofree char *chart = support_write("a.bme", "#BPM 240\n#00018:0001\n");
    const char *const skins[] = {path, pack};
    for (size_t i = 0; i < G_N_ELEMENTS(skins); i++) {
        g_autoptr(ProgramRun) play =
            support_run("play", chart, "--auto", "--headless", "--skin", skins[i], NULL);
        g_assert_cmpint(play->status, ==, 0);
        g_assert_cmpstr(play->err, ==, "");
    }
    g_autofree char *folder = support_scratch_path("T/Play");
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_assert_cmpstr(g_dir_read_name(listing), ==, "7.lr2skin");
    g_assert_null(g_dir_read_name(listing));
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/lr2-in-place/same-as-imported", test_same_as_imported);
    g_test_add_func("/lr2-in-place/choices", test_choices);
    g_test_add_func("/lr2-in-place/another-theme", test_an_installed_theme_uses_another);
    g_test_add_func("/lr2-in-place/guessed-size", test_a_guessed_size_can_be_corrected);
    g_test_add_func("/lr2-in-place/lift-cover-and-hidden", test_lift_cover_and_hidden);
    g_test_add_func("/lr2-in-place/offsets", test_offsets);
    g_test_add_func("/lr2-in-place/green-number", test_green_number);
    g_test_add_func("/lr2-in-place/fast-and-slow", test_fast_and_slow);
    g_test_add_func("/lr2-in-place/commands", test_commands);
    return g_test_run();
}
