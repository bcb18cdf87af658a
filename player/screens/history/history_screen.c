#include "screens/history/history_screen.h"

#include "base/job_queue.h"
#include "library/table_store.h"
#include "screens/forget_screen.h"
#include "screens/history/history_view.h"
#include "screens/levels_screen.h"
#include "screens/play/play_screen.h"
#include "screens/play_sharing.h"
#include "screens/shmup/shmup_screen.h"
#include "settings/labels.h"

#include <glib/gi18n.h>
#include <math.h>

#define CHOSEN_NAME(field, ...) SKIN_TABLE_NAME(HISTORY_CHOSEN + (field), __VA_ARGS__)

static const SkinName ROW_TABLE[HISTORY_ROW_FIELD_COUNT] = {SKIN_TABLE(HISTORY_ROW_FIELDS)};
static const SkinName DOT_TABLE[HISTORY_DOT_FIELD_COUNT] = {SKIN_TABLE(HISTORY_DOT_FIELDS)};
static const SkinName FINDING_TABLE[HISTORY_FINDING_FIELD_COUNT] = {
    SKIN_TABLE(HISTORY_FINDING_FIELDS)};
static const SkinName NAMES[HISTORY_NAME_COUNT] = {
    SKIN_COMMON_NAMES, HISTORY_ROW_FIELDS(CHOSEN_NAME, ) SKIN_TABLE(HISTORY_NAMES)};

const SkinScene history_names = {
    .name = "history",
    .doc = "Past plays and runs. The names of a row also describe the chosen one.",
    .names = NAMES,
    .name_count = HISTORY_NAME_COUNT,
};

typedef struct {
    Screen screen;
    // The view that the screen opened with, and the other one once the player has asked for it.
    HistoryView *first, *second;
    HistoryView *shown;
    bool has_forgotten; // the views are out of date
    JobQueue *jobs;
    GPtrArray *tables; // for the level that a replay's skin shows; read by a job
} HistoryScreen;

static void show(HistoryScreen *self, HistoryView *view) {
    self->shown = view;
    screen_steer_list(&self->screen, history_view_cursor(view), HISTORY_PLAYS);
}

static void load_tables(void *data) {
    g_autoptr(LibraryConfig) config = library_config_new(NULL);
    ((HistoryScreen *)data)->tables = table_store_load(config, NULL);
}

static Screen *replay_screen(const HistoryScreen *self, HistoryRow row, GError **error) {
    App *app = self->screen.app;
    int64_t id = history_row_replay_id(row);
    if (row.run) {
        g_auto(SessionRequest) request = {0};
        return request_replay_run(&request, id, NULL, error) ? shmup_screen_new(app, &request)
                                                             : NULL;
    }
    g_auto(SessionRequest) request = {.source = SOURCE_REPLAY};
    if (!request_replay_play(&request, id, NULL, error))
        return NULL;
    job_queue_poll(self->jobs, true);
    ChartOrigin origin =
        chart_origin_in_tables(self->tables, NULL, request.chart->sha256, request.chart->md5);
    Screen *screen = play_screen_new(app, &request);
    ((SongScreen *)screen)->origin = origin;
    return screen;
}

static void watch(Screen *screen, int argument) {
    const HistoryScreen *self = (HistoryScreen *)screen;
    App *app = screen->app;
    const HistoryRow *row = history_view_chosen(self->shown);
    if (!row || !history_row_replay_id(*row))
        return;
    g_autoptr(GError) error = NULL;
    Screen *replay = replay_screen(self, *row, &error);
    if (replay)
        app_push(app, replay);
    else
        app_notify(app, "%s", error->message);
}

static bool can_share(const Screen *screen, int argument) {
    const HistoryRow *row = history_view_chosen(((const HistoryScreen *)screen)->shown);
    return row && history_row_replay_id(*row);
}

static void share(Screen *screen, int argument) {
    const HistoryScreen *self = (HistoryScreen *)screen;
    HistoryRow row = *history_view_chosen(self->shown);
    int64_t id = history_row_replay_id(row);
    play_sharing_start(screen->app, self->jobs,
                       row.run ? (ShareChoice){.run_id = id} : (ShareChoice){.play_id = id},
                       history_row_chart(row)->title);
}

