// The two searches behind dodge.h. Each gives a move for every hold from the stage's start.
#pragma once

#include "shmup/dodge.h"

typedef struct {
    GByteArray *moves;
    bool is_complete;
    int stuck_hold;
    double room;
} Way;

// For a lane: flies a leg at a time by what a Scout finds, and goes back when it finds nothing.
// With `thinned`, which is then `plan` again, it mutes volleys and adds them to `muted`.
Way search_lane(const StagePlan *plan, StagePlan *thinned, GArray *muted,
                const atomic_bool *cancelled);

// For a roaming stage: tries each move on a copy of the real run.
Way search_by_trials(const StagePlan *plan, const atomic_bool *cancelled);

static inline bool search_is_cancelled(const atomic_bool *cancelled) {
    return cancelled && atomic_load(cancelled);
}
