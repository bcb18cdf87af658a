#include "screens/names/menus/settings_names.h"

static const SkinName NAMES[SETTINGS_NAME_COUNT] = {
    SKIN_COMMON_NAMES,
    SKIN_TABLE(
        MENU_NAMES)[SETTINGS_PAGES] = {SKIN_LIST, "pages",
                                       .doc = "The pages. The keys steer them unless `focused`.",
                                       .fields = MENU_PAIR_TABLE, .field_count = 1},
    [SETTINGS_PAGE_TURNED] = {SKIN_TIMER, "page_turned", .doc = "Since this page opened."},
    [SETTINGS_PAGE_KEY] = {SKIN_TEXT, "page_key", .doc = "What turns the page."},
    [SETTINGS_HAS_PREVIEW] = {SKIN_FLAG, "has_preview", .doc = "The page shows a skin."},
    [SETTINGS_LARGE_PREVIEW] = {SKIN_FLAG, "large_preview",
                                .doc = "The player asked to see it large."},
    [SETTINGS_PREVIEW] = {SKIN_AREA, "preview", .doc = "Where that skin is drawn."},
    [SETTINGS_ENLARGE] = {SKIN_BUTTON, "enlarge", .doc = "Shows it large, or small again."},
    [SETTINGS_HAS_LANE] = {SKIN_FLAG, "has_lane",
                           .doc = "The page sets up the lane, as the next four say."},
    [SETTINGS_COVER] = {SKIN_NUMBER, "cover", .doc = "The covered share of the lane, 0 to 1."},
    [SETTINGS_LIFT] = {SKIN_NUMBER, "lift", .doc = "The share by which the judge line is raised."},
    [SETTINGS_HIDDEN] = {SKIN_NUMBER, "hidden", .doc = "The hidden share above the judge line."},
    [SETTINGS_VISIBLE_TIME] = {SKIN_NUMBER, "visible_time",
                               .doc = "How long a note is in view at 150 BPM, in milliseconds."},
};

const SkinScene settings_names = {
    .name = "settings",
    .doc = "The settings, skins and their options among them.",
    .names = NAMES,
    .name_count = SETTINGS_NAME_COUNT,
};
