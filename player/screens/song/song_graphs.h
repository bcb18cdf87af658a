// A chart's notes and tempo through the song, as the series and densities of song_names.h.
#pragma once

#include "chart/chart.h"
#include "screens/song/song_names.h"

enum { SONG_DENSITY_POINTS = 64, SONG_MOST_POINTS = 1024 };

// What the series borrow.
typedef struct {
    float density[SONG_DENSITY_POINTS];
    float notes[SONG_NOTE_KINDS][SONG_MOST_POINTS];
    float tempo[SONG_MOST_POINTS], tempo_positions[SONG_MOST_POINTS];
} SongGraphs;

void song_graphs_fill(SongGraphs *graphs, const Chart *chart, SkinValue *values);

// How a series "by second" divides a song. One that has too many seconds for that has several in
// each point, which is then their mean.
typedef struct {
    int count;
    double seconds; // in each
} SongSlices;

SongSlices song_slices_of(const Chart *chart);
int song_slice_at(SongSlices slices, double time_s);
