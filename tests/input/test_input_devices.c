// SDL's events to ours, with SDL's virtual joysticks. What came out is written as text:
// "+1@0" is key 1 down at 0 ms, "-S@120" the scratch up, "<up>" a menu action.
#include "input/input.h"
#include "support/support.h"

#include <SDL.h>
#include <SDL_syswm.h>

// Just before X's 32 bits of milliseconds wrap.
#define START_US (((INT64_C(1) << 32) - 5) * 1000)

typedef struct {
    Input *input;
    int64_t now_us;
    GString *seen;
    int steps;
} Rig;

static void rig_set_up(Rig *rig, const void *data) {
    *rig = (Rig){.input = input_new(), .now_us = START_US, .seen = g_string_new(NULL)};
    input_set_clock(rig->input, &rig->now_us);
    input_set_scene(rig->input, INPUT_IN_PLAY);
}

static void rig_tear_down(Rig *rig, const void *data) {
    input_free(rig->input);
    g_string_free(rig->seen, true);
}

static void note_event(Rig *rig, const InputEvent *event) {
    static const char *const ACTIONS[] = {"up",        "down",  "left", "right",   "page-up",
                                          "page-down", "first", "last", "confirm", "back"};
    g_autofree char *control = control_name(event->control);
    if (event->type == INPUT_KEY)
        g_string_append_printf(rig->seen, " %c%s@%d", event->down ? '+' : '-', key_name(event->key),
                               (int)((event->system_us - START_US) / 1000));
    else if (event->type == INPUT_ACTION)
        g_string_append_printf(rig->seen, " <%s>", ACTIONS[event->action]);
    else if (event->type == INPUT_TURN)
        rig->steps += event->steps;
    else if (event->type == INPUT_CAPTURED)
        g_string_append_printf(rig->seen, " %s=%s", key_name(event->key), control);
    else if (event->type == INPUT_CAPTURE_CANCELLED)
        g_string_append(rig->seen, " cancelled");
    else
        g_string_append_printf(rig->seen, " pad%d-%s", event->control.pad,
                               event->type == INPUT_PLUGGED ? "in" : "out");
}

// Pumps once, and then lets time pass.
static void pump(Rig *rig, int then_ms) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        input_handle(rig->input, &event);
    for (InputEvent event; input_next(rig->input, &event);)
        note_event(rig, &event);
    rig->now_us += then_ms * 1000L;
}

#define assert_seen(rig, expected)                                  \
    G_STMT_START {                                                  \
        pump(rig, 0);                                               \
        g_assert_cmpstr(g_strchug((rig)->seen->str), ==, expected); \
        g_string_truncate((rig)->seen, 0);                          \
    }                                                               \
    G_STMT_END

static void use(Rig *rig, int layout, const char *text) {
    Bindings bindings;
    g_assert_true(bindings_parse(&bindings, (Layout)layout, text, NULL));
    input_set_bindings(rig->input, &bindings);
}

static void key(Rig *rig, SDL_Scancode scancode, bool down, int then_ms) {
    SDL_Event event = {.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                               .state = down,
                               .keysym.scancode = scancode}};
    input_handle(rig->input, &event);
    pump(rig, then_ms);
}

static SDL_Joystick *plug(Rig *rig, SDL_JoystickType type) {
    int index = SDL_JoystickAttachVirtual(type, SDL_CONTROLLER_AXIS_MAX, 15, 1);
    pump(rig, 0);
    return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
}

static void button(Rig *rig, SDL_Joystick *pad, int index, bool down) {
    SDL_JoystickSetVirtualButton(pad, index, down);
    pump(rig, 10);
}

static void axis(Rig *rig, SDL_Joystick *pad, int value) {
    SDL_JoystickSetVirtualAxis(pad, 0, (int16_t)value);
    pump(rig, 10);
}

static SDL_Joystick *plug_turntable(Rig *rig, int resting_at) {
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_UNKNOWN, 2, 11, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(index);
    SDL_JoystickSetVirtualAxis(pad, 0, (int16_t)resting_at);
    assert_seen(rig, "pad1-in");
    SDL_JoystickClose(pad);
    return pad;
}

