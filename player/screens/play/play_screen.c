#include "screens/play/play_screen.h"

#include "base/paths.h"
#include "screens/play/lane_controls.h"
#include "screens/play/play_view.h"
#include "screens/result/play_result_screen.h"
#include "screens/song/rival_values.h"
#include "session/preferences.h"
#include "settings/labels.h"

#include <glib/gi18n.h>

static const SkinName MARK_TABLE[PLAY_MARK_FIELD_COUNT] = {SKIN_TABLE(PLAY_MARK_FIELDS)};
static const SkinName NAMES[PLAY_NAME_COUNT] = {SKIN_COMMON_NAMES,
                                                CHART_SCENE_TABLE SKIN_TABLE(COURSE_STAGE_NAMES)
                                                    SKIN_TABLE(SCORE_NAMES) SKIN_TABLE(PLAY_NAMES)};

const SkinScene play_names = {
    .name = "play",
    .alias = "7keys",
    .doc = "A chart being played.",
    .names = NAMES,
    .name_count = PLAY_NAME_COUNT,
    .has_lanes = true,
};

enum { WHEEL_COVER_STEP = 5, PRACTICE_SPEED_STEP = 5, RESUME_COUNTDOWN_S = 3 };

typedef struct {
    SongScreen song;
    PlayView *view;
    Gestures *gestures;
    LaneControls lane_controls;
    LaneControls opening_controls; // as the song started: a retry goes back to these
    bool has_adjusted_timing;      // after this attempt
    char *key_names[KEY_COUNT];
    int64_t ready_us; // or NOT_YET

    int passes; // through the practised range
    Totals last_pass;

    WallClock clock;
} PlayScreen;

static const Session *session_of(const Screen *screen) {
    return ((const SongScreen *)screen)->session;
}

static const PlayOptions *options_of(const Screen *screen) {
    return &session_request(session_of(screen))->play.options;
}

static const Judge *judge_of(const Screen *screen) {
    return session_rhythm(session_of(screen))->judge;
}

// ---- Retrying, and practice ----

static bool can_retry(const Screen *screen, int unused) {
    return session_can_retry(session_of(screen));
}

static bool can_retry_after_stop(const Screen *screen, int unused) {
    return can_retry(screen, 0) && ((const SongScreen *)screen)->closed_us != NOT_YET;
}

static bool is_practising(const Screen *screen, int unused) {
    return can_retry(screen, 0) && options_of(screen)->practice;
}

enum { NEW_SHUFFLE, SAME_SHUFFLE };

static void retry(Screen *screen, int shuffle) {
    PlayOptions options = *options_of(screen);
    if (shuffle == NEW_SHUFFLE)
        options.seed = preferences_fresh_seed();
    song_screen_retry((SongScreen *)screen, &options);
}

static void practise_anew(Screen *screen, const PlayOptions *options) {
    PlayScreen *self = (PlayScreen *)screen;
    self->passes = 0;
    song_screen_retry(&self->song, options);
}

static int measure_within_chart(const Screen *screen, int measure) {
    int last = (int)song_screen_chart((const SongScreen *)screen)->measure_count - 2;
    return CLAMP(measure, 0, last);
}

static void move_first_measure(Screen *screen, int step) {
    PlayOptions options = *options_of(screen);
    int from = measure_within_chart(screen, options.practice_from);
    options.practice_from = measure_within_chart(screen, from + step);
    options.practice_to =
        measure_within_chart(screen, MAX(options.practice_to, options.practice_from));
    practise_anew(screen, &options);
}

static void move_last_measure(Screen *screen, int step) {
    PlayOptions options = *options_of(screen);
    int to = measure_within_chart(screen, options.practice_to);
    options.practice_to = measure_within_chart(screen, to + step);
    options.practice_from = MIN(options.practice_from, options.practice_to);
    practise_anew(screen, &options);
}

