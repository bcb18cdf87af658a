#include "screens/select/panel.h"

#include "screens/select/encoding_picker.h"
#include "screens/select/option_controls.h"
#include "screens/select/query_form.h"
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
    SETTING_PLAY_TARGET_RATE,
    SETTING_PLAY_GAUGE_SHIFT,
    SETTING_PLAY_GAUGE_FLOOR,
    SETTING_PLAY_RULES,
    SETTING_PLAY_LN,
    SETTING_PLAY_LANES_2P,
    SETTING_PLAY_FLIP,
    SETTING_PLAY_BATTLE,
    SETTING_PLAY_ORDER_ON,
    SETTING_LANE_CONSTANT_TIME,
    SETTING_TIMING_AUDIO_OFFSET,
    SETTING_TIMING_DISPLAY_OFFSET,
    SETTING_TIMING_AUTO_ADJUST,
    SETTING_ASSIST_AUTO_SCRATCH,
    SETTING_ASSIST_CONSTANT_SPEED,
    SETTING_ASSIST_NO_MINES,
    SETTING_ASSIST_PLAIN_LONG_NOTES,
    SETTING_ASSIST_WIDE_WINDOWS,
    SETTING_ASSIST_BPM_GUIDE,
    SETTING_SHMUP_DIFFICULTY,
    SETTING_SHMUP_SHIP,
    SETTING_SHMUP_NO_FAIL,
};
static const SettingId SHMUP_OPTIONS[] = {
    SETTING_SHMUP_DIFFICULTY,    SETTING_SHMUP_SHIP,           SETTING_SHMUP_NO_FAIL,
    SETTING_SHMUP_FLASHES,       SETTING_SHMUP_GHOST,          SETTING_AUDIO_EFFECT_VOLUME,
    SETTING_TIMING_AUDIO_OFFSET, SETTING_TIMING_DISPLAY_OFFSET};
static const SettingId FILTERS[] = {SETTING_LIBRARY_SORT,      SETTING_LIBRARY_MODE,
                                    SETTING_LIBRARY_SHOW,      SETTING_LIBRARY_MIN_LEVEL,
                                    SETTING_LIBRARY_MAX_LEVEL, SETTING_LIBRARY_GAME};
static const SelectCommand MENU[] = {COMMAND_MORE,         COMMAND_SWITCH_GAME, COMMAND_BUILD_QUERY,
                                     COMMAND_SEARCH,       COMMAND_RANDOM,      COMMAND_FILTERS,
                                     COMMAND_ENCODING,     COMMAND_RIVALS,      COMMAND_ALL_HISTORY,
                                     COMMAND_ADD_FOLDER,   COMMAND_RESCAN,      COMMAND_TABLES,
                                     COMMAND_CALIBRATE,    COMMAND_KEYS,        COMMAND_LESSON,
                                     COMMAND_SHMUP_LESSON, COMMAND_SETTINGS,    COMMAND_QUIT};
static const SelectCommand QUERY[] = {COMMAND_SHOW_RESULTS, COMMAND_SAVE_QUERY, COMMAND_SET_FILTER};
static const SelectCommand WELCOME[] = {COMMAND_LESSON, COMMAND_SHMUP_LESSON, COMMAND_CALIBRATE,
                                        COMMAND_KEYS,   COMMAND_ADD_FOLDER,   COMMAND_TAKE_OVER,
                                        COMMAND_TABLES, COMMAND_DISMISS};

static const struct {
    const char *title;
    int count;
    const SettingId *settings;
    const SelectCommand *commands;
} PANELS[PANEL_COUNT + 1] = {
    [PANEL_OPTIONS] = {N_("Options"), G_N_ELEMENTS(OPTIONS), .settings = OPTIONS},
    [PANEL_FILTERS] = {N_("Sort and filter"), G_N_ELEMENTS(FILTERS), .settings = FILTERS},
    [PANEL_MENU] = {N_("Menu"), G_N_ELEMENTS(MENU), .commands = MENU},
    [PANEL_WELCOME] = {N_("Welcome"), G_N_ELEMENTS(WELCOME), .commands = WELCOME},
    [PANEL_ENCODING] = {N_("Text encoding"), .count = ENCODING_PICKER_ITEMS},
    [PANEL_QUERY] = {N_("Build a search"), .count = QUERY_FORM_ROWS + G_N_ELEMENTS(QUERY)},
    [PANEL_MORE] = {.title = N_("More")},
    [PANEL_RIVALS] = {N_("Rivals"), .count = 1},
    [PANEL_README] = {N_("Read the song's text"), .count = 1},
};

void panel_open(Panel *panel, PanelKind kind, SelectCommand command) {
    *panel =
        (Panel){.kind = kind, .cursor = {.count = PANELS[kind].count, .page_rows = PAGE_ITEMS}};
    for (int i = 0; i < panel_item_count(panel) && command != COMMAND_NONE; i++)
        if (panel_item(panel, i).command == command)
            panel->cursor.index = i;
}

