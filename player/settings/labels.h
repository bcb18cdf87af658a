// Settings' values as the screens show them, in the player's language. A setting's own name is
// _(setting->label).
#pragma once

#include "settings/settings.h"

// "EX-hard" for "exhard". A word that has no label, such as "44100", is its own.
const char *setting_choice_label(const char *choice);
// The same, where a word means something else in this setting.
const char *setting_label_of_choice(SettingId id, const char *choice);

// Of the present value: "On", "EX-hard", "70%".
char *settings_value_label(const Settings *settings, SettingId id);
