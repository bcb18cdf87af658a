#include "screens/song/song_screen.h"

#include "screens/study/practice_screen.h"
#include "screens/study/study_overlay.h"
#include "screens/study/transport.h"

#include <glib/gi18n.h>

static int64_t now_us(const SongScreen *self) {
    return app_time_us(self->screen.app);
}

static double seconds_since(const SongScreen *self, int64_t since_us) {
    return app_seconds_since(self->screen.app, since_us);
}

const Chart *song_screen_chart(const SongScreen *self) {
    return session_request(self->session)->chart;
}

// ---- The song's pictures ----

static BgaOptions picture_options(const SongScreen *self) {
    App *app = self->screen.app;
    const Settings *settings = app_settings(app);
    bool is_backdrop = self->class->has_backdrop && settings_is_on(settings, SETTING_SHMUP_BGA) &&
                       settings_is_on(settings, SETTING_SHMUP_FLASHES);
    bool moves = (self->class->has_animation || is_backdrop) &&
                 settings_is_on(settings, SETTING_DISPLAY_BGA);
    return (BgaOptions){.stills_only = !moves, .waits = app_is_headless(app)};
}

// Headless, they may never be loaded.
static bool warns_of_pictures_at_once(const SongScreen *self) {
    return self->class->has_animation && app_is_headless(self->screen.app);
}

static void load_pictures(SongScreen *self) {
    if (!self->pictures)
        self->pictures =
            bga_new(app_video(self->screen.app), song_screen_chart(self), picture_options(self),
                    warns_of_pictures_at_once(self) ? NULL : self->picture_warnings);
    if (self->pictures_loaded < 1)
        self->pictures_loaded = bga_load(self->pictures, self->picture_warnings);
}

BgaFrame song_screen_pictures(SongScreen *self) {
    load_pictures(self);
    bool moves = self->class->has_animation || self->class->has_backdrop;
    return bga_frame(self->pictures, moves ? session_draw_time_us(self->session) : 0);
}

// ---- What the player asks for ----

DeviceKind song_screen_device(const SongScreen *self, const Bindings *bindings) {
    const Input *input = app_input(self->screen.app);
    DeviceKind device = input ? input_device_last(input) : DEVICE_KEYBOARD;
    return bindings_use_device(bindings, device) ? device : DEVICE_KEYBOARD;
}

char *song_screen_key_label(const Bindings *bindings, Key key, DeviceKind device) {
    Lane lane = 0;
    if (device == DEVICE_CONTROLLER && (key == KEY_START || key == KEY_SELECT))
        return g_strdup(key == KEY_START ? "Start" : "Select");
    if (device != DEVICE_CONTROLLER || !key_to_lane(key, &lane))
        return bindings_label(bindings, key, device);
    return lane_is_scratch(lane) ? g_strdup(_("Scratch"))
                                 : g_strdup_printf("%d", lane_number(lane));
}

void song_screen_note_device(SongScreen *self) {
    const Input *input = app_input(self->screen.app);
    if (input)
        session_set_device(self->session, device_kind_name(input_device_used(input)));
}

void song_screen_resume(SongScreen *self) {
    if (self->paused_us != NOT_YET && self->resuming_us == NOT_YET)
        self->resuming_us = now_us(self);
}

static KeySource source_of(const SongScreen *self) {
    return session_request(self->session)->source;
}

static void forget_ending(SongScreen *self) {
    screen_stay(&self->screen);
    self->ended_us = self->closed_us = self->paused_us = self->resuming_us = NOT_YET;
    self->skips_result = false;
}

static void forget_attempt(SongScreen *self) {
    forget_ending(self);
    self->started_us = NOT_YET;
    self->transport.is_paused = self->has_logged_pass = false;
}

// ---- Studying a replay ----

bool song_screen_is_watching(const SongScreen *self) {
    return self->is_studied && source_of(self) == SOURCE_REPLAY;
}

bool song_screen_has_unseen_ghost(const SongScreen *self) {
    return session_request(self->session)->ghost.play_id && !song_screen_is_practising(self) &&
           self->screen.skin && !screen_skin_info(self->screen.skin)->shows_ghost;
}

static const DrawList *draw_overlay(Screen *screen) {
    return study_overlay_draw(((SongScreen *)screen)->overlay);
}

static void choose_controls(SongScreen *self) {
    self->screen_class = *self->game_class;
    if (self->overlay)
        self->screen_class.draw_over = draw_overlay;
    if (song_screen_is_watching(self))
        transport_install(&self->screen_class);
}

static void add_overlay(SongScreen *self) {
    if (!self->overlay)
        self->overlay = study_overlay_new(self);
    choose_controls(self);
}

