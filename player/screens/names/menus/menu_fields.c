#include "screens/names/menus/menu_names.h"

const SkinName MENU_ROW_FIELDS[ROW_FIELD_COUNT] = {
    [ROW_FIELD_LABEL] = {SKIN_TEXT, "label", .doc = "Its name."},
    [ROW_FIELD_VALUE] = {SKIN_TEXT, "value", .doc = "Its value, in words."},
    [ROW_FIELD_IS_ACTION] = {SKIN_FLAG, "action", .doc = "It does something."},
    [ROW_FIELD_IS_HEADING] = {SKIN_FLAG, "heading", .doc = "It names the rows below it."},
    [ROW_FIELD_IS_ITEM] = {SKIN_FLAG, "item", .doc = "It is a thing: a folder, a table, a key."},
    [ROW_FIELD_IS_SWITCH] = {SKIN_FLAG, "switch", .doc = "It is on or off."},
    [ROW_FIELD_IS_CHOICE] = {SKIN_FLAG, "choice", .doc = "It is one of several."},
    [ROW_FIELD_IS_NUMBER] = {SKIN_FLAG, "number", .doc = "It is a number in a range."},
    [ROW_FIELD_RATIO] = {SKIN_NUMBER, "ratio", .doc = "Where it stands in its range, 0 to 1."},
    [ROW_FIELD_CHANGED] = {SKIN_FLAG, "changed", .doc = "It differs from its default."},
    [ROW_FIELD_MARKED] = {SKIN_FLAG, "marked",
                          .doc = "A key that is held, a folder that is missing, a file among "
                                 "folders."},
    [ROW_FIELD_LESS] = {SKIN_BUTTON, "less", .doc = "A step down."},
    [ROW_FIELD_MORE] = {SKIN_BUTTON, "more", .doc = "A step up."},
    [ROW_FIELD_SLIDER] = {SKIN_BUTTON, "slider", .doc = "Drags a number across its range."},
};

const SkinName MENU_PAIR_FIELDS[PAIR_FIELD_COUNT] = {
    [PAIR_FIELD_LABEL] = {SKIN_TEXT, "label", .doc = "Its name."},
    [PAIR_FIELD_VALUE] = {SKIN_TEXT, "value", .doc = "Its value."},
};
