// Brings one player's scores in, from a file or from another program's folder.
#pragma once

#include "base/diagnostics.h"
#include "db/scores/transfer.h"

// The names of the players who have scores at `path`, in order.
GStrv import_find_players(const char *path);

// `path` is an LR2 or beatoraja score database, another scores.db, or a folder with any of them
// somewhere inside. Titles come from the program's list of songs, if it is in its usual place.
// `rules` is as for scores_import_file(). What goes wrong with one file is an error in
// `diagnostics`, and does not stop the rest. With several players there, nothing is imported and
// the error names them.
ImportCounts import_scores(ScoreDb *scores, const char *path, const char *rules,
                           Diagnostics *diagnostics);

// The same for the player of that name, or for the only one if it is NULL.
ImportCounts import_scores_of(ScoreDb *scores, const char *path, const char *player,
                              const char *rules, Diagnostics *diagnostics);

// The one database of bests in a folder, searched as import_scores() does. With several, the error
// names them.
char *import_find_bests(const char *folder, GError **error);

// Whether the folder around a database in beatoraja's form shows that it is LR2oraja's.
bool import_is_from_lr2oraja(const char *score_file);
