#include "audio/device.h"

#include "audio/rate_converter.h"
#include "base/error.h"
#include "platform/platform.h"

#include <portaudio.h>
#include <stdatomic.h>
#include <string.h>

#define CHANNELS 2
// A packet that WASAPI's mixer has taken waits one period to be played, and plays for another.
#define MIXER_PERIODS 2

// Whether the callback may use `fill`.
typedef enum { GATE_SHUT, GATE_OPEN, GATE_FILLING } Gate;

struct Device {
    PaStream *stream;
    const DeviceInfo *info;
    int rate_hz;
    double stated_delay_s, queue_s;

    _Atomic Gate gate;
    DeviceFill fill;
    void *data;
    RateConverter converter;

    // Written by the audio thread.
    UnderrunDetector detector;
    atomic_bool has_ended;
    atomic_int underruns;
    atomic_int_least64_t frames, last_callback_us, thread_id, repeated_wait_us, longest_wait_us;
};

static bool check(PaError result, GError **error) {
    if (result == paNoError)
        return true;
    const char *host_text =
        result == paUnanticipatedHostError ? Pa_GetLastHostErrorInfo()->errorText : "";
    return error_set(error, ERROR_FAILED, "%s", *host_text ? host_text : Pa_GetErrorText(result));
}

GPtrArray *device_start_library(GError **error) {
    if (!platform_prepare_sound()) {
        error_set(error, ERROR_FAILED, "the system's sound configuration cannot be read");
        return NULL;
    }
    return check(Pa_Initialize(), error) ? device_list_new() : NULL;
}

void device_stop_library(void) {
    Pa_Terminate();
}

// ---- The audio thread ----

DeviceTiming device_timing(const DeviceInfo *info, double reported_delay_s, double stated_delay_s,
                           bool is_flagged) {
    DeviceTiming timing = {.delay_s = stated_delay_s, .is_flagged = is_flagged};
    if (info->host_api->queue == HOST_QUEUE_POLLED) {
        int hidden_periods = info->host_api->is_exclusive ? 0 : MIXER_PERIODS;
        timing.delay_s = reported_delay_s + hidden_periods * info->period_s;
        timing.is_flagged = reported_delay_s <= 0;
    } else if (info->host_api->queue != HOST_QUEUE_DOUBLE && reported_delay_s != 0) {
        timing.delay_s = reported_delay_s;
    }
    return timing;
}

static void keep_watch(Device *device, size_t frames, DeviceTiming timing) {
    UnderrunDetector *detector = &device->detector;
    underrun_detector_observe(detector, timing, (double)frames / device->rate_hz);
    if (device->thread_id == 0)
        device->thread_id = platform_thread_id();
    device->frames += (int64_t)frames;
    device->last_callback_us = timing.system_us;
    device->underruns = detector->count;
    device->repeated_wait_us = detector->repeated_wait_us;
    device->longest_wait_us = detector->longest_wait_us;
}

static void fill_converted(Device *device, float *out, size_t frames, DeviceTiming timing) {
    for (size_t done = 0; done < frames;) {
        ConverterInput input = rate_converter_input(&device->converter, frames - done);
        DeviceTiming later = timing;
        later.delay_s += (double)done / device->rate_hz + input.delay_s;
        device->fill(device->data, input.stereo, input.frames, later);
        rate_converter_run(&device->converter, input, out + CHANNELS * done);
        done += input.output_frames;
    }
}

// Only the difference of PortAudio's two times is used, because their epoch varies; some host APIs
// leave the later one at 0.
static int on_buffer(const void *input, void *output, unsigned long frames,
                     const PaStreamCallbackTimeInfo *time, PaStreamCallbackFlags flags,
                     void *data) {
    Device *device = data;
    double delay_s =
        time->outputBufferDacTime != 0 ? time->outputBufferDacTime - time->currentTime : 0;
    DeviceTiming timing = device_timing(device->info, delay_s, device->stated_delay_s,
                                        (flags & paOutputUnderflow) != 0);
    timing.system_us = g_get_monotonic_time();
    keep_watch(device, frames, timing);

    if (!atomic_compare_exchange_strong(&device->gate, &(Gate){GATE_OPEN}, GATE_FILLING)) {
        memset(output, 0, sizeof(float) * CHANNELS * frames);
        return paContinue;
    }
    if (device->converter.input_hz == device->rate_hz)
        device->fill(device->data, output, frames, timing);
    else
        fill_converted(device, output, frames, timing);
    device->gate = GATE_OPEN;
    return paContinue;
}

