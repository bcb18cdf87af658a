// Generates and proves the stage of every real chart at every difficulty, and audits each.
//
//   bench_generate [CHART...]   only those charts, each with a line of its figures on stderr
#include "benchmarks/bench.h"
#include "benchmarks/real_charts.h"
#include "generator/audit.h"
#include "generator/novice.h"
#include "session/song_sounds.h"
#include "shmup/rating.h"
#include "support/support.h"

#include <stdio.h>
#include <sys/resource.h>

typedef struct {
    bool is_proved;
    Audit audit;
    double cpu_s, thinned_share;
    int rating, estimate;
    double room;
    bool novice_clears;
    double novice_hits_a_minute;
} Outcome;

typedef struct {
    const char *path;
    size_t notes;
    double seconds, notes_a_second;
    bool has_seven_keys;
    GHashTable *patterns; // the names of those fired on standard
    Outcome outcomes[DIFFICULTY_COUNT];
} Job;

static void describe(const Job *job) {
    for (Difficulty level = 0; level < DIFFICULTY_COUNT; level++) {
        const Outcome *outcome = &job->outcomes[level];
        const Audit *audit = &outcome->audit;
        g_printerr("%-8s dodged %d  rating %2d  estimate %2d  room %.3f  novice hits/min %4.1f  ms "
                   "%4.0f  thinned %4.1f%%  notes/s %4.1f  "
                   "bullets/s %3.0f  covered %3.0f%%  idle %2d  patterns %2d  commonest %2.0f%%  "
                   "r %.2f  ground %d  low %d  %s\n",
                   DIFFICULTY_NAMES[level], audit->is_dodged, outcome->rating, outcome->estimate,
                   outcome->room, outcome->novice_hits_a_minute, 1000 * outcome->cpu_s,
                   100 * outcome->thinned_share, (double)job->notes / job->seconds,
                   audit->bullets / job->seconds, 100 * audit->covered, audit->fewest_idle_hits,
                   audit->patterns, 100 * audit->commonest_share, audit->correlation,
                   audit->ground_volleys, audit->low_volleys, job->path);
    }
}

static void run_job(void *data, void *describes) {
    Job *job = data;
    g_autoptr(Chart) chart = chart_load(job->path, NULL, NULL, NULL);
    if (!chart)
        return;
    job->notes = chart->note_count;
    job->seconds = chart->end_s;
    job->has_seven_keys = chart_listed_mode(chart) == MODE_7K && chart->note_count > 0;
    double last_note_s = job->notes > 0 ? chart->notes[job->notes - 1].at.time_s : 0;
    job->notes_a_second = (double)job->notes / fmax(last_note_s, 1);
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
        outcome->audit =
            audit_stage(&generated, difficulty == DIFFICULTY_STANDARD ? job->patterns : NULL);
        outcome->rating = generated.dodge.rating;
        outcome->room = generated.dodge.room;
        outcome->estimate = rating_of_generated(chart->note_count, last_note_s, difficulty);
        if (difficulty != DIFFICULTY_HYPER) {
            ShmupResult flown = novice_fly(generated.plan);
            outcome->novice_clears = flown.cleared;
            outcome->novice_hits_a_minute = 60 * flown.hits / fmax(chart->end_s, 1);
        }
        outcome->thinned_share = (double)generated.thinned /
                                 (double)MAX(stage_plan_info(generated.plan)->volley_count, 1);
    }
    if (describes)
        describe(job);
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
FIGURE(standard_hold, level != DIFFICULTY_HYPER ? 1000 * audit->shortest_hold_s : NAN)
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
FIGURE(offbeat, IF_FULL(IF_AT(DIFFICULTY_STANDARD, 100 * audit->offbeat_share)))
FIGURE(standard_rating, IF_AT(DIFFICULTY_STANDARD, outcome->rating))
FIGURE(easy_rating, IF_AT(DIFFICULTY_EASY, outcome->rating))
FIGURE(near_estimate, 100 * (abs(outcome->rating - outcome->estimate) <= 1))
FIGURE(easy_clears, IF_AT(DIFFICULTY_EASY, 100 * outcome->novice_clears))
FIGURE(standard_clears, IF_AT(DIFFICULTY_STANDARD, 100 * outcome->novice_clears))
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
    {"Shortest hold on easy and standard", "ms", standard_hold, LEAST, BENCH_VALUE_AT_LEAST, 200},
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
    {"Volleys between whole beats on standard, median", "%", offbeat, MEDIAN, BENCH_NO_TARGET, 0},
    {"Lowest rating on standard", "", standard_rating, LEAST, BENCH_VALUE_AT_MOST, 1},
    {"Highest rating on standard", "", standard_rating, MOST, BENCH_VALUE_AT_LEAST, 12},
    {"Highest rating on easy", "", easy_rating, MOST, BENCH_NO_TARGET, 0},
    {"Stages rated within 1 of song select's estimate", "%", near_estimate, MEAN, BENCH_NO_TARGET,
     0},
    {"Stages that a simulated novice clears on easy", "%", easy_clears, MEAN, BENCH_VALUE_AT_LEAST,
     98},
    {"And on standard", "%", standard_clears, MEAN, BENCH_NO_TARGET, 0},
    {"Volleys thinned out, worst stage", "%", thinned, MOST, BENCH_NO_TARGET, 0},
};

// ---- How songs differ ----

enum { SAMPLE_SONGS = 40 };

typedef struct {
    double correlation, honesty, patterns, commonest, with_ground, with_low_fire;
} Variety;

