// One player's bests and the replays of those, on their way to a friend or from one.
//
// A share is a small database in memory, with the tables that scores.db has for rivals. As a file
// it is that database and no more: it has no table for plays, so nothing can take it for a
// player's own scores.
#pragma once

#include "db/scores/transfer.h"

typedef struct {
    ScoreDb *scores;    // for the replays' functions of rivals.h, and no others
    char *name;         // that the player chose, or NULL
    const char *origin; // "beatfall", "lr2" or "beatoraja"
    bool is_whole;      // all their bests, and not one play
    int64_t bests, plays, runs;
} Share;

void share_free(Share *share);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Share, share_free)

// A snapshot as it may leave this computer, or NULL to leave its replay out.
typedef GBytes *SnapshotFilter(GBytes *snapshot);
typedef struct {
    SnapshotFilter *chart, *stage;
} SnapshotFilters;

// All zeros is every best.
typedef struct {
    int64_t play_id, run_id;
} ShareChoice;

Share *share_new(ScoreDb *scores, const char *name, ShareChoice choice,
                 const SnapshotFilters *filters, GError **error);
GBytes *share_to_bytes(const Share *share, GError **error);

// Reads a stranger's share, scores.db, or LR2 or beatoraja database, and believes no verdict in
// it. It refuses a file that is damaged, is past a limit, or has anything that SQLite would run.
// `rules` is as for scores_import_file().
Share *share_read(const char *path, const char *rules, GError **error);

// Once its replays are judged: the bests that came with a replay, and are not verified all the
// same.
bool share_count_overstated_bests(Share *share, int64_t *count, GError **error);
