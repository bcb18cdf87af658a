#include "screens/names/menus/forget_names.h"

static const SkinName NAMES[MENU_NAMES_END] = {SKIN_COMMON_NAMES, SKIN_TABLE(MENU_NAMES)};

const SkinScene forget_names = {
    .name = "forget",
    .doc = "Taking a play, a run or a whole import out of the history.",
    .names = NAMES,
    .name_count = MENU_NAMES_END,
};
