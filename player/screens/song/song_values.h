// A chart as the values of song_names.h, for any scene that has them.
#pragma once

#include "screens/song/song_graphs.h"
#include "video/bga.h"

// What progress bars and graphs span: to just past the last note, and never 0.
double song_length_s(const Chart *chart);
// How far across that a song time is, 0 to 1.
double song_progress_at(const Chart *chart, double time_s);
int song_measure_at(const Chart *chart, double time_s);

// Call it once. `values` then borrows from `chart` and `graphs`.
void song_values_fill(SkinValue *values, const Chart *chart, SongGraphs *graphs);
// The flags for a #RANK.
void song_values_set_rank(SkinValue *values, int rank);
void song_values_set_stills(SkinValue *values, BgaFrame frame);
// The stills, and `has_bga` by whether an animation will really be shown.
void song_values_set_pictures(SkinValue *values, BgaFrame frame);
