// Tells from a stream's callbacks when its sound has broken up.
//
// A host API's flag is not enough: WASAPI has none, and PipeWire raises none when it takes only
// part of what it needs. But every gap makes all later sound late. So the detector also watches
// the stream's lead, which is how far the frames written are ahead of the system clock. A late
// callback lowers it for a moment; a gap lowers it for good.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t system_us; // when the callback began
    double delay_s;    // from then until its first frame is heard
    bool is_flagged;   // the host API says that it ran dry
} DeviceTiming;

// The best of one window of time, of the frames heard and of those written.
typedef struct {
    double heard_s, written_s;
} StreamLead;

// All zeros has observed nothing.
typedef struct {
    int count;
    // Once underruns have repeated: a wait between callbacks that the queue has to cover.
    int64_t repeated_wait_us;
    int64_t longest_wait_us; // since the stream settled

    // Private.
    double written_s;
    int64_t started_us, last_callback_us, window_us;
    int windows;
    StreamLead leads[3]; // the open window is last
    int64_t waits_us[3]; // the longest in each
    int64_t flagged_us;
    int64_t last_underrun_us, last_underrun_wait_us;
} UnderrunDetector;

// Audio thread: a callback is about to write `buffer_s` of sound.
void underrun_detector_observe(UnderrunDetector *detector, DeviceTiming timing, double buffer_s);
