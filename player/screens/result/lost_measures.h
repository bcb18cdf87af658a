// Where a play was lost: the few measures most worth practising.
#pragma once

#include "rules/judge.h"

enum { LOST_MEASURES = 4 };

typedef struct {
    int from, to; // both included
} MeasureRange;

// After a failure, the measures that led up to it. Otherwise those with the most misses, and among
// equals those that dropped the most EX score. False when nothing was dropped.
bool lost_measures_find(const Judge *judge, MeasureRange *range);
