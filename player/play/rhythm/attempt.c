#include "play/rhythm/attempt.h"

#include "chart/chart_pack.h"
#include "play/stored_chart.h"
#include "rules/recording/replay.h"
#include "rules/standing.h"

#include <math.h>

static void load_past(void *data) {
    Attempt *attempt = data;
    attempt->past = past_load(attempt->sheet);
}

static void take_past(void *data) {
    ((Attempt *)data)->has_past = true;
}

Attempt *attempt_new(const PlayRequest *request, Worker *worker) {
    Attempt *attempt = g_new0(Attempt, 1);
    attempt->request = request;
    attempt->sheet = sheet_new(request->chart, &request->options);
    attempt->judge = judge_new(attempt->sheet);
    worker_submit(worker, load_past, take_past, attempt);
    return attempt;
}

static void release(void *data) {
    Attempt *attempt = data;
    save_outcome_clear(&attempt->saved);
    g_clear_pointer(&attempt->replay, g_bytes_unref);
    past_free(attempt->past);
    judge_free(attempt->judge);
    sheet_free(attempt->sheet);
    g_free(attempt);
}

void attempt_retire(Attempt *attempt, Worker *worker) {
    worker_submit(worker, NULL, release, attempt);
}

static char *lane_options_text(const Sheet *sheet) {
    const PlayOptions *options = &sheet->options;
    bool sides_differ = mode_sides(sheet->chart->mode) == 2 && options->lanes != options->lanes_p2;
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
    record->finished = result->ending == ENDING_FINISHED;
    record->abandoned = result->ending == ENDING_ABANDONED;
}

// On the worker. It leaves the judge alone, which still takes keys for their sounds.
static void save(void *data) {
    Attempt *attempt = data;
    const Chart *chart = attempt->sheet->chart;
    const PlayOptions *options = &attempt->sheet->options;
    g_autofree char *chart_path = g_canonicalize_filename(chart->path, NULL);
    g_autofree char *lanes = lane_options_text(attempt->sheet);
    g_autofree char *lane_order = sheet_lane_order(attempt->sheet, '/');
    g_autofree char *options_text = play_options_to_text(options);
    g_autofree char *branches = stored_chart_branches(chart);
    g_autoptr(GBytes) snapshot = chart_pack(chart);
    PlayRecord record = {
        .source = attempt->request->source == SOURCE_LIVE ? SCORE_SOURCE_LIVE : SCORE_SOURCE_INPUT,
        .chart = stored_chart_record(chart),
        .chart_path = chart_path,
        .encoding = attempt->request->encoding,
        .rules = RULES_NAMES[options->rules],
        .rules_version = options->rules_version,
        .ln = LN_MODE_NAMES[options->ln],
        .gauge_type = GAUGE_NAMES[attempt->result.gauge_kind],
        .lanes = lanes,
        .lane_order = lane_order,
        .options = options_text,
        .seed = options->seed,
        .random_branches = branches,
        .assisted = standing_is_assisted(options),
        .offset_ms = attempt->offset_ms,
        .device = attempt->device,
        .ended_us = attempt->ended_us,
        .replay = attempt->replay,
        .chart_snapshot = snapshot,
    };
    record_outcome(&record, &attempt->result);

    g_autofree char *path = scores_default_path();
    attempt->saved = scores_save_play(path, &record);
}

static void settle(void *data) {
    Attempt *attempt = data;
    attempt->result.id = attempt->saved.id;
    attempt->result.save_problem = attempt->saved.message;
    attempt->is_settled = true;
    if (attempt->request->report)
        attempt->request->report(attempt->request->report_data, &attempt->result);
}

static Ending ending_of(const Judge *judge) {
    if (judge_failed(judge, NULL))
        return ENDING_FAILED;
    return judge_complete(judge) ? ENDING_FINISHED : ENDING_ABANDONED;
}

static bool is_kept(const Attempt *attempt) {
    bool left_before_the_first_note =
        attempt->result.ending == ENDING_ABANDONED && attempt->result.totals.notes_judged == 0;
    return key_source_is_stored(attempt->request->source) && !left_before_the_first_note &&
           standing_of(&attempt->sheet->options) != STANDING_PRACTICE;
}

void attempt_end(Attempt *attempt, Worker *worker) {
    const Judge *judge = attempt->judge;
    PlayResult *result = &attempt->result;
    result->chart = attempt->sheet->chart;
    result->options = attempt->sheet->options;
    result->ending = ending_of(judge);
    result->totals = *judge_totals(judge);
    result->gauge = judge_gauge(judge).percent;
    result->gauge_kind = judge_gauge(judge).kind;
    result->carry = judge_carry(judge);
    result->lamp = judge_lamp(judge);

    size_t count = 0;
    const KeyEvent *events = judge_events(judge, &count);
    attempt->replay = replay_encode(events, count);
    if (!judge_failed(judge, &attempt->ended_us))
        attempt->ended_us = judge_time_us(judge);
    worker_submit(worker, is_kept(attempt) ? save : NULL, settle, attempt);
}
