#include "screens/shmup/shmup_screen_private.h"

#include <SDL.h>

#define RESUME_WAIT_S 1.5 // to find the ship again

static char *name_move_keys(const Bindings *bindings, DeviceKind device) {
    static const Key ORDER[] = {KEY_UP, KEY_LEFT, KEY_DOWN, KEY_RIGHT};
    const glong longest_key_cap = 2;
    g_autoptr(GString) letters = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(ORDER); i++) {
        g_autofree char *label = bindings_label(bindings, ORDER[i], device);
        if (g_utf8_strlen(label, -1) > longest_key_cap)
            return g_strdup("↑ ← ↓ →");
        g_string_append_printf(letters, "%s%s", i ? " " : "", label);
    }
    return g_strdup(letters->str);
}

static DeviceKind device_in_hand(const ShmupScreen *self) {
    const Input *input = app_input(self->screen.app);
    return input ? input_device_last(input) : DEVICE_KEYBOARD;
}

static void name_keys(ShmupScreen *self) {
    const Bindings bindings = app_bindings(self->screen.app, LAYOUT_SHMUP);
    self->named_device = device_in_hand(self);
    const DeviceKind device =
        bindings_use_device(&bindings, self->named_device) ? self->named_device : DEVICE_KEYBOARD;
    shmup_screen_set_text(self, SHMUP_MOVE_KEYS, name_move_keys(&bindings, device));
    shmup_screen_set_text(self, SHMUP_FIRE_KEY, bindings_label(&bindings, KEY_FIRE, device));
    shmup_screen_set_text(self, SHMUP_FOCUS_KEY, bindings_label(&bindings, KEY_FOCUS, device));
    shmup_screen_set_text(self, SHMUP_BOMB_KEY, bindings_label(&bindings, KEY_BOMB, device));
    shmup_screen_set_text(self, SHMUP_PAUSE_KEY,
                          device == DEVICE_KEYBOARD ? g_strdup("Esc")
                                                    : bindings_label(&bindings, KEY_START, device));
}

void shmup_controls_bind(ShmupScreen *self) {
    app_use_keys(self->screen.app, LAYOUT_SHMUP, INPUT_IN_PLAY);
    name_keys(self);
}

static bool is_flying(const ShmupScreen *self) {
    return session_phase(self->run) == PHASE_RUNNING && !session_is_paused(self->run);
}

static bool shows_menu(const ShmupScreen *self) {
    return self->paused_us != NEVER && self->resuming_us == NEVER && !self->is_leaving;
}

static void send_key(ShmupScreen *self, Key key, bool down, int64_t system_us) {
    if (self->keys_down[key] == down)
        return;
    self->keys_down[key] = down;
    session_key(self->run, key, down, system_us);
    const Input *input = app_input(self->screen.app);
    if (input)
        session_set_device(self->run, device_kind_name(input_device_used(input)));
}

// Keys that changed in a pause or before the start. A held bomb is left unspent.
static void catch_up_with_keys(ShmupScreen *self) {
    const Input *input = app_input(self->screen.app);
    for (Key key = KEY_LEFT; input && key <= KEY_BOMB; key++)
        send_key(self, key, key != KEY_BOMB && input_is_down(input, key),
                 speaker_system_time_us(app_speaker(self->screen.app)));
}

void shmup_controls_update(ShmupScreen *self) {
    if (device_in_hand(self) != self->named_device)
        name_keys(self);
    if (shmup_screen_seconds(self, self->resuming_us) >= RESUME_WAIT_S) {
        self->resuming_us = NEVER;
        session_resume(self->run);
    }
    if (session_phase(self->run) != PHASE_RUNNING || !session_is_paused(self->run)) {
        self->paused_us = self->resuming_us = NEVER;
    } else if (self->paused_us == NEVER) {
        self->paused_us = app_time_us(self->screen.app);
        self->pause_choice = PAUSE_RESUME;
    }
    if (is_flying(self) && !self->was_flying)
        catch_up_with_keys(self);
    self->was_flying = is_flying(self);
}

static void choose(ShmupScreen *self, PauseChoice choice) {
    if (choice == PAUSE_RESUME)
        self->resuming_us = app_time_us(self->screen.app);
    else if (choice == PAUSE_RETRY)
        shmup_screen_retry(self);
    else
        shmup_screen_leave(self);
}

