// Makes a fighter of a path that only dodges. Whatever it adds only takes danger away.
#pragma once

#include "shmup/shmup.h"

// The KeyEvents of `path`, with fire held, every note struck on its time, and the overdrive set off
// on the first downbeat after it is charged. It flies the run once to find those.
GArray *autopilot_keys(const StagePlan *plan, const ShmupOptions *options, const GArray *path);
