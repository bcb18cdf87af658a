// The library's patterns that suit a generated stage, and what the generator must know of each.
#pragma once

#include "shmup/art.h"

#include <stddef.h>

// What a note asks for, from the plainest to the boldest.
typedef enum { GESTURE_SHOT, GESTURE_SWEEP, GESTURE_STREAM, GESTURE_COUNT } Gesture;

// A showpiece is too much to fire twice within this time.
#define SHOWPIECE_GAP_S 2.4

typedef enum {
    PART_HUNTS = 1 << 0,     // hits a ship that stands still, so that no spot is safe
    PART_SPREADS = 1 << 1,   // a fan, which a chord can widen
    PART_SHOWPIECE = 1 << 2, // for a sound that is rare
    PART_OWN_LOOK = 1 << 3,  // other bullets would spoil it
    PART_BULKY = 1 << 4,     // wide or slow to leave, so that quick repeats pile up
} PartTrait;

typedef struct {
    const char *name;
    Gesture gesture;
    unsigned traits; // PartTraits
    Art bullet;
    int bullets; // on standard
    // The `density` that it can take and still keep its shape; 0 if it takes none.
    double thinnest, thickest;
} Part;

extern const Part PARTS[];
extern const size_t PART_COUNT;

// The `density` at which it comes nearest to `bullets`. There are few, so that alike volleys can
// share a line of the file.
double part_density(const Part *part, double bullets);
