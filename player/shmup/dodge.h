// Looks for a way through a stage that a person could follow: no shot, no bomb, every key held
// for at least StagePlanInfo.hold_us, and pixels to spare. The proof is the real engine flying that
// input unhit. The same plan always gives the same answer.
#pragma once

#include "shmup/shmup.h"

#include <stdatomic.h>

typedef struct {
    bool is_proved;
    GArray *keys; // KeyEvents: the way through or, without one, as far as the search came
    double stuck_beat;
    // The share of moves that were safe in the tightest quarter of the stage, and the difficulty
    // from 1 to 12 that follows from it. Both are 0 for a roaming stage.
    double room;
    int rating;
} Dodge;

// Setting `*cancelled`, which may be NULL, from another thread makes it give up soon. In a
// roaming stage, where the view and so the enemies follow the ship, it promises no margin.
Dodge dodge_search(const StagePlan *plan, const atomic_bool *cancelled);

// The same for practice, which starts the ship afresh shortly before `from_beat`.
Dodge dodge_search_practice(const StagePlan *plan, double from_beat, const atomic_bool *cancelled);

// As dodge_search(), but where it finds no way it mutes the volley that is most in the way, and
// goes on. Their numbers are added to `muted`, an array of size_t. If it mutes none, dodge_search()
// finds the very same keys. It fails only where enemies' bodies alone block the way.
Dodge dodge_search_thinning(StagePlan *plan, GArray *muted, const atomic_bool *cancelled);

void dodge_clear(Dodge *dodge);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Dodge, dodge_clear)
