// How likely the player is to earn an easy, a normal and a hard clear on each chart of the library
// and of the tables. docs/coach.md gives the model, and ladder.h its statistics.
//
// Each table is a ladder, and so are each key mode's #PLAYLEVELs and densities, for the charts
// outside the tables. Chances never change, so threads may share them.
#pragma once

#include "db/scores/summaries.h"
#include "library/ladder.h"
#include "library/library_config.h"
#include "library/table.h"

enum { CHANCES_LEAST_LAMPS = 8 }; // on a ladder, for its chances to be shown

extern const char *const GOAL_NAMES[GOAL_COUNT]; // those of the lamps

// The ChartSummary.lamp_rank that reaches a goal.
static inline int goal_lamp_rank(Goal goal) {
    return 3 + (int)goal;
}

typedef struct {
    const char *sha256, *md5; // "" where no table and no chart of the library gives it
    const TableEntry *entry;  // in the first table that lists it; or NULL
    const TableLevel *level;  // likewise
    const ChartSummary *best; // or NULL

    bool is_known;           // if not, there is too little data, and the rest is mostly the prior
    float goals[GOAL_COUNT]; // 0 to 1, never rising; 1 for a lamp that is earned
    float usual[GOAL_COUNT]; // for a chart like it that has not been played
    float freshness;         // what its score weighs: 1 for the latest, down to a tenth; 0 for none
} ChartChances;

// The first goal that a chart's lamp falls short of, or GOAL_COUNT.
Goal chart_chances_next_goal(const ChartChances *chart);

// A lamp that a stored replay came close to.
typedef struct {
    char *sha256;
    char *words; // "3 misses from hard"
    int lamp_rank;
    int notes_short; // 0: that very play would have earned it on the right gauge
} NearLamp;

void near_lamp_free(void *near_lamp);

typedef struct Chances Chances;

// Borrows all three; `summaries` may be NULL. `now` is in Unix seconds. With 70,000 charts and a
// dozen tables it takes a tenth of a second.
Chances *chances_new(const Catalog *catalog, const GPtrArray *tables,
                     const ScoreSummaries *summaries, int64_t now);
// As they stand now, and with what the latest replays say, which takes some tens of milliseconds.
Chances *chances_load(const LibraryConfig *config, const Catalog *catalog, const GPtrArray *tables,
                      const ScoreSummaries *summaries);
Chances *chances_ref(Chances *chances);
void chances_unref(Chances *chances);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chances, chances_unref)

// Of one of the catalog's charts.
const ChartChances *chances_of_chart(const Chances *chances, const LibraryChart *chart);
// NULL for a course's chart that is neither in the library nor in any table's levels.
const ChartChances *chances_of_entry(const Chances *chances, const TableEntry *entry);
// The ChartChances of the tables' levels, in their order, each chart once.
const GPtrArray *chances_of_tables(const Chances *chances);

// The NearLamps that chances_load() heeded, the closest first; or NULL.
const GPtrArray *chances_near_lamps(const Chances *chances);

// Of passing it on the course gauge. NAN with too little data on any of its charts.
double chances_of_course(const Chances *chances, const TableCourse *course);

// The level at which the player's chances are even, on the table that they play most or else on the
// #PLAYLEVELs of their main key mode.
typedef struct {
    const char *scale; // "Satellite", "7k"; NULL with too little data. It lasts as the Chances do
    double levels[GOAL_COUNT];
    char labels[GOAL_COUNT][48]; // "sl5.3", ">sl12"
} Skill;

Skill chances_skill(const Chances *chances);

// A chart's bests as they once stood. Of `best` only the lamp, the BP, the maximum EX score and the
// last play are read.
typedef struct {
    const char *sha256, *md5; // either may be NULL
    ChartSummary best;
} PastBest;

// The skill that those PastBests show, on the same scale as today's.
Skill chances_past_skill(const Chances *chances, const GArray *past_bests);