static void follow_jump(SongScreen *self) {
    forget_ending(self);
    self->class->sought(self);
}

void song_screen_seek(SongScreen *self, int64_t time_us) {
    session_seek(self->session, time_us);
    follow_jump(self);
}

static void change_hands(SongScreen *self) {
    follow_jump(self);
    self->transport.is_paused = song_screen_is_watching(self);
    self->transport.is_dragging = false;
    choose_controls(self);
    if (app_top(self->screen.app) == &self->screen)
        self->screen_class.show(&self->screen);
}

void song_screen_take_over(SongScreen *self, int64_t at_us) {
    session_take_over(self->session, at_us);
    change_hands(self);
}

// ---- Practice ----

// A replay's are all known, however far it has been watched.
static void keep_hits(SongScreen *self) {
    const SessionResult *result = session_result(self->session);
    if (self->has_setup || !result || session_request(self->session)->game != GAME_SHMUP)
        return;
    if (song_screen_is_watching(self)) {
        self->hits_us = g_array_copy(session_survey(self->session)->misses_us);
        return;
    }
    const ShmupResult *totals = &result->run.totals;
    self->hits_us = g_array_new(FALSE, FALSE, sizeof(int64_t));
    for (int i = 0; i < MIN(totals->hits, SHMUP_HITS_LISTED); i++) {
        int64_t time_us = seconds_to_us(totals->hit_at[i].time_s);
        g_array_append_val(self->hits_us, time_us);
    }
}

void song_screen_set_up_practice(SongScreen *self, PracticeRange range) {
    if (session_phase(self->session) >= PHASE_RUNNING)
        session_stop(self->session);
    keep_hits(self);
    if (self->is_studied) {
        input_forget_listener(app_input(self->screen.app), self->session);
        session_drop_replay(self->session);
        self->is_studied = false;
        choose_controls(self);
    }
    screen_stay(&self->screen);
    self->has_setup = self->opens_setup = true;
    self->opening_range = range;
}

bool song_screen_can_practise(const SongScreen *self) {
    return self->is_studied || (source_of(self) == SOURCE_LIVE && session_can_retry(self->session));
}

// A stage that is begun from some beat on the command line is flown once, for its author.
bool song_screen_is_practising(const SongScreen *self) {
    const SessionRequest *request = session_request(self->session);
    return request->game == GAME_RHYTHM ? request->play.options.practice
                                        : request->run.options.is_practice && self->has_setup;
}

static void log_passes(SongScreen *self) {
    const Session *session = self->session;
    bool is_practising = song_screen_is_practising(self);
    if (source_of(self) != SOURCE_LIVE || !app_input(self->screen.app) ||
        !(is_practising || self->has_setup) || !session_is_set_up(session))
        return;
    if (!self->passes) {
        self->passes = pass_log_new(session);
        add_overlay(self);
    }
    if (is_practising && session_result(session) && !self->has_logged_pass &&
        session_ending(session) != ENDING_ABANDONED) {
        pass_log_add(self->passes, session);
        self->has_logged_pass = true;
    }
    pass_log_update(self->passes, app_is_headless(self->screen.app),
                    session_diagnostics(self->session));
}

// ---- Retrying and leaving ----

static void begin_again(SongScreen *self) {
    forget_attempt(self);
    self->class->begin(self);
}

void song_screen_retry(SongScreen *self, const PlayOptions *options) {
    session_retry(self->session, options);
    if (source_of(self) == SOURCE_TAKE_OVER)
        change_hands(self);
    else
        begin_again(self);
}

void song_screen_retry_run(SongScreen *self, const ShmupOptions *options) {
    session_retry_run(self->session, options);
    begin_again(self);
}

void song_screen_leave(SongScreen *self) {
    if (source_of(self) == SOURCE_TAKE_OVER) {
        session_hand_back(self->session);
        change_hands(self);
    } else if (self->has_setup) {
        song_screen_set_up_practice(self, practice_range_of(self->session));
    } else {
        self->skips_result = true;
        session_stop(self->session);
    }
}

// ---- Each frame ----

// A player says when to go on. What is only watched goes on as soon as it can be heard.
static void follow_device(SongScreen *self) {
    bool is_lost = speaker_status(app_speaker(self->screen.app)).state == SPEAKER_LOST;
    if (self->paused_us == NOT_YET)
        self->awaits_device = is_lost && !key_source_is_live(source_of(self));
    else if (self->awaits_device && !is_lost)
        song_screen_resume(self);
}

