#include "screens/play/score_series.h"

#include "rules/judge_rules.h"

#include <math.h>

// The rows of `judgements_by_second`. A GREAT to a POOR has two: add its grade to one of the last.
enum { ROW_WAITING, ROW_PGREAT, ROWS_EARLY = 1, ROWS_LATE = 5 };

static void set_windows(SkinValue *values, const Sheet *sheet) {
    Windows windows = judge_rules_for(sheet->chart, &sheet->options).key.note;
    for (int i = 0; i < SCORE_WINDOWS; i++) {
        JudgeWindow window = i <= GRADE_BAD ? windows.grades[i] : windows.empty_poor;
        values[SCORE_WINDOW_EARLY + i].number = (double)window.early_us / 1000;
        values[SCORE_WINDOW_LATE + i].number = (double)window.late_us / 1000;
    }
}

static float *point_at(ScoreSeries *series, int row, int64_t time_us) {
    return &series->by_second[row][song_slice_at(series->slices, us_to_seconds(time_us))];
}

// Returns the most that a point has.
static float count_waiting_notes(ScoreSeries *series, const Sheet *sheet) {
    float each = (float)(1 / series->slices.seconds), most = 1;
    for (size_t i = 0; i < sheet->chart->note_count; i++) {
        const SheetNote *note = &sheet->notes[i];
        if (note->role == NOTE_JUDGED)
            *point_at(series, ROW_WAITING, note->time_us) += each;
        if (note->role == NOTE_JUDGED && note_kind_is_charge(note->kind))
            *point_at(series, ROW_WAITING, note->end_us) += each;
    }
    for (int i = 0; i < series->slices.count; i++)
        most = MAX(most, series->by_second[ROW_WAITING][i]);
    return most;
}

void score_series_start(ScoreSeries *series, const Sheet *sheet, SkinValue *values) {
    memset(series, 0, sizeof *series);
    trace_start(&series->trace, sheet);
    series->slices = song_slices_of(sheet->chart);
    float top = count_waiting_notes(series, sheet);
    for (int row = 0; row < SCORE_OUTCOMES; row++)
        values[SCORE_BY_SECOND + row].series =
            (SkinSeries){series->by_second[row], .count = series->slices.count, .max = top};

    set_windows(values, sheet);
    float reach = (float)values[SCORE_WINDOW_EARLY + GRADE_GOOD].number;
    values[SCORE_RECENT_ERRORS].series =
        (SkinSeries){series->errors_ms, .min = -reach, .max = reach};
}

// In nine keys a note may be judged again after a BAD, and must not be taken off twice.
static void move_note(ScoreSeries *series, const Sheet *sheet, const Judgement *judgement) {
    const SheetNote *note = &sheet->notes[judgement->note];
    int64_t time_us = judgement->what == JUDGED_END ? note->end_us : note->time_us;
    bool is_early = judgement->has_error && judgement->error_us < 0;
    int row = judgement->grade == GRADE_PGREAT
                  ? ROW_PGREAT
                  : (is_early ? ROWS_EARLY : ROWS_LATE) + (int)judgement->grade;
    float *waiting = point_at(series, ROW_WAITING, time_us);
    float moved = MIN(*waiting, (float)(1 / series->slices.seconds));
    *waiting -= moved;
    *point_at(series, row, time_us) += moved;
}

static void add_error(ScoreSeries *series, const Judgement *judgement, SkinSeries *errors) {
    double error_ms = judgement->error_us / 1000.0;
    if (errors->count == RECENT_ERRORS)
        memmove(series->errors_ms, series->errors_ms + 1, (size_t)--errors->count * sizeof(float));
    series->errors_ms[errors->count++] = (float)error_ms;
    if (grade_is_hit(judgement->grade)) {
        series->hits++;
        series->distance_sum_ms += fabs(error_ms);
    }
}

void score_series_set_counts(SkinValue *row, const int counts[GRADE_COUNT]) {
    for (Grade grade = 0; grade < GRADE_COUNT; grade++)
        row[grade].number = counts[grade];
    row[GRADE_POOR].number += counts[GRADE_EMPTY_POOR];
}

SkinSeries score_series_gauge(const PlayTrace *trace) {
    return (SkinSeries){trace->gauge, trace->positions, trace->point_count, .max = 100};
}

void score_series_update(ScoreSeries *series, const Judge *judge, bool is_over, SkinValue *values) {
    size_t count = 0;
    const Judgement *judgements = judge_judgements(judge, &count);
    for (; series->judgements_seen < count; series->judgements_seen++) {
        const Judgement *judgement = &judgements[series->judgements_seen];
        if (judgement->grade <= GRADE_POOR)
            move_note(series, judge_sheet(judge), judgement);
        if (judgement->grade <= GRADE_BAD && judgement->has_error)
            add_error(series, judgement, &values[SCORE_RECENT_ERRORS].series);
    }
    values[SCORE_MEAN_ABS_ERROR].number = series->distance_sum_ms / MAX(series->hits, 1);

    PlayTrace *trace = &series->trace;
    trace_update(trace, judge, is_over);
    score_series_set_counts(&values[SCORE_EARLY], trace->early);
    score_series_set_counts(&values[SCORE_LATE], trace->late);
    values[SCORE_GAUGE_HISTORY].series = score_series_gauge(trace);
}
