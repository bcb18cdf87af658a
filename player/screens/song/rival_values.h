// Other players as the values of rival_names.h. The values borrow from what they are given, and
// nothing here allocates.
#pragma once

#include "app/app.h"
#include "app/screen.h"
#include "history/ranking.h"
#include "screens/song/player_names.h"
#include "session/pacemaker.h"
#include "session/request.h"

// `name` and `score` may be NULL.
void rival_values_set_rival(SkinValue *values, const char *name, const RivalScore *score);
// The same for a play's rival, with their replay as it stands at that song time. `best` may be
// NULL.
void rival_values_set_pace(SkinValue *values, const PersonalBest *best, int64_t time_us);

// Whose replay a session shows, and the name that the player shares under.
void rival_values_set_names(SkinValue *values, const SessionRequest *request,
                            const Settings *settings);

void rival_values_set_rivals(SkinValue *values, const RivalRanking *ranking);

enum { MOST_NEARBY_ROWS = 24 };

// What a screen keeps of a server's ranking between frames. It starts zeroed.
typedef struct {
    guint chart_hash;
    RankingState state;
    int64_t asked_us, changed_us;
    RankingRow nearby[MOST_NEARBY_ROWS];

    // Of the ten rows that scroll.
    int first_row, last_first_row;
    bool follows_you; // until they are scrolled
} RankingWatch;

// Takes a press or drag of RANKING_SET_SCROLL, and passes over anything else.
void ranking_watch_drag(RankingWatch *watch, const MouseEvent *event);
void ranking_watch_scroll(RankingWatch *watch, int rows_down);

// Sets that of the chart, or none for NULL, and asks the server for it if need be.
void ranking_values_follow(SkinValue *values, RankingWatch *watch, App *app, const char *sha256,
                           Mode mode);
