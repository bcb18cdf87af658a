// Generates and proves the stage of every real chart at both difficulties, and audits each.
//
//   bench_generate [CHART...]   only those charts, each with a line of its figures on stderr
#include "benchmarks/bench.h"
#include "benchmarks/real_charts.h"
#include "generator/audit.h"
#include "session/song_sounds.h"
#include "support/support.h"

#include <stdio.h>
#include <sys/resource.h>

typedef struct {
    bool is_proved;
    Audit audit;
    double cpu_s, thinned_share;
    int rating;
} Outcome;

typedef struct {
    const char *path;
    size_t notes;
    double seconds;
    Outcome outcomes[DIFFICULTY_COUNT];
} Job;

static void run_job(void *data, void *unused G_GNUC_UNUSED) {
    Job *job = data;
    g_autoptr(Chart) chart = chart_load(job->path, NULL, NULL, NULL);
    if (!chart)
        return;
    job->notes = chart->note_count;
    job->seconds = chart->end_s;
    for (Difficulty difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++) {
        Outcome *outcome = &job->outcomes[difficulty];
        g_autoptr(Diagnostics) diagnostics = diagnostics_new();
        g_auto(GeneratedStage) generated = {0};
        double start_s = bench_thread_seconds();
        outcome->is_proved = stage_generate(chart, &(GenerateOptions){.difficulty = difficulty},
                                            &generated, diagnostics);
        outcome->cpu_s = bench_thread_seconds() - start_s;
        diagnostics_print(diagnostics, stderr);
        if (!outcome->is_proved)
            continue;
        outcome->audit = audit_stage(&generated);
        outcome->rating = generated.dodge.rating;
        outcome->thinned_share = (double)generated.thinned /
                                 (double)MAX(stage_plan_info(generated.plan)->volley_count, 1);
    }
}

// A figure is taken from each stage; NAN leaves that stage out.
#define FIGURE(name, value)                                 \
    static double name(const Job *job, Difficulty level) {  \
        const Outcome *outcome = &job->outcomes[level];     \
        G_GNUC_UNUSED const Audit *audit = &outcome->audit; \
        return value;                                       \
    }
#define IF_FULL(value) (job->notes >= AUDIT_FULL_NOTES ? (double)(value) : NAN)
#define IF_AT(difficulty, value) (level == (difficulty) ? (double)(value) : NAN)

FIGURE(dodged, 100 * (outcome->is_proved && audit->is_dodged))
FIGURE(standard_hold, IF_AT(DIFFICULTY_STANDARD, 1000 * audit->shortest_hold_s))
FIGURE(hyper_hold, IF_AT(DIFFICULTY_HYPER, 1000 * audit->shortest_hold_s))
FIGURE(warning, 1000 * audit->shortest_warning_s)
FIGURE(off_sound, 1000 * audit->furthest_from_sound_s)
FIGURE(covered, IF_FULL(100 * audit->covered))
FIGURE(idle_hits, IF_FULL(audit->fewest_idle_hits))
FIGURE(patterns, IF_FULL(audit->patterns))
FIGURE(commonest, IF_FULL(100 * audit->commonest_share))
FIGURE(hyper_gain, IF_FULL(IF_AT(DIFFICULTY_HYPER, audit->bullets / outcome[-1].audit.bullets)))
FIGURE(standard_correlation, IF_FULL(IF_AT(DIFFICULTY_STANDARD, audit->correlation)))
FIGURE(hyper_correlation, IF_FULL(IF_AT(DIFFICULTY_HYPER, audit->correlation)))
FIGURE(steady, 100 * (audit->fickle_sounds == 0))
FIGURE(thinned, 100 * outcome->thinned_share)
FIGURE(two_minute_cpu, fabs(job->seconds - 120) <= 20 ? 1000 * outcome->cpu_s : NAN)

typedef double (*Figure)(const Job *job, Difficulty level);
typedef enum { LEAST, MEDIAN, MOST, MEAN } Summary;

static double summarise(const Job *jobs, size_t count, Figure figure, Summary summary) {
    g_autofree double *values = g_new(double, count *DIFFICULTY_COUNT);
    size_t used = 0;
    double sum = 0;
    for (size_t i = 0; i < count * DIFFICULTY_COUNT; i++) {
        double value = figure(&jobs[i / DIFFICULTY_COUNT], (Difficulty)(i % DIFFICULTY_COUNT));
        if (!isnan(value))
            sum += values[used++] = value;
    }
    if (used == 0)
        return NAN;
    return summary == MEAN ? sum / (double)used
                           : bench_percentile(values, used, (double)summary / MOST);
}

