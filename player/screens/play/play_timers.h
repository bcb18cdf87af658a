// The timers that judgements and keys start, and the latest judgement's values. They run on the
// screen's clock, so that a flash still fades when the song stops, but each starts at the exact
// song time of its cause, so that a frame looks the same at any frame rate.
#pragma once

#include "rules/judge.h"
#include "screens/play/play_names.h"

// One instant on both clocks.
typedef struct {
    double scene_s;
    int64_t song_us;
    double speed; // song time per screen time
} PlayInstant;

typedef struct {
    double started_s[PLAY_NAME_COUNT]; // on the screen's clock; NAN while off
    size_t judgements_seen;
    double gauge;
    int64_t key_changed_us[LANE_COUNT]; // as last seen in the judge
    double points_from, points_to, points_changed_s;
} PlayTimers;

// Stops them all, and clears the values that they set.
void play_timers_reset(PlayTimers *timers, SkinValue *values);

void play_timers_start(PlayTimers *timers, int name, double scene_s);
// Since it started; NAN while it is off.
double play_timers_seconds(const PlayTimers *timers, int name, double scene_s);

// A key that the judge does not hear: START, SELECT, or a lane's before the song starts.
void play_timers_key(PlayTimers *timers, Key key, bool down, double scene_s);

// Takes in what the judge has done since the last call, and writes every timer into `values`.
// Call it after score_values_update().
void play_timers_update(PlayTimers *timers, const Judge *judge, PlayInstant now, SkinValue *values);
