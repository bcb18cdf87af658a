// Where one play was lost: what the result screen offers to practise.
#pragma once

#include "rules/judge.h"

typedef struct {
    int first_measure, last_measure; // both included, as --practice takes them
    int misses;                      // BADs, POORs and empty POORs there
} LostStretch;

// Up to four measures: those that led to the gauge's death, or else those with the most misses,
// and the latest of equals. False if the play has no miss.
bool lost_stretch_of(const Judge *judge, LostStretch *stretch);

// Its two halves. `misses` has a count for each measure of `chart`, which may have taken other
// #RANDOM branches than the judge's.
void lost_stretch_count_misses(const Judge *judge, const Chart *chart, int *misses);
bool lost_stretch_among(const int *misses, int measure_count, bool died, LostStretch *stretch);
