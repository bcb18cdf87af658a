#include "session/live_keys.h"

#include "platform/platform.h"

#include <string.h>

struct LiveKeys {
    const Soundtrack *track;
    PlatformMutex *mutex; // for the rest
    TrackReading reading;
    Judge *judge;
    bool is_let_go[KEY_COUNT]; // in a pause, and not pressed again
    size_t sounds_played;
    size_t keys_passed_on;
};

LiveKeys *live_keys_new(const Soundtrack *track) {
    LiveKeys *live = g_new0(LiveKeys, 1);
    live->track = track;
    live->mutex = platform_mutex_new();
    return live;
}

static void play_new_sounds(LiveKeys *live) {
    size_t count = 0;
    const SoundCue *sounds = judge_sounds(live->judge, &count);
    for (size_t i = live->sounds_played; live->reading.player.bank && i < count; i++)
        song_player_strike(&live->reading.player, sounds[i].slot, sounds[i].stop);
    live->sounds_played = count;
}

static void judge_and_sound(LiveKeys *live, Key key, bool down, int64_t system_us) {
    int64_t time_us = track_reading_heard_at_us(&live->reading, system_us);
    judge_key(live->judge, (KeyEvent){.time_us = time_us, .key = key, .down = down});
    play_new_sounds(live);
}

static void release_keys_let_go(LiveKeys *live) {
    for (int key = 0; track_reading_runs(&live->reading) && key < KEY_COUNT; key++) {
        if (live->is_let_go[key])
            judge_and_sound(live, (Key)key, false, live->reading.system_us);
        live->is_let_go[key] = false;
    }
}

static void set_reading(LiveKeys *live, TrackReading reading) {
    SongPlayer before = live->reading.player;
    platform_mutex_lock(live->mutex);
    live->reading = reading;
    release_keys_let_go(live);
    platform_mutex_unlock(live->mutex);
    if (before.bank && before.bank != reading.player.bank)
        speaker_keep_bank(before.speaker, before.bank);
}

void live_keys_free(LiveKeys *live) {
    set_reading(live, (TrackReading){0});
    judge_free(live->judge);
    platform_mutex_free(live->mutex);
    g_free(live);
}

// With no reading, no other thread touches the judge.
void live_keys_begin(LiveKeys *live, const Sheet *sheet) {
    set_reading(live, (TrackReading){0});
    judge_free(live->judge);
    live->judge = judge_new(sheet);
    live->sounds_played = live->keys_passed_on = 0;
    memset(live->is_let_go, 0, sizeof live->is_let_go);
}

void live_keys_go_on_from(LiveKeys *live, const Judge *judge) {
    live_keys_begin(live, judge_sheet(judge));
    const KeyEvent *keys = judge_events(judge, &live->keys_passed_on);
    for (size_t i = 0; i < live->keys_passed_on; i++)
        judge_key(live->judge, keys[i]);
    judge_advance(live->judge, judge_time_us(judge));
    judge_sounds(live->judge, &live->sounds_played);
}

void live_keys_follow_track(LiveKeys *live) {
    set_reading(live, soundtrack_read(live->track));
}

void live_keys_take(LiveKeys *live, Key key, bool down, int64_t system_us) {
    platform_mutex_lock(live->mutex);
    if (track_reading_runs(&live->reading))
        judge_and_sound(live, key, down, system_us);
    else if (live->reading.is_paused)
        live->is_let_go[key] = !down;
    platform_mutex_unlock(live->mutex);
}

// Both are advanced in one go, so that a key which comes later still is moved up alike for both.
void live_keys_catch_up(LiveKeys *live, Judge *judge, int64_t time_us) {
    platform_mutex_lock(live->mutex);
    judge_advance(live->judge, time_us);
    play_new_sounds(live);
    size_t count = 0;
    const KeyEvent *keys = judge_events(live->judge, &count);
    while (live->keys_passed_on < count)
        judge_key(judge, keys[live->keys_passed_on++]);
    time_us = judge_time_us(live->judge);
    platform_mutex_unlock(live->mutex);
    judge_advance(judge, time_us);
}