static void test_tap_in_a_slow_frame_does_not_repeat(Rig *rig, const void *data) {
    key(rig, SDL_SCANCODE_DOWN, true, 500);
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym.scancode = SDL_SCANCODE_DOWN}});
    InputEvent repeat;
    g_assert_false(input_next(rig->input, &repeat));
    assert_seen(rig, "<down>");
}

static void test_keyboard(Rig *rig, const void *data) {
    use(rig, MODE_7K, "1=z,a");
    key(rig, SDL_SCANCODE_LSHIFT, true, 10);
    key(rig, SDL_SCANCODE_LCTRL, true, 10);
    key(rig, SDL_SCANCODE_Z, true, 10);
    key(rig, SDL_SCANCODE_A, true, 10);
    key(rig, SDL_SCANCODE_Z, false, 10);
    key(rig, SDL_SCANCODE_A, false, 10);
    key(rig, SDL_SCANCODE_ESCAPE, true, 10);
    assert_seen(rig, "+S@0 +S-@10 +1@20 -1@50 <back>");
    g_assert_cmpint(input_device_used(rig->input), ==, DEVICE_KEYBOARD);

    use(rig, LAYOUT_SHMUP, "default");
    g_assert_true(input_is_down(rig->input, KEY_FOCUS)); // Shift is still held
    g_assert_false(input_is_down(rig->input, (Key)LANE_SCRATCH));
    key(rig, SDL_SCANCODE_LSHIFT, false, 10);
    key(rig, SDL_SCANCODE_UP, true, 1000);
    assert_seen(rig, "-focus@70 +up@80");

    use(rig, MODE_7K, "default"); // in which Up is no Key
    use(rig, LAYOUT_SHMUP, "default");
    g_assert_true(input_is_down(rig->input, KEY_UP));
    assert_seen(rig, "");
}

#ifdef G_OS_UNIX
static void x11_key(Rig *rig, int64_t at_ms, bool down) {
    SDL_SysWMmsg message = {.subsystem = SDL_SYSWM_X11};
    message.msg.x11.event.xkey = (XKeyEvent){.type = down ? KeyPress : KeyRelease,
                                             .time = (uint32_t)(START_US / 1000 + at_ms)};
    input_handle(rig->input, &(SDL_Event){.syswm = {.type = SDL_SYSWMEVENT, .msg = &message}});
    SDL_Event event = {.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                               .state = down,
                               .keysym.scancode = SDL_SCANCODE_Z}};
    input_handle(rig->input, &event);
}

static void test_keys_keep_their_time_through_a_slow_frame(Rig *rig, const void *data) {
    pump(rig, 200);
    x11_key(rig, 3, true);
    x11_key(rig, 40, false);
    x11_key(rig, 90, true);
    x11_key(rig, -987654, false); // from a server with another clock
    assert_seen(rig, "+1@3 -1@40 +1@90 -1@200");
}
#endif

static void test_debounce(Rig *rig, const void *data) {
    for (int bounce = 0; bounce < 5; bounce++)
        key(rig, SDL_SCANCODE_Z, bounce % 2 == 0, bounce < 4 ? 1 : 46);
    for (int bounce = 0; bounce < 3; bounce++)
        key(rig, SDL_SCANCODE_Z, bounce % 2 == 1, bounce < 2 ? 1 : 48);
    assert_seen(rig, "+1@0 -1@50");

    key(rig, SDL_SCANCODE_Z, true, 2);
    key(rig, SDL_SCANCODE_Z, false, 98);
    assert_seen(rig, "+1@100 -1@105");

    input_set_debounce_ms(rig->input, 0);
    key(rig, SDL_SCANCODE_Z, true, 0);
    key(rig, SDL_SCANCODE_Z, false, 0);
    assert_seen(rig, "+1@200 -1@200");
}

