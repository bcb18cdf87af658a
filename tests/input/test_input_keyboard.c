// Real key presses in a real window, while the main thread does not pump.
#include "listener.h"
#include "platform/platform.h"
#include "typist/typist.h"

enum { PATIENCE_US = 30000000 };

typedef struct {
    Listener listener;
    Typist *typist;
} Desk;

static void focus(Desk *desk, SDL_Window *window) {
    int64_t deadline_us = g_get_monotonic_time() + PATIENCE_US;
    typist_focus(desk->typist, window);
    for (SDL_PumpEvents(); SDL_GetKeyboardFocus() != window; SDL_PumpEvents()) {
        g_assert_cmpint(g_get_monotonic_time(), <, deadline_us);
        g_usleep(1000);
    }
}

static void set_up(Desk *desk, const void *data) {
    listener_open(&desk->listener, "default");
    input_set_debounce_ms(desk->listener.input, 0);
    desk->typist = typist_new();
    focus(desk, desk->listener.window);
    assert_pumped(&desk->listener, "");
}

static void tear_down(Desk *desk, const void *data) {
    g_assert_cmpint(desk->listener.heard_count, ==, desk->listener.checked_count);
    typist_free(desk->typist);
    listener_close(&desk->listener);
}

static void expect_key(Desk *desk, unsigned code, Key key, bool down) {
    int64_t since_us = g_get_monotonic_time();
    typist_press(desk->typist, code, down);
    listener_expect(&desk->listener, key, down, since_us);
}

// Waits until SDL has pumped the key, and so all before it.
static void press_for_sdl(Desk *desk, unsigned code, SDL_Scancode scancode, bool down) {
    int64_t deadline_us = g_get_monotonic_time() + PATIENCE_US;
    typist_press(desk->typist, code, down);
    for (SDL_PumpEvents(); SDL_GetKeyboardState(NULL)[scancode] != down; SDL_PumpEvents()) {
        g_assert_cmpint(g_get_monotonic_time(), <, deadline_us);
        g_usleep(200);
    }
}

static void tap_escape(Desk *desk) {
    press_for_sdl(desk, TYPIST_ESCAPE, SDL_SCANCODE_ESCAPE, true);
    press_for_sdl(desk, TYPIST_ESCAPE, SDL_SCANCODE_ESCAPE, false);
}

static void test_taps_within_one_frame_come_once(Desk *desk, const void *data) {
    for (int i = 0; i < 4; i++)
        expect_key(desk, TYPIST_Z, (Key)1, i % 2 == 0);
    tap_escape(desk);
    assert_pumped(&desk->listener, "+1 -1 +1 -1 <action>");
}

static void test_a_held_key_is_one_press(Desk *desk, const void *data) {
    expect_key(desk, TYPIST_Z, (Key)1, true);
    g_usleep(G_USEC_PER_SEC); // it repeats
    expect_key(desk, TYPIST_Z, (Key)1, false);
    assert_pumped(&desk->listener, "+1 -1");
}

static void test_changing_scene_neither_loses_nor_repeats(Desk *desk, const void *data) {
    expect_key(desk, TYPIST_Z, (Key)1, true);
    expect_key(desk, TYPIST_Z, (Key)1, false);
    expect_key(desk, TYPIST_X, (Key)3, true);
    input_set_scene(desk->listener.input, INPUT_IN_MENU);
    press_for_sdl(desk, TYPIST_C, SDL_SCANCODE_C, true);
    press_for_sdl(desk, TYPIST_X, SDL_SCANCODE_X, false);
    assert_pumped(&desk->listener, "+1 -1 +3 +5 -3");

    listener_play(&desk->listener);
    expect_key(desk, TYPIST_C, (Key)5, false);
    assert_pumped(&desk->listener, "-5");
}

