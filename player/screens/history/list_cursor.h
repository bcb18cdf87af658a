// The cursor of a list that glides after it.
#pragma once

#include "skin/scene.h"

typedef struct {
    int count, index;
    double moved_s; // scene time
    double slide;   // at that moment
} OldCursor;

// Stops at the ends of the list.
void old_cursor_move(OldCursor *cursor, int rows, double time_s);

// Sets the list's `count`, `selected` and `slide`.
void old_cursor_show(const OldCursor *cursor, double time_s, SkinList *list);
