#include "input/calibration.h"

#include "base/maths.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

// A tap is a slip if it is this many median deviations from the median: about three
// standard deviations. The floor spares the taps of a very steady player.
#define SLIP_DEVIATIONS 4.5
#define MIN_SLIP_MS 10.0
#define STEADY_TAPS 12
#define STEADY_SPREAD_MS 35.0

static size_t measured_taps(const Calibration *calibration) {
    return MAX(calibration->taps, CALIBRATION_WARM_UP_TAPS) - CALIBRATION_WARM_UP_TAPS;
}

bool calibration_is_done(const Calibration *calibration) {
    return measured_taps(calibration) == CALIBRATION_TAPS;
}

double calibration_tap(Calibration *calibration, int64_t time_us) {
    int64_t beat = (int64_t)floor((double)time_us / (double)calibration->period_us + 1.0 / 3);
    double error_ms = (double)(time_us - beat * calibration->period_us) / 1000;
    bool is_second_tap = calibration->taps > 0 && beat == calibration->last_beat;
    if (is_second_tap || calibration_is_done(calibration))
        return error_ms;
    if (calibration->taps >= CALIBRATION_WARM_UP_TAPS)
        calibration->errors_ms[measured_taps(calibration)] = error_ms;
    calibration->taps++;
    calibration->last_beat = beat;
    return error_ms;
}

static double median_of(double *values, size_t count) {
    qsort(values, count, sizeof(double), double_order);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

CalibrationResult calibration_result(const Calibration *calibration) {
    CalibrationResult result = {0};
    size_t count = measured_taps(calibration);
    if (count == 0)
        return result;
    Calibration sorted = *calibration;
    double median_ms = median_of(sorted.errors_ms, count);
    double deviations_ms[CALIBRATION_TAPS];
    for (size_t i = 0; i < count; i++)
        deviations_ms[i] = fabs(sorted.errors_ms[i] - median_ms);
    double slip_ms = fmax(SLIP_DEVIATIONS * median_of(deviations_ms, count), MIN_SLIP_MS);

    double sum = 0;
    double sum_of_squares = 0;
    for (const double *error = sorted.errors_ms; error < sorted.errors_ms + count; error++) {
        if (fabs(*error - median_ms) <= slip_ms) {
            result.kept++;
            sum += *error;
            sum_of_squares += *error * *error;
        }
    }
    result.offset_ms = sum / (double)result.kept;
    double variance = sum_of_squares / (double)result.kept - result.offset_ms * result.offset_ms;
    result.spread_ms = sqrt(fmax(variance, 0));
    result.is_steady = result.kept >= STEADY_TAPS && result.spread_ms <= STEADY_SPREAD_MS;
    return result;
}
