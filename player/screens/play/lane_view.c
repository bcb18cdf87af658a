#include "screens/play/lane_view.h"

#include <math.h>

#include "chart/scroll_index.h"
#include "chart/sorted_search.h"
#include "rules/hispeed.h"
#include "screens/play/play_names.h"

enum {
    MAX_LANE_NOTES = 256, // more than a lane can show apart
    MAX_BAR_LINES = 512,
    MAX_TEMPO_MARKS = 16,
    MAX_LOOKED_AT = 4096, // of each list: a chart that stands still has all of itself in view
};

static const double LATEST_HIT_S = 2;      // no window reaches further, at any speed
static const double SAME_PLACE = 0.0005;   // of the lane's height: well under a pixel
static const double NOTE_THICKNESS = 0.04; // a note this far under the hidden edge cannot show

typedef struct {
    float position;
    double bpm;
    bool faster;
    double stop_s;
} TempoMark;

struct LaneView {
    const Chart *chart;
    Lane lanes_end;
    ScrollIndex *note_index, *mine_index, *measure_index;
    size_t passed;                 // how many notes are too old to be hit,
    int32_t last_long[LANE_COUNT]; // and the latest long one of them in each lane, or -1

    // Of the frame.
    const Judge *judge;
    const Sheet *sheet;
    LaneLayout layout;
    Moment now;
    bool is_constant;      // positions are times: tempo changes and stops do not show
    double lanes_per_unit; // of position
    double scroll_bpm;

    SkinNote notes[LANE_COUNT][MAX_LANE_NOTES];
    int note_counts[LANE_COUNT];
    float bar_lines[MAX_BAR_LINES];
    int bar_line_count;
    TempoMark marks[MAX_TEMPO_MARKS], stops[MAX_TEMPO_MARKS];
    int mark_count, stop_count;
};

LaneView *lane_view_new(const Chart *chart) {
    LaneView *view = g_new0(LaneView, 1);
    view->chart = chart;
    view->lanes_end = mode_lanes_end(chart->mode);
    view->note_index = scroll_index_new(chart, SCROLL_INDEX_NOTES);
    view->mine_index = scroll_index_new(chart, SCROLL_INDEX_MINES);
    view->measure_index = scroll_index_new(chart, SCROLL_INDEX_MEASURES);
    return view;
}

void lane_view_free(LaneView *view) {
    if (!view)
        return;
    scroll_index_free(view->note_index);
    scroll_index_free(view->mine_index);
    scroll_index_free(view->measure_index);
    g_free(view);
}

// Above the judge line, where 1 is the top of the lane. What is due waits on the line.
static double height_of(const LaneView *view, Moment moment) {
    if (moment.time_s <= view->now.time_s)
        return 0;
    double ahead =
        view->is_constant ? moment.time_s - view->now.time_s : moment.position - view->now.position;
    return ahead * view->lanes_per_unit;
}

// As a skin wants it: over the whole lane, lift included.
static float placed(const LaneView *view, double height) {
    const double past_the_top = 1.1;
    return (float)(view->layout.lift + CLAMP(height, 0, past_the_top) * (1 - view->layout.lift));
}

static bool is_in_view(const LaneView *view, double low, double high) {
    return high >= MAX(0, view->layout.hidden - NOTE_THICKNESS) && low <= 1;
}

// At the anchor's tempo the limit and the cover's edge coincide, and a note must not pop in there.
static bool is_too_early(const LaneView *view, Moment moment) {
    return view->layout.longest_s > 0 &&
           moment.time_s - view->now.time_s > view->layout.longest_s * (1 + NOTE_THICKNESS);
}

// A list of the chart whose entries start with their Moment, and what of it is yet to come.
typedef struct {
    const char *entries;
    size_t count, entry_size;
    const ScrollIndex *index;
    size_t next;
    int looked_at;
} Walk;

static const Moment *moment_at(const Walk *walk, size_t i) {
    return (const void *)(walk->entries + i * walk->entry_size);
}

static Walk walk_from_now(const LaneView *view, const void *entries, size_t count,
                          size_t entry_size, const ScrollIndex *index) {
    Walk walk = {.entries = entries, .count = count, .entry_size = entry_size, .index = index};
    if (count > 0)
        walk.next =
            sorted_count_before(&moment_at(&walk, 0)->time_s, entry_size, count, view->now.time_s);
    return walk;
}

