// Key timestamps and key-to-sound delay, on the real stream and window. It runs itself again
// inside tests/virtual-desktop, so that it presses keys on no one's own screen.
#include "audio/mixer.h"
#include "audio/speaker.h"
#include "benchmarks/bench.h"
#include "input/input.h"
#include "support/support.h"
#include "video/video.h"

#include <SDL.h>
#include <X11/extensions/XTest.h>
#include <X11/keysym.h>
#include <math.h>
#include <unistd.h>

enum { PRESSES = 200, POLL_US = 250 };

typedef struct {
    Mixer *mixer;
    int64_t injected_us[PRESSES];
    int64_t stamped_us[PRESSES];
    int64_t mixed_us[PRESSES];
    atomic_int mixed_count;
    atomic_int buffer_frames;
} Trial;

static void *inject_keys(void *data) {
    Trial *trial = data;
    Display *display = XOpenDisplay(NULL);
    KeyCode key = XKeysymToKeycode(display, XK_z);
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (int i = 0; i < 2 * PRESSES; i++) {
        g_usleep(g_rand_int_range(dice, 20000, 37000));
        if (i % 2 == 0)
            trial->injected_us[i / 2] = g_get_monotonic_time();
        XTestFakeKeyEvent(display, key, i % 2 == 0, CurrentTime);
        XFlush(display);
    }
    XCloseDisplay(display);
    return NULL;
}

// Each press plays one frame at a height of 1, so a buffer's first value counts presses.
static void fill_and_watch(void *data, float *out, size_t frames, DeviceTiming timing) {
    Trial *trial = data;
    mixer_render(trial->mixer, out, frames);
    for (long left = lroundf(out[0] * 32768); left > 0; left--) {
        trial->mixed_us[trial->mixed_count] = timing.system_us;
        trial->mixed_count++;
    }
    trial->buffer_frames = (int)frames;
}

// The game's loop: draw a frame, then poll until the next is due.
static void play_along(Trial *trial, Video *video, Input *input, const Sound *sounds) {
    int64_t deadline_us = g_get_monotonic_time() + 60L * G_USEC_PER_SEC;
    int64_t frame_us = G_USEC_PER_SEC / video_refresh_hz(video);
    int64_t next_frame_us = 0;
    for (int seen = 0; trial->mixed_count < PRESSES;) {
        for (SDL_Event event; SDL_PollEvent(&event);)
            input_handle(input, &event);
        for (InputEvent event; input_next(input, &event);) {
            if (event.type != INPUT_KEY || !event.down || seen == PRESSES)
                continue;
            mixer_send(trial->mixer, (MixCommand){.action = MIX_PLAY,
                                                  .sound = &sounds[seen],
                                                  .playback = {.bus = BUS_EFFECTS, .gain = 1}});
            trial->stamped_us[seen++] = event.system_us;
        }
        int64_t now_us = g_get_monotonic_time();
        if (now_us > deadline_us)
            g_error("only %d of %d presses arrived", seen, PRESSES);
        if (video_has_vsync(video) || now_us >= next_frame_us) {
            next_frame_us = now_us + frame_us;
            video_begin(video);
            video_present(video);
        } else {
            g_usleep(POLL_US);
        }
    }
}

static double percentile_ms(const int64_t *from_us, const int64_t *to_us, double fraction) {
    double delays_ms[PRESSES];
    for (int i = 0; i < PRESSES; i++)
        delays_ms[i] = fabs((double)(to_us[i] - from_us[i]) / 1000);
    return bench_percentile(delays_ms, PRESSES, fraction);
}

static void report_keys(const Trial *trial, bool vsync, int rate_hz) {
    bench_report((BenchRow){.what = vsync ? "Key's timestamp, vsync on, p95"
                                          : "Key's timestamp, vsync off, p95",
                            .unit = "ms",
                            .measured = percentile_ms(trial->injected_us, trial->stamped_us, 0.95),
                            .goal = BENCH_VALUE_AT_MOST,
                            .target = 1.5});
    if (vsync)
        return;
    double interval_ms = 1000.0 * trial->buffer_frames / rate_hz;
    bench_report((BenchRow){.what = "Key to its sound entering the stream, vsync off, median",
                            .unit = "ms",
                            .measured = percentile_ms(trial->injected_us, trial->mixed_us, 0.5),
                            .baseline_name = "the callback interval",
                            .baseline = interval_ms,
                            .goal = BENCH_RATIO_AT_MOST,
                            .target = (interval_ms + 1) / interval_ms});
}

static void bench_keys(bool vsync) {
    g_autoptr(Sample) sample = sample_new(1, 1, SPEAKER_DEFAULT_RATE_HZ);
    sample->pcm[0] = 1;
    Sound sounds[PRESSES];
    for (int i = 0; i < PRESSES; i++)
        sounds[i] = (Sound){.sample = sample, .end_frame = 1};
    g_autoptr(Mixer) mixer = mixer_new(sample->rate_hz);
    Trial trial = {.mixer = mixer};

    g_autoptr(GError) error = NULL;
    g_autoptr(Video) video = video_new(&(VideoOptions){.vsync = vsync}, &error);
    g_assert_no_error(error);
    g_autoptr(Input) input = input_new();
    g_autoptr(Device) device = device_open(&(DeviceChoice){.rate_hz = sample->rate_hz}, false,
                                           fill_and_watch, &trial, &error);
    g_assert_no_error(error);
    device_start(device, &error);
    g_assert_no_error(error);

    GThread *injector = g_thread_new("keys", inject_keys, &trial);
    play_along(&trial, video, input, sounds);
    g_thread_join(injector);
    report_keys(&trial, vsync, sample->rate_hz);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        g_autofree char *desktop = support_source_path("tests/virtual-desktop");
        execl(desktop, desktop, argv[0], "--inside", (char *)NULL);
        g_error("cannot run %s", desktop);
    }
    bench_keys(true);
    bench_keys(false);
    return 0;
}
