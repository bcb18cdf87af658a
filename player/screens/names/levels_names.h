// The names that a skin may use on the levels screen. The table says what each means.
#pragma once

#include "rules/grade.h"
#include "skin/scene.h"

// A level on one day: the fields of a row of `levels` and of `days`. The chosen level's are names
// of the scene too.
enum {
    LEVELS_ROW_TABLE,
    LEVELS_ROW_NAME,
    LEVELS_ROW_DATE,
    LEVELS_ROW_CHARTS,
    LEVELS_ROW_RATE,
    LEVELS_ROW_MISS_COUNT,
    LEVELS_ROW_OR_BETTER, // plus a Lamp
    LEVELS_ROW_FIELD_COUNT = LEVELS_ROW_OR_BETTER + LAMP_COUNT,
};

enum {
    LEVELS_CHOSEN = SKIN_FIRST_NAME, // plus a row's field
    LEVELS_LEVELS = LEVELS_CHOSEN + LEVELS_ROW_FIELD_COUNT,
    LEVELS_LOADING,
    LEVELS_PROBLEM,
    LEVELS_DAYS,
    LEVELS_FIRST_DATE,
    LEVELS_RATE_HISTORY,
    LEVELS_RATE_LOW,
    LEVELS_RATE_HIGH,
    LEVELS_MISS_HISTORY,
    LEVELS_MISS_LOW,
    LEVELS_MISS_HIGH,
    LEVELS_LEAVE,
    LEVELS_NAME_COUNT,
};

extern const SkinScene levels_names;
