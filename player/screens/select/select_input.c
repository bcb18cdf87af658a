#include "screens/names/select_names.h"
#include "screens/select/view/select_view.h"

#include <SDL.h>

enum { TAP_US = 400000, LANE_KEYS = 7 };

static void put_hands_on(SelectScreen *self, Hands hands) {
    if (self->hands == hands)
        return;
    self->hands = hands;
    select_view_name_controls(self->view);
}

// ---- The lanes' keys, Start and Select ----

// With Start held, as in LR2 and beatoraja.
static void step_option(SelectScreen *self, Key key, int turns) {
    static const struct {
        SettingId setting;
        int steps;
    } BY_KEY[LANE_KEYS + 1] = {
        {SETTING_LANE_GREEN_NUMBER, 1}, {SETTING_PLAY_LANES, 1},    {SETTING_PLAY_LANES, -1},
        {SETTING_PLAY_GAUGE, 1},        {SETTING_PLAY_FLIP, 1},     {SETTING_LANE_ANCHOR, 1},
        {SETTING_PLAY_LANES_2P, -1},    {SETTING_PLAY_LANES_2P, 1},
    };
    Lane lane = LANE_1;
    if (!key_to_lane(key, &lane) || lane_number(lane) > LANE_KEYS)
        return;
    int number = lane_number(lane);
    bool turns_back = key == KEY_SCRATCH_BACK || key == KEY_P2_SCRATCH_BACK;
    settings_step(app_settings(self->screen.app), BY_KEY[number].setting,
                  BY_KEY[number].steps * (turns_back ? -turns : turns));
    for (int i = 0; i < panel_item_count(&self->panel); i++)
        if (panel_item(&self->panel, i).setting == BY_KEY[number].setting)
            panel_move_to(&self->panel, i);
    self->start.was_used = true;
}

// Returns whether it has just been let go after a short press in which it changed no other key.
static bool take_modifier(Modifier *modifier, const InputEvent *event) {
    bool was_tapped = modifier->is_down && !event->down && !modifier->was_used &&
                      event->system_us - modifier->since_us < TAP_US;
    *modifier = (Modifier){.is_down = event->down, .since_us = event->system_us};
    return was_tapped;
}

// The options show while Start is held, and stay after a tap.
static void take_start(SelectScreen *self, const InputEvent *event) {
    bool was_down = self->start.is_down;
    bool was_tapped = take_modifier(&self->start, event);
    if (event->down && self->panel.kind == PANEL_OPTIONS)
        self->start.was_used = true;
    else if (event->down)
        select_obey(self, ORDER_OPTIONS);
    else if (was_down && !was_tapped && self->panel.kind == PANEL_OPTIONS)
        select_close_panel(self);
}

static void take_lane_key(SelectScreen *self, const InputEvent *event) {
    if (event->key == KEY_START) {
        take_start(self, event);
    } else if (event->key == KEY_SELECT) {
        if (take_modifier(&self->select, event))
            select_obey(self, ORDER_MENU);
    } else if (event->down && self->start.is_down) {
        step_option(self, event->key, event->is_analog ? 0 : 1);
    } else if (event->down) {
        self->select.was_used = true;
        select_obey(self, order_of_lane_key(event->key, self->select.is_down));
    }
}

// A held key stops at the list's end, and does not run on through the folders.
static bool overshoots(const SelectScreen *self, MenuAction action) {
    if (self->panel.kind != PANEL_NONE)
        return false;
    size_t cursor = song_list_cursor(self->list);
    return action == ACTION_LEFT || action == ACTION_RIGHT ||
           (action == ACTION_UP && cursor == 0) ||
           (action == ACTION_DOWN && cursor + 1 >= song_list_listing(self->list)->row_count);
}

