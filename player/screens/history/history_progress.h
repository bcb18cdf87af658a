// The progress graph: the attempts whose scores compare with the chosen one's.
#pragma once

#include "screens/history/history_list.h"

typedef struct {
    HistoryRow rows[HISTORY_MOST_DOTS];
    float scores[HISTORY_MOST_DOTS], bests[HISTORY_MOST_DOTS], positions[HISTORY_MOST_DOTS];
    float low, high;
} HistoryProgress;

// Sets the names from best_lamp to last_date, which then borrow from `progress` and `texts`.
void history_progress_fill(HistoryProgress *progress, const HistoryList *list, HistoryRow chosen,
                           SkinValue *values, GStringChunk *texts);
