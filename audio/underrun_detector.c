#include "audio/underrun_detector.h"

#include <glib.h>
#include <math.h>

// A stream stumbles while its server links it and its thread gets its priority.
#define SETTLING_US 250000
#define WINDOW_US 100000
// Above a window's drift between two crystals, and a poll's jitter.
#define LEAST_GAP_S 0.0015
// One gap flags several callbacks, and then shows in the lead as well.
#define SAME_FLAG_US 50000
#define SAME_GAP_US (4LL * WINDOW_US)
// About a song: one gap in it is bad luck, and two are a short queue.
#define REPEAT_US (120LL * G_USEC_PER_SEC)
// No queue that is fit to play on covers more. The machine slept, or the program was stopped.
#define HOPELESS_WAIT_US 250000

static void count_underrun(UnderrunDetector *detector, int64_t now_us) {
    const int64_t *waits_us = detector->waits_us;
    int64_t wait_us = MAX(MAX(waits_us[0], waits_us[1]), MAX(waits_us[2], 1));
    detector->count++;
    if (wait_us > HOPELESS_WAIT_US)
        return;
    if (detector->last_underrun_wait_us > 0 && now_us - detector->last_underrun_us < REPEAT_US)
        detector->repeated_wait_us = MIN(wait_us, detector->last_underrun_wait_us);
    detector->last_underrun_us = now_us;
    detector->last_underrun_wait_us = wait_us;
}

// Both leads must fall: a change in the delay that is reported moves only one.
static bool has_lost_time(const StreamLead *leads) {
    return leads[0].heard_s - fmax(leads[1].heard_s, leads[2].heard_s) > LEAST_GAP_S &&
           leads[0].written_s - fmax(leads[1].written_s, leads[2].written_s) > LEAST_GAP_S;
}

static void close_window(UnderrunDetector *detector, int64_t now_us) {
    if (detector->windows >= 3 && has_lost_time(detector->leads) &&
        detector->flagged_us < now_us - SAME_GAP_US - detector->waits_us[1])
        count_underrun(detector, now_us);
    for (int i = 0; i < 2; i++) {
        detector->leads[i] = detector->leads[i + 1];
        detector->waits_us[i] = detector->waits_us[i + 1];
    }
    detector->leads[2] = (StreamLead){-INFINITY, -INFINITY};
    detector->waits_us[2] = 0;
    detector->windows++;
    detector->window_us = now_us;
}

void underrun_detector_observe(UnderrunDetector *detector, DeviceTiming timing, double buffer_s) {
    int64_t now_us = timing.system_us;
    if (detector->written_s == 0) {
        detector->started_us = now_us;
        detector->flagged_us = INT64_MIN;
    }
    int64_t wait_us = now_us - detector->last_callback_us;
    double lead_s = detector->written_s - (double)(now_us - detector->started_us) / G_USEC_PER_SEC;
    detector->last_callback_us = now_us;
    detector->written_s += buffer_s;
    if (now_us - detector->started_us < SETTLING_US)
        return;

    // A window ends between bursts, so that it holds the last callback of one.
    bool is_new_burst = (double)wait_us > buffer_s * G_USEC_PER_SEC / 2;
    if (detector->windows == 0 || (now_us - detector->window_us >= WINDOW_US && is_new_burst))
        close_window(detector, now_us);
    StreamLead *lead = &detector->leads[2];
    lead->heard_s = fmax(lead->heard_s, lead_s - timing.delay_s);
    lead->written_s = fmax(lead->written_s, lead_s);
    detector->waits_us[2] = MAX(detector->waits_us[2], wait_us);
    detector->longest_wait_us = MAX(detector->longest_wait_us, wait_us);

    if (!timing.is_flagged)
        return;
    if (detector->flagged_us < now_us - SAME_FLAG_US ||
        detector->last_underrun_us < now_us - SAME_GAP_US)
        count_underrun(detector, now_us);
    detector->flagged_us = now_us;
}
