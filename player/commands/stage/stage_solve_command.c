#include "base/io/files.h"
#include "commands/output.h"
#include "commands/output_guard.h"
#include "commands/stage/stage_source.h"
#include "rules/recording/input_script.h"
#include "shmup/dodge.h"
#include "shmup/shmup.h"

static bool write_keys(const char *path, const GArray *keys) {
    g_autoptr(GError) error = NULL;
    g_autofree char *text = input_script_format((const KeyEvent *)(void *)keys->data, keys->len);
    if (file_write(path, text, strlen(text), &error))
        return true;
    command_fail(path, error);
    return false;
}

// The search also ends where the stage itself breaks down, and that is the message to give.
static void explain_failure(const char *path, const StagePlan *plan, const Dodge *dodge,
                            Diagnostics *diagnostics) {
    g_autoptr(Shmup) run = shmup_new(plan, &(ShmupOptions){.no_fail = true});
    shmup_play(run, (const KeyEvent *)(void *)dodge->keys->data, dodge->keys->len);
    if (!shmup_report_failure(run, diagnostics))
        diagnostics_error(diagnostics, (Place){.file = path},
                          "not proved dodgeable: the search got stuck at beat %.2f, in measure %zu",
                          dodge->stuck_beat,
                          chart_measure_at_beat(stage_plan_info(plan)->chart, dodge->stuck_beat));
}

static void print_outcome(const char *path, const Dodge *dodge, bool json) {
    bool is_rated = dodge->is_proved && dodge->rating > 0;
    g_autoptr(json_t) record =
        json_pack("{so sb so so so}", "file", output_string(path), "dodgeable", dodge->is_proved,
                  "beat", dodge->is_proved ? json_null() : output_number(dodge->stuck_beat), "room",
                  is_rated ? output_number(dodge->room) : json_null(), "rating",
                  is_rated ? json_integer(dodge->rating) : json_null());
    output_record(record, json);
}

static Status run(Invocation *invocation) {
    g_autofree char *output = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write the keys, for --input", "FILE"},
        G_OPTION_ENTRY_NULL};
    g_auto(StageFlags) flags = {0};
    if (!stage_flags_parse(invocation, entries, &flags))
        return STATUS_USAGE;
    const char *path = invocation->arguments[0];
    CommandInputs inputs = {.song = path, .chart_flags = &flags.chart};
    if (output && !output_guard_allows(invocation, output, WRITES_KEYS, &inputs))
        return STATUS_FAILED;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_auto(StageSource) source = {0};
    if (!stage_source_load(&source, path, &flags, diagnostics)) {
        output_failed_file(path, diagnostics, invocation->json);
        return STATUS_FAILED;
    }

    if (!source.proof.keys)
        source.proof = dodge_search(source.plan, NULL);
    const Dodge *dodge = &source.proof;
    if (!dodge->is_proved)
        explain_failure(path, source.plan, dodge, diagnostics);
    diagnostics_print(diagnostics, stderr);
    if (dodge->is_proved && output && !write_keys(output, dodge->keys))
        return STATUS_FAILED;
    print_outcome(path, dodge, invocation->json);
    return dodge->is_proved ? STATUS_DONE : STATUS_FAILED;
}

const Command stage_solve_command = {
    .name = "stage solve",
    .arguments = "STAGE|CHART",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Find keys that get through a stage unhit, without a shot or a bomb",
    .example = "stage solve song/comet.stage -o keys.txt",
    .writes_files = true,
    .run = run,
};
