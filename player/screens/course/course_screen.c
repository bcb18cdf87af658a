#include "screens/course/course_screen.h"

#include "screens/course/course_attempt.h"
#include "screens/course/course_values.h"
#include "screens/play/play_screen.h"
#include "screens/play/score_series.h"
#include "screens/result/result_screen.h"

// clang-format off
#define COURSE_NAMES(NAME, ARRAY) \
    NAME(COURSE_TITLE, SKIN_TEXT, "title", "The course's name.") \
    NAME(COURSE_TABLE, SKIN_TEXT, "table", "The difficulty table that the course is from.") \
    SHARED_COURSE_NAMES(NAME, COURSE) \
    NAME(COURSE_IS_OVER, SKIN_FLAG, "over", "The course has been cleared or failed.") \
    NAME(COURSE_IS_CLEARED, SKIN_FLAG, "cleared", "Every chart has been cleared.") \
    NAME(COURSE_IS_AUTO, SKIN_FLAG, "auto", "The course is an autoplay.") \
    NAME(COURSE_STARTS_IN, SKIN_NUMBER, "starts_in", "Seconds until the next chart.") \
    NAME(COURSE_LAMP, SKIN_NUMBER, "lamp", "The attempt's lamp: 0 until it is over, then 1 failed to 9 max.") \
    NAME(COURSE_TROPHY, SKIN_TEXT, "trophy", "The hardest trophy earned, or nothing.") \
    NAME(COURSE_EX_SCORE, SKIN_NUMBER, "ex_score", "The EX score so far.") \
    NAME(COURSE_MAX_EX_SCORE, SKIN_NUMBER, "max_ex_score", "The highest EX score that the whole course gives.") \
    NAME(COURSE_TOTAL_NOTES, SKIN_NUMBER, "total_notes", "The notes in the whole course.") \
    NAME(COURSE_PGREAT, SKIN_NUMBER, "pgreat", "How many PGREATs there have been.") \
    NAME(COURSE_GREAT, SKIN_NUMBER, "great", "How many GREATs there have been.") \
    NAME(COURSE_GOOD, SKIN_NUMBER, "good", "How many GOODs there have been.") \
    NAME(COURSE_BAD, SKIN_NUMBER, "bad", "How many BADs there have been.") \
    NAME(COURSE_POOR, SKIN_NUMBER, "poor", "How many POORs there have been, empty ones included.") \
    NAME(COURSE_EMPTY_POOR, SKIN_NUMBER, "empty_poor", "POORs for a press that took no note.") \
    NAME(COURSE_COMBO_BREAKS, SKIN_NUMBER, "combo_breaks", "BADs and missed notes.", .alias = "cbrk") \
    ARRAY(COURSE_EARLY, GRADE_COUNT, SKIN_NUMBER, "early", "Early presses of each grade: 0 PGREAT, 1 GREAT, 2 GOOD, 3 BAD, 4 POOR, empty ones included, 5 the empty ones alone.") \
    ARRAY(COURSE_LATE, GRADE_COUNT, SKIN_NUMBER, "late", "Late presses of each grade. A missed note is late.") \
    NAME(COURSE_MISS_COUNT, SKIN_NUMBER, "miss_count", "BP so far; at the end, the notes not reached too.") \
    NAME(COURSE_MAX_COMBO, SKIN_NUMBER, "max_combo", "The longest combo, across charts.") \
    NAME(COURSE_GAUGE, SKIN_NUMBER, "gauge", "The gauge, in percent.", .alias = "gauge_percent") \
    NAME(COURSE_GAUGE_BORDER, SKIN_NUMBER, "gauge_border", "The `gauge` that clears; 0 for one that only has to survive.") \
    NAME(COURSE_GAUGE_HISTORY, SKIN_SERIES, "gauge_history", "The gauge through all the charts, as far as they have been played.") \
    NAME(COURSE_CHART_ENDS, SKIN_SERIES, "chart_ends", "Where each chart ends across `gauge_history`, 0 to 1.") \
    NAME(COURSE_HAS_BEST, SKIN_FLAG, "has_best", "The course has been tried before.") \
    NAME(COURSE_BEST_LAMP, SKIN_NUMBER, "best_lamp", "The best earlier attempt's lamp.") \
    NAME(COURSE_BEST_EX_SCORE, SKIN_NUMBER, "best_ex_score", "The best earlier attempt's EX score.") \
    NAME(COURSE_BEST_MISS_COUNT, SKIN_NUMBER, "best_miss_count", "The best earlier attempt's BP; -1 for none.") \
    NAME(COURSE_BEST_MAX_COMBO, SKIN_NUMBER, "best_max_combo", "The best earlier attempt's longest combo; -1 for none.") \
    NAME(COURSE_SAVE_PROBLEM, SKIN_TEXT, "save_problem", "Why the result is not in the database, or nothing.") \
    NAME(COURSE_PICTURE_KEY, SKIN_TEXT, "picture_key", "The control that saves a picture of the screen.") \
    NAME(COURSE_SAVE_PICTURE, SKIN_BUTTON, "save_picture", "Saves a picture of the screen.") \
    NAME(COURSE_CONTINUE, SKIN_BUTTON, "continue", "Starts the next chart, or leaves at the end.") \
    NAME(COURSE_LEAVE, SKIN_BUTTON, "leave", "Gives the course up.")
