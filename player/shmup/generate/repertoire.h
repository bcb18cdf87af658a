// The attacks that a generated stage can fire, and what the generator must know of each: the
// library's patterns, and the forms from which a boss's own are made.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    ATTACK_NOTE,   // light enough for every note of a tune
    ATTACK_FIGURE, // draws a picture
    ATTACK_HUNT,   // hits a ship that stands still, so that no spot is safe
    ATTACK_SWEEP,
    ATTACK_STREAM,
    ATTACK_SHELL,
    // These two come from an edge.
    ATTACK_WALL,
    ATTACK_WEATHER,
    ATTACK_BEAM,
    ATTACK_SIGNATURE,
    ATTACK_KIND_COUNT,
} AttackKind;

typedef struct {
    const char *name;
    AttackKind kind;
    double weight; // roughly how much it is in the way, where a bullet of a fan is 1
    // The `density` that it can take and keep its shape; 0 if it takes none.
    double thinnest, thickest;
    double length;         // beats, if it is a stream
    double shortest_gap_s; // quicker repeats pile up
    bool has_own_bullets;  // the song's would spoil it
    // A signature's shots. $3 is three times the boss's symmetry, $C the way that it curls, and
    // $A and $B are the song's bullets.
    const char *shots;
} Attack;

enum { MOST_ATTACKS = 96 };

// By kind, and roughly from the lightest to the heaviest.
extern const Attack ATTACKS[];
extern const size_t ATTACK_COUNT;

// Of those that the attack can take, in twentieths.
double attack_density_near(const Attack *attack, double wanted);
