// What a song list shows of the rivals' scores, for a whole library at once.
#pragma once

#include "base/limits.h"
#include "db/scores/summaries.h"

enum { RIVAL_SCORE_GRADES = 6 };

// One rival's bests on one chart, under one rule set and long-note mode.
typedef struct {
    int rival; // see rival_summaries_name()
    const char *rules, *ln;
    int lamp_rank;
    int ex_score, max_ex_score, bp, max_combo; // each may be SCORE_NONE
    bool is_verified;
    bool has_replay;   // a verified one, though perhaps of a lower score
    const int *grades; // PGREAT to empty POOR, of a verified replay with that EX score; or NULL
} RivalScore;

// A snapshot, independent of the database: threads may share it. NULL is one with no rivals.
typedef struct RivalSummaries RivalSummaries;

// Returns `known`, which may be NULL, if no rival has changed since that was loaded.
RivalSummaries *scores_load_rival_summaries(ScoreDb *scores, RivalSummaries *known, GError **error);
// The same for one chart alone.
RivalSummaries *scores_load_chart_rivals(ScoreDb *scores, const char *sha256, const char *md5,
                                         GError **error);
RivalSummaries *rival_summaries_ref(RivalSummaries *summaries);
void rival_summaries_unref(RivalSummaries *summaries);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RivalSummaries, rival_summaries_unref)

// Rivals are numbered from 0 by name.
int rival_summaries_count(const RivalSummaries *summaries);
const char *rival_summaries_name(const RivalSummaries *summaries, int rival);
// In any letter case; -1 if there is none.
int rival_summaries_index(const RivalSummaries *summaries, const char *name);

// The rivals on one chart, beside the player.
typedef struct {
    const ChartSummary *mine; // or NULL
    int count;                // of all rivals
    // For each: their score under the rules of `mine`, or else their best, or NULL.
    const RivalScore *scores[LIMIT_RIVALS];
} ChartRivals;

// Either hash may be NULL or "". False if no rival has a score.
bool rival_summaries_find(const RivalSummaries *summaries, const char *sha256, const char *md5,
                          const ChartSummary *mine, ChartRivals *rivals);

// The score to measure the player by: that of the rival `chosen`. For -1 it is that of whoever is
// just ahead, or else of the best of them. NULL if there is none.
const RivalScore *chart_rivals_pick(const ChartRivals *rivals, int chosen);

// Above 0 if the rival leads, and below if the player does: by EX score, and then by lamp.
int rival_score_lead(const RivalScore *theirs, const ChartSummary *mine);
// The same between two rivals.
int rival_score_order(const RivalScore *one, const RivalScore *other);
