// A mixer and what drives it: a device's callback, or else the caller's own clock.
// It knows how many of the mixer's frames have been heard at any time, through the
// loss and return of the device. `now_us` is always a system time.
#pragma once

#include "audio/device.h"
#include "audio/mixer.h"
#include "audio/ring.h"
#include "audio/stream_clock.h"

typedef struct {
    Mixer *mixer;
    int rate_hz;
    bool has_device;
    MixerState state; // as of the last stream_catch_up()

    // While a device plays.
    Ring *reports; // from the callback
    StreamClock clock;
    double latency_s;
    int buffer_frames;

    // Without one, frames go by evenly from this point.
    int64_t origin_us;
    int64_t origin_frame;
} Stream;

// With no device yet.
Stream *stream_new(int rate_hz, int64_t now_us);
void stream_free(Stream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stream, stream_free)

// Hands the mixer to a device that is about to call stream_fill(). Any earlier one has stopped.
void stream_attach(Stream *stream);

// Takes it back from a device that has stopped, and carries on from the frame that it had reached.
void stream_detach(Stream *stream, int64_t now_us);

// Reads the callback's reports or, with no device, runs the mixer silently up to now.
void stream_catch_up(Stream *stream, int64_t now_us);

// With no device: makes the mixer's present frame the one heard at `now_us`.
void stream_align(Stream *stream, int64_t now_us);

double stream_heard_frame(const Stream *stream, int64_t system_us);

// The device's callback, a DeviceFill: mixes, and reports when it will be heard.
void stream_fill(void *data, float *out, size_t frames, DeviceTiming timing);

// Takes in what stream_fill() has reported.
void stream_read_reports(Stream *stream);
