#include "app/list_cursor.h"

#include <glib.h>

enum { PAGE_ROWS = 10, MOST_GLIDE_ROWS = 3, GLIDE_US = 120000 };

static bool can_select(const ListCursor *cursor, int row) {
    return !cursor->skips || !cursor->skips(cursor->data, row);
}

// The first row that can be selected, from `row` on that way; -1 if the list ends first.
static int find_row(const ListCursor *cursor, int row, int way) {
    for (; row >= 0 && row < cursor->count; row += way)
        if (can_select(cursor, row))
            return row;
    return -1;
}

static int nearest_row(const ListCursor *cursor, int row) {
    row = MAX(MIN(row, cursor->count - 1), 0);
    int below = find_row(cursor, row, 1);
    return below >= 0 ? below : MAX(find_row(cursor, row, -1), 0);
}

static float trailing_rows(const ListCursor *cursor, int64_t now_us) {
    float left = MAX(1 - (float)(now_us - cursor->glided_us) / GLIDE_US, 0);
    return cursor->glide_rows * left * left * left;
}

void list_cursor_reset(ListCursor *cursor, int count, int index) {
    cursor->count = count;
    cursor->index = nearest_row(cursor, index);
    cursor->view_offset = 0;
    cursor->glide_rows = 0;
}

void list_cursor_set_count(ListCursor *cursor, int count) {
    cursor->count = count;
    cursor->index = nearest_row(cursor, cursor->index);
}

void list_cursor_move_to(ListCursor *cursor, int index, int64_t now_us) {
    index = nearest_row(cursor, index);
    int scrolled = index - (cursor->index + cursor->view_offset);
    cursor->index = index;
    cursor->view_offset = 0;
    if (scrolled == 0)
        return;
    float trailing = trailing_rows(cursor, now_us) - (float)scrolled;
    cursor->glide_rows = CLAMP(trailing, -MOST_GLIDE_ROWS, MOST_GLIDE_ROWS);
    cursor->glided_us = now_us;
    cursor->has_glided = true;
}

int64_t list_cursor_moved_us(const ListCursor *cursor) {
    return cursor->has_glided ? cursor->glided_us : NOT_YET;
}

void list_cursor_point_at(ListCursor *cursor, int index) {
    index = nearest_row(cursor, index);
    cursor->view_offset += cursor->index - index;
    cursor->index = index;
}

void list_cursor_move_by(ListCursor *cursor, int rows, int64_t now_us) {
    int way = rows < 0 ? -1 : 1, index = cursor->index;
    for (int next; rows != 0 && (next = find_row(cursor, index + way, way)) >= 0; rows -= way)
        index = next;
    list_cursor_move_to(cursor, index, now_us);
}

bool list_action_moves(MenuAction action) {
    return action != ACTION_LEFT && action != ACTION_RIGHT && action != ACTION_CONFIRM &&
           action != ACTION_BACK;
}

void list_cursor_act(ListCursor *cursor, MenuAction action, bool is_repeat, int64_t now_us) {
    if (!list_action_moves(action))
        return;
    int way = action == ACTION_UP || action == ACTION_PAGE_UP || action == ACTION_FIRST ? -1 : 1;
    int last = cursor->count - 1;
    if (action == ACTION_FIRST || action == ACTION_LAST)
        list_cursor_move_to(cursor, way < 0 ? 0 : last, now_us);
    else if (action == ACTION_PAGE_UP || action == ACTION_PAGE_DOWN)
        list_cursor_move_by(cursor, way * (cursor->page_rows ? cursor->page_rows : PAGE_ROWS),
                            now_us);
    else if (is_repeat || cursor->never_wraps || find_row(cursor, cursor->index + way, way) >= 0)
        list_cursor_move_by(cursor, way, now_us);
    else
        list_cursor_move_to(cursor, way < 0 ? last : 0, now_us);
}

void list_cursor_show(const ListCursor *cursor, int64_t now_us, SkinList *list) {
    list->count = cursor->count;
    list->selected = cursor->count > 0 ? cursor->index : -1;
    list->slide = (float)cursor->view_offset + trailing_rows(cursor, now_us);
}
