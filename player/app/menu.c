#include "app/menu.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>

enum { PAGE_STEPS = 10 }; // that Page Up and Page Down change a value by

const SkinName MENU_ROW_TABLE[ROW_FIELD_COUNT] = {SKIN_TABLE(MENU_ROW_FIELDS)};
const SkinName MENU_PAIR_TABLE[PAIR_FIELD_COUNT] = {SKIN_TABLE(MENU_PAIR_FIELDS)};

// ---- The rows, and questions about them ----

static bool is_heading(const void *rows, int index) {
    return rows_at(rows, index)->kind == ROW_HEADING;
}

static void make_rows(Menu *menu) {
    menu->has_stale_rows = false;
    rows_clear(&menu->rows);
    rows_init(&menu->rows);
    menu->class->add_rows(menu, &menu->rows);
    list_cursor_set_count(&menu->cursor, rows_count(&menu->rows));
}

const Row *menu_selected(Menu *menu) {
    if (menu->has_stale_rows)
        make_rows(menu);
    return rows_at(&menu->rows, menu->cursor.index);
}

void menu_refresh(Menu *menu) {
    menu->has_stale_rows = true;
}

void menu_reload(Menu *menu) {
    menu->has_stale_rows = menu->has_stale_skin = true;
}

void menu_jump(Menu *menu, int row) {
    menu->is_adjusting = menu->is_dragging = false;
    make_rows(menu);
    list_cursor_reset(&menu->cursor, rows_count(&menu->rows), row);
}

static void close_question(Menu *menu) {
    g_clear_pointer(&menu->question, g_free);
    g_clear_pointer(&menu->problem, g_free);
    text_field_clear(&menu->screen.field);
}

void menu_ask(Menu *menu, const char *question, const char *text, MenuAnswer *answer) {
    close_question(menu);
    menu->question = g_strdup(question);
    menu->answer = answer;
    menu->is_secret = false;
    if (answer) {
        menu->screen.field.text = g_strdup(text);
        text_field_start(&menu->screen.field);
    }
}

void menu_ask_secret(Menu *menu, const char *question, const char *text, MenuAnswer *answer) {
    menu_ask(menu, question, text, answer);
    menu->is_secret = true;
}

static char *typed_as_shown(const Menu *menu) {
    enum { MOST_DOTS = 40 };
    g_autofree char *typed = text_field_all(&menu->screen.field);
    if (!menu->is_secret)
        return g_steal_pointer(&typed);
    GString *dots = g_string_new(NULL);
    for (size_t i = text_length_within(typed, MOST_DOTS); i > 0; i--)
        g_string_append(dots, "•");
    return g_string_free(dots, FALSE);
}

// ---- Changing a row ----

static void set(Menu *menu, const Row *row, double value) {
    if (value == row->value)
        return;
    row->set(menu, row, value);
    menu_refresh(menu);
}

static bool take_number(Menu *menu, const char *text, GError **error) {
    const Row *row = menu_selected(menu);
    // An input method gives full-width digits.
    g_autofree char *plain = g_strstrip(g_utf8_normalize(text, -1, G_NORMALIZE_NFKC));
    char *end = NULL;
    double number = g_ascii_strtod(plain, &end);
    if (*end || !(number >= row->min && number <= row->max))
        return !*plain || error_set(error, ERROR_BAD_INPUT, _("Type a number from %g to %g."),
                                    row->min, row->max);
    if (*plain)
        set(menu, row, number);
    return true;
}

static void ask_for_number(Menu *menu, const Row *row) {
    g_autofree char *question =
        g_strdup_printf(_("%s, from %g to %g"), row->label, row->min, row->max);
    menu_ask(menu, question, "", take_number);
}

static void answer(Menu *menu) {
    g_autoptr(GError) error = NULL;
    const Row *row = menu_selected(menu);
    if (!menu->answer && row->remove) {
        row->remove(menu, row);
    } else if (menu->answer &&
               !menu->answer(menu, menu->screen.field.text ? menu->screen.field.text : "",
                             &error)) {
        g_free(menu->problem);
        menu->problem = g_utf8_make_valid(error->message, -1);
        return;
    }
    close_question(menu);
    menu_refresh(menu);
}

static void confirm(Menu *menu, const Row *row) {
    if (row->kind == ROW_SWITCH) {
        set(menu, row, row_stepped(row, 1));
    } else if (row->kind == ROW_NUMBER && app_held_device(menu->screen.app) == HELD_KEYBOARD) {
        ask_for_number(menu, row);
    } else if (row->set) {
        menu->is_adjusting = true;
        menu->value_before = row->value;
    } else if (row->activate) {
        row->activate(menu, row);
        menu_refresh(menu);
    }
}

