// The files that a chart, a skin or a stage names, which must go wherever it goes.
#pragma once

#include "chart/chart.h"
#include "library/library_config.h"

// `path` itself and those of them that exist and that the game does not bring, relative to `base`:
// the innermost folder that holds them all. The caller frees that. A chart that lies among most of
// its sounds is listed alone, since that is a song, and is installed by its folder.
GPtrArray *needed_files_list(const LibraryConfig *config, const char *path, char **base,
                             Diagnostics *diagnostics);

// Adds to `paths` each sound and picture of the chart that is found in `folder`.
void needed_files_find_for_chart(const Chart *chart, const char *folder, GPtrArray *paths);