// clang-format on

SKIN_ENUM(COURSE_NAMES, PLAYER_NAMES_END, COURSE_NAME_COUNT);
static const SkinName NAMES[COURSE_NAME_COUNT] = {
    SKIN_COMMON_NAMES, SKIN_TABLE(OPTION_NAMES) SKIN_TABLE(CLOCK_NAMES) SKIN_TABLE(COURSE_NAMES)};

const SkinScene course_names = {
    .name = "course",
    .doc = "A course, before each of its charts and at its end.",
    .names = NAMES,
    .name_count = COURSE_NAME_COUNT,
};

typedef struct {
    Screen screen;
    const ListingRow *row;
    const GPtrArray *tables;
    CourseAttempt *attempt;
    char *constraints;
    WallClock clock;
    bool has_announced_end;
    float *chart_ends, *gauge, *gauge_positions; // for the series
} CourseScreen;

static void go_on(Screen *screen, int argument) {
    CourseScreen *self = (CourseScreen *)screen;
    App *app = screen->app;
    if (course_attempt_is_over(self->attempt)) {
        app_pop(app);
        return;
    }
    g_auto(SessionRequest) request = course_attempt_next_request(self->attempt);
    ChartOrigin origin = chart_origin_in_tables(self->tables, self->row->table,
                                                request.chart->sha256, request.chart->md5);
    origin.course = screen->values[COURSE_CHARTS].list;
    origin.course.selected = self->attempt->score.charts_played;
    Screen *play = play_screen_new(app, &request);
    ((SongScreen *)play)->origin = origin;
    app_push(app, play);
}

// Giving up part-way shows what has been stored before it leaves.
static void leave(Screen *screen, int argument) {
    CourseScreen *self = (CourseScreen *)screen;
    if (course_attempt_is_over(self->attempt) || self->attempt->score.charts_played == 0)
        app_pop(screen->app);
    else
        course_attempt_end(self->attempt);
}

static const ScreenCommand COMMANDS[] = {
    {go_on, .on = {ON_ACTION(CONFIRM), ON_BUTTON(COURSE_CONTINUE)}},
    {leave, .on = {ON_ACTION(BACK), ON_BUTTON(COURSE_LEAVE)}},
    SAVE_PICTURE_COMMAND(COURSE_SAVE_PICTURE),
};

static void update(Screen *screen) {
    CourseScreen *self = (CourseScreen *)screen;
    course_attempt_update(self->attempt);
    if (course_attempt_is_over(self->attempt) && !self->has_announced_end) {
        bool has_passed = course_score_lamp(&self->attempt->score) != LAMP_FAILED;
        app_play_sound(screen->app, has_passed ? MENU_SOUND_COURSE_CLEAR : MENU_SOUND_COURSE_FAIL);
        self->has_announced_end = true;
    }
    if (!course_attempt_is_over(self->attempt) && screen_seconds(screen) >= COURSE_BREAK_S)
        go_on(screen, 0);
}

