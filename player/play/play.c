#include "play/play.h"

#include "play/rhythm/attempt.h"
#include "play/rhythm/key_feed.h"
#include "play/soundtrack.h"

// In real time.
enum {
    SHORTEST_LEAD_IN_US = 1000000,
    WARNING_BEFORE_FIRST_NOTE_US = 2500000,
    PRACTICE_RUN_UP_US = 2000000,
    SHORTEST_TAIL_US = 1000000, // past the last note, to see its judgement
};

struct Play {
    PlayRequest request;
    const Settings *settings;
    Diagnostics *diagnostics;
    Worker *worker;
    Soundtrack *track;
    const char *device;

    Attempt *attempt;
    int attempt_number;
    KeyFeed *feed; // from the start on
    SessionPhase phase;
};

static int64_t lead_in_start_us(const Sheet *sheet) {
    int64_t percent = sheet->options.speed_percent;
    if (sheet->options.practice)
        return sheet->start_us - PRACTICE_RUN_UP_US * percent / 100;
    int64_t first_note_us = sheet->chart->note_count > 0 ? sheet->notes[0].time_us : INT32_MAX;
    return MIN(-SHORTEST_LEAD_IN_US * percent / 100,
               first_note_us - WARNING_BEFORE_FIRST_NOTE_US * percent / 100);
}

// A fixed time rather than the frame that sees the last judgement, so that a late empty POOR counts
// at any frame rate.
static int64_t judging_end_us(const Play *play) {
    if (play->request.is_abandoned)
        return play->request.abandoned_us;
    int64_t tail_us = soundtrack_span_us(play->track, SHORTEST_TAIL_US);
    return MAX(play->attempt->sheet->end_us + tail_us, judge_end_us(play->attempt->judge));
}

static void begin_attempt(Play *play) {
    play->attempt = attempt_new(&play->request, play->worker);
    play->attempt_number++;
    play->phase = PHASE_LOADING;
    const Sheet *sheet = play->attempt->sheet;
    soundtrack_cue(play->track, lead_in_start_us(sheet), sheet->options.speed_percent / 100.0);
}

Play *play_new(PlayRequest *request, Speaker *speaker, const Settings *settings) {
    Play *play = g_new0(Play, 1);
    play->request = *request;
    *request = (PlayRequest){0};
    play_options_adapt_chart(&play->request.options, play->request.chart);
    play->settings = settings;
    play->diagnostics = diagnostics_new();
    play->worker = worker_new();
    play->track = soundtrack_new(play->request.chart, speaker, settings, play->diagnostics);
    begin_attempt(play);
    return play;
}

static void end_attempt(Play *play) {
    Attempt *attempt = play->attempt;
    attempt->result.missing_sounds = (int)song_sounds_missing_count(play->track->sounds);
    if (play->request.source == SOURCE_LIVE) {
        attempt->offset_ms = settings_number(play->settings, SETTING_TIMING_AUDIO_OFFSET);
        attempt->device = play->device;
    }
    attempt_end(attempt, play->worker);
    play->phase = PHASE_ENDING;
}

void play_stop(Play *play) {
    if (play->phase < PHASE_ENDING)
        end_attempt(play);
    soundtrack_fade(play->track);
}

static void retire_attempt(Play *play) {
    play_stop(play);
    g_clear_pointer(&play->feed, key_feed_free);
    attempt_retire(g_steal_pointer(&play->attempt), play->worker);
}

void play_free(Play *play) {
    if (!play)
        return;
    retire_attempt(play);
    worker_free(play->worker);
    soundtrack_free(play->track);
    diagnostics_free(play->diagnostics);
    play_request_clear(&play->request);
    g_free(play);
}

void play_retry(Play *play, const PlayOptions *options) {
    play->request.options = *options;
    retire_attempt(play);
    begin_attempt(play);
    play_update(play);
}

