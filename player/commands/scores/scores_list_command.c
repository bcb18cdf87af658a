#include "commands/scores/score_options.h"

static Status run(Invocation *invocation) {
    gboolean csv = FALSE, stages = FALSE, courses = FALSE;
    const GOptionEntry entries[] = {
        {"stages", 0, 0, G_OPTION_ARG_NONE, &stages, "List shmup runs", NULL},
        {"courses", 0, 0, G_OPTION_ARG_NONE, &courses, "List attempts at courses", NULL},
        SCORE_CSV_OPTION(&csv),
        {0},
    };
    g_auto(ScoreSelection) selection = {0};
    OutputFormat format = OUTPUT_TEXT;
    Status status = score_options_parse(invocation, entries, &selection);
    if (status != STATUS_DONE)
        return status;
    if (!score_options_format(invocation, csv, &format))
        return STATUS_USAGE;
    if (stages && courses)
        return command_usage_error(invocation, "choose one of --stages and --courses");
    ScoreView view = stages    ? VIEW_STAGE_HISTORY
                     : courses ? VIEW_COURSE_HISTORY
                               : VIEW_PLAY_HISTORY;
    return score_view_print(&selection, view, format);
}

const Command scores_list_command = {
    .name = "scores list",
    .summary = "List plays or shmup runs, newest first",
    .example = "scores list --lamp hard --since 2026-01-01 --limit 20",
    .run = run,
};
