#include "screens/history/levels_screen.h"

#include "base/job_queue.h"
#include "screens/history/list_screen.h"
#include "screens/history/table_levels.h"
#include "screens/names/levels_names.h"

#include <math.h>

enum { AXIS_STEP = 2 }; // an axis ends on multiples of this, so that its middle is whole

typedef struct {
    float values[LEVEL_MOST_POINTS], positions[LEVEL_MOST_POINTS];
} Line;

typedef struct {
    ListScreen list;
    JobQueue *worker;
    Levels *levels; // the worker's until it is done; NULL after an error
    GError *error;

    OldCursor cursor;
    SkinValue values[LEVELS_NAME_COUNT];
    char *dates[LEVEL_MOST_POINTS]; // every level has the same days
    Line rates, misses;
} LevelsScreen;

static const Level *level_at(const LevelsScreen *self, int row) {
    return self->levels->list->pdata[row];
}

static void fill_point(const LevelsScreen *self, const Level *level, int day, SkinValue *fields) {
    LevelPoint point = g_array_index(level->points, LevelPoint, day);
    fields[LEVELS_ROW_TABLE].text = level->table;
    fields[LEVELS_ROW_NAME].text = level->name;
    fields[LEVELS_ROW_DATE].text = self->dates[day];
    fields[LEVELS_ROW_CHARTS].number = level->charts;
    fields[LEVELS_ROW_RATE].number = isnan(point.score_rate) ? -1 : point.score_rate;
    fields[LEVELS_ROW_MISS_COUNT].number = isnan(point.bp) ? -1 : point.bp;
    for (int lamp = LAMP_COUNT - 1, charts = 0; lamp >= 0; lamp--) {
        charts += point.lamps[lamp];
        fields[LEVELS_ROW_OR_BETTER + lamp].number = charts;
    }
}

static void fill_level(void *data, int row, SkinValue *fields) {
    const Level *level = level_at(data, row);
    fill_point(data, level, (int)level->points->len - 1, fields);
}

static void fill_day(void *data, int row, SkinValue *fields) {
    const LevelsScreen *self = data;
    fill_point(self, level_at(self, self->cursor.index), row, fields);
}

// Sets a series, and the two names after it to the ends of its axis.
static void show_line(Line *line, const Level *level, size_t member, SkinValue *names) {
    SkinSeries series = {line->values, line->positions, 0, INFINITY, 0};
    int days = (int)level->points->len;
    for (int day = 0; day < days; day++) {
        const LevelPoint *point = &g_array_index(level->points, LevelPoint, day);
        float value = (float)G_STRUCT_MEMBER(double, point, member);
        if (isnan(value))
            continue;
        line->values[series.count] = value;
        line->positions[series.count++] = days > 1 ? (float)day / (float)(days - 1) : 0.5F;
        series.min = fminf(series.min, floorf(value / AXIS_STEP) * AXIS_STEP);
        series.max = fmaxf(series.max, ceilf(value / AXIS_STEP) * AXIS_STEP);
    }
    series.min = fmaxf(fminf(series.min, series.max - AXIS_STEP), 0);
    series.max = fmaxf(series.max, AXIS_STEP);
    names[0].series = series;
    names[1].number = series.min;
    names[2].number = series.max;
}

static void update(ListScreen *list, double time_s, bool wait) {
    LevelsScreen *self = (LevelsScreen *)list;
    job_queue_poll(self->worker, wait);
    if (self->cursor.count == 0)
        return;
    const Level *level = level_at(self, self->cursor.index);
    SkinValue *values = self->values;
    fill_level(self, self->cursor.index, &values[LEVELS_CHOSEN]);
    show_line(&self->rates, level, offsetof(LevelPoint, score_rate), &values[LEVELS_RATE_HISTORY]);
    show_line(&self->misses, level, offsetof(LevelPoint, bp), &values[LEVELS_MISS_HISTORY]);
}

static void read_levels(void *data) {
    LevelsScreen *self = data;
    g_autofree char *path = scores_default_path();
    g_autoptr(ScoreDb) scores = scores_open(path, &self->error);
    g_autoptr(Timeline) timeline =
        scores ? timeline_load(scores, &(ScoreFilter){0}, &self->error) : NULL;
    if (!timeline)
        return;
    self->levels = table_levels_load();
    levels_measure(self->levels, timeline);
}

static void take_levels(void *data) {
    LevelsScreen *self = data;
    self->values[LEVELS_LOADING].on = false;
    if (!self->levels) {
        self->values[LEVELS_PROBLEM].text = self->error->message;
        return;
    }
    const GArray *days = self->levels->all->points;
    for (guint day = 0; day < days->len; day++) {
        int64_t time = g_array_index(days, LevelPoint, day).time;
        self->dates[day] = time ? timeline_format_time(time, "%F") : NULL;
    }
    self->cursor.count = (int)self->levels->list->len;
    self->values[LEVELS_FIRST_DATE].text = self->dates[0];
    self->values[LEVELS_LEVELS].list = (SkinList){.fill_row = fill_level, .data = self};
    self->values[LEVELS_DAYS].list = (SkinList){.count = self->cursor.count ? (int)days->len : 0,
                                                .selected = -1,
                                                .fill_row = fill_day,
                                                .data = self};
}

static void press(ListScreen *list, int button) {
    if (button == LEVELS_LEAVE)
        list_screen_leave(list);
}

static void clear(ListScreen *list) {
    LevelsScreen *self = (LevelsScreen *)list;
    job_queue_poll(self->worker, true);
    job_queue_free(self->worker);
    for (int day = 0; day < LEVEL_MOST_POINTS; day++)
        g_free(self->dates[day]);
    levels_free(self->levels);
    g_clear_error(&self->error);
}

Screen *levels_screen_new(App *app) {
    static const ListScreenClass CLASS = {
        .scene = &levels_names,
        .list = LEVELS_LEVELS,
        .on_back = LEVELS_LEAVE,
        .on_select = LEVELS_LEAVE,
        .shortcuts = {{SDL_SCANCODE_L, LEVELS_LEAVE}},
        .press = press,
        .update = update,
        .clear = clear,
    };
    LevelsScreen *self = g_new0(LevelsScreen, 1);
    self->list.values = self->values;
    self->list.cursor = &self->cursor;
    self->values[LEVELS_LOADING].on = true;
    self->worker = job_queue_new("levels", JOBS_IN_ORDER);
    job_queue_add(self->worker, read_levels, take_levels, self);
    return list_screen_open(&self->list, app, &CLASS);
}
