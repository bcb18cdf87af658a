#include "screens/course/course_screen.h"

#include "screens/course/course_attempt.h"
#include "screens/course/course_values.h"
#include "screens/play/play_screen.h"

// clang-format off
#define COURSE_NAMES(NAME, ARRAY) \
    NAME(COURSE_TITLE, SKIN_TEXT, "title", "The course's name.") \
    NAME(COURSE_TABLE, SKIN_TEXT, "table", "The difficulty table that the course is from.") \
    SHARED_COURSE_NAMES(NAME, COURSE) \
    NAME(COURSE_IS_OVER, SKIN_FLAG, "over", "The course has been cleared or failed.") \
    NAME(COURSE_IS_AUTO, SKIN_FLAG, "auto", "The course is an autoplay.") \
    NAME(COURSE_STARTS_IN, SKIN_NUMBER, "starts_in", "Seconds until the next chart.") \
    NAME(COURSE_LAMP, SKIN_NUMBER, "lamp", "The attempt's lamp: 0 until it is over, then 1 failed to 9 max.") \
    NAME(COURSE_TROPHY, SKIN_TEXT, "trophy", "The hardest trophy earned, or nothing.") \
    NAME(COURSE_EX_SCORE, SKIN_NUMBER, "ex_score", "The EX score so far.") \
    NAME(COURSE_MAX_EX_SCORE, SKIN_NUMBER, "max_ex_score", "The highest EX score that the whole course gives.") \
    NAME(COURSE_MISS_COUNT, SKIN_NUMBER, "miss_count", "BP so far; at the end, the notes not reached too.") \
    NAME(COURSE_MAX_COMBO, SKIN_NUMBER, "max_combo", "The longest combo, across charts.") \
    NAME(COURSE_GAUGE, SKIN_NUMBER, "gauge", "The gauge, in percent.") \
    NAME(COURSE_HAS_BEST, SKIN_FLAG, "has_best", "The course has been tried before.") \
    NAME(COURSE_BEST_LAMP, SKIN_NUMBER, "best_lamp", "The best earlier attempt's lamp.") \
    NAME(COURSE_BEST_EX_SCORE, SKIN_NUMBER, "best_ex_score", "The best earlier attempt's EX score.") \
    NAME(COURSE_SAVE_PROBLEM, SKIN_TEXT, "save_problem", "Why the result is not in the database, or nothing.") \
    NAME(COURSE_CONTINUE, SKIN_BUTTON, "continue", "Starts the next chart, or leaves at the end.") \
    NAME(COURSE_LEAVE, SKIN_BUTTON, "leave", "Gives the course up.")
// clang-format on

SKIN_ENUM(COURSE_NAMES, SKIN_FIRST_NAME, COURSE_NAME_COUNT);
static const SkinName NAMES[COURSE_NAME_COUNT] = {SKIN_COMMON_NAMES, SKIN_TABLE(COURSE_NAMES)};

const SkinScene course_names = {
    .name = "course",
    .doc = "A course, before each of its charts and at its end.",
    .names = NAMES,
    .name_count = COURSE_NAME_COUNT,
};

static const double BREAK_S = 5;

typedef struct {
    Screen screen;
    const ListingRow *row;
    CourseAttempt *attempt;
    char *constraints;
} CourseScreen;

static void go_on(Screen *screen, int argument) {
    CourseScreen *self = (CourseScreen *)screen;
    App *app = screen->app;
    if (course_attempt_is_over(self->attempt)) {
        app_pop(app);
        return;
    }
    g_auto(SessionRequest) request = course_attempt_next_request(self->attempt);
    app_push(app, play_screen_new(app, &request));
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
};

static void update(Screen *screen) {
    CourseScreen *self = (CourseScreen *)screen;
    course_attempt_update(self->attempt);
    if (!course_attempt_is_over(self->attempt) && screen_seconds(screen) >= BREAK_S)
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

static void fill(Screen *screen, SkinValue *values) {
    CourseScreen *self = (CourseScreen *)screen;
    const CourseAttempt *attempt = self->attempt;
    const CourseRecord *record = &attempt->record;
    bool is_over = course_attempt_is_over(attempt);
    values[COURSE_CHARTS].list.selected = is_over ? -1 : attempt->score.charts_played;
    values[COURSE_IS_OVER].on = is_over;
    values[COURSE_STARTS_IN].number = is_over ? 0 : MAX(BREAK_S - screen_seconds(screen), 0);
    values[COURSE_LAMP].number = is_over ? course_score_lamp(&attempt->score) + 1 : 0;
    values[COURSE_TROPHY].text = record->trophy;
    values[COURSE_EX_SCORE].number = record->ex_score;
    values[COURSE_MAX_EX_SCORE].number = record->max_ex_score;
    values[COURSE_MISS_COUNT].number = record->bp;
    values[COURSE_MAX_COMBO].number = record->max_combo;
    values[COURSE_GAUGE].number = record->gauge;
    values[COURSE_SAVE_PROBLEM].text = attempt->saved.message;
}

static void rescue(Screen *screen) {
    g_clear_pointer(&((CourseScreen *)screen)->attempt, course_attempt_free);
}

static void clear(Screen *screen) {
    rescue(screen);
    g_free(((CourseScreen *)screen)->constraints);
}

Screen *course_screen_new(App *app, const ListingRow *row, GPtrArray *charts, KeySource source) {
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
    return &self->screen;
}