static void test_analog_turntable_wraps_reverses_and_stops(Rig *rig, const void *data) {
    int angle = 32767 - 15 * 256;
    SDL_Joystick *pad = plug_turntable(rig, angle);
    for (int step = 0; step < 22; step++)
        axis(rig, pad, angle += step == 15 ? 1 : 256); // 32767, then -32768
    assert_seen(rig, "+S@10");
    for (int step = 0; step < 12; step++)
        axis(rig, pad, angle -= 256);
    assert_seen(rig, "-S@220 +S-@240");
    pump(rig, 500);
    assert_seen(rig, "-S-@430");
    g_assert_cmpint(rig->steps, ==, 32);

    for (int tremble = 0; tremble < 10; tremble++)
        axis(rig, pad, angle + tremble % 2 * 256);
    assert_seen(rig, "");
    g_assert_cmpint(input_device_used(rig->input), ==, DEVICE_CONTROLLER);
}

static void test_digital_turntable(Rig *rig, const void *data) {
    SDL_Joystick *pad = plug_turntable(rig, 0);
    axis(rig, pad, 32767);
    pump(rig, 990);
    axis(rig, pad, -32768);
    axis(rig, pad, 0);
    assert_seen(rig, "+S@0 -S@1000 +S-@1000 -S-@1010");
}

static void test_turntable_settings(Rig *rig, const void *data) {
    SDL_Joystick *pad = plug_turntable(rig, 0);
    input_set_turntables(rig->input, (TurntableSetup){.threshold = 5, .is_reversed = true});
    for (int step = 1; step <= 5; step++)
        axis(rig, pad, step * 256);
    assert_seen(rig, "+S-@40");
    pump(rig, 500);
    assert_seen(rig, "-S-@140");

    input_set_turntables(rig->input, (TurntableSetup){.kind = TURNTABLE_DIGITAL});
    for (int step = 6; step <= 10; step++)
        axis(rig, pad, step * 256);
    assert_seen(rig, "");
    axis(rig, pad, 32767);
    assert_seen(rig, "+S@600");
}

static void test_two_pads_and_hot_plugging(Rig *rig, const void *data) {
    use(rig, MODE_14K, "default");
    SDL_Joystick *left = plug(rig, SDL_JOYSTICK_TYPE_UNKNOWN);
    SDL_Joystick *right = plug(rig, SDL_JOYSTICK_TYPE_UNKNOWN);
    button(rig, left, 0, true);
    button(rig, right, 6, true);
    SDL_JoystickDetachVirtual(0);
    assert_seen(rig, "pad1-in pad2-in +1@0 +P2-7@10 -1@20 pad1-out");
    g_assert_null(input_pad_name(rig->input, 1));

    pump(rig, 10);
    button(rig, plug(rig, SDL_JOYSTICK_TYPE_UNKNOWN), 1, true);
    assert_seen(rig, "pad1-in +2@30");
    g_assert_true(input_is_down(rig->input, (Key)LANE_P2_7));
}

static void test_gamepad_flies_the_ship_and_steers_menus(Rig *rig, const void *data) {
    use(rig, LAYOUT_SHMUP, "default");
    SDL_Joystick *pad = plug(rig, SDL_JOYSTICK_TYPE_GAMECONTROLLER);
    button(rig, pad, SDL_CONTROLLER_BUTTON_RIGHTSTICK, true); // by number, this would be Start
    button(rig, pad, SDL_CONTROLLER_BUTTON_A, true);
    const int stick[] = {-5000, -20000, -14000, -20000, -5000};
    for (size_t i = 0; i < G_N_ELEMENTS(stick); i++)
        axis(rig, pad, stick[i]);
    assert_seen(rig, "pad1-in +fire@10 +left@30 -left@60");

    use(rig, MODE_9K, "2=none");
    input_set_scene(rig->input, INPUT_IN_MENU);
    button(rig, pad, SDL_CONTROLLER_BUTTON_B, true);
    button(rig, pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN, true);
    assert_seen(rig, "<back> <down>");
}

