// The released charts that benchmarks read.
#pragma once

#include "chart/chart.h"

// The paths of the bmson charts, or of the BMS ones; empty where they are absent.
GPtrArray *real_charts_list(gboolean bmson);

// Both kinds, with those of the complete songs and of other games' modes.
GPtrArray *real_charts_list_all(void);

// Runs the program that only reads and hashes a GPtrArray of paths. Returns its seconds of CPU.
double real_charts_hash(const GPtrArray *paths, int threads);

// A chart of `heisan_energizer`, which comes with its sounds; NULL where it is absent.
Chart *real_song_load(void);

// Opens the file of each of a GArray of SoundSources, reads it as floats and closes it. Returns
// their size in 16 bits.
size_t real_song_decode(const GArray *sources);
