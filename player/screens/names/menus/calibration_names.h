// The names that a skin may use on the calibration screen. The table says what each means.
#pragma once

#include "app/menu_names.h"

enum {
    CALIBRATION_BY_EYE = MENU_NAMES_END,
    CALIBRATION_TAPPING,
    CALIBRATION_BEAT,
    CALIBRATION_TAP,
    CALIBRATION_PROGRESS,
    CALIBRATION_ERRORS,
    CALIBRATION_MEASURED,
    CALIBRATION_STEADY,
    CALIBRATION_OFFSET,
    CALIBRATION_SPREAD,
    CALIBRATION_NAME_COUNT,
};

extern const SkinScene calibration_names;
