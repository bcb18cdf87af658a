// A chart's ranking on the account's server, and the copy of it that is kept for next time.
// Whatever touches a file or the server blocks.
#pragma once

#include "base/modes.h"
#include "history/ranking.h"
#include "tachi/account.h"

#include <jansson.h>
#include <stdatomic.h>

typedef struct {
    int players;   // who have a score on it; none where the server lacks the chart
    int own_place; // 0 if the player has none
    // RankingRows by place: the first hundred, and the player and their rivals wherever they are.
    GArray *rows;
    int64_t fetched_at; // Unix seconds; 0 once it is known to be out of date
} TachiBoard;

void tachi_board_free(TachiBoard *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TachiBoard, tachi_board_free)

// NULL if none is kept.
TachiBoard *tachi_board_load(const TachiAccount *account, const char *sha256);
bool tachi_board_is_fresh(const TachiBoard *board, int64_t now);
// The kept one still shows, but is no longer fresh.
void tachi_board_outdate(const TachiAccount *account, const char *sha256);

// Asks the server, and keeps the answer. `mode` is 7 or 14 keys. On failure, `hold_s` is for how
// long the server should be left alone.
TachiBoard *tachi_board_fetch(const TachiAccount *account, const char *sha256, Mode mode,
                              const atomic_bool *cancelled, int64_t *hold_s, GError **error);

// From an object with the bodies of the server's answers: `top`, and if there are any, `rivals`
// and `own`. NULL if they are not what they should be.
TachiBoard *tachi_board_from_answers(const json_t *answers, int64_t user_id);
