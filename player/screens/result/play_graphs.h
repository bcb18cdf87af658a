// The graphs of a finished play, which the result and history screens both draw.
#pragma once

#include "rules/judge.h"
#include "skin/scene.h"

enum {
    GAUGE_POINTS = 160,
    MISS_POINTS = 80,
    TIMING_BARS = 61, // odd, so that one is centred on 0
    TIMING_BAR_MS = 3,
    TIMING_RANGE_MS = TIMING_BARS / 2 * TIMING_BAR_MS,
};

typedef struct {
    SkinSeries gauge, misses; // through the song
    SkinSeries timing;        // hits by their error, from early to late
    double mean_error_ms, deviation_ms;

    // What the series point at.
    float gauge_heights[GAUGE_POINTS], gauge_positions[GAUGE_POINTS];
    float miss_heights[MISS_POINTS];
    float timing_heights[TIMING_BARS];
} PlayGraphs;

// Borrows nothing. Free it with g_free().
PlayGraphs *play_graphs_new(const Judge *judge);
