#include "session/shmup_game.h"

#include "rules/replay.h"

// With more on the field, a song's checkpoints would take over 100 MB.
enum { MOST_BULLETS_IN_CHECKPOINT = 16000 };

// ---- Flying ----

static void take_key(SessionGame *game, KeyEvent event) {
    ShmupGame *self = (ShmupGame *)game;
    if (event.key < KEY_LEFT || event.key > KEY_BOMB || shmup_is_over(self->shmup))
        return;
    event.time_us = shmup_key(self->shmup, event);
    if (self->flown_count++ == self->flown->len)
        g_array_append_val(self->flown, event);
}

static void advance(SessionGame *game, int64_t time_us) {
    ShmupGame *self = (ShmupGame *)game;
    shmup_advance(self->shmup, time_us);
    if (!self->ghost)
        return;
    const GArray *path = self->stage->path.keys;
    while (self->next_ghost_key < path->len &&
           key_events(path)[self->next_ghost_key].time_us <= time_us)
        shmup_key(self->ghost, key_events(path)[self->next_ghost_key++]);
    shmup_advance(self->ghost, time_us);
}

static bool is_over(const SessionGame *game) {
    return shmup_is_over(((const ShmupGame *)game)->shmup);
}

static bool wants_ghost(const ShmupGame *self) {
    return self->game.request->source == SOURCE_LIVE && self->options.is_practice &&
           settings_is_on(self->game.settings, SETTING_SHMUP_GHOST);
}

static void rewind_game(SessionGame *game) {
    ShmupGame *self = (ShmupGame *)game;
    shmup_free(self->shmup);
    g_clear_pointer(&self->ghost, shmup_free);
    self->shmup = shmup_new(self->stage->plan, &self->options);
    if (wants_ghost(self) && self->stage->path.is_proved)
        self->ghost = shmup_new(self->stage->plan, &self->options);
    self->flown_count = self->next_ghost_key = 0;
}

// Puts a new ship at the start of the stage as it is now.
static void launch(ShmupGame *self) {
    SessionGame *game = &self->game;
    const SessionRequest *request = game->request;
    rewind_game(game);
    g_array_set_size(self->flown, 0);
    self->generation++;

    g_clear_pointer(&game->keys, g_array_unref);
    if (request->source != SOURCE_LIVE)
        game->keys = g_array_ref(request->events ? request->events : self->stage->path.keys);
    game->start_us = shmup_start_us(self->shmup);
    game->end_us = stage_plan_info(self->stage->plan)->end_us;
    game->cuts_song_short = us_to_seconds(game->end_us + 1) < request->chart->end_s;
}

static void begin(SessionGame *game) {
    ShmupGame *self = (ShmupGame *)game;
    self->options = game->request->run.options;
    launch(self);
    game->speed = 1;
    game->section = (SongSection){INT64_MAX, INT64_MAX};
    game->counts = !self->options.is_practice;
}

// ---- Loading, and loading again ----

// On the job's thread. `stage` stands still until poll_stage() has taken what this makes.
static void load_stage(void *data) {
    ShmupGame *self = data;
    const SessionRequest *request = self->game.request;
    LoadedStage *loading = self->loading;
    if (self->stage) {
        loading->stage = stage_load(request->run.stage_path, loading->diagnostics);
        if (!loading->stage)
            return;
    }
    loaded_stage_lay_out(loading, request, &self->is_closing);
}

static void note_loaded(void *data) {
    ((ShmupGame *)data)->has_loaded = true;
}

static void start_loading(ShmupGame *self, Stage *stage) {
    self->loading = loaded_stage_new(stage);
    job_queue_add(self->game.jobs, load_stage, note_loaded, self);
}

static void watch_files(ShmupGame *self) {
    if (!self->game.request->run.stage_path || soundtrack_is_virtual(self->game.track))
        return;
    file_watch_free(self->watch);
    self->watch = file_watch_new(stage_info(self->stage->stage)->files);
}

// Live keys are flown again, which keeps the ship where it is.
static void go_on_in_edited_stage(ShmupGame *self) {
    g_autoptr(GArray) earlier = g_array_copy(self->flown);
    self->options.no_fail = true;
    self->game.counts = false;
    launch(self);
    for (guint i = 0; !self->game.keys && i < earlier->len; i++)
        take_key(&self->game, key_events(earlier)[i]);
}

static void refuse_stage(ShmupGame *self, const LoadedStage *loaded) {
    if (!self->stage) {
        self->game.setup = SETUP_FAILED;
        return;
    }
    self->reload_errors = diagnostics_new();
    diagnostics_append(self->reload_errors, loaded->diagnostics);
}

