// The places where a ship can stand between holds, and sets of them as a bit each.
#pragma once

#include "base/keys.h"
#include "shmup/plan.h"

#include <glib.h>

// What a ship can do for one hold, and the keys that do it.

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

typedef struct {
    int column, row;
} Cell;

// Both corners are inside it.
typedef struct {
    Cell first, last;
} CellBox;

typedef struct {
    Point origin; // of cell (0, 0)
    double unit;  // pixels from a cell to the next
    CellBox whole;
    int words_per_row;
} Lattice;

// Row after row, with a row's first cell in the lowest bit of its first word.
typedef uint64_t CellSet;

// The ship's start is a cell of it. It leaves out the field's margin, where a ship would be
// stopped and so knocked off the lattice.
Lattice lattice_of(const StagePlanInfo *info);

Point lattice_place(const Lattice *lattice, Cell cell);
Cell lattice_nearest(const Lattice *lattice, Point place);

// The cells that are at most `reach` from `box` on each axis.
CellBox lattice_around(const Lattice *lattice, CellBox box, int reach);

// Words in a set.
size_t lattice_set_size(const Lattice *lattice);

bool cell_set_has(const Lattice *lattice, const CellSet *set, Cell cell);
void cell_set_add(const Lattice *lattice, CellSet *set, Cell cell);
size_t cell_set_count(const Lattice *lattice, const CellSet *set);

// The smallest box round a set that is not empty.
CellBox cell_set_bounds(const Lattice *lattice, const CellSet *set);

// Makes `to` the cells of `from` that lie in `box`.
void cell_set_crop(const Lattice *lattice, CellSet *to, const CellSet *from, CellBox box);

// Adds each cell of `from`, moved, to `to`. None may leave the lattice.
void cell_set_add_moved(const Lattice *lattice, CellSet *to, const CellSet *from, int dx, int dy);

// Takes out the cells of `box` that are within `radius` of the line from `a` to `b`.
void cell_set_remove_near(const Lattice *lattice, CellSet *set, CellBox box, Point a, Point b,
                          double radius);
