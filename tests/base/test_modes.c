#include "base/keys.h"
#include "support/support.h"

#define KEYS_10_TO_26 "10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 "
#define P2_1_TO_7 "P2-1 P2-2 P2-3 P2-4 P2-5 P2-6 P2-7 "
#define P2_8_TO_26                                                                       \
    "P2-8 P2-9 P2-10 P2-11 P2-12 P2-13 P2-14 P2-15 P2-16 P2-17 P2-18 P2-19 P2-20 P2-21 " \
    "P2-22 P2-23 P2-24 P2-25 P2-26 "

// Users' files hold these numbers. A list may grow at its end, and must change in no other way.
static void test_stored_numbers(void) {
    g_autoptr(GString) lanes = g_string_new(NULL);
    for (Lane lane = 0; lane < LANE_COUNT; lane++)
        g_string_append_printf(lanes, "%s ", lane_name(lane));
    g_assert_cmpstr(lanes->str, ==, "S 1 2 3 4 5 6 7 8 9 P2-S " P2_1_TO_7 KEYS_10_TO_26 P2_8_TO_26);

    g_autoptr(GString) keys = g_string_new(NULL);
    for (Key key = 0; key < KEY_COUNT; key++)
        g_string_append_printf(keys, "%s ", key_name(key));
    g_assert_cmpstr(keys->str, ==,
                    "S 1 2 3 4 5 6 7 8 9 P2-S " P2_1_TO_7 "S- P2-S- left right up down fire focus "
                    "bomb start select " KEYS_10_TO_26 P2_8_TO_26 "strike ");

    g_autofree char *modes = mode_names_text();
    g_assert_cmpstr(modes, ==, "5k, 7k, 9k, 10k, 14k, 24k or 48k");
    g_assert_cmpint(MODE_UNSUPPORTED, ==, 31);
}

static void test_lanes_and_keys_agree(void) {
    for (Lane lane = 0; lane < LANE_COUNT; lane++) {
        Key key = KEY_COUNT;
        Lane played = LANE_COUNT;
        g_assert_true(key_from_name(lane_name(lane), &key));
        g_assert_cmpint(key, ==, lane_key(lane));
        g_assert_true(key_to_lane(key, &played));
        g_assert_cmpint(played, ==, lane);
        g_assert_cmpint(lane_at(lane_side(lane), lane_number(lane)), ==, lane);
    }
    g_assert_true(lane_is_wheel(LANE_WHEEL_UP) && lane_is_wheel(LANE_P2_WHEEL_DOWN));
    g_assert_true(lane_is_key(LANE_WHEEL_UP - 1) && !lane_is_key(LANE_P2_SCRATCH));
}

static void test_modes_have_their_lanes(void) {
    static const char *const EXPECTED[MODE_COUNT] = {
        [MODE_5K] = "S 1 2 3 4 5 ",
        [MODE_7K] = "S 1 2 3 4 5 6 7 ",
        [MODE_9K] = "1 2 3 4 5 6 7 8 9 ",
        [MODE_10K] = "S 1 2 3 4 5 P2-1 P2-2 P2-3 P2-4 P2-5 P2-S ",
        [MODE_14K] = "S 1 2 3 4 5 6 7 " P2_1_TO_7 "P2-S ",
        [MODE_24K] = "1 2 3 4 5 6 7 8 9 " KEYS_10_TO_26,
        [MODE_48K] = "1 2 3 4 5 6 7 8 9 " KEYS_10_TO_26 P2_1_TO_7 P2_8_TO_26,
    };
    Lane lanes[LANE_COUNT];
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        g_autoptr(GString) names = g_string_new(NULL);
        LaneSet listed = 0;
        for (size_t i = 0, count = mode_lanes(mode, lanes); i < count; i++) {
            g_string_append_printf(names, "%s ", lane_name(lanes[i]));
            g_assert_cmpint(lanes[i], <, mode_lanes_end(mode));
            listed |= lane_bit(lanes[i]);
        }
        g_assert_cmpstr(names->str, ==, EXPECTED[mode]);
        for (Lane lane = 0; lane < LANE_COUNT; lane++)
            g_assert_cmpint(mode_has_lane(mode, lane), ==, (listed & lane_bit(lane)) != 0);
    }
    g_assert_cmpuint(mode_lanes(MODE_UNSUPPORTED, lanes), ==, 0);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/modes/stored-numbers", test_stored_numbers);
    g_test_add_func("/modes/lanes-and-keys-agree", test_lanes_and_keys_agree);
    g_test_add_func("/modes/lanes-of-modes", test_modes_have_their_lanes);
    return g_test_run();
}
