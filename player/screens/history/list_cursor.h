// The cursor of a list that glides after it.
#pragma once

#include "skin/scene.h"

typedef struct {
    int count, index;
    double moved_s; // scene time
    double slide;   // at that moment
} ListCursor;

// Stops at the ends of the list.
void list_cursor_move(ListCursor *cursor, int rows, double time_s);

// Sets the list's `count`, `selected` and `slide`.
void list_cursor_show(const ListCursor *cursor, double time_s, SkinList *list);
