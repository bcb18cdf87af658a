#include "screens/select/controls_view.h"

#include "screens/select/select_names.h"
#include "settings/labels.h"

#include <glib/gi18n.h>

enum { MOST_HINTS = 8 };

// One of the skin's lists `actions` and `tools`, as last drawn.
typedef struct {
    const ControlsView *view;
    SelectCommand commands[MOST_HINTS];
    int count;
} HintList;

struct ControlsView {
    ControlsSource source;
    HeldDevice named_device; // whose controls these name
    char *controls[COMMAND_COUNT], *key_names[SELECT_LANES];
    HintList actions, tools;
    char *item_text; // of the panel's item that was filled last
    char *help_text;
};

ControlsView *controls_view_new(const ControlsSource *source) {
    ControlsView *view = g_new0(ControlsView, 1);
    view->source = *source;
    return view;
}

void controls_view_free(ControlsView *view) {
    for (SelectCommand command = 0; command < COMMAND_COUNT; command++)
        g_free(view->controls[command]);
    for (int lane = 0; lane < SELECT_LANES; lane++)
        g_free(view->key_names[lane]);
    g_free(view->item_text);
    g_free(view->help_text);
    g_free(view);
}

static const ScreenCommand *row_of(const ControlsView *view, SelectCommand command) {
    return &view->source.screen->class->commands[command];
}

// ---- The hints ----

const char *controls_view_hint(const ControlsView *view, SelectCommand command) {
    return view->controls[command];
}

SelectCommand controls_view_command_at(const ControlsView *view, int list, int row) {
    const HintList *hints = list == SELECT_ACTIONS ? &view->actions : &view->tools;
    return row < hints->count ? hints->commands[row] : COMMAND_NONE;
}

void controls_view_name_controls(ControlsView *view) {
    const App *app = view->source.screen->app;
    view->named_device = app_held_device(app);
    for (SelectCommand command = 0; command < COMMAND_COUNT; command++) {
        g_free(view->controls[command]);
        view->controls[command] = screen_command_hint(row_of(view, command), app);
    }
    Bindings bindings = app_bindings(app, (Layout)MODE_7K);
    for (Lane lane = 0; (int)lane < SELECT_LANES; lane++) {
        g_free(view->key_names[lane]);
        view->key_names[lane] = view->named_device == HELD_KEYBOARD
                                    ? bindings_label(&bindings, lane_key(lane), DEVICE_KEYBOARD)
                                    : g_strdup(lane_name(lane));
    }
}

static void fill_hint(void *data, int index, SkinValue *fields) {
    const HintList *hints = data;
    const ControlsView *view = hints->view;
    SelectCommand command = hints->commands[index];
    fields[SELECT_HINT_KEY].text = view->controls[command];
    fields[SELECT_HINT_LABEL].text = screen_command_label(row_of(view, command));
    fields[SELECT_HINT_IS_ENABLED].on =
        view->source.can_run(view->source.screen, command) &&
        (command <= COMMAND_BACK || !view->source.screen->field.is_active);
}

// `commands` ends with COMMAND_NONE. Those that the device in hand has no control for are left out.
static SkinList list_hints(ControlsView *view, HintList *hints, const SelectCommand *commands) {
    *hints = (HintList){.view = view};
    for (; *commands != COMMAND_NONE && hints->count < MOST_HINTS; commands++)
        if (*view->controls[*commands])
            hints->commands[hints->count++] = *commands;
    return (SkinList){hints->count, -1, .fill_row = fill_hint, .data = hints};
}

