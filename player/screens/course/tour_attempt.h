// One attempt at a tour, with no window: the request for each stage in turn, with the health that
// the one before left, the running totals and the stored result.
#pragma once

#include "base/job_queue.h"
#include "db/scores/tours.h"
#include "library/listing.h"
#include "rules/course.h"
#include "session/request.h"
#include "settings/settings.h"

typedef struct {
    CourseScore progress; // only its counts of charts and its lamp are used
    GArray *results;      // of ShmupResult
    TourRecord record;    // so far; it has a lamp once the attempt is over
    DjRank grade;         // the stages' mean so far; at the end, those not reached count as F
    SaveOutcome saved;    // once the worker has stored it
    Difficulty difficulty;
    ShipKind ship;

    // Private.
    GPtrArray *charts;
    KeySource source;
    char *uid;
    bool has_stored_run;
    SaveOutcome saving;
    JobQueue *worker;
} TourAttempt;

// Borrows `row`, and takes `charts`. The difficulty and the ship are those of `settings` now.
TourAttempt *tour_attempt_new(const ListingRow *row, GPtrArray *charts, KeySource source,
                              const Settings *settings);
// Ends it, and waits until it is stored.
void tour_attempt_free(TourAttempt *attempt);

// The next stage's run, which reports back to the attempt. Only while it is not over.
SessionRequest tour_attempt_next_request(TourAttempt *attempt);

// Ends it as it stands, which fails it unless every stage is cleared. It is stored if a stage was.
void tour_attempt_end(TourAttempt *attempt);
bool tour_attempt_is_over(const TourAttempt *attempt);

// Once a frame, between stages. A stage that has come back with no result ends the attempt.
void tour_attempt_update(TourAttempt *attempt);
