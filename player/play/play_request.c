#include "play/play_request.h"

#include "base/error.h"
#include "base/limits.h"
#include "play/stored_chart.h"
#include "rules/recording/replay.h"

void play_request_clear(PlayRequest *request) {
    g_clear_pointer(&request->chart, chart_free);
    g_clear_pointer(&request->encoding, g_free);
    g_clear_pointer(&request->events, g_array_unref);
}

bool play_check_length(const Chart *chart, GError **error) {
    enum { HOUR_S = 3600 };
    if (!chart_check_playable(chart, error))
        return false;
    if (chart->notes_end_s <= LIMIT_CHART_SECONDS)
        return true;
    return error_set(error, ERROR_LIMIT, "the chart lasts %.0f hours; the limit for playing is %d",
                     chart->notes_end_s / HOUR_S, LIMIT_CHART_SECONDS / HOUR_S);
}

bool play_request_replay(PlayRequest *request, int64_t id, const char *chart_path, GError **error) {
    g_autofree char *path = scores_default_path();
    g_autoptr(ScoreDb) scores = scores_open(path, error);
    g_autoptr(PlayRecord) play = scores ? scores_load_play(scores, id, error) : NULL;
    if (!play)
        return false;
    if (!play->replay || !play->chart_snapshot || !play->options)
        return error_set(error, ERROR_NOT_FOUND,
                         "play %" G_GINT64_FORMAT " was imported, and has no replay", id);
    if (!play_options_from_text(play->options, &request->options, error))
        return false;

    request->source = SOURCE_REPLAY;
    request->is_abandoned = play->abandoned;
    request->abandoned_us = play->ended_us;
    request->events =
        replay_decode(g_bytes_get_data(play->replay, NULL), g_bytes_get_size(play->replay), error);
    StoredChart stored = {play->chart_path, play->encoding, play->chart_snapshot};
    request->chart = request->events ? stored_chart_load(&stored, chart_path, error) : NULL;
    return request->chart != NULL;
}