static void change_speed(Screen *screen, int step) {
    PlayOptions options = *options_of(screen);
    int speed = options.speed_percent + step * PRACTICE_SPEED_STEP;
    options.speed_percent = CLAMP(speed, PRACTICE_SLOWEST_PERCENT, PRACTICE_FASTEST_PERCENT);
    practise_anew(screen, &options);
}

static bool can_set_up(const Screen *screen, int unused) {
    return is_practising(screen, 0) && app_after_song(screen->app) == AFTER_SONG_WAIT;
}

static void set_up(Screen *screen, int unused) {
    song_screen_set_up_practice((SongScreen *)screen, practice_range_of(session_of(screen)));
}

static bool loop_practice(SongScreen *song) {
    PlayScreen *self = (PlayScreen *)song;
    if (!is_practising(&song->screen, 0) || app_after_song(song->screen.app) != AFTER_SONG_WAIT)
        return false;
    if (session_phase(song->session) == PHASE_OVER) {
        self->passes++;
        self->last_pass = *judge_totals(judge_of(&song->screen));
        PlayOptions options = rhythm_game_next_pass(session_rhythm(song->session));
        song_screen_retry(song, &options);
    }
    return true;
}

// ---- Controls ----

static void resume(Screen *screen, int unused) {
    song_screen_resume((SongScreen *)screen);
}

// R and T lie beside the lanes' keys, so they work only once the song has stopped. What Start and
// Select do is in input/gestures.h.
static const ScreenCommand COMMANDS[] = {
    {retry, NEW_SHUFFLE, {ON_KEY(BACKSPACE)}, can_retry, .works_in_fade = true},
    {retry, SAME_SHUFFLE, {ON_KEY(DELETE)}, can_retry, .works_in_fade = true},
    {retry, NEW_SHUFFLE, {ON_KEY(R)}, can_retry_after_stop, .works_in_fade = true},
    {retry, SAME_SHUFFLE, {ON_KEY(T)}, can_retry_after_stop, .works_in_fade = true},
    {move_first_measure,
     -1,
     {ON_KEY(1), ON_KEY(KP_1), ON_SELECT_AND(1)},
     is_practising,
     .repeats = true},
    {move_first_measure,
     1,
     {ON_KEY(2), ON_KEY(KP_2), ON_SELECT_AND(2)},
     is_practising,
     .repeats = true},
    {move_last_measure,
     -1,
     {ON_KEY(3), ON_KEY(KP_3), ON_SELECT_AND(3)},
     is_practising,
     .repeats = true},
    {move_last_measure,
     1,
     {ON_KEY(4), ON_KEY(KP_4), ON_SELECT_AND(4)},
     is_practising,
     .repeats = true},
    {change_speed, -1, {ON_KEY(5), ON_KEY(KP_5), ON_SELECT_AND(5)}, .is_enabled = is_practising},
    {change_speed, 1, {ON_KEY(6), ON_KEY(KP_6), ON_SELECT_AND(6)}, .is_enabled = is_practising},
    {set_up, .on = {ON_KEY(TAB), ON_SELECT_AND(7)}, .is_enabled = can_set_up},
    {resume, .on = {ON_ACTION(CONFIRM), ON_GAME_KEY(KEY_START)}},
};

// There is a result to see only if the player has played something that counts.
static void give_up(SongScreen *song) {
    const Judge *judge = judge_of(&song->screen);
    bool has_played = session_request(song->session)->source == SOURCE_LIVE &&
                      judge_totals(judge)->notes_judged > 0;
    if (options_of(&song->screen)->practice || !(has_played || judge_complete(judge)))
        song_screen_leave(song);
    else
        session_stop(song->session);
}

static void tell_of_anchor(App *app) {
    g_autofree char *anchor = settings_value_label(app_settings(app), SETTING_LANE_ANCHOR);
    app_notify(app, _("Tempo anchor: %s"), anchor);
}

