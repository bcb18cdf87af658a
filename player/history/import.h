// Brings scores in from a file, or from everything that another program's folder holds.
#pragma once

#include "base/diagnostics.h"
#include "db/scores/transfer.h"

// `path` is an LR2 or beatoraja score database, another scores.db, or a folder with any of them
// somewhere inside. Titles come from the program's list of songs, if it is in its usual place.
// `rules` is as for scores_import_file(). What goes wrong with one file is an error in
// `diagnostics`, and does not stop the rest.
ImportCounts import_scores(ScoreDb *scores, const char *path, const char *rules,
                           Diagnostics *diagnostics);
