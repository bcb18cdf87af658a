#include "screens/course/course_attempt.h"

#include "rules/sheet.h"
#include "screens/course/course_values.h"
#include "session/preferences.h"

static int count_notes(const GPtrArray *charts, const PlayOptions *options) {
    int notes = 0;
    for (guint i = 0; i < charts->len; i++) {
        g_autoptr(Sheet) sheet = sheet_new(charts->pdata[i], options);
        notes += sheet->counted_notes;
    }
    return notes;
}

CourseAttempt *course_attempt_new(const ListingRow *row, GPtrArray *charts, KeySource source,
                                  const Settings *settings) {
    enum { FULL_GAUGE = 100 };
    CourseConstraints constraints = course_constraints_of(row->course);
    PlayOptions options = preferences_play_options(settings, ((Chart *)charts->pdata[0])->mode);
    course_apply(&options, &constraints);
    for (guint i = 0; i < charts->len; i++)
        play_options_adapt_chart(&options, charts->pdata[i]);
    CourseScore score = course_score_new((int)charts->len, count_notes(charts, &options));

    CourseAttempt *attempt = g_new(CourseAttempt, 1);
    *attempt = (CourseAttempt){
        .score = score,
        .chart_results = g_array_new(FALSE, FALSE, sizeof(CourseChartResult)),
        .record = {.source = source == SOURCE_LIVE ? SCORE_SOURCE_LIVE : SCORE_SOURCE_INPUT,
                   .course_key = row->course->key,
                   .name = row->course->name,
                   .table_name = row->table->name,
                   .rules = RULES_NAMES[options.rules],
                   .max_ex_score = 2 * score.notes,
                   .gauge = FULL_GAUGE,
                   .charts = score.charts},
        .row = row,
        .charts = charts,
        .source = source,
        .options = options,
        .worker = job_queue_new("course-attempt", JOBS_IN_ORDER),
    };
    return attempt;
}

static void save(void *data) {
    CourseAttempt *attempt = data;
    g_autofree char *path = scores_default_path();
    attempt->saving = scores_save_course(path, &attempt->record);
}

static void take_saved(void *data) {
    CourseAttempt *attempt = data;
    attempt->saved = attempt->saving;
}

void course_attempt_end(CourseAttempt *attempt) {
    if (course_attempt_is_over(attempt))
        return;
    const CourseScore *score = &attempt->score;
    const TableTrophy *trophy =
        table_course_trophy(attempt->row->course, score->notes, score->ex_score, score->bp);
    attempt->record.lamp = LAMP_NAMES[course_score_lamp(score)];
    attempt->record.trophy = trophy ? trophy->name : NULL;
    attempt->record.bp = score->bp;
    if (attempt->has_judged_notes && key_source_is_stored(attempt->source))
        job_queue_add(attempt->worker, save, take_saved, attempt);
}

static void take_result(void *data, const SessionResult *ended) {
    const PlayResult *result = &ended->play;
    CourseAttempt *attempt = data;
    CourseChartResult outcome = {totals_ex_score(&result->totals),
                                 totals_bp(&result->totals),
                                 result->gauge,
                                 result->lamp != LAMP_FAILED,
                                 result->totals,
                                 result->trace,
                                 result->gauge_kind};
    g_array_append_val(attempt->chart_results, outcome);
    course_score_add(&attempt->score, &result->totals, result->lamp);
    attempt->options.carry = result->carry;
    attempt->has_judged_notes |= result->totals.notes_judged > 0;

    CourseRecord *record = &attempt->record;
    record->gauge_type = GAUGE_NAMES[result->gauge_kind];
    record->gauge = result->gauge;
    record->ex_score = attempt->score.ex_score;
    record->bp += outcome.bp;
    record->max_combo = attempt->score.max_combo;
    record->charts_cleared = attempt->score.charts_cleared;
    if (course_score_is_final(&attempt->score))
        course_attempt_end(attempt);
}

SessionRequest course_attempt_next_request(CourseAttempt *attempt) {
    bool fixes_speed = course_constraints_of(attempt->row->course).no_speed;
    attempt->options.seed = preferences_fresh_seed();
    return (SessionRequest){
        .chart = g_ptr_array_steal_index(attempt->charts, 0),
        .play.options = attempt->options,
        .play.scrolling = fixes_speed ? SCROLLING_FIXED : SCROLLING_AS_SET,
        .source = attempt->source,
        .report = take_result,
        .report_data = attempt,
    };
}

bool course_attempt_is_over(const CourseAttempt *attempt) {
    return attempt->record.lamp != NULL;
}

void course_attempt_update(CourseAttempt *attempt) {
    job_queue_poll(attempt->worker, false);
}

void course_attempt_free(CourseAttempt *attempt) {
    if (!attempt)
        return;
    course_attempt_end(attempt);
    job_queue_free(attempt->worker);
    save_outcome_clear(&attempt->saved);
    g_array_unref(attempt->chart_results);
    g_ptr_array_unref(attempt->charts);
    g_free(attempt);
}
