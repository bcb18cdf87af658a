#include "play/run.h"

#include "base/file_watch.h"
#include "play/flight/logbook.h"
#include "play/soundtrack.h"

struct Run {
    RunRequest request;
    const Settings *settings;
    Diagnostics *diagnostics;
    Worker *worker;
    Soundtrack *track;
    const char *device;

    Venue *venue;    // NULL until the first is built
    Venue *building; // on the worker
    bool wants_path;
    atomic_bool is_closing;
    FileWatch *watch;
    Diagnostics *reload_errors;

    SessionPhase phase;
    ShmupOptions options;
    bool is_edited; // the stage was reloaded during this attempt
    Pilot *pilot, *ghost;
    Logbook *logbook;
    int generation;
};

static bool wants_ghost(const Run *run) {
    return run->request.source == SOURCE_LIVE && run->request.options.is_practice &&
           settings_is_on(run->settings, SETTING_SHMUP_GHOST);
}

// `earlier` keys, if any, are flown again, which keeps a live ship where it is through a reload.
static void board(Run *run, GArray *earlier) {
    const Venue *venue = run->venue;
    GArray *script = earlier;
    if (run->request.source != SOURCE_LIVE)
        script = run->request.source == SOURCE_AUTO ? venue->path.keys : run->request.events;
    Pilot *pilot = pilot_new(venue->plan, &run->options, script);
    g_clear_pointer(&run->pilot, pilot_free);
    g_clear_pointer(&run->ghost, pilot_free);
    run->pilot = pilot;
    if (wants_ghost(run) && venue->path.is_proved)
        run->ghost = pilot_new(venue->plan, &run->options, venue->path.keys);
    run->generation++;
}

static void begin_attempt(Run *run) {
    run->phase = PHASE_LOADING;
    run->options = run->request.options;
    run->is_edited = false;
    board(run, NULL);
    if (run->logbook)
        logbook_retire(run->logbook, run->worker);
    run->logbook = logbook_open(&run->request, run->venue, run->worker);
    soundtrack_cue(run->track, shmup_start_us(run->pilot->shmup), 1);
}

static void watch_stage(Run *run, const Stage *stage) {
    if (!run->request.stage_path || soundtrack_is_virtual(run->track))
        return;
    file_watch_free(run->watch);
    run->watch = file_watch_new(stage_info(stage)->files);
}

static void build_venue(void *data) {
    Run *run = data;
    if (run->venue) {
        run->building->stage = stage_load(run->request.stage_path, run->building->diagnostics);
        if (!run->building->stage)
            return;
    }
    venue_build(run->building, &run->request, run->wants_path, &run->is_closing);
}

static void take_reloaded_venue(Run *run, Venue *venue) {
    g_clear_pointer(&run->reload_errors, diagnostics_free);
    if (!venue->plan) {
        run->reload_errors = diagnostics_new();
        diagnostics_append(run->reload_errors, venue->diagnostics);
        venue_free(venue);
        return;
    }
    Venue *old = run->venue;
    run->venue = venue;
    run->is_edited |= run->phase == PHASE_RUNNING;
    run->options.no_fail |= run->is_edited;
    if (run->phase < PHASE_RUNNING)
        begin_attempt(run);
    else
        board(run, run->pilot->flown);
    venue_free(old);
    watch_stage(run, venue->stage);
}

static void take_venue(void *data) {
    Run *run = data;
    Venue *venue = g_steal_pointer(&run->building);
    diagnostics_append(run->diagnostics, venue->diagnostics);
    if (run->venue) {
        take_reloaded_venue(run, venue);
    } else if (venue->plan && run->phase == PHASE_LOADING) {
        run->venue = venue;
        watch_stage(run, venue->stage);
        begin_attempt(run);
    } else {
        venue_free(venue);
    }
}

static void start_building(Run *run, Stage *stage) {
    run->building = venue_new(stage);
    worker_submit(run->worker, build_venue, take_venue, run);
}

Run *run_new(RunRequest *request, Speaker *speaker, const Settings *settings) {
    Run *run = g_new0(Run, 1);
    run->request = *request;
    *request = (RunRequest){0};
    run->settings = settings;
    run->options = run->request.options;
    run->diagnostics = diagnostics_new();
    run->worker = worker_new();
    run->track = soundtrack_new(run->request.chart, speaker, settings, run->diagnostics);
    // A live run searches too, for the rating that it shows.
    run->wants_path = run->request.source == SOURCE_AUTO || run->request.source == SOURCE_LIVE;
    soundtrack_cue(run->track, 0, 1);
    start_building(run, g_steal_pointer(&run->request.stage));
    return run;
}

static void end_attempt(Run *run) {
    bool has_broken_down = shmup_report_failure(run->pilot->shmup, run->diagnostics);
    run->logbook->device = run->request.source == SOURCE_LIVE ? run->device : NULL;
    logbook_close(run->logbook, run->pilot, run_is_stored(run) && !has_broken_down, run->worker);
    run->phase = PHASE_ENDING;
}

void run_stop(Run *run) {
    if (run->logbook && run->phase < PHASE_ENDING)
        end_attempt(run);
    soundtrack_fade(run->track);
}

