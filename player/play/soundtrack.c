#include "play/soundtrack.h"

#include "base/limits.h"

#include <math.h>

static const double FADE_S = 0.4;

Soundtrack *soundtrack_new(const Chart *chart, Speaker *speaker, const Settings *settings,
                           Diagnostics *diagnostics) {
    Soundtrack *track = g_new0(Soundtrack, 1);
    track->speaker = speaker;
    track->settings = settings;
    track->diagnostics = diagnostics;
    track->sounds = song_sounds_find(chart, diagnostics);
    track->player = song_player_new(track->sounds, speaker);
    return track;
}

void soundtrack_free(Soundtrack *track) {
    song_player_free(track->player);
    song_sounds_free(track->sounds);
    g_free(track);
}

bool soundtrack_is_virtual(const Soundtrack *track) {
    return speaker_status(track->speaker).state == SPEAKER_VIRTUAL;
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

void soundtrack_cue(Soundtrack *track, int64_t from_us, double speed) {
    track->clock_us = track->time_us = from_us;
    track->is_started = track->is_faded = false;
    if (speed != track->speed) {
        track->speed = speed;
        load(track);
    }
}

void soundtrack_start(Soundtrack *track, SongParts parts) {
    song_player_start(track->player, track->time_us, parts);
    track->is_started = true;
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
    return soundtrack_span_us(track, settings_number(track->settings, setting) * 1000);
}

void soundtrack_update(Soundtrack *track) {
    if (!track->is_loaded)
        update_loading(track);
    if (!track->is_started)
        return;
    track->clock_us = speaker_song_time_us(track->speaker);
    track->time_us =
        MAX(track->time_us, track->clock_us - offset_us(track, SETTING_TIMING_AUDIO_OFFSET));
    if (!track->is_faded)
        song_player_update(track->player);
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
    return soundtrack_is_audible(track) && speaker_is_paused(track->speaker);
}

int64_t soundtrack_span_us(const Soundtrack *track, double real_us) {
    return llround(real_us * track->speed);
}

int64_t soundtrack_heard_at_us(const Soundtrack *track, int64_t system_us) {
    return speaker_song_time_at_us(track->speaker, system_us) -
           offset_us(track, SETTING_TIMING_AUDIO_OFFSET);
}

int64_t soundtrack_draw_time_us(const Soundtrack *track) {
    return track->time_us + offset_us(track, SETTING_TIMING_DISPLAY_OFFSET);
}
