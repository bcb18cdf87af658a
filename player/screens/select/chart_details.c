#include "screens/select/chart_details.h"

#include "base/job_queue.h"
#include "history/stored_play.h"
#include "rules/gauge_rules.h"
#include "screens/play/score_series.h"
#include "screens/select/select_names.h"
#include "screens/song/player_values.h"
#include "screens/song/song_values.h"

enum { REST_US = 70000 };

// One chart's details. Its strings are its own, since the listing may be replaced at any time.
typedef struct {
    ChartDetails *details;
    char *path, *sha256;
    char *rules, *ln; // of its best score; NULL if it has none
    int ex_score;

    SkinValue values[SELECT_NAME_COUNT];
    SongGraphs graphs;
    double totals[RULES_COUNT];
    bool has_chart;
} Reading;

struct ChartDetails {
    App *app;
    JobQueue *worker;
    Reading *wanted; // not yet given to the worker
    Reading *read;
    char *path; // of the latest that was wanted,
    int plays;  // and how often it had been played
    int64_t chosen_us;
    bool needs_career;
    PlaySums career, coming_career;
};

static void reading_free(Reading *reading) {
    if (!reading)
        return;
    g_free(reading->path);
    g_free(reading->sha256);
    g_free(reading->rules);
    g_free(reading->ln);
    g_free(reading);
}

// ---- On the worker ----

static void read_chart(Reading *reading) {
    g_autoptr(Chart) chart = chart_load(reading->path, &(ChartOptions){0}, NULL, NULL);
    if (!chart)
        return;
    reading->has_chart = true;
    song_values_fill(reading->values, chart, &reading->graphs);
    for (RulesName rules = 0; rules < RULES_COUNT; rules++)
        reading->totals[rules] = gauge_total(chart, rules, (double)chart->note_count);
}

// An imported best may be higher than that of any play that is stored.
static void read_best_play(Reading *reading, ScoreDb *scores) {
    int64_t id = scores_best_play_id(scores, reading->sha256, reading->rules, reading->ln);
    g_autoptr(PlayRecord) best = id != 0 ? scores_load_play(scores, id, NULL) : NULL;
    if (!best || best->ex_score != reading->ex_score)
        return;
    const int grades[GRADE_COUNT] = {best->pgreat, best->great, best->good,
                                     best->bad,    best->poor,  best->empty_poor};
    for (Grade grade = 0; grade < GRADE_COUNT; grade++)
        reading->values[SELECT_BEST_GRADES + grade].number = MAX(grades[grade], 0);

    g_autoptr(StoredPlay) play = best->replay ? stored_play_load(scores, id, NULL) : NULL;
    if (!play)
        return;
    PlayTrace trace;
    trace_start(&trace, play->sheet);
    trace_update(&trace, play->judge, true);
    score_series_set_counts(&reading->values[SELECT_BEST_EARLY], trace.early);
    score_series_set_counts(&reading->values[SELECT_BEST_LATE], trace.late);
}

static void read_details(void *data) {
    Reading *reading = data;
    read_chart(reading);
    g_autoptr(ScoreDb) scores = reading->rules ? scores_open_own_if_any(NULL) : NULL;
    PlaySums sums;
    if (!scores || !scores_sum_plays(scores, reading->sha256, &sums, NULL))
        return;
    reading->values[SELECT_CLEARS].number = (double)sums.clears;
    read_best_play(reading, scores);
}

static void read_career(void *data) {
    ((ChartDetails *)data)->coming_career = player_career_read();
}

// ---- On the frame ----

static void take_details(void *data) {
    Reading *reading = data;
    reading_free(reading->details->read);
    reading->details->read = reading;
}

static void take_career(void *data) {
    ChartDetails *details = data;
    details->career = details->coming_career;
}

static void want(ChartDetails *details, const LibraryChart *chart, const ChartSummary *best) {
    reading_free(details->wanted);
    Reading *reading = details->wanted = g_new0(Reading, 1);
    reading->details = details;
    reading->path = g_strdup(chart->path);
    reading->sha256 = g_strdup(chart->sha256);
    if (best) {
        reading->rules = g_strdup(best->rules);
        reading->ln = g_strdup(best->ln);
        reading->ex_score = best->ex_score;
    }
    g_free(details->path);
    details->path = g_strdup(chart->path);
    details->plays = best ? best->plays : 0;
    details->chosen_us = app_time_us(details->app);
}

void chart_details_update(ChartDetails *details, const LibraryChart *chart,
                          const ChartSummary *best) {
    if (chart &&
        (g_strcmp0(chart->path, details->path) != 0 || details->plays != (best ? best->plays : 0)))
        want(details, chart, best);
    job_queue_poll(details->worker, false);
    if (job_queue_is_busy(details->worker))
        return;
    if (details->needs_career)
        job_queue_add(details->worker, read_career, take_career, details);
    details->needs_career = false;
    if (details->wanted && app_time_us(details->app) - details->chosen_us >= REST_US)
        job_queue_add(details->worker, read_details, take_details,
                      g_steal_pointer(&details->wanted));
}

void chart_details_refresh(ChartDetails *details) {
    details->needs_career = true;
    g_clear_pointer(&details->path, g_free);
}

static void copy_names(SkinValue *values, const Reading *reading, int first, int last) {
    memcpy(values + first, reading->values + first, (size_t)(last - first + 1) * sizeof *values);
}

void chart_details_fill(const ChartDetails *details, const LibraryChart *chart, RulesName rules,
                        SkinValue *values) {
    player_values_set_career(values, &details->career);
    const Reading *reading = details->read;
    if (!chart || !reading || !g_str_equal(chart->sha256, reading->sha256))
        return;
    copy_names(values, reading, SELECT_BEST_GRADES, SELECT_BEST_LATE_LAST_SLOT);
    values[SELECT_CLEARS] = reading->values[SELECT_CLEARS];
    if (!reading->has_chart)
        return;
    copy_names(values, reading, SONG_KEY_NOTES, SONG_LONG_SCRATCH_NOTES);
    copy_names(values, reading, SONG_RANK_VERY_HARD, SONG_RANK_VERY_EASY);
    copy_names(values, reading, SONG_MEAN_DENSITY, SONG_TEMPO);
    values[CHOSEN_GAUGE_TOTAL].number = reading->totals[rules];
}

ChartDetails *chart_details_new(App *app) {
    ChartDetails *details = g_new(ChartDetails, 1);
    *details = (ChartDetails){app, job_queue_new("chart-details", JOBS_LOW_PRIORITY),
                              .needs_career = true};
    return details;
}

void chart_details_free(ChartDetails *details) {
    job_queue_free(details->worker);
    reading_free(details->wanted);
    reading_free(details->read);
    g_free(details->path);
    g_free(details);
}
