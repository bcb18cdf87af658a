#include "app/menu.h"
#include "app/menu_names.h"
#include "base/error.h"

#include <SDL.h>
#include <glib/gi18n.h>
#include <math.h>

const SkinName MENU_ROW_TABLE[ROW_FIELD_COUNT] = {SKIN_TABLE(MENU_ROW_FIELDS)};
const SkinName MENU_PAIR_TABLE[PAIR_FIELD_COUNT] = {SKIN_TABLE(MENU_PAIR_FIELDS)};

static void menu_close_question(Menu *menu);
static bool menu_handle_event(Screen *screen, const SDL_Event *event);
static void menu_handle_input(Screen *screen, const InputEvent *event);
static void menu_draw(Screen *screen, DrawList *list);

static int menu_next_row(const Menu *menu, int from, int way) {
    int count = rows_count(&menu->rows);
    for (int tried = 1; tried <= count; tried++) {
        int index = ((from + way * tried) % count + count) % count;
        if (rows_at(&menu->rows, index)->kind != ROW_HEADING)
            return index;
    }
    return 0;
}

static void make_rows(Menu *menu) {
    menu->has_stale_rows = false;
    rows_clear(&menu->rows);
    rows_init(&menu->rows);
    menu->class->add_rows(menu, &menu->rows);
    int count = rows_count(&menu->rows);
    menu->selected = menu->selected < count ? menu_next_row(menu, menu->selected - 1, 1)
                                            : menu_next_row(menu, count, -1);
}

const Row *menu_selected(Menu *menu) {
    if (menu->has_stale_rows)
        make_rows(menu);
    return rows_at(&menu->rows, menu->selected);
}

void menu_refresh(Menu *menu) {
    menu->has_stale_rows = true;
}

void menu_reload(Menu *menu) {
    menu->has_stale_rows = menu->has_stale_skin = true;
}

void menu_jump(Menu *menu, int row) {
    menu->selected = row;
    menu->is_adjusting = menu->is_dragging = false;
    make_rows(menu);
    menu->view = menu->centre = menu->selected;
}

void menu_ask(Menu *menu, const char *question, const char *text, MenuAnswer *answer) {
    menu_close_question(menu);
    menu->question = g_strdup(question);
    menu->answer = answer;
    if (answer) {
        menu->field.text = g_strdup(text);
        text_field_start(&menu->field);
    }
}

static void menu_close_question(Menu *menu) {
    g_clear_pointer(&menu->question, g_free);
    g_clear_pointer(&menu->problem, g_free);
    text_field_clear(&menu->field);
}

static void update(Screen *screen) {
    Menu *menu = (Menu *)screen;
    if (menu->class->update)
        menu->class->update(menu);
    if (menu->has_stale_skin) {
        screen_skin_free(menu->skin);
        menu->skin = screen_skin_new(screen->app, menu->class->scene, menu->mode);
        menu->has_stale_skin = false;
    }
}

static void show(Screen *screen) {
    Menu *menu = (Menu *)screen;
    menu_refresh(menu);
    if (menu->class->show)
        menu->class->show(menu);
}

static void release(Screen *screen) {
    Menu *menu = (Menu *)screen;
    if (menu->class->clear)
        menu->class->clear(menu);
    menu_close_question(menu);
    rows_clear(&menu->rows);
    rows_clear(&menu->facts);
    screen_skin_free(menu->skin);
    g_free(menu->values);
    g_free(menu);
}

Screen *menu_init(Menu *menu, const MenuClass *class, App *app) {
    menu->screen_class = (ScreenClass){.is_real_time = class->is_real_time,
                                       .update = update,
                                       .draw = menu_draw,
                                       .event = menu_handle_event,
                                       .input = menu_handle_input,
                                       .show = show,
                                       .free = release};
    menu->screen = (Screen){.class = &menu->screen_class, .app = app};
    menu->class = class;
    menu->mode = MODE_7K;
    menu->values = g_new0(SkinValue, class->scene->name_count);
    if (app_input(app) && input_device_last(app_input(app)) != DEVICE_KEYBOARD)
        menu->steering = STEERED_BY_TURNTABLE;
    rows_init(&menu->rows);
    menu_reload(menu);
    return &menu->screen;
}

