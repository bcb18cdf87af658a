// Picks the notes that fire: one for each beat that has any, and more where the beats are slow.
#include "shmup/generate/sketch.h"

// Every rate is in seconds, since gimmick charts reach any tempo.
static const double SHORTEST_BEAT_S = 0.25; // quicker beats count as one
static const double OFFBEAT_GAP_S[DIFFICULTY_COUNT] = {0.3, 0.17};
static const double SWEEP_GAP_S = 0.7;
static const double SHORTEST_STREAM_S = 0.3, LONGEST_STREAM_S = 2;
static const double INTERLUDE_S = 4, INTERLUDE_GAP_S = 1.5;
static const double LATEST_BEAT = 1e8; // well within what a stage file can say

typedef struct {
    Sketch *sketch;
    double free_from_s[ACCENT_KIND_COUNT]; // a sweep or a stream waits for the one before
} Picker;

static AccentKind kind_of(const Picker *picker, const ChartNote *note) {
    AccentKind kind = lane_is_scratch(note->lane) ? ACCENT_SCRATCH : ACCENT_PLAIN;
    if (note->end.time_s - note->at.time_s >= SHORTEST_STREAM_S)
        kind = ACCENT_LONG;
    return note->at.time_s >= picker->free_from_s[kind] ? kind : ACCENT_PLAIN;
}

// One accent for the notes from `first` up to `end`: the first of the most striking kind.
static void add_accent(Picker *picker, size_t first, size_t end) {
    const ChartNote *notes = picker->sketch->chart->notes;
    const ChartNote *best = &notes[first];
    for (size_t i = first; i < end; i++) {
        // Of a chord the lowest slot, so that the same sounds give the same accent in any lanes.
        bool is_lower = notes[i].at.time_s == best->at.time_s && notes[i].sound < best->sound;
        AccentKind kind = kind_of(picker, &notes[i]), best_kind = kind_of(picker, best);
        if (kind > best_kind || (kind == best_kind && is_lower))
            best = &notes[i];
    }
    Accent accent = {.at = best->at,
                     .kind = kind_of(picker, best),
                     .sound = best->sound,
                     .lane = best->lane,
                     .notes = (int)(end - first)};
    for (size_t i = first; i < end; i++)
        accent.chord += notes[i].at.time_s == best->at.time_s;
    if (accent.kind == ACCENT_LONG)
        accent.length_s = fmin(best->end.time_s - best->at.time_s, LONGEST_STREAM_S);
    if (accent.kind != ACCENT_PLAIN)
        picker->free_from_s[accent.kind] = best->at.time_s + fmax(accent.length_s, SWEEP_GAP_S);
    g_array_append_val(picker->sketch->accents, accent);
}

static double whole_beat(const ChartNote *note) {
    return floor(note->at.beat + 1e-9);
}

// The end of the notes that share a beat with note `first`, or follow it too closely.
static size_t end_of_beat(const Chart *chart, size_t first) {
    size_t end = first + 1;
    while (end < chart->note_count &&
           (whole_beat(&chart->notes[end]) == whole_beat(&chart->notes[end - 1]) ||
            chart->notes[end].at.time_s - chart->notes[first].at.time_s < SHORTEST_BEAT_S - 1e-9))
        end++;
    return end;
}

static void add_beat(Picker *picker, size_t first, size_t end) {
    const Chart *chart = picker->sketch->chart;
    double gap_s = OFFBEAT_GAP_S[picker->sketch->options.difficulty];
    double next_beat_s = end < chart->note_count ? chart->notes[end].at.time_s : INFINITY;
    for (size_t i = first + 1; i < end; i++) {
        double time_s = chart->notes[i].at.time_s;
        if (time_s - chart->notes[first].at.time_s >= gap_s && next_beat_s - time_s >= gap_s) {
            add_accent(picker, first, i);
            first = i;
        }
    }
    add_accent(picker, first, end);
}

// Where the player has nothing to play for a while, what plays by itself fires now and then.
static void add_interludes(Sketch *sketch) {
    const Chart *chart = sketch->chart;
    double free_from_s = 0;
    for (size_t i = 0; i < chart->background_count; i++) {
        const ChartBackgroundSound *sound = &chart->background[i];
        double time_s = sound->at.time_s;
        if (time_s < free_from_s || sound->at.beat > LATEST_BEAT)
            continue;
        size_t next = chart_first_note_from(chart, time_s - INTERLUDE_S / 2);
        if (next < chart->note_count && chart->notes[next].at.time_s < time_s + INTERLUDE_S / 2)
            continue;
        Accent accent = {.at = sound->at, .sound = sound->sound, .lane = 4, .chord = 1};
        g_array_append_val(sketch->accents, accent);
        free_from_s = time_s + INTERLUDE_GAP_S;
    }
}

static int compare_times(const void *left, const void *right) {
    double a = ((const Accent *)left)->at.time_s, b = ((const Accent *)right)->at.time_s;
    return (a > b) - (a < b);
}

void sketch_find_accents(Sketch *sketch) {
    const Chart *chart = sketch->chart;
    Picker picker = {.sketch = sketch};
    for (size_t first = 0, end = 0; first < chart->note_count; first = end) {
        end = end_of_beat(chart, first);
        if (chart->notes[end - 1].at.beat <= LATEST_BEAT)
            add_beat(&picker, first, end);
    }
    add_interludes(sketch);
    g_array_sort(sketch->accents, compare_times);
}
