// What the history screen lists: plays, imports and shmup runs as rows of one kind.
#pragma once

#include "history/timeline.h"
#include "screens/history/history_names.h"

// One of `entry` and `run` is set.
typedef struct {
    const TimelineEntry *entry;
    const RunRecord *run;
} HistoryRow;

typedef struct {
    Timeline *timeline;
    TimelineEntry *entries; // all of it, so that no frame waits for a disk
    GPtrArray *runs;
    GArray *rows; // HistoryRow, newest first
    int sittings;
    Growth growth;
} HistoryList;

// Imports are rows only where the filter names a chart: years of them would bury the plays.
HistoryList *history_list_load(ScoreDb *scores, const ScoreFilter *filter, GError **error);
void history_list_free(HistoryList *list);

const ChartRecord *history_row_chart(HistoryRow row);
// The id of its play or run, if that can be watched; otherwise 0.
int64_t history_row_replay_id(HistoryRow row);
// As skins number them.
int history_row_lamp(HistoryRow row);
// Whether two rows are the same play, run or import, also of different lists.
bool history_rows_are_same(HistoryRow one, HistoryRow other);

// Its rules, gauge and lanes, or a run's stage and difficulty.
char *history_row_options(HistoryRow row);

// Sets the HISTORY_ROW fields. Their texts are kept in `texts`.
void history_row_fill(HistoryRow row, SkinValue *fields, GStringChunk *texts);
#define HISTORY_ROW_TIME_FORMAT "%F  %R"
// The row's time, local, in a g_date_time_format() format; kept in `texts`.
const char *history_row_date(HistoryRow row, const char *format, GStringChunk *texts);
