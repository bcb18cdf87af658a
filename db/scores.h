// scores.db: every play and shmup run, with what it takes to judge it again.
//
// The file is precious. Plays leave it only when the player says so, and each is added in one
// transaction that is on the disk before the call returns. What the database cannot take goes into
// a rescue file beside it, and the next scores_open() takes that in. A damaged file, or one from a
// later release, is never written to.
//
// This header is what a play needs. The others are in db/scores/: views.h for the rows that
// commands print, summaries.h for song select and graphs, transfer.h for import and backup,
// backups.h for the automatic backups and for restoring.
#pragma once

#include "db/database.h"
#include "db/scores/records.h"

// An open scores.db. It holds no lock between calls, and belongs to one thread at a time.
typedef struct ScoreDb ScoreDb;

// The player's own scores.db, in the data folder.
char *scores_default_path(void);

// Opens the file, creating it and its folder if need be. An older schema is backed up and then
// migrated. One that is gone or empty beside its backups is not started anew. Errors are in the
// DATABASE_ERROR domain.
ScoreDb *scores_open(const char *path, GError **error);
// The player's own file: the one way in for the game and its commands.
ScoreDb *scores_open_own(GError **error);
// The same for who only looks: NULL with no error if the player has never had one.
ScoreDb *scores_open_own_if_any(GError **error);
void scores_close(ScoreDb *scores);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScoreDb, scores_close)

typedef enum {
    SAVE_STORED,  // in the database
    SAVE_RESCUED, // in a rescue file
    SAVE_FAILED,  // nowhere: no folder could be written to
} SaveStatus;

typedef struct {
    SaveStatus status;
    int64_t id; // 0 unless stored
    // Unless stored, what to tell the player: what is wrong with the database, where the play
    // is now and what to do. Like an error's message, it does not name the database.
    char *message;
} SaveOutcome;

void save_outcome_clear(SaveOutcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SaveOutcome, save_outcome_clear)

// For a record that others must name before it is saved.
char *scores_new_uid(void);

// Save to the database at `path` through a connection of their own, so any thread may call them,
// even where scores_open() failed. They wait some seconds for a lock: keep them off the frame.
SaveOutcome scores_save_play(const char *path, const PlayRecord *play);
SaveOutcome scores_save_run(const char *path, const RunRecord *run);
SaveOutcome scores_save_course(const char *path, const CourseRecord *course);

// A stored play or run with its replay and snapshots. An unknown id is an error.
PlayRecord *scores_load_play(ScoreDb *scores, int64_t id, GError **error);
RunRecord *scores_load_run(ScoreDb *scores, int64_t id, GError **error);

// The bests of one chart under one rule set and long-note mode, over plays and imports. Each is
// kept on its own; a count that nothing has set yet is SCORE_NONE.
typedef struct {
    const char *lamp; // a static string, or NULL
    int ex_score, bp, max_combo;
    int plays;
    // The unassisted play with the highest EX score that has a replay, or 0. If its score is
    // below `ex_score`, the best was imported, and a pacemaker spreads it evenly.
    int64_t replay_id;
    int replay_ex_score;
} ChartBests;

// Only the hashes of `chart` are read. On failure `bests` is that of a chart never played.
bool scores_chart_bests(ScoreDb *scores, const ChartRecord *chart, const char *rules,
                        const char *ln, ChartBests *bests, GError **error);

typedef struct {
    int64_t score; // the highest of a run without no-fail, or SCORE_NONE
    int hits;      // the fewest of a run that reached the end, or SCORE_NONE
    bool cleared;  // without no-fail
    int runs;
} StageBests;

// The bests of the stage with that run_record_stage_hash() on the chart with that SHA-256.
bool scores_stage_bests(ScoreDb *scores, const char *sha256, const char *stage_hash,
                        StageBests *bests, GError **error);