void run_free(Run *run) {
    if (!run)
        return;
    run_stop(run);
    run->phase = PHASE_OVER;
    atomic_store(&run->is_closing, true);
    worker_poll(run->worker, true);
    if (run->logbook)
        logbook_retire(run->logbook, run->worker);
    worker_free(run->worker);
    file_watch_free(run->watch);
    g_clear_pointer(&run->pilot, pilot_free);
    g_clear_pointer(&run->ghost, pilot_free);
    g_clear_pointer(&run->venue, venue_free);
    soundtrack_free(run->track);
    diagnostics_free(run->reload_errors);
    diagnostics_free(run->diagnostics);
    run_request_clear(&run->request);
    g_free(run);
}

void run_retry(Run *run) {
    if (!run->venue)
        return;
    run_stop(run);
    begin_attempt(run);
    run_update(run);
}

void run_start(Run *run) {
    g_return_if_fail(run->phase == PHASE_READY);
    soundtrack_start(run->track, SONG_EVERYTHING);
    run->phase = PHASE_RUNNING;
}

static void fly(Run *run) {
    int64_t end_us = run->request.is_abandoned ? run->request.abandoned_us : INT64_MAX;
    int64_t time_us = MIN(run->track->time_us, end_us);
    pilot_advance(run->pilot, time_us);
    if (run->ghost)
        pilot_advance(run->ghost, time_us);
    if (!shmup_is_over(run->pilot->shmup) && time_us < end_us)
        return;
    end_attempt(run);
    // A stage may end long before its song does.
    if (run_ending(run) != ENDING_FINISHED || us_to_seconds(time_us) < run->request.chart->end_s)
        soundtrack_fade(run->track);
}

void run_update(Run *run) {
    Soundtrack *track = run->track;
    soundtrack_update(track);
    worker_poll(run->worker, soundtrack_is_virtual(track));
    if (run->watch && !run->building && file_watch_poll(run->watch))
        start_building(run, NULL);
    if (run->phase == PHASE_RUNNING)
        fly(run);

    if (!run->logbook)
        return;
    if (run->phase == PHASE_LOADING && track->is_loaded)
        run->phase = PHASE_READY;
    if (run->logbook->is_settled && (track->is_faded || track->time_us >= track->end_us))
        run->phase = PHASE_OVER;
}

void run_key(Run *run, Key key, bool down, int64_t system_us) {
    if (run->request.source != SOURCE_LIVE || !run->pilot || run->phase > PHASE_RUNNING ||
        (key == KEY_BOMB && down && (run_is_paused(run) || run->phase < PHASE_RUNNING)))
        return;
    int64_t time_us = run->phase == PHASE_RUNNING ? soundtrack_heard_at_us(run->track, system_us)
                                                  : run->track->time_us;
    pilot_key(run->pilot, (KeyEvent){.time_us = time_us, .key = key, .down = down});
}

void run_set_device(Run *run, const char *device) {
    run->device = device;
}

void run_pause(Run *run) {
    if (soundtrack_is_audible(run->track))
        speaker_pause(run->track->speaker);
}

void run_resume(Run *run) {
    if (run_is_paused(run))
        speaker_resume(run->track->speaker);
}

bool run_is_paused(const Run *run) {
    return soundtrack_is_paused(run->track);
}

SessionPhase run_phase(const Run *run) {
    return run->phase;
}

double run_loading_progress(const Run *run) {
    const double share_of_sounds = 0.8;
    return share_of_sounds * song_sounds_progress(run->track->sounds) +
           (run->venue ? 1 - share_of_sounds : 0);
}

bool run_has_failed_to_load(const Run *run) {
    return !run->venue && !run->building;
}

const Chart *run_chart(const Run *run) {
    return run->request.chart;
}

KeySource run_source(const Run *run) {
    return run->request.source;
}

Difficulty run_difficulty(const Run *run) {
    return run->request.difficulty;
}

const ShmupOptions *run_options(const Run *run) {
    return &run->options;
}

bool run_is_stored(const Run *run) {
    return key_source_is_stored(run->request.source) && !run->options.is_practice &&
           !run->is_edited;
}

const StagePlan *run_plan(const Run *run) {
    return run->venue ? run->venue->plan : NULL;
}

const Shmup *run_shmup(const Run *run) {
    return run->pilot ? run->pilot->shmup : NULL;
}

const Shmup *run_ghost(const Run *run) {
    return run->ghost ? run->ghost->shmup : NULL;
}

int run_rating(const Run *run) {
    return run->venue ? run->venue->rating : 0;
}

int run_generation(const Run *run) {
    return run->generation;
}

int64_t run_time_us(const Run *run) {
    return run->track->time_us;
}

const StageBests *run_bests(const Run *run) {
    return run->logbook && run->logbook->has_bests ? &run->logbook->bests : NULL;
}

Ending run_ending(const Run *run) {
    return run->logbook ? run->logbook->result.ending : ENDING_NONE;
}

const RunResult *run_result(const Run *run) {
    return run->phase == PHASE_OVER ? &run->logbook->result : NULL;
}

const Diagnostics *run_reload_errors(const Run *run) {
    return run->reload_errors;
}

Diagnostics *run_diagnostics(Run *run) {
    return run->diagnostics;
}
