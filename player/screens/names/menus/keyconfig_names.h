// The names that a skin may use on the keyconfig screen. The table says what each means.
#pragma once

#include "app/menu_names.h"

enum {
    KEYCONFIG_WAITING = MENU_NAMES_END,
    KEYCONFIG_SECONDS_LEFT,
    KEYCONFIG_TRYING,
    KEYCONFIG_SHMUP,
    KEYCONFIG_TARGET,
    KEYCONFIG_TURNED,
    KEYCONFIG_KEY_ON = KEYCONFIG_TURNED + 2,
    KEYCONFIG_KEY_LABEL = KEYCONFIG_KEY_ON + KEY_COUNT,
    KEYCONFIG_NAME_COUNT = KEYCONFIG_KEY_LABEL + KEY_COUNT,
};

extern const SkinScene keyconfig_names;
