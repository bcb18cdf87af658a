// A menu's state as a skin's values.
#include "screens/menu/menu_private.h"

#include "screens/names/menus/menu_names.h"

#include <glib/gi18n.h>
#include <math.h>

static const double SCROLL_EASING_S = 0.05;

static const struct {
    const char *move, *change, *confirm, *reset, *back;
} KEY_NAMES[] = {
    [STEERED_BY_KEYBOARD] = {"↑ ↓", "← →", "Enter", "Del", "Esc"},
    [STEERED_BY_TURNTABLE] = {N_("Turntable"), NULL, N_("Key 1"), "SELECT", N_("Key 2")},
    [STEERED_BY_GAMEPAD] = {"↑ ↓", "← →", "A", "X", "B"},
};

static void fill_row(void *data, int index, SkinValue *fields) {
    const Row *row = rows_at(data, index);
    fields[ROW_FIELD_LABEL].text = row->label;
    fields[ROW_FIELD_VALUE].text = row->text;
    fields[ROW_FIELD_IS_ACTION + row->kind].on = true;
    if (row->max > row->min)
        fields[ROW_FIELD_RATIO].number = (row->value - row->min) / (row->max - row->min);
    fields[ROW_FIELD_CHANGED].on = row_is_changed(row);
    fields[ROW_FIELD_MARKED].on = row->is_marked;
}

static void fill_fact(void *data, int index, SkinValue *fields) {
    fields[PAIR_FIELD_LABEL].text = rows_at(data, index)->label;
    fields[PAIR_FIELD_VALUE].text = rows_at(data, index)->text;
}

static void fill_choice(void *data, int index, SkinValue *fields) {
    fields[PAIR_FIELD_LABEL].text = ((char **)data)[index];
}

static void place_field(void *data, DrawList *list, DrawRect box) {
    Menu *menu = data;
    text_field_place(&menu->field, menu->screen.app, list, box);
}

static const char *confirm_action(const Menu *menu, const Row *row) {
    if (menu->question)
        return menu->answer ? _("OK") : row->remove_verb;
    if (menu->is_adjusting)
        return _("OK");
    if (row->kind == ROW_SWITCH)
        return row->value != 0 ? _("Turn off") : _("Turn on");
    if (row->kind == ROW_NUMBER && menu->steering == STEERED_BY_KEYBOARD)
        return _("Type a number");
    return row->set ? _("Choose") : row->verb;
}

static const char *translated(const char *key_name) {
    return key_name ? _(key_name) : NULL;
}

static void fill_hints(const Menu *menu, const Row *row, SkinValue *values) {
    bool is_engaged = menu->question || menu->is_adjusting;
    const char *move = translated(KEY_NAMES[menu->steering].move);
    const char *reset = row->remove ? row->remove_verb : row_is_changed(row) ? _("Default") : NULL;
    values[MENU_MOVE_KEY].text = is_engaged ? NULL : move;
    if (row->set && !menu->question)
        values[MENU_CHANGE_KEY].text = menu->is_adjusting ? move : KEY_NAMES[menu->steering].change;
    values[MENU_CONFIRM_ACTION].text = confirm_action(menu, row);
    if (values[MENU_CONFIRM_ACTION].text || menu->is_unfocused)
        values[MENU_CONFIRM_KEY].text = translated(KEY_NAMES[menu->steering].confirm);
    values[MENU_RESET_ACTION].text = reset;
    values[MENU_RESET_KEY].text = reset && !is_engaged ? KEY_NAMES[menu->steering].reset : NULL;
    values[MENU_BACK_KEY].text = translated(KEY_NAMES[menu->steering].back);
    values[MENU_BACK_ACTION].text = is_engaged ? _("Cancel") : _("Back");
}

void menu_hint_only_back(SkinValue *values, const char *action) {
    values[MENU_MOVE_KEY].text = values[MENU_CHANGE_KEY].text = NULL;
    values[MENU_CONFIRM_KEY].text = values[MENU_RESET_KEY].text = NULL;
    values[MENU_BACK_ACTION].text = action;
}

static void scroll(Menu *menu) {
    double elapsed_s = app_seconds_since(menu->screen.app, menu->drawn_us);
    menu->drawn_us = app_time_us(menu->screen.app);
    double behind = (menu->view - menu->centre) * exp(-elapsed_s / SCROLL_EASING_S);
    menu->view = menu->centre + (fabs(behind) < 0.01 ? 0 : behind);
}

void menu_draw(Screen *screen, DrawList *list) {
    static const Row NO_ROW = {0};
    Menu *menu = (Menu *)screen;
    const Row *row = menu_selected(menu) ? menu_selected(menu) : &NO_ROW;
    g_autofree char *typed = text_field_all(&menu->field);
    menu->frame = list;
    scroll(menu);
    rows_clear(&menu->facts);
    rows_init(&menu->facts);
    if (menu->class->add_facts)
        menu->class->add_facts(menu, &menu->facts);

    SkinValue *values = menu->values;
    memset(values, 0, (size_t)menu->class->scene->name_count * sizeof *values);
    values[SKIN_SCENE_TIMER] = skin_timer(app_seconds_since(screen->app, screen->opened_us));
    values[MENU_ROWS].list =
        (SkinList){rows_count(&menu->rows), menu->selected, (float)(menu->view - menu->selected),
                   fill_row, &menu->rows};
    values[MENU_FACTS].list = (SkinList){rows_count(&menu->facts), -1, 0, fill_fact, &menu->facts};
    if (row->choices && !menu->is_unfocused)
        values[MENU_CHOICES].list =
            (SkinList){(int)row->max + 1, (int)row->value, 0, fill_choice, row->choices};
    values[MENU_FOCUSED].on = !menu->is_unfocused;
    values[MENU_ADJUSTING].on = menu->is_adjusting;
    values[MENU_LABEL].text = row->label;
    values[MENU_HELP].text = row->help;
    values[MENU_QUESTION].text = menu->question;
    values[MENU_TYPING].on = menu->field.is_active;
    values[MENU_TYPED].text = typed;
    values[MENU_PROBLEM].text = menu->problem;
    values[MENU_FIELD].area = (SkinArea){place_field, menu};
    fill_hints(menu, row, values);
    if (menu->class->fill)
        menu->class->fill(menu, values);
    screen_skin_draw(menu->skin, &(SkinState){.values = values}, list);
}
