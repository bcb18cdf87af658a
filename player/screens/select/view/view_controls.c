#include "screens/select/view/view_private.h"

#include <glib/gi18n.h>

void select_view_name_controls(SelectView *view) {
    for (Order order = 0; order < ORDER_COUNT; order++) {
        g_free(view->controls[order]);
        view->controls[order] =
            order_control_label(order, view->screen->hands, &view->screen->bindings);
    }
    for (int lane = 0; lane < SELECT_LANES; lane++) {
        g_free(view->key_names[lane]);
        view->key_names[lane] =
            view->screen->hands == HANDS_ON_KEYBOARD
                ? bindings_label(&view->screen->bindings, (Key)lane, DEVICE_KEYBOARD)
                : g_strdup(lane_name((Lane)lane));
    }
}

Order select_view_order_at(const SelectView *view, int list, int row) {
    const HintRow *hints = list == SELECT_ACTIONS ? &view->actions : &view->tools;
    return row < hints->count ? hints->orders[row] : ORDER_NONE;
}

static void fill_hint(void *data, int index, SkinValue *fields) {
    const HintRow *hints = data;
    const SelectScreen *screen = hints->view->screen;
    Order order = hints->orders[index];
    fields[SELECT_HINT_KEY].text = hints->view->controls[order];
    fields[SELECT_HINT_LABEL].text = order_label(order);
    fields[SELECT_HINT_IS_ENABLED].on =
        select_can_obey(screen, order) && (order <= ORDER_BACK || !screen->search.is_active);
}

// `orders` ends with ORDER_NONE. Those that the player's hands have no control for are left out.
static SkinList list_hints(SelectView *view, HintRow *hints, const Order *orders) {
    *hints = (HintRow){.view = view};
    for (; *orders != ORDER_NONE && hints->count < VIEW_MOST_HINTS; orders++)
        if (*view->controls[*orders])
            hints->orders[hints->count++] = *orders;
    return (SkinList){hints->count, -1, .fill_row = fill_hint, .data = hints};
}

static const Order *actions_for(Choice choice) {
    static const Order CHART[] = {ORDER_AUTOPLAY, ORDER_REPLAY,    ORDER_PRACTICE, ORDER_HISTORY,
                                  ORDER_SHMUP,    ORDER_FAVOURITE, ORDER_NONE};
    static const Order STAGE[] = {ORDER_AUTOPLAY, ORDER_PRACTICE, ORDER_HISTORY, ORDER_NONE};
    static const Order COURSE[] = {ORDER_AUTOPLAY, ORDER_NONE};
    static const Order OTHER[] = {ORDER_NONE};
    if (choice.stage || choice.chart)
        return choice.stage ? STAGE : CHART;
    return choice.row && choice.row->course ? COURSE : OTHER;
}

static const Order *tools_for(const SelectScreen *screen) {
    static const Order LIST[] = {ORDER_DOWN,    ORDER_NEXT_CHART, ORDER_OPTIONS,
                                 ORDER_FILTERS, ORDER_RANDOM,     ORDER_SETTINGS,
                                 ORDER_MENU,    ORDER_BACK,       ORDER_NONE};
    static const Order SETTINGS[] = {ORDER_DOWN, ORDER_RIGHT, ORDER_CONFIRM, ORDER_BACK,
                                     ORDER_NONE};
    static const Order ORDERS[] = {ORDER_DOWN, ORDER_CONFIRM, ORDER_BACK, ORDER_NONE};
    if (screen->panel.kind == PANEL_NONE)
        return screen->search.is_active ? ORDERS : LIST;
    return panel_has_settings(&screen->panel) ? SETTINGS : ORDERS;
}

static const char *confirm_label(Choice choice) {
    const ListingRow *row = choice.row;
    if (row && row->kind == LISTING_ROW_FOLDER)
        return _("Open");
    if (row && row->kind == LISTING_ROW_MISSING)
        return *row->entry->url || *row->entry->url_diff ? _("Open link") : "";
    if (!choice_is_playable(choice))
        return "";
    return choice.stage ? _("Fly") : _("Play");
}

static void fill_encoding_item(SelectView *view, int index, SkinValue *fields) {
    const EncodingPicker *picker = view->screen->encoding_picker;
    const char *language = encoding_picker_language(index);
    fields[SELECT_ITEM_LABEL].text = encoding_picker_title(picker, index);
    fields[SELECT_ITEM_KEY].text =
        encoding_picker_is_in_use(picker, index)
            ? view_keep(view, g_strdup_printf(_("%s (in use)"), language))
            : language;
}

static void fill_item(void *data, int index, SkinValue *fields) {
    SelectView *view = data;
    const Panel *panel = &view->screen->panel;
    const Settings *settings = app_settings(view->screen->screen.app);
    PanelItem item = panel_item(panel, index);
    if (item.order == ORDER_USE_ENCODING) {
        fill_encoding_item(view, index, fields);
        return;
    }
    if (item.order != ORDER_NONE) {
        fields[SELECT_ITEM_LABEL].text = order_label(item.order);
        fields[SELECT_ITEM_KEY].text = view->controls[item.order];
        return;
    }
    const Setting *setting = setting_get(item.setting);
    fields[SELECT_ITEM_LABEL].text = _(setting->label);
    fields[SELECT_ITEM_VALUE].text = view_keep(view, panel_value_label(panel, settings, index));
    fields[SELECT_ITEM_IS_CHANGED].on =
        !g_str_equal(settings_text(settings, item.setting), setting->initial);
    fields[SELECT_ITEM_IS_EDITING].on =
        index == panel->cursor && (panel->is_editing || panel->has_typed);
}

static void fill_panel(SelectView *view, const Panel *panel) {
    SkinValue *values = view->values;
    PanelItem item = panel_item(panel, panel->cursor);
    values[SELECT_WELCOME].on = panel->kind == PANEL_WELCOME;
    values[SELECT_PANEL_TITLE].text = panel_title(panel);
    values[SELECT_PANEL_HELP].text =
        item.order != ORDER_NONE ? order_help(item.order) : _(setting_get(item.setting)->help);
    values[SELECT_ITEMS].list =
        (SkinList){panel_item_count(panel), panel->cursor, .fill_row = fill_item, .data = view};
}

void view_fill_controls(SelectView *view) {
    SkinValue *values = view->values;
    values[SELECT_CONFIRM_KEY].text = view->controls[ORDER_CONFIRM];
    values[SELECT_CONFIRM_LABEL].text = confirm_label(view->choice);
    values[SELECT_SEARCH_KEY].text = view->controls[ORDER_SEARCH];
    for (int lane = 0; lane < SELECT_LANES; lane++)
        values[SELECT_KEY_NAME + lane].text = view->key_names[lane];
    values[SELECT_ACTIONS].list = list_hints(view, &view->actions, actions_for(view->choice));
    values[SELECT_TOOLS].list = list_hints(view, &view->tools, tools_for(view->screen));
    if (view->screen->panel.kind != PANEL_NONE)
        fill_panel(view, &view->screen->panel);
}
