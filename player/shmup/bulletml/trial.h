// A pattern alone, for trying it out and for comparing interpreters. Its emitters are pinned at
// (0, 0), facing down at speed 1, and are not restarted. No bullet is ever culled.
//
// In a step the emitters run, then each older bullet runs its script and moves. A new bullet first
// does so in the next step.
#pragma once

#include "shmup/bulletml/bulletml.h"

// A bullet this close to the target touches it.
#define BULLETML_TOUCH_RADIUS 4.0

typedef struct {
    int steps;
    int emitters;
    double rank;
    double rand; // the value of every $rand
    double target_x, target_y;
} BulletmlTrial;

// Five seconds of one emitter, with the target straight below it.
#define BULLETML_USUAL_TRIAL \
    ((BulletmlTrial){.steps = 300, .emitters = 1, .rank = 0.5, .rand = 0.5, .target_y = 200})

typedef struct {
    int64_t fired;   // in all generations
    int64_t alive;   // after the last step
    int64_t touches; // of the target, counted in each step
    // Over the bullets alive; 0 if there are none.
    double mean_x, mean_y, mean_distance, mean_abs_x;
} BulletmlOutcome;

// False, with an error in `diagnostics`, if the pattern passes a limit.
bool bulletml_try(const BulletmlProgram *program, const BulletmlTrial *trial,
                  BulletmlOutcome *outcome, Diagnostics *diagnostics);
