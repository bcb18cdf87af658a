// A stored run of the shmup, flown again from its replay and its own copy of the stage.
#pragma once

#include "db/scores/records.h"
#include "shmup/shmup.h"

#include <stdatomic.h>

// When to give up.
typedef struct {
    int64_t deadline_us;          // of the monotonic clock
    const atomic_bool *cancelled; // or NULL
} Patience;

// False once it has run out, with ERROR_LIMIT.
bool patience_lasts(Patience patience, GError **error);

// `run` has its blobs. It takes up to a second: keep it off the frame.
bool stored_run_fly(const RunRecord *run, const Chart *chart, Patience patience,
                    ShmupResult *result, GError **error);
