// The keys and the two-key chords that cost a player accuracy, and what a lane order does to them.
//
// As with findings, a weakness must be large, and far beyond chance, against the notes of the same
// kind around it. A player who has none gets no rating, and no worst or kindest order.
#pragma once

#include "db/scores.h"
#include "rules/sheet.h"

#include <stdatomic.h>

enum { HANDS_RECENT_PLAYS = 100, HANDS_MOST_WEAKNESSES = 6 };

typedef struct {
    Lane lane, other; // struck together, on one side; the same for one key
    double points;    // of score rate, that each such note loses
    int notes;        // that it rests on
} Weakness;

// Plain data. All zeros is a player of whom nothing is known.
typedef struct {
    Mode mode;
    int count;
    Weakness weaknesses[HANDS_MOST_WEAKNESSES]; // the clearest first
} Hands;

// Judges the latest plays in that mode again, in a few milliseconds each: keep it off the frame.
// Scores that cannot be read, or NULL, show no weakness. `cancelled` may be NULL.
Hands hands_load(ScoreDb *scores, Mode mode, const atomic_bool *cancelled);

// "key 6", "keys 2+3". Free with g_free().
char *weakness_label(const Weakness *weakness);

typedef struct {
    double kindness;        // the share of all orders that are harder on these hands, 0 to 1
    const Weakness *cause;  // the one that this order loads most, or spares most, against the usual
    int notes, usual_notes; // on `cause`: in this order, and in the mean of all
} OrderRating;

// Rates the order that the sheet was dealt. False if all orders are alike for these hands, or the
// keys were not moved as whole lanes.
bool hands_rate_order(const Hands *hands, const Sheet *sheet, OrderRating *rating);

// The orders, for play_options_fix_order(), that put the most and the least of the chart on the
// weaknesses. The practice range and the flip of `options` count, and their lanes do not. False if
// all orders are alike. It takes about a millisecond.
bool hands_choose_orders(const Hands *hands, const Chart *chart, const PlayOptions *options,
                         LaneOrder *worst, LaneOrder *kindest);
