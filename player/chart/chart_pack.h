// A resolved chart as a few kilobytes that any machine and any later release
// reads back to the same bits. It is what lets a replay be judged, or a stage be
// run, after the chart's file is gone.
//
// Everything is kept but the path, the pictures and line numbers. Equal charts
// give equal bytes, so the bytes can be stored once under their hash.
#pragma once

#include "chart/chart.h"

GBytes *chart_pack(const Chart *chart);

// Any bytes are safe: damaged ones give an error, never a chart that breaks the
// promises of chart.h.
Chart *chart_unpack(const void *bytes, size_t size, GError **error);

// Whether all that is packed of the two is equal but for their text, which another encoding
// changes.
bool chart_plays_alike(const Chart *chart, const Chart *other);
