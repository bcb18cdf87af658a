#include "audio/stream_clock.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

#define BANDWIDTH_HZ 0.2
#define SETTLING_BANDWIDTH_HZ 2.0
#define SETTLING_US 1000000
// A callback that ran late says little, so each error counts for this much at most.
#define MAX_ERROR_S 0.002
// Larger errors, all to one side and for this long, are real: an underrun has delayed
// all later sound.
#define FAR_RUN 8
#define FAR_RUN_US 60000
#define MAX_SPEED_ERROR 0.005

double stream_clock_heard_s(const StreamClock *clock, int64_t system_us) {
    return clock->heard_s + clock->speed * (double)(system_us - clock->at_us) / G_USEC_PER_SEC;
}

static void count_far_errors(StreamClock *clock, double error_s) {
    if (error_s > MAX_ERROR_S)
        clock->far_count = MAX(clock->far_count, 0) + 1;
    else if (error_s < -MAX_ERROR_S)
        clock->far_count = MIN(clock->far_count, 0) - 1;
    else
        clock->far_count = 0;
    if (abs(clock->far_count) == 1)
        clock->far_since_us = clock->at_us;
}

static void steer(StreamClock *clock, double error_s, double buffer_s) {
    bool is_settling = clock->at_us < clock->settled_us;
    double omega = 2 * G_PI * (is_settling ? SETTLING_BANDWIDTH_HZ : BANDWIDTH_HZ);
    double pull_s = CLAMP(error_s, -MAX_ERROR_S, MAX_ERROR_S);
    clock->heard_s += MIN(G_SQRT2 * omega * buffer_s, 1) * pull_s;
    if (is_settling || clock->far_count != 0)
        return;
    double speed = clock->speed + omega * omega * buffer_s * pull_s;
    clock->speed = CLAMP(speed, 1 - MAX_SPEED_ERROR, 1 + MAX_SPEED_ERROR);
}

void stream_clock_observe(StreamClock *clock, int64_t system_us, double heard_s, double buffer_s) {
    bool is_first = !clock->has_started;
    if (is_first)
        *clock = (StreamClock){.has_started = true, .speed = 1};

    clock->heard_s = stream_clock_heard_s(clock, system_us);
    clock->at_us = system_us;
    double error_s = heard_s - clock->heard_s;
    count_far_errors(clock, error_s);

    bool has_jumped =
        abs(clock->far_count) >= FAR_RUN && system_us - clock->far_since_us >= FAR_RUN_US;
    if (is_first || has_jumped) {
        clock->heard_s = heard_s;
        clock->far_count = 0;
        clock->settled_us = system_us + SETTLING_US;
    } else {
        steer(clock, error_s, buffer_s);
    }
}
