#include "session/soundtrack.h"

#include "base/limits.h"
#include "session/request.h"

#include <math.h>

static const double FADE_S = 0.4;

Soundtrack *soundtrack_new(const Chart *chart, Speaker *speaker, const Settings *settings,
                           Diagnostics *diagnostics) {
    Soundtrack *track = g_new0(Soundtrack, 1);
    track->speaker = speaker;
    track->settings = settings;
    track->diagnostics = diagnostics;
    track->sounds = speaker ? song_sounds_find(chart, diagnostics) : NULL;
    track->is_loaded = !speaker;
    return track;
}

void soundtrack_free(Soundtrack *track) {
    sound_bank_unref(track->player.bank);
    sound_bank_unref(track->tuned);
    g_clear_pointer(&track->cues, g_array_unref);
    song_sounds_free(track->sounds);
    g_free(track);
}

bool soundtrack_is_virtual(const Soundtrack *track) {
    return !track->speaker || speaker_status(track->speaker).state == SPEAKER_VIRTUAL;
}

static void load(Soundtrack *track) {
    SampleFormat format = {
        .rate_hz = speaker_prefer_rate(track->speaker, song_sounds_usual_rate_hz(track->sounds)),
        .speed = track->speed,
        .keep_pitch = settings_is_on(track->settings, SETTING_PRACTICE_KEEP_PITCH),
    };
    bool is_levelled = !soundtrack_is_virtual(track) &&
                       settings_is_on(track->settings, SETTING_AUDIO_LEVEL_LOUDNESS);
    song_sounds_load(track->sounds, format, is_levelled);
    track->is_loaded = false;
}

static void stand_at(Soundtrack *track, int64_t time_us) {
    track->time_us = time_us;
    track->is_started = track->is_held = track->is_faded = false;
}

void soundtrack_cue(Soundtrack *track, int64_t from_us, double speed) {
    bool needs_load = track->sounds && speed != track->cued_speed;
    track->speed = track->cued_speed = speed;
    g_clear_pointer(&track->tuned, sound_bank_unref);
    stand_at(track, from_us);
    if (needs_load)
        load(track);
}

void soundtrack_set_song(Soundtrack *track, SongSection section, const GArray *key_cues) {
    g_clear_pointer(&track->cues, g_array_unref);
    if (track->sounds)
        track->cues = song_cues_for_section(song_sounds_cues(track->sounds), section, key_cues);
}

void soundtrack_seek(Soundtrack *track, int64_t time_us) {
    if (track->is_started)
        speaker_seek(track->speaker, time_us, track->speed);
    stand_at(track, time_us);
    track->is_held = true;
}

static SoundBank *best_bank(const Soundtrack *track) {
    bool is_tuned = track->tuned && sound_bank_is_ready(track->tuned);
    return is_tuned ? track->tuned : song_sounds_bank(track->sounds);
}

static void start(Soundtrack *track) {
    track->is_started = true;
    track->is_held = false;
    if (track->is_faded) { // only the clock goes on
        speaker_seek(track->speaker, track->time_us, track->speed);
        speaker_resume(track->speaker);
        return;
    }
    sound_bank_unref(track->player.bank);
    track->player = (SongPlayer){.cues = track->cues,
                                 .bank = sound_bank_ref(best_bank(track)),
                                 .speaker = track->speaker,
                                 .gain = song_sounds_gain(track->sounds),
                                 .speed = track->speed};
    song_player_start(&track->player, track->time_us);
}

// From where the speaker is, which is ahead of what is heard by the audio offset.
static void restart(Soundtrack *track) {
    int64_t heard_us = track->time_us;
    if (soundtrack_is_paused(track)) {
        soundtrack_seek(track, heard_us);
    } else if (track->is_started) {
        track->time_us = speaker_song_time_us(track->speaker);
        start(track);
        track->time_us = heard_us;
    }
}

static void load_tuned(Soundtrack *track) {
    double nearest =
        CLAMP(track->speed, PRACTICE_SLOWEST_PERCENT / 100.0, PRACTICE_FASTEST_PERCENT / 100.0);
    if (track->tuned && sound_bank_format(track->tuned).speed == nearest)
        return;
    g_clear_pointer(&track->tuned, sound_bank_unref);
    if (track->sounds && nearest != track->cued_speed &&
        settings_is_on(track->settings, SETTING_PRACTICE_KEEP_PITCH))
        track->tuned = song_sounds_load_at(track->sounds, nearest);
}

