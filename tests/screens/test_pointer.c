// The mouse pointer, in a window of SDL's dummy driver.
#include "app/app.h"
#include "app/screen.h"
#include "screens/scenes.h"
#include "support/support.h"

#include <SDL.h>

static void draw_nothing(Screen *screen, DrawList *list) {
    draw_list_clear(list, 320, 180);
}

static void push_screen(App *app, const ScreenClass *class) {
    app_push(app, screen_init(g_new0(Screen, 1), class, app));
}

static bool shows_pointer_after_frame(App *app) {
    g_assert_true(app_frame(app));
    return SDL_ShowCursor(SDL_QUERY) == SDL_ENABLE;
}

static void await_hiding(App *app) {
    int64_t deadline_us = g_get_monotonic_time() + 60L * G_USEC_PER_SEC;
    while (shows_pointer_after_frame(app))
        g_assert_cmpint(g_get_monotonic_time(), <, deadline_us);
}

static void test_it_hides_in_play_until_it_moves(void) {
    static const ScreenClass MENU = {.draw = draw_nothing};
    static const ScreenClass PLAY = {.draw = draw_nothing, .is_real_time = true};
    g_autoptr(App) app = app_new(ALL_SCENES, &(AppOptions){.fps = 10, .starts_silent = true}, NULL);
    push_screen(app, &MENU);
    g_assert_true(shows_pointer_after_frame(app));
    push_screen(app, &PLAY);
    await_hiding(app);

    // A frame that takes over a second would hide it again at once.
    for (int tries = 0; !shows_pointer_after_frame(app); tries++) {
        g_assert_cmpint(tries, <, 20);
        SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 5, .y = 5}});
    }
    await_hiding(app);
    app_pop(app);
    g_assert_true(shows_pointer_after_frame(app));
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_setenv("SDL_VIDEODRIVER", "dummy", true);
    g_test_add_func("/pointer/hides", test_it_hides_in_play_until_it_moves);
    return g_test_run();
}