void select_input_take(Screen *screen, const InputEvent *event) {
    SelectScreen *self = (SelectScreen *)screen;
    bool is_keyboard = event->control.device == DEVICE_KEYBOARD;
    if (event->type == INPUT_ACTION || (event->type == INPUT_KEY && event->down))
        put_hands_on(self, is_keyboard         ? HANDS_ON_KEYBOARD
                           : event->on_gamepad ? HANDS_ON_GAMEPAD
                                               : HANDS_ON_CONTROLLER);
    if (event->type == INPUT_ACTION && !(event->is_repeat && overshoots(self, event->action)))
        select_obey(self, (Order)event->action);
    if (event->on_gamepad || (is_keyboard && self->search.is_active))
        return;
    if (event->type == INPUT_KEY)
        take_lane_key(self, event);
    else if (event->type == INPUT_TURN && self->start.is_down)
        step_option(self, event->key, event->steps);
}

// ---- The mouse ----

static void set_choice(SelectScreen *self, SettingId setting, const char *value) {
    settings_set(app_settings(self->screen.app), setting, value, NULL);
}

static void drag_scrollbar(SelectScreen *self) {
    SkinHit hit;
    if (!screen_skin_hit(self->skin, &hit) || hit.button != SELECT_SCROLLBAR)
        return;
    select_move_to(self, (size_t)(hit.within.y * (float)song_list_listing(self->list)->row_count));
}

static void press_button(SelectScreen *self, int button) {
    static const struct {
        int button;
        Order order;
    } ORDERS[] = {
        {SELECT_CONFIRM, ORDER_CONFIRM},
        {SELECT_BACK, ORDER_BACK},
        {SELECT_SEARCH, ORDER_SEARCH},
        {SELECT_KEY_CONFIG, ORDER_KEYS},
        {SELECT_PANEL1, ORDER_OPTIONS},
        {SELECT_PANEL2, ORDER_FILTERS},
        {SELECT_PANEL3, ORDER_MENU},
        {SELECT_CLOSE_PANEL, ORDER_DISMISS},
        {SELECT_TEXT_ENCODING, ORDER_ENCODING},
    };
    static const struct {
        int previous; // the button for the next follows it
        SettingId setting;
    } STEPPERS[] = {
        {SELECT_TIMING_OFFSET_PREV, SETTING_TIMING_DISPLAY_OFFSET},
        {SELECT_STYLE_PREV, SETTING_PLAY_LANES},
        {SELECT_GAUGE_PREV, SETTING_PLAY_GAUGE},
    };
    if (button == SELECT_CONFIRM)
        text_field_stop(&self->search);
    for (size_t i = 0; i < G_N_ELEMENTS(ORDERS); i++)
        if (button == ORDERS[i].button)
            select_obey(self, ORDERS[i].order);
    for (size_t i = 0; i < G_N_ELEMENTS(STEPPERS); i++)
        if (button == STEPPERS[i].previous || button == STEPPERS[i].previous + 1)
            settings_step(app_settings(self->screen.app), STEPPERS[i].setting,
                          button == STEPPERS[i].previous ? -1 : 1);
    if (button >= SELECT_SET_STYLE_REGULAR && button <= SELECT_SET_STYLE_RRANDOM)
        set_choice(self, SETTING_PLAY_LANES,
                   SELECT_STYLE_CHOICES[button - SELECT_SET_STYLE_REGULAR]);
    if (button >= SELECT_SET_GAUGE_NORMAL && button <= SELECT_SET_GAUGE_HAZARD)
        set_choice(self, SETTING_PLAY_GAUGE,
                   SELECT_GAUGE_CHOICES[button - SELECT_SET_GAUGE_NORMAL]);
    self->drags_scrollbar = button == SELECT_SCROLLBAR;
    drag_scrollbar(self);
}

// An arrow leaves the cursor where it is, or the list would scroll another item under the pointer.
static void click_panel_item(SelectScreen *self, SkinHit hit) {
    Panel *panel = &self->panel;
    if (hit.row >= panel_item_count(panel))
        return;
    int cursor = panel->cursor;
    panel_move_to(panel, hit.row);
    if (hit.row_button >= 0) {
        select_obey(self, hit.row_button == SELECT_ITEM_PREV ? ORDER_LEFT : ORDER_RIGHT);
        panel_move_to(panel, cursor);
    } else if (!panel_has_settings(panel)) {
        select_obey(self, ORDER_CONFIRM);
    }
}

static void click_song(SelectScreen *self, size_t row) {
    text_field_stop(&self->search);
    select_close_panel(self);
    if (row == song_list_cursor(self->list))
        select_obey(self, ORDER_CONFIRM);
    else
        select_move_to(self, row);
}

