#include "base/keys.h"

#include <glib.h>
#include <math.h>

G_STATIC_ASSERT(KEY_LAST_LANE - KEY_LANE_10 == LANE_COUNT - 1 - LANE_10);

// Of the keys that are not named after a lane.
static const char *const KEY_NAMES[KEY_COUNT] = {
    [KEY_SCRATCH_BACK] = "S-", [KEY_P2_SCRATCH_BACK] = "P2-S-",
    [KEY_LEFT] = "left",       [KEY_RIGHT] = "right",
    [KEY_UP] = "up",           [KEY_DOWN] = "down",
    [KEY_FIRE] = "fire",       [KEY_FOCUS] = "focus",
    [KEY_BOMB] = "bomb",       [KEY_START] = "start",
    [KEY_SELECT] = "select",   [KEY_STRIKE] = "strike",
};

const char *key_name(Key key) {
    Lane lane = LANE_SCRATCH;
    return !KEY_NAMES[key] && key_to_lane(key, &lane) ? lane_name(lane) : KEY_NAMES[key];
}

bool key_from_name(const char *name, Key *key) {
    for (Key each = 0; each < KEY_COUNT; each++) {
        if (g_ascii_strcasecmp(name, key_name(each)) == 0) {
            *key = each;
            return true;
        }
    }
    return false;
}

bool key_to_lane(Key key, Lane *lane) {
    if ((int)key <= LANE_P2_7)
        *lane = (Lane)key;
    else if (key == KEY_SCRATCH_BACK)
        *lane = LANE_SCRATCH;
    else if (key == KEY_P2_SCRATCH_BACK)
        *lane = LANE_P2_SCRATCH;
    else if (key >= KEY_LANE_10 && key <= KEY_LAST_LANE)
        *lane = LANE_10 + (key - KEY_LANE_10);
    else
        return false;
    return true;
}

Key lane_key(Lane lane) {
    return lane <= LANE_P2_7 ? (Key)lane : KEY_LANE_10 + (lane - LANE_10);
}

Key lane_back_key(Lane scratch) {
    return scratch == LANE_SCRATCH ? KEY_SCRATCH_BACK : KEY_P2_SCRATCH_BACK;
}

int64_t seconds_to_us(double seconds) {
    const double far_us = 1e18; // leaves room to add and subtract two such times
    return isnan(seconds) ? 0 : llround(CLAMP(seconds * 1e6, -far_us, far_us));
}
