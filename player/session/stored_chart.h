// A chart on its way into scores.db and back.
#pragma once

#include "chart/chart.h"
#include "db/scores.h"

// Borrows from `chart`.
ChartRecord stored_chart_record(const Chart *chart);

// Each #RANDOM's value, as "2,1,3"; NULL if the chart has none.
char *stored_chart_branches(const Chart *chart);

// What a stored play or run says of its chart.
typedef struct {
    const char *path; // where it was then
    const char *encoding;
    GBytes *snapshot;
} StoredChart;

// The chart exactly as it was played: from its file if that is still the same, or else from the
// snapshot, which has no pictures. `path` is where the player says that it is now, or NULL;
// another chart there is an error.
Chart *stored_chart_load(const StoredChart *stored, const char *path, GError **error);