static void apply_gesture(PlayScreen *self, Gesture gesture) {
    Screen *screen = &self->song.screen;
    Settings *settings = app_settings(screen->app);
    lane_controls_apply(&self->lane_controls, settings, gesture);
    if (self->song.started_us == NOT_YET)
        self->opening_controls = self->lane_controls;
    if (gesture.kind == GESTURE_NEXT_ANCHOR)
        tell_of_anchor(screen->app);
    else if (gesture.kind == GESTURE_GIVE_UP)
        give_up(&self->song);
    else if (gesture.kind == GESTURE_SKIP)
        session_stop(self->song.session);
    else if (gesture.kind == GESTURE_RETRY_NEW && can_retry(screen, 0))
        retry(screen, NEW_SHUFFLE);
    else if (gesture.kind == GESTURE_RETRY_SAME && can_retry(screen, 0))
        retry(screen, SAME_SHUFFLE);
}

static GesturePhase gesture_phase(const SongScreen *song) {
    if (song->closed_us != NOT_YET)
        return GESTURES_STOPPED;
    bool notes_are_over = song->started_us != NOT_YET && judge_complete(judge_of(&song->screen));
    return notes_are_over && !options_of(&song->screen)->practice ? GESTURES_NOTES_OVER
                                                                  : GESTURES_PLAYING;
}

static void follow_gestures(SongScreen *song) {
    PlayScreen *self = (PlayScreen *)song;
    App *app = song->screen.app;
    const Settings *settings = app_settings(app);
    if (!app_input(app))
        return;
    gestures_set_phase(self->gestures, gesture_phase(song), app_time_us(app));
    gestures_set_covers(self->gestures, settings_is_on(settings, SETTING_LANE_COVER_ON),
                        settings_is_on(settings, SETTING_LANE_LIFT_ON),
                        settings_is_on(settings, SETTING_LANE_HIDDEN_ON));
    for (Gesture gesture; gestures_next(self->gestures, app_time_us(app), &gesture);)
        apply_gesture(self, gesture);
}

// Only once the attempt has ended, so that it is stored with the offset that it was played under.
static void adjust_timing(PlayScreen *self) {
    const Session *session = self->song.session;
    App *app = self->song.screen.app;
    if (self->has_adjusted_timing || !session_result(session) ||
        session_request(session)->source != SOURCE_LIVE)
        return;
    self->has_adjusted_timing = true;
    SettingId moved =
        preferences_adjust_timing(app_settings(app), &session_result(session)->play.totals);
    if (moved == SETTING_COUNT)
        return;
    g_autofree char *value = settings_value_label(app_settings(app), moved);
    app_notify(app, "%s: %s", _(setting_get(moved)->label), value);
}

static void follow(SongScreen *song) {
    adjust_timing((PlayScreen *)song);
    follow_gestures(song);
}

// On an input thread. The same key comes to input() later, for all but judging and its sound.
static void play_key(void *session, Key key, bool down, int64_t system_us) {
    session_key(session, key, down, system_us);
}

// A controller has no digits, so in practice its keys stand in for them while Select is held.
static bool adjust_practice(Screen *screen, const InputEvent *event) {
    Lane lane = LANE_1;
    return event->type == INPUT_KEY && event->down && event->control.device != DEVICE_KEYBOARD &&
           key_to_lane(event->key, &lane) && is_practising(screen, 0) &&
           input_is_down(app_input(screen->app), KEY_SELECT) &&
           screen_trigger(screen, (Trigger){TRIGGER_SELECT_LANE_KEY, lane_number(lane)});
}

static void input(Screen *screen, const InputEvent *event) {
    PlayScreen *self = (PlayScreen *)screen;
    if (event->type == INPUT_KEY) {
        song_screen_note_device(&self->song);
        if (self->song.started_us == NOT_YET || !event->down || event->key == KEY_START ||
            event->key == KEY_SELECT)
            play_view_key(self->view, event->key, event->down, screen_seconds(screen));
    }
    if (!adjust_practice(screen, event))
        gestures_handle(self->gestures, event);
}

static void mouse(Screen *screen, const MouseEvent *event) {
    if (event->type == MOUSE_WHEEL)
        apply_gesture((PlayScreen *)screen,
                      (Gesture){GESTURE_COVER, -event->notches_up * WHEEL_COVER_STEP});
}

