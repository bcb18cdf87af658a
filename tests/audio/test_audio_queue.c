// What keeps a device's sound whole, with no device: seeing underruns, sizing the queue, finding
// the device again, and converting to another's rate.
#include "audio/device.h"
#include "audio/rate_converter.h"
#include "base/files.h"
#include "base/paths.h"
#include "support/support.h"

#include <math.h>

#define RATE_HZ 48000
#define BUFFER_FRAMES 128

// ---- Underruns ----

// A mixer takes a period at a time from a queue that callbacks top up, as a server or WASAPI does.
typedef struct {
    int period_frames, queue_frames;
    bool is_wasapi;
    double speed; // of its crystal
    GRand *dice;

    double now_us;
    int fill_frames;
    double extra_delay_s;
    UnderrunDetector detector;
} FakeDevice;

static void take_period(FakeDevice *device) {
    device->now_us += 1e6 * device->period_frames / RATE_HZ / device->speed;
    device->fill_frames = MAX(device->fill_frames - device->period_frames, 0);
}

static void top_up(FakeDevice *device) {
    const HostApi host_api = {.queue = device->is_wasapi ? HOST_QUEUE_POLLED : HOST_QUEUE_PERIODS};
    const DeviceInfo info = {.host_api = &host_api, .period_s = 0.01};
    // A callback may be late by much of a period, and do no harm.
    bool is_late = g_rand_int_range(device->dice, 0, 10) == 0;
    double late_us = g_rand_double_range(device->dice, 0,
                                         is_late ? 0.8e6 * device->period_frames / RATE_HZ : 1000);
    for (; device->fill_frames + BUFFER_FRAMES <= device->queue_frames;
         device->fill_frames += BUFFER_FRAMES) {
        double delay_s = (double)device->fill_frames / RATE_HZ + device->extra_delay_s;
        DeviceTiming timing = device_timing(&info, delay_s, 0.03, false);
        timing.system_us = llround(device->now_us + late_us);
        underrun_detector_observe(&device->detector, timing, (double)BUFFER_FRAMES / RATE_HZ);
    }
}

static void play(FakeDevice *device, double seconds) {
    for (double end_us = device->now_us + seconds * 1e6; device->now_us < end_us;) {
        take_period(device);
        top_up(device);
    }
}

static void stall(FakeDevice *device, int periods) {
    while (periods-- > 0)
        take_period(device);
}

static const FakeDevice DEVICES[] = {
    {.period_frames = 128, .queue_frames = 384, .speed = 1.0005},
    {.period_frames = 256, .queue_frames = 384, .speed = 0.9995},
    {.period_frames = 2048, .queue_frames = 3072, .speed = 1},
    {.period_frames = 480, .queue_frames = 768, .speed = 0.9995, .is_wasapi = true},
    {.period_frames = 441, .queue_frames = 1536, .speed = 1, .is_wasapi = true},
};

static void test_underruns_are_seen_with_no_flag(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(DEVICES); i++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed((guint32)i);
        FakeDevice device = DEVICES[i];
        device.dice = dice;
        int too_long = device.queue_frames / device.period_frames + 1;
        stall(&device, too_long);
        play(&device, 60);
        g_assert_cmpint(device.detector.count, ==, 0);

        stall(&device, too_long);
        play(&device, 130);
        g_assert_cmpint(device.detector.count, ==, 1);
        stall(&device, too_long);
        play(&device, 10);
        g_assert_cmpint(device.detector.count, ==, 2);
        g_assert_cmpint(device.detector.repeated_wait_us, ==, 0); // they were a song apart

        stall(&device, too_long);
        play(&device, 0.5);
        g_assert_cmpint(device.detector.count, ==, 3);
        g_assert_cmpint(device.detector.repeated_wait_us, >,
                        1000000LL * device.queue_frames / RATE_HZ);
    }
}

static void test_what_no_queue_would_cure_grows_none(void) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(7);
    FakeDevice device = DEVICES[0];
    device.dice = dice;
    for (int i = 0; i < 3; i++) { // the server moves the stream to ever slower speakers
        play(&device, 1);
        device.extra_delay_s += 0.05;
    }
    play(&device, 1);
    g_assert_cmpint(device.detector.count, ==, 0);
    for (int i = 0; i < 3; i++) { // the program is stopped for seconds
        stall(&device, 1000);
        play(&device, 1);
    }
    g_assert_cmpint(device.detector.count, ==, 3);
    g_assert_cmpint(device.detector.repeated_wait_us, ==, 0);
}