static void fill_chart(void *data, int index, SkinValue *fields) {
    const CourseScreen *self = data;
    const GArray *results = self->attempt->chart_results;
    course_values_chart(self->row, index, fields);
    if ((guint)index >= results->len)
        return;
    const CourseChartResult *result = &g_array_index(results, CourseChartResult, index);
    fields[COURSE_CHART_IS_PLAYED].on = true;
    fields[COURSE_CHART_IS_CLEARED].on = result->is_cleared;
    fields[COURSE_CHART_EX_SCORE].number = result->ex_score;
    fields[COURSE_CHART_MISS_COUNT].number = result->bp;
    fields[COURSE_CHART_GAUGE].number = result->gauge;
}

static void fill_trophy(void *data, int index, SkinValue *fields) {
    const CourseScreen *self = data;
    const TableTrophy *trophy = &g_array_index(self->row->course->trophies, TableTrophy, index);
    const CourseScore *score = &self->attempt->score;
    course_values_trophy(
        trophy,
        course_attempt_is_over(self->attempt) &&
            table_trophy_is_earned(trophy, score->notes, score->ex_score, score->bp),
        fields);
}

static void fill_counts(const CourseAttempt *attempt, SkinValue *values) {
    int grades[GRADE_COUNT] = {0}, early[GRADE_COUNT] = {0}, late[GRADE_COUNT] = {0};
    for (guint i = 0; i < attempt->chart_results->len; i++) {
        const CourseChartResult *result =
            &g_array_index(attempt->chart_results, CourseChartResult, i);
        for (Grade grade = 0; grade < GRADE_COUNT; grade++) {
            grades[grade] += result->totals.grades[grade];
            early[grade] += result->trace.early[grade];
            late[grade] += result->trace.late[grade];
        }
    }
    score_series_set_counts(&values[COURSE_PGREAT], grades);
    score_series_set_counts(&values[COURSE_EARLY], early);
    score_series_set_counts(&values[COURSE_LATE], late);
    values[COURSE_COMBO_BREAKS].number = grades[GRADE_BAD] + grades[GRADE_POOR];
}

static void fill_gauge(CourseScreen *self, SkinValue *values) {
    const GArray *results = self->attempt->chart_results;
    int count = 0;
    for (guint i = 0; i < results->len; i++) {
        const CourseChartResult *result = &g_array_index(results, CourseChartResult, i);
        float start = i > 0 ? self->chart_ends[i - 1] : 0, span = self->chart_ends[i] - start;
        for (int point = 0; point < result->trace.point_count; point++, count++) {
            self->gauge[count] = result->trace.gauge[point];
            self->gauge_positions[count] = start + span * result->trace.positions[point];
        }
        values[OPTION_GAUGE_TYPE].number = result->gauge_kind;
        values[COURSE_GAUGE_BORDER].number = result->trace.border;
    }
    values[COURSE_GAUGE_HISTORY].series =
        (SkinSeries){self->gauge, self->gauge_positions, count, .max = 100};
}

