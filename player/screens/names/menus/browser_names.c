#include "screens/names/menus/browser_names.h"

static const SkinName NAMES[BROWSER_NAME_COUNT] = {
    SKIN_COMMON_NAMES,
    SKIN_TABLE(MENU_NAMES)[BROWSER_FOLDER] = {SKIN_TEXT, "folder",
                                              .doc = "The path of the open folder."},
};

const SkinScene browser_names = {
    .name = "browser",
    .doc = "Choosing a folder or a file.",
    .names = NAMES,
    .name_count = BROWSER_NAME_COUNT,
};
