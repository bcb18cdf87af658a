// Lanes, key modes and the timestamped key events that every play is made of. Replays store
// these numbers: add to the ends, and never renumber.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Key n of side 1 is lane n; key n of side 2 is LANE_P2_SCRATCH + n.
typedef enum {
    LANE_SCRATCH = 0,
    LANE_1 = 1,
    LANE_9 = 9,
    LANE_P2_SCRATCH = 10,
    LANE_P2_1 = 11,
    LANE_P2_7 = 17,
    LANE_COUNT = 18,
} Lane;

typedef enum { MODE_5K, MODE_7K, MODE_9K, MODE_10K, MODE_14K, MODE_COUNT } Mode;

// A key below LANE_COUNT is that lane's: `(Key)lane`.
typedef enum {
    KEY_SCRATCH_BACK = LANE_COUNT, // the turntable's other direction
    KEY_P2_SCRATCH_BACK,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_FIRE,
    KEY_FOCUS,
    KEY_BOMB,
    KEY_START,
    KEY_SELECT,
    KEY_COUNT,
} Key;

typedef struct {
    int64_t time_us; // song time; negative in the lead-in
    Key key;
    bool down;
} KeyEvent;

// "1" to "9", "S", "P2-1" to "P2-7", "P2-S".
const char *lane_name(Lane lane);
bool lane_is_scratch(Lane lane);

// A lane's name, "S-", "P2-S-", "left" and so on. Reading ignores case.
const char *key_name(Key key);
bool key_from_name(const char *name, Key *key);

// The lane that a key plays, if it plays one.
bool key_to_lane(Key key, Lane *lane);

// "5k", "7k", "9k", "10k", "14k". Reading ignores case.
const char *mode_name(Mode mode);
bool mode_from_name(const char *name, Mode *mode);

int mode_keys_per_side(Mode mode); // 5, 7 or 9, without the scratch
int mode_sides(Mode mode);         // 1 or 2
bool mode_has_lane(Mode mode, Lane lane);

// To the nearest microsecond, saturating far beyond any song.
int64_t seconds_to_us(double seconds);

static inline double us_to_seconds(int64_t time_us) {
    return (double)time_us / 1e6;
}
