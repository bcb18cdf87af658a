// A run that has been flown once from end to end, so that any moment of it is at hand at once.
#pragma once

#include "shmup/shmup.h"

#include <stdatomic.h>

// What there was at one of a run's evenly spaced moments.
typedef struct {
    Point ship; // in the field
    size_t bullet_count;
    bool is_hit; // since the one before
} FlightSample;

// Read the fields freely.
typedef struct {
    int64_t start_us, end_us;
    GArray *samples; // FlightSample, from `start_us` on
    int64_t sample_gap_us;
    size_t most_bullets;
    Diagnostics *problems; // if the stage broke down as it ran
    Shmup *run;            // where flight_seek() left it

    GArray *keys;
    guint next_key;
    GArray *checkpoints;
} Flight;

// Borrows `plan`, and keeps a reference to `keys`, an array of KeyEvent. The ship cannot be
// destroyed. It takes a while, unless `*cancelled` is set.
Flight *flight_new(const StagePlan *plan, GArray *keys, const atomic_bool *cancelled);
// Takes NULL.
void flight_free(Flight *flight);

// Forwards or back: `run` is then exactly as if it had been played to that time.
void flight_seek(Flight *flight, int64_t time_us);

// The index of the last sample at or before a time, or of the first.
guint flight_sample_at(const Flight *flight, int64_t time_us);
