#include "audio/device_opener.h"

#include "base/error.h"
#include "platform/platform.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// What most servers run at, and what is used where theirs is unknown or unfit for songs.
#define USUAL_RATE_HZ 48000
#define LOWEST_RATE_HZ 44100
#define HIGHEST_RATE_HZ 96000
// Waking a Bluetooth speaker can take a second or two.
#define PATIENCE_US 3000000
#define POLL_US 1000

struct DeviceOpener {
    GPtrArray *devices; // while PortAudio is initialised
    Device *device;
    int best_rate_hz;
    char *problem;
    bool is_chosen;
    char *default_id; // while the device is the default one, and the system will not move it

    // For an automatic queue.
    char *memory_name;
    QueueMemory memory;
    int step;
    int grown_step; // since it was opened, or 0
};

// ---- Waiting for a device to run ----

static bool await_playing(const Device *device, double seconds, GError **error) {
    int64_t start_us = g_get_monotonic_time();
    for (;; g_usleep(POLL_US)) {
        DeviceStatus status = device_status(device);
        if (status.played_s > seconds)
            return true;
        if (status.has_ended || g_get_monotonic_time() - start_us > PATIENCE_US)
            return error_set(error, ERROR_FAILED, "it takes no sound");
    }
}

// ---- A server's quantum ----
//
// A server takes sound a quantum at a time, and ALSA does not say how much that is. A queue that
// is shorter never gets a callback at all. So a silent stream with a long queue goes first, and
// its callbacks come in bursts of one quantum.

enum {
    PROBE_QUEUE_FRAMES = 16384,
    PROBE_BURSTS = 12,
    PROBE_LEAST_BURSTS = 4,
    PROBE_US = 200000,
    // PipeWire takes no more buffers than this for a quantum, and leaves the rest of it silent.
    MOST_BUFFERS_IN_BURST = 8,
};

typedef struct {
    int64_t pause_us; // the least between two bursts
    int64_t last_us;
    int bursts[PROBE_BURSTS + 1]; // in callbacks; the first is only part of one
    atomic_int count;             // of those that are over
} Probe;

static void count_bursts(void *data, float *out, size_t frames, DeviceTiming timing) {
    Probe *probe = data;
    memset(out, 0, sizeof(float) * 2 * frames);
    if (probe->last_us != 0 && timing.system_us - probe->last_us > probe->pause_us)
        probe->count = MIN(probe->count + 1, PROBE_BURSTS);
    probe->bursts[probe->count]++;
    probe->last_us = timing.system_us;
}

static bool await_bursts(const Device *device, const Probe *probe, GError **error) {
    for (int64_t start_us = g_get_monotonic_time();; g_usleep(POLL_US)) {
        DeviceStatus status = device_status(device);
        int64_t elapsed_us = g_get_monotonic_time() - start_us;
        if (status.played_s > status.queue_s + 1 + (double)elapsed_us / G_USEC_PER_SEC)
            return error_set(error, ERROR_FAILED, "it keeps no time"); // as ALSA's null device
        if (probe->count >= (elapsed_us < PROBE_US ? PROBE_BURSTS : PROBE_LEAST_BURSTS))
            return true;
        if (status.has_ended || elapsed_us > PATIENCE_US)
            return error_set(error, ERROR_FAILED, "it takes no sound");
    }
}

static int compare_ints(const void *left, const void *right) {
    return *(const int *)left - *(const int *)right;
}

// Returns the callbacks in a burst, or 0. A busy machine joins many bursts, and splits few.
static int probe_burst(const DeviceInfo *info, int rate_hz, int buffer_frames, GError **error) {
    QueueSize queue = {buffer_frames, PROBE_QUEUE_FRAMES / buffer_frames};
    g_autoptr(Device) device = device_open(info, rate_hz, queue, error);
    if (device == NULL)
        return 0;
    Probe probe = {.pause_us = (int64_t)buffer_frames * G_USEC_PER_SEC / rate_hz / 2};
    device_connect(device, count_bursts, &probe, rate_hz);
    bool has_bursts = await_bursts(device, &probe, error);
    device_disconnect(device);
    if (!has_bursts)
        return 0;
    qsort(probe.bursts + 1, (size_t)probe.count - 1, sizeof(int), compare_ints);
    return probe.bursts[2];
}

// The shortest queue that can work at all, or -1.
static int lowest_step(const DeviceInfo *info, int rate_hz, GError **error) {
    if (info->host_api->queue == HOST_QUEUE_POLLED)
        return queue_step_covering(info->period_s, rate_hz);
    if (info->host_api->queue != HOST_QUEUE_PERIODS || info->is_direct)
        return 0;
    int buffer_frames = 2 * queue_size_of_step(0, rate_hz).buffer_frames; // what step 0 covers
    int burst = probe_burst(info, rate_hz, buffer_frames, error);
    if (burst >= MOST_BUFFERS_IN_BURST) {
        buffer_frames *= 4;
        burst = probe_burst(info, rate_hz, buffer_frames, error);
    }
    return burst > 0 ? queue_step_covering((double)burst * buffer_frames / rate_hz, rate_hz) : -1;
}

