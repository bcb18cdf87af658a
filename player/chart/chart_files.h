// The files that a chart names, and whether they are there.
#pragma once

#include "chart/chart.h"

// What to try when a name's own extension finds nothing, for file_finder_find().
extern const char *const CHART_SOUND_EXTENSIONS[];
extern const char *const CHART_PICTURE_EXTENSIONS[]; // pictures, then videos

// Warns of each sound and picture that the chart uses and its folder lacks.
// Returns how many sound slots are missing.
size_t chart_files_check(const Chart *chart, Diagnostics *diagnostics);
