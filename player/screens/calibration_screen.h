// Measures the audio offset and then the display offset, by tapping along twice: to a click that is
// only heard, then to a mark that is only seen.
#pragma once

#include "app/menu.h"

// clang-format off
#define CALIBRATION_NAMES(NAME, ARRAY) \
    NAME(CALIBRATION_BY_EYE, SKIN_FLAG, "by_eye", "The display offset is being measured, not the audio offset.") \
    NAME(CALIBRATION_TAPPING, SKIN_FLAG, "tapping", "The beat is running, and the player taps along.") \
    NAME(CALIBRATION_BEAT, SKIN_NUMBER, "beat", "By eye, beats since the first: the player taps on each whole one. By ear it is 0, because nothing seen may give the beat away.") \
    NAME(CALIBRATION_TAP, SKIN_TIMER, "tap", "Since the last tap.") \
    NAME(CALIBRATION_PROGRESS, SKIN_NUMBER, "progress", "The share of the taps that is done, 0 to 1.") \
    NAME(CALIBRATION_ERRORS, SKIN_SERIES, "errors", "Each tap in milliseconds from the offset; late is positive.") \
    NAME(CALIBRATION_MEASURED, SKIN_FLAG, "measured", "The taps have given a result.") \
    NAME(CALIBRATION_STEADY, SKIN_FLAG, "steady", "The taps were close enough together to trust the result.") \
    NAME(CALIBRATION_OFFSET, SKIN_NUMBER, "offset", "The measured offset, in milliseconds.") \
    NAME(CALIBRATION_SPREAD, SKIN_NUMBER, "spread", "The standard deviation of the taps.")
// clang-format on

SKIN_ENUM(CALIBRATION_NAMES, MENU_NAMES_END, CALIBRATION_NAME_COUNT);

// It pops itself when the player is done.
Screen *calibration_screen_new(App *app);
