#include "app/screen.h"

#include <SDL.h>

static const SkinHit NO_HIT = {.button = -1, .row_button = -1, .list = -1, .row = -1};

Screen *screen_init(Screen *screen, const ScreenClass *class, App *app) {
    screen->class = class;
    screen->app = app;
    screen->opened_us = app_time_us(app);
    screen->leaving_us = NOT_YET;
    if (class->scene)
        screen->state.values = screen->values = g_new0(SkinValue, class->scene->name_count);
    return screen;
}

void screen_free(Screen *screen) {
    if (!screen)
        return;
    if (screen->class->clear)
        screen->class->clear(screen);
    text_field_clear(&screen->field);
    screen_skin_free(screen->skin);
    g_free(screen->values);
    g_free(screen);
}

void screen_set_skin(Screen *screen, ScreenSkin *skin) {
    screen_skin_free(screen->skin);
    screen->skin = skin;
}

void screen_load_skin(Screen *screen, Mode mode) {
    screen_set_skin(screen, screen_skin_new(screen->app, screen->class->scene, mode));
}

void screen_clear_values(Screen *screen) {
    size_t count = (size_t)(screen->class->scene->name_count - SKIN_FIRST_NAME);
    memset(screen->values + SKIN_FIRST_NAME, 0, count * sizeof *screen->values);
}

static void place_field(void *data, DrawList *list, DrawRect box) {
    Screen *screen = data;
    text_field_place(&screen->field, screen->app, list, box);
}

SkinArea screen_field_area(Screen *screen) {
    return (SkinArea){place_field, screen};
}

void screen_steer_list(Screen *screen, ListCursor *cursor, int name) {
    screen->list = cursor;
    screen->list_name = name;
}

// ---- Time ----

double screen_seconds(const Screen *screen) {
    return app_seconds_since(screen->app, screen->opened_us);
}

bool screen_is_leaving(const Screen *screen) {
    return screen->leaving_us != NOT_YET;
}

void screen_leave(Screen *screen) {
    if (!screen_is_leaving(screen))
        screen->leaving_us = app_time_us(screen->app);
}

void screen_stay(Screen *screen) {
    screen->leaving_us = NOT_YET;
}

static bool is_delaying_input(const Screen *screen) {
    if (screen->skin && screen_skin_is_loading(screen->skin)) // nothing is chosen unseen
        return true;
    return screen->class->delays_input &&
           screen_seconds(screen) < screen_skin_info(screen->skin)->start_input_s;
}

bool screen_takes_input(const Screen *screen) {
    return !screen_is_leaving(screen) && !is_delaying_input(screen);
}

bool screen_shows_result(const Screen *screen) {
    double after_s = screen->class->result_after_s;
    return after_s > 0 && screen_seconds(screen) >= after_s;
}

// ---- Frames ----

void screen_show(Screen *screen) {
    if (screen->class->restarts_when_shown)
        screen->opened_us = app_time_us(screen->app);
    if (screen->class->scene && !screen->skin)
        screen_load_skin(screen, MODE_7K);
    if (screen->class->show)
        screen->class->show(screen);
}

static bool has_faded(const Screen *screen) {
    double fade_s = screen->skin ? screen_skin_info(screen->skin)->fade_out_s : 0;
    return screen_is_leaving(screen) &&
           app_seconds_since(screen->app, screen->leaving_us) >= fade_s;
}

static bool steer_list(Screen *screen, const MouseEvent *event) {
    int64_t now_us = app_time_us(screen->app);
    if (event->type == MOUSE_WHEEL)
        list_cursor_move_by(screen->list, -event->notches_up, now_us);
    else if (event->type != MOUSE_PRESS || event->hit.list != screen->list_name)
        return false;
    else if (event->hit.row == screen->list->index)
        screen_trigger(screen, (Trigger)ON_ACTION(CONFIRM));
    else
        list_cursor_move_to(screen->list, event->hit.row, now_us);
    return true;
}

