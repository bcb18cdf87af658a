#include "shmup/generate/repertoire.h"

#include <glib.h>
#include <math.h>

#define HUNTS PART_HUNTS
#define SPREADS PART_SPREADS
#define OWN_LOOK PART_OWN_LOOK
#define BULKY PART_BULKY
#define SHOWPIECE (PART_SHOWPIECE | PART_OWN_LOOK)

const Part PARTS[] = {
    {"snipe", GESTURE_SHOT, HUNTS, ART_ORB, 1, 0, 0},
    {"lance", GESTURE_SHOT, HUNTS, ART_NEEDLE, 4, 0, 0},
    {"chevron", GESTURE_SHOT, HUNTS | BULKY, ART_ARROW, 5, 0, 0},
    {"trident", GESTURE_SHOT, HUNTS | SPREADS, ART_ARROW, 3, 0, 0},
    {"boomerang", GESTURE_SHOT, HUNTS | SPREADS, ART_ORB, 3, 0, 0},
    {"fence", GESTURE_SHOT, SPREADS, ART_RICE, 8, 0.5, 1.6},
    {"fan", GESTURE_SHOT, SPREADS, ART_RICE, 7, 0.5, 2},
    {"scythe", GESTURE_SHOT, SPREADS, ART_NEEDLE, 10, 0.5, 1.6},
    {"ambush", GESTURE_SHOT, SPREADS | BULKY, ART_ARROW, 5, 0.7, 1.3},
    {"ricochet", GESTURE_SHOT, SPREADS | BULKY, ART_HOOP, 4, 1, 1.6},
    {"pincer", GESTURE_SHOT, 0, ART_DIAMOND, 6, 0, 0},
    {"elbow", GESTURE_SHOT, 0, ART_ARROW, 6, 0, 0},
    {"ring", GESTURE_SHOT, 0, ART_ORB, 14, 0.7, 1.6},
    {"vortex", GESTURE_SHOT, 0, ART_ARROW, 14, 0.7, 1.6},
    {"braid", GESTURE_SHOT, 0, ART_RICE, 18, 0.7, 1.3},
    {"carousel", GESTURE_SHOT, 0, ART_STAR, 12, 0.7, 1.6},
    {"willow", GESTURE_SHOT, OWN_LOOK, ART_RICE, 13, 0.7, 1.3},
    {"heartbeat", GESTURE_SHOT, OWN_LOOK | BULKY, ART_BALL, 10, 0.7, 1.3},
    {"inhale", GESTURE_SHOT, 0, ART_DIAMOND, 14, 0.7, 1.6},
    {"triangle", GESTURE_SHOT, 0, ART_DIAMOND, 18, 1, 1.3},

    {"flower", GESTURE_SHOT, SHOWPIECE, ART_RICE, 30, 1, 1.3},
    {"starburst", GESTURE_SHOT, SHOWPIECE, ART_STAR, 28, 0, 0},
    {"frame", GESTURE_SHOT, SHOWPIECE, ART_PELLET, 32, 0, 0},
    {"ripple", GESTURE_SHOT, SHOWPIECE, ART_HOOP, 30, 0, 0},
    {"snowflake", GESTURE_SHOT, SHOWPIECE, ART_DIAMOND, 18, 0, 0},
    {"firework", GESTURE_SHOT, SHOWPIECE, ART_STAR, 13, 0, 0},
    {"heavy", GESTURE_SHOT, SHOWPIECE, ART_PELLET, 12, 0, 0},
    {"horseshoe", GESTURE_SHOT, SHOWPIECE, ART_ORB, 18, 0, 0},
    {"heart", GESTURE_SHOT, SHOWPIECE, ART_PELLET, 10, 0, 0},
    {"sunrays", GESTURE_SHOT, SHOWPIECE, ART_NEEDLE, 6, 0, 0},
    {"meteors", GESTURE_SHOT, SHOWPIECE, ART_ORB, 4, 0, 0},
    {"snow", GESTURE_SHOT, SHOWPIECE, ART_STAR, 6, 1, 1.6},
    {"seeker", GESTURE_SHOT, SHOWPIECE, ART_ARROW, 2, 0, 0},
    {"laser", GESTURE_SHOT, SHOWPIECE | HUNTS, ART_NEEDLE, 1, 0, 0},
    {"comet", GESTURE_SHOT, SHOWPIECE | HUNTS, ART_PELLET, 7, 0, 0},
    {"wake", GESTURE_SHOT, SHOWPIECE | HUNTS, ART_RICE, 9, 0, 0},
    {"mortar", GESTURE_SHOT, SHOWPIECE | HUNTS, ART_ORB, 1, 0, 0},

    {"sweep", GESTURE_SWEEP, 0, ART_ARROW, 9, 0, 0},
    {"whip", GESTURE_SWEEP, 0, ART_RICE, 8, 0, 0},

    // Their bullets in a beat.
    {"stream", GESTURE_STREAM, HUNTS, ART_PELLET, 4, 0, 0},
    {"machinegun", GESTURE_STREAM, HUNTS, ART_RICE, 3, 0, 0},
    {"helix", GESTURE_STREAM, HUNTS, ART_PELLET, 10, 0, 0},
    {"crossfire", GESTURE_STREAM, 0, ART_DIAMOND, 8, 0, 0},
    {"spiral", GESTURE_STREAM, 0, ART_RICE, 12, 0.7, 1.6},
    {"lattice", GESTURE_STREAM, 0, ART_DIAMOND, 16, 0.7, 1.3},
    {"sprinkler", GESTURE_STREAM, SPREADS, ART_PELLET, 9, 0.7, 1.6},
    {"serpent", GESTURE_STREAM, SPREADS, ART_ORB, 12, 0, 0},
    {"fountain", GESTURE_STREAM, SPREADS, ART_ORB, 8, 1, 1.6},
};
const size_t PART_COUNT = G_N_ELEMENTS(PARTS);

double part_density(const Part *part, double bullets) {
    static const double DENSITIES[] = {0.5, 0.7, 1.3, 1.6, 2};
    double wanted = bullets / part->bullets, best = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(DENSITIES); i++)
        if (DENSITIES[i] >= part->thinnest && DENSITIES[i] <= part->thickest &&
            fabs(DENSITIES[i] - wanted) < fabs(best - wanted))
            best = DENSITIES[i];
    return best;
}
