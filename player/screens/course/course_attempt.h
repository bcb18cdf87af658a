// One attempt at a course, with no window: the request for each chart in turn, the running score
// and the stored result.
#pragma once

#include "base/job_queue.h"
#include "library/listing.h"
#include "rules/course.h"
#include "session/request.h"
#include "settings/settings.h"

typedef struct {
    int ex_score, bp;
    double gauge;
    bool is_cleared;
    Totals totals;
    PlayTrace trace;
    GaugeKind gauge_kind;
} CourseChartResult;

typedef struct {
    CourseScore score;
    GArray *chart_results; // of CourseChartResult
    CourseRecord record;   // so far; it has a lamp once the attempt is over
    SaveOutcome saved;     // once the worker has stored it
    PlayOptions options;

    // Private.
    const ListingRow *row;
    GPtrArray *charts;
    KeySource source;
    bool has_judged_notes;
    SaveOutcome saving;
    JobQueue *worker;
} CourseAttempt;

// Borrows `row`, and takes `charts`. The options are those of `settings` now, less what the
// course's constraints forbid.
CourseAttempt *course_attempt_new(const ListingRow *row, GPtrArray *charts, KeySource source,
                                  const Settings *settings);
// Ends it, and waits until it is stored.
void course_attempt_free(CourseAttempt *attempt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CourseAttempt, course_attempt_free)

// The next chart's play, which reports back to the attempt. Only while it is not over.
SessionRequest course_attempt_next_request(CourseAttempt *attempt);

// Ends it as it stands, which fails it unless every chart is cleared. It is stored if a note has
// been played.
void course_attempt_end(CourseAttempt *attempt);
bool course_attempt_is_over(const CourseAttempt *attempt);

// Once a frame.
void course_attempt_update(CourseAttempt *attempt);
