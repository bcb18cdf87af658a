#include "session/recorder.h"

#include "base/files.h"
#include "chart/chart_pack.h"
#include "rules/standing.h"
#include "session/stored_chart.h"

#include <math.h>

// What a play's record and a run's both say.
typedef struct {
    const char *database;
    const char *source;
    const char *chart_path;
    const char *branches;
    GBytes *chart_snapshot;
} SharedFields;

// ---- A play ----

static void read_play_bests(Recorder *recorder, ScoreDb *scores) {
    personal_best_read(&recorder->personal_best, scores, recorder->request->chart,
                       &recorder->result.play.options);
    personal_best_read_rival(&recorder->personal_best, scores, recorder->request->chart,
                             &recorder->result.play.options, recorder->rival,
                             recorder->request->ghost.play_id);
}

static char *lane_options_text(const PlayOptions *options, Mode mode) {
    bool sides_differ = mode_sides(mode) == 2 && options->lanes != options->lanes_p2;
    return g_strjoin("/", LANE_OPTION_NAMES[options->lanes],
                     sides_differ ? LANE_OPTION_NAMES[options->lanes_p2] : NULL, NULL);
}

static void record_outcome(PlayRecord *record, const PlayResult *result) {
    const Totals *totals = &result->totals;
    record->ex_score = totals_ex_score(totals);
    record->max_ex_score = totals_max_ex_score(totals);
    record->pgreat = totals->grades[GRADE_PGREAT];
    record->great = totals->grades[GRADE_GREAT];
    record->good = totals->grades[GRADE_GOOD];
    record->bad = totals->grades[GRADE_BAD];
    record->poor = totals->grades[GRADE_POOR];
    record->empty_poor = totals->grades[GRADE_EMPTY_POOR];
    bool has_lamp = !result->options.course && !play_record_is_untouched(record);
    record->lamp = has_lamp ? LAMP_NAMES[result->lamp] : NULL;
    record->bp = totals_bp(totals);
    record->max_combo = totals->max_combo;
    record->fast = totals->fast;
    record->slow = totals->slow;
    if (!totals_mean_error_ms(totals, &record->mean_error_ms))
        record->mean_error_ms = NAN;
    record->gauge = result->gauge;
}

static SaveOutcome save_play(const Recorder *recorder, const SharedFields *shared) {
    const SessionResult *result = &recorder->result;
    const PlayOptions *options = &result->play.options;
    g_autofree char *lanes = lane_options_text(options, result->chart->mode);
    g_autofree char *options_text = play_options_to_text(options);
    PlayRecord record = {
        .source = shared->source,
        .chart = stored_chart_record(result->chart),
        .chart_path = shared->chart_path,
        .encoding = recorder->request->encoding,
        .rules = RULES_NAMES[options->rules],
        .rules_version = options->rules_version,
        .ln = LN_MODE_NAMES[options->ln],
        .gauge_type = GAUGE_NAMES[result->play.gauge_kind],
        .lanes = lanes,
        .lane_order = recorder->lane_order,
        .options = options_text,
        .seed = options->seed,
        .random_branches = shared->branches,
        .assisted = standing_is_assisted(options),
        .offset_ms = recorder->offset_ms,
        .device = recorder->device,
        .finished = result->ending == ENDING_FINISHED,
        .abandoned = result->ending == ENDING_ABANDONED,
        .ended_us = result->ended_us,
        .replay = recorder->replay,
        .chart_snapshot = shared->chart_snapshot,
    };
    record_outcome(&record, &result->play);
    return scores_save_play(shared->database, &record);
}

// ---- A run ----

static void read_run_bests(Recorder *recorder, ScoreDb *scores) {
    const SessionRequest *request = recorder->request;
    g_autofree char *branches = stored_chart_branches(request->chart);
    g_autofree char *stage_hash =
        run_record_stage_hash(&(RunRecord){.stage_snapshot = recorder->stage_text,
                                           .difficulty = DIFFICULTY_NAMES[request->run.difficulty],
                                           .engine_version = SHMUP_RULES_VERSION,
                                           .seed = request->run.seed,
                                           .random_branches = branches});
    scores_stage_bests(scores, request->chart->sha256, stage_hash, &recorder->stage_bests, NULL);
}

