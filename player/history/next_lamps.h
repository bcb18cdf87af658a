// The charts closest to their next lamp. Each chart's cleanest play is run through the gauge that
// the next lamp needs, to count how many of its notes would have had to go better.
#pragma once

#include "db/scores/views.h"
#include "rules/grade.h"

enum { NEXT_LAMPS_USUAL_CHARTS = 200 };

typedef struct {
    PlayRecord *play; // the cleanest one, without its blobs; it names the chart and the rules
    Lamp lamp;        // the best so far
    Lamp next;
    int notes_short; // 0: that very play would have earned it on the right gauge
    int notes;       // of the chart
} NextLamp;

// NextLamps, the closest first, out of so many `charts` played most lately that pass `filter`
// (NULL for all). Charts that are far off are left out. It takes about a millisecond a chart.
GArray *next_lamps_load(ScoreDb *scores, const ScoreFilter *filter, int charts, GError **error);

// "3 misses from hard". Free with g_free().
char *next_lamp_words(const NextLamp *next);
