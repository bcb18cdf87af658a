// One scale of difficulty, such as a table's levels, fitted to a player's lamps on it.
//
// The chance of a lamp falls along the scale as a logistic curve, under a ceiling for the charts
// that a player leaves after one try or never takes to a harder gauge. The gauges share a slope,
// and each lies lower than the one before. Every curve on a grid is weighed by its prior and by how
// well it explains the lamps, and the chances are their mean. So a few lamps give modest chances,
// many clean ones give sharp chances, and lamps that ignore the scale give a constant.
#pragma once

#include <stddef.h>

typedef enum { GOAL_EASY, GOAL_NORMAL, GOAL_HARD, GOAL_COUNT } Goal;

typedef struct {
    double number; // its place on the scale, in any unit; NAN for one such as "?"
    // Charts that were tried, and that reached each goal. A chart may count in part.
    double tries, clears[GOAL_COUNT];

    // What ladder_fit() sets. Neither rises with the goal.
    double curve[GOAL_COUNT];
    double chances[GOAL_COUNT]; // off the curve where the lamps clearly are
} Rung;

// The rungs are in the order of their numbers, with NANs anywhere. It takes a few milliseconds.
void ladder_fit(Rung *rungs, size_t count);

// The share of the variation in the lamps that a fitted ladder explains, 0 to 1.
double ladder_sharpness(const Rung *rungs, size_t count);

// The number at which the curve gives even chances. Where it never does, the end nearest to that,
// and `beyond` is 1 past the hardest rung or -1 short of the easiest; else 0.
double ladder_even_at(const Rung *rungs, size_t count, Goal goal, int *beyond);
