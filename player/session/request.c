#include "session/request.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "rules/replay.h"
#include "session/stored_chart.h"

void request_clear(SessionRequest *request) {
    g_clear_pointer(&request->run.stage, stage_free);
    g_clear_pointer(&request->run.stage_path, g_free);
    g_clear_pointer(&request->chart, chart_free);
    g_clear_pointer(&request->encoding, g_free);
    g_clear_pointer(&request->events, g_array_unref);
    g_clear_pointer(&request->rival, g_free);
    g_clear_pointer(&request->ghost.keys, g_array_unref);
}

bool request_check_chart(const Chart *chart, GError **error) {
    enum { HOUR_S = 3600 };
    if (chart->notes_end_s <= LIMIT_CHART_SECONDS)
        return true;
    return error_set(error, ERROR_LIMIT, "the chart lasts %.0f hours; the limit for playing is %d",
                     chart->notes_end_s / HOUR_S, LIMIT_CHART_SECONDS / HOUR_S);
}

bool request_load_stage(SessionRequest *request, const char *path, ChartLocator locate,
                        const ChartOptions *options, Diagnostics *diagnostics) {
    g_autofree char *found = NULL;
    request->game = GAME_SHMUP;
    if (!chart_has_extension(path)) {
        request->run.stage_path = g_strdup(path);
        request->run.stage = stage_load(path, diagnostics);
        if (!request->run.stage)
            return false;
        const char *sha256 = stage_info(request->run.stage)->chart_sha256;
        found = stage_find_chart(request->run.stage);
        if (!found && sha256 && locate)
            found = locate(sha256);
        if (!found) {
            stage_report_missing_chart(request->run.stage, diagnostics);
            return false;
        }
    }
    request->encoding = g_strdup(options ? options->encoding : NULL);
    request->chart = chart_load(found ? found : path, options, diagnostics, NULL);
    g_autoptr(GError) error = NULL;
    if (request->chart && !request_check_chart(request->chart, &error))
        diagnostics_add_gerror(diagnostics, request->chart->path, error);
    return request->chart && !error;
}

bool request_replay_play(SessionRequest *request, int64_t id, const char *chart_path,
                         GError **error) {
    g_autoptr(ScoreDb) scores = scores_open_own(error);
    g_autoptr(PlayRecord) play = scores ? scores_load_play(scores, id, error) : NULL;
    return play && request_from_play(request, play, chart_path, error);
}

bool request_from_play(SessionRequest *request, const PlayRecord *play, const char *chart_path,
                       GError **error) {
    if (!play->replay || !play->chart_snapshot || !play->options)
        return error_set(error, ERROR_NOT_FOUND,
                         "play %" G_GINT64_FORMAT " was imported, and has no replay", play->id);
    if (!play_options_from_text(play->options, &request->play.options, error))
        return false;

    request->game = GAME_RHYTHM;
    request->source = SOURCE_REPLAY;
    request->is_abandoned = play->abandoned;
    request->abandoned_us = play->ended_us;
    request->events =
        replay_decode(g_bytes_get_data(play->replay, NULL), g_bytes_get_size(play->replay), error);
    StoredChart stored = {play->chart_path, play->encoding, play->chart_snapshot};
    request->chart = request->events ? stored_chart_load(&stored, chart_path, error) : NULL;
    return request->chart != NULL;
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

bool request_replay_run(SessionRequest *request, int64_t id, const char *chart_path,
                        GError **error) {
    g_autoptr(ScoreDb) scores = scores_open_own(error);
    g_autoptr(RunRecord) run = scores ? scores_load_run(scores, id, error) : NULL;
    return run && request_from_run(request, run, chart_path, error);
}

bool request_from_run(SessionRequest *request, const RunRecord *run, const char *chart_path,
                      GError **error) {
    int difficulty = text_index(run->difficulty, DIFFICULTY_NAMES, DIFFICULTY_COUNT);
    request->run.options = (ShmupOptions){.no_fail = run->no_fail};
    if (difficulty < 0 ||
        !shmup_options_read(&request->run.options, run->engine_version, run->ship, run->options) ||
        !run->replay || !run->chart_snapshot || !run->stage_snapshot)
        return error_set(error, ERROR_BAD_INPUT, "this release cannot replay run %" G_GINT64_FORMAT,
                         run->id);

    request->game = GAME_SHMUP;
    request->source = SOURCE_REPLAY;
    request->run.difficulty = difficulty;
    request->run.seed = run->seed;
    request->is_abandoned = run->abandoned;
    request->abandoned_us = run->ended_us;
    StoredChart stored = {run->chart_path, run->encoding, run->chart_snapshot};
    request->events =
        replay_decode(g_bytes_get_data(run->replay, NULL), g_bytes_get_size(run->replay), error);
    request->run.stage = request->events ? stored_stage(run, error) : NULL;
    request->chart = request->run.stage ? stored_chart_load(&stored, chart_path, error) : NULL;
    return request->chart != NULL;
}
