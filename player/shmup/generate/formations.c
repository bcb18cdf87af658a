#include "shmup/generate/formations.h"

#include <glib.h>

#define ROW(of_kind, flown_by, across, down, copies, ...)                               \
    {                                                                                   \
        .kind = FORMATION_##of_kind, .craft = CRAFT_##flown_by, .x = across, .y = down, \
        .count = copies, __VA_ARGS__                                                    \
    }
#define MIRRORED .is_mirrored = true
#define TRAIN(beats) \
    .trail = (beats), .lead_in = (beats), .life = 10 + (beats), .period = FORMATION_PASS_BEATS
#define ABREAST .life = 8, .period = FORMATION_PASS_BEATS

// clang-format off
const Formation FORMATIONS[] = {
    ROW(LIGHT, MEDIUM, 192, 84,  1, .path = "eight"),
    ROW(LIGHT, MEDIUM, 192, 72,  1, .path = "step", .enter = "warp"),
    ROW(LIGHT, POD,    192, 44,  1, .path = "wheel", MIRRORED),
    ROW(LIGHT, POD,    120, 84,  1, .path = "sway", .enter = "left", MIRRORED),
    ROW(LIGHT, MEDIUM, 84,  52,  1, .path = "orbit", .enter = "warp", MIRRORED),
    ROW(LIGHT, POD,    82,  44,  3, .path = "advance", .dx = 110),
    ROW(LIGHT, CAPTAIN, 192, 76, 1, .path = "prowl"),

    ROW(HEAVY, GUNSHIP, 192, 80, 1, .path = "prowl"),
    ROW(HEAVY, GUNSHIP, 104, 72, 1, .path = "advance", .enter = "left", MIRRORED),
    ROW(HEAVY, CARRIER, 192, 64, 1, .path = "sway"),
    ROW(HEAVY, CARRIER, 150, 68, 1, .path = "drift", .has_medics = true),
    ROW(HEAVY, CAPTAIN, 192, 92, 1, .path = "eight", .has_medics = true),
    ROW(HEAVY, CAPTAIN, 96,  64, 1, .path = "orbit", MIRRORED),

    ROW(FLIGHT, SMALL, 0,   110, 5, .path = "flyby", .enter = "left", TRAIN(4)),
    ROW(FLIGHT, SMALL, 0,   64,  5, .path = "loop", .enter = "left", TRAIN(4)),
    ROW(FLIGHT, SMALL, 40,  0,   5, .path = "garland", TRAIN(4)),
    ROW(FLIGHT, SMALL, 40,  0,   3, .path = "hairpin", MIRRORED, TRAIN(2)),
    ROW(FLIGHT, SMALL, 192, 0,   5, .path = "snake", TRAIN(4)),
    ROW(FLIGHT, SMALL, 192, 36,  6, .path = "whirl", TRAIN(4)),
    ROW(FLIGHT, SMALL, 0,   24,  4, .path = "slant", .enter = "left", MIRRORED, TRAIN(4)),
    ROW(FLIGHT, SMALL, 192, 116, 6, .path = "knot", .enter = "warp", TRAIN(4)),
    ROW(FLIGHT, SMALL, 56,  96,  5, .path = "bounce", .dx = 68, TRAIN(2)),
    ROW(FLIGHT, SMALL, 170, 76,  3, .path = "march", .dx = -36, .dy = -22, MIRRORED, ABREAST),
    ROW(FLIGHT, SMALL, 44,  132, 4, .path = "sidestep", .enter = "left", .dx = 40, .dy = -28, ABREAST),
    ROW(FLIGHT, SMALL, 192, 140, 1, .path = "hover", .is_keyboard = true),

    ROW(LOW, SMALL, 24, 432, 3, .path = "climb", .enter = "bottom", MIRRORED,
        .trail = 2, .lead_in = 6, .life = 16, .period = 16),
    ROW(LOW, POD,   26, 428, 1, .path = "climb", .enter = "bottom", MIRRORED,
        .lead_in = 5, .life = 16, .period = 16),
    ROW(LOW, POD,   24, 252, 1, .path = "lurk", .enter = "left", MIRRORED, .life = 8, .period = 16),
    ROW(LOW, SMALL, 0,  232, 3, .path = "flyby", .enter = "left",
        .trail = 3, .lead_in = 3, .life = 14, .period = 16),
    ROW(LOW, SMALL, 18, 310, 2, .path = "soar", .enter = "left", MIRRORED,
        .trail = 1, .lead_in = 1, .life = 12, .period = 16),

    ROW(GROUND, GROUND, 72,  36, 1, .enter = "ground", .trail = 4),
    ROW(GROUND, GROUND, 52,  36, 1, .enter = "ground", .trail = 8, MIRRORED),
    ROW(GROUND, GROUND, 112, 36, 1, .enter = "ground", .trail = 8, MIRRORED),
    ROW(GROUND, GROUND, 48,  36, 1, .enter = "ground", .trail = 4, .dx = 288), // in all
};
// clang-format on

const size_t FORMATION_COUNT = G_N_ELEMENTS(FORMATIONS);
G_STATIC_ASSERT(G_N_ELEMENTS(FORMATIONS) <= MOST_FORMATIONS);
