#include "screens/result/play_graphs.h"

#include <math.h>

#include "rules/gauges.h"
#include "screens/play/score_series.h"
#include "screens/song/song_values.h"

static SkinSeries bars(const float *heights, int count, float least_top) {
    SkinSeries series = {.values = heights, .count = count, .max = least_top};
    for (int i = 0; i < count; i++)
        series.max = MAX(series.max, heights[i]);
    return series;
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
        long whole_ms = lround(each->error_us / 1000.0);
        if (each->has_error && each->grade <= GRADE_BAD && labs(whole_ms) <= WIDEST_ERROR_MS)
            graphs->error_heights[WIDEST_ERROR_MS + whole_ms]++;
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
    graphs->errors = bars(graphs->error_heights, G_N_ELEMENTS(graphs->error_heights), 1);
    graphs->misses = bars(graphs->miss_heights, MISS_POINTS, 4);
}

// At the same points as the trace of the gauge that was shown.
static void follow_gauge(GaugeGraph *graph, GaugeKind kind, const Judge *judge,
                         const PlayTrace *trace) {
    Gauges gauges;
    gauges_init(&gauges, judge_sheet(judge));
    double percent = gauges.percent[kind], top = gauges.rules[kind].top;
    size_t count = 0, next = 0;
    const Judgement *judgements = judge_judgements(judge, &count);
    int last = trace->point_count - 1;
    for (int point = 0; point < last; point++) {
        double until_s = trace->length_s * point / (TRACE_GAUGE_POINTS - 1);
        for (; point > 0 && next < count && us_to_seconds(judgements[next].time_us) <= until_s;
             next++)
            percent = judgements[next].gauges[kind];
        graph->points[point] = (float)(percent * 100 / top);
    }
    graph->percent = gauges.percent[kind] = judge_carry(judge).gauges[kind];
    graph->points[last] = (float)(graph->percent * 100 / top);
    graph->history = (SkinSeries){graph->points, trace->positions, trace->point_count, .max = 100};
    gauges.shown = kind;
    graph->clears = judge_complete(judge) && gauges_status(&gauges).clearing;
}

PlayGraphs *play_graphs_new(const Judge *judge) {
    PlayGraphs *graphs = g_new0(PlayGraphs, 1);
    if (!totals_mean_error_ms(judge_totals(judge), &graphs->mean_error_ms))
        graphs->mean_error_ms = 0;
    count_hits_and_misses(graphs, judge);
    trace_start(&graphs->trace, judge_sheet(judge));
    trace_update(&graphs->trace, judge, true);
    graphs->gauge = score_series_gauge(&graphs->trace);
    for (GaugeKind kind = 0; kind < GAUGE_COUNT; kind++)
        if ((kind >= GAUGE_COURSE) == judge_sheet(judge)->options.course)
            follow_gauge(&graphs->gauges[kind], kind, judge, &graphs->trace);
    return graphs;
}
