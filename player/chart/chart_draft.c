#include "chart/chart_draft.h"

#include "chart/chart_timing.h"

#include <string.h>

// ---- A lane holds one thing at a time ----

// On one beat and lane a long note comes first, so that it is the one kept.
static bool belongs_before(const ChartNote *note, const ChartNote *other) {
    if (note->at.beat != other->at.beat)
        return false;
    return note->lane != other->lane ? note->lane < other->lane : note->is_long > other->is_long;
}

// An insertion sort: a beat has at most a note or two per lane.
static void order_chords_by_lane(Chart *chart) {
    ChartNote *notes = chart->notes;
    for (size_t i = 1; i < chart->note_count; i++) {
        if (!belongs_before(&notes[i], &notes[i - 1]))
            continue;
        ChartNote moved = notes[i];
        size_t place = i;
        for (; place > 0 && belongs_before(&moved, &notes[place - 1]); place--)
            notes[place] = notes[place - 1];
        notes[place] = moved;
    }
}

static double last_beat_of(const ChartNote *note) {
    return note->is_long ? note->end.beat : note->at.beat;
}

static void move_to_background(ChartDraft *draft, const ChartNote *note, const ChartNote *holder) {
    chart_draft_warn(draft, note->line,
                     "the note on lane %s at beat %g overlaps a long note; it plays as background",
                     lane_name(note->lane), note->at.beat);
    for (uint32_t n = 0; n <= note->layer_count; n++) {
        SoundSlot sound = chart_note_sound(draft->chart, note, n);
        if (sound != holder->sound || note->at.beat != holder->at.beat)
            chart_draft_add_background(draft, note->at.beat, sound);
    }
}

static int compare_background(gconstpointer left, gconstpointer right, gpointer unused) {
    const ChartBackgroundSound *a = left, *b = right;
    return (a->at.beat > b->at.beat) - (a->at.beat < b->at.beat);
}

static void remove_covered_notes(ChartDraft *draft) {
    Chart *chart = draft->chart;
    const ChartNote *latest[LANE_COUNT] = {0};
    size_t kept = 0;
    for (size_t i = 0; i < chart->note_count; i++) {
        const ChartNote *note = &chart->notes[i];
        const ChartNote *holder = latest[note->lane];
        if (holder != NULL && note->at.beat <= last_beat_of(holder)) {
            move_to_background(draft, note, holder);
            continue;
        }
        latest[note->lane] = &chart->notes[kept];
        if (kept != i)
            chart->notes[kept] = *note;
        kept++;
    }
    if (kept < chart->note_count && chart->background_count > 0)
        g_qsort_with_data(chart->background, (int)chart->background_count,
                          sizeof *chart->background, compare_background, NULL);
    chart->note_count = kept;
}

static void remove_covered_mines(ChartDraft *draft) {
    Chart *chart = draft->chart;
    double taken_until[LANE_COUNT];
    for (size_t lane = 0; lane < LANE_COUNT; lane++)
        taken_until[lane] = -1;

    size_t kept = 0, next_note = 0;
    for (size_t i = 0; i < chart->mine_count; i++) {
        const ChartMine mine = chart->mines[i];
        for (; next_note < chart->note_count && chart->notes[next_note].at.beat <= mine.at.beat;
             next_note++)
            taken_until[chart->notes[next_note].lane] = last_beat_of(&chart->notes[next_note]);

        if (mine.at.beat > taken_until[mine.lane]) {
            taken_until[mine.lane] = mine.at.beat;
            chart->mines[kept++] = mine;
        } else if (draft->options->for_authors) {
            chart_draft_warn(draft, mine.line,
                             "the mine on lane %s at beat %g overlaps a note; it is dropped",
                             lane_name(mine.lane), mine.at.beat);
        }
    }
    chart->mine_count = kept;
}

// Orders the notes of each beat by lane, turns a note on or inside a long note
// into background sound, and drops mines that lie on or inside a note.
static void lane_conflicts_settle(ChartDraft *draft) {
    order_chords_by_lane(draft->chart);
    remove_covered_notes(draft);
    remove_covered_mines(draft);
}

enum {
    STRING_BLOCK_BYTES = 8192,
    WARNINGS_OF_A_KIND_FOR_PLAYERS = 5,
    WARNINGS_OF_A_KIND_FOR_AUTHORS = 100,
};

// ---- The draft ----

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
