#include "chart/chart.h"

#include "chart/sorted_search.h"

#include <math.h>

void chart_free(Chart *chart) {
    if (chart == NULL)
        return;
    g_free(chart->tempo.segments);
    g_free(chart->tempo.speeds);
    g_free(chart->notes);
    g_free(chart->stray_ends);
    g_free(chart->mines);
    g_free(chart->invisible_notes);
    g_free(chart->background);
    g_free(chart->picture_events);
    g_free(chart->measures);
    g_free(chart->sounds);
    g_free(chart->layers);
    g_free(chart->pictures);
    g_free(chart->randoms);
    g_clear_pointer(&chart->strings, g_string_chunk_free);
    g_free(chart);
}

Mode chart_listed_mode(const Chart *chart) {
    return chart->is_unsupported ? MODE_UNSUPPORTED : chart->mode;
}

size_t chart_measure_at_beat(const Chart *chart, double beat) {
    return sorted_last_not_after(&chart->measures->beat, sizeof(Moment), chart->measure_count - 1,
                                 beat);
}

size_t chart_first_note_from(const Chart *chart, double time_s) {
    if (chart->note_count == 0)
        return 0;
    return sorted_count_before(&chart->notes->at.time_s, sizeof(ChartNote), chart->note_count,
                               time_s);
}
