// What a ship can do for one hold, and the keys that do it.
#pragma once

#include "base/keys.h"

#include <glib.h>

// In eighths of a straight move at full speed. Diagonals cover 3/4 of that on each axis, and
// focus halves both, so from its start a ship only ever stands on a lattice of such eighths.
typedef struct {
    int dx, dy;
    bool is_focused;
} Move;

enum { MOVE_STILL = 0, GENTLE_MOVE_COUNT = 9, MOVE_COUNT = 17, LONGEST_MOVE = 8 };

// The gentle ones, which are still and the focused ones, and then the fast ones.
extern const Move MOVES[MOVE_COUNT];

// Appends the KeyEvents that change from one move to another.
void moves_add_keys(GArray *keys, int from, int to, int64_t time_us);

// The KeyEvents of a move a hold, given as bytes.
GArray *moves_to_keys(const GByteArray *moves, int64_t start_us, int64_t hold_us);
