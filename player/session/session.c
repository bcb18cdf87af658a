#include "session/session.h"

#include "session/hand_over.h"

static const GameClass *const GAMES[GAME_COUNT] = {
    [GAME_RHYTHM] = &RHYTHM_GAME,
    [GAME_SHMUP] = &SHMUP_GAME,
};

enum { MOST_CHECKPOINTS = 64, SHORTEST_CHECKPOINT_GAP_US = 2000000, SURVEY_SLICE_US = 8000 };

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

    Survey *survey;
    bool is_surveying;
    int64_t surveyed_us;
    int pace_percent;

    HandOver *hand_over; // of a replay, for all its life: any thread may ask
    int64_t hand_over_us;
    GArray *recorded; // the game's keys, while the player's stand in for them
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
    const SessionRequest *request = &session->request;
    bool is_cut = request->is_abandoned && request->source != SOURCE_TAKE_OVER;
    return is_cut ? request->abandoned_us : session->game->end_us;
}

static void follow_track(Session *session) {
    if (session->class->follow_track)
        session->class->follow_track(session->game);
}

// ---- The survey ----

// Returns whether it has reached the end. It stops only at a checkpoint, to go on from there.
static bool survey_some_of_run(Session *session, int64_t deadline_us) {
    int64_t *at_us = &session->surveyed_us, last_us = last_moment_us(session);
    jump_near(session, *at_us);
    for (int next = 0; *at_us < last_us && !session->class->is_over(session->game);) {
        while (next < MOST_CHECKPOINTS && checkpoint_time_us(session, next) <= *at_us)
            next++;
        int64_t stop_us = next < MOST_CHECKPOINTS ? checkpoint_time_us(session, next) : INT64_MAX;
        *at_us = MIN(MIN(*at_us + SURVEY_RUN_STEP_US, last_us), stop_us);
        leave_checkpoints_until(session, *at_us);
        play_keys_until(session, *at_us);
        survey_run(session->survey, session_shmup(session)->shmup, *at_us);
        if (*at_us == stop_us && session->checkpoints[next].state &&
            g_get_monotonic_time() >= deadline_us)
            return false;
    }
    return true;
}

static void survey_some(Session *session, bool is_unhurried) {
    SessionGame *game = session->game;
    if (!session->survey) {
        session->survey = survey_new(game->start_us, game->end_us);
        session->surveyed_us = game->start_us;
    }
    if (session->request.game == GAME_RHYTHM) {
        survey_play(session->survey, session_rhythm(session)->sheet, game->keys,
                    last_moment_us(session));
        session->is_surveying = false;
        return;
    }
    session->is_surveying = !survey_some_of_run(
        session, is_unhurried ? INT64_MAX : g_get_monotonic_time() + SURVEY_SLICE_US);
    session->class->rewind(game);
    forget_progress(session);
    if (!session->is_surveying)
        survey_strikes(session->survey, shmup_striker(session_shmup(session)->shmup), game->keys);
}

// ---- Changing hands ----

static void give_live_key(void *data, Key key, bool down, int64_t system_us) {
    Session *session = data;
    if (session->class->live_key) {
        session->class->live_key(session->game, key, down, system_us);
        return;
    }
    if (!soundtrack_is_audible(session->track) || (down && session_is_paused(session)))
        return;
    int64_t time_us = soundtrack_heard_at_us(session->track, system_us);
    session->class->key(session->game, (KeyEvent){.time_us = time_us, .key = key, .down = down});
}

static void swap_hands(Session *session) {
    GArray *keys = session->game->keys;
    session->game->keys = session->recorded;
    session->recorded = keys;
    if (session->class->change_hands)
        session->class->change_hands(session->game);
    follow_track(session);
}

static void follow_take_over(Session *session) {
    if (!session->recorded && session->track->time_us >= session->hand_over_us) {
        play_keys_until(session, session->hand_over_us);
        swap_hands(session);
        hand_over_open(session->hand_over, session->recorded, session->hand_over_us);
    }
    hand_over_update(session->hand_over);
}

// What the player has done is not the replay's, so the game goes back to its start.
static void end_take_over(Session *session) {
    hand_over_shut(session->hand_over);
    session->request.source = SOURCE_REPLAY;
    if (!session->recorded)
        return;
    swap_hands(session);
    session->class->rewind(session->game);
    forget_progress(session);
}

