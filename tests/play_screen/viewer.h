// A chart, its judge and its play view, with no window: give it keys, and look at any moment.
#pragma once

#include "screens/play/play_view.h"

typedef struct {
    Chart *chart;
    Settings *settings; // the defaults, but with no lane cover
    Sheet *sheet;
    Judge *judge;
    PlayView *view;
    int gear; // these two are as in PlayMoment
    bool is_waiting;
    SkinState state; // of the last viewer_look()
    SkinValue values[PLAY_NAME_COUNT];
} Viewer;

Viewer *viewer_new(const char *bms);
void viewer_free(Viewer *viewer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Viewer, viewer_free)

// Starts again with other options.
void viewer_restart(Viewer *viewer, PlayOptions options);

void viewer_key(Viewer *viewer, double time_s, Lane lane, bool down);
void viewer_tap(Viewer *viewer, double time_s, Lane lane);
void viewer_look(Viewer *viewer, double time_s);