static const struct {
    const char *what, *unit;
    Figure figure;
    Summary summary;
    BenchGoal goal;
    double target;
} ROWS[] = {
    {"Their proved keys clear unhit, with the margin to spare", "%", dodged, MEAN,
     BENCH_VALUE_AT_LEAST, 100},
    {"Shortest hold on standard", "ms", standard_hold, LEAST, BENCH_VALUE_AT_LEAST, 200},
    {"Shortest hold on hyper", "ms", hyper_hold, LEAST, BENCH_VALUE_AT_LEAST, 100},
    {"Shortest warning", "ms", warning, LEAST, BENCH_VALUE_AT_LEAST, 400},
    {"Furthest that a volley is from a sound", "ms", off_sound, MOST, BENCH_VALUE_AT_MOST, 0.1},
    {"Beats with notes that have a volley, worst stage", "%", covered, LEAST, BENCH_VALUE_AT_LEAST,
     80},
    {"Hits on an idle ship, worst stage and place, counted up to 8", "hits", idle_hits, LEAST,
     BENCH_VALUE_AT_LEAST, 5},
    {"Fewest patterns in a stage", "patterns", patterns, LEAST, BENCH_VALUE_AT_LEAST, 8},
    {"Largest share of one pattern", "%", commonest, MOST, BENCH_VALUE_AT_MOST, 40},
    {"Bullets on hyper over standard, worst chart", "times", hyper_gain, LEAST,
     BENCH_VALUE_AT_LEAST, 1.3},
    {"Notes against bullets per 4 s on standard, median", "r", standard_correlation, MEDIAN,
     BENCH_VALUE_AT_LEAST, 0.5},
    {"The same on hyper", "r", hyper_correlation, MEDIAN, BENCH_VALUE_AT_LEAST, 0.5},
    {"Stages in which every sound keeps its pattern", "%", steady, MEAN, BENCH_NO_TARGET, 0},
    {"Volleys thinned out, worst stage", "%", thinned, MOST, BENCH_NO_TARGET, 0},
};

static void decode(void *sources) {
    real_song_decode(sources);
}

static void report_cost(const Job *jobs, size_t count) {
    enum { RUNS = 3 };
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    bench_report((BenchRow){.what = "Peak memory of that whole run, two stages at a time",
                            .unit = "MB",
                            .measured = (double)usage.ru_maxrss * 1024 / 1e6,
                            .goal = BENCH_VALUE_AT_MOST,
                            .target = 100});
    g_autoptr(Chart) song = real_song_load();
    if (!song)
        return;
    g_autoptr(GArray) sources = song_files_find(song);
    BenchRow row = {.what = "Generating and proving a song of 100 to 140 s, median",
                    .unit = "ms",
                    .measured = summarise(jobs, count, two_minute_cpu, MEDIAN),
                    .baseline_name = "decoding `heisan_energizer` on one thread",
                    .baseline = 1000 * bench_best_of(RUNS, decode, sources),
                    .goal = BENCH_RATIO_AT_MOST,
                    .target = 6};
    bench_report(row);
    row.what = "The slowest of them";
    row.measured = summarise(jobs, count, two_minute_cpu, MOST);
    bench_report(row);
}

static void describe(const Job *job) {
    for (Difficulty level = 0; level < DIFFICULTY_COUNT; level++) {
        const Outcome *outcome = &job->outcomes[level];
        const Audit *audit = &outcome->audit;
        g_printerr("%-8s dodged %d  rating %2d  ms %4.0f  thinned %4.1f%%  notes/s %4.1f  "
                   "bullets/s %3.0f  covered %3.0f%%  idle %2d  patterns %2d  commonest %2.0f%%  "
                   "r %.2f  fickle %d  %s\n",
                   DIFFICULTY_NAMES[level], audit->is_dodged, outcome->rating,
                   1000 * outcome->cpu_s, 100 * outcome->thinned_share,
                   (double)job->notes / job->seconds, audit->bullets / job->seconds,
                   100 * audit->covered, audit->fewest_idle_hits, audit->patterns,
                   100 * audit->commonest_share, audit->correlation, audit->fickle_sounds,
                   job->path);
    }
}

int main(int argc, char **argv) {
    enum { THREADS = 2 };
    g_autoptr(GPtrArray) paths = argc > 1 ? g_ptr_array_new() : real_charts_list_all();
    for (int i = 1; i < argc; i++)
        g_ptr_array_add(paths, argv[i]);
    if (paths->len == 0) {
        bench_skip("Stages generated from real charts", "the charts are absent");
        return 0;
    }
    g_autofree Job *jobs = g_new0(Job, paths->len);
    GThreadPool *pool = g_thread_pool_new(run_job, NULL, THREADS, TRUE, NULL);
    for (guint i = 0; i < paths->len; i++) {
        jobs[i].path = paths->pdata[i];
        g_thread_pool_push(pool, &jobs[i], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);

    for (guint i = 0; argc > 1 && i < paths->len; i++)
        describe(&jobs[i]);
    bench_report((BenchRow){.what = "Real charts made into stages, each at both difficulties",
                            .unit = "charts",
                            .measured = paths->len,
                            .goal = BENCH_NO_TARGET});
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++)
        bench_report(
            (BenchRow){.what = ROWS[i].what,
                       .unit = ROWS[i].unit,
                       .measured = summarise(jobs, paths->len, ROWS[i].figure, ROWS[i].summary),
                       .goal = ROWS[i].goal,
                       .target = ROWS[i].target});
    report_cost(jobs, paths->len);
    return 0;
}
