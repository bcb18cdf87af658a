// The whole game on the system's clock, with a main thread that stops drawing frames.
#include "screens/play/play_screen.h"
#include "screens/scenes.h"
#include "support/support.h"

#include <SDL.h>
#include <sndfile.h>

enum { PRESSES = 3, PATIENCE_US = 60000000 };

// Each key has one note, far off, whose sound is long.
static Chart *make_chart(void) {
    enum { RATE_HZ = 8000, SECONDS = 20 };
    g_autofree char *sound = support_scratch_path("long.wav");
    SF_INFO format = {
        .samplerate = RATE_HZ, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *file = sf_open(sound, SFM_WRITE, &format);
    for (int frame = 0; frame < RATE_HZ * SECONDS; frame++)
        sf_writef_float(file, &(float){0.25F}, 1);
    sf_close(file);
    g_autofree char *path =
        support_write("chart.bms", "#BPM 120\n#WAV01 long.wav\n#WAV02 long.wav\n#WAV03 long.wav\n"
                                   "#09911:01\n#09912:02\n#09913:03\n#09919:01\n");
    return chart_load(path, NULL, NULL, NULL);
}

static void wait_for_voices(Speaker *speaker, int count) {
    int64_t deadline_us = g_get_monotonic_time() + PATIENCE_US;
    for (speaker_update(speaker); speaker_status(speaker).voices != count;
         speaker_update(speaker)) {
        g_assert_cmpint(g_get_monotonic_time(), <, deadline_us);
        g_usleep(200);
    }
}

static void test_presses_are_timed_and_sounded_between_frames(void) {
    g_autoptr(App) app = app_new(ALL_SCENES, &(AppOptions){.starts_silent = true, .fps = 5}, NULL);
    Speaker *speaker = app_speaker(app);
    SDL_Joystick *pad =
        SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_UNKNOWN, 1, 11, 0));
    SessionRequest request = {.chart = make_chart(), .source = SOURCE_LIVE};
    request.play.options = play_options_default(request.chart->mode);
    SongScreen *song = (SongScreen *)play_screen_new(app, &request);
    app_push(app, &song->screen);
    while (song->started_us == NOT_YET)
        g_assert_true(app_frame(app));

    int64_t bounds_us[PRESSES + 1] = {speaker_song_time_us(speaker)};
    for (int i = 0; i < PRESSES; i++) {
        SDL_JoystickSetVirtualButton(pad, i, true);
        wait_for_voices(speaker, i + 1);
        bounds_us[i + 1] = speaker_song_time_us(speaker);
    }
    g_usleep(50000);
    app_frame(app);

    enum { ROUNDING_US = 100 };
    size_t count = 0;
    const KeyEvent *keys = judge_events(session_rhythm(song->session)->judge, &count);
    g_assert_cmpuint(count, ==, PRESSES);
    for (int i = 0; i < PRESSES; i++) {
        g_assert_cmpint(keys[i].key, ==, LANE_1 + i);
        g_assert_cmpint(keys[i].time_us, >=, bounds_us[i] - ROUNDING_US);
        g_assert_cmpint(keys[i].time_us, <=, bounds_us[i + 1] + ROUNDING_US);
    }
    SDL_JoystickClose(pad);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    g_test_add_func("/stalled-play/presses", test_presses_are_timed_and_sounded_between_frames);
    return g_test_run();
}
