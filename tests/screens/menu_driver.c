#include "menu_driver.h"

#include "app/menu.h"
#include "app/screen.h"
#include "screens/scenes.h"

enum { PATIENCE_US = 60 * G_USEC_PER_SEC };

App *menu_driver_open(SettingsPage page) {
    g_setenv("SDL_VIDEODRIVER", "dummy", TRUE);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Settings) settings = settings_load(NULL, diagnostics);
    settings_set_number(settings, SETTING_DISPLAY_WIDTH, 320);
    settings_set_number(settings, SETTING_DISPLAY_HEIGHT, 180);
    settings_set_number(settings, SETTING_KEYS_DEBOUNCE, 0);
    g_assert_true(settings_save(settings, NULL));
    App *app = app_new(ALL_SCENES, &(AppOptions){.fps = 1000, .starts_silent = true}, NULL);
    g_assert_nonnull(app);
    app_push(app, settings_screen_new(app, NULL, page));
    app_frame(app);
    return app;
}

static void push_key(SDL_Scancode key, bool down) {
    SDL_PushEvent(&(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                                       .state = down ? SDL_PRESSED : SDL_RELEASED,
                                       .keysym = {key, SDL_GetKeyFromScancode(key)}}});
}

void menu_driver_key(App *app, SDL_Scancode key, bool down) {
    push_key(key, down);
    app_frame(app);
}

void menu_driver_press(App *app, const char *keys) {
    g_auto(GStrv) names = g_strsplit(keys, " ", -1);
    for (char **name = names; *name; name++) {
        SDL_Scancode key = SDL_GetScancodeFromName(*name);
        g_assert_cmpint(key, !=, SDL_SCANCODE_UNKNOWN);
        push_key(key, true);
        push_key(key, false);
    }
    app_frame(app);
}

void menu_driver_type(App *app, const char *text) {
    for (; *text; text = g_utf8_next_char(text)) {
        SDL_Event event = {.type = SDL_TEXTINPUT};
        g_unichar_to_utf8(g_utf8_get_char(text), event.text.text);
        SDL_PushEvent(&event);
    }
    menu_driver_press(app, "Return");
}

const Row *menu_driver_selected(App *app) {
    return menu_selected((Menu *)app_top(app));
}

const Row *menu_driver_select(App *app, const char *label) {
    for (int tries = 0; tries < 100; tries++) {
        if (g_str_equal(menu_driver_selected(app)->label, label))
            return menu_driver_selected(app);
        menu_driver_press(app, "Down");
    }
    g_error("there is no row called %s", label);
}

bool menu_driver_sees(const App *app, const char *words) {
    for (size_t i = 0; i < app_canvas(app)->count; i++) {
        const DrawItem *item = &app_canvas(app)->items[i];
        if (item->kind == DRAW_TEXT && strstr(draw_list_text(app_canvas(app), &item->text), words))
            return true;
    }
    return false;
}

void menu_driver_await(App *app, const char *words) {
    int64_t deadline_us = g_get_monotonic_time() + PATIENCE_US;
    while (app_frame(app) && g_get_monotonic_time() < deadline_us)
        if (menu_driver_sees(app, words))
            return;
    g_error("\"%s\" never showed", words);
}

void menu_driver_assert_saved(const char *key, const char *value) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Settings) settings = settings_load(NULL, diagnostics);
    SettingId id = 0;
    g_assert_true(setting_find(key, &id, NULL));
    g_assert_cmpuint(diagnostics_count(diagnostics), ==, 0);
    g_assert_cmpstr(settings_text(settings, id), ==, value);
}