// Ties share their ranks.
static double rank_of(const double *values, size_t index) {
    double rank = 0;
    for (size_t i = 0; i < SAMPLE_SONGS; i++)
        rank += values[i] < values[index] ? 1 : values[i] == values[index] ? 0.5 : 0;
    return rank - SAMPLE_SONGS / 2.0;
}

static double rank_correlation(const double *xs, const double *ys) {
    double xy = 0, xx = 0, yy = 0;
    for (size_t i = 0; i < SAMPLE_SONGS; i++) {
        xy += rank_of(xs, i) * rank_of(ys, i);
        xx += rank_of(xs, i) * rank_of(xs, i);
        yy += rank_of(ys, i) * rank_of(ys, i);
    }
    return xx * yy > 0 ? xy / sqrt(xx * yy) : 0;
}

// Of every `stride`th of the songs.
static Variety variety_of(const Job *const *songs, size_t stride, const GArray *library) {
    Variety variety = {0};
    double rates[SAMPLE_SONGS], ratings[SAMPLE_SONGS], hits[SAMPLE_SONGS];
    for (size_t i = 0; i < SAMPLE_SONGS; i++) {
        const Outcome *outcome = &songs[i * stride]->outcomes[DIFFICULTY_STANDARD];
        rates[i] = songs[i * stride]->notes_a_second;
        ratings[i] = outcome->rating;
        hits[i] = outcome->novice_hits_a_minute;
        variety.with_ground += outcome->audit.ground_volleys > 0;
        variety.with_low_fire += outcome->audit.low_volleys > 0;
    }
    variety.correlation = rank_correlation(rates, ratings);
    variety.honesty = rank_correlation(hits, ratings);
    for (guint pattern = 0; pattern < library->len; pattern++) {
        int uses = 0;
        for (size_t i = 0; i < SAMPLE_SONGS; i++)
            uses += g_hash_table_contains(songs[i * stride]->patterns,
                                          g_array_index(library, LibraryPattern, pattern).name);
        variety.patterns += uses > 0;
        variety.commonest = fmax(variety.commonest, uses);
    }
    return variety;
}

static int compare_paths(const void *left, const void *right) {
    return strcmp((*(const Job *const *)left)->path, (*(const Job *const *)right)->path);
}

// The first 7-key chart of each folder.
static GPtrArray *list_songs(const Job *jobs, size_t count) {
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(sorted, (void *)&jobs[i]);
    g_ptr_array_sort(sorted, compare_paths);
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *songs = g_ptr_array_new();
    for (guint i = 0; i < sorted->len; i++) {
        const Job *job = sorted->pdata[i];
        if (job->has_seven_keys && g_hash_table_add(folders, g_path_get_dirname(job->path)))
            g_ptr_array_add(songs, sorted->pdata[i]);
    }
    return songs;
}

// The songs are dealt into as many samples as they fill, and each row has its worst sample.
static void report_variety(const Job *jobs, size_t count) {
    g_autoptr(GPtrArray) songs = list_songs(jobs, count);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(GArray) library = stage_library_patterns(diagnostics);
    size_t samples = songs->len / SAMPLE_SONGS;
    if (samples == 0)
        return;
    Variety worst = {1, 1, INFINITY, 0, SAMPLE_SONGS, SAMPLE_SONGS};
    for (size_t i = 0; i < samples; i++) {
        Variety own = variety_of((const Job *const *)songs->pdata + i, samples, library);
        worst = (Variety){
            fmin(worst.correlation, own.correlation), fmin(worst.honesty, own.honesty),
            fmin(worst.patterns, own.patterns),       fmax(worst.commonest, own.commonest),
            fmin(worst.with_ground, own.with_ground), fmin(worst.with_low_fire, own.with_low_fire)};
    }
    const struct {
        const char *what, *unit;
        double measured;
        BenchGoal goal;
        double target;
    } rows[] = {
        {"Samples of 40 songs on 7 keys; the next six rows have the worst", "samples",
         (double)samples, BENCH_NO_TARGET, 0},
        {"Rank correlation of rating with notes a second", "r", worst.correlation,
         BENCH_VALUE_AT_LEAST, 0.8},
        {"And with the hits that the novice takes a minute", "r", worst.honesty, BENCH_NO_TARGET,
         0},
        {"Library patterns used", "patterns", worst.patterns, BENCH_VALUE_AT_LEAST, 55},
        {"Songs with the commonest pattern", "songs", worst.commonest, BENCH_VALUE_AT_MOST, 24},
        {"Songs with ground units that fire", "songs", worst.with_ground, BENCH_VALUE_AT_LEAST, 24},
        {"Songs with fire from below y = 200", "songs", worst.with_low_fire, BENCH_VALUE_AT_LEAST,
         24},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        bench_report((BenchRow){.what = rows[i].what,
                                .unit = rows[i].unit,
                                .measured = rows[i].measured,
                                .goal = rows[i].goal,
                                .target = rows[i].target});
}

// ---- What it costs ----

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
    GThreadPool *pool = g_thread_pool_new(run_job, GINT_TO_POINTER(argc > 1), THREADS, TRUE, NULL);
    for (guint i = 0; i < paths->len; i++) {
        jobs[i].path = paths->pdata[i];
        jobs[i].patterns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_thread_pool_push(pool, &jobs[i], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);

    bench_report((BenchRow){.what = "Real charts made into stages, each at every difficulty",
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
    report_variety(jobs, paths->len);
    report_cost(jobs, paths->len);
    for (guint i = 0; i < paths->len; i++)
        g_hash_table_unref(jobs[i].patterns);
    return 0;
}
