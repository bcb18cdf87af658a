// Chooses which notes of a score the player plays, and on which lanes.
//
// Pitches are spread over the keys two bars at a time, low to the left, so a repeated phrase
// falls on the same keys. A note that would break the plan's limits stays in the background.
#pragma once

#include "songs/score.h"

typedef struct {
    bool is_played;
    Lane lane;
    int hold_ticks; // 0 unless it is a long note
} Placement;

// A placement for each event of the score. The caller frees them.
Placement *charter_place(const Score *score, const ChartPlan *plan);
