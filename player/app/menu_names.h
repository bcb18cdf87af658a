// The names that every menu's scene has. Such a scene's own names start at MENU_NAMES_END.
#pragma once

#include "skin/scene.h"

// clang-format off
// The six flags of a row's kind are in the order of RowKind.
#define MENU_ROW_FIELDS(NAME, ARRAY) \
    NAME(ROW_FIELD_LABEL, SKIN_TEXT, "label", "The row's name.") \
    NAME(ROW_FIELD_VALUE, SKIN_TEXT, "value", "The row's value, in words.") \
    NAME(ROW_FIELD_IS_ACTION, SKIN_FLAG, "action", "The row does something.") \
    NAME(ROW_FIELD_IS_HEADING, SKIN_FLAG, "heading", "The row names the rows below it.") \
    NAME(ROW_FIELD_IS_ITEM, SKIN_FLAG, "item", "The row is a thing: a folder, a table, a key.") \
    NAME(ROW_FIELD_IS_SWITCH, SKIN_FLAG, "switch", "The row is on or off.") \
    NAME(ROW_FIELD_IS_CHOICE, SKIN_FLAG, "choice", "The row is one of several choices.") \
    NAME(ROW_FIELD_IS_NUMBER, SKIN_FLAG, "number", "The row is a number in a range.") \
    NAME(ROW_FIELD_RATIO, SKIN_NUMBER, "ratio", "Where the row's value stands in its range, 0 to 1.") \
    NAME(ROW_FIELD_CHANGED, SKIN_FLAG, "changed", "The row's value differs from its default.") \
    NAME(ROW_FIELD_MARKED, SKIN_FLAG, "marked", "A key that is held, a folder that is missing, a file among folders.") \
    NAME(ROW_FIELD_LESS, SKIN_BUTTON, "less", "Steps the row's value down.") \
    NAME(ROW_FIELD_MORE, SKIN_BUTTON, "more", "Steps the row's value up.") \
    NAME(ROW_FIELD_SLIDER, SKIN_BUTTON, "slider", "Drags a number across its range.")

// Of the lists that hold only words. MENU_LABELS leaves out the value.
#define MENU_PAIR_FIELDS(NAME, ARRAY) \
    NAME(PAIR_FIELD_LABEL, SKIN_TEXT, "label", "The row's name.") \
    NAME(PAIR_FIELD_VALUE, SKIN_TEXT, "value", "The row's value, in words.")
#define MENU_LABELS .fields = MENU_PAIR_TABLE, .field_count = 1

#define MENU_NAMES(NAME, ARRAY) \
    NAME(MENU_TITLE, SKIN_TEXT, "title", "What the menu is for.") \
    NAME(MENU_ROWS, SKIN_LIST, "rows", "The menu's rows.", SKIN_FIELDS(MENU_ROW_TABLE)) \
    NAME(MENU_FOCUSED, SKIN_FLAG, "focused", "The keys steer the rows.") \
    NAME(MENU_ADJUSTING, SKIN_FLAG, "adjusting", "Up and down change the selected row.") \
    NAME(MENU_LABEL, SKIN_TEXT, "label", "The name of what is selected.") \
    NAME(MENU_HELP, SKIN_TEXT, "help", "A sentence or two about what is selected.") \
    NAME(MENU_CHOICES, SKIN_LIST, "choices", "What the selected row can be set to.", MENU_LABELS) \
    NAME(MENU_FACTS, SKIN_LIST, "facts", "Live figures, such as the latency.", SKIN_FIELDS(MENU_PAIR_TABLE)) \
    NAME(MENU_QUESTION, SKIN_TEXT, "question", "What a dialogue asks; else empty.") \
    NAME(MENU_TYPING, SKIN_FLAG, "typing", "The answer to `question` is typed.") \
    NAME(MENU_TYPED, SKIN_TEXT, "typed", "The answer to `question` so far.") \
    NAME(MENU_PROBLEM, SKIN_TEXT, "problem", "Why the typed answer was refused.") \
    NAME(MENU_FIELD, SKIN_AREA, "field", "Where an input method opens its candidates.") \
    NAME(MENU_MOVE_KEY, SKIN_TEXT, "move_key", "What selects a row, on the device in use. Each key's name is empty while it does nothing.") \
    NAME(MENU_CHANGE_KEY, SKIN_TEXT, "change_key", "What changes the selected row.") \
    NAME(MENU_CONFIRM_KEY, SKIN_TEXT, "confirm_key", "What confirms.") \
    NAME(MENU_CONFIRM_ACTION, SKIN_TEXT, "confirm_action", "What `confirm_key` would do.") \
    NAME(MENU_RESET_KEY, SKIN_TEXT, "reset_key", "What resets or removes the selected row.") \
    NAME(MENU_RESET_ACTION, SKIN_TEXT, "reset_action", "What `reset_key` would do.") \
    NAME(MENU_BACK_KEY, SKIN_TEXT, "back_key", "What goes back.") \
    NAME(MENU_BACK_ACTION, SKIN_TEXT, "back_action", "What `back_key` would do.") \
    NAME(MENU_CONFIRM, SKIN_BUTTON, "confirm", "Does what `confirm_key` does.") \
    NAME(MENU_RESET, SKIN_BUTTON, "reset", "Does what `reset_key` does.") \
    NAME(MENU_BACK, SKIN_BUTTON, "back", "Does what `back_key` does.")
// clang-format on

SKIN_ENUM(MENU_ROW_FIELDS, 0, ROW_FIELD_COUNT);
SKIN_ENUM(MENU_PAIR_FIELDS, 0, PAIR_FIELD_COUNT);
SKIN_ENUM(MENU_NAMES, SKIN_FIRST_NAME, MENU_NAMES_END);

extern const SkinName MENU_ROW_TABLE[ROW_FIELD_COUNT], MENU_PAIR_TABLE[PAIR_FIELD_COUNT];