// Brings the game up to the song. True if that is the end of the attempt.
static bool catch_up(Session *session) {
    int64_t time_us = MIN(session->track->time_us, last_moment_us(session));
    if (session->request.source == SOURCE_TAKE_OVER)
        follow_take_over(session);
    else if (session->was_sought && session->class->checkpoint_new)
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
    session->pace_percent = 100;
    session->is_surveying |= session->survey != NULL; // for the checkpoints
    g_clear_pointer(&session->survey, survey_free);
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
    if (session->request.source == SOURCE_REPLAY)
        session->hand_over = hand_over_new(session->track, give_live_key, session);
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
    g_clear_pointer(&session->recorded, g_array_unref);
    g_free(session->game);
    hand_over_free(session->hand_over);
    survey_free(session->survey);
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

    if (session->phase == PHASE_LOADING && session->recorder && session->is_surveying)
        survey_some(session, waits);
    if (session->phase == PHASE_LOADING && session->recorder && session->track->is_loaded &&
        !session->is_surveying)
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

// Those of the game's cues that come after `after_us`, and up to `until_us`.
static void add_key_cues(Session *session, int64_t after_us, int64_t until_us, GArray *cues) {
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(SongCue));
    if (session->class->add_cues)
        session->class->add_cues(session->game, all);
    for (guint i = 0; i < all->len; i++) {
        const SongCue *cue = &g_array_index(all, SongCue, i);
        int64_t time_us = seconds_to_us(cue->time_s);
        if (time_us > after_us && time_us <= until_us)
            g_array_append_val(cues, *cue);
    }
}

static void choose_sounds(Session *session) {
    g_autoptr(GArray) key_cues = g_array_new(FALSE, FALSE, sizeof(SongCue));
    bool changes_hands = session->request.source == SOURCE_TAKE_OVER;
    add_key_cues(session, INT64_MIN, changes_hands ? session->hand_over_us : INT64_MAX, key_cues);
    if (changes_hands) { // from then on, those of a live attempt
        GArray *keys = g_steal_pointer(&session->game->keys);
        add_key_cues(session, session->hand_over_us, INT64_MAX, key_cues);
        session->game->keys = keys;
    }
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
    if (session->hand_over)
        hand_over_key(session->hand_over, key, down, system_us);
    else if (session->request.source == SOURCE_LIVE)
        give_live_key(session, key, down, system_us);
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
    if (session->request.source == SOURCE_TAKE_OVER) {
        session_take_over(session, session->hand_over_us);
        return;
    }
    if (options)
        session->request.play.options = *options;
    session_stop(session);
    session->attempt_number++;
    begin_attempt(session);
    session_update(session);
}

void session_retry_run(Session *session, const ShmupOptions *options) {
    session_stop(session);
    session->request.run.options = *options;
    session_retry(session, NULL);
}

// ---- Studying a replay ----

void session_prepare_study(Session *session) {
    g_return_if_fail(session->phase == PHASE_LOADING && session->request.source != SOURCE_LIVE);
    session->is_surveying = true;
}

const Survey *session_survey(const Session *session) {
    return session->is_surveying ? NULL : session->survey;
}

void session_set_pace(Session *session, int percent) {
    session->pace_percent = CLAMP(percent, REPLAY_SLOWEST_PERCENT, REPLAY_FASTEST_PERCENT);
    soundtrack_set_speed(session->track, session->game->speed * session->pace_percent / 100);
    follow_track(session);
}

int session_pace_percent(const Session *session) {
    return session->pace_percent;
}

void session_take_over(Session *session, int64_t at_us) {
    g_return_if_fail(session->hand_over && session->phase >= PHASE_RUNNING);
    end_take_over(session);
    int64_t start_us = session->game->start_us;
    int64_t last_us = session_survey(session) ? session->survey->last_us : last_moment_us(session);
    at_us = CLAMP(MAX(at_us, start_us + COUNT_IN_US), start_us, MAX(last_us - 1, start_us));
    session_seek(session, at_us - COUNT_IN_US);
    session_set_pace(session, 100);

    session->request.source = SOURCE_TAKE_OVER;
    session->hand_over_us = at_us;
    session->attempt_number++;
    choose_sounds(session);
    hand_over_count_in(session->hand_over);
    session_resume(session);
}

int64_t session_hand_over_us(const Session *session) {
    return session->hand_over_us;
}

void session_hand_back(Session *session) {
    g_return_if_fail(session->request.source == SOURCE_TAKE_OVER);
    end_take_over(session);
    session_seek(session, session->hand_over_us);
    choose_sounds(session);
}

void session_drop_replay(Session *session) {
    SessionRequest *request = &session->request;
    session_stop(session);
    job_queue_poll(session->jobs, true); // they read the request
    g_clear_pointer(&session->hand_over, hand_over_free);
    g_clear_pointer(&session->recorded, g_array_unref);
    g_clear_pointer(&session->survey, survey_free);
    g_clear_pointer(&request->events, g_array_unref);
    request->source = SOURCE_LIVE;
    request->is_abandoned = request->play.options.course = false;
    request->play.options.carry = (PlayCarry){0};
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

bool session_is_set_up(const Session *session) {
    return session->recorder != NULL;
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
    if (request->game == GAME_SHMUP)
        return !request->run.tour;
    return request->source == SOURCE_TAKE_OVER ||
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