static void follow_pause(SongScreen *self) {
    if (seconds_since(self, self->resuming_us) >= self->class->resume_wait_s)
        session_resume(self->session);
    if (!session_is_paused(self->session) || self->transport.is_paused ||
        self->transport.is_dragging)
        self->paused_us = self->resuming_us = NOT_YET;
    else if (self->paused_us == NOT_YET)
        self->paused_us = now_us(self);
}

// The fade waits for the attempt to be saved, so that closing the screen holds up no frame.
static void wind_down(SongScreen *self) {
    SessionPhase phase = session_phase(self->session);
    if (self->skips_result) {
        if (phase != PHASE_ENDING)
            screen_leave(&self->screen);
        return;
    }
    if (self->class->loops && self->class->loops(self))
        return;
    if (self->has_setup) {
        if (phase == PHASE_OVER)
            song_screen_retry(self, NULL);
        return;
    }
    bool closes =
        self->class->closes_after_finish || session_ending(self->session) != ENDING_FINISHED;
    if (closes)
        self->closed_us = MIN(self->closed_us, now_us(self));
    bool is_closing = closes && seconds_since(self, self->closed_us) <
                                    screen_skin_info(self->screen.skin)->close_s;
    self->ended_us = MIN(self->ended_us, now_us(self));
    bool lingers =
        !closes && !session_is_cut_short(self->session) &&
        seconds_since(self, self->ended_us) < screen_skin_info(self->screen.skin)->finish_s;
    if (phase == PHASE_OVER && !is_closing && !lingers)
        screen_leave(&self->screen);
}

void song_screen_keep_up(SongScreen *self) {
    session_update(self->session);
    log_passes(self);
    app_report(self->screen.app, session_diagnostics(self->session));
}

void song_screen_update(Screen *screen) {
    SongScreen *self = (SongScreen *)screen;
    if (self->opens_setup) {
        self->opens_setup = false;
        app_push(screen->app, practice_screen_new(self, self->opening_range));
        return;
    }
    session_update(self->session);
    log_passes(self);
    if (!self->overlay && song_screen_has_unseen_ghost(self))
        add_overlay(self);
    if (!app_is_headless(screen->app))
        load_pictures(self);
    self->class->follow(self);
    app_report(screen->app, session_diagnostics(self->session));
    app_report(screen->app, self->picture_warnings);
    follow_device(self);
    follow_pause(self);

    SessionPhase phase = session_phase(self->session);
    if (self->opens_setup)
        return;
    if (session_has_failed_to_load(self->session)) {
        app_mark_failed(screen->app);
        app_pop(screen->app);
    } else if (self->skips_result || phase >= PHASE_ENDING) {
        wind_down(self);
    } else if (phase == PHASE_READY && !screen_skin_is_loading(screen->skin) &&
               self->class->may_start(self)) {
        session_start(self->session);
        self->started_us = now_us(self);
    }
}

void song_screen_faded(Screen *screen) {
    SongScreen *self = (SongScreen *)screen;
    if (app_after_song(screen->app) == AFTER_SONG_QUIT)
        app_quit(screen->app);
    else if (self->skips_result)
        app_pop(screen->app);
    else
        app_push(screen->app, self->class->result_screen_new(self));
}

bool song_screen_song_time(const Screen *screen, int64_t *time_us) {
    const SongScreen *self = (const SongScreen *)screen;
    *time_us = session_time_us(self->session);
    return self->started_us != NOT_YET;
}

// ---- Its life ----

void song_screen_open(SongScreen *self, const SongScreenClass *class, SessionRequest *request) {
    App *app = self->screen.app;
    self->class = class;
    self->session = session_new(request, app_speaker(app), app_settings(app));
    settings_use_mode(app_settings(app), song_screen_chart(self)->mode);
    self->picture_warnings = diagnostics_new();
    if (warns_of_pictures_at_once(self))
        bga_warn_of_missing(song_screen_chart(self), picture_options(self), self->picture_warnings);
    forget_attempt(self);

    self->game_class = self->screen.class;
    self->screen.class = &self->screen_class;
    self->is_studied = source_of(self) == SOURCE_REPLAY && app_input(app);
    choose_controls(self);
    if (self->is_studied) {
        session_prepare_study(self->session);
        add_overlay(self);
    }
}

void song_screen_rescue(Screen *screen) {
    SongScreen *self = (SongScreen *)screen;
    if (app_input(screen->app))
        input_forget_listener(app_input(screen->app), self->session);
    g_clear_pointer(&self->passes, pass_log_free);
    g_clear_pointer(&self->session, session_free);
}

void song_screen_clear(SongScreen *self) {
    study_overlay_free(self->overlay);
    g_clear_pointer(&self->hits_us, g_array_unref);
    bga_free(self->pictures);
    diagnostics_free(self->picture_warnings);
    song_screen_rescue(&self->screen);
}
