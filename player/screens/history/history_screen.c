#include "screens/history/history_screen.h"

#include "screens/history/forget_screen.h"
#include "screens/history/history_view.h"
#include "screens/history/levels_screen.h"
#include "screens/history/list_screen.h"
#include "screens/play/play_screen.h"
#include "screens/shmup/shmup_screen.h"

typedef struct {
    ListScreen list;
    // The view that the screen opened with, and the other one once the player has asked for it.
    HistoryView *first, *second;
    HistoryView *shown;
    bool has_forgotten; // the views are out of date
} HistoryScreen;

static void show(HistoryScreen *self, HistoryView *view) {
    self->shown = view;
    self->list.values = history_view_values(view);
    self->list.cursor = history_view_cursor(view);
}

static Screen *replay_screen(App *app, HistoryRow row, GError **error) {
    int64_t id = history_row_replay_id(row);
    if (row.run) {
        g_auto(SessionRequest) request = {0};
        return request_replay_run(&request, id, error) ? shmup_screen_new(app, &request) : NULL;
    }
    g_auto(SessionRequest) request = {.source = SOURCE_REPLAY};
    return request_replay_play(&request, id, NULL, error) ? play_screen_new(app, &request) : NULL;
}

static void watch(HistoryScreen *self) {
    App *app = self->list.screen.app;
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
        show(self, self->first);
    } else if (from_one_chart || row) {
        history_view_free(self->second);
        self->second = history_view_new(from_one_chart ? NULL : history_row_chart(*row), row);
        show(self, self->second);
    }
}

static void press(ListScreen *list, int button) {
    HistoryScreen *self = (HistoryScreen *)list;
    if (button == HISTORY_WATCH)
        watch(self);
    else if (button == HISTORY_SWITCH)
        switch_lists(self);
    else if (button == HISTORY_MORE_FINDINGS)
        history_view_turn_findings(self->shown);
    else if (button == HISTORY_LEVELS)
        app_push(list->screen.app, levels_screen_new(list->screen.app));
    else if (button == HISTORY_FORGET)
        app_push(list->screen.app,
                 forget_screen_new(list->screen.app, history_view_chosen(self->shown),
                                   &self->has_forgotten));
    else if (button == HISTORY_LEAVE && self->shown == self->second)
        show(self, self->first);
    else if (button == HISTORY_LEAVE)
        list_screen_leave(list);
}

static void read_again(HistoryScreen *self) {
    bool shows_first = self->shown == self->first;
    if (self->second)
        self->second = history_view_renew(self->second);
    self->first = history_view_renew(self->first);
    show(self, shows_first ? self->first : self->second);
    self->has_forgotten = false;
}

static void update(ListScreen *list, double time_s, bool wait) {
    HistoryScreen *self = (HistoryScreen *)list;
    if (self->has_forgotten)
        read_again(self);
    history_view_update(self->shown, time_s, wait);
}

static void clear(ListScreen *list) {
    HistoryScreen *self = (HistoryScreen *)list;
    history_view_free(self->second);
    history_view_free(self->first);
}

Screen *history_screen_new(App *app, const ChartRecord *chart) {
    static const ListScreenClass CLASS = {
        .scene = &history_names,
        .list = HISTORY_PLAYS,
        .on_confirm = HISTORY_WATCH,
        .on_back = HISTORY_LEAVE,
        .on_left = HISTORY_SWITCH,
        .on_right = HISTORY_MORE_FINDINGS,
        .on_start = HISTORY_SWITCH,
        .on_select = HISTORY_LEVELS,
        .on_remove = HISTORY_FORGET,
        .shortcuts = {{SDL_SCANCODE_DELETE, HISTORY_FORGET},
                      {SDL_SCANCODE_TAB, HISTORY_SWITCH},
                      {SDL_SCANCODE_F, HISTORY_MORE_FINDINGS},
                      {SDL_SCANCODE_L, HISTORY_LEVELS}},
        .press = press,
        .update = update,
        .clear = clear,
    };
    HistoryScreen *self = g_new0(HistoryScreen, 1);
    self->first = history_view_new(chart, NULL);
    show(self, self->first);
    return list_screen_open(&self->list, app, &CLASS);
}
