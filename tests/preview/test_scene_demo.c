// What `skin preview` shows, without its window.
#include "app/screen_skin.h"
#include "screens/play/play_names.h"
#include "screens/preview/inspector.h"
#include "screens/preview/samples.h"
#include "screens/preview/scene_demo.h"
#include "screens/scenes.h"
#include "screens/shmup/shmup_names.h"
#include "support/support.h"

#include <string.h>

static const char CHART[] = "#TITLE Short\n#BPM 120\n#00111:01010101\n#00212:0101\n#00319:01\n";

static App *headless_app(void) {
    static const AppOptions OPTIONS = {.headless = true};
    return app_new(ALL_SCENES, &OPTIONS, NULL);
}

static void test_every_state_of_every_scene(void) {
    g_autoptr(App) app = headless_app();
    g_autofree char *chart = support_write("short.bme", CHART);
    g_autoptr(DrawList) list = draw_list_new();
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    for (const SkinScene *const *scene = ALL_SCENES; *scene; scene++) {
        g_autoptr(ScreenSkin) skin = screen_skin_new(app, *scene, MODE_7K);
        g_auto(GStrv) states = samples_states(*scene);
        for (int state = 0; states[state]; state++) {
            samples_free(samples_new(*scene, state, diagnostics));
            DemoOptions options = {*scene, {.path = chart}, .state = state};
            g_autoptr(SceneDemo) demo = scene_demo_new(app, &options, NULL);
            g_assert_cmpstr(scene_demo_state(demo), ==, states[state]);
            const SkinInfo *info = screen_skin_info(skin);
            double length_s = scene_demo_times(demo, info).length_s;
            screen_skin_draw(skin, scene_demo_at(demo, info, length_s / 2), list);
            bool is_overlay = g_str_equal((*scene)->name, "study"); // as little as one small card
            if (info->element_count > 0 && list->count < (is_overlay ? 3 : 10))
                g_error("%s is all but empty as '%s'", (*scene)->name, states[state]);
            g_assert_true(scene_demo_at(demo, info, length_s)->values[SKIN_FADE_OUT_TIMER].on);
        }
    }
    g_autofree char *stale_samples = diagnostics_format(diagnostics);
    g_assert_cmpstr(stale_samples, ==, "");
}

static void test_time_goes_both_ways(void) {
    const struct {
        const SkinScene *scene;
        int score;
    } CASES[] = {{&play_names, SCORE_EX}, {&shmup_names, RUN_SCORE}};
    g_autoptr(App) app = headless_app();
    const SkinInfo skin = {.load_end_s = 1, .ready_s = 1};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(SceneDemo) demo =
            scene_demo_new(app, &(DemoOptions){CASES[i].scene, .song = {.mode = MODE_7K}}, NULL);
        double first = scene_demo_at(demo, &skin, 20)->values[CASES[i].score].number;
        double later = scene_demo_at(demo, &skin, 30)->values[CASES[i].score].number;
        double again = scene_demo_at(demo, &skin, 20)->values[CASES[i].score].number;
        g_assert_cmpfloat(first, >, 0);
        g_assert_cmpfloat(later, >, first);
        g_assert_cmpfloat(again, ==, first);
    }
}

static void assert_same_run(const SkinValue *a, const SkinValue *b) {
    for (int name = 0; name < SHMUP_NAME_COUNT; name++) {
        SkinNameKind kind = shmup_names.names[name].kind;
        if (kind == SKIN_TIMER || kind == SKIN_NUMBER)
            g_assert_cmpfloat_with_epsilon(a[name].number, b[name].number, 1e-6);
        if (kind == SKIN_SERIES)
            g_assert_cmpmem(a[name].series.values, a[name].series.count * sizeof(float),
                            b[name].series.values, b[name].series.count * sizeof(float));
    }
}

// The graphs and the timers are the view's, and in no checkpoint of the game.
static void test_a_run_looks_the_same_however_it_is_reached(void) {
    g_autoptr(App) app = headless_app();
    const SkinInfo skin = {0};
    DemoOptions options = {&shmup_names, .state = 1}; // the ship is hit
    g_autoptr(SceneDemo) direct = scene_demo_new(app, &options, NULL);
    g_autoptr(SceneDemo) roundabout = scene_demo_new(app, &options, NULL);
    double end_s = scene_demo_times(direct, &skin).end_s, time_s = end_s - 1;
    scene_demo_at(roundabout, &skin, end_s + 5);
    scene_demo_at(roundabout, &skin, 1);
    const SkinValue *values = scene_demo_at(direct, &skin, time_s)->values;
    g_assert_true(values[SHMUP_HURT].on);
    assert_same_run(values, scene_demo_at(roundabout, &skin, time_s)->values);
}

