// What a run is flown in: a stage laid out on its chart, with the path through it where one is
// wanted. Making one may take a second, so it is done on the worker.
#pragma once

#include "play/run_request.h"

typedef struct {
    Stage *stage;
    StagePlan *plan;   // NULL if that failed
    GBytes *snapshot;  // the stage's resolved text
    GArray *safe_path; // KeyEvents that are never hit; NULL if not wanted, or not found
    Diagnostics *diagnostics;
} Arena;

// Takes `stage`; NULL has one generated.
Arena *arena_new(Stage *stage);
void arena_free(Arena *arena);

// Borrows the request's chart.
void arena_build(Arena *arena, const RunRequest *request, bool wants_path);
