// Turns the state of song select into the values of select_names.h. A frame's cost does not depend
// on the length of the list.
#pragma once

#include "screens/select/select_private.h"

typedef struct SelectView SelectView;

// Borrows `screen`.
SelectView *select_view_new(SelectScreen *screen);
void select_view_free(SelectView *view);

// Call when the bindings, the language or the device in the player's hands may have changed.
void select_view_name_controls(SelectView *view);

// Good until the next call.
const SkinValue *select_view_update(SelectView *view);

// The order in a row of the list `actions` or `tools`, as last drawn.
Order select_view_order_at(const SelectView *view, int list, int row);
