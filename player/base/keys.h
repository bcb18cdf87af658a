// The keys of both games, and the timestamped key events that every play is made of.
#pragma once

#include "base/modes.h"

// Replays and key config skins hold these numbers, so they are fixed for ever: a new key takes the
// next free one. Those without a name here play lanes; see lane_key().
typedef enum {
    KEY_SCRATCH_BACK = 18, // the turntable's other direction
    KEY_P2_SCRATCH_BACK = 19,
    KEY_LEFT = 20,
    KEY_RIGHT = 21,
    KEY_UP = 22,
    KEY_DOWN = 23,
    KEY_FIRE = 24,
    KEY_FOCUS = 25,
    KEY_BOMB = 26,
    KEY_START = 27,
    KEY_SELECT = 28,
    KEY_LANE_10 = 29, // the keys of LANE_10 and on
    KEY_LAST_LANE = 64,
    KEY_STRIKE = 65,
    KEY_COUNT = 66,
} Key;

typedef struct {
    int64_t time_us; // song time; negative in the lead-in
    Key key;
    bool down;
} KeyEvent;

// For g_array_sort(), which keeps the order of those at one time: the earliest first.
static inline int key_event_order(const void *a, const void *b) {
    int64_t first = ((const KeyEvent *)a)->time_us, second = ((const KeyEvent *)b)->time_us;
    return (first > second) - (first < second);
}

// A lane's name, "S-", "P2-S-", "left" and so on. Reading ignores case.
const char *key_name(Key key);
bool key_from_name(const char *name, Key *key);

// Whether a ship answers to it.
static inline bool key_flies(Key key) {
    return (key >= KEY_LEFT && key <= KEY_BOMB) || key == KEY_STRIKE;
}

// The lane that a key plays, if it plays one.
bool key_to_lane(Key key, Lane *lane);
// The key that plays a lane. Up to LANE_P2_7 it has the lane's number.
Key lane_key(Lane lane);
// The key that turns a turntable the other way.
Key lane_back_key(Lane scratch);

// To the nearest microsecond, saturating far beyond any song.
int64_t seconds_to_us(double seconds);

static inline double us_to_seconds(int64_t time_us) {
    return (double)time_us / 1e6;
}