static void reset(Screen *screen, int argument) {
    Menu *menu = (Menu *)screen;
    const Row *row = menu_selected(menu);
    if (row && row->remove) {
        menu_ask(menu, row->remove_question, NULL, NULL);
        if (!row->remove_question)
            answer(menu);
    } else if (row && row_is_changed(row)) {
        set(menu, row, row->initial);
    }
}

// Down and right are positive.
static int steps_of(MenuAction action) {
    static const int STEPS[ACTION_BACK + 1] = {
        [ACTION_UP] = -1,
        [ACTION_DOWN] = 1,
        [ACTION_LEFT] = -1,
        [ACTION_RIGHT] = 1,
        [ACTION_PAGE_UP] = -PAGE_STEPS,
        [ACTION_PAGE_DOWN] = PAGE_STEPS,
        [ACTION_FIRST] = -G_MAXINT16,
        [ACTION_LAST] = G_MAXINT16,
    };
    return STEPS[action];
}

static void adjust(Menu *menu, const Row *row, MenuAction action) {
    bool is_across = action == ACTION_LEFT || action == ACTION_RIGHT;
    int steps = row->kind == ROW_NUMBER && !is_across ? -steps_of(action) : steps_of(action);
    menu->is_adjusting = steps != 0;
    if (action == ACTION_BACK)
        set(menu, row, menu->value_before);
    else if (steps != 0)
        set(menu, row,
            row->choices ? CLAMP(row->value + steps, 0, row->max) : row_stepped(row, steps));
}

static void act(Menu *menu, const InputEvent *event) {
    const Row *row = menu_selected(menu);
    if (row && row->set && menu->is_adjusting) {
        adjust(menu, row, event->action);
    } else if (event->action == ACTION_BACK) {
        app_pop(menu->screen.app);
    } else if (!row) {
        return;
    } else if (event->action == ACTION_CONFIRM) {
        confirm(menu, row);
    } else if (list_action_moves(event->action)) {
        list_cursor_act(&menu->cursor, event->action, event->is_repeat,
                        app_time_us(menu->screen.app));
    } else if (row->set && !(event->is_repeat && row->kind == ROW_SWITCH)) {
        set(menu, row, row_stepped(row, steps_of(event->action)));
    }
}

static void input(Screen *screen, const InputEvent *event) {
    Menu *menu = (Menu *)screen;
    bool is_action = event->type == INPUT_ACTION;
    if (menu->question) {
        if (is_action && event->action == ACTION_CONFIRM)
            answer(menu);
        else if (is_action && event->action == ACTION_BACK)
            close_question(menu);
    } else if (!(menu->class->input && menu->class->input(menu, event)) && is_action) {
        act(menu, event);
    }
}

// ---- Commands ----

// The mouse goes with the keyboard, for the hints.
static void act_by_mouse(Screen *screen, int action) {
    screen_take_input(screen, &(InputEvent){.type = INPUT_ACTION, .action = (MenuAction)action});
}

bool menu_takes_commands(const Screen *screen, int argument) {
    const Menu *menu = (const Menu *)screen;
    return !menu->question && !menu->is_suspended;
}

static bool can_reset(const Screen *screen, int argument) {
    return menu_takes_commands(screen, argument) && !((const Menu *)screen)->is_unfocused;
}

// On a keyboard and a gamepad, Select is bound to something that has a use of its own here.
static bool can_reset_by_select(const Screen *screen, int argument) {
    return can_reset(screen, argument) && !((const Menu *)screen)->class->keeps_select &&
           app_held_device(screen->app) == HELD_CONTROLLER;
}

enum { MOVE, CHANGE, CONFIRM, BACK, RESET, RESET_BY_SELECT };

// The menu actions themselves come through input(), so that a screen can see them first.
static const ScreenCommand COMMANDS[] = {
    [MOVE] = {.hints = {"↑ ↓", N_("Turntable"), "↑ ↓"}},
    [CHANGE] = {.hints = {"← →", NULL, "← →"}},
    [CONFIRM] = {act_by_mouse, ACTION_CONFIRM, .on = {ON_BUTTON(MENU_CONFIRM)},
                 .hints = {"Enter", N_("Key 1"), "A"}},
    [BACK] = {act_by_mouse, ACTION_BACK, .on = {ON_BUTTON(MENU_BACK), ON_RIGHT_CLICK},
              .hints = {"Esc", N_("Key 2"), "B"}},
    [RESET] = {reset, .on = {ON_KEY(DELETE), ON_GAMEPAD(X), ON_BUTTON(MENU_RESET)},
               .is_enabled = can_reset, .hints = {"Del", "SELECT", "X"}},
    [RESET_BY_SELECT] = {reset, .on = {ON_GAME_KEY(KEY_SELECT)}, .is_enabled = can_reset_by_select},
};

