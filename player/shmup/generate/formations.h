// The ways in which a generated stage's enemies come, fly and go. Paths are the library's.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    FORMATION_LIGHT,  // holds the field for a verse
    FORMATION_HEAVY,  // and for a chorus
    FORMATION_FLIGHT, // small craft that pass through, again and again
    FORMATION_LOW,    // from the sides or from below, level with the ship
    FORMATION_GROUND,
    FORMATION_KIND_COUNT,
} FormationKind;

// Which of the song's cast flies it.
typedef enum {
    CRAFT_SMALL,
    CRAFT_POD,
    CRAFT_MEDIUM,
    CRAFT_CAPTAIN,
    CRAFT_GUNSHIP,
    CRAFT_CARRIER,
    CRAFT_GROUND,
    CRAFT_COUNT,
} Craft;

typedef struct {
    FormationKind kind;
    Craft craft;
    const char *path;  // NULL for none
    const char *enter; // NULL for the top
    int x, y;
    int count, dx, dy;
    bool is_mirrored;
    bool has_medics;
    bool is_keyboard; // a gunner for each lane, in the lanes' order
    // In beats: from the first copy to the last, or between two on the ground.
    double trail;
    // One that passes comes `lead_in` before it opens fire and stays for `life`. It fires for
    // FORMATION_PASS_BEATS, and the next comes after `period`. 0 for one that holds its place.
    double lead_in, life, period;
} Formation;

enum { FORMATION_PASS_BEATS = 8, MOST_FORMATIONS = 48 };

extern const Formation FORMATIONS[];
extern const size_t FORMATION_COUNT;

static inline bool formation_has_crew(const Formation *formation) {
    return formation->craft == CRAFT_GUNSHIP || formation->craft == CRAFT_CARRIER;
}
