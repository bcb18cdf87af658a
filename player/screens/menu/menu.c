#include "screens/menu/menu_private.h"

int menu_next_row(const Menu *menu, int from, int way) {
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

void menu_close_question(Menu *menu) {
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
