#include "session/session.h"

static const GameClass *const GAMES[GAME_COUNT] = {
    [GAME_RHYTHM] = &RHYTHM_GAME,
    [GAME_SHMUP] = &SHMUP_GAME,
};

enum { MOST_CHECKPOINTS = 64, SHORTEST_CHECKPOINT_GAP_US = 2000000 };

// Days past the end of any song, and far from overflow.
static const int64_t LATEST_SEEK_US = INT64_C(1000000000000);

typedef struct {
    void *state; // the game's; NULL until play has come by
    guint next_key;
} Checkpoint;

struct Session {
    SessionRequest request;
    const Settings *settings;
    Diagnostics *diagnostics;
    JobQueue *jobs; // in order, so that a retry's bests are read after the attempt before is saved
    Soundtrack *track;
    const char *device;
    const GameClass *class;
    SessionGame *game;

    SessionPhase phase;
    int attempt_number;
    Recorder *recorder; // NULL until the game is set up
    bool was_stopped;   // rather than played to its end

    int64_t played_us; // how far the game has been brought
    guint next_key;    // of those known ahead

    // They are left only from the first seek on, so that an ordinary play pays nothing for them.
    bool was_sought;
    Checkpoint checkpoints[MOST_CHECKPOINTS]; // evenly spaced; the attempt's start is before [0]
};

// ---- Keys known ahead, and checkpoints ----

static void play_keys_until(Session *session, int64_t time_us) {
    const GArray *keys = session->game->keys;
    while (keys && session->next_key < keys->len &&
           key_events(keys)[session->next_key].time_us <= time_us)
        session->class->key(session->game, key_events(keys)[session->next_key++]);
    session->class->advance(session->game, time_us);
    session->played_us = time_us;
}

static int64_t checkpoint_time_us(const Session *session, int index) {
    const SessionGame *game = session->game;
    int64_t gap_us = (game->end_us - game->start_us) / MOST_CHECKPOINTS;
    return game->start_us + (index + 1) * MAX(gap_us, SHORTEST_CHECKPOINT_GAP_US);
}

static void leave_checkpoints_until(Session *session, int64_t time_us) {
    for (int i = 0; i < MOST_CHECKPOINTS && checkpoint_time_us(session, i) <= time_us; i++) {
        Checkpoint *checkpoint = &session->checkpoints[i];
        if (checkpoint->state || checkpoint_time_us(session, i) <= session->played_us)
            continue;
        play_keys_until(session, checkpoint_time_us(session, i));
        checkpoint->state = session->class->checkpoint_new(session->game);
        checkpoint->next_key = session->next_key;
    }
}

static void forget_progress(Session *session) {
    session->played_us = INT64_MIN;
    session->next_key = 0;
}

static void forget_checkpoints(Session *session) {
    for (int i = 0; i < MOST_CHECKPOINTS; i++)
        if (session->checkpoints[i].state)
            session->class->checkpoint_free(g_steal_pointer(&session->checkpoints[i].state));
}

// To the latest state that is at hand, of those that are not after `time_us`.
static void jump_near(Session *session, int64_t time_us) {
    bool goes_back = time_us < session->played_us;
    for (int i = MOST_CHECKPOINTS - 1; i >= 0; i--) {
        const Checkpoint *checkpoint = &session->checkpoints[i];
        int64_t at_us = checkpoint_time_us(session, i);
        if (checkpoint->state && at_us <= time_us && (goes_back || at_us > session->played_us)) {
            session->class->checkpoint_restore(session->game, checkpoint->state);
            session->played_us = at_us;
            session->next_key = checkpoint->next_key;
            return;
        }
    }
    if (goes_back) {
        session->class->rewind(session->game);
        forget_progress(session);
    }
}

static int64_t last_moment_us(const Session *session) {
    return session->request.is_abandoned ? session->request.abandoned_us : session->game->end_us;
}

// Brings the game up to the song. True if that is the end of the attempt.
static bool catch_up(Session *session) {
    int64_t time_us = MIN(session->track->time_us, last_moment_us(session));
    if (session->was_sought && session->class->checkpoint_new)
        leave_checkpoints_until(session, time_us);
    play_keys_until(session, time_us);
    return time_us == last_moment_us(session) || session->class->is_over(session->game);
}

// ---- An attempt, from its beginning to its end ----

static void open_recorder(Session *session) {
    if (session->recorder)
        recorder_retire(session->recorder);
    session->recorder = recorder_new(&session->request, session->jobs);
    session->class->describe(session->game, session->recorder);
    recorder_read_bests(session->recorder);
    session->was_stopped = false;
}

