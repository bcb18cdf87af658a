// The channels of a bmson: sounds cut into slices, and the notes that play them.
#pragma once

#include "chart/bmson/bmson_source.h"

// Reads the sound, mine and key channels. The tempo map and mode must be set.
// `pop_lanes` is how many buttons a popn mode has; 0 for the turntable modes.
void bmson_notes_read(const BmsonSource *source, int pop_lanes);
