// The channels of a bmson: sounds cut into slices, and the notes that play them.
#pragma once

#include "chart/bmson/bmson_source.h"

// Reads the sound, mine and key channels. The tempo map and mode must be set.
// Only the first `most_lanes` of the mode are played.
void bmson_notes_read(const BmsonSource *source, int most_lanes);
