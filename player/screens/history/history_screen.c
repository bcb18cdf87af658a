#include "screens/history/history_screen.h"

#include "screens/app/screen_skin.h"
#include "screens/history/history_view.h"
#include "screens/play/play_screen.h"
#include "screens/shmup/shmup_screen.h"

#include <SDL.h>

enum { PAGE_ROWS = 10 };
static const double SETTLED_S = 1; // a skin gets this long for its entrance before a shot

typedef struct {
    Screen screen;
    ScreenSkin *skin;
    // The list that the screen opened with, and the other one once the player has asked for it.
    HistoryView *first, *second;
    HistoryView *shown;
    bool is_leaving;
    int64_t leaving_us;
} HistoryScreen;

static double scene_s(const Screen *screen) {
    return app_seconds_since(screen->app, screen->opened_us);
}

static void leave(HistoryScreen *self) {
    self->is_leaving = true;
    self->leaving_us = app_time_us(self->screen.app);
}

static Screen *replay_screen(App *app, HistoryRow row, GError **error) {
    int64_t id = history_row_replay_id(row);
    if (row.run) {
        g_auto(RunRequest) request = {0};
        return run_request_replay(&request, id, error) ? shmup_screen_new(app, &request) : NULL;
    }
    g_auto(PlayRequest) request = {.source = SOURCE_REPLAY};
    return play_request_replay(&request, id, NULL, error) ? play_screen_new(app, &request) : NULL;
}

static void watch(HistoryScreen *self) {
    App *app = self->screen.app;
    const HistoryRow *row = history_view_chosen(self->shown);
    if (!row || !history_row_replay_id(*row))
        return;
    g_autoptr(GError) error = NULL;
    Screen *replay = replay_screen(app, *row, &error);
    if (replay)
        app_push(app, replay);
    else
        app_notify(app, "%s", error->message);
}

// From all plays to the chosen one's chart, or from a chart to all plays; and back.
static void switch_lists(HistoryScreen *self) {
    const HistoryRow *row = history_view_chosen(self->first);
    bool from_one_chart = history_view_values(self->first)[HISTORY_ONE_CHART].on;
    if (self->shown == self->second) {
        self->shown = self->first;
    } else if (from_one_chart || row) {
        history_view_free(self->second);
        self->shown = self->second =
            history_view_new(from_one_chart ? NULL : history_row_chart(*row), row);
    }
}

static void press(HistoryScreen *self, int button) {
    if (button == HISTORY_WATCH)
        watch(self);
    else if (button == HISTORY_SWITCH)
        switch_lists(self);
    else if (button == HISTORY_MORE_FINDINGS)
        history_view_turn_findings(self->shown);
    else if (button == HISTORY_LEAVE && self->shown == self->second)
        self->shown = self->first;
    else if (button == HISTORY_LEAVE)
        leave(self);
}

static void move(HistoryScreen *self, int rows) {
    history_view_set_cursor(self->shown, history_view_cursor(self->shown) + rows);
}

static void input(Screen *screen, const InputEvent *event) {
    static const struct {
        int rows, button;
    } EFFECTS[] = {
        [ACTION_UP] = {.rows = -1},
        [ACTION_DOWN] = {.rows = 1},
        [ACTION_PAGE_UP] = {.rows = -PAGE_ROWS},
        [ACTION_PAGE_DOWN] = {.rows = PAGE_ROWS},
        [ACTION_FIRST] = {.rows = -G_MAXINT / 2},
        [ACTION_LAST] = {.rows = G_MAXINT / 2},
        [ACTION_LEFT] = {.button = HISTORY_SWITCH},
        [ACTION_RIGHT] = {.button = HISTORY_MORE_FINDINGS},
        [ACTION_CONFIRM] = {.button = HISTORY_WATCH},
        [ACTION_BACK] = {.button = HISTORY_LEAVE},
    };
    HistoryScreen *self = (HistoryScreen *)screen;
    if (self->is_leaving)
        return;
    if (event->type == INPUT_KEY && event->down &&
        (event->key == KEY_START || event->key == KEY_SELECT))
        press(self, event->key == KEY_START ? HISTORY_SWITCH : HISTORY_MORE_FINDINGS);
    if (event->type != INPUT_ACTION)
        return;
    move(self, EFFECTS[event->action].rows);
    if (!event->is_repeat)
        press(self, EFFECTS[event->action].button);
}

static void click(HistoryScreen *self) {
    SkinHit hit;
    if (!screen_skin_hit(self->skin, &hit))
        return;
    if (hit.list != HISTORY_PLAYS)
        press(self, hit.button);
    else if (hit.row == history_view_cursor(self->shown))
        watch(self);
    else
        history_view_set_cursor(self->shown, hit.row);
}

static bool event(Screen *screen, const SDL_Event *event) {
    HistoryScreen *self = (HistoryScreen *)screen;
    bool is_press = event->type == SDL_KEYDOWN && !event->key.repeat;
    if (self->is_leaving)
        return false;
    if (event->type == SDL_MOUSEWHEEL)
        move(self, -event->wheel.y);
    else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT)
        click(self);
    else if (is_press && event->key.keysym.scancode == SDL_SCANCODE_TAB)
        press(self, HISTORY_SWITCH);
    else if (is_press && event->key.keysym.scancode == SDL_SCANCODE_F)
        press(self, HISTORY_MORE_FINDINGS);
    else
        return false;
    return true;
}

static bool is_settled(const Screen *screen) {
    return scene_s(screen) >= SETTLED_S;
}

static void update(Screen *screen) {
    HistoryScreen *self = (HistoryScreen *)screen;
    history_view_update(self->shown, scene_s(screen), app_is_headless(screen->app));
    if (self->is_leaving && app_seconds_since(screen->app, self->leaving_us) >=
                                screen_skin_info(self->skin)->fade_out_s)
        app_pop(screen->app);
}

static void draw(Screen *screen, DrawList *list) {
    HistoryScreen *self = (HistoryScreen *)screen;
    SkinValue *values = history_view_values(self->shown);
    values[SKIN_SCENE_TIMER] = skin_timer(scene_s(screen));
    values[SKIN_FADE_OUT_TIMER] =
        skin_timer(self->is_leaving ? app_seconds_since(screen->app, self->leaving_us) : -1);
    screen_skin_draw(self->skin, &(SkinState){.values = values}, list);
}

static void release(Screen *screen) {
    HistoryScreen *self = (HistoryScreen *)screen;
    history_view_free(self->second);
    history_view_free(self->first);
    screen_skin_free(self->skin);
    g_free(self);
}

Screen *history_screen_new(App *app, const ChartRecord *chart) {
    static const ScreenClass CLASS = {.update = update,
                                      .draw = draw,
                                      .event = event,
                                      .input = input,
                                      .shows_result = is_settled,
                                      .free = release};
    HistoryScreen *self = g_new0(HistoryScreen, 1);
    self->screen = (Screen){.class = &CLASS, .app = app};
    self->skin = screen_skin_new(app, &history_names, MODE_7K);
    self->shown = self->first = history_view_new(chart, NULL);
    return &self->screen;
}