static bool character(Screen *screen, char key) {
    Menu *menu = (Menu *)screen;
    return menu->class->character && menu_takes_commands(screen, 0) &&
           menu->class->character(menu, key);
}

static void typed(Screen *screen) {
    g_clear_pointer(&((Menu *)screen)->problem, g_free);
}

static void take_text(Screen *screen, const char *text) {
    Menu *menu = (Menu *)screen;
    if (menu_takes_commands(screen, 0))
        menu->class->take_text(menu, text);
}

// ---- The mouse ----

static void click_row(Menu *menu, const SkinHit *hit) {
    const Row *row = rows_at(&menu->rows, hit->row);
    if (!row || row->kind == ROW_HEADING)
        return;
    bool was_selected = hit->row == menu->cursor.index;
    list_cursor_point_at(&menu->cursor, hit->row);
    menu->is_adjusting = false;
    if (row->kind == ROW_NUMBER && hit->row_button == ROW_FIELD_SLIDER) {
        menu->is_dragging = true;
        set(menu, row, row_at_ratio(row, hit->within.x));
    } else if (row->set &&
               (hit->row_button == ROW_FIELD_LESS || hit->row_button == ROW_FIELD_MORE)) {
        set(menu, row, row_stepped(row, hit->row_button == ROW_FIELD_MORE ? 1 : -1));
    } else if (was_selected ? row->kind != ROW_CHOICE
                            : row->kind == ROW_SWITCH || (row->activate && !row->remove)) {
        confirm(menu, row);
    }
}

static void click(Menu *menu, const SkinHit *hit) {
    if (hit->button < 0 && hit->list < 0)
        return;
    app_set_held_device(menu->screen.app, HELD_KEYBOARD);
    if (!menu_takes_commands(&menu->screen, 0) ||
        (menu->class->click && menu->class->click(menu, hit)))
        return;
    const Row *row = menu_selected(menu);
    if (hit->list == MENU_ROWS)
        click_row(menu, hit);
    else if (hit->list == MENU_CHOICES && row && row->choices && hit->row <= row->max)
        set(menu, row, hit->row);
}

// The pointer may leave the slider: above or below it still counts, and past an end is that end.
static void drag(Menu *menu, float x) {
    const Row *row = menu_selected(menu);
    DrawPoint point = {x, menu->pressed.y};
    SkinHit hit = {0};
    bool is_on_slider = skin_hit(screen_skin_get(menu->screen.skin), point, &hit) &&
                        hit.row_button == ROW_FIELD_SLIDER;
    if (row && row->kind == ROW_NUMBER)
        set(menu, row,
            row_at_ratio(row, is_on_slider ? hit.within.x : (float)(point.x > menu->pressed.x)));
}

static void mouse(Screen *screen, const MouseEvent *event) {
    Menu *menu = (Menu *)screen;
    if (event->type == MOUSE_PRESS) {
        menu->pressed = event->point;
        click(menu, &event->hit);
    } else if (event->type == MOUSE_RELEASE) {
        menu->is_dragging = false;
    } else if (event->type == MOUSE_WHEEL) {
        MenuAction action = event->notches_up > 0 ? ACTION_UP : ACTION_DOWN;
        screen_take_input(screen,
                          &(InputEvent){.type = INPUT_ACTION, .action = action, .is_repeat = true});
    } else if (menu->is_dragging) {
        drag(menu, event->point.x);
    }
}

// ---- The skin's values ----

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

static const char *confirm_action(const Menu *menu, const Row *row) {
    if (menu->question)
        return menu->answer ? _("OK") : row->remove_verb;
    if (menu->is_adjusting)
        return _("OK");
    if (row->kind == ROW_SWITCH)
        return row->value != 0 ? _("Turn off") : _("Turn on");
    if (row->kind == ROW_NUMBER && app_held_device(menu->screen.app) == HELD_KEYBOARD)
        return _("Type a number");
    return row->set ? _("Choose") : row->verb;
}

static const char *hint(const Menu *menu, int command) {
    const char *name = COMMANDS[command].hints[app_held_device(menu->screen.app)];
    return name ? _(name) : NULL;
}

