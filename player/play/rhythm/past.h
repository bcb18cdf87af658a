// What the player had done on a chart before an attempt, and the pacemaker that runs against it.
#pragma once

#include "db/scores.h"
#include "rules/judge.h"

typedef struct {
    ChartBests bests;
    // The best replay's EX score once n + 1 notes were judged, as ints. NULL if the best was
    // imported, or there is none.
    GArray *best_run;
} Past;

// Reads scores.db, so keep it off the frame. With no database, or a broken one, the chart has
// never been played.
Past *past_load(const Sheet *sheet);
void past_free(Past *past);

typedef struct {
    const char *name; // "best", "A", "AA" or "AAA"; NULL when the pacemaker is off
    int final_score;
    int score; // after as many notes as the player has had
} Pace;

// `choice` is the setting play.pacemaker. `past` may be NULL.
Pace past_pace(const Past *past, const char *choice, const Totals *totals);
