#include "benchmarks/bench.h"

#include "base/maths.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

static double seconds_on(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double bench_cpu_seconds(void) {
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

double bench_thread_seconds(void) {
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

double bench_wall_seconds(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

static double children_cpu_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

double bench_run_program(const char *const *arguments) {
    const GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL |
                              G_SPAWN_STDERR_TO_DEV_NULL | G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
    double before_s = children_cpu_seconds();
    int status = -1;
    g_spawn_sync(NULL, (char **)arguments, NULL, flags, NULL, NULL, NULL, NULL, &status, NULL);
    if (status != 0)
        g_error("%s failed", arguments[0]);
    return children_cpu_seconds() - before_s;
}

double bench_best_of(int runs, void (*job)(void *data), void *data) {
    double best = INFINITY;
    for (int run = 0; run < runs; run++) {
        double start = bench_cpu_seconds();
        job(data);
        best = fmin(best, bench_cpu_seconds() - start);
    }
    return best;
}

BenchTimes bench_best_of_both(int runs, BenchJob measured, BenchJob baseline) {
    BenchTimes best = {INFINITY, INFINITY};
    for (int run = 0; run < runs; run++) {
        best.measured_s = fmin(best.measured_s, bench_best_of(1, measured.run, measured.data));
        best.baseline_s = fmin(best.baseline_s, bench_best_of(1, baseline.run, baseline.data));
    }
    return best;
}

double bench_percentile(double *values, size_t count, double fraction) {
    g_assert(count > 0);
    qsort(values, count, sizeof *values, double_order);
    return values[(size_t)ceil(fraction * (double)(count - 1))];
}

static const char *verdict(gboolean met) {
    return met ? "met" : "MISSED";
}

typedef struct {
    char text[32];
} Figure;

// To two significant digits, since the third is noise; but a count is exact.
static Figure figure_of(double value) {
    Figure figure;
    int decimals = 0;
    if (isfinite(value) && value != floor(value)) {
        (void)snprintf(figure.text, sizeof figure.text, "%.1e", value);
        value = g_ascii_strtod(figure.text, NULL);
        decimals = MAX(1 - (int)floor(log10(fabs(value))), 0);
    }
    if (value >= 1e3 && value < 1e6)
        (void)snprintf(figure.text, sizeof figure.text, "%d,%03d", (int)value / 1000,
                       (int)value % 1000);
    else
        (void)snprintf(figure.text, sizeof figure.text, "%.*f", decimals, value);
    return figure;
}

void bench_report(BenchRow row) {
    printf("| %s | %s %s | ", row.what, figure_of(row.measured).text, row.unit);
    if (row.baseline_name)
        printf("%s: %s %s ", row.baseline_name, figure_of(row.baseline).text, row.unit);
    double ratio = row.measured / row.baseline;
    switch (row.goal) {
    case BENCH_RATIO_AT_MOST:
        printf("| %s× | ≤ %.3g× | %s |\n", figure_of(ratio).text, row.target,
               verdict(ratio <= row.target));
        break;
    case BENCH_SPEEDUP_AT_LEAST:
        printf("| %s× faster | ≥ %g× | %s |\n", figure_of(1 / ratio).text, row.target,
               verdict(1 / ratio >= row.target));
        break;
    case BENCH_VALUE_AT_MOST:
        printf("| | ≤ %g %s | %s |\n", row.target, row.unit, verdict(row.measured <= row.target));
        break;
    case BENCH_VALUE_AT_LEAST:
        printf("| | ≥ %g %s | %s |\n", row.target, row.unit, verdict(row.measured >= row.target));
        break;
    case BENCH_NO_TARGET:
        if (row.baseline_name)
            printf("| %s× | | |\n", figure_of(ratio).text);
        else
            printf("| | | |\n");
        break;
    }
    (void)fflush(stdout);
}

void bench_skip(const char *what, const char *reason) {
    printf("| %s | not measured: %s | | | | |\n", what, reason);
}
