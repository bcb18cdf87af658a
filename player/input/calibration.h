// The arithmetic of tapping along to a steady beat, with beats at multiples of the period.
//
// Run it twice, with no offsets applied. Tapping to a click that is only heard gives the audio
// offset: take it off the song clock, for judging and drawing alike. Tapping to a mark that is
// only seen gives the display offset: draw that much ahead of the judging time.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CALIBRATION_PERIOD_US 600000
// The first taps find the beat and are not measured.
#define CALIBRATION_WARM_UP_TAPS 4
#define CALIBRATION_TAPS 24

// Set `period_us`, and leave the rest zero.
typedef struct {
    int64_t period_us;
    size_t taps; // so far, with the warm-up
    int64_t last_beat;
    double errors_ms[CALIBRATION_TAPS];
} Calibration;

typedef struct {
    double offset_ms; // late is positive
    double spread_ms; // the standard deviation of the taps that were kept
    size_t kept;      // taps, once slips are dropped
    bool is_steady;   // enough taps, close enough together, to trust the offset
} CalibrationResult;

// Takes a tap, and returns how late it was in milliseconds. A tap may be a third of a period
// early or two thirds late, since wireless headphones delay far more than anyone rushes.
// Only a beat's first tap counts.
double calibration_tap(Calibration *calibration, int64_t time_us);

bool calibration_is_done(const Calibration *calibration);

// Of the taps so far.
CalibrationResult calibration_result(const Calibration *calibration);
