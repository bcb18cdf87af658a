// Pads and MIDI in play, while the main thread does not pump.
#include "listener.h"

static void set_up(Listener *listener, const void *data) {
    listener_open(listener, "default 1=pad.button1,midi.note53 2=pad.button2,midi.note54");
}

static void tear_down(Listener *listener, const void *data) {
    g_assert_cmpint(listener->heard_count, ==, listener->checked_count);
    listener_close(listener);
}

static SDL_Joystick *plug(Listener *listener) {
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_UNKNOWN, 1, 11, 0);
    assert_pumped(listener, "");
    return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
}

static void expect_button(Listener *listener, SDL_Joystick *pad, int number, bool down) {
    int64_t since_us = g_get_monotonic_time();
    SDL_JoystickSetVirtualButton(pad, number - 1, down);
    listener_expect(listener, (Key)number, down, since_us);
}

// Each change is within the debouncing of the last, so the thread has to let that pass too.
static void test_taps_within_one_frame(Listener *listener, const void *data) {
    SDL_Joystick *pad = plug(listener);
    for (int i = 0; i < 4; i++)
        expect_button(listener, pad, 2, i % 2 == 0);
    assert_pumped(listener, "+2 -2 +2 -2");
    assert_pumped(listener, "");
    g_assert_cmpint(input_device_used(listener->input), ==, DEVICE_CONTROLLER);
}

static void test_turntable_comes_to_rest(Listener *listener, const void *data) {
    int64_t since_us = g_get_monotonic_time();
    Bindings bindings;
    g_assert_true(bindings_parse(&bindings, (Layout)MODE_7K, "S=midi.turntable16+", NULL));
    input_set_bindings(listener->input, &bindings);
    input_handle_midi(listener->input, 0xB0, 16, 10);
    input_handle_midi(listener->input, 0xB0, 16, 12);
    listener_expect(listener, (Key)LANE_SCRATCH, true, since_us);
    listener_expect(listener, (Key)LANE_SCRATCH, false, since_us + 100000);
    assert_pumped(listener, "+S -S");
}

static void test_changing_scene_neither_loses_nor_repeats(Listener *listener, const void *data) {
    SDL_Joystick *pad = plug(listener);
    expect_button(listener, pad, 3, true);
    expect_button(listener, pad, 3, false);
    expect_button(listener, pad, 5, true);
    input_set_debounce_ms(listener->input, 0);
    input_set_scene(listener->input, INPUT_IN_MENU);
    assert_pumped(listener, "+3 -3 +5");

    SDL_JoystickSetVirtualButton(pad, 4, false);
    SDL_PumpEvents(); // and it is still in SDL's queue as play begins
    listener_play(listener);
    assert_pumped(listener, "-5");
}

static void test_unplugging_releases(Listener *listener, const void *data) {
    expect_button(listener, plug(listener), 1, true);
    int64_t since_us = g_get_monotonic_time();
    SDL_JoystickDetachVirtual(0);
    listener_expect(listener, (Key)1, false, since_us);
    assert_pumped(listener, "+1 -1");
    g_assert_null(input_pad_name(listener->input, 1));
    expect_button(listener, plug(listener), 7, true);
}

static void *play_trill(void *input) {
    for (int i = 0; i < 200; i++)
        input_handle_midi(input, 0x90, (uint8_t)(53 + i / 2 % 2), i % 2 == 0 ? 100 : 0);
    return NULL;
}

static void test_midi_from_another_thread(Listener *listener, const void *data) {
    input_set_debounce_ms(listener->input, 0);
    int64_t since_us = g_get_monotonic_time();
    GThread *pianist = g_thread_new("pianist", play_trill, listener->input);
    for (int i = 0; i < 200; i++) {
        listener_expect(listener, (Key)(1 + i / 2 % 2), i % 2 == 0, since_us);
        g_free(listener_pump(listener));
    }
    g_thread_join(pianist);
}

static void add(const char *name, void (*test)(Listener *, const void *)) {
    g_test_add(name, Listener, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
    add("/input-threads/taps", test_taps_within_one_frame);
    add("/input-threads/turntable", test_turntable_comes_to_rest);
    add("/input-threads/scenes", test_changing_scene_neither_loses_nor_repeats);
    add("/input-threads/unplug", test_unplugging_releases);
    add("/input-threads/midi", test_midi_from_another_thread);
    return g_test_run();
}
