// The names that a skin may use on the decide screen. The table says what each means.
#pragma once

#include "screens/names/playing/song_names.h"

enum {
    DECIDE_LOAD = SONG_NAMES_END,
    DECIDE_NAME_COUNT,
};

extern const SkinScene decide_names;
