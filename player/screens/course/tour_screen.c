#include "screens/course/tour_screen.h"

#include "screens/course/course_values.h"
#include "screens/course/tour_attempt.h"
#include "screens/result/result_screen.h"
#include "screens/shmup/shmup_screen.h"
#include "settings/labels.h"

#include <glib/gi18n.h>

// clang-format off
#define TOUR_NAMES(NAME, ARRAY) \
    NAME(TOUR_TITLE, SKIN_TEXT, "title", "The tour's name.") \
    NAME(TOUR_TABLE, SKIN_TEXT, "table", "The table that its course is from; of the daily tour, the date.") \
    NAME(TOUR_STAGES, SKIN_LIST, "course_charts", "The tour's stages. The next to be flown is selected.", SKIN_FIELDS(COURSE_CHART_TABLE)) \
    NAME(TOUR_DIFFICULTY, SKIN_TEXT, "difficulty_name", "The difficulty.") \
    NAME(TOUR_SHIP, SKIN_TEXT, "ship_name", "The ship.") \
    NAME(TOUR_IS_OVER, SKIN_FLAG, "over", "The tour has been cleared or failed.") \
    NAME(TOUR_IS_CLEARED, SKIN_FLAG, "cleared", "Every stage has been cleared.") \
    NAME(TOUR_IS_AUTO, SKIN_FLAG, "auto", "The tour is an autoplay.") \
    NAME(TOUR_STARTS_IN, SKIN_NUMBER, "starts_in", "Seconds until the next stage.") \
    NAME(TOUR_LAMP, SKIN_NUMBER, "lamp", "The attempt's lamp: 0 until it is over, then 1 failed to 9 max.") \
    NAME(TOUR_GRADE, SKIN_NUMBER, "dj_level", "The mean of the stages' grades, 0 F to 7 AAA. At the end, those not reached count as F.") \
    NAME(TOUR_SCORE, SKIN_NUMBER, "score", "The sum of the stages' scores.") \
    NAME(TOUR_HITS, SKIN_NUMBER, "hits", "The hits taken so far.") \
    NAME(TOUR_HEALTH, SKIN_NUMBER, "health_percent", "The health that the ship has left, in percent.") \
    NAME(TOUR_STAGES_CLEARED, SKIN_NUMBER, "stages_cleared", "How many stages have been cleared.") \
    NAME(TOUR_HAS_BEST, SKIN_FLAG, "has_best", "The tour has been tried before at this difficulty.") \
    NAME(TOUR_BEST_LAMP, SKIN_NUMBER, "best_lamp", "The best lamp of the earlier attempts.") \
    NAME(TOUR_BEST_SCORE, SKIN_NUMBER, "best_score", "The best score of the earlier attempts.") \
    NAME(TOUR_IS_NEW_BEST, SKIN_FLAG, "new_best", "The tour is over, and its score is the best so far.") \
    NAME(TOUR_SAVE_PROBLEM, SKIN_TEXT, "save_problem", "Why the result is not in the database, or nothing.") \
    NAME(TOUR_PICTURE_KEY, SKIN_TEXT, "picture_key", "The control that saves a picture of the screen.") \
    NAME(TOUR_SAVE_PICTURE, SKIN_BUTTON, "save_picture", "Saves a picture of the screen.") \
    NAME(TOUR_CONTINUE, SKIN_BUTTON, "continue", "Starts the next stage, or leaves at the end.") \
    NAME(TOUR_LEAVE, SKIN_BUTTON, "leave", "Gives the tour up.")
// clang-format on

SKIN_ENUM(TOUR_NAMES, PLAYER_NAMES_END, TOUR_NAME_COUNT);
static const SkinName NAMES[TOUR_NAME_COUNT] = {SKIN_COMMON_NAMES,
                                                SKIN_TABLE(CLOCK_NAMES) SKIN_TABLE(TOUR_NAMES)};

const SkinScene tour_names = {
    .name = "tour",
    .doc = "A tour of shmup stages, before each of them and at its end.",
    .names = NAMES,
    .name_count = TOUR_NAME_COUNT,
};

typedef struct {
    Screen screen;
    const Listing *listing;
    const ListingRow *row;
    TourAttempt *attempt;
    WallClock clock;
    bool has_announced_end;
} TourScreen;

static void go_on(Screen *screen, int argument) {
    TourScreen *self = (TourScreen *)screen;
    if (tour_attempt_is_over(self->attempt)) {
        app_pop(screen->app);
        return;
    }
    g_auto(SessionRequest) request = tour_attempt_next_request(self->attempt);
    app_push(screen->app, shmup_screen_new(screen->app, &request));
}

// Giving up part-way shows what has been stored before it leaves.
static void leave(Screen *screen, int argument) {
    TourScreen *self = (TourScreen *)screen;
    if (tour_attempt_is_over(self->attempt) || self->attempt->results->len == 0)
        app_pop(screen->app);
    else
        tour_attempt_end(self->attempt);
}

