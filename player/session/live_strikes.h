// The shmup's live keys, which come here from the thread that reads them, so that a strike sounds
// with no wait for a frame. A second striker judges them behind a lock. The game then takes the
// keys with the very times that this one gave them, so the two cannot disagree.
#pragma once

#include "session/soundtrack.h"
#include "shmup/striker.h"

typedef struct LiveStrikes LiveStrikes;

// Borrows both. All but live_strikes_take() is for the track's thread.
LiveStrikes *live_strikes_new(const Chart *chart, const Soundtrack *track);
void live_strikes_free(LiveStrikes *live);

// Takes no keys, and lets go of the plan, until it is told to go on.
void live_strikes_halt(LiveStrikes *live);
// Goes on from a run's striker, after that run has had `count` keys.
void live_strikes_go_on(LiveStrikes *live, Striker striker, const KeyEvent *keys, size_t count);

// As live_keys_follow_track().
void live_strikes_follow_track(LiveStrikes *live);

// Any thread. Keys count only while the track is audible, and presses not in a pause.
void live_strikes_take(LiveStrikes *live, Key key, bool down, int64_t system_us);

// The KeyEvents since the last call, which last until the next. No later one is before `time_us`.
const GArray *live_strikes_drain(LiveStrikes *live, int64_t time_us);
