#include "screens/result/lost_measures.h"

static const int COSTS[GRADE_COUNT + 1] = {
    [GRADE_GREAT] = 1,   [GRADE_GOOD] = 2,         [GRADE_BAD] = 1000,
    [GRADE_POOR] = 1000, [GRADE_EMPTY_POOR] = 500, [GRADE_NONE] = 500, // a mine
};

static int measure_of(const Chart *chart, const Judgement *judgement) {
    Moment at = judgement->what == JUDGED_MINE ? chart->mines[judgement->note].at
                                               : chart->notes[judgement->note].at;
    return (int)chart_measure_at_beat(chart, at.beat);
}

// The last measure of the costliest run of LOST_MEASURES.
static int costliest_end(const int64_t *costs, int count) {
    int64_t sum = 0, highest = 0;
    int end = 0;
    for (int measure = 0; measure < count; measure++) {
        sum += costs[measure] - (measure >= LOST_MEASURES ? costs[measure - LOST_MEASURES] : 0);
        if (sum > highest) {
            highest = sum;
            end = measure;
        }
    }
    return end;
}

bool lost_measures_find(const Judge *judge, MeasureRange *range) {
    const Chart *chart = judge_sheet(judge)->chart;
    size_t count = 0;
    const Judgement *judgements = judge_judgements(judge, &count);
    if (count == 0)
        return false;
    g_autofree int64_t *costs = g_new0(int64_t, chart->measure_count);
    for (size_t i = 0; i < count; i++)
        costs[measure_of(chart, &judgements[i])] += COSTS[judgements[i].grade];

    int end = judge_failed(judge, NULL) ? measure_of(chart, &judgements[count - 1])
                                        : costliest_end(costs, (int)chart->measure_count);
    *range = (MeasureRange){MAX(end - LOST_MEASURES + 1, 0), end};
    while (range->from < end && costs[range->from] == 0)
        range->from++;
    return costs[range->from] > 0;
}
