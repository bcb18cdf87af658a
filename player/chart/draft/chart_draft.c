#include "chart/draft/chart_draft.h"

#include "chart/draft/chart_timing.h"
#include "chart/draft/lane_conflicts.h"

#include <string.h>

enum {
    STRING_BLOCK_BYTES = 8192,
    WARNINGS_OF_A_KIND_FOR_PLAYERS = 5,
    WARNINGS_OF_A_KIND_FOR_AUTHORS = 100,
};

Chart *chart_new_empty(void) {
    Chart *chart = g_new0(Chart, 1);
    chart->path = "";
    chart->folder = "";
    chart->strings = g_string_chunk_new(STRING_BLOCK_BYTES);
    chart->header = (ChartHeader){
        .title = "",
        .subtitle = "",
        .artist = "",
        .subartist = "",
        .genre = "",
        .comment = "",
        .chart_name = "",
        .level_text = "",
        .rank = CHART_DEFAULT_RANK,
        .rank_level = CHART_DEFAULT_RANK,
        .volume = 1,
        .stage_file = "",
        .banner = "",
        .back_picture = "",
        .preview = "",
    };
    return chart;
}

void chart_draft_clear(ChartDraft *draft) {
    g_clear_pointer(&draft->chart, chart_free);
    g_clear_pointer(&draft->warning_counts, g_hash_table_unref);
    g_clear_pointer(&draft->tempo_events, g_free);
}

void chart_draft_warn(ChartDraft *draft, int line, const char *format, ...) {
    if (draft->diagnostics == NULL)
        return;
    if (draft->warning_counts == NULL)
        draft->warning_counts = g_hash_table_new(NULL, NULL);
    int most = draft->options->for_authors ? WARNINGS_OF_A_KIND_FOR_AUTHORS
                                           : WARNINGS_OF_A_KIND_FOR_PLAYERS;
    int count = GPOINTER_TO_INT(g_hash_table_lookup(draft->warning_counts, format)) + 1;
    if (count > most)
        return;
    g_hash_table_insert(draft->warning_counts, (gpointer)format, GINT_TO_POINTER(count));

    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Place place = {.file = draft->chart->path, .line = line, .column = line > 0};
    diagnostics_warn(draft->diagnostics, place, "%s%s", cause,
                     count == most ? " (any more of this kind are not shown)" : "");
}

const char *chart_draft_keep_text(ChartDraft *draft, const char *text) {
    return g_strstrip(g_string_chunk_insert(draft->chart->strings, text));
}

const char *chart_draft_keep_file_name(ChartDraft *draft, const char *name) {
    char *kept = g_string_chunk_insert(draft->chart->strings, name);
    for (char *slash = strchr(kept, '\\'); slash != NULL; slash = strchr(slash, '\\'))
        *slash = '/';
    return kept;
}

SoundSlot chart_draft_add_sound(ChartDraft *draft, const char *file, double start_s, double end_s,
                                int line) {
    Chart *chart = draft->chart;
    LIST_APPEND(chart->sounds, chart->sound_count,
                (ChartSound){.file = file, .start_s = start_s, .end_s = end_s, .line = line});
    return (SoundSlot)(chart->sound_count - 1);
}

// Without a tempo in the header, one set on beat 0 stands in for it.
static double first_bpm(ChartDraft *draft) {
    double bpm = draft->chart->bpm;
    if (bpm > 0)
        return bpm;
    for (size_t i = 0; i < draft->tempo_event_count && draft->tempo_events[i].beat == 0; i++)
        if (draft->tempo_events[i].kind == TEMPO_EVENT_BPM)
            bpm = draft->tempo_events[i].value;
    if (bpm > 0)
        return bpm;
    chart_draft_warn(draft, 0, "no #BPM line; playing at %d", CHART_DEFAULT_BPM);
    return CHART_DEFAULT_BPM;
}

// Applies the events that share the beat of event `first`; returns the next one.
static size_t apply_events_on_beat(ChartDraft *draft, size_t first) {
    TempoMap *map = &draft->chart->tempo;
    TempoSegment segment = map->segments[map->segment_count - 1];
    segment.at.beat = draft->tempo_events[first].beat;
    double stop_beats = 0;
    size_t i = first;
    for (; i < draft->tempo_event_count && draft->tempo_events[i].beat == segment.at.beat; i++) {
        const TempoEvent *event = &draft->tempo_events[i];
        switch (event->kind) {
        case TEMPO_EVENT_BPM:
            segment.bpm = event->value;
            break;
        case TEMPO_EVENT_STOP:
            stop_beats += event->value;
            break;
        case TEMPO_EVENT_SCROLL:
            segment.scroll = event->value;
            break;
        case TEMPO_EVENT_SPEED:
            LIST_APPEND(map->speeds, map->speed_count, (SpeedPoint){event->beat, event->value});
            break;
        }
    }
    segment.stop_s = stop_beats * 60 / segment.bpm;

    const TempoSegment *before = &map->segments[map->segment_count - 1];
    if (segment.stop_s > 0 || segment.bpm != before->bpm || segment.scroll != before->scroll)
        LIST_APPEND(map->segments, map->segment_count, segment);
    return i;
}

void chart_draft_build_tempo(ChartDraft *draft) {
    TempoMap *map = &draft->chart->tempo;
    LIST_APPEND(map->segments, map->segment_count,
                (TempoSegment){.bpm = first_bpm(draft), .scroll = 1});
    for (size_t i = 0; i < draft->tempo_event_count;)
        i = apply_events_on_beat(draft, i);
    chart_timing_place_segments(map);
}

bool chart_draft_finish(ChartDraft *draft, GError **error) {
    lane_conflicts_settle(draft);
    return chart_timing_place_all(draft->chart, error);
}

static void merge_stray_ends(Chart *chart) {
    size_t notes = chart->note_count, strays = chart->stray_end_count;
    chart->note_count += strays;
    chart->notes = g_renew(ChartNote, chart->notes, chart->note_count);
    while (strays > 0) {
        ChartNote *place = &chart->notes[notes + strays - 1];
        bool note_is_later =
            notes > 0 && chart->notes[notes - 1].at.beat > chart->stray_ends[strays - 1].at.beat;
        *place = note_is_later ? chart->notes[--notes] : chart->stray_ends[--strays];
    }
    chart->stray_end_count = 0;
}

void chart_keep_stray_ends(Chart *chart) {
    if (chart->stray_end_count == 0)
        return;
    if (chart->stray_sound.file != NULL)
        LIST_APPEND(chart->sounds, chart->sound_count, chart->stray_sound);
    merge_stray_ends(chart);
    chart->long_note_count = 0;
    chart->notes_end_s = 0;
    // They lie within the measures, whose length has passed the limit already.
    chart_draft_finish(&(ChartDraft){.chart = chart, .options = &(ChartOptions){0}}, NULL);
}