static void take_mouse(Screen *screen, MouseEvent event) {
    if (event.type == MOUSE_PRESS && event.hit.button >= 0 &&
        screen_trigger(screen, (Trigger){TRIGGER_BUTTON, event.hit.button}))
        return;
    if (!screen_takes_input(screen))
        return;
    if (event.type == MOUSE_WHEEL || (event.type == MOUSE_PRESS && event.hit.row >= 0))
        app_play_sound(screen->app, MENU_SOUND_MOVE);
    if (screen->list && steer_list(screen, &event))
        return;
    if (screen->class->mouse)
        screen->class->mouse(screen, &event);
}

// What a skin presses by itself comes to the screen as a click does.
static void take_skins_presses(Screen *screen) {
    MouseEvent event = {MOUSE_PRESS, .clicks = 1};
    while (screen->skin && screen == app_top(screen->app) &&
           skin_take_hit(screen_skin_get(screen->skin), &event.hit))
        take_mouse(screen, event);
}

void screen_update(Screen *screen) {
    take_skins_presses(screen);
    if (screen->class->update && screen == app_top(screen->app))
        screen->class->update(screen);
    if (screen != app_top(screen->app) || !has_faded(screen))
        return;
    screen_stay(screen);
    if (screen->class->faded)
        screen->class->faded(screen);
    else
        app_pop(screen->app);
}

void screen_draw(Screen *screen, DrawList *list) {
    if (screen->class->draw) {
        screen->class->draw(screen, list);
        return;
    }
    SkinValue *values = screen->values;
    values[SKIN_SCENE_TIMER] = app_timer(screen->app, screen->opened_us);
    values[SKIN_FADE_OUT_TIMER] = app_timer(screen->app, screen->leaving_us);
    if (screen->class->fill)
        screen->class->fill(screen, values);
    if (screen->list)
        list_cursor_show(screen->list, app_time_us(screen->app), &values[screen->list_name].list);
    // A script builds its skin in the first frame, which must not use up the screen's entrance.
    int64_t building_us = screen_skin_start(screen->skin, &screen->state);
    if (!app_is_headless(screen->app) && screen_seconds(screen) < 1)
        screen->opened_us += building_us;
    screen_skin_draw(screen->skin, &screen->state, list);
}

// ---- Commands ----

static const ScreenCommand *find_command(const Screen *screen, Trigger trigger) {
    const ScreenClass *class = screen->class;
    for (size_t i = 0; i < class->command_count; i++) {
        const ScreenCommand *command = &class->commands[i];
        if (screen_command_has_trigger(command, trigger) &&
            (command->works_in_fade || !screen_is_leaving(screen)) &&
            (command->is_immediate || !is_delaying_input(screen)) &&
            screen_command_is_enabled(command, screen))
            return command;
    }
    return NULL;
}

static MenuSound sound_of(Trigger trigger) {
    if (trigger.kind == TRIGGER_RIGHT_CLICK)
        return MENU_SOUND_BACK;
    if (trigger.kind != TRIGGER_ACTION)
        return MENU_SOUND_CHANGE;
    if (list_action_moves((MenuAction)trigger.code))
        return MENU_SOUND_MOVE;
    if (trigger.code == ACTION_CONFIRM)
        return MENU_SOUND_CHOOSE;
    return trigger.code == ACTION_BACK ? MENU_SOUND_BACK : MENU_SOUND_CHANGE;
}

static bool give_command(Screen *screen, Trigger trigger, bool is_repeat) {
    const ScreenCommand *command = find_command(screen, trigger);
    if (!command || (is_repeat && !command->repeats))
        return false;
    screen->is_repeat = is_repeat;
    app_play_sound(screen->app, sound_of(trigger));
    if (!screen->class->intercept || !screen->class->intercept(screen, command))
        command->run(screen, command->argument);
    return true;
}

bool screen_trigger(Screen *screen, Trigger trigger) {
    return give_command(screen, trigger, false);
}

// ---- Game keys and menu actions ----

