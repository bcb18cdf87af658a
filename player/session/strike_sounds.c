#include "session/strike_sounds.h"

// A live strike reaches the mixer this much after it was heard, at most.
#define LATENCY_S 0.08
// A miss dulls the song for no longer than this, where no note follows.
#define LONGEST_DULL_S 2.0
// With no more sounds than this, a chart's song is in its background.
#define FEWEST_KEY_SOUNDS 4

int32_t strike_sounds_number(size_t note) {
    return (int32_t)note + 1;
}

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
        add_struck(cues, time_s, strike_sounds_number(strike.note));
        add_sounds(cues, chart, note->played, time_s, 0);
    }
}

static void add_stand_in(GArray *cues, const Chart *chart, const Striker *striker, size_t index) {
    const StageNote *note = &striker->notes[index];
    add_sounds(cues, chart, note->played, note->at.time_s, strike_sounds_number(index));
    bool is_keyed = note->played && note->played->sound != CHART_NO_SLOT &&
                    chart->sound_count >= FEWEST_KEY_SOUNDS;
    SongCue miss = {.time_s = note->at.time_s + us_to_seconds(striker_late_us(striker)) + LATENCY_S,
                    .slot = CHART_NO_SLOT,
                    .bus = is_keyed ? BUS_KEYS : BUS_BACKGROUND,
                    .note = strike_sounds_number(index)};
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
