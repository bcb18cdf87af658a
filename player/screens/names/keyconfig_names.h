// The names that a skin may use on the keyconfig screen. The table says what each means.
#pragma once

#include "skin/scene.h"

enum {
    KEYCONFIG_BINDINGS = SKIN_FIRST_NAME,
    KEYCONFIG_WAITING,
    KEYCONFIG_KEY_ON,
    KEYCONFIG_BACK = KEYCONFIG_KEY_ON + LANE_COUNT,
    KEYCONFIG_NAME_COUNT,
};

// The fields of a row of the list.
enum {
    KEYCONFIG_ROW_ACTION,
    KEYCONFIG_ROW_BINDING,
    KEYCONFIG_ROW_PRESSED,
    KEYCONFIG_ROW_FIELD_COUNT,
};

extern const SkinScene keyconfig_names;
