// What makes a song's stage look like no other: its colours, bullets, craft and bosses, and
// the few formations and attacks that it draws on. All of it follows from one key.
#pragma once

#include "base/rng.h"
#include "shmup/art.h"
#include "shmup/generate/formations.h"
#include "shmup/generate/repertoire.h"

// What a colour and a bullet stand for, all song long.
typedef enum { TINT_FIGURE, TINT_LEAD, TINT_HUNT, TINT_COUNT } Tint;

typedef struct {
    const char *value; // as a stage file spells it
    const char *adjective;
} Hue;

typedef struct {
    int wing_x, wing_y, pod_x, pod_y;
    int fin_y, fin_angle; // a second pair of wings that is part of the hull; 0 and 0 for none
    bool has_tail;
} BossFrame;

// A family names the art that it gives: "hive" has "hive_hull", "hive_wing" and so on.
typedef struct {
    char name[48];
    const char *family, *wing_family, *crest_family; // no crest: NULL
    const BossFrame *frame;
    bool has_guns; // that turn, in place of pods
    int crest_spin;
} BossDesign;

enum { MOST_IN_TROUPE = 6 };

typedef struct {
    const Attack *attacks[MOST_IN_TROUPE];
    size_t count;
} Troupe;

typedef struct {
    uint64_t key;
    const Hue *hues[TINT_COUNT];
    Art bullets[TINT_COUNT];
    const char *crafts[CRAFT_COUNT]; // entities
    bool has_silos;                  // its ground units lob shells, and have no barrel
    BossDesign boss, herald;
    int symmetry; // of the bosses' attacks
    bool curls_left;
    // A third or so of each kind, so that no attack is in most songs.
    Troupe troupes[ATTACK_KIND_COUNT];
} Cast;

Cast cast_of(uint64_t key);

// The song's formations of a kind, in an order of its own, round and round.
const Formation *cast_formation(const Cast *cast, FormationKind kind, size_t number);

// A choice of one from `count` that depends only on the key, what is being chosen, and `which`.
static inline uint32_t cast_choose(const Cast *cast, const char *what, uint64_t which,
                                   size_t count) {
    Rng rng = rng_keyed(cast->key, g_str_hash(what), which);
    return rng_below(&rng, (uint32_t)count);
}

#define CAST_CHOOSE(cast, what, which, list) \
    (list)[cast_choose(cast, what, which, G_N_ELEMENTS(list))]
