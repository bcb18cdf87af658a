// One list of the history screen with its cursor, as the values of the skin.
#pragma once

#include "app/list_cursor.h"
#include "history/findings.h"
#include "screens/history/history_list.h"

typedef struct HistoryView HistoryView;

// Shows the plays of `chart`, or all for NULL. Once they are read, the cursor goes to `start` if
// that is not NULL; its list must outlive the view.
HistoryView *history_view_new(const ChartRecord *chart, const HistoryRow *start);
void history_view_free(HistoryView *view);
// Frees it, and returns one that reads the same list again, with the cursor as far down.
HistoryView *history_view_renew(HistoryView *view);

// Once a frame. With `wait` it returns only when everything has been read.
void history_view_update(HistoryView *view, bool wait);
// All but the timers and the cursor.
const SkinValue *history_view_values(const HistoryView *view);
bool history_view_is_of_one_chart(const HistoryView *view);

// The row under the cursor, or NULL.
const HistoryRow *history_view_chosen(const HistoryView *view);
ListCursor *history_view_cursor(HistoryView *view);
void history_view_turn_findings(HistoryView *view);
// The finding that every lane is early or late, or NULL.
const Finding *history_view_timing_bias(const HistoryView *view);