static const SelectCommand *actions_for(Choice choice) {
    static const SelectCommand CHART[] = {COMMAND_AUTOPLAY, COMMAND_REPLAY, COMMAND_PRACTICE,
                                          COMMAND_HISTORY,  COMMAND_SHMUP,  COMMAND_FAVOURITE,
                                          COMMAND_NONE};
    static const SelectCommand STAGE[] = {COMMAND_AUTOPLAY, COMMAND_REPLAY, COMMAND_PRACTICE,
                                          COMMAND_HISTORY, COMMAND_NONE};
    static const SelectCommand FLOWN[] = {COMMAND_AUTOPLAY, COMMAND_REPLAY,      COMMAND_PRACTICE,
                                          COMMAND_HISTORY,  COMMAND_ADD_TO_TOUR, COMMAND_TOURS,
                                          COMMAND_NONE};
    static const SelectCommand COURSE[] = {COMMAND_AUTOPLAY, COMMAND_NONE};
    static const SelectCommand OTHER[] = {COMMAND_NONE};
    static const SelectCommand LACKING[] = {COMMAND_DOWNLOAD_ALL, COMMAND_NONE};
    if (choice.stage || choice.chart)
        return choice.stage ? STAGE : choice.row->is_flown ? FLOWN : CHART;
    if (choice.row && choice.row->level)
        return LACKING;
    return choice.row && choice.row->course ? COURSE : OTHER;
}

static const SelectCommand *tools_for(const ControlsView *view) {
    static const SelectCommand LIST[] = {COMMAND_DOWN,    COMMAND_NEXT_CHART, COMMAND_OPTIONS,
                                         COMMAND_FILTERS, COMMAND_RANDOM,     COMMAND_MORE,
                                         COMMAND_MENU,    COMMAND_BACK,       COMMAND_NONE};
    static const SelectCommand SETTINGS[] = {COMMAND_DOWN, COMMAND_RIGHT, COMMAND_CONFIRM,
                                             COMMAND_BACK, COMMAND_NONE};
    static const SelectCommand PLAIN[] = {COMMAND_DOWN, COMMAND_CONFIRM, COMMAND_BACK,
                                          COMMAND_NONE};
    if (view->source.panel->kind == PANEL_NONE)
        return view->source.screen->field.is_active ? PLAIN : LIST;
    return panel_has_settings(view->source.panel) ? SETTINGS : PLAIN;
}

static const char *confirm_label(Choice choice) {
    const ListingRow *row = choice.row;
    if (row && row->kind == LISTING_ROW_FOLDER)
        return _("Open");
    if (row && row->kind == LISTING_ROW_MISSING && chart_download_is_direct(row->entry))
        return _("Download");
    if (row && row->kind == LISTING_ROW_MISSING)
        return *row->entry->url || *row->entry->url_diff ? _("Open link") : "";
    if (!choice_is_playable(choice))
        return "";
    return choice_is_flown(choice) ? _("Fly") : _("Play");
}

// ---- The panel ----

static const char *keep(ControlsView *view, char *text) {
    g_free(view->item_text);
    return view->item_text = text;
}

static void fill_encoding_item(ControlsView *view, int index, SkinValue *fields) {
    const EncodingPicker *picker = view->source.encoding_picker;
    const char *language = encoding_picker_language(index);
    fields[SELECT_ITEM_LABEL].text = encoding_picker_title(picker, index);
    fields[SELECT_ITEM_KEY].text = encoding_picker_is_in_use(picker, index)
                                       ? keep(view, g_strdup_printf(_("%s (in use)"), language))
                                       : language;
}

static void fill_form_item(ControlsView *view, int index, SkinValue *fields) {
    const ControlsSource *source = &view->source;
    const GPtrArray *tables = song_list_listing(source->list)->tables;
    fields[SELECT_ITEM_LABEL].text = query_form_label(index);
    fields[SELECT_ITEM_VALUE].text =
        keep(view, query_form_value(source->query_form, tables, index));
    fields[SELECT_ITEM_IS_CHANGED].on = source->query_form->choices[index] != 0;
    fields[SELECT_ITEM_IS_EDITING].on =
        index == source->panel->cursor.index && source->panel->is_editing;
}

static void fill_rival_item(const RivalPicker *picker, int index, SkinValue *fields) {
    const RivalItem *item = rival_picker_item(picker, index);
    if (!item)
        return;
    fields[SELECT_ITEM_LABEL].text = item->label;
    fields[SELECT_ITEM_KEY].text = item->note;
    fields[SELECT_ITEM_VALUE].text = rival_picker_value(picker, item);
}