// Steps to the next entry that may be in view.
static bool walk_next(const LaneView *view, Walk *walk, size_t *entry) {
    if (walk->index && !view->is_constant && view->lanes_per_unit != 0) {
        double bottom = view->now.position, top = bottom + 1 / view->lanes_per_unit;
        walk->next = scroll_index_next(walk->index, walk->next, MIN(bottom, top), MAX(bottom, top));
    } else if (walk->next < walk->count && height_of(view, *moment_at(walk, walk->next)) > 1) {
        return false;
    }
    *entry = walk->next++;
    return *entry < walk->count && walk->looked_at++ < MAX_LOOKED_AT;
}

static void add_to_lane(LaneView *view, Lane lane, SkinNote note) {
    int *count = &view->note_counts[lane];
    const SkinNote *last = *count > 0 ? &view->notes[lane][*count - 1] : NULL;
    bool covered = last && last->kind == note.kind && note.kind != SKIN_NOTE_LONG &&
                   fabsf(last->position - note.position) < SAME_PLACE;
    if (!covered && *count < MAX_LANE_NOTES)
        view->notes[lane][(*count)++] = note;
}

static void add_note(LaneView *view, size_t i) {
    const ChartNote *note = &view->chart->notes[i];
    const SheetNote *played = &view->sheet->notes[i];
    NoteState state = judge_outcomes(view->judge)[i].state;
    bool is_long = played->kind != NOTE_PLAIN;
    bool has_passed = (is_long ? note->end : note->at).time_s < view->now.time_s;
    bool is_open = played->role == NOTE_JUDGED && (state == NOTE_WAITING || state == NOTE_HELD);
    if (played->role == NOTE_LEFT_OUT || state == NOTE_HIT ||
        (has_passed && (!is_open || view->layout.is_preview)) || is_too_early(view, note->at))
        return;

    double start = height_of(view, note->at), end = is_long ? height_of(view, note->end) : start;
    if (!is_in_view(view, MIN(start, end), MAX(start, end)))
        return;
    LaneStatus lane = judge_lane(view->judge, played->lane);
    bool is_held = state == NOTE_HELD || (lane.body_note == (int32_t)i && lane.body_gains) ||
                   (played->role == NOTE_AUTOMATIC && start == 0);
    add_to_lane(view, played->lane,
                (SkinNote){.kind = is_long ? SKIN_NOTE_LONG : SKIN_NOTE_PLAIN,
                           .position = placed(view, MIN(start, end)),
                           .end = placed(view, MAX(start, end)),
                           .held = is_long && is_held,
                           .missed = !is_open && !is_held && played->role == NOTE_JUDGED,
                           .recovering = is_held && (state == NOTE_DROPPED || state == NOTE_MISSED),
                           .long_kind = played->kind == NOTE_HCN  ? SKIN_LONG_HCN
                                        : played->kind == NOTE_CN ? SKIN_LONG_CN
                                                                  : SKIN_LONG_LN});
}

// Long notes that began before note `first`, however long ago, may still be passing.
static void add_passing_long_notes(LaneView *view, size_t first) {
    if (first < view->passed)
        view->passed = 0;
    for (Lane lane = 0; view->passed == 0 && lane < view->lanes_end; lane++)
        view->last_long[lane] = -1;
    for (; view->passed < first; view->passed++) {
        const SheetNote *note = &view->sheet->notes[view->passed];
        if (note->kind != NOTE_PLAIN)
            view->last_long[note->lane] = (int32_t)view->passed;
    }
    for (Lane lane = 0; lane < view->lanes_end; lane++)
        if (view->last_long[lane] >= 0)
            add_note(view, view->last_long[lane]);
}

static void add_notes(LaneView *view) {
    const Chart *chart = view->chart;
    Walk walk = walk_from_now(view, chart->notes, chart->note_count, sizeof *chart->notes,
                              view->note_index);
    size_t first_late = chart_first_note_from(chart, view->now.time_s - LATEST_HIT_S);
    first_late = MAX(first_late, walk.next - MIN(walk.next, MAX_LOOKED_AT));
    add_passing_long_notes(view, first_late);
    for (size_t i = first_late; i < walk.next; i++)
        add_note(view, i);
    for (size_t i = 0; walk_next(view, &walk, &i);)
        add_note(view, i);
}

static void add_mines(LaneView *view) {
    const Chart *chart = view->chart;
    Walk walk = walk_from_now(view, chart->mines, chart->mine_count, sizeof *chart->mines,
                              view->mine_index);
    for (size_t i = 0; walk_next(view, &walk, &i);) {
        const SheetMark *mine = &view->sheet->mines[i];
        double height = height_of(view, chart->mines[i].at);
        if (!mine->left_out && !judge_mine_exploded(view->judge, i) &&
            is_in_view(view, height, height) && !is_too_early(view, chart->mines[i].at))
            add_to_lane(view, mine->lane,
                        (SkinNote){.kind = SKIN_NOTE_MINE, .position = placed(view, height)});
    }
}