static void name_keys(PlayScreen *self, Layout layout) {
    SkinValue *values = self->song.screen.values;
    Bindings bindings = app_bindings(self->song.screen.app, layout);
    DeviceKind device = song_screen_device(&self->song, &bindings);
    for (Key key = 0; key < KEY_COUNT; key++) {
        g_free(self->key_names[key]);
        self->key_names[key] = song_screen_key_label(&bindings, key, device);
    }
    for (Lane lane = 0; lane < LANE_COUNT; lane++)
        values[PLAY_KEY_NAME + lane].text = self->key_names[lane_key(lane)];
    values[SCORE_START_KEY].text = self->key_names[KEY_START];
    values[SCORE_SELECT_KEY].text = self->key_names[KEY_SELECT];
}

// Keys may have gone down or up on another screen, unseen from here.
static void catch_up_with_keys(PlayScreen *self) {
    const Screen *screen = &self->song.screen;
    App *app = screen->app;
    gestures_free(self->gestures);
    self->gestures = gestures_new();
    gestures_set_mode(self->gestures, song_screen_chart(&self->song)->mode);
    for (Key key = 0; app_input(app) && key < KEY_COUNT; key++) {
        if (!input_is_down(app_input(app), key))
            continue;
        gestures_hold(self->gestures, key, app_time_us(app));
        play_view_key(self->view, key, true, screen_seconds(screen));
    }
}

static void show(Screen *screen) {
    PlayScreen *self = (PlayScreen *)screen;
    Layout layout = (Layout)song_screen_chart(&self->song)->mode;
    settings_use_mode(app_settings(screen->app), (Mode)layout);
    self->passes = 0;
    name_keys(self, layout);
    app_use_keys(screen->app, layout, INPUT_IN_PLAY);
    if (app_input(screen->app))
        input_set_listener(app_input(screen->app), (KeyListener){play_key, self->song.session});
    catch_up_with_keys(self);
}

// ---- Starting ----

static void begin(SongScreen *song) {
    PlayScreen *self = (PlayScreen *)song;
    self->ready_us = NOT_YET;
    self->lane_controls = self->opening_controls;
    self->has_adjusted_timing = false;
    play_view_start(self->view, session_rhythm(song->session)->sheet,
                    session_request(song->session)->source);
}

static void sought(SongScreen *song) {
    play_view_start(((PlayScreen *)song)->view, session_rhythm(song->session)->sheet,
                    session_request(song->session)->source);
}

// A retry waits for nothing but its sounds and the player's fingers.
static bool may_start(SongScreen *song) {
    PlayScreen *self = (PlayScreen *)song;
    App *app = song->screen.app;
    const SkinInfo *skin = screen_skin_info(song->screen.skin);
    bool is_first = session_attempt_number(song->session) == 1;
    bool has_pictures = !song->pictures || song->pictures_loaded >= 1;
    if (has_pictures && (!is_first || screen_seconds(&song->screen) >= skin->load_end_s))
        self->ready_us = MIN(self->ready_us, app_time_us(app));
    if (self->ready_us == NOT_YET)
        return false;
    if (!is_first)
        return !gestures_are_adjusting(self->gestures);
    return app_seconds_since(app, self->ready_us) >= skin->ready_s &&
           !gestures_delay_start(self->gestures, app_time_us(app));
}

// ---- Drawing ----

static bool find_in_lane(SongScreen *song, int64_t time_us, double *position) {
    return play_view_find_in_lane(((PlayScreen *)song)->view, time_us, position);
}

