// Lanes, and the table of key modes that says which lanes a chart has.
//
// Packed charts, library.db and skins hold these numbers, so they are fixed for ever: a new lane or
// mode takes the next free one. A lane's number says nothing of its place. Ask lane_side() and
// lane_number(), and mode_lanes() for the order.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// ---- Lanes ----

// Between two named ends the numbers run on: key 3 is LANE_1 + 2.
typedef enum {
    LANE_SCRATCH = 0,
    LANE_1 = 1,
    LANE_9 = 9,
    LANE_P2_SCRATCH = 10,
    LANE_P2_1 = 11,
    LANE_P2_7 = 17,
    // Only the keyboard modes have the rest.
    LANE_10 = 18,
    LANE_WHEEL_UP = 33, // named 25
    LANE_WHEEL_DOWN = 34,
    LANE_P2_8 = 35,
    LANE_P2_WHEEL_UP = 52,
    LANE_P2_WHEEL_DOWN = 53,
    LANE_COUNT = 54,
} Lane;

// The lanes below this are all that a BMS file or an LR2 skin can name.
#define BMS_LANE_COUNT 18

typedef uint64_t LaneSet; // of lane_bit()s

static inline LaneSet lane_bit(Lane lane) {
    return (LaneSet)1 << lane;
}

// "S" and "1" to "26", and the same after "P2-".
const char *lane_name(Lane lane);
int lane_side(Lane lane);   // 0 or 1
int lane_number(Lane lane); // as in its name; 0 for a turntable
Lane lane_at(int side, int number);

bool lane_is_scratch(Lane lane);
bool lane_is_wheel(Lane lane); // one direction of a pitch wheel
bool lane_is_key(Lane lane);   // neither

// ---- Modes ----

typedef enum {
    MODE_5K = 0,
    MODE_7K = 1,
    MODE_9K = 2,
    MODE_10K = 3,
    MODE_14K = 4,
    MODE_24K = 5,
    MODE_48K = 6,
    MODE_COUNT = 7,
    // Only in lists, for a chart of any other mode; see chart_listed_mode(). It has no lanes.
    MODE_UNSUPPORTED = 31,
} Mode;

// A single and a double mode of one family share their windows, gauges and look.
typedef enum { FAMILY_5K, FAMILY_7K, FAMILY_9K, FAMILY_KEYBOARD, FAMILY_COUNT } ModeFamily;

typedef struct {
    const char *name;       // "7k"
    const char *bmson_hint; // "beat-7k"
    int foreign_number;     // in LR2's and beatoraja's databases
    ModeFamily family;
    int sides;
    // Of each side:
    int keys;
    uint32_t black_keys; // bit n is key n
    bool has_turntable;
    bool has_wheel; // two lanes after the keys

    bool prefers_beatoraja; // its rules are the default, in place of LR2's
} ModeInfo;

const ModeInfo *mode_info(Mode mode);

// Reading ignores case, and never gives MODE_UNSUPPORTED.
const char *mode_name(Mode mode);
bool mode_from_name(const char *name, Mode *mode);
// For a message: "5k, 7k, ... or 48k". Free with g_free().
char *mode_names_text(void);

int mode_keys_per_side(Mode mode); // without a turntable or a wheel
int mode_sides(Mode mode);
bool mode_has_lane(Mode mode, Lane lane);
bool mode_key_is_black(Mode mode, Lane lane);

// Lists its lanes in order, and says how many. Turntables stand at the outer ends.
size_t mode_lanes(Mode mode, Lane lanes[LANE_COUNT]);
// All its lanes are below this, so a loop that runs every frame can stop there.
Lane mode_lanes_end(Mode mode);
