// A made-up screen that only notes the commands which it is given.
#include "app/screen.h"
#include "support/support.h"

#include <SDL.h>

enum { FPS = 10 };

#define CLOCK_NAMES(NAME, ARRAY)                                         \
    ARRAY(CLOCK_HAND, 3, SKIN_NUMBER, "hand", "Where each hand stands.") \
    NAME(CLOCK_STOP, SKIN_BUTTON, "stop", "Stops the clock.")
SKIN_ENUM(CLOCK_NAMES, SKIN_FIRST_NAME, CLOCK_NAME_COUNT);
G_STATIC_ASSERT(CLOCK_STOP == CLOCK_HAND + 3);

static const SkinName NAMES[CLOCK_NAME_COUNT] = {SKIN_COMMON_NAMES, SKIN_TABLE(CLOCK_NAMES)};
static const SkinScene CLOCK = {.name = "clock", .names = NAMES, .name_count = CLOCK_NAME_COUNT};
static const SkinScene *const SCENES[] = {&CLOCK, NULL};

typedef struct {
    Screen screen;
    char given[16];
} ClockScreen;

static void note(Screen *screen, int letter) {
    char *given = ((ClockScreen *)screen)->given;
    given[strlen(given)] = (char)letter;
}

static bool is_first(const Screen *screen, int letter) {
    return !*((const ClockScreen *)screen)->given;
}

static const ScreenCommand COMMANDS[] = {
    {note, 'z',
     .on = {ON_KEY(Z), ON_KEY(F5), ON_LANE_KEY(3), ON_GAMEPAD(X), ON_BUTTON(CLOCK_STOP)}},
    {note, '1', .on = {ON_KEY(TAB)}, .is_enabled = is_first},
    {note, 't', .on = {ON_KEY(TAB)}, .repeats = true},
    {note, 'T', .on = {ON_SHIFT_KEY(TAB)}},
    {note, 'b', .on = {ON_ACTION(BACK)}, .is_immediate = true},
    {note, 'r', .on = {ON_KEY(R)}, .works_in_fade = true},
};

static void wait_for(App *app, double seconds) {
    for (int frame = 0; frame < seconds * FPS; frame++)
        app_frame(app);
}

static App *open_clock(void) {
    static const ScreenClass CLASS = {
        .scene = &CLOCK, SCREEN_COMMANDS(COMMANDS), .delays_input = true};
    g_autofree char *skin = support_write(
        "clock.skin", "#TYPE clock\n#STARTINPUT 1\n#FADEOUT 1\nbutton(stop) {w: 50, h: 50}\n");
    App *app =
        app_new(SCENES, &(AppOptions){.headless = true, .is_driven = true, .fps = FPS}, NULL);
    video_begin(app_video(app)); // gives the frame the size that the mouse moves in
    Screen *screen = screen_init(g_malloc0(sizeof(ClockScreen)), &CLASS, app);
    screen_set_skin(screen, screen_skin_try(app, skin, &CLOCK, MODE_7K, NULL, NULL));
    g_assert_nonnull(screen->skin);
    app_push(app, screen);
    app_frame(app);
    return app;
}

static void press(App *app, SDL_Scancode key, Uint16 modifiers, bool is_repeat) {
    SDL_Keysym keysym = {.scancode = key, .mod = modifiers};
    screen_take_event(
        app_top(app),
        &(SDL_Event){.key = {.type = SDL_KEYDOWN, .repeat = is_repeat, .keysym = keysym}});
}

static void go_back(App *app) {
    screen_take_input(app_top(app), &(InputEvent){.type = INPUT_ACTION, .action = ACTION_BACK});
}

#define assert_given(app, letters) \
    g_assert_cmpstr(((ClockScreen *)app_top(app))->given, ==, letters)

static void test_input_waits_at_first_and_ends_with_the_fade(void) {
    g_autoptr(App) app = open_clock();
    press(app, SDL_SCANCODE_Z, 0, false);
    go_back(app);
    assert_given(app, "b");
    wait_for(app, 1);
    press(app, SDL_SCANCODE_Z, 0, false);
    screen_leave(app_top(app));
    press(app, SDL_SCANCODE_Z, 0, false);
    go_back(app);
    press(app, SDL_SCANCODE_R, 0, false);
    wait_for(app, 0.5);
    assert_given(app, "bzr");
    g_assert_cmpfloat_with_epsilon(app_top(app)->values[SKIN_FADE_OUT_TIMER].number, 0.5, 0.01);
    wait_for(app, 0.6);
    g_assert_null(app_top(app));
}

static void test_which_row_takes_a_key(void) {
    g_autoptr(App) app = open_clock();
    wait_for(app, 1);
    press(app, SDL_SCANCODE_TAB, 0, false);
    press(app, SDL_SCANCODE_TAB, 0, false);
    press(app, SDL_SCANCODE_TAB, 0, true);
    press(app, SDL_SCANCODE_TAB, KMOD_LSHIFT, false);
    press(app, SDL_SCANCODE_TAB, KMOD_LALT, false);
    press(app, SDL_SCANCODE_Z, 0, true);
    press(app, SDL_SCANCODE_Z, KMOD_LSHIFT, false);
    assert_given(app, "1ttTz");
}

static void assert_hint(App *app, const char *expected) {
    g_autofree char *hint = screen_command_hint(&COMMANDS[0], app);
    g_assert_cmpstr(hint, ==, expected);
}

static void test_the_hint_names_a_control_that_works(void) {
    g_autoptr(App) app = open_clock();
    Screen *screen = app_top(app);
    wait_for(app, 1);
    assert_hint(app, "Z");
    app_use_keys(app, (Layout)MODE_7K, INPUT_IN_SONG_LIST); // where Z plays a lane
    assert_hint(app, "F5");
    press(app, SDL_SCANCODE_Z, 0, false);
    assert_given(app, "");
    press(app, SDL_SCANCODE_F5, 0, false);

    screen_take_input(screen, &(InputEvent){.type = INPUT_KEY,
                                            .key = lane_key(LANE_1 + 2),
                                            .down = true,
                                            .control.device = DEVICE_CONTROLLER});
    assert_hint(app, "3");
    screen_take_event(screen, &(SDL_Event){.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN,
                                                       .button = SDL_CONTROLLER_BUTTON_X}});
    assert_hint(app, "X");
    screen_take_event(
        screen,
        &(SDL_Event){
            .button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = 9, .y = 9}});
    assert_given(app, "zzzz");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/screen/delay-and-fade", test_input_waits_at_first_and_ends_with_the_fade);
    g_test_add_func("/screen/which-row", test_which_row_takes_a_key);
    g_test_add_func("/screen/hints", test_the_hint_names_a_control_that_works);
    return g_test_run();
}
