// A stage laid out on its chart, with the path through it where one is wanted. That may take a
// second, so it is a job.
#pragma once

#include "session/request.h"
#include "shmup/dodge.h"

typedef struct {
    Stage *stage;
    StagePlan *plan;           // NULL if that failed
    GBytes *text;              // resolved, as it is stored with a run
    Dodge path;                // from where the run starts; its keys are NULL if none was wanted
    ShmupOptions path_options; // of that run
    int rating;                // of the whole stage, from 1 to 12; 0 if it is not known
    Diagnostics *diagnostics;
} LoadedStage;

// Takes `stage`; NULL has one generated.
LoadedStage *loaded_stage_new(Stage *stage);
void loaded_stage_free(LoadedStage *loaded);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LoadedStage, loaded_stage_free)

// The path for a run with these options. An `autopilot` also fights along it.
Dodge loaded_stage_search(const LoadedStage *loaded, const ShmupOptions *options, bool autopilot,
                          const atomic_bool *cancelled);

// Borrows the request's chart.
void loaded_stage_lay_out(LoadedStage *loaded, const SessionRequest *request,
                          const atomic_bool *cancelled);