// ---- One device ----

static void remember(DeviceOpener *opener, QueueMemory memory) {
    if (memcmp(&memory, &opener->memory, sizeof memory) != 0)
        queue_memory_write(opener->memory_name, memory);
    opener->memory = memory;
}

static Device *open_running(const DeviceInfo *info, int rate_hz, QueueSize queue, GError **error) {
    g_autoptr(Device) device = device_open(info, rate_hz, queue, error);
    bool runs = device != NULL && await_playing(device, device_status(device).queue_s, error);
    return runs ? g_steal_pointer(&device) : NULL;
}

static bool open_at_rate(DeviceOpener *opener, const DeviceInfo *info, int rate_hz,
                         int buffer_frames, GError **error) {
    QueueSize queue = {buffer_frames, info->host_api->queue == HOST_QUEUE_DOUBLE ? 2 : 3};
    if (buffer_frames == 0) {
        int lowest = lowest_step(info, rate_hz, error);
        if (lowest < 0)
            return false;
        opener->step = MAX(lowest, opener->memory.grown_step);
        queue = queue_size_of_step(opener->step, rate_hz);
    }
    opener->device = open_running(info, rate_hz, queue, error);
    return opener->device != NULL;
}

// Finds the rate that nothing would resample, and a name for where the sound really goes.
static char *trace_output(const DeviceInfo *info, int *best_rate_hz) {
    *best_rate_hz = info->is_direct ? 0 : info->rate_hz;
    g_autofree char *sink = NULL;
    // PortAudio gives this rate for a plugin that accepts any.
    if (info->host_api->queue == HOST_QUEUE_PERIODS && *best_rate_hz == LOWEST_RATE_HZ) {
        int rate_hz = 0;
        sink = platform_sound_server_sink(&rate_hz);
        bool is_fit = rate_hz >= LOWEST_RATE_HZ && rate_hz <= HIGHEST_RATE_HZ;
        *best_rate_hz = is_fit ? rate_hz : USUAL_RATE_HZ;
    }
    g_autofree char *name = device_lasting_name(info->name);
    return g_strjoin(": ", info->host_api->name, name, sink, NULL);
}

static bool open_device(DeviceOpener *opener, const DeviceInfo *info, const DeviceRequest *request,
                        int buffer_frames, GError **error) {
    if (info == NULL)
        return error_set(error, ERROR_NOT_FOUND, "none was found");
    g_autofree char *name = trace_output(info, &opener->best_rate_hz);
    g_clear_pointer(&opener->memory_name, g_free);
    opener->memory = (QueueMemory){0};
    if (buffer_frames == 0 && info->host_api->queue != HOST_QUEUE_FIXED) {
        opener->memory_name = g_steal_pointer(&name);
        opener->memory = queue_memory_read(opener->memory_name);
        if (request->forgets_queue)
            remember(opener, (QueueMemory){0});
    }

    int own_hz = opener->best_rate_hz > 0 ? opener->best_rate_hz : info->rate_hz;
    int wanted_hz = request->is_mid_song          ? request->song_rate_hz
                    : request->choice.rate_hz > 0 ? request->choice.rate_hz
                    : info->is_direct             ? request->song_rate_hz
                                                  : own_hz;
    if (wanted_hz != own_hz && open_at_rate(opener, info, wanted_hz, buffer_frames, NULL))
        return true;
    return open_at_rate(opener, info, own_hz, buffer_frames, error);
}

// ---- The choice, or the next best ----

static bool is_given(const char *name) {
    return name != NULL && name[0] != '\0';
}

static char *describe_choice(const DeviceChoice *choice) {
    g_autoptr(GString) text = g_string_new("the audio device");
    if (is_given(choice->device))
        g_string_append_printf(text, " \"%s\"", choice->device);
    if (is_given(choice->host_api))
        g_string_append_printf(text, " through %s", choice->host_api);
    return g_strdup(text->str);
}

// Each way out gives up one thing more: the buffer, the host API, then the device. Returns what
// is done instead, or NULL.
static char *fall_back(DeviceOpener *opener, const DeviceRequest *request,
                       const DeviceInfo *chosen) {
    const DeviceChoice *choice = &request->choice;
    if (choice->buffer_frames > 0 && open_device(opener, chosen, request, 0, NULL))
        return g_strdup_printf("using the automatic buffer, not %d frames", choice->buffer_frames);

    const DeviceInfo *same = device_list_find(opener->devices, NULL, choice->device);
    const DeviceInfo *usual = device_list_find(opener->devices, NULL, NULL);
    if (same != chosen && open_device(opener, same, request, choice->buffer_frames, NULL))
        return g_strdup_printf("using it through %s", same->host_api->name);
    if (usual != chosen && usual != same &&
        open_device(opener, usual, request, choice->buffer_frames, NULL))
        return g_strdup("using the default one");
    return NULL;
}