static int count_flags(const char *flags, int64_t interval_us) {
    UnderrunDetector detector = {0};
    for (int64_t i = 0; flags[i] != '\0'; i++) {
        DeviceTiming timing = {.system_us = i * interval_us, .is_flagged = flags[i] == 'x'};
        underrun_detector_observe(&detector, timing, (double)interval_us / 1e6);
    }
    return detector.count;
}

static void test_one_dropout_is_one_underrun(void) {
    g_assert_cmpint(count_flags("xx........xxx....x..", 30000), ==, 2);
    g_assert_cmpint(count_flags("..........xxxxxxxxxxxxxxxxxxxx", 30000), ==, 2); // but it goes on
}

static void test_each_host_apis_delay(void) {
    static const struct {
        HostQueue queue;
        double reported_s, delay_s;
        bool is_flagged;
    } CASES[] = {
        {HOST_QUEUE_PERIODS, 0.007, 0.007, false}, {HOST_QUEUE_FIXED, 0, 0.03, false},
        {HOST_QUEUE_POLLED, 0.005, 0.025, false},  {HOST_QUEUE_POLLED, 0, 0.02, true},
        {HOST_QUEUE_DOUBLE, -5000, 0.03, false}, // WDM-KS sets only one of the two times
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        DeviceInfo info = {.host_api = &(HostApi){.queue = CASES[i].queue}, .period_s = 0.01};
        DeviceTiming timing = device_timing(&info, CASES[i].reported_s, 0.03, false);
        g_assert_cmpfloat_with_epsilon(timing.delay_s, CASES[i].delay_s, 1e-9);
        g_assert_cmpint(timing.is_flagged, ==, CASES[i].is_flagged);
    }
}

// ---- The queue ----

static int frames_for_quantum(int quantum, int rate_hz) {
    int step = queue_step_covering((double)quantum / rate_hz, rate_hz);
    return queue_size_frames(queue_size_of_step(step, rate_hz));
}

static void test_queue_sizes(void) {
    g_assert_cmpint(frames_for_quantum(32, RATE_HZ), ==, 384);
    g_assert_cmpint(frames_for_quantum(256, RATE_HZ), ==, 384);
    g_assert_cmpint(frames_for_quantum(480, RATE_HZ), ==, 768);
    g_assert_cmpint(frames_for_quantum(1024, 44100), ==, 1536);
    g_assert_cmpint(frames_for_quantum(8192, RATE_HZ), ==, 12288);
    g_assert_cmpint(frames_for_quantum(32, 96000), ==, 768);

    g_assert_cmpint(queue_step_grown(0, 0.001, RATE_HZ), ==, 1);
    g_assert_cmpint(queue_step_grown(0, 0.01, RATE_HZ), ==, 2);
    g_assert_cmpint(queue_step_grown(0, 0.2, RATE_HZ), ==, 4);
    g_assert_cmpint(queue_step_grown(7, 0.2, RATE_HZ), ==, QUEUE_LAST_GROWN_STEP);

    // Step 6 has a callback every 21 ms.
    g_assert_cmpint(queue_step_shrunk(6, 150, 0.022, RATE_HZ), ==, 0);
    g_assert_cmpint(queue_step_shrunk(6, 150, 0.031, RATE_HZ), ==, 3);
    g_assert_cmpint(queue_step_shrunk(6, 150, 0.05, RATE_HZ), ==, 6);
    g_assert_cmpint(queue_step_shrunk(6, 100, 0.022, RATE_HZ), ==, 6);
}

static void test_each_device_has_its_memory(void) {
    const char *odd = "WASAPI: スピーカー [2]\n#=";
    queue_memory_write(odd, (QueueMemory){3, 4});
    queue_memory_write("other", (QueueMemory){1, 2});
    g_assert_cmpint(queue_memory_read(odd).grown_step, ==, 3);
    g_assert_cmpint(queue_memory_read("other").told_step, ==, 2);
    g_assert_cmpint(queue_memory_read("new").grown_step, ==, 0);

    g_autofree char *path = paths_cache("sound-queues.ini");
    const char *damaged[] = {"[other]\ngrown=99\n", "[other]\ngrown=-1\n", "\xff["};
    for (size_t i = 0; i < G_N_ELEMENTS(damaged); i++) {
        g_assert_true(file_write(path, damaged[i], strlen(damaged[i]), NULL));
        g_assert_cmpint(queue_memory_read("other").grown_step, ==, 0);
        queue_memory_write("other", (QueueMemory){5, 5});
        g_assert_cmpint(queue_memory_read("other").grown_step, ==, 5);
    }
}

