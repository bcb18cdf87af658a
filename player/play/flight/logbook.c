#include "play/flight/logbook.h"

#include "chart/chart_pack.h"
#include "play/stored_chart.h"
#include "rules/recording/replay.h"

static void load_bests(void *data) {
    Logbook *logbook = data;
    logbook->bests = (StageBests){.score = SCORE_NONE, .hits = SCORE_NONE};
    g_autofree char *path = scores_default_path();
    g_autoptr(ScoreDb) scores =
        g_file_test(path, G_FILE_TEST_EXISTS) ? scores_open(path, NULL) : NULL;
    if (!scores)
        return;
    const RunRequest *request = logbook->request;
    g_autofree char *branches = stored_chart_branches(request->chart);
    g_autofree char *stage_hash =
        run_record_stage_hash(&(RunRecord){.stage_snapshot = logbook->snapshot,
                                           .difficulty = DIFFICULTY_NAMES[request->difficulty],
                                           .seed = request->seed,
                                           .random_branches = branches});
    scores_stage_bests(scores, request->chart->sha256, stage_hash, &logbook->bests, NULL);
}

static void take_bests(void *data) {
    ((Logbook *)data)->has_bests = true;
}

Logbook *logbook_open(const RunRequest *request, const Venue *venue, Worker *worker) {
    Logbook *logbook = g_new0(Logbook, 1);
    logbook->request = request;
    logbook->stage = g_strdup(stage_info(venue->stage)->name);
    logbook->snapshot = g_bytes_ref(venue->snapshot);
    worker_submit(worker, load_bests, take_bests, logbook);
    return logbook;
}

static void save(void *data) {
    Logbook *logbook = data;
    const RunRequest *request = logbook->request;
    const ShmupResult *totals = &logbook->result.totals;
    g_autofree char *chart_path = g_canonicalize_filename(request->chart->path, NULL);
    g_autofree char *stage_path =
        request->stage_path ? g_canonicalize_filename(request->stage_path, NULL) : NULL;
    g_autofree char *branches = stored_chart_branches(request->chart);
    g_autoptr(GBytes) chart_snapshot = chart_pack(request->chart);
    RunRecord record = {
        .source = request->source == SOURCE_LIVE ? SCORE_SOURCE_LIVE : SCORE_SOURCE_INPUT,
        .chart = stored_chart_record(request->chart),
        .chart_path = chart_path,
        .encoding = request->encoding,
        .stage = logbook->stage,
        .stage_path = stage_path,
        .difficulty = DIFFICULTY_NAMES[request->difficulty],
        .engine_version = SHMUP_RULES_VERSION,
        .seed = request->seed,
        .random_branches = branches,
        .no_fail = request->options.no_fail,
        .device = logbook->device,
        .score = totals->score,
        .hits = totals->hits,
        .grazes = totals->grazes,
        .kills = totals->kills,
        .bombs = totals->bombs,
        .bullets_fired = totals->bullets_fired,
        .cleared = totals->cleared,
        .abandoned = logbook->result.ending == ENDING_ABANDONED,
        .ended_us = logbook->ended_us,
        .state_hash = totals->state_hash,
        .replay = logbook->replay,
        .chart_snapshot = chart_snapshot,
        .stage_snapshot = logbook->snapshot,
    };
    g_autofree char *path = scores_default_path();
    logbook->saved = scores_save_run(path, &record);
}

static void settle(void *data) {
    Logbook *logbook = data;
    logbook->result.id = logbook->saved.id;
    logbook->result.save_problem = logbook->saved.message;
    logbook->is_settled = true;
    if (logbook->request->report)
        logbook->request->report(logbook->request->report_data, &logbook->result);
}

void logbook_close(Logbook *logbook, const Pilot *pilot, bool is_kept, Worker *worker) {
    RunResult *result = &logbook->result;
    *result = (RunResult){.chart = logbook->request->chart,
                          .stage = logbook->stage,
                          .difficulty = logbook->request->difficulty,
                          .ending = ENDING_ABANDONED,
                          .totals = shmup_result(pilot->shmup)};
    if (shmup_is_over(pilot->shmup))
        result->ending = result->totals.finished ? ENDING_FINISHED : ENDING_FAILED;

    const GArray *keys = pilot->flown;
    logbook->ended_us = shmup_time_us(pilot->shmup);
    if (keys->len > 0)
        logbook->ended_us =
            MAX(logbook->ended_us, g_array_index(keys, KeyEvent, keys->len - 1).time_us);
    logbook->replay = replay_encode((const KeyEvent *)(void *)keys->data, keys->len);
    bool left_before_the_first_shot =
        result->ending == ENDING_ABANDONED && result->totals.bullets_fired == 0;
    worker_submit(worker, is_kept && !left_before_the_first_shot ? save : NULL, settle, logbook);
}

static void release(void *data) {
    Logbook *logbook = data;
    save_outcome_clear(&logbook->saved);
    g_clear_pointer(&logbook->replay, g_bytes_unref);
    g_bytes_unref(logbook->snapshot);
    g_free(logbook->stage);
    g_free(logbook);
}

void logbook_retire(Logbook *logbook, Worker *worker) {
    worker_submit(worker, NULL, release, logbook);
}
