#include "screens/history/list_screen.h"

enum { PAGE_ROWS = 10, ALL_ROWS = G_MAXINT / 2 };
static const double SETTLED_S = 1; // a skin gets this long for its entrance before a shot

static double scene_s(const Screen *screen) {
    return app_seconds_since(screen->app, screen->opened_us);
}

static void move(ListScreen *self, int rows) {
    old_cursor_move(self->cursor, rows, scene_s(&self->screen));
}

static bool press(ListScreen *self, int button) {
    if (button)
        self->class->press(self, button);
    return button != 0;
}

static void act(ListScreen *self, const InputEvent *event) {
    const struct {
        int rows, button;
    } effects[] = {
        [ACTION_UP] = {.rows = -1},
        [ACTION_DOWN] = {.rows = 1},
        [ACTION_PAGE_UP] = {.rows = -PAGE_ROWS},
        [ACTION_PAGE_DOWN] = {.rows = PAGE_ROWS},
        [ACTION_FIRST] = {.rows = -ALL_ROWS},
        [ACTION_LAST] = {.rows = ALL_ROWS},
        [ACTION_LEFT] = {.button = self->class->on_left},
        [ACTION_RIGHT] = {.button = self->class->on_right},
        [ACTION_CONFIRM] = {.button = self->class->on_confirm},
        [ACTION_BACK] = {.button = self->class->on_back},
    };
    if (event->action >= G_N_ELEMENTS(effects))
        return;
    move(self, effects[event->action].rows);
    if (!event->is_repeat)
        press(self, effects[event->action].button);
}

static bool is_remove_key(const InputEvent *event) {
    return event->control.device != DEVICE_KEYBOARD && !event->on_gamepad &&
           (event->key == LANE_1 + 2 || event->key == LANE_P2_1 + 2);
}

static void input(Screen *screen, const InputEvent *event) {
    ListScreen *self = (ListScreen *)screen;
    if (self->is_leaving)
        return;
    if (event->type == INPUT_ACTION)
        act(self, event);
    else if (event->type == INPUT_KEY && event->down && event->key == KEY_START)
        press(self, self->class->on_start);
    else if (event->type == INPUT_KEY && event->down && event->key == KEY_SELECT)
        press(self, self->class->on_select);
    else if (event->type == INPUT_KEY && event->down && is_remove_key(event))
        press(self, self->class->on_remove);
}

static void click(ListScreen *self) {
    SkinHit hit;
    if (!screen_skin_hit(self->skin, &hit))
        return;
    if (hit.list != self->class->list)
        press(self, hit.button);
    else if (hit.row == self->cursor->index)
        press(self, self->class->on_confirm);
    else
        move(self, hit.row - self->cursor->index);
}

static int button_of_key(const ListScreenClass *class, SDL_Scancode key) {
    for (size_t i = 0; i < G_N_ELEMENTS(class->shortcuts); i++)
        if (class->shortcuts[i].key == key)
            return class->shortcuts[i].button;
    return 0;
}

static bool event(Screen *screen, const SDL_Event *event) {
    ListScreen *self = (ListScreen *)screen;
    if (self->is_leaving)
        return false;
    if (event->type == SDL_KEYDOWN && !event->key.repeat)
        return press(self, button_of_key(self->class, event->key.keysym.scancode));
    if (event->type == SDL_CONTROLLERBUTTONDOWN && event->cbutton.button == SDL_CONTROLLER_BUTTON_X)
        return press(self, self->class->on_remove);
    if (event->type == SDL_MOUSEWHEEL)
        move(self, -event->wheel.y);
    else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT)
        click(self);
    else
        return false;
    return true;
}

static bool is_settled(const Screen *screen) {
    return scene_s(screen) >= SETTLED_S;
}

static void update(Screen *screen) {
    ListScreen *self = (ListScreen *)screen;
    self->class->update(self, scene_s(screen), app_is_headless(screen->app));
    if (self->is_leaving && app_seconds_since(screen->app, self->leaving_us) >=
                                screen_skin_info(self->skin)->fade_out_s)
        app_pop(screen->app);
}

static void draw(Screen *screen, DrawList *list) {
    ListScreen *self = (ListScreen *)screen;
    SkinValue *values = self->values;
    old_cursor_show(self->cursor, scene_s(screen), &values[self->class->list].list);
    values[SKIN_SCENE_TIMER] = skin_timer(scene_s(screen));
    values[SKIN_FADE_OUT_TIMER] =
        skin_timer(self->is_leaving ? app_seconds_since(screen->app, self->leaving_us) : -1);
    screen_skin_draw(self->skin, &(SkinState){.values = values}, list);
}

static void release(Screen *screen) {
    ListScreen *self = (ListScreen *)screen;
    self->class->clear(self);
    screen_skin_free(self->skin);
    g_free(self);
}

Screen *list_screen_open(ListScreen *screen, App *app, const ListScreenClass *class) {
    static const ScreenClass CLASS = {.update = update,
                                      .draw = draw,
                                      .event = event,
                                      .input = input,
                                      .shows_result = is_settled,
                                      .free = release};
    screen->screen = (Screen){.class = &CLASS, .app = app};
    screen->class = class;
    screen->skin = screen_skin_new(app, class->scene, MODE_7K);
    return &screen->screen;
}

void list_screen_leave(ListScreen *screen) {
    screen->is_leaving = true;
    screen->leaving_us = app_time_us(screen->screen.app);
}
