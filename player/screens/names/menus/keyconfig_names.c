#include "screens/names/menus/keyconfig_names.h"

static const SkinName NAMES[KEYCONFIG_NAME_COUNT] = {
    SKIN_COMMON_NAMES,
    SKIN_TABLE(
        MENU_NAMES)[KEYCONFIG_WAITING] = {SKIN_TIMER, "waiting",
                                          .doc = "While the game waits for the control to bind."},
    [KEYCONFIG_SECONDS_LEFT] = {SKIN_NUMBER, "seconds_left", .doc = "Until it gives up waiting."},
    [KEYCONFIG_TRYING] = {SKIN_FLAG, "trying", .doc = "The keys only light up, and steer no menu."},
    [KEYCONFIG_SHMUP] = {SKIN_FLAG, "shmup",
                         .doc = "The keys are those of the shmup, not of `$mode`."},
    [KEYCONFIG_TARGET] =
        {SKIN_NUMBER, "target",
         .doc = "The selected key, or -1. Keys are the lanes, 18 and 19 for the turntables turned "
                "back, then 20 to 28: left, right, up, down, fire, focus, bomb, Start, Select."},
    [KEYCONFIG_TURNED] = {SKIN_NUMBER, "turned",
                          .doc = "How far the turntable of each side has turned, in degrees.",
                          .count = 2},
    [KEYCONFIG_KEY_ON] = {SKIN_FLAG, "key_on", .doc = "The key is held.", .count = KEY_COUNT},
    [KEYCONFIG_KEY_LABEL] = {SKIN_TEXT, "key_label", .doc = "Its keyboard key.",
                             .count = KEY_COUNT},
};

const SkinScene keyconfig_names = {
    .name = "keyconfig",
    .doc = "Binding keys and controller buttons.",
    .names = NAMES,
    .name_count = KEYCONFIG_NAME_COUNT,
};
