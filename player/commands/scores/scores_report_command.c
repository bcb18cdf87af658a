#include "base/io/files.h"
#include "commands/output_guard.h"
#include "commands/scores/score_options.h"
#include "history/report.h"
#include "screens/history/table_levels.h"

static Status run(Invocation *invocation) {
    g_autofree char *path = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &path, "The page to write", "FILE.html"},
        {0},
    };
    g_auto(ScoreSelection) selection = {0};
    Status status = score_options_parse(invocation, entries, &selection);
    if (status != STATUS_DONE)
        return status;
    if (!path)
        return command_usage_error(invocation, "expected -o FILE.html");
    if (!output_guard_allows(invocation, path, WRITES_REPORT, NULL))
        return STATUS_FAILED;

    g_autoptr(GError) error = NULL;
    g_autoptr(Levels) levels = table_levels_load();
    g_autofree char *page = report_html(selection.scores, &selection.filter, levels, &error);
    if (!page)
        return score_options_fail(error);
    if (!file_write(path, page, strlen(page), &error))
        return command_fail(path, error);
    g_autoptr(json_t) record = json_pack("{so}", "file", output_string(path));
    output_record(record, invocation->json);
    return STATUS_DONE;
}

const Command scores_report_command = {
    .name = "scores report",
    .summary = "Write your progress and habits as one HTML page with charts",
    .example = "scores report -o scores.html",
    .writes_files = true,
    .run = run,
};