// From all plays to the chosen one's chart, or from a chart to all plays; and back.
static void switch_lists(Screen *screen, int argument) {
    HistoryScreen *self = (HistoryScreen *)screen;
    const HistoryRow *row = history_view_chosen(self->first);
    bool from_one_chart = history_view_is_of_one_chart(self->first);
    if (self->shown == self->second) {
        show(self, self->first);
    } else if (from_one_chart || row) {
        history_view_free(self->second);
        self->second = history_view_new(from_one_chart ? NULL : history_row_chart(*row), row);
        show(self, self->second);
    }
}

static void turn_findings(Screen *screen, int argument) {
    history_view_turn_findings(((HistoryScreen *)screen)->shown);
}

static void open_levels(Screen *screen, int argument) {
    app_push(screen->app, levels_screen_new(screen->app));
}

static void forget(Screen *screen, int argument) {
    HistoryScreen *self = (HistoryScreen *)screen;
    app_push(screen->app, forget_screen_new(screen->app, history_view_chosen(self->shown),
                                            &self->has_forgotten));
}

static bool has_offset(const Screen *screen, int argument) {
    const Finding *bias = history_view_timing_bias(((const HistoryScreen *)screen)->shown);
    return bias &&
           lround(bias->offset_ms) !=
               g_ascii_strtoll(settings_text_in_mode(app_settings(screen->app),
                                                     SETTING_TIMING_AUDIO_OFFSET, bias->mode),
                               NULL, 10);
}

static void set_and_tell(App *app, Mode mode, SettingId id, const char *value) {
    Settings *settings = app_settings(app);
    Mode before = settings_use_mode(settings, mode);
    settings_set(settings, id, value, NULL);
    if (id == SETTING_PLAY_ORDER)
        settings_set_on(settings, SETTING_PLAY_ORDER_ON, true);
    g_autofree char *label = settings_value_label(settings, id);
    app_notify(app, "%s (%s): %s", _(setting_get(id)->label), setting_choice_label(mode_name(mode)),
               label);
    settings_use_mode(settings, before);
}

static void use_offset(Screen *screen, int argument) {
    const Finding *bias = history_view_timing_bias(((HistoryScreen *)screen)->shown);
    const Setting *offset = setting_get(SETTING_TIMING_AUDIO_OFFSET);
    g_autofree char *value =
        g_strdup_printf("%ld", lround(CLAMP(bias->offset_ms, offset->min, offset->max)));
    set_and_tell(screen->app, bias->mode, SETTING_TIMING_AUDIO_OFFSET, value);
}

// Whether its keys, and only they, were moved as whole lanes.
static bool has_order(const Screen *screen, int argument) {
    const HistoryRow *row = history_view_chosen(((const HistoryScreen *)screen)->shown);
    const char *lanes = row && row->entry ? row->entry->play.lanes : NULL;
    if (!lanes || g_str_equal(lanes, LANE_OPTION_NAMES[LANES_NORMAL]))
        return false;
    for (LaneOption option = LANES_S_RANDOM; option < LANES_COUNT; option++)
        if (strstr(lanes, LANE_OPTION_NAMES[option]))
            return false;
    return true;
}

static void use_order(Screen *screen, int argument) {
    const HistoryRow *row = history_view_chosen(((HistoryScreen *)screen)->shown);
    g_autoptr(GError) error = NULL;
    g_autoptr(ScoreDb) scores = scores_open_own(&error);
    g_autoptr(PlayRecord) play = scores ? scores_load_play(scores, row->entry->id, &error) : NULL;
    Mode mode = MODE_7K;
    if (error)
        app_notify(screen->app, "%s", error->message);
    else if (play && play->lane_order && play->chart.mode &&
             mode_from_name(play->chart.mode, &mode))
        set_and_tell(screen->app, mode, SETTING_PLAY_ORDER, play->lane_order);
}

static void go_back(Screen *screen, int argument) {
    HistoryScreen *self = (HistoryScreen *)screen;
    if (self->shown == self->second)
        show(self, self->first);
    else
        screen_leave(screen);
}