static void on_finished(void *data) {
    Device *device = data;
    device->has_ended = true;
}

// ---- Opening and closing ----

// The same length of sound, divided as the host API works best.
static QueueSize fit_queue(const HostApi *host_api, QueueSize queue, int rate_hz) {
    int frames = queue_size_frames(queue);
    int least_buffer_frames = queue_size_of_step(0, rate_hz).buffer_frames;
    if (host_api->queue == HOST_QUEUE_DOUBLE)
        return (QueueSize){.buffer_frames = frames / 2, .buffer_count = 2};
    if (host_api->queue == HOST_QUEUE_POLLED && queue.buffer_frames > least_buffer_frames)
        return (QueueSize){least_buffer_frames, frames / least_buffer_frames};
    return queue;
}

static PaError open_stream(Device *device, QueueSize queue) {
    const HostApi *host_api = device->info->host_api;
    g_autofree void *options =
        platform_sound_stream_options(host_api->type, host_api->is_exclusive, queue.buffer_count);
    // PortAudio rounds the frames down. Asked for any latency, exclusive WASAPI would poll.
    double waiting_frames = queue_size_frames(queue) - queue.buffer_frames + 0.5;
    bool is_woken_by_device = host_api->type == paWASAPI && host_api->queue == HOST_QUEUE_DOUBLE;
    PaStreamParameters parameters = {
        .device = device->info->index,
        .channelCount = CHANNELS,
        .sampleFormat = paFloat32,
        .suggestedLatency = is_woken_by_device ? 0 : waiting_frames / device->rate_hz,
        .hostApiSpecificStreamInfo = options,
    };
    return Pa_OpenStream(&device->stream, NULL, &parameters, device->rate_hz,
                         (unsigned long)queue.buffer_frames, paNoFlag, on_buffer, device);
}

Device *device_open(const DeviceInfo *info, int rate_hz, QueueSize queue, GError **error) {
    g_autofree Device *device = g_new0(Device, 1);
    device->info = info;
    device->rate_hz = rate_hz;
    queue = fit_queue(info->host_api, queue, rate_hz);
    if (!check(open_stream(device, queue), error))
        return NULL;

    device->stated_delay_s = Pa_GetStreamInfo(device->stream)->outputLatency;
    device->queue_s = MAX(device->stated_delay_s, (double)queue_size_frames(queue) / rate_hz);
    device->last_callback_us = g_get_monotonic_time();
    if (!check(Pa_SetStreamFinishedCallback(device->stream, on_finished), error) ||
        !check(Pa_StartStream(device->stream), error)) {
        Pa_CloseStream(device->stream);
        return NULL;
    }
    return g_steal_pointer(&device);
}

// Aborting would cancel ALSA's thread, perhaps inside a sound server's lock, so the stream is left
// to finish its buffer.
void device_close(Device *device) {
    if (device == NULL)
        return;
    Pa_StopStream(device->stream);
    Pa_CloseStream(device->stream);
    g_free(device);
}

void device_connect(Device *device, DeviceFill fill, void *data, int rate_hz) {
    g_assert(device->gate == GATE_SHUT);
    device->fill = fill;
    device->data = data;
    device->converter = (RateConverter){.input_hz = rate_hz, .output_hz = device->rate_hz};
    device->gate = GATE_OPEN;
}

void device_disconnect(Device *device) {
    while (device->gate != GATE_SHUT &&
           !atomic_compare_exchange_strong(&device->gate, &(Gate){GATE_OPEN}, GATE_SHUT))
        g_thread_yield();
}

DeviceStatus device_status(const Device *device) {
    return (DeviceStatus){
        .info = device->info,
        .rate_hz = device->rate_hz,
        .queue_s = device->queue_s,
        .has_ended = device->has_ended,
        .played_s = (double)device->frames / device->rate_hz,
        .last_callback_us = device->last_callback_us,
        .thread_id = device->thread_id,
        .underruns = device->underruns,
        .repeated_wait_us = device->repeated_wait_us,
        .longest_wait_us = device->longest_wait_us,
    };
}