static void fill_hints(const Menu *menu, const Row *row, SkinValue *values) {
    bool is_engaged = menu->question || menu->is_adjusting;
    const char *move = hint(menu, MOVE);
    const char *reset_action = row->remove           ? row->remove_verb
                               : row_is_changed(row) ? _("Default")
                                                     : NULL;
    values[MENU_MOVE_KEY].text = is_engaged ? NULL : move;
    if (row->set && !menu->question)
        values[MENU_CHANGE_KEY].text = menu->is_adjusting ? move : hint(menu, CHANGE);
    values[MENU_CONFIRM_ACTION].text = confirm_action(menu, row);
    if (values[MENU_CONFIRM_ACTION].text || menu->is_unfocused)
        values[MENU_CONFIRM_KEY].text = hint(menu, CONFIRM);
    values[MENU_RESET_ACTION].text = reset_action;
    values[MENU_RESET_KEY].text = reset_action && !is_engaged ? hint(menu, RESET) : NULL;
    values[MENU_BACK_KEY].text = hint(menu, BACK);
    values[MENU_BACK_ACTION].text = is_engaged ? _("Cancel") : _("Back");
}

void menu_hint_only_back(SkinValue *values, const char *action) {
    values[MENU_MOVE_KEY].text = values[MENU_CHANGE_KEY].text = NULL;
    values[MENU_CONFIRM_KEY].text = values[MENU_RESET_KEY].text = NULL;
    values[MENU_BACK_ACTION].text = action;
}

static void fill(Screen *screen, SkinValue *values) {
    static const Row NO_ROW = {0};
    Menu *menu = (Menu *)screen;
    const Row *row = menu_selected(menu) ? menu_selected(menu) : &NO_ROW;
    g_free(menu->typed);
    menu->typed = typed_as_shown(menu);
    rows_clear(&menu->facts);
    rows_init(&menu->facts);
    if (menu->class->add_facts)
        menu->class->add_facts(menu, &menu->facts);

    screen_clear_values(screen);
    values[MENU_ROWS].list = (SkinList){.fill_row = fill_row, .data = &menu->rows};
    list_cursor_show(&menu->cursor, app_time_us(screen->app), &values[MENU_ROWS].list);
    values[MENU_FACTS].list =
        (SkinList){rows_count(&menu->facts), -1, 0, fill_fact, .data = &menu->facts};
    if (row->choices && !menu->is_unfocused)
        values[MENU_CHOICES].list =
            (SkinList){(int)row->max + 1, (int)row->value, 0, fill_choice, .data = row->choices};
    values[MENU_FOCUSED].on = !menu->is_unfocused;
    values[MENU_ADJUSTING].on = menu->is_adjusting;
    values[MENU_LABEL].text = row->label;
    values[MENU_HELP].text = row->help;
    values[MENU_QUESTION].text = menu->question;
    values[MENU_TYPING].on = menu->screen.field.is_active;
    values[MENU_TYPED].text = menu->typed;
    values[MENU_PROBLEM].text = menu->problem;
    values[MENU_FIELD].area = screen_field_area(screen);
    fill_hints(menu, row, values);
    if (menu->class->fill)
        menu->class->fill(menu, values);
}

// ---- The screen ----

static void update(Screen *screen) {
    Menu *menu = (Menu *)screen;
    if (menu->class->update)
        menu->class->update(menu);
    if (menu->has_stale_skin)
        screen_load_skin(screen, menu->mode);
    menu->has_stale_skin = false;
}

static void show(Screen *screen) {
    Menu *menu = (Menu *)screen;
    menu_refresh(menu);
    if (menu->class->show)
        menu->class->show(menu);
}

static void clear(Screen *screen) {
    Menu *menu = (Menu *)screen;
    if (menu->class->clear)
        menu->class->clear(menu);
    close_question(menu);
    rows_clear(&menu->rows);
    rows_clear(&menu->facts);
    g_array_unref(menu->commands);
    g_free(menu->typed);
}

Screen *menu_init(Menu *menu, const MenuClass *class, App *app) {
    menu->commands = g_array_new(FALSE, FALSE, sizeof(ScreenCommand));
    g_array_append_vals(menu->commands, class->commands, (guint) class->command_count);
    g_array_append_vals(menu->commands, COMMANDS, G_N_ELEMENTS(COMMANDS));
    menu->screen_class = (ScreenClass){
        .scene = class->scene,
        .commands = &g_array_index(menu->commands, ScreenCommand, 0),
        .command_count = menu->commands->len,
        .is_real_time = class->is_real_time,
        .update = update,
        .fill = fill,
        .input = input,
        .mouse = mouse,
        .character = character,
        .typed = typed,
        .drop = class->take_text ? take_text : NULL,
        .paste = class->take_text ? take_text : NULL,
        .show = show,
        .clear = clear,
    };
    menu->class = class;
    menu->mode = MODE_7K;
    menu->cursor = (ListCursor){.skips = is_heading, .data = &menu->rows};
    rows_init(&menu->rows);
    menu_refresh(menu);
    return screen_init(&menu->screen, &menu->screen_class, app);
}
