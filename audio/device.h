// A PortAudio output stream, and the list of devices to choose from.
// The game uses it through audio/speaker.h. One thread opens, lists and closes.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// All zeros is the system's default device, set up to play without dropouts.
typedef struct {
    const char *host_api; // as listed, such as "ALSA"; NULL or "" for any
    const char *device;   // as listed; NULL or "" for the host API's default
    int rate_hz;          // 0 follows the song
    int buffer_frames;    // per callback, with two queued; 0 for the default
} DeviceChoice;

typedef struct {
    char *host_api;
    char *name;
    bool is_default;
    int rate_hz;       // its own preference
    double latency_ms; // the lowest that it claims
} DeviceInfo;

// The devices that can play stereo, as DeviceInfo pointers. While a Device is open, they are those
// that were there when it was opened.
GPtrArray *device_list(void);

typedef struct {
    int64_t system_us; // when the callback began
    double delay_s;    // from then until its first frame is heard
    bool underran;
} DeviceTiming;

// Runs on the audio thread, and fills `frames` interleaved stereo frames. It must
// not allocate, lock, log or touch a file.
typedef void (*DeviceFill)(void *data, float *out, size_t frames, DeviceTiming timing);

typedef struct Device Device;

// Opens a stream at `choice->rate_hz`, or if the device refuses that and
// `any_rate` is set, at the device's own. Nothing plays until device_start().
Device *device_open(const DeviceChoice *choice, bool any_rate, DeviceFill fill, void *data,
                    GError **error);
bool device_start(Device *device, GError **error);

// For a device that has failed: `fill` is not called after it returns. Stopping the stream waits
// for a sound server that may hang, so that goes on in the background. Open no other meanwhile.
void device_stop(Device *device);
bool device_is_stopping(const Device *device);
// `fill` is not called after it returns. One that is still stopping is left to the program's end.
void device_close(Device *device);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Device, device_close)

// Whether the stream has ended by itself: the device or its server went away.
bool device_is_lost(const Device *device);

const DeviceInfo *device_info(const Device *device);
int device_rate_hz(const Device *device);
