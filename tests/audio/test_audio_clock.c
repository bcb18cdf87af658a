// The song clock, against a simulated device whose true position is known.
#include "audio/speaker.h"
#include "audio/stream.h"
#include "support/support.h"

#include <math.h>

#define RATE_HZ 48000
#define BUFFER_FRAMES 128
#define BURST_BUFFERS 4
#define QUEUE_S 0.02

typedef struct {
    Stream *stream;
    GRand *dice;
    double speed;  // its seconds per system second
    double lost_s; // to underruns
    int64_t written_frames;
} FakeDevice;

static double truly_heard_s(const FakeDevice *device, int64_t system_us) {
    return (double)system_us / 1e6 * device->speed - QUEUE_S - device->lost_s;
}

// Callbacks come in bursts, know their delay to 0.1 ms, and now and then are held up
// between learning it and reading the time.
static void run_until(FakeDevice *device, int64_t until_us) {
    for (;;) {
        double due_s = ((double)device->written_frames / RATE_HZ + device->lost_s) / device->speed;
        int64_t now_us = (int64_t)(due_s * 1e6);
        if (now_us > until_us)
            return;
        for (int i = 0; i < BURST_BUFFERS; i++) {
            double delay_s =
                (double)device->written_frames / RATE_HZ - truly_heard_s(device, now_us);
            double noise_s = g_rand_double_range(device->dice, -1e-4, 1e-4);
            if (g_rand_int_range(device->dice, 0, 500) == 0)
                noise_s += 0.01;
            stream_fill(device->stream, NULL, BUFFER_FRAMES,
                        (DeviceTiming){.system_us = now_us, .delay_s = delay_s + noise_s});
            device->written_frames += BUFFER_FRAMES;
        }
    }
}

// Draws at 60 Hz with a 200 ms stall every few seconds, and returns the worst error.
static double worst_error_ms(FakeDevice *device, double from_s, double until_s) {
    double worst_s = 0;
    for (int64_t now_us = (int64_t)(from_s * 1e6); now_us < (int64_t)(until_s * 1e6);) {
        run_until(device, now_us);
        stream_read_reports(device->stream);
        double heard_s = stream_heard_frame(device->stream, now_us) / RATE_HZ;
        worst_s = fmax(worst_s, fabs(heard_s - truly_heard_s(device, now_us)));
        now_us += g_rand_int_range(device->dice, 0, 200) == 0 ? 200000 : 16667;
    }
    return 1000 * worst_s;
}

static void test_a_fast_device_and_slow_frames_add_no_error(void) {
    g_autoptr(Stream) stream = stream_new(RATE_HZ, 0);
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    FakeDevice device = {.stream = stream, .dice = dice, .speed = 1 + 100e-6};
    g_assert_cmpfloat(worst_error_ms(&device, 0, 5), <, 0.5);
    // A clock that followed the system's would end 60 ms out.
    for (int minute = 0; minute < 10; minute++)
        g_assert_cmpfloat(worst_error_ms(&device, 5 + 60 * minute, 65 + 60 * minute), <, 0.1);
    g_assert_cmpfloat_with_epsilon(stream->latency_s, QUEUE_S + 1.5 * BUFFER_FRAMES / RATE_HZ,
                                   0.001);
}

static void test_it_recovers_from_an_underrun(void) {
    const double losses_s[] = {0.004, 0.064, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(losses_s); i++) {
        g_autoptr(Stream) stream = stream_new(RATE_HZ, 0);
        g_autoptr(GRand) dice = g_rand_new_with_seed(2);
        FakeDevice device = {.stream = stream, .dice = dice, .speed = 1};
        worst_error_ms(&device, 0, 5);
        device.lost_s = losses_s[i];
        g_assert_cmpfloat(worst_error_ms(&device, 5.3 + losses_s[i], 15), <, 0.5);
    }
}

static void test_a_stalled_device_stops_the_clock(void) {
    g_autoptr(Stream) stream = stream_new(RATE_HZ, 0);
    g_autoptr(GRand) dice = g_rand_new_with_seed(3);
    FakeDevice device = {.stream = stream, .dice = dice, .speed = 1};
    worst_error_ms(&device, 0, 1);
    g_assert_cmpfloat(stream_heard_frame(stream, 2000000), ==, (double)device.written_frames);
}

static void test_virtual_time_is_exact(void) {
    g_autoptr(Speaker) speaker = speaker_new_virtual(44100);
    speaker_advance(speaker, 12345);
    speaker_seek(speaker, -2000000, 0.75);
    speaker_advance(speaker, 777);
    g_assert_cmpint(speaker_song_time_us(speaker), ==, -2000000);

    speaker_resume(speaker);
    for (int64_t frame = 1; frame <= 10000; frame++) {
        speaker_advance(speaker, 16668);
        g_assert_cmpint(speaker_song_time_us(speaker), ==, -2000000 + frame * 12501);
    }
    int64_t song_us = speaker_song_time_us(speaker);
    int64_t key_us = speaker_system_time_us(speaker) - 4000;
    g_assert_cmpint(speaker_song_time_at_us(speaker, key_us), ==, song_us - 3000);

    speaker_pause(speaker);
    speaker_advance(speaker, 5000000);
    g_assert_cmpint(speaker_song_time_us(speaker), ==, song_us);
    speaker_resume(speaker);
    speaker_advance(speaker, 1000000);
    g_assert_cmpfloat_with_epsilon((double)speaker_song_time_us(speaker), (double)song_us + 750000,
                                   23);
}

static void test_silence_runs_on_the_system_clock(void) {
    g_autoptr(Speaker) speaker = speaker_new_silent(44100);
    speaker_seek(speaker, 1000000, 2);
    speaker_resume(speaker);
    int64_t now_us = g_get_monotonic_time();
    g_assert_cmpint(speaker_song_time_at_us(speaker, now_us + 5000) -
                        speaker_song_time_at_us(speaker, now_us),
                    ==, 10000);
    g_usleep(10000);
    g_assert_cmpint(speaker_song_time_us(speaker), >=, 1020000);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/clock/fast-device", test_a_fast_device_and_slow_frames_add_no_error);
    g_test_add_func("/clock/underrun", test_it_recovers_from_an_underrun);
    g_test_add_func("/clock/stalled", test_a_stalled_device_stops_the_clock);
    g_test_add_func("/clock/virtual", test_virtual_time_is_exact);
    g_test_add_func("/clock/silent", test_silence_runs_on_the_system_clock);
    return g_test_run();
}
