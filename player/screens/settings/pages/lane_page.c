#include "rules/hispeed.h"
#include "screens/names/menus/settings_names.h"
#include "screens/settings/page.h"

#include <glib/gi18n.h>

static const double SAMPLE_BPM = 150;

static void add_rows(Menu *menu, Rows *rows) {
    page_add_section(menu, rows, "lane.");
}

static double share(const Settings *settings, SettingId is_on, SettingId thousandths) {
    return settings_is_on(settings, is_on) ? settings_number(settings, thousandths) / 1000 : 0;
}

static void fill(Menu *menu, SkinValue *values) {
    const Settings *settings = app_settings(menu->screen.app);
    double cover = share(settings, SETTING_LANE_COVER_ON, SETTING_LANE_COVER);
    double green_number = settings_number(settings, SETTING_LANE_GREEN_NUMBER);
    double hispeed = settings_int(settings, SETTING_LANE_ANCHOR) == ANCHOR_NONE
                         ? settings_number(settings, SETTING_LANE_HISPEED)
                         : hispeed_for_green_number(green_number, SAMPLE_BPM, cover);
    values[SETTINGS_HAS_LANE].on = true;
    values[SETTINGS_COVER].number = cover;
    values[SETTINGS_LIFT].number = share(settings, SETTING_LANE_LIFT_ON, SETTING_LANE_LIFT);
    values[SETTINGS_HIDDEN].number = share(settings, SETTING_LANE_HIDDEN_ON, SETTING_LANE_HIDDEN);
    values[SETTINGS_VISIBLE_TIME].number = hispeed_visible_ms(hispeed, SAMPLE_BPM, cover);
}

const Page LANE_PAGE = {
    .name = "lane",
    .title = N_("Speed and covers"),
    .help = N_("How fast the notes fall and how much of the lane you see. Start and Select change "
               "these during a play too."),
    .add_rows = add_rows,
    .fill = fill,
};
