#include "session/pass_log.h"

#include "base/unix_time.h"
#include "db/scores/practice.h"
#include "session/stored_chart.h"

#include <math.h>

enum { EARLIER_PASSES = 50 };

struct PassLog {
    const Chart *chart;
    char *stage; // or NULL
    GArray *passes;
    JobQueue *jobs;
    GPtrArray *earlier; // the job's, while it reads
    Diagnostics *problems;
};

typedef struct {
    PassLog *log;
    PassRecord record;
    char *options, *lane_order;
    SaveOutcome outcome;
} Saving;

PracticeRange practice_range_of(const Session *session) {
    const SessionRequest *request = session_request(session);
    const Chart *chart = request->chart;
    int last = MAX((int)chart->measure_count - 2, 0);
    PracticeRange range = {0, last, 100};
    if (request->game == GAME_RHYTHM) {
        const PlayOptions *options = &request->play.options;
        range.speed_percent = options->speed_percent;
        if (options->practice)
            range = (PracticeRange){options->practice_from, options->practice_to,
                                    options->speed_percent};
    } else if (request->run.options.is_practice) {
        const ShmupOptions *options = &request->run.options;
        range.from_measure = (int)chart_measure_at_beat(chart, options->from_beat);
        if (options->to_beat > 0)
            range.to_measure = (int)chart_measure_at_beat(chart, nextafter(options->to_beat, 0));
        if (options->speed_percent > 0)
            range.speed_percent = options->speed_percent;
    }
    range.from_measure = CLAMP(range.from_measure, 0, last);
    range.to_measure = CLAMP(range.to_measure, range.from_measure, last);
    return range;
}

static Pass pass_of(const PassRecord *record) {
    return (Pass){.from_measure = record->from_measure,
                  .to_measure = record->to_measure,
                  .speed_percent = record->speed_percent,
                  .score = record->score,
                  .max_score = record->max_score,
                  .misses = record->misses,
                  .mean_error_ms = record->mean_error_ms,
                  .played_at = record->played_at};
}

// ---- Reading ----

static void read_earlier(void *data) {
    PassLog *log = data;
    g_autoptr(ScoreDb) scores = scores_open_own_if_any(NULL);
    if (scores)
        log->earlier = scores_passes(scores, log->chart->sha256, log->stage, EARLIER_PASSES, NULL);
}

static void take_earlier(void *data) {
    PassLog *log = data;
    for (guint i = 0; log->earlier && i < log->earlier->len; i++) {
        Pass pass = pass_of(log->earlier->pdata[i]);
        g_array_append_val(log->passes, pass);
    }
    g_clear_pointer(&log->earlier, g_ptr_array_unref);
}

PassLog *pass_log_new(const Session *session) {
    const SessionRequest *request = session_request(session);
    PassLog *log = g_new(PassLog, 1);
    *log = (PassLog){.chart = request->chart,
                     .passes = g_array_new(FALSE, FALSE, sizeof(Pass)),
                     .jobs = job_queue_new("pass-log", JOBS_IN_ORDER),
                     .problems = diagnostics_new()};
    if (request->game == GAME_SHMUP)
        log->stage = g_strdup(stage_info(session_shmup(session)->stage->stage)->name);
    job_queue_add(log->jobs, read_earlier, take_earlier, log);
    return log;
}

void pass_log_free(PassLog *log) {
    if (!log)
        return;
    job_queue_free(log->jobs);
    diagnostics_print(log->problems, stderr);
    diagnostics_free(log->problems);
    g_array_unref(log->passes);
    g_free(log->stage);
    g_free(log);
}

// ---- Adding ----

static void describe_play(Saving *saving, const PlayResult *result, const Sheet *sheet) {
    PassRecord *record = &saving->record;
    record->options = saving->options = play_options_to_text(&result->options);
    record->lane_order = saving->lane_order = sheet_lane_order(sheet, '/');
    record->gauge_type = GAUGE_NAMES[result->gauge_kind];
    record->lanes = LANE_OPTION_NAMES[result->options.lanes];
    record->score = totals_ex_score(&result->totals);
    record->max_score = totals_max_ex_score(&result->totals);
    record->misses = totals_bp(&result->totals);
    record->gauge = result->gauge;
    if (!totals_mean_error_ms(&result->totals, &record->mean_error_ms))
        record->mean_error_ms = NAN;
}

static void describe_run(Saving *saving, const RunResult *result) {
    PassRecord *record = &saving->record;
    const ShmupResult *totals = &result->totals;
    int strikes = totals->pgreat + totals->great + totals->good;
    record->options = saving->options =
        g_strdup_printf("%s %s", DIFFICULTY_NAMES[result->difficulty], totals->ship);
    record->score = totals->score;
    record->max_score = SCORE_NONE;
    record->misses = totals->hits;
    record->gauge = totals->health_percent;
    record->mean_error_ms = strikes > 0 ? (double)totals->error_sum_us / 1000 / strikes : NAN;
}

static void save(void *data) {
    Saving *saving = data;
    g_autofree char *database = scores_default_path();
    saving->outcome = scores_save_pass(database, &saving->record);
}

static void finish_saving(void *data) {
    g_autofree Saving *saving = data;
    g_autofree char *database = scores_default_path();
    if (saving->outcome.message)
        diagnostics_warn(saving->log->problems, (Place){.file = database}, "%s",
                         saving->outcome.message);
    save_outcome_clear(&saving->outcome);
    g_free(saving->options);
    g_free(saving->lane_order);
}

static bool was_played(const Session *session) {
    if (session_request(session)->game == GAME_SHMUP)
        return session_shmup(session)->flown_count > 0;
    return !totals_are_untouched(&session_result(session)->play.totals);
}

void pass_log_add(PassLog *log, const Session *session) {
    if (!was_played(session))
        return;
    const SessionResult *result = session_result(session);
    PracticeRange range = practice_range_of(session);
    Saving *saving = g_new0(Saving, 1);
    saving->log = log;
    saving->record = (PassRecord){.played_at = unix_now(),
                                  .source = SCORE_SOURCE_LIVE,
                                  .chart = stored_chart_record(log->chart),
                                  .from_measure = range.from_measure,
                                  .to_measure = range.to_measure,
                                  .speed_percent = range.speed_percent,
                                  .stage = log->stage,
                                  .finished = result->ending == ENDING_FINISHED};
    if (session_request(session)->game == GAME_RHYTHM)
        describe_play(saving, &result->play, session_rhythm(session)->sheet);
    else
        describe_run(saving, &result->run);

    Pass pass = pass_of(&saving->record);
    pass.is_new = true;
    g_array_prepend_val(log->passes, pass);
    job_queue_add(log->jobs, save, finish_saving, saving);
}

void pass_log_update(PassLog *log, bool waits, Diagnostics *diagnostics) {
    job_queue_poll(log->jobs, waits);
    diagnostics_append(diagnostics, log->problems);
    diagnostics_clear(log->problems);
}

int pass_log_count(const PassLog *log) {
    return (int)log->passes->len;
}

const Pass *pass_log_at(const PassLog *log, int index) {
    return &g_array_index(log->passes, Pass, index);
}
