// What keys, the mouse and controllers do to a menu.
#include "screens/menu/menu_private.h"

#include "base/error.h"
#include "screens/names/menus/menu_names.h"

#include <SDL.h>
#include <glib/gi18n.h>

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

void menu_handle_input(Screen *screen, const InputEvent *event) {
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

bool menu_handle_event(Screen *screen, const SDL_Event *event) {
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
