// A run's dealings with scores.db, all of them on the worker.
#pragma once

#include "db/scores.h"
#include "play/flight/pilot.h"
#include "play/flight/venue.h"
#include "play/worker.h"

// One attempt's page. A retry starts another while the worker may still be saving this one.
typedef struct {
    const RunRequest *request;
    char *stage;
    StageBests bests;
    bool has_bests; // until then the worker is reading them

    RunResult result; // its `ending` is ENDING_NONE while the attempt goes on
    const char *device;
    int64_t ended_us;
    GBytes *replay, *snapshot;
    SaveOutcome saved;
    bool is_settled; // it has ended, is saved if it is kept, and has been reported
} Logbook;

// Borrows `request`, and has `worker` read the stage's bests.
Logbook *logbook_open(const RunRequest *request, const Venue *venue, Worker *worker);

// Fixes the result as it is now, has it stored if `is_kept`, and then reports it.
void logbook_close(Logbook *logbook, const Pilot *pilot, bool is_kept, Worker *worker);

// Frees it once the worker is done with it.
void logbook_retire(Logbook *logbook, Worker *worker);
