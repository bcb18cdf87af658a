// The player's best on a chart before an attempt, their rival's, and the pacemaker that the attempt
// runs against.
#pragma once

#include "db/scores/rival_summaries.h"
#include "rules/judge.h"

// A replay just after one of its judgements.
typedef struct {
    int64_t time_us;
    Grade grade;
    int32_t error_us;
    int combo;
    double gauge;
    int grades[GRADE_COUNT];
} PaceStep;

// The latest of `steps`, which may be NULL, by that song time; NULL before the first.
const PaceStep *pace_step_at(const GArray *steps, int64_t time_us);

typedef struct {
    const char *name; // NULL if no rival has a score
    RivalScore score; // of a ghost, that of its one play
    // Both NULL unless a verified replay gives that EX score. The first is as a PersonalBest's.
    GArray *ex_by_note, *steps;
    int64_t stopped_us; // when that replay failed or was given up; else JUDGE_FOREVER
    bool is_ghost;
} RivalPace;

typedef struct {
    ChartBests bests;
    // The best replay's EX score once n + 1 notes were judged, as ints. NULL if the best was
    // imported, or there is none.
    GArray *ex_by_note;

    RivalSummaries *rivals; // on this chart; or NULL
    RivalPace rival;
} PersonalBest;

// Leaves `best` as it is if the database cannot be read. Keep it off the frame.
void personal_best_read(PersonalBest *best, ScoreDb *scores, const Chart *chart,
                        const PlayOptions *options);
// After that. The rival is the one of that `name`, or else whoever is just ahead. With a
// `ghost_id`, it is that play of theirs.
void personal_best_read_rival(PersonalBest *best, ScoreDb *scores, const Chart *chart,
                              const PlayOptions *options, const char *name, int64_t ghost_id);
void personal_best_clear(PersonalBest *best);

typedef struct {
    const char *name; // "best", a grade, "MAX", "RATE" or a rival's; NULL when it is off
    int final_score;
    int score; // after as many notes as the player has had
} Pace;

// `choice` is one of the setting play.pacemaker, or a percentage. `best` may be NULL.
Pace pacemaker_pace(const PersonalBest *best, const char *choice, const Totals *totals);
// The same, but a ghost is raced whatever the choice.
Pace pacemaker_target(const PersonalBest *best, const char *choice, const Totals *totals);
