#include "audio/device.h"

#include "base/error.h"
#include "base/job_queue.h"
#include "platform/platform.h"

#include <portaudio.h>
#include <stdatomic.h>
#include <string.h>

#define CHANNELS 2
#define DEFAULT_BUFFER_FRAMES 128
// Through a sound server, a shorter queue drops out every few seconds.
#define DEFAULT_QUEUE_S 0.02

// Whether the callback may use `fill`.
typedef enum { GATE_OPEN, GATE_FILLING, GATE_SHUT } Gate;

struct Device {
    PaStream *stream;
    DeviceInfo *info;
    int rate_hz;
    double stated_delay_s;
    DeviceFill fill;
    void *data;
    _Atomic Gate gate;
    atomic_bool has_finished;
    JobQueue *stopper; // from device_stop() on
};

static bool check(PaError result, GError **error) {
    if (result == paNoError)
        return true;
    const char *host_text =
        result == paUnanticipatedHostError ? Pa_GetLastHostErrorInfo()->errorText : "";
    return error_set(error, ERROR_FAILED, "%s", *host_text ? host_text : Pa_GetErrorText(result));
}

static DeviceInfo *info_new(PaDeviceIndex index) {
    const PaDeviceInfo *device = Pa_GetDeviceInfo(index);
    DeviceInfo *info = g_new(DeviceInfo, 1);
    *info = (DeviceInfo){
        .host_api = g_strdup(Pa_GetHostApiInfo(device->hostApi)->name),
        .name = g_utf8_make_valid(device->name, -1),
        .is_default = index == Pa_GetDefaultOutputDevice(),
        .rate_hz = (int)device->defaultSampleRate,
        .latency_ms = device->defaultLowOutputLatency * 1000,
    };
    return info;
}

static void info_free(void *data) {
    DeviceInfo *info = data;
    if (info == NULL)
        return;
    g_free(info->host_api);
    g_free(info->name);
    g_free(info);
}

static bool plays_stereo(PaDeviceIndex index) {
    return Pa_GetDeviceInfo(index)->maxOutputChannels >= CHANNELS;
}

GPtrArray *device_list(void) {
    GPtrArray *list = g_ptr_array_new_with_free_func(info_free);
    PlatformQuiet *quiet = platform_quiet_begin();
    if (Pa_Initialize() == paNoError) {
        for (PaDeviceIndex index = 0; index < Pa_GetDeviceCount(); index++) {
            if (plays_stereo(index))
                g_ptr_array_add(list, info_new(index));
        }
        Pa_Terminate();
    }
    platform_quiet_end(quiet);
    return list;
}

static bool is_given(const char *name) {
    return name != NULL && name[0] != '\0';
}

static PaDeviceIndex find_device(const DeviceChoice *choice) {
    if (!is_given(choice->host_api) && !is_given(choice->device))
        return Pa_GetDefaultOutputDevice();
    for (PaDeviceIndex index = 0; index < Pa_GetDeviceCount(); index++) {
        const PaDeviceInfo *device = Pa_GetDeviceInfo(index);
        const PaHostApiInfo *host_api = Pa_GetHostApiInfo(device->hostApi);
        if (is_given(choice->host_api) && g_ascii_strcasecmp(choice->host_api, host_api->name) != 0)
            continue;
        g_autofree char *listed_name = g_utf8_make_valid(device->name, -1);
        bool is_chosen = is_given(choice->device)
                             ? g_ascii_strcasecmp(choice->device, listed_name) == 0
                             : index == host_api->defaultOutputDevice;
        if (is_chosen && plays_stereo(index))
            return index;
    }
    return paNoDevice;
}

// Audio thread. Only the difference of PortAudio's two times is used, because their
// epoch varies; some host APIs leave both at 0.
static int on_buffer(const void *input, void *output, unsigned long frames,
                     const PaStreamCallbackTimeInfo *time, PaStreamCallbackFlags flags,
                     void *data) {
    Device *device = data;
    if (!atomic_compare_exchange_strong(&device->gate, &(Gate){GATE_OPEN}, GATE_FILLING)) {
        memset(output, 0, frames * CHANNELS * sizeof(float));
        return paComplete;
    }
    double delay_s = time->outputBufferDacTime - time->currentTime;
    DeviceTiming timing = {
        .system_us = g_get_monotonic_time(),
        .delay_s =
            time->outputBufferDacTime != 0 && delay_s != 0 ? delay_s : device->stated_delay_s,
        .underran = (flags & paOutputUnderflow) != 0,
    };
    device->fill(device->data, output, frames, timing);
    atomic_store(&device->gate, GATE_OPEN);
    return paContinue;
}

