// What a song list shows of the scores, for a whole library at once.
#pragma once

#include "db/scores.h"

enum { SUMMARY_LAMP_DAYS = 30 };

// A chart's best lamp over all rule sets, long-note modes and imports. The other bests are those
// under the same rules as that lamp, since scores under different rules do not compare.
typedef struct {
    const char *lamp;   // or NULL
    int lamp_rank;      // 0 for none, then 1 (failed) to 9 (max)
    const char *origin; // of the lamp: "beatfall", "lr2" or "beatoraja"
    const char *rules;
    const char *ln;
    int ex_score, max_ex_score, bp, max_combo; // each may be SCORE_NONE
    int plays;                                 // under any rules
    int64_t last_played_at;                    // likewise; Unix seconds, or 0
    int64_t
        lamp_earned_at; // if that was by a play in the last SUMMARY_LAMP_DAYS; else earlier or 0
    bool has_replay;    // of a play that set a best, under any rules
    const char *title;  // or NULL
} ChartSummary;

// The static name of a `lamp_rank`; NULL for 0.
const char *lamp_name_of_rank(int64_t rank);

// A snapshot, independent of the database: threads may share it. Load a new one after a play.
typedef struct ScoreSummaries ScoreSummaries;

ScoreSummaries *scores_load_summaries(ScoreDb *scores, GError **error);
void score_summaries_free(ScoreSummaries *summaries);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScoreSummaries, score_summaries_free)

// Two hash look-ups. Either hash may be NULL or "". NULL if the chart has no score.
const ChartSummary *score_summaries_find(const ScoreSummaries *summaries, const char *sha256,
                                         const char *md5);

// Sums over stored plays.
typedef struct {
    int64_t plays, clears; // an assisted clear is none
    double seconds;        // of song; imported plays have none
    int64_t grades[6];     // PGREAT to POOR, then empty POOR
} PlaySums;

// Of one chart, or of all for NULL. It reads every one of those plays.
bool scores_sum_plays(ScoreDb *scores, const char *sha256, PlaySums *sums, GError **error);

// The unassisted play of a chart with the highest EX score under these rules, or 0.
int64_t scores_best_play_id(ScoreDb *scores, const char *sha256, const char *rules, const char *ln);

// The latest play of each of the `limit` charts played most lately, as PlayRecords without their
// blobs, newest first.
GPtrArray *scores_recent_plays(ScoreDb *scores, int limit, GError **error);

// The attempts at one course, or at all for NULL, as CourseRecords. The best comes first: by
// lamp, then charts cleared, then EX score. One that was left without hitting a note is none.
GPtrArray *scores_course_results(ScoreDb *scores, const char *course_key, GError **error);

// Tells the database of charts that have appeared, each with both hashes: imported scores get
// their other hash and their title, and LR2's join the rest. Charts without scores are passed
// over, and it writes only if there is something to learn.
bool scores_identify_charts(ScoreDb *scores, const ChartRecord *charts, size_t count,
                            GError **error);

// The charts that have no title, as ChartRecords with only their hashes. The array owns them.
GPtrArray *scores_untitled_charts(ScoreDb *scores, GError **error);

// By SHA-256, how many notes beatoraja counted in scores that are filed under LN. It files there
// the charts that fix their long-note type too, until one is identified with its `fixed_ln`.
GHashTable *scores_imported_ln_notes(ScoreDb *scores, GError **error);
