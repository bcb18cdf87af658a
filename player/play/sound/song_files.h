// Where a chart's sounds are on disk. Charts often name one extension and ship another.
#pragma once

#include "audio/sound_bank.h"
#include "chart/chart.h"

#include <glib.h>

// An array of SoundSource, one for each of the chart's slots, which owns the paths.
// A path is NULL where there is no such file.
GArray *song_files_find(const Chart *chart);

// The file that #PREVIEW names, or else the first sound named preview*, or NULL.
char *song_files_find_preview(const Chart *chart);
