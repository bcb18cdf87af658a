#include "rules/trace.h"

#include "rules/gauges.h"

double trace_length_s(const Chart *chart) {
    return chart->notes_end_s + 1;
}

void trace_start(PlayTrace *trace, const Sheet *sheet) {
    Gauges untouched;
    gauges_init(&untouched, sheet);
    *trace = (PlayTrace){.length_s = trace_length_s(sheet->chart),
                         .percent = gauges_status(&untouched).percent};
}

static double share_at(const PlayTrace *trace, int64_t time_us) {
    double share = us_to_seconds(time_us) / trace->length_s;
    return CLAMP(share, 0, 1);
}

// Gives every point before `share` the gauge as it stands.
static void settle_points(PlayTrace *trace, double share, double top) {
    for (int *point = &trace->settled_points; *point < TRACE_GAUGE_POINTS - 1; ++*point) {
        double position = (double)*point / (TRACE_GAUGE_POINTS - 1);
        if (position >= share && *point > 0)
            return;
        trace->gauge[*point] = (float)(trace->percent * 100 / top);
        trace->positions[*point] = (float)position;
    }
}

static void count_side(PlayTrace *trace, const Judgement *judgement) {
    if (judgement->what == JUDGED_MINE || (judgement->has_error && judgement->error_us == 0))
        return;
    bool is_early = judgement->has_error && judgement->error_us < 0;
    (is_early ? trace->early : trace->late)[judgement->grade]++;
}

void trace_update(PlayTrace *trace, const Judge *judge, bool is_over) {
    GaugeStatus gauge = judge_gauge(judge);
    size_t count = 0;
    const Judgement *judgements = judge_judgements(judge, &count);
    for (; trace->judgements_seen < count; trace->judgements_seen++) {
        const Judgement *judgement = &judgements[trace->judgements_seen];
        settle_points(trace, share_at(trace, judgement->time_us), gauge.top);
        trace->percent = judgement->gauge;
        count_side(trace, judgement);
    }

    int64_t now_us = is_over && judge_complete(judge) ? JUDGE_FOREVER : judge_time_us(judge);
    judge_failed(judge, &now_us);
    settle_points(trace, share_at(trace, now_us), gauge.top);
    trace->percent = gauge.percent; // an HCN's body moves it with no judgement
    trace->gauge[trace->settled_points] = (float)(gauge.percent * 100 / gauge.top);
    trace->positions[trace->settled_points] = (float)share_at(trace, now_us);
    trace->point_count = trace->settled_points + 1;
    trace->border = gauge.border * 100 / gauge.top;
}