static void fill(Screen *screen, SkinValue *values) {
    CourseScreen *self = (CourseScreen *)screen;
    const CourseAttempt *attempt = self->attempt;
    const CourseRecord *record = &attempt->record;
    bool is_over = course_attempt_is_over(attempt);
    values[COURSE_CHARTS].list.selected = is_over ? -1 : attempt->score.charts_played;
    values[COURSE_IS_OVER].on = is_over;
    values[COURSE_STARTS_IN].number = is_over ? 0 : MAX(COURSE_BREAK_S - screen_seconds(screen), 0);
    values[COURSE_LAMP].number = is_over ? course_score_lamp(&attempt->score) + 1 : 0;
    values[COURSE_PICTURE_KEY].text = result_screen_picture_key(screen);
    values[COURSE_TROPHY].text = record->trophy;
    values[COURSE_EX_SCORE].number = record->ex_score;
    values[COURSE_MAX_EX_SCORE].number = record->max_ex_score;
    values[COURSE_MISS_COUNT].number = record->bp;
    values[COURSE_MAX_COMBO].number = record->max_combo;
    values[COURSE_GAUGE].number = record->gauge;
    values[COURSE_SAVE_PROBLEM].text = attempt->saved.message;
    values[COURSE_IS_CLEARED].on = is_over && course_score_lamp(&attempt->score) != LAMP_FAILED;
    player_values_set_options(values, &attempt->options);
    player_values_set_settings(values, app_settings(screen->app));
    player_values_set_clock(values, &self->clock, screen->app);
    fill_counts(attempt, values);
    fill_gauge(self, values);
}

static void rescue(Screen *screen) {
    g_clear_pointer(&((CourseScreen *)screen)->attempt, course_attempt_free);
}

static void clear(Screen *screen) {
    CourseScreen *self = (CourseScreen *)screen;
    rescue(screen);
    g_free(self->constraints);
    g_free(self->chart_ends);
    g_free(self->gauge);
    g_free(self->gauge_positions);
}

// Each chart's share of the graph is that of its length.
static void lay_out_graph(CourseScreen *self, const GPtrArray *charts) {
    self->chart_ends = g_new(float, charts->len);
    self->gauge = g_new(float, (size_t)charts->len *TRACE_GAUGE_POINTS);
    self->gauge_positions = g_new(float, (size_t)charts->len *TRACE_GAUGE_POINTS);
    float length_s = 0;
    for (guint i = 0; i < charts->len; i++)
        self->chart_ends[i] = length_s += (float)trace_length_s(charts->pdata[i]);
    for (guint i = 0; i < charts->len; i++)
        self->chart_ends[i] /= length_s;
    self->screen.values[COURSE_CHART_ENDS].series =
        (SkinSeries){self->chart_ends, self->chart_ends, (int)charts->len, .max = 1};
}

Screen *course_screen_new(App *app, const ListingRow *row, const GPtrArray *tables,
                          GPtrArray *charts, KeySource source) {
    static const ScreenClass CLASS = {
        .scene = &course_names,
        SCREEN_COMMANDS(COMMANDS),
        .delays_input = true, // the press that left the result may come twice
        .restarts_when_shown = true,
        .update = update,
        .fill = fill,
        .rescue = rescue,
        .clear = clear,
    };
    CourseScreen *self = g_new0(CourseScreen, 1);
    screen_init(&self->screen, &CLASS, app);
    self->row = row;
    self->tables = tables;
    lay_out_graph(self, charts);
    self->attempt = course_attempt_new(row, charts, source, app_settings(app));
    self->constraints = course_constraints_text(row->course);

    SkinValue *values = self->screen.values;
    values[COURSE_TITLE].text = row->title;
    values[COURSE_TABLE].text = row->table->name;
    values[COURSE_CONSTRAINTS].text = self->constraints;
    values[COURSE_CHARTS].list =
        (SkinList){(int)row->chart_count, .fill_row = fill_chart, .data = self};
    values[COURSE_TROPHIES].list =
        (SkinList){(int)row->course->trophies->len, -1, .fill_row = fill_trophy, .data = self};
    values[COURSE_IS_AUTO].on = source == SOURCE_AUTO;
    values[COURSE_HAS_BEST].on = row->course_best != NULL;
    values[COURSE_BEST_LAMP].number = row->lamp_rank;
    values[COURSE_BEST_EX_SCORE].number = row->course_best ? row->course_best->ex_score : 0;
    values[COURSE_BEST_MISS_COUNT].number = row->course_best ? row->course_best->bp : -1;
    values[COURSE_BEST_MAX_COMBO].number = row->course_best ? row->course_best->max_combo : -1;
    values[COURSE_TOTAL_NOTES].number = self->attempt->score.notes;
    return &self->screen;
}
