#include "screens/history/list_cursor.h"

#include <glib.h>
#include <math.h>

enum { MOST_SLIDE_ROWS = 3 };
static const double SLIDE_S = 0.04; // in which the list covers all but 1/e of its way

static double slide_at(const OldCursor *cursor, double time_s) {
    return cursor->slide * exp((cursor->moved_s - time_s) / SLIDE_S);
}

void old_cursor_move(OldCursor *cursor, int rows, double time_s) {
    int index = MAX(MIN(cursor->index + rows, cursor->count - 1), 0);
    if (index == cursor->index)
        return;
    double slide = slide_at(cursor, time_s) + cursor->index - index;
    cursor->slide = CLAMP(slide, -MOST_SLIDE_ROWS, MOST_SLIDE_ROWS);
    cursor->moved_s = time_s;
    cursor->index = index;
}

void old_cursor_show(const OldCursor *cursor, double time_s, SkinList *list) {
    list->count = cursor->count;
    list->selected = cursor->count > 0 ? cursor->index : -1;
    list->slide = (float)slide_at(cursor, time_s);
}