static HeldDevice device_of(const InputEvent *event) {
    if (event->control.device == DEVICE_KEYBOARD)
        return HELD_KEYBOARD;
    return event->on_gamepad ? HELD_GAMEPAD : HELD_CONTROLLER;
}

static bool is_held(const Screen *screen, Key key) {
    return app_input(screen->app) && input_is_down(app_input(screen->app), key);
}

// With Start held, the lanes' keys set options.
static bool lanes_give_commands(const Screen *screen, const InputEvent *event) {
    InputScene scene = app_input_scene(screen->app);
    if (scene == INPUT_IN_PLAY || event->on_gamepad || is_held(screen, KEY_START))
        return false;
    return device_of(event) != HELD_KEYBOARD ||
           (scene == INPUT_IN_SONG_LIST && !screen->field.is_active);
}

static void take_game_key(Screen *screen, const InputEvent *event) {
    if (screen_trigger(screen, (Trigger){TRIGGER_GAME_KEY, (int)event->key}))
        return;
    Lane lane = LANE_1;
    if (!key_to_lane(event->key, &lane) || !lanes_give_commands(screen, event))
        return;
    TriggerKind kind = is_held(screen, KEY_SELECT) ? TRIGGER_SELECT_LANE_KEY : TRIGGER_LANE_KEY;
    screen_trigger(screen, (Trigger){kind, lane_number(lane)});
}

static void take_action(Screen *screen, const InputEvent *event) {
    if (!give_command(screen, (Trigger){TRIGGER_ACTION, (int)event->action}, event->is_repeat) &&
        screen->list && screen_takes_input(screen))
        list_cursor_act(screen->list, event->action, event->is_repeat, app_time_us(screen->app));
}

void screen_take_input(Screen *screen, const InputEvent *event) {
    bool is_press = event->type == INPUT_KEY && event->down;
    if (is_press || event->type == INPUT_ACTION)
        app_set_held_device(screen->app, device_of(event));
    // Lists take actions without a command, but a result has none.
    if (event->type == INPUT_ACTION && screen_takes_input(screen) &&
        screen->class->result_after_s == 0)
        app_play_sound(screen->app, sound_of((Trigger){TRIGGER_ACTION, (int)event->action}));
    if (screen->class->input)
        screen->class->input(screen, event);
    if (screen != app_top(screen->app))
        return;
    if (is_press)
        take_game_key(screen, event);
    else if (event->type == INPUT_ACTION)
        take_action(screen, event);
}

// ---- The mouse ----

// The place is the event's, because after a slow frame the mouse has moved on.
static MouseEvent mouse_at(const Screen *screen, MouseEventType type, int x, int y) {
    MouseEvent event = {.type = type};
    event.point = video_canvas_point(app_video(screen->app), app_canvas(screen->app), x, y);
    if (!screen->skin || !skin_hit(screen_skin_get(screen->skin), event.point, &event.hit))
        event.hit = NO_HIT;
    return event;
}

static bool skin_takes_press(Screen *screen, SkinPress press, int x, int y) {
    return screen->skin && screen_takes_input(screen) &&
           skin_press(screen_skin_get(screen->skin), mouse_at(screen, MOUSE_PRESS, x, y).point,
                      press);
}

static void take_mouse_button(Screen *screen, const SDL_MouseButtonEvent *button) {
    bool is_press = button->type == SDL_MOUSEBUTTONDOWN;
    SkinPress press = button->button == SDL_BUTTON_LEFT ? SKIN_PRESS_LEFT : SKIN_PRESS_RIGHT;
    if (is_press && skin_takes_press(screen, press, button->x, button->y))
        return;
    if (button->button == SDL_BUTTON_LEFT) {
        MouseEvent event =
            mouse_at(screen, is_press ? MOUSE_PRESS : MOUSE_RELEASE, button->x, button->y);
        event.clicks = button->clicks;
        take_mouse(screen, event);
    } else if (is_press && button->button != SDL_BUTTON_MIDDLE) { // the side buttons count too
        screen_trigger(screen, (Trigger)ON_RIGHT_CLICK);
    }
}

