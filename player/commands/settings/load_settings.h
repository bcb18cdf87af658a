// The player's settings, for commands.
#pragma once

#include "settings/settings.h"

// Reads settings.ini and prints a warning for each bad line.
Settings *command_load_settings(void);

// Prints a JSON line with `key` and `value`.
void command_print_setting(const Settings *settings, SettingId id);
