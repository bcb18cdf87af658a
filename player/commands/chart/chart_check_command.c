#include "chart/chart_files.h"
#include "commands/chart_options.h"
#include "commands/output.h"

// Adds a row about a chart that can be played, or reports one that cannot.
static bool check(const char *path, const ChartOptions *options, bool json, json_t *rows) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Chart) chart = chart_load(path, options, diagnostics, NULL);
    if (chart == NULL) {
        output_failed_file(path, diagnostics, json);
        return false;
    }
    if (chart->note_count == 0)
        diagnostics_warn(diagnostics, (Place){.file = path}, "the chart has no notes");
    size_t missing_sounds = chart_files_check(chart, diagnostics);
    diagnostics_print(diagnostics, stderr);

    g_autoptr(json_t) row = json_pack("{s:o, s:I, s:I}", "file", output_string(path), "warnings",
                                      (json_int_t)diagnostics_warning_count(diagnostics),
                                      "missing_sounds", (json_int_t)missing_sounds);
    if (json)
        output_record(row, true);
    else
        json_array_append(rows, row);
    return true;
}

static Status run(Invocation *invocation) {
    g_auto(ChartFlags) flags = {0};
    if (!chart_options_parse(invocation, NULL, &flags))
        return STATUS_USAGE;
    ChartOptions options = chart_options_repeatable(&flags);
    options.for_authors = true;

    Status status = STATUS_DONE;
    g_autoptr(json_t) rows = json_array();
    for (char **path = invocation->arguments; *path != NULL; path++)
        if (!check(*path, &options, invocation->json, rows))
            status = STATUS_FAILED;
    if (json_array_size(rows) > 0)
        output_table(rows, OUTPUT_TEXT);
    return status;
}

const Command chart_check_command = {
    .name = "chart check",
    .arguments = "CHART…",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .summary = "Warn of missing sounds, unclosed long notes, overlaps and unknown commands",
    .example = "chart check song/*.bms",
    .run = run,
};
