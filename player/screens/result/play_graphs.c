#include "screens/result/play_graphs.h"

#include <math.h>

#include "screens/play/score_values.h"
#include "screens/song/song_values.h"

static SkinSeries bars(const float *heights, int count, float least_top) {
    SkinSeries series = {.values = heights, .count = count, .max = least_top};
    for (int i = 0; i < count; i++)
        series.max = MAX(series.max, heights[i]);
    return series;
}

// Each point is the gauge at its time. The line stops where the attempt did.
static void trace_gauge(PlayGraphs *graphs, const Judge *judge) {
    const Sheet *sheet = judge_sheet(judge);
    g_autoptr(Judge) untouched = judge_new(sheet);
    size_t count = 0, next = 0;
    const Judgement *judgements = judge_judgements(judge, &count);
    double percent = judge_gauge(untouched).percent;
    int64_t stopped_us = judge_complete(judge) ? INT64_MAX : judge_time_us(judge);
    judge_failed(judge, &stopped_us);
    double end = song_progress_at(sheet->chart, us_to_seconds(stopped_us));

    int points = MAX(2, (int)ceil(end * GAUGE_POINTS));
    for (int i = 0; i < points; i++) {
        double position = end * i / (points - 1);
        int64_t time_us = seconds_to_us(position * song_length_s(sheet->chart));
        for (; next < count && judgements[next].time_us <= time_us; next++)
            percent = judgements[next].gauge;
        if (i == points - 1)
            percent = judge_gauge(judge).percent;
        graphs->gauge_heights[i] = (float)score_gauge_fullness(judge, percent);
        graphs->gauge_positions[i] = (float)position;
    }
    graphs->gauge =
        (SkinSeries){graphs->gauge_heights, graphs->gauge_positions, points, .max = 100};
}

static void count_hits_and_misses(PlayGraphs *graphs, const Judge *judge) {
    const Chart *chart = judge_sheet(judge)->chart;
    size_t count = 0;
    const Judgement *judgements = judge_judgements(judge, &count);
    double squares = 0;
    int hits = 0;
    for (const Judgement *each = judgements; count > 0; each++, count--) {
        if (each->what == JUDGED_MINE)
            continue;
        if (!grade_is_hit(each->grade)) {
            double position = song_progress_at(chart, us_to_seconds(each->time_us));
            graphs->miss_heights[MIN((int)(position * MISS_POINTS), MISS_POINTS - 1)]++;
            continue;
        }
        double error_ms = each->error_us / 1000.0;
        long bar = TIMING_BARS / 2 + lround(error_ms / TIMING_BAR_MS);
        graphs->timing_heights[CLAMP(bar, 0, TIMING_BARS - 1)]++;
        squares += pow(error_ms - graphs->mean_error_ms, 2);
        hits++;
    }
    graphs->deviation_ms = hits > 0 ? sqrt(squares / hits) : 0;
    graphs->timing = bars(graphs->timing_heights, TIMING_BARS, 1);
    graphs->misses = bars(graphs->miss_heights, MISS_POINTS, 4);
}

PlayGraphs *play_graphs_new(const Judge *judge) {
    PlayGraphs *graphs = g_new0(PlayGraphs, 1);
    if (!totals_mean_error_ms(judge_totals(judge), &graphs->mean_error_ms))
        graphs->mean_error_ms = 0;
    count_hits_and_misses(graphs, judge);
    trace_gauge(graphs, judge);
    return graphs;
}
