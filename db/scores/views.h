// The SQL views of scores.db, filtered, as rows ready to print.
#pragma once

#include "base/spool.h"
#include "db/scores.h"

#include <jansson.h>

// All zeros passes everything. A field that a view lacks (a run has no rules) passes nothing.
typedef struct {
    const char *sha256, *md5;  // one chart, by either
    const char *title;         // a part of it, in any letter case
    const char *since, *until; // UTC dates as YYYY-MM-DD, both included
    const char *lamp;
    const char *rules;
    const char *mode;
    bool with_replay; // leaves out imported plays
    bool touched;     // leaves out plays in which no note was hit
    bool limited;     // to the newest `limit`
    int64_t limit;
} ScoreFilter;

typedef enum {
    VIEW_PLAY_HISTORY,
    VIEW_BEST_SCORES,
    VIEW_STAGE_HISTORY,
    VIEW_COURSE_HISTORY,
    VIEW_TOUR_HISTORY,
} ScoreView;

// All rows are read before any is printed, so a slow reader of the output holds no lock.
typedef struct {
    json_t *columns; // an array of their names
    size_t count;
    Spool *cells; // private
} ScoreRows;

// A new object with a key for each column.
json_t *score_rows_get(const ScoreRows *rows, size_t index);
void score_rows_clear(ScoreRows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScoreRows, score_rows_clear)

// Newest first.
bool scores_view_rows(ScoreDb *scores, ScoreView view, const ScoreFilter *filter, ScoreRows *rows,
                      GError **error);

// The result of one read-only query. A blob becomes hexadecimal, and a repeated column name gets
// ":2", ":3" and so on.
bool scores_query_rows(ScoreDb *scores, const char *sql, ScoreRows *rows, GError **error);

// Totals over the plays that pass, as one object: `plays`, `charts`, `notes` (judged), `cleared`,
// `days`, `hours`, `score_rate`, `mean_error_ms`, `first_played_at`, `last_played_at`, and
// `stage_runs`.
json_t *scores_stats(ScoreDb *scores, const ScoreFilter *filter, GError **error);

// The same filter for PlayRecords, RunRecords and ImportedRecords, newest first.
RecordList *scores_plays(ScoreDb *scores, const ScoreFilter *filter, GError **error);
RecordList *scores_runs(ScoreDb *scores, const ScoreFilter *filter, GError **error);
RecordList *scores_imports(ScoreDb *scores, const ScoreFilter *filter, GError **error);

// For each row of best_scores that passes and has a replay, the unassisted play with the lowest BP.
GPtrArray *scores_cleanest_plays(ScoreDb *scores, const ScoreFilter *filter, GError **error);