static bool poll_stage(SessionGame *game, bool is_running) {
    ShmupGame *self = (ShmupGame *)game;
    if (self->watch && !self->loading && file_watch_poll(self->watch))
        start_loading(self, NULL);
    if (!self->has_loaded)
        return false;
    self->has_loaded = false;
    g_autoptr(LoadedStage) loaded = g_steal_pointer(&self->loading);
    diagnostics_append(game->diagnostics, loaded->diagnostics);
    g_clear_pointer(&self->reload_errors, diagnostics_free);
    if (!loaded->plan) {
        refuse_stage(self, loaded);
        return false;
    }

    g_clear_pointer(&self->shmup, shmup_free);
    g_clear_pointer(&self->ghost, shmup_free);
    self->reloads += self->stage != NULL;
    loaded_stage_free(self->stage);
    self->stage = g_steal_pointer(&loaded);
    game->setup = SETUP_DONE;
    watch_files(self);
    if (is_running)
        go_on_in_edited_stage(self);
    return true;
}

static void open_game(SessionGame *game) {
    ShmupGame *self = (ShmupGame *)game;
    self->flown = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    self->options = game->request->run.options;
    game->counts = !self->options.is_practice;
    soundtrack_cue(game->track, 0, 1); // the sounds load meanwhile
    start_loading(self, g_steal_pointer(&game->request->run.stage));
}

static void close_game(SessionGame *game) {
    ShmupGame *self = (ShmupGame *)game;
    atomic_store(&self->is_closing, true);
    job_queue_poll(game->jobs, true);
    file_watch_free(self->watch);
    shmup_free(self->shmup);
    shmup_free(self->ghost);
    loaded_stage_free(self->loading);
    loaded_stage_free(self->stage);
    diagnostics_free(self->reload_errors);
    g_array_unref(self->flown);
}

// ---- The result ----

static void describe(const SessionGame *game, Recorder *recorder) {
    const LoadedStage *loaded = ((const ShmupGame *)game)->stage;
    recorder->stage_text = g_bytes_ref(loaded->text);
    recorder->result.run.stage = recorder->stage_name = g_strdup(stage_info(loaded->stage)->name);
    recorder->result.run.difficulty = game->request->run.difficulty;
}

static bool finish(const SessionGame *game, Recorder *recorder) {
    const ShmupGame *self = (const ShmupGame *)game;
    SessionResult *result = &recorder->result;
    result->run.totals = shmup_result(self->shmup);
    result->ending = ENDING_ABANDONED;
    if (shmup_is_over(self->shmup))
        result->ending = result->run.totals.finished ? ENDING_FINISHED : ENDING_FAILED;

    const KeyEvent *keys = key_events(self->flown);
    result->ended_us = shmup_time_us(self->shmup);
    if (self->flown_count > 0)
        result->ended_us = MAX(result->ended_us, keys[self->flown_count - 1].time_us);
    recorder->replay = replay_encode(keys, self->flown_count);

    bool has_broken_down = shmup_report_failure(self->shmup, game->diagnostics);
    return !has_broken_down &&
           (result->ending != ENDING_ABANDONED || result->run.totals.bullets_fired > 0);
}

// ---- Checkpoints ----

typedef struct {
    Shmup *shmup;
    guint flown_count;
} ShmupCheckpoint;

static void *checkpoint_new(const SessionGame *game) {
    const ShmupGame *self = (const ShmupGame *)game;
    if (shmup_bullet_count(self->shmup) > MOST_BULLETS_IN_CHECKPOINT)
        return NULL;
    ShmupCheckpoint *checkpoint = g_new(ShmupCheckpoint, 1);
    *checkpoint = (ShmupCheckpoint){shmup_new(self->stage->plan, NULL), self->flown_count};
    shmup_copy(checkpoint->shmup, self->shmup);
    return checkpoint;
}

static void checkpoint_restore(SessionGame *game, const void *data) {
    ShmupGame *self = (ShmupGame *)game;
    const ShmupCheckpoint *checkpoint = data;
    shmup_copy(self->shmup, checkpoint->shmup);
    self->flown_count = checkpoint->flown_count;
}

static void checkpoint_free(void *data) {
    ShmupCheckpoint *checkpoint = data;
    shmup_free(checkpoint->shmup);
    g_free(checkpoint);
}

const GameClass SHMUP_GAME = {
    .size = sizeof(ShmupGame),
    .setup_share = 0.2,
    .open = open_game,
    .close = close_game,
    .poll = poll_stage,
    .begin = begin,
    .rewind = rewind_game,
    .key = take_key,
    .advance = advance,
    .is_over = is_over,
    .describe = describe,
    .finish = finish,
    .checkpoint_new = checkpoint_new,
    .checkpoint_restore = checkpoint_restore,
    .checkpoint_free = checkpoint_free,
};
