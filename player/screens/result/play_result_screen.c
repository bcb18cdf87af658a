#include "screens/result/play_result_screen.h"

#include "input/gestures.h"
#include "library/favourites.h"
#include "screens/result/result_screen.h"
#include "screens/result/result_view.h"
#include "screens/result/shuffle_verdict.h"
#include "screens/song/rival_values.h"
#include "screens/song/song_values.h"
#include "session/preferences.h"

#include <glib/gi18n.h>

static const SkinName NAMES[RESULT_NAME_COUNT] = {
    SKIN_COMMON_NAMES,
    CHART_SCENE_TABLE SKIN_TABLE(COURSE_STAGE_NAMES) SKIN_TABLE(CAREER_NAMES)
        SKIN_TABLE(RANKING_NAMES) SKIN_TABLE(SCORE_NAMES) SKIN_TABLE(RESULT_NAMES)};

const SkinScene result_names = {
    .name = "result",
    .doc = "The result of a play.",
    .names = NAMES,
    .name_count = RESULT_NAME_COUNT,
};

typedef struct {
    ResultScreen result;
    ResultView *view;
    ShuffleVerdict *verdict; // NULL without a shuffle
    Gestures *gestures;
    char *start_key, *select_key;
    bool skips_reveal;
    WallClock clock;
    RankingWatch ranking;

    // The worker's, while it is busy.
    JobQueue *worker;
    char *sha256, *title;
    bool is_favourite;
    PlaySums career;
    GError *error;
} PlayResultScreen;

// ---- What is on the disk ----

static void read_career_and_favourite(void *data) {
    PlayResultScreen *self = data;
    g_autoptr(LibraryConfig) config = library_config_new(NULL);
    g_autoptr(GHashTable) favourites = favourites_load(config);
    self->is_favourite = g_hash_table_contains(favourites, self->sha256);
    self->career = player_career_read();
}

static void switch_favourite(void *data) {
    PlayResultScreen *self = data;
    g_autoptr(LibraryConfig) config = library_config_new(NULL);
    if (favourites_set(config, self->sha256, self->title, !self->is_favourite, &self->error))
        self->is_favourite = !self->is_favourite;
}

static void take_from_worker(void *data) {
    PlayResultScreen *self = data;
    Screen *screen = &self->result.screen;
    screen->values[RESULT_IS_FAVOURITE].on = self->is_favourite;
    player_values_set_career(screen->values, &self->career);
}

static void tell_of_favourite(void *data) {
    PlayResultScreen *self = data;
    App *app = self->result.screen.app;
    take_from_worker(self);
    if (self->error)
        app_warn(app, NULL, "%s", self->error->message);
    else
        app_notify(app, "%s",
                   self->is_favourite ? _("Added to Favourites.") : _("Taken out of Favourites."));
    g_clear_error(&self->error);
}

static void toggle_favourite(Screen *screen, int unused) {
    PlayResultScreen *self = (PlayResultScreen *)screen;
    if (!job_queue_is_busy(self->worker))
        job_queue_add(self->worker, switch_favourite, tell_of_favourite, self);
}

// ---- Commands ----

static const Session *session_of(const Screen *screen) {
    return ((const ResultScreen *)screen)->song->session;
}

static bool can_retry(const Screen *screen, int unused) {
    return result_screen_is_open(screen, 0) && session_can_retry(session_of(screen));
}

enum { NEW_SHUFFLE, SAME_SHUFFLE };

static void retry(Screen *screen, int shuffle) {
    PlayOptions options = session_request(session_of(screen))->play.options;
    if (shuffle == NEW_SHUFFLE)
        options.seed = preferences_fresh_seed();
    result_screen_retry(screen, &options);
}

static bool can_practise(const Screen *screen, int unused) {
    return result_screen_is_open(screen, 0) &&
           song_screen_can_practise(((const ResultScreen *)screen)->song) &&
           result_view_lost_stretch(((const PlayResultScreen *)screen)->view);
}

static void practise(Screen *screen, int unused) {
    const LostStretch *lost = result_view_lost_stretch(((PlayResultScreen *)screen)->view);
    result_screen_practise(screen, lost->first_measure, lost->last_measure);
}

// A controller also retries by the gestures of input/gestures.h.
static const ScreenCommand COMMANDS[] = {
    SAVE_PICTURE_COMMAND(RESULT_SAVE_PICTURE),
    {result_screen_leave,
     .on = {ON_ACTION(CONFIRM), ON_ACTION(BACK), ON_KEY(RETURN), ON_BUTTON(RESULT_CONTINUE)},
     .is_enabled = result_screen_is_open},
    {retry,
     NEW_SHUFFLE,
     {ON_KEY(R), ON_KEY(BACKSPACE), ON_BUTTON(RESULT_RETRY)},
     .is_enabled = can_retry},
    {retry,
     SAME_SHUFFLE,
     {ON_KEY(T), ON_KEY(DELETE), ON_BUTTON(RESULT_RETRY_SAME)},
     .is_enabled = can_retry},
    {practise, .on = {ON_KEY(P), ON_LANE_KEY(3), ON_GAMEPAD(X), ON_BUTTON(RESULT_PRACTISE)},
     .is_enabled = can_practise},
    {toggle_favourite, .on = {ON_KEY(F8), ON_GAMEPAD(RIGHTSTICK), ON_BUTTON(RESULT_FAVOURITE)}},
};

