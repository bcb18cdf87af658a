#include "screens/names/menus/calibration_names.h"

static const SkinName NAMES[CALIBRATION_NAME_COUNT] = {
    SKIN_COMMON_NAMES,
    SKIN_TABLE(MENU_NAMES)[CALIBRATION_BY_EYE] =
        {SKIN_FLAG, "by_eye", .doc = "The display offset is being measured, not the audio offset."},
    [CALIBRATION_TAPPING] = {SKIN_FLAG, "tapping", .doc = "The beat is running."},
    [CALIBRATION_BEAT] = {SKIN_NUMBER, "beat",
                          .doc =
                              "By eye, beats since the first: the player taps on each whole one. "
                              "By ear it is 0, because nothing seen may give the beat away."},
    [CALIBRATION_TAP] = {SKIN_TIMER, "tap", .doc = "Since the last tap."},
    [CALIBRATION_PROGRESS] = {SKIN_NUMBER, "progress",
                              .doc = "The share of the taps that is done, 0 to 1."},
    [CALIBRATION_ERRORS] = {SKIN_SERIES, "errors",
                            .doc = "Each tap in milliseconds from the offset; late is positive."},
    [CALIBRATION_MEASURED] = {SKIN_FLAG, "measured", .doc = "There is a result."},
    [CALIBRATION_STEADY] = {SKIN_FLAG, "steady", .doc = "The taps were close enough to trust it."},
    [CALIBRATION_OFFSET] = {SKIN_NUMBER, "offset", .doc = "The result, in milliseconds."},
    [CALIBRATION_SPREAD] = {SKIN_NUMBER, "spread", .doc = "The standard deviation of the taps."},
};

const SkinScene calibration_names = {
    .name = "calibration",
    .doc = "Measuring the audio and display offsets by tapping along.",
    .names = NAMES,
    .name_count = CALIBRATION_NAME_COUNT,
};
