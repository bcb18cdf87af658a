// Compares groups of notes, such as lanes, on equal terms.
//
// A player has good and bad days, and drifts or tires during a song. Charts lean on some lanes and
// patterns. Pooled over all plays, a lane would take the blame for the days and the passages that
// it happened to be busy in. So notes are compared only with those of the same block: a run of
// notes from one play, short enough for the player's form to be the same throughout.
#pragma once

#include <glib.h>

enum { COMPARISON_MOST_GROUPS = 64 };

// A figure for one note. In an array of them, each block's are together.
typedef struct {
    int block;
    int group;
    float value;
} Reading;

void readings_add(GArray *readings, int block, int group, double value);
// The index after the last of the block that begins at `first`.
guint readings_block_end(const GArray *readings, guint first);

// Sets how far each group lies above the mean, once every block's own level is taken out, and
// returns that mean.
double comparison_effects(const GArray *readings, double effects[COMPARISON_MOST_GROUPS]);

// One group against others, over the blocks that hold both.
typedef struct {
    int notes;            // of the group; if 0, the rest means nothing
    double value, others; // their means
    double error;         // the difference's standard error, allowing for luck that comes in runs
} Contrast;

// `others` has a bit for each group to compare it with.
Contrast comparison_contrast(const GArray *readings, int group, guint64 others);
