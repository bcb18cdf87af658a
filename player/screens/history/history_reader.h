// Reads scores.db for the history screen, off the frame. Ask, call history_reader_poll() each
// frame, and find the answers here once they are ready.
#pragma once

#include "base/job_queue.h"
#include "history/findings.h"
#include "history/next_lamps.h"
#include "screens/history/history_list.h"
#include "screens/result/play_graphs.h"

#include <stdatomic.h>

// One chart's history, or everything.
typedef struct {
    ScoreFilter filter; // owns its hashes
    char *title;        // of the one chart, or NULL

    bool has_list;
    HistoryList *list; // NULL after an error
    GError *error;

    bool has_advice;
    Findings *findings; // these two may be NULL
    GArray *next_lamps;

    bool has_skill;
    SkillCurve *skill; // of all plays; or NULL

    PlayGraphs *graphs; // of the play that was read last; NULL if it could not be

    // Private.
    JobQueue *worker, *slow_worker;
    int64_t graphs_id; // the play of `graphs`, or of `coming` while that is being read
    PlayGraphs *coming;
    bool is_reading_graphs;
    atomic_bool is_closing;
} HistoryReader;

// Starts on the list and the advice. `chart` may be NULL.
HistoryReader *history_reader_new(const ChartRecord *chart);
void history_reader_free(HistoryReader *reader);

// Takes what is ready or, with `wait`, everything; and starts on the graphs of play `wanted_id`
// unless that is 0, they are here, or others are being read.
void history_reader_poll(HistoryReader *reader, int64_t wanted_id, bool wait);
