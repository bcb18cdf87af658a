// Works out everything in a chart that follows from its beats and tempos.
// Packed charts store no times, so this arithmetic is part of that format.
#pragma once

#include "chart/chart.h"

// Gives each segment its time and position from the segments before it.
void chart_timing_place_segments(TempoMap *map);

// Gives every entry of every list its time and position, and sets the chart's
// tempos, counts and ends. Fails if the chart is longer than the limit.
bool chart_timing_place_all(Chart *chart, GError **error);
