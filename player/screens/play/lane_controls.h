// Carries out the gestures for scroll speed and covers. All but a gear shift change the settings.
#pragma once

#include "input/gestures.h"
#include "settings/settings.h"

// Starts zeroed.
typedef struct {
    int gear; // with a tempo anchor: hi-speed steps from what the green number gives, for this song
} LaneControls;

// Other gestures are ignored.
void lane_controls_apply(LaneControls *controls, Settings *settings, Gesture gesture);
