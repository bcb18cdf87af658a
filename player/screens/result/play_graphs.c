#include "screens/result/play_graphs.h"

#include <math.h>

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

PlayGraphs *play_graphs_new(const Judge *judge) {
    PlayGraphs *graphs = g_new0(PlayGraphs, 1);
    if (!totals_mean_error_ms(judge_totals(judge), &graphs->mean_error_ms))
        graphs->mean_error_ms = 0;
    count_hits_and_misses(graphs, judge);
    trace_start(&graphs->trace, judge_sheet(judge));
    trace_update(&graphs->trace, judge, true);
    graphs->gauge = score_series_gauge(&graphs->trace);
    return graphs;
}
