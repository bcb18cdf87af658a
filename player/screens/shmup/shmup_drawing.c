#include "screens/shmup/shmup_screen_private.h"

static void draw_field(void *data, DrawList *list, DrawRect rect) {
    const ShmupScreen *self = data;
    if (!self->view)
        return;
    const FieldFrame frame = {.view = self->view,
                              .ghost =
                                  session_shmup(self->run)->ghost ? &self->ghost_view->ship : NULL,
                              .time_s = us_to_seconds(self->viewed_us),
                              .allows_flashes = self->values[SHMUP_FLASHES].on};
    field_painter_draw(self->painter, &frame, list, rect);
}

static void draw_radar(void *data, DrawList *list, DrawRect rect) {
    const ShmupScreen *self = data;
    if (self->view)
        field_painter_draw_radar(&self->view->radar, list, rect);
}

static void draw_portrait(void *data, DrawList *list, DrawRect rect) {
    const ShmupScreen *self = data;
    if (self->view)
        field_painter_draw_portrait(self->painter, &self->view->boss, list, rect);
}

static void load_pictures(ShmupScreen *self) {
    App *app = self->screen.app;
    Diagnostics *diagnostics = session_diagnostics(self->run);
    if (!self->painter) {
        const BgaOptions options = {.stills_only = true, .waits = app_is_headless(app)};
        self->painter = field_painter_new(app_video(app), diagnostics);
        self->stills =
            bga_new(app_video(app), session_request(self->run)->chart, options, diagnostics);
    }
    if (self->view && !self->has_map_pictures) {
        field_painter_set_map(self->painter, self->view->lane.map, diagnostics);
        self->has_map_pictures = true;
    }
    if (self->stills_loaded < 1)
        self->stills_loaded = bga_load(self->stills, diagnostics);
    song_values_set_stills(self->values, bga_frame(self->stills, 0));
}

static void fill_run(const Session *run, SkinValue *values) {
    const StageBests *bests = session_stage_bests(run);
    values[RUN_HYPER].on = session_request(run)->run.difficulty == DIFFICULTY_HYPER;
    values[RUN_RATING].number = (session_shmup(run)->stage ? session_shmup(run)->stage->rating : 0);
    values[RUN_AUTO].on = session_request(run)->source == SOURCE_AUTO;
    values[RUN_REPLAY].on = session_request(run)->source == SOURCE_REPLAY;
    values[RUN_PRACTICE].on = session_shmup(run)->options.is_practice;
    values[RUN_NO_FAIL].on = session_shmup(run)->options.no_fail;
    values[RUN_STORED].on = session_is_stored(run);
    values[RUN_HAS_BEST].on = bests && bests->score != SCORE_NONE;
    values[RUN_BEST_SCORE].number = bests && bests->score != SCORE_NONE ? (double)bests->score : 0;
    values[SHMUP_LOAD_PROGRESS].number = session_loading_progress(run);
    if ((session_shmup(run)->stage ? session_shmup(run)->stage->plan : NULL)) {
        const int64_t end_us =
            stage_plan_info((session_shmup(run)->stage ? session_shmup(run)->stage->plan : NULL))
                ->end_us;
        values[SHMUP_TIME_LEFT].number =
            us_to_seconds(CLAMP(end_us - session_time_us(run), 0, end_us));
    }
}

static void fill_error(ShmupScreen *self) {
    const Diagnostics *errors = session_shmup(self->run)->reload_errors;
    const Diagnostic *error = errors ? diagnostics_first_error(errors) : NULL;
    SkinValue *lines = &self->values[SHMUP_ERROR];
    memset(lines, 0, SHMUP_ERROR_LINES * sizeof *lines);
    if (!error)
        return;
    const Place *place = &error->place;
    g_autofree char *file = g_path_get_basename(place->file ? place->file : "");
    shmup_screen_set_text(self, SHMUP_ERROR,
                          place->line > 0 ? g_strdup_printf("%s:%d", file, place->line)
                                          : g_strdup(file));
    lines[1].text = error->message;
    lines[2].text = place->text ? place->text + strspn(place->text, " \t") : NULL;
}

static void fill_screen(ShmupScreen *self) {
    SkinValue *values = self->values;
    const bool is_resuming = self->resuming_us != NEVER;
    values[SKIN_SCENE_TIMER] = skin_timer(shmup_screen_seconds(self, self->screen.opened_us));
    values[SKIN_FADE_OUT_TIMER] = skin_timer(shmup_screen_seconds(self, self->faded_us));
    values[SHMUP_STARTED] = skin_timer(shmup_screen_seconds(self, self->started_us));
    values[SHMUP_ENDED] = skin_timer(shmup_screen_seconds(self, self->ended_us));
    values[SHMUP_PAUSED] =
        skin_timer(is_resuming ? -1 : shmup_screen_seconds(self, self->paused_us));
    values[SHMUP_RESUMING] = skin_timer(shmup_screen_seconds(self, self->resuming_us));
    values[SHMUP_RELOADED] = skin_timer(shmup_screen_seconds(self, self->reloaded_us));
    values[SHMUP_PAUSE_CHOICE].number = self->pause_choice;
    values[SHMUP_LOADING].on = self->started_us == NEVER;
    values[SHMUP_FLASHES].on =
        settings_is_on(app_settings(self->screen.app), SETTING_SHMUP_FLASHES);
    values[SHMUP_FIELD].area = (SkinArea){draw_field, self};
    values[SHMUP_RADAR].area = (SkinArea){draw_radar, self};
    values[SHMUP_BOSS_PORTRAIT].area = (SkinArea){draw_portrait, self};
}

void shmup_drawing_prepare(ShmupScreen *self) {
    load_pictures(self);
    fill_run(self->run, self->values);
    fill_error(self);
    fill_screen(self);
}

void shmup_drawing_draw(Screen *screen, DrawList *list) {
    ShmupScreen *self = (ShmupScreen *)screen;
    shmup_screen_look(self);
    shmup_drawing_prepare(self);
    app_count_bullets(screen->app, self->view ? self->view->bullet_count : 0);
    screen_skin_draw(self->skin, &(SkinState){.values = self->values}, list);
}
