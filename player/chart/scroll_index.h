// Finds what is on screen without walking the chart. With negative SCROLL or
// very long notes, what is visible is no single run of a list in time order;
// this skips what lies outside the window in O(log n).
//
//   for (size_t i = scroll_index_next(index, first, low, high); i < chart->note_count;
//        i = scroll_index_next(index, i + 1, low, high))
//       draw(&chart->notes[i]);
#pragma once

#include "chart/chart.h"

typedef struct ScrollIndex ScrollIndex;

typedef enum { SCROLL_INDEX_NOTES, SCROLL_INDEX_MINES, SCROLL_INDEX_MEASURES } ScrollIndexList;

// Indexes one of the chart's lists. The chart is not needed afterwards.
ScrollIndex *scroll_index_new(const Chart *chart, ScrollIndexList list);
void scroll_index_free(ScrollIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScrollIndex, scroll_index_free)

// The first entry from `first` on with any part between the positions `low` and
// `high`, or the list's length if there is none. Does not allocate.
size_t scroll_index_next(const ScrollIndex *index, size_t first, double low, double high);