static void on_finished(void *data) {
    Device *device = data;
    atomic_store(&device->has_finished, true);
}

static PaError open_stream(Device *device, PaDeviceIndex index, int rate_hz, int buffer_frames) {
    PaStreamParameters parameters = {
        .device = index,
        .channelCount = CHANNELS,
        .sampleFormat = paFloat32,
        .suggestedLatency = buffer_frames > 0 ? 2.0 * buffer_frames / rate_hz : DEFAULT_QUEUE_S,
    };
    device->rate_hz = rate_hz;
    PaStream *stream = NULL;
    PaError result = Pa_OpenStream(&stream, NULL, &parameters, rate_hz,
                                   buffer_frames > 0 ? buffer_frames : DEFAULT_BUFFER_FRAMES,
                                   paNoFlag, on_buffer, device);
    if (result == paNoError)
        device->stream = stream;
    return result;
}

static bool open_chosen(Device *device, const DeviceChoice *choice, bool any_rate, GError **error) {
    PaDeviceIndex index = find_device(choice);
    if (index == paNoDevice)
        return error_set(error, ERROR_NOT_FOUND, "none was found");
    device->info = info_new(index);
    PaError result = paInvalidSampleRate;
    if (choice->rate_hz > 0)
        result = open_stream(device, index, choice->rate_hz, choice->buffer_frames);
    if (result != paNoError && any_rate)
        result = open_stream(device, index, device->info->rate_hz, choice->buffer_frames);
    if (!check(result, error))
        return false;

    device->stated_delay_s = Pa_GetStreamInfo(device->stream)->outputLatency;
    PaHostApiTypeId host_api = Pa_GetHostApiInfo(Pa_GetDeviceInfo(index)->hostApi)->type;
    platform_prepare_audio_stream(device->stream, (int)host_api);
    return check(Pa_SetStreamFinishedCallback(device->stream, on_finished), error);
}

// PortAudio looks for devices only when it is initialised, so each Device does that anew.
Device *device_open(const DeviceChoice *choice, bool any_rate, DeviceFill fill, void *data,
                    GError **error) {
    Device *device = NULL;
    PlatformQuiet *quiet = platform_quiet_begin();
    if (check(Pa_Initialize(), error)) {
        device = g_new0(Device, 1);
        device->fill = fill;
        device->data = data;
        if (!open_chosen(device, choice, any_rate, error))
            g_clear_pointer(&device, device_close);
    }
    platform_quiet_end(quiet);
    return device;
}

bool device_start(Device *device, GError **error) {
    PlatformQuiet *quiet = platform_quiet_begin();
    PaError result = Pa_StartStream(device->stream);
    platform_quiet_end(quiet);
    return check(result, error);
}

// Aborting would cancel ALSA's thread, perhaps inside a sound server's lock, so the stream is left
// to finish its buffer.
static void stop_stream(void *stream) {
    Pa_StopStream(stream);
}

void device_stop(Device *device) {
    while (!atomic_compare_exchange_strong(&device->gate, &(Gate){GATE_OPEN}, GATE_SHUT))
        g_thread_yield();
    device->stopper = job_queue_new("device-stop", JOBS_IN_ORDER);
    job_queue_add(device->stopper, stop_stream, NULL, device->stream);
}

bool device_is_stopping(const Device *device) {
    return device->stopper != NULL && job_queue_is_busy(device->stopper);
}

void device_close(Device *device) {
    if (device == NULL)
        return;
    if (device_is_stopping(device))
        return;
    PlatformQuiet *quiet = platform_quiet_begin();
    if (device->stopper != NULL)
        job_queue_free(device->stopper);
    else if (device->stream != NULL)
        stop_stream(device->stream);
    if (device->stream != NULL)
        Pa_CloseStream(device->stream);
    Pa_Terminate();
    platform_quiet_end(quiet);
    info_free(device->info);
    g_free(device);
}

bool device_is_lost(const Device *device) {
    return atomic_load(&device->has_finished);
}

const DeviceInfo *device_info(const Device *device) {
    return device->info;
}

int device_rate_hz(const Device *device) {
    return device->rate_hz;
}