static void add_bar_lines(LaneView *view) {
    const Chart *chart = view->chart;
    Walk walk = walk_from_now(view, chart->measures, chart->measure_count, sizeof *chart->measures,
                              view->measure_index);
    float last = -1;
    for (size_t i = 0; view->bar_line_count < MAX_BAR_LINES && walk_next(view, &walk, &i);) {
        float position = placed(view, height_of(view, chart->measures[i]));
        if (fabsf(position - last) >= SAME_PLACE)
            last = view->bar_lines[view->bar_line_count++] = position;
    }
}

static void add_tempo_marks(LaneView *view) {
    const TempoSegment *segments = view->chart->tempo.segments;
    Walk walk =
        walk_from_now(view, segments, view->chart->tempo.segment_count, sizeof *segments, NULL);
    for (size_t i = 0; view->mark_count < MAX_TEMPO_MARKS && walk_next(view, &walk, &i);) {
        double height = height_of(view, segments[i].at);
        double bpm = segments[i].bpm, bpm_before = segments[i - (i > 0)].bpm;
        TempoMark mark = {placed(view, height), bpm, bpm > bpm_before, segments[i].stop_s};
        if (height >= 0 && bpm != bpm_before)
            view->marks[view->mark_count++] = mark;
        if (height >= 0 && mark.stop_s > 0 && view->stop_count < MAX_TEMPO_MARKS)
            view->stops[view->stop_count++] = mark;
    }
}

static void set_scroll(LaneView *view, double time_s) {
    const TempoMap *tempo = &view->chart->tempo;
    const TempoSegment *segment = tempo_map_segment_at_time(tempo, time_s);
    view->now = tempo_map_at_time(tempo, time_s);
    view->now.time_s = time_s;
    view->is_constant = view->sheet->options.assists[ASSIST_CONSTANT_SPEED];
    double speed = tempo_map_speed_at_beat(tempo, view->now.beat);
    double beats_per_unit = view->is_constant ? view->layout.anchor_bpm / 60 : speed;
    view->lanes_per_unit = beats_per_unit * view->layout.hispeed / HISPEED_LANE_BEATS;
    view->scroll_bpm =
        view->is_constant ? view->layout.anchor_bpm : segment->bpm * segment->scroll * speed;
}

void lane_view_update(LaneView *view, const Judge *judge, const LaneLayout *layout, double time_s,
                      SkinState *state) {
    view->judge = judge;
    view->sheet = judge_sheet(judge);
    view->layout = *layout;
    set_scroll(view, time_s);

    memset(view->note_counts, 0, sizeof view->note_counts);
    view->bar_line_count = view->mark_count = view->stop_count = 0;
    add_notes(view);
    add_mines(view);
    if (!view->chart->hides_bar_lines)
        add_bar_lines(view);
    if (view->sheet->options.assists[ASSIST_BPM_GUIDE])
        add_tempo_marks(view);

    for (Lane lane = 0; lane < view->lanes_end; lane++)
        state->lanes[lane] = (SkinLane){view->notes[lane], view->note_counts[lane]};
    state->bar_lines = view->bar_lines;
    state->bar_line_count = view->bar_line_count;
}

bool lane_view_find(const LaneView *view, double time_s, double *position) {
    Moment moment = tempo_map_at_time(&view->chart->tempo, time_s);
    moment.time_s = time_s;
    double height = height_of(view, moment);
    *position = placed(view, height);
    return height >= view->layout.hidden && height <= 1 - view->layout.cover &&
           !is_too_early(view, moment);
}

void lane_view_restart(LaneView *view) {
    view->passed = 0;
}

static void fill_tempo_mark(void *data, int row, SkinValue *fields) {
    const TempoMark *mark = (const TempoMark *)data + row;
    fields[PLAY_MARK_POSITION].number = mark->position;
    fields[PLAY_MARK_BPM].number = mark->bpm;
    fields[PLAY_MARK_STOP].number = mark->stop_s;
    fields[PLAY_MARK_FASTER].on = mark->faster;
}

SkinList lane_view_tempo_marks(LaneView *view) {
    return (SkinList){.count = view->mark_count,
                      .selected = -1,
                      .fill_row = fill_tempo_mark,
                      .data = view->marks};
}

SkinList lane_view_stop_marks(LaneView *view) {
    return (SkinList){.count = view->stop_count,
                      .selected = -1,
                      .fill_row = fill_tempo_mark,
                      .data = view->stops};
}

double lane_view_scroll_bpm(const LaneView *view) {
    return view->scroll_bpm;
}
