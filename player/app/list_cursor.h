// The cursor of any list on a screen: how keys and the wheel move it, and how the rows glide after
// it. A fresh press at either end goes round to the other; a held key or the wheel stops there.
#pragma once

#include "app/app.h"

// All zeros is an empty list. Times are app_time_us().
typedef struct {
    int count;
    int index; // 0 in an empty list

    // These may be left out.
    int page_rows; // ten otherwise
    bool never_wraps;
    bool (*skips)(const void *data, int row); // rows that cannot be selected, such as headings
    const void *data;

    // Private.
    bool has_glided;
    int view_offset;   // from the cursor to the row that the view rests on
    float glide_rows;  // by which the view trailed that row
    int64_t glided_us; // at this time
} ListCursor;

// For new rows: selects `index` or else the nearest that can be selected, with no glide.
void list_cursor_reset(ListCursor *cursor, int count, int index);
// For rows that have changed in place: the cursor stays where it is, if it can.
void list_cursor_set_count(ListCursor *cursor, int count);

// Stops at the ends.
void list_cursor_move_to(ListCursor *cursor, int index, int64_t now_us);
// Selects a row without scrolling, so that it stays under the mouse.
void list_cursor_point_at(ListCursor *cursor, int index);
// Down is positive. Stops at the ends.
void list_cursor_move_by(ListCursor *cursor, int rows, int64_t now_us);

// Whether it is up, down, a page either way, first or last.
bool list_action_moves(MenuAction action);
// Carries out such an action, and passes over any other.
void list_cursor_act(ListCursor *cursor, MenuAction action, bool is_repeat, int64_t now_us);

// When the view last scrolled, or NOT_YET.
int64_t list_cursor_moved_us(const ListCursor *cursor);

// Sets the list's `count`, `selected` and `slide`.
void list_cursor_show(const ListCursor *cursor, int64_t now_us, SkinList *list);
