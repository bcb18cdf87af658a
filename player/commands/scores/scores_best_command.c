#include "commands/scores/score_options.h"

static Status run(Invocation *invocation) {
    gboolean csv = FALSE;
    const GOptionEntry entries[] = {SCORE_CSV_OPTION(&csv), {0}};
    g_auto(ScoreSelection) selection = {0};
    OutputFormat format = OUTPUT_TEXT;
    Status status = score_options_parse(invocation, entries, &selection);
    if (status != STATUS_DONE)
        return status;
    if (!score_options_format(invocation, csv, &format))
        return STATUS_USAGE;
    return score_view_print(&selection, VIEW_BEST_SCORES, format);
}

const Command scores_best_command = {
    .name = "scores best",
    .summary = "List each chart's best lamp, EX score, BP and combo",
    .example = "scores best --chart song/another.bms",
    .run = run,
};
