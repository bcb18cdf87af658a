// How a play went, beyond its totals: which side of their notes the presses fell on, and the gauge
// through the song. It follows a judge a frame at a time or all at once, and allocates nothing.
#pragma once

#include "rules/judge.h"

enum { TRACE_GAUGE_POINTS = 160 };

typedef struct {
    // Presses of each grade. A missed note is late, and a press exactly on time is neither.
    int early[GRADE_COUNT], late[GRADE_COUNT];

    // How full the gauge was, 0 to 100, at each share of `length_s`. The last point is now, or
    // where the play failed.
    float gauge[TRACE_GAUGE_POINTS], positions[TRACE_GAUGE_POINTS];
    int point_count;
    double length_s;
    double border; // the fullness that clears

    // Private.
    size_t judgements_seen;
    int settled_points;
    double percent;
} PlayTrace;

// What a trace, a progress bar or a graph spans: to just past the last note, and never 0.
double trace_length_s(const Chart *chart);

void trace_start(PlayTrace *trace, const Sheet *sheet);
// Takes in what the judge has done since the last call. A play that `is_over` with every note dealt
// with reaches the end, wherever its clock has stopped.
void trace_update(PlayTrace *trace, const Judge *judge, bool is_over);
