// What the chart fuzzers ask of any chart that a reader accepts.
#pragma once

#include "chart/chart.h"

// Parses the bytes as the file `path`, with authors' warnings on. The packed
// form of the result must unpack, which holds it to every promise of chart.h.
void chart_promises_check(const char *path, const uint8_t *data, size_t size);
