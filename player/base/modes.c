#include "base/modes.h"

#include <glib.h>

enum { WHEEL_UP_NUMBER = 25, WHEEL_LANES = 2 };

#define EVEN_KEYS 0x154U
#define OCTAVE (1U << 2 | 1U << 4 | 1U << 7 | 1U << 9 | 1U << 11)
#define TWO_OCTAVES (OCTAVE | OCTAVE << 12)

// clang-format off
static const ModeInfo MODES[MODE_COUNT] = {
    [MODE_5K] =  {"5k",  "beat-5k",  .foreign_number = 5,  .family = FAMILY_5K,
                  .sides = 1, .keys = 5,  .black_keys = EVEN_KEYS, .has_turntable = true},
    [MODE_7K] =  {"7k",  "beat-7k",  .foreign_number = 7,  .family = FAMILY_7K,
                  .sides = 1, .keys = 7,  .black_keys = EVEN_KEYS, .has_turntable = true},
    [MODE_9K] =  {"9k",  "popn-9k",  .foreign_number = 9,  .family = FAMILY_9K,
                  .sides = 1, .keys = 9,  .black_keys = EVEN_KEYS, .prefers_beatoraja = true},
    [MODE_10K] = {"10k", "beat-10k", .foreign_number = 10, .family = FAMILY_5K,
                  .sides = 2, .keys = 5,  .black_keys = EVEN_KEYS, .has_turntable = true},
    [MODE_14K] = {"14k", "beat-14k", .foreign_number = 14, .family = FAMILY_7K,
                  .sides = 2, .keys = 7,  .black_keys = EVEN_KEYS, .has_turntable = true},
    [MODE_24K] = {"24k", "keyboard-24k", .foreign_number = 25, .family = FAMILY_KEYBOARD,
                  .sides = 1, .keys = 24, .black_keys = TWO_OCTAVES, .has_wheel = true,
                  .prefers_beatoraja = true},
    [MODE_48K] = {"48k", "keyboard-24k-double", .foreign_number = 50, .family = FAMILY_KEYBOARD,
                  .sides = 2, .keys = 24, .black_keys = TWO_OCTAVES, .has_wheel = true,
                  .prefers_beatoraja = true},
};

static const ModeInfo UNSUPPORTED = {"unsupported", "", .family = FAMILY_7K, .sides = 1};

#define P1(number) {#number, 0, number}
#define P2(number) {"P2-" #number, 1, number}
static const struct {
    const char *name;
    int side, number;
} LANES[LANE_COUNT] = {
    [LANE_SCRATCH] = {"S", 0, 0}, P1(1), P1(2), P1(3), P1(4), P1(5), P1(6), P1(7), P1(8), P1(9),
    [LANE_P2_SCRATCH] = {"P2-S", 1, 0}, P2(1), P2(2), P2(3), P2(4), P2(5), P2(6), P2(7),
    [LANE_10] = P1(10), P1(11), P1(12), P1(13), P1(14), P1(15), P1(16), P1(17), P1(18), P1(19),
    P1(20), P1(21), P1(22), P1(23), P1(24), P1(25), P1(26),
    [LANE_P2_8] = P2(8), P2(9), P2(10), P2(11), P2(12), P2(13), P2(14), P2(15), P2(16), P2(17),
    P2(18), P2(19), P2(20), P2(21), P2(22), P2(23), P2(24), P2(25), P2(26),
};
// clang-format on

G_STATIC_ASSERT(LANE_COUNT <= 8 * sizeof(LaneSet));

const char *lane_name(Lane lane) {
    return LANES[lane].name;
}

int lane_side(Lane lane) {
    return LANES[lane].side;
}

int lane_number(Lane lane) {
    return LANES[lane].number;
}

Lane lane_at(int side, int number) {
    Lane first = side == 0 ? LANE_SCRATCH : LANE_P2_SCRATCH;
    Lane rest = side == 0 ? LANE_10 : LANE_P2_8;
    return number < lane_number(rest) ? first + number : rest + (number - lane_number(rest));
}

bool lane_is_scratch(Lane lane) {
    return lane_number(lane) == 0;
}

bool lane_is_wheel(Lane lane) {
    return lane_number(lane) >= WHEEL_UP_NUMBER;
}

bool lane_is_key(Lane lane) {
    return !lane_is_scratch(lane) && !lane_is_wheel(lane);
}

const ModeInfo *mode_info(Mode mode) {
    return mode < MODE_COUNT ? &MODES[mode] : &UNSUPPORTED;
}

const char *mode_name(Mode mode) {
    return mode_info(mode)->name;
}

bool mode_from_name(const char *name, Mode *mode) {
    for (Mode each = 0; each < MODE_COUNT; each++) {
        if (g_ascii_strcasecmp(name, MODES[each].name) == 0) {
            *mode = each;
            return true;
        }
    }
    return false;
}

char *mode_names_text(void) {
    GString *text = g_string_new(MODES[0].name);
    for (Mode mode = 1; mode < MODE_COUNT; mode++)
        g_string_append_printf(text, mode + 1 < MODE_COUNT ? ", %s" : " or %s", MODES[mode].name);
    return g_string_free(text, false);
}

int mode_keys_per_side(Mode mode) {
    return mode_info(mode)->keys;
}

int mode_sides(Mode mode) {
    return mode_info(mode)->sides;
}

static int last_number(const ModeInfo *info) {
    return info->keys + (info->has_wheel ? WHEEL_LANES : 0);
}

bool mode_has_lane(Mode mode, Lane lane) {
    const ModeInfo *info = mode_info(mode);
    if (lane_side(lane) >= info->sides)
        return false;
    return lane_is_scratch(lane) ? info->has_turntable : lane_number(lane) <= last_number(info);
}

bool mode_key_is_black(Mode mode, Lane lane) {
    return mode_info(mode)->black_keys >> lane_number(lane) & 1U;
}

size_t mode_lanes(Mode mode, Lane lanes[LANE_COUNT]) {
    const ModeInfo *info = mode_info(mode);
    size_t count = 0;
    if (info->has_turntable)
        lanes[count++] = LANE_SCRATCH;
    for (int side = 0; side < info->sides; side++) {
        for (int number = 1; number <= last_number(info); number++)
            lanes[count++] = lane_at(side, number);
    }
    if (mode_has_lane(mode, LANE_P2_SCRATCH))
        lanes[count++] = LANE_P2_SCRATCH;
    return count;
}

Lane mode_lanes_end(Mode mode) {
    const ModeInfo *info = mode_info(mode);
    return MAX(lane_at(0, last_number(info)), lane_at(info->sides - 1, last_number(info))) + 1;
}
