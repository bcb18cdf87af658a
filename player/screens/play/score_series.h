// An attempt's judgements as the series and the timing figures of score_names.h. It takes each
// judgement in once, and allocates nothing.
#pragma once

#include "rules/trace.h"
#include "screens/play/score_names.h"
#include "screens/song/song_graphs.h"

enum { RECENT_ERRORS = 100 };

// What the series borrow.
typedef struct {
    PlayTrace trace;
    SongSlices slices;
    float by_second[SCORE_OUTCOMES][SONG_MOST_POINTS];
    float errors_ms[RECENT_ERRORS];
    size_t judgements_seen;
    int hits;
    double distance_sum_ms;
} ScoreSeries;

void score_series_start(ScoreSeries *series, const Sheet *sheet, SkinValue *values);
// `is_over` is as for trace_update().
void score_series_update(ScoreSeries *series, const Judge *judge, bool is_over, SkinValue *values);

// Sets a value for each grade, such as `early`. As in `poor`, the POORs include the empty ones.
void score_series_set_counts(SkinValue *row, const int counts[GRADE_COUNT]);
// It borrows from the trace.
SkinSeries score_series_gauge(const PlayTrace *trace);
