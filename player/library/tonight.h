// What to play tonight: a few warm-ups, the likeliest new lamps, charts that train the player's
// weaknesses, and old bests that are now within reach.
#pragma once

#include "chart/chart.h"
#include "library/chances.h"

typedef struct {
    char *words;                                             // "Jacks cost you accuracy"
    void *subject;                                           // for g_free()
    enum { WEAK_OTHER, WEAK_SCRATCH, WEAK_LONG_NOTES } kind; // the library has counted the last two
} TrainingAim;

enum { MOST_TRAINING_AIMS = 3 };

// The weaknesses that the latest replays show. The library is handed them because it judges no
// replay itself.
typedef struct ReplayAdvice {
    TrainingAim aims[MOST_TRAINING_AIMS]; // the clearest first
    int aim_count;
    // The share of a chart's notes, 0 to 1, that are of an aim's subject.
    double (*measure)(const void *subject, const Chart *chart);
} ReplayAdvice;

// In the order of the evening.
typedef enum { PICK_WARM_UP, PICK_NEW_LAMP, PICK_TRAINING, PICK_OLD_BEST, PICK_KINDS } PickKind;

extern const char *const PICK_KIND_NAMES[PICK_KINDS]; // "warm_up"

typedef struct {
    const LibraryChart *chart;
    PickKind kind;
    char *reason;  // translated
    int lamp_rank; // that it is there for, or 0
} Pick;

// The Picks: none with too little data, and other ones on another day. It reads replays and up to a
// hundred charts: keep it off the frame. `now` is in Unix seconds.
GArray *tonight_plan(const LibraryConfig *config, const Catalog *catalog, const Chances *chances,
                     int64_t now);
