// Finds the notes, mines and bar lines that are on screen, and where. A frame allocates nothing,
// and costs what is in view, however long the chart and however it scrolls.
#pragma once

#include "rules/judge.h"
#include "screens/play/lane_layout.h"
#include "skin/scene.h"

typedef struct LaneView LaneView;

// Borrows `chart`, and serves every attempt at it.
LaneView *lane_view_new(const Chart *chart);
void lane_view_free(LaneView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LaneView, lane_view_free)

// Call it when the sheet is replaced.
void lane_view_restart(LaneView *view);

// Sets the lanes and bar lines of `state`, which borrows them until the next call.
void lane_view_update(LaneView *view, const Judge *judge, const LaneLayout *layout, double time_s,
                      SkinState *state);

// Of the last update: the `position` of a note that is due at this time. False if it would be out
// of view or under a cover.
bool lane_view_find(const LaneView *view, double time_s, double *position);

// Of the last update: the tempo changes in view, with the BPM guide on, as PLAY_MARK_ rows.
SkinList lane_view_tempo_marks(LaneView *view);
// Likewise the stops.
SkinList lane_view_stop_marks(LaneView *view);
// Of the last update: the tempo that the lane seems to move at, with SCROLL and SPEED.
double lane_view_scroll_bpm(const LaneView *view);
