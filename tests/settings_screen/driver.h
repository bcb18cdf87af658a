// Runs the real app, with its input and its settings file, in a window that nobody sees.
#pragma once

#include "app/app.h"
#include "app/menu_row.h"
#include "screens/settings/settings_screen.h"

#include <SDL.h>

App *driver_open(SettingsPage page);

// Presses and releases keys by SDL's names, with blanks between them: "Down Down Return".
void driver_press(App *app, const char *keys);
void driver_key(App *app, SDL_Scancode key, bool down);
// Types the text, and presses Enter.
void driver_type(App *app, const char *text);

// Presses Down until the row with this label is selected.
const Row *driver_select(App *app, const char *label);
const Row *driver_selected(App *app);

// Whether the last frame has a line of text that holds these words.
bool driver_sees(const App *app, const char *words);
// Runs frames until it has.
void driver_await(App *app, const char *words);

// A setting as the file has it.
void driver_assert_saved(const char *key, const char *value);
