// The names that a skin may use on the decide screen.
#pragma once

#include "screens/song/player_names.h"

// clang-format off
#define DECIDE_NAMES(NAME, ARRAY) \
    NAME(DECIDE_LOAD, SKIN_NUMBER, "load", "How much has been loaded, 0 to 1.")
// clang-format on

SKIN_ENUM(DECIDE_NAMES, PLAYER_NAMES_END, DECIDE_NAME_COUNT);

extern const SkinScene decide_names;
