#include "benchmarks/bench.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>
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

static int compare_doubles(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double bench_percentile(double *values, size_t count, double fraction) {
    g_assert(count > 0);
    qsort(values, count, sizeof *values, compare_doubles);
    return values[(size_t)ceil(fraction * (double)(count - 1))];
}

static const char *verdict(gboolean met) {
    return met ? "met" : "MISSED";
}

void bench_report(BenchRow row) {
    printf("| %s | %.4g %s | ", row.what, row.measured, row.unit);
    if (row.baseline_name)
        printf("%s: %.4g %s", row.baseline_name, row.baseline, row.unit);
    double ratio = row.measured / row.baseline;
    switch (row.goal) {
    case BENCH_RATIO_AT_MOST:
        printf(" | %.2f× | ≤ %g× | %s |\n", ratio, row.target, verdict(ratio <= row.target));
        break;
    case BENCH_SPEEDUP_AT_LEAST:
        printf(" | %.1f× faster | ≥ %g× | %s |\n", 1 / ratio, row.target,
               verdict(1 / ratio >= row.target));
        break;
    case BENCH_VALUE_AT_MOST:
        printf(" | | ≤ %g %s | %s |\n", row.target, row.unit, verdict(row.measured <= row.target));
        break;
    case BENCH_VALUE_AT_LEAST:
        printf(" | | ≥ %g %s | %s |\n", row.target, row.unit, verdict(row.measured >= row.target));
        break;
    case BENCH_NO_TARGET:
        if (row.baseline_name)
            printf(" | %.2f× | | |\n", ratio);
        else
            printf(" | | | |\n");
        break;
    }
    (void)fflush(stdout);
}

void bench_skip(const char *what, const char *reason) {
    printf("| %s | not measured: %s | | | | |\n", what, reason);
}
