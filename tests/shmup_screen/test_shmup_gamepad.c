// The shmup's screens, worked from start to end with a gamepad or a rhythm controller alone:
// SDL's virtual ones.
#include "screens/scenes.h"
#include "screens/shmup/shmup_names.h"
#include "screens/shmup/shmup_screen.h"
#include "shmup/view.h"
#include "support/support.h"

#include <SDL.h>

#define run_until(game, condition)                                                                \
    for (int64_t deadline_us = g_get_monotonic_time() + 20 * G_TIME_SPAN_SECOND; !(condition);) { \
        g_assert_cmpint(g_get_monotonic_time(), <, deadline_us);                                  \
        app_frame((game)->app);                                                                   \
    }

typedef struct {
    App *app;
    const SongScreen *screen;
    ShmupView *view;
    SDL_Joystick *pad;
    int pad_index, attempts;
} Game;

static void count_attempt(void *game, const SessionResult *result) {
    ((Game *)game)->attempts++;
}

static const ShmupView *look(const Game *game) {
    const Session *session = game->screen->session;
    shmup_view_update(game->view, session_shmup(session)->shmup, session_time_us(session));
    return game->view;
}

static void plug_in(Game *game, SDL_JoystickType type) {
    game->pad_index = SDL_JoystickAttachVirtual(type, SDL_CONTROLLER_AXIS_MAX, 15, 0);
    app_frame(game->app);
    game->pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(game->pad_index));
}

static void hold(Game *game, int button, bool down) {
    SDL_JoystickSetVirtualButton(game->pad, button, down);
    for (int64_t until_us = g_get_monotonic_time() + 30000; g_get_monotonic_time() < until_us;)
        app_frame(game->app); // outlasts the debounce
}

static void tap(Game *game, int button) {
    hold(game, button, true);
    hold(game, button, false);
}

static void open_stage(Game *game) {
    g_free(support_write("song.bms", "#BPM 120\n#09911:01\n"));
    g_autofree char *path = support_write("s.stage", "Stage s { chart = \"song.bms\" }");
    g_auto(SessionRequest)
        request = {.source = SOURCE_LIVE, .report = count_attempt, .report_data = game};
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_assert_true(request_load_stage(&request, path, NULL, NULL, diagnostics));
    Screen *screen = shmup_screen_new(game->app, &request);
    game->screen = (const SongScreen *)screen;
    app_push(game->app, screen);
    run_until(game, session_phase(game->screen->session) == PHASE_RUNNING);
}

static App *open_app(void) {
    const char *const small_window[][2] = {{"display.width", "320"}, {"display.height", "180"}};
    for (size_t i = 0; i < G_N_ELEMENTS(small_window); i++)
        support_run_free(
            support_run("settings", "set", small_window[i][0], small_window[i][1], NULL));
    return app_new(ALL_SCENES, &(AppOptions){.starts_silent = true}, NULL);
}

static void test_fly_pause_retry_and_leave(void) {
    g_autoptr(App) app = open_app();
    g_autoptr(ShmupView) view = shmup_view_new();
    Game *game = &(Game){.app = app, .view = view};
    open_stage(game);
    plug_in(game, SDL_JOYSTICK_TYPE_GAMECONTROLLER);
    const SongScreen *screen = game->screen;
    const double *pause_choice = &screen->screen.values[SHMUP_PAUSE_CHOICE].number;

    SDL_JoystickSetVirtualAxis(game->pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    hold(game, SDL_CONTROLLER_BUTTON_DPAD_UP, true);
    hold(game, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, true);
    hold(game, SDL_CONTROLLER_BUTTON_A, true);
    run_until(game, look(game)->ship.x > 200 && look(game)->ship.y < 376 &&
                        look(game)->ship.focus == 1 && look(game)->shot_count > 0);
    hold(game, SDL_CONTROLLER_BUTTON_DPAD_UP, false);
    hold(game, SDL_CONTROLLER_BUTTON_A, false);
    tap(game, SDL_CONTROLLER_BUTTON_B);
    run_until(game, look(game)->status.bombs_left == 2);

    tap(game, SDL_CONTROLLER_BUTTON_START);
    g_assert_true(session_is_paused(screen->session));
    tap(game, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    g_assert_cmpfloat(*pause_choice, ==, 1);
    tap(game, SDL_CONTROLLER_BUTTON_A);
    run_until(game, session_phase(screen->session) == PHASE_RUNNING &&
                        look(game)->status.bombs_left == 3);

    g_assert_cmpstr(screen->screen.values[SHMUP_FIRE_KEY].text, ==, "Pad a");

    SDL_JoystickDetachVirtual(game->pad_index);
    run_until(game, session_is_paused(screen->session));
    plug_in(game, SDL_JOYSTICK_TYPE_GAMECONTROLLER);
    tap(game, SDL_CONTROLLER_BUTTON_DPAD_UP);
    g_assert_cmpfloat(*pause_choice, ==, 2);
    tap(game, SDL_CONTROLLER_BUTTON_A);
    run_until(game, app_depth(app) == 0 && game->attempts == 2);
}

static void test_a_rhythm_controller_needs_no_set_up(void) {
    enum { STRIKE, FOCUS, LEFT, UP, DOWN, BOMB, RIGHT, START = 8 };
    g_autoptr(App) app = open_app();
    g_autoptr(ShmupView) view = shmup_view_new();
    Game *game = &(Game){.app = app, .view = view};
    open_stage(game);
    plug_in(game, SDL_JOYSTICK_TYPE_UNKNOWN);
    const SongScreen *screen = game->screen;

    hold(game, RIGHT, true);
    hold(game, UP, true);
    run_until(game,
              look(game)->ship.x > 200 && look(game)->ship.y < 376 && look(game)->shot_count > 0);
    hold(game, UP, false);
    hold(game, RIGHT, false);
    SDL_JoystickSetVirtualAxis(game->pad, 0, SDL_JOYSTICK_AXIS_MAX); // a scratch, far from a note
    run_until(game, look(game)->status.totals.strays == 1);
    SDL_JoystickSetVirtualAxis(game->pad, 0, 0);
    tap(game, BOMB);
    run_until(game, look(game)->status.bombs_left == 2);
    g_assert_cmpstr(screen->screen.values[SHMUP_FIRE_KEY].text, ==, "Automatic");

    tap(game, START);
    g_assert_true(session_is_paused(screen->session));
    tap(game, DOWN);
    tap(game, STRIKE); // retry
    run_until(game, session_phase(screen->session) == PHASE_RUNNING &&
                        look(game)->status.bombs_left == 3 && look(game)->shot_count > 0);
    g_assert_cmpint(look(game)->status.totals.strays, ==, 0);
    SDL_JoystickDetachVirtual(game->pad_index);
}

int main(int argc, char **argv) {
    g_setenv("SDL_VIDEODRIVER", "dummy", true);
    support_init(&argc, &argv);
    g_test_add_func("/shmup/gamepad/fly-pause-retry-and-leave", test_fly_pause_retry_and_leave);
    g_test_add_func("/shmup/gamepad/rhythm-controller", test_a_rhythm_controller_needs_no_set_up);
    return g_test_run();
}
