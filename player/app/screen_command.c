#include "app/screen_command.h"

#include <glib/gi18n.h>

static const char *const ACTION_HINTS[ACTION_BACK + 1][HELD_DEVICE_COUNT] = {
    [ACTION_UP] = {"↑ ↓", N_("Scratch"), "↑ ↓"}, [ACTION_DOWN] = {"↑ ↓", N_("Scratch"), "↑ ↓"},
    [ACTION_LEFT] = {"← →", NULL, "← →"},        [ACTION_RIGHT] = {"← →", NULL, "← →"},
    [ACTION_CONFIRM] = {"Enter", "1", "A"},      [ACTION_BACK] = {"Esc", "2", "B"},
};

static const char *const GAMEPAD_HINTS[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_A] = "A",
    [SDL_CONTROLLER_BUTTON_B] = "B",
    [SDL_CONTROLLER_BUTTON_X] = "X",
    [SDL_CONTROLLER_BUTTON_Y] = "Y",
    [SDL_CONTROLLER_BUTTON_BACK] = "Back",
    [SDL_CONTROLLER_BUTTON_START] = "Start",
    [SDL_CONTROLLER_BUTTON_LEFTSTICK] = "LS",
    [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = "RS",
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = "LB",
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = "RB",
};

bool screen_command_has_trigger(const ScreenCommand *command, Trigger trigger) {
    for (int i = 0; i < COMMAND_MOST_TRIGGERS; i++)
        if (command->on[i].kind == trigger.kind && command->on[i].code == trigger.code)
            return true;
    return false;
}

bool screen_command_is_enabled(const ScreenCommand *command, const Screen *screen) {
    return !command->is_enabled || command->is_enabled(screen, command->argument);
}

static const char *translated(const char *text) {
    return text ? _(text) : "";
}

const char *screen_command_label(const ScreenCommand *command) {
    return translated(command->label);
}

const char *screen_command_help(const ScreenCommand *command) {
    return translated(command->help);
}

static char *keyboard_hint(Trigger trigger, const App *app) {
    const char *modifier = trigger.kind == TRIGGER_KEY           ? ""
                           : trigger.kind == TRIGGER_SHIFT_KEY   ? "Shift+"
                           : trigger.kind == TRIGGER_CONTROL_KEY ? "Ctrl+"
                                                                 : NULL;
    if (!modifier || !app_key_is_free(app, (SDL_Scancode)trigger.code))
        return NULL;
    g_autofree char *label = control_label(
        (Control){.device = DEVICE_KEYBOARD, .kind = CONTROL_KEY, .index = trigger.code});
    return g_strconcat(modifier, label, NULL);
}

static char *controller_hint(Trigger trigger) {
    if (trigger.kind == TRIGGER_LANE_KEY)
        return g_strdup_printf("%d", trigger.code);
    if (trigger.kind == TRIGGER_SELECT_LANE_KEY)
        return g_strdup_printf("Sel+%d", trigger.code);
    if (trigger.kind == TRIGGER_GAME_KEY && trigger.code == KEY_START)
        return g_strdup("Start");
    if (trigger.kind == TRIGGER_GAME_KEY && trigger.code == KEY_SELECT)
        return g_strdup("Select");
    return NULL;
}

// NULL if the device in hand has no such control.
static char *hint_of(Trigger trigger, const App *app) {
    HeldDevice device = app_held_device(app);
    if (trigger.kind == TRIGGER_ACTION) {
        const char *hint = ACTION_HINTS[trigger.code][device];
        return hint ? g_strdup(_(hint)) : NULL;
    }
    if (device == HELD_GAMEPAD)
        return trigger.kind == TRIGGER_GAMEPAD ? g_strdup(GAMEPAD_HINTS[trigger.code]) : NULL;
    return device == HELD_KEYBOARD ? keyboard_hint(trigger, app) : controller_hint(trigger);
}

char *screen_command_hint(const ScreenCommand *command, const App *app) {
    const char *given = command->hints[app_held_device(app)];
    for (int i = 0; !given && i < COMMAND_MOST_TRIGGERS; i++) {
        char *hint = hint_of(command->on[i], app);
        if (hint)
            return hint;
    }
    return g_strdup(translated(given));
}
