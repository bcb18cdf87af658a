// Judges every stored replay again, and compares the outcome with the stored result.
#pragma once

#include "chart/chart.h"
#include "db/scores/views.h"

typedef struct {
    int plays, runs;     // checked; an imported play has no replay and is not
    GPtrArray *problems; // a sentence for each play or run that does not match
} Verification;

void verification_clear(Verification *verification);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Verification, verification_clear)

// Fails only if the database cannot be read, or is damaged.
bool verify_scores(ScoreDb *scores, const ScoreFilter *filter, Verification *verification,
                   GError **error);

#define VERIFY_NO_DEADLINE INT64_MAX

// Whether one record's replay gives its result on `chart`; if not, the error says what differs.
// Past `deadline_us` of the monotonic clock it gives up, with ERROR_LIMIT.
bool verify_play_record(const PlayRecord *play, const Chart *chart, int64_t deadline_us,
                        GError **error);
bool verify_run_record(const RunRecord *run, const Chart *chart, int64_t deadline_us,
                       GError **error);
