#include "screens/course/course_screen.h"

#include "screens/app/screen_skin.h"
#include "screens/course/course_attempt.h"
#include "screens/course/course_values.h"
#include "screens/names/course_names.h"
#include "screens/play/play_screen.h"

static const double BREAK_S = 5;

typedef struct {
    Screen screen;
    const ListingRow *row;
    CourseAttempt *attempt;
    ScreenSkin *skin;
    char *constraints;
    int64_t shown_us;
    SkinValue values[COURSE_NAME_COUNT];
} CourseScreen;

static double scene_s(const CourseScreen *self) {
    return app_seconds_since(self->screen.app, self->shown_us);
}

static void go_on(CourseScreen *self) {
    App *app = self->screen.app;
    if (course_attempt_is_over(self->attempt)) {
        app_pop(app);
        return;
    }
    g_auto(SessionRequest) request = course_attempt_next_request(self->attempt);
    app_push(app, play_screen_new(app, &request));
}

// Giving up part-way shows what has been stored before it leaves.
static void leave(CourseScreen *self) {
    if (course_attempt_is_over(self->attempt) || self->attempt->score.charts_played == 0)
        app_pop(self->screen.app);
    else
        course_attempt_end(self->attempt);
}

static void update(Screen *screen) {
    CourseScreen *self = (CourseScreen *)screen;
    course_attempt_update(self->attempt);
    if (!course_attempt_is_over(self->attempt) && scene_s(self) >= BREAK_S)
        go_on(self);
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

static void draw(Screen *screen, DrawList *list) {
    CourseScreen *self = (CourseScreen *)screen;
    const CourseAttempt *attempt = self->attempt;
    const CourseRecord *record = &attempt->record;
    bool is_over = course_attempt_is_over(attempt);
    SkinValue *values = self->values;
    values[SKIN_SCENE_TIMER] = skin_timer(scene_s(self));
    values[COURSE_CHARTS].list.selected = is_over ? -1 : attempt->score.charts_played;
    values[COURSE_IS_OVER].on = is_over;
    values[COURSE_STARTS_IN].number = is_over ? 0 : MAX(BREAK_S - scene_s(self), 0);
    values[COURSE_LAMP].number = is_over ? course_score_lamp(&attempt->score) + 1 : 0;
    values[COURSE_TROPHY].text = record->trophy;
    values[COURSE_EX_SCORE].number = record->ex_score;
    values[COURSE_MAX_EX_SCORE].number = record->max_ex_score;
    values[COURSE_MISS_COUNT].number = record->bp;
    values[COURSE_MAX_COMBO].number = record->max_combo;
    values[COURSE_GAUGE].number = record->gauge;
    values[COURSE_SAVE_PROBLEM].text = attempt->saved.message;
    screen_skin_draw(self->skin, &(SkinState){.values = values}, list);
}

// Not at first: the press that left the result may come twice.
static bool takes_input(const CourseScreen *self) {
    return scene_s(self) >= screen_skin_info(self->skin)->start_input_s;
}

static void input(Screen *screen, const InputEvent *event) {
    CourseScreen *self = (CourseScreen *)screen;
    if (event->type != INPUT_ACTION || !takes_input(self))
        return;
    if (event->action == ACTION_CONFIRM)
        go_on(self);
    else if (event->action == ACTION_BACK)
        leave(self);
}

static bool event(Screen *screen, const SDL_Event *event) {
    CourseScreen *self = (CourseScreen *)screen;
    SkinHit hit;
    if (event->type != SDL_MOUSEBUTTONDOWN || event->button.button != SDL_BUTTON_LEFT ||
        !takes_input(self) || !screen_skin_hit(self->skin, &hit))
        return false;
    if (hit.button == COURSE_CONTINUE)
        go_on(self);
    else if (hit.button == COURSE_LEAVE)
        leave(self);
    return true;
}

static void show(Screen *screen) {
    ((CourseScreen *)screen)->shown_us = app_time_us(screen->app);
}

static void rescue(Screen *screen) {
    g_clear_pointer(&((CourseScreen *)screen)->attempt, course_attempt_free);
}

static void release(Screen *screen) {
    CourseScreen *self = (CourseScreen *)screen;
    rescue(screen);
    screen_skin_free(self->skin);
    g_free(self->constraints);
    g_free(self);
}

Screen *course_screen_new(App *app, const ListingRow *row, GPtrArray *charts, KeySource source) {
    static const ScreenClass CLASS = {.update = update,
                                      .draw = draw,
                                      .event = event,
                                      .input = input,
                                      .show = show,
                                      .rescue = rescue,
                                      .free = release};
    CourseScreen *self = g_new0(CourseScreen, 1);
    self->screen = (Screen){.class = &CLASS, .app = app};
    self->row = row;
    self->attempt = course_attempt_new(row, charts, source, app_settings(app));
    self->skin = screen_skin_new(app, &course_names, MODE_7K);
    self->constraints = course_constraints_text(row->course);

    SkinValue *values = self->values;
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
