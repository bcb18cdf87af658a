#include "session/strike_sounds.h"

#include "platform/platform.h"

// A live strike reaches the mixer this much after it was heard, at most.
#define LATENCY_S 0.08
// A miss dulls the song for no longer than this, where no note follows.
#define LONGEST_DULL_S 2.0
// With no more sounds than this, a chart's song is in its background.
#define FEWEST_KEY_SOUNDS 4

static int32_t number_of(size_t note) {
    return (int32_t)note + 1;
}

// ---- Cues ----

static void add_sounds(GArray *cues, const Chart *chart, const ChartNote *note, double time_s,
                       int32_t dulled_note) {
    for (uint32_t layer = 0; note && layer <= note->layer_count; layer++) {
        SongCue cue = {.time_s = time_s,
                       .slot = chart_note_sound(chart, note, layer),
                       .bus = BUS_KEYS,
                       .note = dulled_note};
        if (cue.slot != CHART_NO_SLOT)
            g_array_append_val(cues, cue);
    }
}

static void add_struck(GArray *cues, double time_s, int32_t note) {
    SongCue cue = {.time_s = time_s, .slot = CHART_NO_SLOT, .note = note, .is_struck = true};
    g_array_append_val(cues, cue);
}

// Marks the notes that are struck by their time, and so need no stand-in.
static void add_strikes(GArray *cues, const Chart *chart, Striker striker, const GArray *keys,
                        bool *is_timely) {
    bool is_down = false;
    for (guint i = 0; keys && i < keys->len; i++) {
        KeyEvent event = g_array_index(keys, KeyEvent, i);
        if (event.key != KEY_STRIKE || event.down == is_down)
            continue;
        is_down = event.down;
        Strike strike =
            is_down ? striker_press(&striker, event.time_us) : (Strike){.grade = GRADE_NONE};
        if (!grade_is_hit(strike.grade))
            continue;
        const StageNote *note = &striker.notes[strike.note];
        double time_s = note->at.time_s + us_to_seconds(event.time_us - note->time_us);
        is_timely[strike.note] = event.time_us <= note->time_us;
        add_struck(cues, time_s, number_of(strike.note));
        add_sounds(cues, chart, note->played, time_s, 0);
    }
}

static void add_stand_in(GArray *cues, const Chart *chart, const Striker *striker, size_t index) {
    const StageNote *note = &striker->notes[index];
    add_sounds(cues, chart, note->played, note->at.time_s, number_of(index));
    bool is_keyed = note->played && note->played->sound != CHART_NO_SLOT &&
                    chart->sound_count >= FEWEST_KEY_SOUNDS;
    SongCue miss = {.time_s = note->at.time_s + us_to_seconds(striker_late_us(striker)) + LATENCY_S,
                    .slot = CHART_NO_SLOT,
                    .bus = is_keyed ? BUS_KEYS : BUS_BACKGROUND,
                    .note = number_of(index)};
    g_array_append_val(cues, miss);
    if (index + 1 == striker->end || note[1].at.time_s > miss.time_s + LONGEST_DULL_S)
        add_struck(cues, miss.time_s + LONGEST_DULL_S, 0);
}

// Two notes of a chord may share a sound, which must then wait for the strike too.
static bool is_in_line(const ChartNote *note, const StageNote *next) {
    return next->played && next->played->at.time_s == note->at.time_s &&
           (next->played == note || (next->played->sound == note->sound && note->layer_count == 0));
}

static void add_other_notes(GArray *cues, const Chart *chart, const Striker *striker,
                            SongSection section) {
    size_t next = striker->first;
    for (const ChartNote *note = chart->notes; note < chart->notes + chart->note_count; note++) {
        while (next < striker->end && striker->notes[next].at.time_s < note->at.time_s)
            next++;
        if (chart_time_us(note->at.time_s) >= section.until_us)
            return;
        if (next == striker->end || !is_in_line(note, &striker->notes[next]))
            add_sounds(cues, chart, note, note->at.time_s, 0);
        SongCue release = {
            .time_s = note->end.time_s, .slot = note->release_sound, .bus = BUS_KEYS};
        if (note->is_long && release.slot != CHART_NO_SLOT)
            g_array_append_val(cues, release);
    }
}

void strike_sounds_add_cues(const Chart *chart, Striker striker, SongSection section,
                            const GArray *keys, GArray *cues) {
    g_autofree bool *is_timely = g_new0(bool, striker.end + 1);
    add_strikes(cues, chart, striker, keys, is_timely);
    for (size_t i = striker.first; i < striker.end; i++)
        if (!is_timely[i])
            add_stand_in(cues, chart, &striker, i);
    if (chart->note_count > 0)
        add_other_notes(cues, chart, &striker, section);
}

// ---- Live keys ----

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
    speaker_strike_note(player->speaker, number_of(strike.note));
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
