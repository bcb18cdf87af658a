// A player made of random numbers, with whatever habits a test gives it, and charts for it to
// play. Its keys go through the real judge, so its plays verify and replay like any other.
#pragma once

#include "base/rng.h"
#include "db/scores.h"
#include "rules/judge.h"

// All zeros is a perfect player.
typedef struct {
    double spread_ms;
    double bias_ms;
    double lane_bias_ms[LANE_COUNT];
    double lane_spread_ms[LANE_COUNT]; // on top of `spread_ms`
    double miss_chance;
    double strain;    // how much worse both get for each note a second beyond 8
    int weak_measure; // 0 for none
    double weak_measure_miss_chance;
    double gives_up_at;    // as a share of the song; 0 plays to the end
    double lets_go_at;     // likewise, but only stops pressing
    double drift_ms;       // added to the bias little by little, all of it by the last note
    double fatigue;        // how much worse both have got by then
    double stumble_chance; // for each measure, that most of it is missed
    double chord_spread_ms, jack_spread_ms, hold_spread_ms; // on top of `spread_ms`
    double shape_spread_ms;
    LaneSet shape;            // likewise, where all these lanes are struck together
    double release_spread_ms; // at the end of a CN or HCN
} Habits;

typedef struct {
    const char *title, *artist;
    int level; // 1 to 12, which sets how dense it is
    int measures;
    uint64_t seed;
} ChartRecipe;

// Seven keys with chords, jacks, scratches and long notes, as BMS text and parsed.
char *simulated_chart_text(ChartRecipe recipe);
Chart *simulated_chart(ChartRecipe recipe);

// What a chart is heavy on, from one measure to its end. All zeros is nothing.
typedef struct {
    int from_measure;
    unsigned lanes; // a bit for each key from 1 to 7; nine notes in ten go to these
    bool chords, scratches, holds, notes;
} Leaning;

Chart *simulated_leaning_chart(ChartRecipe recipe, Leaning leaning);
char *simulated_leaning_chart_text(ChartRecipe recipe, Leaning leaning);

// The keys of one attempt, in time order.
GArray *simulated_keys(const Sheet *sheet, const Habits *habits, Rng *rng);

// Plays the chart once and stores it as a live play that ended at `time`. Returns its lamp.
Lamp simulated_play(ScoreDb *scores, const Chart *chart, const PlayOptions *options,
                    const Habits *habits, int64_t time, Rng *rng);

// From the normal distribution with mean 0 and deviation 1.
double normal_deviate(Rng *rng);