static void fly_with(Rig *rig, const char *shmup, const char *seven, const char *nine) {
    Bindings modes[3];
    g_assert_true(bindings_parse(&modes[0], LAYOUT_SHMUP, shmup, NULL));
    g_assert_true(bindings_parse(&modes[1], (Layout)MODE_7K, seven, NULL));
    g_assert_true(bindings_parse(&modes[2], (Layout)MODE_9K, nine, NULL));
    const FlightLanes lanes = flight_lanes_of(&modes[0], &modes[1], &modes[2]);
    input_set_flight_lanes(rig->input, &lanes);
    input_set_bindings(rig->input, &modes[0]);
}

static void assert_button_plays(Rig *rig, SDL_Joystick *pad, int number, Key key) {
    button(rig, pad, number - 1, true);
    for (Key each = 0; each < KEY_COUNT; each++)
        g_assert_cmpint(input_is_down(rig->input, each), ==, each == key);
    button(rig, pad, number - 1, false);
}

static void test_a_rhythm_controller_flies_the_ship(Rig *rig, const void *data) {
    const Key keys[] = {KEY_STRIKE, KEY_FOCUS, KEY_LEFT,   KEY_UP,    KEY_DOWN,
                        KEY_BOMB,   KEY_RIGHT, KEY_STRIKE, KEY_START, KEY_SELECT};
    fly_with(rig, "wasd", "default", "default");
    SDL_Joystick *pad = plug_turntable(rig, 20000); // as a stick, it would lean right for ever
    for (int step = 1; step <= 3; step++)
        axis(rig, pad, 20000 + 256 * step);
    pump(rig, 200);
    assert_seen(rig, "+strike@10 -strike@120");
    for (int i = 0; i < (int)G_N_ELEMENTS(keys); i++)
        assert_button_plays(rig, pad, i + 1, keys[i]);
    g_assert_true(input_flies_by_lanes(rig->input));

    fly_with(rig, "default", "default 3=pad.button11", "default");
    assert_button_plays(rig, pad, 11, KEY_LEFT);
    fly_with(rig, "default", "default", "default select=pad.button12");
    assert_button_plays(rig, pad, 9, KEY_STRIKE);
    assert_button_plays(rig, pad, 10, KEY_START);
    axis(rig, pad, 0);
    fly_with(rig, "default bomb=pad.button7", "default", "default");
    assert_button_plays(rig, pad, 7, KEY_BOMB);
    assert_button_plays(rig, pad, 1, KEY_FIRE);
    g_assert_false(input_flies_by_lanes(rig->input));
}

static void test_a_joystick_that_steers_is_no_rhythm_controller(Rig *rig, const void *data) {
    fly_with(rig, "default", "default", "default");
    SDL_Joystick *pad = plug_turntable(rig, 0);
    SDL_JoystickSetVirtualAxis(pad, 1, SDL_JOYSTICK_AXIS_MIN);
    pump(rig, 10);
    SDL_JoystickSetVirtualAxis(pad, 1, 0);
    assert_seen(rig, "+up@0 -up@10");
    assert_button_plays(rig, pad, 1, KEY_FIRE);

    fly_with(rig, "default", "default S=pad.turntable2+ S-=pad.turntable2-", "default");
    assert_button_plays(rig, pad, 1, KEY_STRIKE);
}

static void test_menus(Rig *rig, const void *data) {
    input_set_scene(rig->input, INPUT_IN_MENU);
    key(rig, SDL_SCANCODE_DOWN, true, 299);
    assert_seen(rig, "<down>");
    for (int frame = 0; frame < 8; frame++)
        pump(rig, 16);
    assert_seen(rig, "<down> <down> <down>");
    key(rig, SDL_SCANCODE_DOWN, false, 73);
    key(rig, SDL_SCANCODE_RETURN, true, 1000);
    key(rig, SDL_SCANCODE_Z, true, 0);
    input_set_scene(rig->input, INPUT_IN_SONG_LIST);
    key(rig, SDL_SCANCODE_S, true, 0);
    assert_seen(rig, "<confirm> +1@1500 +2@1500 <back>");

    SDL_Joystick *pad = plug_turntable(rig, -9000);
    for (int step = 1; step <= 7; step++)
        axis(rig, pad, -9000 - 256 * step);
    button(rig, pad, 8, true);
    button(rig, pad, 3, true);
    assert_seen(rig, "+S-@1510 <down> <down> +start@1570 +4@1580");
}