void panel_turn_to_shmup(Panel *panel) {
    panel->is_for_shmup = true;
    panel->cursor.count = G_N_ELEMENTS(SHMUP_OPTIONS);
}

void panel_add(Panel *panel, SelectCommand command) {
    g_return_if_fail(panel->cursor.count < PANEL_MOST_ADDED);
    panel->added[panel->cursor.count++] = command;
}

const char *panel_title(const Panel *panel) {
    if (panel->is_for_shmup)
        return _("Shmup options");
    return panel->kind == PANEL_NONE ? "" : _(PANELS[panel->kind].title);
}

bool panel_has_settings(const Panel *panel) {
    return PANELS[panel->kind].settings != NULL || panel->kind == PANEL_QUERY;
}

int panel_item_count(const Panel *panel) {
    return panel->cursor.count;
}

PanelItem panel_item(const Panel *panel, int index) {
    if (panel->kind == PANEL_ENCODING)
        return (PanelItem){SETTING_COUNT, COMMAND_USE_ENCODING};
    if (panel->kind == PANEL_QUERY)
        return (PanelItem){SETTING_COUNT,
                           index < QUERY_FORM_ROWS ? COMMAND_NONE : QUERY[index - QUERY_FORM_ROWS]};
    if (panel->kind == PANEL_MORE)
        return (PanelItem){SETTING_COUNT, panel->added[index]};
    if (panel->kind == PANEL_RIVALS)
        return (PanelItem){SETTING_COUNT, COMMAND_USE_RIVAL_ITEM};
    if (panel->kind == PANEL_README)
        return (PanelItem){SETTING_COUNT, COMMAND_CLOSE_README};
    const SettingId *settings = panel->is_for_shmup ? SHMUP_OPTIONS : PANELS[panel->kind].settings;
    const SelectCommand *commands = PANELS[panel->kind].commands;
    return (PanelItem){settings ? settings[index] : SETTING_COUNT,
                       commands ? commands[index] : COMMAND_NONE};
}

void panel_move_to(Panel *panel, int index) {
    list_cursor_reset(&panel->cursor, panel->cursor.count, index);
    panel->is_editing = panel->has_typed = false;
}

static bool is_number(PanelItem item) {
    return item.setting != SETTING_COUNT && setting_get(item.setting)->kind == SETTING_NUMBER;
}

static bool is_on_form(const Panel *panel) {
    return panel->kind == PANEL_QUERY && panel->cursor.index < QUERY_FORM_ROWS;
}

int panel_form_steps(const Panel *panel, MenuAction action) {
    if (!is_on_form(panel))
        return 0;
    if (action == ACTION_RIGHT || (panel->is_editing && action == ACTION_DOWN))
        return 1;
    return action == ACTION_LEFT || (panel->is_editing && action == ACTION_UP) ? -1 : 0;
}

static void step(Panel *panel, Settings *settings, int steps) {
    PanelItem item = panel_item(panel, panel->cursor.index);
    panel->has_typed = false;
    if (item.setting != SETTING_COUNT)
        option_controls_step(settings, item.setting, steps);
}

static SelectCommand confirm(Panel *panel, Settings *settings) {
    PanelItem item = panel_item(panel, panel->cursor.index);
    if (is_number(item) || is_on_form(panel))
        panel->is_editing = !panel->is_editing && !panel->has_typed;
    step(panel, settings, is_number(item) ? 0 : 1);
    return item.command;
}

SelectCommand panel_act(Panel *panel, Settings *settings, MenuAction action, bool is_repeat,
                        int64_t now_us) {
    if (action == ACTION_CONFIRM)
        return confirm(panel, settings);
    if (action == ACTION_BACK && !panel->is_editing)
        return COMMAND_DISMISS;
    if (action == ACTION_LEFT || action == ACTION_RIGHT) {
        step(panel, settings, action == ACTION_RIGHT ? 1 : -1);
    } else if (panel->is_editing && (action == ACTION_UP || action == ACTION_DOWN)) {
        step(panel, settings, action == ACTION_UP ? 1 : -1);
    } else {
        list_cursor_act(&panel->cursor, action, is_repeat, now_us);
        panel->is_editing = panel->has_typed = false;
    }
    return COMMAND_NONE;
}

void panel_type_digit(Panel *panel, Settings *settings, int digit) {
    PanelItem item = panel_item(panel, panel->cursor.index);
    if (!is_number(item))
        return;
    int longer = panel->has_typed ? panel->typed * 10 + digit : digit;
    panel->typed = longer <= setting_get(item.setting)->max ? longer : digit;
    panel->has_typed = true;
    settings_set_number(settings, item.setting, panel->typed);
}

char *panel_value_label(const Panel *panel, const Settings *settings, int index) {
    PanelItem item = panel_item(panel, index);
    if (panel->has_typed && index == panel->cursor.index)
        return g_strdup_printf("%d", panel->typed);
    return item.setting == SETTING_COUNT ? g_strdup("")
                                         : settings_value_label(settings, item.setting);
}
