// What the lane settings come to for one sheet: how fast notes fall and what hides them.
#pragma once

#include "rules/sheet.h"
#include "session/request.h"
#include "settings/settings.h"

typedef struct {
    double hispeed;
    double anchor_bpm; // at which the green number holds, as the chart gives it
    double lift;       // a share of the whole lane
    double cover;      // these two are shares of what the lift leaves
    double hidden;
    double longest_s; // of song time for which a note shows; 0 for no limit
    bool is_preview;  // notes that have passed are gone, though nobody has hit them
} LaneLayout;

// The green number is in real time, so it holds at any practice speed.
LaneLayout lane_layout_of(const Settings *settings, const Sheet *sheet, Scrolling scrolling);
