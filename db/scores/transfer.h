// Scores into and out of scores.db as whole files. Other programs' files are only ever read.
#pragma once

#include "db/scores.h"

// What a database holds, told from its tables and not from its name.
typedef enum {
    SCORE_FILE_OTHER,
    SCORE_FILE_BEATFALL,
    SCORE_FILE_LR2,       // a player's bests
    SCORE_FILE_BEATORAJA, // bests, their log, or single plays
    SCORE_FILE_SONGS,     // either program's list of songs: titles, and both hashes
    SCORE_FILE_SHARE,     // from `scores share`: only ever a rival's
} ScoreFileKind;

// False if it cannot be read as a database at all.
bool score_file_kind(const char *path, ScoreFileKind *kind, GError **error);

typedef struct {
    int64_t imported;
    int64_t known;    // skipped: here already
    int64_t unusable; // skipped: courses, charts never played, and rows that make no sense
    // Of a damaged scores.db, and not here from elsewhere:
    int64_t unreadable;
    int64_t without_replay; // imported all the same
} ImportCounts;

// Adds what the file holds and the database lacks, and adds to `counts`. A list of songs names
// the charts that have scores, so it goes last; it is not counted.
//
// Nothing in a beatoraja file says what rules it was played under. `rules` does, and corrects an
// earlier import of the same scores; NULL takes new scores as beatoraja's.
bool scores_import_file(ScoreDb *scores, const char *path, const char *rules, ImportCounts *counts,
                        GError **error);

// Writes a consistent copy, while other programs go on saving, and checks it whole before it
// replaces anything. It replaces only an empty file, or an earlier backup that holds nothing which
// this database lacks; with `force`, any file.
bool scores_back_up(ScoreDb *scores, const char *path, bool force, GError **error);

// Adds plays in one transaction, with no rescue file: for tools that make many. Each needs its
// `uid` and `played_at`.
bool scores_add_plays(ScoreDb *scores, const PlayRecord *plays, size_t count, GError **error);

// Reads the whole file, and fails if SQLite finds it damaged.
bool scores_check_integrity(ScoreDb *scores, GError **error);
