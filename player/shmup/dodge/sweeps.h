// One hold of a stage with no ship in it, as the straight stretches that its hazards travel. Most
// bullets make one stretch of a whole hold, which is far cheaper to test than its every step.
#pragma once

#include "shmup/hazards.h"

typedef struct {
    Point from, to;
    double from_share, to_share; // of the hold; equal for a beam, which lies from `from` to `to`
    double radius;
    int32_t volley;
    Point step; // while it is being extended
} Sweep;

typedef struct {
    GArray *sweeps;
    GArray *hazards;
    GArray *open, *was_open; // guints: the sweeps that this step and the last have extended
} Sweeps;

Sweeps sweeps_new(void);
void sweeps_clear(Sweeps *sweeps);

// Runs `world` for a hold of `steps`, with the ship seen at `seen`, and lists what moved.
void sweeps_record(Sweeps *sweeps, Shmup *world, Point seen, int steps);