static void test_midi(Rig *rig, const void *data) {
    use(rig, MODE_7K, "piano S=midi.turntable16+ start=midi.cc64+");
    const uint8_t messages[][3] = {
        {0x93, 53, 100}, {0x90, 59, 1},   {0x93, 53, 0},   {0x80, 59, 64}, {0xB0, 64, 127},
        {0xB0, 64, 0},   {0xB0, 16, 126}, {0xB0, 16, 127}, {0xB0, 16, 0},  {0xE0, 53, 100},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(messages); i++) {
        input_handle_midi(rig->input, messages[i][0], messages[i][1], messages[i][2]);
        pump(rig, 10);
    }
    pump(rig, 100);
    assert_seen(rig, "+1@0 +7@10 -1@20 -7@30 +start@40 -start@50 +S@70 -S@180");
    g_assert_cmpint(input_device_used(rig->input), ==, DEVICE_MIDI);
}

static void test_midi_keyboard(Rig *rig, const void *data) {
    use(rig, MODE_48K, "default");
    // The wheel rests a little off, goes up, wavers, swings straight down and comes back.
    const uint8_t messages[][3] = {
        {0x90, 48, 100}, {0x90, 71, 100}, {0x90, 72, 100}, {0x90, 95, 100}, {0xE0, 0, 66},
        {0xE0, 0, 68},   {0xE0, 0, 67},   {0xE0, 0, 0},    {0xE0, 0, 64},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(messages); i++) {
        input_handle_midi(rig->input, messages[i][0], messages[i][1], messages[i][2]);
        pump(rig, 10);
    }
    assert_seen(rig, "+1@0 +24@10 +P2-1@20 +P2-24@30 +25@50 -25@70 +26@70 -26@80");
}

static void test_capturing(Rig *rig, const void *data) {
    SDL_Joystick *pad = plug_turntable(rig, 20000);
    input_capture(rig->input, (Key)LANE_1);
    key(rig, SDL_SCANCODE_X, true, 10);
    key(rig, SDL_SCANCODE_X, false, 10);
    input_capture(rig->input, (Key)LANE_SCRATCH);
    axis(rig, pad, 20000 - 512);
    input_capture(rig->input, KEY_START);
    key(rig, SDL_SCANCODE_ESCAPE, true, 10);
    use(rig, MODE_14K, "default");
    input_capture(rig->input, (Key)LANE_P2_1);
    button(rig, pad, 4, true);
    assert_seen(rig, "1=x S=pad.turntable1- cancelled P2-1=pad1.button5");
}

static void add(const char *name, void (*test)(Rig *, const void *)) {
    g_test_add(name, Rig, NULL, rig_set_up, test, rig_tear_down);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    // Only the virtual joysticks, whatever is plugged into this machine.
    SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI, "0");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    add("/input/keyboard", test_keyboard);
    add("/input/slow-tap", test_tap_in_a_slow_frame_does_not_repeat);
#ifdef G_OS_UNIX
    add("/input/key-time", test_keys_keep_their_time_through_a_slow_frame);
#else
    support_add_unix_test("/input/key-time", NULL, "there is no X server to stamp keys");
#endif
    add("/input/debounce", test_debounce);
    add("/input/analog-turntable", test_analog_turntable_wraps_reverses_and_stops);
    add("/input/digital-turntable", test_digital_turntable);
    add("/input/set-up-turntable", test_turntable_settings);
    add("/input/two-pads", test_two_pads_and_hot_plugging);
    add("/input/gamepad", test_gamepad_flies_the_ship_and_steers_menus);
    add("/input/rhythm-controller-flies", test_a_rhythm_controller_flies_the_ship);
    add("/input/stick-flies", test_a_joystick_that_steers_is_no_rhythm_controller);
    add("/input/menus", test_menus);
    add("/input/midi", test_midi);
    add("/input/midi-keyboard", test_midi_keyboard);
    add("/input/capture", test_capturing);
    return g_test_run();
}
