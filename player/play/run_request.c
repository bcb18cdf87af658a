#include "play/run_request.h"

#include "base/error.h"
#include "base/text.h"
#include "play/play_request.h"
#include "play/stored_chart.h"
#include "rules/recording/replay.h"

void run_request_clear(RunRequest *request) {
    g_clear_pointer(&request->stage, stage_free);
    g_clear_pointer(&request->chart, chart_free);
    g_clear_pointer(&request->encoding, g_free);
    g_clear_pointer(&request->stage_path, g_free);
    g_clear_pointer(&request->events, g_array_unref);
}

bool run_request_load(RunRequest *request, const char *path, ChartLocator locate,
                      const ChartOptions *options, Diagnostics *diagnostics) {
    g_autofree char *found = NULL;
    if (!chart_has_extension(path)) {
        request->stage_path = g_strdup(path);
        request->stage = stage_load(path, diagnostics);
        if (!request->stage)
            return false;
        const char *sha256 = stage_info(request->stage)->chart_sha256;
        found = stage_find_chart(request->stage);
        if (!found && sha256 && locate)
            found = locate(sha256);
        if (!found) {
            stage_report_missing_chart(request->stage, diagnostics);
            return false;
        }
    }
    request->encoding = g_strdup(options ? options->encoding : NULL);
    request->chart = chart_load(found ? found : path, options, diagnostics, NULL);
    g_autoptr(GError) error = NULL;
    if (request->chart && !play_check_length(request->chart, &error))
        diagnostics_add_gerror(diagnostics, request->chart->path, error);
    return request->chart && !error;
}

static Stage *stored_stage(const RunRecord *run, GError **error) {
    g_autofree char *text = g_strndup(g_bytes_get_data(run->stage_snapshot, NULL),
                                      g_bytes_get_size(run->stage_snapshot));
    g_autofree char *folder = run->stage_path ? g_path_get_dirname(run->stage_path) : NULL;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Stage *stage = stage_parse(run->stage, text ? text : "", folder, diagnostics);
    if (!stage)
        error_set(error, ERROR_BAD_INPUT, "the stored stage cannot be read: %s",
                  diagnostics_first_error(diagnostics)->message);
    return stage;
}

bool run_request_replay(RunRequest *request, int64_t id, GError **error) {
    g_autofree char *path = scores_default_path();
    g_autoptr(ScoreDb) scores = scores_open(path, error);
    g_autoptr(RunRecord) run = scores ? scores_load_run(scores, id, error) : NULL;
    if (!run)
        return false;
    int difficulty = text_index(run->difficulty, DIFFICULTY_NAMES, DIFFICULTY_COUNT);
    if (difficulty < 0 || run->engine_version > SHMUP_RULES_VERSION || !run->replay ||
        !run->chart_snapshot || !run->stage_snapshot)
        return error_set(error, ERROR_BAD_INPUT, "this release cannot replay run %" G_GINT64_FORMAT,
                         id);

    request->source = SOURCE_REPLAY;
    request->difficulty = difficulty;
    request->seed = run->seed;
    request->options = (ShmupOptions){.no_fail = run->no_fail};
    request->is_abandoned = run->abandoned;
    request->abandoned_us = run->ended_us;
    StoredChart stored = {run->chart_path, run->encoding, run->chart_snapshot};
    request->events =
        replay_decode(g_bytes_get_data(run->replay, NULL), g_bytes_get_size(run->replay), error);
    request->stage = request->events ? stored_stage(run, error) : NULL;
    request->chart = request->stage ? stored_chart_load(&stored, NULL, error) : NULL;
    return request->chart != NULL;
}
