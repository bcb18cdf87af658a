// The Start and Select gestures, and tap-along calibration.
#include "input/calibration.h"
#include "input/gestures.h"

#include <string.h>

// A script is words: "+1" and "-1" press and release a key, "~S" is three analog steps, "esc"
// and "down" are actions, a number waits that many milliseconds, and "!2" enters phase 2.
static const struct {
    const char *covers; // Cover, Lift, Hidden; and K for a keyboard of 24 keys
    const char *script;
    const char *requests;
} CASES[] = {
    {"C", "+1 -1 +S 900 -S ~S", ""},
    {"C", "+start +2 -2 +P2-4 +1 +7", "hispeed+1 hispeed+1 hispeed-1 hispeed-1"},
    {"C", "+select +6 +3 ~S +S- 60 -S-", "green+1 green-1 green+3 green-1 green-1"},
    {"C", "+start +S- 120 -S- 500 ~S", "cover+1 cover+1 cover+1 cover-3"},
    {"C", "+start +S 520 -start 500",
     "cover-1 cover-1 cover-1 cover-1 cover-1 cover-1 cover-1 cover-1 cover-1 cover-1 cover-10"},
    {"CK", "+start +6 +7 +12 +14 +26 10 -26", "hispeed-1 hispeed+1 hispeed-1 hispeed+1 cover+1"},
    {"CLH", "down", "cover+10"},
    {"L", "down +start ~S", "lift-10 lift+3"},
    {"H", "+start ~S", "hidden+3"},
    {"LH", "+start ~S +select 100 -select ~S", "lift+3 hidden+3"},
    {"", "down", ""},
    {"C", "+start -start +1 400 +start -start +start", "toggle"},
    {"C", "+start -start 501 +start", ""},
    {"C", "+start +2 -start +start", "hispeed+1"},
    {"C", "+select -select +select", "anchor"},
    {"C", "+start +select 999 -select 500", ""},
    {"C", "+start 900 +select 1000 5000", "give-up"},
    {"C", "esc", "give-up"},
    {"C", "!1 +select -select esc +1", "skip skip"},
    {"C", "+start +select 1000 !2 2000 -start 100 -select 2000", "give-up"},
    {"C", "+start +select 1000 !2 -start 400", "give-up same"},
    {"C", "!2 +start 399", ""},
    {"C", "!2 +start 400 5000", "new"},
    {"C", "!2 +5 5000", ""},
    {"C", "!3 +5 400 -5 +7 400", "new same"},
    {"C", "+7 !1 +start 10 !3 5000", "skip"},
};

static void act(Gestures *gestures, const char *word, int64_t *now_us) {
    InputEvent event = {.system_us = *now_us, .down = word[0] == '+', .steps = 3};
    if (g_ascii_isdigit(word[0])) {
        *now_us += g_ascii_strtoll(word, NULL, 10) * 1000;
        return;
    }
    if (word[0] == '!') {
        gestures_set_phase(gestures, (GesturePhase)g_ascii_digit_value(word[1]), *now_us);
        return;
    }
    if (g_ascii_isalpha(word[0])) {
        event.type = INPUT_ACTION;
        event.action = strcmp(word, "esc") == 0 ? ACTION_BACK : ACTION_DOWN;
    } else {
        event.type = word[0] == '~' ? INPUT_TURN : INPUT_KEY;
        g_assert_true(key_from_name(word + 1, &event.key));
    }
    gestures_handle(gestures, &event);
}

static void test_gestures(void) {
    static const char *const NAMES[] = {"hispeed", "green",   "cover", "lift", "hidden", "toggle",
                                        "anchor",  "give-up", "skip",  "new",  "same"};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_test_message("%s", CASES[i].script);
        g_autoptr(Gestures) gestures = gestures_new();
        const char *covers = CASES[i].covers;
        gestures_set_mode(gestures, strchr(covers, 'K') ? MODE_24K : MODE_7K);
        gestures_set_covers(gestures, strchr(covers, 'C') != NULL, strchr(covers, 'L') != NULL,
                            strchr(covers, 'H') != NULL);
        g_autoptr(GString) requests = g_string_new(NULL);
        g_auto(GStrv) words = g_strsplit(CASES[i].script, " ", -1);
        int64_t now_us = 0;
        for (char **word = words; *word != NULL; word++) {
            act(gestures, *word, &now_us);
            for (Gesture gesture; gestures_next(gestures, now_us, &gesture);) {
                g_string_append_printf(requests, " %s", NAMES[gesture.kind]);
                if (gesture.amount != 0)
                    g_string_append_printf(requests, "%+d", gesture.amount);
            }
        }
        g_assert_cmpstr(g_strchug(requests->str), ==, CASES[i].requests);
    }
}

static void test_the_chart_waits_for_start_and_select(void) {
    g_autoptr(Gestures) gestures = gestures_new();
    int64_t now_us = 0;
    g_assert_false(gestures_delay_start(gestures, now_us));
    act(gestures, "+select", &now_us);
    now_us = 5000000;
    g_assert_true(gestures_delay_start(gestures, now_us));
    act(gestures, "-select", &now_us);
    g_assert_true(gestures_delay_start(gestures, now_us + 999999));
    g_assert_false(gestures_delay_start(gestures, now_us + 1000000));
}

// With a wild warm-up, a slip, a missed beat and a double tap.
static CalibrationResult tap_along(double offset_ms, double scatter_ms) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(4);
    Calibration calibration = {.period_us = CALIBRATION_PERIOD_US};
    for (int64_t beat = -2; !calibration_is_done(&calibration); beat += beat == 12 ? 2 : 1) {
        double error_ms = offset_ms + g_rand_double_range(dice, -scatter_ms, scatter_ms);
        error_ms += beat < 2 ? -25 : beat == 9 ? 90 : 0;
        int64_t time_us = beat * CALIBRATION_PERIOD_US + (int64_t)(error_ms * 1000);
        g_assert_cmpfloat_with_epsilon(calibration_tap(&calibration, time_us), error_ms, 0.002);
        if (beat == 5)
            calibration_tap(&calibration, time_us + 15000);
    }
    return calibration_result(&calibration);
}

static void test_calibration(void) {
    const double offsets_ms[] = {-40, 0, 23, 280};
    for (size_t i = 0; i < G_N_ELEMENTS(offsets_ms); i++) {
        CalibrationResult result = tap_along(offsets_ms[i], 10);
        g_assert_cmpfloat_with_epsilon(result.offset_ms, offsets_ms[i], 3);
        g_assert_cmpfloat_with_epsilon(result.spread_ms, 5.8, 1.5);
        g_assert_cmpuint(result.kept, ==, CALIBRATION_TAPS - 1);
        g_assert_true(result.is_steady);
    }
    g_assert_false(tap_along(0, 150).is_steady);
    g_assert_false(calibration_result(&(Calibration){.period_us = 1}).is_steady);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/gestures/scripts", test_gestures);
    g_test_add_func("/gestures/delay-start", test_the_chart_waits_for_start_and_select);
    g_test_add_func("/calibration/taps", test_calibration);
    return g_test_run();
}
