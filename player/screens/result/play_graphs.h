// The graphs of a finished play, which the result and history screens both draw.
#pragma once

#include "rules/trace.h"
#include "skin/scene.h"

enum {
    MISS_POINTS = 80,
    TIMING_BARS = 61, // odd, so that one is centred on 0
    TIMING_BAR_MS = 3,
    TIMING_RANGE_MS = TIMING_BARS / 2 * TIMING_BAR_MS,
    WIDEST_ERROR_MS = 150,
};

// How the play went on one kind of gauge, whether or not that was the one shown.
typedef struct {
    SkinSeries history; // empty for a course's gauge outside a course, and the other way round
    double percent;     // at the end
    bool clears;
    float points[TRACE_GAUGE_POINTS];
} GaugeGraph;

typedef struct {
    SkinSeries gauge, misses; // through the song
    SkinSeries timing;        // hits by their error, from early to late
    SkinSeries errors;        // the same by the millisecond, with the BADs
    double mean_error_ms, deviation_ms;
    GaugeGraph gauges[GAUGE_COUNT];

    // What the series point at.
    PlayTrace trace;
    float miss_heights[MISS_POINTS];
    float timing_heights[TIMING_BARS];
    float error_heights[2 * WIDEST_ERROR_MS + 1];
} PlayGraphs;

// Borrows nothing. Free it with g_free().
PlayGraphs *play_graphs_new(const Judge *judge);
