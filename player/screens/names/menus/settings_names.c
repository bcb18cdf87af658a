#include "screens/names/menus/settings_names.h"

static const SkinName NAMES[SETTINGS_NAME_COUNT] = {
    MENU_NAMES,
    [SETTINGS_PAGES] = {SKIN_LIST, "pages",
                        .doc = "The pages. The keys steer them unless `focused`.",
                        .fields = MENU_PAIR_FIELDS, .field_count = 1},
    [SETTINGS_PAGE_TURNED] = {SKIN_TIMER, "page_turned", .doc = "Since this page opened."},
    [SETTINGS_PAGE_KEY] = {SKIN_TEXT, "page_key", .doc = "What turns the page."},
    [SETTINGS_HAS_PREVIEW] = {SKIN_FLAG, "has_preview", .doc = "The page shows a skin."},
    [SETTINGS_LARGE_PREVIEW] = {SKIN_FLAG, "large_preview",
                                .doc = "The player asked to see it large."},
    [SETTINGS_PREVIEW] = {SKIN_AREA, "preview", .doc = "Where that skin is drawn."},
    [SETTINGS_ENLARGE] = {SKIN_BUTTON, "enlarge", .doc = "Shows it large, or small again."},
};

const SkinScene settings_names = {
    .name = "settings",
    .doc = "The settings, skins and their options among them.",
    .names = NAMES,
    .name_count = SETTINGS_NAME_COUNT,
};