static void open_choice(DeviceOpener *opener, const DeviceRequest *request) {
    const DeviceChoice *choice = &request->choice;
    g_autofree char *default_id = platform_default_sound_device();
    g_autofree char *way_out = NULL;
    g_autoptr(GError) error = NULL;
    const DeviceInfo *chosen = NULL;
    opener->devices = device_start_library(&error);
    if (opener->devices != NULL) {
        chosen = device_list_find(opener->devices, choice->host_api, choice->device);
        const DeviceInfo *other_way = device_list_other_way(opener->devices, chosen);
        if (!open_device(opener, chosen, request, choice->buffer_frames, &error) &&
            !open_device(opener, other_way, request, choice->buffer_frames, NULL))
            way_out = fall_back(opener, request, chosen);
    }
    if (opener->device == NULL) {
        opener->problem =
            g_strdup_printf("no audio device (%s): playing without sound", error->message);
        return;
    }
    opener->is_chosen = way_out == NULL || device_status(opener->device).info == chosen;
    if (way_out != NULL) {
        g_autofree char *what = describe_choice(choice);
        opener->problem = g_strdup_printf("cannot open %s (%s): %s", what, error->message, way_out);
    }
    if (!is_given(choice->device) || chosen == NULL)
        opener->default_id = g_steal_pointer(&default_id);
}

// The host API may have made the queue longer than it was asked to.
static int real_step(const DeviceOpener *opener) {
    DeviceStatus status = device_status(opener->device);
    return MAX(opener->step, queue_step_lasting(status.queue_s, status.rate_hz));
}

static OpenedDevice report(DeviceOpener *opener) {
    bool is_automatic = opener->device != NULL && opener->memory_name != NULL;
    return (OpenedDevice){
        .device = opener->device,
        .devices = opener->devices != NULL ? g_ptr_array_ref(opener->devices) : NULL,
        .problem = g_strdup(opener->problem),
        .best_rate_hz = opener->best_rate_hz,
        .can_grow = is_automatic && real_step(opener) < QUEUE_LAST_GROWN_STEP,
        .has_grown = is_automatic && opener->step > opener->memory.told_step,
        .is_chosen = opener->device != NULL && opener->is_chosen,
        .watches_default = opener->default_id != NULL,
    };
}

DeviceOpener *device_opener_new(void) {
    return g_new0(DeviceOpener, 1);
}

void device_opener_free(DeviceOpener *opener) {
    g_free(opener->memory_name);
    g_free(opener);
}

OpenedDevice device_opener_open(DeviceOpener *opener, const DeviceRequest *request) {
    device_opener_close(opener);
    opener->grown_step = 0;
    open_choice(opener, request);
    return report(opener);
}

OpenedDevice device_opener_grow(DeviceOpener *opener) {
    DeviceStatus old = device_status(opener->device);
    double wait_s = (double)old.repeated_wait_us / G_USEC_PER_SEC;
    opener->grown_step = opener->step = queue_step_grown(real_step(opener), wait_s, old.rate_hz);
    device_close(opener->device);
    opener->device =
        device_open(old.info, old.rate_hz, queue_size_of_step(opener->step, old.rate_hz), NULL);
    return report(opener);
}

void device_opener_settle(DeviceOpener *opener) {
    if (opener->device == NULL)
        return;
    if (!device_status(opener->device).info->host_api->raises_its_thread &&
        await_playing(opener->device, 0, NULL))
        platform_raise_sound_priority(device_status(opener->device).thread_id);
    if (opener->memory_name != NULL)
        remember(opener,
                 (QueueMemory){.grown_step = MAX(opener->memory.grown_step, opener->grown_step),
                               .told_step = opener->step});
}

bool device_opener_default_has_changed(const DeviceOpener *opener) {
    g_autofree char *default_id = platform_default_sound_device();
    return opener->default_id != NULL && g_strcmp0(default_id, opener->default_id) != 0;
}

// One bad day must not slow the device for ever, so a queue with room to spare starts lower.
static void consider_shrinking(DeviceOpener *opener) {
    DeviceStatus status = device_status(opener->device);
    double wait_s = (double)status.longest_wait_us / G_USEC_PER_SEC;
    int step = queue_step_shrunk(opener->step, status.played_s, wait_s, status.rate_hz);
    if (status.underruns == 0 && step < opener->memory.grown_step)
        remember(opener, (QueueMemory){.grown_step = step, .told_step = opener->step});
}

void device_opener_close(DeviceOpener *opener) {
    if (opener->device != NULL && opener->memory_name != NULL)
        consider_shrinking(opener);
    g_clear_pointer(&opener->device, device_close);
    if (opener->devices != NULL)
        device_stop_library();
    g_clear_pointer(&opener->devices, g_ptr_array_unref);
    g_clear_pointer(&opener->problem, g_free);
    g_clear_pointer(&opener->default_id, g_free);
}