// ---- Finding a device ----

static void test_a_device_is_found_again(void) {
    const HostApi alsa = {.name = "ALSA"}, shared = {.name = "WASAPI"};
    const HostApi exclusive = {.name = "WASAPI exclusive", .is_exclusive = true};
    const DeviceInfo devices[] = {
        {.host_api = &exclusive, .name = "Headphones (3- DAC)", .is_default = true},
        {.host_api = &alsa, .name = "HDA: HDMI (hw:0,3)"},
        {.host_api = &alsa, .name = "HDA: HDMI (hw:0,7)"},
        {.host_api = &alsa, .name = "DAC: USB Audio (hw:1,0)"},
        {.host_api = &alsa, .name = "DAC: USB Audio (hw:12,0)"},
        {.host_api = &shared, .name = "Headphones (3- DAC)", .is_default = true},
    };
    static const struct {
        const char *host_api, *name;
        int found;
    } CASES[] = {
        {NULL, NULL, 5}, // never one that shuts others out
        {"wasapi exclusive", "", 0},
        {"ALSA", "hda: hdmi (hw:2,7)", 2},
        {"ALSA", "HDA: HDMI (hw:0,8)", -1},
        {"", "DAC: USB Audio (hw:12,0)", 4},
        {"", "DAC: USB Audio (hw:0,0)", 3},
        {"", "Other: USB Audio (hw:1,0)", -1},
        {"WASAPI", "Headphones (DAC)", 5},
        {"WASAPI", "Headphones (2- DAC)", 5},
        {"MME", NULL, -1},
        {NULL, "\xff", -1},
    };
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(devices); i++)
        g_ptr_array_add(list, (void *)&devices[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        const DeviceInfo *found = device_list_find(list, CASES[i].host_api, CASES[i].name);
        g_assert_cmpint(found != NULL ? found - devices : -1, ==, CASES[i].found);
    }
}

// ---- Another rate ----

// Each frame comes out when its delay said, whatever the sizes of the buffers.
static void test_converted_sound_is_whole_and_on_time(void) {
    enum { MOST_FRAMES = 6000 };
    const int rates_hz[][2] = {{44100, 48000}, {48000, 44100}, {96000, 44100}, {44100, 192000}};
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    g_autofree float *out = g_new(float, 2 * (size_t)MOST_FRAMES);
    for (size_t pair = 0; pair < G_N_ELEMENTS(rates_hz); pair++) {
        RateConverter converter = {.input_hz = rates_hz[pair][0], .output_hz = rates_hz[pair][1]};
        double turn = 2 * G_PI * 1000, input_s = 0;
        for (int call = 0; call < 30; call++) {
            int wanted = g_rand_int_range(dice, 10, call % 3 ? 200 : MOST_FRAMES);
            ConverterInput input = rate_converter_input(&converter, (size_t)wanted);
            double heard_s = input_s - input.delay_s;
            for (size_t i = 0; i < input.frames; i++) {
                input.stereo[2 * i] = (float)sin(turn * input_s);
                input.stereo[2 * i + 1] = (float)cos(turn * input_s);
                input_s += 1.0 / converter.input_hz;
            }
            rate_converter_run(&converter, input, out);
            for (size_t i = 0; call > 1 && i < input.output_frames; i++) {
                double time_s = heard_s + (double)i / converter.output_hz;
                g_assert_cmpfloat_with_epsilon(out[2 * i], sin(turn * time_s), 1e-4);
                g_assert_cmpfloat_with_epsilon(out[2 * i + 1], cos(turn * time_s), 1e-4);
            }
        }
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/underruns/no-flag", test_underruns_are_seen_with_no_flag);
    g_test_add_func("/underruns/incurable", test_what_no_queue_would_cure_grows_none);
    g_test_add_func("/underruns/flags", test_one_dropout_is_one_underrun);
    g_test_add_func("/underruns/delays", test_each_host_apis_delay);
    g_test_add_func("/queue/sizes", test_queue_sizes);
    g_test_add_func("/queue/memory", test_each_device_has_its_memory);
    g_test_add_func("/devices/find", test_a_device_is_found_again);
    g_test_add_func("/converter/whole", test_converted_sound_is_whole_and_on_time);
    return g_test_run();
}
