#include "screens/result/play_result_screen.h"

#include "input/gestures.h"
#include "screens/result/result_screen.h"
#include "screens/result/result_view.h"
#include "screens/song/song_values.h"
#include "session/preferences.h"

static const SkinName NAMES[RESULT_NAME_COUNT] = {
    SKIN_COMMON_NAMES, SKIN_TABLE(SONG_NAMES) SKIN_TABLE(SCORE_NAMES) SKIN_TABLE(RESULT_NAMES)};

const SkinScene result_names = {
    .name = "result",
    .doc = "The result of a play.",
    .names = NAMES,
    .name_count = RESULT_NAME_COUNT,
};

typedef struct {
    ResultScreen result;
    ResultView *view;
    Gestures *gestures;
    char *start_key, *select_key;
    bool skips_reveal;
} PlayResultScreen;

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
    return can_retry(screen, 0) &&
           result_view_lost_stretch(((const PlayResultScreen *)screen)->view);
}

static void practise(Screen *screen, int unused) {
    const LostStretch *lost = result_view_lost_stretch(((PlayResultScreen *)screen)->view);
    PlayOptions options = session_request(session_of(screen))->play.options;
    options.practice = true;
    options.practice_from = lost->first_measure;
    options.practice_to = lost->last_measure;
    if (options.gauge_shift == SHIFT_NONE) // or the gauge would die there again
        options.gauge_shift = SHIFT_CONTINUE;
    result_screen_retry(screen, &options);
}

// A controller also retries by the gestures of input/gestures.h.
static const ScreenCommand COMMANDS[] = {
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
    {practise, .on = {ON_KEY(P), ON_LANE_KEY(3), ON_BUTTON(RESULT_PRACTISE)},
     .is_enabled = can_practise},
};

static void input(Screen *screen, const InputEvent *event) {
    PlayResultScreen *self = (PlayResultScreen *)screen;
    self->skips_reveal |= event->type == INPUT_ACTION || (event->type == INPUT_KEY && event->down);
    if (screen_takes_input(screen))
        gestures_handle(self->gestures, event);
}

static void update(Screen *screen) {
    PlayResultScreen *self = (PlayResultScreen *)screen;
    for (Gesture gesture; gestures_next(self->gestures, app_time_us(screen->app), &gesture);) {
        if (gesture.kind == GESTURE_RETRY_NEW && can_retry(screen, 0))
            retry(screen, NEW_SHUFFLE);
        else if (gesture.kind == GESTURE_RETRY_SAME && can_retry(screen, 0))
            retry(screen, SAME_SHUFFLE);
    }
    result_screen_update(screen);
}

static void fill(Screen *screen, SkinValue *values) {
    const PlayResultScreen *self = (const PlayResultScreen *)screen;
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
    gestures_free(self->gestures);
    result_view_free(self->view);
    g_free(self->start_key);
    g_free(self->select_key);
}

static void name_keys(PlayResultScreen *self, SkinValue *values) {
    Bindings bindings = app_bindings(self->result.screen.app, layout_of(self));
    DeviceKind device = song_screen_device(self->result.song, &bindings);
    values[SCORE_START_KEY].text = self->start_key = bindings_label(&bindings, KEY_START, device);
    values[SCORE_SELECT_KEY].text = self->select_key =
        bindings_label(&bindings, KEY_SELECT, device);
}

Screen *play_result_screen_new(SongScreen *song) {
    static const ScreenClass CLASS = {
        .scene = &result_names,
        SCREEN_COMMANDS(COMMANDS),
        RESULT_SCREEN_FUNCTIONS,
        .update = update,
        .fill = fill,
        .input = input,
        .show = show,
        .clear = clear,
    };
    PlayResultScreen *self = g_new0(PlayResultScreen, 1);
    Screen *screen = result_screen_init(&self->result, &CLASS, song);
    ResultFacts facts = result_facts_of(song->session, app_settings(screen->app));
    self->view = result_view_new(&facts);
    self->gestures = gestures_new();

    SkinValue *values = screen->values;
    memcpy(values, result_view_values(self->view), RESULT_NAME_COUNT * sizeof *values);
    song_values_set_pictures(values, song_screen_pictures(song));
    values[RESULT_CAN_RETRY].on = session_can_retry(song->session);
    name_keys(self, values);
    return screen;
}
