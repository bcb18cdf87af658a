#include "screens/names/playing/decide_names.h"

static const SkinName NAMES[DECIDE_NAME_COUNT] = {
    SKIN_COMMON_NAMES,
    SONG_NAMES,
    [DECIDE_LOAD] = {SKIN_NUMBER, "load", .doc = "How much has been loaded, 0 to 1."},
};

const SkinScene decide_names = {
    .name = "decide",
    .doc = "The chosen song's title card, before it is played.",
    .names = NAMES,
    .name_count = DECIDE_NAME_COUNT,
};
