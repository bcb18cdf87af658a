// Lamps, BP and score rate by level over time: by the levels of the player's difficulty tables,
// which the caller hands in, and by the charts' own #PLAYLEVEL.
#pragma once

#include "history/timeline.h"

#include <stdatomic.h>

enum { LEVEL_MOST_POINTS = 12 };

// How a level stood at the end of one day. A chart counts with its bests under any rules.
typedef struct {
    int64_t time;
    int lamps[LAMP_COUNT]; // charts whose best lamp this is
    int cleared;           // those at easy or better
    double score_rate;     // the mean best, in percent, over the charts that have one; or NAN
    double bp;             // likewise
} LevelPoint;

typedef struct {
    char *table;    // "Satellite"; for #PLAYLEVEL, "7k levels"
    char *name;     // "sl3"
    int charts;     // in the table, played or not; for #PLAYLEVEL, those with a score
    GArray *points; // LevelPoint, for days across the date span; the last has every score
} Level;

typedef struct {
    GPtrArray *list;     // Level, in the order added
    Level *all;          // every chart with a score
    GHashTable *members; // private
} Levels;

Levels *levels_new(void);
void levels_free(Levels *levels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Levels, levels_free)

// Adds a level of a table, and a chart to it. Either hash may be NULL or "".
Level *levels_add(Levels *levels, const char *table, const char *name);
void levels_add_chart(Levels *levels, Level *level, const char *sha256, const char *md5);

// Adds the #PLAYLEVEL levels, gives every level its points, and frees those without a lamp. Call it
// once.
void levels_measure(Levels *levels, const Timeline *timeline);

// The days across a timeline's dates on which points are taken: at least one, the oldest first.
typedef struct {
    int64_t ends[LEVEL_MOST_POINTS]; // Unix seconds; 0 where nothing has a date
    int count;
} LevelDays;

LevelDays level_days_of(const Timeline *timeline);
// Takes the timeline's entry at `next`, and moves that on, while there is one that counts by `day`.
bool level_days_take(const LevelDays *days, int day, const Timeline *timeline, size_t *next,
                     TimelineEntry *entry);

enum { SKILL_GAUGES = 3 }; // easy, normal and hard

// The levels at which the player's chances were even at the end of one of those days.
typedef struct {
    int64_t time;
    double levels[SKILL_GAUGES];
    char labels[SKILL_GAUGES][48]; // "sl5.3"
} SkillPoint;

typedef struct {
    char scale[160]; // "Satellite"
    int count;       // the days with too little data are left out
    SkillPoint points[LEVEL_MOST_POINTS];
} SkillCurve;

// The caller hands this in, as it does the tables. Free the curve with g_free(). It is NULL once
// `cancelled` is set, which may itself be NULL.
typedef SkillCurve *SkillReader(ScoreDb *scores, const Timeline *timeline,
                                const atomic_bool *cancelled);

// The newest point, and how many charts have a lamp there.
LevelPoint level_now(const Level *level);
int level_point_played(LevelPoint point);
