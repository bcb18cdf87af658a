// The released charts that benchmarks read, and the least that reading them can cost.
#pragma once

#include "chart/chart.h"

// The paths of the bmson charts, or of the BMS ones; empty where they are absent.
GPtrArray *real_charts_list(gboolean bmson);

// Both kinds, with those of the complete songs and of other games' modes.
GPtrArray *real_charts_list_all(void);

// Reads each of a GPtrArray of paths and takes its MD5 and SHA-256.
void real_charts_read_and_hash(void *paths);

// A chart of `heisan_energizer`, which comes with its sounds; NULL where it is absent.
Chart *real_song_load(void);

// Opens the file of each of a GArray of SoundSources, reads it as floats and closes it. Returns
// their size in 16 bits.
size_t real_song_decode(const GArray *sources);
