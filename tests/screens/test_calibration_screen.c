// A simulated player taps to what the screen really plays and shows, on the virtual clock.
#include "menu_driver.h"

#include "app/menu.h"
#include "input/calibration.h"
#include "screens/calibration_screen.h"
#include "screens/scenes.h"
#include "support/support.h"

#include <math.h>

enum { TAPS = CALIBRATION_WARM_UP_TAPS + CALIBRATION_TAPS, BLOCK_FRAMES = 441 };

typedef struct {
    App *app;
    Screen *screen;
    DrawList *list;
    int64_t heard_us; // when the last click began
} Tapper;

static void act(Tapper *tapper, MenuAction action) {
    screen_take_input(tapper->screen, &(InputEvent){.type = INPUT_ACTION, .action = action});
}

static void set_up(Tapper *tapper, const void *data) {
    tapper->app = app_new(ALL_SCENES, &(AppOptions){.headless = true}, NULL);
    tapper->screen = calibration_screen_new(tapper->app);
    tapper->list = draw_list_new();
    app_push(tapper->app, tapper->screen);
    app_frame(tapper->app);
}

static void tear_down(Tapper *tapper, const void *data) {
    app_free(tapper->app);
    draw_list_free(tapper->list);
}

static int64_t now_us(const Tapper *tapper) {
    return speaker_system_time_us(app_speaker(tapper->app));
}

// Lets 10 ms go by, and says whether a click began in them.
static bool listen(Tapper *tapper) {
    float out[2 * BLOCK_FRAMES];
    int64_t start_us = now_us(tapper);
    screen_update(tapper->screen);
    speaker_render(app_speaker(tapper->app), out, BLOCK_FRAMES);
    speaker_update(app_speaker(tapper->app));
    for (size_t frame = 0; frame < BLOCK_FRAMES; frame++) {
        if (fabsf(out[2 * frame]) > 0.02F &&
            start_us - tapper->heard_us > CALIBRATION_PERIOD_US / 2) {
            tapper->heard_us = start_us + (int64_t)frame * G_USEC_PER_SEC / SPEAKER_DEFAULT_RATE_HZ;
            return true;
        }
    }
    return false;
}

static void tap_at(Tapper *tapper, int64_t system_us) {
    while (now_us(tapper) < system_us)
        listen(tapper);
    screen_take_input(
        tapper->screen,
        &(InputEvent){.type = INPUT_KEY, .key = (Key)LANE_1, .down = true, .system_us = system_us});
}

static void tap_by_ear(Tapper *tapper, int late_ms, int wobble_ms) {
    for (int tap = 0; tap < TAPS; tap++) {
        for (int waited = 0; !listen(tapper); waited++)
            g_assert_cmpint(waited, <, 200);
        tap_at(tapper, tapper->heard_us + 1000L * (late_ms + (tap % 2 ? wobble_ms : -wobble_ms)));
    }
}

static void tap_by_eye(Tapper *tapper, int late_ms) {
    for (int tap = 0; tap < TAPS; tap++) {
        screen_draw(tapper->screen, tapper->list);
        double beat = tapper->screen->values[CALIBRATION_BEAT].number;
        tap_at(tapper,
               now_us(tapper) + (int64_t)((tap - beat) * CALIBRATION_PERIOD_US) + 1000L * late_ms);
    }
}

static void test_both_offsets(Tapper *tapper, const void *data) {
    Settings *settings = app_settings(tapper->app);
    settings_set_number(settings, SETTING_TIMING_AUDIO_OFFSET, -40); // old values play no part
    act(tapper, ACTION_CONFIRM);
    tap_by_ear(tapper, 180, 9);
    act(tapper, ACTION_CONFIRM);
    g_assert_cmpfloat_with_epsilon(settings_number(settings, SETTING_TIMING_AUDIO_OFFSET), 180,
                                   1.1);

    int64_t last_click_us = tapper->heard_us;
    act(tapper, ACTION_CONFIRM);
    tap_by_eye(tapper, -25);
    act(tapper, ACTION_CONFIRM);
    g_assert_cmpint(tapper->heard_us, ==, last_click_us);
    g_assert_cmpint(settings_int(settings, SETTING_TIMING_DISPLAY_OFFSET), ==, -25);
    g_assert_cmpint(app_depth(tapper->app), ==, 0);
}

static void test_uneven_taps_are_not_offered(Tapper *tapper, const void *data) {
    act(tapper, ACTION_CONFIRM);
    tap_by_ear(tapper, 100, 80);
    g_assert_cmpstr(menu_driver_selected(tapper->app)->label, ==, "Try again");
    act(tapper, ACTION_CONFIRM);
    act(tapper, ACTION_BACK);
    for (int block = 0; block < 200; block++)
        g_assert_false(listen(tapper));
    g_assert_cmpint(settings_int(app_settings(tapper->app), SETTING_TIMING_AUDIO_OFFSET), ==, 0);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add("/calibration-screen/both", Tapper, NULL, set_up, test_both_offsets, tear_down);
    g_test_add("/calibration-screen/uneven", Tapper, NULL, set_up, test_uneven_taps_are_not_offered,
               tear_down);
    return g_test_run();
}
