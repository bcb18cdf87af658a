// Rows that come from the table of settings.
#include "screens/settings/page.h"

#include "settings/labels.h"

#include <glib/gi18n.h>

static void set_setting(Menu *menu, const Row *row, double value) {
    Settings *settings = app_settings(menu->screen.app);
    SettingId id = (SettingId)row->id;
    if (row->kind == ROW_NUMBER)
        settings_set_number(settings, id, value);
    else
        settings_step(settings, id, (int)(value - row->value));
    page_changed(menu, id);
}

Row page_setting_row(SettingId id) {
    const Setting *setting = setting_get(id);
    return (Row){.label = _(setting->label), .help = _(setting->help), .id = (int)id};
}

// Adds a switch, a choice or a number.
static void page_add_setting(Menu *menu, Rows *rows, SettingId id) {
    const Setting *setting = setting_get(id);
    const Settings *settings = app_settings(menu->screen.app);
    g_autofree char *text = settings_value_label(settings, id);
    g_autoptr(GPtrArray) choices = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    Row row = page_setting_row(id);
    row.text = text;
    row.set = set_setting;
    row.value = settings_number(settings, id);
    if (setting->kind == SETTING_SWITCH) {
        row.kind = ROW_SWITCH;
        row.initial = g_str_equal(setting->initial, "on");
    } else if (setting->kind == SETTING_CHOICE) {
        for (const char *const *choice = setting->choices; *choice; choice++)
            g_ptr_array_add(choices, (char *)setting_label_of_choice(id, *choice));
        row.kind = ROW_CHOICE;
        row.choices = (char **)choices->pdata;
    } else {
        row.kind = ROW_NUMBER;
        row.initial = g_ascii_strtod(setting->initial, NULL);
        row.min = setting->min;
        row.max = setting->max;
        row.step = setting->step;
    }
    rows_add(rows, row);
}

void page_add_section(Menu *menu, Rows *rows, const char *section) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Setting *setting = setting_get(id);
        if (g_str_has_prefix(setting->key, section) && setting->kind != SETTING_TEXT &&
            setting->kind != SETTING_LIST)
            page_add_setting(menu, rows, id);
    }
}

void page_add_heading(Rows *rows, const char *label) {
    rows_add(rows, (Row){.kind = ROW_HEADING, .label = label});
}

static void set_name(Menu *menu, const Row *row, double value) {
    SettingId id = (SettingId)row->id;
    const char *name = value == 0 ? setting_get(id)->initial : row->choices[(int)value];
    settings_set(app_settings(menu->screen.app), id, name, NULL);
    page_changed(menu, id);
}

void page_add_named_choice(Menu *menu, Rows *rows, SettingId id, const GPtrArray *names,
                           const char *default_label) {
    const char *chosen = settings_text(app_settings(menu->screen.app), id);
    g_autoptr(GPtrArray) choices = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    g_ptr_array_add(choices, (char *)setting_get(id)->initial);
    guint index = 0;
    for (guint i = 0; i <= names->len; i++) {
        const char *name = i < names->len ? names->pdata[i] : chosen;
        if (!g_ptr_array_find_with_equal_func(choices, name, g_str_equal, &index)) {
            index = choices->len;
            g_ptr_array_add(choices, (char *)name);
        }
    }
    choices->pdata[0] = (char *)default_label;
    Row row = page_setting_row(id);
    row.kind = ROW_CHOICE;
    row.choices = (char **)choices->pdata;
    row.value = index;
    row.set = set_name;
    rows_add(rows, row);
}
