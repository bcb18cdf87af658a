// Where a player keeps losing one chart: the misses of their latest plays, measure by measure.
#pragma once

#include "db/scores.h"
#include "history/lost_stretch.h"

typedef struct {
    int *misses; // BADs, POORs and empty POORs, for each of the chart's measures
    int measure_count;
    int plays; // that they come from
} LostMeasures;

// Judges those plays again: keep it off the frame. Scores that cannot be read, or NULL, have none.
LostMeasures lost_measures_load(ScoreDb *scores, const Chart *chart);
void lost_measures_clear(LostMeasures *lost);

// Up to four measures with the most misses. False if there is none.
bool lost_measures_worst(const LostMeasures *lost, LostStretch *stretch);
