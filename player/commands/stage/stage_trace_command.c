#include "commands/output.h"
#include "commands/stage/stage_source.h"
#include "shmup/trace.h"

static json_t *describe(const TracedVolley *traced) {
    const VolleyInfo *volley = traced->volley;
    return json_pack("{s:o, s:o, s:o, s:I, s:o, s:i}", "time", output_number(volley->time_s),
                     "beat", output_number(volley->beat), "warned", output_number(volley->warned_s),
                     "bullets", (json_int_t)traced->bullets, "pattern",
                     output_string(volley->pattern), "line", volley->line);
}

static Status run(Invocation *invocation) {
    g_auto(StageFlags) flags = {0};
    if (!stage_flags_parse(invocation, NULL, &flags))
        return STATUS_USAGE;
    const char *path = invocation->arguments[0];
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_auto(StageSource) source = {0};
    g_autoptr(GArray) volleys = stage_source_load(&source, path, &flags, diagnostics)
                                    ? stage_trace(source.plan, diagnostics)
                                    : NULL;
    if (!volleys) {
        output_failed_file(path, diagnostics, invocation->json);
        return STATUS_FAILED;
    }
    diagnostics_print(diagnostics, stderr);
    g_autoptr(json_t) rows = json_array();
    for (guint i = 0; i < volleys->len; i++)
        json_array_append_new(rows, describe(&g_array_index(volleys, TracedVolley, i)));
    output_table(rows, invocation->json ? OUTPUT_JSON : OUTPUT_TEXT);
    return STATUS_DONE;
}

const Command stage_trace_command = {
    .name = "stage trace",
    .arguments = "STAGE|CHART",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "List every volley that a stage fires at an idle ship",
    .example = "stage trace song/comet.stage --difficulty hyper",
    .run = run,
};
