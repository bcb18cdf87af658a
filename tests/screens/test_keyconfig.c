#include "menu_driver.h"

#include "support/support.h"

static SDL_Joystick *plug_as(App *app, SDL_JoystickType type) {
    int index = SDL_JoystickAttachVirtual(type, SDL_CONTROLLER_AXIS_MAX, 16, 0);
    app_frame(app);
    return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
}

// Counted from 1, as on the screen.
static void press_button(App *app, SDL_Joystick *pad, int number) {
    for (int down = 1; down >= 0; down--) {
        SDL_JoystickSetVirtualButton(pad, number - 1, (uint8_t)down);
        app_frame(app);
    }
}

// A digital turntable, one way or the other and back.
static void scratch(App *app, SDL_Joystick *pad, int axis, int way) {
    for (int position = way * SDL_JOYSTICK_AXIS_MAX, turn = 0; turn < 2; position = 0, turn++) {
        SDL_JoystickSetVirtualAxis(pad, axis, (int16_t)position);
        app_frame(app);
    }
}

static App *open_keyconfig(const char *mode) {
    App *app = menu_driver_open(SETTINGS_PAGE_KEYS);
    menu_driver_select(app, mode);
    menu_driver_press(app, "Return");
    return app;
}

static void test_keyboard_and_midi(void) {
    g_autoptr(App) app = open_keyconfig("7 keys");
    menu_driver_select(app, "Key 1");
    menu_driver_press(app, "Return");
    g_assert_true(menu_driver_sees(app, "Press it now"));
    menu_driver_press(app, "Delete"); // which otherwise unbinds
    menu_driver_press(app, "Down Return Escape Down Return");
    input_handle_midi(app_input(app), 0x90, 60, 100);
    input_handle_midi(app_input(app), 0x80, 60, 0);
    app_frame(app);
    menu_driver_press(app, "Down Delete");
    g_assert_true(menu_driver_sees(app, "Not bound"));

    menu_driver_key(app, SDL_SCANCODE_F, true);
    g_assert_true(menu_driver_select(app, "Key 6")->is_marked);
    menu_driver_key(app, SDL_SCANCODE_F, false);
    g_assert_false(menu_driver_selected(app)->is_marked);

    menu_driver_select(app, "Preset");
    menu_driver_press(app, "Right Right");
    g_assert_cmpstr(menu_driver_selected(app)->text, ==, "Home row");
    menu_driver_press(app, "Left Left Escape");
    menu_driver_assert_saved("keys.7k",
                             "default 1=pad.button1,delete 3=x,pad.button3,midi.note60 4=none");
    menu_driver_assert_saved("keys.5k", "default");
    g_assert_cmpstr(menu_driver_selected(app)->text, ==, "My own");
}

static void test_controller_in_turn(void) {
    g_autoptr(App) app = open_keyconfig("5 keys");
    SDL_Joystick *pad = plug_as(app, SDL_JOYSTICK_TYPE_UNKNOWN);
    menu_driver_select(app, "Bind every key in turn");
    menu_driver_press(app, "Return");
    scratch(app, pad, 1, 1);
    scratch(app, pad, 1, 1); // again by mistake
    scratch(app, pad, 1, -1);
    for (int number = 16; number > 9; number--)
        press_button(app, pad, number);
    g_assert_false(menu_driver_sees(app, "Press it now"));
    menu_driver_press(app, "Escape");
    menu_driver_assert_saved("keys.5k",
                             "default S=left-shift,pad.turntable2+ S-=left-ctrl,pad.turntable2- "
                             "1=z,pad.button16 2=s,pad.button15 3=x,pad.button14 "
                             "4=d,pad.button13 5=c,pad.button12 start=q,pad.button11");
}

static void test_trying_steers_nothing(void) {
    g_autoptr(App) app = open_keyconfig("7 keys");
    SDL_Joystick *pad = plug_as(app, SDL_JOYSTICK_TYPE_UNKNOWN);
    menu_driver_select(app, "Try the keys");
    press_button(app, pad, 1);
    g_assert_true(menu_driver_sees(app, "START + SELECT"));
    press_button(app, pad, 2);
    scratch(app, pad, 0, 1);
    g_assert_cmpstr(menu_driver_selected(app)->label, ==, "Try the keys");
    SDL_JoystickSetVirtualButton(pad, 8, 1);
    press_button(app, pad, 10);
    g_assert_false(menu_driver_sees(app, "START + SELECT"));
}

// It has only up, down, confirm and back.
static void test_settings_by_rhythm_controller(void) {
    enum { CONFIRM = 1, BACK = 2, SELECT = 10, UP = 1, DOWN = -1 };
    g_autoptr(App) app = menu_driver_open(SETTINGS_PAGE_TIMING);
    SDL_Joystick *pad = plug_as(app, SDL_JOYSTICK_TYPE_UNKNOWN);
    scratch(app, pad, 0, DOWN); // to the key mode
    for (int row = 0; row < 2; row++) {
        scratch(app, pad, 0, DOWN);
        press_button(app, pad, CONFIRM);
        for (int step = 0; step < 3; step++)
            scratch(app, pad, 0, UP);
        press_button(app, pad, CONFIRM);
        g_assert_cmpstr(menu_driver_selected(app)->text, ==, "+3 ms");
    }
    g_assert_true(menu_driver_sees(app, "Turntable"));
    press_button(app, pad, SELECT);
    press_button(app, pad, BACK);
    g_assert_cmpint(app_depth(app), ==, 0);
    menu_driver_assert_saved("timing.audio_offset", "3");
    menu_driver_assert_saved("timing.display_offset", "0");
}

static void test_settings_by_gamepad(void) {
    g_autoptr(App) app = menu_driver_open(SETTINGS_PAGE_PLAY);
    SDL_Joystick *pad = plug_as(app, SDL_JOYSTICK_TYPE_GAMECONTROLLER);
    press_button(app, pad, 1 + SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    press_button(app, pad, 1 + SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    press_button(app, pad, 1 + SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    g_assert_cmpstr(menu_driver_selected(app)->text, ==, "Hazard");
    press_button(app, pad, 1 + SDL_CONTROLLER_BUTTON_X);
    g_assert_cmpstr(menu_driver_selected(app)->text, ==, "Normal");
    press_button(app, pad, 1 + SDL_CONTROLLER_BUTTON_B);
    g_assert_cmpint(app_depth(app), ==, 0);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/keyconfig/keyboard-and-midi", test_keyboard_and_midi);
    g_test_add_func("/keyconfig/in-turn", test_controller_in_turn);
    g_test_add_func("/keyconfig/trying", test_trying_steers_nothing);
    g_test_add_func("/keyconfig/rhythm-controller", test_settings_by_rhythm_controller);
    g_test_add_func("/keyconfig/gamepad", test_settings_by_gamepad);
    return g_test_run();
}
