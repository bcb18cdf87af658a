// Carries out the gestures for scroll speed and covers. They change the settings, so they last.
#pragma once

#include "input/gestures.h"
#include "settings/settings.h"

// Starts zeroed. With a tempo anchor, a hi-speed step is a change of green number; this remembers
// where the steps began, so that one up and one down come back to the very same number.
typedef struct {
    double base_green;
    int steps;
} LaneControls;

// Other gestures are ignored.
void lane_controls_apply(LaneControls *controls, Settings *settings, Gesture gesture);
