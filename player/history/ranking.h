// A chart's ranking as song select and the result show it: the player among their rivals, or a
// server's leaderboard. It is plain data, and its texts are borrowed.
#pragma once

#include "db/scores/rival_summaries.h"

enum { RANKING_LAMP_RANKS = 10 }; // 0 for no lamp, then 1 (failed) to 9 (max)

typedef struct {
    int place;        // from 1; equal scores share one
    const char *name; // a stranger's text
    int lamp_rank;
    int ex_score, bp; // each may be SCORE_NONE
    bool is_you, is_rival;
    bool is_verified; // its replay was judged here
    bool has_replay;
} RankingRow;

typedef enum {
    RANKING_OFF, // there is none to ask for
    RANKING_LOADING,
    RANKING_READY, // also with no rows, where nobody has played the chart
    RANKING_FAILED,
} RankingState;

// All zeros is RANKING_OFF.
typedef struct {
    RankingState state;
    bool is_linked;         // the player has an account there, whatever chart is looked at
    const char *source;     // the server's name
    const char *your_name;  // on that server
    const RankingRow *rows; // by place; there may be gaps
    size_t row_count;
    int players;               // in all, listed or not
    int place, previous_place; // the player's, now and before this play; 0 for none
} Ranking;

// The player and those of their rivals who have a score on one chart.
typedef struct {
    RankingRow rows[LIMIT_RIVALS + 1];
    int count;
    int your_row; // -1 if the player has no score
} RivalRanking;

// It borrows the names from `summaries`, and `your_name`.
void rival_ranking_make(RivalRanking *ranking, const RivalSummaries *summaries,
                        const ChartRivals *rivals, const char *your_name);
