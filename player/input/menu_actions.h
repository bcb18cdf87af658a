// Which controls steer a menu, and how a held one repeats.
#pragma once

#include "input/event.h"

// For the keys, hats and gamepad controls that mean the same under any bindings.
bool menu_action_of_control(Control control, MenuAction *action);

// For a rhythm controller: the turntable scrolls, key 1 confirms, keys 2 and 4 go back.
bool menu_action_of_key(Key key, MenuAction *action);

// All zeros repeats nothing.
typedef struct {
    bool is_held;
    InputEvent press;
    int64_t next_us;
} MenuRepeat;

// Takes an INPUT_ACTION. The latest press is the one that repeats, if its action does.
void menu_repeat_press(MenuRepeat *repeat, InputEvent press);
void menu_repeat_release(MenuRepeat *repeat, Control control);

// A repeat that is due. After a slow frame there is one, not a burst.
bool menu_repeat_next(MenuRepeat *repeat, int64_t now_us, InputEvent *event);
