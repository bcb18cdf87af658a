#include "audio/stream.h"

#include <math.h>

// Ten seconds of small buffers. Each report is complete, so losing some does no harm.
#define REPORT_CAPACITY 4096
#define STALLED_US 3000000
// The share of each callback's delay in the latency that is shown.
#define LATENCY_SMOOTHING 0.01

typedef struct {
    DeviceTiming timing;
    int frames;
    MixerState state; // after those frames
} Report;

void stream_align(Stream *stream, int64_t now_us) {
    stream->origin_us = now_us;
    stream->origin_frame = stream->state.stream_frame;
}

static void replace_mixer(Stream *stream, int rate_hz) {
    mixer_free(stream->mixer);
    stream->mixer = mixer_new(rate_hz);
    stream->rate_hz = rate_hz;
    stream->state = (MixerState){0};
    stream->origin_frame = 0;
}

Stream *stream_new(int rate_hz, int64_t now_us) {
    Stream *stream = g_new0(Stream, 1);
    stream->reports = ring_new(sizeof(Report), REPORT_CAPACITY);
    replace_mixer(stream, rate_hz);
    stream_align(stream, now_us);
    return stream;
}

void stream_free(Stream *stream) {
    if (stream == NULL)
        return;
    device_close(stream->device);
    mixer_free(stream->mixer);
    ring_free(stream->reports);
    g_free(stream);
}

void stream_fill(void *data, float *out, size_t frames, DeviceTiming timing) {
    Stream *stream = data;
    Report report = {.timing = timing, .frames = (int)frames};
    report.state = mixer_render(stream->mixer, out, frames);
    ring_push(stream->reports, &report);
    atomic_store(&stream->last_callback_us, timing.system_us);
}

bool stream_attach(Stream *stream, DeviceChoice choice, bool any_rate, GError **error) {
    choice.rate_hz = stream->rate_hz;
    g_autoptr(Device) device = device_open(&choice, any_rate, stream_fill, stream, error);
    if (device == NULL)
        return false;
    if (device_rate_hz(device) != stream->rate_hz)
        replace_mixer(stream, device_rate_hz(device));
    stream->clock = (StreamClock){0};
    atomic_store(&stream->last_callback_us, g_get_monotonic_time());
    if (!device_start(device, error))
        return false;
    stream->device = g_steal_pointer(&device);
    return true;
}

Device *stream_detach(Stream *stream, int64_t now_us) {
    device_stop(stream->device);
    stream_read_reports(stream);
    stream->state = mixer_render(stream->mixer, NULL, 0);
    stream->clock = (StreamClock){0};
    stream->latency_s = 0;
    stream->buffer_frames = 0;
    stream_align(stream, now_us);
    return g_steal_pointer(&stream->device);
}

bool stream_has_lost_device(const Stream *stream, int64_t now_us) {
    return stream->device != NULL && (device_is_lost(stream->device) ||
                                      now_us - atomic_load(&stream->last_callback_us) > STALLED_US);
}

static void read_report(Stream *stream, const Report *report) {
    DeviceTiming timing = report->timing;
    if (!stream->clock.has_started)
        stream->latency_s = timing.delay_s;
    stream->latency_s += LATENCY_SMOOTHING * (timing.delay_s - stream->latency_s);
    stream->buffer_frames = report->frames;
    // One dropout flags several callbacks in a row.
    stream->underruns += timing.underran && !stream->is_underrunning;
    stream->is_underrunning = timing.underran;

    double written_s = (double)(report->state.stream_frame - report->frames) / stream->rate_hz;
    stream_clock_observe(&stream->clock, timing.system_us, written_s - timing.delay_s,
                         (double)report->frames / stream->rate_hz);
    stream->state = report->state;
}

void stream_read_reports(Stream *stream) {
    Report report;
    while (ring_pop(stream->reports, &report))
        read_report(stream, &report);
}

void stream_catch_up(Stream *stream, int64_t now_us) {
    if (stream->device != NULL) {
        stream_read_reports(stream);
        return;
    }
    int64_t due = (int64_t)stream_heard_frame(stream, now_us) - stream->state.stream_frame;
    stream->state = mixer_render(stream->mixer, NULL, (size_t)MAX(due, 0));
}

double stream_heard_frame(const Stream *stream, int64_t system_us) {
    // No more can have been heard than was written: a stalled device stops the clock.
    double written = (double)stream->state.stream_frame;
    if (stream->clock.has_started)
        return fmin(stream_clock_heard_s(&stream->clock, system_us) * stream->rate_hz, written);
    if (stream->device != NULL)
        return written;
    return (double)stream->origin_frame +
           (double)(system_us - stream->origin_us) * stream->rate_hz / G_USEC_PER_SEC;
}
