// One pass through a chart: its notes, its judge and, once it has ended, its way to the disk.
// A retry makes a new attempt while the worker may still be saving the old one.
#pragma once

#include "play/play_request.h"
#include "play/rhythm/past.h"
#include "play/worker.h"

typedef struct {
    const PlayRequest *request;
    Sheet *sheet;
    Judge *judge;
    double offset_ms;
    const char *device;

    Past *past;
    bool has_past; // until then the worker is reading it

    PlayResult result; // its `ending` is ENDING_NONE while the attempt goes on
    GBytes *replay;
    int64_t ended_us;
    SaveOutcome saved;
    bool is_settled; // it has ended, is saved if it is kept, and has been reported
} Attempt;

// Borrows `request`, and has `worker` read the past.
Attempt *attempt_new(const PlayRequest *request, Worker *worker);
// Frees it once the worker is done with it.
void attempt_retire(Attempt *attempt, Worker *worker);

// Fixes the result as the judge has it now, and has `worker` store it if it is to be kept.
void attempt_end(Attempt *attempt, Worker *worker);