// What keys, the mouse and controllers do to a menu.

enum { PAGE_STEPS = 10 };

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
               !menu->answer(menu, menu->field.text ? menu->field.text : "", &error)) {
        g_free(menu->problem);
        menu->problem = g_utf8_make_valid(error->message, -1);
        return;
    }
    menu_close_question(menu);
    menu_refresh(menu);
}

static void confirm(Menu *menu, const Row *row) {
    if (row->kind == ROW_SWITCH) {
        set(menu, row, row_stepped(row, 1));
    } else if (row->kind == ROW_NUMBER && menu->steering == STEERED_BY_KEYBOARD) {
        ask_for_number(menu, row);
    } else if (row->set) {
        menu->is_adjusting = true;
        menu->value_before = row->value;
    } else if (row->activate) {
        row->activate(menu, row);
        menu_refresh(menu);
    }
}

static void reset(Menu *menu) {
    const Row *row = menu_selected(menu);
    if (!row || menu->is_unfocused || menu->question)
        return;
    if (row->remove) {
        menu_ask(menu, row->remove_question, NULL, NULL);
        if (!row->remove_question)
            answer(menu);
    } else if (row_is_changed(row)) {
        set(menu, row, row->initial);
    }
}

static void move(Menu *menu, int way, int rows, bool goes_round) {
    for (int moved = 0; moved < rows; moved++) {
        int next = menu_next_row(menu, menu->selected, way);
        if (!goes_round && (next - menu->selected) * way <= 0)
            break;
        menu->selected = next;
    }
    menu->centre = menu->selected;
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
    int steps = steps_of(event->action);
    if (row && row->set && menu->is_adjusting) {
        adjust(menu, row, event->action);
    } else if (event->action == ACTION_BACK) {
        app_pop(menu->screen.app);
    } else if (!row) {
        return;
    } else if (event->action == ACTION_CONFIRM) {
        confirm(menu, row);
    } else if (event->action != ACTION_LEFT && event->action != ACTION_RIGHT) {
        move(menu, steps > 0 ? 1 : -1, ABS(steps), ABS(steps) == 1 && !event->is_repeat);
    } else if (row->set && !(event->is_repeat && row->kind == ROW_SWITCH)) {
        set(menu, row, row_stepped(row, steps));
    }
}

static Steering steering_of(Control control) {
    if (control.device == DEVICE_KEYBOARD)
        return STEERED_BY_KEYBOARD;
    return control.kind == CONTROL_GAMEPAD_BUTTON || control.kind == CONTROL_GAMEPAD_AXIS
               ? STEERED_BY_GAMEPAD
               : STEERED_BY_TURNTABLE;
}

static void menu_handle_input(Screen *screen, const InputEvent *event) {
    Menu *menu = (Menu *)screen;
    bool is_action = event->type == INPUT_ACTION;
    if (is_action)
        menu->steering = steering_of(event->control);
    if (menu->question) {
        if (is_action && event->action == ACTION_CONFIRM)
            answer(menu);
        else if (is_action && event->action == ACTION_BACK)
            menu_close_question(menu);
    } else if (menu->class->input && menu->class->input(menu, event)) {
        return;
    } else if (is_action) {
        act(menu, event);
    } else if (event->type == INPUT_KEY && event->down && event->key == KEY_SELECT &&
               event->control.device != DEVICE_KEYBOARD && menu->steering != STEERED_BY_GAMEPAD) {
        reset(menu);
    }
}

// ---- The mouse ----

static void send_action(Menu *menu, MenuAction action) {
    menu_handle_input(&menu->screen, &(InputEvent){.type = INPUT_ACTION, .action = action});
}

static void click_row(Menu *menu, const SkinHit *hit) {
    const Row *row = rows_at(&menu->rows, hit->row);
    if (!row || row->kind == ROW_HEADING)
        return;
    bool was_selected = hit->row == menu->selected;
    menu->selected = hit->row;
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
    menu->steering = STEERED_BY_KEYBOARD;
    if (hit->button == MENU_CONFIRM || hit->button == MENU_BACK) {
        send_action(menu, hit->button == MENU_CONFIRM ? ACTION_CONFIRM : ACTION_BACK);
        return;
    }
    if (menu->is_suspended || menu->question ||
        (menu->class->click && menu->class->click(menu, hit)))
        return;
    const Row *row = menu_selected(menu);
    if (hit->button == MENU_RESET)
        reset(menu);
    else if (hit->list == MENU_ROWS)
        click_row(menu, hit);
    else if (hit->list == MENU_CHOICES && row && row->choices && hit->row <= row->max)
        set(menu, row, hit->row);
}

