// The names that a skin may use on the settings screen. The table says what each means.
#pragma once

#include "app/menu_names.h"

enum {
    SETTINGS_PAGES = MENU_NAMES_END,
    SETTINGS_PAGE_TURNED,
    SETTINGS_PAGE_KEY,
    SETTINGS_HAS_PREVIEW,
    SETTINGS_LARGE_PREVIEW,
    SETTINGS_PREVIEW,
    SETTINGS_ENLARGE,
    SETTINGS_HAS_LANE,
    SETTINGS_COVER,
    SETTINGS_LIFT,
    SETTINGS_HIDDEN,
    SETTINGS_VISIBLE_TIME,
    SETTINGS_NAME_COUNT,
};

extern const SkinScene settings_names;
