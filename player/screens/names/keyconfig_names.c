#include "screens/names/keyconfig_names.h"

static const SkinName ROW_FIELDS[KEYCONFIG_ROW_FIELD_COUNT] = {
    [KEYCONFIG_ROW_ACTION] = {SKIN_TEXT, "action", .doc = "The lane or action."},
    [KEYCONFIG_ROW_BINDING] = {SKIN_TEXT, "binding",
                               .doc = "The keys and buttons that are bound to it."},
    [KEYCONFIG_ROW_PRESSED] = {SKIN_FLAG, "pressed", .doc = "One of them is held."},
};

static const SkinName NAMES[KEYCONFIG_NAME_COUNT] = {
    SKIN_COMMON_NAMES,
    [KEYCONFIG_BINDINGS] = {SKIN_LIST, "bindings", .doc = "Everything that can be bound.",
                            .fields = ROW_FIELDS, .field_count = KEYCONFIG_ROW_FIELD_COUNT},
    [KEYCONFIG_WAITING] = {SKIN_TIMER, "waiting",
                           .doc = "While the game waits for the key to bind."},
    [KEYCONFIG_KEY_ON] = {SKIN_TIMER, "key_on", .doc = "While the lane's key is held.",
                          .count = LANE_COUNT, .lane_suffix = "on"},
    [KEYCONFIG_BACK] = {SKIN_BUTTON, "back", .doc = "Leaves the screen."},
};

const SkinScene keyconfig_names = {
    .name = "keyconfig",
    .doc = "Binding keys and controller buttons.",
    .names = NAMES,
    .name_count = KEYCONFIG_NAME_COUNT,
};
