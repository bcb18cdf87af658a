#include "screens/names/menus/restore_names.h"

static const SkinName NAMES[RESTORE_NAME_COUNT] = {
    SKIN_COMMON_NAMES,
    SKIN_TABLE(MENU_NAMES)[RESTORE_SITUATION] =
        {SKIN_TEXT, "situation",
         .doc = "What is wrong with the scores, or how restoring them went."},
};

const SkinScene restore_names = {
    .name = "restore",
    .doc = "The offer to restore damaged or missing scores.",
    .names = NAMES,
    .name_count = RESTORE_NAME_COUNT,
};