static void click(SelectScreen *self, int clicks) {
    SkinHit hit;
    if (!screen_skin_hit(self->skin, &hit) || launcher_is_busy(self->launcher))
        return;
    // The list has slid under the pointer since a double click's first half chose its row.
    if (hit.list == SELECT_SONGS && clicks == 2 && self->clicked_row != SIZE_MAX)
        hit.row = (int)self->clicked_row;
    self->clicked_row = SIZE_MAX;

    if (hit.list == SELECT_SONGS && !song_list_is_loading(self->list)) {
        if ((size_t)hit.row != song_list_cursor(self->list))
            self->clicked_row = (size_t)hit.row;
        click_song(self, (size_t)hit.row);
    } else if (hit.list == SELECT_CHOICES) {
        song_list_choose(self->list, (size_t)hit.row);
    } else if (hit.list == SELECT_ITEMS) {
        click_panel_item(self, hit);
    } else if (hit.list == SELECT_ACTIONS || hit.list == SELECT_TOOLS) {
        select_obey(self, select_view_order_at(self->view, hit.list, hit.row));
    } else {
        press_button(self, hit.button);
    }
}

static void turn_wheel(SelectScreen *self, int rows_up) {
    MenuAction action = rows_up > 0 ? ACTION_UP : ACTION_DOWN;
    for (int i = 0; i < ABS(rows_up) && !overshoots(self, action); i++)
        select_obey(self, (Order)action);
}

// ---- The keyboard and the rest ----

static int digit_of(SDL_Scancode scancode) {
    if (scancode >= SDL_SCANCODE_1 && scancode <= SDL_SCANCODE_0)
        return (int)(scancode - SDL_SCANCODE_1 + 1) % 10;
    if (scancode >= SDL_SCANCODE_KP_1 && scancode <= SDL_SCANCODE_KP_0)
        return (int)(scancode - SDL_SCANCODE_KP_1 + 1) % 10;
    return -1;
}

static bool take_hot_key(SelectScreen *self, SDL_Keysym key) {
    if (key.mod & (KMOD_ALT | KMOD_GUI)) // the window manager's, as Alt+Tab is
        return false;
    SDL_Scancode scancode = key.scancode;
    int digit = digit_of(scancode);
    if (digit >= 0 && panel_has_settings(&self->panel)) {
        panel_type_digit(&self->panel, app_settings(self->screen.app), digit);
        song_list_arrange(self->list);
        return true;
    }
    Order order = order_of_scancode((int)scancode, &self->bindings);
    select_obey(self, order);
    return order != ORDER_NONE;
}

static bool take_typing(SelectScreen *self, const SDL_Event *event) {
    if (!text_field_handle(&self->search, event))
        return false;
    g_autofree char *text = text_field_all(&self->search);
    song_list_search(self->list, text);
    return true;
}

bool select_input_event(Screen *screen, const SDL_Event *event) {
    SelectScreen *self = (SelectScreen *)screen;
    if (take_typing(self, event))
        return true;
    switch (event->type) {
    case SDL_KEYDOWN:
        put_hands_on(self, HANDS_ON_KEYBOARD);
        return !event->key.repeat && take_hot_key(self, event->key.keysym);
    case SDL_CONTROLLERBUTTONDOWN:
        put_hands_on(self, HANDS_ON_GAMEPAD);
        select_obey(self, order_of_gamepad_button(event->cbutton.button));
        return false;
    case SDL_MOUSEBUTTONDOWN:
        if (event->button.button == SDL_BUTTON_LEFT)
            click(self, event->button.clicks);
        else if (event->button.button != SDL_BUTTON_MIDDLE)
            select_obey(self, ORDER_BACK);
        return true;
    case SDL_MOUSEMOTION:
        if (self->drags_scrollbar && (event->motion.state & SDL_BUTTON_LMASK))
            drag_scrollbar(self);
        return true;
    case SDL_MOUSEWHEEL:
        turn_wheel(self, event->wheel.y);
        return true;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
        select_take_drop(self, g_strstrip(event->drop.file));
        return true;
    default:
        return false;
    }
}
