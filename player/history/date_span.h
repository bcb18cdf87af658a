// The dates that a graph over time covers. A computer's clock is sometimes wrong, and one play
// dated 2000 or 2099 must not squeeze all the others into a corner.
#pragma once

#include "history/timeline.h"

typedef struct {
    int64_t first, last; // Unix seconds; both are 0 if nothing has a date
} DateSpan;

// From the first selected entry to the last, less those in the future, those older than any
// program that dates its scores, and a few that lie far before all the rest.
DateSpan date_span_of(const Timeline *timeline);

bool date_span_holds(DateSpan span, int64_t time);

// Later than now, by more than a wrong time zone explains.
bool date_is_in_future(int64_t time);