static const ScreenCommand COMMANDS[] = {
    {watch, .on = {ON_ACTION(CONFIRM), ON_BUTTON(HISTORY_WATCH)}},
    {go_back, .on = {ON_ACTION(BACK), ON_BUTTON(HISTORY_LEAVE)}},
    {switch_lists,
     .on = {ON_KEY(TAB), ON_ACTION(LEFT), ON_GAME_KEY(KEY_START), ON_BUTTON(HISTORY_SWITCH)}},
    {turn_findings, .on = {ON_KEY(F), ON_ACTION(RIGHT), ON_BUTTON(HISTORY_MORE_FINDINGS)}},
    {open_levels, .on = {ON_KEY(L), ON_GAME_KEY(KEY_SELECT), ON_BUTTON(HISTORY_LEVELS)}},
    {use_offset, .on = {ON_KEY(O), ON_LANE_KEY(5), ON_GAMEPAD(Y), ON_BUTTON(HISTORY_USE_OFFSET)},
     .is_enabled = has_offset},
    {use_order,
     .on = {ON_KEY(R), ON_LANE_KEY(7), ON_GAMEPAD(RIGHTSTICK), ON_BUTTON(HISTORY_USE_ORDER)},
     .is_enabled = has_order},
    {share, .on = {ON_KEY(E), ON_LANE_KEY(6), ON_GAMEPAD(LEFTSTICK), ON_BUTTON(HISTORY_SHARE)},
     .is_enabled = can_share},
    {forget, .on = {ON_KEY(DELETE), ON_LANE_KEY(3), ON_GAMEPAD(X), ON_BUTTON(HISTORY_FORGET)}},
};

static void read_again(HistoryScreen *self) {
    bool shows_first = self->shown == self->first;
    if (self->second)
        self->second = history_view_renew(self->second);
    self->first = history_view_renew(self->first);
    show(self, shows_first ? self->first : self->second);
    self->has_forgotten = false;
}

static void update(Screen *screen) {
    HistoryScreen *self = (HistoryScreen *)screen;
    if (self->has_forgotten)
        read_again(self);
    job_queue_poll(self->jobs, app_is_headless(screen->app));
    history_view_update(self->shown, app_is_headless(screen->app));
}

static void fill(Screen *screen, SkinValue *values) {
    HistoryView *view = ((HistoryScreen *)screen)->shown;
    memcpy(values + SKIN_FIRST_NAME, history_view_values(view) + SKIN_FIRST_NAME,
           (HISTORY_NAME_COUNT - SKIN_FIRST_NAME) * sizeof *values);
    values[HISTORY_HELD_DEVICE].number = app_held_device(screen->app);
    values[HISTORY_HAS_ORDER].on = has_order(screen, 0);
    values[HISTORY_HAS_OFFSET].on = has_offset(screen, 0);
    if (values[HISTORY_HAS_OFFSET].on)
        values[HISTORY_OFFSET].number = round(history_view_timing_bias(view)->offset_ms);
    int64_t moved_us = list_cursor_moved_us(history_view_cursor(view));
    values[HISTORY_CURSOR_MOVE] =
        app_timer(screen->app, moved_us == NOT_YET ? screen->opened_us : moved_us);
}

static void clear(Screen *screen) {
    HistoryScreen *self = (HistoryScreen *)screen;
    job_queue_free(self->jobs);
    g_ptr_array_unref(self->tables);
    history_view_free(self->second);
    history_view_free(self->first);
}

Screen *history_screen_new(App *app, const ChartRecord *chart) {
    static const ScreenClass CLASS = {
        .scene = &history_names,
        SCREEN_COMMANDS(COMMANDS),
        .result_after_s = 1,
        .fill = fill,
        .update = update,
        .clear = clear,
    };
    HistoryScreen *self = g_new0(HistoryScreen, 1);
    self->first = history_view_new(chart, NULL);
    self->jobs = job_queue_new("tables", JOBS_IN_ORDER);
    job_queue_add(self->jobs, load_tables, NULL, self);
    show(self, self->first);
    return screen_init(&self->screen, &CLASS, app);
}