void play_next_pass(Play *play) {
    PlayOptions options = play->request.options;
    const Judge *judge = play->attempt->judge;
    const Totals *totals = judge_totals(judge);
    if (judge_complete(judge) && totals->max_combo == totals->notes) {
        int faster =
            options.speed_percent + settings_int(play->settings, SETTING_PRACTICE_SPEED_UP);
        options.speed_percent = MIN(faster, PRACTICE_FASTEST_PERCENT);
    }
    play_retry(play, &options);
}

void play_start(Play *play) {
    g_return_if_fail(play->phase == PHASE_READY);
    const Sheet *sheet = play->attempt->sheet;
    bool is_section = sheet->options.practice;
    song_player_set_section(play->track->player, is_section ? sheet->start_us : INT64_MIN,
                            is_section ? sheet->end_us : INT64_MAX);
    soundtrack_start(play->track, SONG_BACKGROUND);
    play->feed = key_feed_new(&play->request, play->attempt->judge, play->track->player);
    play->phase = PHASE_RUNNING;
}

static void update_judge(Play *play) {
    int64_t end_us = judging_end_us(play);
    key_feed_advance(play->feed, MIN(play->track->time_us, end_us));
    bool is_time_up = play->track->time_us >= end_us;
    if (judge_failed(play->attempt->judge, NULL) || (is_time_up && play->request.is_abandoned))
        play_stop(play);
    else if (is_time_up)
        end_attempt(play);
}

void play_update(Play *play) {
    Soundtrack *track = play->track;
    soundtrack_update(track);
    if (soundtrack_is_audible(track))
        key_feed_schedule(play->feed,
                          track->clock_us + soundtrack_span_us(track, SONG_LOOKAHEAD_US));
    if (play->phase == PHASE_RUNNING)
        update_judge(play);
    worker_poll(play->worker, soundtrack_is_virtual(track));

    if (play->phase == PHASE_LOADING && track->is_loaded)
        play->phase = PHASE_READY;
    if (play->attempt->is_settled && (track->is_faded || track->time_us >= play_end_us(play)))
        play->phase = PHASE_OVER;
}

void play_key(Play *play, Key key, bool down, int64_t system_us) {
    if (play->request.source != SOURCE_LIVE || !soundtrack_is_audible(play->track) ||
        (down && play_is_paused(play)))
        return;
    int64_t time_us = soundtrack_heard_at_us(play->track, system_us);
    key_feed_live(play->feed, (KeyEvent){.time_us = time_us, .key = key, .down = down});
}

void play_set_device(Play *play, const char *device) {
    play->device = device;
}

bool play_is_paused(const Play *play) {
    return soundtrack_is_paused(play->track);
}

void play_resume(Play *play) {
    if (play_is_paused(play))
        speaker_resume(play->track->speaker);
}

SessionPhase play_phase(const Play *play) {
    return play->phase;
}

double play_loading_progress(const Play *play) {
    return song_sounds_progress(play->track->sounds);
}

const Chart *play_chart(const Play *play) {
    return play->request.chart;
}

KeySource play_source(const Play *play) {
    return play->request.source;
}

const PlayOptions *play_options(const Play *play) {
    return &play->request.options;
}

const Sheet *play_sheet(const Play *play) {
    return play->attempt->sheet;
}

const Judge *play_judge(const Play *play) {
    return play->attempt->judge;
}

int play_attempt_number(const Play *play) {
    return play->attempt_number;
}

int64_t play_time_us(const Play *play) {
    return play->track->time_us;
}

int64_t play_draw_time_us(const Play *play) {
    return soundtrack_draw_time_us(play->track);
}

int64_t play_end_us(const Play *play) {
    const Sheet *sheet = play->attempt->sheet;
    return sheet->options.practice ? sheet->end_us : play->track->end_us;
}

const Past *play_past(const Play *play) {
    return play->attempt->has_past ? play->attempt->past : NULL;
}

Ending play_ending(const Play *play) {
    return play->attempt->result.ending;
}

const PlayResult *play_result(const Play *play) {
    return play->phase == PHASE_OVER ? &play->attempt->result : NULL;
}

Diagnostics *play_diagnostics(Play *play) {
    return play->diagnostics;
}
