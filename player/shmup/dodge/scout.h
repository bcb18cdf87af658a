// Looks a second or two ahead of a ship, and picks its moves. It keeps the set of every cell that
// the ship could have reached after each hold, then walks back from a good one.
//
// Enemies that aim see a ship that stays where it is now. So only the first move is certain, and
// the others must be checked as they are flown.
#pragma once

#include "shmup/dodge/lattice.h"
#include "shmup/hazards.h"

// One hold of a stage with no ship in it, as the straight stretches that its hazards travel. Most
// bullets make one stretch of a whole hold, which is far cheaper to test than its every step.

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

typedef struct Scout Scout;

typedef struct {
    const Shmup *world; // at the start of a hold
    Cell start;
    int holds;   // at most SCOUT_MOST_HOLDS
    int moves;   // it makes only the first of MOVES
    CellBox box; // to stay inside
    Cell goal;   // to end near
} ScoutRequest;

enum { SCOUT_MOST_HOLDS = 48 };

typedef struct {
    bool is_found;
    uint8_t moves[SCOUT_MOST_HOLDS];
    int holds;       // of `moves`; or else how many passed before every way was blocked
    double room;     // the share of the moves that it tried which were safe
    int32_t culprit; // if blocked, the volley that was most in the way; -1 for none
} Route;

Scout *scout_new(const StagePlan *plan, const Lattice *lattice, double margin);
void scout_free(Scout *scout);

Route scout_explore(Scout *scout, ScoutRequest request);

// Runs `world` for one hold, as it goes with the ship at `from`. Returns whether `move` is safe.
bool scout_fly(Scout *scout, Shmup *world, Cell from, int move);
