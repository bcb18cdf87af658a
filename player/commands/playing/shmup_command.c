#include "commands/output.h"
#include "commands/playing/session_flags.h"
#include "screens/library_setup.h"
#include "screens/shmup/shmup_screen.h"

#include <math.h>

enum { NOT_GIVEN = -1 };

static bool parse(Invocation *invocation, SessionFlags *flags, int *difficulty,
                  ShmupOptions *options) {
    g_autofree char *difficulty_name = NULL;
    gboolean no_fail = FALSE;
    double from_beat = NAN;
    const GOptionEntry entries[] = {
        {"difficulty", 0, 0, G_OPTION_ARG_STRING, &difficulty_name, "standard or hyper", "NAME"},
        {"no-fail", 0, 0, G_OPTION_ARG_NONE, &no_fail, "Fly on with no health", NULL},
        {"from", 0, 0, G_OPTION_ARG_DOUBLE, &from_beat, "Practise from this beat; not stored",
         "BEAT"},
        G_OPTION_ENTRY_NULL};
    if (!session_flags_parse(invocation, entries, flags))
        return false;
    if (from_beat < 0 || isinf(from_beat)) {
        command_usage_error(invocation, "--from takes a beat from 0 on");
        return false;
    }
    *options = (ShmupOptions){.no_fail = no_fail,
                              .is_practice = !isnan(from_beat),
                              .from_beat = isnan(from_beat) ? 0 : from_beat};
    return command_choose(invocation, "--difficulty", difficulty_name, DIFFICULTY_NAMES,
                          DIFFICULTY_COUNT, difficulty);
}

static void print_result(void *data, const RunResult *result) {
    const Invocation *invocation = data;
    const ShmupResult *totals = &result->totals;
    session_warn_unsaved(result->save_problem);
    g_autoptr(json_t) record = json_pack(
        "{so so ss sI si si si si sb sI ss}", "id",
        result->id ? json_integer(result->id) : json_null(), "stage", output_string(result->stage),
        "difficulty", DIFFICULTY_NAMES[result->difficulty], "score", (json_int_t)totals->score,
        "hits", totals->hits, "grazes", totals->grazes, "kills", totals->kills, "bombs",
        totals->bombs, "cleared", totals->cleared, "bullets_fired",
        (json_int_t)totals->bullets_fired, "state_hash", totals->state_hash);
    output_record(record, invocation->json);
    (void)fflush(stdout);
}

static bool load(const Invocation *invocation, const SessionFlags *flags, RunRequest *request) {
    const char *path = invocation->arguments[0];
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    ChartOptions options = chart_options_repeatable(&flags->chart);
    if (!run_request_load(request, path, library_setup_find_chart, &options, diagnostics)) {
        output_failed_file(path, diagnostics, invocation->json);
        return false;
    }
    diagnostics_print(diagnostics, stderr);
    return session_flags_read_input(flags, &request->events, invocation->json);
}

static Status run(Invocation *invocation) {
    g_auto(SessionFlags) flags = {0};
    g_auto(RunRequest) request = {.report = print_result, .report_data = invocation};
    int difficulty = NOT_GIVEN;
    if (!parse(invocation, &flags, &difficulty, &request.options))
        return STATUS_USAGE;
    request.source = flags.source;
    request.seed = flags.seed;

    g_autoptr(GError) error = NULL;
    bool is_replay = flags.source == SOURCE_REPLAY;
    if (is_replay && !run_request_replay(&request, flags.replay_id, &error))
        return session_fail_replay(NULL, error, invocation->json);
    if (!is_replay && !load(invocation, &flags, &request))
        return STATUS_FAILED;
    CommandInputs inputs = {.song = is_replay ? request.chart->path : invocation->arguments[0],
                            .chart_flags = &flags.chart,
                            .stage = is_replay ? request.stage : NULL,
                            .file = flags.input_path};
    if (!session_guard_shots(invocation, &flags.app, inputs))
        return STATUS_FAILED;

    g_autoptr(App) app = app_new(&flags.app, &error);
    if (!app)
        return command_fail(NULL, error);
    if (!is_replay) {
        const Settings *settings = app_settings(app);
        request.difficulty =
            difficulty == NOT_GIVEN ? settings_int(settings, SETTING_SHMUP_DIFFICULTY) : difficulty;
        request.options.no_fail |= settings_is_on(settings, SETTING_SHMUP_NO_FAIL);
    }
    app_push(app, shmup_screen_new(app, &request));
    return app_run(app) ? STATUS_DONE : STATUS_FAILED;
}

const Command shmup_command = {
    .name = "shmup",
    .arguments = "STAGE|CHART",
    .max_arguments = 1,
    .summary = "Fly a stage, or the one generated from a chart",
    .example = "shmup song/comet.stage --difficulty hyper",
    .writes_files = true,
    .run = run,
};
