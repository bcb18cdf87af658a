#include "base/io/files.h"
#include "commands/output.h"
#include "commands/output_guard.h"
#include "commands/stage/stage_seal.h"
#include "commands/stage/stage_source.h"

// The way from the folder that will hold `stage` to `chart`.
static char *chart_name_from(const char *stage, const char *chart) {
    g_autofree char *stage_path = g_canonicalize_filename(stage, NULL);
    g_autofree char *chart_path = g_canonicalize_filename(chart, NULL);
    g_auto(GStrv) stage_parts = g_strsplit(stage_path, G_DIR_SEPARATOR_S, -1);
    g_auto(GStrv) chart_parts = g_strsplit(chart_path, G_DIR_SEPARATOR_S, -1);
    size_t shared = 0;
    while (stage_parts[shared + 1] && chart_parts[shared + 1] &&
           g_str_equal(stage_parts[shared], chart_parts[shared]))
        shared++;
    g_autofree char *down = g_strjoinv("/", chart_parts + shared);
    GString *name = g_string_new(down);
    for (size_t i = shared; stage_parts[i + 1]; i++)
        g_string_prepend(name, "../");
    return g_string_free(name, FALSE);
}

static Status run(Invocation *invocation) {
    g_autofree char *output = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "The stage file to write", "OUT.stage"},
        G_OPTION_ENTRY_NULL};
    g_auto(StageFlags) flags = {0};
    if (!stage_flags_parse(invocation, entries, &flags))
        return STATUS_USAGE;
    if (!output)
        return command_usage_error(invocation, "name the file to write with -o OUT.stage");

    const char *path = invocation->arguments[0];
    CommandInputs inputs = {.song = path, .chart_flags = &flags.chart};
    if (!output_guard_allows(invocation, output, WRITES_STAGE, &inputs))
        return STATUS_FAILED;
    ChartOptions chart_options = chart_options_repeatable(&flags.chart);
    g_autoptr(Chart) chart = chart_options_load(path, &chart_options, invocation->json);
    if (!chart)
        return STATUS_FAILED;
    g_autofree char *chart_name = chart_name_from(output, path);
    GenerateOptions options = {flags.difficulty, flags.seed, .chart_name = chart_name};
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_auto(GeneratedStage) generated = {0};
    if (!stage_generate(chart, &options, &generated, diagnostics)) {
        output_failed_file(path, diagnostics, invocation->json);
        return STATUS_FAILED;
    }
    diagnostics_print(diagnostics, stderr);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = stage_seal_add(generated.text);
    if (!file_write(output, text, strlen(text), &error))
        return command_fail(output, error);

    g_autoptr(json_t) record =
        json_pack("{so so sI sI si}", "file", output_string(path), "output", output_string(output),
                  "volleys", (json_int_t)stage_plan_info(generated.plan)->volley_count, "thinned",
                  (json_int_t)generated.thinned, "rating", generated.dodge.rating);
    output_record(record, invocation->json);
    return STATUS_DONE;
}

const Command stage_generate_command = {
    .name = "stage generate",
    .arguments = "CHART",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Write the stage that a chart gives, to edit and share",
    .example = "stage generate song/hyper.bms -o song/hyper.stage",
    .writes_files = true,
    .run = run,
};
