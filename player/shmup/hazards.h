// Runs a stage with no ship in it and lists what could hit one: the ground that a
// dodge search stands on.
//
// The world depends on the ship only when it looks at it, for an aimed volley or
// on a beat, and then it sees the place where the ship was at the start of the
// current hold (StagePlanInfo.hold_us). So a search can step one hold from a copy,
// and only if that hold looked must it commit to one place and step it again.
//
// Shooting, bombing and being hit only ever take hazards away. All this holds for
// lane stages; in a roaming stage the view follows the ship.
#pragma once

#include "shmup/shmup.h"

// Runs one step in which nothing is hit, grazed or shot. `seen` is where the ship
// was at the latest multiple of hold_us at or before the step's start. Returns
// whether the step looked at it. Use a run either this way or with keys, not both.
bool shmup_step_unmanned(Shmup *shmup, Point seen);

// During the latest step, a ship was hit if its centre came closer than `radius`
// plus its own to this hazard.
typedef struct {
    // A circle moved in a line from (x0, y0) to (x1, y1) while the ship made its
    // own move. A beam lies between them, and is tested at the step's end only.
    float x0, y0, x1, y1;
    float radius;
    bool is_beam;
    int32_t volley; // its number in the plan, or -1 for an enemy's body
} Hazard;

// Replaces the contents of `hazards`, a GArray of Hazard.
void shmup_hazards(const Shmup *shmup, GArray *hazards);
