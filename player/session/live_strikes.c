#include "session/live_strikes.h"

#include "platform/platform.h"
#include "session/strike_sounds.h"

struct LiveStrikes {
    const Chart *chart;
    const Soundtrack *track;
    GArray *drained;

    PlatformMutex *mutex; // for the rest
    TrackReading reading;
    bool is_halted;
    Striker striker;
    bool is_strike_down;
    int64_t latest_us;
    GArray *waiting;
};

LiveStrikes *live_strikes_new(const Chart *chart, const Soundtrack *track) {
    LiveStrikes *live = g_new(LiveStrikes, 1);
    *live = (LiveStrikes){.chart = chart,
                          .track = track,
                          .drained = g_array_new(FALSE, FALSE, sizeof(KeyEvent)),
                          .mutex = platform_mutex_new(),
                          .is_halted = true,
                          .waiting = g_array_new(FALSE, FALSE, sizeof(KeyEvent))};
    return live;
}

static void set_reading(LiveStrikes *live, TrackReading reading) {
    SongPlayer before = live->reading.player;
    platform_mutex_lock(live->mutex);
    live->reading = reading;
    platform_mutex_unlock(live->mutex);
    if (before.bank && before.bank != reading.player.bank)
        speaker_keep_bank(before.speaker, before.bank);
}

void live_strikes_free(LiveStrikes *live) {
    set_reading(live, (TrackReading){0});
    g_array_unref(live->drained);
    g_array_unref(live->waiting);
    platform_mutex_free(live->mutex);
    g_free(live);
}

void live_strikes_halt(LiveStrikes *live) {
    platform_mutex_lock(live->mutex);
    live->is_halted = true;
    g_array_set_size(live->waiting, 0);
    platform_mutex_unlock(live->mutex);
}

void live_strikes_go_on(LiveStrikes *live, Striker striker, const KeyEvent *keys, size_t count) {
    platform_mutex_lock(live->mutex);
    live->is_halted = live->is_strike_down = false;
    live->striker = striker;
    live->latest_us = count > 0 ? keys[count - 1].time_us : INT64_MIN;
    for (size_t i = 0; i < count; i++)
        if (keys[i].key == KEY_STRIKE)
            live->is_strike_down = keys[i].down;
    platform_mutex_unlock(live->mutex);
}

void live_strikes_follow_track(LiveStrikes *live) {
    set_reading(live, soundtrack_read(live->track));
}

static void judge_and_sound(LiveStrikes *live, int64_t time_us) {
    Strike strike = striker_press(&live->striker, time_us);
    if (!grade_is_hit(strike.grade))
        return;
    const SongPlayer *player = &live->reading.player;
    const ChartNote *note = live->striker.notes[strike.note].played;
    speaker_strike_note(player->speaker, strike_sounds_number(strike.note));
    for (uint32_t layer = 0; note && layer <= note->layer_count; layer++)
        if (chart_note_sound(live->chart, note, layer) != CHART_NO_SLOT)
            song_player_strike(player, chart_note_sound(live->chart, note, layer), false);
}

void live_strikes_take(LiveStrikes *live, Key key, bool down, int64_t system_us) {
    platform_mutex_lock(live->mutex);
    const TrackReading *reading = &live->reading;
    if (!live->is_halted && key_flies(key) &&
        (track_reading_runs(reading) || (reading->is_paused && !down))) {
        live->latest_us = MAX(live->latest_us, track_reading_heard_at_us(reading, system_us));
        KeyEvent event = {.time_us = live->latest_us, .key = key, .down = down};
        g_array_append_val(live->waiting, event);
        if (key == KEY_STRIKE && down && !live->is_strike_down)
            judge_and_sound(live, event.time_us);
        if (key == KEY_STRIKE)
            live->is_strike_down = down;
    }
    platform_mutex_unlock(live->mutex);
}

const GArray *live_strikes_drain(LiveStrikes *live, int64_t time_us) {
    GArray *emptied = g_array_set_size(live->drained, 0);
    platform_mutex_lock(live->mutex);
    live->drained = live->waiting;
    live->waiting = emptied;
    live->latest_us = MAX(live->latest_us, time_us);
    platform_mutex_unlock(live->mutex);
    return live->drained;
}
