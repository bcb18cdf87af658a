// The two searches behind dodge.h. Each gives a move for every hold from the run's start.
#pragma once

#include "shmup/dodge.h"

typedef struct {
    const StagePlan *plan;
    ShmupOptions options;
    const atomic_bool *cancelled; // may be NULL
} Quest;

typedef struct {
    GByteArray *moves;
    bool is_complete;
    int stuck_hold;
    double room;
} Way;

// For a lane: flies a leg at a time by what a Scout finds, and goes back when it finds nothing.
// With `thinned`, which is then the quest's plan again, it mutes volleys and adds them to `muted`.
Way search_lane(const Quest *quest, StagePlan *thinned, GArray *muted);

// For a roaming stage: tries each move on a copy of the real run.
Way search_by_trials(const Quest *quest);

static inline bool quest_is_cancelled(const Quest *quest) {
    return quest->cancelled && atomic_load(quest->cancelled);
}