static void fill_item(void *data, int index, SkinValue *fields) {
    ControlsView *view = data;
    const Panel *panel = view->source.panel;
    const Settings *settings = app_settings(view->source.screen->app);
    PanelItem item = panel_item(panel, index);
    if (item.command == COMMAND_USE_ENCODING) {
        fill_encoding_item(view, index, fields);
        return;
    }
    if (item.command == COMMAND_USE_RIVAL_ITEM) {
        fill_rival_item(view->source.rival_picker, index, fields);
        return;
    }
    if (item.command == COMMAND_CLOSE_README) {
        fields[SELECT_ITEM_LABEL].text = readme_line(view->source.readme, index);
        return;
    }
    if (item.command == COMMAND_NONE && item.setting == SETTING_COUNT) {
        fill_form_item(view, index, fields);
        return;
    }
    if (item.command != COMMAND_NONE) {
        fields[SELECT_ITEM_LABEL].text = screen_command_label(row_of(view, item.command));
        fields[SELECT_ITEM_KEY].text = view->controls[item.command];
        return;
    }
    const Setting *setting = setting_get(item.setting);
    fields[SELECT_ITEM_LABEL].text = _(setting->label);
    fields[SELECT_ITEM_VALUE].text = keep(view, panel_value_label(panel, settings, index));
    fields[SELECT_ITEM_IS_CHANGED].on =
        !g_str_equal(settings_text(settings, item.setting), setting->initial);
    fields[SELECT_ITEM_IS_EDITING].on =
        index == panel->cursor.index && (panel->is_editing || panel->has_typed);
}

static const char *help_of(ControlsView *view, const Panel *panel) {
    PanelItem item = panel_item(panel, panel->cursor.index);
    if (item.command == COMMAND_USE_RIVAL_ITEM)
        return rival_picker_help(rival_picker_item(view->source.rival_picker, panel->cursor.index));
    if (item.command != COMMAND_NONE)
        return screen_command_help(row_of(view, item.command));
    if (item.setting != SETTING_COUNT)
        return _(setting_get(item.setting)->help);
    const Listing *listing = song_list_listing(view->source.list);
    if (!*listing->query.search)
        return _("Choose what to look for. The list follows as you do.");
    g_free(view->help_text);
    return view->help_text =
               g_strdup_printf(_("%zu found for %s"), listing->row_count, listing->query.search);
}

static void fill_panel(ControlsView *view, const Panel *panel, SkinValue *values) {
    values[SELECT_IS_READING].on = panel->kind == PANEL_README;
    values[SELECT_SHOWS_RIVALS].on = panel->kind == PANEL_RIVALS;
    values[SELECT_WELCOME].on = panel->kind == PANEL_WELCOME;
    values[SELECT_PANEL_TITLE].text = panel_title(panel);
    Mode mode = settings_mode(app_settings(view->source.screen->app));
    if (panel->kind == PANEL_OPTIONS && !panel->is_for_shmup && mode != SETTING_ALL_MODES)
        values[SELECT_PANEL_TITLE].text =
            keep(view, g_strdup_printf("%s · %s", panel_title(panel),
                                       setting_choice_label(mode_name(mode))));
    values[SELECT_PANEL_HELP].text = help_of(view, panel);
    values[SELECT_ITEMS].list = (SkinList){panel_item_count(panel), panel->cursor.index,
                                           .fill_row = fill_item, .data = view};
}

void controls_view_fill(ControlsView *view, SkinValue *values) {
    if (view->named_device != app_held_device(view->source.screen->app))
        controls_view_name_controls(view);
    Choice choice = song_list_selection(view->source.list);
    values[SELECT_CONFIRM_KEY].text = view->controls[COMMAND_CONFIRM];
    values[SELECT_CONFIRM_LABEL].text = confirm_label(choice);
    values[SELECT_RIVALS_KEY].text = view->controls[COMMAND_RIVALS];
    values[SELECT_SEARCH_KEY].text = view->controls[COMMAND_SEARCH];
    values[SELECT_SWITCH_KEY].text = view->controls[COMMAND_SWITCH_GAME];
    for (int lane = 0; lane < SELECT_LANES; lane++)
        values[SELECT_KEY_NAME + lane].text = view->key_names[lane];
    values[SELECT_ACTIONS].list = list_hints(view, &view->actions, actions_for(choice));
    values[SELECT_TOOLS].list = list_hints(view, &view->tools, tools_for(view));
    if (view->source.panel->kind != PANEL_NONE)
        fill_panel(view, view->source.panel, values);
}
