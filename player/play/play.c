#include "play/play.h"

#include "base/limits.h"
#include "play/rhythm/attempt.h"
#include "play/rhythm/key_feed.h"
#include "play/sound/song_player.h"

#include <math.h>

// In real time.
enum {
    SHORTEST_LEAD_IN_US = 1000000,
    WARNING_BEFORE_FIRST_NOTE_US = 2500000,
    PRACTICE_RUN_UP_US = 2000000,
    // Past the last note, longer than any window. Judging ends at this fixed time rather than at
    // the frame that sees the last judgement, so a late empty POOR counts at any frame rate.
    JUDGING_TAIL_US = 1000000,
};
enum { FASTEST_PRACTICE_PERCENT = 200 };
static const double FADE_S = 0.4;

struct Play {
    PlayRequest request;
    Speaker *speaker;
    const Settings *settings;
    Diagnostics *diagnostics;
    Worker *worker;
    SongSounds *sounds;
    SongPlayer *player;
    int loaded_speed_percent;
    const char *device;

    Attempt *attempt;
    GQueue replaced; // earlier attempts that are still being saved
    int attempt_number;
    KeyFeed *feed; // from the start on
    SessionPhase phase;
    int64_t time_us;
    int64_t end_us;
    bool is_faded;
};

static double speed(const Play *play) {
    return play->attempt->sheet->options.speed_percent / 100.0;
}

static int64_t to_song_us(const Play *play, double real_us) {
    return llround(real_us * speed(play));
}

static int64_t offset_us(const Play *play, SettingId setting) {
    return to_song_us(play, settings_number(play->settings, setting) * 1000);
}

static int64_t lead_in_start_us(const Play *play) {
    const Sheet *sheet = play->attempt->sheet;
    if (sheet->options.practice)
        return sheet->start_us - to_song_us(play, PRACTICE_RUN_UP_US);
    int64_t first_note_us = sheet->chart->note_count > 0 ? sheet->notes[0].time_us : INT32_MAX;
    return MIN(-to_song_us(play, SHORTEST_LEAD_IN_US),
               first_note_us - to_song_us(play, WARNING_BEFORE_FIRST_NOTE_US));
}

static int64_t judging_end_us(const Play *play) {
    if (play->request.is_abandoned)
        return play->request.abandoned_us;
    return play->attempt->sheet->end_us + to_song_us(play, JUDGING_TAIL_US);
}

static bool is_virtual(const Play *play) {
    return speaker_status(play->speaker).state == SPEAKER_VIRTUAL;
}

static void load_sounds(Play *play) {
    int rate_hz = speaker_prefer_rate(play->speaker, song_sounds_usual_rate_hz(play->sounds));
    SampleFormat format = {
        .rate_hz = rate_hz,
        .speed = speed(play),
        .keep_pitch = settings_is_on(play->settings, SETTING_PRACTICE_KEEP_PITCH),
    };
    bool level = !is_virtual(play) && settings_is_on(play->settings, SETTING_AUDIO_LEVEL_LOUDNESS);
    song_sounds_load(play->sounds, format, level);
    play->loaded_speed_percent = play->attempt->sheet->options.speed_percent;
}

static void begin_attempt(Play *play) {
    play->attempt = attempt_new(&play->request, play->worker);
    play->attempt_number++;
    play->phase = PHASE_LOADING;
    play->time_us = lead_in_start_us(play);
    play->is_faded = false;
    if (play->loaded_speed_percent != play->attempt->sheet->options.speed_percent)
        load_sounds(play);
}

Play *play_new(PlayRequest *request, Speaker *speaker, const Settings *settings) {
    Play *play = g_new0(Play, 1);
    play->request = *request;
    *request = (PlayRequest){0};
    play->speaker = speaker;
    play->settings = settings;
    play->diagnostics = diagnostics_new();
    play->worker = worker_new();
    play->sounds = song_sounds_find(play->request.chart, play->diagnostics);
    play->player = song_player_new(play->sounds, speaker);
    begin_attempt(play);
    return play;
}

static void end_attempt(Play *play) {
    Attempt *attempt = play->attempt;
    attempt->result.missing_sounds = (int)song_sounds_missing_count(play->sounds);
    if (play->request.source == SOURCE_LIVE) {
        attempt->offset_ms = settings_number(play->settings, SETTING_TIMING_AUDIO_OFFSET);
        attempt->device = play->device;
    }
    attempt_end(attempt, play->worker);
    play->phase = PHASE_ENDING;
}

static void fade(Play *play) {
    if (!play->is_faded && play->feed)
        speaker_fade_song(play->speaker, FADE_S);
    play->is_faded = true;
}

void play_stop(Play *play) {
    if (play->phase < PHASE_ENDING)
        end_attempt(play);
    fade(play);
}

static void report(const Play *play, const Attempt *attempt) {
    if (play->request.report)
        play->request.report(play->request.report_data, &attempt->result);
}

static void retire_attempt(Play *play) {
    play_stop(play);
    g_clear_pointer(&play->feed, key_feed_free);
    if (play->phase == PHASE_OVER)
        attempt_free(play->attempt);
    else
        g_queue_push_tail(&play->replaced, play->attempt);
}

