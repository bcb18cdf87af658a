#include "screens/play/play_screen.h"

#include "base/paths.h"
#include "screens/play/play_screen_private.h"
#include "session/preferences.h"

static int64_t now_us(const PlayScreen *self) {
    return app_time_us(self->screen.app);
}

static void begin_attempt(PlayScreen *self) {
    self->ready_us = self->started_us = self->closed_us = self->faded_us = NOT_YET;
    self->paused_us = self->resume_asked_us = NOT_YET;
    self->is_leaving = false;
    play_view_start(self->view, session_rhythm(self->play)->sheet,
                    session_request(self->play)->source);
}

bool play_screen_can_retry(const PlayScreen *self) {
    return session_request(self->play)->source != SOURCE_REPLAY &&
           !session_request(self->play)->play.options.course;
}

void play_screen_retry(PlayScreen *self, const PlayOptions *options) {
    if (!play_screen_can_retry(self))
        return;
    session_retry(self->play, options);
    begin_attempt(self);
}

void play_screen_retry_shuffled(PlayScreen *self, bool same_shuffle) {
    PlayOptions options = session_request(self->play)->play.options;
    if (!same_shuffle)
        options.seed = preferences_fresh_seed();
    play_screen_retry(self, &options);
}

// There is a result to see only if the player has played something that counts.
void play_screen_give_up(PlayScreen *self) {
    const Judge *judge = session_rhythm(self->play)->judge;
    self->is_leaving =
        session_request(self->play)->play.options.practice ||
        (!judge_complete(judge) && (session_request(self->play)->source != SOURCE_LIVE ||
                                    judge_totals(judge)->notes_judged == 0));
    session_stop(self->play);
}

static BgaOptions bga_options(App *app) {
    return (BgaOptions){.stills_only = !settings_is_on(app_settings(app), SETTING_DISPLAY_BGA),
                        .waits = app_is_headless(app)};
}

void play_screen_load_pictures(PlayScreen *self) {
    App *app = self->screen.app;
    if (!self->bga) // a headless screen has told of the missing ones as it opened
        self->bga = bga_new(app_video(app), session_request(self->play)->chart, bga_options(app),
                            app_is_headless(app) ? NULL : self->picture_warnings);
    if (self->bga_loaded < 1)
        self->bga_loaded = bga_load(self->bga, self->picture_warnings);
}

// A retry waits for nothing but its sounds and the player's fingers.
static void get_ready(PlayScreen *self) {
    const SkinInfo *skin = screen_skin_info(self->skin);
    bool is_first = session_attempt_number(self->play) == 1;
    bool has_pictures = !self->bga || self->bga_loaded >= 1;
    if (self->ready_us == NOT_YET && has_pictures &&
        (!is_first || play_screen_seconds(self, self->screen.opened_us) >= skin->load_end_s))
        self->ready_us = now_us(self);

    bool waits = is_first ? play_screen_seconds(self, self->ready_us) < skin->ready_s ||
                                gestures_delay_start(self->gestures, now_us(self))
                          : gestures_are_adjusting(self->gestures);
    if (self->ready_us == NOT_YET || waits)
        return;
    session_start(self->play);
    self->started_us = now_us(self);
}

static void watch_pause(PlayScreen *self) {
    if (play_screen_seconds(self, self->resume_asked_us) >= RESUME_COUNTDOWN_S)
        session_resume(self->play);
    if (!session_is_paused(self->play))
        self->paused_us = self->resume_asked_us = NOT_YET;
    else if (self->paused_us == NOT_YET)
        self->paused_us = now_us(self);
}

static void next_pass(PlayScreen *self) {
    SkinValue *values = play_view_values(self->view);
    const Totals *totals = judge_totals(session_rhythm(self->play)->judge);
    values[PLAY_PASSES].number++;
    values[PLAY_LAST_PASS_MISSES].number = totals_bp(totals);
    values[PLAY_LAST_PASS_RATE].number =
        100.0 * totals_ex_score(totals) / MAX(totals_max_ex_score(totals), 1);
    PlayOptions options = rhythm_game_next_pass(session_rhythm(self->play));
    session_retry(self->play, &options);
    begin_attempt(self);
}

static void show_result(PlayScreen *self) {
    play_screen_load_pictures(self);
    play_drawing_pictures(self);
    play_view_values(self->view)[PLAY_CAN_RETRY].on = play_screen_can_retry(self);
    ResultSetup setup = {
        .play = self->play, .play_values = play_view_values(self->view), .choice = &self->choice};
    app_push(self->screen.app, result_screen_new(self->screen.app, &setup));
}

