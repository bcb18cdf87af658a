#include "screens/shmup/shmup_screen.h"

#include "screens/shmup/shmup_screen_private.h"

// With nobody watching, the HUD needs only enough views for its timers and graphs.
enum { HEADLESS_VIEW_GAP_US = 100000 };

static int64_t now_us(const ShmupScreen *self) {
    return app_time_us(self->screen.app);
}

void shmup_screen_set_text(ShmupScreen *self, int name, char *text) {
    g_free(self->texts[name]);
    self->values[name].text = self->texts[name] = text;
}

static void begin_attempt(ShmupScreen *self) {
    self->started_us = self->ended_us = self->faded_us = NEVER;
    self->paused_us = self->resuming_us = NEVER;
    self->was_flying = self->is_leaving = false;
    memset(self->keys_down, 0, sizeof self->keys_down);
    hud_start(&self->hud);
}

// Whatever was borrowed from the run before a retry or a reload is gone.
static void follow_generation(ShmupScreen *self) {
    if (!(session_shmup(self->run)->stage ? session_shmup(self->run)->stage->plan : NULL) ||
        (self->view && self->generation == session_shmup(self->run)->generation))
        return;
    self->generation = session_shmup(self->run)->generation;
    g_clear_pointer(&self->view, shmup_view_free);
    g_clear_pointer(&self->ghost_view, shmup_view_free);
    self->view = shmup_view_new();
    self->ghost_view = shmup_view_new();
    self->has_map_pictures = false;

    const Stage *stage =
        stage_plan_info(
            (session_shmup(self->run)->stage ? session_shmup(self->run)->stage->plan : NULL))
            ->stage;
    if (self->stage && self->stage != stage)
        self->reloaded_us = now_us(self);
    self->stage = stage;
    shmup_screen_set_text(self, RUN_STAGE, g_strdup(stage_info(stage)->title));
    self->values[SHMUP_ROAMING].on = stage_info(stage)->is_roaming;
    hud_fill_length(
        (session_shmup(self->run)->stage ? session_shmup(self->run)->stage->plan : NULL),
        self->values);
    shmup_screen_look(self);
}

void shmup_screen_look(ShmupScreen *self) {
    follow_generation(self);
    if (!self->view)
        return;
    self->viewed_us = session_time_us(self->run);
    shmup_view_update(self->view, session_shmup(self->run)->shmup, self->viewed_us);
    if (session_shmup(self->run)->ghost)
        shmup_view_update(self->ghost_view, session_shmup(self->run)->ghost, self->viewed_us);
    hud_follow(&self->hud, self->view, us_to_seconds(self->viewed_us), self->values);
    if (self->effects)
        sound_effects_play(self->effects, self->view, self->viewed_us);
}

void shmup_screen_retry(ShmupScreen *self) {
    session_retry(self->run, NULL);
    begin_attempt(self);
    follow_generation(self);
}

void shmup_screen_leave(ShmupScreen *self) {
    self->is_leaving = true;
    self->faded_us = MIN(self->faded_us, now_us(self));
    session_stop(self->run);
}

static void show_result(ShmupScreen *self) {
    shmup_screen_look(self);
    shmup_drawing_prepare(self);
    const ShmupResultSetup setup = {
        .run = self->run, .run_values = self->values, .choice = &self->result_choice};
    app_push(self->screen.app, shmup_result_screen_new(self->screen.app, &setup));
}

static void wind_down(ShmupScreen *self) {
    App *app = self->screen.app;
    const SkinInfo *skin = screen_skin_info(self->skin);
    if (!self->is_leaving)
        self->ended_us = MIN(self->ended_us, now_us(self));
    if (session_phase(self->run) == PHASE_OVER &&
        shmup_screen_seconds(self, self->ended_us) >= skin->close_s)
        self->faded_us = MIN(self->faded_us, now_us(self));
    if (shmup_screen_seconds(self, self->faded_us) < MAX(skin->fade_out_s, 0))
        return;
    if (app_after_song(app) == AFTER_SONG_QUIT)
        app_quit(app);
    else if (self->is_leaving)
        app_pop(app);
    else
        show_result(self);
}