static void input(Screen *screen, const InputEvent *event) {
    PlayResultScreen *self = (PlayResultScreen *)screen;
    self->skips_reveal |= event->type == INPUT_ACTION || (event->type == INPUT_KEY && event->down);
    if (screen_takes_input(screen))
        gestures_handle(self->gestures, event);
}

static void mouse(Screen *screen, const MouseEvent *event) {
    RankingWatch *ranking = &((PlayResultScreen *)screen)->ranking;
    if (event->type == MOUSE_WHEEL)
        ranking_watch_scroll(ranking, -event->notches_up);
    else
        ranking_watch_drag(ranking, event);
}

static void update(Screen *screen) {
    PlayResultScreen *self = (PlayResultScreen *)screen;
    for (Gesture gesture; gestures_next(self->gestures, app_time_us(screen->app), &gesture);) {
        if (gesture.kind == GESTURE_RETRY_NEW && can_retry(screen, 0))
            retry(screen, NEW_SHUFFLE);
        else if (gesture.kind == GESTURE_RETRY_SAME && can_retry(screen, 0))
            retry(screen, SAME_SHUFFLE);
    }
    job_queue_poll(self->worker, app_is_headless(screen->app));
    if (self->verdict)
        shuffle_verdict_update(self->verdict, app_is_headless(screen->app), screen->values);
    result_screen_update(screen);
}

static void fill(Screen *screen, SkinValue *values) {
    PlayResultScreen *self = (PlayResultScreen *)screen;
    player_values_set_clock(values, &self->clock, screen->app);
    ranking_values_follow(values, &self->ranking, screen->app, self->sha256,
                          song_screen_chart(self->result.song)->mode);
    rival_values_set_names(values, session_request(session_of(screen)), app_settings(screen->app));
    values[RESULT_PICTURE_KEY].text = result_screen_picture_key(screen);
    values[RESULT_REVEAL].number =
        self->skips_reveal ? 1 : result_screen_reveal(screen_seconds(screen));
}

static Layout layout_of(const PlayResultScreen *self) {
    return (Layout)song_screen_chart(self->result.song)->mode;
}

static void show(Screen *screen) {
    PlayResultScreen *self = (PlayResultScreen *)screen;
    gestures_set_phase(self->gestures, GESTURES_RESULT, app_time_us(screen->app));
    app_use_keys(screen->app, layout_of(self), INPUT_IN_MENU);
}

static void clear(Screen *screen) {
    PlayResultScreen *self = (PlayResultScreen *)screen;
    shuffle_verdict_free(self->verdict);
    job_queue_free(self->worker);
    g_free(self->sha256);
    g_free(self->title);
    gestures_free(self->gestures);
    result_view_free(self->view);
    g_free(self->start_key);
    g_free(self->select_key);
}

static void name_keys(PlayResultScreen *self, SkinValue *values) {
    Bindings bindings = app_bindings(self->result.screen.app, layout_of(self));
    DeviceKind device = song_screen_device(self->result.song, &bindings);
    values[SCORE_START_KEY].text = self->start_key =
        song_screen_key_label(&bindings, KEY_START, device);
    values[SCORE_SELECT_KEY].text = self->select_key =
        song_screen_key_label(&bindings, KEY_SELECT, device);
}

Screen *play_result_screen_new(SongScreen *song) {
    static const ScreenClass CLASS = {
        .scene = &result_names,
        SCREEN_COMMANDS(COMMANDS),
        RESULT_SCREEN_FUNCTIONS,
        .update = update,
        .fill = fill,
        .input = input,
        .mouse = mouse,
        .show = show,
        .clear = clear,
    };
    PlayResultScreen *self = g_new0(PlayResultScreen, 1);
    Screen *screen = result_screen_init(&self->result, &CLASS, song);
    ResultFacts facts = result_facts_of(song->session, app_settings(screen->app));
    self->view = result_view_new(&facts);
    self->gestures = gestures_new();
    self->ranking.follows_you = true;

    SkinValue *values = screen->values;
    memcpy(values, result_view_values(self->view), RESULT_NAME_COUNT * sizeof *values);
    song_values_set_pictures(values, song_screen_pictures(song));
    values[RESULT_CAN_RETRY].on = session_can_retry(song->session);
    if (values[RESULT_SHUFFLED].on && judge_sheet(facts.judge)->has_lane_order)
        self->verdict = shuffle_verdict_new(judge_sheet(facts.judge));
    name_keys(self, values);
    player_values_set_settings(values, app_settings(screen->app));
    player_values_set_origin(values, &song->origin);
    if (!values[RESULT_GAVE_UP].on && !values[RESULT_UNTOUCHED].on)
        app_play_sound(screen->app, values[RESULT_CLEARED].on ? MENU_SOUND_CLEAR : MENU_SOUND_FAIL);

    self->sha256 = g_strdup(song_screen_chart(song)->sha256);
    self->title = g_strdup(song_screen_chart(song)->header.title);
    self->worker = job_queue_new("result", JOBS_IN_ORDER);
    job_queue_add(self->worker, read_career_and_favourite, take_from_worker, self);
    return screen;
}
