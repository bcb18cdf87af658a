#include "screens/stage_preview/watched_stage.h"

#include "shmup/autopilot.h"

// One runs at a time, so what it borrows of `owner` stands still.
typedef struct {
    WatchedStage *owner;
    StageChoice choice;
    char *pattern;
    Pilot pilot;
    bool loads, is_saved;
    PreviewedStage *loaded;
    Dodge dodge;
    Flight *flight;
} Job;

static GArray *no_keys(void) {
    return g_array_new(FALSE, FALSE, sizeof(KeyEvent));
}

static GArray *keys_for(const StagePlan *plan, Pilot pilot, GArray *path) {
    if (pilot == PILOT_FIGHTS)
        return autopilot_keys(plan, &(ShmupOptions){.no_fail = true}, path);
    return pilot == PILOT_DODGES ? g_array_ref(path) : no_keys();
}

static void work(void *data) {
    Job *job = data;
    const WatchedStage *owner = job->owner;
    if (job->loads)
        job->loaded = previewed_stage_load(&job->choice);
    const StagePlan *plan = job->loads ? job->loaded->plan : owner->shown->plan;
    if (!plan)
        return;
    if (!job->loads && !owner->dodge.keys)
        job->dodge = dodge_search(plan, &owner->is_cancelled);
    g_autoptr(GArray) keys =
        keys_for(plan, job->pilot, job->dodge.keys ? job->dodge.keys : owner->path);
    job->flight = flight_new(plan, keys, &owner->is_cancelled);
}

// With a problem it watches the folder too, where a file that is missing may appear.
static void watch_files(WatchedStage *self, const PreviewedStage *loaded) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *folder = g_path_get_dirname(self->choice.path);
    g_strv_builder_addv(builder, (const char **)loaded->files->pdata);
    if (!loaded->plan && self->shown)
        g_strv_builder_addv(builder, (const char **)self->shown->files->pdata);
    if (diagnostics_count(loaded->problems) > 0)
        g_strv_builder_add(builder, folder);
    g_auto(GStrv) files = g_strv_builder_end(builder);
    FileWatch *watch = file_watch_new((const char *const *)files);
    // A save may have come while they were being read.
    if (self->watch && file_watch_has_seen_change(self->watch))
        self->needs_load = self->is_saved = true;
    file_watch_free(self->watch);
    self->watch = watch;
}

// Only when they change, or a log in the stage's folder would reload it for ever.
static void print_problems(WatchedStage *self) {
    g_autofree char *earlier = self->printed;
    self->printed = diagnostics_format(self->problems);
    if (g_strcmp0(earlier, self->printed) != 0)
        diagnostics_print(self->problems, stderr);
}

static bool is_same_song(const Chart *one, const Chart *other) {
    return one && g_str_equal(one->sha256, other->sha256) &&
           g_str_equal(one->folder, other->folder);
}

static void take_stage(WatchedStage *self, Job *job) {
    watch_files(self, job->loaded);
    diagnostics_clear(self->problems);
    diagnostics_append(self->problems, job->loaded->problems);
    if (job->flight)
        diagnostics_append(self->problems, job->flight->problems);
    print_problems(self);
    self->saves += job->is_saved;
    if (!job->loaded->plan)
        return;
    g_clear_pointer(&self->flight, flight_free);
    previewed_stage_free(self->shown);
    self->shown = g_steal_pointer(&job->loaded);
    if (!is_same_song(self->chart, self->shown->chart)) {
        self->song_changes(self->data);
        chart_free(self->chart);
        self->chart = g_steal_pointer(&self->shown->chart);
    }
    dodge_clear(&self->dodge);
    self->dodge = (Dodge){0};
    if (self->shown->chosen_pattern < 0) // it may have been renamed
        self->choice.pattern = NULL;
    self->loads++;
}

static void take_path(WatchedStage *self, Job *job) {
    self->dodge = job->dodge;
    job->dodge = (Dodge){0};
    g_array_unref(self->path);
    self->path = g_array_ref(self->dodge.keys);
}

static void finish(void *data) {
    Job *job = data;
    WatchedStage *self = job->owner;
    if (self->is_cancelled) {
        self->is_saved |= job->is_saved;
        self->needs_flight = true;
    } else {
        if (job->loads)
            take_stage(self, job);
        if (job->dodge.keys)
            take_path(self, job);
        if (job->flight) {
            flight_free(self->flight);
            self->flight = g_steal_pointer(&job->flight);
            self->flights++;
        }
    }
    flight_free(job->flight);
    dodge_clear(&job->dodge);
    previewed_stage_free(job->loaded);
    g_free(job->pattern);
    g_free(job);
}

static bool start_job(WatchedStage *self) {
    if (!self->needs_load && !(self->shown && (self->needs_flight || !self->dodge.keys)))
        return false;
    Job *job = g_new(Job, 1);
    *job = (Job){.owner = self,
                 .choice = self->choice,
                 .pattern = g_strdup(self->choice.pattern),
                 .pilot = self->pilot,
                 .loads = self->needs_load,
                 .is_saved = self->is_saved};
    job->choice.pattern = job->pattern;
    // A load that fails flies nothing.
    self->needs_flight &= job->loads;
    self->needs_load = self->is_saved = false;
    self->is_cancelled = false;
    job_queue_add(self->jobs, work, finish, job);
    return true;
}

static void load_again(WatchedStage *self) {
    self->needs_load = true;
    self->is_cancelled = true;
}

void watched_stage_update(WatchedStage *self, bool wait) {
    if (self->watch && file_watch_poll(self->watch))
        watched_stage_reload(self);
    do
        job_queue_poll(self->jobs, wait);
    while (!job_queue_is_busy(self->jobs) && start_job(self) && wait);
}

void watched_stage_reload(WatchedStage *self) {
    self->is_saved = true;
    load_again(self);
}

void watched_stage_set_difficulty(WatchedStage *self, Difficulty difficulty) {
    self->choice.difficulty = difficulty;
    load_again(self);
}

void watched_stage_set_pattern(WatchedStage *self, const char *pattern) {
    char *earlier = self->pattern;
    self->choice.pattern = self->pattern = g_strdup(pattern);
    load_again(self);
    g_free(earlier);
}

void watched_stage_set_pilot(WatchedStage *self, Pilot pilot) {
    self->pilot = pilot;
    self->needs_flight = true;
}

void watched_stage_open(WatchedStage *self, const StageChoice *choice,
                        void (*song_changes)(void *data), void *data) {
    *self = (WatchedStage){.choice = *choice,
                           .problems = diagnostics_new(),
                           .path = no_keys(),
                           .jobs = job_queue_new("stage preview", JOBS_IN_ORDER),
                           .song_changes = song_changes,
                           .data = data};
    watched_stage_set_pattern(self, choice->pattern);
}

void watched_stage_clear(WatchedStage *self) {
    self->is_cancelled = true;
    job_queue_free(self->jobs);
    file_watch_free(self->watch);
    flight_free(self->flight);
    dodge_clear(&self->dodge);
    previewed_stage_free(self->shown);
    chart_free(self->chart);
    g_array_unref(self->path);
    diagnostics_free(self->problems);
    g_free(self->pattern);
    g_free(self->printed);
}
