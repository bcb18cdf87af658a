// What a song list shows of the shmup's runs and tours, for a whole library at once.
#pragma once

#include "db/scores.h"

// In the order of the shmup's Difficulty, which the database does not know.
enum { STAGE_DIFFICULTIES = 3 };
extern const char *const STAGE_DIFFICULTY_NAMES[STAGE_DIFFICULTIES + 1];

// The bests of a stage or a tour at one difficulty, with any ship. Each is kept on its own, and a
// run with no-fail sets none of the first three.
typedef struct {
    int lamp_rank; // 0 for none, then 1 (failed) to 9 (max)
    int grade;     // 0 (F) to 7 (AAA), or SCORE_NONE
    int64_t score; // or SCORE_NONE
    int hits;      // the fewest of a clear, or SCORE_NONE
    int runs;
    int64_t last_played_at; // Unix seconds
    int64_t best_run_id;    // the one that set `score`, to replay; 0 for none, and for a tour
} StageSummary;

// A snapshot, independent of the database: threads may share it. Load a new one after a run.
typedef struct StageSummaries StageSummaries;

StageSummaries *scores_load_stage_summaries(ScoreDb *scores, GError **error);
void stage_summaries_free(StageSummaries *summaries);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StageSummaries, stage_summaries_free)

// `summaries` may be NULL in these. They give NULL for what has never been flown.

// The stage that is generated from a chart with the first seed: an array by difficulty, in which
// `runs` may be 0. Its lamp and grade outlast a change of the generator, but its score and hits are
// those of the stage that was flown last.
const StageSummary *stage_summaries_of_chart(const StageSummaries *summaries, const char *sha256);
// A stage file, by its run_record_stage_hash().
const StageSummary *stage_summaries_of_file(const StageSummaries *summaries, const char *sha256,
                                            const char *stage_hash);
const StageSummary *stage_summaries_of_tour(const StageSummaries *summaries, const char *course_key,
                                            int difficulty);

// One difficulty's, out of such an array or NULL.
const StageSummary *stage_summary_at(const StageSummary *all, int difficulty);
