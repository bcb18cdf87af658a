#include "history/lost_stretch.h"

enum { STRETCH_MEASURES = 4 };

// The stretch that ends at `last`, from its first measure with a miss.
static LostStretch stretch_to(const int *misses, int last) {
    LostStretch stretch = {.last_measure = last};
    for (int measure = last; measure >= 0 && measure > last - STRETCH_MEASURES; measure--) {
        stretch.misses += misses[measure];
        if (misses[measure])
            stretch.first_measure = measure;
    }
    return stretch;
}

void lost_stretch_count_misses(const Judge *judge, const Chart *chart, int *misses) {
    const ChartNote *notes = judge_sheet(judge)->chart->notes;
    size_t count = 0;
    const Judgement *judgements = judge_judgements(judge, &count);
    for (size_t i = 0; i < count; i++)
        if (judgements[i].what != JUDGED_MINE && !grade_is_hit(judgements[i].grade))
            misses[chart_measure_at_beat(chart, notes[judgements[i].note].at.beat)]++;
}

bool lost_stretch_among(const int *misses, int measure_count, bool died, LostStretch *stretch) {
    *stretch = (LostStretch){0};
    for (int last = 0; last < measure_count; last++)
        if (misses[last] && (died || stretch_to(misses, last).misses >= stretch->misses))
            *stretch = stretch_to(misses, last);
    return stretch->misses > 0;
}

bool lost_stretch_of(const Judge *judge, LostStretch *stretch) {
    const Chart *chart = judge_sheet(judge)->chart;
    g_autofree int *misses = g_new0(int, chart->measure_count);
    lost_stretch_count_misses(judge, chart, misses);
    return lost_stretch_among(misses, (int)chart->measure_count, judge_failed(judge, NULL),
                              stretch);
}
