// The score filters that the `scores` commands share, such as --chart and --since.
#pragma once

#include "commands/chart_flags.h"
#include "db/scores/views.h"

// The database and the part of it that the command line asks for.
typedef struct {
    ScoreDb *scores;
    ScoreFilter filter;
    ChartRecord chart;   // the filter's, with a title if it was named by its file
    GStringChunk *texts; // of both
} ScoreSelection;

void score_selection_clear(ScoreSelection *selection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScoreSelection, score_selection_clear)

// command_parse() for `entries` (which may be NULL) and the filters; then opens the database.
// Anything but STATUS_DONE has been reported.
Status score_selection_parse(Invocation *invocation, const GOptionEntry *entries,
                             ScoreSelection *selection);

// Narrows the selection to the chart that `name`, a path or a hash, stands for. `flags` may be
// NULL.
Status score_selection_set_chart(ScoreSelection *selection, const char *name,
                                 const ChartFlags *flags);
