#include "chart/draft/lane_conflicts.h"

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

void lane_conflicts_settle(ChartDraft *draft) {
    order_chords_by_lane(draft->chart);
    remove_covered_notes(draft);
    remove_covered_mines(draft);
}