static void test_keys_count_only_with_the_focus(Desk *desk, const void *data) {
    expect_key(desk, TYPIST_Z, (Key)1, true);
    int64_t since_us = g_get_monotonic_time();
    SDL_Window *other = SDL_CreateWindow("Other", 200, 200, 100, 100, 0);
    focus(desk, other);
    assert_pumped(&desk->listener, "+1 -1");
    listener_expect(&desk->listener, (Key)1, false, since_us);

    typist_press(desk->typist, TYPIST_Z, false);
    press_for_sdl(desk, TYPIST_X, SDL_SCANCODE_X, true);
    press_for_sdl(desk, TYPIST_X, SDL_SCANCODE_X, false);
    input_set_scene(desk->listener.input, INPUT_IN_MENU); // the thread has then read all there is
    g_assert_cmpint(desk->listener.heard_count, ==, 2);
    SDL_DestroyWindow(other);
}

static void test_a_key_held_from_another_window_is_no_press(Desk *desk, const void *data) {
    SDL_Window *other = SDL_CreateWindow("Other", 200, 200, 100, 100, 0);
    focus(desk, other);
    press_for_sdl(desk, TYPIST_Z, SDL_SCANCODE_Z, true);
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT); // as if that window were another program's
    focus(desk, desk->listener.window);
    g_usleep(G_USEC_PER_SEC); // it repeats
    typist_press(desk->typist, TYPIST_Z, false);
    tap_escape(desk);
    assert_pumped(&desk->listener, "<action>");

    expect_key(desk, TYPIST_Z, (Key)1, true);
    expect_key(desk, TYPIST_Z, (Key)1, false);
    assert_pumped(&desk->listener, "+1 -1");
    SDL_DestroyWindow(other);
}

static void note_scancode(void *latest, int scancode, bool down, int64_t system_us) {
    if (down)
        atomic_store((atomic_int *)latest, scancode);
}

static SDL_Scancode scancode_from_sdl(void) {
    SDL_Event event = {0};
    SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_KEYDOWN, SDL_KEYDOWN);
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    return event.key.keysym.scancode;
}

// A binding is captured through SDL, and played through the thread.
static void test_thread_and_sdl_name_keys_alike(Desk *desk, const void *data) {
    input_set_scene(desk->listener.input, INPUT_IN_MENU);
    int known_count = 0;
    for (unsigned i = 1; typist_code(i) != 0; i++) {
        atomic_int scancode = SDL_SCANCODE_UNKNOWN;
        PlatformKeyboard *keyboard = platform_keyboard_start(
            desk->listener.window, (PlatformKeySink){note_scancode, &scancode});
        g_assert_nonnull(keyboard);
        typist_press(desk->typist, typist_code(i), true);
        typist_press(desk->typist, typist_code(i), false);
        platform_keyboard_stop(keyboard);
        tap_escape(desk);
        SDL_Scancode of_sdl = scancode_from_sdl();
        if (scancode != SDL_SCANCODE_UNKNOWN)
            g_assert_cmpint(scancode, ==, of_sdl);
        known_count += scancode != SDL_SCANCODE_UNKNOWN;
    }
    g_assert_cmpint(known_count, >=, 70);
}

static void add(const char *name, void (*test)(Desk *, const void *)) {
    g_test_add(name, Desk, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv) {
    enum { SKIPPED = 77 };
    if (!typist_find_desktop(argv)) {
        puts("ok 1 /input-keyboard # SKIP there is no desktop to type on");
        return SKIPPED;
    }
    g_test_init(&argc, &argv, NULL);
    add("/input-keyboard/taps", test_taps_within_one_frame_come_once);
    add("/input-keyboard/held", test_a_held_key_is_one_press);
    add("/input-keyboard/scenes", test_changing_scene_neither_loses_nor_repeats);
    add("/input-keyboard/focus", test_keys_count_only_with_the_focus);
    add("/input-keyboard/held-elsewhere", test_a_key_held_from_another_window_is_no_press);
    add("/input-keyboard/names", test_thread_and_sdl_name_keys_alike);
    return g_test_run();
}
