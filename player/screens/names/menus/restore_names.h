// The names that a skin may use on the restore screen. The table says what each means.
#pragma once

#include "app/menu_names.h"

enum {
    RESTORE_SITUATION = MENU_NAMES_END,
    RESTORE_NAME_COUNT,
};

extern const SkinScene restore_names;
