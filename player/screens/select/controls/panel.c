#include "screens/select/controls/panel.h"

#include "screens/select/encoding_picker.h"
#include "settings/labels.h"

#include <glib/gi18n.h>

enum { PAGE_ITEMS = 8 };

static const SettingId OPTIONS[] = {
    SETTING_LANE_GREEN_NUMBER,
    SETTING_PLAY_GAUGE,
    SETTING_PLAY_LANES,
    SETTING_LANE_COVER_ON,
    SETTING_LANE_COVER,
    SETTING_LANE_LIFT_ON,
    SETTING_LANE_LIFT,
    SETTING_LANE_ANCHOR,
    SETTING_LANE_HISPEED,
    SETTING_PLAY_PACEMAKER,
    SETTING_PLAY_GAUGE_SHIFT,
    SETTING_PLAY_RULES,
    SETTING_PLAY_LN,
    SETTING_PLAY_LANES_2P,
    SETTING_PLAY_FLIP,
    SETTING_TIMING_AUDIO_OFFSET,
    SETTING_TIMING_DISPLAY_OFFSET,
    SETTING_ASSIST_AUTO_SCRATCH,
    SETTING_ASSIST_CONSTANT_SPEED,
    SETTING_ASSIST_NO_MINES,
    SETTING_ASSIST_PLAIN_LONG_NOTES,
    SETTING_ASSIST_WIDE_WINDOWS,
    SETTING_ASSIST_BPM_GUIDE,
    SETTING_SHMUP_DIFFICULTY,
    SETTING_SHMUP_NO_FAIL,
};
static const SettingId FILTERS[] = {SETTING_LIBRARY_SORT, SETTING_LIBRARY_MODE,
                                    SETTING_LIBRARY_SHOW, SETTING_LIBRARY_MIN_LEVEL,
                                    SETTING_LIBRARY_MAX_LEVEL};
static const Order MENU[] = {ORDER_SEARCH,      ORDER_RANDOM,     ORDER_FILTERS, ORDER_ENCODING,
                             ORDER_ALL_HISTORY, ORDER_ADD_FOLDER, ORDER_RESCAN,  ORDER_TABLES,
                             ORDER_CALIBRATE,   ORDER_KEYS,       ORDER_LESSON,  ORDER_SETTINGS,
                             ORDER_QUIT};
static const Order WELCOME[] = {ORDER_LESSON, ORDER_CALIBRATE, ORDER_KEYS, ORDER_ADD_FOLDER,
                                ORDER_DISMISS};

static const struct {
    const char *title;
    int count;
    const SettingId *settings;
    const Order *orders;
} PANELS[PANEL_COUNT + 1] = {
    [PANEL_OPTIONS] = {N_("Options"), G_N_ELEMENTS(OPTIONS), .settings = OPTIONS},
    [PANEL_FILTERS] = {N_("Sort and filter"), G_N_ELEMENTS(FILTERS), .settings = FILTERS},
    [PANEL_MENU] = {N_("Menu"), G_N_ELEMENTS(MENU), .orders = MENU},
    [PANEL_WELCOME] = {N_("Welcome"), G_N_ELEMENTS(WELCOME), .orders = WELCOME},
    [PANEL_ENCODING] = {N_("Text encoding"), ENCODING_PICKER_ITEMS},
};

void panel_open(Panel *panel, PanelKind kind, Order order) {
    *panel = (Panel){.kind = kind};
    for (int i = 0; i < panel_item_count(panel) && order != ORDER_NONE; i++)
        if (panel_item(panel, i).order == order)
            panel->cursor = i;
}

const char *panel_title(const Panel *panel) {
    return panel->kind == PANEL_NONE ? "" : _(PANELS[panel->kind].title);
}

bool panel_has_settings(const Panel *panel) {
    return PANELS[panel->kind].settings != NULL;
}

int panel_item_count(const Panel *panel) {
    return PANELS[panel->kind].count;
}

PanelItem panel_item(const Panel *panel, int index) {
    if (panel->kind == PANEL_ENCODING)
        return (PanelItem){SETTING_COUNT, ORDER_USE_ENCODING};
    const SettingId *settings = PANELS[panel->kind].settings;
    const Order *orders = PANELS[panel->kind].orders;
    return (PanelItem){settings ? settings[index] : SETTING_COUNT,
                       orders ? orders[index] : ORDER_NONE};
}

void panel_move_to(Panel *panel, int index) {
    int last = panel_item_count(panel) - 1;
    *panel = (Panel){.kind = panel->kind, .cursor = CLAMP(index, 0, last)};
}

static bool is_number(PanelItem item) {
    return item.setting != SETTING_COUNT && setting_get(item.setting)->kind == SETTING_NUMBER;
}

static void step(Panel *panel, Settings *settings, int steps) {
    PanelItem item = panel_item(panel, panel->cursor);
    panel->has_typed = false;
    if (item.setting != SETTING_COUNT)
        settings_step(settings, item.setting, steps);
}

static Order confirm(Panel *panel, Settings *settings) {
    PanelItem item = panel_item(panel, panel->cursor);
    if (is_number(item))
        panel->is_editing = !panel->is_editing && !panel->has_typed;
    step(panel, settings, is_number(item) ? 0 : 1);
    return item.order;
}

Order panel_obey(Panel *panel, Settings *settings, Order order) {
    int count = panel_item_count(panel);
    int way = order == ORDER_UP || order == ORDER_PAGE_UP || order == ORDER_FIRST ? -1 : 1;
    switch (order) {
    case ORDER_UP:
    case ORDER_DOWN:
        if (panel->is_editing)
            step(panel, settings, -way);
        else
            panel_move_to(panel, (panel->cursor + way + count) % count);
        break;
    case ORDER_LEFT:
    case ORDER_RIGHT:
        step(panel, settings, order == ORDER_LEFT ? -1 : 1);
        break;
    case ORDER_CONFIRM:
        return confirm(panel, settings);
    case ORDER_BACK:
        if (!panel->is_editing)
            return ORDER_DISMISS;
        panel->is_editing = false;
        break;
    default:
        panel_move_to(panel, panel->cursor + way * (order >= ORDER_FIRST ? count : PAGE_ITEMS));
        break;
    }
    return ORDER_NONE;
}

void panel_type_digit(Panel *panel, Settings *settings, int digit) {
    PanelItem item = panel_item(panel, panel->cursor);
    if (!is_number(item))
        return;
    int longer = panel->has_typed ? panel->typed * 10 + digit : digit;
    panel->typed = longer <= setting_get(item.setting)->max ? longer : digit;
    panel->has_typed = true;
    settings_set_number(settings, item.setting, panel->typed);
}

char *panel_value_label(const Panel *panel, const Settings *settings, int index) {
    PanelItem item = panel_item(panel, index);
    if (panel->has_typed && index == panel->cursor)
        return g_strdup_printf("%d", panel->typed);
    return item.setting == SETTING_COUNT ? g_strdup("")
                                         : settings_value_label(settings, item.setting);
}