static void pause_run(ShmupScreen *self) {
    self->resuming_us = NEVER;
    if (is_flying(self))
        session_pause(self->run);
}

// The ship's keys also work the menu. Start is the gamepad's Esc.
static bool action_of(const InputEvent *event, MenuAction *action) {
    static const struct {
        Key key;
        MenuAction action;
    } KEYS[] = {{KEY_UP, ACTION_UP},
                {KEY_DOWN, ACTION_DOWN},
                {KEY_FIRE, ACTION_CONFIRM},
                {KEY_START, ACTION_BACK}};
    for (size_t i = 0; event->type == INPUT_KEY && event->down && i < G_N_ELEMENTS(KEYS); i++) {
        if (KEYS[i].key == event->key) {
            *action = KEYS[i].action;
            return true;
        }
    }
    *action = event->action;
    return event->type == INPUT_ACTION;
}

static void work_menu(ShmupScreen *self, MenuAction action) {
    if (action == ACTION_UP || action == ACTION_DOWN)
        self->pause_choice =
            (self->pause_choice + (action == ACTION_UP ? PAUSE_CHOICE_COUNT - 1 : 1)) %
            PAUSE_CHOICE_COUNT;
    else if (action == ACTION_CONFIRM || action == ACTION_BACK)
        choose(self, action == ACTION_BACK ? PAUSE_RESUME : self->pause_choice);
}

void shmup_controls_input(Screen *screen, const InputEvent *event) {
    ShmupScreen *self = (ShmupScreen *)screen;
    if (event->type == INPUT_KEY && is_flying(self))
        send_key(self, event->key, event->down, event->system_us);
    if (event->type == INPUT_UNPLUGGED)
        pause_run(self);
    MenuAction action = ACTION_UP;
    if (!action_of(event, &action))
        return;
    if (shows_menu(self))
        work_menu(self, action);
    else if (action == ACTION_BACK && session_phase(self->run) == PHASE_RUNNING)
        pause_run(self);
    else if (action == ACTION_BACK && session_phase(self->run) < PHASE_RUNNING)
        shmup_screen_leave(self);
    else if (action == ACTION_BACK)
        session_stop(self->run); // skips the last sounds
}

static bool point_at_menu(ShmupScreen *self) {
    static const int BUTTONS[PAUSE_CHOICE_COUNT] = {
        [PAUSE_RESUME] = SHMUP_RESUME, [PAUSE_RETRY] = RUN_RETRY, [PAUSE_LEAVE] = RUN_LEAVE};
    SkinHit hit;
    if (!shows_menu(self) || !screen_skin_hit(self->skin, &hit))
        return false;
    for (PauseChoice choice = 0; choice < PAUSE_CHOICE_COUNT; choice++) {
        if (BUTTONS[choice] == hit.button) {
            self->pause_choice = choice;
            return true;
        }
    }
    return false;
}

// R lies beside the ship's keys in some layouts, so it works only once the ship has stopped.
static bool asks_for_retry(const ShmupScreen *self, const SDL_KeyboardEvent *press) {
    const SDL_Scancode scancode = press->keysym.scancode;
    const Input *input = app_input(self->screen.app);
    const Control control = {
        .device = DEVICE_KEYBOARD, .kind = CONTROL_KEY, .index = (int)scancode};
    Key key = KEY_START;
    if (press->repeat || session_phase(self->run) < PHASE_RUNNING || self->is_leaving ||
        (input && bindings_find(input_bindings(input), control, &key)))
        return false;
    return scancode == SDL_SCANCODE_BACKSPACE || (scancode == SDL_SCANCODE_R && !is_flying(self));
}

bool shmup_controls_event(Screen *screen, const SDL_Event *event) {
    ShmupScreen *self = (ShmupScreen *)screen;
    // Practice plays on, for an author who has turned to the editor.
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST &&
        session_request(self->run)->source == SOURCE_LIVE && session_is_stored(self->run))
        pause_run(self);
    if (event->type == SDL_MOUSEMOTION)
        point_at_menu(self);
    if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT &&
        point_at_menu(self))
        choose(self, self->pause_choice);
    if (event->type != SDL_KEYDOWN || !asks_for_retry(self, &event->key))
        return false;
    shmup_screen_retry(self);
    return true;
}