static void fill_steps(const PlayScreen *self, SkinValue *values) {
    const SongScreen *song = &self->song;
    App *app = song->screen.app;
    values[PLAY_READY] = app_timer(app, self->ready_us);
    values[PLAY_PLAYING] = app_timer(app, song->started_us);
    values[PLAY_CLOSE] = app_timer(app, song->closed_us);
    values[PLAY_PAUSED] = app_timer(app, song->paused_us);
    values[PLAY_LOADING].on = self->ready_us == NOT_YET;
    values[PLAY_LOAD].number = MIN(session_loading_progress(song->session), song->pictures_loaded);
    values[PLAY_CAN_RETRY].on = session_can_retry(song->session);
    values[PLAY_DEVICE_LOST].on =
        song->paused_us != NOT_YET && speaker_status(app_speaker(app)).state == SPEAKER_LOST;
    values[PLAY_RESUME_IN].number =
        song->resuming_us == NOT_YET
            ? 0
            : RESUME_COUNTDOWN_S - app_seconds_since(app, song->resuming_us);
}

static void fill_passes(const PlayScreen *self, SkinValue *values) {
    const Totals *last = &self->last_pass;
    values[PLAY_PASSES].number = self->passes;
    values[PLAY_LAST_PASS_MISSES].number = totals_bp(last);
    values[PLAY_LAST_PASS_RATE].number =
        100.0 * totals_ex_score(last) / MAX(totals_max_ex_score(last), 1);
}

static void fill(Screen *screen, SkinValue *values) {
    PlayScreen *self = (PlayScreen *)screen;
    const Session *session = self->song.session;
    PlayMoment moment = {
        .judge = judge_of(screen),
        .best = session_personal_best(session),
        .scene_s = screen_seconds(screen),
        .time_us = session_time_us(session),
        .draw_time_us = session_draw_time_us(session),
        .gear = self->lane_controls.gear,
        .is_waiting = self->song.started_us == NOT_YET,
    };
    play_view_update(self->view, &moment, &screen->state);
    play_view_set_pictures(self->view, song_screen_pictures(&self->song));
    fill_steps(self, values);
    fill_passes(self, values);
    player_values_set_origin(values, &self->song.origin);
    player_values_set_clock(values, &self->clock, screen->app);
    rival_values_set_names(values, session_request(session), app_settings(screen->app));
}

// ---- Its life ----

static void clear(Screen *screen) {
    PlayScreen *self = (PlayScreen *)screen;
    for (Key key = 0; key < KEY_COUNT; key++)
        g_free(self->key_names[key]);
    gestures_free(self->gestures);
    play_view_free(self->view);
    song_screen_clear(&self->song);
}

// The lesson explains the default skin, whichever the player has chosen.
static ScreenSkin *open_skin(App *app, Mode mode, bool is_lesson) {
    g_autofree char *lesson = paths_bundled("skins/" SKIN_DEFAULT_NAME "/lesson.skin");
    ScreenSkin *skin =
        is_lesson ? screen_skin_try(app, lesson, &play_names, mode, NULL, NULL) : NULL;
    return skin ? skin : screen_skin_new(app, &play_names, mode);
}

Screen *play_screen_new(App *app, SessionRequest *request) {
    static const ScreenClass CLASS = {
        .scene = &play_names,
        SCREEN_COMMANDS(COMMANDS),
        SONG_SCREEN_FUNCTIONS,
        .update = song_screen_update,
        .fill = fill,
        .input = input,
        .mouse = mouse,
        .show = show,
        .clear = clear,
    };
    static const SongScreenClass SONG_CLASS = {
        .has_animation = true,
        .resume_wait_s = RESUME_COUNTDOWN_S,
        .begin = begin,
        .follow = follow,
        .may_start = may_start,
        .sought = sought,
        .find_in_lane = find_in_lane,
        .loops = loop_practice,
        .result_screen_new = play_result_screen_new,
    };
    PlayScreen *self = g_new0(PlayScreen, 1);
    Screen *screen = screen_init(&self->song.screen, &CLASS, app);
    Scrolling scrolling = request->play.scrolling;
    song_screen_open(&self->song, &SONG_CLASS, request);
    const Chart *chart = song_screen_chart(&self->song);
    screen_set_skin(screen, open_skin(app, chart->mode, scrolling == SCROLLING_LESSON));
    self->view = play_view_new(chart, app_settings(app), screen->values);
    play_view_set_scrolling(self->view, scrolling);
    self->gestures = gestures_new();
    begin(&self->song);
    return screen;
}