static SaveOutcome save_run(const Recorder *recorder, const SharedFields *shared) {
    const SessionRequest *request = recorder->request;
    const SessionResult *result = &recorder->result;
    const ShmupResult *totals = &result->run.totals;
    g_autofree char *stage_path =
        request->run.stage_path ? file_absolute_path(request->run.stage_path) : NULL;
    g_autofree char *options = shmup_options_text(&result->run.options);
    RunRecord record = {
        .source = shared->source,
        .chart = stored_chart_record(result->chart),
        .chart_path = shared->chart_path,
        .encoding = request->encoding,
        .stage = recorder->stage_name,
        .stage_path = stage_path,
        .difficulty = DIFFICULTY_NAMES[request->run.difficulty],
        .engine_version = SHMUP_RULES_VERSION,
        .seed = request->run.seed,
        .random_branches = shared->branches,
        .options = options,
        .ship = totals->ship,
        .tour = request->run.tour,
        .no_fail = result->run.options.no_fail,
        .device = recorder->device,
        .score = totals->score,
        .hits = totals->hits,
        .grazes = totals->grazes,
        .kills = totals->kills,
        .bombs = totals->bombs,
        .bullets_fired = totals->bullets_fired,
        .cleared = totals->cleared,
        .grade = totals->notes > 0 ? DJ_RANK_NAMES[totals->grade] : NULL,
        .lamp = LAMP_NAMES[totals->lamp],
        .abandoned = result->ending == ENDING_ABANDONED,
        .ended_us = result->ended_us,
        .state_hash = totals->state_hash,
        .replay = recorder->replay,
        .chart_snapshot = shared->chart_snapshot,
        .stage_snapshot = recorder->stage_text,
    };
    return scores_save_run(shared->database, &record);
}

// ---- Either ----

static const struct {
    void (*read_bests)(Recorder *recorder, ScoreDb *scores);
    SaveOutcome (*save)(const Recorder *recorder, const SharedFields *shared);
} RECORDS[GAME_COUNT] = {
    [GAME_RHYTHM] = {read_play_bests, save_play},
    [GAME_SHMUP] = {read_run_bests, save_run},
};

Recorder *recorder_new(const SessionRequest *request, JobQueue *jobs) {
    Recorder *recorder = g_new0(Recorder, 1);
    recorder->request = request;
    recorder->jobs = jobs;
    recorder->result.chart = request->chart;
    recorder->personal_best.bests =
        (ChartBests){.ex_score = SCORE_NONE, .bp = SCORE_NONE, .max_combo = SCORE_NONE};
    recorder->stage_bests = (StageBests){.score = SCORE_NONE, .hits = SCORE_NONE};
    return recorder;
}

static void release(void *data) {
    Recorder *recorder = data;
    save_outcome_clear(&recorder->saved);
    personal_best_clear(&recorder->personal_best);
    g_clear_pointer(&recorder->replay, g_bytes_unref);
    g_clear_pointer(&recorder->stage_text, g_bytes_unref);
    g_free(recorder->stage_name);
    g_free(recorder->lane_order);
    g_free(recorder->rival);
    g_free(recorder);
}

void recorder_retire(Recorder *recorder) {
    job_queue_add(recorder->jobs, NULL, release, recorder);
}

// With no database, or a broken one, the song has never been played.
static void read_bests(void *data) {
    Recorder *recorder = data;
    g_autoptr(ScoreDb) scores = scores_open_own_if_any(NULL);
    if (scores)
        RECORDS[recorder->request->game].read_bests(recorder, scores);
}

static void take_bests(void *data) {
    ((Recorder *)data)->has_bests = true;
}

void recorder_read_bests(Recorder *recorder) {
    if (recorder->request->source != SOURCE_DEMO)
        job_queue_add(recorder->jobs, read_bests, take_bests, recorder);
}

static void save(void *data) {
    Recorder *recorder = data;
    const SessionRequest *request = recorder->request;
    g_autofree char *database = scores_default_path();
    g_autofree char *chart_path = file_absolute_path(request->chart->path);
    g_autofree char *branches = stored_chart_branches(request->chart);
    g_autoptr(GBytes) chart_snapshot = chart_pack(request->chart);
    SharedFields shared = {
        .database = database,
        .source = request->source == SOURCE_LIVE ? SCORE_SOURCE_LIVE : SCORE_SOURCE_INPUT,
        .chart_path = chart_path,
        .branches = branches,
        .chart_snapshot = chart_snapshot,
    };
    recorder->saved = RECORDS[request->game].save(recorder, &shared);
}

static void settle(void *data) {
    Recorder *recorder = data;
    const SessionRequest *request = recorder->request;
    recorder->result.id = recorder->saved.id;
    recorder->result.save_problem = recorder->saved.message;
    recorder->is_settled = true;
    if (request->report)
        request->report(request->report_data, &recorder->result);
}

void recorder_close(Recorder *recorder, bool is_kept) {
    job_queue_add(recorder->jobs, is_kept ? save : NULL, settle, recorder);
}
