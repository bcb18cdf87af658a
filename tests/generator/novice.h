// A first-timer at the keys, who knows nothing of the proved path. They hold fire, and never focus,
// strike or bomb. They see the field late, take every bullet to fly straight, misjudge where their
// ship is, ignore warnings, and now and then do not look at all.
#pragma once

#include "shmup/shmup.h"

// Flies on to the end even with no health; `cleared` says whether that was needed.
ShmupResult novice_fly(const StagePlan *plan);