static void begin_attempt(Session *session) {
    session->class->begin(session->game);
    session->phase = PHASE_LOADING;
    session->was_sought = false;
    forget_progress(session);
    forget_checkpoints(session);
    open_recorder(session);
    soundtrack_cue(session->track, session->game->start_us, session->game->speed);
}

static void end_attempt(Session *session) {
    Recorder *recorder = session->recorder;
    recorder->result.missing_sounds = soundtrack_missing_count(session->track);
    if (session->request.source == SOURCE_LIVE) {
        recorder->offset_ms = settings_number(session->settings, SETTING_TIMING_AUDIO_OFFSET);
        recorder->device = session->device;
    }
    bool is_worth_keeping = session->class->finish(session->game, recorder);
    recorder_close(recorder, is_worth_keeping && session_is_stored(session));
    session->phase = PHASE_ENDING;
}

static void follow_track(Session *session) {
    if (session->class->follow_track)
        session->class->follow_track(session->game);
}

static void fade(Session *session) {
    soundtrack_fade(session->track);
    follow_track(session);
}

static void fade_unless_song_rings_out(Session *session) {
    if (session_ending(session) != ENDING_FINISHED || session->game->cuts_song_short)
        fade(session);
}

static bool song_is_over(const Session *session) {
    const Soundtrack *track = session->track;
    int64_t until_us = session->game->section.until_us;
    return track->is_faded || track->time_us >= (until_us == INT64_MAX ? track->end_us : until_us);
}

static void poll_game(Session *session) {
    bool is_running = session->phase == PHASE_RUNNING;
    if (!session->class->poll || session->phase > PHASE_RUNNING ||
        !session->class->poll(session->game, is_running))
        return;
    if (is_running) {
        forget_progress(session);
        forget_checkpoints(session);
    } else {
        begin_attempt(session);
    }
}

Session *session_new(SessionRequest *request, Speaker *speaker, const Settings *settings) {
    Session *session = g_new0(Session, 1);
    session->request = *request;
    *request = (SessionRequest){0};
    if (session->request.game == GAME_RHYTHM) // before anything else reads the chart
        play_options_adapt_chart(&session->request.play.options, session->request.chart);
    session->settings = settings;
    session->diagnostics = diagnostics_new();
    session->jobs = job_queue_new("session", JOBS_IN_ORDER);
    session->track =
        soundtrack_new(session->request.chart, speaker, settings, session->diagnostics);
    session->attempt_number = 1;
    session->class = GAMES[session->request.game];
    session->game = g_malloc0(session->class->size);
    *session->game = (SessionGame){.request = &session->request,
                                   .settings = settings,
                                   .diagnostics = session->diagnostics,
                                   .jobs = session->jobs,
                                   .track = session->track};
    session->class->open(session->game);
    if (session->game->setup == SETUP_DONE)
        begin_attempt(session);
    return session;
}

void session_free(Session *session) {
    if (!session)
        return;
    session_stop(session);
    if (session->recorder)
        recorder_retire(session->recorder);
    forget_checkpoints(session);
    session->class->close(session->game);
    job_queue_free(session->jobs);
    g_clear_pointer(&session->game->keys, g_array_unref);
    g_free(session->game);
    soundtrack_free(session->track);
    diagnostics_free(session->diagnostics);
    request_clear(&session->request);
    g_free(session);
}

void session_update(Session *session) {
    bool waits = soundtrack_is_virtual(session->track);
    soundtrack_update(session->track);
    follow_track(session);
    job_queue_poll(session->jobs, waits);
    poll_game(session);
    if (session->phase == PHASE_RUNNING && catch_up(session)) {
        end_attempt(session);
        fade_unless_song_rings_out(session);
    }
    if (waits)
        job_queue_poll(session->jobs, true);

    if (session->phase == PHASE_LOADING && session->recorder && session->track->is_loaded)
        session->phase = PHASE_READY;
    if (session->phase == PHASE_ENDING && session->recorder->is_settled && song_is_over(session))
        session->phase = PHASE_OVER;
}

bool session_wait_for_game(Session *session) {
    job_queue_poll(session->jobs, true);
    poll_game(session);
    return session->game->setup == SETUP_DONE;
}

// ---- Steering ----

static void choose_sounds(Session *session) {
    g_autoptr(GArray) key_cues = g_array_new(FALSE, FALSE, sizeof(SongCue));
    if (session->class->add_cues)
        session->class->add_cues(session->game, key_cues);
    soundtrack_set_song(session->track, session->game->section, key_cues);
}

void session_start(Session *session) {
    g_return_if_fail(session->phase == PHASE_READY);
    choose_sounds(session);
    soundtrack_resume(session->track);
    follow_track(session);
    session->phase = PHASE_RUNNING;
}

