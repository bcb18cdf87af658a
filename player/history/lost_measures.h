// Where a player keeps losing one chart: the misses of their latest plays, or the hits that their
// ship took, measure by measure.
#pragma once

#include "db/scores.h"
#include "history/lost_stretch.h"
#include "shmup/plan.h"

#include <stdatomic.h>

typedef struct {
    int *misses; // BADs, POORs and empty POORs, or hits, for each of the chart's measures
    int measure_count;
    int plays; // that they come from
} LostMeasures;

// Judges those plays again: keep it off the frame. Scores that cannot be read, or NULL, have none.
LostMeasures lost_measures_load(ScoreDb *scores, const Chart *chart);
// Likewise, from the latest runs of the stage of that name.
LostMeasures lost_measures_load_hits(ScoreDb *scores, const Chart *chart, const char *stage,
                                     Difficulty difficulty, const atomic_bool *cancelled);
void lost_measures_clear(LostMeasures *lost);

// Up to four measures with the most misses. False if there is none.
bool lost_measures_worst(const LostMeasures *lost, LostStretch *stretch);
