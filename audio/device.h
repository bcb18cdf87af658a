// One running PortAudio stream. It plays silence until something is connected to it.
//
// Opening and closing wait for a sound server, which may hang, and PortAudio allows them on only
// one thread: the DeviceOpener's. The rest returns at once, on any one thread.
#pragma once

#include "audio/device_list.h"
#include "audio/queue_size.h"
#include "audio/underrun_detector.h"

#include <stddef.h>

// Runs on the audio thread, and fills `frames` interleaved stereo frames. It must
// not allocate, lock, log or touch a file.
typedef void (*DeviceFill)(void *data, float *out, size_t frames, DeviceTiming timing);

typedef struct Device Device;

typedef struct {
    const DeviceInfo *info;
    int rate_hz;
    double queue_s; // as the host API has made it
    bool has_ended; // by itself: the device or its server went away
    double played_s;
    int64_t last_callback_us; // or when it was opened
    int64_t thread_id;        // the audio thread's, or 0 before its first callback
    int underruns;
    int64_t repeated_wait_us, longest_wait_us; // as in UnderrunDetector
} DeviceStatus;

// PortAudio looks for devices only when it is initialised. Returns them, or NULL.
GPtrArray *device_start_library(GError **error);
void device_stop_library(void);

// Borrows `info`.
Device *device_open(const DeviceInfo *info, int rate_hz, QueueSize queue, GError **error);
void device_close(Device *device);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Device, device_close)

// `fill` makes frames at `rate_hz`, which need not be the device's.
void device_connect(Device *device, DeviceFill fill, void *data, int rate_hz);
// `fill` is not called after it returns.
void device_disconnect(Device *device);

DeviceStatus device_status(const Device *device);

// A callback's timing, from PortAudio's two times and flag, and the latency that it has stated.
DeviceTiming device_timing(const DeviceInfo *info, double reported_delay_s, double stated_delay_s,
                           bool is_flagged);
