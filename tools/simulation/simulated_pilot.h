// Shmup players of several skills, and what they hear.
#pragma once

#include "base/rng.h"
#include "session/song_sounds.h"
#include "shmup/shmup.h"

typedef enum {
    STRIKES_NONE,
    STRIKES_NOTES, // each one, give or take the spread
    STRIKES_MASHED,
} StrikeHabit;

typedef struct {
    const GArray *path; // KeyEvents that move the ship; NULL to wander about blindly
    StrikeHabit habit;
    double spread_ms;  // the standard deviation of their timing
    double per_second; // of mashing
    uint64_t seed;
} SimulatedPilot;

// The KeyEvents of a run with fire held.
GArray *simulated_pilot_keys(const StagePlan *plan, SimulatedPilot pilot);

// `options` may be NULL.
ShmupResult simulated_pilot_fly(const StagePlan *plan, const ShmupOptions *options,
                                SimulatedPilot pilot);

// The longest that such a run's field holds nothing while a boss is broken, in beats.
double simulated_pilot_empty_beats(const StagePlan *plan, SimulatedPilot pilot);

// The left channel of the song as it sounds with these keys, in floats, for at most `seconds`.
// NULL keys give the chart's own perfect play.
GArray *simulated_recording(const StagePlan *plan, const SongSounds *sounds, const GArray *keys,
                            double seconds);

typedef struct {
    double largest_gap;    // between two samples
    double highs_db;       // the change in level, with each frequency weighed by its height
    double quietest_share; // of the level, in the worst tenth of a second that has sound
} RecordingChange;

RecordingChange recording_compare(const GArray *before, const GArray *after);

// Flies the stage once, wandering and striking loosely, and stores it in the scores.db at `path`,
// as a live run that ended at `time`.
void simulated_run(const char *path, const StagePlan *plan, bool no_fail, int64_t time, Rng *rng);
