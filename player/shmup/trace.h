// What a stage fires at a ship that idles at its start and cannot be harmed.
#pragma once

#include "shmup/plan.h"

typedef struct {
    size_t index; // in the plan
    const VolleyInfo *volley;
    // With the whole of its stream and all that its bullets burst into. A beam or
    // a shell counts as one.
    uint32_t bullets;
    const char *entity; // that fires it; NULL for the stage's own
    Point place;        // of that entity, or else of the muzzle, in the field at the launch
    bool is_on_ground;
} TracedVolley;

// Returns a GArray of TracedVolley in launch order, or NULL with an error in
// `diagnostics` if the stage passes a limit as it runs.
GArray *stage_trace(const StagePlan *plan, Diagnostics *diagnostics);
