#include "input/menu_actions.h"

#include <SDL.h>
#include <glib.h>

#define REPEAT_DELAY_US 300000
#define REPEAT_US 60000
// A long hold speeds up, for lists of thousands of songs.
#define FAST_AFTER_US 1500000
#define FAST_REPEAT_US 25000

static const struct {
    ControlKind kind;
    int index;
    int way;
    MenuAction action;
} CONTROL_ACTIONS[] = {
    {CONTROL_KEY, SDL_SCANCODE_UP, 0, ACTION_UP},
    {CONTROL_KEY, SDL_SCANCODE_DOWN, 0, ACTION_DOWN},
    {CONTROL_KEY, SDL_SCANCODE_LEFT, 0, ACTION_LEFT},
    {CONTROL_KEY, SDL_SCANCODE_RIGHT, 0, ACTION_RIGHT},
    {CONTROL_KEY, SDL_SCANCODE_PAGEUP, 0, ACTION_PAGE_UP},
    {CONTROL_KEY, SDL_SCANCODE_PAGEDOWN, 0, ACTION_PAGE_DOWN},
    {CONTROL_KEY, SDL_SCANCODE_HOME, 0, ACTION_FIRST},
    {CONTROL_KEY, SDL_SCANCODE_END, 0, ACTION_LAST},
    {CONTROL_KEY, SDL_SCANCODE_RETURN, 0, ACTION_CONFIRM},
    {CONTROL_KEY, SDL_SCANCODE_KP_ENTER, 0, ACTION_CONFIRM},
    {CONTROL_KEY, SDL_SCANCODE_ESCAPE, 0, ACTION_BACK},
    {CONTROL_HAT, 0, SDL_HAT_UP, ACTION_UP},
    {CONTROL_HAT, 0, SDL_HAT_DOWN, ACTION_DOWN},
    {CONTROL_HAT, 0, SDL_HAT_LEFT, ACTION_LEFT},
    {CONTROL_HAT, 0, SDL_HAT_RIGHT, ACTION_RIGHT},
    {CONTROL_GAMEPAD_BUTTON, SDL_CONTROLLER_BUTTON_DPAD_UP, 0, ACTION_UP},
    {CONTROL_GAMEPAD_BUTTON, SDL_CONTROLLER_BUTTON_DPAD_DOWN, 0, ACTION_DOWN},
    {CONTROL_GAMEPAD_BUTTON, SDL_CONTROLLER_BUTTON_DPAD_LEFT, 0, ACTION_LEFT},
    {CONTROL_GAMEPAD_BUTTON, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, 0, ACTION_RIGHT},
    {CONTROL_GAMEPAD_BUTTON, SDL_CONTROLLER_BUTTON_A, 0, ACTION_CONFIRM},
    {CONTROL_GAMEPAD_BUTTON, SDL_CONTROLLER_BUTTON_B, 0, ACTION_BACK},
    {CONTROL_GAMEPAD_AXIS, SDL_CONTROLLER_AXIS_LEFTY, -1, ACTION_UP},
    {CONTROL_GAMEPAD_AXIS, SDL_CONTROLLER_AXIS_LEFTY, 1, ACTION_DOWN},
    {CONTROL_GAMEPAD_AXIS, SDL_CONTROLLER_AXIS_LEFTX, -1, ACTION_LEFT},
    {CONTROL_GAMEPAD_AXIS, SDL_CONTROLLER_AXIS_LEFTX, 1, ACTION_RIGHT},
    {CONTROL_GAMEPAD_AXIS, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1, ACTION_PAGE_UP},
    {CONTROL_GAMEPAD_AXIS, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1, ACTION_PAGE_DOWN},
};

static const struct {
    int key;
    MenuAction action;
} KEY_ACTIONS[] = {
    {LANE_SCRATCH, ACTION_UP},
    {KEY_SCRATCH_BACK, ACTION_DOWN},
    {LANE_1, ACTION_CONFIRM},
    {LANE_1 + 1, ACTION_BACK},
    {LANE_1 + 3, ACTION_BACK},
    {LANE_P2_SCRATCH, ACTION_UP},
    {KEY_P2_SCRATCH_BACK, ACTION_DOWN},
    {LANE_P2_1, ACTION_CONFIRM},
    {LANE_P2_1 + 1, ACTION_BACK},
    {LANE_P2_1 + 3, ACTION_BACK},
    {KEY_UP, ACTION_UP},
    {KEY_DOWN, ACTION_DOWN},
    {KEY_LEFT, ACTION_LEFT},
    {KEY_RIGHT, ACTION_RIGHT},
    {KEY_FIRE, ACTION_CONFIRM},
    {KEY_BOMB, ACTION_BACK},
};

bool menu_action_of_control(Control control, MenuAction *action) {
    for (size_t i = 0; i < G_N_ELEMENTS(CONTROL_ACTIONS); i++) {
        if (CONTROL_ACTIONS[i].kind == control.kind && CONTROL_ACTIONS[i].index == control.index &&
            CONTROL_ACTIONS[i].way == control.way) {
            *action = CONTROL_ACTIONS[i].action;
            return true;
        }
    }
    return false;
}

bool menu_action_of_key(Key key, MenuAction *action) {
    Lane lane = LANE_SCRATCH;
    if (key_to_lane(key, &lane) && lane_is_wheel(lane)) {
        *action = lane_number(lane) == lane_number(LANE_WHEEL_UP) ? ACTION_UP : ACTION_DOWN;
        return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(KEY_ACTIONS); i++) {
        if (KEY_ACTIONS[i].key == (int)key) {
            *action = KEY_ACTIONS[i].action;
            return true;
        }
    }
    return false;
}

void menu_repeat_press(MenuRepeat *repeat, InputEvent press) {
    *repeat = (MenuRepeat){
        .is_held = press.action <= ACTION_PAGE_DOWN,
        .press = press,
        .next_us = press.system_us + REPEAT_DELAY_US,
    };
}

void menu_repeat_release(MenuRepeat *repeat, Control control) {
    if (control_matches(repeat->press.control, control))
        repeat->is_held = false;
}

bool menu_repeat_next(MenuRepeat *repeat, int64_t now_us, InputEvent *event) {
    if (!repeat->is_held || now_us < repeat->next_us)
        return false;
    *event = repeat->press;
    event->system_us = repeat->next_us;
    event->is_repeat = true;
    bool is_fast = now_us - repeat->press.system_us >= FAST_AFTER_US;
    int64_t interval_us = is_fast ? FAST_REPEAT_US : REPEAT_US;
    repeat->next_us += ((now_us - repeat->next_us) / interval_us + 1) * interval_us;
    return true;
}
