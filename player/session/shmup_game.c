#include "session/shmup_game.h"

#include "rules/replay.h"
#include "session/strike_sounds.h"

// With more on the field, a song's checkpoints would take over 100 MB.
enum { MOST_BULLETS_IN_CHECKPOINT = 16000 };

// ---- Flying ----

static void take_key(SessionGame *game, KeyEvent event) {
    ShmupGame *self = (ShmupGame *)game;
    if (!key_flies(event.key) || shmup_is_over(self->shmup))
        return;
    event.time_us = shmup_key(self->shmup, event);
    if (self->flown_count == self->flown->len)
        g_array_set_size(self->flown, self->flown_count + 1);
    g_array_index(self->flown, KeyEvent, self->flown_count++) = event;
}

static void take_live_keys(ShmupGame *self, int64_t time_us) {
    const GArray *keys = live_strikes_drain(self->live, time_us);
    for (guint i = 0; i < keys->len; i++)
        take_key(&self->game, key_events(keys)[i]);
}

static void live_key(SessionGame *game, Key key, bool down, int64_t system_us) {
    live_strikes_take(((ShmupGame *)game)->live, key, down, system_us);
}

static void follow_track(SessionGame *game) {
    ShmupGame *self = (ShmupGame *)game;
    live_strikes_follow_track(self->live);
    take_live_keys(self, INT64_MIN);
}

static void change_hands(SessionGame *game) {
    ShmupGame *self = (ShmupGame *)game;
    live_strikes_halt(self->live);
    if (!game->keys)
        live_strikes_go_on(self->live, shmup_striker(self->shmup), key_events(self->flown),
                           self->flown_count);
}

static void add_cues(const SessionGame *game, GArray *cues) {
    const ShmupGame *self = (const ShmupGame *)game;
    g_autoptr(Shmup) fresh = shmup_new(self->stage->plan, &self->options);
    strike_sounds_add_cues(game->request->chart, shmup_striker(fresh), game->section, game->keys,
                           cues);
}

bool shmup_game_is_race(const ShmupGame *self) {
    return self->game.request->ghost.keys && !self->options.is_practice;
}

static void advance(SessionGame *game, int64_t time_us) {
    ShmupGame *self = (ShmupGame *)game;
    // A key that is still on its way keeps its own time unless a step has passed it.
    int64_t step = (int64_t)floor(us_to_seconds(time_us + 1) * STEPS_PER_SECOND);
    take_live_keys(self, MIN(step_time_us(step), time_us));
    shmup_advance(self->shmup, time_us);
    if (!self->ghost)
        return;
    const GArray *path = self->stage->path.keys;
    if (shmup_game_is_race(self)) {
        path = game->request->ghost.keys;
        time_us = MIN(time_us, game->request->ghost.until_us);
    }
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

static bool path_fits(const ShmupGame *self) {
    const ShmupOptions *searched = &self->stage->path_options;
    return searched->is_practice == self->options.is_practice &&
           (!searched->is_practice || searched->from_beat == self->options.from_beat);
}

static void launch_ghost(ShmupGame *self) {
    g_clear_pointer(&self->ghost, shmup_free);
    if (shmup_game_is_race(self))
        self->ghost = shmup_new(self->stage->plan, &self->game.request->ghost.run);
    else if (wants_ghost(self) && self->stage->path.is_proved && path_fits(self))
        self->ghost = shmup_new(self->stage->plan, &self->options);
    self->next_ghost_key = 0;
}

static void rewind_game(SessionGame *game) {
    ShmupGame *self = (ShmupGame *)game;
    shmup_free(self->shmup);
    self->shmup = shmup_new(self->stage->plan, &self->options);
    self->flown_count = 0;
    launch_ghost(self);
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
    game->end_us = shmup_end_us(self->shmup);
    game->cuts_song_short = us_to_seconds(game->end_us + 1) < request->chart->end_s;
    change_hands(game);
}

static void begin(SessionGame *game) {
    ShmupGame *self = (ShmupGame *)game;
    self->options = game->request->run.options;
    launch(self);
    game->speed = self->options.speed_percent > 0 ? self->options.speed_percent / 100.0 : 1;
    game->section = (SongSection){INT64_MIN, INT64_MAX};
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
    change_hands(&self->game);
}

static void refuse_stage(ShmupGame *self, const LoadedStage *loaded) {
    if (!self->stage) {
        self->game.setup = SETUP_FAILED;
        return;
    }
    self->reload_errors = diagnostics_new();
    diagnostics_append(self->reload_errors, loaded->diagnostics);
}

// On the job's thread.
static void search_path(void *data) {
    ShmupGame *self = data;
    self->found_path =
        loaded_stage_search(self->stage, &self->search_options,
                            self->game.request->source != SOURCE_LIVE, &self->is_closing);
}

static void note_searched(void *data) {
    ((ShmupGame *)data)->has_searched = true;
}

// Keeps the path of the ghost, or of autoplay, in step with where the run starts. True if the keys
// of this attempt have changed with it.
static bool poll_path(ShmupGame *self) {
    const SessionRequest *request = self->game.request;
    bool is_flown = request->source != SOURCE_LIVE && !request->events;
    if (self->shmup && self->stage->path.keys && (is_flown || wants_ghost(self)) &&
        !path_fits(self) && !self->loading && !self->is_searching) {
        self->is_searching = true;
        self->search_options = self->options;
        job_queue_add(self->game.jobs, search_path, note_searched, self);
    }
    if (!self->has_searched)
        return false;
    self->is_searching = self->has_searched = false;
    dodge_clear(&self->stage->path);
    self->stage->path = self->found_path;
    self->stage->path_options = self->search_options;
    self->found_path = (Dodge){0};
    launch_ghost(self);
    return is_flown;
}

static bool poll_stage(SessionGame *game, bool is_running) {
    ShmupGame *self = (ShmupGame *)game;
    if (poll_path(self)) {
        launch(self);
        return true;
    }
    if (self->watch && !self->loading && !self->is_searching && file_watch_poll(self->watch))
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

    take_live_keys(self, INT64_MIN);
    live_strikes_halt(self->live);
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
    self->live = live_strikes_new(game->request->chart, game->track);
    self->options = game->request->run.options;
    game->counts = !self->options.is_practice;
    soundtrack_cue(game->track, 0, 1); // the sounds load meanwhile
    start_loading(self, g_steal_pointer(&game->request->run.stage));
}

static void close_game(SessionGame *game) {
    ShmupGame *self = (ShmupGame *)game;
    atomic_store(&self->is_closing, true);
    job_queue_poll(game->jobs, true);
    live_strikes_free(self->live);
    dodge_clear(&self->found_path);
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
    result->run.options = game->request->run.options;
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
    .add_cues = add_cues,
    .live_key = live_key,
    .follow_track = follow_track,
    .change_hands = change_hands,
    .key = take_key,
    .advance = advance,
    .is_over = is_over,
    .describe = describe,
    .finish = finish,
    .checkpoint_new = checkpoint_new,
    .checkpoint_restore = checkpoint_restore,
    .checkpoint_free = checkpoint_free,
};