void session_key(Session *session, Key key, bool down, int64_t system_us) {
    if (session->request.source != SOURCE_LIVE)
        return;
    if (session->class->live_key) {
        session->class->live_key(session->game, key, down, system_us);
        return;
    }
    if (!soundtrack_is_audible(session->track) || (down && session_is_paused(session)))
        return;
    int64_t time_us = soundtrack_heard_at_us(session->track, system_us);
    session->class->key(session->game, (KeyEvent){.time_us = time_us, .key = key, .down = down});
}

void session_set_device(Session *session, const char *device) {
    session->device = device;
}

void session_pause(Session *session) {
    soundtrack_pause(session->track);
    follow_track(session);
}

void session_resume(Session *session) {
    if (session_is_paused(session))
        soundtrack_resume(session->track);
    follow_track(session);
}

void session_seek(Session *session, int64_t time_us) {
    g_return_if_fail(session->recorder && session->game->keys);
    if (session->phase < PHASE_RUNNING) {
        choose_sounds(session);
        session->phase = PHASE_RUNNING;
    }
    session->was_sought = true;
    soundtrack_seek(session->track, CLAMP(time_us, session->game->start_us, LATEST_SEEK_US));
    jump_near(session, MIN(session->track->time_us, last_moment_us(session)));
    bool is_at_end = catch_up(session);

    if (session->phase >= PHASE_ENDING) {
        bool result_stands = is_at_end && !session->was_stopped;
        session->phase = result_stands ? PHASE_ENDING : PHASE_RUNNING;
        if (!result_stands)
            open_recorder(session);
    }
    if (is_at_end && session->phase == PHASE_RUNNING)
        end_attempt(session);
    if (is_at_end)
        fade_unless_song_rings_out(session);
}

void session_stop(Session *session) {
    follow_track(session); // for the last keys
    if (session->recorder && session->phase < PHASE_ENDING) {
        end_attempt(session);
        session->was_stopped = true;
    }
    fade(session);
}

void session_retry(Session *session, const PlayOptions *options) {
    if (!session->recorder)
        return;
    if (options)
        session->request.play.options = *options;
    session_stop(session);
    session->attempt_number++;
    begin_attempt(session);
    session_update(session);
}

// ---- Looking ----

const SessionRequest *session_request(const Session *session) {
    return &session->request;
}

const RhythmGame *session_rhythm(const Session *session) {
    g_assert(session->request.game == GAME_RHYTHM);
    return (const RhythmGame *)session->game;
}

const ShmupGame *session_shmup(const Session *session) {
    g_assert(session->request.game == GAME_SHMUP);
    return (const ShmupGame *)session->game;
}

SessionPhase session_phase(const Session *session) {
    return session->phase;
}

double session_loading_progress(const Session *session) {
    double share = session->class->setup_share;
    return (1 - share) * soundtrack_loading_progress(session->track) +
           (session->game->setup == SETUP_DONE ? share : 0);
}

bool session_has_failed_to_load(const Session *session) {
    return session->game->setup == SETUP_FAILED;
}

bool session_is_paused(const Session *session) {
    return soundtrack_is_paused(session->track);
}

bool session_is_stored(const Session *session) {
    return key_source_is_stored(session->request.source) && session->game->counts &&
           !session->was_sought;
}

bool session_can_retry(const Session *session) {
    const SessionRequest *request = &session->request;
    return request->game == GAME_SHMUP ||
           (request->source != SOURCE_REPLAY && !request->play.options.course);
}

int session_attempt_number(const Session *session) {
    return session->attempt_number;
}

int64_t session_time_us(const Session *session) {
    return session->track->time_us;
}

int64_t session_draw_time_us(const Session *session) {
    return soundtrack_draw_time_us(session->track);
}

const PersonalBest *session_personal_best(const Session *session) {
    const Recorder *recorder = session->recorder;
    return recorder && recorder->has_bests ? &recorder->personal_best : NULL;
}

const StageBests *session_stage_bests(const Session *session) {
    const Recorder *recorder = session->recorder;
    return recorder && recorder->has_bests ? &recorder->stage_bests : NULL;
}

bool session_is_cut_short(const Session *session) {
    return session->track->is_faded;
}

Ending session_ending(const Session *session) {
    return session->recorder ? session->recorder->result.ending : ENDING_NONE;
}

const SessionResult *session_result(const Session *session) {
    return session->phase >= PHASE_ENDING ? &session->recorder->result : NULL;
}

Diagnostics *session_diagnostics(Session *session) {
    return session->diagnostics;
}
