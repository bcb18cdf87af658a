#include "screens/levels_screen.h"

#include "base/job_queue.h"
#include "screens/table_levels.h"

#include <math.h>

// clang-format off
// A level on one day: a row of `levels` and of `days`. The chosen level's are names of the scene
// too, from LEVELS_CHOSEN on. The counts of lamps are in the order of Lamp.
#define LEVELS_ROW_FIELDS(NAME, ARRAY) \
    NAME(LEVELS_ROW_TABLE, SKIN_TEXT, "table", "The level's difficulty table, or for a `#PLAYLEVEL` its key mode.") \
    NAME(LEVELS_ROW_NAME, SKIN_TEXT, "level", "The level's name, such as sl3.") \
    NAME(LEVELS_ROW_DATE, SKIN_TEXT, "date", "The UTC day that the level's figures are for.") \
    NAME(LEVELS_ROW_CHARTS, SKIN_NUMBER, "charts", "The level's charts: all that a table lists, or those with a score.") \
    NAME(LEVELS_ROW_RATE, SKIN_NUMBER, "rate", "The mean of the best score rates of the level's charts, in percent; -1 if there is none.") \
    NAME(LEVELS_ROW_MISS_COUNT, SKIN_NUMBER, "miss_count", "The mean of the lowest BP of the level's charts; -1 if there is none.") \
    NAME(LEVELS_ROW_FAILED, SKIN_NUMBER, "failed_or_better", "The level's charts whose best lamp is at least `failed`.") \
    NAME(LEVELS_ROW_ASSIST, SKIN_NUMBER, "assist_or_better", "The level's charts whose best lamp is at least `assist`.") \
    NAME(LEVELS_ROW_EASY, SKIN_NUMBER, "easy_or_better", "The level's charts whose best lamp is at least `easy`.") \
    NAME(LEVELS_ROW_NORMAL, SKIN_NUMBER, "normal_or_better", "The level's charts whose best lamp is at least `normal`.") \
    NAME(LEVELS_ROW_HARD, SKIN_NUMBER, "hard_or_better", "The level's charts whose best lamp is at least `hard`.") \
    NAME(LEVELS_ROW_EXHARD, SKIN_NUMBER, "exhard_or_better", "The level's charts whose best lamp is at least `exhard`.") \
    NAME(LEVELS_ROW_FULL_COMBO, SKIN_NUMBER, "full_combo_or_better", "The level's charts whose best lamp is at least `full_combo`.") \
    NAME(LEVELS_ROW_PERFECT, SKIN_NUMBER, "perfect_or_better", "The level's charts whose best lamp is at least `perfect`.") \
    NAME(LEVELS_ROW_MAX, SKIN_NUMBER, "max_or_better", "The level's charts whose best lamp is at least `max`.")

#define LEVELS_NAMES(NAME, ARRAY) \
    NAME(LEVELS_LEVELS, SKIN_LIST, "levels", "The levels that have a lamp, as they stand.", SKIN_FIELDS(ROW_TABLE)) \
    NAME(LEVELS_LOADING, SKIN_FLAG, "loading", "The scores are being read.") \
    NAME(LEVELS_PROBLEM, SKIN_TEXT, "problem", "Why the scores could not be read.") \
    NAME(LEVELS_DAYS, SKIN_LIST, "days", "The chosen level on up to 12 days evenly apart, oldest first.", SKIN_FIELDS(ROW_TABLE)) \
    NAME(LEVELS_FIRST_DATE, SKIN_TEXT, "first_date", "The date of the first of `days`.") \
    NAME(LEVELS_RATE_HISTORY, SKIN_SERIES, "rate_history", "The chosen level's `rate` on each of `days`.") \
    NAME(LEVELS_RATE_LOW, SKIN_NUMBER, "rate_low", "The bottom of the graph `rate_history`.") \
    NAME(LEVELS_RATE_HIGH, SKIN_NUMBER, "rate_high", "The top of the graph `rate_history`.") \
    NAME(LEVELS_MISS_HISTORY, SKIN_SERIES, "miss_history", "The chosen level's `miss_count` on each of `days`.") \
    NAME(LEVELS_MISS_LOW, SKIN_NUMBER, "miss_low", "The bottom of the graph `miss_history`.") \
    NAME(LEVELS_MISS_HIGH, SKIN_NUMBER, "miss_high", "The top of the graph `miss_history`.") \
    NAME(LEVELS_HELD_DEVICE, SKIN_NUMBER, "held_device", "What the player touched last: 0 the keyboard, 1 a controller, 2 a gamepad.") \
    NAME(LEVELS_LEAVE, SKIN_BUTTON, "leave", "Leaves the screen.")
// clang-format on

SKIN_ENUM(LEVELS_ROW_FIELDS, 0, LEVELS_ROW_FIELD_COUNT);
G_STATIC_ASSERT(LEVELS_ROW_FAILED + LAMP_COUNT == LEVELS_ROW_MAX + 1);
enum { LEVELS_CHOSEN = SKIN_FIRST_NAME };
SKIN_ENUM(LEVELS_NAMES, LEVELS_CHOSEN + LEVELS_ROW_FIELD_COUNT, LEVELS_NAME_COUNT);

