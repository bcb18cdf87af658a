#include "chart/fixed_ln.h"

const char *chart_fixed_ln(const Chart *chart) {
    ChartLongKind strictest = CHART_LONG_LN;
    for (size_t i = 0; i < chart->note_count; i++) {
        const ChartNote *note = &chart->notes[i];
        if (note->is_long && note->long_kind == CHART_LONG_OPEN)
            return NULL;
        if (note->is_long)
            strictest = MAX(strictest, note->long_kind);
    }
    return strictest == CHART_LONG_HCN ? "hcn" : strictest == CHART_LONG_CN ? "cn" : NULL;
}