static void report_replaced(Play *play) {
    for (Attempt *old = NULL;
         (old = g_queue_peek_head(&play->replaced)) && worker_is_done(play->worker, old->ticket);) {
        report(play, g_queue_pop_head(&play->replaced));
        attempt_free(old);
    }
}

void play_free(Play *play) {
    if (!play)
        return;
    play_stop(play);
    worker_wait(play->worker, play->attempt->ticket);
    retire_attempt(play);
    report_replaced(play);
    worker_free(play->worker);
    song_player_free(play->player);
    song_sounds_free(play->sounds);
    diagnostics_free(play->diagnostics);
    play_request_clear(&play->request);
    g_free(play);
}

void play_retry(Play *play, const PlayOptions *options) {
    PlayOptions next = *options; // it may point into the old attempt
    retire_attempt(play);
    play->request.options = next;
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
        options.speed_percent = MIN(faster, FASTEST_PRACTICE_PERCENT);
    }
    play_retry(play, &options);
}

static void update_loading(Play *play) {
    if (is_virtual(play)) {
        song_sounds_wait(play->sounds);
        worker_wait(play->worker, play->attempt->ticket);
    }
    if (!song_sounds_is_ready(play->sounds))
        return;
    if (play->attempt_number == 1)
        song_sounds_report_failures(play->sounds, play->diagnostics);
    const Sheet *sheet = play->attempt->sheet;
    double end_s =
        MIN(song_sounds_end_s(play->sounds), sheet->chart->notes_end_s + LIMIT_OUTRO_SECONDS);
    play->end_us = sheet->options.practice ? sheet->end_us : seconds_to_us(end_s);
    play->phase = PHASE_READY;
}

void play_start(Play *play) {
    g_return_if_fail(play->phase == PHASE_READY);
    const Sheet *sheet = play->attempt->sheet;
    bool is_section = sheet->options.practice;
    song_player_set_section(play->player, is_section ? sheet->start_us : INT64_MIN,
                            is_section ? sheet->end_us : INT64_MAX);
    song_player_start(play->player, play->time_us, SONG_BACKGROUND);
    play->feed = key_feed_new(&play->request, play->attempt->judge, play->player);
    play->phase = PHASE_RUNNING;
}

static void update_song(Play *play) {
    int64_t clock_us = speaker_song_time_us(play->speaker);
    play->time_us = MAX(play->time_us, clock_us - offset_us(play, SETTING_TIMING_AUDIO_OFFSET));
    if (!play->is_faded) {
        song_player_update(play->player);
        key_feed_schedule(play->feed, clock_us + to_song_us(play, SONG_LOOKAHEAD_US));
    }
    if (play->phase != PHASE_RUNNING)
        return;

    key_feed_advance(play->feed, MIN(play->time_us, judging_end_us(play)));
    bool is_time_up = play->time_us >= judging_end_us(play);
    if (judge_failed(play->attempt->judge, NULL) || (is_time_up && play->request.is_abandoned)) {
        play_stop(play);
    } else if (is_time_up) {
        end_attempt(play);
    }
}

static void update_ending(Play *play) {
    if (is_virtual(play))
        worker_wait(play->worker, play->attempt->ticket);
    report_replaced(play);
    bool is_silent = play->is_faded || play->time_us >= play->end_us;
    if (is_silent && worker_is_done(play->worker, play->attempt->ticket)) {
        play->phase = PHASE_OVER;
        report(play, play->attempt);
    }
}

void play_update(Play *play) {
    report_replaced(play);
    if (play->phase == PHASE_LOADING)
        update_loading(play);
    if (play->feed)
        update_song(play);
    if (play->phase == PHASE_ENDING)
        update_ending(play);
}

void play_key(Play *play, Key key, bool down, int64_t system_us) {
    if (play->request.source != SOURCE_LIVE || !play->feed || play->is_faded ||
        (down && play_is_paused(play)))
        return;
    int64_t heard_us = speaker_song_time_at_us(play->speaker, system_us) -
                       offset_us(play, SETTING_TIMING_AUDIO_OFFSET);
    key_feed_live(play->feed, (KeyEvent){.time_us = heard_us, .key = key, .down = down});
}

void play_set_device(Play *play, const char *device) {
    play->device = device;
}

bool play_is_paused(const Play *play) {
    return play->feed && !play->is_faded && speaker_is_paused(play->speaker);
}

void play_resume(Play *play) {
    if (play_is_paused(play))
        speaker_resume(play->speaker);
}

SessionPhase play_phase(const Play *play) {
    return play->phase;
}

double play_loading_progress(const Play *play) {
    return song_sounds_progress(play->sounds);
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
    return play->time_us;
}

int64_t play_draw_time_us(const Play *play) {
    return play->time_us + offset_us(play, SETTING_TIMING_DISPLAY_OFFSET);
}

int64_t play_end_us(const Play *play) {
    return play->end_us;
}

const Past *play_past(const Play *play) {
    return worker_is_done(play->worker, play->attempt->past_ticket) ? play->attempt->past : NULL;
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
