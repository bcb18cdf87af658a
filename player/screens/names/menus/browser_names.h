// The names that a skin may use on the browser screen. The table says what each means.
#pragma once

#include "app/menu_names.h"

enum {
    BROWSER_FOLDER = MENU_NAMES_END,
    BROWSER_NAME_COUNT,
};

extern const SkinScene browser_names;