void soundtrack_set_speed(Soundtrack *track, double speed) {
    if (speed == track->speed || !track->is_loaded)
        return;
    track->speed = speed;
    load_tuned(track);
    restart(track);
}

void soundtrack_resume(Soundtrack *track) {
    if (track->is_started)
        speaker_resume(track->speaker);
    else if (track->speaker && track->is_loaded)
        start(track);
}

void soundtrack_pause(Soundtrack *track) {
    if (soundtrack_is_audible(track))
        speaker_pause(track->speaker);
}

static void update_loading(Soundtrack *track) {
    if (soundtrack_is_virtual(track))
        song_sounds_wait(track->sounds);
    track->is_loaded = song_sounds_is_ready(track->sounds);
    if (!track->is_loaded || track->end_us != 0)
        return;
    song_sounds_report_failures(track->sounds, track->diagnostics);
    double latest_s = song_sounds_chart(track->sounds)->notes_end_s + LIMIT_OUTRO_SECONDS;
    track->end_us = seconds_to_us(MIN(song_sounds_end_s(track->sounds), latest_s));
}

static int64_t offset_us(const Soundtrack *track, SettingId setting) {
    return llround(settings_number(track->settings, setting) * 1000 * track->speed);
}

void soundtrack_update(Soundtrack *track) {
    if (!track->is_loaded)
        update_loading(track);
    if (!track->is_started)
        return;
    int64_t heard_us =
        speaker_song_time_us(track->speaker) - offset_us(track, SETTING_TIMING_AUDIO_OFFSET);
    track->time_us = MAX(track->time_us, heard_us);
    if (track->is_faded)
        return;
    if (track->tuned && soundtrack_is_virtual(track))
        sound_bank_wait(track->tuned);
    if (track->player.bank != best_bank(track) && !soundtrack_is_paused(track))
        restart(track);
    song_player_update(&track->player);
}

void soundtrack_fade(Soundtrack *track) {
    if (soundtrack_is_audible(track))
        speaker_fade_song(track->speaker, FADE_S);
    track->is_faded = true;
}

bool soundtrack_is_audible(const Soundtrack *track) {
    return track->is_started && !track->is_faded;
}

bool soundtrack_is_paused(const Soundtrack *track) {
    return track->is_held || (soundtrack_is_audible(track) && speaker_is_paused(track->speaker));
}

double soundtrack_loading_progress(const Soundtrack *track) {
    return track->sounds ? song_sounds_progress(track->sounds) : 1;
}

int soundtrack_missing_count(const Soundtrack *track) {
    return track->sounds ? (int)song_sounds_missing_count(track->sounds) : 0;
}

int64_t soundtrack_heard_at_us(const Soundtrack *track, int64_t system_us) {
    return speaker_song_time_at_us(track->speaker, system_us) -
           offset_us(track, SETTING_TIMING_AUDIO_OFFSET);
}

int64_t soundtrack_system_time_us(const Soundtrack *track, int64_t heard_us) {
    int64_t now_us = speaker_system_time_us(track->speaker);
    return now_us +
           llround((double)(heard_us - soundtrack_heard_at_us(track, now_us)) / track->speed);
}

int64_t soundtrack_draw_time_us(const Soundtrack *track) {
    return track->time_us + offset_us(track, SETTING_TIMING_DISPLAY_OFFSET);
}

TrackReading soundtrack_read(const Soundtrack *track) {
    if (!soundtrack_is_audible(track))
        return (TrackReading){0};
    int64_t now_us = speaker_system_time_us(track->speaker);
    return (TrackReading){.player = track->player,
                          .is_paused = soundtrack_is_paused(track),
                          .system_us = now_us,
                          .heard_us = soundtrack_heard_at_us(track, now_us),
                          .speed = soundtrack_is_paused(track) ? 0 : track->speed};
}

bool track_reading_runs(const TrackReading *reading) {
    return reading->player.bank && !reading->is_paused;
}

int64_t track_reading_heard_at_us(const TrackReading *reading, int64_t system_us) {
    return reading->heard_us + llround((double)(system_us - reading->system_us) * reading->speed);
}
