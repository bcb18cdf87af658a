// What a run is flown in: a stage laid out on its chart, with the path through it where one is
// wanted. Making one may take a second, so it is done on the worker.
#pragma once

#include "play/run_request.h"
#include "shmup/dodge.h"

typedef struct {
    Stage *stage;
    StagePlan *plan;  // NULL if that failed
    GBytes *snapshot; // the stage's resolved text
    Dodge path;       // from where the run starts; its keys are NULL if none was wanted
    int rating;       // of the whole stage; 0 if it is not known
    Diagnostics *diagnostics;
} Venue;

// Takes `stage`; NULL has one generated.
Venue *venue_new(Stage *stage);
void venue_free(Venue *venue);

// Borrows the request's chart.
void venue_build(Venue *venue, const RunRequest *request, bool wants_path,
                 const atomic_bool *cancelled);
