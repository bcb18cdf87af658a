// What the `scores` commands share: opening the database, the filters, and printing rows.
#pragma once

#include "commands/chart_options.h"
#include "commands/output.h"
#include "db/scores/views.h"

// Opens the player's scores.db, and warns if it needs restoring. On NULL it has said why.
ScoreDb *score_options_open_database(void);
// The same, but one that is missing beside its backups is started anew.
ScoreDb *score_options_open_or_start_database(void);
// Reports an error of that database, and returns STATUS_FAILED.
Status score_options_fail(const GError *error);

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
Status score_options_parse(Invocation *invocation, const GOptionEntry *entries,
                           ScoreSelection *selection);

// Narrows the selection to the chart that `name`, a path or a hash, stands for. `flags` may be
// NULL.
Status score_selection_set_chart(ScoreSelection *selection, const char *name,
                                 const ChartFlags *flags);

#define SCORE_CSV_OPTION(flag) \
    { "csv", 0, 0, G_OPTION_ARG_NONE, (flag), "Print comma-separated values", NULL }

// The format that --json and --csv ask for. Both at once is reported as wrong usage.
bool score_options_format(const Invocation *invocation, bool csv, OutputFormat *format);

// Even with no rows, CSV has its heading.
void score_rows_print(const ScoreRows *rows, OutputFormat format);

// Prints a view: every column for scripts, and for people those that fit a terminal.
Status score_view_print(const ScoreSelection *selection, ScoreView view, OutputFormat format);
