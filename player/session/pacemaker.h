// The player's best on a chart before an attempt, and the pacemaker that the attempt runs against.
#pragma once

#include "db/scores.h"
#include "rules/judge.h"

typedef struct {
    ChartBests bests;
    // The best replay's EX score once n + 1 notes were judged, as ints. NULL if the best was
    // imported, or there is none.
    GArray *ex_by_note;
} PersonalBest;

// Leaves `best` as it is if the database cannot be read. Keep it off the frame.
void personal_best_read(PersonalBest *best, ScoreDb *scores, const Chart *chart,
                        const PlayOptions *options);
void personal_best_clear(PersonalBest *best);

typedef struct {
    const char *name; // "best", a grade, "MAX" or "RATE"; NULL when the pacemaker is off
    int final_score;
    int score; // after as many notes as the player has had
} Pace;

// `choice` is one of the setting play.pacemaker, or a percentage. `best` may be NULL.
Pace pacemaker_pace(const PersonalBest *best, const char *choice, const Totals *totals);
