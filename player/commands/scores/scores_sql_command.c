#include "commands/scores/score_options.h"

static Status run(Invocation *invocation) {
    gboolean csv = FALSE;
    const GOptionEntry entries[] = {SCORE_CSV_OPTION(&csv), {0}};
    OutputFormat format = OUTPUT_TEXT;
    if (!command_parse(invocation, entries) || !score_options_format(invocation, csv, &format))
        return STATUS_USAGE;
    g_autoptr(ScoreDb) scores = score_options_open_database();
    if (!scores)
        return STATUS_FAILED;

    g_auto(ScoreRows) rows = {0};
    g_autoptr(GError) error = NULL;
    if (!scores_query_rows(scores, invocation->arguments[0], &rows, &error))
        return score_options_fail(error);
    score_rows_print(&rows, format);
    return STATUS_DONE;
}

const Command scores_sql_command = {
    .name = "scores sql",
    .arguments = "QUERY",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Run a read-only query on play_history, best_scores or stage_history",
    .example = "scores sql \"SELECT lamp, count(*) AS charts FROM best_scores GROUP BY lamp\"",
    .run = run,
};
