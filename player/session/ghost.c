#include "session/ghost.h"

#include "base/error.h"

bool ghost_watch(SessionRequest *request, const RivalReplay *replay, OwnFiles files,
                 GError **error) {
    g_autoptr(ScoreDb) scores = scores_open_own(error);
    if (!scores)
        return false;
    request->rival = g_strdup(replay->rival);
    if (!replay->is_run) {
        g_autoptr(PlayRecord) play = scores_load_rival_play(scores, replay->id, error);
        return play && request_from_play(request, play, files.chart_path, error);
    }
    g_autoptr(RunRecord) run = scores_load_rival_run(scores, replay->id, error);
    if (!run)
        return false;
    run->chart_path = g_strdup(files.chart_path);
    run->stage_path = g_strdup(files.stage_path);
    return request_from_run(request, run, NULL, error);
}

// The player's score must never be set on notes that came from a stranger.
static bool use_own_chart(SessionRequest *request, const char *path, GError **error) {
    g_autoptr(Chart) theirs = g_steal_pointer(&request->chart);
    ChartOptions options = {.random_mode = CHART_RANDOM_GIVEN,
                            .randoms = theirs->randoms,
                            .random_count = theirs->random_count};
    request->chart = chart_load(path, &options, NULL, error);
    if (!request->chart)
        return false;
    if (!g_str_equal(request->chart->sha256, theirs->sha256))
        return error_set(error, ERROR_BAD_INPUT, "this is not the chart that was played");
    return request_check_chart(request->chart, error);
}

bool ghost_race(SessionRequest *request, const RivalReplay *replay, OwnFiles files,
                GError **error) {
    if (!ghost_watch(request, replay, files, error) ||
        !use_own_chart(request, files.chart_path, error))
        return false;
    request->source = SOURCE_LIVE;
    if (replay->is_run) {
        request->ghost.keys = g_steal_pointer(&request->events);
        request->ghost.run = request->run.options;
        request->ghost.score = replay->score;
        request->ghost.until_us = request->is_abandoned ? request->abandoned_us : INT64_MAX;
        request->run.options = (ShmupOptions){0};
    } else {
        request->ghost.play_id = replay->id;
        request->ghost.play = request->play.options;
        g_clear_pointer(&request->events, g_array_unref);
    }
    request->is_abandoned = false;
    return true;
}

void ghost_fit_options(SessionRequest *request) {
    PlayOptions *ours = &request->play.options;
    const PlayOptions *theirs = &request->ghost.play;
    if (!request->ghost.play_id)
        return;
    ours->rules = theirs->rules;
    ours->ln = theirs->ln;
    ours->lanes = theirs->lanes;
    ours->lanes_p2 = theirs->lanes_p2;
    ours->order = theirs->order;
    ours->flip = theirs->flip;
    ours->seed = theirs->seed;
    ours->battle = false;
}
