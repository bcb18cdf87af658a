#include "base/keys.h"

#include "base/text.h"

#include <math.h>

static const char *const KEY_NAMES[KEY_COUNT] = {
    "S",    "1",     "2",    "3",    "4",    "5",     "6",    "7",     "8",     "9",
    "P2-S", "P2-1",  "P2-2", "P2-3", "P2-4", "P2-5",  "P2-6", "P2-7",  "S-",    "P2-S-",
    "left", "right", "up",   "down", "fire", "focus", "bomb", "start", "select"};

static const char *const MODE_NAMES[MODE_COUNT] = {"5k", "7k", "9k", "10k", "14k"};

const char *lane_name(Lane lane) {
    return KEY_NAMES[lane];
}

bool lane_is_scratch(Lane lane) {
    return lane == LANE_SCRATCH || lane == LANE_P2_SCRATCH;
}

const char *key_name(Key key) {
    return KEY_NAMES[key];
}

bool key_from_name(const char *name, Key *key) {
    int index = text_index(name, KEY_NAMES, KEY_COUNT);
    if (index >= 0)
        *key = (Key)index;
    return index >= 0;
}

bool key_to_lane(Key key, Lane *lane) {
    if (key == KEY_SCRATCH_BACK)
        *lane = LANE_SCRATCH;
    else if (key == KEY_P2_SCRATCH_BACK)
        *lane = LANE_P2_SCRATCH;
    else if ((int)key < LANE_COUNT)
        *lane = (Lane)key;
    else
        return false;
    return true;
}

const char *mode_name(Mode mode) {
    return MODE_NAMES[mode];
}

bool mode_from_name(const char *name, Mode *mode) {
    int index = text_index(name, MODE_NAMES, MODE_COUNT);
    if (index >= 0)
        *mode = (Mode)index;
    return index >= 0;
}

int mode_keys_per_side(Mode mode) {
    static const int KEYS[MODE_COUNT] = {
        [MODE_5K] = 5, [MODE_7K] = 7, [MODE_9K] = 9, [MODE_10K] = 5, [MODE_14K] = 7};
    return KEYS[mode];
}

int mode_sides(Mode mode) {
    return mode == MODE_10K || mode == MODE_14K ? 2 : 1;
}

bool mode_has_lane(Mode mode, Lane lane) {
    int side = (int)lane / LANE_P2_SCRATCH, key = (int)lane % LANE_P2_SCRATCH;
    if (side >= mode_sides(mode))
        return false;
    return key == 0 ? mode != MODE_9K : key <= mode_keys_per_side(mode);
}

int64_t seconds_to_us(double seconds) {
    const double far_us = 1e18; // leaves room to add and subtract two such times
    return isnan(seconds) ? 0 : llround(CLAMP(seconds * 1e6, -far_us, far_us));
}
