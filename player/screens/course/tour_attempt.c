#include "screens/course/tour_attempt.h"

TourAttempt *tour_attempt_new(const ListingRow *row, GPtrArray *charts, KeySource source,
                              const Settings *settings) {
    enum { FULL_HEALTH = 100 };
    Difficulty difficulty = (Difficulty)settings_int(settings, SETTING_SHMUP_DIFFICULTY);
    ShipKind ship = (ShipKind)settings_int(settings, SETTING_SHMUP_SHIP);
    char *uid = scores_new_uid();
    TourAttempt *attempt = g_new(TourAttempt, 1);
    *attempt = (TourAttempt){
        .progress = course_score_new((int)charts->len, 0),
        .results = g_array_new(FALSE, FALSE, sizeof(ShmupResult)),
        .record = {.uid = uid,
                   .source = source == SOURCE_LIVE ? SCORE_SOURCE_LIVE : SCORE_SOURCE_INPUT,
                   .course_key = row->course->key,
                   .name = row->title,
                   .day = row->day,
                   .difficulty = DIFFICULTY_NAMES[difficulty],
                   .ship = SHIP_NAMES[ship],
                   .health = FULL_HEALTH,
                   .stages = (int)charts->len},
        .difficulty = difficulty,
        .ship = ship,
        .charts = charts,
        .source = source,
        .uid = uid,
        .worker = job_queue_new("tour-attempt", JOBS_IN_ORDER),
    };
    return attempt;
}

static void save(void *data) {
    TourAttempt *attempt = data;
    g_autofree char *path = scores_default_path();
    attempt->saving = scores_save_tour(path, &attempt->record);
}

static void take_saved(void *data) {
    TourAttempt *attempt = data;
    attempt->saved = attempt->saving;
}

static DjRank mean_grade(const GArray *results, int stages) {
    int sum = 0;
    for (guint i = 0; i < results->len; i++)
        sum += (int)g_array_index(results, ShmupResult, i).grade;
    return (DjRank)(sum / stages);
}

void tour_attempt_end(TourAttempt *attempt) {
    if (tour_attempt_is_over(attempt))
        return;
    attempt->grade = mean_grade(attempt->results, attempt->record.stages);
    attempt->record.grade = DJ_RANK_NAMES[attempt->grade];
    attempt->record.lamp = LAMP_NAMES[course_score_lamp(&attempt->progress)];
    if (attempt->has_stored_run)
        job_queue_add(attempt->worker, save, take_saved, attempt);
}

static void take_result(void *data, const SessionResult *ended) {
    TourAttempt *attempt = data;
    const ShmupResult *totals = &ended->run.totals;
    g_array_append_vals(attempt->results, totals, 1);
    course_score_add(&attempt->progress, &(Totals){0}, totals->lamp);
    attempt->has_stored_run |= ended->id != 0 || ended->save_problem != NULL;
    attempt->grade = mean_grade(attempt->results, (int)attempt->results->len);

    TourRecord *record = &attempt->record;
    record->score += totals->score;
    record->hits += totals->hits;
    record->health = MAX(totals->health_percent, 0);
    record->stages_cleared = attempt->progress.charts_cleared;
    if (course_score_is_final(&attempt->progress))
        tour_attempt_end(attempt);
}

SessionRequest tour_attempt_next_request(TourAttempt *attempt) {
    return (SessionRequest){
        .game = GAME_SHMUP,
        .chart = g_ptr_array_steal_index(attempt->charts, 0),
        .source = attempt->source,
        .run = {.difficulty = attempt->difficulty,
                // A health of 0 would be taken for a full one.
                .options = {.ship = attempt->ship,
                            .health_percent = MAX(attempt->record.health, 1)},
                .tour = attempt->uid},
        .report = take_result,
        .report_data = attempt,
    };
}

bool tour_attempt_is_over(const TourAttempt *attempt) {
    return attempt->record.lamp != NULL;
}

void tour_attempt_update(TourAttempt *attempt) {
    if ((int)(attempt->results->len + attempt->charts->len) < attempt->record.stages)
        tour_attempt_end(attempt);
    job_queue_poll(attempt->worker, false);
}

void tour_attempt_free(TourAttempt *attempt) {
    if (!attempt)
        return;
    tour_attempt_end(attempt);
    job_queue_free(attempt->worker);
    save_outcome_clear(&attempt->saved);
    g_array_unref(attempt->results);
    g_ptr_array_unref(attempt->charts);
    g_free(attempt->uid);
    g_free(attempt);
}