static const ScreenCommand COMMANDS[] = {
    {go_on, .on = {ON_ACTION(CONFIRM), ON_BUTTON(TOUR_CONTINUE)}},
    {leave, .on = {ON_ACTION(BACK), ON_BUTTON(TOUR_LEAVE)}},
    SAVE_PICTURE_COMMAND(TOUR_SAVE_PICTURE),
};

static bool is_cleared(const TourAttempt *attempt) {
    return course_score_lamp(&attempt->progress) != LAMP_FAILED;
}

static void update(Screen *screen) {
    TourScreen *self = (TourScreen *)screen;
    tour_attempt_update(self->attempt);
    bool is_over = tour_attempt_is_over(self->attempt);
    if (is_over && !self->has_announced_end)
        app_play_sound(screen->app, is_cleared(self->attempt) ? MENU_SOUND_COURSE_CLEAR
                                                              : MENU_SOUND_COURSE_FAIL);
    self->has_announced_end = is_over;
    if (!is_over && screen_seconds(screen) >= COURSE_BREAK_S)
        go_on(screen, 0);
}

static void fill_stage(void *data, int index, SkinValue *fields) {
    const TourScreen *self = data;
    const GArray *results = self->attempt->results;
    course_values_stage(self->listing, self->row, index, fields);
    if ((guint)index >= results->len)
        return;
    const ShmupResult *result = &g_array_index(results, ShmupResult, index);
    fields[COURSE_CHART_IS_PLAYED].on = true;
    fields[COURSE_CHART_IS_CLEARED].on = result->cleared;
    fields[COURSE_CHART_SCORE].number = (double)result->score;
    fields[COURSE_CHART_GRADE].number = result->grade;
    fields[COURSE_CHART_LAMP].number = result->lamp + 1;
    fields[COURSE_CHART_MISS_COUNT].number = result->hits;
    fields[COURSE_CHART_GAUGE].number = MAX(result->health_percent, 0);
}

static void fill(Screen *screen, SkinValue *values) {
    TourScreen *self = (TourScreen *)screen;
    const TourAttempt *attempt = self->attempt;
    const TourRecord *record = &attempt->record;
    bool is_over = tour_attempt_is_over(attempt);
    values[TOUR_STAGES].list.selected = is_over ? -1 : (int)attempt->results->len;
    values[TOUR_IS_OVER].on = is_over;
    values[TOUR_IS_CLEARED].on = is_cleared(attempt);
    values[TOUR_STARTS_IN].number = is_over ? 0 : MAX(COURSE_BREAK_S - screen_seconds(screen), 0);
    values[TOUR_LAMP].number = is_over ? course_score_lamp(&attempt->progress) + 1 : 0;
    values[TOUR_GRADE].number = attempt->grade;
    values[TOUR_SCORE].number = (double)record->score;
    values[TOUR_HITS].number = record->hits;
    values[TOUR_HEALTH].number = record->health;
    values[TOUR_STAGES_CLEARED].number = record->stages_cleared;
    values[TOUR_IS_NEW_BEST].on = is_over && !values[TOUR_IS_AUTO].on &&
                                  values[TOUR_SCORE].number > values[TOUR_BEST_SCORE].number;
    values[TOUR_SAVE_PROBLEM].text = attempt->saved.message;
    values[TOUR_PICTURE_KEY].text = result_screen_picture_key(screen);
    player_values_set_clock(values, &self->clock, screen->app);
}

static void clear(Screen *screen) {
    g_clear_pointer(&((TourScreen *)screen)->attempt, tour_attempt_free);
}

Screen *tour_screen_new(App *app, const Listing *listing, const ListingRow *row, GPtrArray *charts,
                        KeySource source) {
    static const ScreenClass CLASS = {
        .scene = &tour_names,
        SCREEN_COMMANDS(COMMANDS),
        .delays_input = true, // the press that left the result may come twice
        .restarts_when_shown = true,
        .update = update,
        .fill = fill,
        .rescue = clear,
        .clear = clear,
    };
    TourScreen *self = g_new0(TourScreen, 1);
    screen_init(&self->screen, &CLASS, app);
    self->listing = listing;
    self->row = row;
    self->attempt = tour_attempt_new(row, charts, source, app_settings(app));

    SkinValue *values = self->screen.values;
    values[TOUR_TITLE].text = row->title_is_ours ? _(row->title) : row->title;
    values[TOUR_TABLE].text = row->table->name;
    values[TOUR_STAGES].list =
        (SkinList){(int)row->chart_count, .fill_row = fill_stage, .data = self};
    values[TOUR_DIFFICULTY].text = setting_choice_label(self->attempt->record.difficulty);
    values[TOUR_SHIP].text = setting_choice_label(self->attempt->record.ship);
    values[TOUR_IS_AUTO].on = source == SOURCE_AUTO;
    values[TOUR_HAS_BEST].on = row->tour_best != NULL;
    values[TOUR_BEST_LAMP].number = row->lamp_rank;
    values[TOUR_BEST_SCORE].number = row->tour_best ? (double)row->tour_best->score : 0;
    return &self->screen;
}
