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

bool lost_stretch_of(const Judge *judge, LostStretch *stretch) {
    const Chart *chart = judge_sheet(judge)->chart;
    g_autofree int *misses = g_new0(int, chart->measure_count);
    size_t count = 0;
    const Judgement *judgements = judge_judgements(judge, &count);
    for (size_t i = 0; i < count; i++)
        if (judgements[i].what != JUDGED_MINE && !grade_is_hit(judgements[i].grade))
            misses[chart_measure_at_beat(chart, chart->notes[judgements[i].note].at.beat)]++;

    bool died = judge_failed(judge, NULL);
    *stretch = (LostStretch){0};
    for (int last = 0; last < (int)chart->measure_count; last++)
        if (misses[last] && (died || stretch_to(misses, last).misses >= stretch->misses))
            *stretch = stretch_to(misses, last);
    return stretch->misses > 0;
}
