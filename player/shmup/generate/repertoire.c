#include "shmup/generate/repertoire.h"

#include <math.h>

#define ROW(of_kind, called, heft, ...) \
    { .name = #called, .kind = ATTACK_##of_kind, .weight = heft, __VA_ARGS__ }
#define SIGNATURE(called, heft, text, ...)                                           \
    {                                                                                \
        .name = #called, .kind = ATTACK_SIGNATURE, .weight = heft, .thinnest = 0.35, \
        .thickest = 1.8, .has_own_bullets = true, .shots = text, __VA_ARGS__         \
    }
#define DENSITY(least, most) .thinnest = (least), .thickest = (most)
#define GAP(seconds) .shortest_gap_s = (seconds)
#define OWN_BULLETS .has_own_bullets = true

// clang-format off
const Attack ATTACKS[] = {
    ROW(NOTE, pinwheel, 1,   DENSITY(0.65, 3)),
    ROW(NOTE, compass,  1.3, DENSITY(0.5, 2.5)),
    ROW(NOTE, drip,     1.2, GAP(0)),
    ROW(NOTE, fan,      5,   DENSITY(0.3, 1.2)),
    ROW(NOTE, fishhook, 1.6, DENSITY(1, 3)),
    ROW(NOTE, sparks,   1.8, DENSITY(1, 3)),
    ROW(NOTE, petal,    2,   GAP(0)),
    ROW(NOTE, glint,    2,   DENSITY(1, 2.5)),
    ROW(NOTE, twins,    2.2, GAP(0)),
    ROW(NOTE, ribbon,   2.2, DENSITY(1, 2.5)),
    ROW(NOTE, tongs,    2.5, DENSITY(1, 2)),
    ROW(NOTE, ricochet, 3.5, DENSITY(1, 1.5), GAP(0.14)),

    ROW(FIGURE, carousel,  4,  DENSITY(0.5, 2.2)),
    ROW(FIGURE, ring,      5,  DENSITY(0.5, 2.2)),
    ROW(FIGURE, vortex,    5,  DENSITY(0.5, 2.2)),
    ROW(FIGURE, inhale,    5,  DENSITY(0.5, 2.2)),
    ROW(FIGURE, heartbeat, 5,  DENSITY(0.5, 1.8),  OWN_BULLETS),
    ROW(FIGURE, braid,     6,  DENSITY(0.45, 2)),
    ROW(FIGURE, fence,     6,  DENSITY(0.5, 2)),
    ROW(FIGURE, willow,    7,  DENSITY(0.5, 2)),
    ROW(FIGURE, starburst, 7,  DENSITY(0.55, 2),   GAP(0.5)),
    ROW(FIGURE, triangle,  6,  DENSITY(0.65, 2)),
    ROW(FIGURE, heavy,     6,  DENSITY(0.65, 1.7), GAP(0.6), OWN_BULLETS),
    ROW(FIGURE, snowflake, 6,  DENSITY(0.65, 1.7), GAP(0.5)),
    ROW(FIGURE, fork,      4,  GAP(0.35), OWN_BULLETS),
    ROW(FIGURE, minefield, 7,  DENSITY(0.6, 1.6),  GAP(1), OWN_BULLETS),
    ROW(FIGURE, frame,     9,  DENSITY(0.5, 1.5),  GAP(0.5)),
    ROW(FIGURE, ripple,    10, DENSITY(0.5, 1.6),  GAP(1), .length = 1.5),
    ROW(FIGURE, seeker,    5,  DENSITY(1, 2),      GAP(0.7), OWN_BULLETS),
    ROW(FIGURE, elbow,     5,  GAP(0.35)),
    ROW(FIGURE, ambush,    9,  DENSITY(0.6, 1.6),  GAP(0.7)),
    ROW(FIGURE, flower,    9,  DENSITY(0.65, 1.7), GAP(0.5)),
    ROW(FIGURE, pincer,    6,  GAP(0.35)),
    ROW(FIGURE, heart,     7,  GAP(0.6), OWN_BULLETS),
    ROW(FIGURE, firework,  7,  GAP(0.35), OWN_BULLETS),
    ROW(FIGURE, horseshoe, 12, DENSITY(0.6, 1),    GAP(1.2)),

    ROW(HUNT, snipe,      3,  GAP(0)),
    ROW(HUNT, buckshot,   7,  DENSITY(0.5, 1.5)),
    ROW(HUNT, boomerang,  4,  GAP(0)),
    ROW(HUNT, trident,    4.5, GAP(0)),
    ROW(HUNT, lance,      7,  GAP(0)),
    ROW(HUNT, stream,     8,  GAP(0.7), .length = 1),
    ROW(HUNT, chevron,    9,  GAP(0.7)),
    ROW(HUNT, wake,       9,  GAP(1.2), OWN_BULLETS),
    ROW(HUNT, machinegun, 10, GAP(1),   .length = 1.375),
    ROW(HUNT, comet,      11, GAP(1.2), OWN_BULLETS),

    ROW(SWEEP, sweep,     6,  .length = 1.125),
    ROW(SWEEP, whip,      9,  .length = 1),
    ROW(SWEEP, scythe,    7,  DENSITY(0.5, 1.6)),
    ROW(SWEEP, crossfire, 8,  .length = 0.75),

    ROW(STREAM, spiral,    8,  DENSITY(0.65, 2),   GAP(0.7), .length = 2),
    ROW(STREAM, lattice,   10, DENSITY(0.5, 1.5),  GAP(0.7), .length = 2),
    ROW(STREAM, sprinkler, 14, DENSITY(0.65, 1.7), GAP(0.7), .length = 2),
    ROW(STREAM, serpent,   9,  DENSITY(1, 2),      GAP(0.7), .length = 0.75),
    ROW(STREAM, fountain,  9,  DENSITY(1, 2),      GAP(0.7), .length = 1.5),
    ROW(STREAM, helix,     12, GAP(1), .length = 1),
    ROW(STREAM, funnel,    9,  GAP(1), .length = 1.75),

    ROW(SHELL, mortar,  7,  GAP(1.5), OWN_BULLETS),
    ROW(SHELL, barrage, 16, GAP(3),   OWN_BULLETS, .length = 2.5),

    ROW(WALL, curtain,   8,  GAP(0)),
    ROW(WALL, slalom,    20, GAP(0)),
    ROW(WALL, crosswind, 8,  GAP(0)),

    ROW(WEATHER, rain,    4, GAP(0)),
    ROW(WEATHER, snow,    4, GAP(0)),
    ROW(WEATHER, meteors, 3, OWN_BULLETS),
    ROW(WEATHER, bubbles, 4, OWN_BULLETS),

    ROW(BEAM, laser,    4, OWN_BULLETS),
    ROW(BEAM, sunrays,  6, OWN_BULLETS),
    ROW(BEAM, scissors, 6, OWN_BULLETS),
    ROW(BEAM, pillars,  8, OWN_BULLETS),
    ROW(BEAM, grid,     8, OWN_BULLETS),

    SIGNATURE(Bloom, 13,
        "Shot { bullet = $A  count = $8  arc = 360  petals = $1  petalDepth = 0.3  speed = 100  spin = $C9\n"
        "       Hyper { count = $12 }  Turn { by = $C35  over = 5 } }", GAP(0.35)),
    SIGNATURE(Gyre, 12,
        "Shot { bullet = $A  count = $1  arc = 360  speed = 115  repeat = 6  interval = 1/6  turn = $C5\n"
        "       spin = $C30  Hyper { count = $2 }  Turn { by = $C70  over = 4  ease = easeOutSine } }",
        GAP(0.3), .length = 1),
    SIGNATURE(Crown, 12,
        "Shot { bullet = ball  count = $1  arc = 360  speed = 190  spin = $C21\n"
        "       Speed { over = 1.5  to = 0  ease = easeOutQuad }\n"
        "       Burst { at = 2  Shot { bullet = $A  count = 7  arc = 360  aim = ahead  speed = 90\n"
        "                              Hyper { count = 11 } } } }", GAP(0.6)),
    SIGNATURE(Cage, 12,
        "Shot { bullet = $B  aim = ship  angle = 17  mirror = true  layers = 6  speed = 110  speedTo = 200 }\n"
        "Shot { bullet = $A  count = $4  arc = 360  speed = 80  spin = $C13  Hyper { count = $8 } }", GAP(0.5)),
    SIGNATURE(Cascade, 14,
        "Shot { bullet = $A  toward = (0, -1)  count = $2  arc = 170  scatter = 6  layers = 2  speed = 70\n"
        "       speedTo = 105  Hyper { count = $3 }  Pull { by = (0, 170)  over = 5 } }", GAP(0.5)),
    SIGNATURE(Seal, 14,
        "Shot { bullet = $A  count = $5  arc = 360  sides = $1  speed = 130  spin = $C11  Hyper { count = $8 }\n"
        "       Turn { by = $C30  over = 4 } }\n"
        "Shot { bullet = $B  count = $3  arc = 360  sides = $1  speed = 85  angle = 30  spin = $C11\n"
        "       color = $lead  Hyper { count = $5 } }", GAP(0.5)),
    SIGNATURE(Wings, 14,
        "Shot { bullet = $A  angle = 72  mirror = true  count = $2  arc = 90  speed = 70  speedTo = 170\n"
        "       scatter = 4  Hyper { count = $3 }  Turn { by = -60  over = 4  ease = easeOutSine } }", GAP(0.5)),
    SIGNATURE(Tide, 11,
        "Shot { bullet = $A  count = $6  arc = 360  speed = 170  spin = $C7  Hyper { count = $10 }\n"
        "       Speed { over = 2  to = -50  ease = easeOutSine }  Speed { at = 2  over = 1.5  to = 115 }\n"
        "       Turn { at = 1  over = 2  by = 25  alternate = true } }", GAP(0.35)),
    SIGNATURE(Thorns, 12,
        "Shot { bullet = $A  aim = ship  count = $2  arc = 360  layers = 4  speed = 85  speedTo = 165\n"
        "       Hyper { count = $3 } }", GAP(0.5)),
    SIGNATURE(Halo, 11,
        "Shot { bullet = $A  count = $6  arc = 360  speed = 200  spin = $C5  Hyper { count = $10 }\n"
        "       Speed { over = 1  to = 10  ease = easeOutQuad }  Turn { at = 1  by = 110  alternate = true }\n"
        "       Speed { at = 2  over = 0.5  to = 110 } }", GAP(0.35)),
    SIGNATURE(Comets, 14,
        "Shot { bullet = sun  count = $1  arc = 360  speed = 110  spin = $C23  Turn { by = $C50  over = 5 }\n"
        "       Burst { at = 1  every = 1/2  times = 4  keep = true  Hyper { every = 1/3  times = 7 }\n"
        "               Shot { bullet = $A  aim = ahead  angle = $C110  speed = 65 } } }", GAP(0.6)),
    SIGNATURE(Prism, 16,
        "Laser { count = $1  arc = 360  spin = $C9  duration = 1  radius = 4 }\n"
        "Shot { bullet = $A  count = $5  arc = 360  spin = $C9  speed = 90  layers = 2  speedTo = 110\n"
        "       Hyper { count = $8 } }", GAP(1.2)),
    SIGNATURE(Web, 12,
        "Shot { bullet = $A  count = $6  arc = 360  speed = 100  spin = $C4  Hyper { count = $10 }\n"
        "       Weave { by = 40  period = 4  alternate = true } }", GAP(0.35)),
    SIGNATURE(Nova, 13,
        "Shot { bullet = $B  color = $lead  count = $2  arc = 360  speed = 150  spin = $C15\n"
        "       Burst { at = 1  Shot { bullet = $A  aim = ahead  count = 4  arc = 100  speed = 100\n"
        "                              Hyper { count = 6  arc = 130 } } } }", GAP(0.35)),
};
// clang-format on

const size_t ATTACK_COUNT = G_N_ELEMENTS(ATTACKS);
G_STATIC_ASSERT(G_N_ELEMENTS(ATTACKS) <= MOST_ATTACKS);

double attack_density_near(const Attack *attack, double wanted) {
    const double steps = 20;
    if (attack->thickest == 0)
        return 1;
    return floor(CLAMP(wanted, attack->thinnest, attack->thickest) * steps + 0.5) / steps;
}
