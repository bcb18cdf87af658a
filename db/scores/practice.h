// The practice log: a row for each pass through a practised range, in either game. It is kept
// apart from the plays and runs, and sets no best.
#pragma once

#include "db/scores.h"

typedef struct {
    int64_t id;
    const char *uid;
    int64_t played_at;
    const char *source;

    ChartRecord chart;
    int from_measure, to_measure, speed_percent;
    const char *stage;   // NULL in the rhythm game
    const char *options; // as play_options_to_text() gives them; of a stage, its difficulty
    const char *gauge_type, *lanes, *lane_order; // NULL for a stage

    int64_t score;        // the EX score, or a stage's
    int max_score;        // SCORE_NONE for a stage
    int misses;           // the BP, or the hits taken
    double mean_error_ms; // NAN if unknown
    double gauge;         // at the end; likewise
    bool finished;        // false if the gauge or the ship died
} PassRecord;

void pass_record_free(PassRecord *pass);

// As scores_save_play().
SaveOutcome scores_save_pass(const char *path, const PassRecord *pass);

// The newest `limit` PassRecords of a chart, newest first: on that stage, or with NULL of the
// rhythm game.
GPtrArray *scores_passes(ScoreDb *scores, const char *sha256, const char *stage, int limit,
                         GError **error);
