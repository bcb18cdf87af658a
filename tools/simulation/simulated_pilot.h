// A shmup player who wanders about and fires.
#pragma once

#include "base/rng.h"
#include "shmup/plan.h"

// Flies the stage once and stores it, in the scores.db at `path`, as a live run that ended at
// `time`.
void simulated_run(const char *path, const StagePlan *plan, bool no_fail, int64_t time, Rng *rng);
