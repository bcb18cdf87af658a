// Runs the settings screens in a window that nobody sees. Unlike driver.h it has the real settings
// file, the real clock and joysticks, and it looks into the menu.
#pragma once

#include "app/app.h"
#include "app/menu_row.h"
#include "screens/settings/settings_screen.h"

#include <SDL.h>

App *menu_driver_open(SettingsPage page);

// Presses and releases keys by SDL's names, with blanks between them: "Down Down Return".
void menu_driver_press(App *app, const char *keys);
void menu_driver_key(App *app, SDL_Scancode key, bool down);
// Types the text, and presses Enter.
void menu_driver_type(App *app, const char *text);

// Presses Down until the row with this label is selected.
const Row *menu_driver_select(App *app, const char *label);
const Row *menu_driver_selected(App *app);

// Whether the last frame has a line of text that holds these words.
bool menu_driver_sees(const App *app, const char *words);
// Runs frames until it has.
void menu_driver_await(App *app, const char *words);

// A setting as the file has it.
void menu_driver_assert_saved(const char *key, const char *value);