// The skin shows a failed reload until it is mended, so that needs no passing message too.
static void report_problems(ShmupScreen *self) {
    Diagnostics *diagnostics = session_diagnostics(self->run);
    if (session_shmup(self->run)->reload_errors) {
        diagnostics_print(diagnostics, stderr);
        diagnostics_clear(diagnostics);
    }
    app_report(self->screen.app, diagnostics);
}

static void update(Screen *screen) {
    ShmupScreen *self = (ShmupScreen *)screen;
    session_update(self->run);
    follow_generation(self);
    report_problems(self);
    if (session_has_failed_to_load(self->run)) {
        app_mark_failed(screen->app);
        app_pop(screen->app);
        return;
    }
    if (self->is_leaving || session_phase(self->run) >= PHASE_ENDING)
        wind_down(self);
    else if (session_phase(self->run) == PHASE_READY &&
             shmup_screen_seconds(self, screen->opened_us) >=
                 screen_skin_info(self->skin)->load_end_s)
        session_start(self->run);
    if (session_phase(self->run) >= PHASE_RUNNING)
        self->started_us = MIN(self->started_us, now_us(self));
    shmup_controls_update(self);
    if (app_is_headless(screen->app) &&
        session_time_us(self->run) - self->viewed_us >= HEADLESS_VIEW_GAP_US)
        shmup_screen_look(self);
}

static void show(Screen *screen) {
    ShmupScreen *self = (ShmupScreen *)screen;
    if (self->result_choice == SHMUP_RESULT_CHOICE_RETRY)
        shmup_screen_retry(self);
    else if (self->result_choice == SHMUP_RESULT_CHOICE_LEAVE)
        self->is_leaving = true;
    self->result_choice = SHMUP_RESULT_CHOICE_NONE;
    shmup_controls_bind(self);
}

static bool song_time(const Screen *screen, int64_t *time_us) {
    const ShmupScreen *self = (const ShmupScreen *)screen;
    *time_us = session_time_us(self->run);
    return self->started_us != NEVER;
}

static void rescue(Screen *screen) {
    g_clear_pointer(&((ShmupScreen *)screen)->run, session_free);
}

static void release(Screen *screen) {
    ShmupScreen *self = (ShmupScreen *)screen;
    for (int name = 0; name < SHMUP_NAME_COUNT; name++)
        g_free(self->texts[name]);
    g_clear_pointer(&self->stills, bga_free);
    g_clear_pointer(&self->painter, field_painter_free);
    g_clear_pointer(&self->effects, sound_effects_free);
    g_clear_pointer(&self->view, shmup_view_free);
    g_clear_pointer(&self->ghost_view, shmup_view_free);
    screen_skin_free(self->skin);
    rescue(screen);
    g_free(self);
}

Screen *shmup_screen_new(App *app, SessionRequest *request) {
    static const ScreenClass CLASS = {
        .is_real_time = true,
        .update = update,
        .draw = shmup_drawing_draw,
        .event = shmup_controls_event,
        .input = shmup_controls_input,
        .show = show,
        .song_time = song_time,
        .rescue = rescue,
        .free = release,
    };
    ShmupScreen *self = g_new0(ShmupScreen, 1);
    self->screen = (Screen){.class = &CLASS, .app = app};
    self->run = session_new(request, app_speaker(app), app_settings(app));
    self->skin = screen_skin_new(app, &shmup_names, session_request(self->run)->chart->mode);
    self->effects = app_is_headless(app) ? NULL : sound_effects_new(app_speaker(app));
    self->reloaded_us = NEVER;
    song_values_fill(self->values, session_request(self->run)->chart, &self->density);
    begin_attempt(self);
    return &self->screen;
}
