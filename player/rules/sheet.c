#include "rules/sheet.h"

#include "rules/shuffle.h"

#include <math.h>

// A gimmick chart's last measure may hold a stop of years, which a practice loop does not wait for.
static const double LONGEST_EMPTY_END_S = 10;

// The beats whose notes are played: from `from` up to, but not including, `to`.
typedef struct {
    double from, to;
} BeatRange;

static bool range_holds(BeatRange range, double beat) {
    return beat >= range.from && beat < range.to;
}

static NoteKind note_kind(const ChartNote *note, const PlayOptions *options) {
    static const NoteKind BY_CHART[] = {
        [CHART_LONG_LN] = NOTE_LN, [CHART_LONG_CN] = NOTE_CN, [CHART_LONG_HCN] = NOTE_HCN};
    static const NoteKind BY_PLAYER[] = {
        [LN_MODE_LN] = NOTE_LN, [LN_MODE_CN] = NOTE_CN, [LN_MODE_HCN] = NOTE_HCN};
    if (!note->is_long || options->assists[ASSIST_PLAIN_NOTES])
        return NOTE_PLAIN;
    if (options->rules == RULES_LR2)
        return NOTE_LN;
    return note->long_kind == CHART_LONG_OPEN ? BY_PLAYER[options->ln] : BY_CHART[note->long_kind];
}

static SheetMark mark_at(Moment at, Lane lane) {
    return (SheetMark){.time_us = chart_time_us(at.time_s), .lane = lane};
}

static void copy_from_chart(Sheet *sheet) {
    const Chart *chart = sheet->chart;
    sheet->notes = g_new(SheetNote, chart->note_count);
    sheet->mines = g_new(SheetMark, chart->mine_count);
    sheet->invisible_notes = g_new(SheetMark, chart->invisible_note_count);
    for (size_t i = 0; i < chart->note_count; i++) {
        const ChartNote *note = &chart->notes[i];
        NoteKind kind = note_kind(note, &sheet->options);
        sheet->notes[i] = (SheetNote){
            .time_us = chart_time_us(note->at.time_s),
            .end_us = chart_time_us(kind == NOTE_PLAIN ? note->at.time_s : note->end.time_s),
            .lane = note->lane,
            .kind = kind,
        };
    }
    for (size_t i = 0; i < chart->mine_count; i++)
        sheet->mines[i] = mark_at(chart->mines[i].at, chart->mines[i].lane);
    for (size_t i = 0; i < chart->invisible_note_count; i++) {
        const ChartInvisibleNote *note = &chart->invisible_notes[i];
        sheet->invisible_notes[i] = mark_at(note->at, note->lane);
    }
}

static BeatRange set_range(Sheet *sheet) {
    if (!sheet->options.practice)
        return (BeatRange){-INFINITY, INFINITY};
    size_t closing_line = sheet->chart->measure_count - 1;
    size_t first = MIN((size_t)sheet->options.practice_from, closing_line);
    size_t after = MIN((size_t)sheet->options.practice_to + 1, closing_line);
    const Moment *lines = sheet->chart->measures;
    sheet->start_us = chart_time_us(lines[first].time_s);
    double latest_s = MAX(lines[first].time_s, sheet->chart->notes_end_s) + LONGEST_EMPTY_END_S;
    sheet->end_us = chart_time_us(MIN(lines[after].time_s, latest_s));
    return (BeatRange){lines[first].beat, after == closing_line ? INFINITY : lines[after].beat};
}

static bool is_automatic(const Sheet *sheet, Lane lane) {
    return sheet->options.assists[ASSIST_AUTO_SCRATCH] && !lane_is_key(lane);
}

static void assign_roles(Sheet *sheet, BeatRange range) {
    for (size_t i = 0; i < sheet->chart->note_count; i++) {
        SheetNote *note = &sheet->notes[i];
        bool automatic = is_automatic(sheet, note->lane);
        int counts_as = automatic ? 0 : note_kind_is_charge(note->kind) ? 2 : 1;
        sheet->gauge_notes += counts_as;
        if (!range_holds(range, sheet->chart->notes[i].at.beat)) {
            note->role = NOTE_LEFT_OUT;
            continue;
        }
        note->role = automatic ? NOTE_AUTOMATIC : NOTE_JUDGED;
        sheet->counted_notes += counts_as;
        sheet->end_us = MAX(sheet->end_us, note->end_us);
    }
}

static void leave_out_mines(Sheet *sheet, BeatRange range) {
    for (size_t i = 0; i < sheet->chart->mine_count; i++) {
        SheetMark *mine = &sheet->mines[i];
        mine->left_out = sheet->options.assists[ASSIST_NO_MINES] ||
                         is_automatic(sheet, mine->lane) ||
                         !range_holds(range, sheet->chart->mines[i].at.beat);
        if (!mine->left_out)
            sheet->end_us = MAX(sheet->end_us, mine->time_us);
    }
}

Sheet *sheet_new(const Chart *chart, const PlayOptions *options) {
    Sheet *sheet = g_new0(Sheet, 1);
    sheet->chart = chart;
    sheet->options = play_options_fit(options, chart);
    copy_from_chart(sheet);
    shuffle_lanes(sheet);
    BeatRange range = set_range(sheet);
    assign_roles(sheet, range);
    leave_out_mines(sheet, range);
    return sheet;
}

void sheet_free(Sheet *sheet) {
    if (sheet == NULL)
        return;
    g_free(sheet->notes);
    g_free(sheet->mines);
    g_free(sheet->invisible_notes);
    g_free(sheet);
}

static void append_side_order(GString *order, const Sheet *sheet, int side) {
    Mode mode = sheet->chart->mode;
    bool has_long_names = mode_keys_per_side(mode) > lane_number(LANE_9);
    size_t start = order->len;
    for (int number = 0; number <= lane_number(LANE_WHEEL_DOWN); number++) {
        Lane lane = lane_at(side, number);
        int source = lane_number(sheet->lane_source[lane]);
        if (!mode_has_lane(mode, lane) || (!lane_is_key(lane) && source == number))
            continue;
        if (has_long_names && order->len > start)
            g_string_append_c(order, ',');
        g_string_append(order, lane_name(lane_at(0, source)));
    }
}

char *sheet_lane_order(const Sheet *sheet, char between) {
    if (!sheet->has_lane_order)
        return NULL;
    GString *order = g_string_new(NULL);
    for (int side = 0; side < mode_sides(sheet->chart->mode); side++) {
        if (side > 0)
            g_string_append_c(order, between);
        append_side_order(order, sheet, side);
    }
    return g_string_free(order, false);
}
