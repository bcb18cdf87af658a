#include "audio/stream.h"

#include <math.h>

// Ten seconds of small buffers. Each report is complete, so losing some does no harm.
#define REPORT_CAPACITY 4096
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

Stream *stream_new(int rate_hz, int64_t now_us) {
    Stream *stream = g_new0(Stream, 1);
    stream->reports = ring_new(sizeof(Report), REPORT_CAPACITY);
    stream->mixer = mixer_new(rate_hz);
    stream->rate_hz = rate_hz;
    stream_align(stream, now_us);
    return stream;
}

void stream_free(Stream *stream) {
    if (stream == NULL)
        return;
    mixer_free(stream->mixer);
    ring_free(stream->reports);
    g_free(stream);
}

void stream_fill(void *data, float *out, size_t frames, DeviceTiming timing) {
    Stream *stream = data;
    Report report = {.timing = timing, .frames = (int)frames};
    report.state = mixer_render(stream->mixer, out, frames);
    ring_push(stream->reports, &report);
}

void stream_attach(Stream *stream) {
    stream_read_reports(stream);
    stream->clock = (StreamClock){0};
    stream->has_device = true;
}

void stream_detach(Stream *stream, int64_t now_us) {
    stream_read_reports(stream);
    stream->state = mixer_render(stream->mixer, NULL, 0);
    stream->clock = (StreamClock){0};
    stream->latency_s = 0;
    stream->buffer_frames = 0;
    stream->has_device = false;
    stream_align(stream, now_us);
}

static void read_report(Stream *stream, const Report *report) {
    DeviceTiming timing = report->timing;
    if (!stream->clock.has_started)
        stream->latency_s = timing.delay_s;
    stream->latency_s += LATENCY_SMOOTHING * (timing.delay_s - stream->latency_s);
    stream->buffer_frames = report->frames;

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
    if (stream->has_device) {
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
    if (stream->has_device)
        return written;
    return (double)stream->origin_frame +
           (double)(system_us - stream->origin_us) * stream->rate_hz / G_USEC_PER_SEC;
}
