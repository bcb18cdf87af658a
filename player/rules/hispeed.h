// Hi-speed and the green number. At hi-speed 1 the lane, from its top to the judge line, holds
// four beats. The green number is how long a note is in view, in tenths of a 60 Hz frame.
// `cover` is the part of the lane hidden from the top, 0 to 1; lift changes none of this.
#pragma once

#include "chart/chart.h"

#define HISPEED_LANE_BEATS 4.0
#define HISPEED_MIN 0.01
#define HISPEED_MAX 20.0
#define HISPEED_STEP 0.25
#define GREEN_NUMBER_DEFAULT 300

// The tempo at which the green number is held.
typedef enum {
    ANCHOR_MAIN, // the one with the most notes
    ANCHOR_START,
    ANCHOR_MIN,
    ANCHOR_MAX,
    ANCHOR_NONE, // the player sets the hi-speed itself
    ANCHOR_COUNT,
} TempoAnchor;

// For ANCHOR_NONE, the starting tempo.
double hispeed_anchor_bpm(const Chart *chart, TempoAnchor anchor);

// `bpm` includes whatever else scales the scroll: SCROLL, SPEED and the play's speed. A lane that
// stands still gives HUGE_VAL, and one that runs backwards the same time as forwards.
double hispeed_visible_ms(double hispeed, double bpm, double cover);
double hispeed_green_number(double hispeed, double bpm, double cover);
int hispeed_white_number(double cover);

// The hi-speed that gives this green number at `bpm`, within HISPEED_MIN and HISPEED_MAX.
double hispeed_for_green_number(double green_number, double bpm, double cover);

// `steps` presses of Start + key, up or down. Each is a quarter of `base`: the hi-speed that the
// green number gave, or 1 with no anchor.
double hispeed_step(double hispeed, double base, int steps);