static void take_motion(Screen *screen, const SDL_MouseMotionEvent *motion) {
    if (motion->state & SDL_BUTTON_LMASK)
        skin_takes_press(screen, SKIN_PRESS_DRAG, motion->x, motion->y);
    if (!screen->class->mouse)
        return;
    MouseEvent event = mouse_at(screen, MOUSE_MOVE, motion->x, motion->y);
    event.is_held = motion->state & SDL_BUTTON_LMASK;
    take_mouse(screen, event);
}

// ---- The keyboard, and the rest of SDL's events ----

// 0 for a key that has none.
static char character_of(SDL_Keysym key) {
    static const char DIGITS[] = "1234567890";
    if (key.mod & KMOD_CTRL)
        return 0;
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0)
        return DIGITS[key.scancode - SDL_SCANCODE_1];
    if (key.scancode >= SDL_SCANCODE_KP_1 && key.scancode <= SDL_SCANCODE_KP_0)
        return DIGITS[key.scancode - SDL_SCANCODE_KP_1];
    return (char)(key.sym >= ' ' && key.sym <= '~' ? key.sym : 0);
}

static void paste(Screen *screen) {
    char *text = SDL_GetClipboardText();
    if (*text)
        screen->class->paste(screen, text);
    SDL_free(text);
}

static bool take_key(Screen *screen, const SDL_KeyboardEvent *press) {
    const ScreenClass *class = screen->class;
    SDL_Keysym key = press->keysym;
    app_set_held_device(screen->app, HELD_KEYBOARD);
    if (key.mod & (KMOD_ALT | KMOD_GUI)) // the window manager's, as Alt+Tab is
        return false;
    bool is_fresh = !press->repeat && screen_takes_input(screen);
    if (is_fresh && class->paste && key.sym == SDLK_v && (key.mod & KMOD_CTRL)) {
        paste(screen);
        return true;
    }
    char character = character_of(key);
    if (is_fresh && class->character && character && class->character(screen, character))
        return true;
    if (!app_key_is_free(screen->app, key.scancode))
        return false;
    int code = (int)key.scancode;
    bool is_repeat = press->repeat;
    return ((key.mod & KMOD_CTRL) &&
            give_command(screen, (Trigger){TRIGGER_CONTROL_KEY, code}, is_repeat)) ||
           ((key.mod & KMOD_SHIFT) &&
            give_command(screen, (Trigger){TRIGGER_SHIFT_KEY, code}, is_repeat)) ||
           give_command(screen, (Trigger){TRIGGER_KEY, code}, is_repeat);
}

bool screen_take_event(Screen *screen, const SDL_Event *event) {
    const ScreenClass *class = screen->class;
    if (text_field_handle(&screen->field, event)) {
        if (class->typed)
            class->typed(screen);
        return true;
    }
    switch (event->type) {
    case SDL_KEYDOWN:
        return take_key(screen, &event->key);
    case SDL_CONTROLLERBUTTONDOWN:
        app_set_held_device(screen->app, HELD_GAMEPAD);
        screen_trigger(screen, (Trigger){TRIGGER_GAMEPAD, event->cbutton.button});
        return false;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        take_mouse_button(screen, &event->button);
        return true;
    case SDL_MOUSEMOTION:
        take_motion(screen, &event->motion);
        return true;
    case SDL_MOUSEWHEEL:
        if (event->wheel.y != 0)
            take_mouse(screen,
                       (MouseEvent){MOUSE_WHEEL, .hit = NO_HIT, .notches_up = event->wheel.y});
        return true;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
        if (class->drop && *g_strstrip(event->drop.file))
            class->drop(screen, event->drop.file);
        return true;
    case SDL_WINDOWEVENT:
        if (class->focus_lost && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            class->focus_lost(screen);
        return false;
    default:
        return false;
    }
}