#define CHOSEN_NAME(field, ...) SKIN_TABLE_NAME(LEVELS_CHOSEN + (field), __VA_ARGS__)

static const SkinName ROW_TABLE[LEVELS_ROW_FIELD_COUNT] = {SKIN_TABLE(LEVELS_ROW_FIELDS)};
static const SkinName NAMES[LEVELS_NAME_COUNT] = {
    SKIN_COMMON_NAMES, LEVELS_ROW_FIELDS(CHOSEN_NAME, ) SKIN_TABLE(LEVELS_NAMES)};

const SkinScene levels_names = {
    .name = "levels",
    .doc = "Lamps, BP and score rate by level over time. The names of a row also describe the "
           "chosen one.",
    .names = NAMES,
    .name_count = LEVELS_NAME_COUNT,
};

enum { AXIS_STEP = 2 }; // an axis ends on multiples of this, so that its middle is whole

typedef struct {
    float values[LEVEL_MOST_POINTS], positions[LEVEL_MOST_POINTS];
} Line;

typedef struct {
    Screen screen;
    JobQueue *worker;
    Levels *levels; // the worker's until it is done; NULL after an error
    GError *error;

    ListCursor cursor;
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
        fields[LEVELS_ROW_FAILED + lamp].number = charts;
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

static void update(Screen *screen) {
    job_queue_poll(((LevelsScreen *)screen)->worker, app_is_headless(screen->app));
}

static void fill(Screen *screen, SkinValue *values) {
    LevelsScreen *self = (LevelsScreen *)screen;
    values[LEVELS_HELD_DEVICE].number = app_held_device(screen->app);
    if (self->cursor.count == 0)
        return;
    const Level *level = level_at(self, self->cursor.index);
    fill_level(self, self->cursor.index, &values[LEVELS_CHOSEN]);
    show_line(&self->rates, level, offsetof(LevelPoint, score_rate), &values[LEVELS_RATE_HISTORY]);
    show_line(&self->misses, level, offsetof(LevelPoint, bp), &values[LEVELS_MISS_HISTORY]);
}

static void read_levels(void *data) {
    LevelsScreen *self = data;
    g_autoptr(ScoreDb) scores = scores_open_own(&self->error);
    g_autoptr(Timeline) timeline =
        scores ? timeline_load(scores, &(ScoreFilter){0}, &self->error) : NULL;
    if (!timeline)
        return;
    self->levels = table_levels_load();
    levels_measure(self->levels, timeline);
}

static void take_levels(void *data) {
    LevelsScreen *self = data;
    self->screen.values[LEVELS_LOADING].on = false;
    if (!self->levels) {
        self->screen.values[LEVELS_PROBLEM].text = self->error->message;
        return;
    }
    const GArray *days = self->levels->all->points;
    for (guint day = 0; day < days->len; day++) {
        int64_t time = g_array_index(days, LevelPoint, day).time;
        self->dates[day] = time ? timeline_format_time(time, "%F") : NULL;
    }
    list_cursor_reset(&self->cursor, (int)self->levels->list->len, 0);
    self->screen.values[LEVELS_FIRST_DATE].text = self->dates[0];
    self->screen.values[LEVELS_LEVELS].list = (SkinList){.fill_row = fill_level, .data = self};
    self->screen.values[LEVELS_DAYS].list =
        (SkinList){.count = self->cursor.count ? (int)days->len : 0,
                   .selected = -1,
                   .fill_row = fill_day,
                   .data = self};
}

static void leave(Screen *screen, int argument) {
    screen_leave(screen);
}

static const ScreenCommand COMMANDS[] = {
    {leave, .on = {ON_ACTION(BACK), ON_KEY(L), ON_GAME_KEY(KEY_SELECT), ON_BUTTON(LEVELS_LEAVE)}},
};

static void clear(Screen *screen) {
    LevelsScreen *self = (LevelsScreen *)screen;
    job_queue_poll(self->worker, true);
    job_queue_free(self->worker);
    for (int day = 0; day < LEVEL_MOST_POINTS; day++)
        g_free(self->dates[day]);
    levels_free(self->levels);
    g_clear_error(&self->error);
}

Screen *levels_screen_new(App *app) {
    static const ScreenClass CLASS = {
        .scene = &levels_names,
        SCREEN_COMMANDS(COMMANDS),
        .result_after_s = 1,
        .fill = fill,
        .update = update,
        .clear = clear,
    };
    LevelsScreen *self = g_new0(LevelsScreen, 1);
    screen_init(&self->screen, &CLASS, app);
    self->cursor.never_wraps = true;
    screen_steer_list(&self->screen, &self->cursor, LEVELS_LEVELS);
    self->screen.values[LEVELS_LOADING].on = true;
    self->worker = job_queue_new("levels", JOBS_IN_ORDER);
    job_queue_add(self->worker, read_levels, take_levels, self);
    return &self->screen;
}
