// The names that every menu scene has: settings, browser, keyconfig, calibration and restore.
#pragma once

#include "skin/scene.h"

enum {
    MENU_TITLE = SKIN_FIRST_NAME,
    MENU_ROWS,
    MENU_FOCUSED,
    MENU_ADJUSTING,
    MENU_LABEL,
    MENU_HELP,
    MENU_CHOICES,
    MENU_FACTS,
    MENU_QUESTION,
    MENU_TYPING,
    MENU_TYPED,
    MENU_PROBLEM,
    MENU_FIELD,
    MENU_MOVE_KEY,
    MENU_CHANGE_KEY,
    MENU_CONFIRM_KEY,
    MENU_CONFIRM_ACTION,
    MENU_RESET_KEY,
    MENU_RESET_ACTION,
    MENU_BACK_KEY,
    MENU_BACK_ACTION,
    MENU_CONFIRM,
    MENU_RESET,
    MENU_BACK,
    MENU_NAMES_END,
};

enum {
    ROW_FIELD_LABEL,
    ROW_FIELD_VALUE,
    ROW_FIELD_IS_ACTION, // these six are in the order of RowKind
    ROW_FIELD_IS_HEADING,
    ROW_FIELD_IS_ITEM,
    ROW_FIELD_IS_SWITCH,
    ROW_FIELD_IS_CHOICE,
    ROW_FIELD_IS_NUMBER,
    ROW_FIELD_RATIO,
    ROW_FIELD_CHANGED,
    ROW_FIELD_MARKED,
    ROW_FIELD_LESS,
    ROW_FIELD_MORE,
    ROW_FIELD_SLIDER,
    ROW_FIELD_COUNT,
};
extern const SkinName MENU_ROW_FIELDS[ROW_FIELD_COUNT];

// Of the lists that hold only words.
enum { PAIR_FIELD_LABEL, PAIR_FIELD_VALUE, PAIR_FIELD_COUNT };
extern const SkinName MENU_PAIR_FIELDS[PAIR_FIELD_COUNT];

// clang-format off
#define MENU_NAMES                                                                                 \
    SKIN_COMMON_NAMES,                                                                             \
    [MENU_TITLE] = {SKIN_TEXT, "title", .doc = "What the menu is for."},                           \
    [MENU_ROWS] = {SKIN_LIST, "rows", .doc = "The menu.", .fields = MENU_ROW_FIELDS,               \
                   .field_count = ROW_FIELD_COUNT},                                                \
    [MENU_FOCUSED] = {SKIN_FLAG, "focused", .doc = "The keys steer the rows."},                    \
    [MENU_ADJUSTING] = {SKIN_FLAG, "adjusting", .doc = "Up and down change the selected row."},    \
    [MENU_LABEL] = {SKIN_TEXT, "label", .doc = "The name of what is selected."},                   \
    [MENU_HELP] = {SKIN_TEXT, "help", .doc = "A sentence or two about it."},                       \
    [MENU_CHOICES] = {SKIN_LIST, "choices", .doc = "What the selected row can be set to.",         \
                      .fields = MENU_PAIR_FIELDS, .field_count = 1},                               \
    [MENU_FACTS] = {SKIN_LIST, "facts", .doc = "Live figures, such as the latency.",               \
                    .fields = MENU_PAIR_FIELDS, .field_count = PAIR_FIELD_COUNT},                  \
    [MENU_QUESTION] = {SKIN_TEXT, "question", .doc = "What a dialogue asks; else empty."},         \
    [MENU_TYPING] = {SKIN_FLAG, "typing", .doc = "Its answer is typed."},                          \
    [MENU_TYPED] = {SKIN_TEXT, "typed", .doc = "The answer so far."},                              \
    [MENU_PROBLEM] = {SKIN_TEXT, "problem", .doc = "Why the answer was refused."},                 \
    [MENU_FIELD] = {SKIN_AREA, "field", .doc = "Where an input method opens its candidates."},     \
    [MENU_MOVE_KEY] = {SKIN_TEXT, "move_key",                                                      \
                       .doc = "What selects, on the device in use. Each key is empty while it "    \
                              "does nothing."},                                                    \
    [MENU_CHANGE_KEY] = {SKIN_TEXT, "change_key", .doc = "What changes the selected row."},        \
    [MENU_CONFIRM_KEY] = {SKIN_TEXT, "confirm_key", .doc = "What confirms."},                      \
    [MENU_CONFIRM_ACTION] = {SKIN_TEXT, "confirm_action", .doc = "What that would do."},           \
    [MENU_RESET_KEY] = {SKIN_TEXT, "reset_key", .doc = "What resets or removes the row."},         \
    [MENU_RESET_ACTION] = {SKIN_TEXT, "reset_action", .doc = "What that would do."},               \
    [MENU_BACK_KEY] = {SKIN_TEXT, "back_key", .doc = "What goes back."},                           \
    [MENU_BACK_ACTION] = {SKIN_TEXT, "back_action", .doc = "What that would do."},                 \
    [MENU_CONFIRM] = {SKIN_BUTTON, "confirm", .doc = "As the confirm key."},                       \
    [MENU_RESET] = {SKIN_BUTTON, "reset", .doc = "As the reset key."},                             \
    [MENU_BACK] = {SKIN_BUTTON, "back", .doc = "As the back key."}
// clang-format on