static void wind_down(PlayScreen *self) {
    App *app = self->screen.app;
    const SkinInfo *skin = screen_skin_info(self->skin);
    bool is_over = session_phase(self->play) == PHASE_OVER;
    bool loops = session_request(self->play)->play.options.practice &&
                 play_screen_can_retry(self) && app_after_song(app) == AFTER_SONG_WAIT;
    if (loops && !self->is_leaving) {
        if (is_over)
            next_pass(self);
        return;
    }
    if (session_ending(self->play) != ENDING_FINISHED && !self->is_leaving &&
        self->closed_us == NOT_YET)
        self->closed_us = now_us(self);
    bool is_closing =
        self->closed_us != NOT_YET && play_screen_seconds(self, self->closed_us) < skin->close_s;
    if (is_over && !is_closing && self->faded_us == NOT_YET)
        self->faded_us = now_us(self);
    if (play_screen_seconds(self, self->faded_us) < MAX(skin->fade_out_s, 0))
        return;

    if (app_after_song(app) == AFTER_SONG_QUIT)
        app_quit(app);
    else if (self->is_leaving)
        app_pop(app);
    else
        show_result(self);
}

static void follow_choice(PlayScreen *self) {
    ResultChoice choice = self->choice;
    self->choice = (ResultChoice){0};
    PlayOptions options = session_request(self->play)->play.options;
    if (choice.action == RESULT_ACTION_LEAVE) {
        self->is_leaving = true;
    } else if (choice.action == RESULT_ACTION_PRACTISE) {
        options.practice = true;
        options.practice_from = choice.first_measure;
        options.practice_to = choice.last_measure;
        if (options.gauge_shift == SHIFT_NONE) // or the gauge would die there again
            options.gauge_shift = SHIFT_CONTINUE;
        play_screen_retry(self, &options);
    } else if (choice.action != RESULT_ACTION_NONE) {
        play_screen_retry_shuffled(self, choice.action == RESULT_ACTION_RETRY_SAME);
    }
}

static void update(Screen *screen) {
    PlayScreen *self = (PlayScreen *)screen;
    session_update(self->play);
    if (!app_is_headless(screen->app))
        play_screen_load_pictures(self);
    app_report(screen->app, session_diagnostics(self->play));
    app_report(screen->app, self->picture_warnings);
    play_controls_update(self);
    watch_pause(self);
    if (session_phase(self->play) == PHASE_READY)
        get_ready(self);
    else if (session_phase(self->play) >= PHASE_ENDING)
        wind_down(self);
}

static void show(Screen *screen) {
    follow_choice((PlayScreen *)screen);
    play_controls_bind((PlayScreen *)screen);
}

static bool song_time(const Screen *screen, int64_t *time_us) {
    const PlayScreen *self = (const PlayScreen *)screen;
    *time_us = session_time_us(self->play);
    return self->started_us != NOT_YET;
}

static void rescue(Screen *screen) {
    g_clear_pointer(&((PlayScreen *)screen)->play, session_free);
}

static void release(Screen *screen) {
    PlayScreen *self = (PlayScreen *)screen;
    for (Key key = 0; key < KEY_COUNT; key++)
        g_free(self->key_names[key]);
    gestures_free(self->gestures);
    bga_free(self->bga);
    diagnostics_free(self->picture_warnings);
    screen_skin_free(self->skin);
    play_view_free(self->view);
    rescue(screen);
    g_free(self);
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
        .is_real_time = true,
        .update = update,
        .draw = play_drawing_draw,
        .event = play_controls_event,
        .input = play_controls_input,
        .show = show,
        .song_time = song_time,
        .rescue = rescue,
        .free = release,
    };
    PlayScreen *self = g_new0(PlayScreen, 1);
    self->screen = (Screen){.class = &CLASS, .app = app};
    Scrolling scrolling = request->play.scrolling;
    self->play = session_new(request, app_speaker(app), app_settings(app));
    self->view = play_view_new(session_request(self->play)->chart, app_settings(app));
    play_view_set_scrolling(self->view, scrolling);
    self->skin =
        open_skin(app, session_request(self->play)->chart->mode, scrolling == SCROLLING_LESSON);
    self->gestures = gestures_new();
    self->picture_warnings = diagnostics_new();
    if (app_is_headless(app))
        bga_warn_of_missing(session_request(self->play)->chart, bga_options(app),
                            self->picture_warnings);
    begin_attempt(self);
    return &self->screen;
}

double play_screen_preload(Screen *screen, SkinValue *values) {
    PlayScreen *self = (PlayScreen *)screen;
    session_update(self->play);
    play_screen_load_pictures(self);
    play_drawing_pictures(self);
    for (int name = SKIN_FIRST_NAME; name < SONG_NAMES_END; name++)
        values[name] = play_view_values(self->view)[name];
    return MIN(session_loading_progress(self->play), self->bga_loaded);
}
