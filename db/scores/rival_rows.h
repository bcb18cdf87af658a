// Moves one player's rows into the rivals' tables: from their own plays into a share, from a file
// into memory, and from there or from a backup into scores.db. Only the columns named here travel,
// and rows that make no sense are left out.
#pragma once

#include "db/scores/record_table.h"
#include "db/scores/rivals.h"

enum { SHARE_RIVAL_ID = 1 };

// For loading only.
extern const RecordTable RIVAL_PLAY_TABLE, RIVAL_RUN_TABLE;

typedef struct {
    Database *from, *to; // a failure of either is recorded on `to`
    int64_t from_rival, to_rival;
    bool keeps_verdicts;
    const SnapshotFilters *filters; // or NULL
} RivalCopy;

// All that `from` has of that rival.
void rival_rows_copy(const RivalCopy *copy);

// The rows of a `source`: SQL for a table with the columns of `rival_best`, or of `table`. Its ?1
// is `from_rival`.
void rival_rows_copy_bests(const RivalCopy *copy, const char *source);
void rival_rows_copy_replays(const RivalCopy *copy, const RecordTable *table, const char *source);

// Keeps the better of each part, where there is such a best already.
void rival_rows_add_best(Database *db, int64_t rival_id, const char *origin, const RivalBest *best);
// Gives both hashes to the bests that have one of them.
void rival_rows_join_hashes(Database *db, const char *sha256, const char *md5);
