#include "chart/chart_timing.h"

#include "base/error.h"
#include "base/limits.h"

#include <stdlib.h>

void chart_timing_place_segments(TempoMap *map) {
    for (size_t i = 1; i < map->segment_count; i++)
        map->segments[i].at =
            tempo_segment_at_beat(&map->segments[i - 1], map->segments[i].at.beat);
}

// Moves `segment` forward to the one that holds `beat`.
static const TempoSegment *advance_to(const TempoMap *map, const TempoSegment *segment,
                                      double beat) {
    const TempoSegment *last = &map->segments[map->segment_count - 1];
    while (segment < last && segment[1].at.beat <= beat)
        segment++;
    return segment;
}

// Places a list of structs that each begin with a Moment; returns the last time.
static double place_list(const TempoMap *map, void *items, size_t item_size, size_t count) {
    const TempoSegment *segment = map->segments;
    double last_s = 0;
    for (size_t i = 0; i < count; i++) {
        Moment *at = (void *)((char *)items + i * item_size);
        segment = advance_to(map, segment, at->beat);
        *at = tempo_segment_at_beat(segment, at->beat);
        last_s = at->time_s;
    }
    return last_s;
}

#define PLACE_LIST(chart, list, count) \
    place_list(&(chart)->tempo, (chart)->list, sizeof *(chart)->list, (chart)->count)

typedef struct {
    double bpm;
    size_t notes;
} TempoShare;

static int compare_shares(const void *left, const void *right) {
    const TempoShare *a = left, *b = right;
    return (a->bpm > b->bpm) - (a->bpm < b->bpm);
}

// Of tempos with equally many notes, the lowest.
static double tempo_with_most_notes(TempoShare *shares, size_t count) {
    TempoShare best = shares[0];
    qsort(shares, count, sizeof *shares, compare_shares);
    best.notes = 0;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && shares[i].bpm == shares[i - 1].bpm)
            shares[i].notes += shares[i - 1].notes;
        if (shares[i].notes > best.notes)
            best = shares[i];
    }
    return best.bpm;
}

static void place_notes(Chart *chart) {
    const TempoMap *map = &chart->tempo;
    g_autofree TempoShare *shares = g_new(TempoShare, map->segment_count);
    size_t share_count = 0;
    shares[share_count++] = (TempoShare){.bpm = map->segments->bpm};

    const TempoSegment *segment = map->segments;
    for (size_t i = 0; i < chart->note_count; i++) {
        ChartNote *note = &chart->notes[i];
        segment = advance_to(map, segment, note->at.beat);
        Moment at = tempo_segment_at_beat(segment, note->at.beat);
        Moment end = note->is_long ? tempo_map_at_beat(map, note->end.beat) : at;
        note->at = at;
        note->end = end;
        chart->long_note_count += note->is_long;
        chart->notes_end_s = MAX(chart->notes_end_s, end.time_s);

        if (shares[share_count - 1].bpm != segment->bpm)
            shares[share_count++] = (TempoShare){.bpm = segment->bpm};
        shares[share_count - 1].notes++;
    }
    chart->main_bpm = tempo_with_most_notes(shares, share_count);
}

static void find_tempo_range(Chart *chart) {
    chart->bpm = chart->min_bpm = chart->max_bpm = chart->tempo.segments->bpm;
    for (size_t i = 1; i < chart->tempo.segment_count; i++) {
        chart->min_bpm = MIN(chart->min_bpm, chart->tempo.segments[i].bpm);
        chart->max_bpm = MAX(chart->max_bpm, chart->tempo.segments[i].bpm);
    }
}

bool chart_timing_place_all(Chart *chart, GError **error) {
    find_tempo_range(chart);
    place_notes(chart);
    double mines_end_s = PLACE_LIST(chart, mines, mine_count);
    chart->notes_end_s = MAX(chart->notes_end_s, mines_end_s);

    double background_end_s = PLACE_LIST(chart, background, background_count);
    chart->end_s = MAX(chart->notes_end_s, background_end_s);

    const TempoSegment *last = &chart->tempo.segments[chart->tempo.segment_count - 1];
    const double ends_s[] = {
        chart->end_s,
        PLACE_LIST(chart, picture_events, picture_event_count),
        PLACE_LIST(chart, invisible_notes, invisible_note_count),
        PLACE_LIST(chart, measures, measure_count),
        last->at.time_s + last->stop_s,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ends_s); i++) {
        if (!(ends_s[i] <= LIMIT_CHART_TIMELINE_SECONDS))
            return error_set(
                error, ERROR_LIMIT,
                "the chart lasts longer than the limit of %g seconds; look for a tempo "
                "near zero or a huge stop",
                LIMIT_CHART_TIMELINE_SECONDS);
    }
    return true;
}
