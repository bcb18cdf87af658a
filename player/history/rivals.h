// Takes in a rival's file, and judges its replays again.
//
// A replay is verified if it gives its claimed result. Where we have the chart, the notes that came
// with it must also be those of our copy; so a verdict is reviewed when its chart arrives.
#pragma once

#include "db/scores/rivals.h"

#include <stdatomic.h>

// The player's own charts.
typedef struct {
    // The path of the chart with this SHA-256 or MD5, and both its hashes; or NULL. All borrowed.
    const char *(*find)(const void *data, const char *hash, ChartRecord *hashes);
    const void *data;
    const atomic_bool *cancelled; // or NULL
} OwnCharts;

typedef struct {
    char *name;
    int64_t bests, replays, verified; // in the file; the last counts replays
    int64_t overstated_bests;         // that came with replays, and are not what those give
    bool has_guessed_rules;           // nothing said whether it is beatoraja's or LR2oraja's
} RivalAdded;

void rival_added_clear(RivalAdded *added);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RivalAdded, rival_added_clear)

// Adds or updates a rival, or fails with nothing changed. `path` may be a folder with one player's
// database in it. A NULL `name` is the one in the file, or else rivals_name_of_file(). `rules` is
// as for scores_import_file(). It may take minutes.
bool rivals_add_file(ScoreDb *scores, const char *path, const char *name, const char *rules,
                     const OwnCharts *charts, RivalAdded *added, GError **error);

// What a player would call the owner of a database: beatoraja's folder, or else the file.
char *rivals_name_of_file(const char *path);

// Judges what has not been, and again what our charts can now tell of. Call it after a scan, an
// import or a restore.
bool rivals_review(ScoreDb *scores, const OwnCharts *charts, GError **error);
