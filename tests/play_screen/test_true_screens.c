// The screens of a play and a run, on a virtual clock, say and do what really happened.
#include "app/screen.h"
#include "screens/scenes.h"
#include "screens/shmup/shmup_names.h"
#include "screens/shmup/shmup_screen.h"
#include "screens/song/decide_screen.h"
#include "shmup/view.h"
#include "support/support.h"

#include <SDL.h>

static App *app_with_keys(void) {
    return app_new(ALL_SCENES, &(AppOptions){.headless = true, .is_driven = true, .fps = 10}, NULL);
}

static void send_key(App *app, SDL_Scancode scancode, bool down) {
    input_handle(app_input(app), &(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                                                      .state = down,
                                                      .keysym.scancode = scancode}});
}

static void pass_seconds(App *app, double seconds) {
    for (int64_t since_us = app_time_us(app); app_seconds_since(app, since_us) < seconds;)
        g_assert_true(app_frame(app));
}

static void test_a_key_held_from_the_card_holds_the_song(const void *scancode) {
    static const char CHART[] = "#BPM 120\n#00911:01\n";
    SessionRequest request = {.chart = chart_parse("a.bme", CHART, strlen(CHART), NULL, NULL, NULL),
                              .play.options = play_options_default(MODE_7K),
                              .source = SOURCE_LIVE};
    g_autoptr(App) app = app_with_keys();
    app_push(app, decide_screen_new(app, &request, (ChartOrigin){0}));
    pass_seconds(app, 0.6);
    send_key(app, GPOINTER_TO_INT(scancode), true);
    pass_seconds(app, 8);
    const SongScreen *screen = (const SongScreen *)app_top(app);
    g_assert_cmpint(session_phase(screen->session), ==, PHASE_READY);

    send_key(app, SDL_SCANCODE_S, true); // a black key changes the speed
    pass_seconds(app, 0.1);
    bool is_gear_shift = GPOINTER_TO_INT(scancode) == SDL_SCANCODE_Q;
    g_assert_cmpint(settings_int(app_settings(app), SETTING_LANE_GREEN_NUMBER) == 300, ==,
                    is_gear_shift);
    g_assert_cmpfloat(screen->screen.values[OPTION_GREEN_NUMBER].number, !=, 300);
    send_key(app, GPOINTER_TO_INT(scancode), false);
    pass_seconds(app, 1.2);
    g_assert_cmpint(session_phase(screen->session), ==, PHASE_RUNNING);
}

// Of a song of 200 s, which the stage ends after 10.
static const SongScreen *open_stage(App *app) {
    g_free(support_write("song.bms", "#BPM 120\n#09911:01\n"));
    g_autofree char *path = support_write("s.stage", "Stage s { chart = \"song.bms\" end = 20 }");
    g_auto(SessionRequest) request = {.source = SOURCE_LIVE};
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_assert_true(request_load_stage(&request, path, NULL, NULL, diagnostics));
    app_push(app, shmup_screen_new(app, &request));
    const SongScreen *screen = (const SongScreen *)app_top(app);
    while (session_phase(screen->session) != PHASE_RUNNING ||
           session_time_us(screen->session) < 5000000)
        g_assert_true(app_frame(app));
    return screen;
}

static void test_fire_held_from_the_list_fires(void) {
    g_autoptr(App) app = app_with_keys();
    input_handle(app_input(app), &(SDL_Event){.key = {.type = SDL_KEYDOWN,
                                                      .state = SDL_PRESSED,
                                                      .keysym.scancode = SDL_SCANCODE_Z}});
    const Session *session = open_stage(app)->session;
    g_autoptr(ShmupView) view = shmup_view_new();
    shmup_view_update(view, session_shmup(session)->shmup, session_time_us(session));
    g_assert_cmpuint(view->shot_count, >, 0);
}

static void test_a_stage_is_as_long_as_its_end(void) {
    g_autoptr(App) app = app_with_keys();
    const SkinValue *values = open_stage(app)->screen.values;
    g_assert_cmpfloat_with_epsilon(values[SONG_LENGTH].number, 10, 0.01);
    g_assert_cmpfloat_with_epsilon(values[RUN_PROGRESS].number, 0.5, 0.03);
}

static void test_play_names_missing_pictures(void) {
    g_autofree char *chart = support_write(
        "a.bms", "#BPM 240\n#BMP01 bga.mpg\n#BMP02 bga.mpg\n#BMP03 unused.png\n#BMP00 miss.bmp\n"
                 "#STAGEFILE title.png\n#BANNER banner.png\n#00104:0102\n#00111:01\n");
    g_autofree char *picture = support_scratch_path("shot.png");
    g_autofree char *shot = g_strconcat("1:", picture, NULL);
    g_autoptr(ProgramRun) unseen = support_run("play", chart, "--headless", "--auto", NULL);
    assert_contains(unseen->err, "warning: 4 pictures are missing: ");
    assert_contains(unseen->err, "bga.mpg");
    assert_contains(unseen->err, "title.png and 1 more\n");
    g_autoptr(ProgramRun) seen =
        support_run("play", chart, "--headless", "--auto", "--shot", shot, NULL);
    g_assert_cmpstr(seen->err, ==, unseen->err);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_data_func("/true-screens/held/start", GINT_TO_POINTER(SDL_SCANCODE_Q),
                         test_a_key_held_from_the_card_holds_the_song);
    g_test_add_data_func("/true-screens/held/select", GINT_TO_POINTER(SDL_SCANCODE_W),
                         test_a_key_held_from_the_card_holds_the_song);
    g_test_add_func("/true-screens/held/fire", test_fire_held_from_the_list_fires);
    g_test_add_func("/true-screens/stage-length", test_a_stage_is_as_long_as_its_end);
    g_test_add_func("/true-screens/missing-pictures", test_play_names_missing_pictures);
    return g_test_run();
}
