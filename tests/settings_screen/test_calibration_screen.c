// A simulated player taps to what the screen really plays and shows, on the virtual clock.
#include "driver.h"

#include "app/menu.h"
#include "input/calibration.h"
#include "screens/names/menus/calibration_names.h"
#include "screens/scenes.h"
#include "support/support.h"

#include <math.h>

enum { TAPS = CALIBRATION_WARM_UP_TAPS + CALIBRATION_TAPS, BLOCK_FRAMES = 441 };

typedef struct {
    App *app;
    Screen *screen;
    DrawList *list;
    int64_t heard_us; // when the last click began
} Booth;

static void act(Booth *booth, MenuAction action) {
    booth->screen->class->input(booth->screen,
                                &(InputEvent){.type = INPUT_ACTION, .action = action});
}

static void set_up(Booth *booth, const void *data) {
    booth->app = app_new(ALL_SCENES, &(AppOptions){.headless = true}, NULL);
    booth->screen = calibration_screen_new(booth->app);
    booth->list = draw_list_new();
    app_push(booth->app, booth->screen);
    app_frame(booth->app);
}

static void tear_down(Booth *booth, const void *data) {
    app_free(booth->app);
    draw_list_free(booth->list);
}

static int64_t now_us(const Booth *booth) {
    return speaker_system_time_us(app_speaker(booth->app));
}

// Lets 10 ms go by, and says whether a click began in them.
static bool listen(Booth *booth) {
    float out[2 * BLOCK_FRAMES];
    int64_t start_us = now_us(booth);
    booth->screen->class->update(booth->screen);
    speaker_render(app_speaker(booth->app), out, BLOCK_FRAMES);
    speaker_update(app_speaker(booth->app));
    for (size_t frame = 0; frame < BLOCK_FRAMES; frame++) {
        if (fabsf(out[2 * frame]) > 0.02F &&
            start_us - booth->heard_us > CALIBRATION_PERIOD_US / 2) {
            booth->heard_us = start_us + (int64_t)frame * G_USEC_PER_SEC / SPEAKER_DEFAULT_RATE_HZ;
            return true;
        }
    }
    return false;
}

static void tap_at(Booth *booth, int64_t system_us) {
    while (now_us(booth) < system_us)
        listen(booth);
    booth->screen->class->input(
        booth->screen,
        &(InputEvent){.type = INPUT_KEY, .key = (Key)LANE_1, .down = true, .system_us = system_us});
}

static void tap_by_ear(Booth *booth, int late_ms, int wobble_ms) {
    for (int tap = 0; tap < TAPS; tap++) {
        for (int waited = 0; !listen(booth); waited++)
            g_assert_cmpint(waited, <, 200);
        tap_at(booth, booth->heard_us + 1000L * (late_ms + (tap % 2 ? wobble_ms : -wobble_ms)));
    }
}

static void tap_by_eye(Booth *booth, int late_ms) {
    for (int tap = 0; tap < TAPS; tap++) {
        booth->screen->class->draw(booth->screen, booth->list);
        double beat = ((Menu *)booth->screen)->values[CALIBRATION_BEAT].number;
        tap_at(booth,
               now_us(booth) + (int64_t)((tap - beat) * CALIBRATION_PERIOD_US) + 1000L * late_ms);
    }
}

static void test_both_offsets(Booth *booth, const void *data) {
    Settings *settings = app_settings(booth->app);
    settings_set_number(settings, SETTING_TIMING_AUDIO_OFFSET, -40); // old values play no part
    act(booth, ACTION_CONFIRM);
    tap_by_ear(booth, 180, 9);
    act(booth, ACTION_CONFIRM);
    g_assert_cmpfloat_with_epsilon(settings_number(settings, SETTING_TIMING_AUDIO_OFFSET), 180,
                                   1.1);

    int64_t last_click_us = booth->heard_us;
    act(booth, ACTION_CONFIRM);
    tap_by_eye(booth, -25);
    act(booth, ACTION_CONFIRM);
    g_assert_cmpint(booth->heard_us, ==, last_click_us);
    g_assert_cmpint(settings_int(settings, SETTING_TIMING_DISPLAY_OFFSET), ==, -25);
    g_assert_cmpint(app_depth(booth->app), ==, 0);
}

static void test_uneven_taps_are_not_offered(Booth *booth, const void *data) {
    act(booth, ACTION_CONFIRM);
    tap_by_ear(booth, 100, 80);
    g_assert_cmpstr(driver_selected(booth->app)->label, ==, "Try again");
    act(booth, ACTION_CONFIRM);
    act(booth, ACTION_BACK);
    for (int block = 0; block < 200; block++)
        g_assert_false(listen(booth));
    g_assert_cmpint(settings_int(app_settings(booth->app), SETTING_TIMING_AUDIO_OFFSET), ==, 0);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add("/calibration-screen/both", Booth, NULL, set_up, test_both_offsets, tear_down);
    g_test_add("/calibration-screen/uneven", Booth, NULL, set_up, test_uneven_taps_are_not_offered,
               tear_down);
    return g_test_run();
}
