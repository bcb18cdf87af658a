#include "history/ranking.h"

enum { YOU = -1 };

void rival_ranking_make(RivalRanking *ranking, const RivalSummaries *summaries,
                        const ChartRivals *rivals, const char *your_name) {
    const RivalScore *order[LIMIT_RIVALS + 1];
    const ChartSummary *mine = rivals->mine;
    RivalScore yours = {.rival = YOU};
    int count = 0;
    if (mine) {
        yours = (RivalScore){YOU, .lamp_rank = mine->lamp_rank, .ex_score = mine->ex_score,
                             .max_ex_score = mine->max_ex_score, .bp = mine->bp};
        order[count++] = &yours;
    }
    // By insertion: they are few, and equals stay in the order of their names, after the player.
    for (int i = 0; i < rivals->count; i++) {
        const RivalScore *score = rivals->scores[i];
        if (!score)
            continue;
        int at = count++;
        for (; at > 0 && rival_score_order(score, order[at - 1]) > 0; at--)
            order[at] = order[at - 1];
        order[at] = score;
    }

    ranking->count = count;
    ranking->your_row = -1;
    for (int i = 0; i < count; i++) {
        const RivalScore *score = order[i];
        bool is_level = i > 0 && rival_score_order(score, order[i - 1]) == 0;
        ranking->rows[i] = (RankingRow){
            .place = is_level ? ranking->rows[i - 1].place : i + 1,
            .name = score->rival == YOU ? your_name : rival_summaries_name(summaries, score->rival),
            .lamp_rank = score->lamp_rank,
            .ex_score = score->ex_score,
            .bp = score->bp,
            .is_you = score->rival == YOU,
            .is_rival = score->rival != YOU,
            .is_verified = score->is_verified,
            .has_replay = score->has_replay,
        };
        if (score->rival == YOU)
            ranking->your_row = i;
    }
}