static void test_a_heard_demo_follows_the_speaker(void) {
    g_autoptr(App) app = headless_app();
    g_autofree char *chart = support_write("short.bme", CHART);
    const SkinInfo skin = {0};
    DemoOptions options = {&play_names, {.path = chart}, .is_heard = true};
    g_autoptr(SceneDemo) demo = scene_demo_new(app, &options, NULL);
    Speaker *speaker = app_speaker(app);
    static const struct {
        double from_s;
        int ex_score; // a second later; the song starts at 1 s
    } JUMPS[] = {{4.2, 10}, {2.1, 2}, {10, 14}, {2.7, 4}};
    for (size_t i = 0; i < G_N_ELEMENTS(JUMPS); i++) {
        scene_demo_play(demo, &skin, JUMPS[i].from_s);
        speaker_advance(speaker, G_USEC_PER_SEC);
        double time_s = scene_demo_play(demo, &skin, 0);
        g_assert_cmpfloat_with_epsilon(time_s, JUMPS[i].from_s + 1, 0.001);
        g_assert_cmpfloat(scene_demo_at(demo, &skin, time_s)->values[SCORE_EX].number, ==,
                          JUMPS[i].ex_score);
        scene_demo_stop(demo);
        g_assert_true(speaker_is_paused(speaker));
    }
}

static void test_each_mode_has_a_chart(void) {
    g_autoptr(App) app = headless_app();
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        g_autoptr(SceneDemo) demo =
            scene_demo_new(app, &(DemoOptions){ALL_SCENES[0], .song = {.mode = mode}}, NULL);
        g_assert_cmpint(scene_demo_chart(demo)->mode, ==, mode);
    }
}

static void test_pointing(void) {
    static const char TEXT[] = "rect {w: 100, h: 100}\ntext(\"EX {ex_score}\") {x: 10.5, h: 20}\n"
                               "rect {w: 100, h: 100, a: 0}\n";
    SkinSetup setup = {.scene = &play_names};
    g_autoptr(Skin) skin = skin_load_bytes("mine/play.skin", TEXT, strlen(TEXT), &setup, NULL);
    SkinValue values[PLAY_NAME_COUNT] = {[SCORE_EX] = {.number = 7}};
    SkinState state = {.values = values};
    Inspector inspector = {0};
    inspector_point_at(&inspector, skin, &state, (DrawPoint){15, 5}, 0);
    g_assert_cmpint(inspector.count, ==, 2);
    g_assert_cmpstr(inspector.place, ==, "text   mine/play.skin:2");
    g_assert_cmpstr(inspector.detail, ==, "“EX 7”");
    assert_contains(inspector.values, "x 10.5   y 0");
    inspector_point_at(&inspector, skin, &state, (DrawPoint){15, 5}, 9);
    g_assert_cmpstr(inspector.place, ==, "rect   mine/play.skin:1");
    inspector_point_at(&inspector, skin, &state, (DrawPoint){500, 5}, 0);
    g_assert_null(inspector.place);
}

static void test_command_refuses(void) {
    g_autofree char *broken = support_write("play.skin", "rect {x: 1 y: 2}");
    g_autofree char *png = support_scratch_path("a.png");
    g_autofree char *shot = g_strconcat("1:", png, NULL);
    g_autoptr(ProgramRun) bad = support_run("skin", "preview", broken, "--shot", shot, NULL);
    g_assert_cmpint(bad->status, ==, 1);
    assert_contains(bad->err, "play.skin:1:12: error: ");
    g_autoptr(ProgramRun) absent = support_run("skin", "preview", "nowhere", NULL);
    g_assert_cmpint(absent->status, ==, 1);
    assert_contains(absent->err, "nowhere: error: there is no such skin");
    g_autoptr(ProgramRun) scene = support_run("skin", "preview", "default", "--scene", "x", NULL);
    g_assert_cmpint(scene->status, ==, 2);
    assert_contains(scene->err, "result");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/preview/every-state", test_every_state_of_every_scene);
    g_test_add_func("/preview/both-ways", test_time_goes_both_ways);
    g_test_add_func("/preview/same-run", test_a_run_looks_the_same_however_it_is_reached);
    g_test_add_func("/preview/heard", test_a_heard_demo_follows_the_speaker);
    g_test_add_func("/preview/modes", test_each_mode_has_a_chart);
    g_test_add_func("/preview/pointing", test_pointing);
    g_test_add_func("/preview/refusals", test_command_refuses);
    return g_test_run();
}