// From the event, because after a slow frame the mouse has moved on.
static DrawPoint point_of(const Menu *menu, int x, int y) {
    return video_canvas_point(app_video(menu->screen.app), menu->frame, x, y);
}

static void press_mouse(Menu *menu, const SDL_MouseButtonEvent *event) {
    SkinHit hit = {0};
    menu->pressed = point_of(menu, event->x, event->y);
    if (event->button == SDL_BUTTON_RIGHT)
        send_action(menu, ACTION_BACK);
    else if (event->button == SDL_BUTTON_LEFT &&
             skin_hit(screen_skin_get(menu->skin), menu->pressed, &hit))
        click(menu, &hit);
}

// The pointer may leave the slider: above or below it still counts, and past an end is that end.
static void drag(Menu *menu, const SDL_MouseMotionEvent *event) {
    const Row *row = menu_selected(menu);
    DrawPoint point = {point_of(menu, event->x, event->y).x, menu->pressed.y};
    SkinHit hit = {0};
    bool is_on_slider =
        skin_hit(screen_skin_get(menu->skin), point, &hit) && hit.row_button == ROW_FIELD_SLIDER;
    if (row && row->kind == ROW_NUMBER)
        set(menu, row,
            row_at_ratio(row, is_on_slider ? hit.within.x : (float)(point.x > menu->pressed.x)));
}

static void handle_mouse(Menu *menu, const SDL_Event *event) {
    if (event->type == SDL_MOUSEBUTTONUP)
        menu->is_dragging = false;
    else if (event->type == SDL_MOUSEBUTTONDOWN && menu->frame)
        press_mouse(menu, &event->button);
    else if (event->type == SDL_MOUSEMOTION && menu->is_dragging)
        drag(menu, &event->motion);
    else if (event->type == SDL_MOUSEWHEEL && event->wheel.y != 0)
        menu_handle_input(&menu->screen,
                          &(InputEvent){.type = INPUT_ACTION,
                                        .action = event->wheel.y > 0 ? ACTION_UP : ACTION_DOWN,
                                        .is_repeat = true});
}

// ---- The keyboard ----

static void take_text(Menu *menu, const char *text) {
    if (menu->class->take_text && !menu->question && *text)
        menu->class->take_text(menu, text);
}

static bool handle_key(Menu *menu, SDL_Keysym key) {
    if (menu->class->key && menu->class->key(menu, key))
        return true;
    if (key.sym == SDLK_v && (key.mod & KMOD_CTRL)) {
        char *pasted = SDL_GetClipboardText();
        take_text(menu, pasted);
        SDL_free(pasted);
        return true;
    }
    if (menu->is_unfocused || key.sym != SDLK_DELETE)
        return false;
    reset(menu);
    return true;
}

static bool menu_handle_event(Screen *screen, const SDL_Event *event) {
    Menu *menu = (Menu *)screen;
    if (text_field_handle(&menu->field, event)) {
        g_clear_pointer(&menu->problem, g_free);
        return true;
    }
    switch (event->type) {
    case SDL_KEYDOWN:
        return !menu->question && !menu->is_suspended && !event->key.repeat &&
               handle_key(menu, event->key.keysym);
    case SDL_CONTROLLERBUTTONDOWN:
        if (event->cbutton.button == SDL_CONTROLLER_BUTTON_X && !menu->is_suspended &&
            menu->steering == STEERED_BY_GAMEPAD)
            reset(menu);
        return false;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
        take_text(menu, event->drop.file);
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
    case SDL_MOUSEMOTION:
    case SDL_MOUSEWHEEL:
        handle_mouse(menu, event);
        return true;
    default:
        return false;
    }
}

// A menu's state as a skin's values.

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

static void menu_draw(Screen *screen, DrawList *list) {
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
